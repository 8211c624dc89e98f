// Runs in a worker in Chromium. It is sent a deck and a command, and answers with the result and the files written.

import { unzipSync, zipSync } from 'fflate';
import { plainDiagnostic } from '../../src/engine/base/problems.ts';
import { build } from '../../src/engine/commands/build.ts';
import { check } from '../../src/engine/commands/check.ts';
import { diff } from '../../src/engine/commands/diff.ts';
import { exportDeck } from '../../src/engine/commands/export.ts';
import { translate } from '../../src/engine/commands/translate.ts';
import { browserHost } from '../../src/hosts/browser/index.ts';
import { MemoryFiles } from '../../src/hosts/browser/memory-files.ts';

const COMMANDS = { build, check, diff, exportDeck, translate };
const files = new MemoryFiles();
let host;

const filesIn = (folder) =>
  files
    .list(folder)
    .flatMap(({ name, kind }) => (kind === 'folder' ? filesIn(`${folder}/${name}`) : `${folder}/${name}`));

self.onmessage = async ({ data: { shipped, zip, command, options } }) => {
  try {
    host ??= browserHost(files, shipped);
    files.remove(options.deck);
    const given = unzipSync(zip);
    for (const [path, content] of Object.entries(given)) files.write(`${options.deck}/${path}`, content);
    const { ok, diagnostics, notes } = await COMMANDS[command](host, options);
    const written = filesIn(options.deck)
      .map((path) => [path.slice(options.deck.length + 1), files.read(path)])
      .filter(([path]) => !given[path]);
    const result = { ok, diagnostics: diagnostics.map(plainDiagnostic), notes };
    postMessage({ result, zip: zipSync(Object.fromEntries(written), { level: 0 }) });
  } catch (error) {
    postMessage({ error: `${error.message}\n${error.hint ?? error.stack}` });
  }
};
postMessage('ready');
