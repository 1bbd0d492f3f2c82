import { TILE, boundsOf, cellCentre, type Vector } from '../../../scenes/index.js';
import { meshGround, type GroundSource, type TriangleMesh, type UpAxis } from '../../index.js';
import { describeFooting } from '../scenes/hills.js';
import { emptyGrid, paintWhere, spawnTeam } from '../scenes/sketch.js';
import type { DemoScene } from '../scenes/types.js';
import { startingPlaces } from './gridLevel.js';
import { walkableTriangles } from './walkable.js';

const UNITS_PER_METRE = 60;
/** A mesh is taken to be in metres, and is scaled if that makes its longer side fall outside this range. */
const [LEAST_METRES, MOST_METRES] = [20, 150];
/** Above and below any level. */
const FAR = 1e6;

/** The mesh in metres with y up, its low corner at the origin; and its size on the ground. */
function normalise(mesh: TriangleMesh, upAxis: UpAxis): TriangleMesh & { width: number; depth: number } {
  const vertices = Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => {
    const [x, y, z] = [0, 1, 2].map((axis) => mesh.positions[3 * vertex + axis]);
    return upAxis === 'y' ? { x, y: z, height: y } : { x, y: -y, height: z };
  });
  const { minX, minY, maxX, maxY } = boundsOf(vertices);
  const floor = vertices.reduce((lowest, { height }) => Math.min(lowest, height), Infinity);
  const side = Math.max(maxX - minX, maxY - minY);
  if (!(maxX > minX && maxY > minY)) throw new Error(`the mesh covers no ground with ${upAxis} up`);
  const scale = Math.min(Math.max(side, LEAST_METRES), MOST_METRES) / side;
  return {
    positions: vertices.flatMap(({ x, y, height }) =>
      [x - minX, height - floor, y - minY].map((value) => value * scale),
    ),
    indices: mesh.indices,
    width: (maxX - minX) * scale,
    depth: (maxY - minY) * scale,
  };
}

/** From y-up metres to the demo's z-up units. */
function toDemoSpace({ positions, indices }: TriangleMesh): TriangleMesh {
  const swapped = Float64Array.from(positions, (_, at) => positions[at + [0, 1, -1][at % 3]] * UNITS_PER_METRE);
  return { positions: swapped, indices };
}

/** Agents walk on the mesh, between walls that come from a navmesh baked from it. */
export function meshLevel(file: TriangleMesh, upAxis: UpAxis): DemoScene['setUp'] {
  const mesh = normalise(file, upAxis);
  const navMesh = toDemoSpace(walkableTriangles(mesh));
  const [ground, walkable] = [meshGround(toDemoSpace(mesh)), meshGround(navMesh)];
  const bounds = { minX: 0, minY: 0, maxX: mesh.width * UNITS_PER_METRE, maxY: mesh.depth * UNITS_PER_METRE };

  const floor = { z: 0, nx: 0, ny: 0, nz: 1 };
  const floorAt = ({ x, y }: Vector): number | undefined =>
    walkable.trace(x, y, FAR, -FAR, floor) ? floor.z : undefined;
  const grid = emptyGrid(Math.ceil(bounds.maxX / TILE), Math.ceil(bounds.maxY / TILE));
  paintWhere(grid, true, (col, row) => floorAt(cellCentre(col, row)) === undefined);
  // What is drawn: the mesh, with whatever hangs over the walkable part cut away.
  const cutaway: GroundSource = {
    trace: (x, y, top, bottom, hit) => ground.trace(x, y, (floorAt({ x, y }) ?? top) + UNITS_PER_METRE, bottom, hit),
  };

  return ({ crowd }) => {
    Object.assign(crowd.config, { snapToGround: true, borderWalls: true });
    crowd.addGround(ground);
    crowd.setNavMesh(navMesh);
    crowd.generateWallTiles();
    spawnTeam(
      crowd,
      startingPlaces(grid).map((place) => ({ ...place, z: floorAt(place) })),
      0,
    );
    return {
      view: bounds,
      hasNavMesh: true,
      terrain: { source: cutaway, bounds },
      status: () => describeFooting(crowd),
    };
  };
}
