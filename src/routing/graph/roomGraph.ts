import type { Rect } from '../../base/types.js';
import { GateWord, RoomWord } from '../../kernel/generated/layout.js';
import type { LevelUnit } from '../../kernel/levelUnit.js';
import { NO_NUMBER, type Room } from './room.js';

/** What tells a room from all others, and its cost. */
export type RoomBounds = Rect & { cost: number; shape: number };

/** A graph as plain values. */
export interface SavedGraph {
  count: number;
  isExact: boolean;
  words: Int32Array;
}

/** 64-bit floats: the two ends of a gate, and a polygon's shape and floor. */
const GATE_LENGTH = 4;
const FLOOR_LENGTH = 6;
/** The even word of a polygon's record at which its shape and floor start. */
const FLOOR_AT = (RoomWord.length + 1) & ~1;
/** The room that a graph has for edits: this share of its words, and this many more. */
const SPARE_SHARE = 0.2;
const SPARE_WORDS = 4096;
const described = new Float64Array(FLOOR_LENGTH + GATE_LENGTH + 2);

/** The words of a room's record, and those of each entry in its list of neighbours. */
export const recordWords = (isExact: boolean): number => (isExact ? FLOOR_AT + 2 * FLOOR_LENGTH : RoomWord.length);
export const entryWords = (isExact: boolean): number => (isExact ? GateWord.length : 1);

/**
 * Rooms in a block of the kernel's heap: a `RoomWord` record for each, and a list of its neighbours. A room's number is
 * the word at which its record starts. Edits add to the end, so numbers depend on them, and no answer may depend on numbers.
 */
export class RoomGraph {
  readonly start: number;
  readonly isExact: boolean;
  /** Records, and words in use. Both include those of rooms that have gone. */
  count: number;
  length: number;
  private holders = 1;
  private saved: SavedGraph | undefined = undefined;

  /** `rooms` is by number ÷ 8, which no two records share. */
  constructor(
    private readonly unit: LevelUnit,
    { count, isExact, words }: SavedGraph,
    private readonly capacity = words.length,
    private readonly rooms: Room[] = [],
  ) {
    this.count = count;
    this.isExact = isExact;
    this.length = words.length;
    this.start = unit.pool.take(4 * capacity);
    unit.heap.ints.set(words, this.start >> 2);
  }

  /** Numbers all the rooms of a map, which must have their neighbours. */
  static of(unit: LevelUnit, rooms: Room[], isExact: boolean): RoomGraph {
    for (let k = 0; k < rooms.length; k++) rooms[k].number = NO_NUMBER;
    const capacity = Math.ceil(wordsFor(rooms, isExact) * (1 + SPARE_SHARE)) + SPARE_WORDS;
    return new RoomGraph(unit, { count: 0, isExact, words: new Int32Array(0) }, capacity).put(rooms);
  }

  /**
   * The graph with these rooms, which are new or have new neighbours; undefined if it is full. The caller gives up its
   * hold on this one, which stays as it is for a search that goes on over it.
   */
  with(rooms: Room[]): RoomGraph | undefined {
    const fits = this.length + wordsFor(rooms, this.isExact) <= this.capacity;
    if (fits && this.holders === 1) return this.put(rooms);
    this.release();
    return fits ? new RoomGraph(this.unit, this.save(), this.capacity, this.rooms).put(rooms) : undefined;
  }

  roomOf(number: number): Room {
    return this.rooms[number >> 3];
  }

  /** All snapshots share one copy until it changes. */
  save(): SavedGraph {
    const { count, isExact, start, length } = this;
    return (this.saved ??= Object.freeze({
      count,
      isExact,
      words: this.unit.heap.ints.slice(start >> 2, (start >> 2) + length),
    }));
  }

