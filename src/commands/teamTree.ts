import { placeOf } from '../components/sync.js';
import type { CrowdState } from '../crowd/crowd.js';
import type { Sight } from './sight.js';

const LEAF_SIZE = 8;
const MIXED = -1;

interface TreeNode {
  first: number;
  end: number;
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
  /** The team of all its agents, or `MIXED`. A search skips its own side whole. */
  team: number;
  halves: [TreeNode, TreeNode] | undefined;
}

/** A k-d tree of agents for one batch of questions. A node is split only when a search goes into it. */
export class TeamTree {
  readonly x: Float64Array;
  readonly y: Float64Array;
  private readonly teams: Uint8Array;
  private readonly order: number[] = [];
  private readonly root: TreeNode;
  private best = -1;
  private bestSquared = 0;

  /** Holds the accepted agents that may be within `range` of one of the askers. */
  constructor(crowd: CrowdState, askers: ArrayLike<number>, range: number, accepts: (index: number) => boolean) {
    const { count } = crowd.roster;
    this.x = new Float64Array(count);
    this.y = new Float64Array(count);
    this.teams = crowd.agents.team;
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let k = 0; k < askers.length; k++) {
      if (!crowd.roster.has(askers[k])) continue;
      const { x, y } = placeOf(crowd, askers[k]);
      minX = Math.min(minX, x);
      maxX = Math.max(maxX, x);
      minY = Math.min(minY, y);
      maxY = Math.max(maxY, y);
    }
    for (let index = 0; index < count; index++) {
      const { x, y } = placeOf(crowd, index);
      if (minX - x > range || x - maxX > range || minY - y > range || y - maxY > range) continue;
      this.x[index] = x;
      this.y[index] = y;
      if (accepts(index)) this.order.push(index);
    }
    this.root = this.nodeOver(0, this.order.length);
  }

  /** Of two as near, the lower index; -1 for none. */
  nearestEnemy(index: number, range: number, sight?: Sight): number {
    this.best = -1;
    this.bestSquared = range * range;
    if (this.squaredTo(this.root, index) <= this.bestSquared) this.search(this.root, index, sight);
    return this.best;
  }

  private search(node: TreeNode, index: number, sight?: Sight): void {
    const { x, y, teams, order } = this;
    const team = teams[index];
    if (node.team === team || sight?.hides(node)) return;
    if (node.end - node.first > LEAF_SIZE) {
      const halves = (node.halves ??= this.split(node));
      const toFirst = this.squaredTo(halves[0], index);
      const toSecond = this.squaredTo(halves[1], index);
      if (toFirst <= toSecond && toFirst <= this.bestSquared) this.search(halves[0], index, sight);
      if (toSecond <= this.bestSquared) this.search(halves[1], index, sight);
      if (toFirst > toSecond && toFirst <= this.bestSquared) this.search(halves[0], index, sight);
      return;
    }
    const fromX = x[index];
    const fromY = y[index];
    for (let k = node.first; k < node.end; k++) {
      const other = order[k];
      const dx = x[other] - fromX;
      const dy = y[other] - fromY;
      const squared = dx * dx + dy * dy;
      if (squared > this.bestSquared || (squared === this.bestSquared && this.best >= 0 && other > this.best)) continue;
      if (teams[other] === team || (sight && !sight.sees(other, x[other], y[other]))) continue;
      this.best = other;
      this.bestSquared = squared;
    }
  }

  private squaredTo({ minX, minY, maxX, maxY }: TreeNode, index: number): number {
    const x = this.x[index];
    const y = this.y[index];
    const dx = x < minX ? minX - x : x > maxX ? x - maxX : 0;
    const dy = y < minY ? minY - y : y > maxY ? y - maxY : 0;
    return dx * dx + dy * dy;
  }

  /** At the middle of the longer side; agents on one point are split by count. */
  private split({ first, end, minX, minY, maxX, maxY }: TreeNode): [TreeNode, TreeNode] {
    const { order } = this;
    const isWide = maxX - minX > maxY - minY;
    const values = isWide ? this.x : this.y;
    const middle = isWide ? (minX + maxX) / 2 : (minY + maxY) / 2;
    let cut = first;
    for (let k = first; k < end; k++) {
      const agent = order[k];
      if (values[agent] >= middle) continue;
      order[k] = order[cut];
      order[cut++] = agent;
    }
    if (cut === first || cut === end) cut = (first + end) >> 1;
    return [this.nodeOver(first, cut), this.nodeOver(cut, end)];
  }

  private nodeOver(first: number, end: number): TreeNode {
    const { x, y, teams, order } = this;
    let team = teams[order[first]];
    let minX = Infinity;
    let minY = Infinity;
    let maxX = -Infinity;
    let maxY = -Infinity;
    for (let k = first; k < end; k++) {
      const agent = order[k];
      if (x[agent] < minX) minX = x[agent];
      if (x[agent] > maxX) maxX = x[agent];
      if (y[agent] < minY) minY = y[agent];
      if (y[agent] > maxY) maxY = y[agent];
      if (teams[agent] !== team) team = MIXED;
    }
    return { first, end, minX, minY, maxX, maxY, team, halves: undefined };
  }
}
