// What `bitecs-crowd/debug` exported in 0.1.0. Never edit it to make a test pass: see ../releasedProgram.ts.
import type { Crowd } from './index.js';

/** @result */
export interface DebugBox {
  overlay: Overlay;
  color: number;
  height: number;
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}
/** @result */
export interface DebugCircle {
  overlay: Overlay;
  color: number;
  height: number;
  x: number;
  y: number;
  radius: number;
}
/** @result */
export interface DebugDraw {
  lines: DebugLine[];
  circles: DebugCircle[];
  boxes: DebugBox[];
}
/** @result */
export interface DebugLine {
  overlay: Overlay;
  color: number;
  height: number;
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
}
/** @input */
export type Overlay =
  'drawWalls' | 'drawAgents' | 'showSlots' | 'showNavGoals' | 'showVelocity' | 'showFlowField' | 'showAStarPaths';
export function getDebugDraw(source: Crowd | { crowd: Crowd }): DebugDraw;
