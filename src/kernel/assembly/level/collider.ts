// Discs against wall tiles. Lengths here are in tiles, as 64-bit floats, unless they are said to be quanta.
import { Level, LevelDouble, QUANTA_IN_UNIT } from '../../generated/layout';
import { double, int, setDouble } from '../memory';

/** Units that a disc may be left inside a wall where it is wedged between two. */
const WEDGE_TOLERANCE: f64 = 0.05;
const MAX_PUSHES = 4;

// Results of the functions below. Each thread has its own instance of the module, and so its own copy.
let awayX: f64 = 0;
let awayY: f64 = 0;
let placeX: f64 = 0;
let placeY: f64 = 0;

// @inline
function tileQuanta(): f64 {
  return double(LevelDouble.tileSize) * <f64>QUANTA_IN_UNIT;
}

// @inline
function tileOf(value: f64): i32 {
  return <i32>reinterpret<i64>(floor(value) + 6755399441055744.0);
}

/** The wall bits of row `y` in one chunk, without those outside `minX..maxX`. */
// @inline
function wallBits(chunkX: i32, y: i32, minX: i32, maxX: i32): i32 {
  const col = chunkX - int(Level.tiles, 0);
  const row = (y >> 5) - int(Level.tiles, 1);
  const cols = int(Level.tiles, 2);
  if (<u32>col >= <u32>cols || <u32>row >= <u32>int(Level.tiles, 3)) return 0;
  const bits = int(Level.tiles, int(Level.tiles, 4) + int(Level.tiles, 5 + row * cols + col) + (y & 31));
  const left = chunkX << 5;
  return bits & (-1 << max(minX - left, 0)) & (-1 >>> (31 - min(maxX - left, 31)));
}

// @inline
function anyWallIn(minX: i32, minY: i32, maxX: i32, maxY: i32): bool {
  let bits = 0;
  for (let chunkX = minX >> 5; chunkX <= maxX >> 5; chunkX++) {
    for (let y = minY; y <= maxY; y++) bits |= wallBits(chunkX, y, minX, maxX);
  }
  return bits != 0;
}

/** Whether there is no room for another agent of this size between it and a wall. */
export function isBesideWall(quantaX: i32, quantaY: i32, radius: f32): bool {
  const x = <f64>quantaX / tileQuanta();
  const y = <f64>quantaY / tileQuanta();
  const reach = (2 * <f64>radius) / double(LevelDouble.tileSize);
  return anyWallIn(tileOf(x - reach), tileOf(y - reach), tileOf(x + reach), tileOf(y + reach));
}

/** The distance to the nearest wall, at most `radius`. Leaves the vector from that wall in `awayX` and `awayY`. */
function clearance(x: f64, y: f64, radius: f64): f64 {
  const minX = tileOf(x - radius);
  const maxX = tileOf(x + radius);
  let nearest = radius * radius;
  let found = false;
  for (let row = tileOf(y - radius), last = tileOf(y + radius); row <= last; row++) {
    const dy = y < <f64>row ? y - <f64>row : y > <f64>(row + 1) ? y - <f64>(row + 1) : 0;
    for (let chunkX = minX >> 5; chunkX <= maxX >> 5; chunkX++) {
      for (let bits = wallBits(chunkX, row, minX, maxX); bits != 0; bits &= bits - 1) {
        const left = <f64>((chunkX << 5) + ctz(bits));
        const dx = x < left ? x - left : x > left + 1 ? x - left - 1 : 0;
        const squared = dx * dx + dy * dy;
        if (squared >= nearest) continue;
        nearest = squared;
        awayX = dx;
        awayY = dy;
        found = true;
      }
    }
  }
  return found ? sqrt(nearest) : radius;
}

/** Pushes a disc off the walls it overlaps, nearest first, into `placeX` and `placeY`. Returns its clearance there. */
function pushOut(x: f64, y: f64, radius: f64): f64 {
  let distance = clearance(x, y, radius);
  for (let push = 0; push < MAX_PUSHES && distance > 0 && distance < radius - 1e-7; push++) {
    const scale = (radius - distance) / distance;
    x += awayX * scale;
    y += awayY * scale;
    distance = clearance(x, y, radius);
  }
  placeX = x;
  placeY = y;
  return distance;
}

