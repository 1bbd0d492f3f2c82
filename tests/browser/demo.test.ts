import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { OrderState } from '../../src/base/types.js';
import { dropFiles, launchChromium, openPage, startVite } from '../support/browser.js';

declare const demo: any;

/** Two rooms, joined round the south end of a wall. The crowd starts in the larger, western one. */
const TWO_ROOMS = [
  'type octile',
  'height 16',
  'width 30',
  'map',
  ...Array.from({ length: 16 }, (_, row) => `${'.'.repeat(20)}${row < 11 ? '@' : '.'}${'.'.repeat(9)}`),
].join('\n');

const layer = (name: string, walls: number) =>
  `<layer name="${name}" width="8" height="8"><data encoding="csv">` +
  `${Array.from({ length: 64 }, (_, cell) => Number(cell < walls))}</data></layer>`;
const TILED_MAP =
  '<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">' +
  `<tileset firstgid="1" source="../sets/stone.tsx"/>${layer('North', 3)}${layer('Roofs', 5)}</map>`;
const TILESET =
  '<tileset name="stone" tilewidth="16" tileheight="16" tilecount="1"><tile id="0">' +
  '<properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>';

const ldtkLevel = (identifier: string, walls: number) => ({
  identifier,
  worldX: 0,
  worldY: 0,
  pxWid: 96,
  pxHei: 96,
  layerInstances: [
    {
      __identifier: 'Walls',
      __type: 'IntGrid',
      __cWid: 6,
      __cHei: 6,
      __gridSize: 16,
      intGridCsv: Array.from({ length: 36 }, (_, cell) => Number(cell < walls)),
    },
  ],
});
const LDTK_PROJECT = JSON.stringify({ jsonVersion: '1.5.3', levels: [ldtkLevel('Yard', 2), ldtkLevel('Cellar', 7)] });

/** 24 m square, rising 6 m to the east. */
const RAMP = 'v 0 0 0\nv 0 0 24\nv 24 6 24\nv 24 6 0\nf 1 2 3 4\n';

let server: Awaited<ReturnType<typeof startVite>>;
let browser: Browser;
let page: Page;
let errors: string[];

beforeAll(async () => {
  [server, browser] = await Promise.all([startVite(), launchChromium()]);
  ({ page, errors } = await openPage(browser, `${server.url}?scene=corridor`));
  await page.waitForFunction(() => 'demo' in window);
});

afterEach(() => expect(errors.splice(0)).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

const title = () => page.evaluate(() => demo.playing.scene.title);
const wallCount = () => page.evaluate(() => demo.playing.crowd.getWallTiles().length / 2);
const untilWallCount = (count: number) =>
  page.waitForFunction((tiles) => demo.playing.crowd.getWallTiles().length === 2 * tiles, count);
const orderStates = () =>
  page.evaluate(() => [...new Set(demo.playing.crowd.getAgentOrderStates(demo.playing.commander.selected))]);

function agents(): Promise<{ x: number; y: number; z: number; heading: number }[]> {
  return page.evaluate(() => {
    const positions = demo.playing.crowd.getAgentPositions();
    return Array.from(demo.playing.crowd.getAgentHeadings() as Float32Array, (heading, index) => {
      const [x, y, z] = positions.subarray(3 * index);
      return { x, y, z, heading };
    });
  });
}

async function nextFrames(count = 2) {
  const until = count + (await page.evaluate(() => demo.frameCount));
  await page.waitForFunction((frame) => demo.frameCount >= frame, until);
}

async function openFiles(files: Record<string, string>) {
  await page.evaluate(() => (demo.playing.isOld = true));
  await dropFiles(page, files);
  await page.waitForFunction(() => !demo.playing.isOld);
  await nextFrames();
}

/** Presses a button at one world point and lets go at another. */
async function drag(button: 'left' | 'right', from: [number, number], to = from) {
  const moveTo = async ([x, y]: number[]) => {
    const pixel = await page.evaluate((point) => demo.stage.toScreen(point), { x, y });
    await page.mouse.move(pixel.x, pixel.y);
  };
  await moveTo(from);
  await page.mouse.down({ button });
  await moveTo(to);
  await page.mouse.up({ button });
}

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
    expect((await page.locator('#panel .tp-lblv_l').allTextContents()).sort()).toEqual(keys.sort());
    await page.click('#panel .tp-rotv_b');
    const speed = page.locator('#panel .tp-lblv', { hasText: /^speed/ }).locator('input');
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
