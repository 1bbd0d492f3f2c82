import type { Demo } from '../app/demo.js';
import type { Action } from '../scenes/types.js';
import { actionButton } from '../ui/actionButton.js';
import { byId } from '../ui/dom.js';

/** Gives each action a button, in the toolbar whose id it is listed under, and keeps the buttons current. */
export function showToolbars(demo: Demo, toolbars: Record<string, Action[]>): void {
  for (const [id, actions] of Object.entries(toolbars)) {
    const buttons = actions.map(actionButton);
    byId(id).append(...buttons);
    byId(id).addEventListener('click', () => demo.refreshCards());
    demo.listeners.refresh.push(() =>
      actions.forEach(({ isOn }, at) => isOn && buttons[at].setAttribute('aria-pressed', String(isOn()))),
    );
  }
  demo.listeners.refresh.push(() => (byId('orders').hidden = demo.playing.commander.selected.length === 0));
  demo.refreshCards();
}
