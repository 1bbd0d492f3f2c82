export { avoid } from './avoidance';
export { separate } from './contacts';
export { avoidGiants, separateGiants } from './giants';
export { gather, sortAgents, takeCensus } from './grid';
export { commit } from './movement';
export { negotiate } from './negotiation';
export { findNext, settle } from './settling';
export { steer } from './steering';
export { findFreePlace, fits } from './walls';
