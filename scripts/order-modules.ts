// Searches for the order of modules in which a game that imports `CrowdActor` gzips smallest, and writes it for the build.
// Gzip looks back only 32 KB, so modules that use the same words are cheaper side by side.
import { readFileSync, writeFileSync } from 'node:fs';
import { posix } from 'node:path';
import { gzipSync } from 'node:zlib';
import { minifySync } from 'vite';
import { seededRandom } from '../scenes/random.js';
import { bundleActor } from './actor-bundle.js';

const TRIALS = 30_000;
/** The most neighbours that one trial moves together. */
const LONGEST_RUN = 8;
/** Bytes. The first trials may lose this much, which gets the search out of dead ends. */
const FIRST_SLACK = 6;

interface Module {
  path: string;
  minified: Buffer;
  /** The paths of all that it imports, directly or not. */
  needs: Set<string>;
}

function findNeeds(path: string, found = new Set<string>()): Set<string> {
  for (const [, from] of readFileSync(`dist/${path}`, 'utf8').matchAll(/^import .* from "(\..+)";$/gm)) {
    const needed = posix.join(path, '..', from);
    if (!found.has(needed)) findNeeds(needed, found.add(needed));
  }
  return found;
}

/** In their present order. They are minified as one program, so that each name is shortened alike in all. */
async function bundledModules(): Promise<Module[]> {
  const { modules } = await bundleActor(process.cwd());
  const program = `${modules.map(({ code }) => code).join('\nnextModule();\n')}\nnew CrowdActor();`;
  const pieces = minifySync('game.js', program, { module: true }).code.split(/nextModule\(\)[;,]?/);
  return modules.map(({ path }, k) => ({ path, minified: Buffer.from(pieces[k]), needs: findNeeds(path) }));
}

const bytesOf = (order: Module[]): number => gzipSync(Buffer.concat(order.map(({ minified }) => minified))).length;
const random = seededRandom(1);

/** Moves a few neighbours to a place after all that they need, and before all that need them. */
function varied(order: Module[]): Module[] {
  const rest = [...order];
  const run = rest.splice(random.integer(0, rest.length - 1), random.integer(1, random.integer(1, LONGEST_RUN)));
  const first = rest.findLastIndex(({ path }) => run.some(({ needs }) => needs.has(path))) + 1;
  const user = rest.findIndex(({ needs }) => run.some(({ path }) => needs.has(path)));
  const last = user < 0 ? rest.length : user;
  return rest.toSpliced(random.pick([first, last, random.integer(first, last)]), 0, ...run);
}

let order = await bundledModules();
const bytesBefore = bytesOf(order);
let bytes = bytesBefore;
for (let trialsLeft = TRIALS; trialsLeft > 0; trialsLeft--) {
  const trial = varied(order);
  const trialBytes = bytesOf(trial);
  if (trialBytes <= bytes + (FIRST_SLACK * trialsLeft) / TRIALS) [order, bytes] = [trial, trialBytes];
}
if (bytes < bytesBefore) writeFileSync('scripts/module-order.txt', order.map(({ path }) => `${path}\n`).join(''));
console.log(bytes < bytesBefore ? `The new order saves ${bytesBefore - bytes} bytes.` : 'No better order was found.');
