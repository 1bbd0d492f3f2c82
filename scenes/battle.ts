// Set-ups and measures for the game in examples/rts.
import { query } from 'bitecs';
import { createGame, update } from '../examples/rts/game.js';
import { type Game, groundTeam, type Setup, Soldier, STATS } from '../examples/rts/state.js';
import * as api from '../src/index.js';
import { cellCentre } from './grid.js';
import { OverlapMeter } from './overlap.js';
import { DT, type Vector } from './scene.js';

/** Between the centres of the choke and of the second pass. */
const PASSES_APART = 2400;
/** An engaged unit that is faster than this is seen to slide. */
const STANDING_SPEED = 20;
/** How far behind the front a melee unit may be and still be expected to come forward: a little over a bowshot. */
const FRONT_DEPTH = 200;
/** Seconds from the first blow until the front has formed and the measuring starts, and for which it then lasts. */
const FORMING_SECONDS = 6;
const FIGHT_SECONDS = 9;
/** The armies must have met by then. */
const MAX_MARCH_SECONDS = 40;
const TICKS_PER_SAMPLE = 15;

function facingArmies(map: api.WallGrid, west: Vector, east: Vector, size: number): Setup {
  const army = ({ x, y }: Vector) => ({ camp: cellCentre(x, y), size, reserves: size });
  return { map, armies: [army(west), army(east)] };
}

/** The camps face each other through a gap of 320 in a wall 160 thick. A second gap like it lies 2,400 along the wall. */
export function chokeBattle(size = 600): Setup {
  const [cols, rows, chokeRow] = [120, 110, 35];
  const blocked = new Uint8Array(cols * rows);
  for (let row = 0; row < rows; row++) {
    const isPass = [chokeRow, chokeRow + 60].some((centre) => row >= centre - 4 && row < centre + 4);
    if (!isPass) blocked.fill(1, row * cols + 58, row * cols + 62);
  }
  return facingArmies({ cols, rows, blocked }, { x: 27, y: chokeRow }, { x: 92, y: chokeRow }, size);
}

/** `map` is the Moving AI benchmark's `Predators`. The camps are the ends of one of its scenarios. */
export function predatorsBattle(map: api.WallGrid, size = 600): Setup {
  return facingArmies(map, { x: 138, y: 404 }, { x: 207, y: 400 }, size);
}

export interface Battle {
  /** The share of engaged units that moved faster than 20, over the samples of the fight. */
  engagedMoving: number;
  /** The mean number of engaged units in those samples. */
  meanEngaged: number;
  /** Walkers that were ever more than halfway to the second pass: over 1,200 from the route between the camps. */
  strays: number;
  /** The share of the places along the front that were fought in. See `surveyFront`. */
  frontFought: number;
  /** Among walkers, as a share of the pair's summed radii. */
  overlapP99: number;
  fallen: number;
  replaced: number;
  /** When a soldier first saw a target, which ends the march. */
  marchSeconds: number;
}

const placeOf = ({ Position }: Game, unit: number): Vector => ({ x: Position.x[unit], y: Position.y[unit] });

function distanceToRoute({ x, y }: Vector, route: ArrayLike<number>): number {
  let least = Infinity;
  for (let end = 3; end < route.length; end += 3) {
    const [dx, dy] = [route[end] - route[end - 3], route[end + 1] - route[end - 2]];
    const [offX, offY] = [x - route[end - 3], y - route[end - 2]];
    const share = Math.min(1, Math.max(0, (offX * dx + offY * dy) / (dx * dx + dy * dy || 1)));
    least = Math.min(least, Math.hypot(offX - share * dx, offY - share * dy));
  }
  return least;
}

/**
 * A place along the front is a walker that is the nearest enemy in sight of some melee unit within `FRONT_DEPTH`.
 * That picks the enemy's first rank, whatever its shape. The place is fought in if an engaged melee unit has that walker
 * within its reach, whomever it is hitting. Melee units that are stuck behind their archers make places and fight in none.
 */
