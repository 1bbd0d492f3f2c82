import { defineConfig } from 'vitest/config';

/** `--mode package` builds the library into dist; any other mode serves or builds the demo. */
export default defineConfig(({ mode }) => ({
  build:
    mode === 'package'
      ? {
          target: 'es2022',
          minify: false,
          copyPublicDir: false,
          lib: {
            entry: { index: 'src/index.ts', 'maps/index': 'src/maps/index.ts', 'debug/index': 'src/debug/index.ts' },
            formats: ['es'],
          },
          rolldownOptions: { external: ['bitecs'] },
        }
      : { outDir: 'dist-demo' },
  test: { include: ['tests/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
}));
