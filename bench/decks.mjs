// Writes the decks that more than one benchmark measures.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { po } from 'gettext-parser';
import { scrollwork } from './measure.mjs';

const WORDS = 'ship sail oar mast coin toll levy fleet march siege harbour treaty ransom winter banner'.split(' ');
export const words = (count, seed = 0) =>
  Array.from({ length: count }, (_, at) => WORDS[(at * at + seed * 7 + at) % WORDS.length]).join(' ');
export const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
export const cards = (count) =>
  `id,name,cost,text\n${lines(count, (n) => `c${n},Card ${n},${n % 9},Pay ${n} and **take** ${words(12, n)}.`)}\n`;
export const run = (...args) => execFileSync(process.execPath, scrollwork(...args).slice(1), { stdio: 'ignore' });

export function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

const CATALOGUE = 'locales/de.po';

/** Writes a deck with this many strings, all translated. It gives the catalogue as it was before that. */
export function translate(deck, strings) {
  write(deck, { 'cards.yaml': 'cards: cards.csv\n', 'cards.csv': cards(strings / 2) });
  run('translate', 'de', deck);
  const untranslated = readFileSync(join(deck, CATALOGUE), 'utf8');
  const table = po.parse(untranslated);
  for (const entry of Object.values(table.translations).flatMap(Object.values))
    if (entry.msgid) entry.msgstr = [`${entry.msgid} ja`];
  write(deck, { [CATALOGUE]: po.compile(table) });
  return untranslated;
}

/** Writes a deck and a workbook that translates it. It gives the command that imports that, and what undoes a run. */
export function stringsToImport(deck, strings) {
  const untranslated = translate(deck, strings);
  run('translate', 'de', deck, '--export', join(deck, 'de.xlsx'));
  const reset = () => write(deck, { [CATALOGUE]: untranslated });
  return { args: ['translate', 'de', deck, '--import', join(deck, 'de.xlsx')], reset };
}
