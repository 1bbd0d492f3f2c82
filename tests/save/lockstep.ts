// The same games in every engine.
import { cross, loadScene } from '../../scenes/index.js';
import { CrowdActor } from '../../src/index.js';
import { begin, grounds, play } from './story.js';

export function storyHashes() {
  return [{}, { navigationMode: 'aStar', fixedStep: 0.02 } as const, { smoothFlow: false }].map((config, seed) =>
    play(begin(config), seed, 0, 300).hash(),
  );
}

export const saveMidway = () => play(begin(), 7, 0, 100).save();
export const finishFrom = (bytes: Uint8Array) => play(CrowdActor.restore(bytes, { grounds }), 7, 100, 200).hash();

/** Large enough for threads to take part, and growing while they do. */
export async function crossOn(count: number) {
  const crowd = new CrowdActor();
  const threads = await crowd.useThreads(count);
  loadScene(crowd, cross(5000));
  play(crowd, 1, 0, 20).spawnAgentGrid({ x: 0, y: 9000 }, 60, 60, 28);
  const hash = play(crowd, 1, 20, 40).hash();
  crowd.dispose();
  return { threads, hash };
}
