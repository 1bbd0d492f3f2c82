import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { OrderState } from '../../src/index.js';
import { useDemoPage } from './demoPage.js';
import { TWO_ROOMS } from './levelFiles.js';

declare const demo: any;

const demoPage = useDemoPage('corridor');
const { advance, agents, drag, nextFrames, openPaused, orderStates, pixels, title, wallCount } = demoPage;
let page: Page;
beforeAll(() => void ({ page } = demoPage));

const press = async (...keys: string[]) => {
  for (const key of keys) await page.keyboard.press(key);
};
const isPaused = () => page.evaluate(() => demo.paused);

async function openTwoRooms() {
  await demoPage.openFiles({ 'two-rooms.map': TWO_ROOMS });
  await press('Space', 'KeyE');
}

describe('orders', () => {
  it('has a group wait at a new wall, and go on when it is erased', async () => {
    await openTwoRooms();
    await drag('right', [1020, 220]);
    await advance(1);
    await press('Digit2');
    await drag('left', [820, 460], [820, 620]);
    await advance(15);
    expect(await page.textContent('#status')).toContain('waiting for a way to open');
    await press('Digit3');
    await drag('left', [820, 460], [820, 620]);
    await advance(40);
    expect(await orderStates()).toEqual([OrderState.idle]);
    expect((await agents()).filter(({ x }) => x < 840)).toEqual([]);
  });

  it('arrives beside a wall that was clicked', async () => {
    await openTwoRooms();
    await drag('right', [815, 220]);
    await advance(30);
    expect(await orderStates()).toEqual([OrderState.idle]);
  });

  it("does not queue a company's first order behind its tour", async () => {
    await openPaused('town');
    await advance(1);
    await page.evaluate(() => demo.playing.commander.select([0, 1, 2]));
    await page.keyboard.down('Shift');
    await drag('right', [300, 1100]);
    await page.keyboard.up('Shift');
    await advance(1);
    const [x, y] = await page.evaluate(() => [...demo.playing.crowd.getAgentNavGoals([0])]);
    expect(Math.hypot(x - 300, y - 1100)).toBeLessThan(30);
  });

  it('shows the waypoints of a group that is selected again, until they are passed', async () => {
    const waypoints = () => page.evaluate(() => demo.playing.commander.markers.waypoints.length);
    await openTwoRooms();
    await drag('right', [200, 200]);
    await press('KeyQ');
    await drag('right', [1020, 220]);
    await press('Escape');
    expect(await waypoints()).toBe(0);
    await press('KeyE');
    expect(await waypoints()).toBe(2);
    await advance(50);
    expect(await waypoints()).toBe(0);
  });

  it('marks holding agents in red, even from far away', async () => {
    const isRed = ([red, green, blue]: number[]) => red > 180 && green < 70 && blue < 110;
    await openPaused('town');
    expect((await pixels()).filter(isRed).length).toBe(0);
    await press('KeyE', 'KeyH');
    expect(await page.getAttribute('[name=Hold]', 'aria-pressed')).toBe('true');
    expect(await page.textContent('#status')).toContain('1,980 holding');
    expect((await pixels()).filter(isRed).length).toBeGreaterThan(2 * 1980);
  });
});

describe('tools', () => {
  it('erases all that is in the ring that it shows', async () => {
    await openPaused('town');
    await press('Digit3');
    const before = await wallCount();
    await drag('left', [2740, 2100]);
    const ring = await page.locator('#brush').boundingBox();
    expect(ring!.width).toBeGreaterThan(20);
    const tilesAcross = ring!.width / (await page.evaluate(() => 40 * demo.stage.zoom));
    expect(before - (await wallCount())).toBeGreaterThan(0.6 * tilesAcross ** 2);
  });

  it('says that walls seal the maze, and gives that as the reason to refuse a tower', async () => {
    await openPaused('tower-defence');
    await press('Digit2');
    await drag('left', [460, 860], [460, 1220]);
    await nextFrames();
    expect(await page.textContent('#notice')).toContain('The walls seal the maze');
    await press('Digit1');
    await drag('left', [1320, 200]);
    expect(await page.textContent('#notice')).toContain('sealed already');
    expect(await page.textContent('#status')).toContain('the maze is sealed');
  });

  it('zooms with the wheel, and pans with the Pan tool', async () => {
    await openPaused('door');
    const zoom = await page.evaluate(() => demo.stage.zoom);
    await press('Digit5');
    const dropped = await demoPage.toScreen([300, 0]);
    await drag('left', [0, 0], [300, 0]);
    expect((await demoPage.toScreen([0, 0])).x).toBeCloseTo(dropped.x, -0.5);
    await page.mouse.wheel(0, -200);
    await page.waitForFunction((before) => demo.stage.zoom > before, zoom);
  });

  it('starts each scene with the Select tool, at normal speed', async () => {
    await press('Digit3', 'KeyT', 'KeyT', 'KeyT');
    expect(await page.textContent('#status')).toContain('8× speed');
    await openPaused('door');
    expect(await page.getAttribute('#tools [aria-pressed=true]', 'name')).toBe('Select');
    expect(await page.evaluate(() => demo.fastForward)).toBe(1);
  });
});

