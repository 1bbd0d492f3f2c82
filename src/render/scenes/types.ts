import type { Graphics } from 'pixi.js';
import type { Vector } from '../../../scenes/index.js';
import type { CrowdActor, CrowdConfig, OrderOptions, Rect } from '../../index.js';
import type { Floors } from '../view/floors.js';
import type { Terrain } from '../view/terrainLayer.js';
import type { TerrainCanvas } from './terrainCanvas.js';

/** An entry in the scene picker. */
export interface DemoScene {
  /** What `?scene=` calls it. */
  id: string;
  title: string;
  /** The picker's heading for it. */
  group: string;
  description: string;
  /** The settings that the scene's own values or classes override, each with a sentence that says so. */
  overrides?: Partial<Record<keyof CrowdConfig, string>>;
  /** Fills a new crowd, which has the default config. If it throws, the scene before it goes on. */
  setUp(context: SceneContext): SceneRun;
}

export interface SceneContext {
  crowd: CrowdActor;
  /** Ids of the agents that the player has given an order, which a script should leave alone. */
  commanded: ReadonlySet<number>;
  /** Call before overruling the player's orders. */
  takeBackCommand(): void;
  /** Where the keys or the stick point. At most 1 long. */
  steering(): Vector;
  notify(text: string): void;
  /** Call after changing walls once the scene is running, so that they are drawn anew. */
  wallsChanged(): void;
  /** Keeps a value in the page's address, where `recall` finds it after a restart or a reload. */
  remember(name: string, value: string): void;
  recall(name: string): string | null;
  restart(): void;
}

export interface SceneRun {
  /** What the camera frames at first. */
  view: Rect;
  /** Ground to shade. */
  terrain?: Terrain;
  /** The floors of its walkable mesh. */
  floors?: Floors;
  /** Whether the level has areas, gates or links to draw. */
  hasLandmarks?: boolean;
  /** What the Road and Swamp tools paint on. Without it they are not offered. */
  terrainCanvas?: TerrainCanvas;
  /** Whether to show a selected agent's path and time of arrival. */
  showsJourney?: boolean;
  /** Whether its agents chase a player by flow field, which they do without any order. */
  hasChase?: boolean;
  /** Their keys come before the demo's own. */
  actions?: Action[];
  choices?: Choice[];
  /** Further options for an order that the player gives to this many agents. */
  orderOptions?(count: number): OrderOptions;
  /** Runs before each tick. */
  update?(dt: number): void;
  /** Runs once a frame while anybody changes the walls. */
  onWallsChanged?(): void;
  /** Draws under the agents, each frame. `pixel` is the size of one in world units. */
  draw?(graphics: Graphics, pixel: number): void;
  /** The place of a steered player, which the camera follows. */
  follow?(): Vector;
  /** Takes the clicks and taps that would select an agent. */
  click?(point: Vector): void;
  /** A line of text, refreshed a few times a second. */
  status?(): string;
  /** How much of a set-up that takes many frames is done, from 0 to 1. */
  progress?(): number;
}

/** Something that both a button and a key do. */
export interface Action {
  /** A `KeyboardEvent.code`. */
  code: string;
  name: string;
  tip: string;
  run(): void;
  /** For a switch. */
  isOn?(): boolean;
}

/** A drop-down list. */
export interface Choice {
  label: string;
  options: string[];
  selected: number;
  choose(option: number): void;
}
