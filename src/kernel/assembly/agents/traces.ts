// Prepares a batch of traces to the ground, and takes in their hits. Lengths are in world units.
import {
  AIRBORNE,
  Column,
  CROSSING,
  Double,
  HEIGHT_FIELD,
  INACTIVE,
  NO_TRACE_LIMIT,
  Traced,
  UNGROUNDED,
} from '../../generated/layout';
import { array, double, float, int, setFloat, setInt, TO_UNITS } from '../memory';
import { unpublish } from './marks';

/** Lists the active agents of a range in `Traced.agent`, and returns how many they are. */
export function listActive(from: i32, to: i32): i32 {
  let count = 0;
  for (; from < to; from++) if (!(int(Column.flags, from) & INACTIVE)) setInt(Traced.agent, count++, from);
  return count;
}

/** From `up` above each listed agent to `down` below it. One that has any of the `unlimited` status bits has no limits. */
export function aimTraces(count: i32, up: f64, down: f64, unlimited: i32): void {
  const quantum = double(Double.unitScale) * <f64>TO_UNITS;
  const xs = array(Traced.x);
  const ys = array(Traced.y);
  const tops = array(Traced.top);
  const bottoms = array(Traced.bottom);
  for (let k = 0; k < count; k++) {
    const agent = int(Traced.agent, k);
    const slack: f64 = int(Column.status, agent) & unlimited ? <f64>NO_TRACE_LIMIT : 0;
    const height = <f64>float(Column.height, agent);
    const x = <f64>int(Column.x, agent) * quantum;
    const y = <f64>int(Column.y, agent) * quantum;
    store<f64>(xs + (k << 3), x);
    store<f64>(ys + (k << 3), y);
    store<f64>(tops + (k << 3), height + up + slack);
    store<f64>(bottoms + (k << 3), height - down - slack);
  }
}

/** Stands each listed agent `offset` above its hit, and gives it that normal. One with any of the `spared` flags stays as it is. */
export function applyHits(count: i32, offset: f64, spared: i32): void {
  for (let k = 0; k < count; k++) {
    const agent = int(Traced.agent, k);
    const status = int(Column.status, agent);
    const hit = load<f64>(array(Traced.z) + (k << 3)) + offset;
    if (status & UNGROUNDED) setInt(Column.status, agent, status & ~UNGROUNDED);
    if (hit == -Infinity || (status & AIRBORNE) | (int(Column.flags, agent) & (CROSSING | spared))) continue;
    setFloat(Column.height, agent, <f32>hit);
    unpublish(agent, HEIGHT_FIELD);
    const normal = array(Column.groundNormals) + agent * 12;
    store<f32>(normal, float(Traced.nx, k));
    store<f32>(normal, float(Traced.ny, k), 4);
    store<f32>(normal, float(Traced.nz, k), 8);
  }
}
