import { ANY_FLOAT, clamp, length } from '../../base/scalars.js';
import { NO_WAY } from '../../level/links.js';
import type { Room } from '../graph/room.js';
import type { RoomMap } from '../graph/roomMap.js';
import type { Probe, Terrain } from '../terrain/types.js';
import { Funnel } from './funnel.js';
import { Sweep } from './sweep.js';
import { costFrom, EXIT_X, EXIT_Y, NO_LEG, type Tree } from './tree.js';

/** How many bends one aim may skip. */
const MAX_SHORTCUTS = 4;
/** Within this many cells of a corner the disc looks round it; within the second, it has reached it. */
const NEAR_CELLS = 0.8;
const REACHED_CELLS = 0.2;
/** Among exact walls, bends this near each other are one. A disc that an eroded mesh leaves no radius must be right at one to round it. */
const SAME_BEND_CELLS = 0.1;
const AT_BEND_CELLS = 0.001;
/** One that others hold up may never get that near, so it looks round from this far. */
const JOSTLED_CELLS = 3;
/** A bend at least this many cells off is far enough to walk at, wherever the route goes after it. */
const FAR_CELLS = 96;
/** A bend this many radii further from the goal than the last is no better until the next ones have been tried. */
const SETBACK_RADII = 4;
/** A disc aims wide of a corner by this share of its distance, between one margin and `MAX_MARGINS` of them. */
const SWING = 0.3;
const MAX_MARGINS = 4;
/** One that is held up this much is in a queue for the corner, and takes the outside of the bend: this wide. */
const QUEUEING = 0.2;
const QUEUE_SWING = 0.8;

/** On a walkable mesh, whose stairs turn every few steps, a disc that nobody holds up keeps this share of the margin. */
const MESH_MARGIN = 0.1;
/** In radii: how far on the way is looked at to tell how sharp a corner is, and how wide a right angle may be taken. */
const TURN_RADII = 3;
const OVERSHOOT = 0.15;

/** How far along cheaper ground a disc aims as it steps on to it, in cells. */
const MERGE_CELLS = 2;

/** As much of a route as the pilot reads. */
interface Course {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly map: RoomMap;
  readonly tree: Tree;
}

/** A point that the disc might head for, in simulation units. */
class Bend {
  x = ANY_FLOAT;
  y = ANY_FLOAT;
  z = ANY_FLOAT;
  beyond = ANY_FLOAT;
  way = NO_WAY;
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
  private readonly bends = Array.from({ length: MAX_SHORTCUTS + 1 }, () => new Bend());

  constructor(private readonly terrain: Terrain) {
    this.sweep = new Sweep(terrain);
  }

  /** Points the funnel at the route's goal. Its start is for the caller to set. */
  start(route: Course, leg: number): Funnel {
    const { funnel } = this;
    funnel.leg = leg;
    funnel.viaFrom = NO_LEG;
    funnel.details = route.tree.details;
    funnel.goalX = route.x / route.map.lattice.cell;
    funnel.goalY = route.y / route.map.lattice.cell;
    return funnel;
  }

  /** Fills in the probe's answer. The funnel must stand at the disc's place in its room. */
  steer(route: Course, probe: Probe): void {
    const { bends, sweep } = this;
    sweep.set(probe);
    const last = this.findBends(route, probe);
    if (route.map.mesh && bends[last].side !== 0) this.measureTurn(route, probe, bends[last]);
    for (let i = last; ; i--) {
      const bend = bends[i];
      if (i < last && bend.side === 0 && route.map.isExact && this.cutsAcross(probe, i)) return;
      probe.toX = sweep.toX = bend.x;
      probe.toY = sweep.toY = bend.y;
      probe.toZ = sweep.toZ = bend.z;
      probe.beyond = bend.beyond;
      probe.way = bend.way;
      if (bend.isShortcut && this.terrain.level.areas.isUneven && this.isDearer(probe, i)) continue;
      // Behind a corner the bend is mostly hidden, and elsewhere mostly in sight: test in the order that ends soonest.
      if (bend.isBehindCorner && !sweep.isClear()) continue;
      if (bend.side !== 0 && !route.map.lattice.hasBand && this.keepOff(probe, bend.side)) return;
      if (!bend.isShortcut || bend.isBehindCorner || sweep.set(probe).isClear()) return;
    }
  }

