import type { Demo } from '../app/demo.js';
import type { KeyBinding } from '../scenes/types.js';
import { byId } from '../ui/dom.js';
import { listKeys } from '../ui/sceneCard.js';

const MAX_FAST_FORWARD = 8;
const SHAPES = ['blob', 'box', 'wedge'] as const;

function nextFormation({ playing: { crowd }, panel, messages }: Demo): void {
  crowd.config.formationShape = SHAPES[(SHAPES.indexOf(crowd.config.formationShape) + 1) % SHAPES.length];
  panel.bind(crowd);
  messages.notify(`Formation: ${crowd.config.formationShape}`);
}

function demoKeys(demo: Demo): KeyBinding[] {
  const speedUp = (): number => (demo.fastForward = demo.fastForward < MAX_FAST_FORWARD ? 2 * demo.fastForward : 1);
  return [
    { code: 'KeyE', help: 'Select all', run: () => demo.playing.commander.selectAll() },
    { code: 'Escape', help: 'Deselect', run: () => demo.playing.commander.select([]) },
    { code: 'KeyH', help: 'Hold', run: () => demo.playing.commander.toggleHold() },
    { code: 'KeyX', help: 'Stop', run: () => demo.playing.commander.stop() },
    { code: 'KeyF', help: 'Formation', run: () => nextFormation(demo) },
    { code: 'Delete', help: 'Remove', run: () => demo.playing.commander.remove() },
    { code: 'KeyT', help: 'Fast forward', run: speedUp },
    { code: 'Space', help: 'Pause', run: () => (demo.paused = !demo.paused) },
    { code: 'KeyV', help: 'Reset view', run: () => demo.stage.frame(demo.playing.run.view) },
    { code: 'KeyR', help: 'Restart', run: () => demo.open(demo.playing.scene) },
  ];
}

/** Lists the demo's keys on the help card, and runs them, the scene's and the `unlisted` ones. */
export function listenToKeyboard(demo: Demo, unlisted: KeyBinding[]): void {
  const keys = demoKeys(demo);
  listKeys(byId('keys'), keys);
  addEventListener('keydown', (event) => {
    const isForControl = (event.target as Element).matches(
      event.code === 'Space' ? 'input, select, :focus-visible' : 'input, select',
    );
    if (isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
    demo.keysDown.add(event.code);
    const binding = [...(demo.playing.run.keys ?? []), ...keys, ...unlisted].find(({ code }) => code === event.code);
    if (!binding) return;
    event.preventDefault();
    if (!event.repeat) binding.run();
  });
  addEventListener('keyup', ({ code }) => demo.keysDown.delete(code));
  addEventListener('blur', () => demo.keysDown.clear());
}
