import { grown, type NumberArray } from '../base/collections.js';
import { CrowdError } from '../base/errors.js';
import { MAX_AGENTS } from '../base/limits.js';
import type { ArraySpec } from '../kernel/arraySpec.js';
import { Word } from '../kernel/generated/layout.js';
import { COLUMN_NAMES, type Columns, type Kernel } from '../kernel/kernel.js';
import { COLUMNS, EXTRAS } from '../kernel/schema.js';
import type { Arena } from '../kernel/unit.js';
import { IdIndex } from './idIndex.js';

export type ExtraName = keyof typeof EXTRAS;
type ExtraArray<Name extends ExtraName> = InstanceType<(typeof EXTRAS)[Name]['Type']>;

/** One of the schema's extras, by dense index. Growth replaces `data`. */
export interface Extra<T extends NumberArray = NumberArray> {
  data: T;
  readonly width: number;
}

export function specOfExtra(name: string): ArraySpec | undefined {
  return Object.hasOwn(EXTRAS, name) ? EXTRAS[name as ExtraName] : undefined;
}

/** Room for this many entity ids and agents is there from the start. */
const FIRST_CAPACITY = 1024;

/** Little slack, as the bytes that an agent takes include it. */
const roomFor = (needed: number, room: number): number =>
  needed <= room ? room : Math.max(needed, room + (room >> 3), FIRST_CAPACITY);

/** Who is in the crowd: dense indices, and the way to them from ids and entities. */
export class Roster {
  count = 0;
  nextId = 0;
  /** Index + 1 by entity id. */
  byEntity = new Int32Array(0);
  readonly byId: IdIndex;
  readonly extras = new Map<ExtraName, Extra>();
  /** The range of indices that holds every agent with unpublished fields. */
  unpublishedFrom = 0;
  unpublishedTo = 0;
  /** The most agents for which room in a step is made ahead of need. Where classes carry most, few take part. */
  expectedInStep = MAX_AGENTS;
  private readonly agents: Columns;

  constructor(private readonly kernel: Kernel) {
    this.agents = kernel.columns.views;
    this.byId = new IdIndex(this.agents);
    kernel.onArranged = () => {
      for (const [name, extra] of this.extras) extra.data = this.arenaOf(name)?.views.data ?? extra.data;
    };
  }

  get capacity(): number {
    return this.kernel.columns.length;
  }

  has(index: number): boolean {
    return index >= 0 && index < this.count;
  }

  indexOfEntity(entity: number): number {
    return entity >= 0 && entity < this.byEntity.length ? this.byEntity[entity] - 1 : -1;
  }

  /** Makes the extra on first use. */
  extra<Name extends ExtraName>(name: Name): Extra<ExtraArray<Name>> {
    if (!this.extras.has(name)) {
      const { Type, width = 1, initial = 0 } = specOfExtra(name)!;
      const arena = this.arenaOf(name);
      if (arena) this.kernel.useOptionalColumns(arena);
      const data = arena?.views.data ?? new Type(this.capacity * width);
      this.extras.set(name, { data: data.fill(initial), width });
    }
    return this.extras.get(name) as Extra<ExtraArray<Name>>;
  }

  /** Undefined while nothing has used the extra. */
  valuesOf<Name extends ExtraName>(name: Name): ExtraArray<Name> | undefined {
    return this.extras.get(name)?.data as ExtraArray<Name> | undefined;
  }

  resetExtra(name: ExtraName, from: number, to = from + 1): void {
    const extra = this.extras.get(name);
    extra?.data.fill(specOfExtra(name)!.initial ?? 0, from * extra.width, to * extra.width);
  }

  /** Notes that these `FIELDS` of an agent's components have to follow its columns. */
  unpublish(index: number, fields: number): void {
    this.agents.unpublished[index] |= fields;
    if (index < this.unpublishedFrom || this.unpublishedTo === 0) this.unpublishedFrom = index;
    if (index >= this.unpublishedTo) this.unpublishedTo = index + 1;
  }

  checkRoomFor(added: number): void {
    if (this.count + added <= MAX_AGENTS) return;
    throw new CrowdError(`${this.count + added} agents are past the limit of ${MAX_AGENTS} in a crowd`);
  }

  /** Makes room for so many entity ids and agents. */
  reserve(entityCount: number, agentCount: number): void {
    const before = this.capacity;
    const entities = roomFor(entityCount, this.byEntity.length);
    const capacity = roomFor(agentCount, before);
    this.kernel.makeRoom(entities, capacity, Math.min(capacity, this.expectedInStep));
    if (entities > this.byEntity.length) this.byEntity = grown(this.byEntity, entities);
    if (capacity === before) return;
    this.byId.rebuild(capacity, this.count);
    for (const extra of this.extras.values())
      if (extra.data.length < capacity * extra.width) extra.data = grown(extra.data, capacity * extra.width);
  }

  /** Adds agents, for whom there must be room, with new ids and the schema's initial values. Returns the first index. */
  append(added: number): number {
    const { agents, count: first } = this;
    const count = first + added;
    for (const name of COLUMN_NAMES) agents[name].fill((COLUMNS[name] as ArraySpec).initial ?? 0, first, count);
    for (const column of this.kernel.optional.arrays) column.fill(0, first, count);
    for (const name of this.extras.keys()) this.resetExtra(name, first, count);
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
        for (let k = 0; k < width; k++) data[index * width + k] = data[last * width + k];
      this.byId.set(index);
      if (agents.entity[index] >= 0) this.byEntity[agents.entity[index]] = index + 1;
      if (agents.unpublished[index]) this.unpublish(index, 0);
    }
    this.resize(last);
  }

  clear(): void {
    this.resize(0);
    this.byId.rebuild(this.capacity, 0);
    this.byEntity.fill(0);
    this.extras.clear();
  }

  /** For an extra that the kernel uses. */
  private arenaOf(name: ExtraName): Arena<{ data: ArraySpec }> | undefined {
    return this.kernel.extras[name as keyof Kernel['extras']];
  }

  private resize(count: number): void {
    this.count = this.kernel.words[Word.agentCount] = count;
    this.kernel.isSorted = this.kernel.hasMoved = false;
  }
}
