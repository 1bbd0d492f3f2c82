// Bends and shortens a long straight move so that all of it is clear. Every edge and every other disc lies wholly
// behind its fence, the line that touches it at its nearest point, so staying before the fences is enough.
// `LevelArray.fences` holds them, those of walls nearest first: a unit normal toward the disc, and the distance from its centre.
import { LevelArray, LevelDouble, MAX_EDGES } from '../../generated/layout';
import { array, double, setDouble } from '../memory';
import { shareNearest } from '../segments';
import { keepTileEdges } from './host';

/** How far a disc may be left inside what it touches, for rounding. */
const TOLERANCE: f64 = 0.01;
const FENCE_BYTES = 24;
/** A move that is cut to less than this share is tried at half its length, up to so many times. */
const STOPPED: f64 = 0.05;
const SHORTER_TRIES = 4;

/** Fences in the wall tiles within `reach` of the disc, and returns how many that took. Where they are too many, `reach` shrinks. */
export function fenceWalls(layer: i32): i32 {
  const x = double(LevelDouble.x);
  const y = double(LevelDouble.y);
  let left: i32;
  while ((left = keepTileEdges(layer)) > MAX_EDGES) setDouble(LevelDouble.reach, double(LevelDouble.reach) * 0.75);
  const edges = array(LevelArray.edges);
  let offX = double(LevelDouble.toX);
  let offY = double(LevelDouble.toY);
  let count = 0;
  while (left > 0 && (offX != 0 || offY != 0)) {
    const distance = sqrt(offX * offX + offY * offY);
    const normalX = offX / distance;
    const normalY = offY / distance;
    setFence(count++, normalX, normalY, distance);
    // Those behind this fence need none. The nearest of the others is next.
    let nearest: f64 = Infinity;
    for (let k = left - 1; k >= 0; k--) {
      const at = edges + (k << 5);
      const startX = x - load<f64>(at);
      const startY = y - load<f64>(at, 8);
      const endX = x - load<f64>(at, 16);
      const endY = y - load<f64>(at, 24);
      if (min(startX * normalX + startY * normalY, endX * normalX + endY * normalY) > distance - 1e-6) {
        left--;
        v128.store(at, v128.load(edges + (left << 5)));
        v128.store(at, v128.load(edges + (left << 5), 16), 16);
        continue;
      }
      const share = shareNearest(startX, startY, startX - endX, startY - endY);
      const gapX = startX + (endX - startX) * share;
      const gapY = startY + (endY - startY) * share;
      if (gapX * gapX + gapY * gapY >= nearest) continue;
      nearest = gapX * gapX + gapY * gapY;
      offX = gapX;
      offY = gapY;
    }
    if (count == MAX_EDGES) break;
  }
  return count;
}

function setFence(number: i32, normalX: f64, normalY: f64, distance: f64): void {
  const at = array(LevelArray.fences) + number * FENCE_BYTES;
  store<f64>(at, normalX);
  store<f64>(at, normalY, 8);
  store<f64>(at, distance, 16);
}

/** Slides the move (toX, toY) along the first fences, out of any that the disc overlaps, and cuts what still crosses one. */
export function keepWithinFences(count: i32): void {
  let dx = double(LevelDouble.toX);
  let dy = double(LevelDouble.toY);
  // The fences of a narrow gap meet in a wedge. A move that ends past its tip is cut to nothing, but a shorter one gets on.
  for (let tries = 0; slide(count, dx, dy) < STOPPED && tries < SHORTER_TRIES; tries++) {
    dx /= 2;
    dy /= 2;
  }
}

/** Answers with what is left of the move. Returns the share of the slid move that this is. */
function slide(count: i32, dx: f64, dy: f64): f64 {
  const radius = double(LevelDouble.radius);
  const first = array(LevelArray.fences);
  const end = first + count * FENCE_BYTES;
  for (let at = first; at < end; at += FENCE_BYTES) {
    const missing = radius - load<f64>(at, 16) - (dx * load<f64>(at) + dy * load<f64>(at, 8));
    if (missing <= 0) continue;
    dx += load<f64>(at) * missing;
    dy += load<f64>(at, 8) * missing;
  }
  const longest = max(double(LevelDouble.reach) - radius, 0);
  const squared = dx * dx + dy * dy;
  let share = squared > longest * longest ? longest / sqrt(squared) : 1;
  for (let at = first; at < end; at += FENCE_BYTES) {
    const approach = -(dx * load<f64>(at) + dy * load<f64>(at, 8));
    const room = max(load<f64>(at, 16) - radius + TOLERANCE, 1e-9);
    if (approach * share > room) share = room / approach;
  }
  setDouble(LevelDouble.toX, dx * share);
  setDouble(LevelDouble.toY, dy * share);
  return share;
}
