import { grown, type NumberArray } from '../base/collections.js';
import { CrowdError } from '../base/errors.js';
import type { Columns, Kernel } from '../kernel/kernel.js';
import { Word } from '../kernel/layout.js';
import { MAX_AGENTS } from '../base/limits.js';
import { IdIndex } from './idIndex.js';

// Bits of `Column.status`, which the kernel's step never reads.
/** Has an unfinished order. Exactly the others carry the `Settled` tag. */
export const ORDERED = 1 << 0;
export const OWN_RADIUS = 1 << 1;
/** The crowd made its entity, and so destroys it. */
export const OWNED = 1 << 2;
export const REMOVING = 1 << 3;
/** It or its slot may overlap a wall. */
export const UNPLACED = 1 << 4;
/** Has not been traced to the ground since it was spawned or teleported. */
export const UNGROUNDED = 1 << 5;
/** Still to be traced in this round of the trace cap. */
export const UNTRACED = 1 << 6;
/** Set for a moment, on the agents of a list that is being made. */
export const LISTED = 1 << 7;

/** Values by dense index that only some crowds need. Growth replaces `data`. */
export interface Extra<T extends NumberArray = NumberArray> {
  data: T;
  /** Values for each agent. A new agent's are 0. */
  readonly width: number;
}

/** Who is in the crowd: dense indices, and the way to them from ids and entities. */
export class Roster {
  count = 0;
  nextId = 0;
  /** Index + 1 by entity id. */
  byEntity = new Int32Array(0);
  readonly byId: IdIndex;
  readonly extras = new Map<string, Extra>();

  constructor(
    private readonly kernel: Kernel,
    private readonly agents: Columns,
  ) {
    this.byId = new IdIndex(agents);
  }

  has(index: number): boolean {
    return index >= 0 && index < this.count;
  }

  indexOfEntity(entity: number): number {
    return entity >= 0 && entity < this.byEntity.length ? this.byEntity[entity] - 1 : -1;
  }

  /** The extra column of this name, made on first use. */
  extra<T extends NumberArray>(name: string, Type: new (length: number) => T, width = 1): Extra<T> {
    if (!this.extras.has(name)) this.extras.set(name, { data: new Type(this.kernel.capacity * width), width });
    return this.extras.get(name) as Extra<T>;
  }

  checkRoomFor(added: number): void {
    if (this.count + added <= MAX_AGENTS) return;
    throw new CrowdError(`${this.count + added} agents are past the limit of ${MAX_AGENTS} in a crowd`);
  }

  /** Adds agents with new ids and all else 0. Returns the first one's index. */
  append(added: number): number {
    const { kernel, agents, count: first } = this;
    const count = first + added;
    if (count > kernel.capacity) {
      // Little slack: the bytes an agent takes include it.
      const capacity = Math.max(count, kernel.capacity + (kernel.capacity >> 3) + 64);
      kernel.reserveAgents(capacity);
      this.byId.rebuild(capacity, first);
      for (const extra of this.extras.values()) extra.data = grown(extra.data, capacity * extra.width);
    }
    kernel.clearAgents(first, count);
    for (const { data, width } of this.extras.values()) data.fill(0, first * width, count * width);
    for (let index = first; index < count; index++) {
      agents.id[index] = this.nextId++;
      this.byId.set(index);
    }
    this.resize(count);
    return first;
  }

  /** Moves the last agent into the place of one whose entity has already been let go. */
  swapAndPop(index: number): void {
    const { agents } = this;
    const last = this.count - 1;
    this.byId.delete(agents.id[index]);
    if (index !== last) {
      this.kernel.copyAgent(last, index);
      for (const { data, width } of this.extras.values())
        data.copyWithin(index * width, last * width, (last + 1) * width);
      this.byId.set(index);
      if (agents.entity[index] >= 0) this.byEntity[agents.entity[index]] = index + 1;
    }
    this.resize(last);
  }

  clear(): void {
    this.resize(0);
    this.byId.rebuild(this.kernel.capacity, 0);
    this.byEntity.fill(0);
    this.extras.clear();
  }

  private resize(count: number): void {
    this.count = this.kernel.words[Word.agentCount] = count;
    this.kernel.isSorted = this.kernel.hasMoved = false;
  }
}
