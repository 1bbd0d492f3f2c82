/** Walls as a level reader gives them, and as `addWallGrid` takes them. */
export interface WallGrid {
  cols: number;
  rows: number;
  /** Row by row; a cell that is not 0 is a wall. */
  blocked: Uint8Array;
  /**
   * Where the low corner of cell (0, 0) lies on the ground plane: in world units when the grid has a `cellSize`,
   * else in tiles. Default (0, 0).
   */
  origin?: { x: number; y: number };
  /** Side of a cell in world units. Without it, a cell is a wall tile. */
  cellSize?: number;
}
