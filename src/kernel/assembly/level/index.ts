export { findFreePlace, fits, isBesideWall, slide } from './collider';
