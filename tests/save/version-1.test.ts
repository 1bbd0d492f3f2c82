// Every release must open this file. If a test here fails, mend the reader, not the file.
import { readFileSync } from 'node:fs';
import { addEntity, createWorld } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { CrowdActor, type GroundSource, OrderState } from '../../src/index.js';
import { everybody, listen } from './story.js';
import { fromAnotherRelease } from './support.js';

const [FLAG, HERO] = [1, 2];
const ground: GroundSource = { trace: () => false };
const file = readFileSync(new URL('version-1.crowd', import.meta.url));

function openFile(bytes: Uint8Array) {
  const world = createWorld();
  const entityMap = new Map([HERO, FLAG].map((entity) => [entity, addEntity(world)]));
  return { crowd: CrowdActor.restore(bytes, { world, entityMap, grounds: [ground] }), entityMap };
}

describe.each([
  ['as it was written', file],
  ['without its engine section', fromAnotherRelease(file)],
])('%s', (_, bytes) => {
  test('holds its config, walls and agents', () => {
    const { crowd, entityMap } = openFile(bytes);
    const { idle, moving, following, holding, inactive } = OrderState;
    expect(crowd.config).toMatchObject({
      speed: 120,
      fixedStep: 0.02,
      snapToGround: true,
      showSlots: true,
      radius: 15,
    });
    expect(crowd.getStepCount()).toBe(50);
    expect(crowd.getWallTiles()).toHaveLength(2 * (7 + 4));
    crowd.getObstacleRemovers()[0]();
    expect([...crowd.getWallTiles()]).toEqual([-3, -2, -1, 0, 1, 2, 3].flatMap((y) => [10, y]));
    crowd.config.borderWalls = true;
    expect(crowd.generateWallTilesFromNavMesh()).toBeGreaterThan(20);

    expect([...crowd.getAgentsIds(everybody(crowd))]).toEqual([...Array(17).keys()]);
    expect(crowd.getAgentEntity(16)).toBe(entityMap.get(HERO));
    expect([...crowd.getAgentPositions([4, 16])]).toEqual([0, 70, 7, -200, 600, 7]);
    expect(crowd.getAgentGroundNormals([0])).toEqual(Float32Array.of(0.6, 0, 0.8));
    expect([...crowd.getAgentOrderStates([0, 4, 5, 11, 12])]).toEqual([moving, holding, inactive, idle, following]);
    expect([...crowd.getAgentRadii([6, 7]), ...crowd.getAgentSpeeds([3, 2])]).toEqual([25, 15, 90, 120]);
    expect([...crowd.getAgentTeams([8, 16, 0])]).toEqual([1, 2, 0]);
    expect([...crowd.getAgentNavGoals([2])]).toEqual([800, 0, 7]);
    expect(crowd.getAgentVelocities([3])[0]).toBeGreaterThan(30);
    expect(crowd.spawnAgent({ x: 0, y: -900 })).toBe(17);
  });

  test('goes on with its events, orders and team rules', () => {
    const { crowd } = openFile(bytes);
    const heard = listen(crowd);
    crowd.step();
    expect(heard).toEqual(['agentsRemoved 15', 'agentsOrdersCanceled 11']);

    const arrived: number[] = [];
    crowd.on('agentsReachedGoal', (indices) => arrived.push(...indices));
    crowd.setAgentsPosition([8], [-200, 605, 7]);
    for (let step = 0; step < 1500; step++) crowd.step();
    expect(arrived.sort()).toEqual([0, 0, 1, 1, 2, 3]);
    const distance = (index: number, x: number, y: number) => {
      const [atX, atY] = crowd.getAgentPositions([index]);
      return Math.hypot(atX - x, atY - y);
    };
    expect(distance(0, 800, 600)).toBeLessThan(50);
    expect(crowd.getAgentHeadings([0])[0]).toBeCloseTo(Math.PI / 2, 1);
    expect(distance(2, 800, 0)).toBeLessThan(60);
    expect(Math.abs(distance(12, -600, 600) - 80)).toBeLessThan(15);
    expect(distance(8, -200, 600)).toBeLessThan(10);
  });
});
