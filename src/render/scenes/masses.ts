// A scene for each built-in movement class.
import type { Graphics } from 'pixi.js';
import { TILE, cellCentre, seededRandom, type Random, type Vector } from '../../../scenes/index.js';
import {
  HordeMovement,
  PedestrianMovement,
  SwarmMovement,
  TrafficMovement,
  WildlifeMovement,
  type CrowdActor,
} from '../../index.js';
import { SteeredPlayer } from './player.js';
import { emptyGrid, paintBox, paintDisc } from './sketch.js';
import { layStreets, parkAlong } from './streets.js';
import type { DemoScene } from './types.js';

export const MASS_GROUP = 'Mass movement';
const PAVING = 0x252e3d;

export const OWN_SPEED: DemoScene['overrides'] = {
  speed: 'Each kind has its own speed. This reaches only agents that you spawn.',
};
const SELF_STEERED = 'The movement class decides this for itself. This reaches only agents that have an order.';
const OWN_STEERING: DemoScene['overrides'] = {
  ...OWN_SPEED,
  acceleration: SELF_STEERED,
  deceleration: SELF_STEERED,
  turnRate: SELF_STEERED,
  avoidanceStrength: SELF_STEERED,
};

/** Packed x, y, z in a sunflower pattern between two radii, but for those in walls. */
function scatter(crowd: CrowdActor, centre: Vector, count: number, inner: number, outer: number): number[] {
  return Array.from({ length: count }, (_, k) => {
    const radius = Math.sqrt(inner ** 2 + ((outer ** 2 - inner ** 2) * (k + 0.5)) / count);
    const [x, y] = [centre.x + radius * Math.cos(2.39996 * k), centre.y + radius * Math.sin(2.39996 * k)];
    return crowd.isBlocked({ x, y }) ? [] : [x, y, 0];
  }).flat();
}

/** Deals packed places out to kinds. */
function spawnMixed(crowd: CrowdActor, xyz: number[], kinds: number[]): void {
  kinds.forEach((kind, k) =>
    crowd.spawnAgents(
      xyz.filter((_, at) => Math.floor(at / 3) % kinds.length === k),
      kind,
    ),
  );
}

function drawPath(graphics: Graphics, [first, ...rest]: readonly Vector[]): void {
  graphics.moveTo(first.x, first.y);
  for (const { x, y } of rest) graphics.lineTo(x, y);
}

/** A fenced square of `side` tiles with boulders in it, and none near its middle, which it returns. */
function addBoulderField(crowd: CrowdActor, side: number, boulders: number, random: Random): Vector {
  const grid = emptyGrid(side, side);
  for (let k = 0; k < boulders; k++) {
    paintDisc(grid, true, { x: random.integer(0, side), y: random.integer(0, side) }, 1.5 + 2.5 * random.next());
  }
  paintDisc(grid, false, { x: side / 2, y: side / 2 }, 8);
  crowd.addWallGrid(grid, { border: true });
  return cellCentre(side / 2, side / 2);
}

const horde: DemoScene = {
  id: 'horde',
  title: 'Horde',
  group: MASS_GROUP,
  description: 'A horde finds its way round the ruins and surrounds you.',
  overrides: { ...OWN_SPEED, radius: 'The orange runners have their own size.' },
  setUp(context) {
    const { crowd } = context;
    const grid = emptyGrid(160, 160);
    const random = seededRandom(3);
    for (let y = 3; y < 150; y += 22) {
      for (let x = 3; x < 150; x += 22) {
        const corner = { x: x + random.integer(2, 8), y: y + random.integer(2, 8) };
        const open = random.pick([0, 1, 2, 3]);
        paintBox(grid, true, corner, 11, 11);
        paintBox(
          grid,
          false,
          { x: corner.x + Number(open !== 0), y: corner.y + Number(open !== 1) },
          9 + Number(open % 2 === 0),
          9 + (open % 2),
        );
      }
    }
    const middle = cellCentre(80, 80);
    paintDisc(grid, false, { x: 80, y: 80 }, 2);
    crowd.addWallGrid(grid);
    const movement = new HordeMovement();
    const walker = crowd.defineKind({ movement, speed: 80, speedVariation: 0.3, team: 6 });
    const runner = crowd.defineKind({ movement, speed: 170, speedVariation: 0.2, radius: 12, team: 1 });
    spawnMixed(crowd, scatter(crowd, middle, 3000, 800, 3600), [walker, walker, walker, walker, runner]);
    return { ...new SteeredPlayer(context, middle).run(1500), hasChase: true };
  },
};

const swarm: DemoScene = {
  id: 'swarm',
  title: 'Swarm',
  group: MASS_GROUP,
  description: 'The blue flock circles you, over the rocks; the others keep to their roosts.',
  overrides: {
    ...OWN_STEERING,
    radius: 'The birds have their own size. This reaches only agents that you spawn.',
    wallCollision: 'The flocks fly over walls either way.',
  },
  setUp(context) {
    const { crowd } = context;
    const middle = addBoulderField(crowd, 120, 40, seededRandom(2));
    const roosts = [-1, 1].map((side) => ({ x: middle.x + side * 1000, y: middle.y - side * 600 }));
    [undefined, ...roosts].forEach((target, team) => {
      const movement = new SwarmMovement({ target, orbitRadius: target ? 350 : 500, spacing: 22 });
      const kind = crowd.defineKind({ movement, speed: 300, speedVariation: 0.1, radius: 10, team });
      const start = { x: (target ?? middle).x + 400, y: (target ?? middle).y };
      crowd.spawnAgents(scatter(crowd, start, target ? 120 : 300, 0, target ? 220 : 350), kind);
    });
    return new SteeredPlayer(context, middle).run(1200, (graphics, pixel) => {
      graphics.lineStyle(2 * pixel, 0xffffff, 0.3);
      for (const { x, y } of roosts) graphics.drawCircle(x, y, 30);
    });
  },
};

