// Reads which agents were with their classes in a save from another build, whose `engine` section is of no use.
import { mapKeys } from '../base/collections.js';
import type { Kind, Roaming } from '../mass/state.js';
import { marksOf } from './agents.js';
import type { Fields } from './fields.js';
import type { Loading } from './part.js';

/** Bits of the status column in the `engine` section of release 0.1.0. */
const ROAMING_IN_0_1 = 1 << 16;
const AIRBORNE_IN_0_1 = 1 << 17;

/** Release 0.1.0 kept these among its private columns. A save that lacks those too is read by each kind's class. */
function roamingOfFirstRelease({ sections, section, ids }: Loading, kinds: Kind[], kindsOfAgents: Int32Array): Roaming {
  if (typeof sections.engine?.columns !== 'object') {
    const moves = kinds.map(({ movement }) => Number(movement?.hasMovement() ?? false));
    return {
      isRoaming: kindsOfAgents.map((kind) => moves[kind] ?? 0),
      isAirborne: kindsOfAgents.map((kind) => Number(kinds[kind]?.movement?.flies ?? false)),
    };
  }
  const columns = section('engine').child('columns');
  const status = columns.array('status', Int32Array, ids.length);
  return {
    isRoaming: marksOf(status, ids.length, ROAMING_IN_0_1),
    isAirborne: marksOf(status, ids.length, AIRBORNE_IN_0_1),
    memo: columns.array('best', Float32Array, ids.length).map((memo) => (Number.isFinite(memo) ? memo : 0)),
    climbBase: columns.array('arriveRadius', Float32Array, ids.length),
  };
}

export function readRoaming(fields: Fields, loading: Loading, kinds: Kind[], kindsOfAgents: Int32Array): Roaming {
  return 'isRoaming' in fields.values
    ? mapKeys(['isRoaming', 'isAirborne'], (key) => fields.array(key, Uint8Array, loading.ids.length))
    : roamingOfFirstRelease(loading, kinds, kindsOfAgents);
}
