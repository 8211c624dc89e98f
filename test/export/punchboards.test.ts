import { createHash } from 'node:crypto';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { transformPath } from '../../src/engine/base/geometry.ts';
import { planPunchboards } from '../../src/engine/layout/sheets/punchboards.ts';
import { toPage } from '../../src/engine/layout/sheets/slots.ts';
import { HEXAGON_RATIO, outlineOf } from '../../src/engine/model/outline.ts';
import { flattened } from '../../src/engine/scene/polygon.ts';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes, readText } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { faultsOf, hasGhostscript } from './pdf-x.ts';
import { separationsOf } from './separations.ts';

const board = (width, height) => ({ size: { name: '', width, height }, gap: 6, margin: 6, bleed: 3 });
const piece = (kind, width, other = width) => {
  const height = { circle: width, hexagon: width * HEXAGON_RATIO }[kind] ?? other;
  return { size: { width, height }, shape: { kind, corner: 0 }, settings: {} };
};

describe('the plan', () => {
  it('has a slot for every piece, 6 mm from every other and from the edge', () => {
    const side = fc.integer({ min: 10, max: 45 });
    const part = fc.tuple(
      fc.constantFrom('circle', 'hexagon', 'rectangle'),
      side,
      side,
      fc.integer({ min: 1, max: 14 }),
    );
    const sheetSide = fc.integer({ min: 70, max: 150 });
    const property = fc.property(
      fc.array(part, { minLength: 1, maxLength: 4 }),
      sheetSide,
      sheetSide,
      (parts, width, height) => {
        const counts = new Map(parts.map(([kind, wide, tall, copies]) => [piece(kind, wide, tall), copies]));
        const sheets = planPunchboards(board(width, height), counts);
        const slots = sheets.flatMap((sheet) => sheet.slots);
        for (const [component, copies] of counts)
          expect(slots.filter((slot) => slot.component === component).length).toBeGreaterThanOrEqual(copies);
        for (const sheet of new Set(sheets)) {
          const edges = sheet.slots.map(({ component, front }) =>
            flattened(transformPath(toPage(component.size, front), outlineOf(component)), (_, length) =>
              Math.ceil(length / 3),
            ),
          );
          let least = Infinity;
          for (const [at, own] of edges.entries())
            for (const [x, y] of own) {
              least = Math.min(least, x, y, width - x, height - y);
              for (const other of edges.slice(0, at))
                for (const [u, v] of other) least = Math.min(least, Math.hypot(x - u, y - v));
            }
          expect(least).toBeGreaterThan(5.98);
        }
      },
    );
    fc.assert(property, { numRuns: 40 });
  });

  it('shares the pieces out over one die where full sheets would need three', () => {
    const sheets = planPunchboards(
      board(110, 110),
      new Map([
        [piece('rectangle', 46), 6],
        [piece('rectangle', 20), 21],
      ]),
    );
    expect([sheets.length, new Set(sheets).size]).toEqual([3, 1]);
  });
});

const side = (colour, words) =>
  `<svg viewBox="0 0 {{@width}} {{@height}}"><rect x="-9" y="-9" width="99" height="99" fill="${colour}"/>
  <text role="art" x="10" y="11" text-anchor="middle" font-size="7pt">${words}</text></svg>`;
const outline = (path) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="30mm" height="20mm" viewBox="0 0 30 20"><path d="${path}"/></svg>`;
const gameOf = (more = '', path = 'M0 0H20V10H30V20H0Z') =>
  memoryDeck({
    'cards.yaml': `title: Harbour
size: mini-us
cards: [{ name: Gull, count: 3 }]
components:
  coins: { shape: circle, size: 20mm, cards: [{ name: C1, count: 3 }, { name: C2, count: 4 }] }
  tokens: { shape: tab.svg, cards: [{ name: T1 }, { name: T2 }] }
