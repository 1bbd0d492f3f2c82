import type { Vector } from '../../../scenes/index.js';
import type { Demo } from '../app/demo.js';
import type { KeyBinding } from '../scenes/types.js';
import { byId, element } from '../ui/dom.js';
import { order, paintWalls, select, spawn, type Gesture, type StartGesture } from './gestures.js';

const [LEFT_BUTTON, RIGHT_BUTTON] = [0, 2];

/** What the left button can do. The viewport does the panning itself. */
const TOOLS: Record<string, StartGesture | undefined> = {
  Select: select,
  Wall: paintWalls(true),
  Erase: paintWalls(false),
  Spawn: spawn,
  Pan: undefined,
};

const pixelOf = ({ clientX, clientY }: PointerEvent): Vector => ({ x: clientX, y: clientY });

/** Makes the toolbar and the mouse work. Returns the keys that choose a tool. */
export function listenToPointer(demo: Demo): KeyBinding[] {
  const { canvas } = demo.stage;
  let tool = TOOLS.Select;
  let gesture: Gesture | undefined;

  const chooseTool = (chosen: string): void => {
    tool = TOOLS[chosen];
    demo.stage.setLeftButtonPans(tool === undefined);
    byId('stage').dataset.tool = chosen.toLowerCase();
    for (const button of buttons) button.setAttribute('aria-pressed', String(button.name === chosen));
  };
  const buttons = Object.keys(TOOLS).map((name, at) =>
    element('button', { name, onclick: () => chooseTool(name) }, `${at + 1} ${name}`),
  );
  byId('tools').append(...buttons);
  chooseTool('Select');

  const finish = (event?: PointerEvent): void => {
    const ended = gesture;
    gesture = undefined;
    ended?.tidy?.();
    if (event) ended?.end?.(pixelOf(event), event.shiftKey);
  };
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('pointerdown', (event) => {
    finish();
    // The canvas takes no focus, so a field of the panel would otherwise keep the keys.
    (document.activeElement as HTMLElement | null)?.blur();
    const start = event.button === RIGHT_BUTTON ? order : event.button === LEFT_BUTTON ? tool : undefined;
    if (!start || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    gesture = start(demo, pixelOf(event));
  });
  canvas.addEventListener('pointermove', (event) => gesture?.move?.(pixelOf(event)));
  canvas.addEventListener('pointerup', finish);
  canvas.addEventListener('pointercancel', () => finish());

  return Object.keys(TOOLS).map((name, at) => ({ code: `Digit${at + 1}`, help: name, run: () => chooseTool(name) }));
}
