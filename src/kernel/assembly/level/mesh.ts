// The walkable mesh: which face a point is on, and how it gets from face to face. src/level/exact/mesh.ts has the layout.
// Lengths are in simulation units, and `z` is the height of a floor. Each thread has its own copy of this state.
import { FaceWord, LEAF_ITEMS, LevelDouble, LevelWord, QUANTA_IN_UNIT, WALL } from '../../generated/layout';
import { double, word } from '../memory';
import { boxCorner, firstItem, isLeaf, itemAt } from './boxTree';
import { edgeCount, enough, isWithin, meetEdge, reach } from './edges';
import { addressOf, clamped, distanceOf } from './heap';

const QUANTUM: f64 = 1 / <f64>QUANTA_IN_UNIT;
/** A point this far past a wall is still on its face, for the rounding of places. */
const ROUNDING: f64 = 0.002;
/** A point that a wall stops is left this far before it, and a line that misses an opening by this much takes it. */
const GAP: f64 = 0.01;
/** A point this far off a face, as in the crack between two that join, can still walk from it. */
const ASTRAY: f64 = 1;
/** In quanta: more than 32-bit floats can be wrong about a depth, on a face as wide as the world. */
const DOUBT: f32 = 512;
/** The nearest floor is looked for within this distance first, which passes over nearly all of the tree. */
const CLOSE: f64 = 2;
const MAX_GLIDES = 3;
/** Far more faces than any straight line crosses. */
const MAX_CROSSINGS = 1 << 16;

/** The face under the disc that is being asked about. */
export let face = 0;
/** Where `glide`, a `walk` that was stopped or `findFloor` has left the point. */
export let atX: f64 = 0;
export let atY: f64 = 0;
/** How much nearer than its radius the disc may come to the mesh's walls. */
export let allowance: f64 = 0;
/** The unit normal of the wall that stopped a walk, toward the face. */
let wallX: f64 = 0;
let wallY: f64 = 0;
let lane = 0;

// The point that `findFloor` was last asked about, and its answer so far.
let askedX: f64 = 0;
let askedY: f64 = 0;
let askedZ: f64 = 0;
let steepness: f64 = 0;
let least: f64 = 0;

export function setLane(number: i32): void {
  lane = number;
}

// @inline
export function hasMesh(): bool {
  return word(LevelWord.faces) != 0;
}

export function standOn(number: i32): void {
  face = number;
}

// @inline
export function allowFor(radius: f64): void {
  allowance = clamped(double(LevelDouble.erodedBy), 0, radius);
}

// @inline
function recordOf(number: i32): usize {
  return addressOf(word(LevelWord.faces)) + ((number * FaceWord.length) << 2);
}

// @inline
function cornerX(record: usize, corner: i32): f64 {
  return <f64>load<i32>(record + (corner << 3), FaceWord.x0 << 2) * QUANTUM;
}

// @inline
function cornerY(record: usize, corner: i32): f64 {
  return <f64>load<i32>(record + (corner << 3), FaceWord.y0 << 2) * QUANTUM;
}

// @inline
function after(corner: i32): i32 {
  return (1 << corner) & 3;
}

// @inline
function floatOf(record: usize, name: i32): f64 {
  return <f64>load<f32>(record + (name << 2));
}

/** A span is a stretch of a side: the share of the side at which it ends, and the face beyond it or `WALL`. */
function spanOf(record: usize, side: i32): usize {
  return addressOf(word(LevelWord.spans)) + (load<i32>(record + ((FaceWord.span0 + side) << 2)) << 3);
}

/** How far a point is inside a side. */
// @inline
function depthOf(record: usize, side: i32, x: f64, y: f64): f64 {
  const startX = cornerX(record, side);
  const startY = cornerY(record, side);
  const across =
    (cornerX(record, after(side)) - startX) * (y - startY) - (cornerY(record, after(side)) - startY) * (x - startX);
  return across * floatOf(record, FaceWord.perLength0 + side);
}

function leastDepth(record: usize, x: f64, y: f64): f64 {
  return clamped(
    clamped(depthOf(record, 0, x, y), -Infinity, depthOf(record, 1, x, y)),
    -Infinity,
    depthOf(record, 2, x, y),
  );
}

/** True only where a point, in quanta, is inside all three sides of `face`. Most are, and this is far quicker than a walk. */
export function isWellOnFace(x: i32, y: i32): bool {
  const record = recordOf(face);
  const first = v128.load(record, FaceWord.x0 << 2);
  const second = v128.load(record, FaceWord.x1 << 2);
  const xs = v128.shuffle<i32>(first, second, 0, 2, 6, 0);
  const ys = v128.shuffle<i32>(first, second, 1, 3, 7, 1);
  const offX = f32x4.convert_i32x4_s(i32x4.sub(i32x4.splat(x), xs));
  const offY = f32x4.convert_i32x4_s(i32x4.sub(i32x4.splat(y), ys));
  const alongX = f32x4.convert_i32x4_s(i32x4.sub(v128.shuffle<i32>(xs, xs, 1, 2, 0, 1), xs));
  const alongY = f32x4.convert_i32x4_s(i32x4.sub(v128.shuffle<i32>(ys, ys, 1, 2, 0, 1), ys));
  const across = f32x4.sub(f32x4.mul(alongX, offY), f32x4.mul(alongY, offX));
  const doubt = f32x4.mul(f32x4.add(f32x4.abs(alongX), f32x4.abs(alongY)), f32x4.splat(DOUBT));
  return i32x4.all_true(f32x4.gt(across, doubt));
}

