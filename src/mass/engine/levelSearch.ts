import { zOf } from '../../agents/floors.js';
import { flyHeightOf } from '../../agents/profiles.js';
import { QUANTA } from '../../base/limits.js';
import { ANY_FLOAT } from '../../base/scalars.js';
import { Disc, PLUMB } from '../../level/collider.js';
import { fencesIn } from '../../level/fencedDisc.js';
import { hasFloor } from '../nav/navState.js';
import type { Vector2 } from '../types.js';
import { Vector } from '../vector.js';
import type { Runner } from './runner.js';
import type { Surroundings } from './surroundings.js';

/** Units. */
const MAX_WALL_RANGE = 1000;

/** As much of the context as a search reads and writes. */
interface Asker {
  readonly index: number;
  readonly x: number;
  readonly y: number;
  readonly runner: Runner;
  readonly isByWall: boolean;
  readonly hasFloors: boolean;
  wallsSeenTo: number;
}

/** Finds the wall beside the agent whose turn it is, and the ground under it. */
export class LevelSearch {
  /** How far `findWall` looks, in world units. */
  range = ANY_FLOAT;
  private readonly away = new Vector();
  private readonly disc = new Disc();

  constructor(private readonly engine: Surroundings) {}

  /** From the nearest wall to the agent's centre. */
  findWall(asker: Asker): Vector2 | undefined {
    const { clip, map, hasWalls, crowd } = this.engine;
    const { unitScale } = crowd.space;
    const { away } = this;
    const range = Math.min(this.range / unitScale, MAX_WALL_RANGE);
    if (!hasWalls || (!asker.isByWall && 2 * QUANTA * range <= map.cellQuanta)) return undefined;
    if (flyHeightOf(crowd, asker.index) !== undefined) return undefined;
    clip.reach = range;
    clip.begin(asker.index, asker.runner.climbs);
    if (crowd.level.isExact) {
      // Fences hold only tiles, so this search is of no use to the plan.
      if (asker.runner.flies || !clip.findNearestWall(crowd.collider)) return undefined;
      away.x = clip.toX * unitScale;
      away.y = clip.toY * unitScale;
      return away;
    }
    clip.fenceWalls(crowd.collider);
    asker.wallsSeenTo = clip.reach;
    if (clip.fences === 0) return undefined;
    const fences = fencesIn(crowd.collider);
    away.x = fences[0] * fences[2] * unitScale;
    away.y = fences[1] * fences[2] * unitScale;
    return away;
  }

  /** Leaves the height in the first z of the nav map's probe. On a walkable mesh it is that of the agent's floor. */
  findGround({ index, x, y, hasFloors }: Asker): void {
    const { map, crowd } = this.engine;
    const { disc } = this;
    const { unitScale } = crowd.space;
    map.probe.x[0] = x;
    map.probe.y[0] = y;
    if (!hasFloors) return map.traceGround();
    if (hasFloor(crowd, index)) disc.toZ = zOf(crowd, index);
    else {
      disc.x = x / unitScale;
      disc.y = y / unitScale;
      disc.z = crowd.agents.height[index] / unitScale;
      crowd.collider.ask(disc).findNearestFloor(PLUMB);
      crowd.collider.answer(disc);
    }
    map.probe.z[0] = disc.toZ * unitScale;
  }
}
