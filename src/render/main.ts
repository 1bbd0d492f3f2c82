import { Demo } from './app/demo.js';
import { listenForFiles } from './input/files.js';
import { listenToKeyboard } from './input/keyboard.js';
import { listenToPointer } from './input/pointer.js';
import { openLevel } from './input/openLevel.js';
import { DEMO_SCENES } from './scenes/index.js';
import { Messages } from './ui/messages.js';

const messages = new Messages();
addEventListener('error', ({ error, message }) => messages.showError(error ?? message));
addEventListener('unhandledrejection', ({ reason }) => messages.showError(reason));

const wanted = new URLSearchParams(location.search).get('scene');
const scene = DEMO_SCENES.find(({ id }) => id === wanted);
if (wanted && !scene) {
  messages.showError(`There is no scene called "${wanted}". Try ${DEMO_SCENES.map(({ id }) => id).join(', ')}.`);
}

const demo = new Demo(scene ?? DEMO_SCENES[0], messages);
listenToKeyboard(demo, listenToPointer(demo));
listenForFiles((files) => void openLevel(demo, files));

// For the browser's console and tests: `demo.playing.crowd` is the running CrowdActor.
Object.assign(window, { demo });
