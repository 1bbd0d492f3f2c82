// What a batch of far agents need to know for their turns, two at a time and to the same bits as engine/turn.ts gives.
import { BATCH, Column, Double, EDGE_OF_WORLD, Look, LookParam, Scratch } from '../../generated/layout';
import { both, pick } from '../agents/lanes';
import { array, double, TO_UNITS } from '../memory';

// @inline
function twoInts(column: i32, i: i32): v128 {
  return f64x2.convert_low_i32x4_s(v128.load64_zero(array(column) + (i << 2)));
}

// @inline
function twoFloats(column: i32, i: i32): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(array(column) + (i << 2)));
}

/**
 * Fills the rows of `Look` at the start of `Scratch.list`. After them come the `LookParam`s, and then for each player its
 * x, its y and 1 ÷ the square of its chase weight.
 */
export function lookAround(from: i32, to: i32, players: i32, cellQuanta: i32): void {
  let row = array(Scratch.list);
  const params = row + ((Look.length * BATCH) << 3);
  const first = params + (LookParam.length << 3);
  const quantum = f64x2.splat(double(Double.unitScale) * <f64>TO_UNITS);
  const inland = f64x2.splat(<f64>EDGE_OF_WORLD - 2 * <f64>cellQuanta);
  const infinity = f64x2.splat(Infinity);
  const one = f64x2.splat(1);
  let i = from;
  do {
    const ownX = twoInts(Column.x, i);
    const ownY = twoInts(Column.y, i);
    const x = f64x2.mul(ownX, quantum);
    const y = f64x2.mul(ownY, quantum);
    let nearest = infinity;
    let closest = infinity;
    let best = infinity;
    let chased = f64x2.neg(one);
    let player = f64x2.splat(0);
    for (let at = first; at < first + players * 24; at += 24) {
      const dx = f64x2.sub(v128.load64_splat(at), x);
      const dy = f64x2.sub(v128.load64_splat(at, 8), y);
      const squared = f64x2.add(f64x2.mul(dx, dx), f64x2.mul(dy, dy));
      const score = f64x2.mul(squared, v128.load64_splat(at, 16));
      const isBetter = f64x2.lt(score, best);
      nearest = f64x2.pmin(nearest, squared);
      best = f64x2.pmin(best, score);
      closest = pick(isBetter, squared, closest);
      chased = pick(isBetter, player, chased);
      player = f64x2.add(player, one);
    }
    nearest = f64x2.sqrt(nearest);
    const stride = f64x2.mul(twoFloats(Column.speed, i), v128.load64_splat(params, LookParam.seconds << 3));
    const reach = f64x2.add(stride, twoFloats(Column.radius, i));
    let isFree = f64x2.le(reach, v128.load64_splat(params, LookParam.openReach << 3));
    isFree = both(isFree, f64x2.ge(nearest, v128.load64_splat(params, LookParam.farDistance << 3)));
    isFree = both(isFree, f64x2.lt(f64x2.pmax(f64x2.abs(ownX), f64x2.abs(ownY)), inland));
    isFree = both(isFree, f64x2.eq(twoFloats(Column.riseRate, i), f64x2.splat(0)));
    v128.store(row, chased, (Look.chased * BATCH) << 3);
    v128.store(row, f64x2.sqrt(closest), (Look.closest * BATCH) << 3);
    v128.store(row, nearest, (Look.nearest * BATCH) << 3);
    v128.store(row, pick(isFree, reach, infinity), (Look.reach * BATCH) << 3);
    row += 16;
    i += 2;
  } while (i < to);
}
