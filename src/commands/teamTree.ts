import { placeOf } from '../components/sync.js';
import type { CrowdState } from '../crowd/crowd.js';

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
  nearestEnemy(index: number, range: number, accepts?: (other: number) => boolean): number {
    this.best = -1;
    this.bestSquared = range * range;
    this.search(this.root, index, accepts);
    return this.best;
  }

  private search(node: TreeNode, index: number, accepts?: (other: number) => boolean): void {
    const { x, y, teams, order } = this;
    const team = teams[index];
    if (node.team === team || this.squaredTo(node, index) > this.bestSquared) return;
    if (node.end - node.first > LEAF_SIZE) {
      const halves = (node.halves ??= this.split(node));
      const nearer = this.squaredTo(halves[0], index) <= this.squaredTo(halves[1], index) ? 0 : 1;
      this.search(halves[nearer], index, accepts);
      this.search(halves[1 - nearer], index, accepts);
      return;
    }
    for (let k = node.first; k < node.end; k++) {
      const other = order[k];
      const squared = (x[other] - x[index]) * (x[other] - x[index]) + (y[other] - y[index]) * (y[other] - y[index]);
      const isBetter =
        squared < this.bestSquared || (squared === this.bestSquared && (this.best < 0 || other < this.best));
      if (!isBetter || teams[other] === team || (accepts && !accepts(other))) continue;
      this.best = other;
      this.bestSquared = squared;
    }
  }

  private squaredTo(node: TreeNode, index: number): number {
    const dx = Math.max(node.minX - this.x[index], this.x[index] - node.maxX, 0);
    const dy = Math.max(node.minY - this.y[index], this.y[index] - node.maxY, 0);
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
    const team = teams[order[first]];
    const node = {
      first,
      end,
      minX: Infinity,
      minY: Infinity,
      maxX: -Infinity,
      maxY: -Infinity,
      team,
      halves: undefined,
    };
    for (let k = first; k < end; k++) {
      const agent = order[k];
      node.minX = Math.min(node.minX, x[agent]);
      node.maxX = Math.max(node.maxX, x[agent]);
      node.minY = Math.min(node.minY, y[agent]);
      node.maxY = Math.max(node.maxY, y[agent]);
      if (teams[agent] !== team) node.team = MIXED;
    }
    return node;
  }
}