  /**
   * For a polygon, what a tree's leg needs beyond its bounds: its shape and floor, its gate to another room, and the
   * point at which the path leaves it. `toward` is -1 where that is the goal or a link. The next call overwrites the answer.
   */
  describe(number: number, toward: number, x: number, y: number): Float64Array | undefined {
    if (!this.isExact) return undefined;
    const { doubles } = this.unit.heap;
    const floor = this.floorOf(number);
    const gate = this.gateBetween(number, toward);
    const back = gate < 0 && toward >= 0 ? this.gateBetween(toward, number) : -1;
    for (let k = 0; k < FLOOR_LENGTH; k++) described[k] = doubles[floor + k];
    for (let k = 0; k < GATE_LENGTH + 2; k++) described[FLOOR_LENGTH + k] = k & 1 ? y : x;
    // Seen from the other side, a gate's ends change places.
    for (let k = 0; k < GATE_LENGTH && Math.max(gate, back) >= 0; k++)
      described[FLOOR_LENGTH + k] = doubles[gate < 0 ? back + (k ^ 2) : gate + k];
    return described;
  }

  read(number: number, room: RoomBounds): RoomBounds {
    const { ints, floats, doubles } = this.unit.heap;
    const at = (this.start >> 2) + number;
    room.minX = ints[at + RoomWord.minX];
    room.minY = ints[at + RoomWord.minY];
    room.maxX = ints[at + RoomWord.maxX];
    room.maxY = ints[at + RoomWord.maxY];
    room.cost = floats[at + RoomWord.cost];
    room.shape = this.isExact ? doubles[this.floorOf(number)] : 0;
    return room;
  }

  hold(): this {
    this.holders++;
    return this;
  }

  release(): void {
    if (--this.holders === 0) this.unit.pool.give(this.start, 4 * this.capacity);
  }

  /** Where among the heap's 64-bit floats a polygon's shape and floor start. */
  private floorOf(number: number): number {
    return ((this.start >> 2) + number + FLOOR_AT) >> 1;
  }

  /** The same for a gate, or -1. */
  private gateBetween(number: number, other: number): number {
    const { ints } = this.unit.heap;
    const start = this.start >> 2;
    const end = start + ints[start + number + RoomWord.endNeighbour];
    for (let at = start + ints[start + number + RoomWord.firstNeighbour]; at < end; at += GateWord.length)
      if (ints[at] === other) return (at + GateWord.leftX) >> 1;
    return -1;
  }

  private put(rooms: Room[]): this {
    const { ints, floats, doubles } = this.unit.heap;
    const start = this.start >> 2;
    const [record, entry] = [recordWords(this.isExact), entryWords(this.isExact)];
    let end = this.length;
    this.saved = undefined;
    for (const room of rooms) {
      if (room.number === NO_NUMBER) {
        this.rooms[(room.number = this.length) >> 3] = room;
        this.count++;
        this.length += record;
      }
      this.length += entry * room.neighbours!.length;
    }
    ints.fill(0, start + end, start + this.length);
    for (const room of rooms) {
      const at = start + room.number;
      if (room.number === end) end += record;
      ints[at + RoomWord.minX] = room.minX;
      ints[at + RoomWord.minY] = room.minY;
      ints[at + RoomWord.maxX] = room.maxX;
      ints[at + RoomWord.maxY] = room.maxY;
      floats[at + RoomWord.cost] = room.cost;
      ints[at + RoomWord.isCrowded] = Number(room.isCrowded);
      ints[at + RoomWord.isMouth] = Number(room.isMouth);
      ints[at + RoomWord.firstNeighbour] = end;
      if (room.floor) doubles.set([room.shape, ...room.floor], this.floorOf(room.number));
      for (let k = 0; k < room.neighbours!.length; k++, end += entry) {
        ints[start + end] = room.neighbours![k].number;
        for (let part = 0; room.gates && part < GATE_LENGTH; part++)
          doubles[((start + end + GateWord.leftX) >> 1) + part] = room.gates[GATE_LENGTH * k + part];
      }
      ints[at + RoomWord.endNeighbour] = end;
    }
    return this;
  }
}

/** Enough for these rooms, even if all are new. */
function wordsFor(rooms: Room[], isExact: boolean): number {
  const entries = rooms.reduce((sum, room) => sum + room.neighbours!.length, 0);
  return rooms.length * recordWords(isExact) + entries * entryWords(isExact);
}
