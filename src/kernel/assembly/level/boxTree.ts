// Reads a tree of boxes, as src/level/exact/boxTree.ts lays one out. Node n has the children 2n and 2n + 1.
import { LEAF_ITEMS } from '../../generated/layout';

// @inline
export function isLeaf(tree: usize, node: i32): bool {
  return node >= load<i32>(tree);
}

/** The low x, y and z, and then the high ones. */
// @inline
export function boxBound(tree: usize, node: i32, bound: i32): f64 {
  return <f64>load<f32>(tree + ((node * 6 + bound) << 2));
}

/** Three bounds from `bound` on. The fourth lane means nothing. */
// @inline
export function boxCorner(tree: usize, node: i32, bound: i32): v128 {
  return v128.load(tree + ((node * 6 + bound) << 2));
}

// @inline
export function firstItem(tree: usize, leaf: i32): i32 {
  return 12 * load<i32>(tree) + (leaf - load<i32>(tree)) * LEAF_ITEMS;
}

/** -1 past the last. */
// @inline
export function itemAt(tree: usize, at: i32): i32 {
  return load<i32>(tree + (at << 2));
}
