// Builds dist: a module and its declarations for each source file, so that the entry points share one core.
import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import ts from 'typescript';
import { build, type Rolldown } from 'vite';

function fail(diagnostic: ts.Diagnostic): never {
  throw new Error(`${diagnostic.file?.fileName}: ${ts.flattenDiagnosticMessageText(diagnostic.messageText, '\n')}`);
}

/** Bundled libraries go under `vendor`, as tools treat any folder named node_modules as their own. */
function fileNameOf({ name }: { name: string }): string {
  return `${name.replace(/^.*node_modules\//, 'vendor/')}.js`;
}

const config = ts.getParsedCommandLineOfConfigFile('tsconfig.build.json', undefined, {
  ...ts.sys,
  onUnRecoverableConfigFileDiagnostic: fail,
})!;
// `npm run typecheck` checks the types, and the declarations are the same without that.
const program = ts.createProgram(config.fileNames, { ...config.options, noCheck: true });

await build({
  configFile: false,
  logLevel: 'warn',
  // Left to Rolldown, which sees all the modules and so can replace each enum member with its number.
  oxc: false,
  plugins: [
    {
      // As CommonJS it would bring the bundler's helpers for that format into every game.
      name: 'tiny-inflate as an ES module',
      transform: (code, id) =>
        id.includes('/tiny-inflate/') ? { code: code.replace('module.exports =', 'export default'), map: null } : null,
    },
    {
      // Folding leaves bare imports of modules without side effects, which bundlers warn of. Their lines stay, for the maps.
      name: 'no bare imports',
      generateBundle(_, files): void {
        for (const file of Object.values(files))
          if (file.type === 'chunk') file.code = file.code.replace(/^import "[^"]+";$/gm, '');
      },
    },
    {
      // A game's bundler lays modules out in the order that it meets them. See order-modules.ts.
      name: 'modules in order',
      generateBundle(_, files): void {
        const paths = readFileSync('scripts/module-order.txt', 'utf8').split(/\s+/);
        const mentions = paths.filter((path) => path in files).map((path) => `export {} from "./${path}";`);
        const entry = files['index.js'] as Rolldown.OutputChunk;
        entry.code = mentions.join('') + entry.code;
      },
    },
    {
      // Minifiers make these shorter. They are not hoisted, so a module that calls one too early fails the package's tests.
      name: 'functions as arrows',
      generateBundle(_, files): void {
        for (const file of Object.values(files))
          if (file.type === 'chunk' && !file.fileName.startsWith('vendor/'))
            file.code = file.code.replace(/^function (\w+)(\(.*\)) \{$/gm, 'const $1 = $2 => {');
      },
    },
  ],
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
      optimization: { inlineConst: { mode: 'all', pass: 3 } },
      treeshake: { moduleSideEffects: false },
      output: {
        // Folds each module's constants, which a game's bundler would keep as variables. Names and layout stay.
        minify: { compress: true, mangle: false, codegen: { removeWhitespace: false } },
        topLevelVar: false,
        preserveModules: true,
        preserveModulesRoot: 'src',
        entryFileNames: fileNameOf,
      },
    },
  },
});
program.emit().diagnostics.forEach(fail);
