import { BoxIndex, type Fork } from '../../base/boxIndex.js';
import { ForkField, LevelDouble, LevelWord } from '../../kernel/generated/layout.js';
import type { LevelUnit } from '../../kernel/levelUnit.js';
import type { WalkableMesh } from './mesh.js';
import { boundsOfOutline, type Outline } from './outlines.js';

/** The kernel's block of outlines has room for this many more 64-bit floats than twice what they need. */
const SPARE_LENGTH = 1024;

/** The walls that are not tiles: the walkable mesh, and the outlines of obstacles. It keeps the kernel's copy of both. */
export class ExactWalls {
  mesh: WalkableMesh | undefined = undefined;
  /** By the number of their obstacle. */
  readonly outlines = new Map<number, Outline[]>();
  /** The same by place, each with the number of its obstacle. */
  readonly index = new BoxIndex<Outline>();
  /** For each layer, where in the kernel's block each fork has its record; and the block's used and whole length. */
  private records: WeakMap<Fork<Outline>, number>[] = [];
  private length = 0;
  private capacity = 0;
  private copiedMesh: WalkableMesh | undefined = undefined;
  private copiedLanes = 1;

  get isInUse(): boolean {
    return this.mesh !== undefined || this.outlines.size > 0;
  }

  /** Without outlines, it takes the obstacle's away. */
  setOutlines(obstacle: number, outlines?: Outline[]): void {
    for (const outline of outlines ?? this.outlines.get(obstacle) ?? [])
      this.index.put(outline, boundsOfOutline(outline), outlines && obstacle);
    if (outlines) this.outlines.set(obstacle, outlines);
    else this.outlines.delete(obstacle);
  }

  refreshMesh(unit: LevelUnit): void {
    const { mesh } = this;
    if (mesh === this.copiedMesh && unit.lanes === this.copiedLanes) return;
    unit.putBlock(LevelWord.faces, mesh?.faces);
    unit.putBlock(LevelWord.spans, mesh?.spans);
    unit.putBlock(LevelWord.faceTree, mesh?.tree.words);
    unit.putBlock(LevelWord.marks, mesh && new Int32Array(mesh.faceCount * unit.lanes));
    unit.words[LevelWord.faceCount] = mesh?.faceCount ?? 0;
    unit.words[LevelWord.meshVersion]++;
    unit.doubles[LevelDouble.erodedBy] = mesh?.source.erodedBy ?? 0;
    unit.doubles[LevelDouble.stepHeight] = mesh?.source.stepHeight ?? 0;
    this.copiedMesh = mesh;
    this.copiedLanes = unit.lanes;
  }

  /**
   * Adds the forks that are new to the kernel's block, and writes all afresh once that is full. Each layer has a test of
   * whether an obstacle is open in it, and a tree of its own.
   */
  copyOutlines(unit: LevelUnit, layers: ((obstacle: number) => boolean)[]): void {
    const { root } = this.index;
    if (!root) return unit.putBlock(LevelWord.outlineRoots);
    const added: number[] = [];
    const roots = layers.map((isOpen, layer) => {
      const records = (this.records[layer] ??= new WeakMap());
      const recordOf = (fork: Fork<Outline>): number => {
        if (records.has(fork)) return records.get(fork)!;
        const [low = -1, high = 0] = fork.parts.map(recordOf);
        const start = added.push(fork.box.minX, fork.box.minY, fork.box.maxX, fork.box.maxY, low, high);
        for (const [{ corners, thickness, minZ = -Infinity, maxZ = Infinity }, obstacle] of fork.entries) {
          if (isOpen(obstacle)) continue;
          added[start - 1]++;
          for (const value of [corners.length / 2, thickness, minZ, maxZ].concat(corners)) added.push(value);
        }
        return records.set(fork, this.length + start - ForkField.length).get(fork)!;
      };
      return recordOf(root);
    });
    if (this.length === 0)
      unit.putBlock(LevelWord.outlines, undefined, 8 * (this.capacity = 2 * added.length + SPARE_LENGTH));
    if (this.length + added.length > this.capacity) {
      this.records = [];
      this.length = 0;
      return this.copyOutlines(unit, layers);
    }
    unit.heap.doubles.set(added, (unit.words[LevelWord.outlines] >> 3) + this.length);
    this.length += added.length;
    unit.putBlock(LevelWord.outlineRoots, Int32Array.from(roots));
  }
}
