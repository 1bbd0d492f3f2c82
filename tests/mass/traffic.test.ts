import { describe, expect, it } from 'vitest';
import { CrowdActor, TrafficMovement, type Lane, type MoveContext, type TrafficOptions } from '../../src/index.js';
import { Segment } from '../../src/mass/classes/segment.js';
import { layStreets, parkAlong } from '../../src/render/scenes/streets.js';
import {
  block,
  DETAILS,
  DT,
  mean,
  nearestGaps,
  onlooker,
  paceOf,
  run,
  spots,
  startCrowd,
  type Detail,
  type Spot,
} from './classRuns.js';

const DIAMETER = 30;

const lane = (...xy: number[]): Lane => ({
  points: Array.from({ length: xy.length / 2 }, (_, k) => ({ x: xy[2 * k], y: xy[2 * k + 1] })),
});

function startTraffic(detail: Detail, options: TrafficOptions, xyz: number[]) {
  return startCrowd(detail, { movement: new TrafficMovement(options), speed: 180, speedVariation: 0.2 }, xyz);
}

/** Runs the crowd, and fails if two cars ever overlap. */
function drive(crowd: CrowdActor, seconds: number, look?: (all: Spot[], time: number) => void, ticksPerLook = 3) {
  let closest = Infinity;
  run(
    crowd,
    seconds,
    (all, time) => {
      closest = Math.min(closest, ...nearestGaps(all));
      look?.(all, time);
    },
    ticksPerLook,
  );
  expect(closest).toBeGreaterThan(DIAMETER);
}

/** The ids of the cars in the order in which they first pass the test. */
function orderOfPassing(crowd: CrowdActor, seconds: number, hasPassed: (car: Spot) => boolean) {
  const passed = new Set<number>();
  drive(crowd, seconds, (all) => all.filter(hasPassed).forEach(({ id }) => passed.add(id)));
  return [...passed];
}

