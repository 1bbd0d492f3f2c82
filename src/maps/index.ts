export type { WallGrid } from '../level/tiles/wallGrid.js';
export { listLdtkLayers, listLdtkLevels, readLdtkLevel } from './ldtk.js';
export type { LdtkLayerInfo, LdtkLevelInfo, LdtkOptions } from './ldtk.js';
export { readMovingAiMap, readMovingAiScenarios, type MovingAiScenario } from './movingAi.js';
export { readObjMesh, type ObjMesh } from './obj.js';
export type { LoadFile } from './reading/options.js';
export type { LevelSource } from './reading/source.js';
export type { TiledOptions } from './tiled/chooseWalls.js';
export { listTiledLayers, readTiledMap, type TiledLayerInfo } from './tiled/tiledMap.js';
