// Made version-1-mass.crowd and version-1-mass.json with the code of 83af0fc:
// `npx tsx tests/save/make-version-1-mass.ts`, then Prettier. Those files are never made again.
import { writeFileSync } from 'node:fs';
import { CrowdActor, MassView } from '../../src/index.js';
import { AGENTS, createMovements, readClasses, readGetters, readKinds, readTargets } from './massSave.js';

function build() {
  const movements = createMovements();
  const crowd = new CrowdActor({ fixedStep: 0.02, detailDistance: 700, navCellSize: 100 }, { seed: 9 });
  const mass = new MassView(crowd);
  const define = (name: keyof typeof movements, options = {}) =>
    crowd.defineKind({ name, movement: movements[name], ...options });
  const spawn = (kind: number | undefined, ...places: [x: number, y: number][]) =>
    crowd.spawnAgents(
      places.flatMap(([x, y]) => [x, y, 0]),
      kind,
    );

  const zombie = define('zombie', {
    speed: 90,
    speedVariation: 0.2,
    team: 1,
    proxyDistance: 80,
    animations: [[0, 1, 2], [7]],
    customData: [100, 0.25],
    spawnWeight: 3,
  });
  const climber = define('climber', { speed: 100, canClimb: true, spawnWeight: 0 });
  const bat = define('bat', { speed: 200, radius: 8, scale: 0.5, spawnWeight: 0 });
  const deer = define('deer', { speed: 220, radius: 20, animations: [[10], [11, 12], [13]], spawnWeight: 0 });
  const walker = define('walker', { speed: 110, animations: [[20, 21], [22]], spawnWeight: 0 });
  const car = define('car', { speed: 200, spawnWeight: 0 });
  const van = define('van', { speed: 160, team: 2, spawnWeight: 0 });
  const tagged = define('tagged', { speed: 180, customData: [0], spawnWeight: 0 });
  const crate = crowd.defineKind({ name: 'crate', lifetime: 4, scale: 2, radius: 25, spawnWeight: 0 });

  for (let y = -8; y < 16; y++) crowd.addWallTile(Math.floor(450 / crowd.config.wallTileSize), y);
  crowd.setNavBounds({ minX: -5000, minY: -5000, maxX: 5000, maxY: 5000 });
  crowd.setNavCellFlags({ minX: 410, minY: -190, maxX: 490, maxY: 290 }, { canClimb: true, height: 200 });
  crowd.setNavCellFlags({ minX: -490, minY: -490, maxX: -410, maxY: -410 }, { canFall: true, height: 30 });
  crowd.setPlayers([
    { position: { x: 0, y: 0 }, radius: 20, spawnWeight: 2 },
    { position: { x: -3000, y: 300, z: 5 }, chaseWeight: 0, radius: 30, spawnWeight: 0 },
  ]);

  spawn(zombie, [-500, 100], [-520, -100], [-300, -2500], [200, -3000], [0, 60], [-900, 900], [-900, -900], [0, 900]);
  spawn(climber, [600, 50]);
  spawn(bat, [-200, 200], [-240, 230], [-200, 260]);
  spawn(deer, [0, -300], [3000, -3000], [3080, -2950]);
  spawn(walker, [-3000, -400], [-3400, 0], [-2600, 20]);
  spawn(car, [-330, 3000], [-450, 3000]);
  spawn(van, [0, 2720], [0, 2600]);
  spawn(tagged, [3000, 1000], [3090, 1040]);
  spawn(crate, [-300, 600]);
  for (let step = 0; step < 50; step++) crowd.step();

  spawn(crate, [-400, 600]);
  spawn(undefined, [-500, 600]);
  crowd.setAgentsTarget([AGENTS.orderedZombie], { x: -500, y: 1400 });
  mass.keepAsProxy([AGENTS.keptProxy], true);
  const [x, y] = crowd.getAgentPositions([AGENTS.proxyByImpact]);
  mass.proxyImpact({ x, y }, 30, 2.5);
  mass.setAgentsAnimation([0, 2], 1);
  mass.setAgentsCustomData([1, 3], 0, 42.5);
  for (let step = 0; step < 50; step++) crowd.step();
  return { crowd, movements };
}

const { crowd, movements } = build();
const bytes = crowd.save();
if (new DataView(bytes.buffer).getUint32(8, true) !== 1) throw new Error('This release no longer writes version 1');

// Every value comes from a crowd that was never restored.
const values = {
  getters: readGetters(crowd),
  targets: readTargets(crowd),
  classes: readClasses(crowd, movements),
  kinds: readKinds(build().crowd),
};
writeFileSync(new URL('version-1-mass.crowd', import.meta.url), bytes);
writeFileSync(new URL('version-1-mass.json', import.meta.url), JSON.stringify(values));
