import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { productsFor, sizeToType } from '../../src/engine/output/targets/shared/choose-product.ts';
import { GAME_CRAFTER, MPC } from '../../src/engine/output/targets/shared/products.ts';
import { rowsIn, section } from '../docs/manual.ts';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes } from '../support/host.ts';
import { banded, picture } from './support.ts';

const SIDES = { 'templates/cards/default.svg.hbs': banded('red'), 'templates/backs/default.svg.hbs': banded('lime') };

function gameOf(components, files = SIDES) {
  const entries = Object.entries(components).map(([name, settings]) => {
    const lines = Object.entries({ cards: [{ name }], ...settings });
    return `  ${name}:\n${lines.map(([key, value]) => `    ${key}: ${JSON.stringify(value)}\n`).join('')}`;
  });
  return memoryDeck({ 'cards.yaml': `components:\n${entries.join('')}`, ...files });
}

async function exported(deck, target = 'gamecrafter', ...flags) {
  const run = await scrollwork('export', target, deck, ...flags);
  expect(run.status, run.stderr).toBe(0);
  const folder = join(deck, 'output/en', target);
  const table = (name) => parse(readBytes(join(folder, name)), { bom: true, columns: true });
  return { ...run, folder, table };
}

const problemsOf = async (deck, target = 'gamecrafter') =>
  JSON.parse((await scrollwork('check', deck, '--target', target, '--json')).stdout).diagnostics;

describe.each([
  [GAME_CRAFTER, "The Game Crafter's products", ({ isOneSided }) => (isOneSided ? 1 : 2)],
  [MPC, "MakePlayingCards' products", ({ mostInDeck }) => mostInDeck],
])('vendor %#', (vendor, heading, lastCell) => {
  it('has its products in the manual', () => {
    const rows = vendor.products.map((product) => {
      const { name, shape, pixels } = product;
      return [
        `\`${name}\``,
        shape,
        `\`${sizeToType(product)}\``,
        `${pixels.width} × ${pixels.height}`,
        `${lastCell(product)}`,
      ];
    });
    expect(rowsIn(section('docs/vendors.md', heading))).toEqual(rows);
  });

  it('has room for the bleed in every file, which lies the way its piece does', () => {
    for (const { name, size, pixels } of vendor.products) {
      for (const side of ['width', 'height']) {
        const margin = (pixels[side] - (size[side] / 25.4) * 300) / 2;
        expect(margin, name).toBeGreaterThan(vendor.bleedPixels - 1);
        expect(margin, name).toBeLessThan(2 * vendor.bleedPixels);
      }
    }
  });

  it('makes each product of the size that it tells the user to type, either way up', async () => {
    const components = vendor.products.flatMap((product, index) =>
      ['portrait', 'landscape'].map((orientation) => [
        `${orientation}-${index}`,
        { shape: product.shape, size: sizeToType(product), orientation, product: { [vendor.key]: product.name } },
      ]),
    );
    const blank = { 'templates/cards/default.svg.hbs': '<svg xmlns="http://www.w3.org/2000/svg"/>' };
    const deck = gameOf(Object.fromEntries(components), {
      ...blank,
      'templates/backs/default.svg.hbs': blank['templates/cards/default.svg.hbs'],
    });
    expect((await problemsOf(deck, vendor.key)).filter(({ code }) => /unsupported|component/.test(code))).toEqual([]);
  });
});

it.each([
  ['cards', 'rectangle', 63, 88, 'Euro Poker Deck'],
  ['cards', 'rectangle', 63.5, 89, 'Poker Deck'],
  ['cards', 'rectangle', 70, 70, 'Euro Square Deck'],
  ['rooms', 'rectangle', 88.9, 88.9, 'Square Deck'],
  ['room-tiles', 'rectangle', 88.9, 88.9, 'Large Square Tile'],
  ['tile-cards', 'rectangle', 88.9, 88.9, 'Square Deck'],
  ['farms', 'rectangle', 203.2, 203.2, 'Square Mat'],
  ['Player Boards', 'rectangle', 203.2, 203.2, 'Square Board'],
  ['coins', 'circle', 19, 19, 'Medium Circle Chit'],
  ['coins', 'circle', 25, 25, 'Large Circle Chit'],
  ['land', 'hexagon', 44.45, 51.33, 'Small Hex Tile'],
  ['land', 'hexagon', 50.4, 43.65, 'Small Hex Tile'],
])('%s, a %s of %d × %d mm, is a %s', (name, kind, width, height, product) => {
  const component = { name, shape: { kind }, size: { width, height }, settings: {} };
  expect(productsFor(GAME_CRAFTER, component, {})[0].name).toBe(product);
});

