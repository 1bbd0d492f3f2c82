import { createWorld, removeEntity } from 'bitecs';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../scenes/random.js';
import { CrowdActor, CrowdError, heightfieldGround, Movement } from '../../src/index.js';
import { AT_ORIGIN, block, clearanceMeter, crowdOf, DT, heading, placeOf, run, Scripted } from './support.js';

describe('time slicing', () => {
  it.each([30, 50, 60, 144, 0])('moves near agents every step and far ones within the interval, at %i Hz', (rate) => {
    const deltas: number[][] = [[], [], []];
    const movement = new Scripted((m) => deltas[m.index]?.push(m.deltaSeconds));
    const crowd = crowdOf({ movement }, [[500, 0], [2500, 0], ...block(9000, 0, 8, 8, 200)]);
    crowd.setPlayers(AT_ORIGIN);
    const random = seededRandom(1);
    let seconds = 0;
    let ticks = 0;
    for (; seconds < 20; ticks++) {
      const dt = rate ? 1 / rate : 0.008 + random.next() * 0.025;
      crowd.simTick(dt);
      seconds += dt;
    }
    expect(deltas[0]).toHaveLength(ticks);
    expect(deltas[1].length).toBeGreaterThan(deltas[2].length);
    expect(deltas[2].length).toBeLessThan(20 * 4 * (rate ? 1.15 : 1.6));
    for (const own of deltas) {
      expect(Math.max(...own)).toBeLessThanOrEqual(0.25);
      expect(seconds - own.reduce((sum, delta) => sum + delta)).toBeLessThan(0.25);
      expect(seconds - own.reduce((sum, delta) => sum + delta)).toBeGreaterThan(-0.001);
    }
  });

  it('spreads the far moves evenly over the ticks', () => {
    let calls = 0;
    const crowd = crowdOf({ movement: new Scripted(() => calls++) }, block(0, 0, 30, 50, 200));
    run(crowd, 0.5);
    calls = 0;
    run(crowd, 1, () => {
      expect(calls).toBe(100);
      calls = 0;
    });
  });

  it('shows no jump where the detail level changes', () => {
    const crowd = crowdOf({ movement: heading(100, 0) }, [[-3300, 300]]);
    crowd.setPlayers(AT_ORIGIN);
    let [before] = placeOf(crowd);
    let worst = 0;
    let wasNear = false;
    run(crowd, 60, () => {
      const [x] = placeOf(crowd);
      worst = Math.max(worst, Math.abs(x - before - 100 * DT));
      wasNear ||= crowd.getStats().awakeAgents > 0;
      before = x;
    });
    expect(wasNear).toBe(true);
    expect(worst).toBeLessThan(0.01);
  });

  it('gives full detail to the nearest maxDetailAgents', () => {
    const near = new Set<number>();
    const movement = new Scripted((m) => m.isNear && near.add(m.index));
    const crowd = crowdOf({ movement }, block(100, 0, 20, 1, 60), new CrowdActor({ maxDetailAgents: 5 }));
    crowd.setPlayers(AT_ORIGIN);
    run(crowd, 1);
    expect([...near].sort()).toEqual([0, 1, 2, 3, 4]);
  });

  it('skips a class without movement, and takes it up when it has some', () => {
    const movement = heading(100, 0);
    let isOn = false;
    movement.hasMovement = () => isOn;
    const crowd = crowdOf({ movement }, [[0, 0]]);
    run(crowd, 1);
    expect(placeOf(crowd)).toEqual([0, 0, 0]);
    isOn = true;
    run(crowd, 1);
    expect(placeOf(crowd)[0]).toBeGreaterThan(70);
    isOn = false;
    run(crowd, 1);
    expect([...crowd.getAgentVelocities()]).toEqual([0, 0, 0]);
    expect([new Movement().hasMovement(), heading(0, 0).hasMovement()]).toEqual([false, true]);
  });
});

