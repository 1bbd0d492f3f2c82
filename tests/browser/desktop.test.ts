import { expect, it } from 'vitest';
import { OrderState } from '../../src/index.js';
import { DESKTOP, useDemoPage } from './demoPage.js';
import { playEveryScene } from './playEveryScene.js';

const demoPage = useDemoPage('corridor', DESKTOP);

playEveryScene(demoPage, {
  select: (from, to) => demoPage.drag('left', from, to),
  send: (goal) => demoPage.drag('right', goal),
});

it('pulls a regiment out of the fight once those who are sent are set to retreat', async () => {
  const { page, advance, agents, drag, selected } = demoPage;
  await demoPage.openPaused('battle');
  await drag('left', [240, 790], [400, 1130]);
  await advance(17);
  expect(await demoPage.orderStates()).toContain(OrderState.engaged);
  await page.selectOption('#choices select', 'Run, or retreat');
  expect(await page.textContent('#notice')).toContain('Now send them');
  await drag('right', [300, 960]);
  await advance(2);
  expect(await demoPage.orderStates()).toEqual([OrderState.moving]);
  await advance(14);
  const [regiment, all] = [await selected(), await agents()];
  expect(regiment.filter((index) => all[index].x < 600).length).toBeGreaterThan(20);
});

it('marches a regiment that the player sends in ranks, and has the armies fight', async () => {
  const { page, advance, agents, drag } = demoPage;
  await demoPage.openPaused('battle');
  await drag('left', [240, 790], [400, 1130]);
  const regiment = await demoPage.selected();
  expect(regiment).toHaveLength(40);
  await drag('right', [1200, 960]);
  await advance(6);
  const xs = (await agents()).filter((_, index) => regiment.includes(index)).map(({ x }) => x);
  expect(Math.min(...xs)).toBeGreaterThan(600);
  expect(Math.max(...xs) - Math.min(...xs), 'the depth of four ranks').toBeLessThan(120);

  await advance(12);
  expect(Number((await page.textContent('#status'))!.match(/(\d+) fighting/)![1])).toBeGreaterThan(60);
  await advance(5);
  expect((await agents()).length).toBeLessThan(390);
});
