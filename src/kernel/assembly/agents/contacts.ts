import {
  ASLEEP,
  AT_BARRIER,
  AT_WALL,
  CONTROLLED,
  ENGAGED,
  FIXED,
  FOLLOWED,
  JOSTLED,
  NEAR_SLOT,
  OVERLAPPING,
  Param,
  PARKED,
  PRESSED,
  Sorted,
  WAITING,
  Word,
} from '../../generated/layout';
import { array, four, int, param, pluck, putFour, setFour, TO_QUANTA, word } from '../memory';
import {
  add,
  all,
  below,
  bitsWhere,
  both,
  cross,
  div,
  dot,
  either,
  has,
  indicesFrom,
  lacks,
  least,
  length,
  most,
  mul,
  pick,
  quantaBetween,
  rounded,
  sub,
  unless,
} from './lanes';
import { BLOCKS, listNeighbours, listOf, rulesOf, YIELDS } from './neighbours';
import { keepOffWalls } from './walls';

/** Quanta of overlap that count as touching, so that rounding keeps nobody awake. */
export const SLOP: f32 = 48;
/** A traveller has a skin this many summed radii thick, of whose overlap this share is let be. It cushions contacts. */
const SKIN: f32 = 0.1;
const SOFTNESS: f32 = 0.82;
/** From this overlap on, in summed radii, a traveller takes a growing share of it, however light the other is. */
const DEEP: f32 = 0.02;
/** The same for one under direct control, which must not be felt to bounce off a crowd. */
const CONTROLLED_DEEP: f32 = 0.15;
/** The same for one that passes through those who stand. */
const PASSING_DEEP: f32 = 0.06;
const DEEP_RATE: f32 = 22;
const MOST_SHARE: f32 = 0.7;
/** The overlap, in summed radii, at which an agent is `PRESSED`. */
const PRESSURE: f32 = 0.024;
/** How much of the difference in velocity touching fellow travellers even out in a step. It damps jostling. */
const VISCOSITY: f32 = 0.4;
/** The share of that for a difference across the way of travel. */
const FRICTION: f32 = 0.9;
/** Scales down the sum of many pushes, which would overshoot and shake. */
const RELAXATION: f32 = 1.1;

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

/** One Jacobi pass: each agent takes its share of every overlap. Takes sorted indices, `from` a multiple of 4. */
export function separate(from: i32, to: i32, pass: i32): void {
  if (pass == 0) listNeighbours(from, to);
  for (let s = from; s < to; s += 4) {
    const rules = v128.load16x4_u(rulesOf(s));
    putFour(bufferX(pass + 1), s, four(bufferX(pass), s));
    putFour(bufferY(pass + 1), s, four(bufferY(pass), s));
    if (v128.any_true(rules)) separateFour(s, pass, rules);
  }
}

