import type { CrowdStats } from '../../index.js';
import type { Census } from './census.js';
import { byId, element } from './dom.js';
import { counted, formatBytes, formatCount } from './format.js';

/** Time per system and counts. Browsers round their clocks, so it shows means over the ticks since it last did. */
export class TimingCard {
  private readonly totals = new Map<string, number>();
  private tickTotal = 0;
  private ticks = 0;

  record({ systems, tickMs }: CrowdStats): void {
    for (const [name, time] of Object.entries(systems)) this.totals.set(name, (this.totals.get(name) ?? 0) + time);
    this.tickTotal += tickMs;
    this.ticks++;
  }

  showCounts(stats: CrowdStats, census: Census, selected: number, threads: number): void {
    const { flowFields, flowFieldBytes } = stats;
    const moving = `${census.isEstimate ? 'about ' : ''}${formatCount(census.moving)} moving`;
    const fields =
      flowFields > 0 ? `${counted(flowFields, 'flow field')} in ${formatBytes(flowFieldBytes)}` : 'No flow fields';
    byId('counts').textContent =
      `${counted(stats.agents, 'agent')}, ${moving}, ${formatCount(selected)} selected\n${fields}, ${counted(threads, 'thread')}`;
  }

  showTimes(framesPerSecond: number): void {
    if (this.ticks === 0) return;
    byId('tick').textContent = `${(this.tickTotal / this.ticks).toFixed(2)} ms · ${Math.round(framesPerSecond)} fps`;
    const rows = [...this.totals].flatMap(([name, total]) => {
      const bar = element('div', { className: 'bar' });
      bar.style.width = `${Math.min(100, (100 * total) / (this.tickTotal || 1))}%`;
      return [element('span', {}, name), bar, element('output', {}, (total / this.ticks).toFixed(2))];
    });
    byId('systems').replaceChildren(...rows);
    this.startAnew();
  }

  /** Forgets the times of the scene before. */
  clear(): void {
    for (const id of ['tick', 'systems']) byId(id).replaceChildren();
    this.startAnew();
  }

  private startAnew(): void {
    this.totals.clear();
    this.tickTotal = this.ticks = 0;
  }
}
