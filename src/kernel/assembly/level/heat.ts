// Where agents have lately held each other up: a byte for each square, on a map that repeats every 256 squares.
import { HEAT_SQUARE } from '../../generated/layout';
import { floored } from './tiles';

/** What a unit of heat adds to the cost of a unit of length. */
const HEAT_COST: f32 = 0.03;

// @inline
export function heatCostAt(heat: usize, x: f64, y: f64): f32 {
  const perSquare = 1 / <f64>HEAT_SQUARE;
  return <f32>load<u8>(heat + (((floored(y * perSquare) & 255) << 8) | (floored(x * perSquare) & 255))) * HEAT_COST;
}