  /**
   * The search chose one way for a whole room. From its edge, as beside a road or just inside a swamp, it may be cheaper
   * to step into a room of the route next door. Returns whether it is, and then fills in the answer as `steer` does.
   */
  steerToCheaper(route: Course, probe: Probe, room: Room): boolean {
    const { funnel } = this;
    const { map, tree } = route;
    const { x, y } = funnel;
    let least = costFrom(tree.legs, funnel.leg, x, y) - 1;
    let best: Room | undefined;
    for (const beside of map.neighboursOf(room)) {
      const leg = beside.cost < room.cost && !beside.isCrowded ? tree.find(beside) : NO_LEG;
      if (leg === NO_LEG) continue;
      const nearX = clamp(x, beside.minX, beside.maxX);
      const nearY = clamp(y, beside.minY, beside.maxY);
      const cost = length(nearX - x, nearY - y) * room.cost + costFrom(tree.legs, leg, nearX, nearY);
      if (cost < least) [least, best] = [cost, beside];
    }
    if (!best) return false;
    const { cell } = map.lattice;
    const fromX = (funnel.x = clamp(x, best.minX, best.maxX));
    const fromY = (funnel.y = clamp(y, best.minY, best.maxY));
    this.start(route, tree.find(best)).pull(tree.legs);
    // A little way along, so that it merges rather than turn square.
    const ahead = Math.min(
      (MERGE_CELLS + length(fromX - x, fromY - y) / 2) / length(funnel.x - fromX, funnel.y - fromY),
      1,
    );
    const toX = clamp(fromX + (funnel.x - fromX) * ahead, best.minX, best.maxX);
    const toY = clamp(fromY + (funnel.y - fromY) * ahead, best.minY, best.maxY);
    probe.toX = toX * cell;
    probe.toY = toY * cell;
    probe.beyond = Math.max(costFrom(tree.legs, tree.find(best), toX, toY), 0.5) * cell;
    // A room whose way leaves it at once is no ground to walk on, and that way may lead back here.
    if (length(toX - fromX, toY - fromY) >= MERGE_CELLS && this.sweep.set(probe).isClear()) return true;
    Object.assign(this.start(route, tree.find(room)), { x, y });
    return false;
  }

  /** Sets the probe's `runOut` by how sharply the way turns at the bend where the funnel stands. */
  private measureTurn({ tree, map }: Course, probe: Probe, bend: Bend): void {
    const { funnel } = this;
    const { cell } = map.lattice;
    do funnel.pull(tree.legs);
    while (funnel.side !== 0 && length(funnel.x * cell - bend.x, funnel.y * cell - bend.y) < TURN_RADII * probe.radius);
    const inX = bend.x - probe.x;
    const inY = bend.y - probe.y;
    const outX = funnel.x * cell - bend.x;
    const outY = funnel.y * cell - bend.y;
    const straightness = (inX * outX + inY * outY) / (length(inX, inY) * length(outX, outY));
    if (straightness < 1) probe.runOut = (OVERSHOOT * probe.radius) / (1 - straightness);
  }

  /** A bend in open ground is no reason to turn, even if the next is hidden. Tries the point half way between them. */
  private cutsAcross(probe: Probe, number: number): boolean {
    const sweep = this.sweep.set(probe);
    const bend = this.bends[number];
    const next = this.bends[number + 1];
    sweep.toX = (bend.x + next.x) / 2;
    sweep.toY = (bend.y + next.y) / 2;
    sweep.toZ = (bend.z + next.z) / 2;
    if (this.terrain.level.areas.isUneven || !sweep.isClear()) return false;
    probe.toX = sweep.toX;
    probe.toY = sweep.toY;
    probe.toZ = sweep.toZ;
    probe.beyond = (bend.beyond + next.beyond) / 2;
    probe.way = NO_WAY;
    return true;
  }

  /** Whether the straight way to a bend costs more than the way by those before it. */
  private isDearer(probe: Probe, last: number): boolean {
    const { level } = this.terrain;
    const sweep = this.sweep.set(probe);
    let left = level.costOfLine(sweep, probe.pass) * 0.995;
    for (let i = 0; i <= last; i++) {
      sweep.toX = this.bends[i].x;
      sweep.toY = this.bends[i].y;
      left -= level.costOfLine(sweep, probe.pass);
      sweep.x = sweep.toX;
      sweep.y = sweep.toY;
    }
    sweep.set(probe);
    return left > 0;
  }

