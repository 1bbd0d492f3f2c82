import { Pane, type BindingParams, type FolderApi } from 'tweakpane';
import { CONFIG_SCHEMA, type CrowdActor, type CrowdConfig } from '../../index.js';
import { element } from './dom.js';
import { noteOn, type Situation } from './settingNotes.js';
import { SETTINGS, VALUE_LABELS, type SettingKey } from './settings.js';

/** A wider range than this makes a useless slider. */
const SLIDER_RANGE = 5000;
const OPEN_FOLDERS = 2;

function controlFor(key: SettingKey): BindingParams {
  const entry = CONFIG_SCHEMA[key];
  if (entry.type === 'enum') {
    return { options: Object.fromEntries(entry.values.map((value) => [VALUE_LABELS[key]?.[value] ?? value, value])) };
  }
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
  private readonly notes = new Map<SettingKey, HTMLElement>();
  private crowd?: CrowdActor;

  constructor(
    container: HTMLElement,
    private readonly onChange: (key: SettingKey) => void,
  ) {
    this.pane = new Pane({ container, title: 'Settings', expanded: false });
    const folders = new Map<string, FolderApi>();
    for (const key of Object.keys(SETTINGS) as SettingKey[]) {
      const title = SETTINGS[key].folder;
      if (!folders.has(title))
        folders.set(title, this.pane.addFolder({ title, expanded: folders.size < OPEN_FOLDERS }));
      this.addRow(folders.get(title)!, key);
    }
  }

  /** Shows the crowd's config as it is now, and sends changes to it from here on. */
  bind(crowd: CrowdActor): void {
    // Refreshing fires the change events, which must not reach any crowd.
    this.crowd = undefined;
    Object.assign(this.values, crowd.config);
    this.pane.refresh();
    this.crowd = crowd;
  }

  /** As if the user had changed the control. */
  set<Key extends SettingKey>(key: Key, value: CrowdConfig[Key]): void {
    this.values[key] = value;
    this.pane.refresh();
  }

  showNotes(situation: Situation): void {
    for (const [key, note] of this.notes) {
      const text = noteOn(key, situation);
      if (note.textContent !== text) note.textContent = text;
    }
  }

  private addRow(folder: FolderApi, key: SettingKey): void {
    const { label, tip } = SETTINGS[key];
    const row = folder.addBinding(this.values, key, { label, ...controlFor(key) }).on('change', ({ value }) => {
      if (!this.crowd) return;
      Object.assign(this.crowd.config, { [key]: value });
      this.crowd.applyConfig();
      this.onChange(key);
    });
    const note = element('p', { className: 'note' });
    this.notes.set(key, note);
    row.element.dataset.key = key;
    row.element.querySelector('input, select')?.setAttribute('aria-label', label);
    row.element.append(element('p', { className: 'tip' }, `${tip} `, element('code', {}, key)), note);
  }
}
