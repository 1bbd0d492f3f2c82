import type { Vector } from '../../../scenes/index.js';
import type { Demo } from '../app/demo.js';
import { byId } from '../ui/dom.js';
import { afterSlop, order, pan, type Gesture } from './gestures.js';
import { Pinch } from './pinch.js';
import type { Tool, Toolbox } from './toolbox.js';

const pixelOf = ({ clientX, clientY }: PointerEvent): Vector => ({ x: clientX, y: clientY });
const isTouch = ({ pointerType }: PointerEvent): boolean => pointerType === 'touch';

function showRing(tool: Tool, event: PointerEvent): void {
  const radius = tool.ringPixels?.(isTouch(event));
  const ring = byId('brush');
  ring.hidden = radius === undefined;
  if (radius === undefined) return;
  Object.assign(ring.style, { left: `${event.clientX}px`, top: `${event.clientY}px`, width: `${2 * radius}px` });
}

/** Makes the mouse and fingers work on the stage. */
export function listenToPointer(demo: Demo, toolbox: Toolbox): void {
  const { canvas } = demo.stage;
  const pinch = new Pinch(demo.stage);
  let press: { pointerId: number; gesture: Gesture } | undefined;

  const interrupt = (): void => {
    press?.gesture.tidy?.();
    press = undefined;
  };
  demo.listeners.open.push(interrupt);

  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('pointerdown', (event) => {
    interrupt();
    // The canvas takes no focus, so a field of the panel would otherwise keep the keys.
    (document.activeElement as HTMLElement | null)?.blur();
    if (isTouch(event)) pinch.press(event.pointerId, pixelOf(event));
    const [left, middle, right] = [toolbox.tool.start, pan, order];
    const start = [left, middle, right].at(event.button);
    if (!start || pinch.isActive) return;
    canvas.setPointerCapture(event.pointerId);
    showRing(toolbox.tool, event);
    const gesture = (isTouch(event) ? afterSlop(start) : start)(demo, pixelOf(event), isTouch(event));
    press = { pointerId: event.pointerId, gesture };
  });
  canvas.addEventListener('pointermove', (event) => {
    pinch.move(event.pointerId, pixelOf(event));
    if (!pinch.isActive) showRing(toolbox.tool, event);
    if (press?.pointerId === event.pointerId) press.gesture.move?.(pixelOf(event));
  });
  canvas.addEventListener('pointerup', (event) => {
    pinch.lift(event.pointerId);
    if (press?.pointerId !== event.pointerId) return;
    const { gesture } = press;
    interrupt();
    gesture.end?.(pixelOf(event), event.shiftKey);
    demo.refreshCards();
  });
  canvas.addEventListener('pointercancel', (event) => {
    pinch.lift(event.pointerId);
    interrupt();
  });
  canvas.addEventListener('pointerleave', () => (byId('brush').hidden = true));
}
