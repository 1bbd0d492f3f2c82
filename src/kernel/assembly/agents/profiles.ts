// An agent's handling: its profile's row of the `HANDLING` table, or the first row, which holds the config's.
import { ABSENT, ASLEEP, Column, FLYING, Handling, HANDLING, Word } from '../../generated/layout';
import { array, float, four, int, setFloat, word } from '../memory';
import { both, isBefore, lacks } from './lanes';
import { speedAt } from './level';

// @inline
export function profileOf(agent: i32): i32 {
  return load<i16>(array(Column.profile) + (agent << 1));
}

// @inline
export function handlingOf(agent: i32, name: Handling): f32 {
  return load<f32>(((profileOf(agent) + 1) * Handling.length + name) << 2, HANDLING);
}

/** Of four agents, by their dense indices. */
// @inline
export function fourHandling(agents: v128, name: Handling): v128 {
  return word(Word.hasProfiles) ? fourByProfile(agents, name) : v128.load32_splat(name << 2, HANDLING);
}

/** Past the last agent the profiles may be anything, so they are kept within the table. */
function fourByProfile(agents: v128, name: Handling): v128 {
  agents = i32x4.min_s(agents, i32x4.splat(word(Word.agentCount) - 1));
  return f32x4(
    handlingOf(i32x4.extract_lane(agents, 0), name),
    handlingOf(i32x4.extract_lane(agents, 1), name),
    handlingOf(i32x4.extract_lane(agents, 2), name),
    handlingOf(i32x4.extract_lane(agents, 3), name),
  );
}

/** Sets each walker's speed by the ground that it stands on. */
export function readGround(from: i32, to: i32): void {
  for (let i = from; i < to; i += 4) {
    let lanes = i32x4.bitmask(both(lacks(four(Column.flags, i), ASLEEP | ABSENT | FLYING), isBefore(i, to)));
    for (; lanes != 0; lanes &= lanes - 1) {
      const agent = i + ctz(lanes);
      const factor = speedAt(
        profileOf(agent),
        int(Column.x, agent),
        int(Column.y, agent),
        word(Word.hasFloors) ? float(Column.z, agent) : <f32>NaN,
      );
      setFloat(Column.speed, agent, float(Column.plainSpeed, agent) * factor);
    }
  }
}
