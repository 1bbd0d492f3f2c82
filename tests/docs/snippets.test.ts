import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, inject, it } from 'vitest';
import { buildAndServe, run, runTool, typeCheck } from '../package/project.js';
import { launchChromium } from '../support/browser.js';
import { extractSnippets, PAGES, promisedLines, type Snippet } from './pages.js';

const root = join(inject('game'), 'snippets');
const snippets = PAGES.flatMap(extractSnippets);
const runningIn = (place: Snippet['runsIn']) => snippets.filter(({ runsIn }) => runsIn === place);

function write(path: string, text: string) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

/** Of the lines printed, those that match the promised ones in order. Others may come between. */
function keptPromises(snippet: Snippet, printed: string[]) {
  let at = 0;
  return promisedLines(snippet).filter((line) => (at = printed.indexOf(line, at) + 1) > 0);
}

beforeAll(() => snippets.forEach(({ path, code }) => write(path, code)));

it('every snippet type-checks against the package', async () => {
  expect(snippets.length).toBeGreaterThan(20);
  await typeCheck(root, { moduleDetection: 'force' });
});

describe('in Node', () => {
  // Node 20 runs no TypeScript. Only a snippet that names another file needs a loader for it.
  beforeAll(() => runTool(root, 'esbuild', ...runningIn('node').map(({ path }) => path), '--outdir=.', '--outbase=.'));

  it.each(runningIn('node'))('$title', async (snippet) => {
    const output = /['"]\.\/[\w-]+\.[jt]s['"]/.test(snippet.code)
      ? await runTool(root, 'tsx', snippet.path)
      : await run(root, process.execPath, snippet.path.replace(/ts$/, 'js'));
    expect(keptPromises(snippet, output.split('\n')), output).toEqual(promisedLines(snippet));
  });
});

describe('in Chromium', () => {
  const pageOf = ({ path }: Snippet) => path.replace(/ts$/, 'html');
  let server: Awaited<ReturnType<typeof buildAndServe>>;
  let browser: Browser;

  beforeAll(async () => {
    for (const snippet of runningIn('browser')) {
      const script = `window.finished = import('./${basename(snippet.path)}').then(() => true)`;
      write(pageOf(snippet), `<!doctype html><link rel="icon" href="data:,"><script type="module">${script}</script>`);
    }
    server = await buildAndServe(root, runningIn('browser').map(pageOf));
    browser = await launchChromium();
  });

  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  it.each(runningIn('browser'))('$title', async (snippet) => {
    const page = await browser.newPage();
    const printed: string[] = [];
    const errors: string[] = [];
    page.on('console', (message) => (message.type() === 'error' ? errors : printed).push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(server.url + pageOf(snippet));
    expect(await page.evaluate('finished')).toBe(true);
    // Time for its frame loop and its workers to go wrong.
    await page.waitForTimeout(500);
    await expect.poll(() => keptPromises(snippet, printed), { timeout: 30_000 }).toEqual(promisedLines(snippet));
    await page.close();
    expect(errors).toEqual([]);
  });
});
