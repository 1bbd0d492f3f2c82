// A step of mass movement: the classes take their turns, and then their agents are handed to the kernel or carried.
import { QUANTA } from '../../base/limits.js';
import { mix } from '../../base/random.js';
import { BATCH, BLOCK, Column, PROXY, ROAMING } from '../../kernel/generated/layout.js';
import { CHASE_TILES } from '../../routing/chase.js';
import { BEATS_PER_SECOND, wrapBeats } from '../beats.js';
import { updateChases } from '../nav/chases.js';
import { massCode } from './code.js';
import { takeFarTurns } from './farTurns.js';
import { MAX_LOOKOUT_PLAYERS } from './lookout.js';
import type { Runner } from './runner.js';
import type { Stepper } from './stepper.js';
import { reportFailure, takeTurn } from './turn.js';

/** Calls `move` for the agents whose turn it is. Returns whether any agent may have to be moved. */
export function takeTurns(engine: Stepper, dt: number): boolean {
  const { mass } = engine;
  const { code } = engine.crowd.kernel;
  mass.isStepping = true;
  beginStep(engine, dt);
  const isBusy =
    engine.runners.some(moves) ||
    code.findNext(Column.flags, ROAMING, 0) >= 0 ||
    code.findNext(Column.status, PROXY, 0) >= 0;
  if (!isBusy) engine.baked = undefined;
  else if (mass.isStepping) callClasses(engine);
  // A class may have reset the crowd.
  return (mass.isStepping &&= isBusy);
}

export function endTurns(engine: Stepper): void {
  const { mass, crowd } = engine;
  mass.now = wrapBeats(mass.now + engine.stepBeats);
  mass.steps++;
  mass.isStepping = crowd.kernel.isSorted = crowd.kernel.hasMoved = false;
}

const moves = (runner: Runner): boolean => runner.moves || runner.proxyDistance >= 0;

function beginStep(engine: Stepper, dt: number): void {
  const { crowd, mass, context } = engine;
  const { simConfig, clock } = crowd;
  engine.takeKinds();
  if (engine.listedTick !== clock.steps) {
    engine.listedTick = clock.steps;
    engine.changedCell.clear();
    engine.displaced.clear();
  }
  engine.placePlayers();
  updateChases(crowd, mass, engine.spots);
  engine.chaser.beginStep();
  engine.walkers.clear();
  engine.detail.clear();
  engine.stepHash = mix(crowd.seed, mass.steps);
  engine.stepBeats = Math.round(dt * BEATS_PER_SECOND);
  engine.farBeats = Math.round(simConfig.maxMoveInterval * BEATS_PER_SECOND);
  engine.midBeats = engine.farBeats >> 1;
  engine.largestPlayer = 0;
  for (let k = 0; k < mass.players.length; k++)
    engine.largestPlayer = Math.max(engine.largestPlayer, mass.players[k].radius);
  context.time = clock.time;
  context.stepSeconds = dt;
  context.step = (mass.steps % 0x40000000) | 0;
  context.hasGround = simConfig.snapToGround && crowd.ground.sources.length > 0;
  context.hasFloors = crowd.level.mesh !== undefined;
  context.fieldRange = context.hasFloors ? Infinity : CHASE_TILES * Math.SQRT2 * crowd.worldConfig.wallTileSize;
  context.maxMoveInterval = simConfig.maxMoveInterval;
  context.navCellSize = Math.round(simConfig.navCellSize * QUANTA) * crowd.space.quantum;
  context.copyPlayers(mass.players);
  context.index = -1;
  for (let k = 0; k < engine.runners.length; k++) {
    const runner = (context.runner = engine.runners[k]);
    context.draws = 0;
    runner.moves = false;
    runner.climbs = runner.kind.options.canClimb === true && !context.hasFloors;
    try {
      runner.moves = Boolean(runner.movement?.hasMovement());
      if (runner.moves && runner.isFirstOfClass) runner.movement!.beginStep(context);
    } catch (error) {
      reportFailure(engine, 'start of a step', error);
    }
    runner.isUsual =
      runner.moves &&
      !runner.flies &&
      !runner.climbs &&
      runner.proxyDistance < 0 &&
      !crowd.level.areas.isUneven &&
      !context.hasFloors &&
      mass.players.length <= MAX_LOOKOUT_PLAYERS;
  }
}

/**
 * Carried agents take turns in runs of indices, which is what keeps the cache warm and the load even. Whoever is
 * awake, or would miss its deadline, goes as well.
 */
function callClasses(engine: Stepper): void {
  const { mass, due, stepBeats } = engine;
  const { count } = engine.crowd.roster;
  engine.refresh();
  engine.map.sweep(engine.occupants.addresses, count);
  const share = 1 / Math.max(Math.floor(engine.farBeats / stepBeats), 1);
  const from = Math.round(mass.cursor * count);
  mass.cursor = mass.cursor + share > 1 - share / 2 ? 0 : mass.cursor + share;
  const to = mass.cursor === 0 ? count : Math.round(mass.cursor * count);
  due.clear();
  listDue(engine, 0, from, stepBeats);
  // No deadline is this long past, so only the awake are listed among those whose turn it is anyway.
  listDue(engine, from, to, -2 * BEATS_PER_SECOND);
  listDue(engine, to, count, stepBeats);
  engine.nearGrid.isStale = true;
  // Before any move, so that the cells are as a restored crowd would find them.
  for (let k = 0; k < due.length; k++) engine.refile(due.items[k]);

  let k = 0;
  for (; k < due.length && due.items[k] < from && mass.isStepping; k++) takeTurn(engine, due.items[k]);
  for (let index = from; index < to && mass.isStepping;) {
    const next = k < due.length ? due.items[k] : to;
    if (next > index) index = takeFarTurns(engine, index, Math.min(next, to, index + BATCH));
    else {
      takeTurn(engine, index++);
      k++;
    }
  }
  for (; k < due.length && mass.isStepping; k++) takeTurn(engine, due.items[k]);
}

/** Adds to `due` the agents that are awake, and the carried ones whose deadline is within `beats`. */
function listDue({ due, mass, crowd: { kernel } }: Stepper, first: number, end: number, beats: number): void {
  for (let from = first; from < end; from += BLOCK) {
    const listed = massCode.in(kernel).listDue(from, Math.min(from + BLOCK, end), wrapBeats(mass.now + beats));
    for (let k = 0; k < listed; k++) due.push(kernel.list[k]);
  }
}
