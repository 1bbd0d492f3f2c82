import { readAddress } from './app/address.js';
import { Demo } from './app/demo.js';
import { playbackActions, selectionActions } from './input/actions.js';
import { listenForFiles } from './input/files.js';
import { showFloorPicker } from './input/floorPicker.js';
import { listenToKeyboard } from './input/keyboard.js';
import { LevelOpener } from './input/levelOpener.js';
import { listenToPointer } from './input/pointer.js';
import { listenToStick } from './input/stick.js';
import { showToolbars } from './input/toolbars.js';
import { Toolbox } from './input/toolbox.js';
import { DEMO_SCENES } from './scenes/index.js';
import type { DemoScene } from './scenes/types.js';
import { byId } from './ui/dom.js';
import { makeCardsFold } from './ui/layout.js';
import { Messages } from './ui/messages.js';

const messages = new Messages();
addEventListener('error', ({ error, message }) => messages.showError(error ?? message));
addEventListener('unhandledrejection', ({ reason }) => messages.showError(reason));

function sceneInAddress(): DemoScene {
  const wanted = readAddress().get('scene');
  const scene = DEMO_SCENES.find(({ id }) => id === wanted);
  if (wanted && !scene) {
    messages.showError(`There is no scene called "${wanted}". Try ${DEMO_SCENES.map(({ id }) => id).join(', ')}.`);
  }
  return scene ?? DEMO_SCENES[0];
}

const demo = new Demo(sceneInAddress(), messages);
addEventListener('popstate', () => demo.openFromHistory(sceneInAddress()));

const toolbox = new Toolbox(demo);
const actions = {
  orders: selectionActions(demo),
  terrain: toolbox.terrainActions,
  tools: toolbox.actions,
  playback: playbackActions(demo),
};
showToolbars(demo, actions);
listenToKeyboard(demo, [...Object.values(actions).flat(), ...showFloorPicker(demo)]);
listenToPointer(demo, toolbox);
listenToStick(demo.held);
const opener = new LevelOpener(demo);
listenForFiles((files) => void opener.open(files));
makeCardsFold();
// The examples and the reference lie beside the demo only in the built site.
byId('site-links').hidden = import.meta.env.DEV;
// Again, now that the toolbars take their room.
demo.resetView();

// For the browser's console and tests: `demo.playing.crowd` is the running CrowdActor.
Object.assign(window, { demo });
