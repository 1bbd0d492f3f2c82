import { describe, expect, it } from 'vitest';
import { fullestCell, overlapWithin, siege } from '../../bench/sections/massScenes.js';
import { distanceTo } from '../../src/base/rects.js';
import { CrowdActor, HordeMovement, MassView } from '../../src/index.js';
import { AT_ORIGIN, block, clearanceMeter, crowdOf, placeOf, run, Scripted } from './support.js';

function horde(places: number[][], kind = {}, actor?: CrowdActor) {
  const crowd = crowdOf({ movement: new HordeMovement(), ...kind }, places, actor);
  crowd.setPlayers(AT_ORIGIN);
  return crowd;
}

const distancesOf = (crowd: CrowdActor) =>
  Array.from({ length: crowd.getAgentCount() }, (_, index) => Math.hypot(...placeOf(crowd, index)));

it.each([
  ['near the player', 600, 45],
  ['far from the player', 6000, 110],
])('closes in round a U-shaped wall %s', (_, x, seconds) => {
  const crowd = horde(block(x + 300, -250, 10, 10, 50));
  crowd.addObstacle({ minX: x, maxX: x + 40, minY: -600, maxY: 600 });
  for (const y of [-600, 560]) crowd.addObstacle({ minX: x, maxX: x + 800, minY: y, maxY: y + 40 });
  const clearance = clearanceMeter(crowd);
  for (let tenth = 0; tenth < seconds * 10; tenth++) {
    run(crowd, 0.1);
    expect(clearance()).toBeGreaterThan(14);
  }
  expect(Math.max(...distancesOf(crowd))).toBeLessThan(350);
});

describe('among exact obstacles', () => {
  it.each([
    ['at a walk', 100, 500],
    // At this speed they overshoot the player, and swing to and fro.
    ['faster than a nav cell a step', 7000, 3000],
  ])('closes in from afar round a U-shaped wall, and is never in it, %s', (_, speed, within) => {
    const crowd = horde(block(6300, -250, 10, 10, 50), {}, new CrowdActor({ speed }));
    const walls = [
      { minX: 6003, maxX: 6011, minY: -600, maxY: 600 },
      ...[-600, 592].map((y) => ({ minX: 6003, maxX: 6800, minY: y, maxY: y + 8 })),
    ];
    for (const wall of walls) crowd.addObstacle(wall, { exact: true });
    const roundedWall = new Set<number>();
    let nearest = Infinity;
    run(crowd, 11_000 / speed + 20, () => {
      const places = crowd.getAgentPositions();
      for (let index = 0; index < 100; index++) {
        const [x, y] = places.subarray(3 * index);
        for (const wall of walls) nearest = Math.min(nearest, distanceTo(wall, x, y));
        if (x > 6800 || Math.abs(y) > 600) roundedWall.add(index);
      }
    });
    expect(nearest).toBeGreaterThan(14);
    expect(roundedWall.size).toBe(100);
    expect(Math.max(...distancesOf(crowd))).toBeLessThan(within);
  });

  it('is told the way only within 96 tiles, as among tiles, unless it asks for the long one', () => {
    const known = new Map<number, boolean[]>();
    const movement = new Scripted((m) => known.set(m.x, [m.wayToPlayer, m.longWayToPlayer].map(Boolean)));
    const crowd = horde(block(1000, 0, 2, 1, 8000), { movement });
    crowd.addObstacle({ x: 500, y: 0, radius: 100 }, { exact: true });
    run(crowd, 2);
    expect(Object.fromEntries(known)).toEqual({ 1000: [true, true], 9000: [false, true] });
  });
});

it('finds its way through a maze of one-tile doors', () => {
  const crowd = horde(block(900, -60, 3, 4, 40));
  for (const [x, door] of [
    [5, 8],
    [10, -8],
    [15, 8],
  ])
    for (let y = -12; y <= 12; y++) if (y !== door) crowd.addWallTile(x, y);
  run(crowd, 45);
  expect(Math.max(...distancesOf(crowd))).toBeLessThan(130);
});

it('surrounds a player that it comes at from one side, without walking through it', () => {
  const crowd = horde(block(600, -200, 15, 10, 45));
  crowd.setPlayers([{ position: { x: 0, y: 0 }, radius: 40 }]);
  run(crowd, 30, () => expect(crowd.getAgentsInRadius({ x: 0, y: 0 }, 53)).toHaveLength(0));
  const behind = crowd.getAgentsInRect({ minX: -999, maxX: 0, minY: -999, maxY: 999 });
  expect(behind.length).toBeGreaterThan(45);
  expect(new MassView(crowd).getAgentsTouchingPlayer(0).length).toBeGreaterThan(7);
  expect(overlapWithin(crowd.getAgentPositions(), 1500)).toBeLessThan(0.05);
});