describe.each([
  ['near', AT_ORIGIN],
  ['far', []],
])('a %s agent', (_, players) => {
  const walker = (places = [[0, 300]], actor?: CrowdActor) => {
    const crowd = crowdOf({ movement: heading(500, 0) }, places, actor);
    crowd.setPlayers(players);
    return crowd;
  };

  it('keeps to its speed, and says how it moves', () => {
    const crowd = walker();
    run(crowd, 3);
    expect(placeOf(crowd)[0]).toBeGreaterThan(280);
    expect(placeOf(crowd)[0]).toBeLessThan(300.5);
    expect(crowd.getAgentVelocities()[0]).toBeCloseTo(100, 1);
  });

  it('follows an order, and goes back to its class when that ends', () => {
    const crowd = walker();
    const arrivals: number[][] = [];
    crowd.on('agentsReachedGoal', () => arrivals.push(placeOf(crowd)));
    run(crowd, 1);
    crowd.setAgentTarget(0, { x: -200, y: 500 });
    run(crowd, 10);
    expect(arrivals).toHaveLength(1);
    expect(Math.hypot(arrivals[0][0] + 200, arrivals[0][1] - 500)).toBeLessThan(11);
    expect(placeOf(crowd)[0]).toBeGreaterThan(200);
  });

  it.each([
    ['held', (crowd: CrowdActor, isOn: boolean) => crowd.setAgentsHold([0], isOn)],
    ['inactive', (crowd: CrowdActor, isOn: boolean) => crowd.setAgentsActive([0], !isOn)],
    ['frozen', (crowd: CrowdActor, isOn: boolean) => crowd.setAgentsSpeed([0], isOn ? 0 : -1)],
  ])('stands while %s', (_, set) => {
    const crowd = walker();
    run(crowd, 1);
    set(crowd, true);
    const before = placeOf(crowd);
    run(crowd, 1);
    expect(placeOf(crowd)).toEqual(before);
    set(crowd, false);
    run(crowd, 1);
    expect(placeOf(crowd)[0]).toBeGreaterThan(before[0] + 80);
  });

  it.each([1, 40_000])("honours the game's writes among %i", (count) => {
    const crowd = walker([[0, 300], ...block(0, 5000, 200, Math.floor(count / 200), 200)]);
    const { Position, Velocity, Speed } = crowd.components;
    const entity = crowd.getAgentEntity(0);
    run(crowd, 0.3);
    Position.y[entity] = -400;
    crowd.simTick(DT);
    expect(placeOf(crowd)[1]).toBe(-400);
    Speed.value[entity] = 20;
    run(crowd, 0.6);
    expect(Velocity.x[entity]).toBeCloseTo(20, 1);
    Velocity.y[entity] = -300;
    run(crowd, 1);
    expect(placeOf(crowd)[1]).toBeLessThan(-450);
    Position.x[entity] = NaN;
    expect(() => crowd.simTick(DT)).toThrow(`Position of entity ${entity}`);
    expect(placeOf(crowd).every(Number.isFinite)).toBe(true);
  });

  it('stops at a wall that appears just before it', () => {
    const crowd = walker([[0, 300]]);
    run(crowd, 0.52);
    crowd.addObstacle({ minX: 80, maxX: 120, minY: 0, maxY: 600 });
    const clearance = clearanceMeter(crowd);
    run(crowd, 2, () => expect(clearance()).toBeGreaterThan(14.9));
    expect(placeOf(crowd)[0]).toBeCloseTo(65, 0);
    expect(Math.abs(crowd.getAgentVelocities()[0])).toBeLessThan(0.5);
  });

  it.each([100, 3000])('never enters a wall, darting about at %i', (speed) => {
    const movement = new Scripted((m) => {
      m.predictedMovement.x = (m.trait(m.step >> 6) - 0.5) * 1e4;
      m.predictedMovement.y = (m.trait(~m.step >> 6) - 0.5) * 1e4;
    });
    const crowd = crowdOf({ movement, speed }, block(-500, -500, 10, 10, 100));
    crowd.setPlayers(players);
    const random = seededRandom(speed);
    const blocked = Uint8Array.from({ length: 1600 }, () => Number(random.next() < 0.2));
    for (let k = 0; k < 1600; k++)
      if (blocked[k] || k < 40 || k >= 1560 || (k + 1) % 40 < 2)
        crowd.addWallTile((k % 40) - 20, Math.floor(k / 40) - 20);
    const clearance = clearanceMeter(crowd);
    let least = Infinity;
    run(crowd, 8, () => (least = Math.min(least, clearance())));
    expect(least).toBeGreaterThan(14);
    expect(crowd.getAgentsInRect({ minX: -800, minY: -800, maxX: 800, maxY: 800 })).toHaveLength(100);
  });

  it('is snapped to the ground, unless it flies, and then passes over walls', () => {
    const crowd = walker([[0, 300]], new CrowdActor({ snapToGround: true }));
    crowdOf({ movement: heading(100, 0, 50, { flies: true }) }, [[0, 500]], crowd);
    crowd.addGround(heightfieldGround({ heights: [0, 100, 0, 100], cols: 2, rows: 2, cellSize: 1000 }));
    crowd.addObstacle({ minX: 80, maxX: 160, minY: 440, maxY: 600 });
    run(crowd, 3);
    expect(placeOf(crowd)[2]).toBeCloseTo(placeOf(crowd)[0] / 10, 1);
    expect(placeOf(crowd, 1).map(Math.round)).toEqual([300, 500, 150]);
  });

  it('is carried upward too, for as long as its class says', () => {
    const crowd = crowdOf({ movement: new Scripted((m) => (m.predictedMovement.z = m.z < 49.9 ? 50 : 0)) }, [[0, 300]]);
    crowd.setPlayers(players);
    run(crowd, 3);
    expect(placeOf(crowd)[2]).toBeGreaterThan(49.9);
    expect(placeOf(crowd)[2]).toBeLessThan(63);
  });

  it('is not pushed off a path that it keeps to', () => {
    const crowd = crowdOf({ movement: heading(100, 0, 0, { keepsToPath: true }) }, [[-200, 300]]);
    crowd.setPlayers(players);
    crowd.spawnAgentGrid({ x: 0, y: 270 }, 3, 3, 32);
    run(crowd, 4);
    expect(placeOf(crowd).map((value) => Math.round(value * 2) / 2)).toEqual([200, 300, 0]);
  });

  it('faces and is scaled as its class says', () => {
    const movement = new Scripted((m) => {
      m.predictedMovement.x = 100;
      m.setFacing(0, 5);
      m.setScale(3);
    });
    const crowd = crowdOf({ movement }, [[0, 300]]);
    crowd.setPlayers(players);
    run(crowd, 2);
    expect(placeOf(crowd)[0]).toBeGreaterThan(180);
    expect(crowd.getAgentHeadings()[0]).toBeCloseTo(Math.PI / 2);
    expect(crowd.getAgentTransforms()[1]).toBeCloseTo(3);
  });

  it.each([
    ['throws', () => JSON.parse('{'), /JSON/],
    ['gives NaN', () => NaN, /predictedMovement/],
  ])('whose move %s is reported, and harms nobody', (_, fault, cause) => {
    let isBroken = false;
    const movement = new Scripted((m) => (m.predictedMovement.x = m.index === 1 && isBroken ? fault() : 100));
    const crowd = crowdOf({ name: 'ghoul', movement }, block(0, 300, 1, 3, 200));
    crowd.setPlayers(players);
    run(crowd, 0.5);
    isBroken = true;
    const errors: Error[] = [];
    for (let tick = 0; tick < 60; tick++) {
      try {
        crowd.simTick(DT);
      } catch (error) {
        errors.push(error as Error);
      }
    }
    expect(errors[0]).toBeInstanceOf(CrowdError);
    expect(errors[0].message).toMatch(new RegExp(`entity ${crowd.getAgentEntity(1)}.*"ghoul"`));
    expect(errors[0].message).toMatch(cause);
    expect([0, 1, 2].map((index) => placeOf(crowd, index)[0] > 130)).toEqual([true, false, true]);
  });

  it('may call the crowd from its move', () => {
    const movement = new Scripted((m) => {
      m.predictedMovement.x = 100;
      if (m.step < 20 || m.index !== 2) return;
      if (crowd.getAgentCount() === 30) crowd.spawnAgentGrid({ x: 0, y: 9000 }, 50, 50, 40);
      else if (m.step > 60) crowd.resetSimulation();
    });
    const crowd: CrowdActor = crowdOf({ movement }, block(0, 300, 1, 30, 40));
    crowd.setPlayers(players);
    run(crowd, 1);
    expect(crowd.getAgentsInRect({ minX: 80, maxX: 101, minY: 0, maxY: 2000 })).toHaveLength(30);
    run(crowd, 1);
    expect(crowd.getAgentCount()).toBe(0);
  });
});

