// The level's collider against a reference that measures to every tile.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { QUANTA } from '../../src/base/limits.js';
import { FencedDisc, fencesIn } from '../../src/level/fencedDisc.js';
import { Level } from '../../src/level/level.js';

type Vector = [x: number, y: number];
interface Slider {
  slide(layer: number, x: number, y: number, toX: number, toY: number, radius: number): bigint;
}

/** Walls lie in a square of this many tiles. */
const SPAN = 10;
/** Closer calls than this are left to rounding. */
const EPSILON = 1e-6;
/** As in src/kernel/assembly/level. */
const TOUCH = 0.995;
const MIN_PRESSED = 0.75;
const WEDGE_TOLERANCE = 0.05;
const FENCE_TOLERANCE = 0.01;

const between = (min: number, max: number) =>
  fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((share) => min + ((max - min) * share) / 1e6);
/** The square straddles the origin or the border of a chunk. */
const corner = fc.constantFrom(-5, 27, -37, 1019);
/** In tiles. Some lie exactly on the lines between tiles, or half way. */
const coordinate = fc.oneof(
  { weight: 3, arbitrary: between(-1, SPAN + 1) },
  fc.integer({ min: -2, max: 2 * SPAN + 2 }).map((halves) => halves / 2),
);
const offset = fc.oneof(between(-1, 1), between(-SPAN, SPAN), fc.constant(0));

const cases = fc
  .record({
    size: fc.oneof(fc.constantFrom(4, 7, 13.7, 33, 40, 100.1), between(3, 90)),
    corner: fc.tuple(corner, corner),
    cells: fc.array(fc.noBias(fc.nat(SPAN * SPAN - 1)), { minLength: 1, maxLength: 45, size: 'max' }),
    radius: fc.oneof(between(0.05, 0.6), between(0.4, 2.5), fc.constant(0.5)),
    from: fc.tuple(coordinate, coordinate),
    move: fc.tuple(offset, offset),
  })
  .map(({ size, corner, cells, radius, from, move }) => {
    const inQuanta = (tiles: number) => Math.round(tiles * size * QUANTA) / QUANTA;
    return {
      size,
      tiles: cells.map((cell): Vector => [corner[0] + (cell % SPAN), corner[1] + Math.floor(cell / SPAN)]),
      radius: Math.fround(Math.max(radius * size, 0.5)),
      from: from.map((tiles, axis) => inQuanta(corner[axis] + tiles)) as Vector,
      to: from.map((tiles, axis) => inQuanta(corner[axis] + tiles + move[axis])) as Vector,
    };
  });
type Case = typeof cases extends fc.Arbitrary<infer Value> ? Value : never;

function toTile([x, y]: Vector, [col, row]: Vector, size: number) {
  return Math.hypot(
    Math.max(col * size - x, x - (col + 1) * size, 0),
    Math.max(row * size - y, y - (row + 1) * size, 0),
  );
}

