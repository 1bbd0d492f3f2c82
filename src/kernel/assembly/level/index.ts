export { findFreePlace, fits, isBesideWall, isClear, slide } from './collider';
export { fenceWalls, keepWithinFences } from './fences';
