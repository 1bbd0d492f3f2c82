import type { Vector } from '../../../scenes/index.js';
import { OrderState, type CrowdActor } from '../../index.js';
import { OrderMarkers } from '../view/orderMarkers.js';

/** The player's selection in one crowd, and the orders given to it. */
export class Commander {
  readonly markers = new OrderMarkers();
  /** Ids of everybody who has had an order from the player. */
  readonly commanded = new Set<number>();
  /** Ids, because indices change when agents are removed. */
  private ids: number[] = [];

  constructor(private readonly crowd: CrowdActor) {}

  /** Indices of the selected agents that still exist. */
  get selected(): number[] {
    if (this.ids.length === 0) return [];
    return Array.from(this.crowd.getAgentsIndices(this.ids)).filter((index) => index >= 0);
  }

  select(indices: ArrayLike<number>, add = false): void {
    const ids = indices.length > 0 ? Array.from(this.crowd.getAgentsIds(indices)) : [];
    this.ids = add ? [...new Set([...this.ids, ...ids])] : ids;
    this.markers.clear();
  }

  selectAll(): void {
    this.select(Array.from({ length: this.crowd.getAgentCount() }, (_, index) => index));
  }

  /** `facing` is in radians. */
  move(goal: Vector, queue: boolean, facing?: number): void {
    const selected = this.takeCommand();
    if (!queue) this.crowd.setAgentsHold(selected, false);
    this.crowd.setAgentsTarget(selected, goal, facing === undefined ? { queue } : { queue, facing });
    this.markers.add(goal, queue);
  }

  stop(): void {
    this.crowd.stopAgents(this.takeCommand());
  }

  /** Releases the selection if all of it holds, and otherwise makes it hold. */
  toggleHold(): void {
    const selected = this.takeCommand();
    this.crowd.setAgentsHold(selected, !this.allAre(selected, [OrderState.holding]));
  }

  remove(): void {
    this.crowd.removeAgents(this.selected);
    this.select([]);
  }

  /** Takes the waypoints away once nobody is walking them. */
  expireMarkers(): void {
    if (this.markers.isShowing && this.allAre(this.selected, [OrderState.idle, OrderState.holding])) {
      this.markers.clear();
    }
  }

  private allAre(indices: number[], states: number[]): boolean {
    return indices.length === 0 || this.crowd.getAgentOrderStates(indices).every((state) => states.includes(state));
  }

  private takeCommand(): number[] {
    for (const id of this.ids) this.commanded.add(id);
    return this.selected;
  }
}
