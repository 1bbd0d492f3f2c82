import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { tilesOfGrid } from '../../src/level/tiles/gridTiles.js';
import { listTiledLayers, readTiledMap } from '../../src/maps/index.js';
import {
  GIDS,
  GIDS_PICTURE,
  csvLayer,
  expectRefusal,
  picture,
  tiledJson,
  tmx,
  wallBox,
  wallCount,
} from './fixtures.js';

const RAW = Buffer.from(Uint32Array.from(GIDS).buffer);
const ZSTD_MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
/** A zstd frame of one stored block. */
const zstdFrame = (bytes) =>
  Buffer.from([...ZSTD_MAGIC, 0x20, bytes.length, ((bytes.length << 3) | 1) & 255, bytes.length >> 5, 0, ...bytes]);
const PACKED = { '': RAW, zlib: deflateSync(RAW), gzip: gzipSync(RAW), zstd: zstdFrame(RAW) };

const packedMap = (compression, bytes, attributes = {}) =>
  tmx(
    `<layer name="Walls"><data encoding="base64" compression="${compression}">\n  ${bytes.toString('base64')}\n</data></layer>`,
    attributes,
  );
const only = (cell: number) => GIDS.map((_, i) => (i === cell ? 1 : 0));

describe('layer data', () => {
  it.each(Object.entries(PACKED))('reads base64 with compression %j, in TMX and JSON', async (compression, bytes) => {
    const layer = { type: 'tilelayer', name: 'Walls', encoding: 'base64', compression, data: bytes.toString('base64') };
    expect(picture(await readTiledMap(packedMap(compression, bytes)))).toEqual(GIDS_PICTURE);
    expect(picture(await readTiledMap(tiledJson({ layers: [layer] })))).toEqual(GIDS_PICTURE);
  });

  it('reads CSV, tile elements and lists', async () => {
    const elements = GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('');
    const signed = tiledJson({ layers: [{ type: 'tilelayer', data: GIDS.map((gid) => gid | 0) }] });
    for (const map of [tmx(csvLayer('Walls')), tmx(`<layer><data>${elements}</data></layer>`), signed]) {
      const grid = await readTiledMap(map);
      expect([picture(grid), grid.origin, grid.cellSize]).toEqual([GIDS_PICTURE, { x: 0, y: 0 }, 10]);
    }
  });

  it('takes a cell with flags but no tile as empty', async () => {
    expect(
      wallCount(
        await readTiledMap(
          tmx(
            csvLayer(
              'Walls',
              GIDS.map(() => 0xf0000000),
            ),
          ),
        ),
      ),
    ).toBe(0);
  });

  it.each(Object.entries(PACKED))(
    'refuses data with compression %j that is cut short anywhere',
    async (compression, bytes) => {
      for (let length = 0; length < bytes.length; length++) {
        await expectRefusal(() => readTiledMap(packedMap(compression, bytes.subarray(0, length))), /line 3.*truncated/);
      }
    },
  );

  it.each([
    ['zlib', deflateSync],
    ['gzip', gzipSync],
  ] as const)('refuses a %s stream with a changed byte, and one that inflates too far', async (name, pack) => {
    const stored = pack(RAW, { level: 0 });
    stored[30] ^= 1;
    await expectRefusal(() => readTiledMap(packedMap(name, stored)), /wrong checksum/);
    await expectRefusal(
      () => readTiledMap(packedMap(name, pack(Buffer.alloc(1 << 20)))),
      /inflates past the limit of 48 bytes/,
    );
  });

  it('refuses zstd data that inflates too far, or says it will', async () => {
    const runs = Buffer.from([...ZSTD_MAGIC, 0, 0x38, ...Array(10_000).fill([0x02, 0, 0x10, 0]).flat()]);
    const boast = Buffer.from([...ZSTD_MAGIC, 0xa0, 0, 0, 0, 0x70, 1, 0, 0]);
    for (const bytes of [runs, boast])
      await expectRefusal(() => readTiledMap(packedMap('zstd', bytes)), /inflates past/);
  });

  it.each([
    [packedMap('zlib', PACKED.zlib, { width: 9000, height: 9000 }), /256 MiB/],
    [packedMap('lzma', RAW), /line 3.*unknown compression "lzma"/],
    [packedMap('', RAW).replace('AAAA', 'A*AA'), /not valid base64/],
    [tmx(csvLayer('Walls', [1, 2])), /line 3.*"Walls".*2 tiles but the size is 4 × 3/],
    [tmx(csvLayer('Walls')).replace(',3', ',\nx'), /line 5.*expected a tile id, not "x"/],
    [tmx(csvLayer('Walls', GIDS, 'offsetx="1,5"')), /line 3.*"offsetx" must be a finite number/],
    [tiledJson({ layers: [{ type: 'tilelayer', data: GIDS, offsetx: null }] }), /"offsetx" must be a finite number/],
    [tmx(csvLayer('Walls'), { tilewidth: 0 }), /line 2.*"tilewidth"/],
    [tmx('<layer>\n</group>'), /line 4: invalid XML:/],
    [tmx(`${'<group>'.repeat(200)}${'</group>'.repeat(200)}`), /nested deeper/],
    ['<tileset tilewidth="8"/>', /expected a map, but the file holds a "tileset"/],
    ['{"levels": []}', /not a Tiled map/],
    [tmx(csvLayer('Walls'), { orientation: 'oblique' }), /"oblique" maps are not supported, only "orthogonal", "iso/],
    [tmx(csvLayer('Walls'), { orientation: 'staggered', staggeraxis: 'z' }), /"staggeraxis" must be "y" or "x"/],
    [tmx(csvLayer('Walls'), { orientation: 'hexagonal', hexsidelength: -2 }), /line 2: "hexsidelength"/],
  ])('refuses malformed map %#', (map, message) => expectRefusal(() => readTiledMap(map as string), message as RegExp));
});

describe('placing', () => {
  const chunk = (x, y) => `<chunk x="${x}" y="${y}" width="2" height="1">0,1</chunk>`;
  const infinite = (...chunks) =>
    tmx(`<layer name="Walls"><data encoding="csv">${chunks.join('')}</data></layer>`, { infinite: 1 });

  it('puts negative chunks on the tiles under their pixels', async () => {
    const tiles: number[][] = [];
    tilesOfGrid(await readTiledMap(infinite(chunk(-4, -2), chunk(6, 9))), 10, false, (x, y) => tiles.push([x, y]));
    expect(tiles).toEqual([
      [-3, -2],
      [7, 9],
    ]);
    expect(wallCount(await readTiledMap(infinite()))).toBe(0);
  });

  it('refuses chunks too far apart for one grid', () =>
    expectRefusal(() => readTiledMap(infinite(chunk(0, 0), chunk(1e6, 1e6))), /limit of 8192 × 8192/));

  it('adds up the offsets of groups and layers', async () => {
    const grid = await readTiledMap(
      tmx(`<group offsetx="-20" offsety="1">${csvLayer('Walls', only(1), 'offsetx="2.5"')}</group>`),
    );
    expect([wallBox(grid), wallCount(grid)]).toEqual([[-7.5, 1, 2.5, 11], 1]);
  });

  it('uses smaller cells for layers that are out of step, and for oblong tiles', async () => {
    const shifted = await readTiledMap(
      tmx(csvLayer('Walls', only(0)) + csvLayer('More walls', only(3), 'offsety="5"')),
    );
    expect(picture(shifted).slice(0, 4)).toEqual(['##......', '##....##', '......##', '........']);
    const oblong = await readTiledMap(tmx(csvLayer('Walls', only(5)), { tilewidth: 15 }));
    expect([wallBox(oblong), oblong.cellSize]).toEqual([[15, 10, 30, 20], 5]);
  });
});

describe('values', () => {
  const lower = csvLayer('Lower', GIDS);
  const upper = csvLayer('Upper', [0x40000007, 8, ...GIDS.slice(2).fill(0)]);

  it('are the tile ids of the topmost chosen layer, without flags, in any order of the names', async () => {
    const map = tmx(lower + upper + csvLayer('Other', only(2)));
    for (const layers of [
      ['Lower', 'Upper'],
      ['Upper', 'Lower'],
    ])
      expect([...(await readTiledMap(map, { layers })).values]).toEqual([7, 8, 0, 2, 0, 1, 0, 0, 0, 0, 0, 3]);
  });

  it('are there for open tiles too, in each of the smaller cells', async () => {
    const tile = '<tile id="0"><properties><property name="solid" value="true"/></properties></tile>';
    const grid = await readTiledMap(tmx(`<tileset firstgid="1">${tile}</tileset>${lower}`), { cellSize: 5 });
    expect([picture(grid)[1], grid.values.subarray(8, 16).join('')]).toEqual(['##......', '11000022']);
  });
});

describe('choosing the walls', () => {
  const map = tmx(
    `${csvLayer('A', only(0))}<group name="G" visible="0">${csvLayer('A', only(1))}${csvLayer('B', only(2))}</group><imagelayer name="Sky"/>`,
  );
  const solid = (id, value) =>
    `<tile id="${id}"><properties><property name="solid" type="bool" value="${value}"/></properties></tile>`;
  const tileset = `<tileset firstgid="1" tilewidth="10" tileheight="10">${solid(0, true)}${solid(1, false)}</tileset>`;
  const external = tmx(`<tileset firstgid="1" source="..\\sets\\a.tsx"/>${csvLayer('One')}${csvLayer('Two', only(8))}`);
  const SOLID_PICTURE = ['#...', '.#..', '#...'];

  it.each([
    [['A'], '#...'],
    [['G/A'], '.#..'],
    [['B'], '..#.'],
    [['G'], '.##.'],
    [['A', 'B'], '#.#.'],
  ])('finds layers %j', async (layers, row) => expect(picture(await readTiledMap(map, { layers }))[0]).toBe(row));

  it('lists the layers', () => {
    expect(listTiledLayers(map)).toEqual(
      ['A', 'G/A', 'G/B'].map((name) => ({ name, type: 'tiles', visible: name === 'A', count: 1 })),
    );
  });

  it('tests the value of a property, through flip flags, in every layer or the named ones', async () => {
    const load = async (path) => ({ '../sets/a.tsx': tileset })[path];
    expect(picture(await readTiledMap(external, { property: 'solid', load }))).toEqual(SOLID_PICTURE);
    expect(picture(await readTiledMap(external, { load }))).toEqual(SOLID_PICTURE);
    expect(wallCount(await readTiledMap(external, { property: 'solid', layers: ['One'], load }))).toBe(2);
  });

  it('counts ids from each tileset, in the JSON of old and new versions', async () => {
    const old = { firstgid: 2, tileproperties: { 0: { solid: 'true' } } };
    const modern = { firstgid: 3, tiles: [{ id: 0, properties: [{ name: 'solid', value: true }] }] };
    const json = tiledJson({ tilesets: [{ firstgid: 1 }, old, modern], layers: [{ type: 'tilelayer', data: GIDS }] });
    expect(picture(await readTiledMap(json, { property: 'solid' }))).toEqual(['...#', '....', '...#']);
  });

  it('by default takes the layers that are named like walls', async () => {
    const names = ['Wallpaper', 'No collision', 'Collisions', 'walls_2'];
    expect(picture(await readTiledMap(tmx(names.map((name, i) => csvLayer(name, only(i))).join(''))))[0]).toBe('..##');
  });

  it('needs no tileset to read named layers', async () => {
    expect(picture(await readTiledMap(external, { layers: ['One'] }))).toEqual(GIDS_PICTURE);
  });

  it.each([
    [map, { layers: ['Walls'] }, /no tile or object layer "Walls"; the layers are "A", "G\/A", "G\/B"/],
    [map, {}, /pass the "layers" or "property" option; the layers are "A"/],
    [map, { layers: 'A' }, /options\.layers must be a list/],
    [map, { layer: 'A' }, /unknown option "layer"/],
    [map, { cellSize: 0 }, /options\.cellSize/],
    [external, { property: 'solid' }, /"..\/sets\/a.tsx" is a separate file; pass the "load" option/],
    [external, { property: 'solid', load: () => undefined }, /a.tsx" could not be loaded/],
    [external, { property: 'solid', load: () => Promise.reject(new Error('404')) }, /could not be loaded: 404/],
    [external, { property: 'solid', load: () => '<html/>' }, /a.tsx", line 1: expected a tileset/],
    [
      external,
      { property: 'Solid', load: () => tileset },
      /no tile has the property "Solid"; the tile properties are "solid"/,
    ],
  ])('refuses choice %#', (source, options, message) =>
    expectRefusal(() => readTiledMap(source, options as any), message),
  );
});
