import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes, readText, writeFile } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';
import { GAME, harbour, side } from './game.ts';
import { diffOf } from './versions.ts';

async function written(...args) {
  const { status, stdout } = await scrollwork(...args, '--json');
  const { files, diagnostics } = JSON.parse(stdout);
  expect([status, diagnostics]).toEqual([0, []]);
  const read = files.map(async (file) => {
    const bytes = readBytes(file.path);
    const texts = (await readPdf(bytes)).pages.map(({ text }) => text.replace(/\s+/g, ' '));
    return { ...file, name: basename(file.path), bytes, texts, all: texts.join(' ') };
  });
  return Promise.all(read);
}

const DPI = 50;

/** The size in mm of what a page has in pure green or blue, and where its top row lies. */
async function patchOf(bytes, page, channel) {
  const { width, pixels } = await renderPdfPage(bytes, page, DPI);
  const [xs, ys] = [[], []];
  for (let at = 0; at < pixels.length; at += 4) {
    if (![0, 1, 2].every((each) => (each === channel ? pixels[at + each] > 200 : pixels[at + each] < 90))) continue;
    xs.push((at / 4) % width);
    ys.push(Math.floor(at / 4 / width));
  }
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [wide, high] = [right - left + 1, ys.at(-1) - ys[0] + 1];
  const top = xs.filter((_, index) => ys[index] < ys[0] + 4);
  const tab = (top.reduce((sum, x) => sum + x, 0) / top.length - left) / wide;
  return { width: (wide * 25.4) / DPI, height: (high * 25.4) / DPI, tab };
}

const open = async (deck) =>
  Object.fromEntries(
    (await diagnosticsOf(deck, '--approved')).map(({ card, message }) => [
      card,
      message.replace(/^cell \w+: | after it.*/g, ''),
    ]),
  );

const NUMBERED = { 'templates/cards/coins.svg.hbs': side('white', '{{name}} {{@copy}}') };

describe('the proof of a game', () => {
  test('has a part for each component, and counts each by itself', async () => {
    const [{ texts }] = await written('proof', harbour());
    expect(texts[0]).toContain('Small change · 20 mm circle, two-sided 2 6 0 0');
    expect(texts[0]).toMatch(/CARDS: COST CURVE.*average is 1\.75.*EVENTS: COST CURVE.*average is 9\b/);
    const coins = texts.find((text) => text.includes('Small change · Pieces 5–6 of 8'));
    expect(coins).toMatch(/Face.*Back.*Gold/);
    expect(texts.find((text) => text.includes('Tiles · Piece 7 of 8'))).not.toContain('Back');
  });

  test('shows a piece at its size in its outline, which is mirrored on the back', async () => {
    const [{ bytes, name, all }] = await written('proof', harbour(), '--component', 'dividers');
    expect(name).toBe('proof-a4-dividers.pdf');
    expect(all).not.toContain('Gull');
    const [face, back] = [await patchOf(bytes, 2, 1), await patchOf(bytes, 2, 2)];
    expect(Math.abs(face.width - 86)).toBeLessThan(1.6);
    expect(Math.abs(face.height - 66)).toBeLessThan(1.6);
    expect(face.tab).toBeCloseTo(18 / 86, 1);
    expect(back.tab).toBeCloseTo(68 / 86, 1);
  });

  test('only counts the problems of the components that it leaves out', async () => {
    const deck = harbour({ 'coins.csv': 'id,name\ngold,A great big sack that is full of gold\n' });
    const { status, stdout } = await scrollwork('proof', deck, '--component', 'tiles', '--json');
    const [{ text }] = (await readPdf(readBytes(JSON.parse(stdout).files[0].path))).pages;
    expect([status, text]).toEqual([1, expect.stringContaining('left out have 1 error.')]);
    expect(text).not.toContain('text-overflow');
  });

  test('puts seven tokens on a page, and a board on one', async () => {
    const deck = harbour({
      'coins.csv': `id,name\n${Array.from({ length: 20 }, (_, n) => `c${n},Coin ${n}\n`).join('')}`,
      'cards.yaml': `${GAME}  board: { cards: [{ name: Bay }], size: 400mm }\n`,
    });
    const [{ texts }] = await written('proof', deck, '--component', 'coins,board');
    expect(texts).toHaveLength(1 + 3 + 1);
    expect(texts[2]).toContain('Pieces 7–13 of 21');
    expect(texts[4]).toMatch(/Face, at 4\d% of its size.*Approve/);
  });

  test('shows a new shape before and after, and a component that is gone', async () => {
    const deck = harbour({
      'cards.yaml': GAME.replace('circle', 'hexagon').replace(/ {2}dividers.*/s, ''),
      'templates/backs/dividers.svg.hbs': undefined,
    });
    const [{ texts, all }] = await written('proof', deck, '--since', harbour());
    expect(texts[0]).toMatch(/dividers was removed.*coins: its shape changed from circle to pointed hexagon/);
    expect(texts[1]).toMatch(/Face, before.*Face, after.*Back, before.*The shape changed from circle/);
    expect(texts.at(-1)).toMatch(/Dividers no longer in the game.*Removed/);
    expect(all).not.toContain('through a template');
    const [gone] = await written('proof', deck, '--since', harbour(), '--component', 'dividers');
    expect(gone.all).not.toContain('Gold');
  });
});

