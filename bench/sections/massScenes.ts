// The scenes of the mass benchmark, which the tests run at a smaller size.
import { seededRandom } from '../../scenes/random.js';
import { DT } from '../../scenes/index.js';
import { CrowdActor, type MoveContext, Movement } from '../../src/index.js';

const SPACING = 200;
const TILE = 40;
/** Tiles: a block of 2 to 10 a side stands somewhere in each square this large, which walls off 4% of the map. */
const PLOT = 30;
const DEATHS = 200;

/** What a game might write: straight at the player, and aside when the cell ahead is blocked. */
export class OwnChase extends Movement {
  override move(m: MoveContext): void {
    const scale = m.speed / Math.max(m.closestPlayerDistance, 1);
    const x = (m.closestPlayer.x - m.x) * scale;
    const y = (m.closestPlayer.y - m.y) * scale;
    const isBlocked = m.getCell(m.x + x, m.y + y).blocked;
    m.predictedMovement.x = isBlocked ? -y : x;
    m.predictedMovement.y = isBlocked ? x : y;
  }
}

export function addBlocks(crowd: CrowdActor, side: number): void {
  const random = seededRandom(7);
  const tiles = Math.ceil(side / TILE / PLOT) * PLOT;
  const blocked = new Uint8Array(tiles * tiles);
  for (let top = 0; top < tiles; top += PLOT) {
    for (let left = 0; left < tiles; left += PLOT) {
      const [width, height] = [random.integer(2, 10), random.integer(2, 10)];
      const first = (top + random.integer(0, PLOT - height - 2)) * tiles + left + random.integer(0, PLOT - width - 2);
      for (let row = 0; row < height; row++) blocked.fill(1, first + row * tiles, first + row * tiles + width);
    }
  }
  crowd.addWallGrid({ cols: tiles, rows: tiles, blocked });
}

export const sideOf = (count: number): number => Math.ceil(Math.sqrt(count)) * SPACING;

export function spreadOut(count: number, isShuffled: boolean): Float32Array {
  const cols = sideOf(count) / SPACING;
  const order = Int32Array.from({ length: count }, (_, k) => k);
  const random = seededRandom(3);
  for (let k = count - 1; isShuffled && k > 0; k--) {
    const other = random.integer(0, k);
    [order[k], order[other]] = [order[other], order[k]];
  }
  const xyz = new Float32Array(3 * count);
  order.forEach((place, k) =>
    xyz.set([((place % cols) + 0.5) * SPACING, (Math.floor(place / cols) + 0.5) * SPACING], 3 * k),
  );
  return xyz;
}

export interface Chase {
  crowd: CrowdActor;
  /** Moves the players, and then ticks. */
  tick(): void;
}

/** Agents 200 apart among blocks, and four players who each run round a circle at 150 a second. */
export function chase(count: number, movement: Movement, isShuffled = false): Chase {
  const crowd = new CrowdActor();
  const side = sideOf(count);
  addBlocks(crowd, side);
  crowd.spawnAgents(spreadOut(count, isShuffled), crowd.defineKind({ name: 'chaser', movement }));
  const players = [0, 1, 2, 3].map(() => ({ position: { x: 0, y: 0 } }));
  let angle = 0;
  const tick = (): void => {
    angle += (150 / 1000) * DT;
    players.forEach(({ position }, k) => {
      position.x = side * (k & 1 ? 0.75 : 0.25) + 1000 * Math.cos(angle + k);
      position.y = side * (k & 2 ? 0.75 : 0.25) + 1000 * Math.sin(angle + k);
    });
    crowd.setPlayers(players);
    crowd.simTick(DT);
  };
  return { crowd, tick };
}

