export type { WallGrid } from '../level/tiles/wallGrid.js';
export { listLdtkLayers, listLdtkLevels, readLdtkLevel } from './ldtk.js';
export type { LdtkLayerInfo, LdtkLevelInfo, LdtkOptions } from './ldtk.js';
export { readMovingAiMap, readMovingAiScenarios, type MovingAiScenario } from './movingAi.js';
export { readObjMesh, type ObjMesh } from './obj.js';
export type { LevelGrid } from './reading/levelGrid.js';
export type { LoadFile } from './reading/options.js';
export type { LevelSource } from './reading/source.js';
export {
  listTiledLayers,
  readTiledMap,
  type TiledGrid,
  type TiledLayerInfo,
  type TiledOptions,
} from './tiled/tiledMap.js';
