// A far agent is carried for a long way between its moves, and no part of that way may cross a wall.
import { expect, test } from 'vitest';
import { CrowdActor, HordeMovement } from '../../src/index.js';
import { block, crowdOf, run } from '../mass/support.js';

/** From the centre to a corner. */
const HALF = 800;

test.each([
  { tile: 4, radius: 2, speed: 600, maxMoveInterval: 2, player: { x: 9000, y: 3000 } },
  { tile: 4, radius: 2, speed: 600, maxMoveInterval: 2, player: { x: 0, y: -9000 } },
  { tile: 5, radius: 1, speed: 900, maxMoveInterval: 1, player: { x: -7000, y: 7000 } },
  { tile: 16, radius: 11, speed: 300, maxMoveInterval: 2, player: { x: -9000, y: -500 } },
])('no far horde agent leaves a sealed diamond: %j', ({ tile, radius, speed, maxMoveInterval, player }) => {
  const crowd = new CrowdActor({ wallTileSize: tile, radius, speed, maxMoveInterval });
  const tiles = HALF / tile;
  // Its tiles meet only at their corners.
  for (let x = -tiles; x <= tiles; x++) for (const side of [1, -1]) crowd.addWallTile(x, side * (tiles - Math.abs(x)));
  crowdOf({ movement: new HordeMovement() }, block(-225, -100, 10, 5, 50), crowd).setPlayers([{ position: player }]);

  let furthest = 0;
  run(crowd, 6, () => {
    const positions = crowd.getAgentPositions();
    for (let k = 0; k < positions.length; k += 3)
      furthest = Math.max(furthest, Math.abs(positions[k] - tile / 2) + Math.abs(positions[k + 1] - tile / 2));
  });
  expect(furthest, 'they reach the wall').toBeGreaterThan(HALF - 4 * (tile + radius));
  expect(furthest, 'and stay inside it').toBeLessThan(HALF);
});
