// Cuts a convex patch of ground into the pieces where one class of disc can have its centre, each with one cost.
import { boundsOf, overlaps, padded } from '../../base/rects.js';
import { length } from '../../base/scalars.js';
import type { Rect } from '../../base/types.js';
import { FaceWord, WALL } from '../../kernel/generated/layout.js';
import { profileOfPass } from '../../level/access.js';
import { Disc } from '../../level/collider.js';
import { type Band, holdsAt } from '../../level/exact/outlines.js';
import type { TileSet } from '../../level/tiles/tileSet.js';
import type { Lattice } from '../terrain/lattice.js';
import type { Terrain } from '../terrain/types.js';
import {
  centreOf,
  cutOut,
  type Planes,
  planesAlong,
  planesRound,
  type Polygon,
  type Segment,
  sidesOf,
  split,
} from './convex.js';

export interface Piece {
  corners: Polygon;
  box: Rect;
  /** Of a unit of length. Infinite in a wall. */
  cost: number;
  isCrowded: boolean;
}

/** The edge of a wall, which stands `thickness` out from it on the floors of its band. */
interface Wall extends Segment {
  thickness: number;
  band?: Band;
}

/** Lets a disc into a gap of exactly its width. */
const FIT = 0.999;
/** In simulation units. A wall that keeps a centre less far off than this takes no ground. */
const LEAST_REACH = 0.05;
/** A round corner is a polygon of at least so many sides, which stands out from the circle by 2% of its radius. */
const CORNER_SIDES = 16;
const BLOCKER_SIDES = 8;
/** What ground beside walls costs more for each unit of `nearWallCost`, as in assembly/level/sector.ts. */
const BAND_EXTRA = 0.05;

const boxOf = ({ x, y, toX, toY }: Segment): Rect => boundsOf([x, y, toX, toY]);

/** The straight runs between cells of different values, each with the higher value on its left. */
function bordersIn(
  { minX, minY, maxX, maxY }: Rect,
  size: number,
  valueAt: (x: number, y: number) => number,
): Segment[] {
  const borders: Segment[] = [];
  for (const isRow of [true, false]) {
    const [first, last] = isRow ? [minX, maxX] : [minY, maxY];
    for (let line = isRow ? minY : minX; line <= (isRow ? maxY : maxX) + 1; line++) {
      for (let at = first, start = first, run = 0; at <= last + 1; at++) {
        const step =
          at > last
            ? 0
            : Math.sign(isRow ? valueAt(at, line) - valueAt(at, line - 1) : valueAt(line - 1, at) - valueAt(line, at));
        if (step === run) continue;
        const [from, to, level] = [(run > 0 ? start : at) * size, (run > 0 ? at : start) * size, line * size];
        if (run !== 0)
          borders.push(isRow ? { x: from, y: level, toX: to, toY: level } : { x: level, y: from, toX: level, toY: to });
        [start, run] = [at, step];
      }
    }
  }
  return borders;
}

export class Cutter {
  /** How far from a wall or a blocker the rooms can depend on it. */
  readonly reach: number;
  private readonly disc = new Disc();

  constructor(
    private readonly terrain: Terrain,
    private readonly lattice: Lattice,
    private readonly pass: number,
    private readonly layer: number,
  ) {
    this.reach = lattice.radius + lattice.bandWidth;
  }

  /** Whether anything but the mesh may shape the rooms within a box. */
  isCluttered(box: Rect): boolean {
    const { level } = this.terrain;
    const near = padded(box, this.reach);
    const tiles = this.tilesUnder(near);
    return (
      this.tiles.anyIn(tiles.minX, tiles.minY, tiles.maxX, tiles.maxY) ||
      level.walls.exact.index.anyIn(near) ||
      level.areas.index.anyIn(tiles) ||
      level.links.ends.anyIn(near) ||
      this.terrain.blockers.of(this.pass).some(near)
    );
  }

