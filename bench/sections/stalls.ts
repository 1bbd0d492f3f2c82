import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { DT, cross } from '../../scenes/index.js';
import { artifactPath } from '../../scenes/trails.js';
import type { CrowdConfig } from '../../src/index.js';
import { LEVELS_FOLDER } from '../levels.js';
import { loadDetour } from '../peers/detour.js';
import type { Report } from '../report.js';
import type { Section } from '../section.js';
import { TICK, median, medianOf } from '../timing.js';
import type { Phase, STALL_SCENES } from './stallScenes.js';

const PROCESSES = 3;
/** DetourCrowd's ticks that are timed before each process. */
const TICKS_A_TURN = 13;
const LARGE_LEVELS = ['Predators', '32room_004'];

interface Case {
  scene: keyof typeof STALL_SCENES;
  level: string;
  config: Partial<CrowdConfig>;
  /** The n of the D(n) that no frame may exceed. */
  limit: number;
}

const CASES: Case[] = [
  ...LARGE_LEVELS.flatMap((level): Case[] => [
    { scene: 'orders', level, config: {}, limit: 4000 },
    { scene: 'orders', level, config: { spreadPlanning: true }, limit: 2000 },
    { scene: 'rehearsed', level, config: {}, limit: 4000 },
    { scene: 'sealed', level, config: {}, limit: 4000 },
    { scene: 'cursor', level, config: {}, limit: 1000 },
  ]),
  { scene: 'scattered', level: '1024 × 1024 random', config: {}, limit: 4000 },
];

function reportCase(report: Report, program: string, { scene, level, config, limit }: Case): void {
  const detour = loadDetour(cross(limit));
  for (let tick = 1; tick < TICK[0]; tick++) detour.tick(DT);
  const runs = Array.from({ length: PROCESSES }, () => ({
    detourTick: medianOf(TICKS_A_TURN, () => detour.tick(DT)),
    phases: JSON.parse(
      execFileSync(process.execPath, [program, scene, level, JSON.stringify(config)], {
        env: { ...process.env, CROWD_DATA: LEVELS_FOLDER },
        encoding: 'utf8',
      }),
    ) as Phase[],
  }));
  detour.dispose();
  runs[0].phases.forEach(({ name, allUnderWay, memoryShare, routeWork }, phase) => {
    const label = [level, ...Object.keys(config), name].join(', ');
    const worstOf = (key: 'frames' | 'ticks'): number[] => runs.map(({ phases }) => Math.max(...phases[phase][key]));
    const ratioOf = (key: 'frames' | 'ticks'): number =>
      median(worstOf(key).map((worst, run) => worst / runs[run].detourTick));
    // On the largest level the target is for steps. Elsewhere it is for whole frames.
    if (scene === 'scattered') report.atMost(`${label}: worst step ÷ D(${limit})`, ratioOf('ticks'), 1, '×');
    // The targets allow no warming up, so a rehearsal meets none.
    else if (scene === 'rehearsed') report.figure(`${label}: worst ÷ D(${limit})`, ratioOf('frames'), '×');
    else report.atMost(`${label}: worst ÷ D(${limit})`, ratioOf('frames'), 1, '×');
    report.figure(`${label}: worst`, median(worstOf('frames')), 'ms');
    report.figure(`${label}: median`, median(runs.flatMap(({ phases }) => phases[phase].frames)), 'ms');
    if (scene === 'cursor' || scene === 'rehearsed') return;
    report.figure(`${label}: worst tick alone`, median(worstOf('ticks')), 'ms');
    // JSON has no `Infinity`.
    if (name.includes('order')) report.atMost(`${label}: all under way`, allUnderWay ?? Infinity, 0.5, 's');
    report.atMost(`${label}: route memory ÷ budget`, memoryShare, 1, '×');
    report.figure(`${label}: route work`, routeWork);
  });
}

export const stalls: Section = {
  name: 'stalls',
  title: 'the worst frame on large maps, the first time in a fresh process',
  needsLevels: true,
  run({ report }) {
    // Bundled as a game's code is, so that no loader runs beside it.
    const outfile = artifactPath('stalls.mjs');
    const entryPoints = [fileURLToPath(new URL('../inFreshProcess.ts', import.meta.url))];
    buildSync({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm' });
    for (const stall of CASES) reportCase(report, outfile, stall);
  },
};
