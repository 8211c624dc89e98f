import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { swatch } from '../proofing/versions.ts';
import { diagnosticsOf, makeDeck, memoryDeck, ROOT, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';
import { BASE, chart, deckIn, expansion, games, OTTER, svg } from './support.ts';

const FACE = 'base/templates/cards/default.svg.hbs';
const outputOf = (deck) => namesIn(join(deck, 'output/en')).sort();
const listed = async ({ run }) => JSON.parse((await run('list', '--json')).stdout).cards;

test("an expansion prints only its own cards, with the base's templates, and passes --strict", async () => {
  const { deck, run, printed } = games({
    'base/rulebook.md': '# Old',
    'base/templates/charts/odds.svg.hbs': chart('Odds'),
  });
  const text = await printed();
  expect(text).toContain('Otter / Navy / Cost 2 / OLD');
  expect(text).not.toMatch(/Gull|Harbour/);
  expect(outputOf(deck)).toEqual(['cards-a4.pdf']);
  expect((await run('check', '--strict')).status).toBe(0);
});

test("its own partial wins, and a base's card is still shown as the base prints it", async () => {
  const { printed } = games({
    'reef/templates/partials/mark.svg.hbs': 'NEW',
    'reef/rulebook.md':
      'For {{deck.base.title}}. Keep the {{card "pilot"}}. Own:{{#each cards}} {{id}}{{/each}}. Old:{{#each deck.base.cards}} {{id}}{{/each}}.\n\n{{picture "gull" "otter"}}',
  });
  const text = await printed('en/rulebook-a4.pdf');
  expect(text).toContain('For Harbour. Keep the Old Pilot. Own: otter. Old: gull pilot.');
  expect(text).toContain('Steals a fish. OLD');
  expect(text).toContain('Cost 2 / NEW');
});

test("the base's charts print when they are asked for, and the expansion's own by themselves", async () => {
  const charts = {
    'base/templates/charts/odds.svg.hbs': chart('Old odds'),
    'reef/templates/charts/tides.svg.hbs': chart('Tides'),
  };
  expect(await games(charts).printed('en/charts-a4.pdf')).not.toContain('Old odds');
  const asked = games({ ...charts, 'reef/cards.yaml': expansion(OTTER, 'charts: [odds, tides]') });
  expect(await asked.printed('en/charts-a4.pdf')).toMatch(/Old odds.*Tides/);
});

test('settings are taken name by name, and those that the expansion has no use for are no mistake', async () => {
  const { printed, codes } = games({
    'base/cards.yaml':
      'cards: a.csv\nprint: { paper: letter, marks: none }\nreplace: { "[c]": coins }\ndefaults: { cost: 9 }\ncolumns: { Wer: name, Lore: story }\ntranslate: [story]',
    'base/a.csv': 'Wer,Lore\nGull,Loud\n',
    [FACE]: svg('{{name}} {{cost}} {{text}} {{#if @card.story}}{{t story}}{{/if}}'),
    'reef/cards.yaml': 'extends: ../base\ncards: b.csv\nprint: { margin: 6mm }\nreplace: { "[f]": fish }',
    'reef/b.csv': 'Wer,Text\nOtter,Two [c] or [f]\n',
  });
  expect(await codes()).toEqual([]);
  expect(await printed('en/cards-letter.pdf')).toContain('Otter 9 Two coins or fish');
});

test("a component takes the base's shape, and one that is not named prints nothing", async () => {
  const reef = games({
    'base/cards.yaml':
      'cards: [{ name: Gull }]\ncomponents:\n  coins: { cards: [{ name: One }], shape: circle, size: 20mm, defaults: { count: 6 } }\n  tiles: { cards: [{ name: Sea }], shape: hexagon, size: 40mm }',
    [FACE]: '<svg></svg>',
    'reef/cards.yaml': 'extends: ../base\ncomponents: { coins: { cards: [{ name: Ten }] } }',
    'same/cards.yaml':
      'title: reef\ncomponents: { coins: { cards: [{ name: Ten, count: 6 }], shape: circle, size: 20mm } }',
    'same/templates/cards/default.svg.hbs': '<svg></svg>',
  });
  const same = deckIn(reef.root, 'same');
  await Promise.all([reef.run('build'), same.run('build')]);
  expect(outputOf(reef.deck)).toEqual(['coins-a4.pdf']);
  const sheetOf = async ({ deck }) =>
    (await renderPdfPage(readBytes(join(deck, 'output/en/coins-a4.pdf')), 1, 40)).pixels;
  expect(Buffer.from(await sheetOf(reef)).equals(Buffer.from(await sheetOf(same)))).toBe(true);
});

test("components that split the base's cards split the expansion's", async () => {
  const root = memoryDeck({
    'base/cards.yaml':
      'cards: [{ name: Gull }, { name: Storm, type: event }, { name: Kraken, boss: 1 }]\ncomponents:\n  events: { where: type == "event", size: tarot }\n  bosses: { where: boss == 1, size: square }',
    'reef/cards.yaml': expansion('{ name: Otter }, { name: Fog, type: event }'),
  });
  const reef = deckIn(root, 'reef');
  expect(await reef.codes()).toEqual([]);
  expect((await listed(reef)).map(({ component }) => component)).toEqual(['cards', 'events']);
});

test("the base's fonts, icons and pictures are found, and the expansion's own come first", async () => {
  const { codes, printed, deck } = games({
    'base/fonts/own.ttf': readFileSync(
      join(
        ROOT,
        'fonts',
        namesIn(join(ROOT, 'fonts')).find((name) => name.endsWith('.ttf')),
      ),
    ),
    'base/art/sea.png': await swatch('#00f'),
    'base/templates/cards/paper.png': await swatch('#0f0'),
    'base/templates/icons/wave.svg': '<svg viewBox="0 0 9 9"><rect width="9" height="9"/></svg>',
    'reef/templates/icons/wave.png': await swatch('#f00'),
    [FACE]: `<svg viewBox="0 0 63.5 88.9"><image href="{{art}}" x="9" y="9" width="9"/><image href="paper.png" x="29" y="9" width="9"/><icon name="wave" x="9" y="29" width="9" height="9"/></svg>`,
    'reef/cards.yaml': expansion(OTTER.replace('}', ', art: sea.png }')),
  });
  expect(await codes()).toEqual([]);
  await printed();
  const { pixels: data } = await renderPdfPage(readBytes(join(deck, 'output/en/cards-a4.pdf')), 1, 30);
  const colours = new Set(Buffer.from(data).toString('hex').match(/.{8}/g));
  expect([...colours]).toEqual(expect.arrayContaining(['0000ffff', '00ff00ff', 'ff0000ff']));
});

test("a file of cards is never taken from the base's folder", async () => {
  const { codes } = games({ 'base/more.csv': 'name\nGull\n', 'reef/cards.yaml': 'extends: ../base\ncards: more.csv' });
  expect(await codes()).toEqual(['missing-file']);
});

test("an error in the base names the base's file, and its warnings stay its own", async () => {
  const broken = games({ 'base/templates/partials/mark.svg.hbs': '{{#if}}' });
  expect(await broken.diagnostics()).toMatchObject([{ file: '../base/templates/partials/mark.svg.hbs', line: 1 }]);
  const { root, codes } = games({
    'base/cards.yaml': BASE.replace('count: 3', 'count: 2'),
    'base/templates/cards/draft.svg': '',
    [FACE]: svg('{{name}}').replace('<textbox', '<textbox colour-me="1"'),
  });
  expect((await deckIn(root, 'base').codes()).sort()).toEqual([
    'misnamed-template',
    'unknown-attribute',
    'wrong-total',
  ]);
  expect(await codes()).toEqual([]);
});

test("the base's waiver holds in the base's files alone", async () => {
  const files = {
    'base/cards.yaml': `${BASE}allow: { missing-picture: to come }`,
    [FACE]:
      '<svg viewBox="0 0 63.5 88.9"><image href="frame.png" width="9"/><icon name="{{art}}" width="9" height="9"/></svg>',
    'reef/cards.yaml': expansion(OTTER.replace('}', ', art: otter.png }')),
  };
  expect(await games(files).diagnostics()).toMatchObject([{ code: 'missing-picture', file: 'cards.yaml' }]);
});

describe('where the base is', () => {
  test('outside the folder: the error gives the command, and that command works', async () => {
    const { root, deck } = games();
    for (const flags of [[], ['--root', deck]]) {
      const { status, stderr } = await scrollwork('build', deck, ...flags, '--paper', 'letter');
      expect(status).toBe(1);
      expect(stderr).toContain('error[outside-root]');
      const [, typed] = /scrollwork (.*)/.exec(stderr);
      expect(typed).toBe(`build ${deck} --paper letter --root ${root}`);
      expect((await scrollwork(...typed.split(' '))).status).toBe(0);
    }
  });

  test('behind a link that leaves the root', async () => {
    const { root, deck } = games({ 'reef/cards.yaml': expansion().replace('../base', 'link') }, makeDeck);
    symlinkSync(join(root, 'base'), join(deck, 'link'));
    expect(await diagnosticsOf(deck)).toMatchObject([{ code: 'outside-root', line: 2 }]);
    expect(await diagnosticsOf(deck, '--root', root)).toEqual([]);
  });

  test('around the expansion', async () => {
    const { root } = games({ 'base/reef/cards.yaml': expansion().replace('../base', '..') });
    expect(await deckIn(root, 'base/reef').printed()).toContain('Otter / Navy');
    expect(await deckIn(root, 'base').printed()).not.toContain('Otter');
  });

  test('an expansion itself', async () => {
    const { root } = games({
      'reef/rules.yaml': 'vocabulary: { factions: { wild: Wild } }',
      'reef/templates/partials/mark.svg.hbs': 'NEW',
      'deep/cards.yaml':
        'extends: ../reef\ncards: [{ id: eel, name: Eel, type: crew, faction: wild, cost: 1, beats: gull, text: "{beats.name}, {cards.otter.name}" }]',
    });
    expect(await deckIn(root, 'deep').printed()).toContain('Eel / Wild / Cost 1 / Grey Gull, Otter NEW');
  });

  test('a lone spreadsheet, whose cards show their size', async () => {
    const deck = memoryDeck({
      'old.csv': 'Id,Name,Size\ngull,Gull,tarot\n',
      'cards.yaml': 'extends: old.csv\ncards: [{ name: Otter, text: "Eats the {cards.gull.name}." }]',
      'templates/backs/default.svg.hbs':
        '<svg><textbox x="5" y="5" width="50" height="9">{{@height}} high</textbox></svg>',
    });
    expect(await deckIn(deck, '.').printed()).toMatch(/Eats the Gull.*120.65 high/);
  });

  test.each([
    [
      'missing',
      { 'reef/cards.yaml': expansion().replace('base', 'bsae') },
      { code: 'missing-file', hint: 'did you mean "../base"?' },
    ],
    [
      'without a cards.yaml',
      { 'other/all.csv': 'name\nA\n', 'reef/cards.yaml': expansion().replace('base', 'other') },
      { hint: expect.stringContaining('"extends: ../other/all.csv"') },
    ],
    ['itself', { 'reef/cards.yaml': expansion().replace('../base', '.') }, { code: 'bad-base', line: 2 }],
    [
      'its own expansion',
      { 'base/cards.yaml': `${BASE}extends: ../reef` },
      { code: 'bad-base', file: '../base/cards.yaml', line: 6 },
    ],
    [
      'in a newer format',
      { 'base/cards.yaml': `format: 2\n${BASE}` },
      { code: 'newer-format', file: '../base/cards.yaml' },
    ],
    [
      'named by its spreadsheet',
      {
        'other/all.csv': 'name\nA\n',
        'other/cards.yaml': 'cards: all.csv',
        'reef/cards.yaml': expansion('{ name: B }').replace('base', 'other/all.csv'),
      },
      { code: 'unused-settings' },
    ],
  ])('%s', async (_, files, problem) => {
    expect(await games(files).diagnostics()).toMatchObject([problem]);
  });

  test("the owner of the expansion's folder", async () => {
    const { root } = games({ 'base/more.yaml': `format: 1\n${expansion().replace('../base', '.')}` });
    expect(await deckIn(root, 'base/more.yaml').codes()).toEqual(['bad-base']);
  });
});

test.each([
  '{ "extends": "core.json", "cards": [{ "name": "Otter" }] }',
  '{ "extends": "core.json", "set": "Reef", "items": [{ "name": "Otter" }] }',
])("another program's file with a key extends is only cards: %s", async (text) => {
  expect(await listed(deckIn(memoryDeck({ 'set.json': text }), 'set.json'))).toMatchObject([{ name: 'Otter' }]);
});

test("a back from the base has the base's title, so the cards can be shuffled together", async () => {
  const back = svg('Back of {{deck.title}}');
  const face = { [FACE]: svg('Face of {{deck.title}}'), 'base/templates/backs/default.svg.hbs': back };
  expect(await games(face).printed()).toMatch(/Face of Reef.*Back of Harbour/);
  expect(await games({ ...face, 'reef/templates/backs/default.svg.hbs': back }).printed()).toContain('Back of Reef');
});

test('on the built-in face, a card looks as it would in the base', async () => {
  const rows = 'abcdefgh'.split('').map((type) => `Card ${type},${type.repeat(3)},Does a thing.`);
  const root = memoryDeck({
    'base/all.csv': ['Name,Type,Text', ...rows, ...rows].join('\n'),
    'reef/cards.yaml': 'extends: ../base/all.csv\ncards: new.csv',
    'reef/new.csv': `Name,Type,Text\n${rows[7]}`,
  });
  const pictureOf = async (name, folder) => {
    await deckIn(root, name).run('export', 'png', '--only', 'card-h');
    const within = join(root, folder, 'output/en/png-selection');
    return readBytes(
      join(
        within,
        namesIn(within, { recursive: true }).find((file) => /card-h.*png$/.test(file)),
      ),
    );
  };
  expect((await pictureOf('reef', 'reef')).equals(await pictureOf('base/all.csv', 'base'))).toBe(true);
});

test("a component's outline is read from the base's folder", async () => {
  const root = memoryDeck({
    'base/cards.yaml': 'components: { tabs: { cards: [{ name: A }], shape: shapes/tab.svg } }',
    'base/shapes/tab.svg': '<svg width="60mm" height="50mm" viewBox="0 0 60 50"><path d="M0 0H20V8H60V50H0Z"/></svg>',
    'reef/cards.yaml': 'extends: ../base\ncomponents: { tabs: { cards: [{ name: Otter }] } }',
  });
  const sizeIn = async (name) => JSON.parse((await deckIn(root, name).run('list', '--json')).stdout).components;
  expect(await sizeIn('reef')).toEqual(await sizeIn('base'));
  expect(await deckIn(root, 'reef').printed('en/tabs-a4.pdf')).toContain('Otter');
});

test("a proof names the base's files from the expansion's folder", async () => {
  const { run, deck, root } = games({
    [FACE]: '<svg viewBox="0 0 63.5 88.9"><image href="frame.png" width="9"/></svg>',
  });
  await run('proof');
  const { pages } = await readPdf(readBytes(join(deck, 'output/en/proof-a4.pdf')));
  const text = pages.map((page) => page.text).join();
  expect(text).toContain('../base/templates');
  expect(text).not.toContain(root);
});
