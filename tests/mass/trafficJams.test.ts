// Traffic keeps moving in any town, and from any start.
import { describe, expect, it } from 'vitest';
import { CrowdActor, TrafficMovement, type Lane, type MoveContext, type TrafficOptions } from '../../src/index.js';
import { Segment } from '../../src/mass/classes/segment.js';
import { emptyGrid, paintBox } from '../../src/render/scenes/sketch.js';
import { layStreets, parkAlong } from '../../src/render/scenes/streets.js';
import { apart, block, DETAILS, nearestGaps, paceOf, spots, startCrowd, type Detail, type Spot } from './classRuns.js';

const DIAMETER = 30;
const LONGEST_STAND = 30;
/** Longer than the usual tick, to play minutes quickly. */
const TICK = 1 / 20;

const line = (x: number, y: number, toX: number, toY: number): Lane => ({
  points: [
    { x, y },
    { x: toX, y: toY },
  ],
});

function town(cols: number, rows: number, spacing: number) {
  const { straights, turns } = layStreets({ cols, rows, block: spacing });
  return { straights, lanes: [...straights, ...turns] };
}

/** Turns that cut straight across, between lanes 40 apart, leave no place where a car is in nobody's way. */
function crampedTown() {
  const { straights, lanes } = town(3, 3, 192);
  const cramp = ({ points }: Lane): Lane => ({
    points: [points[0], points.at(-1)!].map(({ x, y }) => ({ x: x / 1.2, y: y / 1.2 })),
  });
  return { straights: straights.map(cramp), lanes: lanes.map(cramp) };
}

const oneOnEach = (straights: Lane[], count: number) =>
  straights.slice(0, count).flatMap(({ points: [from, to] }) => [(from.x + to.x) / 2, (from.y + to.y) / 2, 0]);

function startTraffic(detail: Detail, options: TrafficOptions, xyz: number[]) {
  return startCrowd(detail, { movement: new TrafficMovement(options), speed: 190, speedVariation: 0.15 }, xyz);
}

/** Returns the longest that a car stayed within a radius of one place, and the nearest that two came. */
function watch(crowd: CrowdActor, seconds: number, look?: (all: Spot[]) => void) {
  const stands = new Map<number, Spot & { since: number }>();
  let [longestStand, closest] = [0, Infinity];
  for (let time = 0; time < seconds; time += 4 * TICK) {
    for (let tick = 0; tick < 4; tick++) crowd.simTick(TICK);
    const all = spots(crowd);
    for (const car of all) {
      const stand = stands.get(car.id);
      if (stand && apart(stand, car) < DIAMETER / 2) longestStand = Math.max(longestStand, time - stand.since);
      else stands.set(car.id, { ...car, since: time });
    }
    closest = Math.min(closest, ...nearestGaps(all));
    look?.(all);
  }
  return { longestStand, closest };
}

function expectFlow(crowd: CrowdActor, seconds: number) {
  const { longestStand, closest } = watch(crowd, seconds);
  expect(longestStand).toBeLessThan(LONGEST_STAND);
  expect(closest).toBeGreaterThan(DIAMETER);
}

function offLanes(crowd: CrowdActor, lanes: Lane[]) {
  const stretches = lanes.flatMap(({ points }) => points.slice(1).map((to, k) => new Segment(points[k], to)));
  return spots(crowd).filter((car) => stretches.every((one) => one.distanceTo(car) > 6));
}

describe('a town of short streets', () => {
  it.each<[number, number, number, number, Detail]>([
    [3, 3, 160, 2, 'near'],
    [3, 3, 160, 16, 'near'],
    [3, 3, 160, 24, 'far'],
    [3, 3, 145, 20, 'mixed'],
    [5, 4, 180, 50, 'far'],
  ])('flows with %i × %i crossings, %i apart, and %i cars (%s)', (cols, rows, spacing, cars, detail) => {
    const { straights, lanes } = town(cols, rows, spacing);
    expectFlow(startTraffic(detail, { lanes }, oneOnEach(straights, cars)), 120);
  });

  it.each<[number, Detail]>([
    [2, 'far'],
    [8, 'near'],
    [16, 'far'],
  ])('flows when it is all one junction, with %i cars (%s)', (cars, detail) => {
    const { straights, lanes } = crampedTown();
    expectFlow(startTraffic(detail, { lanes }, oneOnEach(straights, cars)), 120);
  });

  it('breaks a ring of full streets whose cars have no other way', () => {
    const { straights, lanes } = town(3, 3, 160);
    class Stubborn extends TrafficMovement {
      protected override chooseLane(m: MoveContext, choices: readonly number[]) {
        return super.chooseLane(m, choices, 0);
      }
    }
    expectFlow(startCrowd('far', { movement: new Stubborn({ lanes }), speed: 190 }, oneOnEach(straights, 24)), 120);
  });

  it('has the floats that saves of format 1 hold', () => {
    const movement = new TrafficMovement({ lanes: town(3, 3, 160).lanes });
    movement.prepare(1);
    expect([movement.stateFloats, movement.sharedFloats]).toEqual([4, 1216]);
  });
});

