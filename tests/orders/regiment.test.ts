import { describe, expect, it } from 'vitest';
import {
  IN_RANKS,
  inTheOpen,
  measureMarch,
  placesOf,
  rankError,
  roundABuilding,
  slowestAlone,
  startRegiment,
  throughAGap,
  wheeling,
} from '../../scenes/marching.js';
import { run, settle } from '../actor/support.js';
import { distance, range } from '../motion/watch.js';
import { Field } from './support.js';

describe('the measure of ranks', () => {
  const places = inTheOpen().agents;

  it('does not mind where the block is, how it is turned or who has which place', () => {
    const moved = places.map(({ x, y }) => ({ x: 900 + 0.6 * x - 0.8 * y, y: 0.8 * x + 0.6 * y - 70 }));
    expect(rankError(moved.map((_, k) => moved[(k * 37) % 100]))).toBeLessThan(1e-6);
  });

  it('finds one member that is out of place', () =>
    expect(rankError(places.map(({ x, y }, k) => ({ x: k === 10 ? x - 20 : x, y })))).toBeCloseTo(20, 0));
});

describe('a regiment 20 abreast and 5 deep, of mixed speeds', () => {
  it('keeps its ranks in the open, at its slowest member’s pace', () => {
    const course = inTheOpen();
    const { worstError, seconds } = measureMarch(course);
    expect.soft(worstError).toBeLessThanOrEqual(15);
    expect.soft(seconds).toBeLessThanOrEqual(1.15 * slowestAlone(course.orders[0].goal));
  });

  it.each([wheeling(), throughAGap(), roundABuilding()])('has its ranks back within 6 s: $name', (course) =>
    expect(measureMarch(course).reformSeconds).toBeLessThanOrEqual(6),
  );

  it('stands across its new way after wheeling', () => {
    const crowd = startRegiment(wheeling());
    settle(crowd, 90);
    for (const { y } of placesOf(crowd)) expect(Math.abs(y - 1800)).toBeLessThanOrEqual(66 + 15);
  });

  it('closes ranks on the march when a fifth of it dies', () => {
    const crowd = startRegiment(inTheOpen());
    run(crowd, 3);
    crowd.removeAgents(range(20).map((k) => (k * 23 + 7) % 100));
    run(crowd, 8);
    expect(crowd.getAgentSettled()).not.toContain(1);
    run(crowd, 5, () => expect(rankError(placesOf(crowd))).toBeLessThanOrEqual(15));
  });

  it('forms up from a rabble before it has gone far', () => {
    const field = new Field();
    field.crowd.setAgentsTarget(field.block(-200, -200, 10, 10, 45), { x: 3000, y: 0 }, IN_RANKS);
    field.run(12);
    field.run(3, () => expect(rankError(field.places())).toBeLessThanOrEqual(15));
  });
});

describe('shapes', () => {
  it.each([1.1, 1.5])('{ columns } is a square lattice that many abreast, at a slotSpacing of %d', (slotSpacing) => {
    const field = new Field({ slotSpacing });
    field.crowd.setAgentsTarget(field.block(0, 0, 3, 4), { x: 600, y: 0 }, { shape: { columns: 6 }, facing: 0 });
    field.expectArrival(15);
    const slots = field.places(field.crowd.getAgentTargets());
    for (const k of range(12)) {
      const slot = { x: 600 + (Math.floor(k / 6) - 0.5) * 30 * slotSpacing, y: ((k % 6) - 2.5) * 30 * slotSpacing };
      expect(Math.min(...slots.map((other) => distance(slot, other)))).toBeLessThan(1);
    }
  });

  it('{ offsets } gives each of the indices its own place, forward and left of the point', () => {
    const field = new Field();
    field.block(0, 0, 3, 1);
    const shape = { offsets: [100, 0, -50, 80, -50, -80] };
    field.crowd.setAgentsTarget([2, 0, 1], { x: 0, y: 600 }, { shape, facing: Math.PI / 2 });
    field.expectArrival(12);
    const expected = [
      { x: -80, y: 550 },
      { x: 80, y: 550 },
      { x: 0, y: 700 },
    ];
    expected.forEach((place, index) => expect(field.away(index, place)).toBeLessThanOrEqual(10));
  });

  it("'current' keeps the group as it stands, and turns it to the new facing", () => {
    const field = new Field();
    const offsets = [
      { x: 120, y: 0 },
      { x: -40, y: 90 },
      { x: -80, y: -90 },
    ];
    const all = offsets.map(({ x, y }) => field.add(x, y));
    field.crowd.setAgentsTarget(all, { x: 500, y: 0 }, { shape: 'current', facing: 0 });
    field.settle(10);
    offsets.forEach(({ x, y }, k) => expect(field.away(k, { x: 500 + x, y })).toBeLessThanOrEqual(10));
    field.crowd.setAgentsTarget(all, { x: 500, y: 600 }, { shape: 'current', facing: Math.PI / 2 });
    field.settle(22);
    offsets.forEach(({ x, y }, k) => expect(field.away(k, { x: 500 - y, y: 600 + x })).toBeLessThanOrEqual(20));
  });
});

