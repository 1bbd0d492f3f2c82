import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { OrderState } from '../../src/index.js';
import { dropFiles } from '../support/browser.js';
import { useDemoPage } from './demoPage.js';
import { LDTK_PROJECT, RAMP, TILED_MAP, TILESET, TWO_ROOMS } from './levelFiles.js';

declare const demo: any;

const demoPage = useDemoPage('corridor');
const { agents, drag, nextFrames, openFiles, orderStates, title, wallCount } = demoPage;
let page: Page;
let errors: string[];
beforeAll(() => void ({ page, errors } = demoPage));

const untilWallCount = (count: number) =>
  page.waitForFunction((tiles) => demo.playing.crowd.getWallTiles().length === 2 * tiles, count);

async function untilAllSettle() {
  await page.evaluate(() => (demo.fastForward = 8));
  await page.waitForFunction(() => !demo.playing.crowd.getAgentSettled().includes(0));
  await page.evaluate(() => (demo.fastForward = 1));
}

describe('scenes', () => {
  it('opens on the scene that the address names', async () => {
    expect(await title()).toBe('corridor 200');
  });

  it('runs every scene in the picker', async () => {
    const ids = await page.$$eval('#scene optgroup option', (options) => options.map((option: any) => option.value));
    expect(ids).toEqual(expect.arrayContaining(['march', 'cross', 'circle', 'door', 'corridor', '100000']));
    for (const id of ids) {
      await page.selectOption('#scene', id);
      await page.waitForFunction(() => demo.paused || demo.playing.crowd.getAgentVelocities().some(Boolean));
      expect(errors, id).toEqual([]);
      expect(page.url()).toContain(`?scene=${id}`);
    }
  }, 300_000);

  it('refuses a tower that would seal the maze, and builds one that would not', async () => {
    await page.selectOption('#scene', 'tower-defence');
    await nextFrames();
    const before = await wallCount();
    await drag('left', [1640, 560]);
    await drag('left', [1640, 680]);
    expect(await wallCount()).toBe(before + 8);
    await drag('left', [1560, 600]);
    expect(await page.textContent('#notice')).toBe('A tower there would seal the maze.');
    expect(await wallCount()).toBe(before + 8);
  });
});

describe('commanding', () => {
  it('drops a map, drags a marquee, right-clicks, and sees those agents arrive', async () => {
    await openFiles({ 'two-rooms.map': TWO_ROOMS });
    const before = await agents();
    const inMarquee = before.map(({ x, y }) => x < 760 && y < 320);
    expect(inMarquee.filter(Boolean).length).toBeGreaterThan(10);
    expect(inMarquee).toContain(false);

    await drag('left', [40, 40], [760, 320]);
    await drag('right', [1020, 220]);
    expect(await orderStates()).toEqual([OrderState.moving]);
    await untilAllSettle();
    const atGoal = (await agents()).map(({ x, y }) => x > 840 && Math.hypot(x - 1020, y - 220) < 150);
    expect(atGoal).toEqual(inMarquee);
  });

  it('queues a waypoint with shift, and faces the way of a right-drag', async () => {
    await openFiles({ 'two-rooms.map': TWO_ROOMS });
    await page.evaluate(() => {
      const { crowd } = demo.playing;
      crowd.removeAgents(Array.from({ length: crowd.getAgentCount() - 1 }, (_, index) => index + 1));
      demo.arrivals = [];
      crowd.on('agentsReachedGoal', () => demo.arrivals.push([...crowd.getAgentPositions([0])]));
    });
    await nextFrames();
    const [{ x, y }] = await agents();
    await drag('left', [x, y]);
    await page.keyboard.press('Space');
    await drag('right', [200, 500]);
    await page.keyboard.down('Shift');
    await drag('right', [200, 100], [400, 100]);
    await page.keyboard.up('Shift');
    await page.keyboard.press('Space');
    await page.evaluate(() => (demo.fastForward = 8));
    await page.waitForFunction(() => demo.arrivals.length === 2);
    await untilAllSettle();
    await nextFrames(10);

    const [first, second] = await page.evaluate(() => demo.arrivals);
    expect(Math.hypot(first[0] - 200, first[1] - 500)).toBeLessThan(60);
    expect(Math.hypot(second[0] - 200, second[1] - 100)).toBeLessThan(20);
    expect((await agents())[0].heading).toBeCloseTo(0, 1);
  });

  it('holds, releases and stops', async () => {
    await openFiles({ 'two-rooms.map': TWO_ROOMS });
    await page.keyboard.press('KeyE');
    await page.keyboard.press('KeyH');
    expect(await orderStates()).toEqual([OrderState.holding]);
    await page.keyboard.press('Space');
    await drag('right', [1020, 220]);
    expect(await orderStates()).toEqual([OrderState.moving]);
    await page.keyboard.press('KeyX');
    expect(await orderStates()).toEqual([OrderState.idle]);
  });

  it('paints and erases walls', async () => {
    await openFiles({ 'two-rooms.map': TWO_ROOMS });
    const before = await wallCount();
    await page.click('#tools [name=Wall]');
    await drag('left', [60, 60], [260, 60]);
    expect(await wallCount()).toBe(before + 6);
    await page.keyboard.press('Digit3');
    await drag('left', [60, 60], [100, 60]);
    expect(await wallCount()).toBe(before + 4);
    await page.keyboard.press('Digit1');
  });

  it('has a control for every config value, which changes the running crowd', async () => {
    const keys = await page.evaluate(() => Object.keys(demo.playing.crowd.config));
    const rows = await page.$$eval('#panel .tp-lblv', (all) => all.map((row) => (row as HTMLElement).dataset.key));
    expect(rows.sort()).toEqual(keys.sort());
    await page.click('#panel .tp-rotv_b');
    const speed = page.locator('#panel [data-key=speed] input');
    await speed.fill('250');
    await speed.press('Enter');
    expect(await page.evaluate(() => demo.playing.crowd.getAgentSpeeds([0])[0])).toBe(250);
    await page.click('#panel .tp-rotv_b');
  });
});

