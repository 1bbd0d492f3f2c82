import { checkBoolean, checkChoice, checkNumber, checkObject, checkString } from './checks.js';
import { mapKeys } from './collections.js';
import { CrowdError } from './errors.js';
import { clamp } from './scalars.js';
import type { Space } from './space.js';
import type { FormationShape } from './types.js';

/** Lengths are in world units and times in seconds. `CONFIG_SCHEMA` has the defaults and ranges. */
export interface CrowdConfig {
  /** For agents without their own. */
  radius: number;
  /** On a walkable mesh, agents whose floors differ by more than this are out of each other's way. */
  agentHeight: number;
  /** Top speed, for agents without their own. */
  speed: number;
  /** 0 is instant. */
  acceleration: number;
  /** 0 is instant. Shapes the braking on arrival and the fading of a knock-back. */
  deceleration: number;
  /** Degrees a second; 0 is unlimited. */
  turnRate: number;
  /** Seconds without progress before `agentsStuck`; 0 is off. */
  stuckTimeout: number;
  formationShape: FormationShape;
  /** How near its slot an agent must come to settle. */
  settleRadius: number;
  /** Between the slots of a formation, in diameters. */
  slotSpacing: number;
  navigationMode: 'none' | 'flowField' | 'aStar';
  /** Side of a routing cell. */
  pathTileSize: number;
  /** Any-angle travel rather than eight directions. */
  smoothFlow: boolean;
  /** How strongly routes prefer to keep off walls. */
  nearWallCost: number;
  /** The most extra way that a route takes to go round holding agents; 0 is no limit. */
  maxHoldDetour: number;
  maxFlowFieldBytes: number;
  /** An order only picks its anchor. Slots and routes are planned over the next steps, under smaller budgets. */
  spreadPlanning: boolean;
  /** Room that travelling agents give each other. */
  avoidanceStrength: number;
  /** How readily a settled agent steps aside. */
  settlePush: number;
  wallTileSize: number;
  wallCollision: boolean;
  wallGenerationMethod: 'none' | 'navMesh';
  /** Also fence in the outer edge of the navmesh. */
  borderWalls: boolean;
  snapToGround: boolean;
  alignTransformsToGround: boolean;
  groundTraceChannel: string;
  groundTraceUpLimit: number;
  groundTraceDownLimit: number;
  /** Added to the height of a hit. */
  groundOffset: number;
  /** The first trace after a spawn or teleport ignores the limits. */
  findGroundOnSpawn: boolean;
  /** 0 traces all. */
  maxGroundTracesPerTick: number;
  transformScale: number;
  /** A longer frame slows simulated time. */
  maxDeltaSeconds: number;
  /** Above 0, time passes in whole steps of this length. */
  fixedStep: number;
  /** The crowd ticks itself each animation frame. */
  autoTick: boolean;
  /** The longest that a far agent goes without its class's `move`. */
  maxMoveInterval: number;
  /** Nearer than this to a player, agents that move by themselves get full avoidance. */
  detailDistance: number;
  /** How many of them, nearest first. */
  maxDetailAgents: number;
  /** Side of a cell of the nav map. */
  navCellSize: number;
  drawWalls: boolean;
  drawAgents: boolean;
  showSlots: boolean;
  showNavGoals: boolean;
  showVelocity: boolean;
  showFlowField: boolean;
  showAStarPaths: boolean;
}

/** A crowd's axes and units, and its config as last applied and clamped: in world units, and in simulation units. */
export interface ConfigScope {
  readonly space: Space;
  worldConfig: CrowdConfig;
  simConfig: CrowdConfig;
}

/** With `scaled`, the default and the range are multiplied by `unitScale`. */
export type ConfigRule =
  | { type: 'number'; default: number; min: number; max: number; scaled?: boolean }
  | { type: 'boolean'; default: boolean }
  | { type: 'enum'; default: string; values: readonly string[] }
  | { type: 'string'; default: string };

const number = (value: number, min: number, max = Infinity): ConfigRule => ({
  type: 'number',
  default: value,
  min,
  max,
});
const scaled = (value: number, min: number, max = Infinity): ConfigRule => ({
  type: 'number',
  default: value,
  min,
  max,
  scaled: true,
});
const flag = (value: boolean): ConfigRule => ({ type: 'boolean', default: value });
const choice = (value: string, values: readonly string[]): ConfigRule => ({ type: 'enum', default: value, values });

export const FORMATION_SHAPES: readonly FormationShape[] = ['blob', 'box', 'wedge'];
/** Seconds. A `fixedStep` above 0 is at least this, so that a frame is a bounded number of steps. */
const MIN_FIXED_STEP = 1e-4;
const MEBIBYTE = 1024 * 1024;

