import type { Rect } from '../src/base/types.js';

/** The default config, which every scene is laid out for. */
export const RADIUS = 15;
export const SPEED = 100;
export const TILE = 40;
export const DT = 1 / 60;

export interface Vector {
  x: number;
  y: number;
}

export interface SceneOrder {
  /** Indices into the scene's agents. */
  agents: number[];
  goal: Vector;
  shape?: 'blob' | 'box' | 'wedge';
}

export interface SceneAgent extends Vector {
  radius: number;
}

/** Plain data that any simulator can load. */
export interface Scene {
  name: string;
  agents: SceneAgent[];
  /** Wall tiles, in tile coordinates. */
  walls: Vector[];
  /** All given before the first tick. */
  orders: SceneOrder[];
}

export function centreOf(points: readonly Vector[]): Vector {
  const sum = points.reduce((total, { x, y }) => ({ x: total.x + x, y: total.y + y }), { x: 0, y: 0 });
  return { x: sum.x / points.length, y: sum.y / points.length };
}

/** The tiles from one corner to the other, both included. */
export function tilesBetween(minX: number, minY: number, maxX: number, maxY: number): Vector[] {
  const tiles: Vector[] = [];
  for (let y = minY; y <= maxY; y++) for (let x = minX; x <= maxX; x++) tiles.push({ x, y });
  return tiles;
}

export function boundsOf(points: readonly Vector[], margin = 0): Rect {
  const bounds = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const { x, y } of points) {
    bounds.minX = Math.min(bounds.minX, x - margin);
    bounds.minY = Math.min(bounds.minY, y - margin);
    bounds.maxX = Math.max(bounds.maxX, x + margin);
    bounds.maxY = Math.max(bounds.maxY, y + margin);
  }
  return bounds;
}

/** Where each agent ends if its group keeps its shape: the fixed targets of a simulator without formations. */
export function fixedTargets(scene: Scene): Vector[] {
  const targets: Vector[] = [...scene.agents];
  for (const { agents, goal } of scene.orders) {
    const centre = centreOf(agents.map((index) => scene.agents[index]));
    for (const index of agents) {
      const { x, y } = scene.agents[index];
      targets[index] = { x: x + goal.x - centre.x, y: y + goal.y - centre.y };
    }
  }
  return targets;
}

/** The ground that the agents start on and are sent to. */
export function sceneBounds(scene: Scene, margin = 0): Rect {
  return boundsOf([...scene.agents, ...fixedTargets(scene)], margin);
}

/** Answers whether a point lies in one of the scene's wall tiles. */
export function wallTest(scene: Scene): (x: number, y: number) => boolean {
  if (scene.walls.length === 0) return () => false;
  const { minX, minY, maxX, maxY } = boundsOf(scene.walls);
  const cols = maxX - minX + 1;
  const blocked = new Uint8Array(cols * (maxY - minY + 1));
  for (const { x, y } of scene.walls) blocked[(y - minY) * cols + x - minX] = 1;
  return (x, y) => {
    const col = Math.floor(x / TILE) - minX;
    return col >= 0 && col < cols && blocked[(Math.floor(y / TILE) - minY) * cols + col] === 1;
  };
}