describe('level files', () => {
  /** The tiles of the fence round a square level. */
  const fence = (side: number) => 4 * side + 4;

  it("shows a bad file's error as text, and carries on", async () => {
    await openFiles({ 'two-rooms.map': TWO_ROOMS });
    await dropFiles(page, { '<b>bad</b>.map': 'type octile\n<i>height</i> 2\n' });
    await page.waitForSelector('#error', { state: 'visible' });
    expect(await page.textContent('#error-text')).toMatch(/^<b>bad<\/b>\.map: .*line 2.*<i>height<\/i>/);
    expect(await page.locator('#error-text *').count()).toBe(0);
    expect(await title()).toBe('two-rooms.map');
    await page.click('#dismiss');
  });

  it("keeps the scene's own controls when a file fails, and offers the file's layers in plain words", async () => {
    await page.selectOption('#scene', 'armies');
    await dropFiles(page, {
      'keep.tmx': TILED_MAP.replace(/<tileset.*?>/, '<tileset firstgid="1" name="stone" tilecount="1"/>'),
    });
    await page.waitForSelector('#error', { state: 'visible' });
    expect(await page.textContent('#error-text')).toMatch(/^keep\.tmx: .*North.*Roofs/s);
    expect(await page.textContent('#error-text')).not.toMatch(/option|pass |"layers"/);
    expect(await page.textContent('#choices')).toContain('The armies');
    await page.selectOption('#error select', 'North');
    await untilWallCount(fence(8) + 3);
    expect(await page.isVisible('#error')).toBe(false);
  });

  it('asks for a missing tileset, and opens the map when that comes next', async () => {
    await openFiles({ 'two-rooms.map': TWO_ROOMS });
    await dropFiles(page, { 'keep.tmx': TILED_MAP });
    await page.waitForSelector('#error', { state: 'visible' });
    expect(await page.textContent('#error-text')).toContain('keep.tmx needs stone.tsx. Open that file next.');
    await openFiles({ 'stone.tsx': TILESET });
    expect(await title()).toBe('keep.tmx');
    expect(await wallCount()).toBe(fence(8) + 5);
  });

  it('reads a Tiled map with the tileset dropped beside it, and then another layer', async () => {
    await openFiles({ 'stone.tsx': TILESET, 'keep.tmx': TILED_MAP });
    expect(await wallCount()).toBe(fence(8) + 5);
    await page.selectOption('#choices select', 'North');
    await untilWallCount(fence(8) + 3);
  });

  it('opens an LDtk project with the button, and then another level', async () => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click('#open')]);
    await chooser.setFiles({ name: 'farm.ldtk', mimeType: 'application/json', buffer: Buffer.from(LDTK_PROJECT) });
    await untilWallCount(fence(6) + 2);
    await page.locator('#choices select').first().selectOption('Cellar');
    await untilWallCount(fence(6) + 7);
    expect(await title()).toBe('farm.ldtk');
  });

  it('stands agents on an OBJ mesh', async () => {
    await openFiles({ 'ramp.obj': RAMP });
    const standing = await agents();
    expect(standing.length).toBeGreaterThan(50);
    for (const { x, z } of standing) expect(z).toBeCloseTo(x / 4, 1);
  });
});
