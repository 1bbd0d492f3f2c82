import { length } from '../base/scalars.js';
import { Trace } from '../kernel/generated/layout.js';
import { NO_WAY } from '../level/links.js';
import { coverStretch } from './field/cover.js';
import type { Field } from './field/field.js';
import type { Room } from './graph/room.js';
import { Pilot } from './path/pilot.js';
import { ASKED, EXIT_X, EXIT_Y, NO_LEG } from './path/tree.js';
import type { Planner } from './planner.js';
import { keyOfRoom, type Route } from './route.js';
import type { Routes } from './routes.js';
import { JOIN_WORK, type Scheduler } from './scheduler.js';
import { sectorOf } from './terrain/lattice.js';
import {
  type Aim,
  AIM_FOUND,
  AIM_PENDING,
  AIM_UNREACHABLE,
  NO_ROUTE,
  type Probe,
  type Terrain,
} from './terrain/types.js';
import type { Way } from './terrain/ways.js';

/** An earlier route steers those who are this many times further from the goal than it has travelled. */
const FAR_PER_DRIFT = 2;
/** How many cells of a field an agent looks ahead. */
const LOOK_CELLS = 32;
/** A field's way ends within this many cells of the goal or of a link's mouth. */
const SOURCE_CELLS = 3;

/** Answers an agent that asks its route the way: from the flow field where that has reached it, else from the tree. */
export class Guide {
  readonly pilot: Pilot;
  /** The field that last gave an answer. */
  lastField: Field | undefined = undefined;
  /** Whether fields are left unread. */
  private isByTree = false;

  constructor(
    private readonly terrain: Terrain,
    private readonly routes: Routes,
    private readonly planner: Planner,
    private readonly scheduler: Scheduler,
  ) {
    this.pilot = new Pilot(terrain);
  }

  aim(route: Route, probe: Probe, isByTree: boolean): Aim {
    this.isByTree = isByTree;
    return route.base === NO_ROUTE ? this.follow(route, probe) : this.followEither(route, probe);
  }

  /** Fills in the probe's answer if one of the route's fields has one. */
  followFields(route: Route, probe: Probe, cells: number): boolean {
    const { field, oldField } = route;
    return (
      (field !== undefined && this.followField(route, field, probe, cells)) ||
      (oldField !== undefined && this.followField(route, oldField, probe, cells))
    );
  }

  /** Far from a goal that has moved, the earlier route is as good; nearer, it stands in until the search is done. */
  private followEither(route: Route, probe: Probe): Aim {
    const base = this.routes.all[route.base]!;
    const isFar = length(probe.x - route.x, probe.y - route.y) > FAR_PER_DRIFT * route.drift;
    const isOwn = !isFar || route.searchedAt > 0 || base.map !== route.map;
    const own = isOwn ? this.follow(route, probe) : AIM_PENDING;
    if (own !== AIM_PENDING || (isOwn && base.tree.end === 0)) return own;
    const aim = this.follow(base, probe);
    if (aim === AIM_UNREACHABLE) return this.follow(route, probe);
    if (aim === AIM_FOUND) probe.beyond += route.drift;
    return aim;
  }

  /** Even one who follows the field keeps its place on the tree, which says where the field is needed. */
  private follow(route: Route, probe: Probe): Aim {
    const { map, tree } = route;
    const { now } = this.planner;
    let room = map.locate(probe) ?? map.nearest(probe)!;
    if (room.isCrowded) {
      const outside = map.stepOut(room);
      if (tree.leadsThrough(outside, room)) map.settleIn(room);
      else room = outside;
    }
    const funnel = this.pilot.start(route, tree.find(room));
    funnel.x = map.foundX;
    funnel.y = map.foundY;
    funnel.z = map.foundZ;
    route.usedAt = now;
    const aim = funnel.leg === NO_LEG ? this.extend(route, room) : AIM_FOUND;
    if (aim === AIM_UNREACHABLE) return aim;
    if (aim === AIM_FOUND) tree.legs[funnel.leg + ASKED] = now;
    // One that is held up is pushed about, and a field's answer would swing with it. A corner stays where it is.
    const isByTree = this.isByTree || (probe.hindrance > 0 && aim === AIM_FOUND);
    if (isByTree || !this.followFields(route, probe, LOOK_CELLS)) {
      if (aim !== AIM_FOUND) return aim;
      this.followTree(route, probe, room);
    }
    if (probe.hindrance > 0 && probe.isRoutine) this.scheduler.reportJam(route, probe);
    // The field may have been asked to cover more.
    this.routes.trim(route);
    return AIM_FOUND;
  }

