import {
  cross,
  loadScene,
  measureMotion,
  type Motion,
  type MotionOptions,
  type Scene,
  type Simulator,
} from '../scenes/index.js';
import { Trails } from '../scenes/trails.js';
import { CrowdActor } from '../src/index.js';
import { loadDetour } from './peers/detour.js';
import { Report } from './report.js';
import { medianTick } from './timing.js';

export interface Section {
  /** What to pass on the command line. */
  name: string;
  title: string;
  /** Skipped without the public level files. */
  needsLevels?: boolean;
  /** Too slow for the full run: only runs when named. */
  onRequest?: boolean;
  run(bench: Bench): void | Promise<void>;
}

/** A scene in a new crowd with the default config. */
export function loadOurs(scene: Scene): Simulator {
  return loadScene(new CrowdActor(), scene);
}

/** Measures a loaded scene, draws its trails to `artifacts/<picture>.png` and disposes of the simulator. */
export function recordMotion(simulator: Simulator, scene: Scene, picture: string, options?: MotionOptions): Motion {
  const trails = new Trails(scene);
  const motion = measureMotion(simulator, scene, { ...options, onSample: trails.record });
  trails.save(picture);
  simulator.dispose();
  return motion;
}

/** One run: its report, and the figures that several sections compare against, each taken once. */
export class Bench {
  readonly report = new Report();
  private readonly taken = new Map<string, unknown>();

  /** D(n): the tick of DetourCrowd on `cross` n, in milliseconds. */
  detourTick(count: number): number {
    return this.once(`D(${count})`, () => medianTick(loadDetour(cross(count))));
  }

  /** Our tick on `cross` n, in milliseconds. */
  crossTick(count: number): number {
    return this.once(`cross ${count}`, () => medianTick(loadOurs(cross(count))));
  }

  ourMotion(scene: Scene): Motion {
    return this.once(`motion of ${scene.name}`, () => recordMotion(loadOurs(scene), scene, scene.name));
  }

  private once<T>(key: string, take: () => T): T {
    if (!this.taken.has(key)) this.taken.set(key, take());
    return this.taken.get(key) as T;
  }
}
