import { boundsOf, cross, loadScene, sceneBounds, type Scene, type Simulator } from '../../scenes/index.js';
import { CrowdActor, heightfieldGround, meshGround, type GroundSource } from '../../src/index.js';
import { readObjMesh } from '../../src/maps/index.js';
import type { Rect } from '../../src/base/types.js';
import { hasLevels, readLevelFile } from '../levels.js';
import { loadOurs, type Bench, type Section } from '../section.js';
import { medianTicks } from '../timing.js';

function rollingHills({ minX, minY, maxX, maxY }: Rect): GroundSource {
  const cellSize = 40;
  const [cols, rows] = [maxX - minX, maxY - minY].map((side) => Math.ceil(side / cellSize) + 1);
  const heights = Float32Array.from(
    { length: cols * rows },
    (_, index) => 60 * Math.sin((index % cols) / 7) * Math.cos(Math.floor(index / cols) / 9),
  );
  return heightfieldGround({ heights, cols, rows, cellSize, origin: { x: minX, y: minY } });
}

/** The y-up `undulating.obj`, scaled evenly until it covers the area. */
function undulating(area: Rect): GroundSource {
  const { positions, indices } = readObjMesh(readLevelFile('meshes/undulating.obj'));
  const vertices = Array.from({ length: positions.length / 3 }, (_, vertex) => ({
    x: positions[3 * vertex],
    y: positions[3 * vertex + 2],
    height: positions[3 * vertex + 1],
  }));
  const { minX, minY, maxX, maxY } = boundsOf(vertices);
  const scale = Math.max((area.maxX - area.minX) / (maxX - minX), (area.maxY - area.minY) / (maxY - minY));
  const scaled = vertices.flatMap(({ x, y, height }) => [
    area.minX + (x - minX) * scale,
    height * scale,
    area.minY + (y - minY) * scale,
  ]);
  return meshGround({ positions: scaled, indices, upAxis: 'y' });
}

function loadSnapped(scene: Scene, source: GroundSource): Simulator {
  const crowd = new CrowdActor({ snapToGround: true, findGroundOnSpawn: true });
  crowd.addGround(source);
  return loadScene(crowd, scene);
}

export const ground: Section = {
  name: 'ground',
  title: 'what snapping 10,000 agents adds to the cross tick',
  run(bench: Bench) {
    const scene = cross(10_000);
    const area = sceneBounds(scene, 400);
    const reportCost = (name: string, source: GroundSource, percent: number): void => {
      const [flat, snapped] = medianTicks([loadOurs(scene), loadSnapped(scene, source)]);
      const limit = (percent / 100) * bench.detourTick(10_000);
      bench.report.atMost(`${name} (${percent}% of D(10000))`, snapped - flat, limit, 'ms');
    };
    reportCost('heightfield', rollingHills(area), 0.5);
    if (hasLevels()) reportCost('undulating.obj', undulating(area), 1.5);
    else bench.report.note('undulating.obj', 'skipped: no level files (set CROWD_DATA)');
  },
};
