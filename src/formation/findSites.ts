import type { Work } from '../base/work.js';
import { Flood, type SiteRequest } from './flood.js';
import { layOut, placeLayout } from './layout.js';
import type { FormationGround, FormationRequest, Slots } from './types.js';

/** Up to this many sites, looking at each from the anchor is quicker than a flood. */
const MAX_SIGHT_TESTS = 48;
/** Tries at packing a space that is too small. In the later half, discs may also overlap the walls. */
const MAX_SQUEEZES = 12;

/** Whether the ground is open under all these discs and between them. */
function isOpenAround(sites: Slots, radius: number, terrain: FormationGround): boolean {
  const { x, y } = sites;
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (let i = 0; i < x.length; i++) {
    if (x[i] < minX) minX = x[i];
    if (x[i] > maxX) maxX = x[i];
    if (y[i] < minY) minY = y[i];
    if (y[i] > maxY) maxY = y[i];
  }
  return terrain.isOpen(minX - radius, minY - radius, maxX + radius, maxY + radius);
}

function allInSight(
  { anchorX, anchorY }: FormationRequest,
  sites: Slots,
  radius: number,
  terrain: FormationGround,
): boolean {
  if (sites.x.length > MAX_SIGHT_TESTS) return false;
  return sites.x.every(
    (x, i) => terrain.fits(x, sites.y[i], radius) && terrain.passable(anchorX, anchorY, x, sites.y[i], radius),
  );
}

/** Exactly `count` distinct places in the formation's shape, as far as the terrain allows, in no useful order. */
export function* findSites(request: FormationRequest, terrain: FormationGround, wanted: SiteRequest): Work<Slots> {
  const { count, taken } = wanted;
  let { pitch, radius } = wanted;
  const layout = layOut(request, count);
  if (!taken) {
    const ideal = placeLayout(request, layout, count, pitch);
    if (isOpenAround(ideal, radius, terrain) || allInSight(request, ideal, radius, terrain)) return ideal;
  }
  const leastPitch = radius / (4 * Math.sqrt(count));
  // A rough flood goes first. It may miss a door, which matters only where room is short.
  for (let squeeze = terrain.roughStep ? -1 : 0; squeeze < MAX_SQUEEZES; squeeze++) {
    const crammed = pitch === leastPitch || squeeze >= MAX_SQUEEZES / 2;
    const squeezed = { count, radius, pitch, taken: crammed ? undefined : taken };
    const flood = new Flood(request, layout, terrain, squeezed, count * pitch * pitch, squeeze < 0);
    do yield;
    while (flood.gather());
    const sites = flood.best();
    if (sites.x.length === count) return sites;
    if (squeeze < 0) continue;
    if (flood.gaveUp && sites.x.length === 0) break;
    if (crammed) radius /= 2;
    pitch = Math.max(leastPitch, pitch * 0.93 * Math.sqrt((sites.x.length + 1) / (count + 1)));
  }
  return placeLayout(request, layout, count, leastPitch);
}
