import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { exists, namesIn, readBytes, writeFile } from '../support/host.ts';
import { renderPdfPage } from '../support/pdf.ts';
import { picture } from './support.ts';

const sided = (fill, inside = '') => `<svg viewBox="0 0 {{@width}} {{@height}}">
  <rect x="-9" y="-9" width="200" height="200" fill="blue"/><rect width="{{@width}}" height="{{@height}}" fill="${fill}"/>${inside}</svg>`;

/** The bleed is blue, a face has its card's colour, and a back has its category's. */
const deckOf = (size = 'poker') =>
  memoryDeck({
    'cards.yaml': `size: ${size}\ncards:\n  - { name: Ace, colour: red, category: lime, count: 3 }\n  - { name: "=Two, too", colour: yellow, category: aqua }\n  - { name: Spare, colour: red, category: lime, count: 0 }\n  - { name: Last, colour: white, category: lime }\n`,
    'templates/cards/default.svg.hbs': sided(
      '{{colour}}',
      '<rect x="5" y="5" width="5" height="5"/><textbox x="6" y="20" width="40" height="9">{{name}}</textbox>',
    ),
    'templates/backs/default.svg.hbs': sided('{{category}}'),
  });

async function exported(deck, target, ...flags) {
  expect(await scrollwork('export', target, deck, ...flags)).toMatchObject({ status: 0, stderr: '' });
  return join(deck, 'output/en', target);
}

const quantitiesIn = (folder) => parse(readBytes(join(folder, 'quantities.csv')), { bom: true, columns: true });

describe('png', () => {
  it('writes each face and each distinct back, with its resolution', async () => {
    const folder = await exported(deckOf(), 'png', '--dpi', '100');
    expect(namesIn(folder)).toEqual([
      '001-ace.png',
      '002-two-too.png',
      '003-last.png',
      'back-1.png',
      'back-2.png',
      'quantities.csv',
    ]);
    expect(quantitiesIn(folder).map(({ back }) => back)).toEqual(['back-1.png', 'back-2.png', 'back-1.png']);
    const ace = await picture(join(folder, '001-ace.png'));
    expect([ace.width, ace.height, ace.density, ace.at(0, 0)]).toEqual([250, 350, 100, 'ff0000']);
  });

  it('adds real bleed', async () => {
    const ace = await picture(join(await exported(deckOf(), 'png', '--dpi', '100', '--bleed', '0.1in'), '001-ace.png'));
    expect([ace.width, ace.height, ace.at(9, 9), ace.at(10, 10)]).toEqual([270, 370, '0000ff', 'ff0000']);
  });

  it('agrees with a rasterised page of the PDF', async () => {
    const deck = memoryDeck({
      'cards.yaml': 'cards:\n  - { name: Ace, cost: 3, art: broadsword, text: "Deal **two** :sun: to each foe." }\n',
    });
    await scrollwork('build', deck, '--paper', '2.5x3.5in', '--margin', '0', '--marks', 'none');
    const page = await renderPdfPage(readBytes(join(deck, 'output/en/cards-2.5x3.5in.pdf')), 1, 200);
    const png = await picture(join(await exported(deck, 'png', '--dpi', '200'), '001-ace.png'));
    expect([page.width, page.height]).toEqual([png.width, png.height]);
    const differing = (shift) =>
      png.data.filter((level, at) => Math.abs(level - page.pixels[4 * (Math.floor(at / 3) + shift) + (at % 3)]) > 96)
        .length / png.data.length;
    expect(differing(0)).toBeLessThan(0.001);
    expect(differing(2)).toBeGreaterThan(0.01);
  });
});

