import type { Page } from 'playwright-core';
import { beforeAll, expect, it } from 'vitest';
import { OrderState } from '../../src/index.js';
import { PHONE, useDemoPage } from './demoPage.js';
import { TWO_ROOMS } from './levelFiles.js';
import { playEveryScene } from './playEveryScene.js';

declare const demo: any;

const demoPage = useDemoPage('town', PHONE);
const { advance, agents, nextFrames, openPaused, orderStates, selected, swipe, touch, wallCount } = demoPage;
let page: Page;
beforeAll(() => void ({ page } = demoPage));

const tap = (name: string) => page.tap(`[name="${name}"]`);

async function openTwoRooms() {
  await demoPage.openFiles({ 'two-rooms.map': TWO_ROOMS });
  await tap('Pause');
  expect(await page.evaluate(() => demo.paused)).toBe(true);
}

it.each(['town', 'armies', 'hills', 'door'])('covers no agent of %s with a card', async (id) => {
  await openPaused(id);
  const covered = await page.evaluate(() => {
    const positions = demo.playing.crowd.getAgentPositions();
    return [...positions.keys()].filter((at) => {
      if (at % 3 > 0) return false;
      const { x, y } = demo.stage.toScreen({ x: positions[at], y: positions[at + 1] });
      return document.elementFromPoint(x, y) !== demo.stage.canvas;
    }).length;
  });
  expect(covered).toBe(0);
});

it('folds the cards into a menu, and fits every button on the screen', async () => {
  const cardsShow = () => Promise.all(['#help', '#timing', '#panel'].map((card) => page.isVisible(card)));
  expect(await cardsShow()).toEqual([false, false, false]);
  await page.tap('#fold');
  expect(await cardsShow()).toEqual([true, true, true]);
  await page.tap('#fold');
  await tap('Select all');
  for (const button of await page.locator('button:visible').all()) {
    const { x, width, height } = (await button.boundingBox())!;
    expect([x >= 0, x + width <= 390, height >= 36], await button.innerText()).toEqual([true, true, true]);
  }
});

it('selects by a tap, queues a waypoint, and faces the way of a drag', async () => {
  await openTwoRooms();
  const [{ x, y }] = await agents();
  await swipe([x, y]);
  expect(await selected()).toEqual([0]);
  await swipe([100, 500]);
  await tap('Queue');
  await tap('Send');
  await swipe([100, 100], [400, 100]);
  expect(await page.evaluate(() => demo.playing.commander.markers.waypoints.length)).toBe(2);
  await advance(25);
  const [end] = await agents();
  expect(Math.hypot(end.x - 100, end.y - 100)).toBeLessThan(20);
  expect(end.heading).toBeCloseTo(0, 1);
  await tap('Hold');
  expect(await orderStates()).toEqual([OrderState.holding]);
  await tap('Deselect');
  expect(await selected()).toEqual([]);
});

it('paints and erases walls, and restarts', async () => {
  await openTwoRooms();
  const before = await wallCount();
  await tap('Wall');
  await swipe([900, 140], [1100, 140]);
  expect(await wallCount()).toBe(before + 6);
  await tap('Erase');
  await swipe([1020, 140]);
  expect(await wallCount()).toBe(before + 3);
  await tap('Restart');
  expect(await wallCount()).toBe(before);
});

it('paints a swamp, with tools that only the scene with terrain offers', async () => {
  const cost = () => page.evaluate(() => demo.playing.crowd.findPath({ x: 1500, y: 200 }, { x: 1520, y: 200 }).cost);
  expect(await page.isVisible('[name=Swamp]')).toBe(false);
  await openPaused('frontier');
  expect(await cost()).toBeCloseTo(20);
  await tap('Swamp');
  await swipe([1400, 200], [1700, 200]);
  expect(await cost()).toBeCloseTo(80);
});

it('pinches and pans with two fingers, which paint nothing, and resets the view', async () => {
  const zoom = () => page.evaluate(() => demo.stage.zoom);
  await openTwoRooms();
  await tap('Wall');
  const [walls, before] = [await wallCount(), await zoom()];
  const between = await page.evaluate(() => demo.stage.toWorld({ x: 200, y: 350 }));
  await touch('touchStart', { x: 160, y: 350 });
  await touch('touchStart', { x: 160, y: 350 }, { x: 240, y: 350 });
  await touch('touchMove', { x: 120, y: 400 }, { x: 280, y: 400 });
  await touch('touchEnd');
  expect((await zoom()) / before).toBeCloseTo(2);
  expect(await demoPage.toScreen([between.x, between.y])).toEqual({ x: expect.closeTo(200), y: expect.closeTo(400) });
  expect(await wallCount()).toBe(walls);
  await tap('Reset view');
  expect((await zoom()) / before).toBeCloseTo(1);
});

it('steers a player with the stick', async () => {
  const player = () => page.evaluate(() => demo.playing.run.follow());
  expect(await page.isVisible('#stick')).toBe(false);
  await openPaused('pedestrians');
  const { x, y, width, height } = (await page.locator('#stick').boundingBox())!;
  await touch('touchStart', { x: x + width / 2, y: y + height / 2 });
  await touch('touchMove', { x: x + width, y: y + height / 2 });
  await nextFrames();
  await advance(1);
  await touch('touchEnd');
  await advance(1);
  expect(await player()).toEqual({ x: expect.closeTo(320), y: expect.closeTo(0) });
});

it("has a button for a scene's own key", async () => {
  await openPaused('sweep');
  await tap('Next map');
  await page.locator('#status', { hasText: 'Seed 1' }).waitFor();
});

playEveryScene(demoPage, { select: swipe, send: swipe });
