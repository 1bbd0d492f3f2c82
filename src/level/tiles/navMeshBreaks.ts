// Thin walls and cliffs: the breaks in a navmesh that the rule of tile centres does not see.
import { Groups, type Run, runsOfRows, type Surface } from './surfaceRuns.js';
import { fillRow, type TileMask } from './tileMask.js';
import type { TileBounds } from './tileSet.js';

/** In tiles, along a row or a column. A wider gap is a hole, or open ground outside the mesh. */
const THIN_GAP = 2;
/** In tiles. A baker's simplified outlines may overlap at a cliff. A floor that reaches further over another is a deck. */
const CLIFF_OVERLAP = 1;
/** In tiles. A gap that changes by this much from one line to the next is a corner of 28° or more, not a wall. */
const CORNER_TAPER = 0.5;

/** Where a line leaves one surface and comes to another. At a cliff, both ends are the same. */
interface Break {
  from: number;
  to: number;
}

/** The breaks of a row or a column that reach between two places on it. */
type BreaksAlong = (line: number, from: number, to: number) => Break[];

const widthOf = ({ from, to }: Break): number => to - from;

/** Those that show from above, where no other floor carries on. The ground beyond both ends of the line counts too. */
function openBreaks(runs: Run[]): Break[] {
  const breaks: Break[] = [];
  let reach = -Infinity;
  for (const { from, to } of runs) {
    if (to <= reach) continue;
    const middle = (from + reach) / 2;
    if (from > reach) breaks.push({ from: reach, to: from });
    else if (from > reach - CLIFF_OVERLAP) breaks.push({ from: middle, to: middle });
    reach = to;
  }
  return [...breaks, { from: reach, to: Infinity }];
}

/**
 * Thin walls under a roof, which a baker meshes as an island of its own. A bridge belongs to a sheet at least as large
 * as the floor below, and so stays open.
 */
function roofedBreaks(runs: Run[], stepHeight: number, sheetSize: (run: Run) => number): Break[] {
  const breaks: Break[] = [];
  let near: Run[] = [];
  for (const run of runs) {
    near = near.filter(({ to }) => to >= run.from - THIN_GAP);
    const roofs = near.filter(({ to }) => to >= run.from);
    for (const before of roofs.length ? near : []) {
      if (before.to >= run.from || Math.abs(before.toHeight - run.fromHeight) > stepHeight) continue;
      const floorSize = Math.max(sheetSize(before), sheetSize(run));
      if (roofs.every((roof) => sheetSize(roof) < floorSize)) breaks.push({ from: before.to, to: run.from });
    }
    near.push(run);
  }
  return breaks;
}

/** Finds breaks by bisection, as a line through a maze has thousands. */
function indexBreaks(lines: Break[][], firstLine: number): BreaksAlong {
  for (const breaks of lines) breaks.sort((a, b) => a.to - b.to);
  return (line, from, to) => {
    const breaks = lines[line - firstLine];
    let start = 0;
    for (let end = breaks.length; start < end;) {
      const middle = (start + end) >> 1;
      if (breaks[middle].to < from) start = middle + 1;
      else end = middle;
    }
    let end = start;
    while (end < breaks.length && breaks[end].from <= to) end++;
    return breaks.slice(start, end);
  };
}

/** The tiles whose centres lie on either side of a break. */
const flanksOf = ({ from, to }: Break): [number, number] => [Math.floor(from - 0.5), Math.floor(to - 0.5) + 1];

/** Whether a gap is only the tip of a hole or of the outline: wider on one side, and easily passed on the other. */
function isCorner(gap: Break, line: number, along: BreaksAlong, across: BreaksAlong): boolean {
  const flanks = flanksOf(gap);
  return [-1, 1].some((side) => {
    const [low, high] = [Math.min(line, line + side) + 0.5, Math.max(line, line + side) + 0.5];
    const beside = (other: number, margin: number): number[] =>
      along(other, flanks[0] + 0.5 - margin, flanks[1] + 0.5 + margin).map(widthOf);
    // Where floors overlap, a cliff can move aside from one line to the next without breaking the lines across.
    return (
      beside(line - side, 0).some((width) => width >= widthOf(gap) + CORNER_TAPER) &&
      beside(line + side, CLIFF_OVERLAP).every((width) => width <= widthOf(gap) - CORNER_TAPER) &&
      flanks.every((flank) => !across(flank, low, high).length)
    );
  });
}

/** For the rows and then the columns, the breaks of each line within `bounds`. */
function findBreaks(surface: Surface, { minX, minY, maxX, maxY }: TileBounds): Break[][][] {
  const triangleCount = surface.heights.length / 3;
  const sheets = new Groups(triangleCount);
  const transposed = { ...surface, corners: surface.corners.map((_, i, corners) => corners[i ^ 1]) };
  const axes = [runsOfRows(surface, minY, maxY, sheets), runsOfRows(transposed, minX, maxX, sheets)];
  const sizes = new Float64Array(triangleCount);
  for (const { from, to, triangle } of axes.flat(2)) sizes[sheets.rootOf(triangle)] += to - from;
  const sheetSize = ({ triangle }: Run): number => sizes[sheets.rootOf(triangle)];
  return axes.map((lines) =>
    lines.map((runs) => [...openBreaks(runs), ...roofedBreaks(runs, surface.stepHeight, sheetSize)]),
  );
}

/**
 * Sets the tiles that shut the mesh's thin walls and cliffs: those whose centre is in a break, or else the one that holds
 * its middle. The mask holds the mesh and a tile all round it.
 */
export function fillBreaks(mask: TileMask, surface: Surface): void {
  const axes = findBreaks(surface, mask);
  const firstLines = [mask.minY, mask.minX];
  const indexes = axes.map((lines, axis) => indexBreaks(lines, firstLines[axis]));
  axes.forEach((lines, axis) =>
    lines.forEach((breaks, i) => {
      const line = firstLines[axis] + i;
      const fill = (at: number): void => (axis ? fillRow(mask, at, line, line) : fillRow(mask, line, at, at));
      for (const gap of breaks) {
        if (widthOf(gap) > THIN_GAP || isCorner(gap, line, indexes[axis], indexes[1 - axis])) continue;
        const [before, after] = flanksOf(gap);
        for (let at = before + 1; at < after; at++) fill(at);
        if (after - before === 1) fill(Math.floor((gap.from + gap.to) / 2 + surface.crack));
      }
    }),
  );
}
