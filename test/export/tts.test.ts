import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { CARD_SIZES } from '../../src/engine/model/sizes.ts';
import { planSheets } from '../../src/engine/output/targets/tabletop/decks.ts';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes, readText } from '../support/host.ts';
import { translated } from '../translate/languages-support.ts';

import '../support/seed.ts';

const flat = (field) =>
  `<svg xmlns="http://www.w3.org/2000/svg"><rect x="-1" y="-1" width="99" height="99" fill="{{${field}}}"/></svg>`;

const deckOf = (cards, files = {}, settings = {}) =>
  memoryDeck({
    'cards.yaml': JSON.stringify({ title: 'Tiny Game', size: '10x14mm', cards, ...settings }),
    ...files,
  });

async function exported(folder, flags = [], language = 'en') {
  const out = join(folder, 'out #1');
  const { status, stderr } = await scrollwork('export', 'tts', folder, '--out', out, '--lang', language, ...flags);
  expect(status, stderr).toBe(0);
  const path = join(out, language, 'tts');
  const saved = JSON.parse(readText(join(path, `tiny-game-${language}.json`)));
  return { path, saved, piles: saved.ObjectStates };
}

const pictures = new Map();

/** The colours in the four corners of a slot. */
async function coloursIn(url, columns, rows, slot) {
  if (!pictures.has(url))
    pictures.set(
      url,
      sharp(readBytes(fileURLToPath(url)))
        .raw()
        .toBuffer({ resolveWithObject: true }),
    );
  const { data, info } = await pictures.get(url);
  expect(info.channels).toBe(3);
  const [width, height] = [info.width / columns, info.height / rows];
  const [left, top] = [(slot % columns) * width, Math.floor(slot / columns) * height];
  const at = (x, y) => `#${data.subarray((y * info.width + x) * 3).toString('hex', 0, 3)}`;
  return [...new Set([left, left + width - 1].flatMap((x) => [at(x, top), at(x, top + height - 1)]))];
}

