import * as mass from '../api/mass.js';
import * as extras from '../api/massExtras.js';
import type { Point, Rect } from '../base/types.js';
import * as batches from '../commands/batches.js';
import * as commands from '../commands/mass.js';
import { spawnAround, type SpawnOptions } from '../commands/spawnAround.js';
import type { Crowd } from '../crowd/crowd.js';
import { open, openConfigured } from '../crowd/upkeep.js';
import type { KindOptions } from '../mass/movement.js';
import type { NavCell, NavCellFlags, PlayerOptions } from '../mass/types.js';
import { address, type AgentIds, type Indices, read } from './indices.js';

/** The calls of mass movement by dense index. Each is the function of the same name. */
export abstract class MassCalls {
  protected abstract readonly crowd: Crowd;

  /** Returns the number that `spawnAgents` takes. Kinds last through a reset. */
  defineKind(options?: KindOptions): number {
    return mass.defineKind(this.crowd, options);
  }

  /** Replaces the players. Call it again whenever they move. */
  setPlayers(players: readonly PlayerOptions[]): void {
    mass.setPlayers(this.crowd, players);
  }

  /** What movement classes see of the nav map is clamped to this. Without it they see all of the world. */
  setNavBounds(rect?: Rect): void {
    mass.setNavBounds(this.crowd, rect);
  }

  setNavCellFlags(rect: Rect, flags: NavCellFlags): void {
    mass.setNavCellFlags(this.crowd, rect, flags);
  }

  spawnAroundPlayers(count: number, options: SpawnOptions): AgentIds {
    return spawnAround(openConfigured(this.crowd), count, options) as AgentIds;
  }

  getAgentAges(indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, commands.ages, indices, out);
  }

  getAgentAnimations(indices?: Indices, out?: Int32Array): Int32Array {
    return read(this.crowd, commands.animations, indices, out);
  }

  getAgentAnimationClips(indices?: Indices, out?: Int32Array): Int32Array {
    return read(this.crowd, commands.animationClips, indices, out);
  }

  getAgentAnimationStarts(indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, commands.animationStarts, indices, out);
  }

  getAgentCustomData(slot: number, indices?: Indices, out?: Float32Array): Float32Array {
    return read(this.crowd, commands.customData(slot), indices, out);
  }

  setAgentsKind(indices: Indices, kind: number): void {
    commands.setKinds(...address(this.crowd, indices), kind);
  }

  setAgentsAnimation(indices: Indices, animation: number): void {
    commands.setAnimations(...address(this.crowd, indices), animation);
  }

  setAgentsCustomData(indices: Indices, slot: number, value: number): void {
    commands.setCustomData(...address(this.crowd, indices), slot, value);
  }

  keepAsProxy(indices: Indices, keep: boolean): void {
    commands.keepAsProxy(...address(this.crowd, indices), keep);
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
}
