import type { Work } from '../base/work.js';
import { HEX_ROW_STEP } from '../kernel/generated/layout.js';
import { assignSites } from './assign.js';
import { DiscPacker } from './discPacker.js';
import { findSites } from './findSites.js';
import { createSlots, layOut } from './layout.js';
import { planUniform } from './planUniform.js';
import { shareOut } from './shareOut.js';
import type { FormationGround, FormationRequest, Slots } from './types.js';

/** The ground that a disc needs on a hexagonal lattice, in squared radii. */
const LATTICE_AREA = 4 * HEX_ROW_STEP;
/** The smallest members stand on a lattice, as in a formation of one size, when they have this share of the area. */
const LATTICE_SHARE = 0.5;
/** Spacings to try, relative to the one asked for, where room is short. */
const SQUEEZES = [1, 0.8, 0.6, 0.4];
const PACKED_PER_SLICE = 128;

/**
 * The ground that a disc needs among other sizes, in squared radii. A small group packs tighter, as whoever finds no
 * gap is never far from the rim.
 */
function packedArea(count: number): number {
  return Math.PI / (0.61 + 0.09 * Math.min(1, 100 / count));
}

/** Half the side of a square round the anchor that holds the samples with `margin` to spare, or 0 if it has walls. */
function openReach(
  { anchorX, anchorY }: FormationRequest,
  terrain: FormationGround,
  samples: Slots,
  margin: number,
): number {
  let reach = 0;
  samples.x.forEach((x, i) => (reach = Math.max(reach, Math.abs(x - anchorX), Math.abs(samples.y[i] - anchorY))));
  reach += margin;
  return terrain.isOpen(anchorX - reach, anchorY - reach, anchorX + reach, anchorY + reach) ? reach : 0;
}

interface Plan {
  /** Members who are placed one by one, largest first, and those who then fill the lattice round them. */
  packed: number[];
  onLattice: number[];
  /** The ground that each member needs at a spacing of 1, and the sum. */
  areas: Float64Array;
  area: number;
  smallest: number;
  largest: number;
}

function* fillLattice(
  request: FormationRequest,
  terrain: FormationGround,
  plan: Plan,
  packer: DiscPacker,
  slots: Slots,
): Work<void> {
  const { onLattice, smallest } = plan;
  const count = onLattice.length;
  const members = { count, ...createSlots(count) };
  onLattice.forEach((member, i) => {
    members.x[i] = request.x[member];
    members.y[i] = request.y[member];
  });
  const pitch = 2 * smallest * request.spacing;
  const sites = yield* findSites(request, terrain, { count, radius: smallest, pitch, taken: packer.taken });
  const assigned = yield* assignSites(request, members, sites);
  onLattice.forEach((member, i) => {
    slots.x[member] = assigned.x[i];
    slots.y[member] = assigned.y[i];
  });
}

function* tryPacking(request: FormationRequest, terrain: FormationGround, plan: Plan): Work<Slots | undefined> {
  const { count, spacing } = request;
  const area = plan.area * spacing * spacing;
  // A few members need several samples each for their shares to come out in proportion.
  const sampleCount = Math.max(count, Math.min(4 * count, 400));
  const layout = layOut(request, sampleCount);
  const pitch = Math.sqrt(area / sampleCount / layout.rowStep);
  const samples = yield* findSites(request, terrain, { count: sampleCount, radius: plan.smallest, pitch });
  const wanted = shareOut(request, plan.areas, samples);
  const reach = openReach(request, terrain, samples, 3 * plan.largest * spacing);
  const packer = new DiscPacker(request, layout, terrain, area, spacing);
  const slots = createSlots(count);
  for (const [placed, member] of plan.packed.entries()) {
    if (placed % PACKED_PER_SLICE === 0) yield;
    if (!packer.place(wanted.x[member], wanted.y[member], request.radius[member], reach)) return undefined;
    slots.x[member] = packer.x;
    slots.y[member] = packer.y;
  }
  if (plan.onLattice.length > 0) yield* fillLattice(request, terrain, plan, packer, slots);
  return slots;
}

/** Slots for members of several sizes: each gets a share of the shape by its area, and the free place nearest to it. */
export function* planMixed(
  request: FormationRequest,
  terrain: FormationGround,
  smallest: number,
  largest: number,
): Work<Slots> {
  const { count } = request;
  const radii = request.radius.subarray(0, count);
  const smallestArea = radii.filter((radius) => radius === smallest).length * smallest * smallest;
  const useLattice = smallestArea > LATTICE_SHARE * radii.reduce((sum, radius) => sum + radius * radius, 0);
  const plan: Plan = { packed: [], onLattice: [], areas: new Float64Array(count), area: 0, smallest, largest };
  radii.forEach((radius, member) => {
    const onLattice = useLattice && radius === smallest;
    (onLattice ? plan.onLattice : plan.packed).push(member);
    plan.area += plan.areas[member] = radius * radius * (onLattice ? LATTICE_AREA : packedArea(count));
  });
  if (count * largest * largest * LATTICE_AREA <= plan.area) return yield* planUniform(request, terrain, largest);
  plan.packed.sort((a, b) => radii[b] - radii[a]);
  for (const squeeze of SQUEEZES) {
    const slots = yield* tryPacking({ ...request, spacing: request.spacing * squeeze }, terrain, plan);
    if (slots) return slots;
  }
  return yield* planUniform(request, terrain, smallest);
}
