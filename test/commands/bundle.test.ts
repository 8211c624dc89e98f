import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes, readText, writeFile } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { getDocument } from '../support/pdfjs.ts';

const side = (text) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{@width}} {{@height}}"><text x="{{div @width 2}}" y="9" font-size="3">${text}</text></svg>`;

const FILES = {
  'templates/cards/default.svg.hbs': side('F{{name}}'),
  'templates/charts/prices.svg.hbs':
    '<svg xmlns="http://www.w3.org/2000/svg" width="90mm" height="20mm" viewBox="0 0 90 20"><text y="9" font-size="5">Prices</text></svg>',
  'rulebook.md': '# Setup\n\nSee [scoring](#scoring).\n\n## Dealing\n\nDeal.\n\n# Scoring\n\nCount.\n',
};
const BACKS = {
  'templates/backs/cards.svg.hbs': side('B{{name}}'),
  'templates/backs/coins.svg.hbs': side('B{{name}}'),
};

const game = (files = BACKS, { coins = '', board = '' } = {}) =>
  memoryDeck({
    'cards.yaml': `title: Harbour
components:
  cards: { cards: [{ each: { n: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] }, name: "Gull{n}" }] }
  board: { cards: [{ name: Bay }], size: 370x270mm, print: { stock: "Mount {board}", ${board} } }
  coins: { cards: [{ each: { n: [1, 2, 3] }, name: "Coin{n}" }], shape: circle, size: 30mm, print: { orientation: landscape, ${coins} } }`,
    ...FILES,
    ...files,
  });

/** The bundle's pages, with its bookmarks and links by the pages that they lead to. */
async function bundled(deck, ...flags) {
  const { stdout, status } = await scrollwork('build', deck, '--bundle', '--json', ...flags);
  const { files, diagnostics } = JSON.parse(stdout);
  expect(status, JSON.stringify(diagnostics)).toBe(0);
  const { path, note } = files.at(-1);
  const pdf = await getDocument({ data: new Uint8Array(readBytes(path)), verbosity: 0 }).promise;
  const pageOf = async (name) => 1 + (await pdf.getPageIndex((await pdf.getDestination(name))[0]));
  const tree = (items) =>
    Promise.all(
      items.map(async ({ title, dest, items: inner }) => [title, await pageOf(dest), ...(await tree(inner))]),
    );
  const linksOn = async (number) =>
    Promise.all((await (await pdf.getPage(number)).getAnnotations()).map(({ dest }) => pageOf(dest)));
  const found = {
    bookmarks: await tree(await pdf.getOutline()),
    links: await Promise.all([2, 4].map((number) => number <= pdf.numPages && linksOn(number))),
  };
  await pdf.destroy();
  const { pages, metadata } = await readPdf(readBytes(path));
  return { ...found, files, name: basename(path), note, pages, metadata, guide: pages[1].text.replace(/\s+/g, ' ') };
}

const blanksIn = (pages) => pages.flatMap(({ items }, at) => (items.length === 0 ? at + 1 : []));

it('has a cover, a guide whose numbers and links are right, the books and every sheet', async () => {
  const { name, pages, guide, bookmarks, links, metadata } = await bundled(game());
  expect([name, pages.length, blanksIn(pages)]).toEqual(['print-and-play-a4.pdf', 16, [6, 12, 14]]);
  expect(metadata).toMatchObject({ duplex: 'DuplexFlipLongEdge', printScaling: 'None' });
  expect(pages[0].text).toContain('Harbour');
  for (const row of [
    'Print at 100%',
    'Rulebook 3–4 1 Two-sided, flip on the long edge A4 Plain paper',
    'Charts 5 1 One-sided A4',
    'Cards 10 cards · 63.5 × 88.9 mm 7–10 2 Two-sided, flip on the long edge A4 Card of 250',
    'Board 1 piece · 370 × 270 mm · joined from 2 sheets 11–13 2 One-sided Odd pages only: the others are blank A4 Mount {board}',
    'Coins 3 pieces · 30 mm across 15–16 1 Two-sided',
  ])
    expect(guide).toContain(row);
  expect(
    [4, 5, 7, 11, 13, 15].map((number) => /Deal\.|Prices|FGull1|[AB]1 · Bay|FCoin1/.exec(pages[number - 1].text)[0]),
  ).toEqual(['Deal.', 'Prices', 'FGull1', 'A1 · Bay', 'B1 · Bay', 'FCoin1']);
  expect(bookmarks).toEqual([
    ['Harbour', 1],
    ['What to print', 2],
    ['Rulebook', 3, ['Contents', 4], ['Setup', 4, ['Dealing', 4]], ['Scoring', 4]],
    ['Charts', 5],
    ['Cards', 7],
    ['Board', 11],
    ['Coins', 15],
  ]);
  expect(links).toEqual([
    [3, 3, 5, 5, 7, 7, 11, 11, 15, 15],
    [4, 4, 4, 4],
  ]);
});

