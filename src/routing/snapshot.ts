// All that navigation remembers, as plain values. Room maps are left out: they follow from the level.
import { mapKeys } from '../base/collections.js';
import { WayField } from '../kernel/generated/layout.js';
import { Field, type SavedField } from './field/field.js';
import { renumbered } from './graph/renumber.js';
import { RoomGraph, type SavedGraph } from './graph/roomGraph.js';
import type { Navigation } from './navigation.js';
import type { Job } from './planner.js';
import type { Route } from './route.js';
import type { Scheduler } from './scheduler.js';
import type { BlockerList } from './terrain/blockers.js';
import type { Edit } from './terrain/edits.js';
import type { Node } from './terrain/ways.js';

const ROUTE_FIELDS = [
  ...['x', 'y', 'z', 'radius', 'pass', 'speed', 'references', 'base', 'drift'],
  ...['usedAt', 'startedAt', 'searchedAt', 'staleSince', 'waitingSince', 'isChase', 'askedCost', 'neededCost'],
] as const;

type RouteField = (typeof ROUTE_FIELDS)[number] & keyof Route;

type SavedRoute = Pick<Route, RouteField> & {
  isListed: boolean;
  legs: Int32Array;
  details?: Float64Array;
  waiting: [room: number, node: Node][];
  field?: SavedField;
  oldField?: SavedField;
};

export interface SavedNavigation {
  now: number;
  work: number;
  newsLeft: number;
  counters: Scheduler['counters'];
  blockers: BlockerList;
  jams: Int32Array;
  edits: Edit[];
  routes: (SavedRoute | null)[];
  /** The search under way, with the rooms and the jams that it began with. */
  search?: { job: Job; graph: SavedGraph; jams: Int32Array };
}

/** A snapshot is never compared with another, so it spares itself the renumbering. */
function saveSearch(job: Job, graph: SavedGraph, isSnapshot: boolean): { job: Job; graph: SavedGraph } {
  if (isSnapshot) return { job, graph };
  graph = renumbered(graph, (numberOf) => {
    const room = numberOf(job.plan.room);
    const ways = job.plan.ways.map((value, k) => (k % WayField.length <= WayField.far ? numberOf(value) : value));
    job = { ...job, plan: { ...job.plan, room, ways }, wanted: job.wanted.map(numberOf) };
  });
  return { job, graph };
}

function saveRoute(route: Route, isSnapshot: boolean): SavedRoute {
  return {
    isListed: route.key !== '',
    ...(mapKeys(ROUTE_FIELDS, (key) => route[key as keyof Route]) as Pick<Route, RouteField>),
    legs: route.tree.legs.subarray(0, route.tree.end),
    details: route.tree.details?.subarray(0, route.tree.end),
    waiting: [...route.waiting],
    field: route.field?.save(isSnapshot),
    oldField: route.oldField?.save(isSnapshot),
  };
}

/** Equal states give equal values. The arrays may be views of live state. */
export function saveNavigation(
  { planner, scheduler, terrain, routes, newsLeft }: Navigation,
  isSnapshot = false,
): SavedNavigation {
  const { job, graph } = planner;
  return {
    now: planner.now,
    work: planner.work,
    newsLeft,
    counters: scheduler.counters,
    blockers: terrain.blockers.isEmpty ? { discs: [] } : terrain.blockers.list,
    jams: terrain.jams.list(),
    edits: scheduler.edits.map((edit) => ({
      minX: edit.minX,
      minY: edit.minY,
      maxX: edit.maxX,
      maxY: edit.maxY,
      opened: edit.opened,
    })),
    routes: routes.all.map((route) => (route ? saveRoute(route, isSnapshot) : null)),
    search: job && { ...saveSearch(job, graph!.save(), isSnapshot), jams: planner.jams.list() },
  };
}

/** Call with the same level and settings in place. Route numbers and their counts come back as they were. */
export function loadNavigation(navigation: Navigation, saved: SavedNavigation): void {
  const { planner, scheduler, terrain, routes } = navigation;
  navigation.clear(true);
  navigation.setBlockers(saved.blockers.discs, saved.blockers.floors, saved.blockers.ignored);
  navigation.newsLeft = saved.newsLeft;
  planner.now = saved.now;
  planner.work = saved.work;
  Object.assign(scheduler.counters, saved.counters);
  scheduler.edits = saved.edits;
  terrain.jams.load(saved.jams);
  saved.routes.forEach((kept, id) => {
    if (!kept) return void routes.all.push(undefined);
    const values = mapKeys(ROUTE_FIELDS, (key) => kept[key as keyof SavedRoute]) as Partial<Route>;
    const route = routes.put(id, values, kept.isListed);
    const { map } = route;
    routes.resize(route, () => {
      route.tree.load(kept.legs, kept.details);
      for (const [corner, node] of kept.waiting) route.waiting.set(corner, node);
      route.field = kept.field && Field.load(map, kept.field);
      route.oldField = kept.oldField && Field.load(map, kept.oldField);
    });
  });
  if (!saved.search) return;
  const { job, graph, jams } = saved.search;
  planner.jams.load(jams);
  planner.resume(job, new RoomGraph(terrain.level.unit, graph));
}
