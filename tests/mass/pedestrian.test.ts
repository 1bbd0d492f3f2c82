import { describe, expect, it } from 'vitest';
import { MassView, PedestrianMovement, type MoveContext, type PedestrianOptions } from '../../src/index.js';
import { Segment } from '../../src/mass/classes/segment.js';
import { apart, block, DETAILS, mean, paceOf, run, spots, startCrowd, type Detail, type Spot } from './classRuns.js';

const line = (...xy: number[]) => ({
  points: Array.from({ length: xy.length / 2 }, (_, k) => ({ x: xy[2 * k], y: xy[2 * k + 1] })),
});
/** They cross at the origin, and the second ends on the first's paving, short of its centre line. */
const WALKWAYS = [line(-900, 0, 900, 0), line(0, -700, 0, 700, 700, 500, 600, 50)];
const CENTRE_LINES = WALKWAYS.flatMap(({ points }) => points.slice(1).map((to, k) => new Segment(points[k], to)));
const PLACES = line(-900, 0, 900, 0, 0, -700, 350, 600).points;
const HALF_WIDTH = 80;

function startStroll(detail: Detail, options: PedestrianOptions, xyz = block(-800, -40, 20, 2, 80)) {
  const movement = new PedestrianMovement(options);
  return startCrowd(detail, { movement, speed: 100, speedVariation: 0.2, animations: [[0], [1]] }, xyz);
}

function film(crowd: ReturnType<typeof startCrowd>, seconds: number) {
  const frames: Spot[][] = [];
  run(crowd, seconds, (all) => frames.push(all), 30);
  return frames;
}

/** Of those walking along the western arm, the share with the centre line on their left. */
function shareKeepingRight(frames: Spot[][]) {
  const walking = frames.flat().filter(({ x, vx }) => x > -600 && x < -200 && Math.abs(vx) > 40);
  expect(walking.length).toBeGreaterThan(100);
  return mean(walking.map(({ y, vx }) => Number(y * vx < 0)));
}

describe('PedestrianMovement', () => {
  it.each(DETAILS)('strolls between places, on the walkways and on its own side, and pauses (%s)', (detail) => {
    const crowd = startStroll(detail, { walkways: WALKWAYS, places: PLACES });
    // A house in the inner corner, right up to the paving.
    crowd.addObstacle({ minX: -400, minY: -400, maxX: -80, maxY: -80 });
    run(crowd, 5);
    const frames: Spot[][] = [];
    const standing: Spot[] = [];
    run(
      crowd,
      90,
      (all) => {
        const animations = new MassView(crowd).getAgentAnimations();
        frames.push(all);
        standing.push(...all.filter((_, k) => animations[k] === 1));
      },
      30,
    );
    const everywhere = frames.flat();
    const offCentre = everywhere.map((one) => Math.min(...CENTRE_LINES.map((stretch) => stretch.distanceTo(one))));
    expect(mean(offCentre.map((distance) => Number(distance <= HALF_WIDTH)))).toBeGreaterThan(0.98);
    expect(Math.max(...offCentre)).toBeLessThan(HALF_WIDTH + 30);
    expect(everywhere.filter(({ x, y }) => crowd.isBlocked({ x, y }))).toEqual([]);
    expect(shareKeepingRight(frames)).toBeGreaterThan(0.98);

    const placeOf = (one: Spot) => PLACES.findIndex((place) => apart(one, place) < 200);
    // Near ones step aside for passers-by.
    expect(mean(standing.map(paceOf))).toBeLessThan(20);
    expect(standing.length / everywhere.length).toBeGreaterThan(0.1);
    expect(mean(standing.map((one) => Number(placeOf(one) >= 0)))).toBeGreaterThan(0.95);
    for (const { id } of frames[0]) {
      const visited = new Set(standing.filter((one) => one.id === id).map(placeOf));
      visited.delete(-1);
      expect(visited.size).toBeGreaterThanOrEqual(2);
    }
  });

  it('keeps left, and never pauses, when told to', () => {
    const crowd = startStroll('far', { walkways: WALKWAYS, side: 'left', pauseSeconds: 0 });
    run(crowd, 5);
    const frames = film(crowd, 40);
    expect(shareKeepingRight(frames)).toBeLessThan(0.02);
    expect(mean(frames.flat().map((one) => Number(paceOf(one) < 5)))).toBeLessThan(0.05);
  });

  it('walks to the nearest walkway, and then the shortest way to where a subclass sends it', () => {
    class Commuter extends PedestrianMovement {
      protected override choosePlace(m: MoveContext) {
        return m.isFirstMove ? 0 : 1;
      }
    }
    const movement = new Commuter({
      walkways: WALKWAYS,
      places: line(700, 500, -900, 0).points,
      placeRadius: 0,
      pauseSeconds: 60,
    });
    const crowd = startCrowd('far', { movement, speed: 100 }, [900, -400, 0]);
    const path = film(crowd, 14).flat();
    // By the origin it would be 2,700 rather than 1,200.
    expect(apart(path.at(-1)!, { x: 700, y: 500 })).toBeLessThan(HALF_WIDTH);
    expect(path.filter(({ y }) => y < -HALF_WIDTH).every(({ x }) => Math.abs(x - 900) < 20)).toBe(true);
  });

  it.each(DETAILS)('strolls round where it began when it has no walkways (%s)', (detail) => {
    const crowd = startStroll(detail, {}, block(0, 0, 4, 4, 60));
    for (let y = -8; y < 8; y++) crowd.addWallTile(-3, y);
    const homes = spots(crowd);
    const frames = film(crowd, 60);
    homes.forEach((home, k) => {
      const path = frames.map((all) => all[k]);
      expect(Math.max(...path.map((one) => apart(one, home)))).toBeLessThan(640);
      expect(mean(path.map(paceOf))).toBeGreaterThan(20);
      expect(path.some((one) => paceOf(one) === 0)).toBe(true);
      expect(path.some(({ x, y }) => crowd.isBlocked({ x, y }))).toBe(false);
    });
  });

  it.each(['left', 'right'] as const)('passes on its own side on open ground (%s)', (side) => {
    class Crossing extends PedestrianMovement {
      protected override choosePlace(m: MoveContext) {
        return Number(m.x < 0);
      }
    }
    const movement = new Crossing({ places: line(-500, 0, 500, 0).points, placeRadius: 0, side });
    const frames = film(startCrowd('far', { movement, speed: 100 }, [-500, 0, 0, 500, 0, 0]), 8);
    const [eastbound, westbound] = frames.find(([a, b]) => a.x >= b.x)!;
    expect((eastbound.y - westbound.y) * (side === 'left' ? 1 : -1)).toBeGreaterThan(25);
  });
});