/** The ground and the places of `chase`, with one player. Returns the frame, which spawns the next so many and ticks. */
export function growingChase(count: number, movement: Movement): (added: number) => void {
  const crowd = new CrowdActor();
  const side = sideOf(count);
  addBlocks(crowd, side);
  const xyz = spreadOut(count, false);
  const kind = crowd.defineKind({ name: 'chaser', movement });
  crowd.setPlayers([{ position: { x: side / 2, y: side / 2 } }]);
  return (added) => {
    const first = crowd.getAgentCount();
    crowd.spawnAgents(xyz.subarray(3 * first, 3 * (first + added)), kind);
    crowd.simTick(DT);
  };
}

/** A square of agents 50 apart, with one player standing in its middle. */
export function siege(count: number, movement: Movement, crowd = new CrowdActor()): CrowdActor {
  const cols = Math.ceil(Math.sqrt(count));
  const xyz = new Float32Array(3 * count);
  for (let k = 0; k < count; k++)
    xyz.set([((k % cols) - cols / 2) * 50, (Math.floor(k / cols) - cols / 2) * 50], 3 * k);
  crowd.spawnAgents(xyz, crowd.defineKind({ name: 'besieger', movement }));
  crowd.setPlayers([{ position: { x: 7, y: 11 } }]);
  return crowd;
}

/** A siege in which the game removes 200 agents in each frame, and spawns as many on a ring outside. Returns that frame. */
export function slaughter(count: number, movement: Movement, crowd = new CrowdActor()): () => void {
  siege(count, movement, crowd);
  const random = seededRandom(5);
  const ring = 40 * Math.sqrt(count);
  const [dead, xyz] = [new Int32Array(DEATHS), new Float32Array(3 * DEATHS)];
  const share = Math.floor(count / DEATHS);
  return () => {
    for (let k = 0; k < DEATHS; k++) {
      const angle = 2 * Math.PI * random.next();
      dead[k] = k * share + random.integer(0, share - 1);
      xyz[3 * k] = ring * Math.cos(angle);
      xyz[3 * k + 1] = ring * Math.sin(angle);
    }
    crowd.removeAgents(dead);
    crowd.spawnAgents(xyz, 0);
    crowd.simTick(DT);
  };
}

/** The most agents in any nav cell whose centre is further than `beyond` from the origin. */
export function fullestCell(positions: Float32Array, beyond: number, size = 100): number {
  const counts = new Map<number, number>();
  let most = 0;
  for (let k = 0; k < positions.length; k += 3) {
    const [col, row] = [Math.floor(positions[k] / size), Math.floor(positions[k + 1] / size)];
    if (Math.hypot(col + 0.5, row + 0.5) * size <= beyond) continue;
    const count = (counts.get(row * 65536 + col) ?? 0) + 1;
    counts.set(row * 65536 + col, count);
    most = Math.max(most, count);
  }
  return most;
}

/** The 99th percentile of each agent's deepest overlap, as a share of the diameter, among those near the origin. */
export function overlapWithin(positions: Float32Array, within: number, diameter = 30): number {
  const buckets = new Map<number, number[]>();
  const keyOf = (k: number): number =>
    Math.floor(positions[k + 1] / diameter) * 65536 + Math.floor(positions[k] / diameter);
  for (let k = 0; k < positions.length; k += 3) buckets.set(keyOf(k), [...(buckets.get(keyOf(k)) ?? []), k]);
  const depths: number[] = [];
  for (let k = 0; k < positions.length; k += 3) {
    if (Math.hypot(positions[k], positions[k + 1]) > within) continue;
    const others = [-65537, -65536, -65535, -1, 0, 1, 65535, 65536, 65537].flatMap(
      (step) => buckets.get(keyOf(k) + step) ?? [],
    );
    const distances = others
      .filter((other) => other !== k)
      .map((other) => Math.hypot(positions[k] - positions[other], positions[k + 1] - positions[other + 1]));
    depths.push(1 - Math.min(diameter, ...distances) / diameter);
  }
  return depths.sort((a, b) => a - b)[Math.floor(depths.length * 0.99)];
}
