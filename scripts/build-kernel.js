// Compiles src/kernel/assembly to WebAssembly and inlines it as src/kernel/generated/binary.ts.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import asc from 'assemblyscript/asc';

const kernelFolder = fileURLToPath(new URL('../src/kernel', import.meta.url));
const flags = ['-O3', '--noAssert', '--enable', 'simd', '--runtime', 'stub', '--use', 'abort='];
const memoryFlags = ['--importMemory', '--noExportMemory', '--initialMemory', '1', '--maximumMemory', '32768'];

/**
 * A byte as one of the 88 characters from `&`, after `%` or `$` for each 88 more. Most bytes of WebAssembly are small,
 * and gzip still sees their repeats, so a game downloads a quarter less than with base64.
 */
function toText(byte) {
  return ['', '%', '$'][Math.floor(byte / 88)] + String.fromCharCode(38 + (byte % 88));
}

let binary;
const { error } = await asc.main(
  ['assembly/index.ts', '--baseDir', kernelFolder, '--outFile', 'kernel.wasm', ...flags, ...memoryFlags],
  {
    stderr: process.stderr,
    // A decorator on a function is not TypeScript, so the source has it in a comment that the linter can parse.
    readFile(name, folder) {
      const path = resolve(folder, name);
      return existsSync(path) ? readFileSync(path, 'utf8').replaceAll('// @inline', '@inline') : null;
    },
    writeFile(name, contents) {
      binary = contents;
    },
  },
);
if (error) throw error;

// A save goes on bit for bit only in a build with the same tag, so any change to the simulation must change it.
const digest = createHash('sha256').update(binary);
const sources = readdirSync(resolve(kernelFolder, '..'), { recursive: true }).map((path) => path.replaceAll('\\', '/'));
for (const path of sources.sort()) {
  if (!path.endsWith('.ts') || /^(render|maps|debug|threads|kernel\/generated)\//.test(path)) continue;
  digest.update(readFileSync(resolve(kernelFolder, '..', path), 'utf8').replaceAll('\r\n', '\n'));
}

// Written under another name first, so that a running dev server never reads half a file.
const output = resolve(kernelFolder, 'generated/binary.ts');
mkdirSync(resolve(output, '..'), { recursive: true });
writeFileSync(
  `${output}.${process.pid}`,
  `export const KERNEL_TEXT: string = ${JSON.stringify(Array.from(binary, toText).join(''))};\n` +
    `export const ENGINE_TAG: string = '${digest.digest('hex').slice(0, 16)}';\n`,
);
renameSync(`${output}.${process.pid}`, output);
console.log(`Kernel: ${binary.length} bytes`);
