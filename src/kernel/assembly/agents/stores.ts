// The two passes between the columns and the components' stores. Both list an agent as its index × 256 + its fields.
import {
  ALL_FIELDS,
  BLOCK,
  Column,
  Double,
  HEIGHT_FIELD,
  PLACE_FIELD,
  ROAMING,
  Scratch,
  SLOT_FIELD,
  SPEED_FIELD,
  Store,
  VELOCITY_FIELD,
  Word,
} from '../../generated/layout';
import {
  array,
  byte,
  double,
  four,
  fourBytes,
  int,
  putFour,
  setInt,
  setWord,
  TO_UNITS,
  valuesAt,
  word,
} from '../memory';
import { bitsWhere, both, either, has, indicesFrom, isBefore, lacks, unless } from './lanes';

/** In quanta: how far a stored coordinate may be from the agent's place and still stand for it. */
const ROUNDING: f64 = 0.501;

// @inline
function scale(): v128 {
  return f64x2.splat(double(Double.unitScale));
}

// @inline
function quantum(): v128 {
  return f64x2.splat(double(Double.unitScale) * <f64>TO_UNITS);
}

/** Two places, from `i` on, as a store of 64 bits holds them. */
// @inline
function twoPlaces(column: i32, i: i32): v128 {
  return f64x2.mul(f64x2.convert_low_i32x4_s(v128.load64_zero(array(column) + (i << 2))), quantum());
}

// @inline
export function narrowed(first: v128, second: v128): v128 {
  return v128.shuffle<f32>(f32x4.demote_f64x2_zero(first), f32x4.demote_f64x2_zero(second), 0, 1, 4, 5);
}

// @inline
function fourSlots(column: i32, i: i32): v128 {
  return narrowed(twoPlaces(column, i), twoPlaces(column, i + 2));
}

// @inline
function fourVelocities(column: i32, i: i32): v128 {
  const units = four(column, i);
  if (double(Double.unitScale) == 1) return units;
  const second = f64x2.promote_low_f32x4(v128.shuffle<f32>(units, units, 2, 3, 2, 3));
  return narrowed(f64x2.mul(f64x2.promote_low_f32x4(units), scale()), f64x2.mul(second, scale()));
}

/** Whether four entities follow each other, as those that were spawned together do. Their values are then one vector. */
// @inline
function isRun(entities: v128): bool {
  return i32x4.all_true(i32x4.eq(entities, indicesFrom(max(i32x4.extract_lane(entities, 0), 0))));
}

// @inline
function fourStored(name: i32, entities: v128, areInRun: bool): v128 {
  const at = i32x4.shl(entities, 2);
  if (areInRun) return v128.load(array(name) + i32x4.extract_lane(at, 0));
  return valuesAt(name, at);
}

/** Whether two stored coordinates are not the agents' places, in a Position of 64 or of 32 bits. */
// @inline
function twoStray(name: i32, first: i32, second: i32, exact: v128): v128 {
  const stored = v128.load64_lane(array(name) + (second << 3), v128.load64_zero(array(name) + (first << 3)), 1);
  const differs = f64x2.ne(stored, exact);
  if (!v128.any_true(differs)) return differs;
  const isClose = f64x2.le(f64x2.abs(f64x2.sub(stored, exact)), f64x2.mul(quantum(), f64x2.splat(ROUNDING)));
  return unless(f64x2.ne(stored, f64x2.promote_low_f32x4(f32x4.demote_f64x2_zero(exact))), isClose);
}

// @inline
function fourStray(name: i32, column: i32, i: i32, entities: v128): v128 {
  const first = twoStray(name, i32x4.extract_lane(entities, 0), i32x4.extract_lane(entities, 1), twoPlaces(column, i));
  const second = twoStray(
    name,
    i32x4.extract_lane(entities, 2),
    i32x4.extract_lane(entities, 3),
    twoPlaces(column, i + 2),
  );
  return v128.shuffle<i32>(first, second, 0, 2, 4, 6);
}

/** From `i` on, the first four agents that are not a run, or whose stored places are not exactly their own. */
function pastUnmoved(i: i32, to: i32): i32 {
  const size = quantum();
  const offset = int(Column.entity, i) - i;
  if (offset + i < 0) return i;
  const entities = array(Column.entity);
  const xs = array(Column.x);
  const ys = array(Column.y);
  const storedX = array(Store.x) + (offset << 3);
  const storedY = array(Store.y) + (offset << 3);
  const fours = i32x4.splat(4);
  let run = indicesFrom(i + offset);
  do {
    const stray = either(
      fourDiffer(storedX + (i << 3), xs + (i << 2), size),
      fourDiffer(storedY + (i << 3), ys + (i << 2), size),
    );
    if (v128.any_true(either(stray, v128.xor(v128.load(entities + (i << 2)), run)))) break;
    run = i32x4.add(run, fours);
    i += 4;
  } while (i < to);
  return i;
}

// @inline
function fourDiffer(stored: usize, places: usize, size: v128): v128 {
  const first = f64x2.mul(f64x2.convert_low_i32x4_s(v128.load64_zero(places)), size);
  const second = f64x2.mul(f64x2.convert_low_i32x4_s(v128.load64_zero(places, 8)), size);
  return either(v128.xor(v128.load(stored), first), v128.xor(v128.load(stored, 16), second));
}

