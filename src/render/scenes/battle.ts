import { tilesBetween } from '../../../scenes/index.js';
import type { CrowdActor } from '../../index.js';
import { Melee } from './melee.js';
import { areaOf, emptyGrid, paintBox, spawnTeam } from './sketch.js';
import type { DemoScene } from './types.js';

const [COLS, ROWS] = [64, 48];
const MIDDLE = { x: 1280, y: 960 };
const [BLUE, RED] = [0, 1];
/** A box that the player orders is this many times as wide as it is deep. */
const BREADTH = 2.5;

const FOOT = { radius: 15, speed: 80, range: 8, health: 100, damage: 10, columns: 10, ranks: 4 };
const ARCHERS = { radius: 11, speed: 80, range: 220, health: 40, damage: 2, columns: 14, ranks: 2 };
const HORSE = { radius: 22, speed: 110, range: 8, health: 260, damage: 22, columns: 4, ranks: 3 };

/** `back` is how far from the middle of the field a regiment starts, and `aside` how far from its axis. */
const REGIMENTS = [
  ...[-400, 0, 400].map((aside) => ({ sort: FOOT, back: 960, aside })),
  ...[-200, 200].map((aside) => ({ sort: ARCHERS, back: 1130, aside })),
  ...[-780, 780].map((aside) => ({ sort: HORSE, back: 1130, aside })),
];

/** Spawns an army in the west (-1) or the east (1), and marches each regiment across the field. */
function muster(crowd: CrowdActor, melee: Melee, team: number, home: number): void {
  for (const { sort, back, aside } of REGIMENTS) {
    const { radius, speed, columns, ranks } = sort;
    const spacing = 2 * radius * crowd.config.slotSpacing;
    const places = tilesBetween(0, 0, ranks - 1, columns - 1).map(({ x, y }) => ({
      x: MIDDLE.x + home * back + (x - (ranks - 1) / 2) * spacing,
      y: MIDDLE.y + aside + (y - (columns - 1) / 2) * spacing,
    }));
    const members = spawnTeam(crowd, places, team);
    crowd.setAgentsRadius(members, radius);
    crowd.setAgentsSpeed(members, speed);
    melee.arm(members, sort);
    const goal = { x: MIDDLE.x - home * (1400 - back), y: MIDDLE.y + aside };
    crowd.setAgentsTarget(members, goal, { shape: { columns }, keepRanks: true });
  }
}

function describeBattle(crowd: CrowdActor, melee: Melee): string {
  const teams = crowd.getAgentTeams();
  const [blue, red] = [BLUE, RED].map((side) => teams.filter((team) => team === side).length);
  if (blue > 0 !== red > 0) return `${blue > 0 ? 'Blue' : 'Red'} wins, with ${blue + red} left`;
  return `Blue ${blue} · Red ${red} · ${melee.findBlows().length} fighting`;
}

export const battle: DemoScene = {
  id: 'battle',
  title: 'A battle of regiments',
  group: 'Showcase',
  description:
    'Foot, archers and horse march in ranks, and break them to fight. Select a regiment and send it round a flank.',
  overrides: {
    speed: 'Each regiment has its own speed. This reaches only agents that you spawn.',
    radius: 'Each regiment has its own size. This reaches only agents that you spawn.',
    formationShape: 'Each regiment advances in ranks of its own. This shapes only your orders.',
  },
  setUp({ crowd, commanded, notify }) {
    const grid = emptyGrid(COLS, ROWS);
    // A house in the way of each army, which its horse has to flow round.
    paintBox(grid, true, { x: 14, y: 4 }, 2, 2);
    paintBox(grid, true, { x: 48, y: 42 }, 2, 2);
    crowd.addWallGrid(grid, { border: true });
    crowd.config.formationShape = 'box';
    crowd.setTeamRule(BLUE, RED, 'block');

    const melee = new Melee(crowd, commanded, FOOT);
    muster(crowd, melee, BLUE, -1);
    muster(crowd, melee, RED, 1);
    return {
      view: areaOf(grid),
      choices: [
        {
          label: 'Those you send',
          options: ['Fight on the way', 'Run, or retreat'],
          selected: 0,
          choose(option) {
            melee.fightsOnTheWay = option === 0;
            if (!melee.fightsOnTheWay) notify('Now send them. They will break ranks, and fight nobody on the way.');
          },
        },
      ],
      orderOptions: (count) => ({
        // A regiment waits for those who are held up, so in a fight it would only crawl away.
        keepRanks: melee.fightsOnTheWay,
        ...(crowd.config.formationShape === 'box' && { shape: { columns: Math.ceil(Math.sqrt(BREADTH * count)) } }),
      }),
      update: (dt) => melee.update(dt),
      draw: (graphics, pixel) => melee.draw(graphics, pixel),
      status: () => describeBattle(crowd, melee),
    };
  },
};
