// @module-tag long
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';

/** A side is red as far as it may paint. Its word starts at one point of the piece, as that is seen from either side. */
const side = (
  letter: string,
  x: string,
) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{@width}} {{@height}}">
  <rect x="-20" y="-20" width="200" height="200" fill="red"/>
  <text x="${x}" y="60%" font-size="2" fill="red">${letter}{{name}}</text></svg>`;

const FILES = {
  'templates/cards/default.svg.hbs': side('F', '40%'),
  'templates/backs/default.svg.hbs': side('B', '60%'),
  'tab.svg':
    '<svg xmlns="http://www.w3.org/2000/svg" width="50mm" height="36mm" viewBox="0 0 50 36"><path d="M0 0H15V10H50V28L42 36H0Z"/></svg>',
};

const pieces = (count: number, prefix = '') => Array.from({ length: count }, (_, at) => ({ name: `${prefix}${at}` }));

const gameOf = (components: object, files = {}) =>
  memoryDeck({ ...FILES, ...files, 'cards.yaml': JSON.stringify({ components }, null, 1) });

async function built(deck: string, ...flags: string[]) {
  const { status, stdout } = await scrollwork('build', deck, '--json', ...flags);
  expect([status, JSON.parse(stdout).diagnostics]).toEqual([0, []]);
  return JSON.parse(stdout).files;
}

const wordsOn = (page, letter: string) =>
  page.items.filter(({ text }) => new RegExp(`^${letter}[a-z]?\\d+$`).test(text));

const DPI = 25.4;

/** Says whether the page is red at a point, to the millimetre. */
async function inkOf(bytes: Uint8Array, number: number) {
  const { width, pixels } = await renderPdfPage(bytes, number, DPI);
  return (x: number, y: number) => {
    const at = 4 * (Math.floor(y) * width + Math.floor(x));
    return pixels[at] > 200 && pixels[at + 1] < 128;
  };
}

const SHAPES = [
  { size: '44x31mm' },
  { shape: 'circle', size: '27mm' },
  { shape: 'hexagon', size: '30mm' },
  { shape: 'hexagon', size: '30mm', orientation: 'landscape' },
  { shape: 'tab.svg' },
];

describe.each(SHAPES)('in the written PDF of %j', (shape) => {
  it.each(['duplex-long', 'duplex-short', 'separate', 'gutterfold'])(
    'every back is behind its front, with %s',
    (backs) => {
      const jobs = fc.record({
        count: fc.integer({ min: 1, max: 24 }),
        guests: fc.constantFrom(0, 3),
        orientation: fc.constantFrom('portrait', 'landscape'),
        bleed: fc.constantFrom(0.5, 2),
        gap: fc.constantFrom(0, 3),
      });
      const holds = async ({ count, guests, ...print }) => {
        const guest = { cards: pieces(guests, 'g'), shape: 'tab.svg', print: { with: 'bits', bleed: 1 } };
        const deck = gameOf({ bits: { cards: pieces(count), ...shape, print }, ...(guests && { guest }) });
        const files = await built(deck, '--backs', backs, '--paper', 'a5', '--marks', 'none');
        const [fronts, behind = fronts] = files.map(({ path }) => readBytes(path));
        const [frontPdf, backPdf] = [await readPdf(fronts), await readPdf(behind)];
        const step = backs.startsWith('duplex') ? 1 : 0;
        const seen: string[] = [];
        for (let at = 0; at < frontPdf.pages.length; at += 1 + step) {
          const page = frontPdf.pages[at];
          const { width, height } = page;
          const gutterfold = page.items.find(({ text }) => text === 'Fold here')?.rotation === 0;
          const turnsUp = { 'duplex-long': width > height, 'duplex-short': width < height, gutterfold }[backs];
          const through = (x: number, y: number) => (turnsUp ? [x, height - y] : [width - x, y]);
          const others = wordsOn(backPdf.pages[at + step], 'B');
          const words = wordsOn(page, 'F');
          expect(others.length).toBe(words.length);
          for (const { text, x, y, rotation } of words) {
            const back = others.find((other) => other.text === `B${text.slice(1)}`);
            expect([back.x, back.y]).toEqual(through(x, y).map((length) => expect.closeTo(length, 1)));
            // The top of the back is behind the top of the face.
            expect(Math.round(back.rotation + rotation) % 360).toBe(turnsUp ? 180 : 0);
            seen.push(text);
          }
          if (at > 0) continue;
          // The outlines agree too: where one side is red all around a point, the other is red behind it.
          const inks = [await inkOf(fronts, 1), await inkOf(behind, 1 + step)];
          let [red, missed] = [0, 0];
          for (const [one, other] of [inks, inks.toReversed()])
            for (let x = 2.5; x < width - 2; x += 2)
              for (let y = 2.5; y < height - 2; y += 2) {
                if (![-1, 1].every((by) => one(x + by, y + by) && one(x + by, y - by) && one(x, y))) continue;
                red++;
                if (![-0.7, 0, 0.7].some((by) => other(...through(x + by, y + by)))) missed++;
              }
          expect([red > 100, missed]).toEqual([true, 0]);
        }
        expect(new Set(seen).size).toBe(count + guests);
      };
      return fc.assert(fc.asyncProperty(jobs, holds), { numRuns: 3, seed: JSON.stringify([shape, backs]).length });
    },
  );
});

it.each(SHAPES)('lets a back of %j with no bleed run over, but not onto its neighbour', async (shape) => {
  const back = FILES['templates/backs/default.svg.hbs'].replace('fill="red"/>', 'fill="{{paint}}"/>');
  const cards = [
    { name: 0, paint: 'red' },
    { name: 1, paint: 'blue', count: 9 },
  ];
  const redOf = async (order) => {
    const deck = gameOf({ bits: { cards: order, ...shape } }, { 'templates/backs/default.svg.hbs': back });
    const { pixels } = await renderPdfPage(readBytes((await built(deck, '--paper', 'a5'))[0].path), 2, 2 * DPI);
    return pixels.filter((red, at) => at % 4 === 0 && red > 200 && pixels[at + 1] < 128).length / 4;
  };
  const area = { '44x31mm': 1364, '27mm': 572, '30mm': 779 }[shape.size] ?? 1418;
  // Whether it is painted before its neighbours or after them, it keeps all its own paper and gains some.
  for (const order of [cards, cards.toReversed()]) expect(await redOf(order)).toBeGreaterThan(area + 40);
  expect(await redOf([cards[0]])).toBeGreaterThan((await redOf(cards.toReversed())) + 15);
});

describe('one A4 sheet', () => {
  it.each([
    [149, { shape: 'circle', size: '20mm' }, 20],
    [42, { shape: 'hexagon', size: '35mm' }, 35],
    [42, { shape: 'hexagon', size: '35mm', orientation: 'landscape' }, 35],
    [6, { size: 'tarot' }, 69.85],
  ])('holds %i of %j within its margin, none on another', async (count, shape, across) => {
    const centred = { 'templates/cards/default.svg.hbs': side('F', '50%').replace('60%', '50%') };
    const deck = gameOf({ bits: { cards: [{ name: 1, count }], ...shape } }, centred);
    const [file] = await built(deck, '--backs', 'none');
    const { pages } = await readPdf(readBytes(file.path));
    const [{ width, height, text }] = pages;
    const middles = wordsOn(pages[0], 'F');
    expect([pages.length, middles.length]).toEqual([1, count]);
    const apart = middles.flatMap((one, at) =>
      middles.slice(0, at).map(({ x, y }) => Math.hypot(x - one.x, y - one.y)),
    );
    expect(Math.min(...apart)).toBeCloseTo(across, 1);
    const toEdge = middles.flatMap(({ x, y }) => [x, y, width - x, height - y]);
    expect(Math.min(...toEdge)).toBeGreaterThan(6.3 + across / 2);
    expect(text).toMatch(/sheet 1 of 1.*50 mm/s);
  });

  it('keeps rectangles upright if turning saves no sheet, or is not allowed', async () => {
    const turns = async (count: number, print = {}) => {
      const [file] = await built(gameOf({ bits: { cards: pieces(count), size: 'tarot', print } }), '--backs', 'none');
      const { pages } = await readPdf(readBytes(file.path));
      return pages.map((page) => wordsOn(page, 'F').filter(({ rotation }) => rotation !== 0).length);
    };
    expect([await turns(8), await turns(6, { turn: false }), await turns(6)]).toEqual([[0, 0], [0, 0], [4]]);
  });

  it.each([
    ['portrait', 210],
    ['landscape', 297],
  ])('lies as %s when that is asked for, and holds no fewer', async (orientation, width) => {
    const [file] = await built(
      memoryDeck({ 'cards.yaml': 'cards: [{ name: A, count: 8 }]' }),
      '--bleed',
      '3',
      '--orientation',
      orientation,
    );
    expect((await readPdf(readBytes(file.path))).pages).toMatchObject([{ width: expect.closeTo(width, 1) }]);
  });
});

describe('a strip to fold', () => {
  it.each([
    ['fold-over', { size: '20x30mm' }, 2 * 18],
    ['standee', { size: '20x30mm' }, 2 * 18],
    ['fold-over', { size: '20mm', shape: 'circle' }, 2 * (12 + 1)],
  ])('for a %s of %j has both sides head to head on one page', async (backs, shape, apart) => {
    const deck = gameOf({ bits: { cards: pieces(2), ...shape, print: { backs, bleed: 1 } } });
    const [file] = await built(deck, '--backs', 'duplex-short');
    const { pages, metadata } = await readPdf(readBytes(file.path));
    const [faces, others] = [wordsOn(pages[0], 'F'), wordsOn(pages[0], 'B')];
    expect([pages.length, faces.length, metadata.duplex]).toEqual([1, 2, 'Simplex']);
    expect(others).toMatchObject(
      faces.map(({ x, y }) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y - apart, 1), rotation: 180 })),
    );
  });

  it('is made of backless tokens if a flag asks, whatever backs other pieces have, but never of a mat', async () => {
    const deck = memoryDeck({
      'templates/cards/default.svg.hbs': side('F', '40%'),
      'cards.yaml': `components:
  coins: { cards: [{ name: 1, back: face }], size: 20 }
  heroes: { cards: [{ name: 2 }], size: 20x30mm }
  mat: { cards: [{ name: 3 }], size: 100x60mm }`,
    });
    const files = await built(deck, '--backs', 'standee');
    const shown = files.map(async ({ path }) => wordsOn((await readPdf(readBytes(path))).pages[0], 'F').length);
    expect(await Promise.all(shown)).toEqual([2, 2, 1]);
  });

  it('shows the face twice if there is no back', async () => {
    const deck = memoryDeck({
      'templates/cards/default.svg.hbs': side('F', '40%'),
      'cards.yaml': 'components: { heroes: { cards: [{ name: 1 }], size: 20x30mm, print: { backs: standee } } }',
    });
    const [file] = await built(deck);
    const [page] = (await readPdf(readBytes(file.path))).pages;
    expect(wordsOn(page, 'F').map(({ rotation }) => rotation)).toEqual([0, 180]);
  });
});

describe('components that share a sheet', () => {
  const sharing = (print = {}) =>
    gameOf({
      coins: { cards: pieces(5), shape: 'circle', size: 20 },
      chits: { cards: pieces(4, 'c'), size: 15, print: { with: 'coins', ...print } },
    });

  it('make one file, in which a one-sided one has no backs', async () => {
    const deck = sharing({ backs: 'none' });
    expect(await built(deck)).toMatchObject([{ cards: 9, sheets: 1 }]);
    const { pages } = await readPdf(readBytes(join(deck, 'output/en/coins-a4.pdf')));
    expect([wordsOn(pages[0], 'F').length, wordsOn(pages[1], 'B').length]).toEqual([9, 5]);
  });

  it('do not lose that file to a build of one of them', async () => {
    const deck = sharing();
    await built(deck, '--component', 'chits');
    expect(namesIn(join(deck, 'output/en'))).toEqual(['coins-a4-only-chits.pdf']);
  });

  it.each([
    [{ with: 'coin' }, /no other component "coin"/],
    [{ with: 'chits' }, /no other component "chits"/],
    [{ paper: 'a3' }, /no paper of its own/],
    [{ backs: 'gutterfold' }, /shares sheets that have duplex-long/],
  ])('are refused with %j', async (print, message) => {
    expect(await diagnosticsOf(sharing(print))).toMatchObject([
      { code: 'bad-component', message: expect.stringMatching(message) },
    ]);
  });
});