describe('the sign-off of a game', () => {
  const both = (words) => ({ gold: words, fish: words });
  const storm = '      - { id: storm, name: Storm, cost: 9 }\n';
  const moved = GAME.replace(storm, '').replace('components:', `${storm.slice(4)}components:`);

  test.for([
    ['cards.yaml', '20mm', '25mm', both('its size changed from 20 mm to 25 mm')],
    ['cards.yaml', 'circle', 'hexagon', both('its shape changed from circle to pointed hexagon')],
    ['cards.yaml', '40mm', '40mm\n    corner: 2mm', { reef: 'its corner changed from the usual radius to 2 mm' }],
    ['tab.svg', 'H30', 'H40', { ships: 'its outline changed' }],
    ['cards.yaml', GAME, moved, { storm: 'its component changed from events to cards' }],
  ])('reopens for a change in %s, and says which: %#', async ([file, from, to, expected]) => {
    const deck = harbour();
    await scrollwork('approve', deck);
    edit(deck, file, from, to);
    expect(await open(deck)).toEqual(expected);
    const { stdout } = await scrollwork('diff', harbour(), deck);
    for (const words of Object.values(expected)) expect(stdout).toContain(words);
    expect((await diffOf(harbour(), deck)).changed.map(({ id }) => id)).toEqual(Object.keys(expected));
    await scrollwork('approve', deck);
    expect(await open(deck)).toEqual({});
  });

  test('lasts when a component is renamed', async () => {
    const deck = harbour();
    await scrollwork('approve', deck);
    edit(deck, 'cards.yaml', 'events:', 'omens:');
    expect(await open(deck)).toEqual({});
    expect(await diffOf(harbour(), deck)).toMatchObject({
      changed: [],
      components: [{ name: 'omens', change: 'renamed', old: 'events' }],
    });
  });

  test('of built-in cards lasts when a component with templates, a back and other fields is added', async () => {
    const cards = GAME.replace(/components:.*/s, '');
    const deck = memoryDeck({ 'cards.yaml': cards });
    await scrollwork('approve', deck);
    const coins = '{ cards: [{ id: gold, name: Gold, type: metal, worth: 3 }], shape: circle, size: 20mm }';
    writeFile(join(deck, 'cards.yaml'), `${cards}components:\n  coins: ${coins}\n`);
    for (const folder of ['cards', 'backs']) writeFile(join(deck, `templates/${folder}/coins.svg.hbs`), side('red'));
    expect(Object.keys(await open(deck))).toEqual(['gold']);
  });

  test('of flashcards lasts when a component with a back of its own is added', async () => {
    const deck = memoryDeck({ 'cards.yaml': 'cards: quiz.csv\n', 'quiz.csv': 'question,answer\nWhy?,Because.\n' });
    await scrollwork('approve', deck);
    expect(readText(join(deck, 'approvals.yaml'))).toContain('back:');
    edit(deck, 'cards.yaml', '\n', '\ncomponents:\n  coins: { cards: [{ id: gold, name: Gold }], size: 20mm }\n');
    writeFile(join(deck, 'templates/backs/coins.svg.hbs'), side('red'));
    expect(Object.keys(await open(deck))).toEqual(['gold']);
  });

  test('leaves out a back that does not print', async () => {
    const deck = harbour({
      'cards.yaml': GAME.replace('20mm', '20mm\n    print: { backs: none }'),
      'templates/backs/coins.svg.hbs': side('red', 'Far too many words for so small a box.'),
    });
    expect((await scrollwork('approve', deck)).status).toBe(0);
    const lines = readText(join(deck, 'approvals.yaml')).split('\n');
    expect(lines.filter((line) => line.includes('back:')).map((line) => line.trim().split(':')[0])).toEqual(['ships']);
  });

  test('goes component by component, the removal of one included', async () => {
    const deck = harbour({ 'rulebook.md': '# Rules\n' });
    expect((await scrollwork('approve', deck, '--component', 'coins,tiles')).stdout).toBe('en: signed off 3 pieces\n');
    expect(Object.keys(await open(deck))).not.toContain('gold');
    edit(deck, 'coins.csv', 'fish,Fish,2\n', '');
    edit(deck, 'cards.yaml', / {2}tiles.*40mm\n/s.exec(GAME)[0], '');
    expect((await scrollwork('approve', deck, '--component', 'tiles')).stdout).toContain('the removal of 1 piece\n');
    expect(await open(deck)).toMatchObject({ fish: expect.stringContaining('no longer prints') });
    expect((await scrollwork('approve', deck, '--component', 'coin')).stderr).toContain('"coins"');
  });

  test('covers every numbered copy', async () => {
    const deck = harbour(NUMBERED);
    await scrollwork('approve', deck);
    edit(deck, 'templates/cards/coins.svg.hbs', '{{@copy}}', '{{#if (eq @copy 4)}}X{{else}}{{@copy}}{{/if}}');
    expect(await open(deck)).toEqual({ gold: 'its face changed' });
    const [{ all }] = await written('proof', deck, '--since', harbour(NUMBERED));
    expect(all).toMatch(/Gold 4.*Gold X.*this is no. 4/);
  });
});

