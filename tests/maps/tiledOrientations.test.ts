import { describe, expect, it } from 'vitest';
import { readTiledMap, type TiledGrid } from '../../src/maps/index.js';
import { GIDS, GIDS_PICTURE, csvLayer, expectRefusal, picture, tiledJson, tmx, wallCount } from './fixtures.js';

const ISOMETRIC = { orientation: 'isometric', tilewidth: 64, tileheight: 32 };
const staggered = (staggeraxis, staggerindex) => ({
  ...ISOMETRIC,
  orientation: 'staggered',
  staggeraxis,
  staggerindex,
});
const hexagonal = (staggeraxis, staggerindex) => ({
  ...{ orientation: 'hexagonal', tilewidth: 64, tileheight: 56, hexsidelength: 24 },
  ...{ staggeraxis, staggerindex },
});
const SIDE = 64 / Math.SQRT2;
const FINE = { cellSize: 0.25 };
const NUMBERED = GIDS.map((_, i) => i + 1);
const only = (cell: number, gid = 1) => GIDS.map((_, i) => (i === cell ? gid : 0));

function cellAt(grid: TiledGrid, x: number, y: number) {
  const point = grid.fromPixels({ x, y });
  const cell = (axis: 'x' | 'y') => Math.floor((point[axis] - grid.origin[axis]) / grid.cellSize);
  return cell('y') * grid.cols + cell('x');
}

/** Left, top, right and bottom of the blocked cells' centres as Tiled draws them, to the nearest pixel. */
function drawnBox(grid: TiledGrid) {
  const { cols, origin, cellSize } = grid;
  let box = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = grid.blocked.indexOf(1); i >= 0; i = grid.blocked.indexOf(1, i + 1)) {
    const [col, row] = [(i % cols) + 0.5, Math.floor(i / cols) + 0.5];
    const { x, y } = grid.toPixels({ x: origin.x + col * cellSize, y: origin.y + row * cellSize });
    box = [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)];
  }
  return box.map((side) => Math.round(side) + 0);
}

