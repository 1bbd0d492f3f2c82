import { length } from '../base/scalars.js';
import type { Spot } from '../base/spots.js';
import { LevelDouble } from '../kernel/generated/layout.js';
import { type LevelCode, LevelUnit } from '../kernel/levelUnit.js';
import { type Access, admits, CLIMBS, Passes, profileOfPass, SHUNS_MANUAL_LINKS } from './access.js';
import { type AreaOverrides, Areas } from './areas.js';
import { Collider, Disc } from './collider.js';
import type { WalkableMesh } from './exact/mesh.js';
import { type Link, type LinkEnd, Links } from './links.js';
import type { TileBounds, TileSet } from './tiles/tileSet.js';
import { Walls } from './walls.js';

/** A change to the level within some tiles. */
export interface LevelEdit {
  bounds: TileBounds;
  /** Whether it may have made some way cheaper. */
  opened: boolean;
  /** Whether it came from a grid or a navmesh, rather than from play. */
  isWholeLevel?: boolean;
  /** The link that came or went, with an end there. */
  link?: Link;
}

/** All that decides where an agent can go and at what cost. It calls nobody: others read its log of edits. */
export class Level {
  readonly collider: Collider;
  readonly areas: Areas;
  readonly links = new Links();
  passes = new Passes();
  readonly edits: LevelEdit[] = [];
  /** Removers know their area or link by a handle. Handles are not reused. */
  nextHandle = 0;
  /** Deletes from a copy of the walls the tiles that can be climbed. */
  openClimbable: ((tiles: TileSet) => void) | undefined = undefined;
  /** Whether agents have yet to hear that gates or the rules of links have changed. */
  arePassesChanged = false;
  /** The same for areas and links. */
  areWaysChanged = false;
  private readonly disc = new Disc();
  /** The teams and profiles that are named apart from gates and links. */
  private own: Access = { teams: [], profiles: [] };

  constructor(
    readonly walls = new Walls(),
    readonly unit = new LevelUnit(),
  ) {
    this.collider = new Collider(walls, unit, (pass, tiles) => this.openFor(pass, tiles));
    this.areas = new Areas(unit);
  }

  get mesh(): WalkableMesh | undefined {
    return this.walls.exact.mesh;
  }

  /** Whether it has walls that are not tiles. */
  get isExact(): boolean {
    return this.walls.exact.isInUse;
  }

  /** Whether nothing makes one way better than the straight one. */
  get isPlain(): boolean {
    return this.collider.isEmpty && this.isEven;
  }

  /** Whether the shortest way is the cheapest. */
  get isEven(): boolean {
    return !this.areas.isUneven && this.links.count === 0;
  }

  /** The kernel's functions, with its copy of the level up to date. */
  get code(): LevelCode {
    this.refresh();
    return this.unit.code;
  }

  refresh(): void {
    this.areas.refresh();
    this.collider.refresh();
  }

  /** One entry for each profile. */
  setAreaOverrides(overrides: AreaOverrides[]): void {
    this.areas.override(overrides);
    const profiles = overrides.flatMap((own, profile) => (Object.keys(own).length > 0 ? [profile] : []));
    this.nameOwn({ ...this.own, profiles });
  }

  /** The teams that routing treats unlike others, whatever the gates and links do. */
  nameTeams(teams: number[]): void {
    if (`${teams}` !== `${this.own.teams}`) this.nameOwn({ ...this.own, teams });
  }

  /** Call when a gate or a link has come, with a change of 1, or has gone, with -1. */
  countRule(rule: Access | undefined, change: number): void {
    if (!rule) return;
    this.passes.count(rule, change);
    this.arePassesChanged = true;
    this.collider.outdate();
  }

  /** Deletes from a copy of the walls the tiles that do not stop those with a pass. */
  openFor(pass: number, tiles: TileSet): void {
    this.walls.openGates((access) => admits(access, pass), tiles);
    if (pass & CLIMBS) this.openClimbable?.(tiles);
  }

  layerOf(pass: number): number {
    return pass & ~SHUNS_MANUAL_LINKS ? this.collider.layerFor(pass & ~SHUNS_MANUAL_LINKS) : 0;
  }

  /** What the disc's straight way to (toX, toY) costs, walls aside. */
  costOfLine(disc: Disc, pass: number): number {
    if (!this.areas.isUneven) return length(disc.toX - disc.x, disc.toY - disc.y);
    this.areas.refresh();
    this.collider.ask(disc).costOfLine(profileOfPass(pass));
    return this.unit.doubles[LevelDouble.cost];
  }

  /** The nearest point of the walkable mesh, where a difference in height counts `weight` times. Without a mesh, the same point. */
  onFloor({ x, y, z }: Spot, weight = 1): Spot {
    if (!this.mesh) return { x, y, z };
    const disc = Object.assign(this.disc, { x, y, z });
    this.collider.ask(disc).findNearestFloor(weight);
    this.collider.answer(disc);
    return { x: disc.toX, y: disc.toY, z: disc.toZ };
  }

  /** The nearest place to a link's end at which a disc fits. */
  placeAt(end: LinkEnd, radius: number, layer: number): Spot {
    const spot = this.onFloor({ z: 0, ...end });
    const disc = Object.assign(this.disc, spot, { radius, layer });
    return this.collider.findFreePlace(disc, true) ? { x: disc.toX, y: disc.toY, z: disc.toZ } : spot;
  }

  logEdit(bounds: TileBounds, opened: boolean, isWholeLevel = false): void {
    this.edits.push({ bounds, opened, isWholeLevel });
  }

  /** Keeps the walkable mesh, and the navmesh, from which the next tick makes walls again. */
  clear(): void {
    this.walls.clear();
    this.areas.clear();
    this.links.clear();
    this.passes = new Passes();
    this.countRule(this.own, 1);
  }

  private nameOwn(own: Access): void {
    this.countRule(this.own, -1);
    this.countRule((this.own = own), 1);
  }
}
