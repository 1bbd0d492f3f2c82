import { Column, FLYING, Word } from '../../generated/layout';
import { array, float, int, word } from '../memory';
import { isBesideWall, slide } from './level';

// @inline
export function layerOf(agent: i32): i32 {
  return load<u16>(array(Column.layer) + (agent << 1));
}

/**
 * Slides an agent from where it stands toward the place, in quanta, at the two addresses, and leaves there how far it
 * got. Returns whether a wall changed the place.
 */
// @inline
export function keepOffWalls(agent: i32, addressX: usize, addressY: usize): bool {
  if (word(Word.hasFlyers) && int(Column.flags, agent) & FLYING) return false;
  const toX = load<i32>(addressX);
  const toY = load<i32>(addressY);
  const place = slide(
    layerOf(agent),
    int(Column.x, agent),
    int(Column.y, agent),
    toX,
    toY,
    float(Column.radius, agent),
  );
  store<i32>(addressX, <i32>place);
  store<i32>(addressY, <i32>(place >> 32));
  return <i32>place != toX || <i32>(place >> 32) != toY;
}

// @inline
export function isInPassage(agent: i32): bool {
  return (
    word(Word.hasWalls) &&
    isBesideWall(layerOf(agent), int(Column.x, agent), int(Column.y, agent), float(Column.radius, agent))
  );
}
