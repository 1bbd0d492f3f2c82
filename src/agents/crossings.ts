// Agents at links: who waits at a mouth, who goes next, and the crossing itself.
import { QUANTA } from '../base/limits.js';
import { length } from '../base/scalars.js';
import { toQuanta } from '../base/space.js';
import {
  Column,
  CROSSING,
  DIRECT,
  FIXED,
  FLYING,
  HEADS_FOR_LINK,
  HEIGHT_FIELD,
  IN_JAM,
  INACTIVE,
  KNOCKED,
  PARKED,
  PLACE_FIELD,
  UNGROUNDED,
  VELOCITY_FIELD,
} from '../kernel/generated/layout.js';
import type { Columns } from '../kernel/kernel.js';
import { exitOf, linkOfWay, mouthOf, NO_WAY } from '../level/links.js';
import type { LevelScope } from '../level/scope.js';
import { halt, jump, wake } from './agentState.js';
import { areFloorsApart, heightOnFloor, setZ, zOf } from './floors.js';
import { passOf } from './profiles.js';
import type { AgentScope } from './scope.js';

/** An agent on a link. It holds all that it needs, so that it ends well even if the link is removed. */
export interface Crossing {
  /** The agent's id, and the link's number. */
  id: number;
  link: number;
  tag: number;
  manual: boolean;
  /** Where the crowd last left it and where it lands, in quanta, and the height there if the link gives one. */
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
  toHeight?: number;
  /** On a walkable mesh, the floor there. */
  toZ?: number;
  /** Undefined where it goes at its own speed. */
  secondsLeft?: number;
}

export interface LinkTraffic {
  crossings: Crossing[];
  /** By link: the seconds for which somebody has waited for room at the far end, and the way that it was last taken. */
  waits: number[];
  lastWays: number[];
}

export type CrossingScope = AgentScope & LevelScope & { readonly traffic: LinkTraffic };

/** In radii: how near its aim an agent is at the mouth. */
const AT_MOUTH = 1.25;
/** Seconds after which whoever stands at the far end is pushed aside, unless it holds or is frozen. */
const PATIENCE = 1;
/** In summed radii: nearer than this to the far end, an agent is in the way. */
const IN_THE_WAY = 0.95;
/** In radii. An agent that is this near where the crowd left it has not been moved by the game. */
const UNMOVED = 2;

/** Notes that the agent's aim is the mouth of this way, or of none. */
export function headFor({ agents, roster }: AgentScope, index: number, way: number): void {
  agents.status[index] = (agents.status[index] & ~HEADS_FOR_LINK) | (way === NO_WAY ? 0 : HEADS_FOR_LINK);
  if (way !== NO_WAY) roster.extra('way').data[index] = way;
}

export function crossingOf(
  { agents, traffic }: AgentScope & { traffic: LinkTraffic },
  index: number,
): Crossing | undefined {
  return agents.flags[index] & CROSSING ? traffic.crossings.find(({ id }) => id === agents.id[index]) : undefined;
}

/** Lets the next agent on to each free link, and carries those who are on one. One that is teleported comes off it. */
export function runLinks(crowd: CrossingScope, seconds: number): void {
  const { traffic, roster } = crowd;
  if (crowd.level.links.count > 0)
    for (const [link, index] of findNextInLine(crowd)) tryToCross(crowd, link, index, seconds);
  for (let k = traffic.crossings.length - 1; k >= 0; k--) {
    const crossing = traffic.crossings[k];
    const index = roster.byId.get(crossing.id);
    if (index < 0) traffic.crossings.splice(k, 1);
    else if (crossing.manual || crowd.agents.flags[index] & INACTIVE) continue;
    else if (distanceMoved(crowd.agents, index, crossing) > UNMOVED * crowd.agents.radius[index])
      land(crowd, index, crossing, false);
    else carryAcross(crowd, index, crossing, seconds);
  }
}

