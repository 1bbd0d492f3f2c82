import { checkChoice, checkInteger, checkObject, checkPositive } from '../../base/checks.js';
import { Movement } from '../movement.js';
import type { MoveContext, Vector2 } from '../types.js';
import { HELD_UP, OpenWalker, PAUSE, type Walker, WalkwayWalker } from './pedestrianWalkers.js';
import { Walkways, type WalkwayShape } from './pedestrianWalkways.js';
import { PerScale, readList, readNumbers, readPath, readPlace } from './tuning.js';

export interface Walkway {
  /** Its centre line, on the ground plane. */
  points: readonly Vector2[];
  /** Default: `walkwayWidth`. */
  width?: number;
}

export interface PedestrianOptions {
  /** Two-way paths, joined wherever they cross or one ends on another. Without them, it walks on open ground. */
  walkways?: readonly Walkway[];
  /** Where it goes and pauses. Default: the walkways' ends, bends and crossings. */
  places?: readonly Vector2[];
  /** Default 160. */
  walkwayWidth?: number;
  /** It stops within this distance of a place, so that those who pause there spread out. Default 150. */
  placeRadius?: number;
  /** With neither walkways nor places: how far it strolls from where it began. Default 600. */
  range?: number;
  /** The mean length of a pause; 0 is none. Default 4. */
  pauseSeconds?: number;
  /** Left is toward +y when walking along +x. Default `'right'`. */
  side?: 'left' | 'right';
}

const RULES = {
  walkwayWidth: { fallback: 160, scales: true, isPositive: true },
  placeRadius: { fallback: 150, scales: true },
  range: { fallback: 600, scales: true },
  pauseSeconds: { fallback: 4 },
};

// Animations.
const WALKING = 0;
const PAUSING = 1;

/** Seconds of getting nowhere, at under `CRAWL` of the pace it wants, after which it goes somewhere else. */
const PATIENCE = 3;
const CRAWL = 0.25;

/** Strolls from place to place, pauses, and keeps to one side. Plays animations 0 and 1: walk and stand. */
export class PedestrianMovement extends Movement {
  override stateFloats = 6;
  private readonly walkers: PerScale<{ walker: Walker; pauseSeconds: number }>;

  constructor(options: PedestrianOptions = {}) {
    super();
    const settingsAt = readNumbers(options, RULES, ['walkways', 'places', 'side']);
    const { walkways = [], places = [], side = 'right' } = options;
    const shapes = readList(walkways, 'options.walkways', readWalkway);
    const spots = readList(places, 'options.places', readPlace);
    const sign = checkChoice(side, 'options.side', ['left', 'right']) === 'left' ? 1 : -1;
    this.walkers = new PerScale((unitScale) => {
      const { walkwayWidth, placeRadius, range, pauseSeconds } = settingsAt(unitScale);
      const settings = { placeRadius, range, side: sign };
      if (shapes.length === 0) return { walker: new OpenWalker(spots, settings), pauseSeconds };
      return { walker: new WalkwayWalker(new Walkways(shapes, spots, walkwayWidth), settings), pauseSeconds };
    });
  }

  override prepare(unitScale: number): void {
    this.walkers.at({ unitScale });
  }

  override move(m: MoveContext): void {
    const stroll = this.walkers.at(m);
    const { walker } = stroll;
    const isLost = m.isFirstMove || m.getState(HELD_UP) > PATIENCE;
    if (isLost) walker.begin(m);
    else if (m.getState(PAUSE) > m.deltaSeconds) return goOnPausing(m, walker);
    if (isLost || m.getState(PAUSE) > 0) {
      const place = this.choosePlace(m, walker.placeCount);
      walker.setOff(m, checkInteger(place, 'What choosePlace returns', 0, walker.placeCount - 1));
      m.setState(PAUSE, 0);
      m.setState(HELD_UP, 0);
    }
    if (!walker.walk(m)) return beginPause(m, stroll);
    noteProgress(m);
    if (!m.isNear) followAtDistance(m);
  }

  /** The number of the place to go to next, from 0 to `count` - 1. */
  protected choosePlace(m: MoveContext, count: number): number {
    return Math.floor(m.random() * count) | 0;
  }
}

function readWalkway(walkway: Walkway, name: string): WalkwayShape {
  const { points, width } = checkObject(walkway, name, ['points', 'width']);
  return {
    points: readPath(points, `${name}.points`),
    width: width === undefined ? undefined : checkPositive(width, `${name}.width`),
  };
}

function beginPause(m: MoveContext, { pauseSeconds }: { pauseSeconds: number }): void {
  // Above 0 even without a pause, as the end of one is what sends it on.
  m.setState(PAUSE, Math.max(pauseSeconds * (0.5 + m.random()), 1e-6));
  if (pauseSeconds > 0) m.setAnimation(PAUSING);
}

function goOnPausing(m: MoveContext, walker: Walker): void {
  walker.stand(m);
  m.setState(PAUSE, m.getState(PAUSE) - m.deltaSeconds);
}

/** Far agents pass through each other. This keeps those who go the same way in single file instead. */
function followAtDistance(m: MoveContext): void {
  const { radius, predictedMovement: wanted } = m;
  const near = m.neighbours(3 * radius, 2);
  const squared = wanted.x * wanted.x + wanted.y * wanted.y;
  for (let k = 0; k < near.count; k++) {
    const isAhead = (near.x[k] - m.x) * wanted.x + (near.y[k] - m.y) * wanted.y > 0;
    const share = (near.velocityX[k] * wanted.x + near.velocityY[k] * wanted.y) / squared;
    if (!isAhead || !(share > 0.3) || near.distance[k] > 1.2 * (radius + near.radius[k])) continue;
    const slowed = Math.min(Math.max(0.85 * share, 0.5), 1);
    wanted.x *= slowed;
    wanted.y *= slowed;
    return;
  }
}

function noteProgress(m: MoveContext): void {
  const { velocity, predictedMovement: wanted } = m;
  const isHeldUp = velocity.x * wanted.x + velocity.y * wanted.y < CRAWL * (wanted.x * wanted.x + wanted.y * wanted.y);
  m.setState(HELD_UP, Math.max(m.getState(HELD_UP) + (isHeldUp ? m.deltaSeconds : -m.deltaSeconds), 0));
  m.setAnimation(WALKING);
}
