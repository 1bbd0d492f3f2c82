import type { TileBounds } from '../../level/tiles/tileSet.js';
import { CellView } from '../nav/cellView.js';
import type { MassEngine, Roaming } from '../state.js';
import type { NavCell } from '../types.js';
import { carryAgents } from './carry.js';
import { replanAround } from './edits.js';
import { keepAsProxy, makeProxyUntil } from './proxies.js';
import { stopRoaming, takeBack } from './roaming.js';
import { endTurns, takeTurns } from './step.js';
import { Stepper } from './stepper.js';

/** All that runs a crowd's movement classes. `MassEngine` says what each call does. */
export class Engine extends Stepper implements MassEngine {
  takeTurns(dt: number): boolean {
    return takeTurns(this, dt);
  }

  assignDetail(): void {
    this.refresh();
    this.detail.assign();
  }

  carry(from: number, to: number, isInStores: boolean): number {
    return carryAgents(this, from, to, isInStores);
  }

  endTurns(): void {
    endTurns(this);
  }

  takeBack(saved: Roaming): void {
    takeBack(this, saved);
  }

  stopRoaming(index: number): void {
    stopRoaming(this, index);
  }

  keepAsProxy(index: number, keep: boolean): void {
    keepAsProxy(this.crowd, index, keep);
  }

  makeProxyUntil(index: number, time: number): void {
    makeProxyUntil(this.crowd, index, time);
  }

  replanAround(tiles: TileBounds): void {
    replanAround(this.crowd, tiles);
  }

  copyCell(x: number, y: number): NavCell {
    this.refresh();
    const cell = new CellView(this).show(this.map.lineAt(x), this.map.lineAt(y));
    const hints = ([0, 1, 2, 3] as const).map((side) => cell.flowHint(side));
    const { col, row, height, occupancy, direction, blocked, nearWall, canClimb, canFall, low, high } = cell;
    return {
      col,
      row,
      x: cell.x,
      y: cell.y,
      height,
      occupancy,
      direction,
      blocked,
      nearWall,
      canClimb,
      canFall,
      low,
      high,
      flowHint: (side) => hints[side],
    };
  }
}
