import { describe, expect, it } from 'vitest';
import { openCellsNear, seededRandom } from '../../scenes/index.js';
import { type CrowdConfig, HordeMovement, MassView, SwarmMovement } from '../../src/index.js';
import { heading } from '../mass/support.js';
import { distance, DT, range, Watch } from '../motion/watch.js';

type Place = { x: number; y: number };

function addHorde({ crowd }: Watch, places: Place[], player: Place) {
  const kind = crowd.defineKind({ movement: new HordeMovement() });
  crowd.spawnAgents(
    places.flatMap(({ x, y }) => [x, y, 0]),
    kind,
  );
  crowd.setPlayers([{ position: player }]);
}

/** Removes those who come within reach of the place, and returns when the last has: Infinity if after the deadline. */
function timeToReach(watch: Watch, position: Place, deadline: number) {
  const { crowd } = watch;
  while (crowd.getAgentCount() > 0 && watch.time < deadline) {
    watch.run(0.1);
    crowd.removeAgents(crowd.getAgentsInRadius(position, 2 * crowd.config.radius + 15));
  }
  return crowd.getAgentCount() > 0 ? Infinity : watch.time;
}

/** The times that a horde, and ordered agents from the same places, take through a door in a long wall. */
function throughDoor(config: Partial<CrowdConfig>, doorTiles: number, places: Place[], player: Place) {
  const [horde, ordered] = [true, false].map((isHorde) => {
    const watch = new Watch(config).wall(0, -80, 0, -1).wall(0, doorTiles, 0, 80);
    if (isHorde) addHorde(watch, places, player);
    else for (const { x, y } of places) watch.add(x, y, player);
    return timeToReach(watch, player, 60);
  });
  expect(ordered).toBeLessThan(Infinity);
  return horde / ordered;
}

describe('a horde', () => {
  it.each([
    [32, 15],
    [40, 18],
  ])('files through a door of %i, with a radius of %i, nearly as fast as ordered agents', (wallTileSize, radius) => {
    const ratios = range(10).map((seed) => {
      const random = seededRandom(seed);
      const [x, y] = [random.integer(150, 400), random.integer(-300, 200)];
      const places = range(10).map((k) => ({ x: x + 45 * (k % 3) + 5 * random.next(), y: y + 45 * Math.floor(k / 3) }));
      return throughDoor({ wallTileSize, radius }, 1, places, { x: -300, y: random.integer(-200, 200) });
    });
    expect(Math.max(...ratios), ratios.map((ratio) => ratio.toFixed(2)).join(' ')).toBeLessThanOrEqual(1.5);
  });

  it.each([
    [16, 12],
    [40, 35],
  ])('finds a door two tiles of %i wide, with a radius of %i', (wallTileSize, radius) => {
    for (const y of [-600, -250, 0, 400]) {
      const ratio = throughDoor({ wallTileSize, radius }, 2, [{ x: 400, y }], { x: -400, y: y / 2 - 200 });
      expect(ratio, `from y = ${y}`).toBeLessThanOrEqual(1.5);
    }
  });

  it.each([1, 2])('all come from far over a field of rubble, on map %i', (seed) => {
    const random = seededRandom(seed);
    const grid = { cols: 180, rows: 180, blocked: new Uint8Array(180 * 180).map(() => +(random.next() < 0.15)) };
    for (const y of [89, 90, 91]) grid.blocked.fill(0, y * 180 + 89, y * 180 + 92);
    const open = openCellsNear(grid, { x: 90, y: 90 }, Infinity).map(({ x, y }) => ({ x: x * 0.8, y: y * 0.8 }));
    const watch = new Watch({ wallTileSize: 32 });
    watch.crowd.addWallGrid(grid, { border: true });
    addHorde(
      watch,
      range(100).map(() => random.pick(open)),
      open[0],
    );
    timeToReach(watch, open[0], 150);
    expect(watch.places()).toEqual([]);
  });

  it('passes the corner of a door that is just off its straight line', () => {
    const watch = new Watch().wall(15, -40, 15, -1).wall(15, 1, 15, 40);
    addHorde(watch, [{ x: 817, y: -18 }], { x: 0, y: -18 });
    expect(timeToReach(watch, { x: 0, y: -18 }, 12)).toBeLessThan(12);
  });

  it('goes round a player that it does not chase', () => {
    const watch = new Watch();
    const chased = { x: 600, y: 25 };
    addHorde(watch, [{ x: -200, y: 25 }], chased);
    watch.crowd.setPlayers([{ position: { x: 0, y: 25 }, chaseWeight: 0 }, { position: chased }]);
    watch.run(12, () => expect(distance(watch.place(0), { x: 0, y: 25 })).toBeGreaterThan(28));
    expect(new MassView(watch.crowd).getAgentsTouchingPlayer(1)).toHaveLength(1);
  });

  it('stays within a thin slanting wall, however long its strides', () => {
    const watch = new Watch({ wallTileSize: 4, radius: 2, speed: 600, maxMoveInterval: 2 });
    for (let x = -200; x <= 200; x++)
      for (const side of [-1, 1]) watch.crowd.addWallTile(x, side * (200 - Math.abs(x)));
    const places = range(50).map((k) => ({ x: (k % 10) * 60 - 270, y: Math.floor(k / 10) * 60 - 120 }));
    addHorde(watch, places, { x: 6000, y: 2500 });
    for (let second = 0; second < 30; second++) {
      watch.run(1);
      expect(watch.places().filter(({ x, y }) => Math.abs(x - 2) + Math.abs(y - 2) > 800)).toEqual([]);
    }
    expect(distance(watch.place(0), places[0])).toBeGreaterThan(100);
  });
});

it.each([
  ['a class of its own', () => heading(0, 0, 0, { flies: true })],
  ['a swarm', () => new SwarmMovement()],
])('an agent of %s that is ordered over a wide obstacle flies to its goal', (_, create) => {
  const watch = new Watch();
  const { crowd } = watch;
  crowd.spawnAgents([0, 0, 200], crowd.defineKind({ movement: create(), speed: 100 }));
  crowd.addObstacle({ minX: -600, minY: -600, maxX: 600, maxY: 600 });
  watch.run(0.5);
  let last = watch.place(0);
  expect(distance(last, { x: 0, y: 0 })).toBeLessThan(100);
  crowd.setAgentTarget(0, { x: 1000, y: 300 });
  while (watch.events('agentsReachedGoal').length === 0 && watch.time < 13) {
    watch.tick();
    expect(distance(last, (last = watch.place(0)))).toBeLessThanOrEqual(1.5 * 100 * DT);
  }
  expect(distance(last, { x: 1000, y: 300 })).toBeLessThanOrEqual(10);
});
