// Generates the kernel's layout, compiles src/kernel/assembly to WebAssembly, and inlines that as base64.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import asc from 'assemblyscript/asc';
import { layoutSource } from './kernel-layout.js';

const kernelFolder = fileURLToPath(new URL('../src/kernel', import.meta.url));
/** With KERNEL_NAMES set, the binaries keep their function names, for a profiler. */
const flags = [
  ...(process.env.KERNEL_NAMES ? ['--debug'] : []),
  '-O3',
  '--noAssert',
  '--enable',
  'simd',
  '--runtime',
  'stub',
  '--use',
  'abort=',
];
const memoryFlags = ['--importMemory', '--noExportMemory', '--initialMemory', '1', '--maximumMemory', '32768'];

/** Writes under another name first, so that a running dev server never reads half a file. */
function generate(name: string, text: string): void {
  const path = resolve(kernelFolder, 'generated', name);
  mkdirSync(resolve(path, '..'), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text);
  renameSync(`${path}.${process.pid}`, path);
}

async function compile(folder: string): Promise<string> {
  let binary = Buffer.alloc(0);
  const { error } = await asc.main(
    [`assembly/${folder}/index.ts`, '--baseDir', kernelFolder, '--outFile', 'kernel.wasm', ...flags, ...memoryFlags],
    {
      stderr: process.stderr,
      // A decorator on a function is not TypeScript, so the source has it in a comment that the linter can parse.
      readFile(name, base) {
        const path = resolve(base, name);
        return existsSync(path) ? readFileSync(path, 'utf8').replaceAll('// @inline', '@inline') : null;
      },
      writeFile: (_, contents) => void (binary = Buffer.from(contents)),
    },
  );
  if (error) throw error;
  console.log(`Kernel for ${folder}: ${binary.length} bytes`);
  return binary.toString('base64');
}

/** A save goes on bit for bit only in a build with the same tag, so any change to the simulation must change it. */
function engineTag(binaries: string): string {
  const digest = createHash('sha256').update(binaries);
  const sources = readdirSync(resolve(kernelFolder, '..'), { recursive: true, encoding: 'utf8' });
  for (const path of sources.map((source) => source.replaceAll('\\', '/')).sort()) {
    if (!path.endsWith('.ts') || /^(render|maps|debug|threads|kernel\/generated)\//.test(path)) continue;
    digest.update(readFileSync(resolve(kernelFolder, '..', path), 'utf8').replaceAll('\r\n', '\n'));
  }
  return digest.digest('hex').slice(0, 16);
}

generate('layout.ts', layoutSource());
const binaries = { AGENTS_BINARY: await compile('agents'), LEVEL_BINARY: await compile('level') };
const constants = { ...binaries, ENGINE_TAG: engineTag(Object.values(binaries).join('')) };
const lines = Object.entries(constants).map(([name, text]) => `export const ${name}: string = '${text}';\n`);
generate('binary.ts', lines.join(''));
