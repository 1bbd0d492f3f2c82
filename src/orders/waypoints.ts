// Chooses the point that each travelling agent walks straight at.
import { areFloorsApart, slotZOf, zOf } from '../agents/floors.js';
import { hasReached, remainingDistance, setSlot, slotOf } from '../agents/modes.js';
import { QUANTA } from '../base/limits.js';
import { clamp, length } from '../base/scalars.js';
import { toQuanta } from '../base/space.js';
import {
  AT_WALL,
  Column,
  CONTROLLED,
  CROSSING,
  DIRECT,
  ENGAGED,
  HOLDING,
  JOSTLED,
  NEEDS_AIM,
  PAUSED,
  RETRACING,
  TRAVELLING,
} from '../kernel/generated/layout.js';
import { Jam } from '../kernel/jams.js';
import { profileOfPass } from '../level/access.js';
import { NO_WAY } from '../level/links.js';
import { AIM_FOUND, AIM_PENDING, AIM_UNREACHABLE, NO_REGION } from '../routing/terrain/types.js';
import { aimAtProbe, aimAtSlot, probeToSlot } from './aims.js';
import { buildOf, FLYER } from './build.js';
import { type Group, NOT_FOLLOWING } from './orders.js';
import { giveUpIfWedged, probeAs, regionAt } from './reach.js';
import type { OrderScope } from './scope.js';

/** Waypoints handed out in a step: at least this many, or an eighth of the crowd; half with `spreadPlanning`. The rest wait a step. */
const MIN_AIMS_PER_STEP = 600;
/** The share of them that a step gives up when its searches take all that they may. */
const LOST_TO_SEARCHES = 0.6;
/** Units beyond a formation's edge within which a member looks for its own way to its slot. */
const OUTSKIRTS = 200;
const MAX_CORNERS = 24;
/** Below this share of its speed, an agent among others is held up. */
const FREE_PACE = 0.95;
/** Each of 32 turns comes up four times a second. */
const TURNS_PER_SECOND = 128;
/** A straight line that costs this many times the best is as good; and the same for one who is already on it. */
const AS_CHEAP = 1.001;
const STILL_AS_CHEAP = 1.02;
/** A waypoint nearer than this many radii is never kept against a new one. */
const KEPT_RADII = 4;
/** Below this share of its speed an agent is caught between others, and steps this many radii to the side. */
const CAUGHT_PACE = 0.2;
const STEP_RADII = 3.8;
const LARGE_CROWD = 1000;
/** Seconds of walking: more than pass between two of the turns that are never skipped. */
const FAR_SECONDS = 1.3;
/** Squares of 1,024 units. A queue may reach that far back from those who hold it up. */
const SQUARE_SHIFT = 20;
const keyOf = (x: number, y: number): number => (y << 12) + x;

/** Serves the agents that asked for a waypoint, from where the last step left off. */
export function handOutWaypoints(crowd: OrderScope, dt: number, searchLoad: number): void {
  const { kernel, orders, probe, roster } = crowd;
  // The turns to ask that came up in the last step, if it was as long as this one.
  const lastTurn = Math.floor(crowd.clock.rotas.aim.phase) - 1;
  const turns = Math.ceil(dt * TURNS_PER_SECOND);
  let budget = orders.isRouting
    ? (Math.max(MIN_AIMS_PER_STEP, roster.count >> 3) * (1 - LOST_TO_SEARCHES * searchLoad)) >>
      Number(crowd.simConfig.spreadPlanning)
    : roster.count;
  const start = Math.min(orders.aimCursor, roster.count);
  for (let lap = 0; lap < (start > 0 ? 2 : 1); lap++) {
    const end = lap === 0 ? roster.count : start;
    let index = kernel.code.findNext(Column.status, NEEDS_AIM, lap === 0 ? start : 0);
    for (; index >= 0 && index < end; index = kernel.code.findNext(Column.status, NEEDS_AIM, index + 1)) {
      probe.isRoutine = ((lastTurn - index) & 31) < turns;
      const walksOn = probe.isRoutine && orders.isRouting && canWalkOn(crowd, index);
      if (!walksOn && budget-- === 0) orders.aimCursor = index;
      if (walksOn || (budget >= 0 && chooseWaypoint(crowd, index))) crowd.agents.status[index] &= ~NEEDS_AIM;
    }
  }
  if (budget >= 0) orders.aimCursor = 0;
}

