export interface Row {
  section: string;
  label: string;
  /** What was measured. JSON has no `Infinity`, so a time that never came is written as null. */
  value: unknown;
  text: string;
  target?: string;
  met?: boolean;
}

const LABEL_WIDTH = 68;
const VALUE_WIDTH = 14;

export function format(value: number, unit = ''): string {
  if (value === Infinity) return 'never';
  const digits = Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3));
  return digits.toLocaleString('en-US', { maximumFractionDigits: 6 }) + (/^[a-z]/i.test(unit) ? ' ' : '') + unit;
}

/** Prints each figure as it is taken, and keeps them all for the JSON file. */
export class Report {
  readonly rows: Row[] = [];
  private section = '';

  begin(section: string, title: string): void {
    this.section = section;
    console.log(`\n${section}: ${title}`);
  }

  /** A figure without a target. */
  figure(label: string, value: number, unit = ''): void {
    this.note(label, format(value, unit), value);
  }

  note(label: string, text: string, value: unknown = text): void {
    this.add({ label, value, text });
  }

  atMost(label: string, value: number, limit: number, unit = ''): void {
    this.add({ label, value, text: format(value, unit), target: `≤ ${format(limit, unit)}`, met: value <= limit });
  }

  atLeast(label: string, value: number, limit: number, unit = ''): void {
    this.add({ label, value, text: format(value, unit), target: `≥ ${format(limit, unit)}`, met: value >= limit });
  }

  /** A section that threw. */
  failure(error: unknown): void {
    console.error(error);
    this.add({ label: 'the section', value: String(error), text: 'threw', target: 'runs', met: false });
  }

  private add(row: Omit<Row, 'section'>): void {
    this.rows.push({ section: this.section, ...row });
    const verdict = row.target ? `${row.target.padEnd(VALUE_WIDTH)} ${row.met ? 'met' : 'MISSED'}` : '';
    console.log(`  ${row.label.padEnd(LABEL_WIDTH)} ${row.text.padEnd(VALUE_WIDTH)} ${verdict}`.trimEnd());
  }
}
