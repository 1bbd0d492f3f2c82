import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const patience = { testTimeout: 120_000, hookTimeout: 120_000 };
/** These run against the packed package, which is built and installed once for them all. */
const PACKAGE_TESTS = ['tests/{package,docs}/**/*.test.ts'];
/** A page gets shared memory, and so threads, only with these. */
export const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** For the demo and the tests. The package is built by scripts/build-package.ts. */
export default defineConfig({
  // Relative links, so that the built site works from any folder.
  base: './',
  build: { outDir: 'dist-demo', rolldownOptions: { input: ['index.html', 'compare.html'] } },
  server: { headers: ISOLATION },
  preview: { headers: ISOLATION },
  optimizeDeps: { entries: ['*.html'] },
  test: {
    // The default leaves a core idle, which on a machine with two doubles the time.
    maxWorkers: Math.min(availableParallelism(), 8),
    projects: [
      { test: { name: 'source', include: ['tests/**/*.test.ts'], exclude: PACKAGE_TESTS, ...patience } },
      { test: { name: 'package', include: PACKAGE_TESTS, globalSetup: 'tests/package/install.ts', ...patience } },
    ],
  },
});
