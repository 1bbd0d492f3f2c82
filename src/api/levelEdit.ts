import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { shareEdits } from '../crowd/levelChanges.js';
import { openConfigured } from '../crowd/upkeep.js';
import type { LevelScope } from '../level/scope.js';

/** Makes a change to the level, and tells those who depend on it. */
export function editLevel<T>(crowd: Crowd, change: (state: CrowdState) => T): T {
  const state = openConfigured(crowd);
  const result = change(state);
  shareEdits(state);
  return result;
}

/** The function that takes something away again. It does nothing the second time, or after `dispose`. */
export function removerOf(
  crowd: CrowdState,
  remove: (level: LevelScope, handle: number) => void,
  handle: number,
): () => void {
  return () => {
    if (crowd.isDisposed) return;
    remove(crowd, handle);
    shareEdits(crowd);
  };
}
