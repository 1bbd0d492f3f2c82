// What overlays draw of routes. Nothing here changes any state.
import { length } from '../base/scalars.js';
import type { Navigation } from './navigation.js';
import { LEG_FIELDS, OUT } from './path/tree.js';
import { Probe } from './terrain/types.js';

/** Visits the direction, as a unit vector, of each cell of a route's flow field. */
export function forEachFlowCell(
  navigation: Navigation,
  id: number,
  visit: (x: number, y: number, alongX: number, alongY: number, z?: number) => void,
): void {
  const route = navigation.routes.all[id];
  const field = route?.oldField ?? route?.field;
  const { details, end = 0 } = route?.tree ?? {};
  // Among exact walls the cells are the tree's rooms.
  for (let leg = 0; details && navigation.terrain.settings.mode === 'flowField' && leg < end; leg += LEG_FIELDS) {
    const { x, y, z } = route!.tree.middleOf(leg);
    const [dx, dy] = [details[leg + OUT] - x, details[leg + OUT + 1] - y];
    const { cell } = route!.map.lattice;
    if (dx !== 0 || dy !== 0) visit(x * cell, y * cell, dx / length(dx, dy), dy / length(dx, dy), z);
  }
  if (!route || !field) return;
  const { cell } = route.map.lattice;
  const probe = Object.assign(new Probe(), { radius: route.radius, layer: route.map.layer });
  navigation.terrain.level.refresh();
  const visitNode = (x: number, y: number): void => {
    probe.x = x * cell;
    probe.y = y * cell;
    field.trace(probe, 1);
    const away = length(probe.toX - probe.x, probe.toY - probe.y);
    if (away > 0) visit(probe.x, probe.y, (probe.toX - probe.x) / away, (probe.toY - probe.y) / away);
  };
  for (const sector of Int32Array.from(field.tiles.keys()).sort()) field.visitTile(sector, visitNode);
}
