// Compiles src/kernel/assembly to WebAssembly and inlines it as src/kernel/generated/binary.ts.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import asc from 'assemblyscript/asc';

const kernelFolder = fileURLToPath(new URL('../src/kernel', import.meta.url));
const flags = ['-O3', '--noAssert', '--enable', 'simd', '--runtime', 'stub', '--use', 'abort='];
const memoryFlags = ['--importMemory', '--noExportMemory', '--initialMemory', '1', '--maximumMemory', '32768'];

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

// Written under another name first, so that a running dev server never reads half a file.
const output = resolve(kernelFolder, 'generated/binary.ts');
mkdirSync(resolve(output, '..'), { recursive: true });
writeFileSync(
  `${output}.${process.pid}`,
  // Hex, as gzip sees the repeats in it that base64 hides: a fifth smaller in a game's download.
  `export const KERNEL_HEX: string = '${Buffer.from(binary).toString('hex')}';\n`,
);
renameSync(`${output}.${process.pid}`, output);
console.log(`Kernel: ${binary.length} bytes`);
