import { addComponent, addEntity, createWorld } from 'bitecs';
import { describe, expect, it } from 'vitest';
import * as Crowds from '../../src/index.js';
import { CrowdActor, CrowdError, HordeMovement, MassView } from '../../src/index.js';
import { AT_ORIGIN, block, crowdOf, DT, heading, placeOf, run, Scripted } from './support.js';

describe('kinds', () => {
  it('set speed, radius, team and scale, without a movement too', () => {
    const crowd = crowdOf({ speed: 90, speedVariation: 0.2, radius: 20, team: 200, scale: 2 }, block(0, 0, 20, 20, 50));
    crowd.spawnAgent({ x: -100, y: 0 });
    run(crowd, 0.5);
    const speeds = crowd.getAgentSpeeds(crowd.getAgentsOfKind(0));
    expect([Math.min(...speeds), Math.max(...speeds)].map(Math.round)).toEqual([72, 108]);
    expect([...crowd.getAgentKinds([0, 400])]).toEqual([0, -1]);
    expect([...crowd.getAgentRadii([0, 400])]).toEqual([20, 15]);
    expect([...crowd.getAgentTeams([0, 400])]).toEqual([200, 0]);
    expect([crowd.getAgentTransforms([0])[0], crowd.getAgentTransforms([400])[0]]).toEqual([2, 1]);
    expect(placeOf(crowd, 1)).toEqual([50, 0, 0]);
  });

  it('end a life after its lifetime, or when the class says so', () => {
    const crowd = crowdOf({ lifetime: 1 }, [[0, 0]]);
    crowdOf({ movement: new Scripted((m) => m.age > 2 && m.remove()) }, [[100, 0]], crowd);
    const removals: number[] = [];
    crowd.on('agentsRemoved', () => removals.push(crowd.getStepCount()));
    run(crowd, 0.5);
    crowd.spawnAgents([200, 0, 0], 0);
    run(crowd, 2);
    expect(removals.slice(0, 2)).toEqual([61, 91]);
    expect(removals[2]).toBeGreaterThan(120);
    expect(crowd.getAgentCount()).toBe(0);
  });

  it.each([
    [{ speed: NaN }, 'kind.speed'],
    [{ speedVariation: 2 }, 'kind.speedVariation'],
    [{ movement: HordeMovement }, 'kind.movement'],
    [{ movement: { move() {} } }, 'kind.movement'],
    [{ animations: [[]] }, 'kind.animations[0]'],
    [{ customData: ['1'] }, 'kind.customData'],
    [{ sped: 1 }, 'sped'],
    [{ name: 'taken' }, 'kind.name'],
  ])('refuse %j by name, and change nothing', (options, name) => {
    const crowd = crowdOf({ name: 'taken' }, [[0, 0]]);
    const before = crowd.hash();
    expect(() => crowd.defineKind(options as never)).toThrow(name);
    expect(() => crowd.spawnAgents([0, 0, 0], 1)).toThrow(CrowdError);
    expect(() => crowd.setPlayers([...AT_ORIGIN, { position: { x: NaN, y: 0 } }])).toThrow('players[1].position.x');
    expect(() => crowd.setNavCellFlags({ minX: 0, minY: 0, maxX: -1, maxY: 0 }, {})).toThrow('rect.maxX');
    expect(crowd.hash()).toBe(before);
  });

  it("work by entity, on the game's own entities too", () => {
    const world = createWorld();
    const crowd = Crowds.createCrowd(world);
    const kind = Crowds.defineKind(crowd, { movement: heading(100, 0) });
    const [spawned] = Crowds.spawnAgents(crowd, [0, 100, 0], kind);
    const own = addEntity(world);
    addComponent(world, own, crowd.components.Position);
    addComponent(world, own, crowd.components.Agent);
    Crowds.setAgentsKind(crowd, [own], kind);
    for (let tick = 0; tick < 60; tick++) Crowds.crowdSystem(crowd, DT);
    expect([...Crowds.getAgentsOfKind(crowd, kind)]).toEqual([spawned, own]);
    expect([...Crowds.getMovedAgents(crowd)]).toEqual([spawned, own]);
    expect(crowd.components.Position.x[own]).toBeCloseTo(100, 1);
  });

  it('are spawned round the players by weight, off the walls', () => {
    const crowd = new CrowdActor();
    for (const spawnWeight of [3, 1, 0]) crowd.defineKind({ spawnWeight });
    crowd.setPlayers([4, 1, 0].map((spawnWeight, k) => ({ position: { x: 9000 * k, y: 0 }, spawnWeight })));
    crowd.addObstacle({ minX: 0, minY: 0, maxX: 2000, maxY: 2000 });
    expect(new MassView(crowd).spawnAroundPlayers(2000, { minDistance: 500, maxDistance: 1500 })).toHaveLength(2000);
    const within = (x: number, radius: number) => crowd.getAgentsInRadius({ x, y: 0 }, radius).length;
    expect([0, 1, 2].map((kind) => Math.round(crowd.getAgentsOfKind(kind).length / 100))).toEqual([15, 5, 0]);
    expect([0, 9000, 18000].map((x) => Math.round(within(x, 1501) / 100))).toEqual([16, 4, 0]);
    expect(within(0, 499)).toBe(0);
    expect(crowd.getAgentsInRect({ minX: 0, minY: 0, maxX: 2000, maxY: 2000 })).toHaveLength(0);
  });
});

