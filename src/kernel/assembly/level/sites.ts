// Gathers a formation's sites as its flood spreads: the layout's lattice points, and nodes in the gaps that those leave by walls.
import { FloodField, GroundTest, TOUCHING } from '../../generated/layout';
import { advanceFlood, detour, isOpen, shapeDistance } from './flood';
import {
  addTo,
  append,
  cellAt,
  enterFlood,
  field,
  FIRST,
  flood,
  Kind,
  makePoint,
  NEXT,
  NEXT_SITE,
  RANK,
  takeFirst,
  Y,
} from './floodBlock';
import { ask } from './ground';
import { write } from './heap';

/** Takes the flood so many nodes further, or until it uses more than `bytes`. Returns whether it has further to go. */
export function gatherSites(nodes: i32, bytes: f64): bool {
  do {
    if (!advanceFlood()) return false;
    const step = field(FloodField.step);
    const rank = (field(FloodField.level) * step) / 2;
    if (rank > field(FloodField.lastRank)) return false;
    const x = field(FloodField.x);
    const y = field(FloodField.y);
    addLatticePoints(x, y);
    // Nodes by walls wait a pitch, so as not to displace the lattice points around them.
    if (!isOpen) append(Kind.spares, 0, 0, makePoint(x, y, rank), NEXT);
    addSpares(rank - field(FloodField.pitch) - step);
    // A node's cell reaches past the node, so better sites may still turn up a step farther on.
    if (field(FloodField.sitesLeft) <= 0)
      write(flood, FloodField.lastRank, min(field(FloodField.lastRank), rank + step));
  } while (--nodes > 0 && field(FloodField.used) < bytes);
  return true;
}

function addLatticePoints(nodeX: f64, nodeY: f64): void {
  const anchorX = field(FloodField.anchorX);
  const anchorY = field(FloodField.anchorY);
  const facingX = field(FloodField.facingX);
  const facingY = field(FloodField.facingY);
  const pitch = field(FloodField.pitch);
  const rowStep = field(FloodField.rowStep);
  // Cells overlap a little, so that no point on a border is lost; `isFree` drops the second find.
  const half = field(FloodField.step) * 0.5001;
  const reach = (half * (abs(facingX) + abs(facingY))) / pitch;
  const back = field(FloodField.front) - ((nodeX - anchorX) * facingX + (nodeY - anchorY) * facingY) / pitch;
  const aside = ((nodeY - anchorY) * facingX - (nodeX - anchorX) * facingY) / pitch;
  for (let row = ceil((back - reach) / rowStep); row * rowStep <= back + reach; row++) {
    const ahead = (field(FloodField.front) - row * rowStep) * pitch;
    const first = field(FloodField.left) + row * field(FloodField.stagger);
    for (let col = ceil(aside - reach - first); first + col <= aside + reach; col++) {
      const left = (first + col) * pitch;
      const x = anchorX + ahead * facingX - left * facingY;
      const y = anchorY + ahead * facingY + left * facingX;
      if (abs(x - nodeX) > half || abs(y - nodeY) > half || !isFree(x, y)) continue;
      if (isOpen || (ask(GroundTest.passable, nodeX, nodeY, x, y) && ask(GroundTest.fits, x, y, x, y)))
        addSite(x, y, shapeDistance(x, y) + detour);
    }
  }
}

function addSpares(upToRank: f64): void {
  for (let spare: usize; (spare = takeFirst(Kind.spares, 0, upToRank));) {
    const x = load<f64>(spare);
    const y = load<f64>(spare, Y);
    if (isFree(x, y) && ask(GroundTest.fits, x, y, x, y))
      addSite(x, y, load<f64>(spare, RANK) + field(FloodField.pitch));
  }
}

/** Squares are two pitches wide, so the sites within a pitch of a point are in four of them. */
function squareOf(place: f64, axis: i32, offset: f64): i32 {
  return <i32>floor((place - field(FloodField.anchorX + axis)) / (2 * field(FloodField.pitch)) - offset);
}

function isFree(x: f64, y: f64): bool {
  const pitch = field(FloodField.pitch);
  for (let k = 0; k < 4; k++) {
    const square = cellAt(Kind.square, squareOf(x, 0, 0.5) + (k & 1), squareOf(y, 1, 0.5) + (k >> 1), false);
    for (let site = square ? load<i32>(square, FIRST) : 0; site != 0; site = load<i32>(flood + site, NEXT)) {
      const dx = load<f64>(flood + site) - x;
      const dy = load<f64>(flood + site, Y) - y;
      if (dx * dx + dy * dy < pitch * pitch * TOUCHING) return false;
    }
  }
  return field(FloodField.hasTaken) == 0 || !ask(GroundTest.isTaken, x, y, x, y);
}

function addSite(x: f64, y: f64, rank: f64): void {
  const site = makePoint(x, y, rank);
  append(Kind.square, squareOf(x, 0, 0), squareOf(y, 1, 0), site, NEXT);
  append(Kind.sites, 0, 0, site, NEXT_SITE);
  addTo(FloodField.sitesLeft, -1);
}

/**
 * Takes in the last spares. Then, past the used part of the block, it writes one field of each site whose rank is below
 * `worst`, or is among the first `ties` that equal it. `axis` is 0 for x, 1 for y and 2 for the rank. Returns how many.
 */
export function listSites(axis: i32, worst: f64, ties: i32): i32 {
  enterFlood();
  addSpares(Infinity);
  let count = 0;
  let site = load<i32>(cellAt(Kind.sites, 0, 0, true), FIRST);
  for (; site != 0; site = load<i32>(flood + site, NEXT_SITE)) {
    const rank = load<f64>(flood + site, RANK);
    if (rank < worst || (rank == worst && ties-- > 0))
      write(flood + <i32>field(FloodField.used), count++, load<f64>(flood + site + (axis << 3)));
  }
  return count;
}
