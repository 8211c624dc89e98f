// Records the uses from a compiled copy of the release: node test/released/record.mjs PATH/TO/ITS/dist

import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { observe, USES } from './uses.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));
const dist = resolve(process.argv[2]);
const run = (cwd, args) => spawnSync(process.execPath, [join(dist, 'cli.js'), ...args], { cwd, encoding: 'utf8' });
const recorded = {};
for (const name of Object.keys(USES)) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'scrollwork-')));
  cpSync(join(here, 'stored'), folder, { recursive: true });
  recorded[name] = await observe(name, { dist, folder, run });
  rmSync(folder, { recursive: true });
}
const path = join(here, 'recorded.json');
writeFileSync(path, JSON.stringify(recorded));
execFileSync(process.execPath, [join(here, '../../node_modules/@biomejs/biome/bin/biome'), 'format', '--write', path]);
