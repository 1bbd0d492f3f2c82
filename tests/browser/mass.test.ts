import type { Page } from 'playwright-core';
import { beforeAll, expect, it } from 'vitest';
import { useDemoPage } from './demoPage.js';

declare const demo: any;

const demoPage = useDemoPage('wildlife', { viewport: { width: 640, height: 400 } });
let page: Page;
beforeAll(() => void ({ page } = demoPage));

const player = () => page.evaluate(() => demo.playing.run.follow());

it.each(['horde', 'swarm', 'traffic', 'pedestrians', 'wildlife'])('opens %s, which moves unordered', async (id) => {
  await page.selectOption('#scene', id);
  const start = await page.evaluateHandle(() => demo.playing.crowd.getAgentPositions());
  await page.waitForFunction((before) => {
    const now = demo.playing.crowd.getAgentPositions();
    const moved = now.filter((value: number, at: number) => at % 3 === 0 && Math.abs(value - before[at]) > 20);
    return demo.paused || moved.length > now.length / 3 / 10;
  }, start);
  expect(await page.evaluate(() => demo.paused)).toBe(false);
});

it('steers the player by the keyboard, up to a wall, with the camera on it', async () => {
  await page.selectOption('#scene', 'traffic');
  const start = await player();
  await page.evaluate(({ x, y }) => void demo.playing.crowd.addWallTile(x / 40 + 2, y / 40), start);
  await page.keyboard.down('KeyD');
  await page.waitForFunction((x) => demo.playing.run.follow().x > x + 50, start.x);
  const frame = await page.evaluate(() => demo.frameCount);
  await page.waitForFunction((since) => demo.frameCount > since + 10, frame);
  await page.keyboard.up('KeyD');
  const end = await player();
  expect(end.x).toBeLessThan(start.x + 80);
  expect(end.y).toBe(start.y);
  expect(await page.evaluate((point) => demo.stage.toScreen(point).x, end)).toBeCloseTo(320, 0);
});

it('pans away from the player, and comes back when the player walks', async () => {
  await page.selectOption('#scene', 'pedestrians');
  const offCentre = () => page.evaluate(() => Math.abs(demo.stage.toScreen(demo.playing.run.follow()).x - 320));
  await demoPage.drag('middle', [0, 0], [1000, 0]);
  await demoPage.nextFrames();
  const dragged = await offCentre();
  expect(dragged).toBeGreaterThan(50);
  await page.keyboard.down('ArrowLeft');
  await demoPage.nextFrames();
  await page.keyboard.up('ArrowLeft');
  expect(await offCentre()).toBeGreaterThan(dragged);
  await page.keyboard.down('KeyW');
  await expect.poll(offCentre, { timeout: 60_000 }).toBeLessThan(1);
  await page.keyboard.up('KeyW');
});

it('counts a flock in flight as moving', async () => {
  await demoPage.openPaused('swarm');
  await demoPage.advance(1);
  expect(await page.textContent('#counts')).toMatch(/^([\d,]+) agents, \1 moving/);
});

it('shows progress while a million spawn, and draws only those in view', async () => {
  await page.selectOption('#scene', 'million');
  await page.waitForFunction(() => (document.getElementById('progress') as HTMLProgressElement).value > 0.04);
  await page.waitForFunction(() => demo.playing.crowd.getAgentCount() > 40_000);
  const { count, drawn, inView, isMoving } = await page.evaluate(() => {
    const { crowd } = demo.playing;
    demo.paused = true;
    return {
      count: crowd.getAgentCount(),
      drawn: demo.stage.agents.drawn,
      inView: crowd.getAgentsInRect(demo.stage.view).length,
      isMoving: crowd.getAgentVelocities().some(Boolean),
    };
  });
  expect(await page.isVisible('#progress')).toBe(true);
  expect(await page.textContent('#status')).toMatch(/Spawned [\d,]+ of 1,000,000/);
  expect(isMoving).toBe(true);
  expect(inView).toBeGreaterThan(100);
  expect(drawn).toBeGreaterThanOrEqual(inView);
  expect(drawn).toBeLessThan(count / 4);
});
