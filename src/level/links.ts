import { BoxIndex } from '../base/boxIndex.js';
import { checkBoolean, checkInteger, checkNumber, checkObject } from '../base/checks.js';
import { QUANTA } from '../base/limits.js';
import { boundsOf } from '../base/rects.js';
import { length } from '../base/scalars.js';
import type { Space } from '../base/space.js';
import type { Point } from '../base/types.js';
import { type Access, admits, checkAccess, type OpenTo, SHUNS_MANUAL_LINKS } from './access.js';

/** A ladder, a jump or a portal. */
export interface LinkOptions {
  from: Point;
  to: Point;
  oneWay?: boolean;
  /** How long a crossing takes; 0 teleports. Default: as long as the agent would walk the straight line. */
  seconds?: number;
  /** In lengths of plain ground. Default: what the agent would walk in that time. */
  cost?: number;
  /** The game moves the agent, and then calls `finishLink`. */
  manual?: boolean;
  /** Default: everybody. */
  openTo?: OpenTo;
  /** What `getAgentLinks` gives for an agent on it: a whole number from 0. Default 0. */
  tag?: number;
}

/** On the ground plane in simulation units, with a height where one was given: in world units, and as `z` in simulation units. */
export interface LinkEnd {
  x: number;
  y: number;
  height?: number;
  z?: number;
}

/** Checked. The cost is in simulation units. */
export interface Link {
  ends: [from: LinkEnd, to: LinkEnd];
  oneWay: boolean;
  seconds?: number;
  cost?: number;
  manual: boolean;
  openTo?: Access;
  tag: number;
}

/** A way is one direction through a link: twice the link's number, + 1 from its start or + 2 from its end. 0 is none. */
export const NO_WAY = 0;
export const linkOfWay = (way: number): number => (way - 1) >> 1;
export const mouthOf = ({ ends }: Link, way: number): LinkEnd => ends[(way - 1) & 1];
export const exitOf = ({ ends }: Link, way: number): LinkEnd => ends[way & 1];

export function lengthOfLink({ ends: [from, to] }: Link): number {
  return length(to.x - from.x, to.y - from.y);
}

/** The same with its rise. */
export function spanOfLink(link: Link): number {
  return length(lengthOfLink(link), link.ends[1].z! - link.ends[0].z! || 0);
}

export function checkLink(options: LinkOptions, space: Space, profileCount: number): Link {
  checkObject(options, 'link', ['from', 'to', 'oneWay', 'seconds', 'cost', 'manual', 'openTo', 'tag']);
  const { oneWay = false, seconds, cost, manual = false, openTo, tag = 0 } = options;
  const endOf = (key: 'from' | 'to'): LinkEnd => {
    const { x, y, height } = space.readPoint(options[key], `link.${key}`);
    const end = { x: space.toQuanta(x) / QUANTA, y: space.toQuanta(y) / QUANTA };
    return options[key].z === undefined ? end : { ...end, height, z: height / space.unitScale };
  };
  return {
    ends: [endOf('from'), endOf('to')],
    oneWay: checkBoolean(oneWay, 'link.oneWay'),
    seconds: seconds === undefined ? undefined : checkNumber(seconds, 'link.seconds', 0, 1e6),
    cost: cost === undefined ? undefined : space.toUnits(checkNumber(cost, 'link.cost', 0, 100 * space.limit)),
    manual: checkBoolean(manual, 'link.manual'),
    openTo: openTo === undefined ? undefined : checkAccess(openTo, 'link.openTo', profileCount),
    tag: checkInteger(tag, 'link.tag', 0, 0x7fffffff),
  };
}

export const isOpenTo = ({ manual, openTo }: Link, pass: number): boolean =>
  !(manual && pass & SHUNS_MANUAL_LINKS) && (!openTo || admits(openTo, pass));

export class Links {
  /** By number. A new link takes the lowest that is free, so numbers follow from the calls since the last reset. */
  all: (Link | undefined)[] = [];
  /** Each link's number by its handle, oldest first. */
  readonly numbers = new Map<number, number>();
  readonly standing = new Set<Link>();
  /** Those that may cost less than walking the same distance, and those of them whose cost depends on the agent's speed. */
  readonly shortcuts = new Set<Link>();
  readonly timed = new Set<Link>();
  private index: BoxIndex<LinkEnd> | undefined = undefined;

  get count(): number {
    return this.numbers.size;
  }

  /** The ends by place. Only an exact level asks, so they are not filed before that. */
  get ends(): BoxIndex<LinkEnd> {
    if (!this.index) {
      this.index = new BoxIndex();
      for (const link of this.standing) this.file(link, 0);
    }
    return this.index;
  }

  add(
    handle: number,
    link: Link,
    number = this.all.length > this.count ? this.all.indexOf(undefined) : this.count,
  ): void {
    while (this.all.length < number) this.all.push(undefined);
    this.all[number] = link;
    this.numbers.set(handle, number);
    this.standing.add(link);
    this.file(link, 0);
    if (link.seconds !== undefined || link.cost! < spanOfLink(link)) this.shortcuts.add(link);
    if (link.cost === undefined && link.seconds) this.timed.add(link);
  }

  /** Returns the link, or undefined if it has already gone. */
  remove(handle: number): Link | undefined {
    const number = this.numbers.get(handle);
    if (number === undefined) return undefined;
    this.numbers.delete(handle);
    const link = this.all[number]!;
    this.all[number] = undefined;
    this.file(link);
    for (const some of [this.standing, this.shortcuts, this.timed]) some.delete(link);
    return link;
  }

  clear(): void {
    this.all = [];
    this.index = undefined;
    for (const some of [this.numbers, this.standing, this.shortcuts, this.timed]) some.clear();
  }

  /** The link of a way, if it stands and may be taken that way with this pass. */
  open(way: number, pass: number): Link | undefined {
    const link = this.all[linkOfWay(way)];
    return link && (!link.oneWay || way & 1) && isOpenTo(link, pass) ? link : undefined;
  }

  /** Without a rank, it takes the link's ends out of the index. */
  private file({ ends }: Link, rank?: number): void {
    for (const end of ends) this.index?.put(end, boundsOf([end.x, end.y]), rank);
  }
}
