import { DEFAULT_QUERY_FILTER, createFindNearestPolyResult, findNearestPoly } from 'navcat';
import { crowd as crowds } from 'navcat/blocks';
import { bakeNavMesh } from '../../scenes/bakeNavMesh.js';
import { fixedTargets, type Scene, type Simulator } from '../../scenes/index.js';
import { AGENT_PARAMS, floorOf, toMetres } from './floor.js';
import { peerSimulator } from './peer.js';

/** navcat's crowd, with the same agent and navmesh settings as DetourCrowd. */
export function loadNavcat(scene: Scene): Simulator {
  const floor = floorOf(scene);
  const { navMesh } = bakeNavMesh(floor, floor.cellSize, floor.erosion);

  const crowd = crowds.create(AGENT_PARAMS.radius);
  const queryFilter = DEFAULT_QUERY_FILTER;
  const agents = fixedTargets(scene).map((target, index) => {
    const id = crowds.addAgent(crowd, navMesh, toMetres(scene.agents[index]), { ...AGENT_PARAMS, queryFilter });
    const nearest = findNearestPoly(createFindNearestPolyResult(), navMesh, toMetres(target), [1, 1, 1], queryFilter);
    if (!nearest.success) throw new Error(`navcat found no ground under a target in ${scene.name}.`);
    crowds.requestMoveTarget(crowd, id, nearest.nodeRef, nearest.position);
    return crowd.agents[id];
  });
  return peerSimulator(scene, {
    tick: (dt) => crowds.update(crowd, navMesh, dt),
    positionOf: (agent) => ({ x: agents[agent].position[0], z: agents[agent].position[2] }),
  });
}
