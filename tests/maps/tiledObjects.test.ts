import { describe, expect, it } from 'vitest';
import { readTiledMap } from '../../src/maps/index.js';
import { csvLayer, picture, tiledJson, tmx, wallBox, wallCount } from './fixtures.js';

const readObjects = (objects: string, options = {}, tileset = '') =>
  readTiledMap(tmx(`${tileset}<objectgroup name="Walls">${objects}</objectgroup>`), { layers: ['Walls'], ...options });
const tileset = (attributes = '', content = '') =>
  `<tileset firstgid="1" tilewidth="10" tileheight="10" ${attributes}>${content}</tileset>`;
const FINE = { cellSize: 1 };

describe('Tiled objects', () => {
  it.each([
    ['a rectangle', '<object x="10" y="5" width="20" height="10"/>', ['.##.', '.##.', '....']],
    [
      'a rectangle turned clockwise',
      '<object x="20" y="0" width="30" height="10" rotation="90"/>',
      ['.#..', '.#..', '.#..'],
    ],
    ['a polygon', '<object x="0" y="30"><polygon points="0,0 0,-30 30,0"/></object>', ['#...', '##..', '###.']],
    [
      'a polyline, not closed',
      '<object x="5" y="5"><polyline points="0,0 30,0 30,20"/></object>',
      ['####', '...#', '...#'],
    ],
    [
      'a line along cell edges',
      '<object x="10" y="0"><polyline points="0,0 0,20 20,20"/></object>',
      ['.#..', '.#..', '.##.'],
    ],
    [
      'no point or text',
      '<object x="5" y="5"><point/></object><object x="5" y="5"/><object width="9" height="9"><text>a</text></object>',
      ['....', '....', '....'],
    ],
  ])('blocks %s', async (_, objects, expected) => expect(picture(await readObjects(objects))).toEqual(expected));

  it.each([
    ['ellipse', Math.PI * 100 * 50],
    ['capsule', Math.PI * 50 * 50 + 100 * 100],
  ])('gives an %s its box and area, outside the map too', async (shape, area) => {
    const grid = await readObjects(`<object x="-50" y="-20" width="200" height="100"><${shape}/></object>`, FINE);
    expect(wallBox(grid)).toEqual([-50, -20, 150, 80]);
    // Cells that the edge crosses count whole, and there are at most 2 × (200 + 100) of them.
    expect(wallCount(grid)).toBeGreaterThan(area);
    expect(wallCount(grid)).toBeLessThan(area + 600);
  });

  it('reads JSON objects with their layer offset', async () => {
    const polygon = [
      { x: 0, y: 0 },
      { x: 10, y: 0 },
      { x: 10, y: 10 },
    ];
    const layer = {
      type: 'objectgroup',
      name: 'Walls',
      offsetx: 20,
      objects: [
        { x: 0, y: 10, polygon },
        { x: 10, y: 20, width: 10, height: 10, ellipse: true },
      ],
    };
    expect(picture(await readTiledMap(tiledJson({ layers: [layer] })))).toEqual(['....', '..#.', '...#']);
  });

  it.each([
    [tileset(), [20, 10, 40, 20]],
    [tileset('objectalignment="center"'), [10, 15, 30, 25]],
    [tileset('objectalignment="topright"'), [0, 20, 20, 30]],
    [tileset('', '<tileoffset x="1" y="2"/>'), [22, 12, 42, 22]],
  ])('anchors a tile object as %s says', async (set, box) => {
    expect(
      wallBox(await readObjects('<object gid="2147483649" x="20" y="20" width="20" height="10"/>', FINE, set)),
    ).toEqual(box);
  });

  it('fills in from templates, loading each file once by its path from the map', async () => {
    const files = {
      'parts/crate.tx':
        '<template><tileset firstgid="5" source="../sets/a.tsx"/><object gid="5" width="10" height="10"/></template>',
      'parts/beam.tj': '{"type": "template", "object": {"width": 10, "height": 10}}',
      'sets/a.tsx': tileset('objectalignment="topleft"'),
    };
    const loaded: string[] = [];
    const load = (path) => (loaded.push(path), files[path]);
    const crates = '<object template="parts/crate.tx" x="0" y="0"/><object template="parts/crate.tx" x="30" y="0"/>';
    const grid = await readObjects(`${crates}<object template="parts/beam.tj" x="10" y="20" width="20"/>`, { load });
    expect(picture(grid)).toEqual(['#..#', '....', '.##.']);
    expect(loaded.sort()).toEqual(Object.keys(files).sort());
  });
});

describe('collision shapes of tiles', () => {
  const corner = '<objectgroup><object x="0" y="0" width="4" height="2"/></objectgroup>';
  const read = (gid, set) =>
    readTiledMap(tmx(set + csvLayer('A', [gid, 2]), { width: 2, height: 1 }), { collisionShapes: true, ...FINE });

  it.each([
    [0x00000001, [0, 0, 4, 2]],
    [0x80000001, [6, 0, 10, 2]],
    [0x40000001, [0, 8, 4, 10]],
    [0x20000001, [0, 0, 2, 4]],
    [0xa0000001, [8, 0, 10, 4]],
  ])('flips them with tile id %i', async (gid, box) => {
    expect(wallBox(await read(gid, tileset('', `<tile id="0">${corner}</tile>`)))).toEqual(box);
  });

  it('stands a large tile on the bottom left of its cell, unless it is drawn at grid size', async () => {
    const large = `<tile id="0"><image width="20" height="20"/>${corner}</tile>`;
    expect(wallBox(await read(1, tileset('', large)))).toEqual([0, -10, 4, -8]);
    expect(wallBox(await read(1, tileset('tilerendersize="grid"', large)))).toEqual([0, 0, 2, 1]);
  });

  it('scales them with a tile object', async () => {
    const set = tileset('', `<tile id="0">${corner}</tile>`);
    const grid = await readObjects(
      '<object gid="1" x="0" y="30" width="20" height="30"/>',
      { collisionShapes: true, ...FINE },
      set,
    );
    expect(wallBox(grid)).toEqual([0, 0, 8, 6]);
  });
});
