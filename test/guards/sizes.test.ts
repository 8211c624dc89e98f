// @module-tag long
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { LIMITS } from '../../src/engine/base/limits.ts';
import { makeDeck } from '../support/deck.ts';
import { CARD, expectRefusal, FACE, face, icon, lines, smallDeck, svg, words } from './support.ts';

const tenOf = (text, between = '') => Array(10).fill(text).join(between);
const aliases = `a0: &a0 [x]\n${lines(12, (n) => `a${n + 1}: &a${n + 1} [${tenOf(`*a${n}`, ', ')}]`)}\n`;
const indented = (text) => text.replace(/^(?=.)/gm, '    ');
const entities = `<!DOCTYPE svg [<!ENTITY e0 "ha">${lines(12, (n) => `<!ENTITY e${n + 1} "${tenOf(`&e${n};`)}">`)}]>`;
const uses = (leaf) =>
  `<defs><g id="u0">${leaf}</g>${lines(12, (n) => `<g id="u${n + 1}">${tenOf(`<use href="#u${n}"/>`)}</g>`)}</defs><use href="#u12"/>`;
const partial = (name, text) => ({ [`templates/partials/${name}.svg.hbs`]: text });
const doubling = (leaf) =>
  Object.assign(
    partial('p0', leaf),
    ...Array.from({ length: 12 }, (_, n) => partial(`p${n + 1}`, tenOf(`{{> p${n}}}`))),
  );
const loops = (depth, body) => `${'{{#each (range 1 1000)}}'.repeat(depth)}${body}${'{{/each}}'.repeat(depth)}`;
const growing = `${CARD}    f0: ha\n${lines(12, (n) => `    f${n + 1}: "${tenOf(`{f${n}}`)}"`)}\n`;
const RECT = '<rect width="1" height="1"/>';

test.each([
  ['a count of a billion', { 'cards.yaml': `${CARD}    count: 1000000000` }],
  ['a count of a billion in a spreadsheet', { 'cards.yaml': 'cards: a.csv', 'a.csv': 'name,count\nOne,1000000000' }],
  ['counts that add up', { 'cards.yaml': `cards:\n${lines(3, (n) => `  - { name: C${n}, count: 50000 }`)}` }],
  ['nested aliases', { 'cards.yaml': CARD + indented(aliases) }],
  [
    'nested aliases in the rules',
    { 'cards.yaml': `rules: r.yaml\n${CARD}`, 'r.yaml': `values:\n${indented(aliases)}` },
  ],
  ['an alias inside itself', { 'cards.yaml': `${CARD}    a: &a [*a]` }],
  ['a partial that includes itself', { ...face('{{> a}}'), ...partial('a', '{{> a}}{{> a}}') }],
  ['partials that include each other', { ...face('{{> a}}'), ...partial('a', '{{> b}}'), ...partial('b', '{{> a}}') }],
  ['an inline partial that includes itself', face('{{#*inline "a"}}{{> a}}{{/inline}}{{> a}}')],
  ['exponential partials', { ...face('{{> p12}}'), ...doubling(RECT) }],
  ['exponential empty partials', { ...face('{{> p12}}'), ...doubling('') }],
  ['loops in loops', face(loops(4, ''))],
  ['a loop that makes large ranges', words(loops(2, '{{#if (range 1 9000)}}{{/if}}'))],
  ['a loop around much markup', face(loops(1, RECT.repeat(30_000)))],
  [
    'a loop around a long value',
    { 'cards.yaml': `${CARD}    text: ${'ab '.repeat(100_000)}`, ...words(loops(1, '{{@root.text}}')) },
  ],
  ['a <use> bomb', face(uses(RECT))],
  ['a <use> bomb of nothing', face(uses(''))],
  ['a <use> bomb of text', face(uses(`<text>${'ab '.repeat(3000)}</text>`))],
  ['a <use> bomb in an icon', icon(svg(uses(RECT)))],
  ['a <use> bomb behind a filter', icon(svg(`<filter id="f"/><g filter="url(#f)">${uses(RECT)}</g>`))],
  [
    'a <use> bomb in a pattern',
    icon(svg(`<pattern id="p">${uses(RECT)}</pattern><rect width="9" height="9" fill="url(#p)"/>`)),
  ],
  ['a drawing that links to itself', icon(svg('<image href="own.svg"/>'))],
  [
    'drawings that link to one another tenfold',
    Object.assign(
      face('<image href="a8.svg" width="9"/>'),
      { 'a0.svg': svg(RECT) },
      ...Array.from({ length: 8 }, (_, n) => ({ [`a${n + 1}.svg`]: svg(tenOf(`<image href="a${n}.svg"/>`)) })),
    ),
  ],
  ['blocks nested without end', face('{{#if name}}'.repeat(20_000) + '{{/if}}'.repeat(20_000))],
  ['elements nested without end', face('<g>'.repeat(20_000) + '</g>'.repeat(20_000))],
  ['a huge text', { 'cards.yaml': `${CARD}    text: ${'a '.repeat(LIMITS.textLength)}` }],
  ['a huge text in a template', words('a '.repeat(LIMITS.textLength))],
  ['exponential placeholders', { 'cards.yaml': `${growing}    text: "{f12}"`, ...words('{{text}}') }],
  ['a rulebook with loops in loops', { 'rulebook.md': loops(4, 'a\n\n') }],
  ['a rulebook with a loop around much text', { 'rulebook.md': loops(1, 'some words\n\n'.repeat(50_000)) }],
  ['a rulebook with a partial that includes itself', { 'rulebook.md': '{{#*inline "a"}}{{> a}}{{/inline}}{{> a}}' }],
  ['a rulebook with exponential partials', { 'rulebook.md': '{{> p12}}', ...doubling('a') }],
  [
    'a rulebook with exponential placeholders',
    { 'cards.yaml': growing, ...face(''), 'rulebook.md': '{{cards.one.f12}}' },
  ],
  ['a rulebook with a huge paragraph', { 'rulebook.md': 'a '.repeat(LIMITS.textLength) }],
  ['a chart with a <use> bomb', { 'templates/charts/a.svg.hbs': `<svg width="100">${uses(RECT)}</svg>` }],
])('%s is over a limit', (_name, files) => expectRefusal(smallDeck(files), 'over-limit'));

