import { BoxIndex } from '../../base/boxIndex.js';
import { WORLD } from '../../base/limits.js';
import { boundsOf, padded } from '../../base/rects.js';
import { length } from '../../base/scalars.js';
import type { Spot } from '../../base/spots.js';
import type { Rect } from '../../base/types.js';
import { isOpenTo, type Link, type LinkEnd } from '../../level/links.js';
import type { DiscGround } from '../terrain/lattice.js';
import type { Node } from '../terrain/ways.js';

/** The node at which a route enters or leaves a link, and the ground on which an edit may move it. */
interface Mouth {
  link: Link;
  node: Node | undefined;
  reach: Rect;
}

/** A room map, as its mouths know it. */
interface Ground extends DiscGround {
  nodeBy(spot: Spot): Node | undefined;
}

/** The mouths of the links on a room map. An edit costs only as much as there are links near it. */
export class Mouths {
  private readonly byLink = new Map<Link, Mouth[]>();
  private readonly index = new BoxIndex<Mouth>();
  /** Links that have come or gone, or have been near an edit. */
  private readonly stale: Set<Link>;

  constructor(private readonly map: Ground) {
    this.stale = new Set(map.terrain.level.links.standing);
  }

  /** Takes an edit, in simulation units, or a link that came or went there, which moves no other. */
  touch(area: Rect, link?: Link): void {
    if (link) this.stale.add(link);
    else for (const [mouth] of this.index.within(area)) this.stale.add(mouth.link);
  }

  /** Places the stale links again. Returns the nodes at which they were, and those at which they are. */
  refresh(): Node[] {
    const { byLink, index, stale, map } = this;
    const changed: Node[] = [];
    for (const link of stale) {
      changed.push(...this.nodesOf(link));
      for (const mouth of byLink.get(link) ?? []) index.put(mouth, mouth.reach);
      byLink.delete(link);
      if (!map.terrain.level.links.standing.has(link) || !isOpenTo(link, map.pass)) continue;
      const mouths = link.ends.map((end) => this.place(link, end));
      for (const mouth of mouths) index.put(mouth, mouth.reach, 0);
      byLink.set(link, mouths);
      changed.push(...this.nodesOf(link));
    }
    stale.clear();
    return changed;
  }

  /** One for each end, or none if the link cannot be taken. */
  nodesOf(link: Link): Node[] {
    const [from, to] = this.byLink.get(link) ?? [];
    return from?.node && to.node ? [from.node, to.node] : [];
  }

  /** Row by row, all that are in a box, which is in simulation units, and some that are near it. */
  nodesNear(box: Rect): Node[] {
    const nodes = this.index.within(box).flatMap(([{ link, node }]) => (this.nodesOf(link)[0] ? node! : []));
    return nodes.sort((a, b) => a.y - b.y || a.x - b.x);
  }

  private place(link: Link, end: LinkEnd): Mouth {
    const { terrain, lattice, layer } = this.map;
    const { mesh } = terrain.level;
    const spot = terrain.level.placeAt(end, lattice.radius, layer);
    const node = this.map.nodeBy(spot);
    const moved = length(spot.x - end.x, spot.y - end.y);
    // On a mesh the search starts from the nearest floor, which may lie the other way, and counts heights too.
    const searched = mesh ? 3 * length(moved, spot.z - (end.z ?? 0)) : moved;
    const margin = 2 * (lattice.radius + terrain.settings.wallTileSize) + 7 * lattice.cell;
    return { link, node, reach: mesh && !node ? WORLD : padded(boundsOf([end.x, end.y]), searched + margin) };
  }
}