it('members that were called away finish the march after the rest have', () => {
  const field = new Field({ radius: 13 });
  field.crowd.addObstacle({ minX: 264, minY: 144, maxX: 288, maxY: 576 });
  const all = [field.add(114, 253), field.add(36, 292), field.add(75, 292)];
  const goal = { x: 575, y: 589 };
  field.crowd.setAgentsTarget(all, goal, { keepRanks: true });
  field.run(1.5);
  field.crowd.setAgentsTarget([0, 1], { x: 495, y: 100 }, { keepRanks: true, interrupt: 'replace' });
  field.settle(60);
  for (const index of all) expect(field.away(index, goal)).toBeLessThan(80);
  const slots = field.places(field.crowd.getAgentTargets());
  for (const k of all) expect(distance(slots[k], slots[(k + 1) % 3])).toBeGreaterThanOrEqual(26);
});

it('a queued march ends for members who start it at different times, with an interruption', () => {
  const field = new Field({ radius: 7 });
  field.crowd.addObstacle({ points: [627, 815, 658, 815, 780, 909, 749, 909] });
  const all = [field.add(792, 1055), field.add(813, 1055)];
  const goal = { x: 1012, y: 857 };
  field.crowd.setAgentsTarget(all, { x: 59, y: 925 });
  field.run(1.7);
  field.crowd.setAgentsTarget(all, goal, { keepRanks: true, queue: true });
  field.run(6.5);
  field.crowd.setAgentsTarget(all, goal, { interrupt: true });
  field.settle(60);
  for (const index of all) expect(field.away(index, goal)).toBeLessThan(30);
});

describe('a regiment that another catches up with at a building', () => {
  function secondsToArrive(secondAt?: number) {
    const field = new Field({ speed: 80 });
    field.crowd.addObstacle({ minX: 1840, minY: 1320, maxX: 1920, maxY: 1400 });
    const march = (x: number, y: number, goalX: number, radius: number, columns: number, ranks: number) => {
      const spacing = 2.2 * radius;
      const members = field.block(
        x - (spacing * (ranks - 1)) / 2,
        y - (spacing * (columns - 1)) / 2,
        ranks,
        columns,
        spacing,
      );
      field.crowd.setAgentsRadius(members, radius);
      field.crowd.setAgentsTarget(members, { x: goalX, y }, { shape: { columns }, keepRanks: true });
    };
    march(2240, 1360, 840, 15, 10, 4);
    if (secondAt) march(2360, secondAt, 1010, 11, 14, 2);
    field.settle(60);
    return field.time;
  }

  it.each([1160, 1200, 1360])('is let go first, so that both arrive soon after it would alone, from %d', (y) =>
    expect(secondsToArrive(y)).toBeLessThan(1.2 * secondsToArrive()),
  );
});

describe('a regiment that others break up', () => {
  const TEN_ABREAST = { shape: { columns: 10 }, keepRanks: true };
  const MEETINGS: Record<string, (field: Field) => void> = {
    'a regiment head on': (field) =>
      field.crowd.setAgentsTarget(field.block(1050, -148, 4, 10, 33), { x: -400, y: 0 }, TEN_ABREAST),
    'an idle crowd': (field) => field.block(520, -215, 12, 14, 33),
    'a regiment that has halted': (field) =>
      field.crowd.setAgentsTarget(field.block(250, -148, 4, 10, 33), { x: 700, y: 0 }, TEN_ABREAST),
  };

  it.each(Object.keys(MEETINGS))('flows through %s, and marches on in its ranks', (name) => {
    const field = new Field({ speed: 80 });
    const members = field.block(-50, -148, 4, 10, 33);
    field.crowd.setAgentsTarget(members, { x: 4000, y: 0 }, TEN_ABREAST);
    MEETINGS[name](field);
    // Alone, it takes 27 s to get this far.
    field.until(() => members.every((index) => field.place(index).x > 1950), 50);
    const xs = members.map((index) => field.place(index).x);
    expect(Math.max(...xs) - Math.min(...xs)).toBeLessThan(3 * 33 + 30);
  });
});
