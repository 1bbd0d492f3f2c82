import type { NumberArray } from '../base/collections.js';
import { Place } from '../base/space.js';
import type { UpAxis } from '../base/types.js';
import { HEIGHT_FIELD, PLACE_FIELD, SLOT_FIELD, SPEED_FIELD, VELOCITY_FIELD } from '../kernel/generated/layout.js';
import type { Kernel, Stores } from '../kernel/kernel.js';
import type { CrowdComponents, Field, PositionComponent } from './components.js';
import type { PositionStore } from './positionStore.js';

/** One array of a component, and the kernel's store for it. */
interface Link {
  readonly owner: Record<string, Field>;
  readonly key: string;
  readonly store: keyof Stores;
  readonly field: number;
  readonly isOwn: boolean;
  /** The view of the store that the component was last given. */
  given: Field | undefined;
}

/** A whole array is copied in about the time that one in so many of its values takes singly. */
const BULK_GAIN = 4;
/** How many agents of a range are looked at to guess how many of them have a field to publish. */
const SAMPLES = 32;

/**
 * Ties the components to the kernel's stores. The crowd's own arrays are views of those, and need no copying. An array
 * that is apart from its store is copied in before the kernel looks for writes, and out after it publishes. That is a
 * game's own Position, and the crowd's arrays after the kernel has moved, as for threads: a game may keep using those
 * until agents or entities are added.
 */
export class StoreLinks {
  /** The `FIELDS` that the components have. A game's Position may lack a height. */
  readonly fields: number;
  private readonly links: Link[] = [];
  /** Those that the game keeps in an object for each entity. */
  private readonly objectFields: number;
  private readonly place = new Place();
  private attachedTo: WebAssembly.Memory | undefined = undefined;

  constructor(
    private readonly kernel: Kernel,
    private readonly positions: PositionStore,
    { Position, Velocity, Slot, Speed }: CrowdComponents<PositionComponent>,
    ownsPosition: boolean,
    upAxis: UpAxis,
  ) {
    const link = (owner: object, key: string, store: keyof Stores, field: number, isOwn = true): void => {
      if (key in owner) this.links.push({ owner: owner as Link['owner'], key, store, field, isOwn, given: undefined });
    };
    this.objectFields = Array.isArray(Position) ? PLACE_FIELD | HEIGHT_FIELD : 0;
    link(Position, 'x', 'x', PLACE_FIELD, ownsPosition);
    link(Position, upAxis === 'y' ? 'z' : 'y', 'y', PLACE_FIELD, ownsPosition);
    if (positions.fields()?.height) link(Position, upAxis, 'height', HEIGHT_FIELD, ownsPosition);
    link(Velocity, 'x', 'velocityX', VELOCITY_FIELD);
    link(Velocity, 'y', 'velocityY', VELOCITY_FIELD);
    link(Slot, 'x', 'slotX', SLOT_FIELD);
    link(Slot, 'y', 'slotY', SLOT_FIELD);
    link(Speed, 'value', 'speed', SPEED_FIELD);
    this.fields = this.links.reduce((fields, { field }) => fields | field, this.objectFields);
  }

  /** The `FIELDS` that need copying. */
  get apartFields(): number {
    let fields = this.objectFields;
    for (let k = 0; k < this.links.length; k++) if (this.isApart(this.links[k])) fields |= this.links[k].field;
    return fields;
  }

  /** Gives the crowd's own components views of the stores, which `grow` may first replace. */
  regrow(grow?: () => void): void {
    const { views } = this.kernel.stores;
    const own = this.links.filter(({ isOwn }) => isOwn);
    for (const link of own) if (this.isApart(link)) copyAll(link.owner[link.key], views[link.store]);
    grow?.();
    for (const link of own) link.owner[link.key] = link.given = views[link.store];
    this.attachedTo = this.kernel.memory;
  }

  /** Leaves the crowd's own components with copies, so that a game which keeps them doesn't keep the kernel's memory. */
  release(): void {
    for (const link of this.links) {
      if (link.isOwn) link.owner[link.key] = link.owner[link.key].slice();
      link.given = undefined;
    }
    this.attachedTo = undefined;
    // The store remembers the arrays that it last gave out.
    this.positions.fields();
  }