/** Ends a `manual` crossing. The agent stays where the game has put it, or else goes to the far end. */
export function finishCrossing(crowd: CrossingScope, index: number): void {
  const { agents } = crowd;
  const crossing = crossingOf(crowd, index);
  if (!crossing?.manual) return;
  const moved = distanceMoved(agents, index, crossing);
  const rise = (crossing.toZ ?? zOf(crowd, index)) - zOf(crowd, index);
  const left = length(length(agents.x[index] - crossing.toX, agents.y[index] - crossing.toY) / QUANTA, rise);
  land(crowd, index, crossing, moved < Math.min(left, UNMOVED * agents.radius[index]));
}

const distanceMoved = ({ x, y }: Columns, index: number, { fromX, fromY }: Crossing): number =>
  length(x[index] - fromX, y[index] - fromY) / QUANTA;

const NOBODY: ReadonlyMap<number, number> = new Map();

/** For each free link with somebody at a mouth, the nearest. The two directions take turns. */
function findNextInLine(crowd: CrossingScope): ReadonlyMap<number, number> {
  const { agents, kernel, level, traffic } = crowd;
  const ways = crowd.roster.valuesOf('way');
  let next: Map<number, number> | undefined;
  for (let index = -1; ways && (index = kernel.code.findNext(Column.status, HEADS_FOR_LINK, index + 1)) >= 0;) {
    const link = linkOfWay(ways[index]);
    if (agents.flags[index] & (FIXED | INACTIVE | PARKED) || !level.links.open(ways[index], passOf(crowd, index)))
      continue;
    if (isTaken(crowd, link)) {
      // Its queue moves, so it is not stuck.
      agents.stall[index] = 0;
      continue;
    }
    if (distanceToAim(agents, index) > AT_MOUTH * agents.radius[index]) continue;
    const rival = (next ??= new Map()).get(link);
    const goesFirst =
      rival === undefined ||
      (ways[rival] === ways[index]
        ? distanceToAim(agents, index) < distanceToAim(agents, rival)
        : ways[rival] === traffic.lastWays[link]);
    if (goesFirst) next.set(link, index);
  }
  return next ?? NOBODY;
}

/** An inactive agent is in nobody's way, on a link as anywhere else. */
function isTaken({ agents, roster, traffic: { crossings } }: CrossingScope, link: number): boolean {
  for (let k = 0; k < crossings.length; k++)
    if (crossings[k].link === link && !(agents.flags[roster.byId.get(crossings[k].id)] & INACTIVE)) return true;
  return false;
}

const distanceToAim = ({ x, y, aimX, aimY }: Columns, index: number): number =>
  length(aimX[index] - x[index], aimY[index] - y[index]) / QUANTA;

function tryToCross(crowd: CrossingScope, number: number, index: number, seconds: number): void {
  const { agents, traffic, level } = crowd;
  const way = crowd.roster.valuesOf('way')![index];
  const link = level.links.all[number]!;
  const [mouth, exit] = [mouthOf(link, way), exitOf(link, way)].map((end) => {
    const { x, y, z } = level.placeAt(end, agents.radius[index], agents.layer[index]);
    return { x: toQuanta(x), y: toQuanta(y), z, height: level.mesh ? heightOnFloor(crowd, z) : end.height };
  });
  // Its route may still know the number as that of a link which has gone.
  const slack = 2 * (crowd.simConfig.wallTileSize + agents.radius[index]) * QUANTA;
  if (length(mouth.x - agents.x[index], mouth.y - agents.y[index]) > slack) return headFor(crowd, index, NO_WAY);
  while (traffic.waits.length <= number) traffic.lastWays[traffic.waits.push(0) - 1] = NO_WAY;
  const obstruction = obstructionAt(crowd, index, exit.x, exit.y, exit.z);
  traffic.waits[number] += seconds;
  if (obstruction & FIXED || (obstruction !== 0 && traffic.waits[number] < PATIENCE)) return;

  traffic.waits[number] = 0;
  traffic.lastWays[number] = way;
  traffic.crossings.push({
    ...{ id: agents.id[index], link: number, tag: link.tag, manual: link.manual, secondsLeft: link.seconds },
    ...{
      fromX: agents.x[index],
      fromY: agents.y[index],
      toX: exit.x,
      toY: exit.y,
      toHeight: exit.height,
      toZ: level.mesh && exit.z,
    },
  });
  headFor(crowd, index, NO_WAY);
  agents.flags[index] = (agents.flags[index] & ~(IN_JAM | KNOCKED)) | CROSSING;
  halt(crowd, index);
  wake(crowd, index);
  crowd.retagged.push(agents.entity[index]);
  crowd.events.pending.agentsLinkStarted.push(agents.id[index]);
}

