import type { DemoScene, SceneRun } from '../scenes/types.js';
import { actionButton } from './actionButton.js';
import { showChoices } from './choices.js';
import { byId, element } from './dom.js';

/** The scene picker, and what the running scene has to say. */
export class SceneCard {
  private readonly picker = byId<HTMLSelectElement>('scene');
  /** Stands for a scene that is not in the registry: a level that was opened. */
  private readonly guest = element('option', { hidden: true, disabled: true, value: '' });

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
    this.picker.addEventListener('change', () => onPick(scenes.find(({ id }) => id === this.picker.value)!));
  }

  show(scene: DemoScene, run: SceneRun): void {
    this.guest.textContent = scene.title;
    this.picker.value = this.scenes.includes(scene) ? scene.id : '';
    byId('description').textContent = scene.description;
    byId('steering-help').hidden = byId('stick').hidden = run.follow === undefined;
    byId('scene-actions').replaceChildren(...(run.actions ?? []).map(actionButton));
    showChoices(byId('choices'), run.choices ?? []);
  }

  /** The bar shows while `progress` is below 1. */
  showStatus(text: string, progress = 1): void {
    Object.assign(byId<HTMLProgressElement>('progress'), { value: progress, hidden: progress >= 1 });
    byId('status').textContent = text;
  }
}
