import { expected } from '../base/checks.js';
import type { Place } from '../base/space.js';
import type { UpAxis } from '../base/types.js';
import type { Field, PositionComponent } from './components.js';

/** A Position component of any layout, read and written in ground-plane terms. */
export interface PositionStore {
  /** For the layouts with an array for each axis, those arrays as they are now; hot loops use them directly. */
  fields(): PositionFields | undefined;
  /** NaN where the store has no number. A store without heights leaves `place.height` as it was. */
  read(entity: number, place: Place): void;
  write(entity: number, place: Place): void;
  /** How many entity ids fit. */
  capacity(): number;
}

export interface PositionFields {
  x: Field;
  y: Field;
  height: Field | undefined;
}

type Axes = { x: number; y?: number; z?: number };

const numberOr = (value: unknown, otherwise: number): number =>
  typeof value === 'number' ? value : value === undefined ? otherwise : NaN;

class FieldStore implements PositionStore {
  private readonly current: PositionFields = { x: [], y: [], height: undefined };

  constructor(
    private readonly component: { x: Field; y?: Field; z?: Field },
    private readonly isYUp: boolean,
  ) {
    for (const axis of ['x', 'y', 'z'] as const) {
      const field: unknown = component[axis];
      if (field === undefined && axis === (isYUp ? 'y' : 'z')) continue;
      if (Array.isArray(field) || field instanceof Float32Array || field instanceof Float64Array) continue;
      throw expected(`Position.${axis}`, 'a Float32Array, a Float64Array or a plain array', field);
    }
  }

  fields(): PositionFields {
    const { component, current, isYUp } = this;
    current.x = component.x;
    current.y = (isYUp ? component.z : component.y)!;
    current.height = isYUp ? component.y : component.z;
    return current;
  }

  read(entity: number, place: Place): void {
    const { x, y, height } = this.fields();
    place.x = numberOr(x[entity], NaN);
    place.y = numberOr(y[entity], NaN);
    if (height) place.height = numberOr(height[entity], place.height);
  }

  write(entity: number, place: Place): void {
    const { x, y, height } = this.fields();
    x[entity] = place.x;
    y[entity] = place.y;
    if (height) height[entity] = place.height;
  }

  capacity(): number {
    const { x, y, height } = this.fields();
    return Math.min(...[x, y, height].map((field) => (ArrayBuffer.isView(field) ? field.length : Infinity)));
  }
}

class ObjectStore implements PositionStore {
  constructor(
    private readonly component: (Axes | undefined)[],
    private readonly isYUp: boolean,
  ) {}

  fields(): undefined {
    return undefined;
  }

  read(entity: number, place: Place): void {
    const point = this.component[entity];
    place.x = numberOr(point?.x, NaN);
    place.y = numberOr(this.isYUp ? point?.z : point?.y, NaN);
    place.height = numberOr(this.isYUp ? point?.y : point?.z, place.height);
  }

  write(entity: number, place: Place): void {
    const point = (this.component[entity] ??= { x: 0, y: 0, z: 0 });
    point.x = place.x;
    if (this.isYUp) {
      point.z = place.y;
      if (point.y !== undefined) point.y = place.height;
    } else {
      point.y = place.y;
      if (point.z !== undefined) point.z = place.height;
    }
  }

  capacity(): number {
    return Infinity;
  }
}

export function createPositionStore(component: PositionComponent, upAxis: UpAxis): PositionStore {
  return Array.isArray(component)
    ? new ObjectStore(component, upAxis === 'y')
    : new FieldStore(component, upAxis === 'y');
}
