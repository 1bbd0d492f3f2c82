import { fillBreaks } from './navMeshBreaks.js';
import { extentOfTriangle } from './surfaceRuns.js';
import { boundsOfPoints, checkBounds, createMask, fillRow, type TileMask, tilesOfMask } from './tileMask.js';
import type { TileRuns } from './tileSet.js';

/** What lies at a tile's centre. A new mask is all `COVERED`. */
const COVERED = 0;
const WALL = 1;
const OPEN = 2;

/**
 * The mesh is swept in bands, this many to a tile. Open ground runs through a band only where no triangle touches it,
 * so a walkway of any width encloses a hole, and only a slit about as thin as a band is taken to be shut.
 */
const BANDS_PER_TILE = 16;
/** In tiles. Triangles are grown by this much, which closes the cracks at T-junctions and unwelded vertices. */
const CRACK_WIDTH = 1e-3;
/** The rounding of a float32 vertex relative to its size, twice over: cracks widen far from the origin. */
const FLOAT32_ERROR = 2.4e-7;

/** In simulation units. Surfaces that meet within this height are a stair or a kerb, and beyond it a cliff. */
const STEP_HEIGHT = 50;

/** A stretch of a band that no triangle touches. Gaps that connect form a tree, whose root has no `joined`. */
interface Gap {
  from: number;
  to: number;
  joined?: Gap;
}

function rootOf(gap: Gap): Gap {
  while (gap.joined) gap = gap.joined = gap.joined.joined ?? gap.joined;
  return gap;
}

function joinOverlapping(before: Gap[], after: Gap[]): void {
  for (let i = 0, j = 0; i < before.length && j < after.length;) {
    if (before[i].from < after[j].to && after[j].from < before[i].to) {
      const older = rootOf(before[i]);
      const newer = rootOf(after[j]);
      if (older !== newer) newer.joined = older;
    }
    if (before[i].to < after[j].to) i++;
    else j++;
  }
}

/** Gives a function that finds the gaps of a band, left to right. Bands must be asked for from the lowest up. */
function sweepGaps(corners: Float64Array, crack: number): (lowY: number, highY: number) => Gap[] {
  const lowest = (at: number): number => Math.min(corners[at + 1], corners[at + 3], corners[at + 5]);
  const waiting = Array.from({ length: corners.length / 6 }, (_, i) => i * 6).sort((a, b) => lowest(b) - lowest(a));
  const active: number[] = [];
  const starts = new Float64Array(waiting.length);
  const ends = new Float64Array(waiting.length);
  const extent = new Float64Array(2);

  return (lowY, highY) => {
    while (waiting.length && lowest(waiting[waiting.length - 1]) <= highY + crack) active.push(waiting.pop()!);
    let count = 0;
    for (const at of active) {
      if (!extentOfTriangle(extent, corners, at, lowY - crack, highY + crack)) continue;
      starts[count] = extent[0] - crack;
      ends[count] = extent[1] + crack;
      active[count++] = at;
    }
    active.length = count;
    // With both sorted, ground is open exactly where the i-th start comes after the end before it.
    starts.subarray(0, count).sort();
    ends.subarray(0, count).sort();
    const gaps: Gap[] = [];
    for (let i = 0; i <= count; i++) {
      const from = i ? ends[i - 1] : -Infinity;
      const to = i < count ? starts[i] : Infinity;
      if (from < to) gaps.push({ from, to });
    }
    return gaps;
  };
}

/** Marks each uncovered tile centre as `OPEN` if it connects to the outside, else as `WALL`. */
function markUncovered(mask: TileMask, corners: Float64Array, crack: number): void {
  const gapsOfBand = sweepGaps(corners, crack);
  const outside: Gap = { from: -Infinity, to: Infinity };
  let previous = [outside];
  const advance = (lowY: number, highY: number): Gap[] => {
    const gaps = gapsOfBand(lowY, highY);
    joinOverlapping(previous, gaps);
    return (previous = gaps);
  };

  const centreLines: Gap[][] = [];
  for (let y = mask.minY; y <= mask.maxY; y++) {
    for (let band = 0; band < BANDS_PER_TILE; band++) {
      if (band === BANDS_PER_TILE / 2) centreLines.push(advance(y + 0.5, y + 0.5));
      advance(y + band / BANDS_PER_TILE, y + (band + 1) / BANDS_PER_TILE);
    }
  }
  centreLines.forEach((gaps, row) => {
    for (const gap of gaps) {
      const kind = rootOf(gap) === rootOf(outside) ? OPEN : WALL;
      fillRow(mask, mask.minY + row, Math.ceil(gap.from - 0.5), Math.floor(gap.to - 0.5), kind);
    }
  });
}

/** Walls every open tile beside a covered one, diagonals included, so that no step leads off the mesh. */
function addFence({ cells, cols }: TileMask): void {
  for (let i = 0; i < cells.length; i++) {
    if (cells[i] !== COVERED) continue;
    for (let row = i - cols; row <= i + cols; row += cols) {
      for (let near = row - 1; near <= row + 1; near++) if (cells[near] === OPEN) cells[near] = WALL;
    }
  }
}

/**
 * The tiles whose centre no triangle covers, in the holes that the mesh encloses; with `border`, also
 * a one-tile fence outside its edge. `triangles` is three ground-plane x, y pairs each, in any winding, welded or not.
 * With `heights`, one in world units for each of those pairs, thin walls and cliffs are blocked too.
 */
export function navMeshWallTiles(
  triangles: Float64Array,
  tileSize: number,
  border: boolean,
  heights?: Float64Array,
  unitScale = 1,
): TileRuns {
  if (!triangles.length) return new Int32Array(0);
  const corners = triangles.map((value) => value / tileSize);
  checkBounds(boundsOfPoints(corners, border ? 1 : 0), 'navmesh');
  const mask = createMask(boundsOfPoints(corners, 1));
  const crack = CRACK_WIDTH + Math.max(-mask.minX, -mask.minY, mask.maxX, mask.maxY) * FLOAT32_ERROR;
  markUncovered(mask, corners, crack);
  if (border) addFence(mask);
  if (heights) fillBreaks(mask, { corners, heights, stepHeight: STEP_HEIGHT * unitScale, crack });
  return tilesOfMask(mask);
}
