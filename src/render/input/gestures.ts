import type { Vector } from '../../../scenes/index.js';
import type { Demo } from '../app/demo.js';
import { byId } from '../ui/dom.js';

/** What one press of a button does as it is dragged and let go. Points are pixels from the top left. */
export interface Gesture {
  move?(to: Vector): void;
  end?(to: Vector, shift: boolean): void;
  /** Takes its feedback off the screen, also when the press is interrupted. */
  tidy?(): void;
}

export type StartGesture = (demo: Demo, from: Vector) => Gesture;

/** A press that moves fewer pixels than this is a click. */
const CLICK_PIXELS = 5;
/** A right-drag needs more, so that a hurried order doesn't turn the formation. */
const FACING_PIXELS = 16;
const SPAWN_SIDE = 5;

const distance = (a: Vector, b: Vector): number => Math.hypot(a.x - b.x, a.y - b.y);

function agentsUnder({ playing: { crowd }, stage }: Demo, pixel: Vector): number[] {
  const point = stage.toWorld(pixel);
  return Array.from(crowd.getNearestAgents(point, 1)).filter((index) => {
    const [x, y] = crowd.getAgentPositions([index]);
    return distance({ x, y }, point) <= crowd.getAgentRadii([index])[0] + CLICK_PIXELS / stage.zoom;
  });
}

export const select: StartGesture = (demo, from) => {
  const marquee = byId('marquee');
  return {
    move(to) {
      marquee.hidden = false;
      marquee.style.left = `${Math.min(from.x, to.x)}px`;
      marquee.style.top = `${Math.min(from.y, to.y)}px`;
      marquee.style.width = `${Math.abs(from.x - to.x)}px`;
      marquee.style.height = `${Math.abs(from.y - to.y)}px`;
    },
    end(to, shift) {
      const { crowd, commander, run } = demo.playing;
      if (distance(from, to) >= CLICK_PIXELS) {
        commander.select(crowd.getAgentsInScreenRect(demo.stage.camera, from, to), shift);
      } else if (run.click) run.click(demo.stage.toWorld(to));
      else commander.select(agentsUnder(demo, to), shift);
    },
    tidy: () => (marquee.hidden = true),
  };
};

export const order: StartGesture = ({ playing: { commander }, stage, messages }, from) => {
  if (commander.selected.length === 0) {
    messages.notify('Drag over some agents to select them first.');
    return {};
  }
  const goal = stage.toWorld(from);
  const setsFacing = (to: Vector): boolean => distance(from, to) >= FACING_PIXELS;
  return {
    move: (to) => (commander.markers.facing = setsFacing(to) ? { from: goal, to: stage.toWorld(to) } : undefined),
    end: (to, shift) =>
      commander.move(goal, shift, setsFacing(to) ? Math.atan2(to.y - from.y, to.x - from.x) : undefined),
    tidy: () => (commander.markers.facing = undefined),
  };
};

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

export function paintWalls(wall: boolean): StartGesture {
  return (demo, from) => {
    const size = demo.playing.crowd.getEffectiveConfig().wallTileSize;
    return stroke(demo, from, size / 2, ({ x, y }) => {
      demo.playing.crowd[wall ? 'addWallTile' : 'removeWallTile'](Math.floor(x / size), Math.floor(y / size));
      demo.wallsChanged();
    });
  };
}

/** Puts down small blocks of agents, side by side along the path. */
export const spawn: StartGesture = (demo, from) => {
  const spacing = 2.4 * demo.playing.crowd.getEffectiveConfig().radius;
  const half = ((SPAWN_SIDE - 1) / 2) * spacing;
  let previous: Vector | undefined;
  return stroke(demo, from, spacing, (point) => {
    if (previous && distance(previous, point) < SPAWN_SIDE * spacing) return;
    previous = point;
    demo.playing.crowd.spawnAgentGrid({ x: point.x - half, y: point.y - half }, SPAWN_SIDE, SPAWN_SIDE, spacing);
  });
};
