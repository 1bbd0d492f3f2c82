import { ANY_FLOAT } from '../../base/scalars.js';
import type { Rect } from '../../base/types.js';
import type { CellSide, NavCell } from '../types.js';
import { BLOCKED, CAN_CLIMB, CAN_FALL, DIRECTION_SHIFT, HINT_SHIFT, NEAR_WALL, OCCUPANCY } from './cellBits.js';
import { bitsOnFloor, hasFloor, isAgentApart, type NavState } from './navState.js';
import { octantOf } from './octants.js';

export class CellView implements NavCell {
  col = 0;
  row = 0;
  private bits = 0;
  private readonly facing = { x: ANY_FLOAT, y: ANY_FLOAT };
  private readonly float = new Float32Array(1);
  private readonly floatBits = new Uint32Array(this.float.buffer);

  /** With a `viewer`, the occupants on a walkable mesh are those on that agent's floor. */
  constructor(
    private readonly engine: NavState,
    private readonly viewer?: { index: number; hasFloors: boolean },
  ) {}

  /** Looks at a cell, or at the nearest within the nav bounds. */
  show(col: number, row: number): this {
    const { map, mass } = this.engine;
    this.col = col;
    this.row = row;
    if (mass.navBounds !== undefined) this.keepWithin(mass.navBounds);
    this.bits = this.viewer?.hasFloors
      ? bitsOnFloor(this.engine, this.viewer.index, map.addressOf(this.col, this.row))
      : map.bitsAt(this.col, this.row);
    return this;
  }

  /** Apart from `show`, which must stay short: otherwise V8 does not inline `getCell`, and its arguments become garbage. */
  private keepWithin({ minX, minY, maxX, maxY }: Rect): void {
    const { map, crowd } = this.engine;
    this.col = Math.max(Math.min(this.col, map.lineAt(maxX - crowd.space.quantum)), map.lineAt(minX));
    this.row = Math.max(Math.min(this.row, map.lineAt(maxY - crowd.space.quantum)), map.lineAt(minY));
  }

  get x(): number {
    return (this.col + 0.5) * (this.engine.map.cellQuanta * this.engine.crowd.space.quantum);
  }

  get y(): number {
    return (this.row + 0.5) * (this.engine.map.cellQuanta * this.engine.crowd.space.quantum);
  }

  get height(): number {
    return this.engine.map.heightAt(this.col, this.row);
  }

  get occupancy(): number {
    return this.bits & OCCUPANCY;
  }

  get direction(): number {
    if (this.occupancy === 0) return -1;
    const { map, occupants, crowd } = this.engine;
    const viewer = this.viewer && hasFloor(crowd, this.viewer.index) ? this.viewer.index : -1;
    let first = -1;
    for (
      let entry = occupants.firstIn(map.addressOf(this.col, this.row));
      entry !== 0;
      entry = occupants.next[entry - 1]
    ) {
      if (viewer >= 0 && isAgentApart(crowd, viewer, entry - 1)) continue;
      if (occupants.addresses[entry - 1] > 0 && (first < 0 || entry <= first)) first = entry - 1;
    }
    if (first < 0) return -1;
    this.facing.x = crowd.agents.facingX[first];
    this.facing.y = crowd.agents.facingY[first];
    return octantOf(this.facing);
  }

  get blocked(): boolean {
    return (this.bits & BLOCKED) !== 0;
  }

  get nearWall(): boolean {
    return (this.bits & NEAR_WALL) !== 0;
  }

  get canClimb(): boolean {
    return (this.bits & CAN_CLIMB) !== 0;
  }

  get canFall(): boolean {
    return (this.bits & CAN_FALL) !== 0;
  }

  flowHint(side: CellSide): number {
    return this.blocked ? ((this.bits >> (HINT_SHIFT + side)) & 1) * 2 - 1 : 0;
  }

  get low(): number {
    return this.bits | (Math.max(this.direction, 0) << DIRECTION_SHIFT);
  }

  get high(): number {
    this.float[0] = this.height;
    return this.floatBits[0];
  }
}