export const CONFIG_SCHEMA: Readonly<Record<keyof CrowdConfig, Readonly<ConfigRule>>> = {
  radius: scaled(15, 1, 60),
  agentHeight: scaled(150, 0),
  speed: scaled(100, 0),
  acceleration: scaled(400, 0, 5000),
  deceleration: scaled(600, 0, 5000),
  turnRate: number(540, 0, 1440),
  stuckTimeout: number(2, 0, 30),
  formationShape: choice('blob', FORMATION_SHAPES),
  settleRadius: scaled(10, 1, 50),
  slotSpacing: number(1.1, 0.5, 2),
  navigationMode: choice('flowField', ['none', 'flowField', 'aStar']),
  pathTileSize: scaled(20, 4, 256),
  smoothFlow: flag(true),
  nearWallCost: number(3, 0, 20),
  maxHoldDetour: scaled(0, 0),
  maxFlowFieldBytes: number(64 * MEBIBYTE, MEBIBYTE),
  spreadPlanning: flag(false),
  avoidanceStrength: number(300, 0, 1000),
  settlePush: number(50, 0, 1000),
  wallTileSize: scaled(40, 4, 256),
  wallCollision: flag(true),
  wallGenerationMethod: choice('navMesh', ['none', 'navMesh']),
  borderWalls: flag(false),
  snapToGround: flag(false),
  alignTransformsToGround: flag(false),
  groundTraceChannel: { type: 'string', default: 'visibility' },
  groundTraceUpLimit: scaled(50, 0),
  groundTraceDownLimit: scaled(500, 0),
  groundOffset: scaled(0, -Infinity),
  findGroundOnSpawn: flag(false),
  maxGroundTracesPerTick: number(0, 0),
  transformScale: number(1, 1e-6),
  maxDeltaSeconds: number(0.1, 0.01, 1),
  fixedStep: number(0, 0, 0.1),
  autoTick: flag(false),
  maxMoveInterval: number(0.25, 0, 5),
  detailDistance: scaled(1500, 0),
  maxDetailAgents: number(10000, 0),
  navCellSize: scaled(100, 20, 2000),
  drawWalls: flag(false),
  drawAgents: flag(false),
  showSlots: flag(false),
  showNavGoals: flag(false),
  showVelocity: flag(false),
  showFlowField: flag(false),
  showAStarPaths: flag(false),
};

type Key = keyof CrowdConfig;
const KEYS = Object.keys(CONFIG_SCHEMA) as Key[];

/** Fields that start as undefined stay references in V8. Number fields would be boxed anew by each tick's comparison. */
function mapConfig(valueOf: (key: Key, rule: ConfigRule) => unknown): CrowdConfig {
  const config: Record<Key, unknown> = { ...mapKeys(KEYS, () => undefined) };
  for (const key of KEYS) config[key] = valueOf(key, CONFIG_SCHEMA[key]);
  return config as CrowdConfig;
}

function checkKeys(config: Partial<CrowdConfig>): void {
  for (const key of Object.keys(checkObject(config, 'config'))) {
    if (!Object.hasOwn(CONFIG_SCHEMA, key))
      throw new CrowdError(`config.${key} is not a config key; expected one of ${KEYS.join(', ')}`);
  }
}

/** The defaults, with the given values over them. */
export function completeConfig(config: Partial<CrowdConfig>, unitScale: number): CrowdConfig {
  checkKeys(config);
  return mapConfig((key, rule) => {
    if (config[key] !== undefined) return config[key];
    return rule.type === 'number' && rule.scaled ? rule.default * unitScale : rule.default;
  });
}

/** A checked copy, within the ranges. */
export function clampConfig(config: CrowdConfig, unitScale: number): CrowdConfig {
  checkKeys(config);
  return mapConfig((key, rule) => {
    const name = `config.${key}`;
    if (rule.type === 'boolean') return checkBoolean(config[key], name);
    if (rule.type === 'enum') return checkChoice(config[key], name, rule.values);
    if (rule.type === 'string') return checkString(config[key], name);
    const scale = rule.scaled ? unitScale : 1;
    const value = clamp(checkNumber(config[key], name), rule.min * scale, rule.max * scale);
    if (key === 'fixedStep' && value > 0) return Math.max(value, MIN_FIXED_STEP);
    return key === 'maxGroundTracesPerTick' ? Math.ceil(value) : value;
  });
}

/** Rounded to 32 bits, which also removes the rounding of the scale: 0.15 ÷ 0.01 comes out as exactly 15. */
export function toSimulationUnits(config: CrowdConfig, unitScale: number): CrowdConfig {
  return mapConfig((key, rule) =>
    rule.type === 'number' && rule.scaled
      ? Math.fround(Math.min((config[key] as number) / unitScale, 1e30))
      : config[key],
  );
}

export function isSameConfig(config: CrowdConfig, applied: CrowdConfig): boolean {
  let keys = 0;
  for (const key in config) {
    if (config[key as Key] !== applied[key as Key] || config[key as Key] === undefined) return false;
    keys++;
  }
  return keys === KEYS.length;
}
