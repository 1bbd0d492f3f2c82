import type { GroundSource } from 'bitecs-crowd';
import * as THREE from 'three';

/**
 * Ground found by a raycast into the scene, for props that come, go or move.
 *
 * Only objects on `layer` count. A ray against the whole scene would hit the agent's own mesh, which would lift the
 * agent, and its mesh with it, a little higher on every tick.
 */
export function raycastGround(scene: THREE.Scene, layer: number): GroundSource {
  const raycaster = new THREE.Raycaster();
  raycaster.layers.set(layer);
  raycaster.ray.direction.set(0, -1, 0);
  return {
    // A source speaks in ground-plane terms: its y is the world's z, and its z is the height.
    trace(x, y, top, bottom, hit) {
      raycaster.ray.origin.set(x, top, y);
      raycaster.far = top - bottom;
      const [highest] = raycaster.intersectObject(scene);
      if (!highest?.face) return false;
      const normal = highest.face.normal.transformDirection(highest.object.matrixWorld);
      hit.z = highest.point.y;
      hit.nx = normal.x;
      hit.ny = normal.z;
      hit.nz = normal.y;
      return true;
    },
  };
}