describe('TrafficMovement', () => {
  it.each(DETAILS)('takes turns at a crossing, and all get through (%s)', (detail) => {
    const lanes = [lane(-1000, 0, 600, 0), lane(0, -1000, 0, 600)];
    const crowd = startTraffic(detail, { lanes }, [...block(-900, 0, 15, 1, 50), ...block(0, -900, 1, 15, 50)]);
    const order = orderOfPassing(crowd, 60, ({ x, y }) => x > 50 || y > 50);
    expect(order).toHaveLength(30);
    expect(crowd.getAgentCount()).toBe(0);
    const fromWest = order.slice(0, 16).filter((id) => id < 15).length;
    expect(Math.abs(fromWest - 8)).toBeLessThanOrEqual(3);
  });

  it.each(DETAILS)('merges three lanes into the middle of one (%s)', (detail) => {
    const lanes = [lane(-1000, 0, 700, 0), lane(-1000, 150, -400, 150, 0, 0), lane(13, -800, 13, 0)];
    const cars = [...block(-900, 0, 8, 1, 55), ...block(-900, 150, 8, 1, 55), ...block(13, -700, 1, 8, 55)];
    const crowd = startTraffic(detail, { lanes }, cars);
    expect(orderOfPassing(crowd, 60, ({ x, y }) => x > 600 && Math.abs(y) < 2)).toHaveLength(24);
  });

  it.each(DETAILS)('keeps a crowded town moving, and to its lanes (%s)', (detail) => {
    const { straights, turns } = layStreets({ cols: 3, rows: 3, block: 520, roundabout: { x: 1, y: 1 } });
    const lanes = [...straights, ...turns];
    const stretches = lanes.flatMap(({ points }) => points.slice(1).map((to, k) => new Segment(points[k], to)));
    const crowd = startTraffic(detail, { lanes }, parkAlong(straights, 70));
    expect(crowd.getAgentCount()).toBeGreaterThan(80);
    drive(crowd, 50, undefined, 10);
    const driven = spots(crowd).map(() => 0);
    drive(crowd, 50, (all) => all.forEach((car, k) => (driven[k] += paceOf(car) * 10 * DT)), 10);
    expect(Math.min(...driven)).toBeGreaterThan(200);
    expect(mean(driven)).toBeGreaterThan(1000);
    for (const car of spots(crowd)) expect(Math.min(...stretches.map((one) => one.distanceTo(car)))).toBeLessThan(6);
  });

  it.each(DETAILS)('queues for a player without blocking the crossing, and drives on after (%s)', (detail) => {
    const lanes = [lane(-1000, 0, 600, 0), lane(0, -2500, 0, 600)];
    const crowd = startTraffic(detail, { lanes }, [...block(-900, 0, 12, 1, 60), ...block(0, -2400, 1, 4, 60)]);
    crowd.setPlayers([{ position: { x: 300, y: 0 }, radius: 15 }]);
    drive(crowd, 30);
    const queue = spots(crowd).sort((a, b) => b.x - a.x);
    expect(queue.map(paceOf)).toEqual(Array(12).fill(0));
    expect(queue[0].x).toBeCloseTo(300 - DIAMETER - 12, -1);
    expect(queue[0].x - queue[1].x).toBeCloseTo(DIAMETER + 12, -1);
    expect(queue.filter(({ x }) => Math.abs(x) < DIAMETER)).toEqual([]);
    crowd.setPlayers([onlooker()]);
    drive(crowd, 25);
    expect(crowd.getAgentCount()).toBe(0);
  });

  it.each(DETAILS)('finds its lane from off the road, and gets round a hairpin (%s)', (detail) => {
    const lanes = [lane(-1000, 0, 300, 0, 300, 300, 260, 100)];
    const crowd = startTraffic(detail, { lanes }, block(-500, -100, 4, 4, 60));
    drive(crowd, 100);
    expect(crowd.getAgentCount()).toBe(0);
  });

  it('keeps its headway and the speed limit, and stops at the end when told to', () => {
    const lanes = [{ ...lane(0, 0, 1500, 0), speedLimit: 60 }, lane(-1000, 0, 0, 0)];
    const crowd = startTraffic('near', { lanes, headway: 1, atEnd: 'stop' }, block(-300, 0, 3, 1, 50));
    drive(crowd, 15, (all) => all.forEach((car) => expect(paceOf(car)).toBeLessThan(car.x > 0 ? 61 : 217)));
    const [last, second] = spots(crowd);
    expect(paceOf(last)).toBeCloseTo(60, 0);
    expect(second.x - last.x).toBeGreaterThan(DIAMETER + 12 + 59);
    drive(crowd, 25);
    expect(spots(crowd).map(({ x }) => Math.round(x / 10) * 10)).toEqual([1410, 1450, 1500]);
  });

  it('frees a junction whose car is removed in it', () => {
    const lanes = [lane(-200, 0, 300, 0), lane(0, -300, 0, 300)];
    const crowd = startTraffic('far', { lanes }, [-100, 0, 0, 0, -200, 0]);
    while (spots(crowd)[0].x < -10) crowd.simTick(DT);
    crowd.removeAgent(0);
    drive(crowd, 6);
    expect(crowd.getAgentCount()).toBe(0);
  });

  it("untangles cars that are spawned in a junction, in each other's way", () => {
    const lanes = [lane(-200, 0, 300, 0), lane(0, -300, 0, 300)];
    const crowd = startTraffic('far', { lanes }, [-25, 0, 0, 0, -25, 0]);
    drive(crowd, 20);
    expect(crowd.getAgentCount()).toBe(0);
  });

  it('takes both ways at a fork, or the one that a subclass picks', () => {
    const lanes = [lane(-1200, 0, 600, 0), lane(0, 0, 400, 400)];
    class Turning extends TrafficMovement {
      protected override chooseLane(m: MoveContext, choices: readonly number[]) {
        return choices.indexOf(1);
      }
    }
    const turned = (movement: TrafficMovement) =>
      orderOfPassing(startCrowd('far', { movement, speed: 180 }, block(-1150, 0, 20, 1, 55)), 25, ({ y }) => y > 200)
        .length;
    expect(Math.abs(turned(new TrafficMovement({ lanes })) - 10)).toBeLessThan(7);
    expect(turned(new Turning({ lanes }))).toBe(20);
  });

  it.each(DETAILS)('drives round a yard when it has no lanes (%s)', (detail) => {
    const crowd = startTraffic(detail, {}, block(-200, -200, 4, 4, 80));
    crowd.addWallGrid(
      { cols: 30, rows: 30, blocked: new Uint8Array(900), origin: { x: -15, y: -15 } },
      { border: true },
    );
    const cars: Spot[] = [];
    drive(crowd, 40, (all) => cars.push(...all));
    expect(mean(cars.map(paceOf))).toBeGreaterThan(60);
    expect(cars.filter(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) > 586)).toEqual([]);
  });

  it('says so when a car is too wide for its lanes', () => {
    const movement = new TrafficMovement({ lanes: [lane(0, 0, 500, 0)] });
    const crowd = startCrowd('far', { movement, radius: 20 }, [0, 0, 0]);
    expect(() => run(crowd, 1)).toThrow(/radius 20 needs a laneWidth of 50, but it is 40/);
  });
});