describe('an errata pack of a game', () => {
  const changed = () => harbour({ 'cards.yaml': GAME.replace('20mm', '25mm').replace('Cog', 'Hulk') });

  test('has a file for each component that changed, and one list of swaps', async () => {
    const files = await written('build', changed(), '--since', harbour());
    expect(files.map(({ name, cards }) => [name, cards])).toEqual([
      ['cards-a4-errata.pdf', 1],
      ['coins-a4-errata.pdf', 6],
    ]);
    expect(files.map(({ note }) => note)).toEqual([undefined, 'it ends with the list of swaps']);
    const lists = files.flatMap(({ texts }) => texts.filter((text) => text.includes('Take out')));
    expect(lists).toEqual([
      expect.stringMatching(/Cards Take out.*Hulk.*Small change Take out Put in Gold 4 4 Fish 2 2/),
    ]);
  });

  test('for one component says nothing of the others', async () => {
    const files = await written('build', changed(), '--since', harbour(), '--component', 'coins');
    expect(files).toHaveLength(1);
    expect(files[0].all).not.toMatch(/Gull|Hulk|Cog|Reef/);
    expect((await diffOf(harbour(), changed(), '--component', 'cards')).changed).toMatchObject([
      { id: 'cog', component: 'cards' },
    ]);
  });

  test('prints the numbered copies that were added, and not the first ones again', async () => {
    const deck = harbour(NUMBERED);
    edit(deck, 'coins.csv', 'Gold,4', 'Gold,6');
    const [{ texts }] = await written('build', deck, '--since', harbour(NUMBERED));
    expect(texts[0].match(/Gold \d/g)).toEqual(['Gold 5', 'Gold 6']);
  });
});

test('calibrate writes sheets for each paper that takes backs', async () => {
  const deck = harbour({
    'cards.yaml': GAME.replace('20mm', '20mm\n    print: { paper: letter }').replace(
      '40mm',
      '40mm\n    print: { paper: a3, backs: none }',
    ),
  });
  const papers = async (...flags) => (await scrollwork('calibrate', deck, ...flags)).stdout.match(/\w+(?=-landscape)/g);
  expect(await papers()).toEqual(['a4', 'letter']);
  expect(await papers('--component', 'coins')).toEqual(['letter']);
  edit(deck, 'cards.yaml', 'tab.svg', 'tab.svg\n    print: { orientation: landscape }');
  expect((await scrollwork('calibrate', deck)).stdout).toContain('landscape sheets, as those of dividers are');
});
