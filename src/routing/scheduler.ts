import { clamp } from '../base/scalars.js';
import { coverTree } from './field/cover.js';
import { Field, FULL_TILE_BYTES } from './field/field.js';
import { LEG_FIELDS } from './path/tree.js';
import type { Planner } from './planner.js';
import type { Route } from './route.js';
import type { Routes } from './routes.js';
import type { Edit } from './terrain/edits.js';
import { nodesNear } from './terrain/lattice.js';
import { budgetShare, NO_ROUTE, type Probe, type Terrain } from './terrain/types.js';

/** Rooms that one step may settle: for those who wait, for redoing routes that still answer, and for strays. */
const STEP_WORK = 8000;
const REDO_WORK = 4000;
export const JOIN_WORK = 600;
/** Checking a route against a step's edits takes as long as settling this many rooms. */
const CHECK_WORK = 12;
/** The budget once somebody has waited this long, in ms. */
const RUSH_WORK = 16000;
const RUSH_MS = 100;
/** Nodes of flow fields that one step may settle out of what searches leave, and how many count as one room in `work`. */
const FIELD_WORK = 6000;
const NODES_PER_ROOM = 16;
/** A route that leans on another is likely to be replaced at once. It gets a field when it has lasted this long, in ms. */
const FIELD_DELAY_MS = 250;
/** A route is redone at most this often, in ms, however often walls change. */
const REDO_MS = 150;
/** Jams have a route redone at most this often, in ms, after this much hindrance, and within this many rooms a ms. */
const JAM_MS = 400;
const JAM_HINDRANCE = 12;
const JAM_WORK = 12;
/** The longest that other searches put those off, in ms. */
const PAUSE_MS = 2000;

/** Decides which routes a step's budget of work is spent on. */
export class Scheduler {
  /** Changes that routes have not been checked against. */
  edits: Edit[] = [];
  /** All that it remembers besides. */
  readonly counters = {
    /** Rooms that strays have searched since the last step, and nodes that fields have ever settled. */
    joinWork: 0,
    fieldWork: 0,
    /** Recent work that puts off searches round jams, and the hindrance reported since the last of those. */
    backlog: 0,
    hindrance: 0,
    /** The route whose field is next to grow. */
    nextField: 0,
  };

  constructor(
    private readonly terrain: Terrain,
    private readonly routes: Routes,
    private readonly planner: Planner,
  ) {}

  /** In rooms settled. */
  get work(): number {
    return this.planner.work + Math.floor(this.counters.fieldWork / NODES_PER_ROOM);
  }

  /** Returns the share of the largest budget that checks and searches took. */
  advance(ms: number): number {
    const { counters } = this;
    const start = this.work;
    counters.joinWork = 0;
    const checked = this.edits.length > 0 ? this.markStale() : 0;
    const share = budgetShare(this.terrain.settings);
    // However many routes there are, one redo can start.
    const spent = this.runSearches(Math.min((checked * CHECK_WORK) / share, REDO_WORK - 1), share);
    this.growFields(clamp(STEP_WORK - spent, 1, FIELD_WORK) * share);
    counters.backlog = clamp(counters.backlog + this.work - start - ms * JAM_WORK, 0, PAUSE_MS * JAM_WORK);
    this.routes.trim();
    return Math.min(spent / RUSH_WORK, 1);
  }

  /** Takes an answered probe whose disc is held up. Enough of those have the route redone. */
  reportJam(route: Route, probe: Probe): void {
    const { counters } = this;
    const { now } = this.planner;
    this.terrain.jams.note(probe);
    if (
      counters.backlog > 0 ||
      now - route.searchedAt < JAM_MS ||
      (counters.hindrance += probe.hindrance) < JAM_HINDRANCE
    )
      return;
    route.tree.outdate();
    route.staleSince ||= now;
    counters.hindrance = 0;
    counters.backlog = 1;
  }