describe('keys', () => {
  it('go to the demo after a click on a button or a tick box', async () => {
    await openPaused('corridor');
    await page.click('[name="Select all"]');
    await press('Space');
    expect(await isPaused()).toBe(false);
    await page.click('#panel .tp-rotv_b');
    await page.click('[data-key=drawWalls] label');
    await page.keyboard.down('KeyW');
    expect(await page.evaluate(() => demo.held.steering.y)).toBe(-1);
    await page.keyboard.up('KeyW');
    await press('KeyH', 'Space');
    expect(await orderStates()).toEqual([OrderState.holding]);
    expect(await page.evaluate(() => [demo.paused, demo.playing.crowd.config.drawWalls])).toEqual([true, true]);
    await page.click('#panel .tp-rotv_b');
  });

  it('step through the picker by arrows, and never by letters', async () => {
    await openPaused('hills');
    await page.focus('#scene');
    await press('ArrowDown', 'ArrowDown', 'KeyH', 'KeyW');
    expect(await title()).toBe('Tower defence');
  });

  it('press a button that was reached with Tab', async () => {
    await page.focus('[name=Wall]');
    await press('Tab', 'Space');
    await page.locator('[name=Erase]').blur();
    expect(await page.getAttribute('#tools [aria-pressed=true]', 'name')).toBe('Erase');
    expect(await isPaused()).toBe(false);
  });
});

describe('settings', () => {
  const noteOn = (key: string) => page.textContent(`[data-key=${key}] .note`);
  const set = (key: string, value: unknown) => page.evaluate((pair) => demo.panel.set(...pair), [key, value]);

  it('have plain labels and tips', async () => {
    const rows = await page.$$eval('#panel [data-key]', (all) =>
      all.map((row) => ['.tp-lblv_l', '.tip'].map((part) => row.querySelector(part)!.textContent)),
    );
    expect(rows.length).toBeGreaterThan(40);
    for (const [label, tip] of rows) {
      expect(label).toMatch(/^[A-Z][a-z* ]+$/);
      expect(tip).toMatch(/\w+ \w+.*\./);
    }
  });

  it('say when they cannot affect the scene', async () => {
    await openPaused('armies');
    for (const key of ['speed', 'radius', 'formationShape']) expect(await noteOn(key)).toContain('Each regiment');
    expect(await noteOn('snapToGround')).toContain('flat');
    expect(await noteOn('showAStarPaths')).toContain('“Way of routing” is “A* paths”');
    await set('navigationMode', 'aStar');
    expect(await noteOn('showAStarPaths')).toBe('');
    await openPaused('horde');
    expect(await noteOn('speed')).toContain('Each kind');
    expect(await noteOn('showFlowField')).toBe('');
    expect(await noteOn('showNavGoals')).toContain('until you give an order');
    await openPaused('door');
    for (const key of ['speed', 'radius', 'showFlowField']) expect(await noteOn(key)).toBe('');
  });

  it('pause a crowd that ticks by itself', async () => {
    const hash = () => page.evaluate(() => demo.playing.crowd.hash());
    const changes = async () => {
      const before = await hash();
      await nextFrames(3);
      return (await hash()) !== before;
    };
    await openPaused('corridor');
    await set('autoTick', true);
    expect(await changes()).toBe(false);
    await press('Space');
    expect(await page.evaluate(() => demo.playing.crowd.config.autoTick)).toBe(true);
    expect(await changes()).toBe(true);
    await press('Space');
    expect(await changes()).toBe(false);
  });

  it.each(['town', 'hills'])('draw the flow field of %s as arrows that leave each other room', async (id) => {
    await openPaused(id);
    await advance(1);
    const without = await pixels();
    await set('showFlowField', true);
    const changed = (await pixels()).filter((pixel, at) => pixel.some((value, k) => value !== without[at][k]));
    const arrows = await page.evaluate(() => demo.stage.flow.arrows.length);
    expect(arrows).toBeGreaterThan(10);
    expect(arrows).toBeLessThan((900 * 560) / 18 ** 2);
    // A bare shaft has fewer.
    expect(changed.length / arrows).toBeGreaterThan(80);
  });
});

describe('figures and the address', () => {
  it('counts each agent as arrived once, and gives memory in a unit that shows it', async () => {
    await openPaused('door');
    await advance(1);
    expect(await page.textContent('#counts')).toMatch(/flow fields? in [1-9]/);
    await page.evaluate(() => demo.playing.commander.select([0]));
    for (let order = 0; order < 3; order++) {
      const [{ x, y }] = await agents();
      await drag('right', [x - 100, y - 100]);
      await advance(4);
    }
    expect(await orderStates()).toEqual([OrderState.idle]);
    expect(await page.textContent('#status')).toMatch(/\b1 of [\d,]+ arrived/);
  });

  it("keeps a map's seed through a restart, Back and a reload", async () => {
    const untilSeed = () => page.locator('#status', { hasText: 'Seed 2' }).waitFor();
    await openPaused('sweep');
    await press('KeyN', 'KeyN', 'KeyR');
    await untilSeed();
    await openPaused('corridor');
    await page.goBack();
    await untilSeed();
    await page.reload();
    await untilSeed();
  });
});