/** A lane for each of four agents, which go through their lists side by side. */
// @inline
function separateFour(s: i32, pass: i32, rules: v128): void {
  const flags = four(Sorted.flags, s);
  const travels = lacks(flags, PARKED);
  const mobility = four(Sorted.mobility, s);
  const deep = pick(has(flags, CONTROLLED), all(CONTROLLED_DEEP), all(DEEP));
  let pushX = all(0);
  let pushY = all(0);
  let shares = all(0);
  let found = all(0);
  for (let entry = listOf(s); v128.any_true(rules); entry += 2, rules = i32x4.shr_u(rules, 2)) {
    const a = (s + load<i16>(entry)) << 2;
    const b = (s + 1 + load<i16>(entry, 16)) << 2;
    const c = (s + 2 + load<i16>(entry, 32)) << 2;
    const d = (s + 3 + load<i16>(entry, 48)) << 2;
    let hit = has(rules, YIELDS | BLOCKS);

    let dx = quantaBetween(pluck(bufferX(pass), a, b, c, d), four(bufferX(pass), s));
    let dy = quantaBetween(pluck(bufferY(pass), a, b, c, d), four(bufferY(pass), s));
    const coincident = both(hit, i32x4.eq(either(dx, dy), i32x4.splat(0)));
    if (v128.any_true(coincident)) {
      const others = i32x4.shr_u(i32x4(a, b, c, d), 2);
      dx = pick(coincident, sub(scatter(indicesFrom(s), 0x9e3779b1), scatter(others, 0x9e3779b1)), dx);
      dy = pick(coincident, sub(scatter(indicesFrom(s), 0x85ebca6b), scatter(others, 0x85ebca6b)), dy);
    }
    const distance = most(length(dx, dy), all(1e-6));
    const otherFlags = pluck(Sorted.flags, a, b, c, d);
    const otherTravels = lacks(otherFlags, PARKED | FIXED | WAITING);
    const touching = add(four(Sorted.radius, s), pluck(Sorted.radius, a, b, c, d));
    const skin = both(either(otherTravels, both(travels, lacks(otherFlags, FIXED))), mul(touching, all(SKIN)));
    const depth = sub(add(touching, skin), distance);
    const overlap = sub(depth, mul(least(depth, skin), all(SOFTNESS)));
    const severity = div(overlap, touching);

    let share = div(mobility, add(mobility, pluck(Sorted.mobility, a, b, c, d)));
    const blocks = has(rules, BLOCKS);
    if (v128.any_true(blocks)) share = pick(blocks, blockedShare(flags, otherFlags), share);
    found = either(found, bitsWhere(both(hit, f32x4.eq(share, all(1))), AT_BARRIER));
    // A passer-by shoulders through those who stand, or it would creep for minutes through a large block.
    const shoulders = both(
      lacks(flags, PARKED | NEAR_SLOT | JOSTLED),
      i32x4.eq(bitsWhere(otherFlags, PARKED | ENGAGED | AT_WALL), i32x4.splat(PARKED)),
    );
    const excess = sub(severity, most(deep, both(shoulders, all(PASSING_DEEP))));
    share = most(
      pick(shoulders, mul(share, share), share),
      both(travels, least(mul(excess, all(DEEP_RATE)), all(MOST_SHARE))),
    );
    found = either(found, bitsWhere(both(hit, otherTravels), JOSTLED));
    hit = both(both(hit, lacks(both(flags, otherFlags), ASLEEP)), below(all(SLOP), least(overlap, touching)));
    found = either(found, bitsWhere(both(hit, below(all(PRESSURE), severity)), PRESSED));
    share = both(hit, share);
    shares = add(shares, share);
    const push = both(hit, div(mul(overlap, share), distance));
    pushX = add(pushX, mul(dx, push));
    pushY = add(pushY, mul(dy, push));

    if (pass != 0) continue;
    const ownX = four(Sorted.velocityX, s);
    const ownY = four(Sorted.velocityY, s);
    const otherX = pluck(Sorted.velocityX, a, b, c, d);
    const otherY = pluck(Sorted.velocityY, a, b, c, d);
    const fellows = both(both(travels, otherTravels), below(all(0), dot(ownX, ownY, otherX, otherY)));
    const drag = both(fellows, mul(share, all(VISCOSITY * TO_QUANTA * param(Param.dt))));
    // Toward each other and across the way of travel, but not along it: that friction would wedge doorways.
    const relativeX = sub(otherX, ownX);
    const relativeY = sub(otherY, ownY);
    const closing = both(hit, div(mul(dot(relativeX, relativeY, dx, dy), drag), mul(distance, distance)));
    const swerve = both(
      fellows,
      div(mul(cross(ownX, ownY, relativeX, relativeY), mul(drag, all(FRICTION))), dot(ownX, ownY, ownX, ownY)),
    );
    pushX = add(pushX, sub(mul(dx, closing), mul(ownY, swerve)));
    pushY = add(pushY, add(mul(dy, closing), mul(ownX, swerve)));
  }

  const pushed = below(all(0), shares);
  const scale = div(all(1), most(mul(shares, all(RELAXATION)), all(1)));
  setFour(
    Sorted.touch,
    s,
    either(found, bitsWhere(pushed, OVERLAPPING)),
    either(found, bitsWhere(pushed, OVERLAPPING)),
  );
  setFour(bufferX(pass + 1), s, i32x4.add(four(bufferX(pass), s), rounded(mul(pushX, scale))), pushed);
  setFour(bufferY(pass + 1), s, i32x4.add(four(bufferY(pass), s), rounded(mul(pushY, scale))), pushed);
  // So that the next pass pushes back from where the wall lets each agent be. Every other pass is enough.
  if (pass & 1 || !word(Word.hasWalls)) return;
  for (let lanes = i32x4.bitmask(pushed); lanes != 0; lanes &= lanes - 1) {
    const at = (s + ctz(lanes)) << 2;
    keepOffWalls(int(Sorted.agent, at >> 2), array(Sorted.oddX) + at, array(Sorted.oddY) + at);
  }
}

/** Between teams that block each other, whoever walks into a standing agent takes the whole overlap. */
// @inline
export function blockedShare(flags: v128, otherFlags: v128): v128 {
  const share = add(both(lacks(flags, PARKED), all(0.5)), both(has(otherFlags, PARKED), all(0.5)));
  const firmness = firmnessOf(flags);
  const otherFirmness = firmnessOf(otherFlags);
  return pick(
    either(has(otherFlags, FIXED), i32x4.lt_s(firmness, otherFirmness)),
    all(1),
    unless(share, i32x4.gt_s(firmness, otherFirmness)),
  );
}

/** One that stands and is followed gives way to nobody, and one that is engaged only to such a one. */
// @inline
function firmnessOf(flags: v128): v128 {
  return both(has(flags, PARKED), either(bitsWhere(has(flags, FOLLOWED), 2), bitsWhere(has(flags, ENGAGED), 1)));
}
