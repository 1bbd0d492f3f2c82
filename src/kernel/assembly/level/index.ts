export { costOfLine, speedAt } from './areas';
export { castDisc, findFreePlace, fits, holdsCentre, isBesideWall, isClear, slide } from './collider';
export { fenceWalls, keepWithinFences } from './fences';
export { addSource, beginTile, finishTile } from './fieldSolver';
export { enterField } from './fieldTiles';
export { sampleField, traceField } from './fieldTrace';
export { beginRoomSearch, labelOfRoom, searchRooms } from './search';
export { rasterise } from './sector';
