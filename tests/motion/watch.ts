import { expect } from 'vitest';
import { CrowdActor, type CrowdConfig } from '../../src/index.js';

export const DT = 1 / 60;
export const range = (count: number, first = 0) => Array.from({ length: count }, (_, k) => first + k);

/** A crowd whose events are logged with their simulated time. */
export class Watch {
  crowd: CrowdActor;
  time = 0;
  log: { name: string; index: number; time: number }[] = [];

  constructor(config: Partial<CrowdConfig> = {}) {
    this.crowd = new CrowdActor(config);
    for (const name of ['agentsReachedGoal', 'agentsOrdersCanceled', 'agentsGoalMoved', 'agentsStuck'] as const) {
      this.crowd.on(name, (indices) => indices.forEach((index) => this.log.push({ name, index, time: this.time })));
    }
  }

  /** Walls the inclusive range of tiles. */
  wall(minX: number, minY: number, maxX: number, maxY: number) {
    for (let y = minY; y <= maxY; y++) for (let x = minX; x <= maxX; x++) this.crowd.addWallTile(x, y);
    return this;
  }

  /** Spawns an agent, sends it off if given a goal, and returns its index. */
  add(x: number, y: number, goal?: { x: number; y: number }) {
    const index = this.crowd.getAgentIndex(this.crowd.spawnAgent({ x, y }));
    if (goal) this.crowd.setAgentTarget(index, goal);
    return index;
  }

  tick(dt = DT) {
    this.time += dt;
    this.crowd.simTick(dt);
  }

  run(seconds: number, eachTick?: () => void) {
    for (let ticks = Math.round(seconds / DT); ticks > 0; ticks--) {
      this.tick();
      eachTick?.();
    }
  }

  /** Runs until all have settled, which they must by the time `deadline`. */
  settle(deadline: number, eachTick?: () => void) {
    while (this.time < deadline && this.crowd.getAgentSettled().includes(0)) this.run(DT, eachTick);
    expect(this.crowd.getAgentSettled().filter((settled) => !settled).length, `unsettled at ${deadline} s`).toBe(0);
  }

  /** Each of the agents arrives exactly once by the deadline, and rests within the settle radius of its slot. */
  expectArrival(deadline: number, indices = range(this.crowd.getAgentCount()), eachTick?: () => void) {
    this.settle(deadline, eachTick);
    expect(
      this.events('agentsReachedGoal')
        .map(({ index }) => index)
        .sort((a, b) => a - b),
    ).toEqual(indices);
    this.run(5, eachTick);
    const [places, slots] = [this.places(), this.places(this.crowd.getAgentTargets())];
    for (const index of indices) expect(distance(places[index], slots[index])).toBeLessThanOrEqual(10);
  }

  expectStill() {
    const before = this.crowd.getAgentPositions();
    this.run(5, () => expect(this.crowd.getAgentVelocities().some(Boolean)).toBe(false));
    expect(this.crowd.getAgentPositions()).toEqual(before);
  }

  events(name: string) {
    return this.log.filter((event) => event.name === name);
  }

  places(xyz = this.crowd.getAgentPositions()) {
    return range(xyz.length / 3).map((k) => ({ x: xyz[3 * k], y: xyz[3 * k + 1] }));
  }

  place(index: number) {
    return this.places(this.crowd.getAgentPositions([index]))[0];
  }

  /** The least distance from a centre to a wall, by brute force. */
  wallClearance() {
    const tiles = this.crowd.getWallTiles();
    let least = Infinity;
    for (const { x, y } of this.places()) {
      for (let k = 0; k < tiles.length; k += 2) {
        const dx = Math.max(Math.abs(x - tiles[k] * 40 - 20) - 20, 0);
        least = Math.min(least, Math.hypot(dx, Math.max(Math.abs(y - tiles[k + 1] * 40 - 20) - 20, 0)));
      }
    }
    return least;
  }

  /** The least distance between two centres, by brute force. */
  closestPair() {
    const places = this.places();
    return Math.min(...places.map((a, k) => Math.min(...places.slice(k + 1).map((b) => distance(a, b)))));
  }
}

export const distance = (a: { x: number; y: number }, b: { x: number; y: number }) => Math.hypot(a.x - b.x, a.y - b.y);
