import { TILE, seededRandom, tilesBetween, type Vector } from '../../../scenes/index.js';
import { HordeMovement } from '../../index.js';
import { MASS_GROUP, OWN_SPEED } from './masses.js';
import { SteeredPlayer } from './player.js';
import type { DemoScene } from './types.js';

/** Agents along each side of the square, and the world units between two. */
const SIDE = 1000;
const SPACING = 200;
const TOTAL = SIDE * SIDE;
const SPAWNED_PER_TICK = 5000;
/** Walls lie on every fifth tile, between the rows of agents. One ruin stands in each plot. */
const PITCH = SPACING / TILE;
const PLOT = 12 * PITCH;
/** Plots from the middle to the last with a ruin, which keeps the walls within a texture of 4096 tiles. */
const PLOTS_OUT = 33;

/** The tiles of L-shaped walls. */
function ruins(): Vector[] {
  const random = seededRandom(1);
  return tilesBetween(-PLOTS_OUT, -PLOTS_OUT, PLOTS_OUT - 1, PLOTS_OUT - 1).flatMap((plot) => {
    const [x, y] = [plot.x, plot.y].map((at) => at * PLOT + PITCH * random.integer(4, 8));
    const [armX, armY] = [x, y].map((at) => at + random.pick([-3, -2, 2, 3]) * PITCH);
    const across = tilesBetween(Math.min(x, armX), y, Math.max(x, armX), y);
    return [...across, ...tilesBetween(x, Math.min(y, armY), x, Math.max(y, armY))];
  });
}

/** Packed x, y, z of the agents from one number to another, counted in square rings from the middle outward. */
function spiral(from: number, to: number): Float32Array {
  const xyz = new Float32Array(3 * (to - from));
  for (let agent = from; agent < to; agent++) {
    const ring = Math.floor(Math.sqrt(agent) / 2);
    const [along, edge] = [agent - 4 * ring * ring, 2 * ring + 1];
    let [x, y] = [(along % edge) - ring - 0.5, ring + 0.5];
    for (let turn = Math.floor(along / edge); turn > 0; turn--) [x, y] = [y, -x];
    xyz.set([x * SPACING, y * SPACING], 3 * (agent - from));
  }
  return xyz;
}

export const million: DemoScene = {
  id: 'million',
  title: 'A million agents',
  group: MASS_GROUP,
  description: 'All of them chase you, and only those in view are drawn. Zoom out to see more.',
  overrides: OWN_SPEED,
  setUp(context) {
    const { crowd } = context;
    for (const { x, y } of ruins()) crowd.addWallTile(x, y);
    const kind = crowd.defineKind({ movement: new HordeMovement(), speed: 90, speedVariation: 0.2, team: 6 });
    const player = new SteeredPlayer(context, { x: 0, y: 0 });
    let spawned = 0;
    return {
      ...player.run(3000),
      hasChase: true,
      update(dt) {
        player.update(dt);
        if (spawned < TOTAL) crowd.spawnAgents(spiral(spawned, (spawned += SPAWNED_PER_TICK)), kind);
      },
      progress: () => spawned / TOTAL,
      status: () => (spawned < TOTAL ? `Spawned ${spawned.toLocaleString('en')} of ${TOTAL.toLocaleString('en')}` : ''),
    };
  },
};
