// The routes by which movement classes find their players: one for each player and each class of disc that asks.
import { headFor } from '../../agents/crossings.js';
import { zOf } from '../../agents/floors.js';
import { flyHeightOf, passOf } from '../../agents/profiles.js';
import { MAX_COORDINATE, QUANTA } from '../../base/limits.js';
import { ANY_FLOAT, length } from '../../base/scalars.js';
import { toQuanta } from '../../base/space.js';
import type { Spot } from '../../base/spots.js';
import { HEADS_FOR_LINK } from '../../kernel/generated/layout.js';
import { CLIMBS, SHUNS_MANUAL_LINKS } from '../../level/access.js';
import { Disc } from '../../level/collider.js';
import { NO_WAY } from '../../level/links.js';
import { acquireChase, aimInChase, CHASE_TILES, moveChase } from '../../routing/chase.js';
import { AIM_FOUND, Probe } from '../../routing/terrain/types.js';
import type { Mass, MassScope } from '../state.js';
import { Vector } from '../vector.js';

/** Seconds after which a route that nobody has asked is let go. */
const IDLE_SECONDS = 6;
/** A way that costs at most this many times the straight line is that line, if its first tiles are clear. */
const STRAIGHT = 1.06;
const FIRST_TILES = 3;

/** Moves each route's goal to its player, and lets go of those that are no longer used. */
export function updateChases(crowd: MassScope, mass: Mass, spots: readonly Spot[]): void {
  const { navigation, clock } = crowd;
  for (let k = mass.chases.length - 1; k >= 0; k--) {
    const { player, route, askedAt } = mass.chases[k];
    const target = spots[player];
    if (target && clock.time - askedAt < IDLE_SECONDS) moveChase(navigation, route, target);
    else navigation.release(mass.chases.splice(k, 1)[0].route);
  }
}

/** Finds the way to a player for one agent at a time. */
export class Chaser {
  /** The answer: a unit vector. */
  readonly way = new Vector();
  /** Units. Among exact walls, if that way is not straight at the player: how far it goes before a sharp turn is missed. */
  toCorner = Infinity;
  private readonly probe = new Probe();
  /** From the agent straight to its player, and how long that is. */
  private readonly line = new Disc();
  private distance = ANY_FLOAT;
  /** For each player, in this step: whether there is anything round it to find a way past. */
  private readonly isCluttered: boolean[] = [];

  constructor(
    private readonly crowd: MassScope,
    private readonly mass: Mass,
    private readonly spots: readonly Spot[],
  ) {}

  beginStep(): void {
    this.isCluttered.length = 0;
  }

  /** From the player's field, which reaches `CHASE_TILES`. Returns whether that knows a way. */
  findNear(index: number, player: number, climbs: boolean): boolean {
    const { probe, line, crowd } = this;
    const { level, navigation } = crowd;
    const tile = crowd.simConfig.wallTileSize;
    this.start(index, player);
    if (flyHeightOf(crowd, index) !== undefined) return this.answer(index, line);
    if (level.isExact) return this.findAmongExactWalls(index, player, climbs);
    const dx = line.toX - line.x;
    const dy = line.toY - line.y;
    if (Math.max(Math.abs(dx), Math.abs(dy)) > CHASE_TILES * tile) return false;
    if (!(this.isCluttered[player] ??= this.hasAnythingRound())) return this.answer(index, line);
    this.takeShape(index, climbs);
    const isClose = (this.distance = Math.sqrt(dx * dx + dy * dy)) <= FIRST_TILES * tile;
    // Nothing beats the straight line on even ground, and testing it is much cheaper than reading the field.
    const isPlainSight = level.isEven && navigation.blockers.isEmpty;
    if ((isClose || isPlainSight) && this.seesPlayer(false)) return this.answer(index, line);
    const route = this.routeFor(index, player);
    if (!aimInChase(navigation, route, probe))
      return level.isEven && !isPlainSight && this.seesPlayer(false) && this.answer(index, line);
    // The field's goal lags behind the player, so where it leads straight there, the player's own place is the better.
    return this.answer(index, level.isEven && !isClose && this.isStraight() && this.seesPlayer(true) ? line : probe);
  }

  /** From the rooms, at any distance. A level too large to have them made ahead gives no answer. */
  findFar(index: number, player: number, climbs: boolean): boolean {
    if (this.crowd.level.isExact) return this.findNear(index, player, climbs);
    if (!this.crowd.walls.isSmall) return false;
    this.start(index, player);
    if (flyHeightOf(this.crowd, index) !== undefined) return this.answer(index, this.line);
    this.takeShape(index, climbs);
    return (
      this.crowd.navigation.aim(this.routeFor(index, player), this.probe, true) === AIM_FOUND &&
      this.answer(index, this.probe)
    );
  }

