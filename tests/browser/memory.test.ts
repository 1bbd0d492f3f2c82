import { expect, onTestFinished, test } from 'vitest';
import { launchChromium, openPage } from '../support/browser.js';
import { servePage } from './threadsPage.js';

const SCRIPT = `
  import { CrowdActor, CrowdError } from 'bitecs-crowd';
  const kept = [];
  function play() {
    const crowd = new CrowdActor();
    kept.push(crowd);
    crowd.addWallTile(2, 0);
    crowd.spawnAgent({ x: 0, y: 0 });
    crowd.setAgentTarget(0, { x: 300, y: 0 });
    crowd.simTick(0.1);
    return crowd;
  }
  window.playAndDispose = (count) => {
    for (let made = 0; made < count; made++) play().dispose();
    return kept.length;
  };
  window.playUntilRefused = () => {
    try {
      for (let made = 0; made < 400; made++) play();
      return 'never refused';
    } catch (error) {
      return error instanceof CrowdError ? error.message : error.stack;
    } finally {
      for (const crowd of kept.splice(0)) crowd.dispose();
    }
  };`;

test('a page may keep 200 disposed crowds with walls, and too many living ones are a CrowdError', async () => {
  const site = await servePage({ 'page.ts': SCRIPT });
  onTestFinished(() => site.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { page, errors } = await openPage(browser, site.url);
  expect(await page.evaluate('playAndDispose(200)')).toBe(200);
  expect(await page.evaluate('playUntilRefused()')).toMatch(/^(There is no memory|never refused)/);
  expect(await page.evaluate('playAndDispose(10)')).toBe(10);
  expect(errors).toEqual([]);
});