describe('the context', () => {
  it('picks the closest player by distance ÷ weight', () => {
    const seen: number[][] = [];
    const movement = new Scripted((m) => seen.push([m.closestPlayer.x, m.closestPlayer.y, m.closestPlayerDistance]));
    const crowd = crowdOf({ movement }, [[0, 7]]);
    const look = (...players: number[][]) => {
      crowd.setPlayers(players.map(([x, chaseWeight]) => ({ position: { x, y: 7 }, chaseWeight })));
      run(crowd, 0.25);
      return seen.at(-1);
    };
    expect(look([100, 1], [-300, 4], [50, 0])).toEqual([-300, 7, 300]);
    expect(look([100, 1], [-300, 2])).toEqual([100, 7, 100]);
    expect(look([50, 0])).toEqual([0, 7, Infinity]);
    expect(look()).toEqual([0, 7, Infinity]);
  });

  it('finds the same neighbours as a plain search, through removals', () => {
    let searches = 0;
    const movement = new Scripted((m) => {
      m.predictedMovement.x = m.trait(0) * 200 - 100;
      if (m.step % 40 > 3) return;
      const all = crowd.getAgentPositions();
      const distances = Array.from({ length: all.length / 3 }, (_, k) =>
        Math.hypot(all[3 * k] - m.x, all[3 * k + 1] - m.y),
      );
      const nearest = distances.filter((distance, k) => k !== m.index && distance <= 170).sort((a, b) => a - b);
      const { count, distance } = m.neighbours(170, 5);
      expect(count).toBe(Math.min(nearest.length, 5));
      for (let k = 0; k < count; k++) expect(distance[k]).toBeCloseTo(nearest[k], 2);
      searches++;
    });
    const crowd: CrowdActor = crowdOf({ movement }, block(1000, -300, 15, 10, 83.3));
    crowd.spawnAgentGrid({ x: 1040, y: -260 }, 3, 3, 83);
    crowd.setPlayers(AT_ORIGIN);
    run(crowd, 4, () => crowd.getStepCount() % 4 === 0 && crowd.removeAgent(crowd.getStepCount() % 50));
    expect(searches).toBeGreaterThan(400);
  });

  it('draws random numbers that follow from the seed', () => {
    const drawsOf = (seed: number) => {
      const draws: number[] = [];
      const movement = new Scripted((m) => draws.push(m.random(), m.random()));
      run(crowdOf({ movement }, block(0, 0, 10, 10, 200), new CrowdActor({}, { seed })), 2);
      return draws;
    };
    const draws = drawsOf(1);
    expect(drawsOf(1)).toEqual(draws);
    expect(drawsOf(2)[0]).not.toBe(draws[0]);
    expect(new Set(draws).size).toBe(draws.length);
    expect(draws.reduce((sum, draw) => sum + draw) / draws.length).toBeCloseTo(0.5, 1);
  });
});

it.each([
  ['typed arrays', () => ({ x: new Float32Array(999), y: new Float32Array(999) })],
  ['plain arrays', () => ({ x: [], y: [], z: [] })],
  ['objects', () => []],
])("carries far agents in the game's Position of %s as in its own, whatever their entities", (_, makePosition) => {
  const [own, theirs] = [
    new CrowdActor(),
    new CrowdActor({}, { world: createWorld(), Position: makePosition() }) as unknown as CrowdActor,
  ];
  const places = [own, theirs].map((crowd) => {
    crowdOf({ movement: heading(60, 80) }, block(0, 0, 9, 9, 64), crowd);
    run(crowd, 1);
    removeEntity(crowd.world, crowd.getAgentEntity(3));
    crowd.setAgentsPosition([7], [-512, 0, 0]);
    run(crowd, 1);
    return crowd.getAgentPositions();
  });
  expect(places[0][0]).toBeCloseTo(120, 0);
  expect(places[1]).toEqual(places[0]);
});
