// The entities that agents follow.
import { zOf } from '../agents/floors.js';
import type { Spot } from '../base/spots.js';
import type { ComponentScope } from './scope.js';
import { placeOf } from './sync.js';

/** Where an entity is, in simulation units; undefined while its Position is unusable. */
export function locateTarget(crowd: ComponentScope, entity: number): Spot | undefined {
  const { place, space } = crowd;
  const index = crowd.roster.indexOfEntity(entity);
  if (index >= 0) placeOf(crowd, index);
  else crowd.positions.read(entity, place);
  if (!(Math.abs(place.x) <= space.limit && Math.abs(place.y) <= space.limit)) return undefined;
  const spot = space.toSpot(place);
  spot.z = index >= 0 ? zOf(crowd, index) : (crowd.level.mesh && spot.z) || 0;
  return crowd.level.onFloor(spot);
}
