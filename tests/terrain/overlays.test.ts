import { describe, expect, it } from 'vitest';
import { getAgentGroups, getDebugDraw } from '../../src/debug/index.js';
import { distance } from '../motion/watch.js';
import { isIn, MODES, Scene, tiles } from './support.js';

const SWAMP = tiles(5, -4, 14, 3);
const LINK = { from: { x: 0, y: 500 }, to: { x: 300, y: 500 } };

describe('overlays', () => {
  it('draw walls, gates, areas and links, for as long as they stand', () => {
    const { crowd } = new Scene({ drawWalls: true }).wall(0, 0, 0, 0);
    const removers = [
      crowd.addObstacle(tiles(0, 0, 1, 0), { openTo: { teams: [1] } }),
      crowd.addArea(tiles(-2, -1, -2, -1), { speed: 0.5 }),
      crowd.addArea(tiles(40, 0, 40, 0), { speed: 2 }),
      crowd.addLink({ ...LINK, oneWay: true }),
      crowd.addLink({ from: { x: 5, y: 6, z: 10 }, to: { x: 7, y: 8, z: 10 } }),
    ];
    const { boxes, lines, circles } = getDebugDraw(crowd);
    const of = (part: string) => boxes.filter((box) => box.part === part);
    expect(of('wall')).toMatchObject([tiles(0, 0, 0, 0)]);
    expect(of('gate')).toMatchObject([tiles(1, 0, 1, 0)]);
    expect(of('area')).toMatchObject([tiles(-2, -1, -2, -1), tiles(40, 0, 40, 0)]);
    expect(new Set(boxes.map(({ color }) => color)).size).toBe(4);
    expect(lines).toMatchObject([{ part: 'link', fromX: 0, fromY: 500, toX: 300, toY: 500 }, { height: 10 }]);
    expect(circles).toMatchObject([LINK.from, { x: 5, y: 6, height: 10 }, { x: 7, y: 8, height: 10 }]);
    removers.forEach((remove) => remove());
    expect(getDebugDraw(crowd)).toMatchObject({ boxes: [{ part: 'wall' }], lines: [], circles: [] });
  });

  const FLAGS = { drawAgents: true, showSlots: true, showNavGoals: true, showVelocity: true };
  const ROUTES = { showFlowField: true, showAStarPaths: true };

  /** Two agents with orders of their own, either side of a swamp. */
  function twoOrders(config: object) {
    const scene = new Scene(config);
    scene.crowd.addArea(SWAMP, { speed: 0.25 });
    scene.add(0, 30, { x: 800, y: 0 });
    scene.add(800, -30, { x: 0, y: 0 });
    scene.run(0.5);
    return scene;
  }

  it.each(MODES)('say which group each shape belongs to, and change nothing, with %s', (navigationMode) => {
    const scene = twoOrders({ navigationMode, ...FLAGS, ...ROUTES });
    const hash = scene.crowd.hash();
    const groups = new Set(getAgentGroups(scene.crowd));
    const shapes = Object.values(getDebugDraw(scene.crowd)).flat();
    expect(groups.size).toBe(2);
    for (const flag of [...Object.keys(FLAGS), navigationMode === 'aStar' ? 'showAStarPaths' : 'showFlowField'])
      expect(new Set(shapes.filter(({ overlay }) => overlay === flag).map(({ group }) => group)), flag).toEqual(groups);
    expect(scene.crowd.hash()).toBe(hash);
  });

  it('draw the cells of a flow field, which lead round a swamp to the goal', () => {
    const { crowd } = twoOrders({ showFlowField: true });
    const arrows = getDebugDraw(crowd).lines.filter(({ group }) => group === getAgentGroups(crowd)[0]);
    expect(arrows.length).toBeGreaterThan(200);
    expect(new Set(arrows.map(({ fromX, fromY }) => `${fromX} ${fromY}`)).size).toBe(arrows.length);
    const at = { x: 0, y: 30 };
    for (let steps = 0; steps < 100 && distance(at, { x: 800, y: 0 }) > 40; steps++) {
      const away = ({ fromX, fromY }: (typeof arrows)[0]) => Math.hypot(fromX - at.x, fromY - at.y);
      const { fromX, fromY, toX, toY } = arrows.reduce((best, arrow) => (away(arrow) < away(best) ? arrow : best));
      at.x += toX - fromX;
      at.y += toY - fromY;
      expect(isIn(SWAMP, at, 20)).toBe(false);
    }
    expect(distance(at, { x: 800, y: 0 })).toBeLessThanOrEqual(40);
  });

  it('draw the path that an agent goes on to walk', () => {
    const scene = twoOrders({ navigationMode: 'aStar', showAStarPaths: true });
    const legs = getDebugDraw(scene.crowd).lines.filter(({ group }) => group === getAgentGroups(scene.crowd)[0]);
    expect(legs.length).toBeGreaterThan(2);
    const misses = legs.map(() => Infinity);
    scene.settle(15, () => {
      const at = scene.place(0);
      legs.forEach(({ toX: x, toY: y }, k) => (misses[k] = Math.min(misses[k], distance(at, { x, y }))));
    });
    expect(Math.max(...misses)).toBeLessThan(30);
  });
});