const traffic: DemoScene = {
  id: 'traffic',
  title: 'Traffic',
  group: MASS_GROUP,
  description: 'Cars queue, take turns at junctions, and stop for you.',
  overrides: OWN_STEERING,
  setUp(context) {
    const { crowd } = context;
    const [cols, rows, block] = [7, 5, 16 * TILE];
    const roundabout = { x: 3, y: 2 };
    const { straights, turns } = layStreets({ cols, rows, block, roundabout });
    const lanes = [...straights, ...turns];
    const grid = emptyGrid(16 * cols, 16 * rows);
    for (let y = 0; y < rows - 1; y++) {
      for (let x = 0; x < cols - 1; x++) paintBox(grid, true, { x: 16 * x + 3, y: 16 * y + 3 }, 10, 10);
    }
    paintDisc(grid, false, { x: 16 * roundabout.x - 0.5, y: 16 * roundabout.y - 0.5 }, 7);
    crowd.addWallGrid(grid);
    const movement = new TrafficMovement({ lanes });
    const kinds = [0, 1, 2, 3, 4].map((team) => crowd.defineKind({ movement, speed: 190, speedVariation: 0.15, team }));
    spawnMixed(crowd, parkAlong(straights, 220), kinds);
    const start = { x: roundabout.x * block, y: roundabout.y * block };
    return new SteeredPlayer(context, start).run(950, (graphics) => {
      graphics.lineStyle(44, PAVING);
      for (const { points } of lanes) drawPath(graphics, points);
    });
  },
};

const pedestrians: DemoScene = {
  id: 'pedestrians',
  title: 'Pedestrians',
  group: MASS_GROUP,
  description: 'People stroll between the ringed places, pause there, and keep right.',
  overrides: OWN_SPEED,
  setUp(context) {
    const { crowd } = context;
    const width = 220;
    const polar = (turns: number, radius: number): Vector => ({
      x: 1.4 * radius * Math.cos(2 * Math.PI * turns),
      y: radius * Math.sin(2 * Math.PI * turns),
    });
    const ring = (radius: number): Vector[] => Array.from({ length: 13 }, (_, k) => polar(k / 12, radius));
    const spokes = [0, 1, 2, 3, 4, 5].map((k) => [polar(k / 6, 450), polar(k / 6, 1400)]);
    const paths = [ring(450), ring(1000), ...spokes];
    const places = [...spokes.map(([, tip]) => tip), ...[0, 1, 2, 3, 4, 5].map((k) => polar((k + 0.5) / 6, 1000))];
    // On a screen y runs down, which swaps the sides.
    const walkways = paths.map((points) => ({ points, width }));
    const movement = new PedestrianMovement({ walkways, places, side: 'left', placeRadius: 250 });
    const kinds = [0, 2, 3, 5].map((team) => crowd.defineKind({ movement, speed: 80, speedVariation: 0.25, team }));
    const random = seededRandom(5);
    const starts = Array.from({ length: 500 }, (_, k) => {
      const { x, y } = polar(k / 125, (k % 3 === 0 ? 440 : 980) + random.integer(-70, 70));
      return [x + random.integer(-40, 40), y, 0];
    });
    spawnMixed(crowd, starts.flat(), kinds);
    return new SteeredPlayer(context, { x: 0, y: 0 }).run(1250, (graphics, pixel) => {
      graphics.lineStyle(width, PAVING);
      for (const path of paths) drawPath(graphics, path);
      graphics.lineStyle(0).beginFill(PAVING);
      for (const { x, y } of paths.flat()) graphics.drawCircle(x, y, width / 2);
      graphics.endFill().lineStyle(2 * pixel, 0xffffff, 0.3);
      for (const { x, y } of places) graphics.drawCircle(x, y, 30);
    });
  },
};

const wildlife: DemoScene = {
  id: 'wildlife',
  title: 'Wildlife',
  group: MASS_GROUP,
  description: 'Herds graze and wander. Walk up to one and it bolts, then calms down.',
  overrides: { ...OWN_SPEED, radius: 'The orange cattle have their own size.' },
  setUp(context) {
    const { crowd } = context;
    const middle = addBoulderField(crowd, 150, 45, seededRandom(4));
    const deer = crowd.defineKind({
      movement: new WildlifeMovement({ fleeDistance: 500 }),
      speed: 340,
      speedVariation: 0.1,
      team: 2,
    });
    const calm = new WildlifeMovement({ fleeDistance: 250, herdRadius: 280, grazeSeconds: 7 });
    const cattle = crowd.defineKind({ movement: calm, speed: 150, speedVariation: 0.1, radius: 22, team: 1 });
    for (let herd = 0; herd < 10; herd++) {
      const [angle, away] = [(2 * Math.PI * herd) / 10, herd % 2 ? 2000 : 1000];
      const centre = { x: middle.x + away * Math.cos(angle), y: middle.y + away * Math.sin(angle) };
      crowd.spawnAgents(scatter(crowd, centre, 30, 0, 250), herd % 4 === 2 ? cattle : deer);
    }
    return new SteeredPlayer(context, middle).run(1400);
  },
};

export const MASS_SCENES = [horde, swarm, traffic, pedestrians, wildlife];
