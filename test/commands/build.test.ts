import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { diagnosticsOf, memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { exists, namesIn, readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const CARDS =
  'cards:\n  - { name: Axe, count: 2, cost: 0, reach: 007 }\n  - { name: Bow }\n  - { name: Cog, count: 0 }\n';
const BACK = { 'templates/backs/default.svg.hbs': '<svg><textbox x="5" y="5">Behind {{name}}</textbox></svg>' };

const written = (deck) => namesIn(join(deck, 'output/en')).sort();
const pagesOf = async (deck, name) => (await readPdf(readBytes(join(deck, 'output/en', name)))).pages;
const wordsOn = ({ text }) => text.match(/(Behind )?(Axe|Bow|Cog)/g);

describe('build', () => {
  it('gives a deck with no templates a face that shows its fields, and no backs', async () => {
    const deck = memoryDeck({ 'cards.yaml': CARDS });
    expect(await scrollwork('build', deck)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('3 cards on 1 sheet'),
    });
    const pages = await pagesOf(deck, 'cards-a4.pdf');
    expect(pages.map(wordsOn)).toEqual([['Axe', 'Axe', 'Bow']]);
    expect(pages[0].text).toMatch(/0\s+Axe\s+Reach\s+007/);
    expect(pages[0].text).not.toContain('game-icons');
  });

  it('gives each part of the deck a file of its own', async () => {
    const deck = memoryDeck({ 'cards.yaml': CARDS, ...BACK });
    await scrollwork('build', deck, '--only', 'bow');
    await scrollwork('build', deck, '--backs', 'separate', '--paper', '200x280mm');
    expect(written(deck)).toEqual(['cards-200x280mm-backs.pdf', 'cards-200x280mm.pdf', 'cards-a4-selection.pdf']);
    expect((await pagesOf(deck, 'cards-a4-selection.pdf')).map(wordsOn)).toEqual([['Bow'], ['Behind Bow']]);
    expect((await pagesOf(deck, 'cards-200x280mm-backs.pdf')).map(wordsOn)).toEqual([
      ['Behind Axe', 'Behind Axe', 'Behind Bow'],
    ]);
  });

  it("takes the deck's own defaults, unless a flag says otherwise", async () => {
    const deck = memoryDeck({ 'cards.yaml': `print: { paper: letter, backs: none }\n${CARDS}`, ...BACK });
    await scrollwork('build', deck);
    await scrollwork('build', deck, '--paper', 'A5');
    expect(await pagesOf(deck, 'cards-letter.pdf')).toMatchObject([
      { width: expect.closeTo(215.9), height: expect.closeTo(279.4) },
    ]);
    expect(written(deck)).toEqual(['cards-a5.pdf', 'cards-letter.pdf']);
  });

  it('writes nothing when a card that is not even chosen overflows', async () => {
    const deck = memoryDeck({ 'cards.yaml': `${CARDS}  - { name: Long, text: ${'word '.repeat(9000)} }\n` });
    expect(await scrollwork('build', deck, '--only', 'bow')).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('text-overflow'),
    });
    expect(exists(join(deck, 'output'))).toBe(false);
  });

  it('says when a card cannot fit the paper', async () => {
    const { status, stderr } = await scrollwork('build', memoryDeck({ 'cards.yaml': `size: 200x300mm\n${CARDS}` }));
    expect([status, stderr]).toEqual([1, expect.stringMatching(/card-too-large.*cards.yaml:1:7/)]);
  });

  it.each([
    [['--only', 'plage'], 'did you mean "plague"?'],
    [['--players', '1'], 'it is for 2–4, 5–7, 8–11 or 12+ players'],
    [['--paper', 'a44'], 'letter'],
    [['--lang', 'xx'], 'xx'],
  ])('refuses %j as wrong usage', async (flags, hint) => {
    expect(await scrollwork('build', ROOT, '--out', memoryDeck(), ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(hint),
    });
  });
});

it('blames the card, not the template, for a list or a set of fields where one word belongs', async () => {
  const deck = memoryDeck({
    'cards.yaml': 'cards:\n  - name: A\n    type: { a: 1 }\n    category: [x, y]\n    colour: { b: 2 }\n',
  });
  expect(await diagnosticsOf(deck)).toMatchObject(
    [3, 4].map((line) => ({ code: 'wrong-kind', file: 'cards.yaml', line })),
  );
});

describe('without a rules model', () => {
  const FACE = {
    'templates/cards/default.svg.hbs': '<svg><textbox fill="{{colour}}">{{name}} {{text}} {{part}}</textbox></svg>',
  };

  it.each([
    ['color: navy', 'colour'],
    ['copies: 4', 'count'],
  ])('%j is a warning', async (line, meant) => {
    const cards = `cards:\n  - { name: A, colour: red, count: 2, part: 1, notes: unread }\n  - name: B\n    ${line}\n`;
    expect(await diagnosticsOf(memoryDeck({ 'cards.yaml': cards, ...FACE }))).toMatchObject([
      { code: 'stray-field', line: 4, hint: expect.stringContaining(`did you mean "${meant}"?`) },
    ]);
  });

  it('a template that was saved as plain SVG is a warning', async () => {
    expect(
      await diagnosticsOf(memoryDeck({ 'cards.yaml': CARDS, 'templates/cards/default.svg': '<svg/>' })),
    ).toMatchObject([{ code: 'misnamed-template', hint: 'rename it to default.svg.hbs' }]);
  });
});
