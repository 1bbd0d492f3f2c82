import type { Edit } from './edits.js';
import { Route } from './route.js';
import { STEP_FIELDS } from './tree.js';

/** All that navigation remembers. Meshes are left out: they follow from the obstacles. */
export interface Saved {
  counters: number[];
  blockers: Float64Array;
  edits: Edit[];
  routes: (Route | undefined)[];
}

const ROUTE_FIELDS = [
  'x',
  'y',
  'radius',
  'references',
  'base',
  'drift',
  'usedAt',
  'searchedAt',
  'staleSince',
  'waitingSince',
] as const;

/** The layout: a count and that many 64-bit floats, then every route's steps as 32-bit integers. */
export function encode({ counters, blockers, edits, routes }: Saved): Uint8Array {
  const numbers = [0, counters.length, ...counters, blockers.length, ...blockers, edits.length];
  for (const edit of edits) numbers.push(edit.minX, edit.minY, edit.maxX, edit.maxY, +edit.opened);
  let stepInts = 0;
  routes.forEach((route, id) => {
    if (!route) return;
    numbers.push(id, route.key ? 1 : 0, route.tree.end / STEP_FIELDS, route.waiting.size);
    for (const field of ROUTE_FIELDS) numbers.push(route[field]);
    for (const [corner, node] of route.waiting) numbers.push(corner, node);
    stepInts += route.tree.end;
  });
  numbers[0] = numbers.length;
  const bytes = new Uint8Array(numbers.length * 8 + stepInts * 4);
  new Float64Array(bytes.buffer, 0, numbers.length).set(numbers);
  const ints = new Int32Array(bytes.buffer);
  let at = numbers.length * 2;
  for (const route of routes) {
    if (!route) continue;
    ints.set(route.tree.steps.subarray(0, route.tree.end), at);
    at += route.tree.end;
  }
  return bytes;
}

/** The routes come back without meshes, and with a `key` that says only whether they had one. */
export function decode(bytes: Uint8Array): Saved {
  const { buffer } = new Uint8Array(bytes);
  const numbers = new Float64Array(buffer, 0, new Float64Array(buffer, 0, 1)[0]);
  let at = 1;
  const take = (count: number): Float64Array => numbers.subarray(at, (at += count));
  const counters = [...take(numbers[at++])];
  const blockers = take(numbers[at++]);
  const edits = Array.from({ length: numbers[at++] }, () => {
    const [minX, minY, maxX, maxY, opened] = take(5);
    return { minX, minY, maxX, maxY, opened: opened === 1 };
  });
  const routes: Saved['routes'] = [];
  for (let stepsAt = numbers.byteLength; at < numbers.length;) {
    const [id, isListed, steps, waiting] = take(4);
    const route = new Route();
    route.key = isListed ? 'listed' : '';
    for (const field of ROUTE_FIELDS) route[field] = numbers[at++];
    for (let i = 0; i < waiting; i++) route.waiting.set(numbers[at++], numbers[at++]);
    route.tree.load(new Int32Array(buffer, stepsAt, steps * STEP_FIELDS));
    stepsAt += steps * STEP_FIELDS * 4;
    while (routes.length < id) routes.push(undefined);
    routes.push(route);
  }
  return { counters, blockers, edits, routes };
}