describe.each<[string, object, (col: number, row: number) => number[]]>([
  ['orthogonal', { tilewidth: 64, tileheight: 32 }, (x, y) => [32 + 64 * x, 16 + 32 * y]],
  ['isometric', ISOMETRIC, (x, y) => [96 + 32 * (x - y), 16 + 16 * (x + y)]],
  ['staggered y odd', staggered('y', 'odd'), (x, y) => [32 + 64 * x + 32 * (y & 1), 16 + 16 * y]],
  ['staggered y even', staggered('y', 'even'), (x, y) => [64 + 64 * x - 32 * (y & 1), 16 + 16 * y]],
  ['staggered x odd', staggered('x', 'odd'), (x, y) => [32 + 32 * x, 16 + 32 * y + 16 * (x & 1)]],
  ['staggered x even', staggered('x', 'even'), (x, y) => [32 + 32 * x, 32 + 32 * y - 16 * (x & 1)]],
  ['hexagonal y odd', hexagonal('y', 'odd'), (x, y) => [32 + 64 * x + 32 * (y & 1), 28 + 40 * y]],
  ['hexagonal y even', hexagonal('y', 'even'), (x, y) => [64 + 64 * x - 32 * (y & 1), 28 + 40 * y]],
  ['hexagonal x odd', hexagonal('x', 'odd'), (x, y) => [32 + 44 * x, 28 + 56 * y + 28 * (x & 1)]],
  ['hexagonal x even', hexagonal('x', 'even'), (x, y) => [32 + 44 * x, 56 + 56 * y - 28 * (x & 1)]],
])('a map that is %s', (_, layout, centreOf) => {
  const centres = GIDS.map((_, i) => centreOf(i % 4, i >> 2));
  const halfHeight = (layout as typeof ISOMETRIC).tileheight / 2;

  it('has each wall and each value under the pixels of its tile', async () => {
    const walls = await readTiledMap(tmx(csvLayer('Walls'), layout));
    expect(centres.map(([x, y]) => walls.blocked[cellAt(walls, x, y)])).toEqual(GIDS.map((gid) => (gid ? 1 : 0)));
    const numbered = await readTiledMap(tmx(csvLayer('Walls', NUMBERED), layout));
    expect(centres.map(([x, y]) => numbered.values[cellAt(numbered, x, y)])).toEqual(NUMBERED);
  });

  it('reads the same from JSON', async () => {
    const json = tiledJson({ ...layout, layers: [{ type: 'tilelayer', data: GIDS }] });
    expect(await readTiledMap(json)).toEqual(await readTiledMap(tmx(csvLayer('Walls'), layout)));
  });

  it('gives a tile its outline, moved by the pixels of its layer, in chunks before the origin too', async () => {
    const chunk = '<chunk x="-3" y="-3" width="2" height="1">1,0</chunk>';
    const layer = `<layer offsetx="7" offsety="-11"><data encoding="csv">${chunk}</data></layer>`;
    const [x, y] = centreOf(-3, -3);
    expect(drawnBox(await readTiledMap(tmx(layer, { ...layout, infinite: 1 }), FINE))).toEqual([
      ...[x - 32 + 7, y - halfHeight - 11],
      ...[x + 32 + 7, y + halfHeight - 11],
    ]);
  });

  it('stands a tall tile and its collision shapes on the bottom left of its cell', async () => {
    const shape = '<objectgroup><object x="10" y="20" width="14" height="50"/></objectgroup>';
    const tileset = `<tileset firstgid="1" tilewidth="64" tileheight="80"><tile id="0">${shape}</tile></tileset>`;
    const grid = await readTiledMap(tmx(tileset + csvLayer('A', only(5)), layout), { collisionShapes: true, ...FINE });
    const [left, top] = [centres[5][0] - 32, centres[5][1] + halfHeight - 80];
    expect(drawnBox(grid)).toEqual([left + 10, top + 20, left + 24, top + 70]);
  });

  it('converts to pixels and back, and refuses what is no point', async () => {
    const { toPixels, fromPixels } = await readTiledMap(tmx(csvLayer('Walls'), layout));
    expect(toPixels(fromPixels({ x: -31, y: 77.5 }))).toEqual({ x: expect.closeTo(-31), y: expect.closeTo(77.5) });
    await expectRefusal(() => toPixels({ x: 1, y: NaN }), /point\.y/);
    await expectRefusal(() => fromPixels(undefined as any), /point/);
  });
});

describe('diamonds', () => {
  it('become one square cell each', async () => {
    const grid = await readTiledMap(tmx(csvLayer('Walls'), ISOMETRIC));
    expect([picture(grid), grid.origin, grid.cellSize]).toEqual([GIDS_PICTURE, { x: 0, y: 0 }, SIDE]);
    const shifted = await readTiledMap(tmx(csvLayer('Walls', NUMBERED), staggered('y', 'odd')));
    expect([wallCount(shifted), shifted.cellSize]).toEqual([12, SIDE]);
  });

  it('keep whole cells under a layer that is raised by a tile', async () => {
    const layers = csvLayer('Walls', only(0)) + csvLayer('Upper walls', only(11), 'offsety="-32"');
    const grid = await readTiledMap(tmx(layers, ISOMETRIC));
    expect([picture(grid), grid.cellSize]).toEqual([['.....', '.#...', '...#.', '.....'], SIDE]);
  });

  it('lose the odd pixel of their size on a staggered map, as in Tiled', async () => {
    const read = (size) => readTiledMap(tmx(csvLayer('Walls'), { ...staggered('y', 'odd'), ...size }));
    expect(drawnBox(await read({ tilewidth: 65, tileheight: 33 }))).toEqual(drawnBox(await read({})));
  });
});