describe('cars that are off their lanes', () => {
  it.each<[number, number, number, Detail]>([
    [17, 640, 640, 'near'],
    [17, 640, 0, 'mixed'],
    [30, 640, 640, 'far'],
    [25, 960, 640, 'far'],
  ])('rejoin them after %i were ordered to (%i, %i) (%s)', (count, x, y, detail) => {
    const { straights, lanes } = town(3, 3, 640);
    const crowd = startTraffic(detail, { lanes }, parkAlong(straights, 220));
    const houses = emptyGrid(32, 32);
    for (const col of [3, 19]) for (const row of [3, 19]) paintBox(houses, true, { x: col, y: row }, 10, 10);
    crowd.addWallGrid(houses);
    watch(crowd, 5);
    const nearestFirst = spots(crowd)
      .map((car, index) => ({ index, distance: apart(car, { x, y }) }))
      .sort((a, b) => a.distance - b.distance);
    crowd.setAgentsTarget(
      nearestFirst.slice(0, count).map(({ index }) => index),
      { x, y },
    );
    watch(crowd, 60);
    expectFlow(crowd, 40);
    expect(offLanes(crowd, lanes)).toEqual([]);
  });

  it.each(DETAILS)('find them from a tight block on a crossroads, and go on alike after a restore (%s)', (detail) => {
    const { lanes } = town(3, 3, 320);
    const crowd = startTraffic(detail, { lanes }, block(240, 240, 6, 6, 32));
    expectFlow(crowd, 5);
    const copy = CrowdActor.restore(crowd.save(), { movements: { 'kind 0': new TrafficMovement({ lanes }) } });
    for (const each of [crowd, copy]) watch(each, 5);
    expect(copy.hash()).toBe(crowd.hash());
    expectFlow(crowd, 80);
    expect(offLanes(crowd, lanes)).toEqual([]);
  });

  it('come apart when they are spawned in one place', () => {
    const crowd = startTraffic('far', { lanes: town(3, 3, 320).lanes }, block(320, 320, 12, 1, 0));
    watch(crowd, 30);
    expectFlow(crowd, 40);
  });

  it.each(DETAILS)('get out of a yard that opens away from the road (%s)', (detail) => {
    const crowd = startTraffic(detail, { lanes: [line(-200, -500, -200, 900)] }, block(100, 150, 2, 3, 40));
    const yard = emptyGrid(6, 10);
    paintBox(yard, true, { x: 0, y: 0 }, 6, 10);
    paintBox(yard, false, { x: 1, y: 1 }, 5, 8);
    crowd.addWallGrid(yard);
    watch(crowd, 60);
    expect(crowd.getAgentCount()).toBe(0);
  });

  it.each(DETAILS)('drive round a player, and not through (%s)', (detail) => {
    const player = { x: 10, y: -150 };
    const crowd = startTraffic(detail, { lanes: [line(-500, 0, 500, 0)] }, [0, -300, 0]);
    crowd.setPlayers([{ position: player, radius: 30 }]);
    watch(crowd, 20, (all) => all.forEach((car) => expect(apart(car, player)).toBeGreaterThan(45)));
    expect(crowd.getAgentCount()).toBe(0);
  });

  it.each(DETAILS)('come to rest beside those at a dead end (%s)', (detail) => {
    const options: TrafficOptions = { lanes: [line(-1000, 0, 300, 0)], atEnd: 'stop' };
    const crowd = startTraffic(detail, options, block(-200, -200, 5, 4, 45));
    watch(crowd, 60);
    watch(crowd, 5, (all) => expect(Math.max(...all.map(paceOf))).toBe(0));
  });
});

describe('a queue with a reason', () => {
  it.each<[string, number, Detail]>([
    ['beyond a crossing', 300, 'far'],
    ['beyond a crossing', 300, 'near'],
    ['on a crossing', 20, 'far'],
  ])('stays in its lane however long a player stands %s (%i, %s)', (_, x, detail) => {
    const lanes = [line(-4000, 0, 600, 0), line(0, -300, 0, 300)];
    const crowd = startTraffic(detail, { lanes }, block(-3300, 0, 60, 1, 50));
    const inLane = (all: Spot[]) => expect(all.filter(({ y }) => Math.abs(y) > 1)).toEqual([]);
    crowd.setPlayers([{ position: { x, y: 0 }, radius: 15 }]);
    watch(crowd, 70, inLane);
    expect(spots(crowd).filter((car) => paceOf(car) > 0 || car.x > x || Math.abs(car.x) < DIAMETER)).toEqual([]);
    expect(crowd.getAgentCount()).toBe(60);
    crowd.setPlayers([{ position: { x: 0, y: 0 }, radius: 0 }]);
    watch(crowd, 90, inLane);
    expect(crowd.getAgentCount()).toBe(0);
  });
});
