// Streams that meet head on cannot swerve at the last moment, so they look far ahead and agree on lanes.
import { Column, IN_FORMATION, Param, PARKED, RULE_YIELD, Sorted, Word } from '../../generated/layout';
import { float, int, param, round, word } from '../memory';
import { cellSize, cellStart } from './grid';
import { ruleBetween } from './marks';
import { offset } from './slots';

/** An agent looks this many cells ahead, and two and three times as far. */
export const LOOK_STEP: f32 = 6;
/** So many in three cells are a stream, even if they head for no formation. */
const DENSE = 4;
/** Half the width of an agent's path, in radii. */
const PATH: f32 = 3;
/** The width of a lane, in regular radii. */
const LANE: f32 = 26;
/** The least cosine between the way of travel and the line that joins two goals, for lanes to be laid along that line. */
const ALIGNED: f32 = 0.7;

/**
 * The side to which a sorted agent leaves the way of an oncoming stream: 1 for the usual, -1 for the other, 0 with no
 * stream. The last three lanes of `cells` are those that it looks at.
 */
// @inline
export function sideOfStream(s: i32, directionX: f32, directionY: f32, cells: v128): f32 {
  const agent = int(Sorted.agent, s);
  const group = int(Column.group, agent);
  // Where there is room, a lone walker is left to the sidestep.
  const sparse = word(Word.hasWalls) ? 1 : 2;
  for (let look = LOOK_STEP; look <= 3 * LOOK_STEP; look += LOOK_STEP) {
    cells = v128.shuffle<i32>(cells, cells, 1, 2, 3, 0);
    const cell = i32x4.extract_lane(cells, 0);
    const first = cellStart(cell - 1);
    const count = cellStart(cell + 2) - first;
    for (let j = first, end = first + min(count, DENSE); j < end; j++) {
      const other = int(Sorted.agent, j);
      // The flanks of one group meet head on before a door, and are no two streams.
      if (group >= 0 && int(Column.group, other) == group) break;
      if (count < (int(Sorted.flags, j) & IN_FORMATION ? sparse : DENSE)) break;
      if (isOncoming(s, j, directionX, directionY, look)) return sideToward(agent, other, directionX, directionY);
    }
  }
  return 0;
}

/** Takes sorted indices. Those who block or ignore each other make no room. */
// @inline
function isOncoming(s: i32, other: i32, directionX: f32, directionY: f32, look: f32): bool {
  const velocityX = float(Sorted.velocityX, other);
  const velocityY = float(Sorted.velocityY, other);
  const dx = <f32>(int(Sorted.evenX, other) - int(Sorted.evenX, s));
  const dy = <f32>(int(Sorted.evenY, other) - int(Sorted.evenY, s));
  return (
    directionX * velocityX + directionY * velocityY + abs(directionX * velocityY - directionY * velocityX) < 0 &&
    !(int(Sorted.flags, other) & PARKED) &&
    abs(directionX * dy - directionY * dx) < float(Sorted.radius, s) * PATH &&
    abs(directionX * dx + directionY * dy - look * cellSize()) < 3 * cellSize() &&
    ruleBetween(s, other) == RULE_YIELD
  );
}

/**
 * The side alternates in strips along the line that joins the two goals, which both streams see alike. So wide crowds
 * comb through each other in lanes, and narrow ones, which lie in the middle strip, pass on the usual side.
 */
function sideToward(agent: i32, other: i32, directionX: f32, directionY: f32): f32 {
  const axisX = offset(Column.goalX, other, Column.goalX, agent);
  const axisY = offset(Column.goalY, other, Column.goalY, agent);
  const length = sqrt(axisX * axisX + axisY * axisY);
  if (axisX * directionX + axisY * directionY <= length * ALIGNED) return 1;
  const across =
    axisX * offset(Column.goalY, agent, Column.y, agent) - axisY * offset(Column.goalX, agent, Column.x, agent);
  return round(across / (length * LANE * param(Param.regularRadius))) & 1 ? -1 : 1;
}
