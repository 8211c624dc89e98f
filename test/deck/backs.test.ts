import { describe, expect, test } from 'vitest';
import { diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const svg = (width: number, height: number, inside: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}mm" height="${height}mm" viewBox="0 0 ${width} ${height}">${inside}</svg>`;
const TAB = svg(91, 68, '<path d="M0 0H30V9H91V68H0Z"/>');

async function built(yaml: string, file = 'pets', files = {}, ...flags: string[]) {
  const deck = memoryDeck({ 'cards.yaml': `title: Zoo\n${yaml}`, 'tab.svg': TAB, ...files });
  const { status, stderr } = await scrollwork('build', deck, '--strict', ...flags);
  expect(status, stderr).toBe(0);
  const { pages } = await readPdf(readBytes(`${deck}/output/en/${file}-a4.pdf`));
  return { pages, texts: pages.map(({ text }) => text), stderr };
}

const pets = (cards: string, more = '') => `components:\n  pets: { cards: [${cards}], ${more} }`;
const RATS = '{ name: Rat, text: Small, back: King }, { name: King, text: Huge, back: rat }';

describe('one card on the back of another', () => {
  test('two that name each other are one piece', async () => {
    const { texts, stderr } = await built(pets(RATS));
    expect(texts.map((text) => text.match(/Small|Huge/g))).toEqual([['Small'], ['Huge']]);
    expect(stderr).toContain('Two that name each other print as one.');
  });

  test('a card that is only named keeps its own copies', async () => {
    const { texts, stderr } = await built(pets('{ name: Egg, back: hen }, { name: Hen, text: Clucks }'));
    expect(texts.map((text) => text.match(/Clucks/g)?.length)).toEqual([1, 1]);
    expect(stderr).toContain('a count of 0 stops that');
  });

  test('top-level cards keep their words until one line is added', async () => {
    const before = await built(`cards: [${RATS}]`, 'cards');
    expect(before.texts[1]).toMatch(/King/);
    expect(before.texts[1]).not.toMatch(/Huge/);
    expect(before.stderr).toContain('"pair-backs: true"');
    expect((await built(`pair-backs: true\ncards: [${RATS}]`, 'cards')).texts[1]).toMatch(/Huge/);
  });

  test('a template of that name comes first', async () => {
    const files = { 'templates/backs/king.svg.hbs': svg(63.5, 88.9, '<text x="9" y="20">Crown</text>') };
    const { texts } = await built(
      pets('{ name: Rat, back: king }, { name: King, text: Huge, count: 0 }'),
      'pets',
      files,
    );
    expect(texts[1]).toContain('Crown');
  });

  test('a back that must name a card and does not is an error', async () => {
    const deck = memoryDeck({ 'cards.yaml': pets('{ name: Rat, back: Kingg }, { name: King }', 'pair-backs: true') });
    expect(await diagnosticsOf(deck)).toMatchObject([{ code: 'unknown-card', hint: expect.stringContaining('king') }]);
  });

  test('a change to the card behind reopens the sign-off of the piece', async () => {
    const deck = memoryDeck({ 'cards.yaml': pets(RATS) });
    await scrollwork('approve', deck);
    edit(deck, 'cards.yaml', 'Huge', 'Vast');
    const found = await diagnosticsOf(deck, '--approved');
    expect(found).toMatchObject([{ code: 'not-approved', message: expect.stringContaining('its back changed') }]);
  });
});

test.each(['same', 'Front'])('"back: %s" repeats the face', async (word) => {
  const { texts } = await built(pets(`{ name: Gold, back: ${word} }`, 'size: 20mm'));
  expect(texts[1]).toContain('Gold');
});

test.each([
  ['print: { backs: fold-over }', []],
  ['', ['--backs', 'fold-over']],
])('a fold-over with no back is as one with "back: face" (%s %s)', async (more, flags) => {
  const pagesWith = async (back: string) =>
    (await built(pets(`{ name: Cat, text: Purrs${back} }`, `shape: tab.svg, ${more}`), 'pets', {}, ...flags)).pages;
  expect(await pagesWith('')).toEqual(await pagesWith(', back: face'));
});

test('a picture is not cut in silence, and can be printed whole', async () => {
  const files = { 'letter.svg': svg(215.9, 279.4, '<text x="0.5" y="50" font-size="4">Edge</text>') };
  const build = (more: string) => built(`${pets('letter.svg', `size: 8x10.5in, ${more}`)}`, 'pets', files);
  expect((await build('')).stderr).toContain('so 5 mm is cut off each side');
  expect((await build('picture-bleed: 5mm')).stderr).not.toContain('cut off');
  expect((await build('picture-bleed: 0')).stderr).toContain('letter.svg prints whole');
});

test('the tiles of a board that is only a picture go by its title', async () => {
  const files = { 'map-v2.svg': svg(400, 200, '<circle r="50"/>') };
  const { texts } = await built(pets('map-v2.svg', 'size: 400x200mm, title: Meadow'), 'pets', files);
  expect(texts[0]).toContain('Meadow');
  expect(texts.join()).not.toContain('map-v2');
});

test('a field that only chooses the component is left off', async () => {
  const yaml = 'cards: all.csv\ncomponents:\n  pets: { where: tab == "west" && legs > 1, shape: tab.svg }';
  const files = { 'all.csv': 'Name,Legs,Tab\nCat,4,west\nHen,2,west\n' };
  const [text] = (await built(yaml, 'pets', files)).texts;
  expect(text).toContain('4');
  expect(text).not.toContain('west');
  expect((await built(`columns: { Tab: tab }\n${yaml}`, 'pets', files)).texts[0]).toContain('west');
});

test('a picture that repeats on an outline is mirrored only if the outline is lopsided', async () => {
  const files = { 'cat.svg': svg(91, 68, '<circle r="9"/>'), 'even.svg': svg(91, 68, '<path d="M30 0H61L91 68H0Z"/>') };
  const notesFor = async (shape: string) =>
    (await built(pets('{ face: cat.svg, back: face }', `shape: ${shape}`), 'pets', files)).stderr;
  expect(await notesFor('tab.svg')).toContain('mirrored');
  expect(await notesFor('even.svg')).not.toContain('mirrored');
});

test('a ring is said to be too thin for words', async () => {
  const ring = svg(
    40,
    40,
    '<g fill="none" stroke="black" stroke-width="0.1"><circle cx="20" cy="20" r="19"/><circle cx="20" cy="20" r="17"/></g>',
  );
  const deck = memoryDeck({ 'cards.yaml': pets('{ name: Collar }', 'shape: ring.svg'), 'ring.svg': ring });
  expect(await diagnosticsOf(deck)).toMatchObject([{ code: 'no-room', message: expect.stringContaining('too thin') }]);
});
