import type { Rect } from '../../base/types.js';
import { RoomWord } from '../../kernel/generated/layout.js';
import type { LevelUnit } from '../../kernel/levelUnit.js';
import type { Room } from './room.js';

/**
 * Rooms by number, in a block of the kernel's heap: a `RoomWord` record for each, and then each one's neighbours.
 * It never changes, so a search can go on over it after the level has.
 */
export class RoomGraph {
  private readonly block: number;
  private holders = 1;

  constructor(
    private readonly unit: LevelUnit,
    readonly count: number,
    words: Int32Array,
    readonly length = words.length,
  ) {
    this.block = unit.pool.take(words.byteLength);
    unit.heap.ints.set(words, this.block >> 2);
  }

  /** The rooms must have their numbers and neighbours. */
  static of(unit: LevelUnit, rooms: Room[]): RoomGraph {
    let end = rooms.length * RoomWord.length;
    const words = new Int32Array(rooms.reduce((sum, room) => sum + room.neighbours!.length, end));
    const floats = new Float32Array(words.buffer);
    for (const room of rooms) {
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
    return new RoomGraph(unit, rooms.length, words);
  }

  get start(): number {
    return this.block;
  }

  get words(): Int32Array {
    return this.unit.heap.ints.subarray(this.block >> 2, (this.block >> 2) + this.length);
  }

  /** Fills in a room's bounds and cost. */
  read(number: number, room: Rect & { cost: number }): Rect & { cost: number } {
    const { ints, floats } = this.unit.heap;
    const at = (this.block >> 2) + number * RoomWord.length;
    room.minX = ints[at + RoomWord.minX];
    room.minY = ints[at + RoomWord.minY];
    room.maxX = ints[at + RoomWord.maxX];
    room.maxY = ints[at + RoomWord.maxY];
    room.cost = floats[at + RoomWord.cost];
    return room;
  }

  hold(): this {
    this.holders++;
    return this;
  }

  release(): void {
    if (--this.holders === 0) this.unit.pool.give(this.block, 4 * this.length);
  }
}
