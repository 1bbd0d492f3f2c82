import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { installInto, REPOSITORY, run } from './project.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** A project outside the repository, with the packed package installed. */
    game: string;
    tarball: string;
  }
}

/** What the examples and snippets import besides the package, by its name in the game and in the repository. */
const BORROWED = {
  three: 'three',
  'pixi.js': 'pixi8',
  'recast-navigation': 'recast-navigation',
  '@types': '@types',
  vite: 'vite',
};

export default async function packAndInstall(project: TestProject) {
  const game = realpathSync(mkdtempSync(join(tmpdir(), 'crowd-game-')));
  const packed = join(game, 'packed');
  mkdirSync(packed);
  await run(REPOSITORY, 'npm', 'pack', '--ignore-scripts=false', '--pack-destination', packed);
  const tarball = join(packed, readdirSync(packed)[0]);
  await installInto(game, tarball);
  for (const [name, source] of Object.entries(BORROWED)) {
    symlinkSync(join(REPOSITORY, 'node_modules', source), join(game, 'node_modules', name), 'junction');
  }
  project.provide('game', game);
  project.provide('tarball', tarball);
  return () => rmSync(game, { recursive: true, force: true });
}
