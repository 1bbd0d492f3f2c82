import { OrderState, type CrowdActor } from '../../index.js';

/** A larger crowd is counted from an even sample of this many. */
const MAX_COUNTED = 20_000;

/** How many agents are doing what. */
export interface Census {
  moving: number;
  /** On their way to a goal that they were given. */
  ordered: number;
  waiting: number;
  holding: number;
  /** Of a kind, and so moved by its class when they have no order. */
  ofAKind: number;
  isEstimate: boolean;
}

export function takeCensus(crowd: CrowdActor): Census {
  const total = crowd.getAgentCount();
  const size = Math.min(total, MAX_COUNTED);
  const sample = new Int32Array(size).map((_, at) => (at * total) / size);
  const velocities = crowd.getAgentVelocities(sample);
  const states = crowd.getAgentOrderStates(sample);
  const kinds = crowd.getAgentKinds(sample);
  const count = (matches: (at: number) => boolean): number =>
    Math.round((sample.reduce((sum, _, at) => sum + Number(matches(at)), 0) * total) / (size || 1));
  return {
    moving: count((at) => velocities[3 * at] !== 0 || velocities[3 * at + 1] !== 0),
    ordered: count((at) => states[at] === OrderState.moving),
    waiting: count((at) => states[at] === OrderState.waiting),
    holding: count((at) => states[at] === OrderState.holding),
    ofAKind: count((at) => kinds[at] >= 0),
    isEstimate: size < total,
  };
}