describe('a vendor of images', () => {
  it.each([
    ['mpc', 'poker', 822, 1122, 36],
    ['mpc', 'bridge', 747, 1122, 36],
    ['mpc', 'tarot', 897, 1497, 36],
    ['mpc', '63x88mm', 816, 1110, 36],
    ['gamecrafter', '2.5x3.5in', 825, 1125, 37.5],
    ['gamecrafter', 'bridge', 750, 1125, 37.5],
    ['gamecrafter', 'tarot', 900, 1500, 37.5],
  ])('%s gets %s at %i × %i', async (target, size, width, height, bleed) => {
    const deck = deckOf(size);
    await exported(deck, target, '--only', 'ace');
    const ace = await picture(join(deck, `output/en/${target}-selection/fronts/001-ace.png`));
    expect([ace.width, ace.height, ace.channels, ace.density]).toEqual([width, height, 3, 300]);
    const row = [
      0,
      Math.floor(bleed) - 2,
      Math.ceil(bleed),
      width - Math.ceil(bleed) - 1,
      width - Math.floor(bleed) + 1,
    ];
    expect(row.map((x) => ace.at(x, 500))).toEqual(['0000ff', '0000ff', 'ff0000', 'ff0000', '0000ff']);
  });

  it('gets each front with its own back, and the quantities', async () => {
    const folder = await exported(deckOf(), 'mpc');
    const middle = async (path) => (await picture(join(folder, path))).at(400, 600);
    const rows = await Promise.all(
      quantitiesIn(folder).map(async ({ name, quantity, front, back }) => [
        name,
        quantity,
        await middle(front),
        await middle(back),
      ]),
    );
    expect(rows).toEqual([
      ['Ace', '3', 'ff0000', '00ff00'],
      ["'=Two, too", '1', 'ffff00', '00ffff'],
      ['Last', '1', 'ffffff', '00ff00'],
    ]);
    expect(namesIn(join(folder, 'backs'))).toEqual(namesIn(join(folder, 'fronts')));
  });

  it('gets a card that lies down turned upright', async () => {
    const ace = await picture(join(await exported(deckOf('3.5x2.5in'), 'mpc'), 'fronts/001-ace.png'));
    expect([ace.width, ace.height, ace.at(822 - 36 - 88, 36 + 88)]).toEqual([822, 1122, '000000']);
  });
});

describe('an export', () => {
  it('replaces its folder whole, and leaves it whole if it fails', async () => {
    const deck = deckOf();
    const folder = await exported(deck, 'png', '--dpi', '20');
    writeFile(join(folder, '../mine.txt'), '');
    edit(deck, 'cards.yaml', 'name: Last', 'name: Final');
    await exported(deck, 'png', '--dpi', '20');
    const names = namesIn(folder);
    expect([
      names.includes('003-last.png'),
      names.includes('003-final.png'),
      exists(join(folder, '../mine.txt')),
    ]).toEqual([false, true, true]);
    edit(deck, 'cards.yaml', 'colour: white', 'colour: nothing');
    expect((await scrollwork('export', 'png', deck)).status).toBe(1);
    expect(namesIn(folder)).toEqual(names);
    expect(namesIn(join(deck, 'output'))).toEqual(['en']);
  });

  it('never replaces the folder that holds the deck', async () => {
    const out = memoryDeck({ 'en/png/cards.yaml': 'cards:\n  - name: One\n' });
    const { status, stderr } = await scrollwork('export', 'png', join(out, 'en/png'), '--out', out);
    expect([status, namesIn(join(out, 'en/png'))]).toEqual([2, ['cards.yaml']]);
    expect(stderr).toContain('would be replaced');
  });

  it.each([
    [['drivethrough'], 'did you mean "drivethru"?'],
    [['mpc', '--dpi', '600'], '--dpi means nothing to mpc'],
    [['png', '--bleed', 'wide'], '--bleed cannot be "wide"'],
    [['png', '--bleed', '0.125'], 'with its unit'],
    [['box', '--thickness', '300gsm'], 'a weight in gsm'],
    [['png', '--dpi', '90000'], 'too many pixels'],
    [['press', '--icc', 'nowhere.icc'], 'there is no file "nowhere.icc"'],
  ])('refuses %s', async ([target, ...flags], words) => {
    const { status, stderr } = await scrollwork('export', target, deckOf(), ...flags);
    expect(status).toBe(2);
    expect(stderr).toContain(words);
  });
});

it('reads the thickness of stock in its own points', async () => {
  const deck = deckOf();
  const boxAt = async (thickness) =>
    readBytes(join(await exported(deck, 'box', '--thickness', thickness), 'box-a4.pdf'));
  expect((await boxAt('100pt')).equals(await boxAt('2,54'))).toBe(true);
});
