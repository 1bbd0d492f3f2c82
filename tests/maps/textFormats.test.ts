import { describe, expect, it } from 'vitest';
import { readMovingAiMap, readMovingAiScenarios, readObjMesh } from '../../src/maps/index.js';
import { MOVING_AI_MAP, MOVING_AI_SCENARIOS, OBJ_SQUARE, expectRefusal, picture } from './fixtures.js';

describe('Moving AI', () => {
  it('reads every kind of terrain', () => {
    expect(picture(readMovingAiMap(MOVING_AI_MAP))).toEqual(['.##.', '.##.']);
  });

  it('gives the character code of each letter', () => {
    expect(String.fromCharCode(...readMovingAiMap(MOVING_AI_MAP).values)).toBe('.@TGSOW.');
  });

  it('reads scenario rows, separated by tabs or spaces', () => {
    const row = {
      bucket: 0,
      map: 'maps/café hall.map',
      width: 4,
      height: 2,
      start: { x: 0, y: 0 },
      goal: { x: 3, y: 1 },
      optimalLength: 3.41421,
    };
    expect(readMovingAiScenarios(MOVING_AI_SCENARIOS)).toEqual([row]);
    expect(readMovingAiScenarios(MOVING_AI_SCENARIOS.replaceAll('\t', '  '))).toEqual([row]);
  });

  it.each([
    ['SOW.', '', /line 5: the file ends after 1 of 2 rows/],
    ['SOW.', 'SO', /line 6: the row has 2 cells but the width is 4/],
    ['SOW.', 'SOW.\n....', /line 7: there are more rows/],
    ['@T', '@x', /line 5: unknown terrain "x" in column 3/],
    ['width 4', 'width 4.5', /line 3: width must be a whole number/],
    ['width 4', 'width 100000', /line 3: .*limit of 8192/],
    ['width 4\n', '', /line 3: the header gives no width/],
    ['map\n', '', /line 4: expected "type"/],
  ])('refuses a map with %j as %j', (from, to, message) =>
    expectRefusal(() => readMovingAiMap(MOVING_AI_MAP.replace(from, to)), message),
  );

  it.each([
    ['version 1', 'version 2', /line 1: only version 1/],
    ['\t1\t3.41421', '', /line 2: expected 9 columns/],
    ['3.41421', '3.4\t7', /line 2: expected 9 columns/],
    ['3.41421', '3,41421', /line 2: length must be a number/],
    ['\t3\t1', '\t4\t1', /line 2: goal \(4, 1\) is outside/],
  ])('refuses scenarios with %j as %j', (from, to, message) =>
    expectRefusal(() => readMovingAiScenarios(MOVING_AI_SCENARIOS.replace(from, to)), message),
  );
});

describe('OBJ', () => {
  it('reads a quad as two triangles', () => {
    const { positions, indices } = readObjMesh(OBJ_SQUARE);
    expect([...positions]).toEqual([0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0.5, 1]);
    expect([...indices]).toEqual([0, 1, 2, 0, 2, 3]);
  });

  it.each([
    ['texture and normal numbers', OBJ_SQUARE.replace('f 1 2 3 4', 'vn 0 1 0\nusemtl a\nf 1/1 2//1 3/1/1 4/ # top')],
    ['negative numbers', OBJ_SQUARE.replace('1 2 3 4', '-4 -3 -2 -1')],
    ['a continued line', OBJ_SQUARE.replace('1 2 3', '1 2 \\\n3')],
    ['a name that ends in a backslash, before a vertex', OBJ_SQUARE.replace('v 1 0 0', 'g C:\\models\\\nv 1 0 0')],
    ['the same before a face and at the end', `${OBJ_SQUARE.replace('f 1', 'usemtl maps\\\nf 1')}o C:\\`],
    ['a continued line that is skipped', OBJ_SQUARE.replace('f 1', 'vn 0 \\\n1 0\nf 1')],
    ['faces of one or two corners', `${OBJ_SQUARE.replace('f 1', 'f 3\nf 1 2\nf 1')}f 2/1 4/1`],
    ['vertex colours and exponents', OBJ_SQUARE.replace('0 0.5 1', '0\t5e-1 1. 0.2 0.2 0.2')],
    ['a face before its vertices', `f 1 2 3 4\n${OBJ_SQUARE.replace('f 1 2 3 4', '')}`],
  ])('reads %s', (_, text) => expect(readObjMesh(text)).toEqual(readObjMesh(OBJ_SQUARE)));

  it('keeps a concave face within its outline, from any corner and in either winding', () => {
    const vertices = ['0 0', '3 0', '3 3', '2 3', '2 1', '1 1', '1 3', '0 3']
      .map((xz) => `v ${xz.replace(' ', ' 0 ')}\n`)
      .join('');
    for (let start = 0; start < 16; start++) {
      const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => ((i + start) % 8) + 1);
      const { positions, indices } = readObjMesh(`${vertices}f ${(start < 8 ? corners : corners.reverse()).join(' ')}`);
      let area = 0;
      for (let i = 0; i < indices.length; i += 3) {
        const [a, b, c] = [...indices.subarray(i, i + 3)].map((vertex) => positions.subarray(vertex * 3));
        area += Math.abs((b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0])) / 2;
      }
      expect([indices.length, area]).toEqual([18, 7]);
    }
  });

  it.each([
    ['v 1 0 0', 'v 1 0', /line 3: a vertex needs 3/],
    ['0.5', '0,5', /line 5: a coordinate must be a finite number, not "0,5"/],
    ['1 2 3 4', '1 2', /line 6: a face needs 3/],
    ['1 2 3 4', '1 2 3 \\', /line 6: the file ends in a continued line/],
    ['1 2 3 4', '0 1 2', /line 6: .*counted from 1/],
    ['1 2 3 4', '1 2 9', /line 6: vertex 9 does not exist/],
    ['1 2 3 4', '1 2 -5', /line 6: vertex -5 does not exist/],
    ['f 1 2 3 4', '', /no faces/],
    ['# a floor', '<html>', /line 1: expected a statement/],
  ])('refuses %j as %j', (from, to, message) =>
    expectRefusal(() => readObjMesh(OBJ_SQUARE.replace(from, to)), message),
  );
});
