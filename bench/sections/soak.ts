import { getHeapCodeStatistics } from 'node:v8';
import { seededRandom } from '../../scenes/index.js';
import { CrowdActor, HordeMovement, type Snapshot } from '../../src/index.js';
import { liveBytes } from '../heap.js';
import type { Section } from '../section.js';

const TICKS_A_SECOND = 20;
const WALKERS = 30;
const HORDE = 40;
/** Half the side of the field. */
const REACH = 1200;
const WARM_MINUTES = 15;
const MINUTES = 60;

interface Soak {
  /** What has happened so far, to show that the game is really played. */
  readonly counts: Record<'arrivals' | 'deaths' | 'crossings' | 'rewinds', number>;
  play(minutes: number): void;
}

/** A small game in which everything comes and goes: orders, holds, walls, gates, areas, links and a horde, with rollbacks. */
function startSoak(): Soak {
  const crowd = new CrowdActor({ speed: 200, maxFlowFieldBytes: 1 << 20 });
  const random = seededRandom(1);
  const anywhere = () => ({ x: random.integer(-REACH, REACH), y: random.integer(-REACH, REACH) });
  const plot = () => ({ ...anywhere(), width: random.integer(40, 200), height: random.integer(40, 200) });
  const counts = { arrivals: 0, deaths: 0, crossings: 0, rewinds: 0 };
  const horde = crowd.defineKind({ movement: new HordeMovement(), speed: 150 });
  const walkers = Array.from(crowd.spawnAgentGrid({ x: 0, y: 0 }, WALKERS / 5, 5, 40));
  crowd.setAgentsTeam({ ids: walkers.slice(0, 10) }, 1);
  crowd.on('agentsReachedGoal', (indices) => void (counts.arrivals += indices.length));
  let snapshot: Snapshot | undefined;
  let ticks = 0;
  let player = { x: 0, y: 0 };

  function tick(): void {
    const angle = ticks++ / 200;
    player = { x: 800 * Math.cos(angle), y: 800 * Math.sin(angle) };
    crowd.setPlayers([{ position: player }]);
    crowd.simTick(1 / TICKS_A_SECOND);
  }

  function build(): void {
    const standing = [crowd.getObstacleRemovers(), crowd.getAreaRemovers(), crowd.getLinkRemovers()];
    for (const removers of standing) if (removers.length > 4) removers[0]();
    crowd.addObstacle(plot(), random.next() < 0.2 ? { openTo: { teams: [1] } } : {});
    const row = random.integer(-20, 20);
    if (random.next() < 0.5) crowd.addWallTile(10, row);
    else crowd.removeWallTile(10, row);
    if (random.next() < 0.1) crowd.addArea(plot(), { speed: 0.3 + random.next() });
    if (random.next() < 0.1) crowd.addLink({ from: anywhere(), to: anywhere(), seconds: 1 });
  }

  function fight(): void {
    const caught = crowd.getAgentsInRadius(player, 100).filter((index) => crowd.getAgentKinds([index])[0] === horde);
    counts.deaths += caught.length;
    counts.crossings += crowd.getAgentLinks().filter((tag) => tag >= 0).length;
    crowd.removeAgents(caught);
    if (crowd.getAgentCount() < WALKERS + HORDE) crowd.spawnAgents([-REACH, anywhere().y, 0], horde);
  }

  function playSecond(second: number): void {
    if (second % 4 === 0) {
      const first = 10 * random.integer(0, 2);
      crowd.setAgentsTarget({ ids: walkers.slice(first, first + 10) }, anywhere());
      crowd.setAgentsHold({ ids: [random.pick(walkers)] }, true);
    }
    snapshot = crowd.snapshot(snapshot);
    for (let half = 0; half < 2; half++) {
      build();
      for (let k = 0; k < TICKS_A_SECOND / 2; k++) tick();
      fight();
      if (half > 0 || second % 5 > 0) continue;
      crowd.rewind(snapshot);
      counts.rewinds++;
      for (let k = 0; k < TICKS_A_SECOND / 2; k++) tick();
    }
    if (second % 60 === 0) crowd.load(crowd.save());
  }

  return {
    counts,
    play(minutes) {
      for (let second = 0; second < 60 * minutes; second++) playSecond(second);
    },
  };
}

/** Without the machine code that V8 goes on making for rare paths, for hours. */
async function dataBytes(): Promise<number> {
  return (await liveBytes()) - getHeapCodeStatistics().code_and_metadata_size;
}

export const soak: Section = {
  name: 'soak',
  title: 'memory over an hour of wall edits, links, a horde and rollbacks',
  onRequest: true,
  async run({ report }) {
    const game = startSoak();
    game.play(WARM_MINUTES);
    const warm = await dataBytes();
    for (let minutes = 15; minutes <= MINUTES; minutes += 15) {
      game.play(15);
      // A leak of 150 bytes for each obstacle that came and went would be more by the end.
      report.atMost(`growth after ${minutes} more minutes`, ((await dataBytes()) - warm) / 1024, 1024, 'KiB');
    }
    for (const [name, count] of Object.entries(game.counts)) report.atLeast(name, count, 100);
  },
};