  /** Lists the bends up to the first that is a corner worth walking at, and returns its number. */
  private findBends(route: Course, { hindrance, lastBeyond, radius }: Probe): number {
    const { bends, funnel, sweep } = this;
    const { map, tree } = route;
    const { cell } = map.lattice;
    const { x, y } = funnel;
    let isShortcut = false;
    let isBehindCorner = false;
    funnel.chooseExit(tree.legs);
    for (let i = 0; ; i++) {
      // Polygons that fan out from a corner each have a bend there, and all but the last say nothing.
      const { x: lastX, y: lastY } = funnel;
      const skipsFan = map.isExact && length(lastX - x, lastY - y) > REACHED_CELLS;
      do funnel.pull(tree.legs);
      while (skipsFan && funnel.side !== 0 && length(funnel.x - lastX, funnel.y - lastY) < SAME_BEND_CELLS);
      sweep.toZ = funnel.z;
      sweep.toX = funnel.x * cell;
      sweep.toY = funnel.y * cell;
      if (funnel.isAtGoal) this.finish(route);
      const bend = bends[i];
      bend.x = sweep.toX;
      bend.y = sweep.toY;
      bend.z = sweep.toZ;
      bend.beyond = funnel.isAtGoal ? 0 : Math.max(funnel.remaining, 0.5) * cell;
      bend.way = funnel.way;
      bend.isShortcut = isShortcut;
      bend.isBehindCorner = isBehindCorner;
      // Rooms also have corners in open ground, which are no reason to turn.
      bend.side = funnel.side !== 0 && (map.lattice.hasBand || map.isCorner(funnel)) ? funnel.side : 0;
      const away = length(funnel.x - x, funnel.y - y);
      // A long polygon has one way out, which may lead off and come back past it. Then the disc would go round for ever.
      const isSetback = map.isExact && bend.beyond > lastBeyond + SETBACK_RADII * radius;
      const near = bend.side === 0 || isSetback ? FAR_CELLS : hindrance > 0 ? JOSTLED_CELLS : NEAR_CELLS;
      if (funnel.side === 0 || i === MAX_SHORTCUTS || away > near) return i;
      isShortcut = away > (map.isExact ? AT_BEND_CELLS : REACHED_CELLS);
      isBehindCorner = isShortcut && (isBehindCorner || bend.side !== 0);
    }
  }

  isRoomy(probe: Probe): boolean {
    const sweep = this.sweep.set(probe);
    sweep.radius *= 1 + this.margin / 2;
    sweep.toZ = NaN;
    const trim = (2 * sweep.radius) / length(probe.toX - probe.x, probe.toY - probe.y);
    if (this.margin === 0 || trim >= 0.5) return true;
    sweep.toX -= (probe.toX - probe.x) * trim;
    sweep.toY -= (probe.toY - probe.y) * trim;
    // One that is well clear of walls already has no excuse for passing close to the first.
    if (this.margin > 1 && this.terrain.level.collider.fits(sweep)) return sweep.passesWalls();
    sweep.x += (probe.toX - probe.x) * trim;
    sweep.y += (probe.toY - probe.y) * trim;
    return sweep.passesWalls();
  }

  /** Replaces the answer with the first leg of a way there along the axes and diagonals, if one is clear. */
  snapToEight(probe: Probe): void {
    const sweep = this.sweep.set(probe);
    const { x, y, z, toX, toY } = probe;
    for (let dx = toX - x, dy = toY - y; length(dx, dy) > probe.radius; dx /= 2, dy /= 2) {
      const slant = Math.min(Math.abs(dx), Math.abs(dy));
      // The diagonal first: a field's answer moves on with the disc, so choosing the longer leg would dither.
      // A short diagonal goes last, as it would be overshot and then be needed the other way.
      const isSlantFirst = slant * Math.SQRT2 > 2 * probe.radius;
      for (let leg = 0; leg < 2; leg++) {
        const isSlant = isSlantFirst === (leg === 0);
        const legX = isSlant ? Math.sign(dx) * slant : dx - Math.sign(dx) * slant;
        const legY = isSlant ? Math.sign(dy) * slant : dy - Math.sign(dy) * slant;
        if (length(legX, legY) < probe.radius / 2) continue;
        sweep.x = x;
        sweep.y = y;
        sweep.z = z;
        sweep.toZ = NaN;
        sweep.toX = x + legX;
        sweep.toY = y + legY;
        if (!sweep.isClear()) continue;
        sweep.x = x + dx;
        sweep.y = y + dy;
        sweep.z = sweep.toZ;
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
  private finish(route: Course): void {
    const { funnel, sweep } = this;
    const isBeside = length(funnel.goalX - funnel.x, funnel.goalY - funnel.y) < 0.5;
    sweep.toX = route.x;
    sweep.toY = route.y;
    sweep.toZ = route.z;
    if (isBeside || sweep.fitsAtEnd()) return;
    const { legs, details } = route.tree;
    sweep.toZ = funnel.z;
    sweep.toX = (details ? funnel.x : legs[funnel.leg + EXIT_X]) * route.map.lattice.cell;
    sweep.toY = (details ? funnel.y : legs[funnel.leg + EXIT_Y]) * route.map.lattice.cell;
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
    const margin = this.margin * probe.radius * (this.terrain.level.mesh && probe.hindrance === 0 ? MESH_MARGIN : 1);
    const least = Math.min(margin, probe.radius) * 0.6;
    const isQueueing = probe.hindrance > QUEUEING;
    const spare = isQueueing ? 0.3 : 1;
    let by = Math.min(clamp(SWING * away, margin, MAX_MARGINS * margin), away * 0.6);
    if (isQueueing) by = Math.min(QUEUE_SWING * away, 1.5 * MAX_MARGINS * margin);
    for (; by > least; by /= 2) {
      // Across the way and somewhat forward, which finds the far post of a door.
      sweep.x = probe.toX;
      sweep.y = probe.toY;
      sweep.z = probe.toZ;
      sweep.toZ = NaN;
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
