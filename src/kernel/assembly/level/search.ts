// Any-angle A* over rooms. Each label carries the cone that is visible from the path's last bend, so costs are those of
// taut paths without a single ray cast. All of a search is in its `SearchField` record, so it can stop and go on.
// Lengths are in cells. src/routing/graph has the layout of the rooms.
import { GateWord, Label, RoomWord, SearchField, WayField } from '../../generated/layout';
import { addressOf, clamped, dequeue, distanceOf, enqueue, leastKey, read, write } from './heap';
import { heatCostAt } from './heat';

/** Each room of blockers after the first costs this much. */
const CROWDED_ROOM_CELLS: f64 = 4;
/** The estimate of a label that is final: no other can beat it. */
const CLOSED: f64 = -1;
/** A room has one way out for all who are in it, so a way through further rooms must save this much. */
const MIN_DETOUR_GAIN: f64 = 2;
/** Jams are looked for every other cell across a room, at up to this many places. */
const MAX_SAMPLES: f64 = 16;
/** Rounds in which the place is found where a path bends on to ground of another cost. */
const REFRACTIONS = 7;

// The search that is running.
let search: usize = 0;
let rooms: usize = 0;
let isExact = false;
let slots: usize = 0;
let labels: usize = 0;
let queue: usize = 0;
let labelCount = 0;
let queueSize = 0;
// The ends of the side that is being crossed, as one who crosses it sees them.
let gateLeft = f64x2(0, 0);
let gateRight = f64x2(0, 0);

function enter(block: i32): void {
  search = addressOf(block);
  rooms = addressOf(<i32>read(search, SearchField.rooms));
  isExact = read(search, SearchField.isExact) != 0;
  slots = addressOf(<i32>read(search, SearchField.slots));
  labels = addressOf(<i32>read(search, SearchField.labels));
  queue = addressOf(<i32>read(search, SearchField.queue));
  labelCount = <i32>read(search, SearchField.labelCount);
  queueSize = <i32>read(search, SearchField.queueSize);
}

function leave(): void {
  write(search, SearchField.labelCount, labelCount);
  write(search, SearchField.queueSize, queueSize);
  write(search, SearchField.bound, queueSize > 0 ? <f64>leastKey(queue) : Infinity);
}

// @inline
function roomWord(room: i32, word: i32): i32 {
  return load<i32>(rooms + ((room + word) << 2));
}

// @inline
function costOfRoom(room: i32): f64 {
  return <f64>reinterpret<f32>(roomWord(room, RoomWord.cost));
}

// @inline
function labelAt(number: i32): usize {
  return labels + ((number * Label.length) << 3);
}

/** The number of a room's label, or -1. Slots are never cleared: one counts only if its label points back. */
// @inline
function numberOf(room: i32): i32 {
  const number = load<i32>(slots + ((room >> 3) << 2));
  return <u32>number < <u32>labelCount && read(labelAt(number), Label.room) == <f64>room ? number : -1;
}

// @inline
function isClosed(number: i32): bool {
  return number >= 0 && read(labelAt(number), Label.estimate) == CLOSED;
}

/** Starts at a point of a room. */
export function beginRoomSearch(block: i32, room: i32, x: f64, y: f64): void {
  enter(block);
  labelCount = queueSize = 0;
  labelPoint(room, -1, x, y, 0, -1, 0);
  leave();
}

/** Settles rooms, the most promising first, until `until` is settled or `budget` have been. Returns how many were. */
export function searchRooms(block: i32, until: i32, budget: i32): i32 {
  enter(block);
  let work = 0;
  while (work < budget && queueSize > 0 && !(until >= 0 && isClosed(numberOf(until)))) {
    const number = dequeue(queue, --queueSize);
    if (isClosed(number)) continue;
    const room = <i32>read(labelAt(number), Label.room);
    write(labelAt(number), Label.estimate, CLOSED);
    write(search, SearchField.lastRoom, room);
    for (
      let at = roomWord(room, RoomWord.firstNeighbour), end = roomWord(room, RoomWord.endNeighbour);
      at < end;
      at += isExact ? GateWord.length : 1
    ) {
      const next = load<i32>(rooms + (at << 2));
      const known = numberOf(next);
      if (!isClosed(known)) relax(number, room, next, known, at);
    }
    if (roomWord(room, RoomWord.isMouth)) takeWays(number, room);
    work++;
  }
  leave();
  return work;
}

/** The number of a room's label, or -1. */
export function labelOfRoom(block: i32, room: i32): i32 {
  enter(block);
  return numberOf(room);
}

/** No more than what is left to the target: on the cheapest ground, or by the link that brings it nearest. */
function restFrom(x: f64, y: f64): f64 {
  const dx = x - clamped(x, read(search, SearchField.minX), read(search, SearchField.maxX));
  const dy = y - clamped(y, read(search, SearchField.minY), read(search, SearchField.maxY));
  return clamped(distanceOf(dx, dy) * read(search, SearchField.leastCost), 0, read(search, SearchField.shortcut));
}

