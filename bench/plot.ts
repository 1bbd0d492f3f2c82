const COLOURS = ['#1f77b4', '#d9480f'];
const FRAME_MS = 1000 / 60;

const xOf = (count: number): number => Math.round(70 + 250 * Math.log10(count / 1000));
const yOf = (ms: number): number => Math.round(270 - 80 * Math.log10(ms / 0.1));

/** An SVG of milliseconds against agents, both logarithmic: 1,000 to 100,000, and about 0.1 to 100. */
export function plotTicks(series: Record<string, { count: number; ms: number }[]>): string {
  const rule = (ms: number, label: string, style: string): string =>
    `<path d="M70 ${yOf(ms)}H570" ${style}/><text x="62" y="${yOf(ms) + 4}" text-anchor="end">${label}</text>`;
  const lines = Object.entries(series).map(([name, points], k) => {
    const corners = points.map(({ count, ms }) => `${xOf(count)},${yOf(ms)}`).join(' ');
    const label = `<text x="${xOf(points[1].count)}" y="${yOf(points[1].ms) + 22}" fill="${COLOURS[k]}">${name}</text>`;
    return `<polyline points="${corners}" fill="none" stroke="${COLOURS[k]}" stroke-width="2.5"/>${label}`;
  });
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 620 330" width="620" font-family="sans-serif" font-size="13">',
    '<rect width="620" height="330" fill="white"/>',
    ...[0.1, 1, 10, 100].map((ms) => rule(ms, `${ms} ms`, 'stroke="#ddd"')),
    rule(FRAME_MS, '60 Hz', 'stroke="#888" stroke-dasharray="4"'),
    ...[1000, 10_000, 100_000].map(
      (count) => `<text x="${xOf(count)}" y="312" text-anchor="middle">${count.toLocaleString('en-US')} agents</text>`,
    ),
    ...lines,
    '</svg>\n',
  ].join('\n');
}
