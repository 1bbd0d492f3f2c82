import type { Section } from '../section.js';
import { battles } from './battles.js';
import { calls } from './calls.js';
import { chromium } from './chromium.js';
import { city } from './city.js';
import { games } from './games.js';
import { ground, transforms } from './ground.js';
import { growth } from './growth.js';
import { hosting } from './hosting.js';
import { loops } from './loops.js';
import { mass, million } from './mass.js';
import { memory } from './memory.js';
import { meshes } from './meshes.js';
import { motion, variants } from './motion.js';
import { paths } from './paths.js';
import { largePeers, peers } from './peers.js';
import { rollback } from './rollback.js';
import { routing } from './routing.js';
import { scale } from './scale.js';
import { soak } from './soak.js';
import { speed } from './speed.js';
import { stalls } from './stalls.js';
import { stories } from './stories.js';
import { sweep } from './sweep.js';
import { threads } from './threads.js';
import { worlds } from './worlds.js';

/** In the order they run: the timed ones first, while the heap is small. */
export const SECTIONS: Section[] = [
  scale,
  speed,
  growth,
  threads,
  chromium,
  calls,
  ground,
  transforms,
  city,
  stalls,
  rollback,
  worlds,
  hosting,
  loops,
  battles,
  mass,
  million,
  memory,
  games,
  soak,
  motion,
  peers,
  largePeers,
  variants,
  paths,
  routing,
  meshes,
  sweep,
  stories,
];
