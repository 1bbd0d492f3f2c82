import { MAX_WALL_SPAN } from '../base/limits.js';
import type { LevelGrid } from './reading/levelGrid.js';
import { LineReader, parseDecimal, quote, type LevelSource } from './reading/source.js';

/** A row of a `.scen` file. Places are cells of the map, from its top left. */
export interface MovingAiScenario {
  bucket: number;
  map: string;
  width: number;
  height: number;
  start: { x: number; y: number };
  goal: { x: number; y: number };
  /** In cells, by eight-way moves that cut no corner. */
  optimalLength: number;
}

/** Ground, ground and swamp; then out of bounds (twice), trees and water. */
const OPEN_TERRAIN = '.GS';
const BLOCKED_TERRAIN = '@OTW';

function wholeNumber(lines: LineReader, text: string, name: string, least: number): number {
  const value = parseDecimal(text);
  if (Number.isInteger(value) && value >= least) return value;
  throw lines.error(`${name} must be a whole number, ${least} or more, not ${quote(text)}`);
}

function readHeader(lines: LineReader): { cols: number; rows: number } {
  const size: { width?: number; height?: number } = {};
  for (let line = lines.next(); line?.toLowerCase() !== 'map'; line = lines.next()) {
    if (line === undefined) throw lines.error('the file ends before the "map" line; it may be truncated');
    const [word, ...values] = line.split(/\s+/);
    const key = word.toLowerCase();
    if (key === 'width' || key === 'height') {
      if (size[key]) throw lines.error(`the ${key} is given twice`);
      const value = (size[key] = wholeNumber(lines, values.join(' '), key, 1));
      if (value > MAX_WALL_SPAN) throw lines.error(`${key} ${value} is over the limit of ${MAX_WALL_SPAN} tiles`);
    } else if (key !== 'type') {
      throw lines.error(`expected "type", "height", "width" or "map", not ${quote(line)}`);
    }
  }
  if (!size.width || !size.height) throw lines.error(`the header gives no ${size.width ? 'height' : 'width'}`);
  return { cols: size.width, rows: size.height };
}

/** Reads a Moving AI `.map` file. A cell becomes one wall tile. */
export function readMovingAiMap(source: LevelSource): LevelGrid {
  const lines = new LineReader(source, 'Moving AI map');
  const { cols, rows } = readHeader(lines);
  const blocked = new Uint8Array(cols * rows);
  const values = new Uint8Array(cols * rows);
  for (let y = 0; y < rows; y++) {
    const line = lines.next();
    if (line === undefined) throw lines.error(`the file ends after ${y} of ${rows} rows; it may be truncated`);
    if (line.length !== cols) {
      throw lines.error(
        `the row has ${line.length} cells but the width is ${cols}${line.length < cols ? '; it may be truncated' : ''}`,
      );
    }
    for (let x = 0; x < cols; x++) {
      values[y * cols + x] = line.charCodeAt(x);
      if (OPEN_TERRAIN.includes(line[x])) continue;
      if (!BLOCKED_TERRAIN.includes(line[x])) {
        throw lines.error(
          `unknown terrain ${quote(line[x])} in column ${x + 1}; expected one of ${OPEN_TERRAIN}${BLOCKED_TERRAIN}`,
        );
      }
      blocked[y * cols + x] = 1;
    }
  }
  if (lines.next() !== undefined) throw lines.error(`there are more rows than the height of ${rows}`);
  return { cols, rows, blocked, values };
}

function readScenario(lines: LineReader, line: string): MovingAiScenario {
  const fields = line.split(/\s+/);
  if (fields.length < 9) {
    throw lines.error(
      `expected 9 columns (bucket, map, width, height, start x, start y, goal x, goal y, length) but found ${fields.length}`,
    );
  }
  // Counted from the end, because the map's name may have spaces.
  const [widthText, heightText, startX, startY, goalX, goalY, lengthText] = fields.slice(-7);
  if (fields.length > 9 && !Number.isNaN(parseDecimal(fields[fields.length - 8]))) {
    throw lines.error(`expected 9 columns but found ${fields.length}`);
  }
  const width = wholeNumber(lines, widthText, 'width', 1);
  const height = wholeNumber(lines, heightText, 'height', 1);
  const cell = (name: string, xText: string, yText: string): { x: number; y: number } => {
    const x = wholeNumber(lines, xText, `${name} x`, 0);
    const y = wholeNumber(lines, yText, `${name} y`, 0);
    if (x >= width || y >= height) throw lines.error(`${name} (${x}, ${y}) is outside the ${width} × ${height} map`);
    return { x, y };
  };
  const optimalLength = parseDecimal(lengthText);
  if (!(optimalLength >= 0 && optimalLength < Infinity)) {
    throw lines.error(`length must be a number, 0 or more, not ${quote(lengthText)}`);
  }
  return {
    bucket: wholeNumber(lines, fields[0], 'bucket', 0),
    map: fields.slice(1, -7).join(' '),
    width,
    height,
    start: cell('start', startX, startY),
    goal: cell('goal', goalX, goalY),
    optimalLength,
  };
}

/** Reads the rows of a Moving AI `.scen` file. */
export function readMovingAiScenarios(source: LevelSource): MovingAiScenario[] {
  const lines = new LineReader(source, 'Moving AI scenarios');
  let line = lines.next();
  const version = /^version\s+(.*)/i.exec(line!)?.[1];
  if (version !== undefined) {
    if (parseDecimal(version) !== 1) throw lines.error(`only version 1 is supported, not ${quote(version)}`);
    line = lines.next();
  }
  const scenarios: MovingAiScenario[] = [];
  for (; line !== undefined; line = lines.next()) scenarios.push(readScenario(lines, line));
  return scenarios;
}
