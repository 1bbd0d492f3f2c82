import { NO_REGION } from '../terrain/types.js';
import type { Room } from './room.js';

/** The most rooms of a region that counts as small. */
const POCKET_ROOMS = 1024;

/** Rooms that a new region has taken but has yet to spread from, each with the region that it was in. */
type Rim = { room: Room; was: number }[];

/** Which rooms can be walked between. After an edit it looks only as far round that as it must to tell. */
export class Regions {
  /** By number: the region that it has become part of, or itself. */
  private readonly merged: number[] = [];
  /** By number: one of its rooms. */
  private readonly samples: Room[] = [];
  /** By number. A region that changes gets a new one, so these never go out of date. */
  private readonly pockets: (Room[] | false)[] = [];

  /** `joined` gives the rooms that can be walked into from a room, and back. */
  constructor(private readonly joined: (room: Room) => Room[]) {}

  /** The number holds until the map next changes. */
  of(room: Room): number {
    const { merged } = this;
    let { region } = room;
    while (merged[region] !== region) region = merged[region] = merged[merged[region]];
    return region;
  }

  /**
   * Takes in the rooms that are new or have new neighbours, each of them once. Each connected part of them starts a region.
   * These spread outward, and merge where they meet, until no two of them border on what is left of the same old region.
   */
  mend(changed: Room[]): void {
    const { merged } = this;
    const first = merged.length;
    const inside: Room[] = [];
    let rim: Rim = [];
    for (let k = 0; k < changed.length; k++) changed[k].region = NO_REGION;
    for (let k = 0; k < changed.length; k++) {
      if (changed[k].region !== NO_REGION) continue;
      merged.push((changed[k].region = merged.length));
      inside.push((this.samples[changed[k].region] = changed[k]));
      while (inside.length > 0) this.spread(inside.pop()!, first, inside, rim);
    }
    for (;;) {
      const heirs = new Map<number, number>();
      const hasOneHeir = ({ room, was }: Rim[number]): boolean =>
        (heirs.get(was) ?? heirs.set(was, this.of(room)).get(was)) === this.of(room);
      if (rim.every(hasOneHeir)) return heirs.forEach((heir, region) => (merged[region] = heir));
      const last = rim;
      rim = [];
      for (let k = 0; k < last.length; k++) this.spread(last[k].room, first, inside, rim);
    }
  }

  /** The rooms of a small region, row by row; false for a large one. */
  pocketOf(region: number): Room[] | false {
    return (this.pockets[region] ??= this.findPocket(this.samples[region]));
  }

  private findPocket(start: Room): Room[] | false {
    const rooms = new Set([start]);
    for (const room of rooms)
      for (const other of this.joined(room)) if (rooms.add(other).size > POCKET_ROOMS) return false;
    return [...rooms].sort((a, b) => a.minY - b.minY || a.minX - b.minX);
  }

  /** Gives a room's region to its neighbours, and lists them: changed ones in `inside`, others in `rim`. New regions start at `first`. */
  private spread(room: Room, first: number, inside: Room[], rim: Rim): void {
    const region = this.of(room);
    const others = this.joined(room);
    for (let k = 0; k < others.length; k++) {
      const other = others[k];
      if (other.region >= first) this.merged[this.of(other)] = region;
      else if (other.region === NO_REGION) inside.push(other);
      else rim.push({ room: other, was: this.of(other) });
      other.region = region;
    }
  }
}
