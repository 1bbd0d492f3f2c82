export { costOfLine, speedAt } from './areas';
export {
  castDisc,
  faceReached,
  faceUnder,
  findFreePlace,
  findNearestFloor,
  findNearestWall,
  fits,
  floorReached,
  holdsCentre,
  isBesideWall,
  isClear,
  slide,
  stepOnFloor,
} from './collider';
export { addSource, beginTile, finishTile } from './fieldSolver';
export { enterField } from './fieldTiles';
export { sampleField, traceField } from './fieldTrace';
export { setLane } from './mesh';
export { beginRoomSearch, labelOfRoom, searchRooms } from './search';
export { rasterise } from './sector';
export { keepTileEdges } from './walls';
