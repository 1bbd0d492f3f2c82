// Writes the constants by which TypeScript and AssemblyScript both find their way round the kernel's memory.
import { MAX_QUANTA, QUANTA } from '../src/base/limits.js';
import * as ground from '../src/kernel/groundSchema.js';
import * as level from '../src/kernel/levelSchema.js';
import * as schema from '../src/kernel/schema.js';

/** The top bit is left out, so that a set of flags is a positive number on both sides. */
const MAX_BITS = 31;

const constant = (name: string, value: number | string): string => `export const ${name} = ${value};\n`;

function bits(list: string, names: string[], room = MAX_BITS): string {
  if (names.length > room) throw new Error(`${list} in src/kernel/schema.ts has room for ${room} bits`);
  return names.map((name, bit) => constant(name, 1 << bit)).join('');
}

/** A header holds its 64-bit floats, then a word for each name of each enum, then the tables. */
function header(size: string, doubles: Record<string, string[]>, words: Record<string, string[]>, tables = {}): string {
  let next = 0;
  const enums = (lists: Record<string, string[]>): string[] =>
    Object.entries(lists).map(
      ([name, members]) =>
        `export enum ${name} {\n${members.map((member) => `  ${member} = ${next++},\n`).join('')}}\n`,
    );
  const lines = enums(doubles);
  next *= 2;
  lines.push(...enums(words));
  let address = Math.ceil(next / 16) * 64;
  for (const [name, bytes] of Object.entries<number>(tables)) {
    lines.push(constant(name, address));
    address += bytes;
  }
  return lines.join('') + constant(size, address);
}

export function layoutSource(): string {
  const { keys } = Object;
  const words = {
    Column: keys({ ...schema.COLUMNS, ...schema.OPTIONAL_COLUMNS, ...schema.KERNEL_EXTRAS }),
    Store: keys(schema.STORES),
    Sorted: keys(schema.SORTED),
    Scratch: keys(schema.SCRATCH),
    Drawn: keys(schema.DRAWN),
    Traced: keys(schema.TRACED),
    Word: schema.WORDS,
    Param: schema.PARAMS,
  };
  return [
    '// Generated from the schemas in src/kernel, which say what each name means.\n',
    header('HEADER_BYTES', { Double: schema.DOUBLES }, words, schema.tableSizes()),
    header(
      'LEVEL_HEADER_BYTES',
      { LevelDouble: level.LEVEL_DOUBLES },
      { LevelArray: keys({ ...level.LEVEL, ...level.LEVEL_SCRATCH }), LevelWord: level.LEVEL_WORDS },
    ),
    header(
      'GROUND_HEADER_BYTES',
      {},
      { GroundArray: keys({ ...ground.GROUND_TRACES, ...ground.GROUND_SCRATCH, ...ground.GROUND_HEAP }) },
    ),
    constant('FIRST_STORE', `Store.${keys(schema.STORES)[0]}`),
    constant('FIRST_COLUMN', `Column.${keys(schema.COLUMNS)[0]}`),
    constant('FIRST_OPTIONAL_COLUMN', `Column.${keys(schema.OPTIONAL_COLUMNS)[0]}`),
    constant('FIRST_SORTED', `Sorted.${keys(schema.SORTED)[0]}`),
    constant('FIRST_LEVEL_SCRATCH', `LevelArray.${keys(level.LEVEL_SCRATCH)[0]}`),
    ...Object.entries({ ...schema.RECORDS, ...level.LEVEL_RECORDS, ...ground.GROUND_RECORDS }).map(
      ([name, fields]) => `export enum ${name} { ${fields.join(', ')}, length }\n`,
    ),
    bits('FLAGS', schema.FLAGS),
    bits('STATUS', schema.STATUS),
    bits('FIELDS', schema.FIELDS, 8),
    ...Object.entries(schema.MASKS).map(([name, parts]) => constant(name, parts.join(' | '))),
    ...Object.entries({ ...schema.CONSTANTS, ...level.LEVEL_CONSTANTS }).map(([name, value]) => constant(name, value)),
    constant('QUANTA_IN_UNIT', QUANTA),
    constant('EDGE_OF_WORLD', MAX_QUANTA),
  ].join('');
}
