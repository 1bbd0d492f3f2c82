import { describe, expect, it } from 'vitest';
import { listLdtkLayers, listLdtkLevels, readLdtkLevel } from '../../src/maps/index.js';
import { expectRefusal, ldtkLayer, picture } from './fixtures.js';

const VALUES = [
  { value: 1, identifier: 'rock' },
  { value: 2, identifier: null },
];
const defs = {
  layers: [
    { __type: 'Entities', identifier: 'Things' },
    { __type: 'IntGrid', identifier: 'Walls', intGridValues: VALUES },
  ],
};
const layerInstances = [
  { __identifier: 'Things', __type: 'Entities' },
  ldtkLayer('Water', [0, 0, 0, 1, 1, 1]),
  ldtkLayer('Walls', [1, 2, 0, 0, 0, 1], { __pxTotalOffsetX: 3, __pxTotalOffsetY: -2 }),
];
const cave = { identifier: 'Cave', iid: 'c-1', worldX: -48, worldY: 16, pxWid: 24, pxHei: 16, layerInstances };
const hall = {
  ...cave,
  identifier: 'Hall',
  iid: 'h-1',
  worldX: 24,
  layerInstances: [ldtkLayer('Floor', [0, 1, 0, 0, 0, 0])],
};
const project = (fields = {}) => JSON.stringify({ worldLayout: 'Free', defs, levels: [cave, hall], ...fields });
const withLayers = (...layers) => project({ levels: [{ ...cave, layerInstances: layers }] });
const separate = project({ levels: [{ ...cave, layerInstances: null, externalRelPath: 'game/Cave.ldtkl' }] });

describe('LDtk', () => {
  it('by default reads the walls of the first level, at their place in the world', async () => {
    const grid = await readLdtkLevel(project());
    expect([picture(grid), grid.origin, grid.cellSize]).toEqual([['##.', '..#'], { x: -45, y: 14 }, 8]);
  });

  it.each(['Hall', 'h-1', 1])('finds level %j, also in a second world', async (level) => {
    const worlds = [cave, hall].map((one) => ({ worldLayout: 'Free', levels: [one] }));
    for (const source of [project(), project({ worldLayout: null, levels: [], worlds })]) {
      const grid = await readLdtkLevel(source, { level });
      expect([picture(grid), grid.origin]).toEqual([['.#.', '...'], { x: 24, y: 16 }]);
    }
  });

  it('chooses a layer, and values by number or name', async () => {
    expect(picture(await readLdtkLevel(project(), { layer: 'Water' }))).toEqual(['...', '###']);
    expect(picture(await readLdtkLevel(project(), { values: [2] }))).toEqual(['.#.', '...']);
    expect(picture(await readLdtkLevel(project(), { values: ['rock'] }))).toEqual(['#..', '..#']);
  });

  it('gives the value of every cell, wall or not', async () => {
    expect([...(await readLdtkLevel(project(), { values: [2] })).values]).toEqual([1, 2, 0, 0, 0, 1]);
  });

  it('takes values of which one exists, even if this level has none of it', async () => {
    const noTwos = withLayers(ldtkLayer('Walls', [1, 0, 0, 0, 0, 7]));
    expect(picture(await readLdtkLevel(noTwos, { values: [2, 9] }))).toEqual(['...', '...']);
    expect(picture(await readLdtkLevel(noTwos, { values: [7] }))).toEqual(['...', '..#']);
    expect(picture(await readLdtkLevel(noTwos, { values: [0] }))).toEqual(['.##', '##.']);
    expect(picture(await readLdtkLevel(JSON.stringify(cave), { values: [9] }))).toEqual(['...', '...']);
  });

  it('tells levels that lie over each other apart', () => {
    const levels = listLdtkLevels(project({ levels: [cave, { ...cave, iid: 'c-2', worldDepth: -1 }] }));
    expect(levels.map(({ iid, depth }) => `${iid} ${depth}`)).toEqual(['c-1 0', 'c-2 -1']);
  });

  it('starts a level of a linear layout at 0, 0', async () => {
    const linear = { ...hall, worldX: -1, worldY: -1 };
    for (const source of [project({ worldLayout: 'LinearVertical', levels: [linear] }), JSON.stringify(linear)]) {
      expect((await readLdtkLevel(source)).origin).toEqual({ x: 0, y: 0 });
    }
  });

  it('reads a separate level file, through load or alone', async () => {
    const expected = await readLdtkLevel(project());
    expect(
      await readLdtkLevel(separate, { load: (path) => ({ 'game/Cave.ldtkl': JSON.stringify(cave) })[path] }),
    ).toEqual(expected);
    expect(await readLdtkLevel(JSON.stringify(cave))).toEqual(expected);
  });

  it('reads the cell list of old versions', async () => {
    const old = withLayers(ldtkLayer('Walls', undefined, { intGrid: [{ coordId: 4, v: 0 }] }));
    expect(picture(await readLdtkLevel(old))).toEqual(['...', '.#.']);
  });

  it('lists levels and IntGrid layers', () => {
    expect(listLdtkLevels(separate)).toEqual([
      { name: 'Cave', iid: 'c-1', depth: 0, x: -48, y: 16, width: 24, height: 16 },
    ]);
    expect(listLdtkLayers(separate)).toEqual([
      {
        name: 'Walls',
        values: [
          { value: 1, name: 'rock' },
          { value: 2, name: '' },
        ],
      },
    ]);
    expect(listLdtkLayers(JSON.stringify(cave)).map(({ name }) => name)).toEqual(['Water', 'Walls']);
  });

  it.each([
    [project(), { level: 'Attic' }, /no level "Attic"; the levels are "Cave", "Hall"/],
    [project(), { layer: 'Things' }, /no IntGrid layer "Things"; the IntGrid layers are "Water", "Walls"/],
    [project(), { values: ['lava'] }, /no value "lava"; the named values are "rock"/],
    [project(), { values: [8, 9] }, /no value 8 or 9; the values are 1 \("rock"\), 2$/],
    [project(), { values: 1 }, /options\.values must be a list/],
    [withLayers(ldtkLayer('A', []), ldtkLayer('B', [])), {}, /pass the "layer" option/],
    [withLayers(ldtkLayer('A', [1])), {}, /"Cave".*"A": "intGridCsv" has 1 values/],
    [withLayers(ldtkLayer('A', [0, 0, null, 0, 0, 0])), {}, /"intGridCsv"\[2\]/],
    [withLayers(ldtkLayer('A', [], { __cWid: 1e5, __cHei: 1e5 })), {}, /limit of 8192 × 8192/],
    [separate, {}, /"game\/Cave.ldtkl" is a separate file/],
    ['{"layers": []}', {}, /not an LDtk project/],
  ])('refuses case %#', (source, options, message) =>
    expectRefusal(() => readLdtkLevel(source, options as any), message),
  );
});
