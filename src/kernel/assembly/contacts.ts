import {
  ASLEEP,
  FIXED,
  JOSTLED,
  OVERLAPPING,
  Param,
  PARKED,
  PRESSED,
  RULE_BLOCK,
  RULE_IGNORE,
  Sorted,
  Word,
} from '../layout';
import { cellStart, MAX_SPAN } from './grid';
import {
  add,
  all,
  below,
  both,
  div,
  dot,
  either,
  has,
  indicesFrom,
  lacks,
  least,
  most,
  mul,
  pick,
  quantaBetween,
  rulesWith,
  sub,
  sum,
  unless,
} from './lanes';
import { array, float, four, greater, int, param, round, setInt, TO_QUANTA, word } from './memory';
import { keepOffWalls } from './walls';

/** A bit of `Sorted.touch`: somebody is close enough for a later pass to bring them into contact. */
export const CLOSE = 1;
const CLOSE_FACTOR: f32 = 1.1;
/** Quanta of overlap that count as touching, so that rounding keeps nobody awake. */
export const SLOP: f32 = 48;
/** A traveller has a skin out to this many summed radii, of whose overlap this share is let be. It cushions contacts. */
const SKIN: f32 = 1.09;
const SOFTNESS: f32 = 0.75;
/** From this overlap on, in summed radii, a traveller takes a growing share of it, however light the other is. */
const DEEP: f32 = 0.05;
const DEEP_RATE: f32 = 6;
/** The overlap, in summed radii, at which an agent is `PRESSED`. */
const PRESSURE: f32 = 0.04;
/** How much of the difference in velocity touching fellow travellers even out in a step. It damps jostling. */
const VISCOSITY: f32 = 0.25;
/** Scales down the sum of many pushes, which would overshoot and shake. */
const RELAXATION: f32 = 0.9;

// @inline
export function bufferX(pass: i32): i32 {
  return pass & 1 ? Sorted.oddX : Sorted.evenX;
}

// @inline
export function bufferY(pass: i32): i32 {
  return bufferX(pass) + 1;
}

/** A direction for each sorted index, which parts agents on exactly the same point. */
// @inline
function scatter(indices: v128, multiplier: i32): v128 {
  const mixed = i32x4.mul(i32x4.mul(indices, indices), i32x4.splat(multiplier));
  return mul(f32x4.convert_i32x4_s(mixed), all(1.0 / 2147483648.0));
}

