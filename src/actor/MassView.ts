import * as extras from '../api/massExtras.js';
import type { Getter } from '../commands/getters.js';
import type { Crowd, CrowdState } from '../crowd/crowd.js';
import { open, openConfigured, stateOf } from '../crowd/upkeep.js';
import * as batches from '../mass/batches.js';
import * as commands from '../mass/commands.js';
import { spawnAround, type SpawnOptions } from '../mass/spawning.js';
import type { NavCell } from '../mass/types.js';
import type { Point, Rect } from '../types.js';
import { type AgentIds, type Indices, resolve } from './indices.js';

/**
 * The rest of an actor's mass movement, by dense index: each method is the function of the same name. It holds no
 * state, and stands apart from the actor so that a game which never makes one ships none of it.
 */
export class MassView {
  private readonly crowd: Crowd;

  constructor(actor: { crowd: Crowd }) {
    this.crowd = stateOf(actor?.crowd);
  }

  spawnAroundPlayers(count: number, options: SpawnOptions): AgentIds {
    return spawnAround(openConfigured(this.crowd), count, options) as AgentIds;
  }

  getAgentAges(indices?: Indices, out?: Float32Array): Float32Array {
    return this.read(commands.ages, indices, out);
  }

  getAgentAnimations(indices?: Indices, out?: Int32Array): Int32Array {
    return this.read(commands.animations, indices, out);
  }

  getAgentAnimationClips(indices?: Indices, out?: Int32Array): Int32Array {
    return this.read(commands.animationClips, indices, out);
  }

  getAgentAnimationStarts(indices?: Indices, out?: Float32Array): Float32Array {
    return this.read(commands.animationStarts, indices, out);
  }

  getAgentCustomData(slot: number, indices?: Indices, out?: Float32Array): Float32Array {
    return this.read(commands.customData(slot), indices, out);
  }

  setAgentsKind(indices: Indices, kind: number): void {
    commands.setKinds(...this.address(indices), kind);
  }

  setAgentsAnimation(indices: Indices, animation: number): void {
    commands.setAnimations(...this.address(indices), animation);
  }

  setAgentsCustomData(indices: Indices, slot: number, value: number): void {
    commands.setCustomData(...this.address(indices), slot, value);
  }

  keepAsProxy(indices: Indices, keep: boolean): void {
    commands.keepAsProxy(...this.address(indices), keep);
  }

  getMovedAgents(out?: Int32Array): Int32Array {
    return batches.movedAgents(open(this.crowd), out);
  }

  getAgentsInNewCell(out?: Int32Array): Int32Array {
    return batches.agentsInNewCell(open(this.crowd), out);
  }

  getAgentsWithNewAnimation(out?: Int32Array): Int32Array {
    return batches.agentsWithNewAnimation(open(this.crowd), out);
  }

  getAgentsWithNewCustomData(out?: Int32Array): Int32Array {
    return batches.agentsWithNewCustomData(open(this.crowd), out);
  }

  getProxyAgents(out?: Int32Array): Int32Array {
    return commands.proxies(open(this.crowd), out);
  }

  getAgentsTouchingPlayer(player: number, out?: Int32Array): Int32Array {
    return batches.agentsTouching(open(this.crowd), player, out);
  }

  proxyImpact(center: Point, radius: number, seconds: number): Int32Array {
    return commands.proxyImpact(open(this.crowd), center, radius, seconds);
  }

  getSimulatedTime(): number {
    return extras.getSimulatedTime(this.crowd);
  }

  getNavCell(x: number, y: number): NavCell {
    return extras.getNavCell(this.crowd, x, y);
  }

  getNavBounds(): Rect {
    return extras.getNavBounds(this.crowd);
  }

  private address(indices: Indices): [CrowdState, ArrayLike<number>] {
    const state = openConfigured(this.crowd);
    return [state, resolve(state, indices)];
  }

  private read<T>(getter: Getter<T>, indices: Indices | undefined, out: T | undefined): T {
    const state = open(this.crowd);
    const mask = resolve(state, indices ?? []);
    return getter(state, mask.length > 0 ? mask : undefined, out);
  }
}
