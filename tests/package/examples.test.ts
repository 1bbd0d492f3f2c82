import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, expect, inject, it } from 'vitest';
import { launchChromium, openPage } from '../support/browser.js';
import { buildAndServe, REPOSITORY, typeCheck } from './project.js';

declare const example: any;

const root = join(inject('game'), 'examples');
const SCREENSHOTS = join(REPOSITORY, 'artifacts/examples');

let server: Awaited<ReturnType<typeof buildAndServe>>;
let browser: Browser;
let page: Page | undefined;
let errors: string[] = [];

beforeAll(async () => {
  // Without the repository's own Vite and TypeScript settings.
  cpSync(join(REPOSITORY, 'examples'), root, { recursive: true, filter: (path) => !/config\.(ts|json)$/.test(path) });
  mkdirSync(SCREENSHOTS, { recursive: true });
  server = await buildAndServe(
    root,
    ['bitecs', 'rts', 'three', 'castle', 'pixi'].map((name) => `${name}/index.html`),
  );
  browser = await launchChromium();
});

afterEach(async () => {
  await page?.close();
  expect(errors.splice(0)).toEqual([]);
});

afterAll(() => Promise.all([browser?.close(), server?.close()]));

async function open(name: string) {
  ({ page, errors } = await openPage(browser, `${server.url}${name}/`));
  await page.waitForFunction(() => 'example' in window && document.querySelector('output')!.value !== '');
  return page;
}

/** Keeps a screenshot to look at, and counts its pixels of about this hue: red above green above blue, say. */
async function countPixels(name: string, matches: (red: number, green: number, blue: number) => boolean) {
  await page!.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const { data } = PNG.sync.read(await page!.screenshot({ path: join(SCREENSHOTS, `${name}.png`) }));
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (matches(data[at], data[at + 1], data[at + 2])) count++;
  return count;
}
const isAmber = (red: number, green: number, blue: number) => red > 180 && green > 120 && blue < red / 2;

it('the examples type-check against the package', () => typeCheck(root));

it('bitECS: miners join, fetch gold and retire, by the game’s own systems', async () => {
  const page = await open('bitecs');
  const walls = await page.evaluate(() => example.countWalls());
  await page.mouse.click(330, 280);
  expect(await page.evaluate(() => example.countWalls())).toBe(walls + 1);

  const score = await page.evaluate(() => {
    for (let tick = 0; tick < 90 * 60; tick++) example.update(1 / 60);
    return example.score;
  });
  expect(score.retired).toBeGreaterThanOrEqual(50);
  expect(score.delivered).toBeGreaterThanOrEqual(4 * score.retired);
  expect(score.hired).toBeGreaterThan(120);
  expect(await countPixels('bitecs', isAmber)).toBeGreaterThan(1000);
});

it('the RTS: the armies meet and fight while workers fetch gold', async () => {
  const page = await open('rts');
  await page.evaluate(() => {
    example.stop();
    for (let tick = 0; tick < 18 * 30; tick++) example.update(example.game, 1 / 30);
    example.show();
  });
  expect(await countPixels('rts', (red, green, blue) => red > 220 && green < 110 && blue < 110)).toBeGreaterThan(1000);
  const status = (await page.textContent('output'))!;
  const [, blueFallen, , redFallen, engaged, gold] = status.match(/\d+/g)!.map(Number);
  expect(Math.min(blueFallen, redFallen, gold), status).toBeGreaterThan(0);
  expect(engaged, status).toBeGreaterThan(30);
});

/** In the page: the most that any rover is off a surface, by three.js's own rays, and who is on the bridge or a rock. */
function surveyRovers() {
  const { THREE, crowd, terrain, bridge, rocks } = example;
  const survey = { offSurface: 0, onBridge: 0, inRock: 0 };
  const positions = crowd.getAgentPositions();
  for (let at = 0; at < positions.length; at += 3) {
    const [x, y, z] = positions.subarray(at, at + 3);
    const ray = new THREE.Raycaster(new THREE.Vector3(x, 1000, z), new THREE.Vector3(0, -1, 0));
    const hits = ray.intersectObjects([terrain, bridge, rocks]);
    if (hits[0].object === rocks) survey.inRock++;
    const [nearest] = hits.sort((a: any, b: any) => Math.abs(a.point.y - y) - Math.abs(b.point.y - y));
    survey.offSurface = Math.max(survey.offSurface, Math.abs(nearest.point.y - y));
    if (nearest.object === bridge) survey.onBridge++;
  }
  return survey;
}

const runRovers = (ticks: number) =>
  page!.evaluate((count) => {
    for (let tick = 0; tick < count; tick++) example.update(1 / 60);
  }, ticks);

