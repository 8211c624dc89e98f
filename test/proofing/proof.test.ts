import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { costCurve } from '../../src/engine/layout/proof/statistics.ts';
import { diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { exists, readBytes } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';
import { getDocument } from '../support/pdfjs.ts';

const FACE = `<svg xmlns="http://www.w3.org/2000/svg">
<rect x="-9" y="-9" width="200" height="200" fill="#00ff00"/>
<textbox x="5" y="5" width="50" height="8" font-size="11pt">{{name}}</textbox>
<textbox x="5" y="50" width="50" height="12" font-size="10pt" min-size="6pt">{{text}}</textbox>
</svg>`;
const BACK = '<svg xmlns="http://www.w3.org/2000/svg"><rect width="63.5" height="88.9" fill="#0000ff"/></svg>';

const RULES = `vocabulary:
  factions:
    north: { name: The North, colour: navy }
    south: { name: The South, assumed: [name] }
fields:
  cost: integer
  banners: { of: { refers: factions } }
types: { unit: , spell: }
values: { hand: 5 }
assumed: [hand]
`;
const CARDS = `title: Skirmish
rules: rules.yaml
cards:
  - { id: archer, name: Archer, type: unit, count: 3, cost: 1, banners: [north], text: Shoot **two** arrows., assumed: [cost] }
  - { id: knight, name: Knight, type: unit, cost: 3, banners: [north, south], text: Charge. }
  - { id: storm, name: Storm, type: spell, count: 2, text: Rain falls. }
`;

const deckOf = (files = {}) =>
  memoryDeck({ 'cards.yaml': CARDS, 'rules.yaml': RULES, 'templates/cards/default.svg.hbs': FACE, ...files });

const plainDeck = (cards, settings = '', files = {}) =>
  deckOf({ 'cards.yaml': `${settings}\ncards: ${JSON.stringify(cards)}`, ...files });

async function read(path) {
  const bytes = readBytes(path);
  const { pages } = await readPdf(bytes);
  const texts = pages.map(({ text }) => text.replace(/\s+/g, ' '));
  return { path, bytes, pages, texts, summary: texts[0], cards: texts.slice(1).join(' ') };
}

async function proofOf(deck, ...flags) {
  const { status, stdout } = await scrollwork('proof', deck, '--json', ...flags);
  const { files, diagnostics } = JSON.parse(stdout);
  return { status, files, diagnostics, ...(await read(files[0].path)) };
}

const DPI = 100;

/** The box, in mm, around a page's pixels of some colour, above the key at its foot. */
async function extentOf({ bytes }, page, isWanted) {
  const { width, pixels } = await renderPdfPage(bytes, page, DPI);
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
  for (let at = 0; at < pixels.length * 0.92; at += 4) {
    if (!isWanted(pixels[at], pixels[at + 1], pixels[at + 2])) continue;
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  const mm = (dots) => (dots * 25.4) / DPI;
  return right < 0 ? undefined : { x: mm(left), y: mm(top), width: mm(right + 1 - left), height: mm(bottom + 1 - top) };
}

const isGreen = (red, green, blue) => red < 60 && green > 220 && blue < 60;
const isMagenta = (red, green, blue) => red > 220 && green < 80 && blue > 150;
const near = (value, wanted) => expect(Math.abs(value - wanted)).toBeLessThan(1);

describe('proof', () => {
  test('opens with a summary, and then has each distinct card once', async () => {
    const deck = deckOf();
    const proof = await proofOf(deck);
    expect(proof).toMatchObject({ status: 0, diagnostics: [], path: join(deck, 'output/en/proof-a4.pdf') });
    for (const words of [
      '3 distinct cards 6 copies 0 errors 0 warnings 3 assumed values',
      '1 value on 1 card. 2 values in the rules model: hand: 5 factions.south.name: The South',
      'Copies by cost. The average is 1.5. 1 card has none.',
      'The North 2 4 The South 1 1',
      'unit 2 4 spell 1 2',
    ])
      expect(proof.summary).toContain(words);
    expect(proof.cards.match(/id \w+/g)).toEqual(['id archer', 'id knight', 'id storm']);
    for (const words of ['3 copies · cards.yaml, line 4', 'text Shoot **two** arrows.', 'cost: 1', '10 pt Shoot two'])
      expect(proof.cards).toContain(words);
    expect(proof.texts.at(-1)).toMatch(/Card 3 of 3.*Page 3/);

    const pdf = await getDocument({ data: new Uint8Array(proof.bytes), verbosity: 0 }).promise;
    const [, cards] = await pdf.getOutline();
    const pageOf = async ({ dest }) => 1 + (await pdf.getPageIndex((await pdf.getDestination(dest))[0]));
    expect(cards.items.map(({ title }) => title)).toEqual(['1. Archer', '2. Knight', '3. Storm']);
    expect(await Promise.all(cards.items.map(pageOf))).toEqual([2, 2, 3]);
    await pdf.destroy();
  });

  test('shows face and back at actual size, cut off at the bleed', async () => {
    const proof = await proofOf(deckOf({ 'templates/backs/default.svg.hbs': BACK }), '--only', 'storm');
    expect(proof.path).toMatch(/proof-a4-selection\.pdf$/);
    const face = await extentOf(proof, 2, isGreen);
    const back = await extentOf(proof, 2, (red, green, blue) => red < 30 && green < 30 && blue > 220);
    near(face.width, 69.5);
    near(face.height, 94.9);
    near(back.width, 63.5);
    expect(await extentOf(proof, 2, isMagenta)).toBeUndefined();
  });

  test('says so when the paper cannot hold a card, and refuses paper that is too small', async () => {
    const deck = plainDeck([{ name: 'Big', text: 'Wide' }], 'size: 150x150mm');
    const proof = await proofOf(deck, '--paper', 'a5');
    const [, percent] = /at (\d+)% of its size/.exec(proof.cards);
    near((await extentOf(proof, 2, isGreen)).width, 1.56 * percent);
    expect(await scrollwork('proof', deck, '--paper', '80x80mm')).toMatchObject({ status: 2 });
  });

  test('goes on in spite of errors, marks them, and loses no word of long data', async () => {
    const words = Array.from({ length: 900 }, (_, index) => `w${index}`);
    const cards = [
      { name: 'Long', text: words.join(' '), flavor: `${'x'.repeat(300)} 漢` },
      { name: 'Other', text: words.slice(0, 200).join(' ') },
    ];
    const deck = plainDeck(cards, 'colour: red');
    const proof = await proofOf(deck, '--only', 'long', '--paper', 'a5');
    expect(proof.status).toBe(1);
    expect(proof.diagnostics.map(({ code }) => code)).toEqual((await diagnosticsOf(deck)).map(({ code }) => code));
    expect(proof.summary).toContain('there is no setting "colour" here');
    expect(proof.summary).toMatch(/text-overflow · cards.yaml, line 2 · Other the text does not fit/);
    expect(proof.summary).toContain('text-overflow: 1 error, on Long (no. 1)');
    const first = proof.texts.findIndex((text) => text.includes('FINDINGS'));
    near((await extentOf(proof, first + 1, isMagenta)).width, 50.4);
    const items = proof.pages.slice(first).flatMap((page) => page.items);
    const data = items.filter(({ size }) => Math.abs(size - 9) < 0.01).map(({ text }) => text);
    expect(data.join(' ').match(/w\d+/g).slice(0, 900)).toEqual(words);
    expect(data.join('').replace(/[\s\u200b]|continued/g, '')).toContain(`${'x'.repeat(300)}[U+6F22]`);
    for (const { x, y, width } of items.filter(({ size }) => size > 7))
      expect([x + width < 140, y < 205]).toEqual([true, true]);
    expect(proof.texts[first + 1]).toContain('Long continued');
  });

  test('tells a shrunken size, and says which plots have no data', async () => {
    const proof = await proofOf(plainDeck([{ name: 'Wordy', text: 'Many words go here. '.repeat(7) }]));
    expect(proof.cards).toMatch(/[6-9](\.\d+)? pt Many words.*\(shrunk from 10 pt\)/);
    expect(proof.summary).toMatch(/there is no curve.*No card has a faction/);
  });

  test('says why it leaves out a card that has no copies', async () => {
    const cards = [1, 0].map((count) => ({ name: `Times ${count}`, text: 'Hi', count }));
    const { summary } = await proofOf(plainDeck(cards));
    expect(summary).toContain("1 of the deck's 2 cards left out, for having no copies");
  });

  test('tells sign-off, which a mark on a card does not change', async () => {
    const deck = deckOf({ 'rulebook.md': '# Rules\n\nPlay.' });
    await scrollwork('approve', deck, '--only', 'archer,knight');
    edit(deck, 'cards.yaml', 'Charge.', 'Retreat.');
    await scrollwork('approve', deck, '--only', 'rulebook');
    // Nothing moves, but the name no longer fits.
    edit(deck, 'templates/cards/default.svg.hbs', 'height="8"', 'height="1"');
    const { status, summary, cards } = await proofOf(deck, '--paper', 'letter');
    expect(status).toBe(1);
    expect(summary).toMatch(/1 of 3 cards signed off.*Rulebook Signed off/);
    expect(cards).toMatch(/Archer Signed off.*Knight Changed since sign-off.*its face changed.*Storm Not signed off/);
  });

  test('gives a translation its source text, its direction and its own problems', async () => {
    const entry = (text) => `msgctxt "card.storm.text"\nmsgid "Rain falls."\nmsgstr "${text}"\n`;
    const deck = deckOf({ 'locales/he.po': entry('גשם יורד'), 'locales/de.po': entry('Es regnet. '.repeat(60)) });
    const { files, diagnostics } = await proofOf(deck, '--lang', 'all', '--only', 'storm');
    const [english, german, hebrew] = await Promise.all(files.map(({ path }) => read(path)));
    expect(diagnostics.map(({ code }) => code)).toContain('text-overflow');
    expect(german.texts.join()).toContain('text-overflow');
    expect(hebrew.texts.join()).not.toContain('text-overflow');
    expect(english.cards).not.toContain('SOURCE');
    expect(hebrew.cards).toContain('name Storm text Rain falls.');
    const { items } = hebrew.pages.at(-1);
    const value = items.findLast(({ text, x }) => text.includes('גשם') && x > 150);
    near(value.x + value.width, 196);
    expect(items.find(({ text }) => text === 'text').x).toBeLessThan(100);
  });
});

describe('proof --since', () => {
  test('shows only what was added, removed or changed', async () => {
    const [old, deck] = [deckOf(), deckOf()];
    edit(deck, 'cards.yaml', 'Shoot **two**', 'Shoot **three**');
    edit(deck, 'cards.yaml', 'id: storm, name: Storm', 'id: flood, name: Flood');
    const proof = await proofOf(deck, '--since', old);
    expect(proof.path).toMatch(/proof-a4-changes\.pdf$/);
    expect(proof.summary).toContain('Added 1 card: Flood (no. 1) Removed 1 card: Storm (no. 2) Changed 1 card: Archer');
    expect(proof.texts.join()).not.toContain('Knight');
    expect(proof.texts.at(-1)).toMatch(/two arrows.*before.*three arrows.*after.*Shoot \*\*two three\*\* arrows/);

    const page = proof.pages.length;
    const pair = await extentOf(
      proof,
      page,
      (red, green, blue) => Math.abs(red - 140) < 5 && green > 250 && blue === red,
    );
    // Only what changed keeps its colour.
    const frames = await extentOf(proof, page, isGreen);
    near(pair.width, 2 * 69.5 + 4);
    const words = proof.pages.at(-1).items.find(({ text }) => text === 'three');
    expect([frames.y < words.y, frames.y + frames.height > words.y, frames.height < 8]).toEqual([true, true, true]);
    expect(frames.width).toBeGreaterThan(73.5);

    expect((await proofOf(deck, '--since', old, '--only', 'storm')).cards.match(/id \w+/g)).toEqual(['id storm']);
  });

  test('tells a count, a card that stops printing, and a change of look alone', async () => {
    const [old, deck] = [deckOf(), deckOf({ 'templates/backs/default.svg.hbs': BACK })];
    edit(deck, 'cards.yaml', 'count: 2', 'count: 0');
    const { cards } = await proofOf(deck, '--since', old);
    expect(cards).toMatch(/Back, before: none.*Back, after.*Its back changed through a template/);
    expect(cards).toContain('count 2 → 0 It has no copies now');
  });

  test('tells a change of size', async () => {
    const [old, deck] = ['poker', 'square'].map((size) => plainDeck([{ name: 'One', text: 'Hi' }], `size: ${size}`));
    expect((await proofOf(deck, '--since', old)).cards).toContain('from 63.5 × 88.9 mm to 70 × 70 mm');
  });

  test('says that nothing changed, and writes nothing if the old deck cannot be read', async () => {
    const deck = deckOf();
    const failed = await scrollwork('proof', deck, '--since', memoryDeck({ 'cards.yaml': 'cards: [' }));
    expect([failed.status, exists(join(deck, 'output/en/proof-a4-changes.pdf'))]).toEqual([1, false]);
    const { summary, pages } = await proofOf(deck, '--since', deckOf());
    expect([summary.includes('No card has changed.'), pages.length]).toEqual([true, 1]);
  });
});

test.each([
  [[5, 15, 15, 'X', undefined], '5:1 10:0 15:2 other:1'],
  [[-1, 0.5], '-1:1 -0.5:0 0:0 0.5:1'],
  [[0, 0], '0:2'],
  [[1, 99, 100, 250], '0+:2 100+:1 200+:1'],
])('the cost curve of %j has even steps and every copy', (costs, bars) => {
  const cards = costs.map((price) => ({ card: { fields: { price } }, copies: 1 }));
  const shown = costCurve(cards, 5).bars.map(({ label, copies }) => `${label}:${copies}`);
  expect(shown.join(' ')).toBe(bars);
});
