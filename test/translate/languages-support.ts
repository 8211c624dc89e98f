import { join } from 'node:path';
import { expect } from 'vitest';
import { Problems, SourceText } from '../../src/engine/base/problems.ts';
import { editionIn } from '../../src/engine/commands/open/edition.ts';
import { openProject } from '../../src/engine/commands/open/project.ts';
import { readPo, writePo } from '../../src/engine/formats/po.ts';
import { pluralFormsOf } from '../../src/engine/model/translation/strings.ts';
import { WORDS } from '../../src/engine/model/translation/words.ts';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes, readText, testHost, writeFile } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { FACE, svg } from '../template/support.ts';

/** A deck of one card, unless `deck` has others. */
export const tinyDeck = ({ card = {}, deck = {}, face = '', files = {} } = {}) =>
  memoryDeck({
    'cards.yaml': JSON.stringify({ title: 'Mills', cards: [{ id: 'mill', name: 'Mill', ...card }], ...deck }, null, 1),
    ...(face && { [FACE]: svg(face) }),
    ...files,
  });

const poPath = (folder, language) => join(folder, `locales/${language}.po`);
const catalogueOf = (folder, language) => readPo(new SourceText('', readText(poPath(folder, language))));

const allForms = (language) =>
  `{players, plural, ${pluralFormsOf(language)
    .map((form) => `${form} {# P}`)
    .join(' ')}}`;

/** Writes a catalogue, and gives its entries. A source text that `words` lacks is its own translation. */
export async function translated(folder, language, words = {}) {
  const { status, stderr } = await scrollwork('translate', language, folder);
  expect(status, stderr).toBe(0);
  const catalogue = catalogueOf(folder, language);
  expect(catalogue.entries.map(({ source }) => source)).toEqual(expect.arrayContaining(Object.keys(words)));
  const given = {
    [WORDS.players]: allForms(language),
    [WORDS.count]: allForms(language).replace('players', 'count'),
    ...words,
  };
  const entries = catalogue.entries.map((entry) => ({ ...entry, translation: given[entry.source] ?? entry.source }));
  writeFile(poPath(folder, language), writePo({ ...catalogue, entries }));
  return entries;
}

export const poLine = (folder, language, text) =>
  readText(poPath(folder, language))
    .split('\n')
    .findIndex((line) => line.includes(text)) + 1;

export const pdfOf = (folder, language, name = 'cards-a4') =>
  readPdf(readBytes(join(folder, 'output', language, `${name}.pdf`)));

export const textOf = ({ pages }) =>
  pages
    .map(({ text }) => text)
    .join(' ')
    .replace(/\s+/g, ' ');

export async function built(folder, language, name = 'cards-a4', ...flags) {
  const { status, stderr } = await scrollwork('build', folder, '--lang', language, ...flags);
  expect(status, stderr).toBe(0);
  return pdfOf(folder, language, name);
}

export async function editionOf(folder, language) {
  const problems = new Problems();
  return editionIn(await openProject(testHost, { deck: folder }, problems), language, problems);
}
