// What holds for the swarm, traffic, pedestrian and wildlife classes alike.
import { describe, expect, it } from 'vitest';
import {
  CrowdActor,
  CrowdError,
  PedestrianMovement,
  SwarmMovement,
  TrafficMovement,
  WildlifeMovement,
  type Movement,
} from '../../src/index.js';
import { apart, block, DT, run, spots } from './classRuns.js';

/** A square with a road across it, at some scale. */
const roads = (scale: number) =>
  [
    [-400, 0, 400, 0, 400, 400, -400, 400, -400, 0],
    [0, 400, 0, -300, 400, -300, 400, 0],
  ].map((xy) => ({
    points: Array.from({ length: xy.length / 2 }, (_, k) => ({ x: scale * xy[2 * k], y: scale * xy[2 * k + 1] })),
  }));

const CLASSES: Record<string, (scale: number) => Movement> = {
  swarm: () => new SwarmMovement(),
  wildlife: () => new WildlifeMovement(),
  'pedestrians on walkways': (scale) => new PedestrianMovement({ walkways: roads(scale) }),
  'pedestrians in the open': () => new PedestrianMovement(),
  'traffic on lanes': (scale) => new TrafficMovement({ lanes: roads(scale) }),
  'traffic without lanes': () => new TrafficMovement(),
};

function start(movement: Movement, unitScale = 1) {
  const crowd = new CrowdActor({ detailDistance: 400 * unitScale }, { unitScale });
  crowd.setPlayers([{ position: { x: -200 * unitScale, y: 200 * unitScale } }]);
  const kind = crowd.defineKind({ name: 'subject', movement, speedVariation: 0.2 });
  crowd.spawnAgents(
    block(-340, 0, 12, 2, 60).map((value) => value * unitScale),
    kind,
  );
  return crowd;
}

describe.each(Object.entries(CLASSES))('%s', (_, create) => {
  it('goes on bit for bit after a restore, with a new instance or a shared one', () => {
    const movement = create(1);
    const crowd = start(movement);
    run(crowd, 7.3);
    const copies = [movement, create(1)].map((subject) => CrowdActor.restore(crowd.save(), { movements: { subject } }));
    const before = spots(crowd);
    for (let tick = 1; tick <= 600; tick++) {
      for (const each of [crowd, ...copies]) each.simTick(DT);
      if (tick % 60 === 0) for (const copy of copies) expect(copy.hash(), `tick ${tick}`).toBe(crowd.hash());
    }
    expect(Math.max(...spots(crowd).map((one, k) => apart(one, before[k])))).toBeGreaterThan(100);
  });

  it('moves the same way at another unitScale', () => {
    // A power of two scales every float exactly, so even a chaotic flock must agree.
    const scale = 1 / 128;
    const [usual, small] = [start(create(1)), start(create(scale), scale)];
    for (const crowd of [usual, small]) run(crowd, 10);
    const expected = usual.getAgentPositions();
    small.getAgentPositions().forEach((value, k) => expect(value / scale).toBeCloseTo(expected[k], 0));
  });

  it('obeys an order, and then moves by itself again', () => {
    const crowd = start(create(1));
    run(crowd, 2);
    const goal = { x: -900, y: -500 };
    crowd.setAgentsTarget([0], goal);
    for (let tick = 0; tick < 1800 && !crowd.getAgentSettled([0])[0]; tick++) crowd.simTick(DT);
    expect(apart(spots(crowd)[0], goal)).toBeLessThan(20);
    let furthest = 0;
    run(crowd, 20, ([first]) => (furthest = Math.max(furthest, apart(first, goal))), 30);
    expect(furthest).toBeGreaterThan(50);
  });
});

describe('bad options', () => {
  const point = { x: 0, y: 0 };
  const far = { x: 1e8, y: 0 };
  it.each<[new (options: any) => Movement, unknown, RegExp]>([
    [SwarmMovement, null, /options must be an object/],
    [SwarmMovement, { hieght: 3 }, /one of .*height.*"hieght"/],
    [SwarmMovement, { orbitRadius: 0 }, /options.orbitRadius must be above 0/],
    [SwarmMovement, { target: { x: 1 } }, /options.target.y must be a finite number/],
    [SwarmMovement, { target: { x: 1, y: 0, z: 5 } }, /options.target.z must be left out/],
    [WildlifeMovement, { walkPace: 2 }, /options.walkPace must be from 0 to 1/],
    [WildlifeMovement, { calmSeconds: '4' }, /options.calmSeconds must be a finite number/],
    [PedestrianMovement, { side: 'middle' }, /options.side must be one of left, right/],
    [PedestrianMovement, { places: point }, /options.places must be an array/],
    [PedestrianMovement, { walkways: [{ points: [point, far], width: -1 }] }, /options.walkways\[0\].width/],
    [TrafficMovement, { lanes: [{ points: [point, point] }] }, /different places in options.lanes\[0\].points/],
    [TrafficMovement, { lanes: [{ points: [point, { x: NaN, y: 0 }] }] }, /options.lanes\[0\].points\[1\].x/],
    [TrafficMovement, { lanes: [{ points: [point, far] }] }, /options.lanes are past the limit/],
    [TrafficMovement, { atEnd: 'turn' }, /options.atEnd must be one of remove, stop/],
  ])('are refused by name (%#)', (Class, options, message) => {
    const crowd = new CrowdActor();
    const define = () => crowd.defineKind({ movement: new Class(options) });
    expect(define).toThrow(CrowdError);
    expect(define).toThrow(message);
    expect(crowd.defineKind()).toBe(0);
  });
});
