import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { crossOn } from '../save/lockstep.js';
import { launchChromium, openPage } from '../support/browser.js';
import { ISOLATED, servePage } from './threadsPage.js';

let browser: Browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

async function visit(files: Record<string, string>, headers = {}) {
  const site = await servePage(files, headers);
  const opened = await openPage(browser, site.url);
  onTestFinished(async () => {
    await opened.page.close();
    await site.close();
  });
  return opened;
}

test.each([
  ['is isolated', ISOLATED, 2],
  ['is not isolated', {}, 1],
  ['forbids workers', { ...ISOLATED, 'Content-Security-Policy': "worker-src 'none'" }, 1],
])('a page that %s gets the threads it can, and the same hash', async (_, headers, threads) => {
  const script = "import { crossOn } from 'tests/save/lockstep.ts'; window.result = crossOn(2);";
  const { page } = await visit({ 'page.ts': script }, headers);
  expect(await page.evaluate('result')).toEqual({ ...(await crossOn(1)), threads });
  await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBe(0);
});

test("the manual's crowd in a worker takes orders, and a tick that never ends does not stop the drawing", async () => {
  const manual = readFileSync(new URL('../../docs/threads.md', import.meta.url), 'utf8');
  const blocks = manual.matchAll(/^```ts.*\n\/\/ ([\w.]+\.ts)\n([^]*?)^```/gm);
  const files = Object.fromEntries(Array.from(blocks, ([, name, code]) => [name, code]));
  files['page.ts'] += `
    window.meanX = () => shown.positions.reduce((sum, value, k) => sum + (k % 3 ? 0 : value), 0) / shown.count;
    window.draws = 0;
    // Counted rather than drawn: software rendering is too slow.
    context.clearRect = () => {};
    context.fillRect = () => window.draws++;`;
  files['crowd.worker.ts'] += 'self.crowd = crowd;';
  const { page, errors } = await visit(files, ISOLATED);
  await page.waitForFunction('meanX() === 1580');
  await page.click('canvas', { position: { x: 290, y: 80 } });
  await page.waitForFunction('meanX() > 1620');

  const worker = page.workers().find((each) => each.url().includes('crowd.worker'))!;
  const isStuck = page.waitForEvent('console');
  await worker.evaluate('void (crowd.simTick = () => { console.log("stuck"); for (;;); })');
  await isStuck;
  await page.waitForFunction(`draws > ${await page.evaluate('draws')} + 10 * 6400`);
  expect(await page.evaluate('meanX()')).toBeGreaterThan(1620);
  expect(errors).toEqual([]);
});
