import { createGame, update } from '../../examples/rts/game.js';
import type { Setup } from '../../examples/rts/state.js';
import { chokeBattle, measureBattle, measureTrips, predatorsBattle } from '../../scenes/battle.js';
import { DT, RADIUS } from '../../scenes/index.js';
import {
  type Course,
  inTheOpen,
  type March,
  measureCrossing,
  measureMarch,
  measurePatrol,
  roundABuilding,
  slowestAlone,
  throughAGap,
  wheeling,
} from '../../scenes/marching.js';
import { Trails } from '../../scenes/trails.js';
import { dispose } from '../../src/index.js';
import { LEVELS_FOLDER, hasLevels, readLevel } from '../levels.js';
import type { Report } from '../report.js';
import type { Section } from '../section.js';
import { median, milliseconds, percentile } from '../timing.js';

const FRAMES_A_TURN = 60;

/** Plays the battle again. A second game marches, over and over, and the two take turns so that noise slows both alike. */
function timeFrames(setup: Setup, marchSeconds: number): { marchFrames: number[]; fightFrames: number[] } {
  const marchFrames: number[] = [];
  const fightFrames: number[] = [];
  measureBattle(setup, (time) => {
    if (fightFrames.push(time) % FRAMES_A_TURN !== 0) return;
    const game = createGame(setup);
    for (let tick = 1; tick * DT < marchSeconds; tick++) {
      const frame = milliseconds(() => update(game, DT));
      if (tick * DT > 1) marchFrames.push(frame);
    }
    dispose(game.crowd);
  });
  return { marchFrames, fightFrames };
}

function reportBattle(report: Report, name: string, setup: Setup): void {
  const battle = measureBattle(setup);
  const { marchFrames, fightFrames } = timeFrames(setup, battle.marchSeconds);
  const [march, fight] = [marchFrames, fightFrames].map(median);
  report.figure(`${name}: engaged at a time`, battle.meanEngaged);
  report.figure(`${name}: fallen`, battle.fallen);
  report.atMost(`${name}: engaged units faster than 20`, 100 * battle.engagedMoving, 5, '%');
  report.atMost(`${name}: walkers that make for another pass`, battle.strays, 0);
  report.atLeast(`${name}: places along the front that are fought in`, 100 * battle.frontFought, 80, '%');
  report.atMost(`${name}: overlap p99`, battle.overlapP99, 0.08);
  report.figure(`${name}: median marching frame`, march, 'ms');
  report.figure(`${name}: median fighting frame`, fight, 'ms');
  report.figure(`${name}: fighting frame p99`, percentile(fightFrames, 0.99), 'ms');
  report.atMost(`${name}: fighting against marching`, fight / march, 2.5, '×');
}

function drawMarch(course: Course): March {
  const trails = new Trails({ ...course, orders: course.orders.slice(-1) });
  const march = measureMarch(course, trails.record);
  trails.save();
  return march;
}

function reportRegiment(report: Report): void {
  const open = inTheOpen();
  const { worstError, seconds } = drawMarch(open);
  report.atMost(`${open.name}: farthest from its place`, worstError, RADIUS);
  report.atMost(`${open.name}: time against its slowest`, seconds / slowestAlone(open.orders[0].goal), 1.15, '×');
  for (const course of [wheeling(), throughAGap(), roundABuilding()]) {
    report.atMost(`${course.name}: ranks back after`, drawMarch(course).reformSeconds, 6, 's');
  }
}

export const battles: Section = {
  name: 'battles',
  title: 'the RTS example, regiments, a patrol and direct control, with trails drawn to artifacts/',
  run({ report }) {
    reportBattle(report, '600 a side at a choke', chokeBattle());
    if (hasLevels()) reportBattle(report, '600 a side on Predators', predatorsBattle(readLevel('Predators').grid));
    else report.note('Predators is skipped', `no level files at ${LEVELS_FOLDER} (set CROWD_DATA)`);
    report.atLeast('24 workers: trips against lone workers', 100 * measureTrips(24), 85, '%');
    reportRegiment(report);

    const { earlySpread, lateSpread } = measurePatrol();
    report.figure('patrol of 20: spread after one minute', earlySpread);
    report.atMost('patrol of 20: spread after ten minutes against that', lateSpread / earlySpread, 1.1, '×');
    const { pace, drift } = measureCrossing(7);
    report.atLeast('direct control: pace through a packed crowd', 100 * pace, 50, '%');
    report.atMost('direct control: drift to the side', drift, 2 * RADIUS);
  },
};
