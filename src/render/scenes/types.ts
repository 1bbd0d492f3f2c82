import type { Graphics } from 'pixi.js';
import type { Vector } from '../../../scenes/index.js';
import type { CrowdActor, Rect } from '../../index.js';
import type { Terrain } from '../view/terrainLayer.js';

/** An entry in the scene picker. */
export interface DemoScene {
  /** What `?scene=` calls it. */
  id: string;
  title: string;
  /** The picker's heading for it. */
  group: string;
  description: string;
  /** Fills a new crowd, which has the default config. If it throws, the scene before it goes on. */
  setUp(context: SceneContext): SceneRun;
}

export interface SceneContext {
  crowd: CrowdActor;
  /** Ids of the agents that the player has given an order, which a script should leave alone. */
  commanded: ReadonlySet<number>;
  /** By `KeyboardEvent.code`. The demo itself leaves W, A, S and D free. */
  isKeyDown(code: string): boolean;
  notify(text: string): void;
  /** Call after changing walls once the scene is running, so that they are drawn anew. */
  wallsChanged(): void;
}

export interface SceneRun {
  /** What the camera frames at first. */
  view: Rect;
  /** Ground to shade. */
  terrain?: Terrain;
  /** These come before the demo's own. */
  keys?: KeyBinding[];
  choices?: Choice[];
  /** Runs before each tick. */
  update?(dt: number): void;
  /** Draws under the agents, each frame. `pixel` is the size of one in world units. */
  draw?(graphics: Graphics, pixel: number): void;
  /** A point to keep in the middle of the screen. */
  follow?(): Vector;
  /** Takes the left clicks that would select an agent. */
  click?(point: Vector): void;
  /** A line of text, refreshed a few times a second. */
  status?(): string;
  /** How much of a set-up that takes many frames is done, from 0 to 1. */
  progress?(): number;
}

export interface KeyBinding {
  /** A `KeyboardEvent.code`. */
  code: string;
  help: string;
  run(): void;
}

/** A drop-down list. */
export interface Choice {
  label: string;
  options: string[];
  selected: number;
  choose(option: number): void;
}
