import type { Choice, DemoScene, KeyBinding, SceneRun } from '../scenes/types.js';
import { byId, element } from './dom.js';

export function listKeys(list: HTMLElement, keys: readonly KeyBinding[]): void {
  const names: Record<string, string> = { Escape: 'Esc', Delete: 'Del' };
  const rows = keys.flatMap(({ code, help }) => [
    element('dt', {}, element('kbd', {}, names[code] ?? code.replace(/^(Key|Digit)/, ''))),
    element('dd', {}, help),
  ]);
  list.replaceChildren(...rows);
}

export function showChoices(choices: readonly Choice[], heading = ''): void {
  const rows = choices.map(({ label, options, selected, choose }) => {
    const select = element('select', {}, ...options.map((option) => element('option', {}, option)));
    select.selectedIndex = selected;
    select.addEventListener('change', () => {
      select.blur();
      choose(select.selectedIndex);
    });
    return element('label', { className: 'row' }, label, select);
  });
  byId('choices').replaceChildren(element('p', {}, heading), ...rows);
}

/** The scene picker, and what the running scene has to say. */
export class SceneCard {
  private readonly picker = byId<HTMLSelectElement>('scene');
  /** Stands for a scene that is not in the registry: a level that was opened. */
  private readonly guest = element('option', { hidden: true, value: '' });

  constructor(
    private readonly scenes: readonly DemoScene[],
    onPick: (scene: DemoScene) => void,
  ) {
    for (const label of new Set(scenes.map(({ group }) => group))) {
      const members = scenes.filter(({ group }) => group === label);
      const options = members.map(({ id, title }) => element('option', { value: id }, title));
      this.picker.append(element('optgroup', { label }, ...options));
    }
    this.picker.append(this.guest);
    this.picker.addEventListener('change', () => {
      // Otherwise the next key pressed would pick another scene.
      this.picker.blur();
      onPick(scenes.find(({ id }) => id === this.picker.value)!);
    });
  }

  show(scene: DemoScene, run: SceneRun): void {
    const isListed = this.scenes.includes(scene);
    this.guest.textContent = scene.title;
    this.picker.value = isListed ? scene.id : '';
    history.replaceState(null, '', isListed ? `?scene=${scene.id}` : location.pathname);
    byId('description').textContent = scene.description;
    listKeys(byId('scene-keys'), run.keys ?? []);
    showChoices(run.choices ?? []);
    this.showStatus('');
  }

  /** The bar shows while `progress` is below 1. */
  showStatus(text: string, progress = 1): void {
    Object.assign(byId<HTMLProgressElement>('progress'), { value: progress, hidden: progress >= 1 });
    byId('status').textContent = text;
  }
}
