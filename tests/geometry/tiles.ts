/** "x,y" for each pair of a flat list. */
export const tileKeys = (pairs: ArrayLike<number>) =>
  Array.from({ length: pairs.length / 2 }, (_, i) => `${pairs[2 * i]},${pairs[2 * i + 1]}`);

/** "x,y" for each tile of an inclusive block, row by row. */
export function block(minX, minY, maxX, maxY) {
  const keys: string[] = [];
  for (let y = minY; y <= maxY; y++) for (let x = minX; x <= maxX; x++) keys.push(`${x},${y}`);
  return keys;
}

/** "x,y" for each tile of a list of runs. */
export const runKeys = (runs: Int32Array) =>
  Array.from({ length: runs.length / 4 }, (_, i) =>
    block(runs[4 * i], runs[4 * i + 1], runs[4 * i + 2], runs[4 * i + 3]),
  ).flat();

export const tileOf = (key: string) => key.split(',').map(Number);
