import { ANY_FLOAT } from '../base/scalars.js';
import { Annex } from '../kernel/annex.js';
import { FENCES_BINARY } from '../kernel/generated/binary.js';
import { LevelDouble } from '../kernel/generated/layout.js';
import type { LevelCode } from '../kernel/levelUnit.js';
import { type Collider, Disc } from './collider.js';

/** The functions of kernel/assembly/fences. */
interface FenceCode {
  fenceWalls(layer: number): number;
  keepWithinFences(count: number): void;
}

const fenceCode = new Annex<FenceCode>(FENCES_BINARY);

/**
 * A disc with the lines that it must stay before for one move. The level holds the lines of one such disc at a time. See
 * assembly/fences.
 */
export class FencedDisc extends Disc {
  /** How far from its centre the fences hold. */
  reach = ANY_FLOAT;
  fences = 0;

  /** Whether a wall of any kind is within its reach. If so, (toX, toY) becomes the vector from that to the centre. */
  findNearestWall(collider: Collider): boolean {
    if (this.ask(collider).findNearestWall(this.layer) === 0) return false;
    this.takeAnswer(collider);
    return true;
  }

  /** Sets up fences for the walls within its reach, in place of any that it had. */
  fenceWalls(collider: Collider): void {
    this.ask(collider);
    this.fences = fenceCode.in(collider.unit).fenceWalls(this.layer);
    this.reach = collider.unit.doubles[LevelDouble.reach];
  }

  /** Takes (toX, toY) as a move, and bends and shortens it so that all of it stays before the fences. */
  keepWithinFences(collider: Collider): void {
    this.ask(collider);
    fenceCode.in(collider.unit).keepWithinFences(this.fences);
    this.takeAnswer(collider);
  }

  /** Not `Collider.ask`, which meets so many classes of disc in a game with orders that V8 boxes every number it reads. */
  private ask(collider: Collider): LevelCode {
    const code = collider.refresh();
    const { doubles } = collider.unit;
    doubles[LevelDouble.reach] = this.reach;
    doubles[LevelDouble.radius] = this.radius;
    doubles[LevelDouble.x] = this.x;
    doubles[LevelDouble.y] = this.y;
    doubles[LevelDouble.z] = this.z;
    doubles[LevelDouble.toX] = this.toX;
    doubles[LevelDouble.toY] = this.toY;
    doubles[LevelDouble.toZ] = this.toZ;
    return code;
  }

  private takeAnswer({ unit: { doubles } }: Collider): void {
    this.toX = doubles[LevelDouble.toX];
    this.toY = doubles[LevelDouble.toY];
    this.toZ = doubles[LevelDouble.toZ];
  }
}

/** For each fence: its unit normal, toward the disc, and its distance from the disc's centre. */
export function fencesIn(collider: Collider): Float64Array {
  collider.refresh();
  return collider.unit.scratch.views.fences;
}