  private followTree(route: Route, probe: Probe, room: Room): void {
    const { funnel, sweep } = this.pilot;
    const { field, tree } = route;
    const x = Math.round(funnel.x) | 0;
    const y = Math.round(funnel.y) | 0;
    if (field && !this.isByTree && !field.wants(sectorOf(x, y))) {
      this.routes.bytes -= route.bytes;
      coverStretch(field, x, y, tree.legs[funnel.leg + EXIT_X], tree.legs[funnel.leg + EXIT_Y]);
      this.routes.bytes += route.bytes;
    }
    if (!this.terrain.level.areas.isUneven || route.map.isExact || !this.pilot.steerToCheaper(route, probe, room))
      this.pilot.steer(route, probe);
    // A stale route that sends somebody into a wall cannot wait for its turn.
    if (route.staleSince > 0 && !sweep.set(probe).passesWalls()) route.waitingSince ||= this.planner.now;
  }

  private followField({ map }: Route, field: Field, probe: Probe, cells: number): boolean {
    const trace = field.trace(probe, cells);
    this.lastField = field;
    if (trace !== Trace.atSource) return trace === Trace.onTheWay;
    const { cell } = map.lattice;
    const { toX, toY } = probe;
    const near = SOURCE_CELLS * cell + map.lattice.radius;
    let nearest = length(field.goalX - toX, field.goalY - toY);
    let chosen: Way | undefined;
    for (const way of map.ways) {
      const distance = length(way.mouth.x * cell - toX, way.mouth.y * cell - toY);
      if (distance < nearest && field.leadsInto(way, probe.beyond)) [nearest, chosen] = [distance, way];
    }
    if (nearest > near) return false;
    const sweep = this.pilot.sweep.set(probe);
    sweep.toX = chosen ? chosen.mouth.x * cell : field.goalX;
    sweep.toY = chosen ? chosen.mouth.y * cell : field.goalY;
    if (!sweep.passesWalls()) return length(toX - probe.x, toY - probe.y) > probe.radius;
    probe.toX = sweep.toX;
    probe.toY = sweep.toY;
    probe.way = chosen?.name ?? NO_WAY;
    if (!chosen) probe.beyond = 0;
    return true;
  }

  /** Gives the funnel, which stands in a room that is not on the route, a leg to start from; or queues a search. */
  private extend(route: Route, room: Room): Aim {
    const { planner, routes } = this;
    const { counters } = this.scheduler;
    const { funnel } = this.pilot;
    const { map } = route;
    const node = map.foundNode();
    if (!map.canReach(map.regionOf(room), map.regionOf(planner.goalRoom(route)))) return AIM_UNREACHABLE;
    if (route.waiting.size > 0 && route.waiting.has(keyOfRoom(room))) return AIM_PENDING;
    routes.bytes -= route.bytes;
    // Once a first search is due anyway, it serves everybody better than joining them up one by one.
    if (counters.joinWork < JOIN_WORK && (route.searchedAt > 0 || route.waiting.size === 0)) {
      const before = planner.work;
      funnel.leg = planner.join(route, room, node);
      funnel.details = route.tree.details;
      counters.joinWork += planner.work - before;
    }
    if (funnel.leg === NO_LEG) planner.request(route, room, node);
    routes.bytes += route.bytes;
    routes.trim(route);
    return funnel.leg === NO_LEG || route.tree.end === 0 ? AIM_PENDING : AIM_FOUND;
  }
}