/** Fills in what every label has, and queues it. `known` is the room's label so far, or -1. */
function putLabel(room: i32, known: i32, x: f64, y: f64, cost: f64, rest: f64, parent: i32, way: i32): usize {
  const number = known < 0 ? labelCount++ : known;
  const label = labelAt(number);
  store<i32>(slots + ((room >> 3) << 2), number);
  write(label, Label.room, room);
  write(label, Label.x, x);
  write(label, Label.y, y);
  write(label, Label.cost, cost);
  write(label, Label.estimate, cost + rest);
  write(label, Label.parent, parent);
  write(label, Label.way, way);
  write(label, Label.tolls, parent < 0 ? 0 : read(labelAt(parent), Label.tolls));
  write(label, Label.delay, parent < 0 ? 0 : read(labelAt(parent), Label.delay));
  enqueue(queue, queueSize++, <f32>(cost + rest * read(search, SearchField.weight)), number);
  return label;
}

function putCone(label: usize, x: f64, y: f64, cost: f64, leftX: f64, leftY: f64, rightX: f64, rightY: f64): void {
  write(label, Label.bendX, x);
  write(label, Label.bendY, y);
  write(label, Label.bendCost, cost);
  write(label, Label.leftX, leftX);
  write(label, Label.leftY, leftY);
  write(label, Label.rightX, rightX);
  write(label, Label.rightY, rightY);
}

/** A path that starts afresh at a point. */
function labelPoint(room: i32, known: i32, x: f64, y: f64, cost: f64, parent: i32, way: i32): void {
  putCone(putLabel(room, known, x, y, cost, restFrom(x, y), parent, way), x, y, cost, x, y, x, y);
}

/** Goes on through the links at a mouth, which is a room of one node. */
function takeWays(number: i32, room: i32): void {
  const ways = addressOf(<i32>read(search, SearchField.ways));
  for (let k = 0, count = <i32>read(search, SearchField.wayCount); k < count; k++) {
    const way = ways + ((k * WayField.length) << 3);
    if (read(way, WayField.near) != <f64>room) continue;
    const next = <i32>read(way, WayField.far);
    const known = numberOf(next);
    const x = read(way, WayField.farX);
    const y = read(way, WayField.farY);
    const cost = read(labelAt(number), Label.cost) + read(way, WayField.cost);
    if (known < 0 || cost + restFrom(x, y) < read(labelAt(known), Label.estimate))
      labelPoint(next, known, x, y, cost, number, <i32>read(way, WayField.name));
  }
}

/** The side that two rectangles share: midway between their nodes and half a cell longer at each end, so never a single point. */
function findSide(room: i32, next: i32): void {
  const minX = <f64>max(roomWord(room, RoomWord.minX), roomWord(next, RoomWord.minX)) - 0.5;
  const maxX = <f64>min(roomWord(room, RoomWord.maxX), roomWord(next, RoomWord.maxX)) + 0.5;
  const minY = <f64>max(roomWord(room, RoomWord.minY), roomWord(next, RoomWord.minY)) - 0.5;
  const maxY = <f64>min(roomWord(room, RoomWord.maxY), roomWord(next, RoomWord.maxY)) + 0.5;
  const isMaxLeft =
    minX == maxX ? minX > <f64>roomWord(room, RoomWord.maxX) : minY < <f64>roomWord(room, RoomWord.minY);
  gateLeft = isMaxLeft ? f64x2(maxX, maxY) : f64x2(minX, minY);
  gateRight = isMaxLeft ? f64x2(minX, minY) : f64x2(maxX, maxY);
}