test.each([
  ['a placeholder of itself', { 'cards.yaml': `${CARD}    text: "{text}"` }, 'bad-placeholder'],
  [
    'placeholders of each other',
    { 'cards.yaml': `${CARD}    text: "{flavor}"\n    flavor: "{cards.one.text}"` },
    'bad-placeholder',
  ],
  ['lists nested without end', { 'cards.yaml': `${CARD}    a: ${'['.repeat(20_000)}${']'.repeat(20_000)}` }, 'syntax'],
  ['a parameter that doubles', { ...face('{{> a s="x"}}'), ...partial('a', '{{> a s=(concat s s)}}') }, 'bad-argument'],
  [
    'a list that doubles',
    {
      ...words('{{> a s=1 n=0}}'),
      ...partial('a', '{{#if (lt n 40)}}{{> a s=(list s s) n=(add n 1)}}{{else}}{{s}}{{/if}}'),
    },
    'bad-argument',
  ],
  ['a huge range', face('{{#each (range 1 1000000000)}}{{/each}}'), 'bad-argument'],
  ['a range of tiny steps', face('{{#each (range 0 1 0.000000001)}}{{/each}}'), 'bad-argument'],
  ['a rulebook with a huge range', { 'rulebook.md': '{{#each (range 1 1000000000)}}a{{/each}}' }, 'bad-argument'],
  ['a billion dice', words('{{ways "1000000000d6" 7}}'), 'bad-argument'],
  ['a card a kilometre wide', { 'cards.yaml': `size: 1000000x100mm\n${CARD}` }, 'wrong-kind'],
  ['entities in a template', { [FACE]: entities + svg('<text>&e12;</text>') }, 'unsupported-svg'],
  ['nested entities in an icon', icon(entities + svg('<text>&e12;</text>')), 'unsupported-svg'],
  [
    'one entity a great many times',
    icon(`<!DOCTYPE svg [<!ENTITY a "${'a'.repeat(500)}">]>${svg(`<desc>${'&a;'.repeat(200_000)}</desc>`)}`),
    'over-limit',
  ],
])('%s is refused', (_name, files, code) => expectRefusal(smallDeck(files), code));

test.each([
  ['cards.yaml', LIMITS.dataBytes],
  [FACE, LIMITS.dataBytes],
  ['rulebook.md', LIMITS.dataBytes],
  ['templates/icons/own.svg', LIMITS.dataBytes],
  ['fonts/big.ttf', LIMITS.fileBytes],
])('a %s that is too large is not read', (path, limit) => {
  const folder = smallDeck({ ...icon(svg('')), [path]: '' }, makeDeck);
  truncateSync(join(folder, path), limit + 1);
  return expectRefusal(folder, 'over-limit');
});
