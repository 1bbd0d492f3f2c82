export { costOfLine, speedAt } from './areas';
export {
  castDisc,
  faceReached,
  faceUnder,
  findFreePlace,
  findNearestFloor,
  findNearestWall,
  fits,
  heightOfFace,
  holdsCentre,
  isBesideWall,
  isClear,
  slide,
  stepOnFloor,
} from './collider';
export { addSource, beginTile, finishTile } from './fieldSolver';
export { enterField } from './fieldTiles';
export { sampleField, traceField } from './fieldTrace';
export { advanceFlood, floodReaches, seedFlood } from './flood';
export { setLane } from './mesh';
export { beginRoomSearch, labelOfRoom, searchRooms } from './search';
export { rasterise } from './sector';
export { gatherSites, listSites } from './sites';
export { keepTileEdges } from './walls';