describe('printed whole on both sides, every back is behind its front', () => {
  it.each([
    [[], '', 'Long', undefined],
    [['--backs', 'duplex-short'], '', 'Short', undefined],
    [[], 'backs: duplex-short', 'Long', 'all of its two-sided sheets are duplex-long'],
    [[], 'backs: separate', 'Long', 'all of its two-sided sheets are duplex-long'],
    [['--back-offset', '1,2'], '', 'Long', 'without the back offset, which suits only your printer'],
  ])('with %j, and coins that have %j', async (flags, coins, edge, said) => {
    const { pages, metadata, note } = await bundled(game(BACKS, { coins }), ...flags);
    expect([metadata.duplex, note]).toEqual([`DuplexFlip${edge}Edge`, said]);
    const fronts = pages.flatMap((page, at) =>
      page.items.filter(({ text }) => /^F(Gull|Coin)/.test(text) && at >= 6).map((item) => ({ ...item, at })),
    );
    expect(fronts).toHaveLength(13);
    for (const { text, x, y, at } of fronts) {
      const back = pages[at + 1].items.find((item) => item.text === `B${text.slice(1)}`);
      expect([at % 2, pages[at].width, pages[at + 1].width].map(Math.round)).toEqual([0, 210, 210]);
      expect(back.x).toBeCloseTo(edge === 'Long' ? 210 - x : x, 1);
      expect(back.y).toBeCloseTo(edge === 'Long' ? y : 297 - y, 1);
    }
  });
});

it('has no blank page in a one-sided game, or with separate backs', async () => {
  const [plain, apart] = [await bundled(game({})), await bundled(game(), '--backs', 'separate')];
  for (const { pages, metadata } of [plain, apart]) expect([blanksIn(pages), metadata.duplex]).toEqual([[], 'Simplex']);
  expect(plain.guide).toContain('choose “One-sided”');
  expect(apart.guide).toMatch(/Print each part by itself.*Fronts 6–7 Backs 8–9 2 One-sided Print the fronts/);
  expect(apart.bookmarks[4]).toEqual(['Cards', 6, ['Fronts', 6], ['Backs', 8]]);
  expect(apart.pages[7].text).toContain('BGull1');
});

it('keeps a part on its own paper, with a blank back as large', async () => {
  const { pages, guide } = await bundled(game(BACKS, { board: 'paper: a3' }));
  expect(guide).toMatch(/Print each part by itself.* 11 1 One-sided A3/);
  expect(pages.slice(10, 12).map(({ width }) => Math.round(width))).toEqual([420, 420]);
});

it('numbers the pages rightly when the guide takes several', async () => {
  const components = Array.from({ length: 20 }, (_, at) => `  set${at}: { cards: [{ name: Piece${at} }], size: 20mm }`);
  const deck = memoryDeck({
    'cards.yaml': `components:\n${components.join('\n')}`,
    'templates/cards/default.svg.hbs': side('{{name}}'),
  });
  const { pages, bookmarks, links } = await bundled(deck);
  expect([pages.length, links[0][0], bookmarks.at(-1)]).toEqual([23, 4, ['Set19', 23]]);
  expect(pages[2].text.replace(/\s+/g, ' ')).toMatch(/^Part Pages .*Set19 1 piece · 20 × 20 mm 23 /);
});