describe('what a renderer gets', () => {
  it('animations with a clip for each agent, and custom floats, each change reported after one tick', () => {
    const movement = new Scripted((m) => {
      if (m.index !== 1 || m.age < 0.5) return;
      m.setAnimation(1);
      m.setCustomData(1, 9);
    });
    const crowd = crowdOf({ movement, animations: [[10, 11, 12], [20]], customData: [1, 2] }, block(0, 0, 30, 1, 200));
    const mass = new MassView(crowd);
    expect(new Set(mass.getAgentAnimationClips())).toEqual(new Set([10, 11, 12]));
    mass.setAgentsAnimation([4], 1);
    const reports: number[][][] = [];
    run(crowd, 2, () => reports.push([[...mass.getAgentsWithNewAnimation()], [...mass.getAgentsWithNewCustomData()]]));
    expect(reports.filter((report) => report.flat().length > 0)).toEqual([
      [[4], []],
      [[1], [1]],
    ]);
    expect([...mass.getAgentAnimationClips([1, 4])]).toEqual([20, 20]);
    expect(mass.getAgentAnimationStarts([1])[0]).toBeGreaterThanOrEqual(0.5);
    expect([...mass.getAgentCustomData(1, [0, 1]), ...mass.getAgentCustomData(0, [1])]).toEqual([2, 9, 1]);
  });

  it('exactly the agents that moved, and those that changed cell', () => {
    const crowd = crowdOf({ movement: heading(70, 30) }, block(1000.5, 0.5, 12, 3, 137));
    crowdOf(
      { movement: heading(0, 0) },
      [
        [-500, 0],
        [-5000, 0],
      ],
      crowd,
    );
    crowd.spawnAgent({ x: 1, y: -901 });
    crowd.setAgentTarget(38, { x: 9000, y: -950 });
    crowd.setPlayers(AT_ORIGIN);
    const mass = new MassView(crowd);
    run(crowd, 0.5);
    let before = crowd.getAgentPositions();
    run(crowd, 3, () => {
      const now = crowd.getAgentPositions();
      const differing = (of: (value: number) => number) =>
        [...Array(39).keys()].filter((k) => [0, 1].some((axis) => of(now[3 * k + axis]) !== of(before[3 * k + axis])));
      expect([...mass.getMovedAgents()]).toEqual(differing((value) => value));
      expect([...mass.getAgentsInNewCell()]).toEqual(differing((value) => Math.floor(value / 100)));
      before = now;
    });
  });
});

