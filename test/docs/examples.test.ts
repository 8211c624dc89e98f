import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import { diagnosticsOf, memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { blocksOf, PAGES, PICTURED } from './manual.ts';

const LANGUAGES = ['yaml', 'handlebars', 'xml', 'markdown', 'csv', 'po'];
const examplesOf = (page) =>
  blocksOf(`docs/${page}`).flatMap(({ language, content }) => (LANGUAGES.includes(language) ? content : []));

const FACE = 'templates/cards/default.svg.hbs';
const KNIGHT = 'cards:\n  - name: Knight\n';
const svg = (content) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">${content}</svg>`;
const blank = (width, height) => sharp({ create: { width, height, channels: 3, background: 'teal' } });
const sheet = (name, ...rows) => ({ sheet: name, data: rows });
const workbook = (...sheets) => writeXlsx(sheets).toBuffer();

/**
 * For each page, the decks that its examples make, given in the page's order. What an example leaves out is filled in
 * around it. A long page has a list of such functions, each for the next few examples. A deck's `flags` are for `check`.
 */
const DECKS = {
  'card-text.md': (replace) => [
    { 'cards.yaml': `${replace + KNIGHT}    text: "[x]<levy>Pay</levy> [coin] or ~gold."` },
  ],
  'components.md': [
    (game, split, pairs) => [
      { 'cards.yaml': game },
      { 'cards.yaml': pairs },
      { 'cards.yaml': split, 'game.csv': 'Name,Type,Cost\nGull,bird,1\nStorm,event,\nPenny,coin,1' },
    ],
    (board) => [{ 'cards.yaml': board }],
    (game, divider, staggered) => [
      { 'cards.yaml': game, 'shapes/divider.svg': divider },
      {
        'cards.yaml': staggered,
        'dividers.csv': 'Name,Tab\nVillage,left\nSmithy,middle\nMarket,right',
        ...Object.fromEntries(
          Object.entries({ left: 0, middle: 30.5, right: 61 }).map(([name, x]) => [
            `shapes/${name}.svg`,
            divider.replace('width="40"', `x="${x}" width="30"`),
          ]),
        ),
      },
    ],
  ],
  'deck.md': async (deck, defaults, each, text, files) => [
    { 'cards.yaml': deck },
    { 'cards.yaml': defaults, 'heroes.csv': 'Name\nHero' },
    { 'cards.yaml': each },
    { 'cards.yaml': KNIGHT + text },
    {
      'cards.yaml': files,
      'heroes.csv': 'Name\nHero',
      'deck.xlsx': await workbook(sheet('Items', ['Name'], ['Rope'])),
      'spells/fire.yaml': '- name: Spark',
    },
  ],
  'diagnostics.md': (waivers) => [
    { 'cards.yaml': `rules: rules.yaml\n${waivers}`, 'rules.yaml': 'totals: { cards: 3 }' },
  ],
  'expansions.md': (game, rules) => [
    {
      'cards.yaml': game.replace('../', ''),
      'cards.csv': 'Name,Type,Count,Risk\nRum,contraband,18,2',
      'rules.yaml': rules,
      'harbour/cards.yaml': 'rules: rules.yaml\ncards: [{ name: Wool, type: cargo }]',
      'harbour/rules.yaml': 'types: { cargo: {} }',
    },
  ],
  'factory.md': (inks, finishes, punchboard) => [
    {
      'cards.yaml': KNIGHT,
      [FACE]: svg(`<g transform="translate(4 4)">${inks + finishes}</g>`),
      flags: ['--target', 'press'],
    },
    {
      'cards.yaml': `${punchboard}components:\n  coins: { size: 20mm, shape: circle, cards: [{ name: One }] }`,
      flags: ['--target', 'press'],
    },
  ],
  'fonts.md': (textbox, waiver) => [
    {
      'cards.yaml': `${waiver}cards: [{ name: Knight }, { name: "*אביר*" }]`,
      // The tests' copy of this font has another name, as its licence asks.
      [FACE]: svg(textbox.replace('Source Sans 3', 'Fixture Variable')),
      'fonts/sans.ttf': readBytes(join(ROOT, 'test/text/fonts/variable.ttf')),
    },
  ],
  'pictures.md': [
    async (cards, image, finished) => {
      const [photo, card] = [await blank(500, 400).jpeg().toBuffer(), await blank(675, 1050).png().toBuffer()];
      return [
        {
          'cards.yaml': cards,
          [FACE]: svg(image),
          'art/knight.jpg': photo,
        },
        { 'cards.yaml': finished, 'knight.png': card, 'back.png': card },
      ];
    },
    (waiver) => [
      {
        'cards.yaml': `${waiver + KNIGHT}    art: ship.svg`,
        'ship.svg': svg('<filter id="a"><feGaussianBlur stdDeviation="1"/></filter><circle r="30" filter="url(#a)"/>'),
      },
    ],
  ],
  'export.md': (bleed, decoration) => [
    { 'cards.yaml': KNIGHT, [FACE]: svg(bleed + decoration), flags: ['--target', 'mpc'] },
  ],
  'printing.md': [(print) => [{ 'cards.yaml': print + KNIGHT }], (stock) => [{ 'cards.yaml': stock }]],
  // The last example is a workflow, which is for GitHub to read.
  'proofing.md': (words, wordings, _workflow) => [
    { 'cards.yaml': `${words + KNIGHT}    text: Rez a card.` },
    { 'cards.yaml': `${wordings + KNIGHT}    text: Gain a Victory Point.` },
  ],
  'rulebook.md': (book, look) => [
    {
      'cards.yaml': `${look}rules: rules.yaml\ncards: [{ name: Lighthouse, cost: 3 }]`,
      'rules.yaml': '{ values: { hand: 5 }, fields: { cost: integer } }',
      'rulebook.md': book,
    },
  ],
  'rules.md': (model, keywords, setup, checks, schema) => [
    {
      'rules.yaml': schema + model + keywords + setup + checks,
      'cards.yaml': 'rules: rules.yaml\ncards: cards.csv',
      'cards.csv': 'Name,Type,Count,Cost,Points,Guild\nMarket,building,20,4,2,masons\nTower,building,20,6,3,weavers',
    },
  ],
  'spreadsheets.md': async (csv, columns, joined) => [
    {
      'cards.yaml': columns,
      'karten.xlsx': await workbook(sheet('A', ['Karte', 'Anzahl', 'Notizen'], ['Axt', 2, 'neu'])),
    },
    {
      'cards.yaml': joined,
      'my-cards.xlsx': await workbook(
        sheet('Heroes', ['Name'], ['Hero']),
        sheet('Items', ['Name', 'Price'], ['Rope', 1]),
      ),
      'promos.csv': csv,
    },
  ],
  'vendors.md': (game) => [{ 'cards.yaml': game, flags: ['--target', 'gamecrafter'] }],
};

/** The guides have tests of their own, and translations.md's is below. */
const ELSEWHERE = ['coming-from.md', 'making.md', 'translations.md'];

test('no page has examples that go untested', () => {
  const pages = PAGES.flatMap((page) => /^docs\/(.*)/.exec(page)?.[1] ?? []);
  const withExamples = pages.filter((page) => examplesOf(page).length > 0);
  expect(withExamples.sort()).toEqual([...Object.keys(DECKS), ...PICTURED, ...ELSEWHERE].sort());
});

test.each(Object.entries(DECKS))('the examples in %s check clean', async (page, parts) => {
  const examples = examplesOf(page);
  expect(examples).toHaveLength([parts].flat().reduce((sum, { length }) => sum + length, 0));
  for (const decksOf of [parts].flat())
    for (const { flags = [], ...files } of await decksOf(...examples.splice(0, decksOf.length)))
      expect(await diagnosticsOf(memoryDeck(files), ...flags)).toEqual([]);
});

test("translations.md's waiver and settings work", async () => {
  const [entry, settings, ...others] = examplesOf('translations.md');
  expect(others).toEqual([]);
  const missingWith = async (catalogue) => {
    const files = { 'cards.yaml': 'cards: [{ id: huscarls, name: Huscarls }]', 'locales/ar.yaml': settings };
    const found = await diagnosticsOf(memoryDeck({ ...files, 'locales/ar.po': catalogue }), '--lang', 'ar');
    expect(new Set(found.map(({ code }) => code))).toEqual(new Set(['missing-translation']));
    return found.reduce((sum, { message }) => sum + (Number.parseInt(message, 10) || 1), 0);
  };
  expect(await missingWith(entry)).toBe((await missingWith(entry.replace(/^#.*\n/, ''))) - 1);
});

test('the problem that the manual shows is what check prints, as text and as JSON', async () => {
  const deck = memoryDeck({ 'cards.yaml': 'cards:\n  - name: Axe\n    count: many\n' });
  const [text] = blocksOf('docs/diagnostics.md');
  const json = blocksOf('docs/api.md').find(({ language }) => language === 'json');
  expect((await scrollwork('check', deck)).stderr.replace(/\S*cards\.yaml/, 'cards.yaml')).toBe(`${text.content}\n`);
  expect({ diagnostics: await diagnosticsOf(deck) }).toEqual(JSON.parse(json.content));
});
