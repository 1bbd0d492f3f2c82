// Builds dist: a module and its declarations for each source file, so that the entry points share one core.
import { relative } from 'node:path';
import { transform } from 'esbuild';
import ts from 'typescript';
import { build, type Plugin } from 'vite';
import { findInternalNames } from './internal-names.js';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'];

function fail(diagnostic: ts.Diagnostic): never {
  throw new Error(`${diagnostic.file?.fileName}: ${ts.flattenDiagnosticMessageText(diagnostic.messageText, '\n')}`);
}

/** Gives internal properties names of a letter or two, the same in every module. Source maps keep the real ones. */
function shortenInternalNames(program: ts.Program): Plugin {
  const { internal, kept } = findInternalNames(program);
  const taken = new Set([...kept, ...internal]);
  const pairs = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const free = [...LETTERS, ...pairs].filter((name) => !taken.has(name));
  const mangleProps = new RegExp(`^(${internal.join('|').replaceAll('$', '\\$')})$`);
  const mangleCache = Object.fromEntries(internal.map((name, rank) => [name, free[rank]]));
  return {
    name: 'shorten-internal-names',
    renderChunk(code, { moduleIds }) {
      if (moduleIds.every((id) => /^\0|\/node_modules\//.test(id) && !program.getSourceFile(id))) return;
      const unread = moduleIds.find((id) => !program.getSourceFile(id));
      if (unread) this.error(`${unread} is not among the TypeScript sources, so its names cannot be shortened safely`);
      return transform(code, { mangleProps, mangleCache, sourcemap: true, charset: 'utf8' });
    },
  };
}

/** Bundled libraries go under `vendor`, as tools treat any folder named node_modules as their own. */
function fileNameOf({ name }: { name: string }): string {
  return `${name.replace(/^.*node_modules\//, 'vendor/')}.js`;
}

const config = ts.getParsedCommandLineOfConfigFile('tsconfig.build.json', undefined, {
  ...ts.sys,
  onUnRecoverableConfigFileDiagnostic: fail,
})!;
const program = ts.createProgram(config.fileNames, config.options);

await build({
  configFile: false,
  logLevel: 'warn',
  // Left to Rolldown, which sees all the modules and so can replace each enum member with its number.
  oxc: false,
  plugins: [shortenInternalNames(program)],
  build: {
    target: 'es2022',
    minify: false,
    sourcemap: true,
    copyPublicDir: false,
    license: { fileName: 'THIRD-PARTY-LICENSES.md' },
    lib: {
      entry: Object.fromEntries(config.fileNames.map((file) => [relative('src', file).replace(/\.ts$/, ''), file])),
      formats: ['es'],
    },
    rolldownOptions: {
      external: ['bitecs', /^node:/],
      checks: { pluginTimings: false },
      treeshake: { moduleSideEffects: false },
      // Its own clean-up would leave bare imports of modules without side effects, which bundlers warn of.
      output: { minify: false, preserveModules: true, preserveModulesRoot: 'src', entryFileNames: fileNameOf },
    },
  },
});
program.emit().diagnostics.forEach(fail);
