import type { Demo } from '../app/demo.js';
import type { Action } from '../scenes/types.js';

const TEXT_FIELDS = 'input:not([type=checkbox])';
/** Lists and sliders. */
const STEPPED_CONTROLS = 'select, .tp-sldv_t';
const STEPPING_KEYS = /^(Arrow|Home|End|Page)/;

/**
 * Runs the scene's actions and the given ones by their keys. A control keeps the focus after a click, so it gets only
 * the keys that it needs: a field all of them, a list the arrows, and whatever was reached with Tab also Space.
 */
export function listenToKeyboard(demo: Demo, actions: Action[]): void {
  let isTabbing = false;
  let lastInput: 'pointer' | 'key' = 'key';

  const isForControl = ({ code }: KeyboardEvent, control: HTMLElement): boolean =>
    control.matches(TEXT_FIELDS) ||
    (STEPPING_KEYS.test(code) && control.matches(STEPPED_CONTROLS)) ||
    (code === 'Space' && isTabbing && control !== document.body);

  addEventListener('keydown', (event) => {
    const control = event.target as HTMLElement;
    lastInput = 'key';
    isTabbing ||= event.code === 'Tab' && !event.altKey;
    if (isForControl(event, control) || event.ctrlKey || event.metaKey || event.altKey) return;
    demo.held.keys.add(event.code);
    const action = [...(demo.playing.run.actions ?? []), ...actions].find(({ code }) => code === event.code);
    // A list would jump to the option that starts with a typed letter.
    if (action || (event.key.length === 1 && control.matches('select'))) event.preventDefault();
    // Some browsers press the focused button when Space comes up, whatever happened when it went down.
    if (event.code === 'Space') control.blur();
    if (!action || event.repeat) return;
    action.run();
    demo.refreshCards();
  });
  addEventListener('keyup', ({ code }) => demo.held.keys.delete(code));
  addEventListener('blur', () => demo.held.keys.clear());
  addEventListener('pointerdown', () => ([isTabbing, lastInput] = [false, 'pointer']), { capture: true });
  // After a pick with the mouse, the arrows are for panning again.
  addEventListener('change', ({ target }) => {
    if (lastInput === 'pointer' && target instanceof HTMLSelectElement) target.blur();
  });
}