/** `entry` is where the room lists its neighbour. */
function relax(number: i32, room: i32, next: i32, known: i32, entry: i32): void {
  const label = labelAt(number);
  if (isExact) {
    gateLeft = v128.load(rooms + ((entry + GateWord.leftX) << 2));
    gateRight = v128.load(rooms + ((entry + GateWord.rightX) << 2));
  } else findSide(room, next);
  const endLeftX = f64x2.extract_lane(gateLeft, 0);
  const endLeftY = f64x2.extract_lane(gateLeft, 1);
  const endRightX = f64x2.extract_lane(gateRight, 0);
  const endRightY = f64x2.extract_lane(gateRight, 1);
  const price = costOfRoom(room);
  const nextPrice = costOfRoom(next);
  let bendX = read(label, Label.bendX);
  let bendY = read(label, Label.bendY);
  let bendCost = read(label, Label.bendCost);

  // Cross it where the way from the bend to the target is cheapest.
  const towardX = clamped(read(label, Label.x), read(search, SearchField.minX), read(search, SearchField.maxX));
  const towardY = clamped(read(label, Label.y), read(search, SearchField.minY), read(search, SearchField.maxY));
  const width = distanceOf(endLeftX - endRightX, endLeftY - endRightY);
  const sideX = width > 0 ? (endLeftX - endRightX) / width : 0;
  const sideY = width > 0 ? (endLeftY - endRightY) / width : 0;
  const before = abs((endRightX - bendX) * sideY - (endRightY - bendY) * sideX);
  const after = abs((endRightX - towardX) * sideY - (endRightY - towardY) * sideX);
  const along = (towardX - bendX) * sideX + (towardY - bendY) * sideY;
  const share = price == nextPrice ? before / (before + after + 1e-9) : refract(before, after, along, price, nextPrice);
  const offX = bendX + (towardX - bendX) * share - endRightX;
  const offY = bendY + (towardY - bendY) * share - endRightY;
  const fromRight = clamped(offX * sideX + offY * sideY, 0, width);
  const x = endRightX + sideX * fromRight;
  const y = endRightY + sideY * fromRight;

  const leftX = read(label, Label.leftX) - bendX;
  const leftY = read(label, Label.leftY) - bendY;
  const rightX = read(label, Label.rightX) - bendX;
  const rightY = read(label, Label.rightY) - bendY;
  const isPastLeft = leftX * (y - bendY) > leftY * (x - bendX);
  const isPastRight = rightX * (y - bendY) < rightY * (x - bendX);
  // A cone that is flat sees only along the side it came through.
  const isBent = isPastLeft || isPastRight || rightX * leftY <= rightY * leftX;
  if (isBent) {
    const toLeft = distanceOf(leftX, leftY);
    const toRight = distanceOf(rightX, rightY);
    const isLeft =
      toLeft + distanceOf(x - bendX - leftX, y - bendY - leftY) <
      toRight + distanceOf(x - bendX - rightX, y - bendY - rightY);
    bendCost += (isLeft ? toLeft : toRight) * price;
    bendX += isLeft ? leftX : rightX;
    bendY += isLeft ? leftY : rightY;
  }
  const isCrowded = roomWord(next, RoomWord.isCrowded) != 0;
  const paysToll = isCrowded && !roomWord(room, RoomWord.isCrowded);
  const toll = read(search, SearchField.toll);
  if (isCrowded && toll > 0) bendCost += paysToll ? toll : CROWDED_ROOM_CELLS;
  const fromBend = distanceOf(x - bendX, y - bendY) * price;
  const rest = restFrom(x, y);
  // Jams take long to sample, and can only make a way worse.
  if (known >= 0 && read(labelAt(known), Label.estimate) - (bendCost + fromBend) <= rest) return;
  const delay =
    read(search, SearchField.heat) == 0 ? 0 : delayBetween(read(label, Label.x), read(label, Label.y), x, y);
  bendCost += delay;
  const cost = bendCost + fromBend;
  if (known >= 0) {
    const gain = read(labelAt(known), Label.estimate) - cost - rest;
    if (
      gain <= 0 ||
      (!isExact && gain < MIN_DETOUR_GAIN && descendsFrom(number, <i32>read(labelAt(known), Label.parent)))
    )
      return;
  }

  const made = putLabel(next, known, x, y, cost, rest, number, 0);
  write(made, Label.tolls, read(made, Label.tolls) + <f64>paysToll);
  write(made, Label.delay, read(made, Label.delay) + delay);
  if (price != nextPrice) {
    putCone(made, x, y, cost, x, y, x, y);
    return;
  }
  const keepsLeft = !isBent && leftX * (endLeftY - bendY) > leftY * (endLeftX - bendX);
  const keepsRight = !isBent && rightX * (endRightY - bendY) < rightY * (endRightX - bendX);
  putCone(made, bendX, bendY, bendCost, endLeftX, endLeftY, endRightX, endRightY);
  if (keepsLeft) v128.store(made + (Label.leftX << 3), f64x2(bendX + leftX, bendY + leftY));
  if (keepsRight) v128.store(made + (Label.rightX << 3), f64x2(bendX + rightX, bendY + rightY));
}

/** The share of `along` at which the cheapest way crosses a line, from `before` it at one price to `after` it at another. */
function refract(before: f64, after: f64, along: f64, price: f64, nextPrice: f64): f64 {
  // Angles matter rather than the target's distance, which would otherwise set how fine the answer is.
  let low: f64 = 0;
  let high = clamped((before * 8 + 32) / (abs(along) + 1e-9), 0, 1);
  for (let round = 0; round < REFRACTIONS; round++) {
    const share = (low + high) * 0.5;
    const first = price * share * distanceOf(after, along * (1 - share));
    if (first > nextPrice * (1 - share) * distanceOf(before, along * share)) high = share;
    else low = share;
  }
  return (low + high) * 0.5;
}

function delayBetween(fromX: f64, fromY: f64, x: f64, y: f64): f64 {
  const heat = addressOf(<i32>read(search, SearchField.heat));
  const cell = read(search, SearchField.cell);
  const span = distanceOf(x - fromX, y - fromY);
  const samples = clamped(floor(span / 2) + 1, 1, MAX_SAMPLES);
  const stepX = (fromX - x) / samples;
  const stepY = (fromY - y) / samples;
  let sum: f32 = 0;
  for (let k: f64 = 0.5; k < samples; k++) sum += heatCostAt(heat, (x + stepX * k) * cell, (y + stepY * k) * cell);
  return (<f64>sum * clamped(span, 0, 2 * MAX_SAMPLES)) / samples;
}

function descendsFrom(number: i32, ancestor: i32): bool {
  for (let up = 0; up < 8 && number > ancestor; up++) number = <i32>read(labelAt(number), Label.parent);
  return number == ancestor;
}