${more}`,
    'tab.svg': outline(path),
    'templates/cards/default.svg.hbs': side('cmyk(100 0 0 0)', '{{name}}'),
    'templates/cards/coins.svg.hbs': side("spot('Gold', 0 20 90 10)", '{{name}}'),
    'templates/backs/coins.svg.hbs': side('cmyk(0 100 0 0)', '{{name}}b'),
    'templates/backs/tokens.svg.hbs': side('cmyk(0 100 0 0)', '{{name}}b'),
  });

describe('the files', () => {
  let folder;
  const bytes = (name) => readBytes(join(folder, name));
  beforeAll(async () => {
    const deck = gameOf('punchboard: { size: 100x70mm, stock: 2 mm greyboard }');
    expect(await scrollwork('export', 'press', deck, '--die', '--spec', '--checksums')).toMatchObject({
      status: 0,
      stderr: '',
    });
    folder = join(deck, 'output/en/press');
  });

  it('put each back behind its own front, and number the sheets outside the cut', async () => {
    const file = bytes('punchboards/sheets.pdf');
    expect(faultsOf(file, 'PDF/X-4')).toEqual([]);
    const { pages } = await readPdf(file);
    expect(pages).toHaveLength(4);
    const middles = ({ items }) =>
      items.filter(({ text }) => /^C/.test(text)).map(({ text, x, y, width }) => ({ text, x: x + width / 2, y }));
    for (const at of [0, 2]) {
      const behind = middles(pages[at]).map(({ text, x, y }) => ({
        text: `${text}b`,
        x: expect.closeTo(pages[at].width - x, 1),
        y: expect.closeTo(y, 1),
      }));
      expect(middles(pages[at + 1])).toEqual(behind);
    }
    expect(
      [0, 2]
        .flatMap((at) => pages[at].text.match(/[CT]\d/g))
        .sort()
        .join(),
    ).toBe('C1,C1,C1,C2,C2,C2,C2,T1,T2');
    const label = pages[3].items.filter(({ y }) => y < 7);
    expect(label.map(({ text }) => text).join('')).toBe('Sheet 2 of 2 · back · die A, for sheets 1 to 2');
  });

  it.skipIf(!hasGhostscript)('have plates that mirror each other, and a die that lies over them', async () => {
    // The page is 120 mm wide with its slug, and so 600 pixels.
    const platesOf = async (name, page) => (await separationsOf(bytes(`punchboards/${name}.pdf`), page, 127)).plates;
    const [front, back, die] = [await platesOf('sheets', 1), await platesOf('sheets', 2), await platesOf('die-A', 1)];
    const mirrored = (at) => at - (at % 600) + 599 - (at % 600);
    /** The share of the inked pixels below the label with no ink within a pixel of their place on the other plate. */
    const stray = (one, other, place = mirrored) => {
      const inked = [...one.keys()].filter((at) => at > 35 * 600 && one[at] > 50);
      return inked.filter((at) => [-1, 0, 1].every((by) => other[place(at) + by] <= 50)).length / inked.length;
    };
    const art = front.Gold.map((ink, at) => ink + front.Cyan[at] + front.Black[at]);
    const behind = back.Magenta.map((ink, at) => ink + back.Black[at]);
    expect(Math.max(stray(art, behind), stray(behind, art))).toBeLessThan(0.01);
    expect(stray(art, behind, (at) => at)).toBeGreaterThan(0.05);
    expect(stray(front.Dieline, back.Dieline)).toBeLessThan(0.01);
    expect(stray(front.Dieline, die.Black, (at) => at)).toBeLessThan(0.01);
    expect(back.Gold).toBeUndefined();
  });

  it.skipIf(!hasGhostscript)('keep the ground off a piece that leaves its paper bare', async () => {
    const deck = memoryDeck({
      'cards.yaml':
        'components: { coins: { size: 20mm, cards: [{ name: A }] } }\npunchboard: { size: 50x50mm, colour: cmyk(0 0 100 0) }',
      'templates/cards/coins.svg.hbs': '<svg/>',
    });
    await scrollwork('export', 'press', deck);
    const { at } = await separationsOf(readBytes(join(deck, 'output/en/press/punchboards/sheets.pdf')), 1, 50);
    // It measures from a card's bleed, and here the sheet starts 10 mm in.
    expect([-2, 11, 13, 25].map((x) => at(x + 6.825, 31.825))).toEqual([{ Yellow: 100 }, { Yellow: 100 }, {}, {}]);
  });

  it('are specified as the deck states them', () => {
    expect(readText(join(folder, 'quote/specification.txt')).split('\n').slice(3, -1)).toEqual([
      '- Cards: 3 cards, 41 × 63 mm, rectangle, 1 distinct face and no back, inks 4/0.',
      '- Coins: 7 pieces, 20 × 20 mm, circle, 2 distinct faces and 2 distinct backs, inks 1+1/4, spot inks: Gold (front). On punchboard sheets 1 to 2.',
      '- Tokens: 2 pieces, 30 × 20 mm, custom outline, 2 distinct faces and 2 distinct backs, inks 4/4. On punchboard sheets 1 to 2.',
      '- Punchboards: 2 sheets, 100 × 70 mm, die-cut, inks 4+1/4, spot inks: Gold (front). 1 die: A for sheets 1 to 2. 1 blank piece. 2 mm greyboard.',
    ]);
  });

  it('are all in the list of checksums', () => {
    const names = namesIn(folder, { recursive: true }).filter(
      (name) => name.includes('.') && name !== 'checksums.sha256',
    );
    const lines = names.sort().map((name) => `${createHash('sha256').update(bytes(name)).digest('hex')}  ${name}\n`);
    expect(names).toHaveLength(7);
    expect(readText(join(folder, 'checksums.sha256'))).toBe(lines.join(''));
  });
});

describe('what cannot be punched', () => {
  const found = async (more, path) =>
    (await diagnosticsOf(gameOf(more, path), '--target', 'press'))
      .filter(({ file }) => file === 'cards.yaml')
      .map(({ code, message }) => `${code}: ${message}`)
      .filter((text) => /^(hard|card|bad)/.test(text));
  const SHEET = 'punchboard: { size: 100x70mm }';

  it.each([
    [
      'a spur',
      SHEET,
      'M0 0H20V9H30V11H20V20H0Z',
      /^hard-to-punch: "tokens" has a spur .* 25 mm from its left and 10 mm/,
    ],
    ['a slot', SHEET, 'M0 0H30V20H29V20H24V14H22V20H0Z', /^hard-to-punch: "tokens" has a slot/],
    [
      'a small token',
      `  chits: { size: 7mm, cards: [{ name: X }] }\n${SHEET}`,
      undefined,
      /^hard-to-punch: "chits" is 7 × 7 mm/,
    ],
    [
      'a large tile',
      `  tiles: { size: 60mm, cards: [{ name: X }] }\n${SHEET}`,
      undefined,
      /^card-too-large: "tiles" does not fit/,
    ],
    [
      'a misspelt name',
      'punchboard: { size: a5, components: [coin] }',
      undefined,
      /^bad-component: there is no component "coin"/,
    ],
  ])('%s is reported', async (_, more, path, message) => {
    expect(await found(more, path)).toEqual([expect.stringMatching(message)]);
  });

  it('does not include sharp corners, nor concern a game with no punchboard', async () => {
    expect(await found(SHEET, 'M0 0L30 10L0 20L4 10Z')).toEqual([]);
    expect(await found('', 'M0 0H20V9H30V11H20V20H0Z')).toEqual([]);
  });
});
