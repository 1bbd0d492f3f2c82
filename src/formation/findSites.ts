import { DiscSet } from '../base/discSet.js';
import type { Work } from '../base/work.js';
import { Flood } from './flood.js';
import { createSlots, type Layout, layOut, placeLayout, shapeDistance } from './layout.js';
import type { FormationGround, FormationRequest, Slots } from './types.js';

/** Up to this many sites, looking at each from the anchor is quicker than a flood. */
const MAX_SIGHT_TESTS = 48;
/** Tries at packing a space that is too small. In the later half, discs may also overlap the walls. */
const MAX_SQUEEZES = 12;
const NODES_PER_SLICE = 128;

/** Places for `count` equal discs. `pitch` is the distance between neighbours. */
export interface SiteRequest {
  count: number;
  radius: number;
  pitch: number;
  /** Discs to keep half a pitch away from. */
  taken?: DiscSet;
}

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

/** Gathers sites as a flood spreads: the layout's lattice points, and nodes in the gaps that those leave by walls. */
class SiteCollector {
  /** x, y and rank of each site. */
  private readonly found: number[] = [];
  /** x, y and rank of nodes by walls. They wait a pitch, so as not to displace the lattice points around them. */
  private readonly spares: number[] = [];
  private nextSpare = 0;
  private lastRank = Infinity;
  private readonly placed: DiscSet;
  readonly flood: Flood;

  constructor(
    private readonly request: FormationRequest,
    private readonly layout: Layout,
    private readonly terrain: FormationGround,
    private readonly wanted: SiteRequest,
    isRough: boolean,
  ) {
    const { count, radius, pitch } = wanted;
    this.flood = new Flood(request, layout, terrain, radius, pitch, count * pitch * pitch, isRough);
    this.placed = new DiscSet(2 * pitch);
  }

  /** Takes the flood a slice further. Returns whether it has further to go. */
  spread(): boolean {
    const { flood, found, spares } = this;
    const { count, pitch } = this.wanted;
    for (let nodes = 0; nodes < NODES_PER_SLICE; nodes++) {
      if (!flood.advance() || flood.rank > this.lastRank) return false;
      this.addLatticePoints();
      if (!flood.open) spares.push(flood.x, flood.y, flood.rank);
      this.addSpares(flood.rank - pitch - flood.step);
      // A node's cell reaches past the node, so better sites may still turn up a step farther on.
      if (this.lastRank === Infinity && found.length >= 3 * count) this.lastRank = flood.rank + flood.step;
    }
    return true;
  }

  private addLatticePoints(): void {
    const { request, layout, flood, terrain } = this;
    const { anchorX, anchorY, facingX, facingY } = request;
    const { pitch, radius, taken } = this.wanted;
    // Cells overlap a little, so that no point on a border is lost; `isFree` drops the second find.
    const half = flood.step * 0.5001;
    const reach = (half * (Math.abs(facingX) + Math.abs(facingY))) / pitch;
    const back = layout.front - ((flood.x - anchorX) * facingX + (flood.y - anchorY) * facingY) / pitch;
    const aside = ((flood.y - anchorY) * facingX - (flood.x - anchorX) * facingY) / pitch;
    const clear = radius + 1.5 * flood.step + pitch;
    let isClear = flood.open && !taken ? undefined : false;
    for (let row = Math.ceil((back - reach) / layout.rowStep); row * layout.rowStep <= back + reach; row++) {
      const ahead = (layout.front - row * layout.rowStep) * pitch;
      const first = layout.left + row * layout.stagger;
      for (let col = Math.ceil(aside - reach - first); first + col <= aside + reach; col++) {
        const left = (first + col) * pitch;
        const x = anchorX + ahead * facingX - left * facingY;
        const y = anchorY + ahead * facingY + left * facingX;
        if (Math.abs(x - flood.x) > half || Math.abs(y - flood.y) > half) continue;
        const rank = shapeDistance(request, layout, x, y) + flood.detour;
        const isInside = Math.max(Math.abs(x - flood.x), Math.abs(y - flood.y)) < flood.step * 0.4999;
        // Away from walls and the cell's border, no other site can come too near.
        if (isInside && (isClear ??= terrain.isOpen(flood.x - clear, flood.y - clear, flood.x + clear, flood.y + clear)))
          this.found.push(x, y, rank);
        else if (
          this.isFree(x, y) &&
          (flood.open || (terrain.passable(flood.x, flood.y, x, y, radius) && terrain.fits(x, y, radius)))
        )
          this.add(x, y, rank);
      }
    }
  }

  private addSpares(upToRank: number): void {
    const { spares } = this;
    const { pitch, radius } = this.wanted;
    for (; this.nextSpare < spares.length && spares[this.nextSpare + 2] <= upToRank; this.nextSpare += 3) {
      const x = spares[this.nextSpare];
      const y = spares[this.nextSpare + 1];
      if (this.isFree(x, y) && this.terrain.fits(x, y, radius)) this.add(x, y, spares[this.nextSpare + 2] + pitch);
    }
  }

  private isFree(x: number, y: number): boolean {
    const { pitch, taken } = this.wanted;
    return this.placed.findOverlap(x, y, pitch / 2) < 0 && !(taken && taken.findOverlap(x, y, pitch / 2) >= 0);
  }

  private add(x: number, y: number, rank: number): void {
    this.placed.add(x, y, this.wanted.pitch / 2);
    this.found.push(x, y, rank);
  }

  /** The best `count` sites, or all that there are. */
  best(): Slots {
    const { found } = this;
    this.addSpares(Infinity);
    const count = Math.min(this.wanted.count, found.length / 3);
    const ranks = new Float64Array(found.length / 3);
    for (let site = 0; site < ranks.length; site++) ranks[site] = found[3 * site + 2];
    ranks.sort();
    const worst = ranks[count - 1];
    let ties = count - ranks.indexOf(worst);
    const sites = createSlots(count);
    for (let at = 0, site = 0; site < count; at += 3) {
      if (found[at + 2] > worst || (found[at + 2] === worst && ties-- <= 0)) continue;
      sites.x[site] = found[at];
      sites.y[site++] = found[at + 1];
    }
    return sites;
  }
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
    const collector = new SiteCollector(
      request,
      layout,
      terrain,
      {
        count,
        radius,
        pitch,
        taken: crammed ? undefined : taken,
      },
      squeeze < 0,
    );
    do yield;
    while (collector.spread());
    const sites = collector.best();
    if (sites.x.length === count) return sites;
    if (squeeze < 0) continue;
    if (collector.flood.gaveUp && sites.x.length === 0) break;
    if (crammed) radius /= 2;
    pitch = Math.max(leastPitch, pitch * 0.93 * Math.sqrt((sites.x.length + 1) / (count + 1)));
  }
  return placeLayout(request, layout, count, leastPitch);
}
