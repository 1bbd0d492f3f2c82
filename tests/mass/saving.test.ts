import { expect, it } from 'vitest';
import { addBlocks } from '../../bench/sections/massScenes.js';
import { CrowdActor, HordeMovement, MassView } from '../../src/index.js';
import { block, crowdOf, DT, run, Scripted } from './support.js';

const movements = {
  zombie: new HordeMovement(),
  bat: new Scripted(
    (m) => {
      m.setState(1, m.getState(1) + m.neighbours(150).count + m.cellAhead.occupancy);
      m.shared[0] += m.random();
      m.setAnimation(m.getState(1) % 2);
      m.setCustomData(0, m.shared[0]);
      Object.assign(m.predictedMovement, { x: m.random() * 200 - 100, y: m.getState(1) % 70, z: 5 });
    },
    { stateFloats: 2, sharedFloats: 1, flies: true },
  ),
};

function busyCrowd() {
  const crowd = new CrowdActor({ detailDistance: 400, maxDetailAgents: 60 });
  addBlocks(crowd, 2400);
  crowdOf(
    { name: 'zombie', movement: movements.zombie, speedVariation: 0.3, canClimb: true, proxyDistance: 60 },
    block(0, 0, 20, 20, 70),
    crowd,
  );
  crowdOf(
    { name: 'bat', movement: movements.bat, animations: [[0], [1, 2]], customData: [0] },
    block(0, 0, 6, 6, 90),
    crowd,
  );
  crowdOf({ name: 'crate', lifetime: 1.5, scale: 2 }, block(500, 500, 3, 3, 60), crowd);
  crowd.setNavCellFlags({ minX: 0, minY: 0, maxX: 1200, maxY: 600 }, { canClimb: true, height: 30 });
  return crowd;
}

/** The same commands for any crowd at this tick. */
function command(crowd: CrowdActor, tick: number) {
  crowd.setPlayers([{ position: { x: 600 + tick, y: 700 } }]);
  if (tick % 7 === 0) crowd.removeAgent(tick % 300);
  if (tick % 11 === 0) crowd.spawnAgents([1500, 1500, 0], 0);
  if (tick % 13 === 0) crowd.addWallTile(tick % 30, 25);
  if (tick % 17 === 0) crowd.setAgentsTarget([tick, tick + 1], { x: 300, y: 300 });
  if (tick % 19 === 0) crowd.setAgentsPosition([tick], [1510, 1510, 0]);
  if (tick % 23 === 0) crowd.addAgentsImpulse([tick], { x: 300, y: 0 });
  if (tick % 29 === 0) new MassView(crowd).proxyImpact({ x: 100, y: 1000 }, 100, 0.2);
}

it('a restored crowd goes on bit for bit, from any tick', () => {
  const original = busyCrowd();
  let copies: CrowdActor[] = [];
  for (let tick = 0; tick < 200; tick++) {
    for (const crowd of [original, ...copies]) command(crowd, tick);
    if (tick % 19 === 0) copies = [...copies.slice(-1), CrowdActor.restore(original.save(), { movements })];
    for (const crowd of [original, ...copies]) crowd.simTick(DT);
    if (tick % 3 === 0) for (const copy of copies) expect(copy.hash(), `tick ${tick}`).toBe(original.hash());
  }
});

it('load rolls back, and keeps the movements that the crowd has', () => {
  const crowd = busyCrowd();
  run(crowd, 0.5);
  const bytes = crowd.save();
  run(crowd, 1);
  const later = crowd.hash();
  crowd.defineKind({ name: 'newer' });
  crowd.load(bytes);
  run(crowd, 1);
  expect(crowd.hash()).toBe(later);
});

it('names a movement that is not handed back', () => {
  expect(() => CrowdActor.restore(busyCrowd().save(), { movements: { zombie: movements.zombie } })).toThrow(
    /"bat".*movements/,
  );
});

it('hashes the players, the flags and the state of classes', () => {
  const crowd = busyCrowd();
  const hashes = [crowd.hash()];
  crowd.setPlayers([{ position: { x: 0, y: 0 } }]);
  hashes.push(crowd.hash());
  crowd.setNavCellFlags({ minX: 0, minY: 0, maxX: 1, maxY: 1 }, { canFall: true });
  hashes.push(crowd.hash());
  new MassView(crowd).setAgentsCustomData([400], 0, 5);
  hashes.push(crowd.hash());
  expect(new Set(hashes).size).toBe(4);
});

it('a reset keeps the kinds, and what follows is as in a new crowd', () => {
  const [used, fresh] = [busyCrowd(), busyCrowd()];
  run(used, 1);
  const [first, second] = [used, fresh].map((crowd) => {
    crowd.resetSimulation();
    crowd.spawnAgents([0, 0, 0, 100, 0, 0], 1);
    run(crowd, 1);
    return crowd.getAgentPositions();
  });
  expect(first).toEqual(second);
  expect(first[2]).toBeCloseTo(5);
});
