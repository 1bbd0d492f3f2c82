import { describe, expect, it } from 'vitest';
import { CrowdActor } from '../../src/index.js';
import { addWalls, at, DT, EVENTS, expectRefusal, list, ORIGIN, record, run, settle } from './support.js';

/** A crowd whose next tick has every event, each for another id. */
function eventful() {
  const make = () => {
    const crowd = new CrowdActor({ navigationMode: 'none' });
    crowd.spawnAgentGrid(ORIGIN, 1, 5, 200);
    addWalls(crowd, 1, 10, 1, 20);
    crowd.setAgentTarget(3, { x: 300, y: 600 });
    crowd.setAgentTarget(1, { x: -900, y: 200 });
    return crowd;
  };
  const rehearsal = make();
  const stuck = record(rehearsal);
  while (stuck.ids('agentsStuck').length === 0 && rehearsal.getStepCount() < 600) rehearsal.simTick(DT);
  const crowd = make();
  run(crowd, (rehearsal.getStepCount() - 1) * DT);
  crowd.spawnAgent({ x: -500, y: -500 });
  crowd.removeAgent(0);
  crowd.stopAgents([1]);
  crowd.setAgentTarget(2, { x: 45, y: 420 });
  crowd.setAgentTarget(4, at(crowd, 4));
  return crowd;
}

const ALL = [5, 0, 1, 2, 3, 4].map((id, k) => [EVENTS[k], [id]]);

describe('events', () => {
  it('come in their order, only in a tick, and before the removals for the first two', () => {
    const crowd = eventful();
    const events = record(crowd);
    const counts: number[] = [];
    for (const name of EVENTS) crowd.on(name, () => counts.push(crowd.getAgentCount()));
    crowd.simTick(DT);
    expect(events.log).toEqual(ALL);
    expect(counts).toEqual([6, 6, 5, 5, 5, 5]);
    crowd.simTick(DT);
    expect(events.log).toEqual(ALL);
  });

  it('report an agent that comes and goes between ticks, but not the end of its order', () => {
    const crowd = new CrowdActor();
    const events = record(crowd);
    crowd.spawnAgent(ORIGIN);
    crowd.setAgentTarget(0, ORIGIN);
    crowd.stopAgents([0]);
    crowd.removeAgent(0);
    run(crowd, 0.1);
    expect(events.log).toEqual([
      ['agentsSpawned', [0]],
      ['agentsRemoved', [0]],
    ]);
  });

  it('give each listener its own batch, and stop at once for one that is unsubscribed', () => {
    const crowd = new CrowdActor();
    const heard: number[][] = [];
    const listener = (indices: Int32Array) => heard.push(list(indices));
    crowd.on('agentsSpawned', (indices) => (indices.fill(9), leave(), leave()));
    const leave = crowd.on('agentsSpawned', listener);
    crowd.on('agentsSpawned', listener);
    crowd.spawnAgentGrid(ORIGIN, 2, 1, 40);
    crowd.simTick(DT);
    expect(heard).toEqual([[0, 1]]);
  });
});

describe.each(EVENTS)('a listener of %s', (name) => {
  function tickWith(listener: (crowd: CrowdActor) => void) {
    const crowd = eventful();
    const events = record(crowd);
    const off = crowd.on(name, () => (off(), listener(crowd)));
    return { crowd, events, tick: () => crowd.simTick(DT) };
  }
  const upToIt = ALL.slice(0, EVENTS.indexOf(name) + 1);

  it('has what it spawns and removes reported at the next tick', () => {
    const { crowd, events, tick } = tickWith((crowd) => {
      crowd.spawnAgentGrid({ x: 5000, y: 0 }, 20, 20, 40);
      crowd.removeAgents({ ids: [0, 4] });
    });
    tick();
    expect(events.log.splice(0)).toEqual(ALL);
    expect(crowd.getAgentCount()).toBe(405);
    tick();
    expect([events.ids('agentsSpawned').length, events.ids('agentsRemoved')]).toEqual([400, [4]]);
  });

  it('may reset, after which nothing stale is heard', () => {
    const { crowd, events, tick } = tickWith((crowd) => (crowd.resetSimulation(), crowd.spawnAgent(ORIGIN)));
    tick();
    tick();
    expect(events.log).toEqual([...upToIt, ['agentsSpawned', [6]]]);
    expect(list(crowd.getAgentsIds())).toEqual([6]);
  });

  it('may dispose', () => {
    const { events, tick } = tickWith((crowd) => crowd.dispose());
    tick();
    expect(events.log).toEqual(upToIt);
    expectRefusal(tick, /disposed/);
  });

  it('may throw: the tick ends as it would have, and then rethrows', () => {
    const { crowd, events, tick } = tickWith(() => {
      throw new RangeError('from the game');
    });
    expect(tick).toThrow(new RangeError('from the game'));
    expect(events.log).toEqual(ALL);
    const twin = eventful();
    run(twin, 2 * DT);
    tick();
    expect(crowd.hash()).toBe(twin.hash());
  });

  it('may not tick', () => expectRefusal(tickWith((crowd) => crowd.simTick(DT)).tick, /listener cannot tick/));
});

describe('a listener', () => {
  it('that orders again on every cancellation is heard once a tick', () => {
    const crowd = new CrowdActor();
    crowd.spawnAgent(ORIGIN);
    const events = record(crowd);
    const order = () => crowd.setAgentTarget(0, { x: 300, y: 0 });
    const off = crowd.on('agentsOrdersCanceled', order);
    order();
    order();
    run(crowd, 5 * DT);
    off();
    settle(crowd);
    expect([events.ids('agentsOrdersCanceled').length, events.ids('agentsReachedGoal').length]).toEqual([6, 1]);
  });

  it('that throws under fixedStep loses no step', () => {
    const crowd = new CrowdActor({ fixedStep: 0.02 });
    crowd.spawnAgent(ORIGIN);
    crowd.on('agentsSpawned', () => {
      throw new Error('from the game');
    });
    expect(() => crowd.simTick(0.06)).toThrow('from the game');
    crowd.simTick(0.02);
    expect(crowd.getStepCount()).toBe(4);
  });
});
