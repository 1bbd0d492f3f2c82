import { query } from 'bitecs';
import { expect, it } from 'vitest';
import { createGame, update } from '../../examples/rts/game.js';
import { type Setup, Soldier } from '../../examples/rts/state.js';
import { chokeBattle, measureBattle, measureTrips, predatorsBattle } from '../../scenes/battle.js';
import { hash } from '../../src/index.js';
import { readMovingAiMap } from '../../src/maps/index.js';
import { describeWithData, readData } from '../support/data.js';

// `npm run bench -- battles` adds the frame times.
function expectGoodFight(setup: Setup): void {
  const battle = measureBattle(setup);
  expect.soft(battle.meanEngaged, 'engaged at a time').toBeGreaterThan(40);
  expect.soft(battle.fallen, 'fallen').toBeGreaterThan(10);
  expect.soft(battle.replaced, 'replaced').toBeGreaterThan(0);
  expect.soft(battle.engagedMoving, 'engaged and moving').toBeLessThan(0.05);
  expect.soft(battle.strays, 'making for another pass').toBe(0);
  expect.soft(battle.frontFought, 'front fought in').toBeGreaterThanOrEqual(0.8);
  expect.soft(battle.overlapP99, 'overlap').toBeLessThanOrEqual(0.08);
}

it('600 a side stand and fight at a choke, and nobody takes the other pass', () => expectGoodFight(chokeBattle()));

describeWithData('a battle on Predators', () => {
  it('has 600 a side stand and fight', () =>
    expectGoodFight(predatorsBattle(readMovingAiMap(new TextDecoder().decode(readData('movingai/Predators.map'))))));
});

it('24 workers make at least 85% of the trips of 24 lone ones', () =>
  expect(measureTrips(24)).toBeGreaterThanOrEqual(0.85));

it('a skirmish is fought to the end, the same way each time, and the winners march on', () => {
  const [first, second] = [0, 1].map(() => {
    const map = { cols: 40, rows: 20, blocked: new Uint8Array(800) };
    const strong = { camp: { x: 300, y: 400 }, size: 30, reserves: 0 };
    const game = createGame({ map, armies: [strong, { camp: { x: 1300, y: 400 }, size: 6, reserves: 2 }] });
    for (let tick = 0; tick < 60 * 30; tick++) update(game, 1 / 30);
    return game;
  });
  expect(hash(first.crowd)).toBe(hash(second.crowd));
  expect([first.score.fallen[1], first.score.replaced]).toEqual([8, [0, 2]]);
  const survivors = Array.from(query(first.world, [Soldier]));
  expect(query(first.world, [Soldier, first.crowd.components.Settled]).length).toBe(survivors.length);
  expect(Math.min(...survivors.map((unit) => first.Position.x[unit]))).toBeGreaterThan(1000);
});
