import { addComponent, addEntity, createWorld, removeEntity, type World } from 'bitecs';
import { DT } from '../../scenes/index.js';
import { CrowdActor } from '../../src/index.js';
import type { Section } from '../section.js';
import { median, milliseconds } from '../timing.js';

const RUNS = 5;
const GAME_ENTITIES = 20_000;
const PAST_CROWDS = 200;

/** The median of one time ÷ another. They take turns, so that a noisy moment slows both alike. */
function ratio(time: () => number, base: () => number): number {
  return median(Array.from({ length: RUNS }, () => time() / base()));
}

/** Agents with an order each. With `hasFollower`, the first follows the second. */
function busyCrowd(count: number, hasFollower = true): CrowdActor {
  const crowd = new CrowdActor();
  crowd.spawnAgentGrid({ x: 0, y: 0 }, 200, count / 200, 40);
  for (let index = 0; index < count; index++)
    crowd.setAgentTarget(index, { x: 40 * (index % 200) + 500, y: 40 * Math.floor(index / 200) });
  if (hasFollower) crowd.setAgentsFollow([0], { entity: crowd.getAgentEntity(1) });
  crowd.simTick(DT);
  return crowd;
}

function removeHalfTime(count: number): number {
  const crowd = busyCrowd(count);
  const half = Array.from({ length: count / 2 }, (_, k) => count / 2 + k);
  const time = milliseconds(() => {
    crowd.removeAgents(half);
    crowd.simTick(0);
  });
  crowd.dispose();
  return time;
}

/** What the game takes to remove entities of its own that have this component. */
function removeEntitiesTime(world: World, component: object = {}): number {
  const entities = Array.from({ length: GAME_ENTITIES }, () => addEntity(world));
  for (const entity of entities) addComponent(world, entity, component);
  return milliseconds(() => {
    for (const entity of entities) removeEntity(world, entity);
  });
}

function timeBesideAgents(hasFollower: boolean): number {
  const crowd = busyCrowd(4000, hasFollower);
  const time = removeEntitiesTime(crowd.world, crowd.components.Position);
  crowd.dispose();
  return time;
}

function worldAfterCrowds(): World {
  const world = createWorld();
  for (let made = 0; made < PAST_CROWDS; made++) {
    const crowd = new CrowdActor({}, { world });
    crowd.spawnAgent({ x: 0, y: 0 });
    crowd.dispose();
  }
  return world;
}

export const hosting: Section = {
  name: 'hosting',
  title: "removing agents, and what crowds cost the game's own entities",
  run({ report }) {
    const half = ratio(
      () => removeHalfTime(40_000),
      () => removeHalfTime(4000),
    );
    report.atMost('removing half of 40000 with an order each ÷ of 4000', half, 12, '×');
    const beside = ratio(
      () => timeBesideAgents(true),
      () => timeBesideAgents(false),
    );
    report.atMost("the game's removeEntity beside 4000 orders, with a follower ÷ without", beside, 1.5, '×');
    const after = ratio(
      () => removeEntitiesTime(worldAfterCrowds()),
      () => removeEntitiesTime(createWorld()),
    );
    report.atMost(`the game's removeEntity after ${PAST_CROWDS} crowds ÷ in a new world`, after, 1.5, '×');
  },
};
