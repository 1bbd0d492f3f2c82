// Plays one scene of the `stalls` section, and prints its phases.
import { STALL_SCENES } from './sections/stallScenes.js';

const [scene, level, config] = process.argv.slice(2);
console.log(JSON.stringify(STALL_SCENES[scene as keyof typeof STALL_SCENES](level, JSON.parse(config))));
