import { setMode } from '../../agents/modes.js';
import { grown } from '../../base/collections.js';
import { QUANTA } from '../../base/limits.js';
import {
  CARRIED,
  FLYING,
  FROZEN,
  KNOCKED,
  PLACE_FIELD,
  ROAMING,
  STEERED,
  VELOCITY_FIELD,
} from '../../kernel/generated/layout.js';
import { rise } from './carry.js';
import { planClimb } from './climbing.js';
import { massCode } from './code.js';
import type { Mover } from './mover.js';
import { face, keepClear, planCarry } from './plan.js';

/** What is kept of each candidate. The velocity is in simulation units; a facing of 0, 0 is the way of travel. */
const INDEX = 0;
const DISTANCE = 1;
const X = 2;
const Y = 3;
const Z = 4;
const FACING_X = 5;
const FACING_Y = 6;
const ROLE = 7;
/** Where one that nothing may push is to end the step, in quanta. */
const END_X = 8;
const END_Y = 9;
const WIDTH = 10;

// Roles.
const CANDIDATE = 0;
const AVOIDING = 1;
const EXACT = 2;
const PINNED = 3;
/** A steered agent has as its goal the place that it would reach in this many seconds. */
const GOAL_SECONDS = 10;
/** Rounds of halving that find the distance within which `maxDetailAgents` candidates are. */
const HALVINGS = 14;

/** The agents near players in this step: which of them get full avoidance, and what is left to do after it. */
export class Detail {
  private rows = new Float64Array(64 * WIDTH);
  private end = 0;

  constructor(private readonly engine: Mover) {}

  clear(): void {
    this.end = 0;
  }

  /** Enters the context's agent, with `engine.plan`. One that is being knocked back needs the kernel wherever it is. */
  nominate(index: number): void {
    const { context, plan, crowd } = this.engine;
    if (this.end === this.rows.length) this.rows = grown(this.rows, 2 * this.end);
    const { rows, end: at } = this;
    this.end += WIDTH;
    rows[at + INDEX] = index;
    rows[at + DISTANCE] = crowd.agents.flags[index] & KNOCKED ? -1 : context.playerDistance;
    rows[at + X] = plan.x;
    rows[at + Y] = plan.y;
    rows[at + Z] = plan.z;
    rows[at + FACING_X] = context.hasFacing ? context.wantedFacing.x : 0;
    rows[at + FACING_Y] = context.hasFacing ? context.wantedFacing.y : 0;
    rows[at + ROLE] = CANDIDATE;
  }

  /** Enters a proxy, which others avoid and which stays where the game put it. */
  pin(index: number): void {
    const { plan, crowd } = this.engine;
    if (!(crowd.agents.flags[index] & ROAMING)) return;
    this.engine.lastMoveAt.data[index] = this.engine.mass.now;
    plan.x = plan.y = plan.z = 0;
    this.nominate(index);
    this.rows[this.end - WIDTH + DISTANCE] = -1;
    this.rows[this.end - WIDTH + ROLE] = PINNED;
  }

  /** Hands the nearest candidates to the kernel, and has the others carried. */
  assign(): void {
    const { engine, rows } = this;
    const { agents } = engine.crowd;
    const limit = this.findLimit();
    for (let at = 0; at < this.end; at += WIDTH) {
      const index = rows[at + INDEX] | 0;
      if (!(agents.flags[index] & ROAMING)) continue;
      this.recall(at, index);
      const { climbs, keepsToPath } = engine.context.runner;
      if (rows[at + ROLE] === PINNED) this.steerExactly(at, index);
      else if (rows[at + DISTANCE] >= limit) planCarry(engine, index, engine.midBeats);
      else if (agents.flags[index] & FLYING) planCarry(engine, index, 0);
      else if (climbs && planClimb(engine, index)) {
        this.recall(at, index);
        planCarry(engine, index, 0);
      } else if (keepsToPath) {
        keepClear(engine, index, 0, engine.map.cells[Math.abs(engine.occupants.addresses[index])]);
        this.steerExactly(at, index);
      } else {
        if (rows[at + DISTANCE] >= 0) keepClear(engine, index, 0, 0);
        this.steer(at, index);
      }
    }
  }

  /** After the kernel's move: puts back those that nothing may push, and the others out of the players. */
  finish(): void {
    const { engine, rows } = this;
    const { crowd } = engine;
    const { agents } = crowd;
    for (let at = 0; at < this.end; at += WIDTH) {
      const index = rows[at + INDEX] | 0;
      if (rows[at + ROLE] === CANDIDATE || !(agents.flags[index] & STEERED)) continue;
      if (rows[at + ROLE] !== AVOIDING) {
        if (rows[at + ROLE] === EXACT && crowd.level.isExact && engine.hasWalls) this.slideToEnd(at, index);
        else {
          agents.x[index] = rows[at + END_X];
          agents.y[index] = rows[at + END_Y];
        }
        agents.velocityX[index] = agents.driveX[index] = agents.preferredX[index];
        agents.velocityY[index] = agents.driveY[index] = agents.preferredY[index];
        crowd.roster.unpublish(index, PLACE_FIELD | VELOCITY_FIELD);
      } else if (rows[at + DISTANCE] < engine.largestPlayer + 4 * agents.radius[index] * crowd.space.unitScale)
        this.leavePlayers(index);
      if (rows[at + FACING_X] !== 0 || rows[at + FACING_Y] !== 0) {
        agents.facingX[index] = rows[at + FACING_X];
        agents.facingY[index] = rows[at + FACING_Y];
      }
      if (agents.riseRate[index] !== 0) rise(engine, index);
      engine.refile(index);
    }
    this.end = 0;
  }

