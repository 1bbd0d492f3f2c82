import { checkObject } from '../base/checks.js';
import { CrowdError } from '../base/errors.js';
import { createKind, startEngine } from '../mass/kinds.js';
import type { Movement } from '../mass/movement.js';
import { checkArea, copyRect, createPlayer } from '../mass/settings.js';
import { AIRBORNE, KEPT_PROXY, type Kind, KIND_SHIFT, kindOf, type Mass, massOf, PROXY } from '../mass/state.js';
import type { NavCellFlags, Player } from '../mass/types.js';
import type { Rect } from '../base/types.js';
import { perAgent } from './agents.js';
import { readExtras, writeExtras } from './engine.js';
import type { Part } from './part.js';

interface SavedKind {
  options: Kind['options'];
  /** The first kind with the same movement instance, whose shared floats are this one's too; -1 for no movement. */
  owner: number;
  shared?: Float64Array;
}

const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null;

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
      kind: perAgent(Int32Array, roster.count, (index) => kindOf(crowd, index)),
      proxy: perAgent(Uint8Array, roster.count, (index) => (agents.status[index] & (PROXY | KEPT_PROXY)) / PROXY),
      extras: writeExtras(crowd, true),
    };
  },
  read(fields, { crowd, ids, options: { movements = {} } }) {
    checkObject(movements, 'options.movements');
    const kinds: Kind[] = [];
    for (const { options, owner, shared } of fields.list<SavedKind>('kinds', (kind) => isObject(kind?.options))) {
      const { name } = options;
      const given = Object.hasOwn(movements, name) ? movements[name] : undefined;
      const movement: Movement | undefined =
        owner < 0 ? undefined : (given ?? crowd.mass?.kinds.find((kind) => kind.options.name === name)?.movement);
      if (owner >= 0 && !movement)
        throw new CrowdError(`The save has a kind "${name}" whose movement options.movements must hand back`);
      const kind = createKind(kinds, { ...options, movement }, crowd.space.unitScale);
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
    const putExtras = readExtras(fields, crowd, ids.length);
    return () => {
      Object.assign(massOf(crowd), saved);
      for (const kind of kinds) startEngine(crowd, kind);
      kindsOfAgents.forEach((kind, index) => {
        const airborne = kinds[kind]?.movement?.flies ? AIRBORNE : 0;
        crowd.agents.status[index] |= ((kind + 1) << KIND_SHIFT) | (proxies[index] * PROXY) | airborne;
      });
      putExtras();
    };
  },
};
