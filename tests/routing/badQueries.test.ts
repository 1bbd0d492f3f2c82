import { describe, expect, it } from 'vitest';
import { CrowdActor, CrowdError } from '../../src/index.js';

const POINT = { x: 0, y: 20 };
const BAD_POINTS = [undefined, null, 3, { x: 0 }, { x: NaN, y: 0 }, { x: 0, y: Infinity }, { x: '1', y: 0 }];
const BAD_OPTIONS: [unknown, string][] = [
  [null, 'options'],
  [15, 'options'],
  [{ size: 15 }, 'size'],
  ...[-1, NaN, Infinity, '15'].map((radius): [unknown, string] => [{ radius }, 'options.radius']),
  ...[-2, 1.5, 1e6, 'red'].map((team): [unknown, string] => [{ team }, 'options.team']),
  ...[0, -2, 0.5, 'tank'].map((profile): [unknown, string] => [{ profile }, 'options.profile']),
];

/** Good arguments, by name, without the options. */
const QUERIES = {
  findPath: { from: POINT, to: POINT },
  raycastWalls: { from: POINT, to: POINT },
  isReachable: { from: POINT, to: POINT },
  getNearestWalkable: { point: POINT },
  getRandomWalkable: { center: POINT, distance: 100, seed: 1 },
};

function walled() {
  const crowd = new CrowdActor();
  crowd.addObstacle({ minX: 400, maxX: 440, minY: -400, maxY: 400 });
  crowd.spawnAgent(POINT);
  crowd.setAgentTarget(0, { x: 800, y: 0 });
  return crowd;
}

function expectRefusal(crowd: CrowdActor, call: () => unknown, name: string) {
  const before = crowd.hash();
  expect(call).toThrow(CrowdError);
  expect(call).toThrow(name);
  expect(crowd.hash()).toBe(before);
}

describe.each(Object.entries(QUERIES))('%s', (query, good) => {
  const ask = (crowd: CrowdActor, changes: object, options?: unknown) =>
    crowd[query](...Object.values({ ...good, ...changes }), options);

  it('names a bad argument or option, and changes nothing', () => {
    const crowd = walled();
    for (const [name, value] of Object.entries(good))
      for (const bad of value === POINT ? BAD_POINTS : [undefined, NaN, Infinity, '1'])
        expectRefusal(crowd, () => ask(crowd, { [name]: bad }), name);
    for (const [options, name] of BAD_OPTIONS) expectRefusal(crowd, () => ask(crowd, {}, options), name);
  });

  it('answers with numbers for the smallest and largest discs, far away and in a wall', () => {
    const crowd = walled();
    const points = Object.keys(good).filter((name) => good[name] === POINT);
    for (const radius of [0, 15, 1e9])
      for (const name of points)
        for (const place of [420, -1e6, 1e6].map((x) => ({ x, y: x / 2 })))
          expect(JSON.stringify([ask(crowd, { [name]: place }, { radius }) ?? 0])).not.toContain('null');
  });

  it('is refused by a disposed crowd', () => {
    const crowd = walled();
    crowd.dispose();
    expect(() => ask(crowd, {})).toThrow(CrowdError);
  });
});

it('getRandomWalkable refuses a negative distance', () => {
  const crowd = walled();
  expectRefusal(crowd, () => crowd.getRandomWalkable(POINT, -1, 1), 'distance');
});

it("an agent's way is refused for a bad index or a short array, and is empty for an index out of range", () => {
  const crowd = walled();
  for (const index of [NaN, 0.5, '0', undefined])
    expectRefusal(crowd, () => crowd.getAgentPath(index as never), 'index');
  expectRefusal(crowd, () => crowd.getAgentDistances(7 as never), 'indices');
  expectRefusal(crowd, () => crowd.getAgentDistances([0], new Float32Array(0)), 'out');
  expect([-1, 1].map((index) => crowd.getAgentPath(index).length)).toEqual([0, 0]);
});
