import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { faultsOf } from '../export/pdf-x.ts';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { exists, namesIn, readBytes } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';
import { onPage, pictureOf, TAB } from './support.ts';

const ground = (fill) => `<svg><rect x="-9" y="-9" width="500" height="500" fill="${fill}"/></svg>`;

const gameOf = () =>
  memoryDeck({
    'cards.yaml': `title: Harbour
cards: [{ name: Gull, count: 2 }]
components:
  coins: { cards: [{ name: One }], shape: circle, size: 20mm }
  tabs: { cards: [{ name: Tab, count: 6 }], shape: tab.svg }
  tiles: { cards: [{ name: Sea }], size: 40mm, corner: 10mm }
`,
    'rulebook.md': '# Rules\n\nSail.\n',
    'tab.svg': onPage(`<path d="${TAB}"/><path d="M0 30H60" stroke="red"/>`),
    'templates/cards/default.svg.hbs': ground('red'),
    'templates/cards/coins.svg.hbs': '<svg/>',
    'templates/backs/tabs.svg.hbs': ground('blue'),
  });

async function exported(deck, target, ...flags) {
  const { status, stderr } = await scrollwork('export', target, deck, ...flags);
  expect(status, stderr).toBe(0);
  return (path) => join(deck, 'output/en', path);
}

const filesIn = (folder) => namesIn(folder, { recursive: true }).filter((name) => /\.\w+$/.test(name));

describe('png', () => {
  it('is clear outside a shape, and gives backs only to the pieces that have them', async () => {
    const path = await exported(gameOf(), 'png', '--dpi', '100');
    const pictures = filesIn(path('png')).filter((name) => name.endsWith('.png'));
    expect(pictures).toEqual([
      '001-gull.png',
      'coins/001-one.png',
      'tabs/001-tab.png',
      'tabs/back-1.png',
      'tiles/001-sea.png',
    ]);
    const [card, coin, face, back, tile] = await Promise.all(
      [63.5, 20, 60, 60, 40].map((width, at) => pictureOf(path(`png/${pictures[at]}`), width)),
    );
    expect([card.channels, card.at(0, 0)]).toEqual([3, 'ff0000']);
    expect([coin.at(2, 2), coin.at(4, 4)]).toEqual(['clear', 'ffffff']);
    expect([face.at(5, 5), face.at(55, 5), back.at(5, 5), back.at(55, 5)]).toEqual([
      'ff0000',
      'clear',
      'clear',
      '0000ff',
    ]);
    expect([tile.at(2, 2), tile.at(4, 4)]).toEqual(['clear', 'ff0000']);
    // No paper shows in the pixels that the edge only partly covers.
    expect(tile.data.filter((value, at) => at % 4 === 1 && value > 0)).toHaveLength(0);
  });

  it('is clear outside the bleed', async () => {
    const path = await exported(gameOf(), 'png', '--dpi', '100', '--bleed', '3');
    const { at } = await pictureOf(path('png/tabs/001-tab.png'), 66);
    expect([at(50, 9.5), at(50, 10.5), at(25.5, 5), at(26.5, 5)]).toEqual(['clear', 'ff0000', 'ff0000', 'clear']);
  });
});

it('a contact sheet shows a back with its tab on the other side', async () => {
  const deck = gameOf();
  await scrollwork('build', deck, '--contact-sheet', '--component', 'tabs');
  const { data, width, channels } = await pictureOf(join(deck, 'output/en/tabs-contact-sheet.png'), 1);
  const pixels = Array.from({ length: data.length / channels }, (_, at) =>
    data.toString('hex', at * channels, at * channels + 3),
  );
  const hasTabOnLeft = (colour) => {
    const columns = pixels.flatMap((each, at) => (each === colour ? at % width : []));
    return columns[0] - columns.reduce((one, other) => Math.min(one, other)) < 9;
  };
  expect(['ff0000', '0000ff'].map(hasTabOnLeft)).toEqual([true, false]);
});