/** Returns false while the route is not ready. */
function chooseWaypoint(crowd: OrderScope, index: number): boolean {
  const { agents, navigation, orders, probe } = crowd;
  if (agents.flags[index] & RETRACING) return aimBack(crowd, index);
  if ((agents.flags[index] & (TRAVELLING | CROSSING | CONTROLLED)) !== TRAVELLING) return true;
  const build = buildOf(crowd, index);
  const group = orders.groups[agents.group[index]]!;
  probeAs(crowd, build).way = NO_WAY;
  probe.runOut = Infinity;
  if (!orders.isRouting || build === FLYER) return aimAtSlot(crowd, index);
  if (hasReached(agents, index, Jam.slips) && !group.waitsForWay && giveUpIfWedged(crowd, index, build)) return true;
  probeToSlot(crowd, index);
  if (stepsRound(crowd, index, group)) return true;
  const isNearAnchor =
    group.extent > 0 &&
    length(probe.x - group.anchorX, probe.y - group.anchorY) < Math.max(group.extent, group.detour) + OUTSKIRTS &&
    !isOnOtherFloor(crowd, group);
  // Once it has set out straight, only a real obstacle turns it.
  const seesSlot = navigation.isClear(probe, !isNearAnchor && !(agents.flags[index] & DIRECT));
  if (seesSlot && isCheapestOfAll(crowd)) return aimAtSlot(crowd, index);

  const route = orders.routeOf(group, build, agents.plainSpeed[index]);
  if (isNearAnchor && !seesSlot) {
    if (aimAlongSlotsRoute(crowd, index, group, route)) return true;
    probeToSlot(crowd, index);
  }
  measureHindrance(crowd, index);
  const { isRoutine } = probe;
  // Only a routine question makes a jam, and going round a fight is no way to join it.
  probe.isRoutine &&= probe.hindrance > 0 && !isBehindStanders(crowd);
  probe.lastBeyond = agents.beyond[index] || Infinity;
  const aim = navigation.aim(route, probe);
  probe.lastBeyond = Infinity;
  probe.isRoutine = isRoutine;
  probe.hindrance = 0;
  if (aim === AIM_FOUND && seesSlot && isAsCheapAsRoute(crowd, index, group, isNearAnchor))
    return aimAtSlot(crowd, index);
  if (aim === AIM_UNREACHABLE) crowd.stale.goals = true;
  if (aim !== AIM_FOUND) return aim !== AIM_PENDING;
  if (probe.beyond === 0 && group.extent === 0) return aimAtSlot(crowd, index);
  if (isWaitingAtBlocker(crowd, index)) return true;
  // The slot is not at the route's end, so there is no braking for that.
  probe.beyond += group.extent;
  return (probe.isRoutine && isOnCheaperWay(crowd, index)) || aimAtProbe(crowd, index);
}

/**
 * Routes lead through those who stand at a building, are engaged or are paused. An agent that gets caught between two of
 * them steps out to the side, first away from its goal. That is no progress, so with no way round it stalls as any other.
 */
function stepsRound(crowd: OrderScope, index: number, { goalX, goalY, outline, followed }: Group): boolean {
  const { agents, probe } = crowd;
  if (!hasReached(agents, index, Jam.givesWay) || hasReached(agents, index, Jam.slips)) return false;
  if (outline.length === 0 && (followed !== NOT_FOLLOWING || agents.flags[index] & JOSTLED || !isBehindStanders(crowd)))
    return false;
  const [dx, dy] = [agents.aimX[index] / QUANTA - probe.x, agents.aimY[index] / QUANTA - probe.y];
  const toAim = length(dx, dy) / probe.radius;
  if (toAim < 1) return false;
  // It is stepping aside already.
  if (agents.beyond[index] >= agents.best[index] && toAim < KEPT_RADII) return true;
  if (length(agents.velocityX[index], agents.velocityY[index]) > CAUGHT_PACE * agents.speed[index]) return false;
  const side =
    (dx * (goalY - probe.y) < dy * (goalX - probe.x) !== hasReached(agents, index, Jam.retreats)
      ? STEP_RADII
      : -STEP_RADII) / toAim;
  Object.assign(probe, {
    toX: probe.x - dy * side,
    toY: probe.y + dx * side,
    toZ: NaN,
    beyond: remainingDistance(agents, index),
  });
  if (crowd.navigation.isClear(probe, false)) return aimAtProbe(crowd, index);
  probeToSlot(crowd, index);
  return false;
}

/** Whether the probe is on neither the floor of its slot nor that of the anchor. */
function isOnOtherFloor({ level, probe, simConfig }: OrderScope, { anchorZ }: Group): boolean {
  return (
    level.mesh !== undefined &&
    Math.min(Math.abs(probe.z - probe.toZ), Math.abs(probe.z - anchorZ)) > simConfig.agentHeight
  );
}

