import { boundsOf, cross, DT, loadScene, sceneBounds, type Scene, type Simulator } from '../../scenes/index.js';
import { CrowdActor, heightfieldGround, meshGround, type CrowdConfig, type GroundSource } from '../../src/index.js';
import { readObjMesh } from '../../src/maps/index.js';
import type { Rect } from '../../src/base/types.js';
import { hasLevels, readLevelFile } from '../levels.js';
import { loadOurs, type Bench, type Section } from '../section.js';
import { medianOf, medianTicks } from '../timing.js';
import { shareOfDetour } from '../turns.js';

export function rollingHills({ minX, minY, maxX, maxY }: Rect): GroundSource {
  const cellSize = 40;
  const [cols, rows] = [maxX - minX, maxY - minY].map((side) => Math.ceil(side / cellSize) + 1);
  const heights = Float32Array.from(
    { length: cols * rows },
    (_, index) => 60 * Math.sin((index % cols) / 7) * Math.cos(Math.floor(index / cols) / 9),
  );
  return heightfieldGround({ heights, cols, rows, cellSize, origin: { x: minX, y: minY } });
}

/** The y-up `undulating.obj`, scaled evenly until it covers the area. */
export function undulating(area: Rect): GroundSource {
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
      const added = (): number => {
        const [flat, snapped] = medianTicks([loadOurs(scene), loadSnapped(scene, source)]);
        return snapped - flat;
      };
      bench.report.atMost(`${name} ÷ D(10000)`, 100 * shareOfDetour(added, 10_000), percent, '%');
    };
    reportCost('heightfield', rollingHills(area), 0.5);
    if (hasLevels()) reportCost('undulating.obj', undulating(area), 1.5);
    else bench.report.note('undulating.obj', 'skipped: no level files (set CROWD_DATA)');
  },
};

function transformsTime(config: Partial<CrowdConfig>, isMasked: boolean): number {
  const scene = cross(10_000);
  const crowd = new CrowdActor(config);
  crowd.addGround(rollingHills(sceneBounds(scene, 400)));
  loadScene(crowd, scene);
  for (let tick = 0; tick < 200; tick++) crowd.simTick(1.002 * DT);
  const count = crowd.getAgentCount();
  const mask = isMasked ? Int32Array.from({ length: count }, (_, k) => (k * 7919) % count) : undefined;
  const out = new Float32Array(16 * count);
  const time = medianOf(200, () => crowd.getAgentTransforms(mask, out));
  crowd.dispose();
  return time;
}

export const transforms: Section = {
  name: 'transforms',
  title: 'reading the transforms of 10,000 agents',
  run(bench: Bench) {
    const tilted = { snapToGround: true, findGroundOnSpawn: true, alignTransformsToGround: true };
    for (const [name, config, isMasked] of [
      ['upright', {}, false],
      ['under fixedStep', { fixedStep: DT }, false],
      ['by a shuffled mask', {}, true],
      ['tilted', tilted, false],
      ['all three at once', { ...tilted, fixedStep: DT }, true],
    ] as const) {
      const share = shareOfDetour(() => transformsTime(config, isMasked), 10_000);
      bench.report.atMost(`${name} ÷ D(10000)`, 100 * share, 0.5, '%');
    }
  },
};
