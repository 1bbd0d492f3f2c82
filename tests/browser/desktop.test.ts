import { DESKTOP, useDemoPage } from './demoPage.js';
import { playEveryScene } from './playEveryScene.js';

const demoPage = useDemoPage('corridor', DESKTOP);

playEveryScene(demoPage, {
  select: (from, to) => demoPage.drag('left', from, to),
  send: (goal) => demoPage.drag('right', goal),
});
