import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { diagnosticsOf, makeDeck, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { BLUE, built, expectColours, firstCard, plain, RED, WHITE, withFace } from './support.ts';

const [red, blue] = [await plain(300, 300, RED).png().toBuffer(), await plain(300, 300, BLUE).png().toBuffer()];
const AS_ICON = '<icon name="{{art}}" width="30" height="30" fill="rgb(50 70 160)"/>';
const AS_IMAGE = '<image href="{{art}}" width="30" height="30"/>';

const deckWith = (arts, files = {}, face = AS_ICON, newDeck = memoryDeck) => {
  const cards = [arts].flat().map((art, index) => `  - { name: Card ${index}, art: ${JSON.stringify(art)} }\n`);
  return newDeck(withFace(face, { 'cards.yaml': `cards:\n${cards.join('')}`, ...files }));
};
const middleOf = async (folder) => (await firstCard(await built(folder, '--strict')))(15, 15);
const textOf = async (folder) => (await readPdf(await built(folder))).pages[0].text.replace(/\s+/g, ' ');

describe('a picture that is not named exactly', () => {
  it.each([
    ['knight.png', 'images/knight.png'],
    ['knight.png', 'assets/cards/heroes/knight.png'],
    ['knight.png', 'cats/knight.png'],
    ['Art/KNIGHT.PNG', 'art/Knight.png'],
    ['art/knight.jpg', 'art/knight.png'],
    ['art/knight', 'art/knight.png'],
    ['Old Miller', 'Bilder/old_miller.png'],
    ['12', 'img/12.png'],
    ['e\u0301pe\u0301e.png', 'img/\u00e9p\u00e9e.png'],
    ['./Old art/knight.png', 'game/Old art/knight.png'],
    ['C:\\Users\\x\\art\\knight.png', 'art/knight.png'],
    ['/Users/x/Desktop/knight.png', 'knight.png'],
    ['file:///C:/My%20game/art/a%20b.png', 'art/a b.png'],
  ])('%s is found as %s', async (art, path) => {
    for (const face of [AS_ICON, AS_IMAGE])
      expectColours([await middleOf(deckWith(art, { [path]: red }, face))], [RED]);
  });

  it('is said to have been found', async () => {
    const { stdout, stderr } = await scrollwork('build', deckWith('knight.png', { 'images/knight.png': red }));
    expect(stdout + stderr).toContain('found in images/');
  });

  it.each([
    ['a.png', { 'a.png': red, 'images/a.png': blue }],
    ['D:/game/new/a.png', { 'art/new/a.png': red, 'art/old/a.png': blue }],
    ['a.png', { 'art/a.png': red, 'art/a.webp': blue, 'output/a.png': blue, '.trash/a.png': blue }],
    ['wolf-1', { 'art/wolf-1.png': red, 'art/wolf-1.psd': '', 'drafts/wolf-1.png': blue }],
  ])('%s is the file that agrees best', async (art, files) => {
    expectColours([await middleOf(deckWith(art, files))], [RED]);
  });

  it.each(['a.png', 'a'])('%s is not chosen from two that agree equally', async (art) => {
    expect(await diagnosticsOf(deckWith(art, { 'art/a.png': red, 'images/a.png': blue }))).toMatchObject([
      { code: 'missing-picture', line: 2, hint: 'write art/a.png or images/a.png' },
    ]);
  });

  it('is not taken from another folder if the named one is there', async () => {
    const folder = deckWith('art/a.png', { 'art/b.png': red, 'old/art/a.png': blue });
    expect(await diagnosticsOf(folder)).toMatchObject([{ code: 'missing-picture' }]);
  });

  it('is not sought behind a link, or for a path that leads up and out', async () => {
    const folder = deckWith(['a.png', '../b.png'], { 'art/b.png': red }, AS_ICON, makeDeck);
    symlinkSync(makeDeck({ 'a.png': red }), join(folder, 'images'));
    expect((await diagnosticsOf(folder)).map(({ code }) => code)).toEqual(['missing-picture', 'outside-root']);
  });

  it('comes before an icon of its name only where other names are those of files', async () => {
    const files = { 'art/plain-square.png': red, 'art/miller-2.png': red };
    expectColours([await middleOf(deckWith(['plain-square', 'miller-2'], files))], [RED]);
    expectColours([await middleOf(deckWith(['plain-square', 'anvil'], files))], [BLUE]);
  });

  it('is told of on its card if it is damaged', async () => {
    expect(await diagnosticsOf(deckWith('A.png', { 'art/a.png': 'no picture' }))).toMatchObject([
      { code: 'broken-picture', file: join('art', 'a.png'), card: 'card-0' },
    ]);
  });
});

describe('art that is no picture', () => {
  const NOTE = 'an old man with a sack (ask for a sketch)';

  it('is an icon in the fill of its <image>, which leaves a picture as it is', async () => {
    const face = AS_IMAGE.replace('/>', ' fill="rgb(50 70 160)"/>');
    const middles = ['plain-circle', 'a.png'].map((art) => middleOf(deckWith(art, { 'a.png': red }, face)));
    expectColours(await Promise.all(middles), [BLUE, RED]);
  });

  it.each([AS_ICON, AS_IMAGE])('is a note in a placeholder, with a warning at its cell: %s', async (face) => {
    const folder = deckWith([NOTE, 'TBD', 'todo: Sam', 'crosed-swords'], {}, face);
    expect(await diagnosticsOf(folder)).toMatchObject([
      ...[2, 3, 4].map((line) => ({ code: 'missing-picture', severity: 'warning', file: 'cards.yaml', line })),
      { code: 'missing-picture', hint: 'did you mean "crossed-swords"?' },
    ]);
    expect(await textOf(folder)).toContain(`${NOTE} TBD todo: Sam crosed-swords`);
  });

  it('shows on the built-in face, and is refused for a press', async () => {
    const deck = join(memoryDeck({ 'a.csv': `Name,Image,Text\nMiller,${NOTE},Gain 1 flour.\n` }), 'a.csv');
    const { files, diagnostics } = JSON.parse((await scrollwork('build', deck, '--json')).stdout);
    expect(diagnostics).toMatchObject([{ code: 'missing-picture', file: deck, line: 2, column: 2 }]);
    expect((await readPdf(readBytes(files[0].path))).pages[0].text.replace(/\s+/g, ' ')).toContain(NOTE);
    expect(await scrollwork('export', 'press', deck)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('error[missing-picture]'),
    });
  });

  it('is cut short to stay in its box, and left out if no font has it', async () => {
    const { pages } = await readPdf(await built(deckWith(['word '.repeat(500), '粉屋の老人'])));
    const words = pages[0].items.filter(({ text }) => text.includes('word'));
    expect(words.at(-1).text).toMatch(/…$/);
    expect(Math.max(...words.map(({ x, width }) => x + width - 9.75), words.at(-1).y - 15.15)).toBeLessThan(30);
    expect(pages[0].items.filter(({ x, y }) => x > 73 && y > 16 && y < 46)).toEqual([]);
  });

  it.each([AS_ICON, AS_IMAGE])('is one warning for all web addresses: %s', async (face) => {
    const arts = ['https://example.invalid/a.png', 'https://example.invalid/b?id=2', 'www.example.invalid/c.svg'];
    const folder = deckWith(arts, { 'art/a.png': red }, face);
    expect(await diagnosticsOf(folder)).toMatchObject([
      {
        code: 'missing-picture',
        line: 2,
        message: expect.stringContaining('2 more cards'),
        hint: expect.stringContaining('download'),
      },
    ]);
    expect(await textOf(folder)).not.toContain('example');
  });

  it('is an error if a template names it, with a hint that suits an address', async () => {
    expect(await diagnosticsOf(deckWith('x', {}, '<icon name="https://example.invalid/b" size="9"/>'))).toMatchObject([
      { severity: 'error', hint: expect.stringContaining('download') },
    ]);
  });

  it.each(['Plain_Square', 'Plain Square'])('is the icon that %s spells', async (art) => {
    expectColours([await middleOf(deckWith(art))], [BLUE]);
  });

  it('prints as large as an icon if it is a sign', async () => {
    const at = await firstCard(await built(deckWith('♠'), '--strict'));
    expectColours([at(15, 5), at(15, 15), at(2, 2)], [BLUE, BLUE, WHITE]);
    expect(await diagnosticsOf(deckWith(['🐉', '⚔️🛡️', '👩🏽‍🌾', '🇫🇷', '1️⃣', '→']))).toEqual([]);
  });
});

it('a path from Windows that leads to no picture is a warning, and the card prints', async () => {
  const deck = memoryDeck({ 'cards.csv': 'name,art\nA,C:\\Users\\sam\\knight.png\n' });
  const { status, stderr } = await scrollwork('build', join(deck, 'cards.csv'));
  expect(status).toBe(0);
  expect(stderr).toMatch(/warning\[missing-picture\].*copy it into the deck's folder/s);
});
