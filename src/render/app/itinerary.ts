import type { Vector } from '../../../scenes/index.js';
import type { Waypoint } from '../view/orderMarkers.js';

interface Leg {
  goal: Vector;
  /** Ids of the agents that have yet to finish it. */
  walkers: Set<number>;
}

/** The player's unfinished orders, oldest first. Agents are named by id. */
export class Itinerary {
  private legs: Leg[] = [];

  get walkers(): number[] {
    return [...new Set(this.legs.flatMap(({ walkers }) => [...walkers]))];
  }

  has(id: number): boolean {
    return this.nextLegOf(id) !== undefined;
  }

  add(ids: readonly number[], goal: Vector): void {
    this.legs.push({ goal, walkers: new Set(ids) });
  }

  finishLeg(ids: Iterable<number>): void {
    for (const id of ids) this.nextLegOf(id)?.walkers.delete(id);
    this.dropEmptyLegs();
  }

  cancel(ids: readonly number[]): void {
    for (const { walkers } of this.legs) for (const id of ids) walkers.delete(id);
    this.dropEmptyLegs();
  }

  /** The goals that any of these agents has ahead of it. */
  waypointsOf(ids: readonly number[]): Waypoint[] {
    return this.legs.flatMap(({ goal, walkers }, at) => {
      const walker = ids.find((id) => walkers.has(id));
      return walker === undefined ? [] : [{ goal, next: this.nextLegOf(walker, at + 1)?.goal }];
    });
  }

  private nextLegOf(id: number, from = 0): Leg | undefined {
    return this.legs.find(({ walkers }, at) => at >= from && walkers.has(id));
  }

  private dropEmptyLegs(): void {
    this.legs = this.legs.filter(({ walkers }) => walkers.size > 0);
  }
}
