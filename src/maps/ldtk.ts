import { Fields } from './reading/fields.js';
import { MAX_GRID_CELLS, tooManyCells, type LevelGrid } from './reading/levelGrid.js';
import { parseJson } from './reading/json.js';
import {
  LOAD_RULE,
  checkOptions,
  isListOf,
  isString,
  listNames,
  loadText,
  resolvePath,
  type LoadFile,
  type OptionRules,
} from './reading/options.js';
import { parseDecimal, quote, readText, type LevelSource } from './reading/source.js';
import { wallLikeness } from './reading/wallNames.js';

export interface LdtkOptions {
  /** The level's identifier, its iid, or its place in the project from 0. Default: the first. */
  level?: string | number;
  /** An IntGrid layer's identifier. Default: the only one, else the first that is most plainly named like walls. */
  layer?: string;
  /** The IntGrid values that are walls, by number or identifier. Default: all but 0. */
  values?: readonly (number | string)[];
  /** Fetches a level that is saved in a separate file. */
  load?: LoadFile;
}

/** An IntGrid layer. A level file (`.ldtkl`) alone does not define its values. */
export interface LdtkLayerInfo {
  name: string;
  values: { value: number; name: string }[];
}

export interface LdtkLevelInfo {
  name: string;
  /** What the `level` option takes where names repeat. It is empty before LDtk 1.0. */
  iid: string;
  /** Levels at different depths may lie over each other. 0 is the main one, and higher ones are above it. */
  depth: number;
  /** In pixels of the world. */
  x: number;
  y: number;
  width: number;
  height: number;
}

const isNameOrNumber = (value: unknown): boolean =>
  isString(value) || (Number.isInteger(value) && (value as number) >= 0);

const OPTION_RULES: OptionRules = {
  level: ['a name or an index', isNameOrNumber],
  layer: ['a name', isString],
  values: ['a list of one or more whole numbers or names', (value) => isListOf(value, isNameOrNumber)],
  load: LOAD_RULE,
};

/** A project, or a level file that stands for a project of one level. */
function parseProject(source: LevelSource): Fields {
  const file = 'LDtk project';
  const root = new Fields(parseJson(readText(source, file), file), file);
  if (root.has('levels') || root.has('worlds')) return root;
  if (root.has('layerInstances')) return new Fields({ levels: [root.record] }, 'LDtk level');
  throw root.error('not an LDtk project or level: it has no "levels", "worlds" or "layerInstances"');
}

function levelsOf(project: Fields): (LdtkLevelInfo & { fields: Fields })[] {
  return [project, ...project.children('worlds')].flatMap((world) =>
    world.children('levels').map((fields) => {
      const [x, y] = [fields.number('worldX', 0), fields.number('worldY', 0)];
      // Linear layouts write -1, -1 for "no position", and a level file alone does not name its layout.
      const isLinear = world.has('worldLayout') ? /^linear/i.test(world.string('worldLayout')) : x === -1 && y === -1;
      return {
        name: fields.string('identifier'),
        iid: fields.string('iid', ''),
        depth: fields.has('worldDepth') ? fields.integer('worldDepth') : 0,
        x: isLinear ? 0 : x,
        y: isLinear ? 0 : y,
        width: fields.number('pxWid', 0),
        height: fields.number('pxHei', 0),
        fields,
      };
    }),
  );
}

const intGridsOf = (level: Fields): Fields[] =>
  level.children('layerInstances').filter((layer) => layer.string('__type') === 'IntGrid');
const nameOf = (layer: Fields): string => layer.string('__identifier');

function definedLayers(project: Fields): LdtkLayerInfo[] {
  return project
    .child('defs')
    .children('layers')
    .filter((layer) => layer.string('__type', layer.string('type', '')) === 'IntGrid')
    .map((layer) => ({
      name: layer.string('identifier'),
      values: layer
        .children('intGridValues')
        .map((entry, i) => ({ value: entry.integer('value', 0, i + 1), name: entry.string('identifier', '') })),
    }));
}

async function loadLevel(level: Fields, load: LoadFile | undefined): Promise<Fields> {
  if (level.has('layerInstances') || !level.has('externalRelPath')) return level;
  const path = resolvePath(level.string('externalRelPath'));
  const file = `LDtk level ${JSON.stringify(path)}`;
  return new Fields(parseJson(await loadText(load, path, file), file), file);
}

function chooseLayer(level: Fields, name: string | undefined): Fields {
  const layers = intGridsOf(level);
  const named = (likeness: string): Fields | undefined =>
    layers.find((layer) => wallLikeness(nameOf(layer)) === likeness);
  const guess = layers.length === 1 ? layers[0] : (named('plain') ?? named('unsure'));
  const layer = name === undefined ? guess : layers.find((layer) => nameOf(layer) === name);
  if (layer) return layer;
  const cause =
    name === undefined
      ? 'cannot tell which layer holds the walls, so pass the "layer" option'
      : `there is no IntGrid layer ${quote(name)}`;
  throw level.error(`${cause}; the IntGrid layers are ${listNames(layers.map(nameOf))}`);
}

