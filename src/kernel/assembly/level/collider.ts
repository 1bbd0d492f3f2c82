// A disc against the edges of walls. Lengths are in simulation units unless they are said to be quanta.
// The calls from JavaScript take their disc from the header, and leave their answers there.
// On a walkable mesh, `face` must be the one under the disc, and every move of its centre goes by `walk` or `glide`.
import { LevelDouble, LevelWord, QUANTA_IN_UNIT } from '../../generated/layout';
import { double, setDouble, word } from '../memory';
import { awayX, awayY, nearestSquared } from './edges';
import {
  allowFor,
  atX,
  atY,
  enterFloor,
  face,
  findFloor,
  floorAt,
  glide,
  hasMesh,
  isWellOnFace,
  standOn,
  walk,
} from './mesh';
import { hasOutlines } from './outlines';
import { floored, tileOf } from './tiles';
import { findEdges, isInWall, mayMeetWall } from './walls';

/** How far a disc may be left inside a wall where it is wedged between two. */
const WEDGE_TOLERANCE: f64 = 0.05;
const MAX_PUSHES = 4;
/** The share of its radius that a moving disc is tested at, so that one that touches a wall can slide along it. */
const TOUCH: f64 = 0.995;
/** A disc pressed into a wall is tested at the radius that it has left, down to this share. */
const MIN_PRESSED: f64 = 0.75;
/** The search for a free place on a mesh ends after this many rings of tiles, as there may be none. */
const MAX_MESH_RINGS = 96;
const QUANTUM: f64 = 1 / <f64>QUANTA_IN_UNIT;

/** Where `pushOut` left the disc. */
let placeX: f64 = 0;
let placeY: f64 = 0;
let endFace = 0;
let steppedZ: f32 = 0;
/** The point that JavaScript last asked from, the version of the mesh then, and what was under it. Most ask from one many times. */
let knownX: f64 = 0;
let knownY: f64 = 0;
let knownZ: f64 = 0;
let knownVersion = 0;
let knownFace = 0;
let isKnownOnFloor = false;

/** Takes up the header's disc. Returns whether it has a floor under it. */
function enterDisc(): bool {
  if (!hasMesh()) return true;
  const x = double(LevelDouble.x);
  const y = double(LevelDouble.y);
  const z = double(LevelDouble.z);
  allowFor(double(LevelDouble.radius));
  if (x != knownX || y != knownY || z != knownZ || knownVersion != word(LevelWord.meshVersion)) {
    isKnownOnFloor = enterFloor(-1, x, y, z);
    knownX = x;
    knownY = y;
    knownZ = z;
    knownVersion = word(LevelWord.meshVersion);
    knownFace = face;
  }
  standOn(knownFace);
  return isKnownOnFloor;
}

/** Answers with a point on `face`. On the open plane, the height is the one that was asked with. */
function answer(x: f64, y: f64): void {
  setDouble(LevelDouble.toX, x);
  setDouble(LevelDouble.toY, y);
  setDouble(LevelDouble.toZ, hasMesh() ? floorAt(x, y) : double(LevelDouble.z));
}

/** The face under the disc, or the nearest. */
export function faceUnder(): i32 {
  enterDisc();
  return face;
}

/** Answers with the nearest point of the mesh, where a difference in height counts `weight` times. */
export function findNearestFloor(weight: f64): void {
  findFloor(double(LevelDouble.x), double(LevelDouble.y), double(LevelDouble.z), weight);
  answer(atX, atY);
}

/** The distance to the nearest wall, at most `radius`. Leaves the vector from that wall in `awayX` and `awayY`. */
export function clearance(layer: i32, x: f64, y: f64, radius: f64): f64 {
  if (isInWall(layer, x, y)) return 0;
  return findEdges(layer, x, y, x, y, radius, i32.MAX_VALUE) > 0 ? sqrt(nearestSquared) : radius;
}

/** Whether a wall is within `reach` of the disc's centre. If so, it answers with the vector from the nearest to there. */
export function findNearestWall(layer: i32): bool {
  const reach = double(LevelDouble.reach);
  const distance = enterDisc() ? clearance(layer, double(LevelDouble.x), double(LevelDouble.y), reach) : 0;
  setDouble(LevelDouble.toX, awayX);
  setDouble(LevelDouble.toY, awayY);
  return distance > 0 && distance < reach;
}

/** Unless it does, `endFace` is the face at the segment's end. */
function meetsWall(layer: i32, x: f64, y: f64, toX: f64, toY: f64, radius: f64): bool {
  const start = face;
  const isThrough = walk(x, y, toX, toY);
  endFace = face;
  standOn(start);
  return !isThrough || findEdges(layer, x, y, toX, toY, radius, 1) > 0;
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
    glide(x, y, x + awayX * scale, y + awayY * scale);
    x = atX;
    y = atY;
    distance = clearance(layer, x, y, radius);
  }
  placeX = x;
  placeY = y;
  return distance;
}