describe('export tts', () => {
  it('gives every copy the slot that shows its own face and its own back', async () => {
    const hex = (number) => `#${number.toString(16).padStart(6, '0')}`;
    const pile = (category, length, start, hasOwnBacks) =>
      Array.from({ length }, (_, index) => ({
        name: `${category} ${index}`,
        category,
        count: 1 + (index % 3),
        front: hex(start + index * 3),
        rear: hex(0xf00000 + start + (hasOwnBacks ? index * 3 : 0)),
      }));
    const cards = [
      ...pile('Many', 73, 0x1000, false),
      ...pile('Война', 5, 0x2000, true),
      ...pile('Lone', 1, 0x3000, false),
    ];
    const templates = {
      'templates/cards/default.svg.hbs': flat('front'),
      'templates/backs/default.svg.hbs': flat('rear'),
    };
    const { piles, path } = await exported(deckOf([...cards, { ...cards[0], name: 'Left out', count: 0 }], templates));

    expect(piles.map(({ Name, Nickname }) => [Name, Nickname])).toEqual([
      ['DeckCustom', 'Many'],
      ['DeckCustom', 'Война'],
      ['Card', 'Lone 0'],
    ]);
    const found = [];
    for (const { ContainedObjects, DeckIDs, CustomDeck, ...lone } of piles) {
      if (ContainedObjects) expect(DeckIDs).toEqual(ContainedObjects.map(({ CardID }) => CardID));
      for (const { CardID, Nickname } of ContainedObjects ?? [lone]) {
        const { FaceURL, BackURL, NumWidth, NumHeight, UniqueBack } = CustomDeck[Math.floor(CardID / 100)];
        const slot = [NumWidth, NumHeight, CardID % 100];
        const back = await coloursIn(BackURL, ...(UniqueBack ? slot : [1, 1, 0]));
        found.push([Nickname, ...(await coloursIn(FaceURL, ...slot)), ...back]);
      }
    }
    expect(found).toEqual(cards.flatMap(({ name, front, rear, count }) => Array(count).fill([name, front, rear])));
    const uniqueBacks = piles.map(({ CustomDeck }) => Object.values(CustomDeck).map(({ UniqueBack }) => UniqueBack));
    expect(uniqueBacks).toEqual([[false, false], [true], [false]]);
    expect(piles.map(({ Transform }) => [Transform.rotZ, Math.sign(Transform.posX)])).toEqual([
      [180, -1],
      [180, 0],
      [180, 1],
    ]);
    for (const name of namesIn(path)) expect(name).toMatch(/^[a-z\d-]+\.(png|json)$/);
    expect(await sharp(readBytes(join(path, 'tiny-game-en.png'))).metadata()).toMatchObject({
      width: 256,
      height: 256,
    });
  });

  it('keeps every sheet to a grid and a size that the table takes', () => {
    const sizes = fc.constantFrom(...Object.values(CARD_SIZES), { width: 300, height: 40 });
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 300 }), sizes, (length, size) => {
        const cards = Array.from({ length }, (_, card) => ({ card, copies: 1 }));
        const sheets = planSheets({ cards }, size);
        expect(sheets.flatMap((sheet) => sheet.cards)).toEqual(cards);
        for (const { columns, rows, cell, cards: own } of sheets) {
          expect([columns >= 2, columns <= 10, rows >= 2, rows <= 7, own.length <= columns * rows]).not.toContain(
            false,
          );
          expect(Math.max(columns * cell.width, rows * cell.height)).toBeLessThanOrEqual(4096);
          expect(cell.width / cell.height / (size.width / size.height)).toBeCloseTo(1, 1);
        }
      }),
    );
  });

  it('writes plain words, credits the icons and uses the address that it is given', async () => {
    const text = '**Pay** {cost} :anvil: [b]now[/b] [10] [FF0000] [see rules]';
    const folder = deckOf([{ name: 'Forge [i]', cost: 3, text, count: 2 }], {}, { size: 'mini-us' });
    const [pile] = (await exported(folder, ['--base-url', 'https://example.com/my game'])).piles;
    expect(pile).toMatchObject({ Nickname: 'Tiny Game', Description: expect.stringContaining('game-icons.net') });
    expect(pile.ContainedObjects[0]).toMatchObject({
      Nickname: 'Forge [\u200bi]',
      Description: 'Pay 3 (anvil) [\u200bb]now[\u200b/b] [\u200b10] [\u200bFF0000] [see rules]',
    });
    expect(pile.CustomDeck[1].FaceURL).toMatch(/^https:\/\/example\.com\/my%20game\/cards-faces-\w+\.png$/);
  });

  it.each([
    ['the rules model', { rules: 'rules.yaml' }, 'Warfare'],
    ['the cards', {}, 'war'],
  ])('translates the name that a pile has in %s', async (_, settings, name) => {
    const files = {
      'templates/cards/default.svg.hbs': flat('name'),
      'templates/backs/default.svg.hbs': flat('name'),
      ...(settings.rules && { 'rules.yaml': 'format: 1\nvocabulary:\n  categories:\n    war: { name: Warfare }\n' }),
    };
    const folder = deckOf([{ id: 'red', name: 'red', category: 'war', count: 2 }], files, settings);
    await translated(folder, 'de', { [name]: 'Krieg' });
    expect((await exported(folder, [], 'de')).piles[0]).toMatchObject({ Nickname: 'Krieg', Description: '' });
  });

  it.each(['example.com/cards', 'ftp://example.com/', 'https://example.com/?dl=1', 'https://me:word@example.com/', ''])(
    'refuses the address "%s"',
    async (address) => {
      const { status, stderr } = await scrollwork('export', 'tts', deckOf([{ name: 'A' }]), '--base-url', address);
      expect([status, stderr]).toEqual([2, expect.stringContaining('hint')]);
    },
  );
});
