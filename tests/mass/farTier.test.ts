// The passes of kernel/assembly/mass, against plain arithmetic and against the turn that any agent can take.
import { addEntity, createWorld, removeEntity } from 'bitecs';
import { describe, expect, it } from 'vitest';
import { addBlocks, OwnChase } from '../../bench/sections/massScenes.js';
import { seededRandom } from '../../scenes/index.js';
import { CrowdActor, HordeMovement, type KindOptions, type MoveContext } from '../../src/index.js';
import { AT_ORIGIN, block, crowdOf, DT, run, Scripted } from './support.js';

/** A world that hands out most ids in order, and some from a shuffled list. */
function wornWorld() {
  const world = createWorld();
  const random = seededRandom(2);
  const entities = Array.from({ length: 1500 }, () => ({ entity: addEntity(world), key: random.next() }));
  for (const { entity } of entities.sort((a, b) => a.key - b.key)) removeEntity(world, entity);
  return world;
}

describe('the carry', () => {
  const arrays = () => ({ x: new Float64Array(6000), y: new Float64Array(6000) });
  it.each([
    ['entities in order', () => ({}), 1],
    ['shuffled entities', () => ({ world: wornWorld() }), 1],
    ['metres', () => ({ world: wornWorld(), unitScale: 0.02 }), 0.02],
    ["a game's own Position", () => ({ Position: arrays() }), 1],
  ])('adds each velocity, keeps what a class wrote and files everybody, with %s', (_, options, unit) => {
    const crowd = new CrowdActor({}, options());
    const { Position, Velocity } = crowd.components;
    const written = new Map<number, number>();
    const movement = new Scripted((m) => {
      m.predictedMovement.x = (m.trait(1) - 0.5) * m.speed;
      m.predictedMovement.y = (m.trait(2) - 0.5) * m.speed;
      if (m.step < 20 || m.step > 85 || m.index % 300 !== 0) return;
      const other = crowd.getAgentEntity((m.index * 7 + m.step) % 4899);
      written.set(other, (Position.x[other] = 13 * unit * m.step));
    });
    // Over a block, and no multiple of four.
    const places = block(-5000, -5000, 71, 69, 150).map((place) => place.map((value) => value * unit));
    crowdOf({ movement }, places, crowd);
    const entities = places.map((_, index) => crowd.getAgentEntity(index));
    let [worst, writes] = [0, 0];
    for (let tick = 0; tick < 90; tick++) {
      const [x, y] = [Position.x.slice(), Position.y.slice()];
      crowd.simTick(DT);
      for (const entity of entities) {
        const seconds = written.has(entity) ? 0 : DT;
        const offX = Position.x[entity] - (written.get(entity) ?? x[entity]) - Velocity.x[entity] * seconds;
        const offY = Position.y[entity] - y[entity] - Velocity.y[entity] * seconds;
        worst = Math.max(worst, Math.abs(offX), Math.abs(offY));
      }
      writes += written.size;
      written.clear();
    }
    expect(writes).toBeGreaterThan(50);
    expect(worst / unit).toBeLessThan(0.51 / 1024);

    const cellOf = (entity: number) =>
      [Position.x, Position.y].map((axis) => Math.floor(Math.round((axis[entity] / unit) * 1024) / 102_400)).join();
    const counts = new Map<string, number>();
    for (const entity of entities) counts.set(cellOf(entity), (counts.get(cellOf(entity)) ?? 0) + 1);
    const misfiled = entities.filter(
      (entity) => crowd.getNavCell(Position.x[entity], Position.y[entity]).occupancy !== counts.get(cellOf(entity)),
    );
    expect(misfiled).toEqual([]);
  });
});

describe('the turns of a batch', () => {
  /** A kind that can have proxies takes the general turn, and within a distance of 0 it has none. */
  const GENERAL: KindOptions = { proxyDistance: 0 };

  function play(options: KindOptions, playerCount: number, move: (m: MoveContext) => void) {
    const crowd = new CrowdActor({ detailDistance: 300 });
    const seen: number[] = [];
    addBlocks(crowd, 6000);
    const movement = new Scripted((m) => {
      const { closestPlayer, closestPlayerDistance, x, y, speed, radius, deltaSeconds, memo, cellOccupancy } = m;
      seen.push(m.index, m.kind, closestPlayer.index, closestPlayerDistance, x, y, speed, radius, deltaSeconds, memo);
      seen.push(cellOccupancy, ...[m.isByWall, m.isByPlayer, m.isNear, m.isFirstMove].map(Number));
      move(m);
    });
    crowdOf({ ...options, movement, speedVariation: 0.5 }, block(50, 50, 29, 29, 200), crowd);
    crowdOf({ ...options, movement, radius: 20 }, block(4000, 900, 9, 9, 25), crowd);
    const random = seededRandom(4);
    crowd.setPlayers(
      Array.from({ length: playerCount }, (_, k) => ({
        position: { x: random.integer(-3000, 1500), y: random.integer(0, 6000) },
        chaseWeight: (k + 1) % 3,
      })),
    );
    run(crowd, 2);
    return { seen, places: crowd.getAgentPositions(), headings: crowd.getAgentHeadings() };
  }

  it.each([
    ['a horde', 5, new HordeMovement()],
    ['a horde', 0, new HordeMovement()],
    ['a horde', 340, new HordeMovement()],
    ["a game's own class", 3, new OwnChase()],
  ])('are those of the general turn, bit for bit, for %s and %d players', (_, players, movement) => {
    const [usual, general] = [{}, GENERAL].map((options) => play(options, players, (m) => movement.move(m)));
    expect(usual.seen.length).toBeGreaterThan(50_000);
    expect(usual.seen.findIndex((value, k) => value !== general.seen[k])).toBe(-1);
    expect([usual.places, usual.headings]).toEqual([general.places, general.headings]);
  });
});

it('goes on bit for bit in the shared memory of a crowd with threads', async () => {
  const crowds = [0, 1].map(() => crowdOf({ movement: new HordeMovement() }, block(4000, 0, 30, 30, 70)));
  for (const crowd of crowds) crowd.setPlayers(AT_ORIGIN);
  for (const crowd of crowds) run(crowd, 0.5);
  expect(await crowds[1].useThreads(2)).toBe(2);
  for (const crowd of crowds) {
    crowd.spawnAgents(
      block(4000, 3000, 30, 30, 70).flatMap((place) => [...place, 0]),
      0,
    );
    run(crowd, 0.5);
  }
  expect(crowds[1].getAgentPositions()).toEqual(crowds[0].getAgentPositions());
  expect(crowds[1].hash()).toBe(crowds[0].hash());
  crowds[1].dispose();
});

it('makes room ahead for a large crowd that swells, so that no later frame has to copy it', () => {
  const crowd = crowdOf({ movement: new HordeMovement() }, block(0, 0, 512, 256, 200));
  const spawn = (count: number) => crowd.spawnAgents(new Float32Array(3 * count).fill(-500), 0);
  const bytesEach = () => crowd.getStats().agentBytes / crowd.getAgentCount();
  crowd.simTick(DT);
  spawn(10);
  expect(bytesEach()).toBeLessThan(300);
  for (let batch = 0; batch < 3; batch++) spawn(6000);
  const { x } = crowd.components.Position;
  for (let batch = 0; batch < 5; batch++) spawn(6000);
  expect(crowd.components.Position.x === x).toBe(true);
  crowd.dispose();
});
