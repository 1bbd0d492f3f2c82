import { clamp, length } from '../base/scalars.js';
import { SECTOR_NODES } from './lattice.js';
import type { Navigation } from './navigation.js';
import type { Pilot } from './pilot.js';
import type { Route } from './route.js';
import { ASKED, NEXT, NO_STEP, STEP_FIELDS } from './tree.js';
import { Probe } from './types.js';

type FlowVisitor = (x: number, y: number, directionX: number, directionY: number) => void;

/** This and `forEachPath` change no state. They are not methods, so that a game without overlays ships neither. */
export function forEachFlowCell(navigation: Navigation, visit: FlowVisitor): void {
  navigation.forEachRoute('flowField', (route, pilot) => visitFlow(route, pilot, visit));
}

export function forEachPath(navigation: Navigation, visit: (points: Float64Array) => void): void {
  navigation.forEachRoute('aStar', (route, pilot) => visitPaths(route, pilot, visit));
}

/** Visits the direction at each node of a route's rooms. Rooms larger than a sector are sampled more thinly. */
function visitFlow(route: Route, pilot: Pilot, visit: FlowVisitor): void {
  const { tree } = route;
  const { cell } = route.mesh.lattice;
  for (let step = 0; step < tree.end; step += STEP_FIELDS) {
    const { minX, minY, maxX, maxY } = tree.roomOf(step);
    const stride = Math.ceil((maxX - minX + 1) / SECTOR_NODES);
    for (let y = minY; y <= maxY; y += stride) {
      for (let x = minX; x <= maxX; x += stride) {
        const funnel = Object.assign(pilot.start(route, step), { x, y });
        funnel.pull(tree.steps);
        const away = length(funnel.x - x, funnel.y - y);
        if (away > 0) visit(x * cell, y * cell, (funnel.x - x) / away, (funnel.y - y) / away);
      }
    }
  }
}

/** Visits one smoothed path, as x, y pairs, from each room that agents set out from and no other path crosses. */
function visitPaths(route: Route, pilot: Pilot, visit: (points: Float64Array) => void): void {
  const { mesh, tree } = route;
  const { steps } = tree;
  const { cell } = mesh.lattice;
  const crossed = new Set<number>();
  const probe = Object.assign(new Probe(), { radius: route.radius });
  for (let first = tree.end - STEP_FIELDS; first >= 0; first -= STEP_FIELDS) {
    if (steps[first + ASKED] === 0 || crossed.has(first)) continue;
    for (let step = first; step !== NO_STEP; step = steps[step + NEXT]) crossed.add(step);
    const start = tree.roomOf(first);
    const points = [((start.minX + start.maxX) / 2) * cell, ((start.minY + start.maxY) / 2) * cell];
    for (let step = first; step !== NO_STEP && points.length < tree.end; step = pilot.aimedStep) {
      const room = tree.roomOf(step);
      [probe.x, probe.y] = points.slice(-2);
      const funnel = pilot.start(route, step);
      funnel.x = clamp(probe.x / cell, room.minX, room.maxX);
      funnel.y = clamp(probe.y / cell, room.minY, room.maxY);
      pilot.steer(route, probe);
      points.push(probe.toX, probe.toY);
    }
    visit(Float64Array.from(points));
  }
}
