import { HEX_ROW_STEP } from '../kernel/generated/layout.js';
import type { FormationRequest, Slots } from './types.js';

/** Rows of the blobs that are too small to have a middle member, by count. */
const SMALL_BLOBS: readonly (readonly number[])[] = [[], [1], [2], [1, 2], [1, 2, 1], [2, 3], [2, 3, 1]];

/**
 * A shape on open ground, as rows on a lattice, measured in pitches (the distance between neighbours) from the anchor.
 * Lattice point (row, col) lies `front - row × rowStep` ahead of the anchor and `left + col + row × stagger` to its left.
 */
export interface Layout {
  /** Members in each row, from the front. */
  rowSizes: readonly number[];
  firstCols: number[];
  rowStep: number;
  stagger: number;
  front: number;
  left: number;
}

/** The lattice points nearest to one on the anchor: those safely inside the disc, then the nearest of the rim. */
function layOutDisc(count: number): Layout {
  const radius = Math.sqrt((count * HEX_ROW_STEP) / Math.PI);
  const half = Math.floor((radius + 0.5) / HEX_ROW_STEP);
  const inner = radius - 0.35;
  const rowSizes: number[] = [];
  const firstCols: number[] = [];
  const left = -half / 2;
  let missing = count;
  for (let row = 0; row <= 2 * half; row++) {
    const ahead = (half - row) * HEX_ROW_STEP;
    const chord = Math.sqrt(Math.max(0, inner * inner - ahead * ahead));
    const first = Math.ceil(-chord - left - row / 2);
    firstCols.push(first);
    rowSizes.push(Math.ceil(chord - left - row / 2) - first);
    missing -= rowSizes[row];
  }
  // Squared distances on this lattice are whole numbers, so each pass adds a ring of equally distant points.
  for (let ring = Math.floor(inner * inner); missing > 0; ring++) {
    for (let turn = 0; turn < 2 * rowSizes.length && missing > 0; turn++) {
      // Opposite points go in one after the other, which keeps the disc centred.
      const row = turn & 1 ? 2 * half - (turn >> 1) : turn >> 1;
      const aside = left + row / 2 + firstCols[row] + (turn & 1 ? rowSizes[row] : -1);
      if (aside * aside + 0.75 * (half - row) * (half - row) > ring) continue;
      firstCols[row] -= 1 - (turn & 1);
      rowSizes[row]++;
      missing--;
    }
  }
  return { rowSizes, firstCols, rowStep: HEX_ROW_STEP, stagger: 0.5, front: half * HEX_ROW_STEP, left };
}

/** Full rows, each `growth` wider than the one before, and whoever is left in the last. */
function growingRows(count: number, first: number, growth: number): number[] {
  const rows: number[] = [];
  for (let size = first; count > 0; count -= size, size += growth) rows.push(Math.min(size, count));
  return rows;
}

export function layOut({ shape, columns }: FormationRequest, count: number): Layout {
  const blob = shape === 'blob';
  if (blob && count >= SMALL_BLOBS.length) return layOutDisc(count);
  const box = shape === 'box';
  const rowSizes = blob
    ? SMALL_BLOBS[count]
    : growingRows(count, box ? columns || Math.ceil(Math.sqrt(count)) : 1, box ? 0 : 1);
  const rowStep = box ? 1 : HEX_ROW_STEP;
  const stagger = box ? 0 : 0.5;
  const left = (1 - rowSizes[0]) / 2;
  const firstCols: number[] = [];
  let rowSum = 0;
  let leftSum = 0;
  rowSizes.forEach((size, row) => {
    // A row that the lattice won't let be centred leans to whichever side evens out the rows before it.
    const centred = (1 - size) / 2 - left - row * stagger;
    const first = leftSum > 0 ? Math.floor(centred) : Math.ceil(centred);
    firstCols.push(first);
    rowSum += size * row;
    leftSum += size * (first - centred);
  });
  return { rowSizes, firstCols, rowStep, stagger, front: (rowSum / count) * rowStep, left: left - leftSum / count };
}

/** Both arrays share a buffer, as making one costs more than planning for a few members. */
export function createSlots(count: number): Slots {
  if (count <= 8) return { x: new Float64Array(count), y: new Float64Array(count) };
  const buffer = new ArrayBuffer(count * 16);
  return { x: new Float64Array(buffer, 0, count), y: new Float64Array(buffer, count * 8, count) };
}

/** The layout's places in the world, whatever stands there. */
export function placeLayout(request: FormationRequest, layout: Layout, count: number, pitch: number): Slots {
  const { anchorX, anchorY, facingX, facingY } = request;
  const slots = createSlots(count);
  const { x, y } = slots;
  for (let row = 0, slot = 0; slot < count; row++) {
    const ahead = (layout.front - row * layout.rowStep) * pitch;
    const first = layout.left + layout.firstCols[row] + row * layout.stagger;
    for (let col = 0, size = layout.rowSizes[row]; col < size; col++, slot++) {
      const left = (first + col) * pitch;
      x[slot] = anchorX + ahead * facingX - left * facingY;
      y[slot] = anchorY + ahead * facingY + left * facingX;
    }
  }
  return slots;
}
