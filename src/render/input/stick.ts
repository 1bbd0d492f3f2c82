import type { Vector } from '../../../scenes/index.js';
import type { HeldControls } from '../app/heldControls.js';
import { byId } from '../ui/dom.js';

/** How far the knob goes from the middle, which is full speed. */
const TRAVEL_PIXELS = 32;

/** The on-screen stick that steers a scene's player. */
export function listenToStick(held: HeldControls): void {
  const [pad, knob] = [byId('stick'), byId('knob')];
  const tilt = (to: Vector): void => {
    held.stick = to;
    knob.style.translate = `${to.x * TRAVEL_PIXELS}px ${to.y * TRAVEL_PIXELS}px`;
  };
  const follow = ({ clientX, clientY, pointerId }: PointerEvent): void => {
    if (!pad.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = pad.getBoundingClientRect();
    const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
    const reach = Math.max(TRAVEL_PIXELS, Math.hypot(x, y));
    tilt({ x: x / reach, y: y / reach });
  };
  pad.addEventListener('pointerdown', (event) => {
    pad.setPointerCapture(event.pointerId);
    follow(event);
  });
  pad.addEventListener('pointermove', follow);
  pad.addEventListener('lostpointercapture', () => tilt({ x: 0, y: 0 }));
}