/** The fields other than the place that differ. An agent that its class moves has no slot to write. */
// @inline
function otherWrites(i: i32, entities: v128, run: bool): v128 {
  const velocity = either(
    f32x4.ne(fourStored(Store.velocityX, entities, run), fourVelocities(Column.velocityX, i)),
    f32x4.ne(fourStored(Store.velocityY, entities, run), fourVelocities(Column.velocityY, i)),
  );
  const height = f32x4.ne(fourStored(Store.height, entities, run), four(Column.height, i));
  const speed = f32x4.ne(fourStored(Store.speed, entities, run), four(Column.ownSpeed, i));
  const written = either(
    bitsWhere(velocity, VELOCITY_FIELD),
    either(bitsWhere(height, HEIGHT_FIELD), bitsWhere(speed, SPEED_FIELD)),
  );
  const hasSlot = lacks(four(Column.flags, i), ROAMING);
  if (!v128.any_true(hasSlot)) return written;
  const slot = either(
    f32x4.ne(fourStored(Store.slotX, entities, run), fourSlots(Column.slotX, i)),
    f32x4.ne(fourStored(Store.slotY, entities, run), fourSlots(Column.slotY, i)),
  );
  return either(written, bitsWhere(both(slot, hasSlot), SLOT_FIELD));
}

/** Lists the agents for which the game has written any of these fields: the store differs, and is not merely behind. */
export function listWrites(from: i32, to: i32, fields: i32): i32 {
  let count = 0;
  for (let i = from, unmovedTo = from; i < to; i += 4) {
    if (i > unmovedTo || i == from) unmovedTo = pastUnmoved(i, to);
    if (fields == PLACE_FIELD) i = unmovedTo;
    else
      while (i < unmovedTo && !v128.any_true(both(otherWrites(i, four(Column.entity, i), true), i32x4.splat(fields))))
        i += 4;
    if (i >= to) break;
    let entities = four(Column.entity, i);
    const living = unless(isBefore(i, to), i32x4.shr_s(entities, 31));
    entities = both(entities, living);
    const strays = either(fourStray(Store.x, Column.x, i, entities), fourStray(Store.y, Column.y, i, entities));
    let written = bitsWhere(strays, PLACE_FIELD);
    if (fields != PLACE_FIELD) written = either(written, otherWrites(i, entities, false));
    written = unless(both(written, bitsWhere(living, fields)), fourBytes(Column.unpublished, i));
    count = addToList(count, either(i32x4.shl(indicesFrom(i), 8), written), has(written, ALL_FIELDS));
  }
  return count;
}

/** The same without a list, so that threads can share it: it only says whether there are any. */
export function noteWrites(from: i32, to: i32, fields: i32): void {
  for (; from < to && !word(Word.hasWrites); from += BLOCK)
    if (listWrites(from, min(from + BLOCK, to), fields) > 0) setWord(Word.hasWrites, 1);
}

// @inline
function addToList(count: i32, entries: v128, mask: v128): i32 {
  for (let lanes = i32x4.bitmask(mask); lanes != 0; lanes >>= 1) {
    setInt(Scratch.list, count, i32x4.extract_lane(entries, 0));
    count += lanes & 1;
    entries = v128.shuffle<i32>(entries, entries, 1, 2, 3, 0);
  }
  return count;
}

/** Writes the unpublished fields to the stores. Lists the agents for which that includes one of `listedFields`. */
export function publish(from: i32, to: i32, listedFields: i32): i32 {
  const marks = array(Column.unpublished);
  let count = 0;
  for (let i = from; i < to; i += 4) {
    const fields = load<u32>(marks + i);
    if (fields == 0) {
      while (i + 20 < to && !v128.any_true(v128.load(marks + i + 4))) i += 16;
      continue;
    }
    if (i + 4 <= to && fields == rotl<u32>(fields, 8) && !(fields & listedFields) && isRun(four(Column.entity, i))) {
      if (fields == PLACE_FIELD * 0x01010101) writeFields(i, PLACE_FIELD, true);
      else writeFields(i, fields, true);
      store<u32>(marks + i, 0);
      continue;
    }
    for (let agent = i; agent < min(i + 4, to); agent++) {
      const own = int(Column.entity, agent) < 0 ? 0 : byte(Column.unpublished, agent);
      writeFields(agent, own, false);
      if (own & listedFields) setInt(Scratch.list, count++, (agent << 8) | own);
      store<u8>(marks + agent, 0);
    }
  }
  return count;
}

/** For one agent, or for four whose entities are a run. */
// @inline
function writeFields(i: i32, fields: i32, isFour: bool): void {
  const entity = int(Column.entity, i);
  if (fields & PLACE_FIELD) {
    writePlaces(array(Store.x) + (entity << 3), Column.x, i, isFour);
    writePlaces(array(Store.y) + (entity << 3), Column.y, i, isFour);
  }
  if (fields & VELOCITY_FIELD) {
    writeFloats(Store.velocityX, entity, fourVelocities(Column.velocityX, i), isFour);
    writeFloats(Store.velocityY, entity, fourVelocities(Column.velocityY, i), isFour);
  }
  if (fields & SLOT_FIELD) {
    writeFloats(Store.slotX, entity, fourSlots(Column.slotX, i), isFour);
    writeFloats(Store.slotY, entity, fourSlots(Column.slotY, i), isFour);
  }
  if (fields & HEIGHT_FIELD) writeFloats(Store.height, entity, four(Column.height, i), isFour);
  if (fields & SPEED_FIELD) writeFloats(Store.speed, entity, four(Column.ownSpeed, i), isFour);
}

// @inline
function writePlaces(address: usize, column: i32, i: i32, isFour: bool): void {
  if (isFour) {
    v128.store(address, twoPlaces(column, i));
    v128.store(address, twoPlaces(column, i + 2), 16);
  } else v128.store64_lane(address, twoPlaces(column, i), 0);
}

// @inline
function writeFloats(name: i32, entity: i32, values: v128, isFour: bool): void {
  if (isFour) putFour(name, entity, values);
  else v128.store32_lane(array(name) + (entity << 2), values, 0);
}
