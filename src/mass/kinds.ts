import { queueRemoval, setOwnSpeed, setRadius } from '../agents/agentState.js';
import { noteBlocker } from '../agents/blockers.js';
import { refreshLayer, setProfile } from '../agents/profiles.js';
import { checkTeam } from '../agents/teams.js';
import {
  checkBoolean,
  checkInteger,
  checkNumber,
  checkNumbers,
  checkObject,
  checkString,
  expected,
  outputOf,
} from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import { mix, PER_HASH } from '../base/random.js';
import { AIRBORNE, FIXED, FLYING, OWN_RADIUS } from '../kernel/generated/layout.js';
import type { KindOptions } from './movement.js';
import { CREATE_ENGINE, type Kind, type Mass, massOf, type MassScope, SPEED_SALT } from './state.js';

const MAX_KINDS = 2047;
const MAX_FLOATS = 16;
/** Steps whose lengths add up to a lifetime but for rounding end it. */
const ROUNDING = 1e-6;

const checkAmount = (value: unknown, name: string): number => checkNumber(value, name, 0);

function checkList(value: unknown, name: string, min: number, max: number): unknown[] {
  const list = Array.from(Array.isArray(value) ? value : checkNumbers(value, name));
  checkInteger(list.length, `${name}.length`, min, max);
  return list;
}

/** Each returns the value to keep. */
const OPTION_CHECKS: Record<string, (value: unknown, name: string) => unknown> = {
  name: checkString,
  speed: checkAmount,
  speedVariation: (value, name) => checkNumber(value, name, 0, 1),
  radius: checkAmount,
  team: checkTeam,
  profile: (value, name) => checkInteger(value, name, -1),
  scale: (value, name) => checkNumber(value, name, 1e-6, 1e6),
  canClimb: checkBoolean,
  lifetime: checkAmount,
  animations: (value, name) =>
    checkList(value, name, 0, 255).map((clips, k) =>
      checkList(checkNumbers(clips, `${name}[${k}]`), `${name}[${k}]`, 1, 255),
    ),
  customData: (value, name) => checkList(checkNumbers(value, name), name, 0, MAX_FLOATS),
  spawnWeight: checkAmount,
  proxyDistance: checkAmount,
};

/** Checks the options of the kind that would follow `kinds`. */
export function createKind(kinds: readonly Kind[], given: KindOptions, unitScale: number, profileCount: number): Kind {
  const { movement } = checkObject(given, 'kind', ['movement', ...Object.keys(OPTION_CHECKS)]);
  const options = { name: `kind ${kinds.length}` };
  for (const [key, check] of Object.entries(OPTION_CHECKS)) {
    const value = given[key as keyof KindOptions];
    if (value !== undefined) Object.assign(options, { [key]: check(value, `kind.${key}`) });
  }
  if (given.profile! >= profileCount) throw expected('kind.profile', 'what defineProfile returned', given.profile);
  if (kinds.some((kind) => kind.options.name === options.name)) throw expected('kind.name', 'new', options.name);
  if (kinds.length === MAX_KINDS) throw new CrowdError(`A crowd is at its limit of ${MAX_KINDS} kinds`);
  if (movement === undefined) return { options, movement, shared: new Float64Array(0) };
  if (typeof movement?.[CREATE_ENGINE] !== 'function')
    throw expected('kind.movement', 'an instance of Movement', movement);
  movement.prepare(unitScale);
  checkInteger(movement.stateFloats, 'movement.stateFloats', 0, MAX_FLOATS);
  const length = checkInteger(movement.sharedFloats, 'movement.sharedFloats', 0, 1 << 24);
  return {
    options,
    movement,
    shared: kinds.find((kind) => kind.movement === movement)?.shared ?? new Float64Array(length),
  };
}

export function defineKind(crowd: MassScope, options: KindOptions): number {
  const kind = createKind(crowd.mass?.kinds ?? [], options, crowd.space.unitScale, crowd.profiles.length);
  const mass = massOf(crowd);
  mass.kinds = [...mass.kinds, kind];
  return mass.kinds.length - 1;
}

export function checkKind({ mass }: MassScope, kind: number): number {
  if (!mass?.kinds[checkInteger(kind, 'kind')]) throw expected('kind', 'what defineKind returned', kind);
  return kind;
}

/** Gives a kind to an agent that has none. */
export function applyKind(crowd: MassScope, index: number, kind: number): void {
  const { agents, roster, space, clock } = crowd;
  const mass = crowd.mass!;
  const { options, movement } = mass.kinds[kind];
  const { speed, speedVariation = 0, radius, team, scale, lifetime = Infinity } = options;
  agents.kind[index] = kind;
  if (movement?.flies) {
    agents.status[index] |= AIRBORNE;
    agents.flags[index] |= FLYING;
  }
  if (clock.time > 0) roster.extra('born').data[index] = clock.time;
  if (lifetime < Infinity) mass.nextExpiry = 0;
  if (scale) roster.extra('scale').data[index] = scale;
  if (team !== undefined) agents.team[index] = team;
  if (options.profile !== undefined) setProfile(crowd, index, options.profile, Boolean(movement?.flies));
  refreshLayer(crowd, index);
  if (agents.flags[index] & FIXED) noteBlocker(crowd, index);
  if (speed !== undefined || speedVariation > 0) {
    const draw = mix(mix(crowd.seed, agents.id[index]), SPEED_SALT) * PER_HASH;
    setOwnSpeed(crowd, index, (speed ?? crowd.worldConfig.speed) * (1 + speedVariation * (2 * draw - 1)));
  }
  if (radius === undefined) return;
  agents.status[index] |= OWN_RADIUS;
  setRadius(crowd, index, space.toRadius(radius));
}

/** Queues the removal of the agents whose lifetime is over by the end of this step. */
export function expireAgents(crowd: MassScope, mass: Mass, dt: number): void {
  const time = crowd.clock.time + dt + ROUNDING;
  const born = crowd.roster.valuesOf('born');
  if (time < mass.nextExpiry) return;
  let next = Infinity;
  for (let index = 0; index < crowd.roster.count; index++) {
    const kind = crowd.agents.kind[index];
    const end = kind < 0 ? Infinity : (born?.[index] ?? 0) + (mass.kinds[kind].options.lifetime ?? Infinity);
    if (end <= time) queueRemoval(crowd, index);
    else if (end < next) next = end;
  }
  mass.nextExpiry = next;
}

/** The indices of the agents that pass the test, ascending. */
export function agentsWhere({ roster }: MassScope, test: (index: number) => unknown, out?: Int32Array): Int32Array {
  let count = 0;
  for (let index = 0; index < roster.count; index++) if (test(index)) count++;
  const result = outputOf(Int32Array, count, out);
  for (let index = 0, k = 0; k < count; index++) if (test(index)) result[k++] = index;
  return result;
}

export function agentsOfKind(crowd: MassScope, kind: number, out?: Int32Array): Int32Array {
  if (kind !== -1) checkKind(crowd, kind);
  return agentsWhere(crowd, (index) => crowd.agents.kind[index] === kind, out);
}
