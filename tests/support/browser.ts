import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type Browser, type Page } from 'playwright-core';
import { createServer } from 'vite';

/** Software WebGL, and no traffic of the browser's own. */
const CHROMIUM_FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];
/** Long, because it only matters when a test is failing or the machine is loaded. */
const PATIENCE_MILLISECONDS = 100_000;
const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error('The browser tests need Chromium: put it on PATH, or set CHROMIUM to its path.');
  return found;
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
}

/** Serves a folder on a free local port, as `npm start` does, but without reloading when files change. */
export async function startVite(root = REPOSITORY) {
  // Servers that share a cache of bundled dependencies overwrite each other's.
  const cacheDir = mkdtempSync(join(tmpdir(), 'crowd-vite-'));
  const server = await createServer({
    root,
    cacheDir,
    logLevel: 'error',
    optimizeDeps: { entries: '*.html' },
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  });
  await server.listen();
  return {
    url: server.resolvedUrls!.local[0],
    async close() {
      await server.close();
      rmSync(cacheDir, { recursive: true, force: true });
    },
  };
}

/** `errors` gathers the page's uncaught exceptions, console errors and WebGL warnings. */
export async function openPage(browser: Browser, url: string, viewport = { width: 900, height: 560 }) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' || /GL_INVALID|INVALID_[A-Z]+:/.test(message.text())) errors.push(message.text());
  });
  await page.goto(url);
  return { page, errors };
}

/** Drops text files, by name, on the page. */
export async function dropFiles(page: Page, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}
