import { describe, expect, it } from 'vitest';
import { getDebugDraw } from '../../src/debug/index.js';
import { CrowdActor, type CrowdConfig } from '../../src/index.js';
import { addWalls, at, distance, expectRefusal, pointOf, run } from '../actor/support.js';

const FLAGS = [
  'drawWalls',
  'drawAgents',
  'showSlots',
  'showNavGoals',
  'showVelocity',
  'showFlowField',
  'showAStarPaths',
];
const GOAL = { x: 500, y: 20 };

function scene(config: Partial<CrowdConfig>, hasWall = true) {
  const crowd = new CrowdActor(config);
  if (hasWall) addWalls(crowd, 5, -2, 5, 2);
  crowd.spawnAgents([0, 20, 7, -300, 0, 0]);
  crowd.setAgentTarget(0, GOAL);
  run(crowd, 0.5);
  return crowd;
}

const shapesOf = (crowd: CrowdActor) => Object.values(getDebugDraw(crowd)).flat();

describe('getDebugDraw', () => {
  it.each(FLAGS)('draws %s alone as soon as its flag is on', (flag) => {
    const crowd = scene({ navigationMode: flag === 'showAStarPaths' ? 'aStar' : 'flowField' });
    expect(getDebugDraw(crowd)).toEqual({ lines: [], circles: [], boxes: [] });
    crowd.config[flag] = true;
    expect(new Set(shapesOf(crowd).map(({ overlay }) => overlay))).toEqual(new Set([flag]));
    expect(JSON.parse(JSON.stringify(getDebugDraw(crowd.crowd)))).toEqual(getDebugDraw(crowd));
  });

  it('puts shapes where things are', () => {
    const crowd = scene({ drawWalls: true, drawAgents: true, showSlots: true, showNavGoals: true, showVelocity: true });
    const { boxes, circles, lines } = getDebugDraw(crowd);
    const of = (flag: string) => circles.filter(({ overlay }) => overlay === flag);
    expect(boxes).toHaveLength(5);
    expect(boxes[0]).toMatchObject({ minX: 200, minY: -80, maxX: 240, maxY: -40 });
    expect(of('drawAgents')).toMatchObject([
      { x: at(crowd).x, radius: 15, height: 7 },
      { x: -300, y: 0 },
    ]);
    expect(of('showSlots')).toMatchObject([GOAL, { x: -300, y: 0 }]);
    expect(of('showNavGoals')).toMatchObject([GOAL]);
    const velocity = pointOf(crowd.getAgentVelocities());
    expect(lines).toHaveLength(1);
    expect((lines[0].toY - lines[0].fromY) / (lines[0].toX - lines[0].fromX)).toBeCloseTo(velocity.y / velocity.x, 3);
  });

  it.each([true, false])('draws a path from the agent to its goal, with a wall: %s', (hasWall) => {
    const crowd = scene({ navigationMode: 'aStar', showAStarPaths: true }, hasWall);
    const { lines } = getDebugDraw(crowd);
    const starts = lines.map(({ fromX: x, fromY: y }) => ({ x, y }));
    const ends = lines.map(({ toX: x, toY: y }) => ({ x, y }));
    expect(Math.min(...starts.map((start) => distance(start, at(crowd))))).toBeLessThan(1);
    expect(Math.min(...ends.map((end) => distance(end, GOAL)))).toBeLessThan(20);
    expect(ends.some((end) => crowd.isBlocked(end))).toBe(false);
  });

  it('draws the flow towards the goal in the open', () => {
    const { lines } = getDebugDraw(scene({ showFlowField: true }, false));
    expect(lines.length).toBeGreaterThan(0);
    for (const { fromX, fromY, toX, toY } of lines)
      expect(distance({ x: toX, y: toY }, GOAL)).toBeLessThan(distance({ x: fromX, y: fromY }, GOAL));
  });

  it.each(['flowField', 'aStar'] as const)('never changes the simulation, with %s', (navigationMode) => {
    const plain = scene({ navigationMode });
    const watched = scene({ navigationMode, ...Object.fromEntries(FLAGS.map((flag) => [flag, true])) });
    run(plain, 0.5);
    run(watched, 0.5, () => getDebugDraw(watched));
    expect(watched.hash()).toBe(plain.hash());
  });

  it('is in world units on the ground plane', () => {
    const crowd = new CrowdActor({ drawAgents: true, drawWalls: true }, { upAxis: 'y', unitScale: 0.5 });
    crowd.spawnAgent({ x: 1, y: 2, z: 3 });
    crowd.addWallTile(2, 3);
    expect(getDebugDraw(crowd)).toMatchObject({
      circles: [{ x: 1, y: 3, height: 2, radius: 7.5 }],
      boxes: [{ minX: 40, minY: 60, maxX: 60, maxY: 80 }],
    });
  });

  it('refuses what is not a crowd', () => expectRefusal(() => getDebugDraw({} as any), /^crowd must be/));
});
