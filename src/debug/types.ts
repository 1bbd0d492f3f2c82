/** The config flag that an overlay's shape belongs to. */
export type Overlay =
  'drawWalls' | 'drawAgents' | 'showSlots' | 'showNavGoals' | 'showVelocity' | 'showFlowField' | 'showAStarPaths';

interface Shape {
  overlay: Overlay;
  /** 0xRRGGBB. */
  color: number;
  /** Height above the ground plane. */
  height: number;
}

export interface DebugLine extends Shape {
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
}

export interface DebugCircle extends Shape {
  x: number;
  y: number;
  radius: number;
}

export interface DebugBox extends Shape {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** In world units, on the ground plane. */
export interface DebugDraw {
  lines: DebugLine[];
  circles: DebugCircle[];
  boxes: DebugBox[];
}