  /** There the tree is all that a chase has, and it reaches as far as the level does. */
  private findAmongExactWalls(index: number, player: number, climbs: boolean): boolean {
    const { probe, line, crowd } = this;
    this.takeShape(index, climbs);
    this.distance = length(line.toX - line.x, line.toY - line.y);
    if (crowd.level.isEven && crowd.collider.isClear(line)) return this.answer(index, line);
    // The router measures turns only on a mesh. Elsewhere every corner counts as sharp.
    probe.runOut = crowd.level.mesh ? MAX_COORDINATE : probe.radius;
    const isFound = crowd.navigation.aim(this.routeFor(index, player), probe, true) === AIM_FOUND;
    if (isFound) this.toCorner = length(probe.toX - probe.x, probe.toY - probe.y) + probe.runOut;
    const isLast = isFound && probe.beyond === 0 && this.seesPlayer(false);
    return isFound && this.answer(index, isLast ? line : probe);
  }

  private start(index: number, player: number): void {
    const { probe, line } = this;
    const { agents } = this.crowd;
    line.x = probe.x = agents.x[index] / QUANTA;
    line.y = probe.y = agents.y[index] / QUANTA;
    probe.way = NO_WAY;
    const spot = this.spots[player];
    line.toX = spot.x;
    line.toY = spot.y;
    line.toZ = spot.z;
  }

  /** What else a question about walls needs. In the open none is asked. */
  private takeShape(index: number, climbs: boolean): void {
    const { probe, line, crowd } = this;
    line.radius = probe.radius = ((crowd.agents.radius[index] * 16) | 0) / 16;
    probe.pass = passOf(crowd, index) | (climbs ? CLIMBS : 0) | SHUNS_MANUAL_LINKS;
    line.layer = probe.layer = crowd.level.layerOf(probe.pass);
    line.z = probe.z = zOf(crowd, index);
  }

  private hasAnythingRound(): boolean {
    const { level, simConfig } = this.crowd;
    const col = Math.floor(this.line.toX / simConfig.wallTileSize);
    const row = Math.floor(this.line.toY / simConfig.wallTileSize);
    return (
      !level.isEven ||
      level.walls.solid.anyIn(col - CHASE_TILES, row - CHASE_TILES, col + CHASE_TILES, row + CHASE_TILES)
    );
  }

  /** Whether the way that the probe has been given is hardly longer than the line to the field's goal. */
  private isStraight(): boolean {
    const { x, y, toX, toY, beyond } = this.probe;
    const { goalX, goalY } = this.crowd.navigation.guide.lastField!;
    return length(toX - x, toY - y) + beyond < STRAIGHT * length(goalX - x, goalY - y);
  }

  /** Whether the line is clear, or its first tiles are. The player may stand nearer to a wall than the agent could. */
  private seesPlayer(isStartEnough: boolean): boolean {
    const { line, distance } = this;
    const within = isStartEnough ? FIRST_TILES * this.crowd.simConfig.wallTileSize : distance;
    const share = Math.max(Math.min(within, distance - line.radius), 1e-3) / distance;
    const { toX, toY } = line;
    line.toX = line.x + (toX - line.x) * share;
    line.toY = line.y + (toY - line.y) * share;
    const isClear = this.crowd.collider.isClear(line);
    line.toX = toX;
    line.toY = toY;
    return isClear;
  }

  private routeFor(index: number, player: number): number {
    const { probe, crowd } = this;
    const { chases } = this.mass;
    let k = 0;
    while (
      k < chases.length &&
      !(chases[k].player === player && crowd.navigation.suits(chases[k].route, probe.radius, probe.pass))
    )
      k++;
    if (k === chases.length) {
      const route = acquireChase(
        crowd.navigation,
        this.spots[player],
        probe.radius,
        probe.pass,
        crowd.agents.plainSpeed[index],
      );
      chases.push({ player, route, askedAt: 0 });
    }
    chases[k].askedAt = crowd.clock.time;
    return chases[k].route;
  }

  private answer(index: number, { x, y, toX, toY }: Disc): boolean {
    const { crowd, way, probe } = this;
    const { agents } = crowd;
    const distance = length(toX - x, toY - y);
    const isForLink = probe.way !== NO_WAY && toX === probe.toX;
    if (isForLink || agents.status[index] & HEADS_FOR_LINK) headFor(crowd, index, isForLink ? probe.way : NO_WAY);
    if (isForLink) {
      agents.aimX[index] = toQuanta(toX);
      agents.aimY[index] = toQuanta(toY);
    }
    way.x = (toX - x) / distance;
    way.y = (toY - y) / distance;
    return distance > 0;
  }
}
