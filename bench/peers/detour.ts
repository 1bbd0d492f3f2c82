import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { fixedTargets, type Scene, type Simulator, type Vector } from '../../scenes/index.js';
import { AGENT_PARAMS, floorOf, toMetres } from './floor.js';
import { peerSimulator } from './peer.js';

await init();

function toVector3(point: Vector): { x: number; y: number; z: number } {
  const [x, y, z] = toMetres(point);
  return { x, y, z };
}

/** DetourCrowd, from recast-navigation. A tick is its raw `update` alone. */
export function loadDetour(scene: Scene): Simulator {
  const { positions, indices, cellSize, erosion } = floorOf(scene);
  const baked = generateSoloNavMesh(positions, indices, { cs: cellSize, walkableRadius: erosion, maxEdgeLen: 0 });
  if (!baked.success) throw new Error(`Recast could not bake ${scene.name}: ${baked.error}`);

  const crowd = new Crowd(baked.navMesh, { maxAgents: scene.agents.length, maxAgentRadius: AGENT_PARAMS.radius });
  const agents = fixedTargets(scene).map((target, index) => {
    const agent = crowd.addAgent(toVector3(scene.agents[index]), AGENT_PARAMS);
    if (!agent.requestMoveTarget(toVector3(target))) throw new Error(`Detour refused a target in ${scene.name}.`);
    return agent;
  });
  return peerSimulator(scene, {
    tick: (dt) => crowd.update(dt),
    positionOf: (agent) => agents[agent].position(),
    dispose() {
      crowd.destroy();
      baked.navMesh.destroy();
    },
  });
}
