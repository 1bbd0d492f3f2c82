import type { CrowdStats } from '../../index.js';
import { byId, element } from './dom.js';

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

  show(stats: CrowdStats, selected: number, framesPerSecond: number, threads: number): void {
    const count = (value: number): string => value.toLocaleString('en');
    byId('counts').textContent =
      `${count(stats.agents)} agents, ${count(stats.awakeAgents)} awake, ${count(selected)} selected\n` +
      `${count(stats.flowFields)} flow fields in ${(stats.flowFieldBytes / 2 ** 20).toFixed(1)} MiB, ` +
      (threads > 1 ? `${threads} threads` : 'one thread');
    if (this.ticks === 0) return;

    byId('tick').textContent = `${(this.tickTotal / this.ticks).toFixed(2)} ms · ${Math.round(framesPerSecond)} fps`;
    const rows = [...this.totals].flatMap(([name, total]) => {
      const bar = element('div', { className: 'bar' });
      bar.style.width = `${Math.min(100, (100 * total) / (this.tickTotal || 1))}%`;
      return [element('span', {}, name), bar, element('output', {}, (total / this.ticks).toFixed(2))];
    });
    byId('systems').replaceChildren(...rows);
    this.totals.clear();
    this.tickTotal = this.ticks = 0;
  }
}