  /** Returns how many routes it has checked. */
  private markStale(): number {
    const { planner, routes } = this;
    let checked = 0;
    if (planner.job) planner.job.isStale = true;
    for (const route of routes.all) {
      if (!route) continue;
      checked++;
      const changes = this.edits.map((edit) => ({ nodes: nodesNear(route.map.lattice, edit), opened: edit.opened }));
      routes.bytes -= route.bytes;
      for (const { nodes } of changes) {
        route.field?.redo(nodes);
        route.oldField?.redo(nodes);
      }
      routes.bytes += route.bytes;
      const isAffected = changes.filter(({ nodes, opened }) => planner.outdate(route, nodes, opened)).length > 0;
      if (route.staleSince > 0 || !isAffected) continue;
      let leg = 0;
      while (leg < route.tree.end && !planner.isInUse(route.tree.legs, leg)) leg += LEG_FIELDS;
      if (route.references > 0 && leg < route.tree.end + route.waiting.size) route.staleSince = planner.now;
      else routes.forget(route);
    }
    this.edits.length = 0;
    return checked;
  }

  /** Takes and returns how much of the step's budget is spent. A room counts for 1 ÷ `share` of that. */
  private runSearches(spent: number, share: number): number {
    const { planner, routes } = this;
    const maxBytes = this.terrain.settings.maxBytes / 4;
    while (spent < RUSH_WORK) {
      const start = planner.work;
      const id = planner.job?.route ?? this.mostUrgent(spent);
      const route = routes.all[id];
      if (!route) break;
      routes.bytes -= route.bytes;
      if (!planner.job) planner.begin(id, route, maxBytes);
      if (planner.job)
        planner.proceed(
          route,
          ((planner.job.spent > 0 || spent >= STEP_WORK ? RUSH_WORK : STEP_WORK) - spent) * share,
          maxBytes,
        );
      routes.bytes += route.bytes;
      routes.trim(route);
      spent += (planner.work - start) / share;
      if (planner.job) break;
    }
    return spent;
  }

  /** The route to search for next, given the work done in this step: the longest overdue that the budget allows. */
  private mostUrgent(spent: number): number {
    const { now } = this.planner;
    const { all } = this.routes;
    let best = NO_ROUTE;
    let bestSince = 0x7fffffff;
    for (let id = 0; id < all.length; id++) {
      const route = all[id];
      if (!route || route.references === 0) continue;
      const canRedo = route.staleSince > 0 && spent < REDO_WORK && now - route.searchedAt >= REDO_MS;
      const canServe = route.waitingSince > 0 && (spent < STEP_WORK || now - route.waitingSince >= RUSH_MS);
      const since = canServe ? route.waitingSince : canRedo ? route.staleSince + REDO_MS : bestSince;
      if (since >= bestSince) continue;
      best = id;
      bestSince = since;
    }
    return best;
  }

  /** Routes take turns, each with as much of the budget as it can use. */
  private growFields(budget: number): void {
    const { counters, routes } = this;
    const end = counters.fieldWork + budget;
    for (let turn = 0; turn < routes.all.length && counters.fieldWork < end; turn++) {
      const route = routes.all[(counters.nextField = (counters.nextField + 1) % routes.all.length)];
      if (!route?.references) continue;
      routes.bytes -= route.bytes;
      if (!route.isChase) this.coverRoute(route);
      const room = this.terrain.settings.maxBytes - routes.bytes - FULL_TILE_BYTES;
      while (counters.fieldWork < end && isShort(route) && route.bytes <= room)
        counters.fieldWork += route.field!.grow(route.speed);
      if (route.oldField && route.field?.isFinished && !route.isChase) {
        route.oldField.dispose();
        route.oldField = undefined;
      }
      routes.bytes += route.bytes;
      if (isShort(route) && route.bytes > room) routes.makeRoom();
    }
  }

  private coverRoute(route: Route): void {
    if (this.terrain.settings.mode !== 'flowField' || route.tree.end === 0 || route.map.isExact) return;
    if (route.base !== NO_ROUTE && this.planner.now - route.startedAt < FIELD_DELAY_MS) return;
    coverTree((route.field ??= new Field(route.map, route.x, route.y)), route.tree);
  }
}

/** Whether the route's field has further to grow. A chase's grows only until it has reached those who ask. */
export function isShort({ field, isChase, neededCost }: Route): boolean {
  return field !== undefined && !field.isFinished && (!isChase || field.frontier <= neededCost);
}
