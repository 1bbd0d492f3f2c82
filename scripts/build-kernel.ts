// Generates the kernel's layout, compiles src/kernel/assembly to WebAssembly, and inlines that, deflated, as base64.
// Even with the inflater, that costs a game less than any text of the plain binary does after gzip.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { layoutSource } from './kernel-layout.js';

/** The folders of assembly. Those that every game needs are packed together, and the others each alone. */
const PACKS = [['level', 'agents'], ['mass'], ['fences'], ['ground']];
const kernelFolder = fileURLToPath(new URL('../src/kernel', import.meta.url));
/** With KERNEL_NAMES set, the binaries keep their function names, for a profiler. */
const flags = [
  ...(process.env.KERNEL_NAMES ? ['--debug'] : []),
  '-O3',
  '--shrinkLevel',
  '1',
  '--noAssert',
  '--enable',
  'simd',
  '--runtime',
  'stub',
  '--use',
  'abort=',
];
const memoryFlags = ['--importMemory', '--noExportMemory', '--initialMemory', '1', '--maximumMemory', '32768'];
const LOCAL_TYPES = ['i32', 'f32', 'f64', 'v128', 'i64'];
/** A constant that is used less often would cost more bytes as a global than it is worth. */
const POOLED_USES = 3;

/** Writes under another name first, so that a running dev server never reads half a file. */
function generate(name: string, text: string): void {
  const path = resolve(kernelFolder, 'generated', name);
  mkdirSync(resolve(path, '..'), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, text);
  renameSync(`${path}.${process.pid}`, path);
}

/** Binaryen's standard passes, after the compiler's own selection of them, take 3% off a binary. */
async function tidied(binary: Uint8Array): Promise<Uint8Array> {
  const { default: binaryen } = await import('assemblyscript/binaryen');
  const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, MutableGlobals, NontrappingFPToInt } = binaryen.Features;
  const module = binaryen.readBinary(binary);
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | MutableGlobals | NontrappingFPToInt);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(2);
  // The kernel never counts on a trap, so a load or a division whose result is unused may go.
  binaryen.setTrapsNeverHappen(true);
  // The compiler leaves a low limit set. A function with one caller is always shorter inlined.
  binaryen.setOneCallerInlineMaxSize(1 << 20);
  binaryen.setDebugInfo(flags.includes('--debug'));
  // Each round gives the next more to fold.
  for (let round = 0; round < 5; round++) module.optimize();
  return binaryen.parseText(respelled(withPooledConstants(module.emitText()))).emitBinary();
}

/**
 * Puts the common vectors and 64-bit floats, other than 0, in globals. V8 loads a global with one instruction, whereas it builds a
 * constant with up to four, again in each round of a loop.
 */
function withPooledConstants(text: string): string {
  const constants = /(?<=^ *)\((?:v128|f64)\.const (?!0\)|i32x4(?: 0x0+)+\))[^)]*\)/gm;
  const uses: string[] = text.match(constants) ?? [];
  const pool = [...new Set(uses)].filter((one) => uses.filter((use) => use === one).length >= POOLED_USES).sort();
  const globals = pool.map((one, k) => ` (global $pooled${k} ${one.slice(1, one.indexOf('.'))} ${one})\n`);
  return text
    .replace(constants, (one) => (pool.includes(one) ? `(global.get $pooled${pool.indexOf(one)})` : one))
    .replace(/^(?= \(export )/m, globals.join(''));
}