/** The flags of all who stand where the agent would land. Those who wait to come the other way do not count. */
function obstructionAt(crowd: CrossingScope, index: number, toX: number, toY: number, toZ: number): number {
  const { agents, roster } = crowd;
  const { x, y, radius, flags, status } = agents;
  const ways = roster.valuesOf('way')!;
  let found = 0;
  for (let other = 0; other < roster.count; other++) {
    const reach = (radius[index] + radius[other]) * IN_THE_WAY * QUANTA;
    if (Math.abs(x[other] - toX) >= reach || other === index || flags[other] & (INACTIVE | FLYING | CROSSING)) continue;
    const waits =
      status[other] & HEADS_FOR_LINK && linkOfWay(ways[other]) === linkOfWay(ways[index]) && !(flags[other] & FIXED);
    if (!waits && !areFloorsApart(crowd, zOf(crowd, other), toZ) && length(x[other] - toX, y[other] - toY) < reach)
      found |= flags[other];
  }
  return found;
}

function carryAcross(crowd: CrossingScope, index: number, crossing: Crossing, seconds: number): void {
  const { agents } = crowd;
  const dx = crossing.toX - agents.x[index];
  const dy = crossing.toY - agents.y[index];
  const rise = crossing.toHeight === undefined ? 0 : crossing.toHeight - agents.height[index];
  const across = length(dx, dy);
  const left = crossing.secondsLeft ?? length(across / QUANTA, rise / crowd.space.unitScale) / agents.plainSpeed[index];
  if (across > 0) {
    agents.facingX[index] = dx / across;
    agents.facingY[index] = dy / across;
  }
  // Steps that add up to the time but for rounding end it.
  if (!(left > seconds + 1e-9)) return land(crowd, index, crossing, true);
  if (crossing.secondsLeft !== undefined) crossing.secondsLeft -= seconds;
  crossing.fromX = agents.x[index] += Math.round((dx * seconds) / left);
  crossing.fromY = agents.y[index] += Math.round((dy * seconds) / left);
  agents.height[index] += (rise * seconds) / left;
  agents.velocityX[index] = dx / QUANTA / left;
  agents.velocityY[index] = dy / QUANTA / left;
  crowd.roster.unpublish(index, PLACE_FIELD | HEIGHT_FIELD | VELOCITY_FIELD);
}

function land(crowd: CrossingScope, index: number, crossing: Crossing, goesToEnd: boolean): void {
  const { agents, roster, traffic } = crowd;
  traffic.crossings.splice(traffic.crossings.indexOf(crossing), 1);
  agents.flags[index] &= ~CROSSING;
  if (goesToEnd) {
    setZ(crowd, index, crossing.toZ ?? zOf(crowd, index));
    agents.height[index] = crossing.toHeight ?? agents.height[index];
    roster.unpublish(index, PLACE_FIELD | HEIGHT_FIELD);
    if (crossing.secondsLeft === 0) roster.resetExtra('previousPlaces', index);
  }
  jump(crowd, index, goesToEnd ? crossing.toX : agents.x[index], goesToEnd ? crossing.toY : agents.y[index]);
  halt(crowd, index);
  // It stands until it has a new aim, rather than walk back at the old one.
  agents.aimX[index] = agents.x[index];
  agents.aimY[index] = agents.y[index];
  agents.flags[index] &= ~DIRECT;
  agents.status[index] |= UNGROUNDED;
  crowd.retagged.push(agents.entity[index]);
  crowd.events.pending.agentsLinkEnded.push(agents.id[index]);
}
