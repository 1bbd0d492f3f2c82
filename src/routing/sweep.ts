import { QUANTA } from '../base/limits.js';
import { Disc } from '../level/collider.js';
import type { Obstacles } from './lattice.js';

/** A disc that the pilot slides about to try ways out. */
export class Sweep extends Disc {
  private readonly end = new Disc();

  constructor(private readonly obstacles: Obstacles) {
    super();
  }

  set(disc: Disc): this {
    this.x = disc.x;
    this.y = disc.y;
    this.toX = disc.toX;
    this.toY = disc.toY;
    this.radius = disc.radius;
    this.layer = disc.layer;
    return this;
  }

  isClear(): boolean {
    return this.passesWalls() && !this.obstacles.blockers.stops(this);
  }

  passesWalls(): boolean {
    return this.obstacles.collider.isClear(this);
  }

  /** Whether the disc has room at (toX, toY). */
  fitsAtEnd(): boolean {
    const { end } = this;
    end.x = this.toX;
    end.y = this.toY;
    end.radius = this.radius + 2 / QUANTA - 1e-8;
    end.layer = this.layer;
    return this.obstacles.collider.fits(end);
  }
}
