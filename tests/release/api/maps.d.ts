// What `bitecs-crowd/maps` exported in 0.1.0. Never edit it to make a test pass: see ../releasedProgram.ts.

/** @result */
export interface LdtkLayerInfo {
  name: string;
  values: { value: number; name: string }[];
}
/** @result */
export interface LdtkLevelInfo {
  name: string;
  x: number;
  y: number;
  width: number;
  height: number;
}
/** @input */
export interface LdtkOptions {
  level?: string | number;
  layer?: string;
  values?: readonly (number | string)[];
  load?: LoadFile;
}
/** @input */
export type LevelSource = string | Uint8Array | ArrayBuffer;
/** @input */
export type LoadFile = (path: string) => LevelSource | undefined | Promise<LevelSource | undefined>;
/** @result */
export interface MovingAiScenario {
  bucket: number;
  map: string;
  width: number;
  height: number;
  start: { x: number; y: number };
  goal: { x: number; y: number };
  optimalLength: number;
}
/** @result */
export interface ObjMesh {
  positions: Float64Array;
  indices: Uint32Array;
}
/** @result */
export interface TiledLayerInfo {
  name: string;
  type: 'tiles' | 'objects';
  visible: boolean;
  count: number;
}
/** @input */
export interface TiledOptions {
  layers?: readonly string[];
  property?: string;
  collisionShapes?: boolean;
  cellSize?: number;
  load?: LoadFile;
}
export interface WallGrid {
  cols: number;
  rows: number;
  blocked: Uint8Array;
  origin?: { x: number; y: number };
  cellSize?: number;
}
export function listLdtkLayers(source: LevelSource): LdtkLayerInfo[];
export function listLdtkLevels(source: LevelSource): LdtkLevelInfo[];
export function listTiledLayers(source: LevelSource): TiledLayerInfo[];
export function readLdtkLevel(source: LevelSource, options?: LdtkOptions): Promise<Required<WallGrid>>;
export function readMovingAiMap(source: LevelSource): WallGrid;
export function readMovingAiScenarios(source: LevelSource): MovingAiScenario[];
export function readObjMesh(source: LevelSource): ObjMesh;
export function readTiledMap(source: LevelSource, options?: TiledOptions): Promise<Required<WallGrid>>;
