import { addComponent, addEntity, removeEntity } from 'bitecs';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../scenes/index.js';
import { OrderState } from '../../src/index.js';
import { distance, DT, range, Watch } from './watch.js';

function addTarget({ crowd }: Watch, x: number, y: number) {
  const entity = addEntity(crowd.world);
  addComponent(crowd.world, entity, crowd.components.Position);
  const moveTo = (toX: number, toY: number) => {
    crowd.components.Position.x[entity] = toX;
    crowd.components.Position.y[entity] = toY;
  };
  moveTo(x, y);
  return { entity, moveTo };
}

describe('chasing', () => {
  it('keeps going when ordered to a moving point every tick, with no work or memory piling up', () => {
    const random = seededRandom(11);
    const watch = new Watch();
    const { crowd } = watch;
    crowd.addWallGrid({ cols: 256, rows: 256, blocked: new Uint8Array(65536).map(() => Number(random.next() < 0.1)) });
    crowd.spawnAgentGrid({ x: 1020, y: 4820 }, 20, 10, 40);
    watch.run(1);
    let [last, walked] = [watch.places(), 0];
    const start = last;
    const chase = () => {
      crowd.setAgentsTarget(range(200), { x: 5400, y: 5000 + 60 * watch.time });
      const now = watch.places();
      now.forEach((place, k) => (walked += distance(place, last[k])));
      last = now;
    };
    watch.run(0.5, chase);
    expect(Math.min(...last.map((place, k) => distance(place, start[k])))).toBeGreaterThan(1);
    watch.run(9.5, chase);
    const half = crowd.getStats();
    watch.run(10, chase);
    expect(walked / 200 / 20).toBeGreaterThanOrEqual(75);
    expect(crowd.getStats().routeWork).toBeLessThan(3 * half.routeWork);
    expect(crowd.getFlowFieldBytes()).toBeLessThan(3 * half.flowFieldBytes);
    expect(crowd.getFlowFieldCount()).toBe(1);
  });

  it('aims at where a shuttling target is, and catches it', () => {
    const watch = new Watch();
    const target = addTarget(watch, 400, -150);
    const yAt = (time: number) => 150 - Math.abs(((80 * time) % 600) - 300);
    watch.crowd.setAgentsFollow([watch.add(0, 0)], { entity: target.entity });
    let nearest = Infinity;
    watch.run(7, () => {
      const place = { x: 400, y: yAt(watch.time) };
      expect(distance(watch.places(watch.crowd.getAgentNavGoals())[0], place)).toBeLessThanOrEqual(80 * 0.25);
      nearest = Math.min(nearest, distance(watch.place(0), place));
      target.moveTo(400, yAt(watch.time + DT));
    });
    expect(nearest).toBeLessThanOrEqual(35);
  });

  it('does not follow a newcomer on the id of a target that has gone', () => {
    const watch = new Watch();
    const { entity } = addTarget(watch, 400, 0);
    watch.crowd.setAgentsFollow([watch.add(0, 0)], { entity });
    watch.run(1);
    removeEntity(watch.crowd.world, entity);
    expect(addTarget(watch, 0, 900).entity).toBe(entity);
    watch.run(2);
    expect(watch.log.map(({ name }) => name)).toEqual(['agentsOrdersCanceled']);
    expect(watch.crowd.getAgentOrderStates()[0]).toBe(OrderState.idle);
    expect(watch.place(0).y).toBe(0);
  });

  it.each([6, 40])('has %i followers surround a standing agent, round a wall, and stand still', (count) => {
    const watch = new Watch().wall(8, -5, 8, 5);
    const centre = { x: 700, y: 0 };
    watch.add(centre.x, centre.y);
    watch.crowd.spawnAgentGrid({ x: -200, y: 0 }, count / 2, 2, -40);
    watch.crowd.setAgentsFollow(range(count, 1), { entity: watch.crowd.getAgentEntity(0) });
    watch.run(40);
    watch.expectStill();
    const [target, ...followers] = watch.places();
    expect(distance(target, centre)).toBeLessThan(15);
    expect(Math.max(...followers.map((place) => distance(place, target)))).toBeLessThan(count === 6 ? 70 : 150);
    expect(new Set(followers.map(({ x, y }) => `${x > target.x} ${y > target.y}`)).size).toBe(4);
    expect(watch.closestPair()).toBeGreaterThan(29);
  });
});
