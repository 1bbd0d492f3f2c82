import type { Choice } from '../scenes/types.js';
import { element } from './dom.js';

/** Fills the container with a drop-down list for each choice. The focus stays on the list in the same place. */
export function showChoices(container: HTMLElement, choices: readonly Choice[]): void {
  const focused = [...container.querySelectorAll('select')].findIndex((list) => list === document.activeElement);
  const lists = choices.map(({ options, selected, choose }) => {
    const list = element('select', {}, ...options.map((option) => element('option', {}, option)));
    list.selectedIndex = selected;
    list.addEventListener('change', () => choose(list.selectedIndex));
    return list;
  });
  container.replaceChildren(
    ...lists.map((list, at) => element('label', { className: 'row' }, choices[at].label, list)),
  );
  lists[focused]?.focus();
}