function surveyFront(
  game: Game,
  side: number,
  walkers: number[],
  engaged: Set<number>,
): [places: number, fought: number] {
  const { crowd, Unit, Position } = game;
  const melee = walkers.filter((unit) => Unit.side[unit] === side && Unit.role[unit] === 'melee');
  const nearest = api.getNearestEnemies(crowd, melee, FRONT_DEPTH, { team: groundTeam(1 - side), stopAtWalls: true });
  const places = [...new Set(nearest)].filter((enemy) => enemy >= 0);
  const fighters = melee.filter((unit) => engaged.has(unit));
  const isFought = (enemy: number): boolean => {
    const reach = STATS.melee.radius + STATS.melee.range + STATS[Unit.role[enemy]].radius + 1;
    const { x, y } = placeOf(game, enemy);
    return fighters.some((unit) => Math.hypot(Position.x[unit] - x, Position.y[unit] - y) <= reach);
  };
  return [places.length, places.filter(isFought).length];
}

/** Plays the march and the first 15 s of the fight. `onFightFrame` is told the milliseconds of each frame of that. */
export function measureBattle(setup: Setup, onFightFrame?: (milliseconds: number) => void): Battle {
  const game = createGame(setup);
  const { world, crowd, Unit, score } = game;
  const [west, east] = setup.armies.map(({ camp }) => camp);
  const route = api.findPath(crowd, west, east).points;
  const overlap = new OverlapMeter([]);
  const strays = new Set<number>();
  const sum = { samples: 0, engaged: 0, moving: 0, places: 0, fought: 0 };
  let [firstSight, firstBlow] = [Infinity, Infinity];

  for (let tick = 1; tick * DT < Math.min(firstBlow, MAX_MARCH_SECONDS) + FORMING_SECONDS + FIGHT_SECONDS; tick++) {
    const time = tick * DT;
    const isFighting = time >= firstBlow + FORMING_SECONDS;
    const start = performance.now();
    update(game, DT);
    if (isFighting) onFightFrame?.(performance.now() - start);
    if (tick % TICKS_PER_SAMPLE !== 0) continue;

    const soldiers = Array.from(query(world, [Soldier]));
    const walkers = soldiers.filter((unit) => Unit.role[unit] !== 'flyer');
    const states = api.getAgentOrderStates(crowd, soldiers);
    const engaged = new Set(soldiers.filter((_, k) => states[k] === api.OrderState.engaged));
    if (states.includes(api.OrderState.following)) firstSight = Math.min(firstSight, time);
    if (engaged.size > 0) firstBlow = Math.min(firstBlow, time);
    for (const unit of walkers) {
      if (distanceToRoute(placeOf(game, unit), route) > PASSES_APART / 2) strays.add(api.getAgentId(crowd, unit));
    }
    if (!isFighting) continue;

    const { Velocity } = crowd.components;
    sum.samples++;
    sum.engaged += engaged.size;
    for (const unit of engaged) if (Math.hypot(Velocity.x[unit], Velocity.y[unit]) > STANDING_SPEED) sum.moving++;
    for (const side of [0, 1]) {
      const [places, fought] = surveyFront(game, side, walkers, engaged);
      sum.places += places;
      sum.fought += fought;
    }
    const sample = new OverlapMeter(walkers.map((unit) => STATS[Unit.role[unit]].radius));
    sample.sample(walkers.flatMap((unit) => [game.Position.x[unit], game.Position.y[unit]]));
    overlap.add(sample);
  }

  api.dispose(crowd);
  return {
    engagedMoving: sum.moving / sum.engaged,
    meanEngaged: sum.engaged / sum.samples,
    strays: strays.size,
    frontFought: sum.fought / sum.places,
    overlapP99: overlap.percentile(0.99),
    fallen: score.fallen[0] + score.fallen[1],
    replaced: score.replaced[0] + score.replaced[1],
    marchSeconds: firstSight,
  };
}

/** A base and a mine, each 160 square, whose centres are 600 apart. */
export function mining(workers: number): Setup {
  const building = (x: number): api.Rect => ({ minX: x - 80, minY: 520, maxX: x + 80, maxY: 680 });
  const map = { cols: 45, rows: 30, blocked: new Uint8Array(45 * 30) };
  return { map, armies: [], economy: { base: building(600), mine: building(1200), workers } };
}

/** The loads that so many workers deliver in two minutes, as a share of what they would if each had the ground to itself. */
export function measureTrips(workers: number): number {
  const [together, alone] = [workers, 1].map((count) => {
    const game = createGame(mining(count));
    for (let tick = 0; tick < 120 / DT; tick++) update(game, DT);
    api.dispose(game.crowd);
    return game.score.gold;
  });
  return together / (workers * alone);
}
