import type { Report } from '../report.js';
import type { Section } from '../section.js';
import {
  AGENT_CALLS,
  type Call,
  EDIT_CALLS,
  EXACT_WALL,
  type Ground,
  loopTime,
  MOVING_EDITS,
  PLACE_CALLS,
  SELECTIONS,
  TILE_WALL,
} from './loopCalls.js';

const MOST_GROWTH = 12;
/** A loop is given up once it has grown by this much. */
const HOPELESS = 25;
const ATTEMPTS = 4;

type Calls = Record<string, Call>;

/**
 * The time for ten times `count` agents ÷ that for `count`. The small side is the mean of ten crowds, so that both pay
 * for as much garbage. A near miss is measured again, as among so many pairs some are always disturbed.
 */
function growthOf(ground: Ground, pair: Call[], count: number): number {
  let least = Infinity;
  for (let attempt = 0; attempt < ATTEMPTS && least > MOST_GROWTH; attempt++) {
    const small =
      Array.from({ length: 10 }, () => loopTime(ground, pair, count)).reduce((sum, time) => sum + time) / 10;
    least = Math.min(least, loopTime(ground, pair, 10 * count, HOPELESS * small) / small);
    if (least === Infinity && attempt > 0) break;
  }
  return Math.min(least, HOPELESS);
}

/** Mixes each of some calls with each of the others, and reports the worst pair and all that miss. */
function reportPairs(
  report: Report,
  label: string,
  some: Calls,
  others: Calls,
  count = 1000,
  ground = TILE_WALL,
): void {
  const pairs = Object.keys(some).flatMap((one, k) =>
    Object.keys(others)
      .slice(some === others ? k : 0)
      .map((other) => ({ name: `${one} + ${other}`, growth: growthOf(ground, [some[one], others[other]], count) })),
  );
  pairs.sort((a, b) => b.growth - a.growth);
  report.atMost(`${label}: the worst of ${pairs.length} pairs`, pairs[0].growth, MOST_GROWTH, '×');
  for (const { name, growth } of pairs.filter((pair, k) => k === 0 || pair.growth > MOST_GROWTH))
    report.figure(`  ${name}${growth === HOPELESS ? ', given up at' : ''}`, growth, '×');
}

export const loops: Section = {
  name: 'loops',
  title: 'one small call for each agent, two sorts in turn: ten times the agents ÷ the time',
  onRequest: true,
  run({ report }) {
    const calls = { ...AGENT_CALLS, ...PLACE_CALLS };
    for (const call of Object.values({ ...calls, ...MOVING_EDITS })) loopTime(TILE_WALL, [call], 1000);
    reportPairs(report, 'calls on one agent or place', calls, calls);
    reportPairs(report, 'those with edits that move', MOVING_EDITS, calls, 300);
    reportPairs(report, 'edits that move', MOVING_EDITS, MOVING_EDITS, 300);
    reportPairs(report, 'edits that stay', EDIT_CALLS, EDIT_CALLS);
    reportPairs(report, 'those with calls on one agent or place', EDIT_CALLS, calls, 300);
    const onLevel = { isBlocked: calls.isBlocked, isReachable: calls.isReachable, outOfSight: calls.outOfSight };
    reportPairs(report, 'edits among exact walls', { ...EDIT_CALLS, ...MOVING_EDITS }, onLevel, 300, EXACT_WALL);
    reportPairs(report, 'selections', SELECTIONS, { teleport: calls.teleport });
  },
};
