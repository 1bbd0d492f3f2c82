// A disc against the edges of walls. Lengths are in simulation units unless they are said to be quanta.
// The calls from JavaScript take their disc from the header, and leave their answers there.
import { LevelDouble, QUANTA_IN_UNIT } from '../../generated/layout';
import { double, setDouble } from '../memory';
import { awayX, awayY, nearestSquared } from './edges';
import { floored, tileOf } from './tiles';
import { findEdges, isInWall, mayMeetWall } from './walls';

/** How far a disc may be left inside a wall where it is wedged between two. */
const WEDGE_TOLERANCE: f64 = 0.05;
const MAX_PUSHES = 4;
/** The share of its radius that a moving disc is tested at, so that one that touches a wall can slide along it. */
const TOUCH: f64 = 0.995;
/** A disc pressed into a wall is tested at the radius that it has left, down to this share. */
const MIN_PRESSED: f64 = 0.75;
const QUANTUM: f64 = 1 / <f64>QUANTA_IN_UNIT;

/** Where `pushOut` left the disc. */
let placeX: f64 = 0;
let placeY: f64 = 0;

/** The distance to the nearest wall, at most `radius`. Leaves the vector from that wall in `awayX` and `awayY`. */
export function clearance(layer: i32, x: f64, y: f64, radius: f64): f64 {
  if (isInWall(layer, x, y)) return 0;
  return findEdges(layer, x, y, x, y, radius, i32.MAX_VALUE, false) > 0 ? sqrt(nearestSquared) : radius;
}

// @inline
function meetsWall(layer: i32, x: f64, y: f64, toX: f64, toY: f64, radius: f64): bool {
  return findEdges(layer, x, y, toX, toY, radius, 1, false) > 0;
}

/** Whether a disc can move along a segment. One that touches a wall, or is pressed into it, may move along it or away. */
export function canPass(layer: i32, x: f64, y: f64, toX: f64, toY: f64, radius: f64): bool {
  if (!meetsWall(layer, x, y, toX, toY, radius * TOUCH)) return !isInWall(layer, x, y);
  const room = clearance(layer, x, y, radius * TOUCH);
  return (
    room < radius * TOUCH && room >= radius * MIN_PRESSED * TOUCH && !meetsWall(layer, x, y, toX, toY, room * TOUCH)
  );
}

/** Pushes a disc off the walls it overlaps, nearest first. Returns its clearance there. */
function pushOut(layer: i32, x: f64, y: f64, radius: f64): f64 {
  let distance = clearance(layer, x, y, radius);
  for (let push = 0; push < MAX_PUSHES && distance > 0 && distance < radius - 4e-6; push++) {
    const scale = (radius - distance) / distance;
    x += awayX * scale;
    y += awayY * scale;
    distance = clearance(layer, x, y, radius);
  }
  placeX = x;
  placeY = y;
  return distance;
}

/** See assembly/agents/level.ts. The disc moves in pieces too short to cross a tile or to reach one with its centre. */
export function slide(layer: i32, quantaX: i32, quantaY: i32, toX: i32, toY: i32, units: f32): i64 {
  const radius = <f64>units;
  const dx = <f64>(toX - quantaX) * QUANTUM;
  const dy = <f64>(toY - quantaY) * QUANTUM;
  let x = <f64>quantaX * QUANTUM;
  let y = <f64>quantaY * QUANTUM;
  if (!mayMeetWall(layer, x, y, x + dx, y + dy, radius)) return packed(toX, toY);
  const pieces = <i32>(sqrt(dx * dx + dy * dy) / (min(radius, double(LevelDouble.tileSize)) * 0.5)) + 1;
  if (pieces > 1 && !meetsWall(layer, x, y, x + dx, y + dy, radius)) return packed(toX, toY);
  for (let piece = 0; piece < pieces; piece++) {
    const distance = pushOut(layer, x + dx / <f64>pieces, y + dy / <f64>pieces, radius);
    // In a gap too narrow for it, a disc may move only if that wedges it no deeper.
    if (distance < radius - WEDGE_TOLERANCE && (distance == 0 || distance < clearance(layer, x, y, radius) - 4e-8))
      break;
    x = placeX;
    y = placeY;
  }
  return packed(floored(x * <f64>QUANTA_IN_UNIT + 0.5), floored(y * <f64>QUANTA_IN_UNIT + 0.5));
}

