import { basename, dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import {
  listLdtkLayers,
  listLdtkLevels,
  listTiledLayers,
  readLdtkLevel,
  readMovingAiMap,
  readMovingAiScenarios,
  readObjMesh,
  readTiledMap,
  type WallGrid,
} from '../../src/maps/index.js';
import { describeWithData, readData } from '../support/data.js';
import { expectRefusal, wallBox, wallCount } from './fixtures.js';

/** The sizes of the 4-connected open regions. */
function regionSizes({ cols, blocked }: WallGrid) {
  const seen = blocked.slice();
  const sizes: number[] = [];
  for (let start = seen.indexOf(0); start >= 0; start = seen.indexOf(0, start)) {
    let size = 0;
    for (const stack = [start]; stack.length;) {
      const at = stack.pop()!;
      if (seen[at] !== 0) continue;
      seen[at] = 1;
      size++;
      stack.push(at - cols, at + cols, at % cols ? at - 1 : at, (at + 1) % cols ? at + 1 : at);
    }
    sizes.push(size);
  }
  return sizes;
}

describeWithData('Moving AI benchmarks', () => {
  it.each([
    ['arena', 49, 49, 347, 1, 2054, 160, [1, 7, 47, 46, 62.1543]],
    ['den312d', 65, 81, 2820, 1, 2445, 320, [59, 5, 63, 76, 127.87]],
    ['brc202d', 530, 481, 211779, 1, 43151, 2519, [257, 388, 121, 232, 1007.22]],
    ['Predators', 512, 512, 124780, 23, 137308, 1430, [8, 362, 491, 229, 575.813]],
    ['deadwaterdrop', 512, 512, 186115, 1, 76029, 1058, undefined],
    ['32room_004', 512, 512, 26315, 1, 235829, 1810, [396, 83, 12, 469, 727.779]],
    ['Berlin_0_256', 256, 256, 17389, 31, 45980, 930, [22, 6, 253, 255, 371.62950897]],
  ])('%s', (name, cols, rows, walls, regions, largest, rowCount, longest) => {
    const grid = readMovingAiMap(readData(`movingai/${name}.map`));
    const sizes = regionSizes(grid);
    expect([grid.cols, grid.rows, wallCount(grid), sizes.length, Math.max(...sizes)]).toEqual([
      cols,
      rows,
      walls,
      regions,
      largest,
    ]);

    const scenarios = readMovingAiScenarios(readData(`movingai/${name}.map.scen`));
    expect(scenarios.map((row) => `${basename(row.map)} ${row.width} ${row.height}`)).toEqual(
      Array(rowCount).fill(`${name}.map ${cols} ${rows}`),
    );
    const { start, goal, optimalLength } = scenarios.reduce((a, b) => (b.optimalLength > a.optimalLength ? b : a));
    if (longest) expect([start.x, start.y, goal.x, goal.y, optimalLength]).toEqual(longest);
  });
});

describeWithData('Tiled maps', () => {
  const read = (file, options?) =>
    readTiledMap(readData(`tiled/${file}`), {
      load: (path) => readData(join('tiled', dirname(file), path)),
      ...options,
    });
  const SAMPLE = { 'Tile Layer 1': 161, 'Object group': 4 };
  const TOWN = { 'Below Player': 1600, World: 700, 'Above Player': 75, Objects: 1 };
  const ENCODINGS = ['csv', 'base64_external', 'base64_gzip', 'base64_zlib', 'base64_zstandard'].map(
    (name) => `rs-tiled/tiled_${name}.tmx`,
  );
  const INFINITE = 'rs-tiled/tiled_base64_zlib_infinite.tmx';
  const BEVY_INFINITE = 'bevy/maps/orthogonal/infinite.tmx';
  const BEVY_GROUPS = 'bevy/maps/orthogonal/group_layers.tmx';
  const countsOf = (file) =>
    Object.fromEntries(listTiledLayers(readData(`tiled/${file}`)).map(({ name, count }) => [name, count]));

  it.each<[string, number, Record<string, number>]>([
    ...ENCODINGS.map((file): [string, number, typeof SAMPLE] => [file, 32, SAMPLE]),
    [INFINITE, 32, { Background: 2304, Ground: 273, Overlay: 3, 'Object group': 4 }],
    ['rs-tiled/tiled_flipped.tmx', 32, { 'Tile Layer 1': 4 }],
    ['rs-tiled/tiled_group_layers.tmx', 32, { 'tile-1': 9, 'group-1/tile-2': 9, 'group-2/group-3/tile-3': 9 }],
    ['tiled-examples/orthogonal-outside.tmx', 16, { Ground: 1395, Fringe: 190, Objects: 29 }],
    ['pytiled/b64_zlib/map.json', 32, { 'Tile Layer 1': 48, 'Group 1/Object Layer 1': 1 }],
    ['pytiled/infinite_map/map.json', 32, { 'Tile Layer 1': 48 }],
    ['phaser/tuxemon-town.json', 32, TOWN],
    ['phaser/tuxemon-town.tmx', 32, TOWN],
    [
      BEVY_INFINITE,
      32,
      { 'Tile Layer 1': 195, 'Tile Layer 2': 12, 'Tile Layer 3': 14, 'Tile Layer 4': 16, Collisions: 3 },
    ],
    [BEVY_GROUPS, 32, { 'Parent/Intermediate/Collisions': 7, 'Parent/Tile Layer 1': 56 }],
  ])('%s has its layers and tiles', async (file, cellSize, counts) => {
    expect(countsOf(file)).toEqual(counts);
    for (const { name, type } of listTiledLayers(readData(`tiled/${file}`))) {
      const grid = await read(file, { layers: [name] });
      expect(grid.cellSize).toBe(cellSize);
      if (type === 'tiles') expect(wallCount(grid), name).toBe(counts[name]);
      else expect(wallCount(grid) > 0, name).toBe(counts !== TOWN);
    }
  });

  it('gives the same grid for every encoding', async () => {
    const first = await read(ENCODINGS[0]);
    expect([first.cols, first.rows, wallCount(first)]).toEqual([100, 100, 161]);
    for (const file of ENCODINGS) expect(await read(file)).toEqual(first);
    expect(await read('phaser/tuxemon-town.json')).toEqual(await read('phaser/tuxemon-town.tmx'));
  });

  it.each([
    [INFINITE, 'Background', -16, 31, 0, 47],
    [INFINITE, 'Ground', 2, 24, 8, 36],
    [INFINITE, 'Overlay', 3, 5, 13, 13],
    [BEVY_INFINITE, 'Tile Layer 1', -16, 15, -16, 15],
    [BEVY_INFINITE, 'Tile Layer 2', 12, 15, -3, 0],
    [BEVY_INFINITE, 'Tile Layer 3', -14, -9, 12, 14],
    [BEVY_INFINITE, 'Tile Layer 4', 9, 13, 10, 14],
  ])('places the chunks of %s, %s', async (file, layer, minX, maxX, minY, maxY) => {
    expect(wallBox(await read(file, { layers: [layer] }))).toEqual(
      [minX, minY, maxX + 1, maxY + 1].map((tile) => tile * 32),
    );
  });

  it('keeps a fractional offset', async () => {
    const box = wallBox(await read('pytiled/infinite_map/map.json'));
    [163.089, 116.463, 163.089 + 256, 116.463 + 192].forEach((side, i) => expect(box[i]).toBeCloseTo(side, 2));
  });

  it.each(['json', 'tmx'])('finds the tiles that collide in the %s town', async (extension) => {
    const count = async (layer) =>
      wallCount(await read(`phaser/tuxemon-town.${extension}`, { layers: [layer], property: 'collides' }));
    expect(await Promise.all(['Below Player', 'World', 'Above Player'].map(count))).toEqual([0, 689, 2]);
  });

  it.each([
    [BEVY_INFINITE, 'Tile Layer 1', 195],
    [BEVY_INFINITE, 'Tile Layer 2', 12],
    [BEVY_INFINITE, 'Tile Layer 3', 14],
    [BEVY_INFINITE, 'Tile Layer 4', 16],
    [BEVY_GROUPS, 'Tile Layer 1', 56],
  ])('finds a collision shape on every tile of %s, %s', async (file, layer, count) => {
    // One shape reaches a little out of its tile, so cells without a tile are left out of the count.
    const cellsOf = async (collisionShapes) => {
      const { cols, blocked, origin } = await read(file, { layers: [layer], collisionShapes });
      const walls = [...blocked.keys()].filter((i) => blocked[i]);
      return walls.map((i) => `${origin.x / 32 + (i % cols)},${origin.y / 32 + Math.floor(i / cols)}`);
    };
    const tiles = await cellsOf(false);
    expect((await cellsOf(true)).filter((cell) => tiles.includes(cell))).toHaveLength(count);
  });

  it.each([
    ['tiled-examples/isometric_grass_and_water.tmx', 625, 64 / Math.SQRT2, 64 ** 2 / 2],
    ['pytiled/hexagonal/map.json', 100, 1.5, 14 * 9],
  ])('places %s, whose only layer is its ground', async (file, count, cellSize, tileArea) => {
    expect(countsOf(file)).toEqual({ 'Tile Layer 1': count });
    await expectRefusal(() => read(file), /looks like the ground/);
    const grid = await read(file, { layers: ['Tile Layer 1'] });
    expect(grid.cellSize).toBe(cellSize);
    expect((grid.values.filter(Boolean).length * cellSize ** 2) / (count * tileArea)).toBeCloseTo(1, 1);
  });
});

describeWithData('LDtk projects', () => {
  it.each([
    ['Typical_TopDown_example', 'World_Level_0', 'Collisions', [256, 0, 512, 256], [32, 16, 16, 200]],
    ['Typical_TopDown_example', 'World_Level_1', 'Collisions', [0, 0, 256, 256], [16, 16, 16, 90]],
    ['Typical_TopDown_example', 'World_Level_2', 'Collisions', [768, 0, 256, 256], [16, 16, 16, 73]],
    ['AutoLayers_1_basic', 'AutoLayer', 'IntGrid_layer', [0, 0, 296, 208], [37, 26, 8, 484]],
  ])('%s, %s', async (file, level, layer, [x, y, width, height], cells) => {
    const source = readData(`ldtk/${file}.ldtk`);
    const iid = expect.stringMatching(/^[\da-f-]{36}$/);
    expect(listLdtkLevels(source)).toContainEqual({ name: level, iid, depth: 0, x, y, width, height });
    expect(listLdtkLayers(source)).toContainEqual({ name: layer, values: [{ value: 1, name: 'walls' }] });
    const grid = await readLdtkLevel(source, { level });
    expect([grid.origin, grid.cols, grid.rows, grid.cellSize, wallCount(grid)]).toEqual([{ x, y }, ...cells]);
    expect(await readLdtkLevel(source, { level, layer, values: ['walls'] })).toEqual(grid);
  });
});

describeWithData('OBJ meshes', () => {
  it.each([
    ['dungeon', 5101, 10133, [-25.015216827, -0.002705861, -90.041275024], [49.305145264, 40.176586151, 8.891200066]],
    ['nav_test', 884, 1612, [-28.889317, -4.869517, -46.300152], [62.494808, 17.010754, 31.053141]],
    ['undulating', 2800, 5202, [4999.106, -4.05478, 4999.552], [5098, 6.813776, 5098.797]],
  ])('%s', (name, vertices, triangles, min, max) => {
    const { positions, indices } = readObjMesh(readData(`meshes/${name}.obj`));
    const bound = (pick) => [0, 1, 2].map((axis) => pick(...positions.filter((_, i) => i % 3 === axis)));
    expect([positions.length / 3, indices.length / 3, bound(Math.min), bound(Math.max)]).toEqual([
      vertices,
      triangles,
      min,
      max,
    ]);
  });
});
