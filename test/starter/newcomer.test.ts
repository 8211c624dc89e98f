import sharp from 'sharp';
import { expect, it } from 'vitest';
import { built } from '../pictures/support.ts';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readPdf } from '../support/pdf.ts';

const listed = async (deck) => JSON.parse((await scrollwork('list', deck, '--json')).stdout).cards;
const sheet = (csv, files) => memoryDeck({ 'cards.yaml': 'cards: cards.csv', 'cards.csv': csv, ...files });
const picture = await sharp({ create: { width: 750, height: 1050, channels: 3, background: 'red' } })
  .png()
  .toBuffer();

it('knows headings of several words', async () => {
  const deck = sheet(
    'Rarity,Card Name,# of copies,Rules Text,Flavour,Card Type,Picture\nCommon,Knight,3,Gain 2,Bold,Ally,anvil\n',
  );
  expect(await listed(deck)).toEqual([
    {
      id: 'knight',
      rarity: 'Common',
      name: 'Knight',
      count: 3,
      text: 'Gain 2',
      flavor: 'Bold',
      type: 'Ally',
      art: 'anvil',
    },
  ]);
});

it.each([
  ['Name,Amount\nKnight,300\n', 'stray-field', 'columns:'],
  ['Name,HP,Text\nKnight,3,Deal {HP}\n', 'near-placeholder', '"hp"'],
  ['Name,Art\nKnight,art/wolf\n', 'missing-picture', 'art/wolf.png'],
])('says what is amiss with %j', async (csv, code, hint) => {
  expect(await diagnosticsOf(sheet(csv))).toMatchObject([{ code, hint: expect.stringContaining(hint) }]);
});

it('takes a path in the quotes that Windows adds', async () => {
  expect(await diagnosticsOf(sheet('Name,Art\nKnight,"""a b.png"""\n', { 'a b.png': picture }))).toEqual([]);
});

it('warns of a template outside the folders', async () => {
  const deck = sheet('Name\nKnight\n', { 'templates/default.svg.hbs': '<svg/>' });
  expect(await diagnosticsOf(deck)).toMatchObject([{ code: 'misnamed-template', file: 'templates/default.svg.hbs' }]);
});

it('tints a card in its colour as typed, and spells out one that is no colour', async () => {
  const face = '<svg><text y="9">[{{@tint}}{{#each @fields}} {{value}}{{/each}}]</text></svg>';
  const deck = sheet('Name,Color\nA,Dark Green\nB,8B0000\nC,Moss\n', { 'templates/cards/default.svg.hbs': face });
  const { pages } = await readPdf(await built(deck));
  expect(pages[0].text.match(/\[.*?\]/g)).toEqual(['[#006400]', '[#8b0000]', '[#54595f Moss]']);
});

it('finds the back and the counts in a folder of finished cards, and names what it leaves out', async () => {
  const deck = memoryDeck({ 'Card Back.png': picture, 'Damage x2 front.png': picture, 'Monsters/troll.png': picture });
  expect(await listed(deck)).toMatchObject([{ name: 'Damage', count: 2, back: 'Card Back.png' }]);
  expect(await diagnosticsOf(deck)).toMatchObject([{ code: 'unused-picture', file: 'Monsters/troll.png' }]);
});
