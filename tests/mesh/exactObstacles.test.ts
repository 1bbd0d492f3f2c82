import { describe, expect, it } from 'vitest';
import { blockAround, groundBetween, quad, rect, spot } from '../../scenes/meshes.js';
import { CrowdActor } from '../../src/index.js';
import { expectNear, lengthOf, MODES, RADIUS, Site, STEP } from './support.js';

const EXACT = { exact: true };
const [WEST, CENTRE, EAST] = [spot(-5, 0, 0.1), spot(0, 0, 0), spot(5, 0, 0.1)];
const CIRCLE = { x: 0, y: 0, radius: 1.5 };
/** Open towards -x, with a hollow from x = -2 to 1 and z = -1 to 1. */
const CUP = { points: [-2, -2, 2, -2, 2, 2, -2, 2, -2, 1, 1, 1, 1, -1, -2, -1] };

const fromRect = ({ minX, minY, maxX, maxY }, { x, z }) =>
  Math.hypot(Math.max(minX - x, 0, x - maxX), Math.max(minY - z, 0, z - maxY));
const BOX = rect(-1.13, -0.87, 1.05, 1.21);
const CUP_PARTS = [rect(-2, -2, 2, -1), rect(1, -2, 2, 2), rect(-2, 1, 2, 2)];