it('three.js: a marquee and a right-click send rovers over the bridge and round the rocks', async () => {
  const page = await open('three');
  await runRovers(1);
  await page.mouse.move(10, 120);
  await page.mouse.down();
  await page.mouse.move(380, 480);
  await page.mouse.up();
  expect(await page.textContent('output')).toBe('150 selected');
  await page.mouse.click(735, 235, { button: 'right' });

  let crossings = 0;
  for (let round = 0; round < 10; round++) {
    await runRovers(round < 9 ? 100 : 1200);
    const { offSurface, onBridge, inRock } = await page.evaluate(surveyRovers);
    expect(offSurface).toBeLessThan(0.001);
    expect(inRock).toBe(0);
    crossings += onBridge;
    if (round === 3) expect(await countPixels('three', isAmber)).toBeGreaterThan(1000);
  }
  expect(crossings).toBeGreaterThan(20);
  const end = await page.evaluate(() => ({
    settled: example.crowd.getAgentSettled().every(Boolean),
    beyondGully: example.crowd.getAgentsInRect({ minX: 5, minY: -15, maxX: 24, maxY: 15 }).length,
    rocksAreWalls: example.crowd.isBlocked({ x: 9, y: 0, z: 1 }),
  }));
  expect(end).toEqual({ settled: true, beyondGully: 150, rocksAreWalls: true });
});

it('G4: rovers climb their own meshes only once those are on the layer that the ground ray sees', async () => {
  const page = await open('three');
  await runRovers(10);
  expect((await page.evaluate(surveyRovers)).offSurface).toBeLessThan(0.001);
  await page.evaluate(() => {
    example.rovers.layers.mask = example.bridge.layers.mask;
    for (let tick = 0; tick < 10; tick++) {
      example.rovers.computeBoundingSphere();
      example.update(1 / 60);
    }
  });
  expect((await page.evaluate(surveyRovers)).offSurface).toBeGreaterThan(2);
});

it('the castle: clicks send a squad to any floor, the gate stops raiders, and guards follow the player', async () => {
  const page = await open('castle');
  // Shadows are slow in software, so the test runs the ticks itself and draws once.
  await page.evaluate(() => example.renderer.setAnimationLoop(null));
  const click = async (...point: number[]) => {
    const { x, y } = await page.evaluate((at) => new example.THREE.Vector3(...at).project(example.camera), point);
    const { width, height } = page.viewportSize()!;
    await page.mouse.click(((1 + x) * width) / 2, ((1 - y) * height) / 2);
  };
  /** Gives the number of ticks on which somebody was on the ladder. */
  const run = (seconds: number) =>
    page.evaluate((ticks) => {
      let climbing = 0;
      for (let tick = 0; tick < ticks; tick++) {
        example.update(1 / 30);
        if (example.crowd.getAgentLinks().includes(0)) climbing++;
      }
      return climbing;
    }, 30 * seconds);
  const placesOf = (who: string): Promise<number[][]> =>
    page.evaluate((name) => [example[name]].flat().map((index) => [...example.crowd.getAgentPositions([index])]), who);

  await click(-21.5, 4, 6);
  await page.keyboard.down('Shift');
  await click(10, 0, 4);
  await page.keyboard.up('Shift');
  // The ladder takes them 61 to 71 s, depending on the frames that ran before the click.
  expect(await run(80)).toBeGreaterThan(0);
  expect(await page.textContent('output')).toContain('30 on the walls');
  const raidersZ = (await placesOf('raiders')).map(([, , z]) => z);
  expect(Math.min(...raidersZ)).toBeGreaterThan(17.3);
  expect(Math.min(...raidersZ)).toBeLessThan(19);

  await click(28, 12, 2.5);
  await run(60);
  for (const [, height] of await placesOf('squad')) expect(height).toBeGreaterThan(11);

  await page.keyboard.down('a');
  await run(4);
  await page.keyboard.up('a');
  await run(4);
  const [[x, height, z]] = await placesOf('player');
  expect(x).toBeLessThan(3);
  expect(height).toBeCloseTo(0);
  for (const guard of await placesOf('guards')) expect(Math.hypot(guard[0] - x, guard[2] - z)).toBeLessThan(3.5);

  await page.evaluate(() => example.renderer.render(example.scene, example.camera));
  expect(await countPixels('castle', (red, green, blue) => red > 150 && green < 80 && blue < 80)).toBeGreaterThan(200);
});

it('Pixi 8: a click sends everybody through the courtyards', async () => {
  const page = await open('pixi');
  expect(await countPixels('pixi', isAmber)).toBe(0);
  await page.keyboard.press('s');
  await page.mouse.click(760, 400);
  const runAgents = (ticks: number) =>
    page.evaluate((count) => {
      for (let tick = 0; tick < count; tick++) example.crowd.simTick(1 / 60);
    }, ticks);
  await runAgents(300);
  expect(await countPixels('pixi', isAmber)).toBeGreaterThan(2000);
  expect(await countPixels('pixi', (red, green, blue) => red < 110 && green > 170 && blue > 220)).toBeGreaterThan(500);

  await runAgents(60 * 60);
  await expect.poll(() => page.textContent('output'), { timeout: 10_000 }).toBe('800 of 800 settled');
  const eastOfFirstWall = { minX: 480, minY: 0, maxX: 1280, maxY: 800 };
  expect(await page.evaluate((rect) => example.crowd.getAgentsInRect(rect).length, eastOfFirstWall)).toBe(800);
});
