// Draws the pictures of the README and the manual into docs/pictures.
import { mkdirSync, writeFileSync } from 'node:fs';
import { FIGURES } from './figures.js';

mkdirSync('docs/pictures', { recursive: true });
for (const [name, draw] of Object.entries(FIGURES)) {
  const [path, svg] = [`docs/pictures/${name}.svg`, draw()];
  writeFileSync(path, svg);
  console.log(`${path}: ${svg.length} bytes`);
}
