import { CrowdActor, type KindOptions, type MoveContext, Movement } from '../../src/index.js';

export const DT = 1 / 60;
export const AT_ORIGIN = [{ position: { x: 0, y: 0 } }];

export class Scripted extends Movement {
  constructor(
    private readonly script: (m: MoveContext) => void,
    settings: Partial<Movement> = {},
  ) {
    super();
    Object.assign(this, settings);
  }

  override move(m: MoveContext) {
    this.script(m);
  }
}

export const heading = (x: number, y: number, z = 0, settings: Partial<Movement> = {}) =>
  new Scripted((m) => Object.assign(m.predictedMovement, { x, y, z }), settings);

/** A crowd with one kind, and an agent of it at each x, y pair. */
export function crowdOf(kind: KindOptions, places: number[][], crowd = new CrowdActor()) {
  crowd.spawnAgents(
    places.flatMap(([x, y]) => [x, y, 0]),
    crowd.defineKind(kind),
  );
  return crowd;
}

export function block(x: number, y: number, cols: number, rows: number, spacing: number) {
  return Array.from({ length: cols * rows }, (_, k) => [x + (k % cols) * spacing, y + Math.floor(k / cols) * spacing]);
}

export function run(crowd: CrowdActor, seconds: number, afterTick?: () => void) {
  for (let tick = 0; tick < Math.round(seconds / DT); tick++) {
    crowd.simTick(DT);
    afterTick?.();
  }
}

export const placeOf = (crowd: CrowdActor, index = 0) => [...crowd.getAgentPositions([index])];

/** A function that gives the least distance from any agent's centre to a wall tile, up to 40. */
export function clearanceMeter(crowd: CrowdActor) {
  const tiles = crowd.getWallTiles();
  const walls = new Set(Array.from({ length: tiles.length / 2 }, (_, k) => tiles[2 * k] * 65536 + tiles[2 * k + 1]));
  return () => {
    const positions = crowd.getAgentPositions();
    let least = 40;
    for (let k = 0; k < positions.length; k += 3) {
      const [x, y] = [positions[k], positions[k + 1]];
      for (let near = 0; near < 9; near++) {
        const [i, j] = [Math.floor(x / 40) + (near % 3) - 1, Math.floor(y / 40) + Math.floor(near / 3) - 1];
        if (!walls.has(i * 65536 + j)) continue;
        least = Math.min(
          least,
          Math.hypot(Math.max(i * 40 - x, x - i * 40 - 40, 0), Math.max(j * 40 - y, y - j * 40 - 40, 0)),
        );
      }
    }
    return least;
  };
}
