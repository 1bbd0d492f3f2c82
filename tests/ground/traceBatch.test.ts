import { describe, expect, it } from 'vitest';
import { heightfieldGround, meshGround, type GroundSource } from '../../src/level/ground/index.js';
import { traceBatch } from '../../src/level/ground/traceBatch.js';
import { TraceBatch } from '../../src/level/ground/types.js';

/** Traces from 50 down to -50 at x = 0, 1, 2 and 3, over each source in turn. */
function traceAll(...sources: GroundSource[]) {
  const batch = new TraceBatch(5);
  batch.count = 4;
  batch.x.set([0, 1, 2, 3, 0]);
  batch.top.fill(50);
  batch.bottom.fill(-50);
  for (const source of sources) traceBatch(source, batch);
  return batch;
}

const reporting = (report: object): GroundSource => ({
  trace: (_x, _y, _top, _bottom, hit) => Boolean(Object.assign(hit, report)),
});

describe('traceBatch', () => {
  it('keeps the highest hit and its normal, in any order of sources, and leaves unused entries alone', () => {
    const ramp = heightfieldGround({ heights: [0, 30, 0, 30], cols: 2, rows: 2, cellSize: 3 });
    const deck = meshGround({ positions: [0.5, 0, 25, 9, 0, 25, 0.5, 9, 25], indices: [0, 1, 2] });
    const floor = reporting({ z: 5 });
    for (const batch of [traceAll(ramp, deck, floor), traceAll(floor, deck, ramp)]) {
      expect([...batch.z]).toEqual([5, 25, 25, 30, -Infinity]);
      expect([...batch.nz]).toEqual([1, 1, 1, expect.closeTo(1 / Math.sqrt(101)), 0]);
    }
  });

  it.each([NaN, Infinity, 51, -51, undefined, '3'])('counts a height of %s as a miss', (z) => {
    expect(traceAll(reporting({ z })).z[0]).toBe(-Infinity);
  });

  it('ignores what a source wrote when it says that it missed', () => {
    expect(traceAll({ trace: (_x, _y, _top, _bottom, hit) => (hit.z = 1) < 0 }).z[0]).toBe(-Infinity);
  });

  it.each([
    [{ nx: 3, ny: 0, nz: 4 }, 0.6, 0.8],
    [{ nx: 3, ny: 0, nz: -4 }, -0.6, 0.8],
    [{ nx: 0, ny: 0, nz: 0 }, 0, 1],
    [{ nx: NaN, ny: 0, nz: 1 }, 0, 1],
    [{ nx: Infinity, ny: 0, nz: 1 }, 0, 1],
  ])('mends the normal %j', (normal, x, z) => {
    const { nx, nz } = traceAll(reporting({ z: 0, ...normal }));
    expect([nx[0], nz[0]]).toEqual([expect.closeTo(x), expect.closeTo(z)]);
  });
});
