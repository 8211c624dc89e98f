import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { findingsIn } from '../preflight/support.ts';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { onPage, pictureOf, TAB } from './support.ts';

const CIRCLE = 'shape: circle, size: 40mm';
const DIVIDER = 'shape: tab.svg';

const filesOf = (shape, card = '{ name: A }') => ({
  'cards.yaml': `components:\n  pieces: { ${shape}, cards: [${card}] }`,
  'tab.svg': onPage(`<path d="${TAB}"/>`),
  'templates/cards/default.svg.hbs': '<svg/>',
  'templates/backs/default.svg.hbs': '<svg/>',
});

async function found(shape, markup, folder = 'cards') {
  const findings = await findingsIn({
    ...filesOf(shape),
    [`templates/${folder}/default.svg.hbs`]: `<svg>${markup}</svg>`,
  });
  return findings.map(({ code, hint }) => `${code}: ${hint.split(';')[0]}`);
}

const word = (x, y) => `<text x="${x}" y="${y}" font-size="3">Hi</text>`;

describe('the safe zone', () => {
  it.each([
    [CIRCLE, word(4, 7), word(18, 7)],
    ['shape: hexagon, size: 40mm', word(4, 8), word(18, 8)],
    ['size: 40mm, corner: 15mm', word(4, 7), word(18, 7)],
    [DIVIDER, word(40, 7), word(5, 7)],
    [DIVIDER, word(16, 12), word(16, 16)],
  ])('of %s follows its edge', async (shape, bad, good) => {
    expect(await found(shape, bad)).toEqual([expect.stringMatching(/^outside-safe-zone: "Hi" is .* the edge$/)]);
    expect(await found(shape, good)).toEqual([]);
  });

  it('is mirrored on a back', async () => {
    expect(await found(DIVIDER, word(5, 7), 'backs')).toEqual([expect.stringContaining('past the edge')]);
    expect(await found(DIVIDER, word(48, 7), 'backs')).toEqual([]);
  });

  it('measures the ink of an icon, and not its box', async () => {
    const icon = (size) => `<icon name="disc" x="${20 - size / 2}" y="${20 - size / 2}" size="${size}"/>`;
    const withIcon = (size) =>
      findingsIn({
        ...filesOf(CIRCLE),
        'templates/icons/disc.svg': '<svg viewBox="0 0 10 10"><circle cx="5" cy="5" r="5"/></svg>',
        'templates/cards/default.svg.hbs': `<svg>${icon(size)}</svg>`,
      });
    expect(await withIcon(33)).toEqual([]);
    expect(await withIcon(36)).toMatchObject([{ hint: expect.stringMatching(/is (2|1\.99) mm from the edge/) }]);
  });
});

describe('the bleed', () => {
  const disc = (radius, paint = 'fill="navy"') => `<circle cx="20" cy="20" r="${radius}" ${paint}/>`;
  const WHITE_RING = disc(19.5, 'fill="none" stroke="white" stroke-width="0.3"');
  const TAB_GROUND = '<path d="M-4 -4H24V6H64V54H-4Z" fill="navy"/>';
  it.each([
    ['a disc with bleed, though it leaves the corners bare', CIRCLE, disc(23)],
    ['the same under white lines', CIRCLE, disc(23) + WHITE_RING],
    ['a ring that runs off the edge', CIRCLE, disc(20, 'fill="none" stroke="navy" stroke-width="6"')],
    ['a disc well inside', CIRCLE, disc(17)],
    ['art in a corner that is cut off', CIRCLE, '<rect width="3" height="3"/>'],
    ['a ground that follows a tab', DIVIDER, TAB_GROUND],
  ])('is enough for %s', async (_, shape, markup) => expect(await found(shape, markup)).toEqual([]));

  it.each([
    ['a disc that ends at the trim', CIRCLE, disc(20), /ends at the edge$/],
    ['a disc with too little', CIRCLE, disc(21.5), /ends 1\.[56]\d? mm past the edge$/],
    ['a ground that only fills the box', CIRCLE, '<rect width="40" height="40" fill="navy"/>', /edge$/],
    ['a ground that ends on the shoulder of a tab', DIVIDER, '<path d="M-4 -4H24V10H64V54H-4Z"/>', /edge$/],
  ])('is short for %s', async (_, shape, markup, words) => {
    expect(await found(shape, markup)).toEqual([expect.stringMatching(new RegExp(`^short-bleed.*${words.source}`))]);
  });

  it('is mirrored on a back', async () => {
    const tabOnRight = '<path d="M-4 10H36V-4H64V54H-4Z"/>';
    expect(await found(DIVIDER, tabOnRight, 'backs')).toEqual([expect.stringContaining('short-bleed')]);
    expect(await found(DIVIDER, `<g transform="matrix(-1 0 0 1 60 0)">${TAB_GROUND}</g>`, 'backs')).toEqual([]);
  });
});

describe('a finished picture', () => {
  const png = (inside, width, height = width) => {
    const [across, down] = [width, height].map((length) => Math.round((length * 300) / 25.4));
    const svg = onPage(
      inside,
      `width="${across}" height="${down}" viewBox="0 0 ${width} ${height}" preserveAspectRatio="none"`,
    );
    return sharp(Buffer.from(svg)).png().toBuffer();
  };
  const disc = (radius, middle = 20) => `<circle cx="${middle}" cy="${middle}" r="${radius}" fill="red"/>`;
  const PAPER = '<rect width="99" height="99" fill="white"/>';
  const filesWith = (shape, picture) => ({ ...filesOf(shape, '{ face: a.png }'), 'a.png': picture });

  it.each([
    ['clear', CIRCLE, () => png(disc(20), 40), 46, [7.5, 7.5]],
    ['white', CIRCLE, () => png(PAPER + disc(19.7), 40), 46, [7.5, 7.5]],
    ['clear beside a tab', DIVIDER, () => png(`<path d="${TAB}" fill="red"/>`, 60, 50), 66, [45, 11]],
  ])('that is %s outside its shape has its colours drawn out', async (_, shape, make, width, spot) => {
    const files = filesWith(shape, await make());
    expect((await findingsIn(files)).map(({ code }) => code)).toEqual(['made-up-bleed']);
    const deck = memoryDeck(files);
    await scrollwork('export', 'png', deck, '--bleed', '3mm', '--dpi', '100');
    const { at } = await pictureOf(`${deck}/output/en/png/pieces/001-a.png`, width);
    expect([at(...spot), at(1, 23), at(width - 1, 1)]).toEqual(['ff0000', 'ff0000', 'clear']);
  });

  it('needs nothing if it brings its bleed', async () => {
    expect(await findingsIn(filesWith(CIRCLE, await png(disc(23.175, 23.175), 46.35)))).toEqual([]);
  });

  it('is warned of if it has a thin white edge', async () => {
    expect(await findingsIn(filesWith(CIRCLE, await png(disc(18.5), 40)))).toMatchObject([{ code: 'card-edge' }]);
  });
});