// @inline
function heightOn(record: usize, x: f64, y: f64): f64 {
  return (
    floatOf(record, FaceWord.z) +
    (x - cornerX(record, 0)) * floatOf(record, FaceWord.slopeX) +
    (y - cornerY(record, 0)) * floatOf(record, FaceWord.slopeY)
  );
}

/** The height of `face` at a point. NaN on the open plane, which no range of heights leaves out. */
export function floorAt(x: f64, y: f64): f64 {
  if (!hasMesh()) return NaN;
  const record = recordOf(face);
  return clamped(heightOn(record, x, y), floatOf(record, FaceWord.minZ), floatOf(record, FaceWord.maxZ));
}

/** Takes `face` along a straight line. Returns whether it got to the end, rather than to a wall. */
export function walk(x: f64, y: f64, toX: f64, toY: f64): bool {
  for (let crossings = 0; hasMesh() && crossings < MAX_CROSSINGS; crossings++) {
    const record = recordOf(face);
    let leastMiss: f64 = Infinity;
    let beyond = face;
    for (let side = 0; side < 3; side++) {
      const depth = depthOf(record, side, toX, toY);
      if (depth >= 0 || depth >= depthOf(record, side, x, y)) continue;
      const startX = cornerX(record, side);
      const startY = cornerY(record, side);
      const alongX = cornerX(record, after(side)) - startX;
      const alongY = cornerY(record, after(side)) - startY;
      // The line leaves by the side that starts on its right and ends on its left.
      const start = (toX - x) * (startY - y) - (toY - y) * (startX - x);
      const end = start + (toX - x) * alongY - (toY - y) * alongX;
      const share = start >= 0 ? 0 : end <= 0 ? 1 : start / (start - end);
      let span = spanOf(record, side);
      while (<f64>load<f32>(span) < share) span += 8;
      const next = load<i32>(span, 4);
      if (next == WALL && depth > -ROUNDING) continue;
      const miss = (start > 0 ? start : end < 0 ? -end : 0) + (next == WALL ? GAP * distanceOf(toX - x, toY - y) : 0);
      if (miss >= leastMiss) continue;
      leastMiss = miss;
      beyond = next;
      if (next != WALL) continue;
      wallX = -alongY * floatOf(record, FaceWord.perLength0 + side);
      wallY = alongX * floatOf(record, FaceWord.perLength0 + side);
      atX = startX + alongX * share + wallX * GAP;
      atY = startY + alongY * share + wallY * GAP;
    }
    if (beyond == WALL) return false;
    if (beyond == face) break;
    face = beyond;
  }
  return true;
}

/** Walks, and slides along the walls that it meets. The point never leaves the mesh, however far it is sent. */
export function glide(x: f64, y: f64, toX: f64, toY: f64): void {
  for (let glides = 0; !walk(x, y, toX, toY);) {
    if (++glides == MAX_GLIDES) return;
    x = atX;
    y = atY;
    const past = (x - toX) * wallX + (y - toY) * wallY;
    toX += wallX * past;
    toY += wallY * past;
  }
  atX = toX;
  atY = toY;
}

/** Makes `face` the one under a point: `known`, unless that is -1 or the point has left it. Returns whether there is one. */
export function enterFloor(known: i32, x: f64, y: f64, z: f64): bool {
  face = known;
  if (!hasMesh() || (known >= 0 && leastDepth(recordOf(known), x, y) > -ASTRAY)) return true;
  findFloor(x, y, z, 1);
  return walk(atX, atY, x, y) || leastDepth(recordOf(face), x, y) > -4 * GAP;
}

/** Finds the nearest point of the mesh, and its face. A difference in height counts `weight` times. */
export function findFloor(x: f64, y: f64, z: f64, weight: f64): void {
  askedX = x;
  askedY = y;
  askedZ = z;
  steepness = weight;
  least = CLOSE * CLOSE;
  searchFloors(addressOf(word(LevelWord.faceTree)), 1);
  if (least == CLOSE * CLOSE) {
    least = Infinity;
    searchFloors(addressOf(word(LevelWord.faceTree)), 1);
  }
  if (atX == x && atY == y) return;
  // A little way in, so that it is plain which side of a wall the point is on.
  const record = recordOf(face);
  const inX = (cornerX(record, 0) + cornerX(record, 1) + cornerX(record, 2)) / 3 - atX;
  const inY = (cornerY(record, 0) + cornerY(record, 1) + cornerY(record, 2)) / 3 - atY;
  const share = leastDepth(record, atX, atY) < GAP ? GAP / (GAP + distanceOf(inX, inY)) : 0;
  atX += inX * share;
  atY += inY * share;
}

