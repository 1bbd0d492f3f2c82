import type { Vector } from '../../../scenes/index.js';
import type { Lane } from '../../index.js';

/** From a street's centre line to that of each of its two lanes. Cars keep right on a screen, where y runs down. */
const LANE_OFFSET = 24;
/** From the middle of a crossroads to where its turns begin, and the same for a roundabout. */
const CROSSROADS_REACH = 70;
const ROUNDABOUT_REACH = 230;
const ROUNDABOUT_RADIUS = 150;
/** Radians round the ring from a street's centre line to where its lanes meet it. */
const SLIP_ANGLE = 0.5;
const RING_POINTS = 48;
const CURVE_POINTS = 8;

const COMPASS: Vector[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

export interface StreetPlan {
  /** Junctions each way, and the distance between two. */
  cols: number;
  rows: number;
  block: number;
  /** The column and row of the one junction that is a roundabout. */
  roundabout?: Vector;
}

/** A place and the unit direction of travel there. */
type Gate = Vector & { way: Vector };

function curve(from: Gate, to: Gate): Vector[] {
  const pull = 0.39 * Math.hypot(to.x - from.x, to.y - from.y);
  return Array.from({ length: CURVE_POINTS + 1 }, (_, k) => {
    const [t, s] = [k / CURVE_POINTS, 1 - k / CURVE_POINTS];
    const blend = (axis: 'x' | 'y'): number =>
      s ** 2 * (1 + 2 * t) * from[axis] +
      t ** 2 * (1 + 2 * s) * to[axis] +
      3 * s * t * pull * (s * from.way[axis] - t * to.way[axis]);
    return { x: blend('x'), y: blend('y') };
  });
}

/** Where the lane of an arm leaves a junction (`sense` 1) or enters it (-1). */
function gateOf(centre: Vector, arm: Vector, reach: number, sense: number): Gate {
  const way = { x: sense * arm.x, y: sense * arm.y };
  return { x: centre.x + arm.x * reach - way.y * LANE_OFFSET, y: centre.y + arm.y * reach + way.x * LANE_OFFSET, way };
}

function crossroads(centre: Vector, arms: Vector[]): Lane[] {
  const gate = (arm: Vector, sense: number): Gate => gateOf(centre, arm, CROSSROADS_REACH, sense);
  return arms.flatMap((from) =>
    arms.filter((to) => to !== from).map((to) => ({ points: curve(gate(from, -1), gate(to, 1)) })),
  );
}

function roundabout(centre: Vector, arms: Vector[]): Lane[] {
  const onRing = (angle: number): Gate => ({
    x: centre.x + ROUNDABOUT_RADIUS * Math.cos(angle),
    y: centre.y + ROUNDABOUT_RADIUS * Math.sin(angle),
    way: { x: Math.sin(angle), y: -Math.cos(angle) },
  });
  const ring = Array.from({ length: RING_POINTS + 1 }, (_, k) => onRing((-2 * Math.PI * k) / RING_POINTS));
  const slips = arms.flatMap((arm) => {
    const angle = Math.atan2(arm.y, arm.x);
    return [
      { points: curve(gateOf(centre, arm, ROUNDABOUT_REACH, -1), onRing(angle - SLIP_ANGLE)), givesWay: true },
      { points: curve(onRing(angle + SLIP_ANGLE), gateOf(centre, arm, ROUNDABOUT_REACH, 1)) },
    ];
  });
  return [{ points: ring }, ...slips];
}

/** A grid of two-way streets: the straight lanes between junctions, and the lanes through those. */
export function layStreets(plan: StreetPlan): { straights: Lane[]; turns: Lane[] } {
  const { cols, rows, block } = plan;
  const isRound = (col: number, row: number): boolean => col === plan.roundabout?.x && row === plan.roundabout.y;
  const gate = (col: number, row: number, arm: Vector, sense: number): Gate =>
    gateOf({ x: col * block, y: row * block }, arm, isRound(col, row) ? ROUNDABOUT_REACH : CROSSROADS_REACH, sense);
  const [straights, turns]: Lane[][] = [[], []];
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const arms = COMPASS.filter(({ x, y }) => col + x >= 0 && col + x < cols && row + y >= 0 && row + y < rows);
      turns.push(...(isRound(col, row) ? roundabout : crossroads)({ x: col * block, y: row * block }, arms));
      for (const arm of arms) {
        const back = { x: -arm.x, y: -arm.y };
        straights.push({ points: [gate(col, row, arm, 1), gate(col + arm.x, row + arm.y, back, -1)] });
      }
    }
  }
  return { straights, turns };
}

/** Places along straight lanes, clear of their ends, as packed x, y, z. */
export function parkAlong(straights: readonly Lane[], spacing: number): number[] {
  return straights.flatMap(({ points: [from, to] }) => {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    return Array.from({ length: Math.floor((length - LANE_OFFSET) / spacing) }, (_, k) => {
      const share = (LANE_OFFSET + k * spacing) / length;
      return [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, 0];
    }).flat();
  });
}
