import type { World } from 'bitecs';
// First, so that the kernel's base64 leads the library in a bundle. Amid code, gzip packs it nearly 1 KB worse.
import { Kernel } from '../kernel/kernel.js';
import { Clock } from '../agents/clock.js';
import { Events } from '../agents/events.js';
import { Roster } from '../agents/roster.js';
import { checkInteger, checkNumber, checkObject, expected } from '../base/checks.js';
import { clampConfig, completeConfig, type CrowdConfig, toSimulationUnits } from '../base/config.js';
import { Place, Space } from '../base/space.js';
import { checkAxes } from '../base/transforms.js';
import type { ForwardAxis, UpAxis } from '../base/types.js';
import { createComponents, type OwnPosition, type PositionComponent } from '../components/components.js';
import { entityIndexOf } from '../components/membership.js';
import { observeWorld } from '../components/observers.js';
import { createPositionStore } from '../components/positionStore.js';
import { StoreLinks } from '../components/storeLinks.js';
import { locateTarget } from '../components/targets.js';
import { Double } from '../kernel/generated/layout.js';
import { Level } from '../level/level.js';
import { Walls } from '../level/walls.js';
import { Orders } from '../orders/orders.js';
import { Navigation } from '../routing/navigation.js';
import { Probe } from '../routing/terrain/types.js';
import type { Crowd, CrowdState } from './crowd.js';
import { configureEngines, navigationSettings } from './upkeep.js';

/** What is fixed for a crowd's life. */
export interface CreationOptions<P extends PositionComponent = OwnPosition> {
  /** The game's own Position component. Without it the crowd makes one. */
  Position?: P;
  /** Default `'z'`. */
  upAxis?: UpAxis;
  /** The way a model faces. Default `'x'`. */
  forwardAxis?: ForwardAxis;
  /** World units in a centimetre or pixel: 0.01 for metres. Default 1. */
  unitScale?: number;
  seed?: number;
}

export interface CrowdOptions<P extends PositionComponent = OwnPosition> extends CreationOptions<P> {
  config?: Partial<CrowdConfig>;
}

export const CREATION_OPTIONS = ['Position', 'upAxis', 'forwardAxis', 'unitScale', 'seed'];

/** A crowd that does not yet follow `autoTick`, which is for the layers that can tick it. */
export function assembleCrowd<P extends PositionComponent = OwnPosition>(
  world: World,
  options: CrowdOptions<P> = {},
): Crowd<P> {
  const entityIndex = entityIndexOf(checkObject(world, 'world'));
  if (!entityIndex) throw expected('world', 'a bitECS world', world);
  checkObject(options, 'options', ['config', ...CREATION_OPTIONS]);
  const { Position, upAxis = 'z', forwardAxis = 'x', unitScale = 1, seed = 1 } = options;
  checkAxes({ upAxis, forwardAxis });
  const space = new Space(upAxis, forwardAxis, checkNumber(unitScale, 'unitScale', 1e-6, 1e6));
  const config = completeConfig(options.config === undefined ? {} : options.config, unitScale);
  const worldConfig = clampConfig(config, unitScale);
  const components = createComponents(Position === undefined ? undefined : checkObject(Position, 'Position'), upAxis);
  const positions = createPositionStore(components.Position, upAxis);

  const kernel = new Kernel();
  kernel.doubles[Double.unitScale] = space.unitScale;
  const roster = new Roster(kernel);
  const clock = new Clock();
  const level = new Level(new Walls(), kernel.level);
  const simConfig = toSimulationUnits(worldConfig, unitScale);
  const navigation = new Navigation(level, navigationSettings(simConfig));
  const crowd: CrowdState = {
    world,
    components,
    config,
    space,
    seed: checkInteger(seed, 'seed'),
    ownsPosition: Position === undefined,
    positions,
    stores: new StoreLinks(kernel, positions, components, Position === undefined, upAxis),
    appliedConfig: { ...config },
    worldConfig,
    simConfig,
    profiles: [],
    kernel,
    agents: kernel.columns.views,
    roster,
    level,
    walls: level.walls,
    collider: level.collider,
    traffic: { crossings: [], waits: [], lastWays: [] },
    navigation,
    orders: new Orders(navigation),
    ground: { sources: [], cursor: 0, traces: 0, batch: undefined },
    events: new Events(roster, clock),
    clock,
    locate: (entity) => locateTarget(crowd, entity),
    mass: undefined,
    engine: undefined,
    joining: new Set(),
    leftovers: [],
    retagged: [],
    entityIndex,
    blockerSets: new Map(),
    stale: { placements: false, radii: true, blockers: false, paces: false, goals: false, slots: false },
    cleanUps: [],
    isDisposed: false,
    onConfigApplied: undefined,
    place: new Place(),
    probe: new Probe(),
    floatScratch: new Float32Array(0),
  };
  configureEngines(crowd);
  // bitECS reuses an id at once, so a target is let go the moment it loses its Position.
  observeWorld(crowd, (entity) => crowd.orders.loseTarget(entity));
  return crowd as Crowd as Crowd<P>;
}
