import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CrowdError } from '../../src/base/errors.js';
import { MAX_LEVEL_BYTES } from '../../src/base/limits.js';
import {
  readLdtkLevel,
  readMovingAiMap,
  readMovingAiScenarios,
  readObjMesh,
  readTiledMap,
} from '../../src/maps/index.js';
import { parseJson } from '../../src/maps/reading/json.js';
import {
  GIDS,
  MOVING_AI_MAP,
  MOVING_AI_SCENARIOS,
  OBJ_SQUARE,
  csvLayer,
  expectRefusal,
  ldtkLayer,
  tiledJson,
  tmx,
} from './fixtures.js';

const OBJECTS =
  '<objectgroup name="Blocks"><object x="1" y="2" rotation="3"><polygon points="0,0 9,0 9,9"/></object></objectgroup>';
const readTiled = (source) => readTiledMap(source, { layers: ['Bâti'] });

const FORMATS: [string, (source) => unknown, string][] = [
  ['a Moving AI map', readMovingAiMap, MOVING_AI_MAP],
  ['Moving AI scenarios', readMovingAiScenarios, MOVING_AI_SCENARIOS],
  ['an OBJ mesh', readObjMesh, OBJ_SQUARE],
  ['a TMX map', readTiled, tmx(`<group name="Bâti">${csvLayer('Walls')}${OBJECTS}</group>`)],
  ['a Tiled JSON map', readTiled, tiledJson({ layers: [{ type: 'tilelayer', name: 'Bâti', data: GIDS }] })],
  [
    'an LDtk project',
    readLdtkLevel,
    JSON.stringify(
      { levels: [{ identifier: 'A', layerInstances: [ldtkLayer('Walls', [1, 0, 0, 0, 2, 0])] }] },
      null,
      1,
    ),
  ],
];

describe.each(FORMATS)('%s', (_, read, text) => {
  it('reads the same however it was saved', async () => {
    const utf16 = (content) => Buffer.from(content, 'utf16le');
    const forms = {
      buffer: new TextEncoder().encode(text).buffer,
      'part of a buffer': Buffer.from(`xx${text}xx`).subarray(2, -2),
      'BOM in a string': `\uFEFF${text}`,
      'UTF-8 with BOM': Buffer.from(`\uFEFF${text}`),
      'UTF-16LE': utf16(`\uFEFF${text}`),
      'UTF-16BE': utf16(`\uFEFF${text}`).swap16(),
      'UTF-16LE without BOM': utf16(text),
      'UTF-16BE without BOM': utf16(text).swap16(),
      'Windows-1252': Buffer.from(text, 'latin1'),
      CRLF: text.replaceAll('\n', '\r\n'),
      CR: text.replaceAll('\n', '\r'),
      blanks: `\n \n${text.replaceAll('\n', ' \t\n\n')}`,
      'no final newline': text.trimEnd(),
    };
    for (const [name, source] of Object.entries(forms)) expect(await read(source), name).toEqual(await read(text));
  });

  it('names what is wrong with a source that is no level', async () => {
    await expectRefusal(() => read(undefined), /source must be a string, Uint8Array or ArrayBuffer/);
    await expectRefusal(() => read(' \n'), /empty/);
    await expectRefusal(() => read(new Uint8Array()), /empty/);
    await expectRefusal(() => read(Uint8Array.of(0x89, 0x50, 0, 0)), /binary/);
    await expectRefusal(() => read('version https://git-lfs.github.com/spec/v1\noid sha256:0'), /Git LFS/);
    await expectRefusal(() => read(new Uint8Array(MAX_LEVEL_BYTES + 1)), /256 MiB/);
  });

  it('throws nothing but CrowdError when damaged', async () => {
    const patches = fc.constantFrom('', '-', '0', '"', '1e999', 'null', '[]', '{}', '\n', '<', '.5', '999999999');
    const property = fc.asyncProperty(fc.nat(text.length), fc.nat(6), patches, async (at, length, patch) => {
      try {
        await read(text.slice(0, at) + patch + text.slice(at + length));
      } catch (error) {
        expect(error).toBeInstanceOf(CrowdError);
      }
    });
    await fc.assert(property, { seed: 4, numRuns: 400 });
  });
});

describe.each(FORMATS.slice(3))('%s cut short', (_, read, text) => {
  it('is refused at every length, with a line', async () => {
    for (let length = 1; length < text.trimEnd().length; length++) {
      await expectRefusal(() => read(text.slice(0, length)), /line \d+: .*truncated/);
    }
  });
});

describe('text', () => {
  const scenario = (name: string) => MOVING_AI_SCENARIOS.replace('café hall', name);
  const mapName = (source) => readMovingAiScenarios(source).at(-1)!.map;

  it('reads the letters that Windows-1252 has and Latin-1 lacks', () => {
    expect(mapName(Buffer.from(scenario('\x80 \x92 \x9c'), 'latin1'))).toBe('maps/€ ’ œ.map');
  });

  it('reads UTF-16 that has no byte order mark and hardly a letter', () => {
    const mesh = `${'v -0.125 10.5 3.75\n'.repeat(500)}f 1 2 3`;
    expect(readObjMesh(Buffer.from(mesh, 'utf16le'))).toEqual(readObjMesh(mesh));
  });

  it.each(['utf8', 'latin1', 'utf16le'] as const)('reads %s whose first accent comes late', async (encoding) => {
    const map = tmx(`<!-- ${'0,'.repeat(300_000)} -->${csvLayer('Bâti')}`);
    expect(await readTiled(Buffer.from(map, encoding))).toEqual(await readTiled(map));
  });
});

describe('parseJson', () => {
  it('refuses a fault that is nested deeper than the stack', () =>
    expectRefusal(() => parseJson('['.repeat(100_000), 'File'), /invalid JSON, nested too deeply/));

  it.each([
    ['{\n"a": [1,\n2,]\n}', 3],
    ['\n\n{"a": NaN}', 3],
    ['{"a": "}\\"",\n"b" 1}', 2],
    ['{"a": {}}\n{}', 2],
    ['{"a": [[]],\n"b": [1}}', 2],
  ])('finds the line of the fault in %j', (text, line) => {
    expect(() => parseJson(text, 'File')).toThrow(`File, line ${line}: invalid JSON`);
  });
});