  /** For these fields of a range of agents. */
  copyIn(from: number, to: number, fields: number): void {
    const { entity: entities, height } = this.kernel.columns.views;
    const { views } = this.kernel.stores;
    for (let k = 0; k < this.links.length; k++) {
      const link = this.links[k];
      if (!(link.field & fields) || !this.isApart(link)) continue;
      const theirs = link.owner[link.key];
      const ours = views[link.store];
      // Where most entities are agents, a bulk copy is quicker.
      if (!Array.isArray(theirs) && Math.min(theirs.length, ours.length) < BULK_GAIN * (to - from))
        copyAll(theirs, ours);
      else
        for (let index = from; index < to; index++) {
          const entity = entities[index];
          if (entity >= 0) ours[entity] = theirs[entity] ?? (link.field === HEIGHT_FIELD ? height[index] : NaN);
        }
    }
    const { place } = this;
    for (let index = from; this.objectFields && index < to; index++) {
      if (entities[index] < 0) continue;
      place.height = height[index];
      this.positions.read(entities[index], place);
      views.x[entities[index]] = place.x;
      views.y[entities[index]] = place.y;
      views.height[entities[index]] = place.height;
    }
  }

  /** The `FIELDS` that so many agents of a range have to publish that their arrays are best copied whole. */
  findBulkFields(from: number, to: number): number {
    const { stores, columns } = this.kernel;
    const stride = Math.ceil((to - from) / SAMPLES);
    let bulk = 0;
    let single = this.objectFields;
    for (let k = 0; k < this.links.length; k++) {
      const link = this.links[k];
      if (!this.isApart(link)) continue;
      const theirs = link.owner[link.key];
      const ours = stores.views[link.store];
      let marked = 0;
      for (let index = from; index < to; index += stride)
        if (columns.views.unpublished[index] & link.field) marked += stride;
      if (Math.min(theirs.length, ours.length) < BULK_GAIN * marked && survivesCopying(theirs, ours))
        bulk |= link.field;
      else single |= link.field;
    }
    return bulk & ~single;
  }

  /**
   * Copies the whole arrays of these fields into the stores before the kernel publishes, and back after it. What the
   * kernel leaves alone so comes back as it was: the values of other entities, and writes yet to be taken in.
   */
  copyWhole(fields: number, direction: 'in' | 'out'): void {
    for (let k = 0; k < this.links.length; k++) {
      const link = this.links[k];
      if (!(link.field & fields) || !this.isApart(link)) continue;
      const theirs = link.owner[link.key] as Float32Array | Float64Array;
      const ours = this.kernel.stores.views[link.store];
      if (direction === 'in') copyAll(theirs, ours);
      else theirs.set(ours.length > theirs.length ? ours.subarray(0, theirs.length) : ours);
    }
  }

  /** For these fields of the first entries of the list that the kernel's `publish` made. */
  copyOut(count: number, fields: number): void {
    const { list, stores, columns } = this.kernel;
    const entities = columns.views.entity;
    let listed = 0;
    for (let k = 0; k < count; k++) listed |= list[k];
    for (let k = 0; k < this.links.length; k++) {
      const link = this.links[k];
      if (link.field & fields & listed && this.isApart(link))
        copyListed(stores.views[link.store], link.owner[link.key], link.field, list, count, entities);
    }
    const { place } = this;
    for (let k = 0; this.objectFields && k < count; k++) {
      const entity = entities[list[k] >> 8];
      if (!(list[k] & this.objectFields)) continue;
      place.height = columns.views.height[list[k] >> 8];
      this.positions.read(entity, place);
      if (list[k] & PLACE_FIELD) {
        place.x = stores.views.x[entity];
        place.y = stores.views.y[entity];
      }
      if (list[k] & HEIGHT_FIELD) place.height = stores.views.height[entity];
      this.positions.write(entity, place);
    }
  }

  private isApart({ owner, key, given }: Link): boolean {
    return owner[key] !== given || this.attachedTo !== this.kernel.memory;
  }
}

/** Whether a store holds every value of an array exactly, and no other thread can write the array meanwhile. */
function survivesCopying(array: Field, store: NumberArray): boolean {
  const fits = array instanceof Float32Array || (array instanceof Float64Array && store instanceof Float64Array);
  return fits && array.buffer instanceof ArrayBuffer;
}

/** What the source is too short for becomes NaN, which reads as a faulty write. */
function copyAll(source: Field, store: NumberArray): void {
  if (source.length <= store.length) store.set(source);
  else store.set(Array.isArray(source) ? source.slice(0, store.length) : source.subarray(0, store.length));
  if (source.length > 0) store.fill(NaN, source.length);
}

function copyListed(
  store: NumberArray,
  target: Field,
  field: number,
  list: Int32Array,
  count: number,
  entities: Int32Array,
): void {
  for (let k = 0; k < count; k++) {
    const entity = entities[list[k] >> 8];
    if (list[k] & field) target[entity] = store[entity];
  }
}
