import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build, preview } from 'vite';
import { ISOLATION } from '../../vite.config.js';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

/** Resolves to what the program printed, and rejects with all of it if it fails. */
export async function run(cwd: string, program: string, ...args: string[]) {
  // Without what `npm test` and Vitest put there, as in a user's own shell.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|VITEST|GIT_)/.test(name)));
  try {
    return (await promisify(execFile)(program, args, { cwd, env, timeout: 280_000 })).stdout;
  } catch (error: any) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** Runs one of the repository's own development tools. */
export const runTool = (cwd: string, tool: string, ...args: string[]) =>
  run(cwd, join(REPOSITORY, 'node_modules/.bin', tool), ...args);

/** Makes `folder` an empty project and installs the package in it, from a tarball or a git URL. */
export async function installInto(folder: string, source: string) {
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ name: 'game', private: true, type: 'module' }));
  await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
}

/** Type-checks a folder of a project, strictly, as a Vite game would be. `options` go over those settings. */
export function typeCheck(folder: string, options = {}) {
  const compilerOptions = {
    target: 'ES2022',
    module: 'Preserve',
    types: ['node', 'vite/client'],
    strict: true,
    skipLibCheck: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    ...options,
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  return runTool(folder, 'tsc');
}

/** Makes a production build of a folder's pages, with no setting of the package's, and serves it on a free port. */
export async function buildAndServe(root: string, pages = ['index.html']) {
  const settings = { root, configFile: false, logLevel: 'error' } as const;
  await build({ ...settings, build: { rolldownOptions: { input: pages.map((page) => join(root, page)) } } });
  const server = await preview({ ...settings, preview: { host: '127.0.0.1', port: 0, headers: ISOLATION } });
  return { url: server.resolvedUrls!.local[0], close: () => server.close() };
}
