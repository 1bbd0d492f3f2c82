import { addComponent, addEntity, createWorld, type World } from 'bitecs';
import { createCrowd, type Crowd, type CrowdOptions, crowdSystem, onCrowdEvent } from '../../src/index.js';
import { DT, EVENTS, list } from '../actor/support.js';

export function tick(crowd: Crowd<any>, times = 1) {
  for (let k = 0; k < times; k++) crowdSystem(crowd, DT);
}

/** Writes any layout of Position, leaving out the axes that it lacks. */
export function put(Position: any, entity: number, place: Record<string, number>) {
  if (Array.isArray(Position)) Position[entity] = { ...place };
  else for (const axis of Object.keys(place)) if (Position[axis]) Position[axis][entity] = place[axis];
}

export function get(Position: any, entity: number, axis: string): number {
  return Array.isArray(Position) ? Position[entity][axis] : Position[axis]?.[entity];
}

export function game(options: CrowdOptions<any> = {}, world: World = createWorld()) {
  const crowd: Crowd<any> = createCrowd(world, options);
  const { Agent, Position } = crowd.components;
  const log: [string, number[]][] = [];
  for (const name of EVENTS) onCrowdEvent(crowd, name, (entities) => log.push([name, list(entities)]));
  const join = (place: Record<string, number>) => {
    const entity = addEntity(world);
    addComponent(world, entity, Position);
    addComponent(world, entity, Agent);
    put(Position, entity, place);
    return entity;
  };
  return { world, crowd, join, log, ...crowd.components };
}