it("uses the deck's own cover, which can tell that it is the bundle's", async () => {
  const cover = side('{{@title}} {{#if @bundle}}to print{{else}}rules{{/if}}');
  const { pages } = await bundled(game({ 'templates/rulebook/cover.svg.hbs': cover }));
  expect([pages[0].text, pages[2].text]).toEqual(['Harbour to print', expect.stringContaining('Dealing')]);
  const { guide } = await bundled(game({ 'templates/rulebook/cover.svg.hbs': cover, 'rulebook.md': '' }));
  expect(guide).not.toContain('Rulebook');
});

it('says which pieces on a two-sided sheet are to be folded', async () => {
  const deck = memoryDeck({
    'cards.yaml': `components:
  coins: { cards: [{ name: Coin }], shape: circle, size: 20mm }
  ships: { cards: [{ name: Ship }], size: 20mm, print: { with: coins, backs: standee } }`,
    ...BACKS,
  });
  expect((await bundled(deck)).guide).toMatch(/20 mm across 1 piece · 20 × 20 mm · Glue the two sides back to back/);
});

it('credits icons only if there are any', async () => {
  const deck = (art) => memoryDeck({ 'cards.yaml': `cards: [{ name: Gull, ${art} }]` });
  expect((await bundled(deck('art: seagull'), '--low-ink')).guide).toContain('game-icons.net');
  expect((await bundled(game({}))).guide).not.toContain('game-icons.net');
});

it('is named and marked as a draft, in low ink, or for some players', async () => {
  const deck = memoryDeck({
    'cards.yaml': 'rules: rules.yaml\ncards: [{ name: Gull, count: 4 }, { name: Crab, count: many }]',
    'rules.yaml': 'setup: { brackets: [{ from: 2, to: 4, remove: 0 }] }',
  });
  const { name, guide } = await bundled(deck, '--draft', '--low-ink', '--players', '3');
  expect([name, guide]).toEqual([
    'print-and-play-a4-3-players-low-ink-draft.pdf',
    expect.stringContaining('3 players · DRAFT'),
  ]);
});

it('is translated, and says what is not, while a catalogue without its words still passes --strict', async () => {
  const deck = memoryDeck({ 'cards.yaml': 'title: Harbour\ncards: [{ name: Gull }]' });
  await scrollwork('translate', 'de', deck);
  const path = join(deck, 'locales/de.po');
  const entries = readText(path)
    .split('\n\n')
    .map((entry, at) => {
      if (entry.includes('"What to print"')) return entry.replace('msgstr ""', 'msgstr "Was zu drucken ist"');
      if (entry.includes('in the bundle.')) return '';
      return at === 0 ? entry : entry.replace(/msgid ((?:".*"\n)+)msgstr ""/, 'msgid $1msgstr $1');
    });
  writeFile(path, entries.join('\n\n'));
  expect((await diagnosticsOf(deck, '--lang', 'de')).filter(({ code }) => code === 'missing-translation')).toEqual([]);
  const { files, guide, note } = await bundled(deck, '--lang', 'all');
  expect(files.filter(({ path }) => path.endsWith('print-and-play-a4.pdf'))).toHaveLength(2);
  expect([guide, note]).toEqual([
    expect.stringContaining('Was zu drucken ist'),
    expect.stringMatching(/labels are not translated/),
  ]);
});

it.each([
  ['--only', 'bay'],
  ['--component', 'board'],
  ['--where', 'count > 0'],
  ['--since', 'v1'],
])('is refused with %s', async (...flags) => {
  expect(await scrollwork('build', game(), '--bundle', ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('whole game'),
  });
});

it("takes its words from the settings of the deck's own language", async () => {
  const deck = memoryDeck({
    'cards.yaml': 'language: de\ncards: [{ name: Möwe }]',
    'locales/de.yaml': 'words: { What to print: Was zu drucken ist }',
  });
  const { guide, note } = await bundled(deck);
  expect([guide, note]).toEqual([expect.stringContaining('Was zu drucken ist'), expect.stringContaining('de.yaml')]);
});
