import { LineReader, parseDecimal, quote, type LevelSource } from './reading/source.js';
import { triangulate } from './triangulate.js';

export interface ObjMesh {
  /** x, y, z for each vertex, in the file's own axes and with all its digits. */
  positions: Float64Array;
  /** Three vertices for each triangle. */
  indices: Uint32Array;
}

interface Face {
  corners: number[];
  line: number;
}

/** Cutting a concave face into triangles takes time that grows with the square of its corners, or faster. */
const MAX_FACE_CORNERS = 4096;
const CORNER = /^([+-]?\d+)(\/[+-]?\d*){0,2}$/;

const VERTEX_OR_FACE = /^[vf]\s/i;

/**
 * The words of each statement, without its comment. A backslash continues a statement
 * on the next line, unless that is a vertex or a face: exporters also write names such as `g C:\models\`.
 */
function* statementsOf(lines: LineReader): Generator<string[]> {
  let statement = '';
  for (let line = lines.next(); line !== undefined; line = lines.next()) {
    if (statement && VERTEX_OR_FACE.test(line)) {
      yield statement.trim().split(/\s+/);
      statement = '';
    }
    const content = line.split('#', 1)[0].trimEnd();
    if (content.endsWith('\\')) {
      statement += `${content.slice(0, -1)} `;
    } else {
      yield (statement + content).trim().split(/\s+/);
      statement = '';
    }
  }
  if (VERTEX_OR_FACE.test(statement)) throw lines.error('the file ends in a continued line; it may be truncated');
}

function readVertex(lines: LineReader, words: string[], positions: number[]): void {
  if (words.length < 3) throw lines.error(`a vertex needs 3 coordinates but has ${words.length}; it may be truncated`);
  // A weight or a colour may follow.
  for (const word of words.slice(0, 3)) {
    const value = parseDecimal(word);
    if (!Number.isFinite(value)) throw lines.error(`a coordinate must be a finite number, not ${quote(word)}`);
    positions.push(value);
  }
}

function readFace(lines: LineReader, words: string[], vertexCount: number): number[] {
  if (words.length > MAX_FACE_CORNERS)
    throw lines.error(`a face has more than the limit of ${MAX_FACE_CORNERS} corners`);
  return words.map((word) => {
    const number = Number(CORNER.exec(word)?.[1]);
    if (!number) throw lines.error(`a corner must be a vertex number, counted from 1, not ${quote(word)}`);
    if (number < -vertexCount)
      throw lines.error(`vertex ${number} does not exist: ${vertexCount} come before this face`);
    return number < 0 ? vertexCount + number : number - 1;
  });
}

/** Reads the vertices and faces of a Wavefront OBJ file. Materials, normals, lines and groups are skipped. */
export function readObjMesh(source: LevelSource): ObjMesh {
  const lines = new LineReader(source, 'OBJ mesh');
  const positions: number[] = [];
  const indices: number[] = [];
  const earlyFaces: Face[] = [];
  // Exporters write a loose edge as a face of two corners. It has no area, and matters only if no face has any.
  let shortFace: Face | undefined;
  const missingVertex = (corners: number[]): number | undefined =>
    corners.find((vertex) => vertex * 3 >= positions.length);

  for (const words of statementsOf(lines)) {
    const keyword = words.shift()!.toLowerCase();
    if (keyword === 'v') {
      readVertex(lines, words, positions);
    } else if (keyword === 'f') {
      const corners = readFace(lines, words, positions.length / 3);
      if (corners.length < 3) shortFace ??= { corners, line: lines.lineNumber };
      else if (missingVertex(corners) === undefined) triangulate(positions, corners, indices);
      else earlyFaces.push({ corners, line: lines.lineNumber });
    } else if (!/^([a-z]\w*)?$/.test(keyword)) {
      throw lines.error(`expected a statement such as "v" or "f", not ${quote(keyword)}`);
    }
  }
  // Some exporters write faces before the vertices they use.
  for (const { corners, line } of earlyFaces) {
    const missing = missingVertex(corners);
    if (missing !== undefined) {
      throw lines.error(`vertex ${missing + 1} does not exist: the file has ${positions.length / 3}`, line);
    }
    triangulate(positions, corners, indices);
  }
  if (!indices.length && shortFace)
    throw lines.error(
      `a face needs 3 corners but has ${shortFace.corners.length}; it may be truncated`,
      shortFace.line,
    );
  if (!indices.length) throw lines.error('the file ends with no faces ("f" lines); it may be truncated');
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
}
