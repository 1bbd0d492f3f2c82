import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe } from 'vitest';

/** Public level files, which are not part of the project. */
const DATA_FOLDER = process.env.CROWD_DATA ?? fileURLToPath(new URL('../../../shared/data', import.meta.url));

export const dataPath = (path: string) => join(DATA_FOLDER, path);
export const readData = (path: string) => new Uint8Array(readFileSync(dataPath(path)));

/** A suite that needs the public level files. Read them inside its tests: a skipped suite's body still runs. */
export function describeWithData(name: string, suite: () => void) {
  if (existsSync(DATA_FOLDER)) return describe(name, suite);
  console.warn(`Skipping "${name}": no level files at ${DATA_FOLDER} (set CROWD_DATA).`);
  return describe.skip(name, suite);
}
