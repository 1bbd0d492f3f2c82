import { expect, it } from 'vitest';
import { OrderState } from '../../src/index.js';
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

it('paints roads and swamps, and erases them', async () => {
  const { page, drag } = demoPage;
  const cost = () => page.evaluate(() => demo.playing.crowd.findPath({ x: 1500, y: 220 }, { x: 1516, y: 220 }).cost);
  await demoPage.openPaused('frontier');
  for (const [tool, expected] of Object.entries({ Swamp: 64, Road: 10, Erase: 16 })) {
    await page.click(`[name=${tool}]`);
    await drag('left', [1400, 220], [1700, 220]);
    expect(await cost(), tool).toBeCloseTo(expected, 0);
  }
});

it("shows a selected agent's path, and when it will arrive", async () => {
  const { page, advance, drag } = demoPage;
  const path = () => page.evaluate(() => demo.playing.commander.markers.path);
  await demoPage.openPaused('frontier');
  await advance(1);
  await page.click('[name=Spawn]');
  await drag('left', [1300, 200]);
  await page.click('[name=Select]');
  await drag('left', [1372, 272]);
  expect(await demoPage.selected()).toHaveLength(1);
  await drag('right', [1580, 1410]);
  await demoPage.nextFrames();
  expect((await path()).length).toBeGreaterThan(2);
  const seconds = Number((await page.textContent('#status'))!.match(/Arrives in about (\d+) s/)![1]);
  await advance(seconds - 2);
  expect(await demoPage.orderStates()).toEqual([OrderState.moving]);
  await advance(4);
  await demoPage.nextFrames();
  expect(await demoPage.orderStates()).toEqual([OrderState.idle]);
  expect(await path()).toEqual([]);
  expect(await page.textContent('#status')).not.toContain('Arrives');
});

it('draws only the flow field of the selection while there is one', async () => {
  const { page } = demoPage;
  const colours = async () => {
    await demoPage.nextFrames();
    return page.evaluate(() => [...new Set(demo.stage.flow.arrows.map(({ color }: any) => color))]);
  };
  await demoPage.openPaused('frontier');
  await demoPage.drag('left', [40, 560], [330, 840]);
  await page.evaluate(() => (demo.playing.crowd.config.showFlowField = true));
  await demoPage.advance(3);
  expect(await colours()).toEqual([AGENT_COLOURS[0]]);
  await page.keyboard.press('Escape');
  expect((await colours()).length).toBeGreaterThan(1);
});
