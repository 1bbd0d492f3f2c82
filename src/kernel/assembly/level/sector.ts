// One sector of routing nodes: where a disc fits, in the bits of `LevelArray.freeRows`, and what a unit of length costs at
// each node, in `LevelArray.costs`. The header gives the lattice's `cell` and `classRadius`, and `nearWallCost`.
import { LevelArray, LevelDouble } from '../../generated/layout';
import { array, double, four, greater, putFour, setFloat, setInt } from '../memory';
import { costOfTile, mayHoldArea } from './areas';
import { Use } from './edges';
import { tileOf } from './tiles';
import { isInWall, useTileEdges } from './walls';

/** Lets a disc into a gap of exactly its width, whatever the rounding. */
const FIT: f64 = 1 - 1e-6;
/** Ground at a wall costs this much more for each unit of `nearWallCost`. That falls off to nothing at `nearWallRange`. */
const WALL_EXTRA: f64 = 0.3;
/** Below this `nearWallCost` the extra goes by the square, so that the default takes no detours among pillars. */
const FULL_EXTRA_FROM: f64 = 5;
/** Rooms have one cost each. Where that extra is at least 1, they pay this much for each unit of `nearWallCost`. */
const BAND_EXTRA: f64 = 0.05;

/** Returns whether any node costs other than 1. `isForRooms` asks for the two steps of cost that rooms have by walls. */
export function rasterise(layer: i32, profile: i32, nodeX: i32, nodeY: i32, isForRooms: bool): bool {
  const cell = double(LevelDouble.cell);
  const radius = double(LevelDouble.classRadius);
  const nearWallCost = double(LevelDouble.nearWallCost);
  const extra = nearWallCost * WALL_EXTRA * min(nearWallCost / FULL_EXTRA_FROM, 1);
  const range = extra > (isForRooms ? 1 : 0) ? double(LevelDouble.nearWallRange) : 0;
  const left = <f64>nodeX * cell;
  const top = <f64>nodeY * cell;
  const far = <f32>((radius + range) * (radius + range));
  for (let node = 0; node < 1024; node += 4) {
    putFour(LevelArray.gaps, node, f32x4.splat(far));
    putFour(LevelArray.costs, node, f32x4.splat(1));
  }
  const hasEdges =
    useTileEdges(layer, left, top, left + 31 * cell, top + 31 * cell, radius + range, i32.MAX_VALUE, Use.stamp) > 0;
  const fitting = f32x4.splat(<f32>(radius * FIT * radius * FIT));
  for (let row = 0; row < 32; row++) {
    let clear = 0;
    for (let col = 0; col < 32; col += 4)
      clear |= i32x4.bitmask(f32x4.ge(four(LevelArray.gaps, (row << 5) + col), fitting)) << col;
    // Nodes no further apart than the disc is wide have no edge between them, so one of each run speaks for the rest.
    let free = clear;
    while (clear != 0) {
      const run = cell <= 2 * radius * FIT ? clear & ~(clear + (clear & -clear)) : clear & -clear;
      if (isInWall(layer, left + <f64>ctz(run) * cell, top + <f64>row * cell)) free ^= run;
      clear ^= run;
    }
    setInt(LevelArray.freeRows, row, free);
  }
  const hasAreas = priceAreas(profile, left, top, cell);
  if (!hasEdges || range == 0) return hasAreas;
  let anyAdded = f32x4.splat(0);
  for (let node = 0; node < 1024; node += 4) {
    const gap = f32x4.sub(f32x4.sqrt(four(LevelArray.gaps, node)), f32x4.splat(<f32>radius));
    const nearness = f32x4.pmax(f32x4.sub(f32x4.splat(1), f32x4.div(gap, f32x4.splat(<f32>range))), f32x4.splat(0));
    let added = f32x4.mul(f32x4.mul(nearness, nearness), f32x4.splat(<f32>extra));
    if (isForRooms) added = v128.and(f32x4.ge(added, f32x4.splat(1)), f32x4.splat(<f32>(nearWallCost * BAND_EXTRA)));
    anyAdded = v128.or(anyAdded, added);
    v128.store(
      array(LevelArray.costs) + (node << 2),
      f32x4.mul(four(LevelArray.costs, node), f32x4.add(added, f32x4.splat(1))),
    );
  }
  return hasAreas || v128.any_true(anyAdded);
}

/** A node on the border of tiles takes the dearest, so that routes keep to the middle of a road and off a swamp's edge. */
function priceAreas(profile: i32, left: f64, top: f64, cell: f64): bool {
  const hair = cell * 0.01;
  if (
    !mayHoldArea(
      tileOf(left - hair),
      tileOf(top - hair),
      tileOf(left + 31 * cell + hair),
      tileOf(top + 31 * cell + hair),
    )
  )
    return false;
  let isUneven = false;
  for (let node = 0; node < 1024; node++) {
    const x = left + <f64>(node & 31) * cell;
    const y = top + <f64>(node >> 5) * cell;
    let cost: f32 = 0;
    for (let row = tileOf(y - hair), lastRow = tileOf(y + hair); row <= lastRow; row++)
      for (let col = tileOf(x - hair), lastCol = tileOf(x + hair); col <= lastCol; col++)
        cost = greater(cost, costOfTile(profile, col, row, <f32>NaN));
    setFloat(LevelArray.costs, node, cost);
    isUneven = isUneven || cost != 1;
  }
  return isUneven;
}
