import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { TILE, boundsOf, wallTest, type Scene, type Vector } from './scene.js';

type Colour = readonly [number, number, number];

const ARTIFACTS = new URL('../artifacts/', import.meta.url);
/** Pixels along the picture's longer side. */
const SIZE = 1400;
const PAPER: Colour = [250, 249, 246];
const WALL: Colour = [60, 64, 72];
const ORDER_COLOURS: Colour[] = [
  [31, 119, 180],
  [214, 69, 40],
  [44, 150, 80],
  [148, 90, 189],
];

/** The path of a file in the ignored `artifacts` folder, which this makes if need be. */
export function artifactPath(name: string): string {
  mkdirSync(ARTIFACTS, { recursive: true });
  return fileURLToPath(new URL(name, ARTIFACTS));
}

/** Draws where agents walked, coloured by order, and where they ended. Pass `record` as a measure's `onSample`. */
export class Trails {
  private readonly frames: Float32Array[] = [];

  constructor(private readonly scene: Scene) {}

  readonly record = (positions: Float64Array): void => void this.frames.push(new Float32Array(positions));

  /** Writes `artifacts/<name>.png`, and returns its path. */
  save(name = this.scene.name): string {
    const canvas = new Canvas(this.frames.flatMap(extremesOf), this.scene);
    const last = this.frames[this.frames.length - 1];
    const eachAgent = (draw: (agent: number, colour: Colour) => void): void =>
      this.scene.orders.forEach(({ agents }, order) => {
        for (const agent of agents) draw(agent, ORDER_COLOURS[order % ORDER_COLOURS.length]);
      });
    eachAgent((agent, colour) => {
      const points = this.frames.map((frame) => pointOf(frame, agent));
      for (let end = 1; end < points.length; end++) canvas.line(points[end - 1], points[end], colour);
    });
    eachAgent((agent, colour) => canvas.disc(pointOf(last, agent), this.scene.agents[agent].radius, colour));

    const path = artifactPath(`${name.replace(/\W+/g, '-')}.png`);
    writeFileSync(path, PNG.sync.write(canvas.png));
    return path;
  }
}

function pointOf(frame: Float32Array, agent: number): Vector {
  return { x: frame[2 * agent], y: frame[2 * agent + 1] };
}

function extremesOf(frame: Float32Array): Vector[] {
  const points = Array.from({ length: frame.length / 2 }, (_, agent) => pointOf(frame, agent));
  const { minX, minY, maxX, maxY } = boundsOf(points.filter(({ x, y }) => Number.isFinite(x + y)));
  return [
    { x: minX, y: minY },
    { x: maxX, y: maxY },
  ];
}

/** A picture of the scene's walls round some points, drawn on in world units. */
class Canvas {
  readonly png: PNG;
  private readonly origin: Vector;
  private readonly scale: number;

  constructor(points: Vector[], scene: Scene) {
    const { minX, minY, maxX, maxY } = boundsOf(points, 3 * TILE);
    this.origin = { x: minX, y: minY };
    this.scale = SIZE / Math.max(maxX - minX, maxY - minY);
    const [width, height] = [maxX - minX, maxY - minY].map((side) => Math.ceil(side * this.scale));
    this.png = new PNG({ width, height });
    this.png.data.fill(255);
    const isWall = wallTest(scene);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        this.blend(x, y, isWall(minX + x / this.scale, minY + y / this.scale) ? WALL : PAPER, 1);
      }
    }
  }

  line(from: Vector, to: Vector, colour: Colour): void {
    const [start, end] = [this.toPixels(from), this.toPixels(to)];
    const length = Math.hypot(end.x - start.x, end.y - start.y);
    const steps = Math.min(Math.ceil(length), 2 * SIZE);
    for (let step = 0; step < steps; step++) {
      const [x, y] = [start.x + ((end.x - start.x) * step) / steps, start.y + ((end.y - start.y) * step) / steps];
      this.blend(Math.floor(x), Math.floor(y), colour, 0.3 * Math.min(1, length / steps));
    }
  }

  disc(centre: Vector, radius: number, colour: Colour): void {
    const { x, y } = this.toPixels(centre);
    if (!Number.isFinite(x + y)) return;
    const reach = Math.max(1.5, radius * this.scale);
    for (let row = Math.floor(y - reach); row <= y + reach; row++) {
      for (let col = Math.floor(x - reach); col <= x + reach; col++) {
        const inset = reach - Math.hypot(col + 0.5 - x, row + 0.5 - y);
        if (inset >= 0) this.blend(col, row, inset < 1 ? WALL : colour, 0.9);
      }
    }
  }

  private toPixels({ x, y }: Vector): Vector {
    return { x: (x - this.origin.x) * this.scale, y: (y - this.origin.y) * this.scale };
  }

  private blend(x: number, y: number, colour: Colour, opacity: number): void {
    const { width, height, data } = this.png;
    if (!(x >= 0 && y >= 0 && x < width && y < height)) return;
    const at = 4 * (y * width + x);
    for (let channel = 0; channel < 3; channel++) {
      data[at + channel] = Math.round(data[at + channel] + opacity * (colour[channel] - data[at + channel]));
    }
  }
}
