import { AIRBORNE, Column, Double, FLYING, HEIGHT_FIELD, NO_LAYER, Param, Word } from '../../generated/layout';
import { array, double, float, int, param, setFloat, setInt, TO_QUANTA, word } from '../memory';
import { heightOfFace, isBesideWall, slide, stepOnFloor } from './level';
import { unpublish } from './marks';

/** In radii: a walk that a wall turns aside by less than this gets there. */
const GRAZE: f32 = 0.25;

// @inline
export function layerOf(agent: i32): i32 {
  return load<u16>(array(Column.layer) + (agent << 1));
}

/** Tells the level of the agent's floor, and returns the layer of walls that stops it. */
// @inline
function enterLevel(agent: i32): i32 {
  if (!word(Word.hasFloors)) return layerOf(agent);
  stepOnFloor(int(Column.face, agent) - 1, float(Column.z, agent));
  return word(Word.passesWalls) ? NO_LAYER : layerOf(agent);
}

/** On a walkable mesh, gives a walker the floor of the place that it has got to. `face` is `faceReached` after `keepOffWalls`. */
export function takeFloor(agent: i32, face: i32, x: i32, y: i32): void {
  if (int(Column.flags, agent) & FLYING) return;
  const z = heightOfFace(face, x, y);
  const rise = z - float(Column.z, agent);
  setInt(Column.face, agent, face + 1);
  setFloat(Column.z, agent, z);
  if (rise == 0 || int(Column.status, agent) & AIRBORNE) return;
  const scale = <f32>double(Double.unitScale);
  // Where traces refine the height, it keeps what the last one added.
  const height = word(Word.isSnapping)
    ? float(Column.height, agent) + rise * scale
    : (z + param(Param.groundOffset)) * scale;
  setFloat(Column.height, agent, height);
  unpublish(agent, HEIGHT_FIELD);
}

/**
 * Slides an agent from where it stands toward the place, in quanta, at the two addresses, and leaves there how far it
 * got. Returns whether a wall changed the place.
 */
// @inline
export function keepOffWalls(agent: i32, addressX: usize, addressY: usize): bool {
  if (int(Column.flags, agent) & FLYING) return false;
  const toX = load<i32>(addressX);
  const toY = load<i32>(addressY);
  const place = slide(
    enterLevel(agent),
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
    isBesideWall(enterLevel(agent), int(Column.x, agent), int(Column.y, agent), float(Column.radius, agent))
  );
}

/** Whether walking straight at its slot, and along the walls that it meets, would get an agent there. */
export function canSlideToSlot(agent: i32): bool {
  const slotX = int(Column.slotX, agent);
  const slotY = int(Column.slotY, agent);
  const radius = float(Column.radius, agent);
  const place = slide(enterLevel(agent), int(Column.x, agent), int(Column.y, agent), slotX, slotY, radius);
  return (
    int(Column.flags, agent) & FLYING ||
    <f32>(abs(<i32>place - slotX) + abs(<i32>(place >> 32) - slotY)) < GRAZE * radius * TO_QUANTA
  );
}