describe('the pictures', () => {
  it('turn a hexagon on its point, with the tops of face and back on one edge', async () => {
    const { folder } = await exported(gameOf({ land: { shape: 'hexagon', size: '1.75in' } }));
    const [face, back] = await Promise.all(
      ['fronts', 'backs'].map((side) => picture(join(folder, 'land', side, '001-land.png'))),
    );
    expect([face.width, face.height, face.channels, face.density]).toEqual([675, 600, 3, 300]);
    expect([face.at(50, 300), face.at(625, 300)]).toEqual(['ff0000', '000000']);
    expect([back.at(50, 300), back.at(625, 300)]).toEqual(['000000', '00ff00']);
  });

  it('turn an upright mat that the vendor takes lying down', async () => {
    const { folder } = await exported(gameOf({ aids: { size: '3x4in' } }));
    const face = await picture(join(folder, 'aids/fronts/001-aids.png'));
    expect([face.width, face.height, face.at(1230, 400)]).toEqual([1275, 975, '000000']);
  });

  it('centre a piece in a file that is too large, and fill that with bleed', async () => {
    const framed = banded('blue').replace(/<rect x.*\/>/, '<rect width="52" height="87" fill="red"/>');
    const { folder } = await exported(
      gameOf({ tin: { size: '52x87mm' } }, { 'templates/cards/default.svg.hbs': framed }),
    );
    const { width, height, at } = await picture(join(folder, 'tin/fronts/001-tin.png'));
    expect([width, height]).toEqual([750, 1125]);
    expect([at(0, 0), at(749, 1124), at(66, 500), at(683, 500), at(300, 47), at(300, 1077)]).toEqual(
      Array(6).fill('0000ff'),
    );
    expect([at(68, 500), at(681, 500), at(300, 49), at(300, 1075)]).toEqual(Array(4).fill('ff0000'));
  });

  it('show each copy that differs', async () => {
    const numbered = { 'templates/cards/default.svg.hbs': banded('rgb({{@copy}},0,0)') };
    const deck = gameOf({ coins: { cards: [{ name: 'Coin', count: 3 }], shape: 'circle', size: '1in' } }, numbered);
    const { folder, table } = await exported(deck);
    const middle = async ({ quantity, front }) => [
      quantity,
      (await picture(join(folder, 'coins', front))).at(187, 187),
    ];
    expect(await Promise.all(table('coins/quantities.csv').map(middle))).toEqual([
      ['1', '010000'],
      ['1', '020000'],
      ['1', '030000'],
    ]);
  });

  it('of a component that is gone are removed', async () => {
    const [out, chit] = [memoryDeck({}), { size: '0.5in' }];
    await scrollwork('export', 'gamecrafter', gameOf({ gold: chit, wood: chit }), '--out', out);
    await scrollwork('export', 'gamecrafter', gameOf({ gold: chit }), '--out', out);
    expect(namesIn(join(out, 'en/gamecrafter'), { recursive: true }).filter((name) => name.includes('.'))).toEqual([
      'gold/backs/001-gold.png',
      'gold/fronts/001-gold.png',
      'gold/quantities.csv',
      'order.csv',
    ]);
  });
});

describe('the order', () => {
  it('names each product, the others of its size, and the one that was asked for', async () => {
    const square = { size: '0.75in' };
    const { stdout, table } = await exported(
      gameOf({
        gold: { ...square, cards: [{ name: 'Gold', count: 30 }] },
        wood: { ...square, product: { gamecrafter: 'SquareShard' } },
      }),
    );
    expect(stdout).toMatch(/gold.quantities\.csv +order Medium Square Chit \(0.75x0.75in\): 30 tiles;.*Square Shard/);
    expect(table('order.csv').map(Object.values)).toEqual([
      ['gold', 'Medium Square Chit', '0.75x0.75in', '30', '1', 'gold'],
      ['wood', 'Square Shard', '0.75x0.75in', '1', '1', 'wood'],
    ]);
  });

  it('is split where a deck would have too many cards', async () => {
    const deck = gameOf({ small: { size: '1.25x1.75in', cards: [{ name: 'A', count: 361 }] } });
    const { stdout, table } = await exported(deck, 'mpc');
    expect(stdout).toContain('361 cards, in 2 decks as one holds 360 at most');
    expect(table('order.csv')[0].sets).toBe('2');
  });

  it('has no back for a folding board, and says so if there is one', async () => {
    expect(await problemsOf(gameOf({ map: { size: '9x18in', print: { paper: '20x20in' } } }))).toMatchObject([
      { code: 'unprinted-back', line: 2 },
    ]);
    const { folder, stderr } = await exported(gameOf({ map: { size: '9x18in', print: { backs: 'none' } } }));
    expect([stderr, namesIn(join(folder, 'map'), { recursive: true })]).toEqual([
      '',
      ['fronts', 'fronts/001-map.png', 'quantities.csv'],
    ]);
  });
});

describe('what is not made', () => {
  it('is refused at its line, and the hint works', async () => {
    const deck = gameOf({ coins: { shape: 'circle', size: '20mm' }, gold: { size: '1in' }, map: { size: '1000mm' } });
    const [coins] = await problemsOf(deck);
    expect(coins).toMatchObject({
      code: 'unsupported-size',
      line: 5,
      message: expect.stringContaining('circles of 20 mm'),
    });
    expect(coins.hint).toMatch(/^the nearest is "size: 0.75in" \(Medium Circle Chit.*add --component gold$/);
    expect((await scrollwork('export', 'gamecrafter', deck)).status).toBe(1);
    expect((await scrollwork('export', 'gamecrafter', deck, '--component', 'gold')).status).toBe(0);
  });

  it.each([
    [{ size: 'mini-euro' }, 'mpc', 4, '"size: 44x67mm"'],
    [{ shape: 'hexagon', size: '60mm' }, 'mpc', 5, '"size: 2.2in"'],
    [{ shape: 'tab.svg' }, 'gamecrafter', 4, '"shape: rectangle" and "size: poker"'],
    [{ product: { gamecrafter: 'Pocker Deck' } }, 'gamecrafter', 4, 'did you mean "Poker Deck"?'],
    [{ product: { gamecrafter: 'Hex Deck' } }, 'gamecrafter', 4, '"shape: hexagon" and "size: 3.25in"'],
  ])('%j', async (settings, target, line, hint) => {
    const tab =
      '<svg xmlns="http://www.w3.org/2000/svg" width="64mm" height="90mm" viewBox="0 0 64 90"><path d="M0 0H20V9H64V90H0Z"/></svg>';
    const problems = await problemsOf(gameOf({ pieces: settings }, { ...SIDES, 'tab.svg': tab }), target);
    expect(problems).toMatchObject([{ severity: 'error', line, hint: expect.stringContaining(hint) }]);
  });
});
