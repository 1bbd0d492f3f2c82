// Builds a static site of the demo, the examples and the API reference, into dist-demo or the folder that is given.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build, type InlineConfig } from 'vite';

const [given] = process.argv.slice(2);
// npm runs scripts in the repository, and says where the command was typed.
const site = given ? resolve(process.env.INIT_CWD ?? '.', given) : resolve('dist-demo');
if (!given) rmSync(site, { recursive: true, force: true });
if (existsSync(site) && readdirSync(site).length > 0) {
  console.error(`${site} is not empty. Give a new or empty folder for the site.`);
  process.exit(1);
}

const settingsFor = (folder: string): InlineConfig['build'] => ({
  outDir: join(site, folder),
  emptyOutDir: false,
  // Pixi, three.js and the navmesh baker are each about this large, in kB.
  chunkSizeWarningLimit: 2000,
  reportCompressedSize: false,
});

await build({ logLevel: 'warn', build: settingsFor('.') });

const examples = resolve('examples');
const pages = ['.', ...readdirSync(examples)].map((folder) => join(examples, folder, 'index.html')).filter(existsSync);
await build({
  root: examples,
  base: './',
  logLevel: 'warn',
  // From the source, as the demo is, so that the package need not be built first.
  resolve: { alias: [{ find: /^bitecs-crowd(\/\w+)?$/, replacement: `${resolve('src')}$1/index.ts` }] },
  build: { ...settingsFor('examples'), rolldownOptions: { input: pages } },
});

execFileSync(process.execPath, ['node_modules/typedoc/bin/typedoc', '--out', join(site, 'api'), '--logLevel', 'Warn'], {
  stdio: 'inherit',
});
console.log(`The site is in ${site}.`);
