import type { Rect } from '../../index.js';
import { byId } from './dom.js';

const GAP_PIXELS = 8;

function setUnfolded(isUnfolded: boolean): void {
  byId('sidebar').classList.toggle('unfolded', isUnfolded);
  byId('fold').setAttribute('aria-expanded', String(isUnfolded));
}

/** On a small screen, the menu button shows the cards, and a touch on the stage folds them away. */
export function makeCardsFold(): void {
  byId('fold').addEventListener('click', () => setUnfolded(!byId('sidebar').classList.contains('unfolded')));
  byId('stage').addEventListener('pointerdown', () => setUnfolded(false));
}

/** The pixels that neither the scene's card nor the toolbars cover: beside the card, or below one that spans the window. */
export function freeArea(): Rect {
  const card = byId('scene-card').getBoundingClientRect();
  const isAbove = card.right > 0.6 * innerWidth;
  return {
    minX: (isAbove ? 0 : card.right) + GAP_PIXELS,
    minY: (isAbove ? card.bottom : 0) + GAP_PIXELS,
    maxX: innerWidth - GAP_PIXELS,
    maxY: byId('toolbars').getBoundingClientRect().top - GAP_PIXELS,
  };
}
