import { armies } from './armies.js';
import { BENCHMARK_SCENES, hundredThousand } from './benchmarks.js';
import { hills } from './hills.js';
import { maze } from './maze.js';
import { towerDefence } from './towerDefence.js';
import { town } from './town.js';
import type { DemoScene } from './types.js';

/** In the picker's order. The demo opens on the first. */
export const DEMO_SCENES: DemoScene[] = [town, armies, hills, maze, towerDefence, hundredThousand, ...BENCHMARK_SCENES];
