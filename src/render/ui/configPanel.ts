import { Pane, type BindingParams, type FolderApi } from 'tweakpane';
import { CONFIG_SCHEMA, type CrowdActor } from '../../index.js';

type Key = keyof typeof CONFIG_SCHEMA;

/** A key goes into the first folder whose pattern it matches, so a new key shows up without a change here. */
const FOLDERS: [title: string, pattern: RegExp][] = [
  ['Overlays', /^(draw|show)/],
  ['Agents', /^(radius|speed|.*celeration|turnRate|stuckTimeout|avoidanceStrength)$/],
  ['Formations', /^(formation|settle|slot)/],
  ['Routing', /navigation|path|Flow|nearWall/],
  ['Walls', /wall/i],
  ['Ground and transforms', /ground|transform/i],
  ['Time', /Delta|Step|Tick/],
  ['More', /./],
];
/** A wider range than this makes a useless slider. */
const SLIDER_RANGE = 5000;

function controlFor(key: Key): BindingParams {
  const entry = CONFIG_SCHEMA[key];
  if (entry.type === 'enum') return { options: Object.fromEntries(entry.values.map((value) => [value, value])) };
  if (entry.type !== 'number') return {};
  const format = (value: number): string => String(Math.abs(value) < 1000 ? +value.toPrecision(3) : Math.round(value));
  return entry.max - entry.min <= SLIDER_RANGE ? { min: entry.min, max: entry.max, format } : { format };
}

/** A control for every config value, bound to one crowd at a time. */
export class ConfigPanel {
  private readonly pane: Pane;
  private readonly values = Object.fromEntries(
    Object.entries(CONFIG_SCHEMA).map(([key, entry]) => [key, entry.default]),
  );
  private crowd?: CrowdActor;

  constructor(container: HTMLElement, onChange: (key: string) => void) {
    this.pane = new Pane({ container, title: 'Config', expanded: false });
    const folders: FolderApi[] = FOLDERS.map(([title], at) => this.pane.addFolder({ title, expanded: at < 2 }));
    for (const key of Object.keys(CONFIG_SCHEMA) as Key[]) {
      const folder = folders[FOLDERS.findIndex(([, pattern]) => pattern.test(key))];
      folder.addBinding(this.values, key, controlFor(key)).on('change', ({ value }) => {
        if (!this.crowd) return;
        Object.assign(this.crowd.config, { [key]: value });
        this.crowd.applyConfig();
        onChange(key);
      });
    }
    for (const folder of folders) folder.hidden = folder.children.length === 0;
  }

  /** Shows the crowd's config as it is now, and sends changes to it from here on. */
  bind(crowd: CrowdActor): void {
    // Refreshing fires the change events, which must not reach any crowd.
    this.crowd = undefined;
    Object.assign(this.values, crowd.config);
    this.pane.refresh();
    this.crowd = crowd;
  }
}
