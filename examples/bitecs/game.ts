// A game with its own world, components and systems. The crowd only moves the entities that have its `Agent`.
import { addComponent, addEntity, createWorld, hasComponent, Not, query, removeComponent, removeEntity } from 'bitecs';
import { addObstacle, createCrowd, crowdSystem, orderAgents } from 'bitecs-crowd';

const MAX_ENTITIES = 1000;
const MAX_MINERS = 120;
const MINER_PRICE = 2;
const TRIPS_IN_A_LIFE = 4;
const WALK_SPEED = 220;
const LADEN_SPEED = 150;
/** How near a miner must come to the hall or a mine. */
export const REACH = 70;
export const HALL = { x: 260, y: 500 };

export const world = createWorld();
export const Position = { x: new Float32Array(MAX_ENTITIES), y: new Float32Array(MAX_ENTITIES) };
export const Mine = {};
export const Miner = { mine: new Uint32Array(MAX_ENTITIES), tripsLeft: new Uint8Array(MAX_ENTITIES) };
export const Laden = {};
/** On a miner that has been sent somewhere. */
const Errand = {};
export const score = { gold: 60 * MINER_PRICE, hired: 0, delivered: 0, retired: 0 };

export const crowd = createCrowd(world, { Position, config: { radius: 11 } });
const { Agent, Settled, Speed } = crowd.components;

export const positionOf = (entity: number) => ({ x: Position.x[entity], y: Position.y[entity] });

function addEntityAt(x: number, y: number, component: object): number {
  const entity = addEntity(world);
  addComponent(world, entity, Position);
  addComponent(world, entity, component);
  Position.x[entity] = x;
  Position.y[entity] = y;
  return entity;
}

const mines = [addEntityAt(1380, 220, Mine), addEntityAt(1420, 560, Mine), addEntityAt(1200, 860, Mine)];
addObstacle(crowd, { minX: 720, minY: 320, maxX: 800, maxY: 680 });
addObstacle(crowd, { x: 1080, y: 420, radius: 70 });

function hiringSystem(): void {
  if (score.gold < MINER_PRICE || query(world, [Miner]).length >= MAX_MINERS) return;
  const miner = addEntityAt(HALL.x - 120, HALL.y + ((score.hired % 9) - 4) * 30, Miner);
  Miner.mine[miner] = mines[score.hired++ % mines.length];
  Miner.tripsLeft[miner] = TRIPS_IN_A_LIFE;
  score.gold -= MINER_PRICE;
  addComponent(world, miner, Agent);
}

function errandSystem(): void {
  // A query's result is live, so it is copied before its entities change.
  for (const miner of Array.from(query(world, [Miner, Not(Errand)]))) {
    const isLaden = hasComponent(world, miner, Laden);
    const goal = isLaden ? HALL : positionOf(Miner.mine[miner]);
    Speed.value[miner] = isLaden ? LADEN_SPEED : WALK_SPEED;
    orderAgents(crowd, [miner], goal, { arriveRadius: REACH, onUnreachable: 'wait' });
    addComponent(world, miner, Errand);
  }
}

function arrivalSystem(): void {
  for (const miner of Array.from(query(world, [Errand, Settled]))) {
    removeComponent(world, miner, Errand);
    if (hasComponent(world, miner, Laden)) deliver(miner);
    else addComponent(world, miner, Laden);
  }
}

function deliver(miner: number): void {
  removeComponent(world, miner, Laden);
  score.gold++;
  score.delivered++;
  if (--Miner.tripsLeft[miner] > 0) return;
  removeEntity(world, miner);
  score.retired++;
}

export function update(seconds: number): void {
  hiringSystem();
  errandSystem();
  crowdSystem(crowd, seconds);
  arrivalSystem();
}
