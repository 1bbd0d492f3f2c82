import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { crossOn, finishFrom, saveMidway, storyHashes } from '../save/lockstep.js';
import { launchChromium } from '../support/browser.js';
import { ISOLATED, servePage } from './threadsPage.js';

const PAGE = `
  import { crossOn, finishFrom, storyHashes } from 'tests/save/lockstep.ts';
  async function measure() {
    const bytes = await (await fetch('node.crowd')).arrayBuffer();
    return { stories: storyHashes(), fromNode: finishFrom(bytes), threaded: await crossOn(3) };
  }
  const body = JSON.stringify(await measure().catch(String));
  fetch('/report', { method: 'POST', body });`;

/** No traffic of the browser's own: whatever is not for this machine goes to the test's server, which drops it. */
const firefoxPreferences = (port: string) => ({
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': Number(port),
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': Number(port),
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'media.gmp-manager.updateEnabled': false,
});

let site: Awaited<ReturnType<typeof servePage>>;
let inNode: unknown;

beforeAll(async () => {
  const bytes = saveMidway();
  inNode = { stories: storyHashes(), fromNode: finishFrom(bytes), threaded: { ...(await crossOn(1)), threads: 3 } };
  site = await servePage({ 'page.ts': PAGE, 'public/node.crowd': bytes }, ISOLATED);
});
afterAll(() => site?.close());

test('Chromium gives the hashes that Node does, also from a save and on threads', async () => {
  const browser = await launchChromium();
  try {
    const report = site.nextReport();
    await (await browser.newPage()).goto(site.url, { waitUntil: 'commit' });
    expect(await report).toEqual(inNode);
  } finally {
    await browser.close();
  }
});

// Playwright drives only its own build of Firefox, so the page reports by itself.
test('so does Firefox', async ({ onTestFinished }) => {
  const profile = mkdtempSync(join(tmpdir(), 'crowd-firefox-'));
  const preferences = Object.entries(firefoxPreferences(new URL(site.url).port));
  const lines = preferences.map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const flags = ['--headless', '--no-remote', '--profile', profile, site.url];
  const env = { ...process.env, HOME: profile };
  const firefox = spawn(process.env.FIREFOX ?? 'firefox-esr', flags, { env, stdio: 'ignore' });
  const ended = once(firefox, 'exit').then(
    () => 'Firefox ended without a report',
    () => 'This test needs Firefox: put firefox-esr on PATH, or set FIREFOX to its path',
  );
  onTestFinished(async () => {
    firefox.kill();
    await ended;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  });
  expect(await Promise.race([site.nextReport(), ended])).toEqual(inNode);
});
