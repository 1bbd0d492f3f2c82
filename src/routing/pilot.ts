import { ANY_FLOAT, clamp, length } from '../base/scalars.js';
import { Funnel } from './funnel.js';
import type { Obstacles } from './lattice.js';
import type { RoomMap } from './roomMap.js';
import type { Route } from './route.js';
import { Sweep } from './sweep.js';
import { EXIT_X, EXIT_Y, NO_STEP } from './tree.js';
import type { Probe } from './types.js';

/** How many bends one aim may skip. */
const MAX_SHORTCUTS = 4;
/** Within this many cells of a corner the disc looks round it; within the second, it has reached it. */
const NEAR_CELLS = 0.8;
const REACHED_CELLS = 0.2;
/** One that others hold up may never get that near, so it looks round from this far. */
const JOSTLED_CELLS = 3;
/** A bend at least this many cells off is far enough to walk at, wherever the route goes after it. */
const FAR_CELLS = 96;
/** A disc aims wide of a corner by this share of its distance, between one margin and `MAX_MARGINS` of them. */
const SWING = 0.3;
const MAX_MARGINS = 4;
/** One that is held up this much is in a queue for the corner, and takes the outside of the bend: this wide. */
const QUEUEING = 0.2;
const QUEUE_SWING = 0.8;

/** A point that the disc might head for, in simulation units. */
class Bend {
  x = ANY_FLOAT;
  y = ANY_FLOAT;
  beyond = ANY_FLOAT;
  step = 0;
  /** As the funnel's, but 0 unless an obstacle's corner is there. */
  side = 0;
  /** The way there leaves the route's rooms, so it must be tested. */
  isShortcut = false;
  isBehindCorner = false;
}

/** Turns a route's rooms into a point to walk at. Changes no route. */
export class Pilot {
  readonly funnel = new Funnel();
  readonly sweep: Sweep;
  /** The extra room to keep from walls, as a share of the radius. */
  margin = ANY_FLOAT;
  /** The step whose room the last answer lies in or beside; `NO_STEP` when that was the goal. */
  aimedStep = NO_STEP;
  private readonly bends = Array.from({ length: MAX_SHORTCUTS + 1 }, () => new Bend());

  constructor(obstacles: Obstacles) {
    this.sweep = new Sweep(obstacles);
  }

  /** Points the funnel at the route's goal. Its start is for the caller to set. */
  start(route: Route, step: number): Funnel {
    const { funnel } = this;
    funnel.step = step;
    funnel.viaFrom = NO_STEP;
    funnel.goalX = route.x / route.mesh.lattice.cell;
    funnel.goalY = route.y / route.mesh.lattice.cell;
    return funnel;
  }

  /** Fills in the probe's answer. The funnel must stand at the disc's place in its room. */
  steer(route: Route, probe: Probe): void {
    const { bends, sweep } = this;
    sweep.set(probe);
    for (let i = this.findBends(route, probe.hindrance > 0); ; i--) {
      const bend = bends[i];
      probe.toX = sweep.toX = bend.x;
      probe.toY = sweep.toY = bend.y;
      probe.beyond = bend.beyond;
      this.aimedStep = bend.step;
      // Behind a corner the bend is mostly hidden, and elsewhere mostly in sight: test in the order that ends soonest.
      if (bend.isBehindCorner && !sweep.isClear()) continue;
      if (bend.side !== 0 && this.keepOff(probe, bend.side)) return;
      if (!bend.isShortcut || bend.isBehindCorner || sweep.set(probe).isClear()) return;
    }
  }

  /** Lists the bends up to the first that is a corner worth walking at, and returns its number. */
  private findBends(route: Route, isJostled: boolean): number {
    const { bends, funnel, sweep } = this;
    const { mesh, tree } = route;
    const { cell } = mesh.lattice;
    const { x, y } = funnel;
    let isShortcut = false;
    let isBehindCorner = false;
    funnel.chooseExit(tree.steps);
    for (let i = 0; ; i++) {
      funnel.pull(tree.steps);
      sweep.toX = funnel.x * cell;
      sweep.toY = funnel.y * cell;
      if (funnel.isAtGoal) this.finish(route);
      const bend = bends[i];
      bend.x = sweep.toX;
      bend.y = sweep.toY;
      bend.beyond = funnel.isAtGoal ? 0 : Math.max(funnel.remaining, 0.5) * cell;
      bend.step = funnel.isAtGoal ? NO_STEP : funnel.step;
      bend.isShortcut = isShortcut;
      bend.isBehindCorner = isBehindCorner;
      // Rooms also have corners in open ground, which are no reason to turn.
      bend.side = funnel.side !== 0 && isCorner(mesh, funnel.x | 0, funnel.y | 0) ? funnel.side : 0;
      const away = length(funnel.x - x, funnel.y - y);
      const near = bend.side === 0 ? FAR_CELLS : isJostled ? JOSTLED_CELLS : NEAR_CELLS;
      if (funnel.side === 0 || i === MAX_SHORTCUTS || away > near) return i;
      isShortcut = away > REACHED_CELLS;
      isBehindCorner = isShortcut && (isBehindCorner || bend.side !== 0);
    }
  }

