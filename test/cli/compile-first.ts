import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Compiles the command once for the tests that run it as a process. They find it with `inject('cli')`. */
export default function compileFirst(project) {
  const root = fileURLToPath(new URL('../..', import.meta.url));
  // A folder of this run's own, so that a build or another run is never left without its files.
  const folder = `${root}dist-test-${process.pid}`;
  const flags = process.env.SCROLLWORK_QUICK ? ['--quick'] : [];
  execFileSync(process.execPath, ['scripts/compile.mjs', folder, ...flags], { cwd: root, stdio: 'inherit' });
  project.provide('cli', `${folder}/cli.js`);
  return () => rmSync(folder, { recursive: true, force: true });
}
