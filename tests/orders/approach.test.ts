import { describe, expect, it } from 'vitest';
import { MODES, tiles } from '../terrain/support.js';
import { Field, sidesOf } from './support.js';

const BUILDING = tiles(-2, -2, 1, 1);
const STARTS = [
  ['west', -400, 0],
  ['east', 400, 0],
  ['north', 0, -400],
  ['south', 0, 400],
] as const;

describe.each(MODES)('going to a building, under %s', (navigationMode) => {
  function town() {
    const field = new Field({ navigationMode });
    field.crowd.addObstacle(BUILDING);
    return field;
  }

  it.each(STARTS)('an order to its centre from the %s stops at that face', (side, x, y) => {
    const field = town();
    field.crowd.setAgentsTarget([field.add(x, y)], { x: 0, y: 0 }, { arriveRadius: 100 });
    field.settle(6);
    expect(sidesOf(BUILDING, field.place(0))).toEqual([side]);
  });

  it.each([0, 100])('each approaches by its own shortest way, to within %d', (range) => {
    const field = town();
    const all = STARTS.map(([, x, y]) => field.add(x, y));
    field.crowd.setAgentsApproach(all, BUILDING, { range });
    field.expectArrival(5);
    for (const index of all) {
      expect(sidesOf(BUILDING, field.place(index))).toEqual([STARTS[index][0]]);
      expect(Math.abs(field.gapTo(index, BUILDING) - range)).toBeLessThanOrEqual(10);
    }
    expect(field.count('agentsGoalMoved')).toBe(0);
  });

  it('takes the face that is nearest to walk to, not the one that is nearest to see', () => {
    const field = town().wall(-3, -2, -3, 12);
    field.crowd.setAgentsApproach([field.add(-400, 0)], BUILDING);
    field.expectArrival(8);
    expect(sidesOf(BUILDING, field.place(0))).toContain('north');
  });

  it.each([{ x: 0, y: 0, radius: 90 }, { points: [-100, -90, 110, 0, -100, 90] }])(
    'arrives at %o, whether it blocks tiles or not',
    (shape) => {
      for (const isSolid of [true, false]) {
        const field = new Field({ navigationMode });
        if (isSolid) field.crowd.addObstacle(shape);
        field.crowd.setAgentsApproach([field.add(-400, 0)], shape);
        field.expectArrival(5);
        expect(field.place(0).x).toBeGreaterThan(-146);
        expect(field.place(0).x).toBeLessThan(-90);
      }
    },
  );

  it.each(['one call', 'one call each'])('later ones spread round the outline, in %s', (calls) => {
    const field = town();
    const all = field.block(-500, -54, 3, 4);
    for (const indices of calls === 'one call' ? [all] : all.map((index) => [index]))
      field.crowd.setAgentsApproach(indices, BUILDING);
    field.expectArrival(15);
    for (const index of all) expect(field.gapTo(index, BUILDING)).toBeLessThanOrEqual(10);
    expect(field.closestPair()).toBeGreaterThan(28);
  });

  it('ends for one that is caught between another and the corner of a wall', () => {
    const field = new Field({ navigationMode, radius: 12, wallTileSize: 32 });
    field.crowd.addObstacle({ x: 90, y: 369, width: 181, height: 32 });
    field.crowd.addLink({ from: { x: 177, y: 232 }, to: { x: 955, y: 512 }, seconds: 1, cost: 10 });
    field.crowd.setAgentsApproach([field.add(955, 512), field.add(991, 512)], {
      points: [39, 454, 90, 454, 95, 569, 44, 569],
    });
    field.expectArrival(20);
  });

  it('goes round the outline as it is now, after a wall is built against it', () => {
    const field = town();
    field.crowd.setAgentsApproach([field.add(-400, 0)], BUILDING);
    field.expectArrival(5);
    field.crowd.setAgentsTarget([0], { x: -400, y: 0 });
    field.settle(20);
    field.wall(-3, -4, -3, 3).run(2);
    field.crowd.setAgentsApproach([0], BUILDING);
    field.settle(40);
    expect(field.gapTo(0, BUILDING)).toBeLessThanOrEqual(10);
  });

  it('those who find no room stand behind, and arrive there', () => {
    const field = town();
    const all = field.block(-700, -90, 10, 6);
    field.crowd.setAgentsApproach(all, BUILDING);
    field.expectArrival(30);
    const gaps = all.map((index) => field.gapTo(index, BUILDING));
    // The outline has room for 24.
    expect(gaps.filter((gap) => gap <= 10).length).toBeGreaterThanOrEqual(18);
    expect(Math.max(...gaps)).toBeLessThan(150);
    field.expectStill();
  });

  it.each([
    [{ queue: true }, ['goal', 'building']],
    [{ interrupt: true }, ['building', 'goal']],
  ])('takes its turn with %o', (options, expected) => {
    const field = town();
    const visits: string[] = [];
    field.crowd.on('agentsReachedGoal', () => visits.push(field.gapTo(0, BUILDING) <= 10 ? 'building' : 'goal'));
    field.add(-400, 0, { x: -400, y: 300 });
    field.crowd.setAgentsApproach([0], BUILDING, options);
    field.settle(12);
    expect(visits).toEqual(expected);
  });
});