  isRoomy(probe: Probe): boolean {
    const sweep = this.sweep.set(probe);
    sweep.radius *= 1 + this.margin / 2;
    const trim = (2 * sweep.radius) / length(probe.toX - probe.x, probe.toY - probe.y);
    if (this.margin === 0 || trim >= 0.5) return true;
    sweep.x += (probe.toX - probe.x) * trim;
    sweep.y += (probe.toY - probe.y) * trim;
    sweep.toX -= (probe.toX - probe.x) * trim;
    sweep.toY -= (probe.toY - probe.y) * trim;
    return sweep.passesWalls();
  }

  /** Replaces the answer with the first leg of a way there along the axes and diagonals, if one is clear. */
  snapToEight(probe: Probe): void {
    const sweep = this.sweep.set(probe);
    const { x, y, toX, toY } = probe;
    for (let dx = toX - x, dy = toY - y; length(dx, dy) > probe.radius; dx /= 2, dy /= 2) {
      const slant = Math.min(Math.abs(dx), Math.abs(dy));
      // The longer leg first: it is nearer to the true direction.
      const isSlantLonger = slant * (1 + Math.SQRT2) > Math.max(Math.abs(dx), Math.abs(dy));
      for (let leg = 0; leg < 2; leg++) {
        const isSlant = isSlantLonger === (leg === 0);
        const legX = isSlant ? Math.sign(dx) * slant : dx - Math.sign(dx) * slant;
        const legY = isSlant ? Math.sign(dy) * slant : dy - Math.sign(dy) * slant;
        if (length(legX, legY) < probe.radius / 2) continue;
        sweep.x = x;
        sweep.y = y;
        sweep.toX = x + legX;
        sweep.toY = y + legY;
        if (!sweep.isClear()) continue;
        sweep.x = x + dx;
        sweep.y = y + dy;
        if (!sweep.isClear()) continue;
        const rest = length(toX - sweep.toX, toY - sweep.toY);
        if (rest < 1e-6) return;
        probe.toX = sweep.toX;
        probe.toY = sweep.toY;
        probe.beyond += rest;
        return;
      }
    }
  }

  /** Ends the sweep at the goal itself or, when that is deep in a wall, at the node that stands for it. */
  private finish(route: Route): void {
    const { funnel, sweep } = this;
    const isBeside = length(funnel.goalX - funnel.x, funnel.goalY - funnel.y) < 0.5;
    sweep.toX = route.x;
    sweep.toY = route.y;
    if (isBeside || sweep.fitsAtEnd()) return;
    sweep.toX = route.tree.steps[funnel.step + EXIT_X] * route.mesh.lattice.cell;
    sweep.toY = route.tree.steps[funnel.step + EXIT_Y] * route.mesh.lattice.cell;
  }

  /**
   * Moves an answer at a corner out from it, as far as there is as much room again beyond. Those further off aim wider,
   * so a crowd sweeps round the corner instead of pressing on to it.
   */
  private keepOff(probe: Probe, side: number): boolean {
    const sweep = this.sweep.set(probe);
    const away = length(probe.toX - probe.x, probe.toY - probe.y);
    const outX = (side * (probe.toY - probe.y)) / away;
    const outY = (side * (probe.x - probe.toX)) / away;
    const margin = this.margin * probe.radius;
    const least = Math.min(margin, probe.radius) * 0.6;
    const isQueueing = probe.hindrance > QUEUEING;
    const spare = isQueueing ? 0.3 : 1;
    let by = Math.min(clamp(SWING * away, margin, MAX_MARGINS * margin), away * 0.6);
    if (isQueueing) by = Math.min(QUEUE_SWING * away, 1.5 * MAX_MARGINS * margin);
    for (; by > least; by /= 2) {
      // Across the way and somewhat forward, which finds the far post of a door.
      sweep.x = probe.toX;
      sweep.y = probe.toY;
      sweep.toX = probe.toX + (outX + (outX - side * outY) * spare) * by;
      sweep.toY = probe.toY + (outY + (outY + side * outX) * spare) * by;
      if (!sweep.passesWalls()) continue;
      sweep.set(probe);
      sweep.toX += outX * by;
      sweep.toY += outY * by;
      if (!sweep.isClear()) continue;
      probe.toX = sweep.toX;
      probe.toY = sweep.toY;
      return true;
    }
    return false;
  }
}

/** Whether an obstacle juts out diagonally from the node, and from neither side. */
function isCorner(mesh: RoomMap, x: number, y: number): boolean {
  for (let i = 0; i < 4; i++) {
    const besideX = x + (i & 1 ? 1 : -1);
    const besideY = y + (i & 2 ? 1 : -1);
    if (!mesh.isFree(besideX, besideY) && mesh.isFree(besideX, y) && mesh.isFree(x, besideY)) return true;
  }
  return false;
}
