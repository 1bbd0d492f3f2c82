// The gestures that change the scene along the pointer's path.
import { tilesBetween, type Vector } from '../../../scenes/index.js';
import type { Demo } from '../app/demo.js';
import type { TerrainName } from '../scenes/terrainCanvas.js';
import { distance, type Gesture, type StartGesture } from './gestures.js';

const SPAWN_SIDE = 5;
/** The most that the eraser's radius spans, so that a stroke stays quick when zoomed far out. */
const MAX_ERASER_TILES = 32;

/** The radius on the screen of the eraser and the terrain brushes. */
export const brushPixels = (isTouch: boolean): number => (isTouch ? 22 : 14);

/** Applies `dab` along the pointer's path, at points `spacing` world units apart or less. */
function stroke({ stage }: Demo, from: Vector, spacing: number, dab: (point: Vector) => void): Gesture {
  let last = stage.toWorld(from);
  dab(last);
  return {
    move(to) {
      const next = stage.toWorld(to);
      const steps = Math.ceil(distance(last, next) / spacing);
      for (let step = 1; step <= steps; step++) {
        dab({ x: last.x + ((next.x - last.x) * step) / steps, y: last.y + ((next.y - last.y) * step) / steps });
      }
      last = next;
    },
  };
}

export const paintWalls: StartGesture = (demo, from) => {
  const size = demo.playing.crowd.getEffectiveConfig().wallTileSize;
  return stroke(demo, from, size / 2, ({ x, y }) => {
    demo.playing.crowd.addWallTile(Math.floor(x / size), Math.floor(y / size));
    demo.wallsChanged();
  });
};

export const paintTerrain =
  (terrain: TerrainName): StartGesture =>
  (demo, from, isTouch) => {
    const size = demo.playing.crowd.getEffectiveConfig().wallTileSize;
    // However far the view is zoomed in, it reaches the centre of the tile under the pointer.
    const radius = Math.max(brushPixels(isTouch) / demo.stage.zoom, Math.SQRT1_2 * size);
    let last = demo.stage.toWorld(from);
    const move = (to: Vector): void => {
      const next = demo.stage.toWorld(to);
      demo.playing.run.terrainCanvas?.paint(terrain, radius, last, next);
      demo.wallsChanged();
      last = next;
    };
    move(from);
    return { move };
  };

/** Takes away the tile under the pointer, and those whose centres are in the ring. */
const eraseWalls: StartGesture = (demo, from, isTouch) => {
  const { crowd } = demo.playing;
  const size = crowd.getEffectiveConfig().wallTileSize;
  const reach = Math.min(brushPixels(isTouch) / demo.stage.zoom / size, MAX_ERASER_TILES);
  return stroke(demo, from, (size * Math.max(reach, 1)) / 2, (point) => {
    const centre = { x: point.x / size - 0.5, y: point.y / size - 0.5 };
    const [x, y, span] = [Math.round(centre.x), Math.round(centre.y), Math.ceil(reach)];
    const inRing = tilesBetween(x - span, y - span, x + span, y + span).filter((at) => distance(at, centre) <= reach);
    for (const tile of [{ x, y }, ...inRing]) crowd.removeWallTile(tile.x, tile.y);
    demo.wallsChanged();
  });
};

export const erase: StartGesture = (...press) => {
  const strokes = [eraseWalls(...press), paintTerrain('plain')(...press)];
  return { move: (to) => strokes.forEach(({ move }) => move?.(to)) };
};

/** Puts down small blocks of agents, side by side along the path. */
export const spawn: StartGesture = (demo, from) => {
  const spacing = 2.4 * demo.playing.crowd.getEffectiveConfig().radius;
  const half = ((SPAWN_SIDE - 1) / 2) * spacing;
  let previous: Vector | undefined;
  return stroke(demo, from, spacing, (point) => {
    if (previous && distance(previous, point) < SPAWN_SIDE * spacing) return;
    previous = point;
    const { x, y, z = 0 } = demo.pointAt(demo.stage.toScreen(point));
    demo.playing.crowd.spawnAgentGrid({ x: x - half, y: y - half, z }, SPAWN_SIDE, SPAWN_SIDE, spacing);
  });
};
