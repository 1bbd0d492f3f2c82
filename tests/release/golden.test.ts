// These hashes cover what a game can see, so moving code or rearranging memory leaves them as they are.
// A commit that changes one says why. `npm test -- tests/release/golden -u` writes them afresh.
import { expect, test } from 'vitest';
import { GOLDEN_SCENES } from './goldenScenes.js';

test('the golden scenes play out as pinned', async () => {
  const hashes = Object.entries(GOLDEN_SCENES).map(([name, play]) => `${play()}  ${name}\n`);
  await expect(hashes.join('')).toMatchFileSnapshot('golden.txt');
});