/** See assembly/agents/level.ts. The disc moves in pieces too short to cross a tile or to reach one with its centre. */
export function slide(layer: i32, quantaX: i32, quantaY: i32, toX: i32, toY: i32, units: f32): i64 {
  const radius = <f64>units;
  allowFor(radius);
  const isNearWall = mayMeetWall(layer, pointAt(quantaX, quantaY), pointAt(toX, toY), radius);
  if (!isNearWall && (!hasMesh() || (face >= 0 && isWellOnFace(toX, toY)))) return packed(toX, toY);
  confirmFace(quantaX, quantaY);
  const dx = <f64>(toX - quantaX) * QUANTUM;
  const dy = <f64>(toY - quantaY) * QUANTUM;
  let x = <f64>quantaX * QUANTUM;
  let y = <f64>quantaY * QUANTUM;
  // On a slope it could walk into an obstacle's heights from above or below, where that has no edge.
  const mayBeBuried = hasMesh() && hasOutlines();
  let pieces = 0;
  if (isNearWall) {
    pieces = <i32>(sqrt(dx * dx + dy * dy) / (min(radius, double(LevelDouble.tileSize)) * 0.5)) + 1;
    if (pieces > 1 && !mayBeBuried && !meetsWall(layer, x, y, x + dx, y + dy, radius)) pieces = 0;
  }
  if (pieces == 0) {
    glide(x, y, x + dx, y + dy);
    x = atX;
    y = atY;
  }
  for (let piece = 0; piece < pieces; piece++) {
    const start = face;
    glide(x, y, x + dx / <f64>pieces, y + dy / <f64>pieces);
    const distance = pushOut(layer, atX, atY, radius);
    const end = face;
    const isBuried = mayBeBuried && isInWall(layer, placeX, placeY);
    standOn(start);
    if (isBuried && !isInWall(layer, x, y)) break;
    // In a gap too narrow for it, a disc may move only if that wedges it no deeper.
    if (distance < radius - WEDGE_TOLERANCE && (distance == 0 || distance < clearance(layer, x, y, radius) - 4e-8))
      break;
    standOn(end);
    x = placeX;
    y = placeY;
  }
  return packed(floored(x * <f64>QUANTA_IN_UNIT + 0.5), floored(y * <f64>QUANTA_IN_UNIT + 0.5));
}

/** This and the next two are for the agents' passes, on a walkable mesh. See assembly/agents/level.ts. */
export function stepOnFloor(known: i32, z: f32): void {
  standOn(known);
  steppedZ = z;
}

export function faceReached(): i32 {
  return face;
}

export function heightOfFace(number: i32, quantaX: i32, quantaY: i32): f32 {
  standOn(number);
  return <f32>floorAt(<f64>quantaX * QUANTUM, <f64>quantaY * QUANTUM);
}

/** The disc may have left the face that `stepOnFloor` gave. */
function confirmFace(quantaX: i32, quantaY: i32): void {
  if (hasMesh() && (face < 0 || !isWellOnFace(quantaX, quantaY)))
    enterFloor(face, <f64>quantaX * QUANTUM, <f64>quantaY * QUANTUM, <f64>steppedZ);
}

// @inline
function pointAt(quantaX: i32, quantaY: i32): v128 {
  return f64x2.mul(f64x2.convert_low_i32x4_s(i32x4(quantaX, quantaY, quantaX, quantaX)), f64x2.splat(QUANTUM));
}

// @inline
function packed(x: i32, y: i32): i64 {
  return ((<i64>y) << 32) | (<i64>(<u32>x));
}

export function isBesideWall(layer: i32, quantaX: i32, quantaY: i32, radius: f32): bool {
  const x = <f64>quantaX * QUANTUM;
  const y = <f64>quantaY * QUANTUM;
  allowFor(<f64>radius);
  confirmFace(quantaX, quantaY);
  return meetsWall(layer, x, y, x, y, 2 * <f64>radius);
}

/** The segment must also end on the floor at `toZ`, unless that is NaN. If it is clear, it answers with that floor's height. */
export function isClear(layer: i32): bool {
  const toX = double(LevelDouble.toX);
  const toY = double(LevelDouble.toY);
  if (
    !enterDisc() ||
    !canPass(layer, double(LevelDouble.x), double(LevelDouble.y), toX, toY, double(LevelDouble.radius))
  )
    return false;
  standOn(endFace);
  if (abs(floorAt(toX, toY) - double(LevelDouble.toZ)) > double(LevelDouble.stepHeight) + 1) return false;
  answer(toX, toY);
  return true;
}

