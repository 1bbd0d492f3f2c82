// A program written for a release must compile and run with every later one. If a test here fails, mend the source.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import * as debug from '../../src/debug/index.js';
import * as index from '../../src/index.js';
import * as maps from '../../src/maps/index.js';
import { declarationsOf, has, nameOf, programFor, type Use } from './releasedProgram.js';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url)).replaceAll('\\', '/');
const parse = (code: string) => ts.createSourceFile('released.d.ts', code, ts.ScriptTarget.ES2022, true);
const frozen = (name: string) => parse(readFileSync(pathOf(`api/${name}.d.ts`), 'utf8'));

const ENTRIES = [
  { name: 'bitecs-crowd', path: 'index.js', today: index, released: frozen('index') },
  { name: 'bitecs-crowd/maps', path: 'maps/index.js', today: maps, released: frozen('maps') },
  { name: 'bitecs-crowd/debug', path: 'debug/index.js', today: debug, released: frozen('debug') },
];

/** Declarations that today's source does not keep to, each in its own way. */
const BROKEN = `
  export function neverReleased(): void;
  export interface Point { x: number; y: number; lostOption?: number }
  export interface Rect { minX: number }
  export class MassView {
    constructor(actor: never);
    lostMethod(): void;
    getNavBounds(lostParameter?: number): Rect;
    getNavCell(x: number | string, y: number): unknown;
    getSimulatedTime(): string;
  }`;

/** The compiler's complaints about each program. Only these are checked, not the source that they import. */
function compile(programs: Use[][]) {
  const { config } = ts.readConfigFile(pathOf('../../tsconfig.json'), ts.sys.readFile);
  const options = {
    ...ts.convertCompilerOptionsFromJson(config.compilerOptions, pathOf('../..')).options,
    types: [],
    noImplicitOverride: false,
    noUnusedLocals: false,
    noUnusedParameters: false,
    verbatimModuleSyntax: false,
  };
  const paths = programs.map((_, k) => pathOf(`api/program${k}.ts`));
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  host.readFile = (path) => programs[paths.indexOf(path)]?.map(([, code]) => code).join('\n') ?? ts.sys.readFile(path);
  const program = ts.createProgram(paths, options, host);
  return paths.map((path, k) => {
    const file = program.getSourceFile(path)!;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((diagnostic) => {
      const [subject, code] = programs[k][file.getLineAndCharacterOfPosition(diagnostic.start!).line];
      return { subject, error: ts.flattenDiagnosticMessageText(diagnostic.messageText, ' '), code };
    });
  });
}

const complaints = compile(
  [...ENTRIES, { released: parse(BROKEN), path: 'index.js' }].map(({ released, path }) =>
    programFor(released, '../../../src', path),
  ),
);

describe.each(ENTRIES.map((entry, k) => ({ ...entry, k })))('$name', ({ name, path, today, released, k }) => {
  test('compiles every use of its released declarations', () => {
    expect(complaints[k]).toEqual([]);
  });

  test('is an entry point of the package', () => {
    const { exports } = JSON.parse(readFileSync(pathOf('../../package.json'), 'utf8'));
    const types = `./dist/${path.replace(/js$/, 'd.ts')}`;
    expect(exports[name.replace('bitecs-crowd', '.')]).toMatchObject({ types, default: `./dist/${path}` });
  });

  test('has its released functions, constants, classes and methods when it runs', () => {
    for (const node of declarationsOf(released)) {
      if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) continue;
      const value = (today as any)[nameOf(node)];
      expect(value, nameOf(node)).toBeTypeOf(ts.isVariableDeclaration(node) ? 'object' : 'function');
      if (!ts.isClassDeclaration(node)) continue;
      const instance = value === index.MassView ? new value(new index.CrowdActor()) : new value();
      for (const member of node.members) {
        const owner = has(member, ts.ModifierFlags.Static) ? value : instance;
        expect(nameOf(member) in owner, `${nameOf(node)}.${nameOf(member)}`).toBe(true);
      }
    }
  });
});

const declared = (name: string) => declarationsOf(ENTRIES[0].released).find((node) => nameOf(node) === name);

test('takes every released config key', () => {
  const keys = (declared('CrowdConfig') as ts.InterfaceDeclaration).members.map(nameOf);
  const config = new index.CrowdActor().getEffectiveConfig();
  expect(Object.keys(index.CONFIG_SCHEMA)).toEqual(expect.arrayContaining(keys));
  expect(Object.keys(new index.CrowdActor(config).config)).toEqual(expect.arrayContaining(keys));
});

test('takes every released event name', () => {
  const names = declared('CrowdEventName')!
    .getText()
    .match(/agents\w+/g)!;
  const crowd = new index.CrowdActor();
  expect(names).toHaveLength(8);
  for (const name of names) expect(() => crowd.on(name as index.CrowdEventName, () => {}), name).not.toThrow();
});

test('keeps the values of OrderState', () => {
  expect(index.OrderState).toMatchObject({ idle: 0, moving: 1, following: 2, waiting: 3, holding: 4, inactive: 5 });
});

test('the check notices what is lost, narrowed or newly needed', () => {
  expect([...new Set(complaints.at(-1)!.map(({ subject }) => subject))].sort()).toEqual([
    'MassView.getNavBounds',
    'MassView.getNavCell',
    'MassView.getSimulatedTime',
    'MassView.lostMethod',
    'Point.lostOption',
    'Rect',
    'neverReleased',
  ]);
});