/** Whether no way could cost less than the probe's straight line. */
function isCheapestOfAll({ level, probe }: OrderScope): boolean {
  if (level.isEven || level.links.count > 0) return level.isEven;
  const least = level.areas.leastCost(profileOfPass(probe.pass)) * length(probe.toX - probe.x, probe.toY - probe.y);
  return level.costOfLine(probe, probe.pass) <= least * AS_CHEAP;
}

/** Whether the straight line to its slot costs no more than the way that the probe has been answered with. */
function isAsCheapAsRoute(
  { agents, level, probe }: OrderScope,
  index: number,
  group: Group,
  isNearAnchor: boolean,
): boolean {
  const { x, y, toX, toY } = probe;
  let byRoute = level.costOfLine(probe, probe.pass) + probe.beyond;
  probe.toX = agents.slotX[index] / QUANTA;
  probe.toY = agents.slotY[index] / QUANTA;
  const straight = level.costOfLine(probe, probe.pass);
  probe.x = group.anchorX;
  probe.y = group.anchorY;
  if (isNearAnchor) byRoute += level.costOfLine(probe, probe.pass);
  probe.x = x;
  probe.y = y;
  probe.toX = toX;
  probe.toY = toY;
  return straight <= byRoute * (agents.flags[index] & DIRECT ? STILL_AS_CHEAP : 1) + probe.radius;
}

/**
 * Whether its present waypoint is a better one than the probe's. On uneven ground, how far a route cuts across depends on
 * where it is asked from, and an agent that took each answer could go to and fro between two.
 */
function isOnCheaperWay({ agents, level, navigation, probe }: OrderScope, index: number): boolean {
  if (!level.areas.isUneven || !navigation.isSteady || agents.beyond[index] === 0 || probe.way !== NO_WAY) return false;
  const { toX, toY } = probe;
  const offered = level.costOfLine(probe, probe.pass) + probe.beyond;
  probe.toX = agents.aimX[index] / QUANTA;
  probe.toY = agents.aimY[index] / QUANTA;
  probe.toZ = NaN;
  const isCheaper =
    length(probe.toX - probe.x, probe.toY - probe.y) > KEPT_RADII * probe.radius &&
    (probe.toX - probe.x) * (toX - probe.x) + (probe.toY - probe.y) * (toY - probe.y) < 0 &&
    level.costOfLine(probe, probe.pass) + agents.beyond[index] < offered &&
    navigation.isClear(probe, false);
  probe.toX = toX;
  probe.toY = toY;
  return isCheaper;
}

/** In a large crowd, one that is far from its waypoint, with nothing changed, lets most of its turns to ask go by. */
function canWalkOn({ agents, clock, navigation, roster }: OrderScope, index: number): boolean {
  if (roster.count < LARGE_CROWD || (agents.flags[index] & (AT_WALL | JOSTLED)) === AT_WALL) return false;
  // It has a new slot, and has yet to be told the way.
  if (agents.beyond[index] === 0 && !(agents.flags[index] & DIRECT)) return false;
  const toAim = length(agents.aimX[index] - agents.x[index], agents.aimY[index] - agents.y[index]) / QUANTA;
  return (
    navigation.isSteady &&
    toAim > length(agents.velocityX[index], agents.velocityY[index]) * FAR_SECONDS &&
    (Math.floor(clock.time * 4) + (index >> 5)) % 5 > 0
  );
}

/** Stalled against an agent that will not move, it stands rather than shuffle to and from a waypoint at its feet. */
function isWaitingAtBlocker({ agents, navigation, probe }: OrderScope, index: number): boolean {
  if (!hasReached(agents, index, Jam.standsStill) || !(agents.flags[index] & DIRECT)) return false;
  const reach = 1.5 * probe.radius;
  return (
    length(probe.toX - probe.x, probe.toY - probe.y) < reach &&
    navigation.blockers.of(probe.pass).findOverlap(probe.x, probe.y, reach, probe.z) >= 0
  );
}

/** Whether the probe is anywhere near agents that routes take no long detour for. */
function isBehindStanders({ agents, kernel, orders, probe, clock, simConfig }: OrderScope): boolean {
  const { standers } = orders;
  if (standers.time !== clock.time) {
    standers.time = clock.time;
    if (standers.squares.size > 0) standers.squares.clear();
    const kinds = ENGAGED | PAUSED | (simConfig.maxHoldDetour > 0 ? HOLDING : 0);
    for (let index = -1; (index = kernel.code.findNext(Column.flags, kinds, index + 1)) >= 0;)
      standers.squares.add(keyOf(agents.x[index] >> SQUARE_SHIFT, agents.y[index] >> SQUARE_SHIFT));
  }
  const key = keyOf(toQuanta(probe.x) >> SQUARE_SHIFT, toQuanta(probe.y) >> SQUARE_SHIFT);
  for (let k = 0; k < 9 && standers.squares.size > 0; k++)
    if (standers.squares.has(key + keyOf((k % 3) - 1, ((k / 3) | 0) - 1))) return true;
  return false;
}

