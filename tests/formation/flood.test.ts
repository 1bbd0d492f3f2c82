import { describe, expect, it } from 'vitest';
import { Flood } from '../../src/formation/flood.js';
import { layOut } from '../../src/formation/layout.js';
import { noise, request, tileTerrain } from './support.js';

const RADIUS = 15;
const STEP = 20;
const mazeOf = (seed) =>
  tileTerrain((col, row) => (col !== 0 || row !== 0) && noise(col * 131 + row * 17 + seed) < 0.3);
const octile = (x, y) => Math.max(Math.abs(x), Math.abs(y)) + (Math.SQRT2 - 1) * Math.min(Math.abs(x), Math.abs(y));

/** `area` only sizes its first block and bounds its search. */
function floodOf(terrain, count, area = 1e6) {
  const asked = request([], { anchorX: 20, anchorY: 20 });
  return new Flood(asked, layOut(asked, count), terrain, { count, radius: RADIUS, pitch: 33 }, area);
}

function nodesOf(flood, count) {
  const nodes = [];
  while (nodes.length < 2 * count && flood.advance(nodes));
  return nodes;
}

/** A plain flood for a blob: the waiting node of least rank, in half steps, goes next, and of equals the oldest. */
function referenceNodes(terrain, count) {
  const distances = new Map();
  const waiting = [];
  const nodes = [];
  let level = 0;
  const offer = (x, y, distance) => {
    const rank = Math.sqrt((x - 20) ** 2 + (y - 20) ** 2) + distance - octile(x - 20, y - 20);
    distances.set(`${x} ${y}`, distance);
    waiting.push({ x, y, level: Math.max(level, Math.floor((2 * rank) / STEP)) });
  };
  for (const y of [0, 20, 40, 60])
    for (const x of [0, 20, 40, 60])
      if (terrain.fits(x, y, RADIUS) && terrain.passable(20, 20, x, y, RADIUS / 1000))
        offer(x, y, octile(x - 20, y - 20));
  while (nodes.length < 2 * count && waiting.length > 0) {
    const node = waiting.sort((a, b) => a.level - b.level).shift();
    const { x, y } = node;
    const distance = distances.get(`${x} ${y}`);
    level = node.level;
    if (distance < 0) continue;
    distances.set(`${x} ${y}`, -1);
    nodes.push(x, y);
    for (const toY of [y - STEP, y, y + STEP]) {
      for (const toX of [x - STEP, x, x + STEP]) {
        const walked = distance + (toX !== x && toY !== y ? Math.SQRT2 * STEP : STEP);
        const isShorter = walked <= (distances.get(`${toX} ${toY}`) ?? Infinity) - STEP / 1024;
        if (isShorter && terrain.passable(x, y, toX, toY, RADIUS)) offer(toX, toY, walked);
      }
    }
  }
  return nodes;
}

function sitesOf(...floods) {
  let running = floods;
  while (running.length > 0) running = running.filter((flood) => flood.gather());
  return floods.map((flood) => flood.best());
}

describe("the kernel's flood", () => {
  it.each([1, 2, 3, 4])('visits the nodes that a plain one does, in the same order: maze %i', (seed) => {
    const expected = referenceNodes(mazeOf(seed), 1500);
    expect(nodesOf(floodOf(mazeOf(seed), 0), 1500)).toEqual(expected);
    expect(expected.length).toBeGreaterThan(0);
  });

  it('finds the same sites when it takes turns with another, and when its block has to grow', () => {
    const terrain = tileTerrain((col, row) => col % 5 === 2 && row % 7 > 1);
    const alone = [2000, 700].flatMap((count) => sitesOf(floodOf(terrain, count, 4e6)));
    expect(alone.map(({ x }) => x.length)).toEqual([2000, 700]);
    expect(sitesOf(floodOf(terrain, 2000, 1), floodOf(terrain, 700, 1))).toEqual(alone);
  });
});