  /** `face` is the one of the mesh that the patch lies on. */
  cut(corners: Polygon, box: Rect, face: number, isCluttered: boolean): Piece[] {
    const { level, settings } = this.terrain;
    const { radius, bandWidth, nearWallCost } = this.lattice;
    const near = padded(box, this.reach);
    const tiles = this.tilesUnder(near);
    const walls = [...this.meshWallsBy(face, near), ...(isCluttered ? this.obstacleWallsIn(near) : [])];
    let pieces: Piece[] = [{ corners, box, cost: 1, isCrowded: false }];
    if (walls.length === 0 && !isCluttered) return pieces;
    const heightOf = (piece: Piece): number => level.mesh?.heightAt(face, ...centreOf(piece.corners)) ?? NaN;
    const partOf = (piece: Piece, corners: Polygon): Piece => ({ ...piece, corners, box: boundsOf(corners) });
    const splitAll = (
      normalX: number,
      normalY: number,
      distance: number,
      isCrossed: (piece: Piece) => unknown,
    ): void => {
      pieces = pieces.flatMap((piece) =>
        isCrossed(piece)
          ? split(piece.corners, normalX, normalY, distance).flatMap((part) => (part ? [partOf(piece, part)] : []))
          : piece,
      );
    };
    /** Gives the ground within a shape a higher cost, or blockers. */
    const stamp = (shape: () => Planes, within: Rect, cost: number, isCrowded: boolean, band?: Band): void => {
      let planes: Planes | undefined;
      for (let k = pieces.length - 1; k >= 0; k--) {
        const piece = pieces[k];
        if (!overlaps(piece.box, within) || (isCrowded ? piece.isCrowded : piece.cost >= cost)) continue;
        const parts = (!band || holdsAt(band, heightOf(piece))) && cutOut(piece.corners, (planes ??= shape()));
        if (!parts) continue;
        pieces.splice(k, 1, ...parts.slice(1).map((part) => partOf(piece, part)));
        if (cost < Infinity) pieces.push({ ...partOf(piece, parts[0]), cost: Math.max(piece.cost, cost), isCrowded });
      }
    };
    // The straight parts first, as they leave little for the corners to cut.
    const stampWalls = (keptOff: number, cost: number): void => {
      for (const isCorner of [false, true]) {
        for (const wall of walls) {
          const reach = wall.thickness > 0 ? keptOff * FIT + wall.thickness : (keptOff + wall.thickness) * FIT;
          if (reach < LEAST_REACH || (!isCorner && wall.x === wall.toX && wall.y === wall.toY)) continue;
          const sides = Math.max(CORNER_SIDES, 4 * Math.ceil(Math.sqrt((8 * reach) / keptOff)));
          const within = padded(isCorner ? boundsOf([wall.toX, wall.toY]) : boxOf(wall), 1.1 * reach);
          stamp(
            () => (isCorner ? planesRound(wall, reach, sides) : planesAlong(wall, reach)),
            within,
            cost,
            false,
            wall.band,
          );
        }
      }
    };

    const areas = isCluttered ? level.areas.index.within(tiles).map(([area]) => area) : [];
    for (const plane of this.contoursOf(face, [...areas, ...walls.flatMap(({ band }) => band ?? [])]))
      splitAll(...plane, () => true);
    stampWalls(radius, Infinity);
    if (bandWidth > 0) stampWalls(radius + bandWidth, 1 + nearWallCost * BAND_EXTRA);
    if (!isCluttered) return pieces;
    pieces = pieces.filter((piece) => {
      const [x, y] = centreOf(piece.corners);
      return !level.collider.isInWall(Object.assign(this.disc, { x, y, z: heightOf(piece), layer: this.layer }));
    });
    for (const border of areas.length > 0
      ? bordersIn(tiles, settings.wallTileSize, (x, y) => level.areas.placeAt(x, y))
      : []) {
      const [within, planes] = [boxOf(border), planesAlong(border, LEAST_REACH)];
      splitAll(
        planes[0],
        planes[1],
        planes[2] - LEAST_REACH,
        (piece) => overlaps(piece.box, within) && cutOut(piece.corners, planes),
      );
    }
    for (const piece of areas.length > 0 ? pieces : []) {
      const [x, y] = centreOf(piece.corners).map((units) => Math.floor(units / settings.wallTileSize));
      piece.cost = Math.fround(piece.cost * level.areas.costAt(x, y, heightOf(piece), profileOfPass(this.pass)));
    }
    const discs = new Map<number, number[]>();
    this.terrain.blockers.of(this.pass).some(near, (x, y, own, z, number) => void discs.set(number, [x, y, own, z]));
    for (const [x, y, own, z] of [...discs.values()].sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2])) {
      const reach = radius * FIT + own;
      const band = { minZ: z - settings.agentHeight, maxZ: z + settings.agentHeight };
      const isNear = holdsAt(band, level.mesh?.heightAt(face, x, y) ?? NaN);
      if (isNear)
        stamp(
          () => planesRound({ x, y, toX: x, toY: y }, reach, BLOCKER_SIDES),
          padded(boundsOf([x, y]), 1.1 * reach),
          0,
          true,
        );
    }
    return pieces;
  }

  private get tiles(): TileSet {
    return this.terrain.level.collider.tilesOf(this.layer);
  }

  private tilesUnder({ minX, minY, maxX, maxY }: Rect): Rect {
    return boundsOf([minX, minY, maxX, maxY].map((units) => Math.floor(units / this.terrain.settings.wallTileSize)));
  }

  private obstacleWallsIn(near: Rect): Wall[] {
    const { tiles, terrain } = this;
    const { walls } = terrain.level;
    const borders =
      tiles.size > 0
        ? bordersIn(this.tilesUnder(near), terrain.settings.wallTileSize, (x, y) => Number(tiles.has(x, y)))
        : [];
    const outlines = walls.exact.index.within(near).filter(([, obstacle]) => !walls.isOpenTo(obstacle, this.pass));
    return [
      ...borders.map((border) => ({ ...border, thickness: 0 })),
      ...outlines.flatMap(([band]) =>
        sidesOf(band.corners).map((side) => ({ ...side, thickness: band.thickness, band })),
      ),
    ];
  }

  /** The walls of the faces that join this one within a box, short of any that pass over or under it. */
  private meshWallsBy(face: number, near: Rect): Wall[] {
    const { mesh } = this.terrain.level;
    const walls: Wall[] = [];
    if (!mesh || this.reach - mesh.source.erodedBy < LEAST_REACH) return walls;
    const thickness = -Math.min(mesh.source.erodedBy, this.lattice.radius);
    const within = padded(near, thickness);
    const headroom = mesh.source.stepHeight + 2 * (this.reach + thickness);
    const own = mesh.cornersOf(face);
    const faces = new Set([face]);
    for (const seen of faces) {
      for (const side of mesh.sidesOf(seen)) {
        if (faces.has(side.beyond) || !overlaps(boxOf(side), within)) continue;
        const close =
          seen === face ? own : cutOut(own, planesAlong(side, this.reach + thickness, this.reach + thickness))?.[0];
        if (!close) continue;
        const [x, y] = centreOf(close);
        if (side.beyond === WALL) walls.push({ ...side, thickness });
        else if (Math.abs(mesh.heightAt(seen, x, y) - mesh.heightAt(face, x, y)) <= headroom) faces.add(side.beyond);
      }
    }
    return walls;
  }

  /** The lines on a sloping face at which these bands begin and end. */
  private contoursOf(face: number, bands: Band[]): [normalX: number, normalY: number, distance: number][] {
    const { mesh } = this.terrain.level;
    const heights = new Set(bands.flatMap(({ minZ, maxZ }) => [minZ!, maxZ!]));
    return [...heights]
      .filter((z) => mesh && z > mesh.read(face, FaceWord.minZ) && z < mesh.read(face, FaceWord.maxZ))
      .map((z) => {
        const [slopeX, slopeY, first] = [FaceWord.slopeX, FaceWord.slopeY, FaceWord.z].map((word) =>
          mesh!.read(face, word),
        );
        const [x, y] = mesh!.cornersOf(face);
        const slope = length(slopeX, slopeY);
        return [slopeX / slope, slopeY / slope, (z - first + x * slopeX + y * slopeY) / slope];
      });
  }
}
