import { describe, expect, it } from 'vitest';
import { heightfieldGround, SwarmMovement, type MoveContext, type Vector2 } from '../../src/index.js';
import {
  apart,
  block,
  DETAILS,
  mean,
  middleOf,
  nearestGaps,
  paceOf,
  quantile,
  run,
  spots,
  spreadOf,
  startCrowd,
  type Detail,
  type Spot,
} from './classRuns.js';

const ORIGIN = { x: 0, y: 0 };
const RADIUS = 10;

function startSwarm(detail: Detail, movement: SwarmMovement) {
  return startCrowd(detail, { movement, speed: 250, speedVariation: 0.1, radius: RADIUS }, block(900, 0, 8, 8, 50));
}

/** The mean cosine between the headings of all pairs within 100 of each other. */
function alignmentOf(all: Spot[]) {
  const cosine = (a: Spot, b: Spot) => (a.vx * b.vx + a.vy * b.vy) / (paceOf(a) * paceOf(b));
  return mean(all.flatMap((a) => all.filter((b) => a !== b && apart(a, b) < 100).map((b) => cosine(a, b))));
}

/** Means over ten seconds of settled flight. */
function measure(detail: Detail, movement: SwarmMovement) {
  const crowd = startSwarm(detail, movement);
  run(crowd, 15);
  const frames: Spot[][] = [];
  run(crowd, 10, (all) => frames.push(all), 30);
  const over = (value: (all: Spot[]) => number) => mean(frames.map(value));
  return {
    spread: over((all) => quantile(spreadOf(all), 0.9)),
    alignment: over(alignmentOf),
    closest: over((all) => Math.min(...nearestGaps(all))),
    gap: over((all) => quantile(nearestGaps(all), 0.5)),
    orbit: over((all) => mean(all.map((one) => apart(one, ORIGIN)))),
    slowest: over((all) => Math.min(...all.map(paceOf))),
    heights: frames.flat().map(({ z }) => z),
  };
}

describe('SwarmMovement', () => {
  it.each(DETAILS)('stays together, aligned, apart and at its height round its target (%s)', (detail) => {
    const flight = measure(detail, new SwarmMovement({ target: ORIGIN }));
    expect(flight.spread).toBeLessThan(350);
    expect(flight.alignment).toBeGreaterThan(0.9);
    expect(flight.closest).toBeGreaterThan(2 * RADIUS);
    expect(flight.orbit).toBeGreaterThan(0.75 * 300);
    expect(flight.orbit).toBeLessThan(1.25 * 300);
    expect(flight.slowest).toBeGreaterThan(100);
    expect(Math.min(...flight.heights)).toBeGreaterThan(89);
    expect(Math.max(...flight.heights)).toBeLessThan(151);
  });

  it('answers to its options', () => {
    const tuned = (options: object) => measure('near', new SwarmMovement({ target: ORIGIN, ...options }));
    const usual = tuned({});
    expect(tuned({ separation: 0 }).gap).toBeLessThan(0.5 * usual.gap);
    expect(tuned({ spacing: 70 }).gap).toBeGreaterThan(1.4 * usual.gap);
    expect(tuned({ orbitRadius: 700 }).orbit).toBeGreaterThan(1.6 * usual.orbit);
    expect(tuned({ attraction: 0 }).orbit).toBeGreaterThan(4 * usual.orbit);
    expect(tuned({ cohesion: 4 }).gap).toBeLessThan(usual.gap);
  });

  it('follows a player over a wall, and up a hill', () => {
    const crowd = startSwarm('mixed', new SwarmMovement({ height: 200, heightVariation: 0 }));
    const heights = Float32Array.of(0, 0, 500, 500, 0, 0, 500, 500);
    crowd.addGround(heightfieldGround({ heights, cols: 4, rows: 2, cellSize: 2000, origin: { x: -500, y: -1000 } }));
    for (let y = -50; y < 50; y++) crowd.addWallTile(50, y);
    const player = { x: 4500, y: 0 };
    crowd.setPlayers([{ position: player }]);
    run(crowd, 35);
    for (const one of spots(crowd)) {
      expect(apart(one, player)).toBeLessThan(700);
      expect(one.z).toBeCloseTo(700, -1);
    }
  });

  it('circles where it began when there is neither target nor player', () => {
    const crowd = startSwarm('far', new SwarmMovement());
    const start = middleOf(spots(crowd));
    run(crowd, 40, (all) => expect(apart(middleOf(all), start)).toBeLessThan(450), 60);
    expect(mean(spots(crowd).map(paceOf))).toBeGreaterThan(150);
  });

  it('lets a subclass move the target', () => {
    class Migrating extends SwarmMovement {
      protected override findTarget(m: MoveContext, target: Vector2) {
        target.x = 0;
        target.y = 100 * m.time;
      }
    }
    const crowd = startSwarm('far', new Migrating());
    run(crowd, 30);
    expect(apart(middleOf(spots(crowd)), { x: 0, y: 3000 })).toBeLessThan(500);
  });
});
