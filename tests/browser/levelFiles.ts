// Small level files to drop on the demo.

/** Two rooms, joined round the south end of a wall. The crowd starts in the larger, western one. */
export const TWO_ROOMS = [
  'type octile',
  'height 16',
  'width 30',
  'map',
  ...Array.from({ length: 16 }, (_, row) => `${'.'.repeat(20)}${row < 11 ? '@' : '.'}${'.'.repeat(9)}`),
].join('\n');

const layer = (name: string, walls: number) =>
  `<layer name="${name}" width="8" height="8"><data encoding="csv">` +
  `${Array.from({ length: 64 }, (_, cell) => Number(cell < walls))}</data></layer>`;
export const TILED_MAP =
  '<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">' +
  `<tileset firstgid="1" source="../sets/stone.tsx"/>${layer('North', 3)}${layer('Roofs', 5)}</map>`;
export const TILESET =
  '<tileset name="stone" tilewidth="16" tileheight="16" tilecount="1"><tile id="0">' +
  '<properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>';

const ldtkLevel = (identifier: string, walls: number) => ({
  identifier,
  worldX: 0,
  worldY: 0,
  pxWid: 96,
  pxHei: 96,
  layerInstances: [
    {
      __identifier: 'Walls',
      __type: 'IntGrid',
      __cWid: 6,
      __cHei: 6,
      __gridSize: 16,
      intGridCsv: Array.from({ length: 36 }, (_, cell) => Number(cell < walls)),
    },
  ],
});
export const LDTK_PROJECT = JSON.stringify({
  jsonVersion: '1.5.3',
  levels: [ldtkLevel('Yard', 2), ldtkLevel('Cellar', 7)],
});

/** 24 m square, rising 6 m to the east. */
export const RAMP = 'v 0 0 0\nv 0 0 24\nv 24 6 24\nv 24 6 0\nf 1 2 3 4\n';
