import type { Vector } from '../../../scenes/index.js';
import type { CrowdActor } from '../../index.js';
import { indicesOf, sendAgents } from './sendAgents.js';
import { areaOf, emptyGrid, paintDisc, spawnTeam } from './sketch.js';
import type { DemoScene } from './types.js';

const [COLS, ROWS] = [121, 85];
const MIDDLE = { x: 2420, y: 1700 };
const RULES = ['yield', 'block', 'ignore'] as const;
/** How far the armies walk to their battle lines. */
const ADVANCE = 550;

/** `back` is the distance from the middle of the field at the battle line, and `aside` from its axis. */
const REGIMENTS = [
  { radius: 15, speed: 100, count: 144, shape: 'box', back: 520, aside: [-620, 0, 620] },
  { radius: 9, speed: 130, count: 121, shape: 'blob', back: 1050, aside: [-650, 650] },
  { radius: 24, speed: 170, count: 36, shape: 'wedge', back: 620, aside: [-1250, 1250] },
  { radius: 45, speed: 80, count: 9, shape: 'box', back: 1100, aside: [0] },
] as const;

function square(centre: Vector, count: number, spacing: number): Vector[] {
  const side = Math.sqrt(count);
  return Array.from({ length: count }, (_, index) => ({
    x: centre.x + ((index % side) - (side - 1) / 2) * spacing,
    y: centre.y + (Math.floor(index / side) - (side - 1) / 2) * spacing,
  }));
}

/** Spawns an army. Returns the function that sends it to its line on the west (-1) or east (1) of the field. */
function muster(crowd: CrowdActor, team: number, home: number): (side: number) => void {
  const regiments = REGIMENTS.flatMap(({ radius, speed, count, shape, back, aside }) =>
    aside.map((offset) => {
      const y = MIDDLE.y + offset;
      const members = spawnTeam(crowd, square({ x: MIDDLE.x + home * (back + ADVANCE), y }, count, 2.4 * radius), team);
      crowd.setAgentsRadius(members, radius);
      crowd.setAgentsSpeed(members, speed);
      return { ids: crowd.getAgentsIds(members), shape, back, y };
    }),
  );
  return (side) => {
    for (const { ids, shape, back, y } of regiments) {
      sendAgents(
        crowd,
        indicesOf(crowd, ids),
        { x: MIDDLE.x + side * back, y },
        { shape, facing: side < 0 ? 0 : Math.PI },
      );
    }
  };
}

export const armies: DemoScene = {
  id: 'armies',
  title: 'Two armies',
  group: 'Showcase',
  description: 'Four sizes of unit; the large push the small. Queue waypoints, drag a facing, or make a line hold.',
  overrides: {
    speed: 'Each regiment has its own speed. This reaches only agents that you spawn.',
    radius: 'Each regiment has its own size. This reaches only agents that you spawn.',
    formationShape: 'Each regiment charges in a shape of its own. This shapes only your orders.',
  },
  setUp({ crowd, takeBackCommand }) {
    const grid = emptyGrid(COLS, ROWS);
    const boulders = { x: [60, 60, 57, 63, 22, 98], y: [19, 65, 3, 81, 4, 80], radius: [2.5, 2.5, 3.2, 3.2, 2.5, 2.5] };
    boulders.radius.forEach((radius, at) => paintDisc(grid, true, { x: boulders.x[at], y: boulders.y[at] }, radius));
    crowd.addWallGrid(grid, { border: true });

    const [sendBlue, sendRed] = [muster(crowd, 0, -1), muster(crowd, 1, 1)];
    let blueSide = 1;
    const swapSides = (): void => {
      takeBackCommand();
      blueSide = -blueSide;
      sendBlue(blueSide);
      sendRed(-blueSide);
    };
    swapSides();
    return {
      view: areaOf(grid),
      actions: [{ code: 'KeyC', name: 'Charge', tip: 'Send the armies through each other', run: swapSides }],
      choices: [
        {
          label: 'The armies',
          options: ['Give way to each other', 'Block each other', 'Pass through each other'],
          selected: 0,
          choose: (rule) => crowd.setTeamRule(0, 1, RULES[rule]),
        },
      ],
    };
  },
};
