// Prints the font files that have been read after each text on the command line is checked as a card's text.
// It needs a process of its own, since a bundled font is read only once a process.
import { basename } from 'node:path';
import { check } from '../../src/engine/commands/check.ts';
import { MEMORY, testHost, writeFile } from '../support/host.ts';

const fonts = new Set();
function read(path, length) {
  if (path.endsWith('.ttf')) fonts.add(basename(path));
  return testHost.files.read(path, length);
}
const host = { ...testHost, files: { ...testHost.files, read } };

writeFile(`${MEMORY}/templates/cards/default.svg.hbs`, '<svg><textbox width="50">{{text}}</textbox></svg>');
for (const text of process.argv.slice(2)) {
  writeFile(`${MEMORY}/cards.yaml`, JSON.stringify({ cards: [{ name: 'A', text }] }));
  await check(host, { deck: MEMORY });
  console.log([...fonts].sort().join(' '));
}
