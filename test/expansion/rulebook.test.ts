import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { copyExpansion, edit, memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { builtExpansion } from '../support/expansion.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

async function pdfIn(folder, name) {
  const { pages } = await readPdf(readBytes(join(folder, `${name}-a4.pdf`)));
  const lines = pages.map(({ text }) => text).join('\n');
  return { pages, text: lines.replace(/(?<=\p{L})[-‐]\n(?=\p{Ll})/gu, '').replace(/\s+/g, ' ') };
}

describe("the expansion's rulebook", () => {
  let book;
  beforeAll(async () => {
    book = await pdfIn(await builtExpansion(), 'rulebook');
  });

  it('folds into a booklet with no blank page', () => {
    expect(book.pages).toHaveLength(12);
  });

  it('says that it is unofficial, and needs the base game', () => {
    expect(book.text).toContain('This rulebook and these cards are unofficial.');
    expect(book.text).toContain('You need the base game.');
  });

  it.each([
    'A game for 5 to 7 players loses 2 copies of each card named, or 28 in all.',
    'That leaves 92 expansion cards, and 146 with the base deck.',
    'The Varangian Guard costs 60 GP',
    'If France hires or keeps it, the North Sea gets 30 GP and the bank gets 30 GP.',
    'its own half is free, so it pays the bank only 30 GP.',
    'To keep it for another season, the North Sea pays the bank 60 GP.',
    'a volley roll of 2 adds 2 to the damage, but a roll of 3 adds 0.',
    'whose loot numbers are 3/7',
    'add up to 6. You roll 11, for a result of 5: that is 1 turn of looting.',
    'Of the 216 ways the dice could have fallen, 56 give no looting, 104 give one turn and 56 give two.',
    'at 2/6, and a morale of 9, 108 rolls give no looting, 88 give one turn and 20 give two.',
    '2 minor cities and 1 major city, Peasant Revolt costs 6 Peasants, and Political Unrest needs 3 supporters.',
    '4 minor cities and 2 major cities, Peasant Revolt costs 11 Peasants, and Political Unrest needs 5 supporters.',
    '2 major cities roll 6 dice. One Siege Engine brings that down to 4.',
    'If the major city burns, you are left with 3 minor cities.',
    'Of the 216 possible rolls, 21 bring a calamity and 15 a prosperity.',
    'usually costs 10 GP, one now costs 10 GP, and two cost 15 GP.',
    'Plague cuts city income by 33%, so 100 GP becomes 70 GP, and 150 GP becomes 105 GP.',
    'Increased Production raises it by 33%, so 100 GP becomes 135 GP.',
    'From season 6, a prosperity cannot come up at all.',
  ])('works out: %s', (sentence) => {
    expect(book.text).toContain(sentence);
  });

  it('marks each of the rulings', () => {
    expect(book.text.match(/Ruling\. /g)).toHaveLength(8);
  });

  it('has every card in its index, with a page that names it', async () => {
    const { cards } = JSON.parse((await scrollwork('list', ROOT, '--component', 'cards', '--json')).stdout);
    const index = book.pages[11].text.replace(/\s+/g, ' ');
    const isFound = (name) => {
      const page = index.match(new RegExp(`${name} (\\d+)`))?.[1];
      return page && book.pages[page - 1].text.replace(/\s+/g, ' ').includes(name);
    };
    expect(cards.map(({ name }) => name).filter((name) => !isFound(name))).toEqual([]);
  });

  it('sends its reader to the page of the glossary, and gives no chart a second title', () => {
    const [, page] = book.text.match(/New words are explained on page (\d+)/);
    expect(book.pages[page - 1].text).toMatch(/Command roll\s+The roll after a victory/);
    expect(book.text).not.toMatch(/Setting Up|Calamity & Prosperity/);
  });
});

it("follows Plague's percentage on the card, in the charts and in the rulebook", { tags: 'long' }, async () => {
  const deck = copyExpansion(memoryDeck());
  edit(deck, 'cards.yaml', 'percent: -33', 'percent: -42', 'id: plague');
  const { status, stderr } = await scrollwork('build', deck, '--backs', 'none');
  expect([status, stderr.match(/^\w+\[[\w-]+\]/gm)]).toEqual([0, ['warning[uneven-events]']]);
  const [cards, charts, book] = await Promise.all(
    ['cards', 'charts', 'rulebook'].map((name) => pdfIn(join(deck, 'output/en'), name)),
  );
  for (const { text } of [cards, charts, book]) {
    expect(text).toContain('−42%');
    expect(text).not.toContain('−33%');
  }
  expect(cards.text).toContain('city income falls by 42%');
  // Incomes of 5, 10, 15 and so on, up to 100.
  expect(charts.text).toContain('Plague −42% 5 10 10 15 15 20 25 25 30 30 35 35 40 45 45 50 50 55 60 60');
  expect(book.text).toContain('Plague cuts city income by 42%, so 100 GP becomes 60 GP, and 150 GP becomes 90 GP.');
});
