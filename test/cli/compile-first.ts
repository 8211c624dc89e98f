import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Compiles the command once for the tests that run it as a process. They find it with `inject('cli')`. */
export default function compileFirst(project) {
  const root = fileURLToPath(new URL('../..', import.meta.url));
  // A folder of this run's own, so that a build or another run is never left without its files.
  const folder = `${root}dist-test-${process.pid}`;
  const flags = process.env.SCROLLWORK_QUICK ? ['--quick'] : [];
  // Installing has compiled already. A quick compile, which has no single file, does not count.
  if (existsSync(`${root}dist/studio.html`))
    cpSync(`${root}dist`, folder, { recursive: true, preserveTimestamps: true });
  execFileSync(process.execPath, ['scripts/compile.mjs', folder, '--if-stale', ...flags], {
    cwd: root,
    stdio: 'inherit',
  });
  project.provide('cli', `${folder}/cli.js`);
  return () => rmSync(folder, { recursive: true, force: true });
}
