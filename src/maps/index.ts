export { readMovingAiMap, readMovingAiScenarios, type MovingAiScenario } from './movingAi.js';
export { readObjMesh, type ObjMesh } from './obj.js';
export type { LevelSource } from './source.js';
export type { WallGrid } from '../walls/wallGrid.js';
