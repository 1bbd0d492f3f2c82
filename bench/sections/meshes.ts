import { Crowd, type NavMesh } from 'recast-navigation';
import { BAKED_RADIUS, BAKES, TRIP_LEVELS, bakeWithRecast, coursesOf, readGeometry } from '../../scenes/bakes.js';
import { seededPairs, spotsJoinedTo, trianglesOfNavMesh, type Geometry } from '../../scenes/bakes.js';
import { DT } from '../../scenes/index.js';
import { flatten, gridTerrain, spot } from '../../scenes/meshes.js';
import { readPolyanyaMesh, readPolyanyaScenarios } from '../../scenes/polyanya.js';
import { WALKER, crowdInMetres, walkTrips } from '../../scenes/trips.js';
import type { CrowdActor, TriangleMesh } from '../../src/index.js';
import { bytesHeldBy } from '../heap.js';
import { readLevelBytes, readLevelFile } from '../levels.js';
import { AGENT_PARAMS } from '../peers/floor.js';
import type { Report } from '../report.js';
import type { Section } from '../section.js';
import { TICK, median, milliseconds } from '../timing.js';

const ROUNDS = 5;
const AGENTS = 4000;
const GOALS = 8;
const TICKS_A_TURN = 20;
/** Long enough for the formations to meet on the same ground, and be planned again. */
const LATER_TICKS = 3600;
const FEW_TRIANGLES = 50_000;
/** In metres. Points are given in float32, so a path may seem this much shorter than it is. */
const ROUNDING = 0.001;

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const rounds = <T>(take: () => T): T[] => Array.from({ length: ROUNDS }, take);

function crowdOn(mesh: TriangleMesh, erodedBy = BAKED_RADIUS): CrowdActor {
  const crowd = crowdInMetres();
  crowd.setWalkableMesh(mesh, { erodedBy });
  return crowd;
}

function timeToSet(mesh: TriangleMesh): number {
  const crowd = crowdInMetres();
  const time = milliseconds(() => crowd.setWalkableMesh(mesh, { erodedBy: BAKED_RADIUS }));
  crowd.dispose();
  return time;
}

function reportTrips(report: Report, level: string, geometry: Geometry): void {
  const courses = coursesOf(geometry);
  for (const bake of BAKES) {
    for (const navigationMode of ['flowField', 'aStar'] as const) {
      const label = `${level}, ${bake}, ${navigationMode}`;
      const { made, failures, meanRatio, worstRatio } = walkTrips(courses(bake), { navigationMode });
      report.atLeast(`${label}: trips made`, made, courses(bake).pairs.length);
      if (failures.length > 0) report.note(`${label}: first failure`, failures[0], failures);
      if (bake === 'uneroded') report.figure(`${label}: mean walk ÷ Detour's path`, meanRatio, '×');
      else report.atMost(`${label}: mean walk ÷ Detour's path`, meanRatio, 1.05, '×');
      report.figure(`${label}: the worst of them`, worstRatio, '×');
    }
  }
}

function reportOptima(report: Report): void {
  const crowd = crowdOn(readPolyanyaMesh(readLevelFile('meshes/scene_mp_2p_01.mesh')));
  crowd.config.nearWallCost = 0;
  const rows = readPolyanyaScenarios(readLevelFile('meshes/scene_mp_2p_01.mesh.scen'));
  const start = performance.now();
  const paths = rows.map(({ from, to, optimum }) => ({ ...crowd.findPath(from, to), optimum }));
  report.figure('scene_mp_2p_01: findPath', (performance.now() - start) / rows.length, 'ms');
  crowd.dispose();
  const ratios = paths.map(({ length, optimum }) => length / optimum);
  const tooShort = paths.filter(({ length, optimum }) => length < optimum - ROUNDING);
  report.atLeast('scene_mp_2p_01: goals reached', paths.filter(({ reached }) => reached).length, rows.length);
  report.atMost('scene_mp_2p_01: paths shorter than the optimum', tooShort.length, 0);
  report.atMost('scene_mp_2p_01: mean path ÷ optimum', mean(ratios), 1.02, '×');
  report.figure('scene_mp_2p_01: the worst of them', Math.max(...ratios), '×');
}

