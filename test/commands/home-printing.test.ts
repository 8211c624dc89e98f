import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CARD_SIZES, namedSize, PAPER_SIZES } from '../../src/engine/model/sizes.ts';
import { build } from '../../src/index.ts';
import { diagnosticsOf, makeDeck, memoryDeck, scrollwork } from '../support/deck.ts';
import { exists, readBytes } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';

// The face's word starts at its left trim and the back's at its right, so through the paper they start at one point.
const TEMPLATES = {
  'templates/cards/default.svg.hbs':
    '<svg><rect x="-9" y="-9" width="200" height="200" fill="#f00"/><text y="9" font-size="3">F{{name}}</text></svg>',
  'templates/backs/default.svg.hbs':
    '<svg><g transform="translate({{@width}} 9) rotate(90)"><text font-size="3">B{{name}}</text></g></svg>',
};
const deckOf = (settings = '', counts = [2], templates = TEMPLATES, newDeck = memoryDeck) =>
  newDeck({
    'cards.yaml': `${settings}\ntitle: Plain\ncards:\n${counts.map((count, at) => `  - { name: x${at}, count: ${count} }\n`).join('')}`,
    ...templates,
  });
const pagesOf = async ({ files }) =>
  (await Promise.all(files.map(({ path }) => readPdf(readBytes(path))))).flatMap(({ pages }) => pages);
const wordsOf = (pages, letter) =>
  pages.flatMap((page, number) =>
    page.items.filter(({ text }) => new RegExp(`^${letter}x\\d+$`).test(text)).map((item) => ({ ...item, number })),
  );
const a4 = (deck) => readBytes(join(deck, 'output/en/cards-a4.pdf'));

describe('a written PDF', () => {
  const papers = [...Object.keys(PAPER_SIZES), '12x9in'];
  const sizes = [...Object.keys(CARD_SIZES), '80x50mm'];

  it.each(['duplex-long', 'duplex-short', 'separate', 'gutterfold'])(
    'has each back behind its own front with %s',
    async (backs) => {
      const orientations = new Set();
      const jobs = fc.sample(
        fc.record({
          counts: fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 2, maxLength: 5 }),
          bleed: fc.constantFrom(0, 1.5),
          gap: fc.constantFrom(0, 4),
          drift: fc.tuple(fc.integer({ min: -3, max: 3 }), fc.integer({ min: -3, max: 3 })),
        }),
        sizes.length,
      );
      for (const [index, { counts, bleed, gap, drift }] of jobs.entries()) {
        const [size, paper] = [sizes[index], papers[(index + backs.length) % papers.length]];
        const [right, down] = backs === 'gutterfold' ? [0, 0] : drift;
        const options = { backs, paper, bleed, gap, margin: 3, backOffset: [-right, -down] };
        const pages = await pagesOf(await build(deckOf(`size: ${size}`, counts, TEMPLATES, makeDeck), options));
        const [faces, behind] = [wordsOf(pages, 'F'), wordsOf(pages, 'B')];
        const names = counts.flatMap((count, at) => Array(count).fill(`x${at}`));
        expect([faces, behind].map((words) => words.map(({ text }) => text.slice(1)))).toEqual([names, names]);

        const { width, height } = pages[0];
        const sheet = namedSize(paper, PAPER_SIZES);
        expect(width + height).toBeCloseTo(sheet.width + sheet.height, 1);
        orientations.add(width > height);
        const isSideways = {
          'duplex-long': height > width,
          'duplex-short': height < width,
          separate: true,
          gutterfold: (behind[0].rotation + faces[0].rotation) % 360 === 90,
        }[backs];
        const pagesOn = { gutterfold: 0, separate: pages.length / 2 }[backs] ?? 1;
        for (const [at, face] of faces.entries()) {
          const [x, y] = [behind[at].x + right, behind[at].y + down];
          const through = isSideways ? [width - x, y] : [x, height - y];
          expect(through).toEqual([expect.closeTo(face.x, 1), expect.closeTo(face.y, 1)]);
          const rotation = ((isSideways ? 450 : 630) - face.rotation) % 360;
          expect(behind[at]).toMatchObject({ number: face.number + pagesOn, rotation });
        }
      }
      expect(orientations.size).toBe(2);
    },
  );

  it('has one plain back for all the cards of a deck that has none', async () => {
    const pages = await pagesOf(
      JSON.parse((await scrollwork('build', deckOf('', [1, 2], {}), '--backs', 'duplex-long', '--json')).stdout),
    );
    expect(pages[1].items.filter(({ text }) => /^(Plain|x\d)$/.test(text)).map(({ text }) => text)).toEqual(
      Array(3).fill('Plain'),
    );
  });

  it('has the bleed and the gap that were asked for', async () => {
    const deck = deckOf('print: { bleed: 2, gap: 0.5cm, marks: none }');
    await scrollwork('build', deck, '--bleed', '3mm');
    const [first] = wordsOf((await readPdf(a4(deck))).pages, 'F');
    const { width, pixels } = await renderPdfPage(a4(deck), 1, 101.6);
    const row = Math.round(4 * (first.y + 20)) * width;
    const line = Array.from({ length: width }, (_, x) => (pixels[4 * (row + x) + 1] < 128 ? 'r' : ' ')).join('');
    const stretches = line.trim().match(/r+| +/g);
    expect(stretches.map(({ length }) => length / 4)).toEqual([69.5, 5, 69.5].map((mm) => expect.closeTo(mm, 0)));
  });

  it('has other marks for each style', async () => {
    const deck = deckOf();
    const files = new Set();
    for (const marks of ['margin', 'crosses', 'lines', 'none']) {
      await scrollwork('build', deck, '--marks', marks);
      files.add(a4(deck).toString('hex'));
    }
    expect(files.size).toBe(4);
  });
});

