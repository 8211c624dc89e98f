import { defineConfig } from 'vitest/config';

/** As in src/cli/tuning.ts: compiling and collecting in the background would take the other worker's core. */
const ENGINE = [
  '--no-wasm-dynamic-tiering',
  '--no-wasm-tier-up',
  '--no-turbo-inlining',
  '--no-parallel-scavenge',
  '--min-semi-space-size=32',
  '--max-semi-space-size=32',
];

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/scratch.ts', 'test/cli/compile-first.ts', 'test/preview/say-if-skipped.ts'],
    setupFiles: ['test/support/seed.ts'],
    maxWorkers: '100%',
    // A worker loads and warms up the source once, so a test must put back what it changes in its process.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    server: { deps: { external: [/\/src\/.*\.ts$/] } },
    execArgv: ['--import', new URL('test/support/load-typescript.mjs', import.meta.url).href, ...ENGINE],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