/** Both crowds start from the same random places on the same mesh, and take turns. */
function reportCrowds(report: Report, level: string, navMesh: NavMesh): void {
  // The end of the longest trip lies on the largest part of the level.
  const { to } = seededPairs(navMesh).reduce((a, b) => (a.length > b.length ? a : b));
  const places = spotsJoinedTo(navMesh, to, GOALS + AGENTS);
  const goals = places.splice(0, GOALS);

  const ours = crowdOn(trianglesOfNavMesh(navMesh));
  ours.spawnAgents(flatten(places));
  goals.forEach((goal, k) =>
    ours.setAgentsTarget(
      [...places.keys()].filter((index) => index % GOALS === k),
      goal,
    ),
  );
  const detour = new Crowd(navMesh, { maxAgents: AGENTS, maxAgentRadius: WALKER.radius });
  places.forEach((at, index) => {
    const agent = detour.addAgent(at, { ...AGENT_PARAMS, maxSpeed: WALKER.speed });
    if (!agent.requestMoveTarget(goals[index % GOALS])) throw new Error(`Detour refused a target on ${level}.`);
  });

  const ticks = [() => ours.simTick(DT), () => detour.update(DT)];
  for (const tick of ticks) for (let done = 1; done < TICK[0]; done++) tick();
  const turns = rounds(() =>
    ticks.map((tick) => median(Array.from({ length: TICKS_A_TURN }, () => milliseconds(tick)))),
  );
  detour.destroy();
  const later = Array.from({ length: LATER_TICKS }, () => milliseconds(ticks[0]));
  ours.dispose();

  const label = `${level}, ${AGENTS} agents to ${GOALS} goals`;
  report.figure(`${label}: our tick`, median(turns.map(([time]) => time)), 'ms');
  report.figure(`${label}: the worst of the next minute`, Math.max(...later), 'ms');
  report.figure(`${label}: DetourCrowd's`, median(turns.map(([, time]) => time)), 'ms');
  report.atLeast(`${label}: times faster`, median(turns.map(([our, their]) => their / our)), 20, '×');
}

function reportSetting(report: Report, level: string, geometry: Geometry, mesh: TriangleMesh): void {
  // Recast has run once already, to make this mesh.
  timeToSet(mesh);
  const turns = rounds(() => [timeToSet(mesh), milliseconds(() => bakeWithRecast(geometry, 'solo').destroy())]);
  report.figure(
    `${level}: setWalkableMesh of ${mesh.indices.length / 3} triangles`,
    median(turns.map(([time]) => time)),
    'ms',
  );
  report.atMost(`${level}: that ÷ Recast's bake`, median(turns.map(([set, bake]) => set / bake)), 1, '×');
}

async function reportGrowth(report: Report): Promise<void> {
  const terrains = [gridTerrain(FEW_TRIANGLES), gridTerrain(10 * FEW_TRIANGLES)];
  const turns = rounds(() => terrains.map(timeToSet));
  const bytes: number[] = [];
  for (const terrain of terrains) {
    const held = await bytesHeldBy(() => {
      const crowd = crowdOn(terrain);
      // Whatever is built only when first needed counts too.
      crowd.findPath(spot(1, 0, 1), spot(10, 0, 10));
      return crowd;
    });
    held.made.dispose();
    bytes.push(held.bytes);
  }
  const label = `${10 * FEW_TRIANGLES} triangles`;
  report.figure(`${label}: setWalkableMesh`, median(turns.map(([, time]) => time)), 'ms');
  report.figure(`${label}: memory for each`, bytes[1] / (10 * FEW_TRIANGLES), 'B');
  report.atMost(`${label} ÷ a tenth as many: time`, median(turns.map(([few, many]) => many / few)), 12, '×');
  report.atMost(`${label} ÷ a tenth as many: memory`, bytes[1] / bytes[0], 12, '×');
}

export const meshes: Section = {
  name: 'meshes',
  title: 'walkable meshes, beside Recast and DetourCrowd',
  needsLevels: true,
  async run({ report }) {
    for (const level of TRIP_LEVELS) {
      const geometry = await readGeometry(level, readLevelBytes);
      const navMesh = bakeWithRecast(geometry, 'solo');
      reportSetting(report, level, geometry, trianglesOfNavMesh(navMesh));
      // The tower has no room for so many.
      if (level !== 'tower-big') reportCrowds(report, level, navMesh);
      navMesh.destroy();
      reportTrips(report, level, geometry);
    }
    reportOptima(report);
    await reportGrowth(report);
  },
};
