import { describe, expect, it } from 'vitest';
import { cellCentre, seededRandom } from '../../scenes/index.js';
import { bridgeScene, spot } from '../../scenes/meshes.js';
import { CrowdActor } from '../../src/index.js';
import { createMap } from '../../src/routing/createMap.js';
import { renumbered } from '../../src/routing/graph/renumber.js';
import { Site } from '../mesh/support.js';
import { range } from '../motion/watch.js';
import { tiles } from '../terrain/support.js';

/** All that routing reads of a map, with regions named by their first room. */
function contentsOf(map) {
  const { graph } = map;
  const rooms = map.listRooms();
  const regions = rooms.map((room) => map.regionOf(room));
  const { words } = renumbered(graph.save(), (numberOf) => rooms.forEach((room) => numberOf(room.number)));
  return {
    regions: regions.map((region) => regions.indexOf(region)).join(),
    words: words.join(),
    ways: map.ways.map(({ name, mouth, exit }) => [name, mouth, exit]),
    areFound: rooms.every((room) => graph.roomOf(room.number) === room),
  };
}

/** Makes and undoes random edits, and compares after each few. Returns how many different counts of regions and of ways it saw. */
function compareAfterEdits(crowd, random, rounds, radius, edit) {
  const below = (limit) => Math.floor(random.next() * limit);
  const undoers = [];
  const [regionCounts, wayCounts] = [new Set(), new Set()];
  for (let round = 0; round < rounds; round++) {
    range(1 + below(3)).forEach(() => {
      if (undoers.length > below(12)) undoers.splice(below(undoers.length), 1)[0]();
      else undoers.push(edit());
    });
    const map = crowd.crowd.navigation.routes.mapFor(radius, 0);
    // Ways are found without cutting rooms, which must then catch up with them.
    if (round % 2) void map.ways;
    const fresh = createMap(map.terrain, map.lattice, map.pass);
    const contents = contentsOf(map);
    expect(contents, `round ${round}`).toEqual({ ...contentsOf(fresh), areFound: true });
    regionCounts.add(new Set(contents.regions.split(',')).size);
    wayCounts.add(contents.ways.length);
    fresh.dispose();
  }
  return { regions: regionCounts.size, ways: wayCounts.size };
}

describe('a room map that has been edited', () => {
  it.each([
    { side: 60, isExact: false, rounds: 120, seed: 1 },
    { side: 37, isExact: false, rounds: 120, seed: 2 },
    { side: 20, isExact: true, rounds: 40, seed: 3 },
  ])('equals one cut afresh: $side tiles wide, exact: $isExact', ({ side, isExact, rounds, seed }) => {
    const random = seededRandom(seed);
    const below = (limit) => Math.floor(random.next() * limit);
    const crowd = new CrowdActor();
    const blocked = new Uint8Array(side * side).map(() => Number(random.next() < 0.25));
    crowd.addWallGrid({ cols: side, rows: side, blocked }, { border: true });
    if (isExact) crowd.addObstacle({ x: -200, y: -200, radius: 30 }, { exact: true });
    const edits = [
      (x, y) => crowd.addObstacle(tiles(x, y, x, y)),
      (x) => crowd.addObstacle(tiles(x, 0, x, side)),
      (x, y) => crowd.addObstacle(tiles(x - 9, y, x + 9, y)),
      (x, y) => crowd.addObstacle(tiles(x + 3 * side, y, x + 3 * side, y)),
      // An edit this wide has all rooms cut again.
      () => (
        isExact || crowd.crowd.navigation.levelChanged({ minX: 0, minY: 0, maxX: 2000, maxY: 2000 }, true),
        () => {}
      ),
      (x, y) => crowd.addArea(tiles(x, y, x + 2, y + 3), { speed: 0.5 }),
      (x, y) => crowd.addLink({ from: cellCentre(x, y), to: cellCentre(below(side), below(side)) }),
      (x, y) => (crowd.removeWallTile(x, y), () => crowd.addWallTile(x, y)),
    ];
    const edit = () => random.pick(edits)(below(side), below(side));
    expect(compareAfterEdits(crowd, random, rounds, 15, edit).regions).toBeGreaterThan(4);
  });

  it.each([
    { name: 'the open plane', mesh: undefined, seed: 4 },
    { name: 'a bridge', mesh: bridgeScene(), seed: 5 },
  ])(
    'equals one cut afresh on $name, with links that share ends, or end in walls or off the floor',
    ({ mesh, seed }) => {
      const random = seededRandom(seed);
      const whole = (most) => 3 * Math.round(((2 * random.next() - 1) * most) / 3);
      const { crowd } = new Site(mesh);
      crowd.addObstacle({ x: 0, y: 15, radius: 1 }, { exact: true });
      const end = () => spot(whole(24), random.pick([0, 4, 30]), whole(9));
      const link = () => crowd.addLink({ from: end(), to: end(), oneWay: random.next() < 0.3 });
      const edits = [
        link,
        link,
        () => crowd.addObstacle({ x: whole(24), y: whole(9), radius: 0.5 + 5 * random.next() }, { exact: true }),
        () => crowd.addObstacle({ x: whole(24), y: -25, width: 1, height: 50 }, { exact: true, minHeight: 2 }),
        () => crowd.addArea({ x: whole(24), y: whole(9), radius: 2 }, { speed: 0.5 }),
      ];
      const { regions, ways } = compareAfterEdits(crowd, random, 80, 15, () => random.pick(edits)());
      expect(ways).toBeGreaterThan(4);
      // No wall cuts the open plane in two.
      if (mesh) expect(regions).toBeGreaterThan(2);
      expect(crowd.crowd.navigation.routes.mapFor(15, 0).isExact).toBe(true);
    },
  );
});