describe('--component', () => {
  it('writes a folder of its own, and leaves the whole export and other parts alone', async () => {
    const deck = gameOf();
    const path = await exported(deck, 'png', '--dpi', '50');
    const whole = filesIn(path('png'));
    await exported(deck, 'png', '--dpi', '50', '--component', 'coins');
    await exported(deck, 'png', '--dpi', '50', '--component', 'tiles,cards');
    expect(filesIn(path('png'))).toEqual(whole);
    expect(filesIn(path('png-only-coins'))).toEqual(['coins/001-one.png', 'coins/quantities.csv']);
    expect(filesIn(path('png-only-cards+tiles'))).toHaveLength(4);
  });

  it('names the components if there is no such one', async () => {
    const { status, stderr } = await scrollwork('export', 'png', gameOf(), '--component', 'coin');
    expect([status, stderr]).toEqual([2, expect.stringContaining('"coins"')]);
  });
});

describe('press', () => {
  it('gives each component a file, and each shaped one its outline', async () => {
    const path = await exported(gameOf(), 'press', '--bleed', '3');
    const named = ['coins.pdf', 'tabs.pdf', 'tiles.pdf'];
    const all = ['cards.pdf', 'rulebook.pdf', ...named, ...named.map((name) => `outlines/${name}`)];
    expect(filesIn(path('press')).sort()).toEqual(all.sort());
    const [cards, tabs, outline] = ['cards', 'tabs', 'outlines/tabs'].map((name) =>
      readBytes(path(`press/${name}.pdf`)),
    );
    expect([(await readPdf(cards)).pages.length, (await readPdf(tabs)).pages.length]).toEqual([2, 12]);
    for (const pdf of [tabs, outline]) expect(faultsOf(pdf, 'PDF/X-4')).toEqual([]);
    const inkOn = async (pdf, page, ...spots) => {
      const { width, pixels } = await renderPdfPage(pdf, page, 254);
      const at = ([x, y]) => 4 * (10 * (y + 3) * width + 10 * (x + 3));
      return spots.map((spot) => Math.min(...pixels.subarray(at(spot), at(spot) + 3)) < 240);
    };
    expect(await inkOn(tabs, 1, [5, 5], [55, 5], [55, 8])).toEqual([true, false, true]);
    expect(await inkOn(tabs, 2, [5, 5], [55, 5], [5, 8])).toEqual([false, true, true]);
    expect(await inkOn(outline, 1, [40, 10], [40, 0], [1, 30], [40, 20])).toEqual([true, false, true, false]);
  });
});

describe('drivethru', () => {
  it('refuses what it does not make at its line, and says how to go on', async () => {
    const deck = gameOf();
    const { status, stdout } = await scrollwork('export', 'drivethru', deck, '--json');
    expect(JSON.parse(stdout).diagnostics).toMatchObject([
      { line: 4, message: 'DriveThruCards makes only rectangular cards' },
      { line: 5, message: 'DriveThruCards makes only rectangular cards' },
      { line: 6, hint: expect.stringMatching(/the nearest is mini-us; .* add --component cards$/) },
    ]);
    expect([status, exists(join(deck, 'output/en/drivethru'))]).toEqual([1, false]);
    const path = await exported(deck, 'drivethru', '--component', 'cards');
    expect(filesIn(path('drivethru-only-cards'))).toEqual(['cards.pdf']);
  });
});

describe('box', () => {
  it('makes one for each component that it suits, and says which it left out', async () => {
    const deck = gameOf();
    const { stdout, stderr } = await scrollwork('export', 'box', deck);
    expect(stdout + stderr).toContain('no box for "coins" (too small) or "tiles" (only 1 piece)');
    expect(namesIn(join(deck, 'output/en/box'))).toEqual(['box-a4.pdf', 'tabs-box-a4.pdf']);
    expect(JSON.stringify(await readPdf(readBytes(join(deck, 'output/en/box/tabs-box-a4.pdf'))))).toContain(
      'Tabs · × 6',
    );
    const path = await exported(deck, 'box', '--component', 'tiles');
    expect(namesIn(path('box-only-tiles'))).toEqual(['tiles-box-a4.pdf']);
  });
});
