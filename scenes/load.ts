import type { CrowdActor } from '../src/index.js';
import type { Point, UpAxis } from '../src/base/types.js';
import { RADIUS, type Scene, type Vector } from './scene.js';
import type { Simulator } from './simulator.js';

/** The creation options of a crowd whose world differs from the scenes' own. */
export interface Space {
  unitScale?: number;
  upAxis?: UpAxis;
}

function toPoint({ x, y }: Vector, { unitScale = 1, upAxis = 'z' }: Space): Required<Point> {
  return upAxis === 'y' ? { x: x * unitScale, y: 0, z: y * unitScale } : { x: x * unitScale, y: y * unitScale, z: 0 };
}

/** Adds the scene's walls and agents to an empty crowd, so that scene indices are crowd indices. */
export function spawnScene(crowd: CrowdActor, scene: Scene, space: Space = {}): void {
  for (const { x, y } of scene.walls) crowd.addWallTile(x, y);
  const xyz = new Float64Array(3 * scene.agents.length);
  scene.agents.forEach((agent, index) => {
    const { x, y, z } = toPoint(agent, space);
    xyz.set([x, y, z], 3 * index);
  });
  crowd.spawnAgents(xyz);
  scene.agents.forEach(({ radius }, index) => {
    if (radius !== RADIUS) crowd.setAgentsRadius([index], radius * (space.unitScale ?? 1));
  });
}

export function orderScene(crowd: CrowdActor, scene: Scene, space: Space = {}): void {
  for (const { agents, goal, shape } of scene.orders) {
    crowd.setAgentsTarget(agents, toPoint(goal, space), shape && { shape });
  }
}

/** Sets the scene going in an empty crowd, and returns the crowd as the measures see it. */
export function loadScene(crowd: CrowdActor, scene: Scene, space: Space = {}): Simulator {
  spawnScene(crowd, scene, space);
  orderScene(crowd, scene, space);

  const count = scene.agents.length;
  const xyz = new Float32Array(3 * count);
  const settled = new Uint8Array(count);
  const secondAxis = space.upAxis === 'y' ? 2 : 1;
  const scale = space.unitScale ?? 1;
  const flatten = (points: Float32Array, out: Float64Array): void => {
    for (let index = 0; index < count; index++) {
      out[2 * index] = points[3 * index] / scale;
      out[2 * index + 1] = points[3 * index + secondAxis] / scale;
    }
  };
  return {
    tick: (dt) => crowd.simTick(dt),
    readPositions: (out) => flatten(crowd.getAgentPositions(undefined, xyz), out),
    readTargets: (out) => flatten(crowd.getAgentTargets(undefined, xyz), out),
    allSettled: () => !crowd.getAgentSettled(undefined, settled).includes(0),
    dispose: () => crowd.dispose(),
  };
}
