import { launchChromium, startVite } from '../../tests/support/browser.js';
import type { Section } from '../section.js';

export const chromium: Section = {
  name: 'chromium',
  title: 'our tick on cross in Chromium',
  async run({ report }) {
    const [browser, server] = await Promise.all([launchChromium(), startVite()]);
    try {
      const page = await browser.newPage();
      // Any file of the site will do: it gives the page its origin, and runs nothing that would compete.
      await page.goto(`${server.url}docs/pictures/formations.svg`);
      report.note('version', browser.version());
      for (const count of [1000, 10_000, 100_000]) {
        const tick = await page.evaluate(`import('/bench/inBrowser.ts').then(({ crossTick }) => crossTick(${count}))`);
        report.figure(`cross ${count}`, tick as number, 'ms');
      }
    } finally {
      await Promise.all([browser.close(), server.close()]);
    }
  },
};
