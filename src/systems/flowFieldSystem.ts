import { runLinks } from '../agents/crossings.js';
import { askAllToAim } from '../agents/modes.js';
import { publish } from '../components/sync.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { planPutOffSlots } from '../orders/putOff.js';
import { matchPaces, reviewGoals } from '../orders/review.js';
import { reviewRunningOrders } from '../orders/running.js';
import { handOutWaypoints } from '../orders/waypoints.js';
import { steppingSystem } from './frame.js';

/** Takes agents over links, keeps goals reachable, spends a step's budget on routes, and gives waypoints to the agents that need one. */
export const flowFieldSystem: (crowd: Crowd, dt: number) => void = steppingSystem((crowd, dt) => {
  runLinks(crowd, dt);
  publish(crowd);
  reviewGoals(crowd, dt);
  planPutOffSlots(crowd, dt);
  if (crowd.stale.paces) matchPaces(crowd);
  reviewRunningOrders(crowd, dt);
  if (crowd.stale.paces) matchPaces(crowd);
  switchRouting(crowd);
  handOutWaypoints(crowd, dt, crowd.navigation.advance(dt));
});

function switchRouting(crowd: CrowdState): void {
  const { orders, navigation, simConfig, level } = crowd;
  const isRouting = simConfig.navigationMode !== 'none' && (!level.isPlain || !navigation.blockers.isEmpty);
  if (isRouting === orders.isRouting) return;
  orders.isRouting = isRouting;
  askAllToAim(crowd);
}
