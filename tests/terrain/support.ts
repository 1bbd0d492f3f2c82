import { expect } from 'vitest';
import type { CrowdConfig } from '../../src/index.js';
import { range, Watch } from '../motion/watch.js';

export const MODES = ['flowField', 'aStar'] as const;
export type Place = { x: number; y: number };

/** The inclusive range of tiles as a shape. */
export const tiles = (minX: number, minY: number, maxX: number, maxY: number) => ({
  minX: 40 * minX,
  minY: 40 * minY,
  maxX: 40 * maxX + 40,
  maxY: 40 * maxY + 40,
});

/** A watch that logs the events of links too. */
export class Scene extends Watch {
  constructor(config: Partial<CrowdConfig> = {}) {
    super(config);
    for (const name of ['agentsLinkStarted', 'agentsLinkEnded'] as const)
      this.crowd.on(name, (indices) => indices.forEach((index) => this.log.push({ name, index, time: this.time })));
  }

  /** Spawns a block of agents, and returns their indices. */
  block(x: number, y: number, cols: number, rows: number, spacing = 36) {
    return range(cols * rows).map((k) => this.add(x + (k % cols) * spacing, y + Math.floor(k / cols) * spacing));
  }

  /** A closed ring of wall tiles. */
  pen(minX: number, minY: number, maxX: number, maxY: number) {
    for (const y of [minY, maxY]) this.wall(minX, y, maxX, y);
    for (const x of [minX, maxX]) this.wall(x, minY, x, maxY);
    return this;
  }

  /** Runs until the condition holds, which it must within so many seconds. */
  until(condition: () => boolean, seconds = 20) {
    for (const end = this.time + seconds; !condition() && this.time < end;) this.tick();
    expect(condition(), `${condition} within ${seconds} s`).toBe(true);
  }

  /** Sends one agent to a goal, where it must arrive. Returns its place at each tick, and the seconds taken. */
  walk(index: number, goal: Place, limit = 60) {
    const start = this.time;
    const track: Place[] = [];
    this.crowd.setAgentTarget(index, goal);
    this.settle(start + limit, () => track.push(this.place(index)));
    expect(Math.hypot(this.place(index).x - goal.x, this.place(index).y - goal.y)).toBeLessThanOrEqual(10);
    return { track, seconds: this.time - start };
  }

  /** Runs until all have settled. Returns the y at which each agent first passed the line at `x`, rightwards. */
  passings(x: number, seconds: number) {
    const ys: number[] = [];
    this.settle(this.time + seconds, () => this.places().forEach((at, k) => at.x > x && (ys[k] ??= at.y)));
    return ys;
  }

  /** The indices of those who are on a link. */
  onLinks() {
    return [...this.crowd.getAgentLinks()].flatMap((tag, index) => (tag < 0 ? [] : [index]));
  }

  height(index: number) {
    return this.crowd.getAgentPositions([index])[2];
  }

  speed(index: number) {
    return Math.hypot(...this.crowd.getAgentVelocities([index]).subarray(0, 2));
  }
}

export const isIn = (rect: ReturnType<typeof tiles>, { x, y }: Place, margin = 0) =>
  x > rect.minX + margin && x < rect.maxX - margin && y > rect.minY + margin && y < rect.maxY - margin;
