import { CrowdActor } from 'bitecs-crowd';
import { getDebugDraw } from 'bitecs-crowd/debug';
import { readMovingAiMap } from 'bitecs-crowd/maps';
import { Application, Graphics, Particle, ParticleContainer } from 'pixi.js';
// Not named .map, which Vite's server takes for a source map.
import level from './courtyards.txt?raw';

const TILE = 40;
const COLORS = { floor: 0x1e2533, wall: 0x8792a8, moving: 0xffc857, settled: 0x6fcf97 };

const grid = readMovingAiMap(level);
const crowd = new CrowdActor({ radius: 6, speed: 110, wallTileSize: TILE });
crowd.addWallGrid(grid, { border: true });
crowd.spawnAgentGrid({ x: 50, y: 100 }, 20, 40, 15);
const count = crowd.getAgentCount();

const status = document.querySelector('output')!;
const app = new Application();

function drawLevel(): Graphics {
  const graphics = new Graphics().rect(0, 0, grid.cols * TILE, grid.rows * TILE).fill(COLORS.floor);
  const tiles = crowd.getWallTiles();
  for (let k = 0; k < tiles.length; k += 2) graphics.rect(tiles[k] * TILE, tiles[k + 1] * TILE, TILE, TILE);
  return graphics.fill(COLORS.wall);
}

function createParticles(): Particle[] {
  // An arrowhead that points along +x, which is a heading of 0.
  const arrow = new Graphics().poly([12, 6, 0, 11, 3, 6, 0, 1]).fill(0xffffff);
  const texture = app.renderer.generateTexture({ target: arrow, resolution: 4 });
  return Array.from({ length: count }, () => new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }));
}

// The getters fill these, so a frame allocates none.
const positions = new Float32Array(3 * count);
const headings = new Float32Array(count);
const settled = new Uint8Array(count);

function drawAgents(particles: Particle[]): void {
  crowd.getAgentPositions(undefined, positions);
  crowd.getAgentHeadings(undefined, headings);
  crowd.getAgentSettled(undefined, settled);
  particles.forEach((particle, index) => {
    particle.x = positions[3 * index];
    particle.y = positions[3 * index + 1];
    particle.rotation = headings[index];
    particle.tint = settled[index] ? COLORS.settled : COLORS.moving;
  });
  status.value = `${settled.reduce((sum, flag) => sum + flag, 0)} of ${count} settled`;
}

function drawOverlays(graphics: Graphics): void {
  graphics.clear();
  for (const { x, y, radius, color } of getDebugDraw(crowd).circles) graphics.circle(x, y, radius).fill(color);
}

function fitLevel(): void {
  const { width, height } = app.screen;
  app.stage.pivot.set((grid.cols * TILE) / 2, (grid.rows * TILE) / 2);
  app.stage.position.set(width / 2, height / 2);
  app.stage.scale = Math.min(width / (grid.cols + 2), height / (grid.rows + 2)) / TILE;
}

async function start(): Promise<void> {
  await app.init({ canvas: document.querySelector('canvas')!, resizeTo: window, background: 0x151a23 });
  const particles = createParticles();
  const overlays = new Graphics();
  const dynamicProperties = { position: true, rotation: true, color: true };
  const agents = new ParticleContainer({ dynamicProperties });
  agents.addParticle(...particles);
  app.stage.addChild(drawLevel(), overlays, agents);
  app.renderer.on('resize', fitLevel);
  fitLevel();

  const everybody = particles.map((_, index) => index);
  app.canvas.addEventListener('pointerdown', ({ x, y }) => {
    crowd.setAgentsTarget(everybody, app.stage.toLocal({ x, y }));
  });
  addEventListener('keydown', ({ key }) => {
    if (key.toLowerCase() === 's') crowd.config.showSlots = !crowd.config.showSlots;
  });
  app.ticker.add(({ deltaMS }) => {
    crowd.simTick(deltaMS / 1000);
    drawAgents(particles);
    drawOverlays(overlays);
  });

  // For the browser's console.
  Object.assign(globalThis, { example: { app, crowd } });
}

// Not awaited at the top level: Pixi loads its renderer from a chunk that imports this one.
void start();