  /** A distance that no more than `maxDetailAgents` candidates are within. */
  private findLimit(): number {
    const { rows, end } = this;
    const { maxDetailAgents } = this.engine.crowd.simConfig;
    if (end <= maxDetailAgents * WIDTH) return Infinity;
    let low = 0;
    let high = 0;
    for (let at = 0; at < end; at += WIDTH) high = Math.max(high, rows[at + DISTANCE] * 1.001);
    for (let round = 0; round < HALVINGS; round++) {
      const middle = (low + high) / 2;
      let within = 0;
      for (let at = 0; at < end; at += WIDTH) within += Number(rows[at + DISTANCE] < middle);
      if (within > maxDetailAgents) high = middle;
      else low = middle;
    }
    return low;
  }

  /** Puts a candidate back into the context and the plan. */
  private recall(at: number, index: number): void {
    const { rows, engine } = this;
    const { context, plan, crowd } = engine;
    context.index = index;
    context.runner = engine.runnerOf(index);
    context.x = crowd.agents.x[index] * crowd.space.quantum;
    context.y = crowd.agents.y[index] * crowd.space.quantum;
    context.wallsSeenTo = 0;
    context.playerDistance = rows[at + DISTANCE];
    context.wantedFacing.x = rows[at + FACING_X];
    context.wantedFacing.y = rows[at + FACING_Y];
    context.hasFacing = rows[at + FACING_X] !== 0 || rows[at + FACING_Y] !== 0;
    plan.x = rows[at + X];
    plan.y = rows[at + Y];
    plan.z = rows[at + Z];
  }

  private steer(at: number, index: number): void {
    const { engine } = this;
    const { plan, context } = engine;
    const { agents } = engine.crowd;
    const flags = agents.flags[index];
    if (flags & CARRIED) {
      // It goes on at the pace it was carried at.
      if (!(flags & KNOCKED)) {
        agents.driveX[index] = agents.velocityX[index];
        agents.driveY[index] = agents.velocityY[index];
      }
      agents.sidestepX[index] = agents.sidestepY[index] = 0;
    }
    setMode(agents, index, STEERED);
    agents.nextMoveAt[index] = engine.mass.now;
    agents.riseRate[index] = flags & FROZEN ? 0 : plan.z;
    agents.preferredX[index] = plan.x;
    agents.preferredY[index] = plan.y;
    agents.goalX[index] = agents.x[index] + plan.x * GOAL_SECONDS * QUANTA;
    agents.goalY[index] = agents.y[index] + plan.y * GOAL_SECONDS * QUANTA;
    this.rows[at + ROLE] = AVOIDING;
    if (!context.hasFacing) return;
    // Steering walks the way an agent faces, so the class's own facing waits until after it.
    context.hasFacing = false;
    face(engine, index);
  }

  private steerExactly(at: number, index: number): void {
    const { engine, rows } = this;
    const { plan, context } = engine;
    const { agents } = engine.crowd;
    face(engine, index);
    rows[at + FACING_X] = agents.facingX[index];
    rows[at + FACING_Y] = agents.facingY[index];
    context.hasFacing = true;
    this.steer(at, index);
    rows[at + ROLE] = EXACT;
    rows[at + END_X] = agents.x[index] + Math.round(plan.x * context.stepSeconds * QUANTA);
    rows[at + END_Y] = agents.y[index] + Math.round(plan.y * context.stepSeconds * QUANTA);
    agents.driveX[index] = plan.x;
    agents.driveY[index] = plan.y;
    agents.flags[index] &= ~KNOCKED;
  }

  /** The fences of its plan hold only tiles. What an exact wall takes off its move comes off its velocity too. */
  private slideToEnd(at: number, index: number): void {
    const { rows } = this;
    const { crowd, context } = this.engine;
    const { agents } = crowd;
    massCode.in(crowd.kernel).shift(index, rows[at + END_X], rows[at + END_Y]);
    agents.preferredX[index] += (agents.x[index] - rows[at + END_X]) / (context.stepSeconds * QUANTA);
    agents.preferredY[index] += (agents.y[index] - rows[at + END_Y]) / (context.stepSeconds * QUANTA);
  }

  private leavePlayers(index: number): void {
    const { clip, crowd, context } = this.engine;
    const { agents } = crowd;
    // It has got where it wanted, so being held up here is no jam.
    agents.stall[index] = 0;
    if (agents.speed[index] === 0) return;
    clip.begin(index, false);
    clip.reach = clip.radius;
    clip.fencePlayers();
    if (clip.fences === 0) return;
    clip.reach = 2 * clip.radius;
    if (this.engine.hasWalls) {
      clip.fenceWalls(crowd.collider);
      clip.fencePlayers();
    }
    clip.toX = clip.toY = 0;
    clip.keepWithinFences(crowd.collider);
    const toX = agents.x[index] + Math.round(clip.toX * QUANTA);
    const toY = agents.y[index] + Math.round(clip.toY * QUANTA);
    // The fences hold only tiles.
    if (crowd.level.isExact && this.engine.hasWalls) massCode.in(crowd.kernel).shift(index, toX, toY);
    else {
      agents.x[index] = toX;
      agents.y[index] = toY;
    }
    agents.velocityX[index] += clip.toX / context.stepSeconds;
    agents.velocityY[index] += clip.toY / context.stepSeconds;
    crowd.roster.unpublish(index, PLACE_FIELD | VELOCITY_FIELD);
  }
}
