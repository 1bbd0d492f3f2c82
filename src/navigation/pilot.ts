import { Funnel } from './funnel.js';
import { length, type Obstacles } from './lattice.js';
import type { Mesh } from './mesh.js';
import type { Route } from './route.js';
import { Sweep } from './sweep.js';
import { EXIT_X, EXIT_Y, NO_STEP } from './tree.js';
import type { Probe } from './types.js';

/** How many bends one aim may skip. */
const MAX_SHORTCUTS = 4;
/** Within this many cells of a corner the disc looks round it; within the second, it has reached it. */
const NEAR_CELLS = 3;
const REACHED_CELLS = 0.2;
/** A bend at least this many cells off is far enough to walk at, wherever the route goes after it. */
const FAR_CELLS = 96;

/** Turns a route's rooms into a point to walk at. Changes no route. */
export class Pilot {
  readonly funnel = new Funnel();
  readonly sweep: Sweep;
  /** The extra room to keep from walls, as a share of the radius. */
  margin = 0.5;
  /** The step whose room the last answer lies in or beside; `NO_STEP` when that was the goal. */
  aimedStep = NO_STEP;

  constructor(obstacles: Obstacles) {
    this.sweep = new Sweep(obstacles);
  }

  /** Points the funnel at the route's goal. Its start is for the caller to set. */
  start(route: Route, step: number): Funnel {
    const { funnel } = this;
    funnel.step = step;
    funnel.goalX = route.x / route.mesh.lattice.cell;
    funnel.goalY = route.y / route.mesh.lattice.cell;
    return funnel;
  }

  /** Fills in the probe's answer. The funnel must stand at the disc's place in its room. */
  steer(route: Route, probe: Probe): void {
    const { funnel, sweep } = this;
    const { mesh, tree } = route;
    const { cell } = mesh.lattice;
    const { x, y } = funnel;
    let side = 0;
    let mustSee = false;
    sweep.set(probe);
    for (let shortcuts = 0; shortcuts <= MAX_SHORTCUTS; shortcuts++) {
      funnel.pull(tree.steps);
      sweep.toX = funnel.x * cell;
      sweep.toY = funnel.y * cell;
      if (funnel.isAtGoal) this.finish(route);
      if (mustSee && !sweep.isClear()) break;
      probe.toX = sweep.toX;
      probe.toY = sweep.toY;
      probe.beyond = funnel.isAtGoal ? 0 : Math.max(funnel.remaining(tree.steps), 0.5) * cell;
      this.aimedStep = funnel.isAtGoal ? NO_STEP : funnel.step;
      side = funnel.side;
      const away = length(funnel.x - x, funnel.y - y);
      if (side === 0 || away > FAR_CELLS) break;
      // Rooms also have corners in open ground, which are no reason to turn.
      if (!isCorner(mesh, funnel.x | 0, funnel.y | 0)) side = 0;
      else if (away > NEAR_CELLS) break;
      mustSee = away > REACHED_CELLS;
    }
    if (side !== 0 && this.margin > 0) this.keepOff(probe, side);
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
      for (let leg = 0; leg < 2; leg++) {
        const legX = leg === 0 ? Math.sign(dx) * slant : dx - Math.sign(dx) * slant;
        const legY = leg === 0 ? Math.sign(dy) * slant : dy - Math.sign(dy) * slant;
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

  /** Moves an answer at a corner out from it, where there is as much room again beyond. */
  private keepOff(probe: Probe, side: number): void {
    const sweep = this.sweep.set(probe);
    const dx = probe.toX - probe.x;
    const dy = probe.toY - probe.y;
    const share = side * Math.min((this.margin * probe.radius) / length(dx, dy), 0.5);
    sweep.toX += 2 * dy * share;
    sweep.toY -= 2 * dx * share;
    if (!sweep.fitsAtEnd()) return;
    sweep.toX -= dy * share;
    sweep.toY += dx * share;
    if (!sweep.isClear()) return;
    probe.toX = sweep.toX;
    probe.toY = sweep.toY;
  }
}

/** Whether an obstacle juts out diagonally from the node, and from neither side. */
function isCorner(mesh: Mesh, x: number, y: number): boolean {
  for (let i = 0; i < 4; i++) {
    const besideX = x + (i & 1 ? 1 : -1);
    const besideY = y + (i & 2 ? 1 : -1);
    if (!isFree(mesh, besideX, besideY) && isFree(mesh, besideX, y) && isFree(mesh, x, besideY)) return true;
  }
  return false;
}

function isFree(mesh: Mesh, x: number, y: number): boolean {
  return mesh.roomAt(x, y)?.isCrowded === false;
}
