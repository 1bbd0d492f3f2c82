import { checkObject, copyRect } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import type { Rect } from '../base/types.js';
import { startEngine } from '../crowd/handOver.js';
import { AIRBORNE, FLYING, KEPT_PROXY, MAX_PROFILES, PROXY, ROAMING } from '../kernel/generated/layout.js';
import { createKind } from '../mass/kinds.js';
import type { Movement } from '../mass/movement.js';
import { checkArea, createPlayer } from '../mass/settings.js';
import { type Kind, type Mass, massOf } from '../mass/state.js';
import type { NavCellFlags, Player } from '../mass/types.js';
import { marksOf } from './agents.js';
import { readExtras, writeExtras } from './engine.js';
import { isObject } from './fields.js';
import type { Part } from './part.js';
import { readRoaming } from './roaming.js';

interface SavedKind {
  options: Kind['options'];
  /** The first kind with the same movement instance, whose shared floats are this one's too; -1 for no movement. */
  owner: number;
  shared?: Float64Array;
}

export const massPart: Part = {
  name: 'mass',
  isOptional: true,
  write(crowd) {
    const { mass, roster, agents } = crowd;
    if (!mass) return undefined;
    const kinds = mass.kinds.map(({ options, movement, shared }, k): SavedKind => {
      const owner = movement ? mass.kinds.findIndex((kind) => kind.shared === shared) : -1;
      return { options, owner, shared: owner === k ? shared : undefined };
    });
    return {
      kinds,
      players: mass.players,
      navBounds: mass.navBounds,
      navFlags: mass.navFlags,
      turns: Float64Array.of(mass.steps, mass.now, mass.cursor),
      kind: new Int32Array(agents.kind.subarray(0, roster.count)),
      proxy: new Uint8Array(
        agents.status.subarray(0, roster.count).map((bits) => (bits & PROXY ? 1 : 0) | (bits & KEPT_PROXY ? 2 : 0)),
      ),
      isRoaming: marksOf(agents.flags, roster.count, ROAMING),
      isAirborne: marksOf(agents.status, roster.count, AIRBORNE),
      extras: writeExtras(crowd, 'mass'),
    };
  },
  read(fields, loading) {
    const { crowd, ids, isSameEngine } = loading;
    const { movements = {} } = loading.options;
    checkObject(movements, 'options.movements');
    const kinds: Kind[] = [];
    for (const { options, owner, shared } of fields.list<SavedKind>('kinds', (kind) => isObject(kind?.options))) {
      const { name } = options;
      const given = Object.hasOwn(movements, name) ? movements[name] : undefined;
      const movement: Movement | undefined =
        owner < 0 ? undefined : (given ?? crowd.mass?.kinds.find((kind) => kind.options.name === name)?.movement);
      if (owner >= 0 && !movement)
        throw new CrowdError(`The save has a kind "${name}" whose movement options.movements must hand back`);
      const kind = createKind(kinds, { ...options, movement }, crowd.space.unitScale, MAX_PROFILES);
      const floats = kinds[owner]?.shared ?? shared ?? kind.shared;
      if (!(floats instanceof Float64Array) || floats.length !== kind.shared.length)
        throw new CrowdError(`The movement for kind "${name}" has other sharedFloats than the one that was saved`);
      kinds.push({ ...kind, shared: floats });
    }
    const [steps, now, cursor] = fields.array('turns', Float64Array, 3, -Number.MAX_SAFE_INTEGER);
    fields.check(cursor >= 0 && cursor < 1, 'turns');
    const { navBounds } = fields.values;
    const saved: Partial<Mass> = {
      kinds,
      players: fields.list<Player>('players', isObject).map(({ x, y, z, chaseWeight, radius, spawnWeight }, k) => {
        const position = crowd.space.upAxis === 'y' ? { x, y: z, z: y } : { x, y, z };
        return createPlayer(crowd, { position, chaseWeight, radius, spawnWeight }, k);
      }),
      navBounds: navBounds === undefined ? undefined : copyRect(navBounds as Rect),
      navFlags: fields.list<Rect & NavCellFlags>('navFlags', isObject).map((area) => checkArea(crowd, area, area)),
      steps,
      now,
      cursor,
    };
    const kindsOfAgents = fields.array('kind', Int32Array, ids.length, -1, kinds.length - 1);
    const proxies = fields.array('proxy', Uint8Array, ids.length, 0, 3);
    const putExtras = readExtras(fields, crowd, ids.length, 'mass');
    const roaming = isSameEngine ? undefined : readRoaming(fields, loading, kinds, kindsOfAgents);
    return () => {
      Object.assign(massOf(crowd), saved);
      for (const kind of kinds) startEngine(crowd, kind);
      const { agents } = crowd;
      agents.kind.set(kindsOfAgents);
      kindsOfAgents.forEach((kind, index) => (agents.flags[index] |= kinds[kind]?.movement?.flies ? FLYING : 0));
      proxies.forEach((bits, index) => (agents.status[index] |= (bits & 1 ? PROXY : 0) | (bits & 2 ? KEPT_PROXY : 0)));
      putExtras();
      if (roaming) crowd.engine?.takeBack(roaming);
    };
  },
};
