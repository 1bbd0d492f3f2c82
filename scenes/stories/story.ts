// A story is plain data, so that a failing one can be cut down and printed. It is in centimetres, with z up.
import type { CrowdActor, CrowdConfig, FollowOptions } from '../../src/index.js';
import { castle } from '../castle.js';
import { bridgeScene, gridTerrain, mapMesh, merge, meshInFrame, quad, spiral, spot } from '../meshes.js';
import type { Mesh, Spot } from '../meshes.js';

/** The team that gates and some links are open to, the tag of manual links, and the height at which flyers fly. */
export const GATED_TEAM = 1;
export const MANUAL_TAG = 1;
export const FLY_HEIGHT = 120;

/** The calls that change the level, the players or the rules, and name no agent. */
export type LevelCall =
  'addWallTile' | 'removeWallTile' | 'addObstacle' | 'addArea' | 'addLink' | 'setPlayers' | 'setTeamRule';

/** The calls whose first argument is a list of agents. */
export type AgentCall =
  | 'setAgentsTarget'
  | 'setAgentsApproach'
  | 'setAgentsPatrol'
  | 'setAgentsPaused'
  | 'setAgentsHold'
  | 'setAgentsMoveVelocity'
  | 'setAgentsSpeed'
  | 'finishLink'
  | 'stopAgents'
  | 'removeAgents';

type AfterFirst<List> = List extends [unknown, ...infer Rest] ? Rest : never;

/** Agents go by a `name`, which stays the same when others are cut from the story. */
export type Deed =
  | { [Call in LevelCall]: { call: Call; args: Parameters<CrowdActor[Call]> } }[LevelCall]
  | { [Call in AgentCall]: { call: Call; who: number[]; args: AfterFirst<Parameters<CrowdActor[Call]>> } }[AgentCall]
  | {
      call: 'spawn';
      name: number;
      place: Spot;
      radius?: number;
      speed?: number;
      team?: number;
      isHorde?: boolean;
      flies?: boolean;
    }
  | { call: 'follow'; who: number[]; target: number; options: Omit<FollowOptions, 'entity'> }
  | { call: 'takeAway'; list: 'getObstacleRemovers' | 'getAreaRemovers' | 'getLinkRemovers'; nth: number };

/** A deed, and the tick before which it is done. */
export type Action = Deed & { tick: number };

export interface Story {
  config: Partial<CrowdConfig>;
  /** The crowd has y up, so the stage turns every point on its way in and out. */
  isYUp?: boolean;
  /** The length of a tick, in seconds. */
  dt: number;
  mesh?: { name: MeshName; unitsPerMetre: number; erodedBy: number };
  /** In the order of their ticks. */
  actions: Action[];
  /** The tick before which a copy is restored from a save. */
  saveTick: number;
  /** The tick before which open-ended orders are stopped, and holds, pauses and the `'block'` rule are lifted. */
  endTick: number;
}

/** In metres, with y up. */
export const MESHES = {
  castle: () => castle().mesh,
  bridge: () => bridgeScene(),
  bridgeWithoutRamp: () => bridgeScene(false),
  hills: () => gridTerrain(900),
  tower: () =>
    merge([
      quad(-2, -10, 12, 0),
      spiral({ centre: spot(0, 0, 0), inner: 1.5, outer: 6, turns: 2, risePerTurn: 4 }),
      quad(-4, 0, 10, 9, 8),
    ]),
  /** Four rooms in a ring, joined by corridors of several widths, and turned off the axes. */
  rooms: () =>
    mapMesh(
      merge([
        ...[quad(0, 0, 8, 8), quad(12, 0, 20, 8), quad(0, 12, 8, 20), quad(12, 12, 20, 20)],
        ...[quad(8, 3, 12, 3.3), quad(3, 8, 4, 12), quad(8, 15, 12, 16.6), quad(15, 8, 18, 12)],
      ]),
      ({ x, y, z }) => spot(0.8 * x - 0.6 * z, y, 0.6 * x + 0.8 * z),
    ),
} satisfies Record<string, () => Mesh>;

export type MeshName = keyof typeof MESHES;
export const MESH_NAMES = Object.keys(MESHES) as MeshName[];

/** A story's mesh, as its crowd takes it. */
export function storyMesh(name: MeshName, unitsPerMetre: number, upAxis: 'y' | 'z' = 'z'): Mesh {
  return meshInFrame(MESHES[name](), { upAxis, unitsPerMetre });
}