describe('a back offset', () => {
  it('is the same from a flag and from the deck, and moves the backs alone', async () => {
    const [plain, flagged] = [deckOf(), deckOf()];
    await scrollwork('build', plain);
    const { stdout } = await scrollwork('build', flagged, '--back-offset', '-0.1in,1');
    expect(stdout).toContain('backs shifted by -2.54,1 mm on portrait sheets\n');
    for (const typed of ['-2.54, 1mm', '[-2.54, +1]']) {
      const deck = deckOf(`print:\n  back-offset: ${typed}`);
      await scrollwork('build', deck);
      expect(a4(deck).equals(a4(flagged))).toBe(true);
    }
    const [before, after] = await Promise.all([plain, flagged].map(async (deck) => (await readPdf(a4(deck))).pages));
    expect(after[0]).toEqual(before[0]);
    const [[from], [to]] = [wordsOf(before, 'B'), wordsOf(after, 'B')];
    expect([to.x - from.x, to.y - from.y]).toEqual([expect.closeTo(-2.54, 1), expect.closeTo(1, 1)]);
  });

  it('says when it reaches the margin, and when it is not used', async () => {
    const deck = deckOf('print: { back-offset: [0, 1] }', [9]);
    expect((await scrollwork('build', deck, '--paper', 'letter')).stdout).toContain('1 mm into the margin');
    expect((await scrollwork('build', deck, '--backs', 'none')).stdout).toContain('back-offset is not used');
  });

  it.each([
    [['--back-offset', '1'], 2, 'give two lengths'],
    [['--back-offset', '0,5,1,5'], 2, 'give two lengths'],
    [['--back-offset', '1,1', '--backs', 'none'], 2, 'no backs are printed'],
    [['--back-offset', '1,1', '--backs', 'gutterfold'], 2, 'one side'],
    [['--back-offset', '-12,0'], 1, 'pushes backs 2.25 mm off the a4 paper'],
    [['--gap', '-1'], 2, '--gap cannot be "-1"'],
  ])('%j is refused', async (flags, status, words) => {
    const deck = deckOf();
    expect(await scrollwork('build', deck, ...flags)).toMatchObject({ status, stderr: expect.stringContaining(words) });
    expect(exists(join(deck, 'output'))).toBe(false);
  });

  it.each(['1', 'left,up', '[1, 2, 3]', '[0, 20]'])('of %s in a deck is an error on its line', async (typed) => {
    expect(await diagnosticsOf(deckOf(`print:\n  back-offset: ${typed}`))).toMatchObject([
      { severity: 'error', line: 2 },
    ]);
  });
});

it.each([
  [
    'size: 130x190mm\nprint:\n  paper: a5\n  bleed: 4',
    4,
    'with 4 mm of bleed',
    '--bleed 2.6mm or less, or --margin 5mm or less',
  ],
  ['size: poker\nprint:\n  margin: 80', 3, 'a margin of 80 mm', 'use --margin 73.2mm or less, or larger paper'],
  ['size: 190x250mm\nprint: { backs: gutterfold }', 1, 'beside its back', '--backs separate'],
  ['size: 220x300mm', 1, 'does not fit on a4', 'use larger paper, as in --paper tabloid'],
])('a card that cannot fit says why and what would: %j', async (settings, line, cause, remedy) => {
  expect(await diagnosticsOf(deckOf(settings))).toMatchObject([
    { code: 'card-too-large', line, message: expect.stringContaining(cause), hint: expect.stringContaining(remedy) },
  ]);
});

it('a build names a file of backs that it no longer matches', async () => {
  const deck = memoryDeck({ 'cards.yaml': 'cards: [{ name: A }]' });
  expect((await scrollwork('build', deck, '--backs', 'none')).stdout).not.toContain('earlier build');
  expect((await scrollwork('build', deck, '--backs', 'separate')).stdout).not.toContain('earlier build');
  expect((await scrollwork('build', deck, '--backs', 'none')).stdout).toContain(
    'cards-a4-backs.pdf is left from an earlier build',
  );
});
