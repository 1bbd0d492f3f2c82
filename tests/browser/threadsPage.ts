import { EventEmitter, once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { build, type Plugin, preview } from 'vite';

export const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const inRepository = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Makes a production build of a page that runs `page.ts`, and serves it. The page may post JSON to `/report`. */
export async function servePage(files: Record<string, string | Uint8Array>, headers = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'crowd-page-')));
  const html = '<link rel="icon" href="data:,"><script type="module" src="./page.ts"></script>';
  for (const [name, content] of Object.entries({ 'index.html': html, ...files })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  const reports = new EventEmitter();
  const listen: Plugin = {
    name: 'reports',
    configurePreviewServer: ({ middlewares }) =>
      void middlewares.use('/report', async (request, response) => {
        reports.emit('report', await json(request));
        response.end();
      }),
  };
  const settings = { root, configFile: false, logLevel: 'error' } as const;
  const alias = { 'bitecs-crowd': inRepository('src/index.ts'), tests: inRepository('tests') };
  await build({ ...settings, resolve: { alias } });
  const server = await preview({ ...settings, plugins: [listen], preview: { host: '127.0.0.1', port: 0, headers } });
  return {
    url: server.resolvedUrls!.local[0],
    nextReport: async () => (await once(reports, 'report'))[0],
    async close() {
      await server.close();
      rmSync(root, { recursive: true, force: true });
    },
  };
}
