import type { Rect } from '../../base/types.js';
import { RoomWord } from '../../kernel/generated/layout.js';
import type { LevelUnit } from '../../kernel/levelUnit.js';
import type { Room } from './room.js';

/** What tells a room from all others, and its cost. */
export type RoomBounds = Rect & { cost: number; shape: number };

const GATE_LENGTH = 4;
const FLOOR_LENGTH = 6;
const described = new Float64Array(FLOOR_LENGTH + GATE_LENGTH + 2);

/**
 * Rooms by number, in a block of the kernel's heap: a `RoomWord` record for each, and then each one's neighbours.
 * It never changes, so a search can go on over it after the level has.
 */
export class RoomGraph {
  private readonly block: number;
  /** The block with the gates of polygons, or 0. */
  readonly gates: number = 0;
  private holders = 1;

  constructor(
    private readonly unit: LevelUnit,
    readonly count: number,
    words: Int32Array,
    /** For polygons: the ends of each gate in the order of the neighbours, and then each room's shape and floor. */
    readonly details?: Float64Array,
    readonly length = words.length,
  ) {
    this.block = unit.pool.take(words.byteLength);
    unit.heap.ints.set(words, this.block >> 2);
    if (!details) return;
    this.gates = unit.pool.take(8 * this.floorsAt);
    unit.heap.doubles.set(details.subarray(0, this.floorsAt), this.gates >> 3);
  }

  /** The rooms must have their numbers and neighbours. */
  static of(unit: LevelUnit, rooms: Room[]): RoomGraph {
    let end = rooms.length * RoomWord.length;
    const words = new Int32Array(rooms.reduce((sum, room) => sum + room.neighbours!.length, end));
    const floats = new Float32Array(words.buffer);
    const first = end;
    const floorsAt = GATE_LENGTH * (words.length - first);
    const details = rooms[0]?.floor && new Float64Array(floorsAt + FLOOR_LENGTH * rooms.length);
    for (const room of rooms) {
      details?.set(room.gates!, GATE_LENGTH * (end - first));
      details?.set([room.shape, ...room.floor!], floorsAt + FLOOR_LENGTH * room.number);
      const at = room.number * RoomWord.length;
      words[at + RoomWord.minX] = room.minX;
      words[at + RoomWord.minY] = room.minY;
      words[at + RoomWord.maxX] = room.maxX;
      words[at + RoomWord.maxY] = room.maxY;
      floats[at + RoomWord.cost] = room.cost;
      words[at + RoomWord.isCrowded] = Number(room.isCrowded);
      words[at + RoomWord.isMouth] = Number(room.isMouth);
      words[at + RoomWord.firstNeighbour] = end;
      for (const neighbour of room.neighbours!) words[end++] = neighbour.number;
      words[at + RoomWord.endNeighbour] = end;
    }
    return new RoomGraph(unit, rooms.length, words, details);
  }

  get start(): number {
    return this.block;
  }

  get words(): Int32Array {
    return this.unit.heap.ints.subarray(this.block >> 2, (this.block >> 2) + this.length);
  }

  private get floorsAt(): number {
    return GATE_LENGTH * (this.length - this.count * RoomWord.length);
  }

  /**
   * For a polygon, what a tree's leg needs beyond its bounds: its shape and floor, its gate to another room, and the
   * point at which the path leaves it. `toward` is -1 where that is the goal or a link. The next call overwrites the answer.
   */
  describe(number: number, toward: number, x: number, y: number): Float64Array | undefined {
    const { details } = this;
    if (!details) return undefined;
    const floor = this.floorsAt + FLOOR_LENGTH * number;
    const gate = this.gateBetween(number, toward);
    const back = gate < 0 && toward >= 0 ? this.gateBetween(toward, number) : -1;
    for (let k = 0; k < FLOOR_LENGTH; k++) described[k] = details[floor + k];
    for (let k = 0; k < GATE_LENGTH + 2; k++) described[FLOOR_LENGTH + k] = k & 1 ? y : x;
    // Seen from the other side, a gate's ends change places.
    for (let k = 0; k < GATE_LENGTH && Math.max(gate, back) >= 0; k++)
      described[FLOOR_LENGTH + k] = details[gate < 0 ? back + (k ^ 2) : gate + k];
    return described;
  }

  /** Where in `details` the gate starts, or -1. */
  private gateBetween(number: number, other: number): number {
    const { ints } = this.unit.heap;
    const start = this.block >> 2;
    const record = start + number * RoomWord.length;
    for (let at = ints[record + RoomWord.firstNeighbour]; at < ints[record + RoomWord.endNeighbour]; at++)
      if (ints[start + at] === other) return GATE_LENGTH * (at - this.count * RoomWord.length);
    return -1;
  }

  read(number: number, room: RoomBounds): RoomBounds {
    const { ints, floats } = this.unit.heap;
    const at = (this.block >> 2) + number * RoomWord.length;
    room.minX = ints[at + RoomWord.minX];
    room.minY = ints[at + RoomWord.minY];
    room.maxX = ints[at + RoomWord.maxX];
    room.maxY = ints[at + RoomWord.maxY];
    room.cost = floats[at + RoomWord.cost];
    room.shape = this.details ? this.details[this.floorsAt + FLOOR_LENGTH * number] : 0;
    return room;
  }

  hold(): this {
    this.holders++;
    return this;
  }

  release(): void {
    if (--this.holders > 0) return;
    this.unit.pool.give(this.block, 4 * this.length);
    this.unit.pool.give(this.gates, 8 * this.floorsAt);
  }
}
