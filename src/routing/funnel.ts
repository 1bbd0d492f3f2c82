import { ANY_FLOAT, clamp, length } from '../base/scalars.js';
import { TOLL } from './search.js';
import {
  DISTANCE,
  EXIT_X,
  EXIT_Y,
  LAST_BESIDE,
  MAX_X,
  MAX_Y,
  MIN_X,
  MIN_Y,
  NEXT,
  NO_STEP,
  sharesSide,
  TOLLS,
} from './tree.js';

/** Looking ahead stops at this many rooms, or past this many cells. */
const MAX_ROOMS = 32;
const MAX_CELLS = 64;

/** Pulls a string through a tree's rooms, one bend at a time. Everything is in nodes. */
export class Funnel {
  /** A point in the room of `step`. */
  x = ANY_FLOAT;
  y = ANY_FLOAT;
  step = 0;
  /** The room of step `viaFrom` is left by `via`, not by its own next step. */
  viaFrom = NO_STEP;
  private via = NO_STEP;
  /** The point is a corner on the left (1) or the right (-1) of the way there, or no corner (0). */
  side = 0;
  isAtGoal = false;
  /** Roughly, the length of the route from the point on. */
  remaining = ANY_FLOAT;
  /** Where the string ends: moved into the goal's room. */
  goalX = ANY_FLOAT;
  goalY = ANY_FLOAT;

  /**
   * Where the route comes back past this room, picks the shorter way out from the point. The search chose one for the
   * whole room, and from its far side that can lead backwards.
   */
  chooseExit(steps: Int32Array): void {
    const { x, y, step } = this;
    const last = steps[step + LAST_BESIDE];
    if (last === steps[step + NEXT]) return;
    this.viaFrom = step;
    let best = NO_STEP;
    let bestCost = Infinity;
    for (let via = steps[step + NEXT]; via >= last; via = steps[via + NEXT]) {
      if (!sharesSide(steps, step, via)) continue;
      this.via = via;
      let cost = steps[via + TOLLS] * TOLL;
      // Measured until the ways have met again, so that the roughness of `remaining` is the same for all.
      do {
        const { x: fromX, y: fromY } = this;
        this.pull(steps);
        cost += length(this.x - fromX, this.y - fromY);
      } while (this.step >= last && !this.isAtGoal);
      cost += this.remaining;
      if (cost <= bestCost) best = via;
      bestCost = Math.min(cost, bestCost);
      this.x = x;
      this.y = y;
      this.step = step;
    }
    this.via = best;
  }

  /** Moves the point straight on to the next bend. */
  pull(steps: Int32Array): void {
    this.findBend(steps);
    const { x, y, step } = this;
    this.remaining = steps[step + DISTANCE] + length(x - steps[step + EXIT_X], y - steps[step + EXIT_Y]);
  }

  private findBend(steps: Int32Array): void {
    const { x, y, viaFrom } = this;
    // The cone's edges, from the point. While one is zero, nothing bounds that side.
    let leftX = 0;
    let leftY = 0;
    let rightX = 0;
    let rightY = 0;
    let leftStep = NO_STEP;
    let rightStep = NO_STEP;
    let step = this.step;
    for (let rooms = 0; ; rooms++) {
      const next = step === viaFrom ? this.via : steps[step + NEXT];
      const isFar = rooms > 2 && Math.abs(leftX + rightX) + Math.abs(leftY + rightY) > 2 * MAX_CELLS;
      const isLast = next === NO_STEP || rooms === MAX_ROOMS || isFar;
      // The gate's left and right ends, and the move from this room's side of it to the next room's.
      let gateLeftX: number, gateLeftY: number, gateRightX: number, gateRightY: number;
      let crossX = 0;
      let crossY = 0;
      if (next === NO_STEP) {
        gateLeftX = gateRightX = clamp(this.goalX, steps[step + MIN_X], steps[step + MAX_X]) - x;
        gateLeftY = gateRightY = clamp(this.goalY, steps[step + MIN_Y], steps[step + MAX_Y]) - y;
      } else if (isLast) {
        gateLeftX = gateRightX = steps[step + EXIT_X] - x;
        gateLeftY = gateRightY = steps[step + EXIT_Y] - y;
      } else {
        const minX = Math.max(steps[step + MIN_X], steps[next + MIN_X]);
        const maxX = Math.min(steps[step + MAX_X], steps[next + MAX_X]);
        const minY = Math.max(steps[step + MIN_Y], steps[next + MIN_Y]);
        const maxY = Math.min(steps[step + MAX_Y], steps[next + MAX_Y]);
        if (minX > maxX) {
          crossX = minX === steps[next + MIN_X] ? 1 : -1;
          gateLeftX = gateRightX = (crossX > 0 ? maxX : minX) - x;
          gateLeftY = (crossX > 0 ? maxY : minY) - y;
          gateRightY = (crossX > 0 ? minY : maxY) - y;
        } else {
          crossY = minY === steps[next + MIN_Y] ? 1 : -1;
          gateLeftY = gateRightY = (crossY > 0 ? maxY : minY) - y;
          gateLeftX = (crossY > 0 ? minX : maxX) - x;
          gateRightX = (crossY > 0 ? maxX : minX) - x;
        }
      }
      for (let owner = step; ; owner = next) {
        const isOnGate =
          rooms === 0 &&
          !isLast &&
          gateLeftX * gateRightY === gateLeftY * gateRightX &&
          gateLeftX * gateRightX + gateLeftY * gateRightY <= 0;
        if (!isOnGate) {
          const narrowsRight = rightX * gateRightY >= rightY * gateRightX;
          const narrowsLeft = leftX * gateLeftY <= leftY * gateLeftX;
          const bendsLeft = narrowsRight && leftX * gateRightY > leftY * gateRightX;
          if (bendsLeft || (narrowsLeft && rightX * gateLeftY < rightY * gateLeftX)) {
            this.x = Math.floor(x + (bendsLeft ? leftX : rightX) + 0.5);
            this.y = Math.floor(y + (bendsLeft ? leftY : rightY) + 0.5);
            this.step = bendsLeft ? leftStep : rightStep;
            this.side = bendsLeft ? 1 : -1;
            this.isAtGoal = false;
            return;
          }
          if (narrowsRight) {
            rightX = gateRightX;
            rightY = gateRightY;
            rightStep = owner;
          }
          if (narrowsLeft) {
            leftX = gateLeftX;
            leftY = gateLeftY;
            leftStep = owner;
          }
        }
        if (isLast) {
          this.x = clamp(x + gateLeftX, steps[step + MIN_X], steps[step + MAX_X]);
          this.y = clamp(y + gateLeftY, steps[step + MIN_Y], steps[step + MAX_Y]);
          this.step = step;
          this.side = 0;
          this.isAtGoal = next === NO_STEP;
          return;
        }
        if (owner === next) break;
        gateLeftX += crossX;
        gateRightX += crossX;
        gateLeftY += crossY;
        gateRightY += crossY;
      }
      step = next;
    }
  }
}
