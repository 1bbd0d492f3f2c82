import type { Spot } from '../../base/spots.js';
import type { Level } from '../../level/level.js';
import { type Link, spanOfLink } from '../../level/links.js';

/** A point in cells, and the height of its floor. On a lattice it is one of the nodes. */
export type Node = Spot;

/** One direction through a link, between the nodes nearest to its ends at which the disc fits. */
export interface Way {
  name: number;
  link: Link;
  mouth: Node;
  exit: Node;
}

/** In simulation units, for an agent of this speed. */
export function costOfLink(link: Link, speed: number): number {
  return link.cost ?? (link.seconds === undefined ? spanOfLink(link) : link.seconds * speed);
}

/** The ways that a pass may take. */
export function findWays(level: Level, pass: number, mouthsOf: (link: Link) => Node[]): Way[] {
  return level.links.all.flatMap((link, number) => {
    const names = [2 * number + 1, 2 * number + 2].filter((name) => level.links.open(name, pass));
    const [from, to] = names.length > 0 ? mouthsOf(link!) : [];
    if (!from) return [];
    return names.map((name) => ({ name, link: link!, mouth: name & 1 ? from : to, exit: name & 1 ? to : from }));
  });
}
