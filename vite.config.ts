import { defineConfig } from 'vitest/config';

const patience = { testTimeout: 120_000, hookTimeout: 120_000 };
/** These run against the packed package, which is built and installed once for them all. */
const PACKAGE_TESTS = ['tests/{package,docs}/**/*.test.ts'];

/** For the demo and the tests. The package is built by scripts/build-package.ts. */
export default defineConfig({
  build: { outDir: 'dist-demo' },
  optimizeDeps: { entries: ['*.html'] },
  test: {
    projects: [
      { test: { name: 'source', include: ['tests/**/*.test.ts'], exclude: PACKAGE_TESTS, ...patience } },
      { test: { name: 'package', include: PACKAGE_TESTS, globalSetup: 'tests/package/install.ts', ...patience } },
    ],
  },
});
