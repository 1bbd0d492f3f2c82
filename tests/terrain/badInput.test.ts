import { expect, it } from 'vitest';
import { CrowdActor } from '../../src/index.js';
import { expectRefusal, run } from '../actor/support.js';
import { tiles } from './support.js';

const SHAPE = tiles(2, 2, 3, 3);
const LINK = { from: { x: 0, y: 0 }, to: { x: 300, y: 0 } };
const GRID = { cols: 2, rows: 1, values: [1, 2] };

type Call = (crowd: any) => unknown;
const each = (call: (crowd: any, value: any) => unknown, cases: [unknown, RegExp][]) =>
  cases.map(([value, message]): [RegExp, Call] => [message, (crowd) => call(crowd, value)]);

const PACES: [object, RegExp][] = [
  ...[0, 0.04, 4.1, NaN, '1', null].map((speed): [object, RegExp] => [{ speed }, /speed/]),
  ...[0.09, 1001, -1, Infinity].map((cost): [object, RegExp] => [{ cost }, /cost/]),
  [{ sped: 1 }, /sped/],
];
const RULES: [unknown, RegExp][] = [
  [{ teams: [256] }, /openTo\.teams/],
  [{ teams: [0.5] }, /openTo\.teams/],
  [{ teams: 1 }, /openTo\.teams/],
  [{ profiles: [1] }, /openTo\.profiles/],
  [{ team: [1] }, /team/],
  [[1], /openTo/],
];
const PROFILES = [1, -2, 0.5, NaN, 'tank'].map((profile): [unknown, RegExp] => [profile, /profile/]);

const CASES = [
  ...each((crowd, options) => crowd.addArea(SHAPE, options), [...PACES, [{ name: 3 }, /name/], [null, /options/]]),
  ...each(
    (crowd, shape) => crowd.addArea(shape),
    [
      [undefined, /shape/],
      [{ x: 0, y: 0, radius: NaN }, /radius/],
      [{ minX: -1e6, minY: -1e6, maxX: 1e6, maxY: 1e6 }, /limit/],
    ],
  ),
  ...each((crowd, options) => crowd.addAreaGrid(GRID, { 1: { speed: 2 }, 2: options }), PACES),
  ...each(
    (crowd, areas) => crowd.addAreaGrid(GRID, areas),
    [
      [undefined, /areasByValue/],
      [{ road: {} }, /road/],
    ],
  ),
  ...each(
    (crowd, grid) => crowd.addAreaGrid({ ...GRID, ...grid }, { 1: {} }),
    [
      [{ values: [1] }, /values/],
      [{ values: undefined }, /values/],
      [{ cols: -1 }, /cols/],
      [{ cellSize: 0 }, /cellSize/],
    ],
  ),
  ...each((crowd, swamp) => crowd.defineProfile({ areas: { swamp } }), [...PACES, [2, /swamp/]]),
  ...each(
    (crowd, options) => crowd.defineProfile(options),
    [
      [{ mass: 0 }, /mass/],
      [{ mass: NaN }, /mass/],
      [{ acceleration: -1 }, /acceleration/],
      [{ deceleration: Infinity }, /deceleration/],
      [{ turnRate: 1441 }, /turnRate/],
      [{ flyHeight: -1 }, /flyHeight/],
      [{ name: 1 }, /name/],
      [{ areas: 1 }, /areas/],
      [{ speed: 1 }, /speed/],
    ],
  ),
  ...each((crowd, profile) => crowd.setAgentsProfile([0], profile), PROFILES),
  ...each((crowd, profile) => crowd.defineKind({ profile }), PROFILES),
  ...each((crowd, profile) => crowd.isReachable(LINK.from, LINK.to, { profile }), PROFILES),
  ...each((crowd, openTo) => crowd.addObstacle(SHAPE, { openTo }), RULES),
  ...each((crowd, openTo) => crowd.addLink({ ...LINK, openTo }), RULES),
  ...each(
    (crowd, options) => crowd.addLink({ ...LINK, ...options }),
    [
      [{ from: undefined }, /from/],
      [{ to: { x: NaN, y: 0 } }, /to/],
      [{ to: { x: 1e12, y: 0 } }, /to/],
      [{ seconds: -1 }, /seconds/],
      [{ cost: -1 }, /cost/],
      [{ cost: NaN }, /cost/],
      [{ oneWay: 1 }, /oneWay/],
      [{ manual: 'yes' }, /manual/],
      [{ tag: -1 }, /tag/],
      [{ tag: 0.5 }, /tag/],
      [{ oneway: true }, /oneway/],
    ],
  ),
  ...each((crowd, link) => crowd.addLink(link), [[undefined, /link/]]),
  ...each((crowd, indices) => crowd.finishLink(indices), [[undefined, /indices/]]),
];

function begin() {
  const crowd = new CrowdActor();
  crowd.defineProfile();
  crowd.addArea(SHAPE, { speed: 0.5 });
  crowd.spawnAgent(LINK.from);
  crowd.setAgentTarget(0, { x: 300, y: 300 });
  run(crowd, 0.1);
  return crowd;
}

it('names a bad speed, cost, profile, gate or link, and changes nothing', () => {
  const [crowd, untouched] = [begin(), begin()];
  CASES.forEach(([message, call], k) => {
    expectRefusal(() => call(crowd), message);
    expect(crowd.hash(), `case ${k}, ${message}`).toBe(untouched.hash());
  });
  for (const each of [crowd, untouched]) run(each, 1);
  expect(crowd.hash()).toBe(untouched.hash());
});

it('takes the ends of each range, and saves them', () => {
  const crowd = begin();
  const paces = [{ speed: 0.05 }, { speed: 4 }, { cost: 0.1 }, { cost: 1000 }];
  for (const pace of paces) crowd.addArea(SHAPE, pace);
  crowd.defineProfile({ areas: { ...paces } as any });
  crowd.addLink({ from: LINK.to, to: LINK.to, seconds: 0, cost: 0 });
  run(crowd, 0.5);
  const restored = new CrowdActor();
  restored.load(crowd.save());
  expect(restored.hash()).toBe(crowd.hash());
});

it('copies its options', () => {
  const crowd = begin();
  const [openTo, areas, from, values] = [{ teams: [1] }, { swamp: { speed: 2 } }, { x: 0, y: 0 }, [1, 2]];
  crowd.defineProfile({ areas });
  crowd.addObstacle(SHAPE, { openTo });
  crowd.addLink({ ...LINK, from, openTo });
  crowd.addAreaGrid({ ...GRID, values }, { 1: areas.swamp });
  const hash = crowd.hash();
  openTo.teams[0] = areas.swamp.speed = from.x = values[0] = 3;
  expect(crowd.hash()).toBe(hash);
});

it('refuses a profile past the limit', () =>
  expectRefusal(() => {
    for (const crowd = begin(); ;) crowd.defineProfile();
  }, /limit of \d+ profiles/));
