import { Column, Word } from '../../generated/layout';
import { float, int, word } from '../memory';
import { isBesideWall, slide } from './level';

/**
 * Slides an agent from where it stands toward the place, in quanta, at the two addresses, and leaves there how far it
 * got. Returns whether a wall changed the place.
 */
// @inline
export function keepOffWalls(agent: i32, addressX: usize, addressY: usize): bool {
  const toX = load<i32>(addressX);
  const toY = load<i32>(addressY);
  const place = slide(0, int(Column.x, agent), int(Column.y, agent), toX, toY, float(Column.radius, agent));
  store<i32>(addressX, <i32>place);
  store<i32>(addressY, <i32>(place >> 32));
  return <i32>place != toX || <i32>(place >> 32) != toY;
}

// @inline
export function isInPassage(agent: i32): bool {
  return (
    word(Word.hasWalls) && isBesideWall(0, int(Column.x, agent), int(Column.y, agent), float(Column.radius, agent))
  );
}
