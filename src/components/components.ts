/** An array of numbers by entity id. */
export type Field = Float32Array | Float64Array | number[];

/** A game's own Position: an array for each axis, or an object for each entity. The height may be left out. */
export type PositionComponent =
  { x: Field; y?: Field; z?: Field } | ({ x: number; y?: number; z?: number } | undefined)[];

/** The Position that a crowd makes when the game brings none: 64 bits on the ground plane, 32 for the height. */
export interface OwnPosition {
  x: Float32Array | Float64Array;
  y: Float32Array | Float64Array;
  z: Float32Array | Float64Array;
}

/** Growth replaces a field's array: write `Velocity.x[entity]`, and don't keep `Velocity.x`. */
export interface CrowdComponents<P extends PositionComponent = OwnPosition> {
  /** Add it to join the crowd; remove it, or the entity, to leave. */
  Agent: object;
  /** Writing it teleports. */
  Position: P;
  /** How the agent really moves, on the ground plane. Writing it knocks the agent along. */
  Velocity: { x: Float32Array; y: Float32Array };
  /** Where the agent is going or standing, on the ground plane. */
  Slot: { x: Float32Array; y: Float32Array };
  /** Top speed; -1 means the config's. */
  Speed: { value: Float32Array };
  /** On agents without an unfinished order. */
  Settled: object;
}

export const CONFIG_SPEED = -1;

/** A component whose arrays the crowd keeps. Its only keys are its fields, as bitECS's serializers expect. */
export class StoredComponent {
  #beforeAdding: (() => void) | undefined;

  /** `addComponent` looks here for the component in what `set` returns. Adding one to a prefab gives no other sign. */
  get component(): this {
    this.#beforeAdding?.();
    return this;
  }

  /** Returns the function that ends it. */
  static beforeAdding(component: object, call: () => void): () => void {
    (component as StoredComponent).#beforeAdding = call;
    return () => ((component as StoredComponent).#beforeAdding = undefined);
  }
}

export function createComponents(
  Position: PositionComponent | undefined,
  heightAxis: 'y' | 'z',
): CrowdComponents<PositionComponent> {
  const floats = (): Float32Array => new Float32Array(0);
  const axis = (name: string): Field => (name === heightAxis ? floats() : new Float64Array(0));
  const stored = <T extends object>(fields: T): T => Object.assign(new StoredComponent(), fields);
  return {
    Agent: {},
    Position: Position ?? stored({ x: axis('x'), y: axis('y'), z: axis('z') }),
    Velocity: stored({ x: floats(), y: floats() }),
    Slot: stored({ x: floats(), y: floats() }),
    Speed: stored({ value: floats() }),
    Settled: {},
  };
}
