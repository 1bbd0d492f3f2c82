import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, inject, it, onTestFinished } from 'vitest';
import { bundleActor, MAX_ACTOR_BYTES } from '../../scripts/actor-bundle.js';
import * as debug from '../../src/debug/index.js';
import * as core from '../../src/index.js';
import * as maps from '../../src/maps/index.js';
import { launchChromium, openPage } from '../support/browser.js';
import { buildAndServe, installInto, REPOSITORY, run, runTool, typeCheck } from './project.js';
import { playSession } from './session.js';

const game = inject('game');
const installedIn = (project: string) => join(project, 'node_modules/bitecs-crowd');
const IMPORTS = `import * as core from 'bitecs-crowd';
import * as debug from 'bitecs-crowd/debug';
import * as maps from 'bitecs-crowd/maps';
`;

let fromSource: any;

beforeAll(async () => {
  fromSource = await playSession(core, maps, debug);
});

/** Writes a page and a module that play the session on the project's installed package. */
function writeSession(project: string) {
  const folder = join(project, 'session');
  mkdirSync(folder, { recursive: true });
  cpSync(new URL('session.js', import.meta.url), join(folder, 'session.js'));
  const main = `${IMPORTS}import { playSession } from './session.js';
globalThis.seen = await playSession(core, maps, debug);
console.log(JSON.stringify(globalThis.seen));`;
  writeFileSync(join(folder, 'main.js'), main);
  writeFileSync(
    join(folder, 'index.html'),
    '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
  );
  return folder;
}

async function expectToRunLikeTheSource(project: string) {
  const folder = writeSession(project);
  expect(JSON.parse(await run(folder, process.execPath, 'main.js')), 'in Node').toEqual(fromSource);

  const [server, browser] = await Promise.all([buildAndServe(folder), launchChromium()]);
  onTestFinished(async () => void (await Promise.all([server.close(), browser.close()])));
  const { page, errors } = await openPage(browser, server.url);
  await expect.poll(async () => errors.length > 0 || page.evaluate('!!window.seen'), { timeout: 60_000 }).toBe(true);
  expect(errors).toEqual([]);
  expect(await page.evaluate('seen'), 'in a Vite build').toEqual(fromSource);
}

it('the session that the copies are compared on does something', () => {
  expect(fromSource).toMatchObject({ tiles: 200, settled: 63, isReachable: true, restored: fromSource.hashes[1] });
  expect(Object.keys(fromSource.events)).toHaveLength(5);
  expect(fromSource.masses).toMatchObject({ threads: 2, kindsThatMoved: 6 });
  expect(fromSource.overlays.lines.length).toBeGreaterThan(0);
  expect(fromSource.errors).toEqual(Array(3).fill(expect.any(String)));
});

describe('from npm pack', () => {
  it('gives the same results as the source, with one CrowdError for all entry points', () =>
    expectToRunLikeTheSource(game));

  it('exports all that the source does', async () => {
    const list = `${IMPORTS}console.log(JSON.stringify([core, maps, debug].map(Object.keys)));`;
    const exported = JSON.parse(await run(game, process.execPath, '--input-type=module', '--eval', list));
    expect(exported).toEqual([core, maps, debug].map((entry) => Object.keys(entry).sort()));
  });

  it('brings only bitECS with it, and the notices of what it bundles', () => {
    const { packages } = JSON.parse(readFileSync(join(game, 'package-lock.json'), 'utf8'));
    expect(Object.keys(packages).sort()).toEqual(['', 'node_modules/bitecs', 'node_modules/bitecs-crowd']);
    const notices = readFileSync(join(installedIn(game), 'dist/THIRD-PARTY-LICENSES.md'), 'utf8');
    for (const name of ['fflate', 'fzstd', '@rgrove/parse-xml']) {
      const licence = readFileSync(join(REPOSITORY, 'node_modules', name, 'LICENSE'), 'utf8');
      expect(notices).toContain(licence.trim());
    }
  });

  it('is clean by publint', () => runTool(game, 'publint', 'run', inject('tarball'), '--strict'));

  it('is clean by attw, as a package of ES modules', () =>
    runTool(game, 'attw', inject('tarball'), '--profile=esm-only'));

  it('has declarations that hold up by themselves, and refuse ids as indices', async () => {
    const folder = join(game, 'types');
    mkdirSync(folder);
    const main = `${IMPORTS}const crowd = new core.CrowdActor();
crowd.addWallGrid(maps.readMovingAiMap(''));
debug.getDebugDraw(crowd).lines.length satisfies number;
// @ts-expect-error
crowd.stopAgents(crowd.spawnAgentGrid({ x: 0, y: 0 }, 2, 2, 40));`;
    writeFileSync(join(folder, 'main.ts'), main);
    await typeCheck(folder, { module: 'NodeNext', types: [], skipLibCheck: false });
  });
});

describe('a game that imports only CrowdActor', () => {
  let bundle: Awaited<ReturnType<typeof bundleActor>>;
  beforeAll(async () => {
    bundle = await bundleActor(game);
  });

  it('pays no more than the recorded size, kernel included', () => {
    expect(bundle.modules.map(({ path }) => path)).toContain('kernel/generated/binary.js');
    expect(bundle.bytes, 'Run `npm run size` to see the shares').toBeLessThanOrEqual(MAX_ACTOR_BYTES);
  });

  it('gets no level reader, overlay, thread code or renderer', () => {
    const paths = bundle.modules.map(({ path }) => path);
    expect(paths).toContain('actor/CrowdActor.js');
    expect(
      paths.filter((path) =>
        /^(maps|vendor(?!\/(@foxglove\/crc|tiny-inflate))|debug|threads|render)\/|overlay/.test(path),
      ),
    ).toEqual([]);
    expect(bundle.code).not.toMatch(/\bWorker\b|\bAtomics\b|worker_threads/);
  });

  it('gets the mass engine only together with a movement class', async () => {
    const engineOf = ({ modules }: typeof bundle) =>
      modules.map(({ path }) => path).filter((path) => /^mass\/(engine|nav)\/|^routing\/chase/.test(path));
    expect(engineOf(bundle)).toEqual([]);
    expect(engineOf(await bundleActor(game, ['Movement']))).toContain('mass/engine/engine.js');
  });
});

it('from a git URL, builds itself into the same package', { timeout: 300_000 }, async () => {
  const scratch = mkdtempSync(join(tmpdir(), 'crowd-git-'));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  // A repository of the working tree, so that uncommitted changes are tested too.
  const [repository, project] = [join(scratch, 'repository'), join(scratch, 'game')];
  const skipped = ['.git', 'node_modules', 'artifacts'];
  cpSync(REPOSITORY, repository, { recursive: true, filter: (path) => !skipped.includes(relative(REPOSITORY, path)) });
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  const identity = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgSign=false'];
  await run(repository, 'git', ...identity.flatMap((setting) => ['-c', setting]), 'commit', '-qm', 'Copy');
  mkdirSync(project);
  await installInto(project, `git+${pathToFileURL(repository)}`);

  const filesOf = (folder: string) => readdirSync(installedIn(folder), { recursive: true }).sort();
  expect(filesOf(project)).toEqual(filesOf(game));
  await expectToRunLikeTheSource(project);
});
