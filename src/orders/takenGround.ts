import { length } from '../base/scalars.js';

/** In simulation units. */
const CELL = 128;
/** Up to this many discs are quicker to go through than to look up. */
const FEW = 32;

/** Discs that no slot may overlap. */
export class TakenGround {
  /** x, y, radius triples. */
  discs: Float64Array = new Float64Array(0);
  private cells: Map<number, number[]> | undefined;

  set(discs: Float64Array): void {
    this.discs = discs;
    this.cells = undefined;
  }

  /** May also be true of a disc that is only near the rectangle. */
  anyIn(minX: number, minY: number, maxX: number, maxY: number): boolean {
    const { discs } = this;
    if (discs.length > 3 * FEW && maxX - minX < 4 * CELL && maxY - minY < 4 * CELL) {
      const cells = (this.cells ??= this.index());
      return cellsUnder((minX + maxX) / 2, (minY + maxY) / 2, Math.max(maxX - minX, maxY - minY) / 2).some((key) =>
        cells.has(key),
      );
    }
    for (let k = 0; k < discs.length; k += 3) {
      const radius = discs[k + 2];
      if (
        discs[k] + radius > minX &&
        discs[k] - radius < maxX &&
        discs[k + 1] + radius > minY &&
        discs[k + 1] - radius < maxY
      )
        return true;
    }
    return false;
  }

  overlaps(x: number, y: number, radius: number): boolean {
    const { discs } = this;
    if (discs.length === 0) return false;
    const cells = (this.cells ??= this.index());
    return cellsUnder(x, y, radius).some((key) =>
      cells.get(key)?.some((k) => length(discs[k] - x, discs[k + 1] - y) < discs[k + 2] + radius),
    );
  }

  private index(): Map<number, number[]> {
    const { discs } = this;
    const cells = new Map<number, number[]>();
    for (let k = 0; k < discs.length; k += 3) {
      for (const key of cellsUnder(discs[k], discs[k + 1], discs[k + 2])) {
        if (!cells.get(key)?.push(k)) cells.set(key, [k]);
      }
    }
    return cells;
  }
}

function cellsUnder(x: number, y: number, radius: number): number[] {
  const keys = [];
  for (let row = Math.floor((y - radius) / CELL); row * CELL < y + radius; row++) {
    for (let col = Math.floor((x - radius) / CELL); col * CELL < x + radius; col++) keys.push(row * 0x8000 + col);
  }
  return keys;
}
