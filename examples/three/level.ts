// The scenery, in metres with y up: hills, a gully with a bridge over it, and rocks.
import { getNavMeshPositionsAndIndices, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const ROCKS = [
  [-9, -7],
  [9, 1],
  [8, -8],
  [-8, 8],
  [15, 7],
];

function heightAt(x: number, z: number): number {
  const hills = 1.3 * Math.sin(x / 3.5) * Math.cos(z / 4) * THREE.MathUtils.smoothstep(Math.abs(x), 5, 12);
  const gully = 1.6 * (1 - THREE.MathUtils.smoothstep(Math.abs(x), 0, 5));
  return hills - gully;
}

function meshOf(geometry: THREE.BufferGeometry, color: number): THREE.Mesh {
  return new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color, flatShading: true }));
}

function createTerrain(): THREE.BufferGeometry {
  const geometry = new THREE.PlaneGeometry(48, 30, 48, 30).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let k = 0; k < position.count; k++) position.setY(k, heightAt(position.getX(k), position.getZ(k)));
  return geometry;
}

export const terrain = meshOf(createTerrain(), 0x6c9457);
export const bridge = meshOf(new THREE.BoxGeometry(10, 0.2, 5).translate(0, -0.08, 0), 0xa9794c);
export const rocks = meshOf(
  mergeGeometries(ROCKS.map(([x, z]) => new THREE.ConeGeometry(2, 4, 6).translate(x, heightAt(x, z) + 1, z))),
  0x8792a8,
);

/** The triangles of a geometry whose vertices are in world space. */
export function trianglesOf({ attributes, index }: THREE.BufferGeometry) {
  return { positions: attributes.position.array, indices: index!.array };
}

/** Has Recast find the walkable surface. A shipped game would do this at build time. */
export async function bakeNavMesh() {
  await init();
  const { positions, indices } = trianglesOf(mergeGeometries([terrain.geometry, rocks.geometry]));
  // Heights and the radius count cells. The crowd keeps its own distance from walls, so Recast leaves little.
  const settings = {
    cs: 0.2,
    ch: 0.1,
    walkableSlopeAngle: 45,
    walkableHeight: 40,
    walkableClimb: 4,
    walkableRadius: 1,
  };
  const result = generateSoloNavMesh(positions, indices, settings);
  if (!result.success) throw new Error(result.error);
  const [navPositions, navIndices] = getNavMeshPositionsAndIndices(result.navMesh);
  result.navMesh.destroy();
  return { positions: navPositions, indices: navIndices };
}
