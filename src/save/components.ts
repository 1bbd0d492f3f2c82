// What the game has written to the components. Saving must not take it in early, which could change the future.
import { publishPosition, publishSlot, publishVelocity } from '../agents/agentState.js';
import type { CrowdState } from '../crowd/crowd.js';
import { agrees } from '../components/sync.js';
import type { Section } from './container.js';
import type { Fields } from './fields.js';
import type { Part } from './part.js';

/** Reads Position into `crowd.place`. Returns whether it is, near enough, where the simulation has the agent. */
function isInPlace({ agents, place, positions, space }: CrowdState, index: number): boolean {
  place.height = agents.height[index];
  positions.read(agents.entity[index], place);
  return (
    agrees(place.x, agents.x[index], space.quantum) &&
    agrees(place.y, agents.y[index], space.quantum) &&
    Math.fround(place.height) === agents.height[index]
  );
}

/** Rows of an agent's index and its values, for the agents that `visit` adds. */
function collect({ agents, roster }: CrowdState, visit: (index: number, rows: number[]) => unknown): Float64Array {
  const rows: number[] = [];
  for (let index = 0; index < roster.count; index++) if (agents.entity[index] >= 0) visit(index, rows);
  return Float64Array.from(rows);
}

function readRows(
  fields: Fields,
  key: string,
  width: number,
  entities: Int32Array,
  apply: (entity: number, values: Float64Array, index: number) => void,
): () => void {
  const rows = fields.array(key, Float64Array);
  fields.check(rows.length % (width + 1) === 0, key);
  return () => {
    for (let at = 0; at < rows.length; at += width + 1) {
      if (entities[rows[at]] >= 0) apply(entities[rows[at]], rows.subarray(at + 1, at + 1 + width), rows[at]);
    }
  };
}

function writePosition({ place, positions }: CrowdState, entity: number, values: Float64Array): void {
  [place.x, place.y, place.height] = values;
  positions.write(entity, place);
}

/** An agent that has not moved keeps the Position it was given, which is finer than the simulation's. */
export const placesPart: Part = {
  name: 'places',
  isLocal: true,
  write(crowd) {
    const { agents, place, space } = crowd;
    const isFiner = (value: number, quanta: number): boolean =>
      value !== quanta * space.quantum && value !== Math.fround(quanta * space.quantum);
    return {
      exact: collect(crowd, (index, rows) => {
        if (!isInPlace(crowd, index)) return;
        if (
          isFiner(place.x, agents.x[index]) ||
          isFiner(place.y, agents.y[index]) ||
          place.height !== agents.height[index]
        )
          rows.push(index, place.x, place.y, place.height);
      }),
    };
  },
  read(fields, { crowd, entities }) {
    const refine = readRows(fields, 'exact', 3, entities, (entity, values, index) => {
      writePosition(crowd, entity, values);
      if (!isInPlace(crowd, index)) publishPosition(crowd, index);
    });
    return () => {
      entities.forEach((_, index) => publish(crowd, index));
      refine();
    };
  },
};

function publish(crowd: CrowdState, index: number): void {
  const { agents } = crowd;
  const flags = agents.flags[index];
  publishPosition(crowd, index);
  publishVelocity(crowd, index);
  publishSlot(crowd, index);
  agents.flags[index] = flags;
  if (agents.entity[index] >= 0) crowd.components.Speed.value[agents.entity[index]] = agents.ownSpeed[index];
}

/** Writes that the crowd has yet to take in. They are written again after a load, for the next tick to find. */
export const writesPart: Part = {
  name: 'writes',
  write(crowd): Section {
    const { agents, place, space } = crowd;
    const { Velocity, Slot, Speed } = crowd.components;
    const pairs = (store: typeof Slot, x: ArrayLike<number>, y: ArrayLike<number>, scale: number): Float64Array =>
      collect(crowd, (index, rows) => {
        const entity = agents.entity[index];
        if (store.x[entity] !== Math.fround(x[index] * scale) || store.y[entity] !== Math.fround(y[index] * scale))
          rows.push(index, store.x[entity], store.y[entity]);
      });
    return {
      Position: collect(
        crowd,
        (index, rows) => isInPlace(crowd, index) || rows.push(index, place.x, place.y, place.height),
      ),
      Velocity: pairs(Velocity, agents.velocityX, agents.velocityY, space.unitScale),
      Slot: pairs(Slot, agents.slotX, agents.slotY, space.quantum),
      Speed: collect(crowd, (index, rows) => {
        const speed = Speed.value[agents.entity[index]];
        if (speed !== agents.ownSpeed[index]) rows.push(index, speed);
      }),
    };
  },
  read(fields, { crowd, entities }) {
    const { components } = crowd;
    const steps = [
      readRows(fields, 'Position', 3, entities, (entity, values) => writePosition(crowd, entity, values)),
      ...(['Velocity', 'Slot'] as const).map((name) =>
        readRows(fields, name, 2, entities, (entity, values) => {
          [components[name].x[entity], components[name].y[entity]] = values;
        }),
      ),
      readRows(fields, 'Speed', 1, entities, (entity, [speed]) => (components.Speed.value[entity] = speed)),
    ];
    return () => steps.forEach((step) => step());
  },
};
