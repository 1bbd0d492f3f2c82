// Short games whose every visible result is pinned. They use the public API alone.
import { createHash } from 'node:crypto';
import { addBlocks } from '../../bench/sections/massScenes.js';
import { circle, corridor, cross, door, loadScene } from '../../scenes/index.js';
import * as lib from '../../src/index.js';
import { block } from '../mass/classRuns.js';
import { begin, DT, listen, observe, play } from '../save/story.js';

/** A digest of what the getters, the components and the events show after each round of ticks. */
function digestOf(crowd: lib.CrowdActor, rounds: number, playRound: (round: number) => void) {
  const digest = createHash('sha256');
  const heard = listen(crowd);
  const { Position, Velocity, Slot } = crowd.components;
  for (let round = 0; round < rounds; round++) {
    playRound(round);
    // Headings come from the engine's own atan2, and the config gains keys.
    const shown = { ...observe(crowd), headings: undefined, config: undefined };
    const stores = Array.from(lib.getAgentEntities(crowd.crowd), (entity) =>
      [Position.x, Position.y, Position.z, Velocity.x, Velocity.y, Slot.x, Slot.y].map((field) => field[entity]),
    );
    digest.update(JSON.stringify([shown, stores, heard.splice(0)]));
  }
  return digest.digest('hex').slice(0, 16);
}

function seconds(crowd: lib.CrowdActor, count: number, beforeTick = (tick: number): unknown => tick) {
  return digestOf(crowd, count, (second) => {
    for (let tick = 60 * second; tick < 60 * (second + 1); tick++) {
      beforeTick(tick);
      crowd.simTick(DT);
    }
  });
}

function standard(scene: Parameters<typeof loadScene>[1], count: number) {
  const crowd = new lib.CrowdActor();
  loadScene(crowd, scene);
  return seconds(crowd, count);
}

function story(seed: number, config: Partial<lib.CrowdConfig>) {
  const crowd = begin(config);
  return digestOf(crowd, 12, (round) => play(crowd, seed, 50 * round, 50 * (round + 1)));
}

function masses(hasWalls: boolean, kinds: lib.KindOptions[]) {
  const crowd = new lib.CrowdActor({ detailDistance: 400, maxDetailAgents: 90 });
  if (hasWalls) addBlocks(crowd, 2400);
  crowd.setNavCellFlags({ minX: 0, minY: 0, maxX: 1200, maxY: 600 }, { canClimb: true, height: 30 });
  kinds.forEach((kind, k) => crowd.spawnAgents(block(5 * k, 300 * k, 24, 4, 70), crowd.defineKind(kind)));
  return seconds(crowd, 8, (tick) => {
    crowd.setPlayers([{ position: { x: 600 + tick, y: 700 } }]);
    if (tick % 29 === 0) crowd.removeAgent(tick % 70);
    if (tick % 41 === 0) crowd.setAgentsTarget([tick % 70], { x: 300, y: 300 });
    if (tick % 53 === 0) crowd.setAgentsPosition([tick % 60], [1510, 1510, 0]);
  });
}

const fiveClasses = () => [
  { movement: new lib.HordeMovement(), speedVariation: 0.3, proxyDistance: 60 },
  { movement: new lib.SwarmMovement() },
  { movement: new lib.TrafficMovement() },
  { movement: new lib.PedestrianMovement() },
  { movement: new lib.WildlifeMovement() },
];

export const GOLDEN_SCENES = {
  'two blocks cross': () => standard(cross(400), 25),
  'a circle of mixed sizes': () => standard(circle(80, { radii: { min: 8, max: 40 } }), 25),
  'a block passes a door': () => standard(door(150), 25),
  'two blocks share a corridor': () => standard(corridor(100), 30),
  'every command, by walls on hills': () => story(1, {}),
  'the same with aStar and fixed steps': () => story(2, { navigationMode: 'aStar', fixedStep: 0.02 }),
  'five classes in the open': () => masses(false, fiveClasses()),
  'five classes and climbers among walls': () =>
    masses(true, [{ movement: new lib.HordeMovement(), canClimb: true }, ...fiveClasses()]),
};