/** The numbers of the values that the option names. `cells` may hold values that the layer no longer defines. */
function wallValues(
  project: Fields,
  layer: Fields,
  cells: Uint32Array,
  wanted: readonly (number | string)[],
): Set<number> {
  const defined = definedLayers(project).find(({ name }) => name === nameOf(layer))?.values;
  const named = defined?.filter(({ name }) => name) ?? [];
  const numbers = wanted.map((value) => {
    const number = typeof value === 'number' ? value : named.find(({ name }) => name === value)?.value;
    if (number !== undefined) return number;
    throw layer.error(
      `there is no value ${quote(value)}; the named values are ${listNames(named.map(({ name }) => name))}`,
    );
  });
  const exists = (number: number): boolean =>
    number === 0 || !defined || defined.some(({ value }) => value === number) || cells.includes(number);
  if (numbers.some(exists)) return new Set(numbers);
  const list = defined!.map(({ value, name }) => (name ? `${value} (${quote(name)})` : value)).join(', ') || 'none';
  throw layer.error(`there is no value ${numbers.join(' or ')}; the values are ${list}`);
}

/** Before LDtk 0.8 a layer listed only its cells that were set, with values counted from 0. */
function legacyCells(layer: Fields, count: number): Uint32Array {
  const cells = new Uint32Array(count);
  for (const cell of layer.children('intGrid')) {
    const at = cell.integer('coordId', 0);
    if (at >= count) throw cell.error(`cell ${at} is outside the layer`);
    cells[at] = cell.integer('v', -1) + 1;
  }
  return cells;
}

function readCells(layer: Fields): { cols: number; rows: number; values: Uint32Array } {
  const [cols, rows] = [layer.integer('__cWid', 1), layer.integer('__cHei', 1)];
  if (cols * rows > MAX_GRID_CELLS) throw layer.error(tooManyCells(cols, rows));
  const isLegacy = !layer.has('intGridCsv') && layer.has('intGrid');
  const cells = isLegacy ? legacyCells(layer, cols * rows) : layer.list('intGridCsv');
  if (cells.length !== cols * rows)
    throw layer.error(`"intGridCsv" has ${cells.length} values but the layer has ${cols} × ${rows} cells`);
  const values = new Uint32Array(cells.length);
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    const value = typeof cell === 'string' ? parseDecimal(cell) : (cell as number);
    if (!Number.isInteger(value) || value < 0 || value >= 2 ** 32)
      throw layer.error(`"intGridCsv"[${i}] must be a whole number, 0 or more, not ${quote(cell)}`);
    values[i] = value;
  }
  return { cols, rows, values };
}

/** Reads an IntGrid layer of an LDtk project (`.ldtk`) or level (`.ldtkl`), placed in pixels of the world. */
export async function readLdtkLevel(source: LevelSource, options: LdtkOptions = {}): Promise<Required<LevelGrid>> {
  checkOptions(options, OPTION_RULES);
  const project = parseProject(source);
  const levels = levelsOf(project);
  const wanted = options.level ?? 0;
  const level = levels.find(({ name, fields }, index) => [index, name, fields.record.iid].includes(wanted));
  if (!level)
    throw project.error(
      `there is no level ${quote(wanted)}; the levels are ${listNames(levels.map(({ name }) => name))}`,
    );

  const layer = chooseLayer(await loadLevel(level.fields, options.load), options.layer);
  const { cols, rows, values } = readCells(layer);
  const walls = options.values && wallValues(project, layer, values, options.values);
  return {
    cols,
    rows,
    blocked: new Uint8Array(values.length).map((_, i) => Number(walls ? walls.has(values[i]) : values[i] !== 0)),
    values,
    origin: {
      x: level.x + layer.number('__pxTotalOffsetX', layer.number('pxOffsetX', 0)),
      y: level.y + layer.number('__pxTotalOffsetY', layer.number('pxOffsetY', 0)),
    },
    cellSize: layer.integer('__gridSize', 1),
  };
}

/** The levels of an LDtk project, through all its worlds. */
export function listLdtkLevels(source: LevelSource): LdtkLevelInfo[] {
  return levelsOf(parseProject(source)).map(({ name, iid, depth, x, y, width, height }) => ({
    name,
    iid,
    depth,
    x,
    y,
    width,
    height,
  }));
}

/** The IntGrid layers of an LDtk project, which all its levels share. */
export function listLdtkLayers(source: LevelSource): LdtkLayerInfo[] {
  const project = parseProject(source);
  if (project.has('defs')) return definedLayers(project);
  const names = levelsOf(project).flatMap(({ fields }) => intGridsOf(fields).map(nameOf));
  return [...new Set(names)].map((name) => ({ name, values: [] }));
}
