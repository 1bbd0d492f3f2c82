import type { Commander } from '../app/commander.js';
import type { Demo } from '../app/demo.js';
import type { Action } from '../scenes/types.js';

const MAX_FAST_FORWARD = 8;
const SHAPES = ['blob', 'box', 'wedge'] as const;

function nextFormation({ playing: { crowd }, panel, messages }: Demo): void {
  const shape = SHAPES[(SHAPES.indexOf(crowd.config.formationShape) + 1) % SHAPES.length];
  panel.set('formationShape', shape);
  messages.notify(`Your next orders form a ${shape}.`);
}

/** What can be done with the selected agents. */
export function selectionActions(demo: Demo): Action[] {
  const commander = (): Commander => demo.playing.commander;
  return [
    {
      code: 'KeyQ',
      name: 'Queue',
      tip: 'Add each order after the last, as a waypoint',
      run: () => (commander().queuesOrders = !commander().queuesOrders),
      isOn: () => commander().queuesOrders,
    },
    {
      code: 'KeyH',
      name: 'Hold',
      tip: 'Stand firm, so that others go round',
      run: () => commander().toggleHold(),
      isOn: () => commander().isHolding,
    },
    { code: 'KeyX', name: 'Stop', tip: 'Cancel their orders', run: () => commander().stop() },
    { code: 'KeyF', name: 'Shape', tip: 'Change the formation: blob, box or wedge', run: () => nextFormation(demo) },
    { code: 'Delete', name: 'Remove', tip: 'Take them out of the scene', run: () => commander().remove() },
    { code: 'Escape', name: 'Deselect', tip: 'Select nobody', run: () => commander().select([]) },
  ];
}

/** What can be done with the scene as a whole. */
export function playbackActions(demo: Demo): Action[] {
  return [
    { code: 'KeyE', name: 'Select all', tip: 'Select every agent', run: () => demo.playing.commander.selectAll() },
    {
      code: 'Space',
      name: 'Pause',
      tip: 'Stop or start time',
      run: () => (demo.paused = !demo.paused),
      isOn: () => demo.paused,
    },
    {
      code: 'KeyT',
      name: 'Faster',
      tip: 'Run at 2, 4 or 8 times the speed',
      run: () => (demo.fastForward = demo.fastForward < MAX_FAST_FORWARD ? 2 * demo.fastForward : 1),
      isOn: () => demo.fastForward > 1,
    },
    { code: 'KeyV', name: 'Reset view', tip: 'Show the scene as at its start', run: () => demo.resetView() },
    { code: 'KeyR', name: 'Restart', tip: 'Start the scene again', run: () => demo.restart() },
  ];
}