/** Whether a wall stops the disc on its segment. If so, it answers with where, in place of the segment's end. */
export function castDisc(layer: i32): bool {
  setDouble(LevelDouble.toZ, NaN);
  if (isClear(layer)) return false;
  const x = double(LevelDouble.x);
  const y = double(LevelDouble.y);
  const dx = double(LevelDouble.toX) - x;
  const dy = double(LevelDouble.toY) - y;
  const radius = enterDisc() ? clearance(layer, x, y, double(LevelDouble.radius)) * (1 - 1e-9) : 0;
  let clear: f64 = 0;
  for (let step: f64 = 0.5; radius > 0 && step * (abs(dx) + abs(dy)) > 1e-4; step *= 0.5) {
    const share = clear + step;
    if (meetsWall(layer, x + dx * clear, y + dy * clear, x + dx * share, y + dy * share, radius)) continue;
    clear = share;
    standOn(endFace);
  }
  answer(x + dx * clear, y + dy * clear);
  return true;
}

export function holdsCentre(layer: i32): bool {
  return !enterDisc() || isInWall(layer, double(LevelDouble.x), double(LevelDouble.y));
}

export function fits(layer: i32, isRounded: bool): bool {
  const radius = double(LevelDouble.radius);
  return (
    enterDisc() &&
    clearance(layer, double(LevelDouble.x), double(LevelDouble.y), radius) >= radius - (isRounded ? 2 * QUANTUM : 1e-8)
  );
}

/**
 * Answers with the nearest place clear of walls, and returns whether that is another place. A disc whose centre is free
 * leaves only in a straight line between the walls, even if it stays wedged, unless it `mustFit`.
 */
export function findFreePlace(layer: i32, mustFit: bool): bool {
  const x = double(LevelDouble.x);
  const y = double(LevelDouble.y);
  const radius = double(LevelDouble.radius);
  const before = enterDisc() ? clearance(layer, x, y, radius) : 0;
  if (before >= radius - WEDGE_TOLERANCE) return false;
  const after = before == 0 ? 0 : pushOut(layer, x, y, radius);
  if (before == 0 || after < radius - WEDGE_TOLERANCE) {
    if (after <= before) {
      placeX = x;
      placeY = y;
      standOn(knownFace);
    }
    if (!searchRings(layer, x, y, radius, before > 0 && !mustFit) && before > 0 && after <= before) return false;
  }
  answer(placeX, placeY);
  return true;
}

/**
 * Tries the squares of a tile's size in growing rings round a point. The walls end somewhere, so this does too.
 * If it finds no place, it leaves the last one as it was.
 */
function searchRings(layer: i32, x: f64, y: f64, radius: f64, needsSight: bool): bool {
  const size = double(LevelDouble.tileSize);
  const col = tileOf(x);
  const row = tileOf(y);
  const inset = min(radius, size * 0.5) * 0.99;
  let best: f64 = Infinity;
  let bestX = placeX;
  let bestY = placeY;
  let bestFace = face;
  let lastInSight = 0;
  const z = double(LevelDouble.z);
  for (let ring = 0; <f64>(ring - 1) * size < best && ring <= lastInSight + 1; ring++) {
    if (hasMesh() && ring > MAX_MESH_RINGS) break;
    for (let j = row - ring; j <= row + ring; j++) {
      const stride = abs(j - row) == ring ? 1 : 2 * ring;
      for (let i = col - ring; i <= col + ring; i += stride) {
        const nearX = min(max(x, <f64>i * size + inset), <f64>(i + 1) * size - inset);
        const nearY = min(max(y, <f64>j * size + inset), <f64>(j + 1) * size - inset);
        standOn(knownFace);
        if (needsSight && meetsWall(layer, x, y, nearX, nearY, QUANTUM)) continue;
        lastInSight = ring;
        if (hasMesh() && !needsSight) findFloor(nearX, nearY, z, 1);
        else glide(x, y, nearX, nearY);
        if (pushOut(layer, atX, atY, radius) < radius - WEDGE_TOLERANCE) continue;
        const rise = hasMesh() ? floorAt(placeX, placeY) - z : 0;
        const distance = sqrt((placeX - x) * (placeX - x) + (placeY - y) * (placeY - y) + rise * rise);
        if (distance >= best) continue;
        best = distance;
        bestX = placeX;
        bestY = placeY;
        bestFace = face;
      }
    }
  }
  placeX = bestX;
  placeY = bestY;
  standOn(bestFace);
  return best < Infinity;
}
