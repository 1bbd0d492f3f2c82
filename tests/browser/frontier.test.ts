import { expect, it } from 'vitest';
import { AGENT_COLOURS } from '../../src/render/view/agentLayer.js';
import { DESKTOP, useDemoPage } from './demoPage.js';

declare const demo: any;

const demoPage = useDemoPage('corridor', DESKTOP);

/** In the page: runs the scene, and gives by team the rows at which agents cross the wall, going east and going west. */
function watchTheWall(seconds: number) {
  const { crowd, run } = demo.playing;
  const middle = 27 * 40;
  const teams: Int32Array = crowd.getAgentTeams();
  const crossings: Record<string, number[]> = {};
  for (let tick = 0; tick < 30 * seconds; tick++) {
    const before = crowd.getAgentPositions();
    run.update(1 / 30);
    crowd.simTick(1 / 30);
    const after = crowd.getAgentPositions();
    teams.forEach((team, index) => {
      const isEast = after[3 * index] > middle;
      if (isEast !== before[3 * index] > middle)
        (crossings[`${team} ${isEast ? 'east' : 'west'}`] ??= []).push(after[3 * index + 1] / 40);
    });
  }
  return crossings;
}

it('draws the terrain and each group’s field, and takes each company over the wall in its own way', async () => {
  const { page } = demoPage;
  await demoPage.openPaused('frontier');
  const pixels = await demoPage.pixels();
  const count = (matches: (red: number, green: number, blue: number) => boolean) =>
    pixels.filter(([red, green, blue]) => matches(red, green, blue)).length;
  expect(
    count((red, green, blue) => green > red + 15 && green > blue + 8),
    'swamp',
  ).toBeGreaterThan(5000);
  expect(
    count((...colour) => colour.join() === '214,158,46'),
    'gate',
  ).toBeGreaterThan(300);
  expect(
    count((...colour) => colour.join() === '183,148,244'),
    'link',
  ).toBeGreaterThan(100);
  expect(await page.evaluate(() => demo.playing.crowd.config.drawWalls)).toBe(false);

  await page.evaluate(() => (demo.playing.crowd.config.showFlowField = true));
  await demoPage.advance(3);
  await demoPage.nextFrames();
  const colours = await page.evaluate(() => [...new Set(demo.stage.flow.arrows.map(({ color }: any) => color))]);
  expect(colours).toEqual(expect.arrayContaining(AGENT_COLOURS.slice(0, 2)));

  const crossings = await page.evaluate(watchTheWall, 75);
  const [link, overWall, gate, gap] = [
    [4, 5],
    [8, 13],
    [14, 19],
    [27, 36],
  ];
  const ways = { '0 east': gate, '0 west': gate, '1 east': link, '1 west': gap, '2 east': gap, '4 east': overWall };
  for (const [who, [first, last]] of Object.entries(ways)) {
    expect(crossings[who], who).toBeDefined();
    expect(
      crossings[who].filter((row) => row < first || row > last),
      who,
    ).toEqual([]);
  }
});