/** One Jacobi pass: each agent takes its share of every overlap. Takes sorted indices. */
export function separate(from: i32, to: i32, pass: i32): void {
  const inX = array(bufferX(pass));
  const inY = array(bufferY(pass));
  const outX = array(bufferX(pass + 1));
  const outY = array(bufferY(pass + 1));
  const radii = array(Sorted.radius);
  const width = word(Word.gridCols);
  const viscosity = VISCOSITY * param(Param.dt) * TO_QUANTA;
  for (let s = from; s < to; s++) {
    const startX = load<i32>(inX + (s << 2));
    const startY = load<i32>(inY + (s << 2));
    store<i32>(outX + (s << 2), startX);
    store<i32>(outY + (s << 2), startY);
    let touch = pass == 0 ? 0 : int(Sorted.touch, s);
    if (pass > 0 && touch == 0) continue;
    const flags = int(Sorted.flags, s);
    if (flags & FIXED) {
      setInt(Sorted.touch, s, 0);
      continue;
    }
    const x = i32x4.splat(startX);
    const y = i32x4.splat(startY);
    const self = i32x4.splat(s);
    const radius = v128.load32_splat(radii + (s << 2));
    let pushX = all(0);
    let pushY = all(0);
    let shares = all(0);
    let jostlers = all(0);
    let pressers = all(0);

    for (let row = 0, cell = int(Sorted.cell, s) - width; row < 3; row++, cell += width) {
      let j = cellStart(cell - 1);
      let end = cellStart(cell + 2);
      if (end - j > MAX_SPAN) {
        j = min(max(s - MAX_SPAN / 2, j), end - MAX_SPAN);
        end = j + MAX_SPAN;
      }
      for (; j < end; j += 4) {
        let dx = quantaBetween(v128.load(inX + (j << 2)), x);
        let dy = quantaBetween(v128.load(inY + (j << 2)), y);
        let squared = dot(dx, dy, dx, dy);
        let touching = add(radius, v128.load(radii + (j << 2)));
        const indices = indicesFrom(j);
        let hit = unless(i32x4.lt_s(indices, i32x4.splat(end)), i32x4.eq(indices, self));
        hit = both(hit, below(squared, mul(mul(touching, touching), all(CLOSE_FACTOR * CLOSE_FACTOR))));
        if (!v128.any_true(hit)) continue;

        touch |= CLOSE;
        const coincident = both(hit, f32x4.eq(squared, all(0)));
        if (v128.any_true(coincident)) {
          dx = pick(coincident, sub(scatter(self, 0x9e3779b1), scatter(indices, 0x9e3779b1)), dx);
          dy = pick(coincident, sub(scatter(self, 0x85ebca6b), scatter(indices, 0x85ebca6b)), dy);
          squared = add(dot(dx, dy, dx, dy), all(1e-12));
        }
        const otherFlags = four(Sorted.flags, j);
        const travels = lacks(otherFlags, PARKED | FIXED);
        if (flags & ASLEEP) hit = both(hit, lacks(otherFlags, ASLEEP));
        touching = pick(flags & PARKED ? travels : lacks(otherFlags, FIXED), mul(touching, all(SKIN)), touching);
        const mobility = all(float(Sorted.mobility, s));
        let share = div(mobility, add(mobility, four(Sorted.mobility, j)));
        if (word(Word.hasTeamRules)) {
          const rules = rulesWith(flags, j);
          hit = unless(hit, i32x4.eq(rules, i32x4.splat(RULE_IGNORE)));
          share = pick(i32x4.eq(rules, i32x4.splat(RULE_BLOCK)), blockedShare(flags, otherFlags), share);
        }
        const distance = f32x4.sqrt(squared);
        let overlap = sub(touching, distance);
        const skin = sub(touching, add(radius, four(Sorted.radius, j)));
        overlap = sub(overlap, mul(least(overlap, skin), all(SOFTNESS)));
        if (!(flags & PARKED))
          share = most(share, least(mul(sub(div(overlap, touching), all(DEEP)), all(DEEP_RATE)), all(0.7)));
        jostlers = either(jostlers, both(hit, travels));
        hit = both(hit, below(all(SLOP), overlap));
        pressers = either(pressers, both(hit, below(mul(touching, all(PRESSURE)), overlap)));
        const push = both(hit, div(mul(overlap, share), distance));
        pushX = add(pushX, mul(dx, push));
        pushY = add(pushY, mul(dy, push));
        shares = add(shares, both(hit, share));
        if (pass == 0 && !(flags & PARKED)) {
          const ownX = all(float(Sorted.velocityX, s));
          const ownY = all(float(Sorted.velocityY, s));
          const otherX = four(Sorted.velocityX, j);
          const otherY = four(Sorted.velocityY, j);
          const drag = both(
            both(both(hit, travels), below(all(0), dot(ownX, ownY, otherX, otherY))),
            mul(share, all(viscosity)),
          );
          pushX = add(pushX, mul(sub(otherX, ownX), drag));
          pushY = add(pushY, mul(sub(otherY, ownY), drag));
        }
      }
    }
    if (touch != 0) {
      if (v128.any_true(jostlers)) touch |= JOSTLED;
      if (v128.any_true(pressers)) touch |= PRESSED;
      const total = sum(shares);
      if (total > 0) {
        touch |= OVERLAPPING;
        const scale = <f32>1 / greater(total * RELAXATION, 1);
        store<i32>(outX + (s << 2), startX + round(sum(pushX) * scale));
        store<i32>(outY + (s << 2), startY + round(sum(pushY) * scale));
        // So that the next pass pushes back from where the wall lets this agent be.
        if (word(Word.hasWalls)) keepOffWalls(int(Sorted.agent, s), outX + (s << 2), outY + (s << 2));
      }
    }
    setInt(Sorted.touch, s, touch);
  }
}

/** Between teams that block each other, whoever walks into a standing agent takes the whole overlap. */
// @inline
export function blockedShare(flags: i32, otherFlags: v128): v128 {
  const share = add(all(flags & PARKED ? 0 : 0.5), both(has(otherFlags, PARKED), all(0.5)));
  return pick(has(otherFlags, FIXED), all(1), least(share, all(1)));
}