it.each([0, 20, 40])('does not queue behind idle agents that stand in its way, from %d to the side', (y) => {
  const crowd = horde([[420, y]]);
  crowd.spawnAgentGrid({ x: 250, y: -128 }, 4, 9, 32);
  run(crowd, 10);
  expect(distancesOf(crowd)[0]).toBeLessThan(40);
});

it('neither overlaps near the player nor overfills a cell beyond', () => {
  const crowd = siege(3000, new HordeMovement(), new CrowdActor({ detailDistance: 400 }));
  run(crowd, 15);
  expect(crowd.getAgentsInRadius({ x: 0, y: 0 }, 1200).length).toBeGreaterThan(2900);
  expect(overlapWithin(crowd.getAgentPositions(), 400)).toBeLessThan(0.15);
  expect(fullestCell(crowd.getAgentPositions(), 530)).toBeLessThanOrEqual(11);
});

it('spreads out a far pile', () => {
  const crowd = horde(block(9000, 9000, 20, 20, 0));
  crowd.setPlayers([]);
  run(crowd, 30);
  expect(fullestCell(crowd.getAgentPositions(), 0)).toBeLessThanOrEqual(11);
});

it('keeps to its sight range and its stop distance', () => {
  const crowd = horde(
    [
      [500, 0],
      [0, 900],
    ],
    { movement: new HordeMovement({ sightRange: 800, stopDistance: 100 }) },
  );
  run(crowd, 8);
  expect(distancesOf(crowd).map(Math.round)).toEqual([130, 900]);
});

it('moves the same in metres with y up', () => {
  const [plain, scaled] = [1, 0.01].map((unitScale) => {
    const crowd = new CrowdActor({}, { unitScale, upAxis: unitScale === 1 ? 'z' : 'y' });
    const triple = (x: number, y: number) => (unitScale === 1 ? [x, y, 0] : [x * unitScale, 0, y * unitScale]);
    for (let y = -5; y < 9; y++) crowd.addWallTile(20, y);
    crowd.spawnAgents(triple(2000, 100), crowd.defineKind({ movement: new HordeMovement() }));
    const [x, y, z] = triple(0, 50);
    crowd.setPlayers([{ position: { x, y, z } }]);
    run(crowd, 18);
    return placeOf(crowd).map((value) => value / unitScale);
  });
  expect(plain[0]).toBeLessThan(400);
  expect(Math.hypot(plain[0] - scaled[0], plain[1] - scaled[2])).toBeLessThan(2);
});

describe.each([1500, 0])('with a detail distance of %i', (detailDistance) => {
  function rampart(flags: object) {
    const crowd = horde([[700, 50]], { canClimb: true }, new CrowdActor({ detailDistance }));
    crowdOf({ movement: new HordeMovement() }, [[700, -50]], crowd);
    const wall = { minX: 400, maxX: 480, minY: -3000, maxY: 3000 };
    crowd.addObstacle(wall);
    crowd.setNavCellFlags(wall, { canClimb: true, height: 200, ...flags });
    let seconds = 0;
    const heightsOnWall = new Set<number>();
    run(crowd, 15, () => {
      const [x, y, z] = placeOf(crowd);
      if (crowd.isBlocked({ x, y })) heightsOnWall.add(Math.round(z));
      if (Math.hypot(x, y, z) > 40) seconds += 1 / 60;
      expect(placeOf(crowd, 1)[0]).toBeGreaterThan(494);
    });
    return { seconds, heightsOnWall: [...heightsOnWall], height: placeOf(crowd)[2] };
  }

  it('a climber alone goes over a climbable wall, at its height, and is down sooner where it may fall', () => {
    const [climbed, fallen] = [rampart({}), rampart({ canFall: true })];
    for (const { heightsOnWall, height } of [climbed, fallen]) {
      expect(heightsOnWall).toEqual([200]);
      expect(height).toBeCloseTo(0, 1);
    }
    expect(climbed.seconds).toBeLessThan(12);
    expect(fallen.seconds).toBeLessThan(climbed.seconds - 1);
    expect(rampart({ canClimb: false }).heightsOnWall).toEqual([]);
  });

  it('goes over a cliff only where it may fall', () => {
    const crowd = horde([], {}, new CrowdActor({ detailDistance, snapToGround: true }));
    crowd.addGround({ trace: (x, _y, _top, _bottom, hit) => ((hit.z = x >= 400 ? 300 : 0), true) });
    crowd.spawnAgents([700, 0, 300], 0);
    run(crowd, 8);
    expect(placeOf(crowd)[2]).toBe(300);
    crowd.setNavCellFlags({ minX: 400, maxX: 500, minY: -900, maxY: 900 }, { canFall: true });
    run(crowd, 10);
    expect(distancesOf(crowd)[0]).toBeLessThan(40);
  });
});
