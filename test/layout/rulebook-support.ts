import { join } from 'node:path';
import { expect } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const FILES = {
  'cards.yaml': 'title: Harbour\ncards:\n  - { name: Lighthouse, cost: 3 }\n  - { name: Market, cost: 0 }\n',
  'templates/cards/default.svg.hbs': '<svg><rect width="9" height="9"/></svg>',
  'templates/rulebook/cover.svg.hbs': '<svg/>',
  'templates/rulebook/page.svg.hbs': '<svg/>',
};

export const MIDDLE = 105;

export const prose = (sentences) => 'The boats come in with the tide and leave with it. '.repeat(sentences);

const deckWith = (markdown, files = {}) => memoryDeck({ ...FILES, ...files, 'rulebook.md': markdown });

export const problemsIn = (markdown, files = {}) => diagnosticsOf(deckWith(markdown, files));

/** Builds a rulebook with no cover or running heads, and reads it back. */
export async function typeset(markdown, files = {}, language = 'en', ...flags) {
  const deck = deckWith(markdown, files);
  const { stderr } = await scrollwork('build', deck, '--out', join(deck, 'out'), ...flags);
  expect(stderr).toBe('');
  const bytes = (name = 'rulebook-a4.pdf') => readBytes(join(deck, 'out', language, name));
  const { pages } = await readPdf(bytes());
  const text = pages.map((page) => page.text.replace(/\s+/g, ' ')).join(' ');
  /** Each place where some words are, in the order of reading. */
  const all = (words) =>
    pages.flatMap(({ items }, index) =>
      items.flatMap((item) => (item.text.includes(words) ? { ...item, page: index + 1 } : [])),
    );
  return { bytes, pages, text, all, at: (words) => all(words).at(-1) };
}