// @inline
function squaredToBox(tree: usize, node: i32): f64 {
  const point = f32x4(<f32>askedX, <f32>askedY, <f32>askedZ, 0);
  const nearest = f32x4.pmin(f32x4.pmax(point, boxCorner(tree, node, 0)), boxCorner(tree, node, 3));
  const off = f32x4.mul(f32x4.sub(point, nearest), f32x4(1, 1, <f32>steepness, 0));
  const squares = f32x4.mul(off, off);
  return <f64>(f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1) + f32x4.extract_lane(squares, 2));
}

function searchFloors(tree: usize, node: i32): void {
  if (isLeaf(tree, node)) {
    for (let at = firstItem(tree, node), end = at + LEAF_ITEMS; at < end && itemAt(tree, at) >= 0; at++)
      tryFace(itemAt(tree, at));
    return;
  }
  const first = squaredToBox(tree, 2 * node);
  const second = squaredToBox(tree, 2 * node + 1);
  const nearer = <i32>(second < first);
  if ((nearer ? second : first) < least) searchFloors(tree, 2 * node + nearer);
  if ((nearer ? first : second) < least) searchFloors(tree, 2 * node + 1 - nearer);
}

function tryFace(number: i32): void {
  const record = recordOf(number);
  const depth = leastDepth(record, askedX, askedY);
  if (depth < 0 && depth * depth >= least) return;
  const slopeX = floatOf(record, FaceWord.slopeX) * steepness;
  const slopeY = floatOf(record, FaceWord.slopeY) * steepness;
  const above = (askedZ - heightOn(record, askedX, askedY)) * steepness;
  // Heights are rounded, so a point that is all but on the face stays where it is.
  const shift = abs(above) < 10 * GAP ? 0 : above / (1 + slopeX * slopeX + slopeY * slopeY);
  if (leastDepth(record, askedX + slopeX * shift, askedY + slopeY * shift) >= -ROUNDING) {
    offer(number, askedX + slopeX * shift, askedY + slopeY * shift);
    return;
  }
  for (let side = 0; side < 3; side++) {
    const x = cornerX(record, side);
    const y = cornerY(record, side);
    const alongX = cornerX(record, after(side)) - x;
    const alongY = cornerY(record, after(side)) - y;
    const alongZ = alongX * slopeX + alongY * slopeY;
    const ahead =
      (askedX - x) * alongX + (askedY - y) * alongY + (askedZ - heightOn(record, x, y)) * steepness * alongZ;
    const share = clamped(ahead / (alongX * alongX + alongY * alongY + alongZ * alongZ), 0, 1);
    offer(number, x + alongX * share, y + alongY * share);
  }
}

function offer(number: i32, x: f64, y: f64): void {
  const dz = (askedZ - heightOn(recordOf(number), x, y)) * steepness;
  const squared = (x - askedX) * (x - askedX) + (y - askedY) * (y - askedY) + dz * dz;
  if (squared >= least) return;
  // Nothing is worth finding nearer than the rounding of heights.
  least = squared < GAP * GAP && x == askedX && y == askedY ? 0 : squared;
  face = number;
  atX = x;
  atY = y;
}

/**
 * Meets the walls of the faces that can be walked to from `face` within the search's reach. So the walls of a floor
 * above or below are never met. The faces that have been seen are a list, linked through this thread's marks.
 */
export function findMeshEdges(): void {
  if (!hasMesh() || reach <= allowance) return;
  const marks = addressOf(word(LevelWord.marks)) + ((lane * word(LevelWord.faceCount)) << 2);
  let last = face;
  store<i32>(marks + (last << 2), -1);
  for (let seen = face; seen >= 0 && edgeCount < enough; seen = load<i32>(marks + (seen << 2)) - 1) {
    const record = recordOf(seen);
    for (let side = 0; side < 3; side++) {
      const x = cornerX(record, side);
      const y = cornerY(record, side);
      const alongX = cornerX(record, after(side)) - x;
      const alongY = cornerY(record, after(side)) - y;
      if (!isWithin(x, y, alongX, alongY, reach - allowance)) continue;
      let start: f64 = 0;
      for (let span = spanOf(record, side); start < 1; span += 8) {
        const end = <f64>load<f32>(span);
        const next = load<i32>(span, 4);
        const startX = x + alongX * start;
        const startY = y + alongY * start;
        const isWhole = end - start == 1;
        if (next == WALL) meetEdge(startX, startY, x + alongX * end, y + alongY * end, -allowance);
        else if (
          load<i32>(marks + (next << 2)) == 0 &&
          (isWhole || isWithin(startX, startY, alongX * (end - start), alongY * (end - start), reach - allowance))
        ) {
          store<i32>(marks + (last << 2), next + 1);
          store<i32>(marks + ((last = next) << 2), -1);
        }
        start = end;
      }
    }
  }
  for (let seen = face; seen >= 0;) {
    const next = load<i32>(marks + (seen << 2)) - 1;
    store<i32>(marks + (seen << 2), 0);
    seen = next;
  }
}
