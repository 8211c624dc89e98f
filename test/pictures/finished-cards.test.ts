import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { toPng } from '../../src/engine/output/rasterise.ts';
import { diagnosticsOf, memoryDeck, openEdition, scrollwork } from '../support/deck.ts';
import { testHost } from '../support/host.ts';
import {
  BLUE,
  built,
  expectColours,
  firstCard,
  GREEN,
  painted,
  plain,
  quarters,
  RED,
  sampler,
  WHITE,
  YELLOW,
} from './support.ts';

const poker = (colour) => plain(50, 70, colour).png().toBuffer();

/** A side of the first card, with 3 mm of bleed. */
async function sideOf(files, side = 'face') {
  const edition = await openEdition(memoryDeck(files));
  const png = await toPng(
    testHost,
    [edition[side](edition.game.cards[0])],
    { x: -3, y: -3, width: 69.5, height: 94.9 },
    { dpi: 100 },
  );
  const { data, info } = await sharp(png).raw().toBuffer({ resolveWithObject: true });
  return sampler({ width: info.width, pixels: data }, 100, [3, 3]);
}

describe('a folder of pictures', () => {
  it('is a deck in natural order, with counts and backs from the names', async () => {
    const names = [
      '10.png',
      '2.PNG',
      'knight x3.png',
      'knight back.png',
      'Back.png',
      '4x fall back.png',
      'box2.png',
      '.hidden.png',
      'old/1.png',
    ];
    const picture = await poker();
    const { game } = await openEdition(memoryDeck(Object.fromEntries(names.map((name) => [name, picture]))));
    expect(game.cards.map(({ id, count, fields }) => [id, count, fields.back])).toEqual([
      ['2', 1, 'Back.png'],
      ['fall-back', 4, 'Back.png'],
      ['10', 1, 'Back.png'],
      ['box2', 1, 'Back.png'],
      ['knight', 3, 'knight back.png'],
    ]);
  });

  it('is only art if a spreadsheet is beside it', async () => {
    const { stderr } = await scrollwork('check', memoryDeck({ 'a.png': await poker(), 'mine.csv': 'name\nOne' }));
    expect(stderr).not.toContain('a.png');
  });

  it.each([
    [750, 1050, 'poker'],
    [744, 1039, 'poker'],
    [822, 1122, 'poker'],
    [1125, 825, 'poker'],
    [675, 1050, 'bridge'],
    [750, 1125, 'bridge'],
    [900, 1500, 'tarot'],
    [697, 1087, 'euro'],
    [900, 900, 'square'],
  ])('of %i × %i pixels is %s', async (width, height, name) => {
    const edition = await openEdition(memoryDeck({ 'a.jpg': await plain(width, height).jpeg().toBuffer() }));
    edition.face(edition.game.cards[0]);
    expect([edition.game.components[0].size.name, edition.problems.list()]).toEqual([name, []]);
  });
});

describe('a finished card', () => {
  it.each([
    ['a folder', {}],
    ['cards.yaml', { 'cards.yaml': 'cards:\n  - {face: a.png, back: back.png}' }],
    ['a spreadsheet', { 'cards.yaml': 'cards: my.csv', 'my.csv': 'name,face,back\nA,a.png,back.png' }],
    [
      'a deck with rules',
      {
        'cards.yaml': 'rules: rules.yaml\ncards:\n  - {face: a.png, back: back.png}',
        'rules.yaml': 'fields:\n  cost: integer',
      },
    ],
  ])('prints with its back from %s', async (_, files) => {
    const pdf = await built(memoryDeck({ 'a.png': await poker(RED), 'back.png': await poker(BLUE), ...files }));
    const [front, back] = [await firstCard(pdf), await firstCard(pdf, 2)];
    expectColours([front(1, 1), front(62, 88), back(2 * 63.5 + 30, 40)], [RED, RED, BLUE]);
  });

  it('is trimmed if its shape shows bleed', async () => {
    const bled = painted(220, 300, (x, y) => (Math.min(x, y, 219 - x, 299 - y) < 10 ? GREEN : RED));
    const at = await sideOf({ 'a.png': await bled.png().toBuffer() });
    expectColours([at(-0.8, 40), at(0.8, 40), at(30, 88.1), at(30, 89.7)], [GREEN, RED, RED, GREEN]);
  });

  it('gets bleed from its edges if it has none', async () => {
    const at = await sideOf({ 'a.png': await quarters(100, 140).png().toBuffer() });
    expectColours([at(-2.8, -2.8), at(66.2, 43), at(30.5, 91.6), at(33, 46)], [RED, GREEN, BLUE, YELLOW]);
  });

  it('is turned if it lies across, with the tops of both sides on one edge', async () => {
    const wide = await quarters(140, 100).png().toBuffer();
    const files = { 'a.png': wide, 'back.png': wide };
    expectColours([(await sideOf(files))(60, 5), (await sideOf(files, 'back'))(5, 85)], [RED, RED]);
  });

  it('prints whole if it has the wrong shape', async () => {
    const at = await firstCard(await built(memoryDeck({ 'a.png': await quarters(30, 140).png().toBuffer() })));
    expectColours([at(25, 1), at(38, 88), at(10, 40)], [RED, YELLOW, WHITE]);
  });

  it('is named if it has the wrong shape', async () => {
    expect(await diagnosticsOf(memoryDeck({ 'a.png': await plain(800, 1000).png().toBuffer() }))).toMatchObject([
      { code: 'picture-shape', file: 'a.png', hint: expect.stringContaining('750 × 1050 pixels, or 825 × 1125') },
    ]);
  });
});

it('takes the settings of a cards.yaml that lists no cards', async () => {
  const files = { 'knight x2.png': await plain(165, 285).png().toBuffer(), 'back.png': await poker(BLUE) };
  const deckWith = async (settings) => (await openEdition(memoryDeck({ ...files, 'cards.yaml': settings }))).game;
  expect(await deckWith('title: Mine')).toMatchObject({
    title: 'Mine',
    components: [{ size: { name: 'tarot' } }],
    cards: [{ count: 2, fields: { face: 'knight x2.png', back: 'back.png' } }],
  });
  expect((await deckWith('size: bridge')).components[0].size.name).toBe('bridge');
  const codesWith = async (settings) =>
    (await diagnosticsOf(memoryDeck({ ...files, 'cards.yaml': settings }))).map(({ code }) => code);
  expect(await codesWith('title: Mine')).toContain('low-resolution');
  expect(await codesWith('allow: { low-resolution: a draft }')).not.toContain('low-resolution');
});
