import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { SOURCE } from './test/support/source.ts';

/** As in src/apps/cli/tuning.ts: compiling and collecting in the background would take the other worker's core. */
const ENGINE = [
  '--no-wasm-dynamic-tiering',
  '--no-wasm-tier-up',
  '--no-allocation-site-pretenuring',
  ...(process.versions.node.startsWith('20.') ? ['--interrupt-budget=600000'] : []),
  '--no-flush-bytecode',
  '--single-threaded-gc',
  '--no-memory-reducer',
  '--initial-old-space-size=1024',
  '--min-semi-space-size=128',
  '--max-semi-space-size=128',
];

/** With no times from an earlier run, Vitest starts with the longest files, and these are short but slow. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isSlow = ({ moduleId }: TestSpecification) =>
      Number(/\/test\/(expansion|reference|browser)\//.test(moduleId));
    return (await super.sort(files)).sort((one, other) => isSlow(other) - isSlow(one));
  }
}

export default defineConfig({
  resolve: { alias: [{ find: /^(?:\.\.\/)+src\/(.*)\.ts$/, replacement: `${SOURCE}/$1.js` }] },
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: [
      'test/support/scratch.ts',
      'test/support/source.ts',
      'test/cli/compile-first.ts',
      'test/preview/say-if-skipped.ts',
    ],
    setupFiles: ['test/support/seed.ts', 'test/support/forget-memory.ts'],
    tags: [
      { name: 'journey', description: 'Drives an app in a browser. `npm run test:long` runs these.' },
      { name: 'everyday', description: 'A journey that `npm test` runs instead.' },
      { name: 'long', description: 'Takes seconds. `npm run test:long` runs these too.' },
    ],
    maxWorkers: '100%',
    sequence: { sequencer: SlowFirst },
    // A worker loads and warms up the source once, so a test must put back what it changes in its process.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // Node loads src/ by itself, so `vi.mock` does not reach it.
    server: { deps: { external: [/\/dist-test-\d+-source\//] } },
    execArgv: ENGINE,
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