/** The same program, spelled so that it deflates better. A global's first value must stay as it is, and does not start a line. */
function respelled(text: string): string {
  const typeOf = (local: string): number => LOCAL_TYPES.findIndex((type) => local.includes(` ${type})`));
  return (
    text
      // One lane, spread at run time, is shorter than four equal ones, and as fast.
      .replace(/(?<=^ *)\(v128\.const i32x4 (\w+) \1 \1 \1\)/gm, '(i32x4.splat (i32.const $1))')
      // The same goes for a small whole number as a 64-bit float.
      .replace(/(?<=^ *)\(f64\.const (0|-?[1-9]\d{0,4})\)/gm, '(f64.convert_i32_s (i32.const $1))')
      // A fixed address is shorter as an offset from 0.
      .replace(/\((\w+\.(?:load|store))\n *\(i32\.const (\d+)\)/g, '($1 offset=$2 (i32.const 0)')
      // With their types in one order, the locals of different functions get much the same numbers.
      .replace(/(?:^ *\(local \$.*\n)+/gm, (locals) =>
        locals
          .split(/^/m)
          .sort((a, b) => typeOf(a) - typeOf(b))
          .join(''),
      )
  );
}

/** Adds each file that the compiler asks for to `paths`, relative to the kernel's folder. */
async function compile(folder: string, paths: string[]): Promise<Buffer> {
  const { default: asc } = await import('assemblyscript/asc');
  let binary = Buffer.alloc(0);
  const { error } = await asc.main(
    [`assembly/${folder}/index.ts`, '--baseDir', kernelFolder, '--outFile', 'kernel.wasm', ...flags, ...memoryFlags],
    {
      stderr: process.stderr,
      // A decorator on a function is not TypeScript, so the source has it in a comment that the linter can parse.
      readFile(name, base) {
        const path = resolve(base, name);
        paths.push(relative(kernelFolder, path));
        return existsSync(path) ? readFileSync(path, 'utf8').replaceAll('// @inline', '@inline') : null;
      },
      writeFile: (_, contents) => void (binary = Buffer.from(contents)),
    },
  );
  if (error) throw error;
  binary = Buffer.from(await tidied(binary));
  console.log(`Kernel for ${folder}: ${binary.length} bytes`);
  return binary;
}

/** Gives the source of a `PackedBinary` for each folder. They share one stream, which is shorter than one each. */
async function pack(folders: string[], paths: string[]): Promise<string> {
  const binaries: Buffer[] = [];
  for (const folder of folders) binaries.push(await compile(folder, paths));
  const whole = Buffer.concat(binaries);
  // Loaded last, as it takes over the reporting of uncaught errors.
  const { deflateAsync } = await import('@gfx/zopfli');
  const deflated = Buffer.from(await deflateAsync(whole, { numiterations: 50 }));
  const stream = `${folders[0].toUpperCase()}_STREAM`;
  let end = 0;
  const lines = folders.map((folder, k) => {
    const packed = [stream, whole.length, end, (end += binaries[k].length)];
    return `export const ${folder.toUpperCase()}_BINARY: [string, number, number, number] = [${packed.join(', ')}];\n`;
  });
  return `const ${stream} = '${deflated.toString('base64')}';\n${lines.join('')}`;
}

/** The same on any system, whatever its line ends. */
function digestOf(texts: string[], paths: string[]): string {
  const digest = createHash('sha256').update(texts.join());
  for (const path of paths.map((name) => resolve(kernelFolder, name)))
    digest.update(existsSync(path) ? readFileSync(path, 'utf8').replaceAll('\r\n', '\n') : '');
  return digest.digest('hex').slice(0, 16);
}

/** Compiling takes seconds, so the last binaries are used again while all that they were made from is unchanged. */
async function currentBinaries(): Promise<string[]> {
  const { version } = createRequire(import.meta.url)('assemblyscript/package.json');
  const inputsOf = (paths: string[]): string =>
    digestOf([version, ...flags], [fileURLToPath(import.meta.url), ...paths]);
  const record = resolve(kernelFolder, 'generated/compiled.json');
  const last = existsSync(record) ? JSON.parse(readFileSync(record, 'utf8')) : undefined;
  if (last && last.inputs === inputsOf(last.paths)) return last.binaries;
  const paths: string[] = [];
  const binaries: string[] = [];
  for (const folders of PACKS) binaries.push(await pack(folders, paths));
  generate('compiled.json', JSON.stringify({ paths, inputs: inputsOf(paths), binaries }));
  return binaries;
}

/** A save goes on bit for bit only in a build with the same tag, so any change to the simulation must change it. */
function engineTag(binaries: string[]): string {
  const sources = readdirSync(resolve(kernelFolder, '..'), { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => path.endsWith('.ts') && !/^(render|maps|debug|threads|kernel\/generated)\//.test(path));
  return digestOf(
    binaries,
    sources.sort().map((path) => `../${path}`),
  );
}

generate('layout.ts', layoutSource());
const binaries = await currentBinaries();
generate('binary.ts', `${binaries.join('')}export const ENGINE_TAG: string = '${engineTag(binaries)}';\n`);
