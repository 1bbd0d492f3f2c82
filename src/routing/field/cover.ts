// Which sectors a route's field is to cover: those that its agents are in, or will pass.
import { NO_WAY } from '../../level/links.js';
import { EXIT_X, EXIT_Y, LEG_FIELDS, NEXT, NO_LEG, type Tree, WAY } from '../path/tree.js';
import { sectorOf } from '../terrain/lattice.js';
import type { Field } from './field.js';

/** Nodes to either side of the way that are covered too, so that the field has room to better it. */
const MARGIN = 6;
/** A longer stretch, in nodes, crosses open ground far from any wall. The field ends there, and the tree steers beyond. */
const LONGEST_STRETCH = 512;

/** All in nodes. */
export function coverStretch(field: Field, x: number, y: number, toX: number, toY: number): void {
  const span = Math.max(Math.abs(toX - x), Math.abs(toY - y));
  const samples = Math.ceil(span / MARGIN);
  for (let k = 0; k <= samples && span <= LONGEST_STRETCH; k++) {
    const atX = Math.round(x + ((toX - x) * k) / (samples || 1));
    const atY = Math.round(y + ((toY - y) * k) / (samples || 1));
    for (let corner = 0; corner < 4; corner++)
      field.want(sectorOf(atX + (corner & 1 ? MARGIN : -MARGIN), atY + (corner & 2 ? MARGIN : -MARGIN)));
  }
}

/** Covers the legs that the tree has gained. */
export function coverTree(field: Field, { legs, end }: Tree): void {
  for (let leg = field.coveredLegs * LEG_FIELDS; leg < end; leg += LEG_FIELDS) {
    const to = legs[leg + NEXT] === NO_LEG || legs[leg + WAY] !== NO_WAY ? leg : legs[leg + NEXT];
    coverStretch(field, legs[leg + EXIT_X], legs[leg + EXIT_Y], legs[to + EXIT_X], legs[to + EXIT_Y]);
  }
  field.coveredLegs = end / LEG_FIELDS;
}
