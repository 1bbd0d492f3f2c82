// Ordered and self-steered agents escalate a jam by the same table.
import { expect, test } from 'vitest';
import { CrowdActor, type MoveContext, Movement } from '../../src/index.js';

const DT = 1 / 60;
/** The corridor is one tile of 40 wide, round y = 20, from x = -HALF to HALF. */
const HALF = 160;
const MIDDLE = 20;
const LIMIT = 90;

/** Walks to the corridor's mouth, through it, and on. It knows nothing of other agents. */
class Through extends Movement {
  constructor(private readonly way: number) {
    super();
  }

  override move(m: MoveContext) {
    const along = m.x * this.way;
    const isLinedUp = along > -HALF || Math.abs(m.y - MIDDLE) < 10;
    const dx = isLinedUp ? 60 : -HALF - 20 - along;
    const dy = along > HALF ? 0 : MIDDLE - m.y;
    const scale = m.speed / Math.hypot(dx, dy);
    m.predictedMovement.x = this.way * dx * scale;
    m.predictedMovement.y = dy * scale;
  }
}

/** The seconds until both groups have left the corridor at its far end, or `LIMIT`. */
function secondsToPass(each: number, radius: number, isOrdered: boolean) {
  const crowd = new CrowdActor({ radius, detailDistance: 5000 });
  for (const minY of [-2000, 40]) crowd.addObstacle({ minX: -HALF, minY, maxX: HALF, maxY: minY + 2000 });
  // A player makes the agents near, and this one is in nobody's way.
  crowd.setPlayers([{ position: { x: 0, y: 500 } }]);
  for (const way of [1, -1]) {
    const places = Array.from({ length: each }, (_, k) => [-way * (HALF + 40 + 45 * k), MIDDLE, 0]).flat();
    const ids = crowd.spawnAgents(places, crowd.defineKind(isOrdered ? {} : { movement: new Through(way) }));
    if (isOrdered) crowd.setAgentsTarget({ ids }, { x: way * 900, y: MIDDLE });
  }
  const isThrough = (x: number, k: number) => k % 3 !== 0 || (k < 3 * each ? x : -x) > HALF + radius;
  let ticks = 0;
  for (; ticks * DT < LIMIT && !crowd.getAgentPositions().every(isThrough); ticks++) crowd.simTick(DT);
  return ticks * DT;
}

test.each([
  [1, 15],
  [3, 15],
  [6, 15],
  [3, 18],
  [6, 12],
])('%i self-steered agents each way, of radius %i, pass in a corridor one agent wide', (each, radius) => {
  const ordered = secondsToPass(each, radius, true);
  const steered = secondsToPass(each, radius, false);
  expect(ordered).toBeLessThan(LIMIT / 2);
  expect(steered).toBeLessThan(2 * ordered);
});
