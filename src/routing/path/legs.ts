// From a search's labels to a tree's legs.
import { distanceTo } from '../../base/rects.js';
import { ANY_FLOAT, length } from '../../base/scalars.js';
import type { Rect } from '../../base/types.js';
import { Label } from '../../kernel/generated/layout.js';
import { profileOfPass } from '../../level/access.js';
import type { Room } from '../graph/room.js';
import type { RoomGraph } from '../graph/roomGraph.js';
import type { RoomMap } from '../graph/roomMap.js';
import { NO_LABEL, type Search, type SearchPlan } from '../graph/search.js';
import { costOfLink, type Node } from '../terrain/ways.js';
import { NO_LEG, type Tree } from './tree.js';

/** Paths may be this much longer than the shortest; in practice they are far closer, for a much smaller search. */
export const WEIGHT = 1.15;
/** Among exact walls paths are expected to be taut. Where ground is uneven a path's cost tells less of the rest, and weight would cost more. */
const UNEVEN_WEIGHT = 1;

/** A search from a node of a room, outward through the links that lead there, for those within `target`. */
export function planSearch(map: RoomMap, room: Room, { x, y }: Node, target: Rect, speed: number): SearchPlan {
  const { cell } = map.lattice;
  const { areas } = map.terrain.level;
  const leastCost = areas.leastCost(profileOfPass(map.pass));
  const plan = { room: room.number, x, y, target, cell, leastCost, toll: map.toll, ways: [] as number[] };
  let shortcut = 1e12;
  for (const { name, link, mouth, exit } of map.ways) {
    // A cell more, so that a link that saves nothing is not taken.
    const cost = costOfLink(link, speed) / cell + 1;
    const [near, far] = [map.roomAt(exit), map.roomAt(mouth)];
    if (near && far) plan.ways.push(near.number, far.number, mouth.x, mouth.y, cost, name);
    if (cost < leastCost * length(exit.x - mouth.x, exit.y - mouth.y))
      shortcut = Math.min(shortcut, cost + leastCost * distanceTo(target, mouth.x, mouth.y));
  }
  return { ...plan, shortcut, weight: areas.isUneven || map.lattice.hasBand || map.isExact ? UNEVEN_WEIGHT : WEIGHT };
}

/** Scratch for `keepPath`, which is called for every room of a field. */
const room = { minX: 0, minY: 0, maxX: 0, maxY: 0, cost: ANY_FLOAT, shape: 0 };
const path: number[] = [];

/** Copies the path of a search from the goal into the tree, from a settled room on, as far as the tree lacks it. */
export function keepPath(tree: Tree, search: Search, graph: RoomGraph, start: number, toll: number): number {
  let leg = NO_LEG;
  for (let label = search.labelOf(start); label !== NO_LABEL; label = search.read(label, Label.parent) | 0) {
    if ((leg = tree.find(graph.read(search.read(label, Label.room), room))) !== NO_LEG) break;
    path.push(label);
  }
  while (path.length > 0) {
    const label = path.pop()!;
    const tolls = search.read(label, Label.tolls);
    const distance = search.read(label, Label.cost) - tolls * toll - search.read(label, Label.delay);
    const number = search.read(label, Label.room) | 0;
    const parent = search.read(label, Label.parent) | 0;
    const x = search.entry(label, Label.x);
    const y = search.entry(label, Label.y);
    const details = graph.isExact
      ? graph.describe(number, parent < 0 ? -1 : search.read(parent, Label.room), x, y)
      : undefined;
    leg = tree.add(graph.read(number, room), leg, x, y, distance, tolls, search.read(label, Label.way), details);
  }
  return leg;
}