describe('proxies', () => {
  function watched() {
    const crowd = crowdOf({ movement: heading(-100, 0), proxyDistance: 300 }, [
      [400, 100],
      [5000, 0],
    ]);
    crowd.setPlayers(AT_ORIGIN);
    const log: string[] = [];
    crowd.on('agentsProxied', (indices) => log.push(`+${indices}`));
    crowd.on('agentsUnproxied', (indices) => log.push(`-${indices}`));
    return { crowd, log, mass: new MassView(crowd) };
  }

  it('are made near a player, driven by the game, and given back', () => {
    const { crowd, log, mass } = watched();
    run(crowd, 3);
    expect(log).toEqual(['+0']);
    expect(Math.hypot(...placeOf(crowd))).toBeGreaterThan(295);
    crowd.setAgentsPosition([0], [0, 200, 70]);
    run(crowd, 1);
    expect(placeOf(crowd)).toEqual([0, 200, 70]);
    mass.keepAsProxy([0], true);
    crowd.setAgentsPosition([0], [0, 9000, 0]);
    run(crowd, 1);
    expect([...mass.getProxyAgents()]).toEqual([0]);
    mass.keepAsProxy([0], false);
    run(crowd, 1);
    expect(log).toEqual(['+0', '-0']);
    expect(placeOf(crowd)[0]).toBeLessThan(-90);
  });

  it('are made at an impact, for a while', () => {
    const { crowd, log, mass } = watched();
    expect([...mass.proxyImpact({ x: 5000, y: 0 }, 50, 0.5)]).toEqual([1]);
    run(crowd, 0.45);
    expect([log.join(), placeOf(crowd, 1)[0]]).toEqual(['+1', 5000]);
    run(crowd, 0.3);
    expect(log).toEqual(['+1', '-1']);
  });
});

describe('the nav map', () => {
  it('follows walls, flags, ground and occupants, and packs them as documented', () => {
    const crowd = crowdOf({ movement: heading(0, 1) }, [
      [-50, -50],
      [-60, -90],
    ]);
    const mass = new MassView(crowd);
    run(crowd, 0.1);
    expect(mass.getNavCell(-1, -1)).toMatchObject({
      col: -1,
      row: -1,
      x: -50,
      occupancy: 2,
      direction: 2,
      low: 2 | (2 << 16),
    });
    expect(mass.getNavCell(450, 150)).toMatchObject({ blocked: false, height: 0, direction: -1 });

    const remove = crowd.addObstacle({ minX: 400, maxX: 480, minY: 0, maxY: 800 });
    crowd.setNavCellFlags({ minX: 400, maxX: 500, minY: 100, maxY: 200 }, { canFall: true });
    crowd.addGround({ trace: (x, _y, _top, _bottom, hit) => ((hit.z = x / 450), true) });
    const cell = mass.getNavCell(450, 150);
    expect(cell).toMatchObject({ blocked: true, canFall: true, canClimb: false, height: 1, high: 0x3f800000 });
    expect(cell.low & 0xfff).toBe(0xb00);
    // Walking toward +x into the side that faces -x, the near end is toward -y here and toward +y further on.
    expect([cell.flowHint(2), mass.getNavCell(450, 650).flowHint(2), cell.flowHint(0)]).toEqual([-1, 1, 1]);
    expect(mass.getNavCell(450, 250).canFall).toBe(false);
    expect(mass.getNavBounds()).toEqual({ minX: -100, minY: -100, maxX: 500, maxY: 800 });
    remove();
    expect(mass.getNavCell(450, 150).blocked).toBe(false);

    crowd.setNavBounds({ minX: 0, minY: 0, maxX: 1000, maxY: 1000 });
    expect(mass.getNavCell(1e9, -5000)).toMatchObject({ col: 9, row: 0 });
  });

  it('shows a class the last cell and the fan ahead', () => {
    const seen = new Set<string>();
    const movement = new Scripted((m) => {
      m.predictedMovement.y = 100;
      const cells = [m.lastCell, m.cell, m.cellAheadLeft, m.cellAhead, m.cellAheadRight];
      seen.add(cells.map(({ col, row }) => `${col},${row}`).join(' '));
    });
    run(crowdOf({ movement }, [[50, 50]]), 1);
    expect(seen).toContain('0,0 0,1 -1,2 0,2 1,2');
  });

  it('takes no more memory for agents that are far apart, or have come a long way', () => {
    const crowd = crowdOf({ movement: heading(9000, 0), speed: 9000 }, block(-900_000, -900_000, 1, 50, 36_000));
    run(crowd, 3);
    const before = crowd.getStats().agentBytes;
    run(crowd, 20);
    expect(before).toBeLessThan(1e6);
    expect(crowd.getStats().agentBytes).toBeLessThan(before * 1.3);
  });
});
