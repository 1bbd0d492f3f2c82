import { fixedTargets, type Scene, type Simulator } from '../../scenes/index.js';
import { UNITS_PER_METRE } from './floor.js';

interface Peer {
  tick(dt: number): void;
  /** In metres, with y up. */
  positionOf(agent: number): { x: number; z: number };
  dispose?(): void;
}

/** A peer, whose agents each have a fixed target, as the measures see it. */
export function peerSimulator(scene: Scene, peer: Peer): Simulator {
  const targets = Float64Array.from(fixedTargets(scene).flatMap(({ x, y }) => [x, y]));
  return {
    tick: peer.tick,
    readPositions(out) {
      for (let agent = 0; agent < scene.agents.length; agent++) {
        const { x, z } = peer.positionOf(agent);
        out[2 * agent] = x * UNITS_PER_METRE;
        out[2 * agent + 1] = z * UNITS_PER_METRE;
      }
    },
    readTargets: (out) => out.set(targets),
    dispose: () => peer.dispose?.(),
  };
}
