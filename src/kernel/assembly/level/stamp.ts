// The distances from walls of one sector's 32 × 32 nodes, squared, in `LevelArray.gaps`.
import { LevelArray, LevelDouble } from '../../generated/layout';
import { array, double } from '../memory';
import { clamped } from './heap';

/** Lowers the distances of the nodes within `reach` of an edge. The sector's first node is at (left, top). */
export function stampEdge(x: f64, y: f64, endX: f64, endY: f64, left: f64, top: f64, reach: f64): void {
  const cell = double(LevelDouble.cell);
  const perCell = 1 / cell;
  const firstCol = <i32>clamped(ceil(((x < endX ? x : endX) - reach - left) * perCell), 0, 32);
  const lastCol = <i32>clamped(floor(((x < endX ? endX : x) + reach - left) * perCell), -1, 31);
  const firstRow = <i32>clamped(ceil(((y < endY ? y : endY) - reach - top) * perCell), 0, 32);
  const lastRow = <i32>clamped(floor(((y < endY ? endY : y) + reach - top) * perCell), -1, 31);
  const alongX = f64x2.splat(endX - x);
  const alongY = f64x2.splat(endY - y);
  const perSquared = f64x2.splat(1 / ((endX - x) * (endX - x) + (endY - y) * (endY - y)));
  for (let row = firstRow; row <= lastRow; row++) {
    const offY = f64x2.splat(top + <f64>row * cell - y);
    for (let col = firstCol & ~1; col <= lastCol; col += 2) {
      const offX = f64x2(left + <f64>col * cell - x, left + <f64>(col + 1) * cell - x);
      const ahead = f64x2.mul(f64x2.add(f64x2.mul(offX, alongX), f64x2.mul(offY, alongY)), perSquared);
      const share = f64x2.pmin(f64x2.pmax(ahead, f64x2.splat(0)), f64x2.splat(1));
      const gapX = f64x2.sub(offX, f64x2.mul(alongX, share));
      const gapY = f64x2.sub(offY, f64x2.mul(alongY, share));
      const squared = f32x4.demote_f64x2_zero(f64x2.add(f64x2.mul(gapX, gapX), f64x2.mul(gapY, gapY)));
      const at = array(LevelArray.gaps) + (((row << 5) + col) << 2);
      v128.store64_lane(at, f32x4.pmin(v128.load64_zero(at), squared), 0);
    }
  }
}
