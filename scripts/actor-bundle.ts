import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';

/** What importing `CrowdActor` may add to a game, minified and gzipped, beside its own bitECS. */
export const MAX_ACTOR_BYTES = 140_000;

/** Builds a game that imports only `CrowdActor` and any `others`, in a project where `bitecs-crowd` resolves. */
export async function bundleActor(project: string, others: string[] = []) {
  const folder = join(project, 'artifacts/actor-bundle');
  const input = join(folder, 'main.js');
  mkdirSync(folder, { recursive: true });
  const lines = [
    `import { ${['CrowdActor', ...others].join(', ')} } from 'bitecs-crowd';`,
    'globalThis.crowd = new CrowdActor();',
    ...others.map((name) => `globalThis.${name} = ${name};`),
  ];
  writeFileSync(input, lines.join('\n'));
  const { output } = (await build({
    root: folder,
    configFile: false,
    logLevel: 'warn',
    build: { write: false, rolldownOptions: { input, external: ['bitecs'] } },
  })) as Rolldown.RolldownOutput;
  rmSync(folder, { recursive: true });

  const chunks = output.filter((file) => file.type === 'chunk');
  const loadedAtOnce = chunks.filter((chunk) => !chunk.isDynamicEntry);
  return {
    code: loadedAtOnce.map((chunk) => chunk.code).join('\n'),
    bytes: loadedAtOnce.reduce((sum, chunk) => sum + gzipSync(chunk.code).length, 0),
    /** Unminified code, by path within dist. */
    modules: loadedAtOnce
      .flatMap((chunk) => Object.entries(chunk.modules))
      .filter(([id, { code }]) => code && id.includes('/dist/'))
      .map(([id, { code }]) => ({ path: id.replace(/^.*?\/dist\//, ''), code: code! })),
  };
}
