import { Level } from '../../src/level/level.js';
import { Navigation } from '../../src/routing/navigation.js';
import { AIM_FOUND, AIM_PENDING, AIM_UNREACHABLE, NO_ROUTE, Probe } from '../../src/routing/terrain/types.js';

export const DT = 1 / 60;
export const SETTINGS = {
  mode: 'flowField',
  wallTileSize: 40,
  pathTileSize: 20,
  smoothFlow: true,
  nearWallCost: 3,
  maxBytes: 64 << 20,
};

export const probeAt = (x, y, radius = 15, toX = 0, toY = 0) => Object.assign(new Probe(), { x, y, radius, toX, toY });

export function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Walls and their navigation. `fill` sets or removes an inclusive block of tiles. */
export function createLevel(overrides = {}) {
  const level = new Level();
  const walls = level.walls.solid;
  const settings: any = { ...SETTINGS, ...overrides };
  const nav = new Navigation(level, settings);
  const fill = (minX, minY, maxX = minX, maxY = minY, isWall = true) => {
    for (let y = minY; y <= maxY; y++) for (let x = minX; x <= maxX; x++) walls[isWall ? 'add' : 'delete'](x, y);
    nav.levelChanged({ minX, minY, maxX, maxY }, !isWall);
  };
  return { walls, nav, settings, fill };
}

/** The nearest point of any wall within `reach`, by looking at every tile. */
export function nearestWall({ walls, settings }, x, y, reach) {
  const size = settings.wallTileSize;
  let best = { distance: reach, x, y };
  for (let row = Math.floor((y - reach) / size); row * size <= y + reach; row++) {
    for (let col = Math.floor((x - reach) / size); col * size <= x + reach; col++) {
      if (!walls.has(col, row)) continue;
      const atX = Math.min(Math.max(x, col * size), (col + 1) * size);
      const atY = Math.min(Math.max(y, row * size), (row + 1) * size);
      const distance = Math.hypot(x - atX, y - atY);
      if (distance < best.distance) best = { distance, x: atX, y: atY };
    }
  }
  return best;
}

/** Walks a disc along a route, a third of its radius at a time, sliding along walls and asking every fifth move. */
export function walk(level, from, to, { radius = 15, limit = 20000, onMove = undefined as any } = {}) {
  const { nav } = level;
  const route = nav.acquire(to[0], to[1], radius, NO_ROUTE);
  const probe = probeAt(from[0], from[1], radius);
  const stride = radius / 3;
  const result = { arrived: false, length: 0, deepest: 0, trail: [] as number[][] };
  for (let move = 0, aim = -1; move < limit && aim !== AIM_UNREACHABLE && !result.arrived; move++) {
    onMove?.(move, probe);
    const isThere = Math.hypot(probe.toX - probe.x, probe.toY - probe.y) < stride;
    if (aim !== AIM_FOUND || isThere || move % 5 === 0) aim = nav.aim(route, probe);
    nav.advance(stride / 100);
    if (aim !== AIM_FOUND) continue;
    const { x, y } = probe;
    const share = Math.min(stride / Math.hypot(probe.toX - x, probe.toY - y), 1);
    probe.x += (probe.toX - x) * share;
    probe.y += (probe.toY - y) * share;
    for (let pass = 0; pass < 2; pass++) {
      const wall = nearestWall(level, probe.x, probe.y, radius);
      if (wall.distance >= radius || wall.distance === 0) break;
      result.deepest = Math.max(result.deepest, radius - wall.distance);
      probe.x = wall.x + ((probe.x - wall.x) * radius) / wall.distance;
      probe.y = wall.y + ((probe.y - wall.y) * radius) / wall.distance;
    }
    result.length += Math.hypot(probe.x - x, probe.y - y);
    result.trail.push([probe.x, probe.y]);
    result.arrived = Math.hypot(probe.x - to[0], probe.y - to[1]) < 1;
  }
  nav.release(route);
  return result;
}

/** Random tiles over a square of `size` tiles round the origin. */
export function randomLevel(seed, size, density, overrides = {}) {
  const level = createLevel(overrides);
  const random = seeded(seed);
  const tile = () => Math.floor((random() - 0.5) * size);
  for (let i = 0; i < size * size * density; i++) level.fill(tile(), tile());
  return level;
}

/** Asks until the search has an answer. */
export function settle(nav, route, probe) {
  let aim = nav.aim(route, probe);
  for (let tick = 0; tick < 60 && aim === AIM_PENDING; tick++) {
    nav.advance(DT);
    aim = nav.aim(route, probe);
  }
  return aim;
}
