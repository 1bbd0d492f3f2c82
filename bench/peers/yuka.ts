import { ArriveBehavior, CellSpacePartitioning, EntityManager, SeparationBehavior, Vector3, Vehicle } from 'yuka';
import { fixedTargets, sceneBounds, type Scene, type Simulator } from '../../scenes/index.js';
import { AGENT_PARAMS, UNITS_PER_METRE, toMetres } from './floor.js';
import { peerSimulator } from './peer.js';

/** Yuka tests every cell of its index in each query, so more are not always faster. This was the best tried. */
const cellsPerSide = (agents: number): number => Math.ceil(2 * Math.sqrt(Math.sqrt(agents)));

/** Yuka's arrive and separation behaviours. It knows no walls, so it suits the open scenes only. */
export function loadYuka(scene: Scene): Simulator {
  const { minX, minY, maxX, maxY } = sceneBounds(scene, 200);
  const [width, depth] = [Math.max(-minX, maxX), Math.max(-minY, maxY)].map((half) => (2 * half) / UNITS_PER_METRE);
  const cells = cellsPerSide(scene.agents.length);
  const manager = new EntityManager();
  manager.spatialIndex = new CellSpacePartitioning(width, 2, depth, cells, 1, cells);

  const vehicles = fixedTargets(scene).map((target, index) => {
    const vehicle = new Vehicle();
    vehicle.position.set(...toMetres(scene.agents[index]));
    vehicle.maxSpeed = AGENT_PARAMS.maxSpeed;
    vehicle.maxForce = AGENT_PARAMS.maxAcceleration;
    vehicle.updateNeighborhood = true;
    vehicle.neighborhoodRadius = AGENT_PARAMS.collisionQueryRange;
    vehicle.steering.add(new SeparationBehavior());
    vehicle.steering.add(new ArriveBehavior(new Vector3(...toMetres(target)), 1));
    manager.add(vehicle);
    return vehicle;
  });
  return peerSimulator(scene, { tick: (dt) => manager.update(dt), positionOf: (agent) => vehicles[agent].position });
}
