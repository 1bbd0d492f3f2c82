import { length } from '../../base/scalars.js';
import { type Collider, Disc } from '../../level/collider.js';
import type { Level } from '../../level/level.js';
import { lengthOfLink, type Link, type LinkEnd } from '../../level/links.js';
import type { Lattice } from './lattice.js';

/** A node of a lattice. */
export interface Node {
  x: number;
  y: number;
}

/** One direction through a link, between the nodes nearest to its ends at which the disc fits. */
export interface Way {
  name: number;
  link: Link;
  mouth: Node;
  exit: Node;
}

/** In simulation units, for an agent of this speed. */
export function costOfLink(link: Link, speed: number): number {
  return link.cost ?? (link.seconds === undefined ? lengthOfLink(link) : link.seconds * speed);
}

/** The ways that a pass may take. */
export function findWays(level: Level, lattice: Lattice, pass: number, layer: number): Way[] {
  const disc = Object.assign(new Disc(), { layer });
  return level.links.all.flatMap((link, number) => {
    const names = [2 * number + 1, 2 * number + 2].filter((name) => level.links.open(name, pass));
    const [from, to] = names.length > 0 ? link!.ends.map((end) => nodeBeside(level.collider, lattice, disc, end)) : [];
    if (!from || !to) return [];
    return names.map((name) => ({ name, link: link!, mouth: name & 1 ? from : to, exit: name & 1 ? to : from }));
  });
}

function nodeBeside(collider: Collider, { cell, radius }: Lattice, disc: Disc, end: LinkEnd): Node | undefined {
  Object.assign(disc, { x: end.x, y: end.y, radius });
  const [x, y] = collider.findFreePlace(disc, true) ? [disc.toX, disc.toY] : [end.x, end.y];
  const nodes = Array.from({ length: 16 }, (_, k) => ({
    x: Math.floor(x / cell) - 1 + (k & 3),
    y: Math.floor(y / cell) - 1 + (k >> 2),
  }));
  const distanceTo = (node: Node): number => length(node.x * cell - x, node.y * cell - y);
  return nodes
    .sort((a, b) => distanceTo(a) - distanceTo(b))
    .find((node) => {
      Object.assign(disc, { x: node.x * cell, y: node.y * cell, toX: x, toY: y, radius });
      return collider.fits(disc) && collider.isClear(Object.assign(disc, { radius: 0.5 }));
    });
}