/** The least distance from a segment to a tile. Along a line the distance to one square has a single dip. */
function clearance({ tiles, size }: Case, from: Vector, to = from) {
  const at = (share: number): Vector => [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
  const leastTo = (tile: Vector) => {
    let [low, high] = [0, 1];
    while (to !== from && high - low > 1e-11) {
      const third = (high - low) / 3;
      if (toTile(at(low + third), tile, size) < toTile(at(high - third), tile, size)) high -= third;
      else low += third;
    }
    return toTile(at(low), tile, size);
  };
  return Math.min(...tiles.map(leastTo));
}

/** Whether free tiles that share sides lead from the one place to the other. */
function isConnected({ tiles, size }: Case, from: Vector, to: Vector) {
  const [start, end] = [from, to].map((place) => place.map((units) => Math.floor(units / size)));
  const seen = new Set(tiles.map(String));
  const open = [start];
  for (const [x, y] of open) {
    if (x === end[0] && y === end[1]) return true;
    if (seen.has(`${x},${y}`) || Math.max(Math.abs(x - start[0]), Math.abs(y - start[1])) > 2 * SPAN) continue;
    seen.add(`${x},${y}`);
    open.push([x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]);
  }
  return false;
}

const { collider } = new Level();

function forAll(check: (scene: Case, disc: FencedDisc) => void) {
  const property = fc.property(cases, (scene) => {
    const { size, tiles, radius, from, to } = scene;
    collider.tileSize = size;
    collider.walls.clear();
    for (const [x, y] of tiles) collider.walls.add(x, y);
    check(scene, Object.assign(new FencedDisc(), { x: from[0], y: from[1], toX: to[0], toY: to[1], radius }));
  });
  fc.assert(property, { seed: 10, numRuns: 600 });
}

test('a disc fits where it overlaps no tile', () => {
  forAll((scene, disc) => {
    const spare = clearance(scene, scene.from) - (scene.radius - 2 / QUANTA);
    fc.pre(Math.abs(spare) > EPSILON);
    expect(collider.fits(disc)).toBe(spare > 0);
  });
});

test('a way is clear where the disc, or what is left of a pressed one, meets no tile', () => {
  forAll((scene, disc) => {
    const touching = scene.radius * TOUCH;
    const atStart = clearance(scene, scene.from);
    const spare = clearance(scene, scene.from, scene.to) - (atStart < touching ? atStart * TOUCH : touching);
    fc.pre(atStart === 0 || Math.abs(spare) > EPSILON);
    expect(collider.isClear(disc)).toBe(atStart >= touching * MIN_PRESSED && spare > 0);
  });
});

test('a slide follows a clear way exactly, and ends no other in a wall or beyond one', () => {
  forAll((scene) => {
    const { from, to, radius } = scene;
    fc.pre(clearance(scene, from) >= radius);
    const [x, y, toX, toY] = [...from, ...to].map((units) => units * QUANTA);
    const packed = (collider.refresh() as unknown as Slider).slide(0, x, y, toX, toY, radius);
    const end: Vector = [Number(BigInt.asIntN(32, packed)) / QUANTA, Number(packed >> 32n) / QUANTA];
    if (clearance(scene, from, to) > radius + EPSILON) expect(end).toEqual([to[0] + 0, to[1] + 0]);
    expect(clearance(scene, end)).toBeGreaterThan(radius - WEDGE_TOLERANCE - 1 / QUANTA);
    expect(isConnected(scene, from, end)).toBe(true);
  });
});

test('fences start at the nearest wall, and keep all of a move clear', () => {
  forAll((scene, disc) => {
    const { from, to, radius } = scene;
    const atStart = clearance(scene, from);
    const move = [to[0] - from[0], to[1] - from[1]];
    const reach = (disc.reach = radius + Math.hypot(...move) + 0.001);
    fc.pre(atStart >= radius && Math.abs(atStart - reach) > EPSILON);
    disc.fenceWalls(collider);
    expect(disc.fences > 0).toBe(atStart < reach);
    if (disc.fences > 0) expect(fencesIn(collider)[2]).toBeCloseTo(atStart, 6);

    [disc.toX, disc.toY] = move;
    disc.keepWithinFences(collider);
    if (disc.fences === 0) expect([disc.toX, disc.toY]).toEqual(move);
    expect(Math.hypot(disc.toX, disc.toY)).toBeLessThan(reach - radius + EPSILON);
    expect(clearance(scene, from, [from[0] + disc.toX, from[1] + disc.toY])).toBeGreaterThan(
      radius - FENCE_TOLERANCE - EPSILON,
    );
  });
});

test('a disc whose centre is in a wall is given a place where it fits', () => {
  forAll((scene, disc) => {
    [disc.x, disc.y] = scene.tiles[0].map((tile) => (tile + 0.3) * scene.size);
    expect(collider.findFreePlace(disc)).toBe(true);
    expect(clearance(scene, [disc.toX, disc.toY])).toBeGreaterThan(scene.radius - WEDGE_TOLERANCE - EPSILON);
  });
});
