import type { Rect } from '../../base/types.js';
import { Label, SearchField, WayField } from '../../kernel/generated/layout.js';
import type { LevelUnit } from '../../kernel/levelUnit.js';
import { entryWords, recordWords, type RoomGraph } from './roomGraph.js';

/** All that decides a search but the rooms and the jams, in cells. A search is this and the work spent on it. */
export interface SearchPlan {
  /** The room and the node that it starts from. */
  room: number;
  x: number;
  y: number;
  /** Where it is heading, in nodes. */
  target: Rect;
  cell: number;
  /** How much the way still to go counts against the way so far. Above 1, it trades path length for speed. */
  weight: number;
  leastCost: number;
  /** No way to the target by a link costs less than this. */
  shortcut: number;
  /** What going in among blockers costs; 0 ignores them. */
  toll: number;
  /** `WayField` records. */
  ways: number[];
}

export const NO_LABEL = -1;
const NO_ROOM = -1;
const WAYS_AT = SearchField.length * 8;

/** One search of assembly/level/search.ts, and the block that holds it. */
export class Search {
  private block = 0;
  private bytes = 0;
  /** Where its record and its labels start among the heap's 64-bit floats. */
  private record = 0;
  private labels = 0;

  constructor(private readonly unit: LevelUnit) {}

  /** Has its block hold a search over these rooms. Returns where the labels, the queue and the slots start in it. */
  makeRoom(graph: RoomGraph, wayFields: number): number[] {
    const { pool } = this.unit;
    const labels = WAYS_AT + wayFields * 8;
    const queue = labels + graph.count * Label.length * 8;
    // A room is queued at most once from each neighbour and each link.
    const entries = (graph.length - graph.count * recordWords(graph.isExact)) / entryWords(graph.isExact);
    const slots = queue + (entries + wayFields + 2) * 8;
    // One slot for every eight words, which no two records share.
    const bytes = slots + (graph.length >> 1);
    if (bytes > this.bytes) {
      pool.give(this.block, this.bytes);
      this.block = pool.take((this.bytes = bytes + (bytes >> 2)));
    }
    return [labels, queue, slots];
  }

  /** `heat` is a block of jams, or 0. */
  begin(graph: RoomGraph, plan: SearchPlan, heat: number): void {
    const { unit } = this;
    const [labels, queue, slots] = this.makeRoom(graph, plan.ways.length);
    const { block } = this;
    const { doubles } = unit.heap;
    const record = (this.record = block >> 3);
    this.labels = (block + labels) >> 3;
    doubles[record + SearchField.rooms] = graph.start;
    doubles[record + SearchField.isExact] = Number(graph.isExact);
    doubles[record + SearchField.slots] = block + slots;
    doubles[record + SearchField.labels] = block + labels;
    doubles[record + SearchField.queue] = block + queue;
    doubles[record + SearchField.heat] = heat;
    doubles[record + SearchField.ways] = block + WAYS_AT;
    doubles[record + SearchField.wayCount] = plan.ways.length / WayField.length;
    doubles[record + SearchField.labelCount] = doubles[record + SearchField.queueSize] = 0;
    doubles[record + SearchField.minX] = plan.target.minX;
    doubles[record + SearchField.minY] = plan.target.minY;
    doubles[record + SearchField.maxX] = plan.target.maxX;
    doubles[record + SearchField.maxY] = plan.target.maxY;
    doubles[record + SearchField.cell] = plan.cell;
    doubles[record + SearchField.weight] = plan.weight;
    doubles[record + SearchField.leastCost] = plan.leastCost;
    doubles[record + SearchField.shortcut] = plan.shortcut;
    doubles[record + SearchField.toll] = plan.toll;
    if (plan.ways.length > 0) doubles.set(plan.ways, (block + WAYS_AT) >> 3);
    unit.code.beginRoomSearch(block, plan.room, plan.x, plan.y);
  }

  /** Settles rooms until this one is, there are no more, or `budget` have been. Returns how many were. */
  run(budget: number, until = NO_ROOM): number {
    return this.unit.code.searchRooms(this.block, until, budget);
  }

  /** A room's label, or `NO_LABEL`. */
  labelOf(room: number): number {
    return this.unit.code.labelOfRoom(this.block, room);
  }

  isSettled(room: number): boolean {
    const label = this.labelOf(room);
    return label !== NO_LABEL && this.read(label, Label.estimate) < 0;
  }

  read(label: number, field: Label): number {
    return this.unit.heap.doubles[this.labels + label * Label.length + field];
  }

  /** Where the path enters a label's room, along one axis. On a lattice, that is the nearest node. */
  entry(label: number, axis: Label.x | Label.y): number {
    const isExact = this.unit.heap.doubles[this.record + SearchField.isExact] !== 0;
    return isExact ? this.read(label, axis) : Math.floor(this.read(label, axis) + 0.5) | 0;
  }

  /** Labels are numbered from 0, in the order in which the search came to their rooms. */
  get labelCount(): number {
    return this.unit.heap.doubles[this.record + SearchField.labelCount];
  }

  get lastRoom(): number {
    return this.unit.heap.doubles[this.record + SearchField.lastRoom] | 0;
  }

  /** No path through a room that is still open costs less, when `weight` is 1. Infinite when none is. */
  get bound(): number {
    return this.unit.heap.doubles[this.record + SearchField.bound];
  }
}