describe.each([
  ['the plane', undefined],
  ['a mesh', quad(-15, -15, 15, 15)],
])('exact obstacles on %s', (_, mesh) => {
  describe.each(MODES)('with %s', (navigationMode) => {
    const newSite = (config = {}) => new Site(mesh, { navigationMode, ...config });

    it.each([
      ['rectangle', BOX, (at) => fromRect(BOX, at), 10.4],
      ['circle', CIRCLE, (at) => groundBetween(at, CENTRE) - CIRCLE.radius, 10.6],
      ['concave polygon', CUP, (at) => Math.min(...CUP_PARTS.map((part) => fromRect(part, at))), 11.5],
    ])('are walked round by the true outline of a %s, until they are removed', (_, shape, clearance, shortest) => {
      const site = newSite({ nearWallCost: 0 });
      const remove = site.crowd.addObstacle(shape, EXACT);
      expect(site.crowd.getWallTiles()).toHaveLength(0);
      const track = site.walk(site.add(WEST), EAST);
      expect(Math.min(...track.map(clearance))).toBeGreaterThan(RADIUS - 0.02);
      expect(lengthOf(track)).toBeLessThan(1.05 * shortest);
      remove();
      expect(lengthOf(site.walk(0, WEST))).toBeLessThan(10.1);
    });

    it('leave the hollow of a concave polygon free', () => {
      const site = newSite();
      site.crowd.addObstacle(CUP, EXACT);
      expect(site.passes(EAST, spot(0.6, 0, 0))).toBe(true);
    });

    /** A pen 6 wide, turned about a point near the origin, with a gap in the side that faces its own +x. */
    function leavesPen(degrees: number, gap: number) {
      const [cos, sin] = [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
      const at = (x: number, z: number) => spot(0.07 + x * cos - z * sin, 0, 0.13 + x * sin + z * cos);
      const site = newSite();
      for (const [left, near, right, far] of [
        [-3, -3, 3, -2.5],
        [-3, 2.5, 3, 3],
        [-3, -3, -2.5, 3],
        [2.5, -3, 3, -gap / 2],
        [2.5, gap / 2, 3, 3],
      ]) {
        const corners = [at(left, near), at(right, near), at(right, far), at(left, far)];
        site.crowd.addObstacle({ points: corners.flatMap(({ x, z }) => [x, z]) }, EXACT);
      }
      return site.passes(at(0, 1), at(6, -1));
    }

    it.each([0, 17, 30, 45, 112])(
      'pass a gap at %i° a quarter of a radius wider than the agent, and none narrower than it',
      (degrees) => {
        expect([leavesPen(degrees, 2.25 * RADIUS), leavesPen(degrees, 1.9 * RADIUS)]).toEqual([true, false]);
      },
    );

    it('pass such a gap between two circles', () => {
      const site = newSite({ nearWallCost: 0 });
      for (const side of [-1, 1]) site.crowd.addObstacle({ x: 0, y: side * (3 + 1.125 * RADIUS), radius: 3 }, EXACT);
      expect(lengthOf(site.walk(site.add(WEST), EAST))).toBeLessThan(10.3);
    });

    it('turn agents that are already walking', () => {
      const site = newSite();
      site.group(blockAround(spot(-7, 0, 0), 2, 3), spot(7, 0, 0));
      site.run(0.5);
      site.crowd.addObstacle(CUP, EXACT);
      site.settle();
      for (const at of site.places()) expectNear(at, spot(7, 0, 0), 1.5);
    });

    it('go on bit for bit after a restore, which can remove them', () => {
      const site = newSite();
      site.crowd.addObstacle(CIRCLE, EXACT);
      site.crowd.addObstacle({ points: [3, -1, 4, 0.5, 2.5, 2] }, EXACT);
      site.group(blockAround(WEST, 3, 3), spot(8, 0, 0));
      site.run(1);
      const copy = CrowdActor.restore(site.crowd.save());
      for (let tick = 0; tick < 90; tick++) {
        for (const crowd of [site.crowd, copy]) {
          if (tick === 45) crowd.getObstacleRemovers()[0]();
          crowd.simTick(STEP);
        }
        expect(copy.hash(), `tick ${tick}`).toBe(site.crowd.hash());
      }
      expect([CENTRE, spot(3.2, 0, 0.5)].map((at) => copy.isBlocked(at))).toEqual([false, true]);
    });
  });

  it('answer queries by their outline', () => {
    const { crowd } = new Site(mesh);
    crowd.addObstacle(CIRCLE, EXACT);
    expect([1.03, 1.09].map((side) => crowd.isBlocked(spot(side, 0, side)))).toEqual([true, false]);
    expectNear(crowd.raycastWalls(spot(-3, 0, -4), CENTRE), spot(-1.08, 0, -1.44), 0.04);
    expect(groundBetween(crowd.getNearestWalkable(spot(0.6, 0, 0.8)), CENTRE)).toBeCloseTo(1.8, 1);
  });

  it.each(['idle', 'holding', 'frozen'])('put out an agent under a new one, %s, by the nearest way', (state) => {
    const site = new Site(mesh);
    site.add(spot(0.7, 0, 0.2));
    if (state === 'holding') site.crowd.setAgentsHold([0], true);
    if (state === 'frozen') site.crowd.setAgentSpeed(0, 0);
    site.tick();
    site.crowd.addObstacle(BOX, EXACT);
    site.run(2);
    expectNear(site.place(0), spot(BOX.maxX + RADIUS, 0, 0.2));
  });

  it('stop any knock-back, however thin they are', () => {
    const site = new Site(mesh);
    site.crowd.addObstacle(rect(0, -14, 0.01, 14), EXACT);
    site.crowd.addAgentsImpulse([site.add(WEST)], spot(500, 0, 0));
    site.run(1, () => expect(site.place(0).x).toBeLessThan(0.02 - RADIUS));
  });

  it('leave one that overlaps them standing when they are removed', () => {
    const { crowd } = new Site(mesh);
    const [remove] = [CIRCLE, BOX].map((shape) => crowd.addObstacle(shape, EXACT));
    remove();
    remove();
    expect([CENTRE, spot(1.3, 0, 0)].map((at) => crowd.isBlocked(at))).toEqual([true, false]);
  });
});

it('walls and gates stop the right teams while hundreds of exact obstacles come and go', () => {
  const crowd = new CrowdActor();
  const placeOf = (k) => ({ x: 100 * (k % 17) - 800, y: 100 * Math.floor(k / 17) - 800 });
  const standing = new Map();
  for (let turn = 0; turn < 900; turn++) {
    const k = (turn * 37) % 289;
    const openTo = k % 3 === 0 ? { teams: [1] } : undefined;
    if (standing.has(k)) standing.get(k)();
    if (!standing.delete(k)) standing.set(k, crowd.addObstacle({ ...placeOf(k), radius: 20 }, { exact: true, openTo }));
    for (const asked of [k, (turn * 11) % 289]) {
      const [from, to] = [-45, 45].map((by) => ({ x: placeOf(asked).x + by, y: placeOf(asked).y }));
      const stops = (team) => crowd.raycastWalls(from, to, { team }) !== undefined;
      expect([stops(0), stops(1)]).toEqual([standing.has(asked), standing.has(asked) && asked % 3 !== 0]);
    }
  }
});

describe.each(MODES)("with %s, moving a tile level's only exact obstacle by turns with orders", (navigationMode) => {
  const goalOf = (index) => ({ x: 500, y: 80 * index - 200 });

  /** Six agents behind a wall are on their way, and then each is sent elsewhere. `between` is called after each move. */
  function reorder(between) {
    let crowd = new CrowdActor({ navigationMode });
    crowd.addObstacle({ x: 200, y: -400, width: 40, height: 800 });
    crowd.spawnAgentGrid({ x: 0, y: 0 }, 1, 6, 60);
    for (let index = 0; index < 6; index++) crowd.setAgentTarget(index, { x: 800, y: 100 * index });
    for (let tick = 0; tick < 30; tick++) crowd.simTick(STEP);
    for (let index = 0; index < 6; index++) {
      crowd.getObstacleRemovers()[1]?.();
      crowd.setAgentTarget(index, goalOf(index));
      crowd.addObstacle({ x: 350, y: 40 * index, radius: 50 }, EXACT);
      crowd = between(crowd);
    }
    for (let tick = 0; tick < 20 / STEP; tick++) crowd.simTick(STEP);
    return crowd;
  }

  it('brings everybody to their goal', () => {
    const places = reorder((crowd) => crowd).getAgentPositions();
    for (let index = 0; index < 6; index++)
      expect(Math.hypot(places[3 * index] - goalOf(index).x, places[3 * index + 1] - goalOf(index).y)).toBeLessThan(15);
  });

  it('goes the same way when the crowd is questioned, or saved and restored, in between', () => {
    const expected = reorder((crowd) => crowd).hash();
    expect(reorder((crowd) => (crowd.getAgentPath(0), crowd.getAgentDistances([5]), crowd)).hash()).toBe(expected);
    expect(reorder((crowd) => CrowdActor.restore(crowd.save())).hash()).toBe(expected);
  });
});
