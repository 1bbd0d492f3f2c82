import { distanceTo, padded } from '../../base/rects.js';
import { length } from '../../base/scalars.js';
import type { Spot } from '../../base/spots.js';
import type { Rect } from '../../base/types.js';
import { Disc } from '../../level/collider.js';
import { isOpenTo, type Link, type LinkEnd } from '../../level/links.js';
import { forEachSector, nodesNear, sectorOf } from '../terrain/lattice.js';
import type { Node } from '../terrain/ways.js';
import type { RoomMap } from './roomMap.js';

/** The node at which a route enters or leaves a link, and how far from that end an edit may move it. */
interface Mouth {
  node: Node | undefined;
  reach: number;
}

/** The mouths of the links on a lattice. An edit costs only as much as there are links near it. */
export class LatticeMouths {
  private readonly mouths = new Map<LinkEnd, Mouth>();
  /** By sector: the links whose mouths an edit there may move. */
  private readonly near = new Map<number, Set<Link>>();
  /** Links that have come or gone, or have been near an edit. */
  readonly stale: Set<Link>;

  constructor(private readonly map: Pick<RoomMap, 'terrain' | 'lattice' | 'pass' | 'layer'>) {
    this.stale = new Set(map.terrain.level.links.standing);
  }

  nodeOf(end: LinkEnd): Node | undefined {
    return this.mouths.get(end)?.node;
  }

  /** Takes an edit, in simulation units, and one of the sectors under it. */
  touch(area: Rect, sector: number): void {
    for (const link of this.near.get(sector) ?? [])
      if (link.ends.some((end) => distanceTo(area, end.x, end.y) < this.mouths.get(end)!.reach)) this.stale.add(link);
  }

  /** Places the stale links again, and adds the sectors that they were or are in to `dirty`. */
  refresh(dirty: Set<number>): void {
    const { terrain, pass } = this.map;
    const markNodes = (link: Link): void => this.nodesOf(link).forEach(({ x, y }) => dirty.add(sectorOf(x, y)));
    for (const link of this.stale) {
      markNodes(link);
      this.file(link, false);
      for (const end of link.ends) this.mouths.delete(end);
      if (!terrain.level.links.standing.has(link) || !isOpenTo(link, pass)) continue;
      for (const end of link.ends) this.mouths.set(end, this.place(end));
      this.file(link, true);
      markNodes(link);
    }
    this.stale.clear();
  }

  /** In no particular order. */
  nodesIn(sector: number): Node[] {
    const links = [...(this.near.get(sector) ?? [])];
    return links.flatMap((link) => this.nodesOf(link)).filter(({ x, y }) => sectorOf(x, y) === sector);
  }

  /** None, unless the link can be taken. */
  private nodesOf({ ends }: Link): Node[] {
    const [from, to] = ends.map((end) => this.nodeOf(end));
    return from && to ? [from, to] : [];
  }

  private file(link: Link, isIn: boolean): void {
    for (const end of link.ends) {
      const { x, y } = end;
      const reach = this.mouths.get(end)?.reach;
      if (!reach) return;
      forEachSector(nodesNear(this.map.lattice, padded({ minX: x, minY: y, maxX: x, maxY: y }, reach)), (sector) => {
        const links = this.near.get(sector) ?? new Set();
        if (isIn) this.near.set(sector, links.add(link));
        else if (links.delete(link) && links.size === 0) this.near.delete(sector);
      });
    }
  }

  private place(end: LinkEnd): Mouth {
    const { terrain, lattice, layer } = this.map;
    const spot = terrain.level.placeAt(end, lattice.radius, layer);
    const margin = 2 * (lattice.radius + terrain.settings.wallTileSize) + 7 * lattice.cell;
    return { node: this.nodeBy(spot), reach: length(spot.x - end.x, spot.y - end.y) + margin };
  }

  /** The nearest node at which the disc fits, in sight of the spot. */
  private nodeBy({ x, y }: Spot): Node | undefined {
    const { terrain, lattice, layer } = this.map;
    const { cell, radius } = lattice;
    const { collider } = terrain.level;
    const nodes = Array.from({ length: 16 }, (_, k) => ({
      x: Math.floor(x / cell) - 1 + (k & 3),
      y: Math.floor(y / cell) - 1 + (k >> 2),
      z: 0,
    }));
    const offBy = (node: Node): number => length(node.x * cell - x, node.y * cell - y);
    return nodes
      .sort((a, b) => offBy(a) - offBy(b))
      .find((node) => {
        const disc = Object.assign(new Disc(), { x: node.x * cell, y: node.y * cell, toX: x, toY: y, radius, layer });
        return collider.fits(disc) && collider.isClear(Object.assign(disc, { radius: 0.5 }));
      });
  }
}