export function slide(fromX: i32, fromY: i32, toX: i32, toY: i32, units: f32): i64 {
  const perQuantum = 1 / tileQuanta();
  const radius = <f64>units * <f64>QUANTA_IN_UNIT;
  const isNearWall = anyWallIn(
    tileOf((<f64>min(fromX, toX) - radius) * perQuantum),
    tileOf((<f64>min(fromY, toY) - radius) * perQuantum),
    tileOf((<f64>max(fromX, toX) + radius) * perQuantum),
    tileOf((<f64>max(fromY, toY) + radius) * perQuantum),
  );
  if (!isNearWall) return ((<i64>toY) << 32) | (<i64>(<u32>toX));
  slideInPieces(
    <f64>fromX * perQuantum,
    <f64>fromY * perQuantum,
    <f64>(toX - fromX) * perQuantum,
    <f64>(toY - fromY) * perQuantum,
    radius * perQuantum,
  );
  const x = <i32>nearest(placeX * tileQuanta());
  const y = <i32>nearest(placeY * tileQuanta());
  return ((<i64>y) << 32) | (<i64>(<u32>x));
}

/** Moves in pieces too short to cross a tile or to reach one with the centre. */
function slideInPieces(x: f64, y: f64, dx: f64, dy: f64, radius: f64): void {
  const pieces = <i32>(sqrt(dx * dx + dy * dy) / (min(radius, 1) * 0.5)) + 1;
  const snug = radius - WEDGE_TOLERANCE / double(LevelDouble.tileSize);
  for (let piece = 0; piece < pieces; piece++) {
    const distance = pushOut(x + dx / <f64>pieces, y + dy / <f64>pieces, radius);
    // In a gap too narrow for it, a disc may move only if that wedges it no deeper.
    if (distance < snug && (distance == 0 || distance < clearance(x, y, radius) - 1e-9)) break;
    x = placeX;
    y = placeY;
  }
  placeX = x;
  placeY = y;
}

/**
 * Finds the nearest place clear of walls for a disc, all in quanta, and leaves it in the header. Returns whether that
 * is another place. A disc whose centre is free never leaves through a wall, even if it stays wedged.
 */
export function findFreePlace(quantaX: i32, quantaY: i32, quantaRadius: i32): bool {
  const size = tileQuanta();
  const x = <f64>quantaX / size;
  const y = <f64>quantaY / size;
  const radius = <f64>quantaRadius / size;
  const snug = radius - WEDGE_TOLERANCE / double(LevelDouble.tileSize);
  const before = clearance(x, y, radius);
  if (before >= snug) return false;
  if (before == 0) searchRings(x, y, radius, snug);
  else if (pushOut(x, y, radius) <= before) return false;
  setDouble(LevelDouble.placeX, nearest(placeX * size));
  setDouble(LevelDouble.placeY, nearest(placeY * size));
  return true;
}

/** Tries the free tiles in growing squares round a point in a wall. The walls end somewhere, so this does too. */
function searchRings(x: f64, y: f64, radius: f64, snug: f64): void {
  const col = tileOf(x);
  const row = tileOf(y);
  const inset = min(radius, 0.5) * 0.99;
  let best: f64 = Infinity;
  let bestX = x;
  let bestY = y;
  for (let ring = 0; <f64>(ring - 1) < best; ring++) {
    for (let j = row - ring; j <= row + ring; j++) {
      const stride = abs(j - row) == ring ? 1 : 2 * ring;
      for (let i = col - ring; i <= col + ring; i += stride) {
        if (wallBits(i >> 5, j, i, i) != 0) continue;
        const nearX = min(max(x, <f64>i + inset), <f64>(i + 1) - inset);
        const nearY = min(max(y, <f64>j + inset), <f64>(j + 1) - inset);
        if (pushOut(nearX, nearY, radius) < snug) continue;
        const distance = sqrt((placeX - x) * (placeX - x) + (placeY - y) * (placeY - y));
        if (distance >= best) continue;
        best = distance;
        bestX = placeX;
        bestY = placeY;
      }
    }
  }
  placeX = bestX;
  placeY = bestY;
}

/** Whether a disc, in quanta, overlaps no wall. */
export function fits(x: i32, y: i32, radius: i32): bool {
  const size = tileQuanta();
  return clearance(<f64>x / size, <f64>y / size, <f64>radius / size) >= <f64>(radius - 2) / size;
}
