import { hasComponent, query } from 'bitecs';
import { addWallTile, getWallTiles, isBlocked, removeWallTile } from 'bitecs-crowd';
import { crowd, HALL, Laden, Mine, Miner, Position, positionOf, REACH, score, update, world } from './game.js';

const canvas = document.querySelector('canvas')!;
const status = document.querySelector('output')!;
const context = canvas.getContext('2d')!;
const { radius, wallTileSize } = crowd.config;

function drawDisc({ x, y }: { x: number; y: number }, size: number, color: string): void {
  context.fillStyle = color;
  context.beginPath();
  context.arc(x, y, size, 0, 2 * Math.PI);
  context.fill();
}

function draw(): void {
  context.fillStyle = '#22301f';
  context.fillRect(0, 0, canvas.width, canvas.height);
  drawDisc(HALL, REACH, '#7a4b3a');
  for (const mine of query(world, [Mine, Position])) drawDisc(positionOf(mine), REACH, '#6b5d20');

  context.fillStyle = '#8792a8';
  const tiles = getWallTiles(crowd);
  for (let k = 0; k < tiles.length; k += 2) {
    context.fillRect(tiles[k] * wallTileSize, tiles[k + 1] * wallTileSize, wallTileSize, wallTileSize);
  }

  const miners = query(world, [Miner, Position]);
  for (const miner of miners) {
    drawDisc(positionOf(miner), radius, hasComponent(world, miner, Laden) ? '#ffc857' : '#7fc4ff');
  }
  status.value = `${miners.length} miners, ${score.delivered} loads delivered, ${score.retired} retired`;
}

canvas.addEventListener('pointerdown', ({ clientX, clientY }) => {
  // The canvas is centred in the window, and scaled to fit it.
  const scale = Math.max(canvas.width / innerWidth, canvas.height / innerHeight);
  const x = canvas.width / 2 + (clientX - innerWidth / 2) * scale;
  const y = canvas.height / 2 + (clientY - innerHeight / 2) * scale;
  const edit = isBlocked(crowd, { x, y }) ? removeWallTile : addWallTile;
  edit(crowd, Math.floor(x / wallTileSize), Math.floor(y / wallTileSize));
});

let last = 0;
requestAnimationFrame(function frame(now) {
  update((now - last) / 1000);
  last = now;
  draw();
  requestAnimationFrame(frame);
});

// For the browser's console.
Object.assign(globalThis, { example: { score, update, countWalls: () => getWallTiles(crowd).length / 2 } });