// @inline
function packed(x: i32, y: i32): i64 {
  return ((<i64>y) << 32) | (<i64>(<u32>x));
}

export function isBesideWall(layer: i32, quantaX: i32, quantaY: i32, radius: f32): bool {
  const x = <f64>quantaX * QUANTUM;
  const y = <f64>quantaY * QUANTUM;
  return mayMeetWall(layer, x, y, x, y, 2 * <f64>radius) && meetsWall(layer, x, y, x, y, 2 * <f64>radius);
}

export function isClear(layer: i32): bool {
  const radius = double(LevelDouble.radius);
  return canPass(
    layer,
    double(LevelDouble.x),
    double(LevelDouble.y),
    double(LevelDouble.toX),
    double(LevelDouble.toY),
    radius,
  );
}

/** Whether a wall stops the disc on its segment. If so, it answers with where, in place of the segment's end. */
export function castDisc(layer: i32): bool {
  if (isClear(layer)) return false;
  const x = double(LevelDouble.x);
  const y = double(LevelDouble.y);
  const dx = double(LevelDouble.toX) - x;
  const dy = double(LevelDouble.toY) - y;
  const radius = clearance(layer, x, y, double(LevelDouble.radius)) * (1 - 1e-9);
  let clear: f64 = 0;
  for (let step: f64 = 0.5; radius > 0 && step * (abs(dx) + abs(dy)) > 1e-4; step *= 0.5) {
    const share = clear + step;
    if (!meetsWall(layer, x + dx * clear, y + dy * clear, x + dx * share, y + dy * share, radius)) clear = share;
  }
  setDouble(LevelDouble.toX, x + dx * clear);
  setDouble(LevelDouble.toY, y + dy * clear);
  return true;
}

export function holdsCentre(layer: i32): bool {
  return isInWall(layer, double(LevelDouble.x), double(LevelDouble.y));
}

export function fits(layer: i32, isRounded: bool): bool {
  const radius = double(LevelDouble.radius);
  return (
    clearance(layer, double(LevelDouble.x), double(LevelDouble.y), radius) >= radius - (isRounded ? 2 * QUANTUM : 1e-8)
  );
}

/**
 * Answers with the nearest place clear of walls, and returns whether that is another place. A disc whose centre is free
 * never leaves through a wall, even if it stays wedged, unless it `mustFit`.
 */
export function findFreePlace(layer: i32, mustFit: bool): bool {
  const x = double(LevelDouble.x);
  const y = double(LevelDouble.y);
  const radius = double(LevelDouble.radius);
  const before = clearance(layer, x, y, radius);
  if (before >= radius - WEDGE_TOLERANCE) return false;
  if (before == 0) searchRings(layer, x, y, radius);
  else {
    const after = pushOut(layer, x, y, radius);
    if (mustFit && after < radius - WEDGE_TOLERANCE) searchRings(layer, x, y, radius);
    else if (after <= before) return false;
  }
  setDouble(LevelDouble.toX, placeX);
  setDouble(LevelDouble.toY, placeY);
  return true;
}

/** Tries the squares of a tile's size in growing rings round a point. The walls end somewhere, so this does too. */
function searchRings(layer: i32, x: f64, y: f64, radius: f64): void {
  const size = double(LevelDouble.tileSize);
  const col = tileOf(x);
  const row = tileOf(y);
  const inset = min(radius, size * 0.5) * 0.99;
  let best: f64 = Infinity;
  let bestX = x;
  let bestY = y;
  for (let ring = 0; <f64>(ring - 1) * size < best; ring++) {
    for (let j = row - ring; j <= row + ring; j++) {
      const stride = abs(j - row) == ring ? 1 : 2 * ring;
      for (let i = col - ring; i <= col + ring; i += stride) {
        const nearX = min(max(x, <f64>i * size + inset), <f64>(i + 1) * size - inset);
        const nearY = min(max(y, <f64>j * size + inset), <f64>(j + 1) * size - inset);
        if (pushOut(layer, nearX, nearY, radius) < radius - WEDGE_TOLERANCE) continue;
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