describe('objects', () => {
  const read = (object: string, layout: object, tileset = '') =>
    readTiledMap(tmx(`${tileset}<objectgroup name="Walls">${object}</objectgroup>`, layout), FINE);
  const TILESET = '<tileset firstgid="1" tilewidth="20" tileheight="30"/>';

  it('of an isometric map lie along its axes, in units of the tile height', async () => {
    const layer = '<objectgroup name="Walls"><object x="32" y="32" width="64" height="32"/></objectgroup>';
    expect(picture(await readTiledMap(tmx(layer, ISOMETRIC)))).toEqual(['....', '.##.', '....']);
  });

  it('of an isometric map turn on the screen, not on the ground', async () => {
    const grid = await read('<object x="32" y="32" width="32" height="32" rotation="90"/>', ISOMETRIC);
    expect(drawnBox(grid)).toEqual([64, 0, 96, 64]);
  });

  it('that are tiles stand upright, on the middle of their foot only on an isometric map', async () => {
    const object = '<object gid="1" x="64" y="32"/>';
    expect(drawnBox(await read(object, ISOMETRIC, TILESET))).toEqual([118, 18, 138, 48]);
    expect(drawnBox(await read(object, staggered('y', 'odd'), TILESET))).toEqual([64, 2, 84, 32]);
  });

  it.each([staggered('x', 'even'), hexagonal('y', 'odd')])('of a $orientation map are in pixels', async (layout) => {
    expect(drawnBox(await read('<object x="30" y="20" width="50" height="10"/>', layout))).toEqual([30, 20, 80, 30]);
  });
});

describe('collision shapes', () => {
  const read = (layout: object, gid: number, tileset: string) =>
    readTiledMap(tmx(tileset + csvLayer('A', only(0, gid)), layout), { collisionShapes: true, ...FINE });
  const tile = (object: string) => `<tile id="0"><objectgroup>${object}</objectgroup></tile>`;

  it('of a tileset with an isometric grid lie on the diamond at the foot of the image', async () => {
    const grid = '<grid orientation="isometric" width="64" height="32"/>';
    const whole = tile('<object x="0" y="0" width="32" height="32"/>');
    const tileset = `<tileset firstgid="1" tilewidth="64" tileheight="96">${grid}${whole}</tileset>`;
    const diamond = await readTiledMap(tmx(csvLayer('Walls', only(0)), ISOMETRIC), FINE);
    expect(Buffer.compare((await read(ISOMETRIC, 1, tileset)).blocked, diamond.blocked)).toBe(0);
  });

  it.each([
    [0x00000001, 0],
    [0x20000001, 60],
    [0x10000001, 120],
    [0x30000001, 180],
    [0xa0000001, 240],
  ])('of a hexagon with tile id %i are turned by %i degrees', async (gid, degrees) => {
    const dot = tile('<object x="50" y="26" width="4" height="4"><ellipse/></object>');
    const tileset = `<tileset firstgid="1" tilewidth="64" tileheight="56">${dot}</tileset>`;
    const grid = await read(hexagonal('y', 'odd'), gid, tileset);
    const angle = (degrees * Math.PI) / 180;
    expect(grid.blocked[cellAt(grid, 32 + 20 * Math.cos(angle), 28 + 20 * Math.sin(angle))]).toBe(1);
  });
});

describe('hexagons', () => {
  it('are cut into cells as a polygon of their outline is', async () => {
    const polygon = '<object x="0" y="0"><polygon points="32,0 64,16 64,40 32,56 0,40 0,16"/></object>';
    const layout = hexagonal('y', 'odd');
    const tile = await readTiledMap(tmx(csvLayer('Walls', only(0)), layout));
    const shape = await readTiledMap(tmx(`<objectgroup>${polygon}</objectgroup>`, layout));
    expect([picture(tile), tile.cellSize]).toEqual([picture(shape), 7]);
  });

  it.each([1, 4, 7, 8])('leave no cell of %i pixels between them without a value', async (cellSize) => {
    const grid = await readTiledMap(tmx(csvLayer('Walls', NUMBERED), hexagonal('y', 'odd')), { cellSize });
    const values = new Set<number>();
    for (let y = 24; y < 112; y++) for (let x = 40; x < 248; x++) values.add(grid.values[cellAt(grid, x, y)]);
    expect(values).not.toContain(0);
  });
});

it('a grid can be cloned, as a message from a worker is', async () => {
  const grid = await readTiledMap(tmx(csvLayer('Walls'), ISOMETRIC));
  expect(structuredClone(grid)).toEqual(grid);
});