function measureHindrance({ agents, probe }: OrderScope, index: number): void {
  // Alone, it is only setting off or turning.
  if (agents.sidestepX[index] === 0 && agents.sidestepY[index] === 0 && !(agents.flags[index] & JOSTLED)) return;
  const dx = agents.aimX[index] - agents.x[index];
  const dy = agents.aimY[index] - agents.y[index];
  const headway = agents.velocityX[index] * dx + agents.velocityY[index] * dy;
  const pace = headway / (length(dx, dy) * agents.speed[index]);
  if (pace < FREE_PACE) probe.hindrance = Math.min(FREE_PACE - pace, 1);
}

/**
 * A slot round a corner from the anchor needs no route of its own: the group's route leads from it to the anchor, and
 * the agent walks that backwards, from the first of its corners that it can see.
 */
function aimAlongSlotsRoute(crowd: OrderScope, index: number, group: Group, route: number): boolean {
  const { agents, navigation, probe } = crowd;
  let cornerX = agents.slotX[index] / QUANTA;
  let cornerY = agents.slotY[index] / QUANTA;
  let cornerZ = slotZOf(crowd, index);
  let beyond = 0;
  for (let corners = 0; corners < MAX_CORNERS; corners++) {
    probe.x = cornerX;
    probe.y = cornerY;
    probe.z = cornerZ;
    const aim = navigation.aim(route, probe, true);
    // A link cannot be walked backwards, so an agent that has not come in sight of its slot by another way never will.
    const isBeyondLink = probe.way !== NO_WAY && hasReached(agents, index, Jam.crowdedOut);
    if ((aim === AIM_UNREACHABLE && corners === 0) || isBeyondLink) giveUpSlot(crowd, index, group);
    if (aim !== AIM_FOUND || probe.way !== NO_WAY) return false;
    const isLast = probe.beyond === 0;
    const leg = length(probe.toX - cornerX, probe.toY - cornerY);
    probe.x = agents.x[index] / QUANTA;
    probe.y = agents.y[index] / QUANTA;
    probe.z = zOf(crowd, index);
    const legX = probe.toX - cornerX;
    const legY = probe.toY - cornerY;
    const along = clamp(((probe.x - cornerX) * legX + (probe.y - cornerY) * legY) / (leg * leg || 1), 0, 1);
    const isOverLeg = length(cornerX + legX * along - probe.x, cornerY + legY * along - probe.y) < probe.radius;
    if (isOverLeg && !areFloorsApart(crowd, probe.z, cornerZ + (probe.toZ - cornerZ) * along)) {
      // It is on this leg, which can be walked even where it grazes a wall.
      if (corners === 0) return aimAtSlot(crowd, index);
      probe.toX = cornerX;
      probe.toY = cornerY;
      probe.beyond = beyond;
      return aimAtProbe(crowd, index);
    }
    beyond += leg;
    cornerX = probe.toX;
    cornerY = probe.toY;
    cornerZ = probe.toZ;
    probe.beyond = beyond;
    group.detour = Math.max(group.detour, length(cornerX - group.anchorX, cornerY - group.anchorY));
    if (navigation.isClear(probe, false)) return aimAtProbe(crowd, index);
    if (isLast) break;
  }
  return false;
}

/** For a parked agent that has been swept round a corner, and whose group may have no route any more. */
function aimBack(crowd: OrderScope, index: number): true {
  const { agents, navigation, probe } = crowd;
  const build = buildOf(crowd, index);
  probeAs(crowd, build);
  probeToSlot(crowd, index);
  const region = regionAt(crowd, probe, build);
  if (region === NO_REGION || region !== regionAt(crowd, slotOf(crowd, index), build)) return true;
  const { x, y } = navigation.queries.findPath(probe, agents.plainSpeed[index]).corners[1];
  agents.aimX[index] = toQuanta(x);
  agents.aimY[index] = toQuanta(y);
  return true;
}

/** A wall has cut the slot off. The agent makes for the anchor, and trades or stops among those who are there. */
function giveUpSlot(crowd: OrderScope, index: number, group: Group): void {
  setSlot(crowd, index, toQuanta(group.anchorX), toQuanta(group.anchorY), group.anchorZ);
}
