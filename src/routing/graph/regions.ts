import { NO_REGION } from '../terrain/types.js';
import type { Room } from './room.js';

/** The most rooms of a region that counts as small. */
const POCKET_ROOMS = 1024;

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

  /** Takes in the rooms that are new or have new neighbours, each of them once. */
  mend(changed: Room[]): void {
    const { merged } = this;
    const first = merged.length;
    const window = [...changed];
    for (let widened = 0; ;) {
      merged.length = first;
      for (let k = 0; k < window.length; k++) window[k].region = NO_REGION;
      const heirs = this.flood(window);
      if (heirs) return heirs.forEach((heir, region) => (merged[region] = heir));
      for (const size = 2 * window.length; widened < window.length && window.length < size; widened++) {
        for (const other of this.joined(window[widened])) {
          if (other.region === NO_REGION || other.region >= first) continue;
          other.region = NO_REGION;
          window.push(other);
        }
      }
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

  /**
   * Makes a region of each connected part of the window. Returns which of them each region outside it belongs to, or
   * undefined if two parts lead to the same one: only a wider window can tell whether they meet there.
   */
  private flood(window: Room[]): Map<number, number> | undefined {
    const { merged } = this;
    const first = merged.length;
    const heirs = new Map<number, number>();
    const reached: Room[] = [];
    for (let k = 0; k < window.length; k++) {
      if (window[k].region !== NO_REGION) continue;
      const region = (window[k].region = merged.length);
      merged.push(region);
      for (let room: Room | undefined = (this.samples[region] = window[k]); room; room = reached.pop()) {
        for (const other of this.joined(room)) {
          if (other.region === NO_REGION) {
            other.region = region;
            reached.push(other);
          } else if (other.region < first) {
            const outside = this.of(other);
            if ((heirs.get(outside) ?? region) !== region) return undefined;
            heirs.set(outside, region);
          }
        }
      }
    }
    return heirs;
  }
}
