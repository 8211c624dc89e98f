// Lets `npm start` and `npm test` be the first commands that are typed in a fresh clone.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const isInstalled = (name) => existsSync(`node_modules/${name}/package.json`);

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.error('Installing what Scrollwork needs. This is done once.');
  // What npm prints goes to standard error, so that it stays out of `npm start -- --json`.
  const install = [process.env.npm_execpath, 'ci', '--include=dev', '--no-audit', '--no-fund'];
  process.exitCode = spawnSync(process.execPath, install, { stdio: ['ignore', 2, 2] }).status ?? 1;
}
