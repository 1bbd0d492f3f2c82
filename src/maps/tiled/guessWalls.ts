// Finds the walls of a map that is read with no word on where they are.
import type { LevelGrid } from '../reading/levelGrid.js';
import { listNames } from '../reading/options.js';
import { quote } from '../reading/source.js';
import { namesOpenGround, wallLikeness, type WallLikeness } from '../reading/wallNames.js';
import { drawGrid, type WallChoice } from './drawGrid.js';
import { GID_MASK, readGids } from './layerData.js';
import { fullName, tileLayersOf, type Layer } from './layers.js';
import type { TiledMap } from './openMap.js';

const HOW_TO_CHOOSE = 'pass the "layers" or "property" option';

/** A layer with a tile in every cell is the ground: as walls, it would leave nowhere to stand. */
const isGround = ({ chunks, fields }: Layer): boolean =>
  chunks.length > 0 && chunks.every((chunk) => readGids(fields, chunk).every((gid) => gid & GID_MASK));

async function propertyGuesses({ tilesets, layers, files }: TiledMap): Promise<WallChoice[]> {
  const [plain, unsure]: WallChoice[][] = [[], []];
  for (const [name, values] of await tilesets.propertyValues(files.canLoad)) {
    const guess = (value: boolean): WallChoice => ({ layers: tileLayersOf(layers), property: { name, value } });
    if (namesOpenGround(name) && values.has(false)) plain.push(guess(false));
    else if (wallLikeness(name) === 'plain') plain.push(guess(true));
    else if (wallLikeness(name) === 'unsure' && values.has(true)) unsure.push(guess(true));
  }
  return plain.length ? plain : unsure;
}

/** Each of these is a way to read the map's names. There may be none. */
async function guessesByName(map: TiledMap): Promise<WallChoice[]> {
  const named = (likeness: WallLikeness): Layer[] =>
    map.layers.filter(({ path }) => wallLikeness(...path) === likeness);
  const plain = named('plain');
  const unsure = named('unsure').filter((layer) => !isGround(layer));
  const withUnsure = unsure.length ? [{ layers: [...plain, ...unsure] }] : [];
  return [...(plain.length ? [{ layers: plain }] : await propertyGuesses(map)), ...withUnsure];
}

async function drawWithoutNames(map: TiledMap, cellSize: number | undefined): Promise<Required<LevelGrid>> {
  const { fields, layers, tilesets, files } = map;
  const tileLayers = tileLayersOf(layers);
  const only = [tileLayers, layers].find(({ length }) => length === 1)?.[0];
  if (only && !isGround(only)) return drawGrid(map, { layers: [only] }, cellSize);
  const canSeeTiles = files.canLoad || !tilesets.hasExternal;
  if (canSeeTiles && (await tilesets.describedTiles(true)).some(({ collision }) => collision.length)) {
    const grid = await drawGrid(map, { layers: tileLayers, collisionShapes: true }, cellSize);
    if (grid.blocked.includes(1)) return grid;
  }
  const cause = only
    ? `the only tile layer, ${quote(fullName(only))}, has no empty cell and looks like the ground`
    : 'cannot tell what the walls are';
  const unseen = canSeeTiles ? '' : '; its tilesets were not searched, as that needs "load"';
  throw fields.error(`${cause}, so ${HOW_TO_CHOOSE}; the layers are ${listNames(layers.map(fullName))}${unseen}`);
}

function haveSameWalls(a: Required<LevelGrid>, b: Required<LevelGrid>): boolean {
  const placeOf = ({ cols, rows, cellSize, origin }: typeof a): string =>
    JSON.stringify([cols, rows, cellSize, origin]);
  return placeOf(a) === placeOf(b) && a.blocked.every((cell, i) => cell === b.blocked[i]);
}

function describe({ layers, property }: WallChoice): string {
  if (property) return `the tiles whose ${quote(property.name)} is ${property.value}`;
  return `the layer${layers.length > 1 ? 's' : ''} ${listNames(layers.map(fullName))}`;
}

/** Draws every guess. Those that find walls must agree, so that a name alone never decides between two levels. */
export async function guessWalls(map: TiledMap, cellSize: number | undefined): Promise<Required<LevelGrid>> {
  const guesses = await guessesByName(map);
  if (!guesses.length) return drawWithoutNames(map, cellSize);
  let best = await drawGrid(map, guesses[0], cellSize);
  for (const guess of guesses.slice(1)) {
    const grid = await drawGrid(map, guess, cellSize);
    if (!best.blocked.includes(1)) best = grid;
    else if (grid.blocked.includes(1) && !haveSameWalls(best, grid))
      throw map.fields.error(`the walls could be ${guesses.map(describe).join(', or ')}; ${HOW_TO_CHOOSE}`);
  }
  return best;
}
