import { describe, expect, it } from 'vitest';
import { readLdtkLevel, readTiledMap } from '../../src/maps/index.js';
import { GIDS, GIDS_PICTURE, csvLayer, expectRefusal, ldtkLayer, picture, tmx } from './fixtures.js';

const GROUND = GIDS.map(() => 4);
/** Tiles 1, 2 and 3 at the start of the first row. */
const THINGS = csvLayer(
  'Things',
  GIDS.map((_, i) => (i < 3 ? i + 1 : 0)),
);
const layerAt = (name: string, cell: number) =>
  csvLayer(
    name,
    GIDS.map((_, i) => (i === cell ? 4 : 0)),
  );
const firstRow = async (content: string, options = {}) => picture(await readTiledMap(tmx(content), options))[0];

const tileset = (...tiles: string[]) =>
  `<tileset firstgid="1" tilewidth="10" tileheight="10">${tiles.map((tile, id) => `<tile id="${id}">${tile}</tile>`).join('')}</tileset>`;
const property = ([name, value]) => `<property name="${name}" value="${value}"/>`;
const withProperties = (...tiles: object[]) =>
  tileset(...tiles.map((tile) => `<properties>${Object.entries(tile).map(property).join('')}</properties>`));

describe('tile properties', () => {
  it.each([
    [{ blocksLight: false, collides: true }, { blocksLight: false }],
    [{ blocksLight: false, collides: true }, { blocksLight: true }],
    [{ wallType: 'stone', isSolid: true }, { wallJump: true }],
    [{ solid: false, blocks_movement: true }, { blocks_sight: true }],
    [{ solid: true, collides: true }, { solid: false }],
    [{ walkable: false }, { walkable: true }],
    [{ isPassable: 0 }, { isPassable: 'by boat' }],
    [{ solidRock: true }, {}],
  ])('%j is a wall and %j is not', async (wall, open) => {
    expect(await firstRow(withProperties(open, wall) + csvLayer('Ground', GROUND) + THINGS)).toBe('.#..');
  });

  it('that say nothing of walls leave an only layer as the walls', async () => {
    expect(await firstRow(withProperties({ blocksLight: true, wallType: 'stone' }) + THINGS)).toBe('###.');
  });

  it('that disagree are listed', () =>
    expectRefusal(
      () => firstRow(withProperties({ solid: true }, { walkable: false }) + THINGS),
      /could be the tiles whose "solid" is true, or the tiles whose "walkable" is false; pass the/,
    ));
});

describe('layer names', () => {
  it.each(['Wall shadows', 'wall_decorations', 'WallsDeco', 'Blocks light', 'Collision (bullets)'])(
    '%j is no wall, beside a collision layer or tiles that collide',
    async (name) => {
      expect(await firstRow(layerAt(name, 3) + layerAt('Collision', 0))).toBe('#...');
      expect(await firstRow(withProperties({ collides: true }) + layerAt(name, 3) + THINGS)).toBe('#...');
      await expectRefusal(() => firstRow(layerAt(name, 3) + THINGS), /cannot tell/);
    },
  );

  it.each(['Stone walls', 'Walls upper', 'Wall 2', 'Collision water', 'Obstacles', 'Blocked', 'SOLID_TILES'])(
    '%j adds to a collision layer',
    async (name) => expect(await firstRow(layerAt(name, 3) + layerAt('Collision', 0))).toBe('#..#'),
  );

  it.each(['City blocks', 'Wall moss', 'Background walls', 'Walls and decorations'])(
    '%j is the walls unless it conflicts with a plainer name',
    async (name) => {
      expect(await firstRow(layerAt(name, 3) + THINGS)).toBe('...#');
      expect(await firstRow(layerAt(name, 0) + layerAt('Collision', 0))).toBe('#...');
      await expectRefusal(
        () => firstRow(layerAt(name, 3) + layerAt('Collision', 0)),
        new RegExp(`could be the layer "Collision", or the layers "Collision", "${name}"`),
      );
      await expectRefusal(
        () => firstRow(withProperties({ collides: true }) + layerAt(name, 3) + THINGS),
        new RegExp(`could be the tiles whose "collides" is true, or the layer "${name}"`),
      );
    },
  );

  it('count for the layers of a group, but for its shadows', async () => {
    expect(await firstRow(`<group name="Walls">${layerAt('Brick', 0)}${layerAt('Shadows', 1)}</group>`)).toBe('#...');
  });

  it('are weighed the same way in LDtk', async () => {
    const layerInstances = ['Wall_shadows', 'City_blocks', 'Collisions'].map((name, i) =>
      ldtkLayer(
        name,
        [0, 1, 2, 3, 4, 5].map((cell) => Number(cell === i)),
      ),
    );
    expect(picture(await readLdtkLevel(JSON.stringify({ identifier: 'A', layerInstances })))).toEqual(['..#', '...']);
  });
});

describe('an only tile layer', () => {
  const SHAPE = '<objectgroup><object x="2" y="2" width="6" height="6"/></objectgroup>';
  const groundWithRock = csvLayer('Ground', [4, 1, ...GROUND.slice(2)]);

  it('is the walls if it has empty cells', async () => {
    expect(picture(await readTiledMap(tmx(tileset(SHAPE) + csvLayer('Ground'))))).toEqual(GIDS_PICTURE);
  });

  it.each([
    csvLayer('Ground', GROUND),
    csvLayer('Solid ground', GROUND),
    tileset(SHAPE) + csvLayer('Ground', GROUND),
    `${csvLayer('Ground', GROUND)}<objectgroup name="Spawns"/>`,
  ])('that is full is not, case %#', (content) =>
    expectRefusal(() => firstRow(content), /looks like the ground, so pass the "layers" or "property" option/),
  );

  it('that is full gives way to collision shapes, as several layers do', async () => {
    expect(await firstRow(tileset(SHAPE) + groundWithRock)).toBe('.#..');
    expect(await firstRow(tileset(SHAPE) + groundWithRock + THINGS)).toBe('##..');
  });

  it('says that an external tileset might tell, and then uses it', async () => {
    const content = `<tileset firstgid="1" source="a.tsx"/>${groundWithRock}`;
    await expectRefusal(() => firstRow(content), /tilesets were not searched, as that needs "load"/);
    expect(await firstRow(content, { load: () => tileset(SHAPE) })).toBe('.#..');
  });
});
