import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { containing, FACE, findingsIn, findingsOf } from './support.ts';

const past = (bleed) => `x="${-bleed}" y="${-bleed}" width="${63.5 + 2 * bleed}" height="${88.9 + 2 * bleed}"`;
const ALL = 'the top, right, bottom and left edges';

/** Red, inside a border. */
const picture = (width, height, border = 0, background = 'white') =>
  sharp({ create: { width: width - 2 * border, height: height - 2 * border, channels: 3, background: 'red' } })
    .extend({ top: border, left: border, right: border, bottom: border, background })
    .png()
    .toBuffer();

describe('art that stops short', () => {
  test.each([
    ['at the trim', `<rect ${past(0)}/>`, `at ${ALL}`],
    ['with round corners', `<rect ${past(0)} rx="3"/>`, `at ${ALL}`],
    ['just inside the trim', `<rect ${past(-0.3)}/>`, `0.3 mm inside ${ALL}`],
    ['just inside the bleed', `<rect ${past(2.9)} fill="#f8f0e0"/>`, `2.9 mm past ${ALL}`],
    ['on one edge', '<rect x="-4" y="-4" width="68.5" height="30"/>', '1 mm past the right edge'],
    ['as a stroke', `<rect ${past(-1)} fill="none" stroke="red" stroke-width="2"/>`, `at ${ALL}`],
    ['for a clip', `<rect ${past(4)} clip-path="url(#trim)"/>`, `at ${ALL}`],
    [
      'for a transform',
      '<rect x="-4" y="40" width="40" height="9" transform="scale(0.5)"/>',
      '2 mm past the left edge',
    ],
    ['along part of an edge', '<path d="M-4 20H30V70H0V30H-4Z"/>', 'at the left edge'],
    ['as SVG art', `<image href="art.svg" ${past(4)}/>`, `at ${ALL}`],
  ])('%s is found', async (_how, markup, where) => {
    const before = `<rect ${past(4)} fill="white"/><clipPath id="trim"><rect ${past(0)}/></clipPath>`;
    const art = `<svg viewBox="-4 -4 71.5 96.9"><rect ${past(4)} rx="1" fill="white"/><rect ${past(0)}/></svg>`;
    expect(await findingsOf(`${before}\n${markup}`, { 'art.svg': art })).toMatchObject([
      { code: 'short-bleed', file: FACE, at: [3, 1], hint: containing(`it ends ${where};`), cards: ['axe'] },
    ]);
  });

  test('is blamed on the lowest layer alone', async () => {
    const found = await findingsOf(`<rect ${past(0)}/>\n<rect width="63.5" height="9" fill="red"/>`);
    expect(found).toMatchObject([{ code: 'short-bleed', at: [2, 1] }]);
  });

  test.each([
    ['3 mm of bleed', `<rect ${past(3)}/>`],
    ['round corners in the bleed', `<rect ${past(3.175)} rx="6"/>`],
    ['a white border', `<rect ${past(-0.6)}/>`],
    ['white at the trim', `<rect ${past(0)} fill="white"/>`],
    ['a ground that reaches', `<rect ${past(4)} fill="tan"/><rect ${past(0)}/>`],
    ['a frame over it that reaches', `<rect ${past(0)}/><rect ${past(1)} fill="none" stroke="tan" stroke-width="6"/>`],
    ['a slanting band', '<path d="M-9 20L20 -9H30L-9 30Z"/>'],
    ['a disc that runs off the card', '<circle cx="5" cy="40" r="15"/>'],
  ])('is not found with %s', async (_what, markup) => {
    expect(await findingsOf(markup)).toEqual([]);
  });

  test('is found in a picture, by its box or by its clear margin', async () => {
    const files = { 'a.png': await picture(600, 840), 'clear.png': await picture(715, 969, 40, '#0000') };
    const short = [{ code: 'short-bleed', marked: '<image' }];
    expect(await findingsOf(`<image href="a.png" ${past(0)}/>`, files)).toMatchObject(short);
    expect(await findingsOf(`<image href="clear.png" ${past(4)}/>`, files)).toMatchObject(short);
    expect(await findingsOf(`<image href="a.png" ${past(3.2)} fit="cover"/>`, files)).toEqual([]);
  });
});

describe('a finished card', () => {
  const finished = (path, content) =>
    findingsIn({ 'cards.yaml': `cards:\n  - name: Axe\n    face: ${path}\n`, [path]: content });

  test.each([
    [750, 1050, 'no bleed'],
    [1050, 750, 'no bleed'],
    [797, 1097, 'only 2 mm of bleed'],
  ])('of %i × %i pixels has its bleed made up', async (width, height, has) => {
    expect(await finished('axe.png', await picture(width, height))).toMatchObject([
      { code: 'made-up-bleed', file: 'cards.yaml', at: [3, 11], message: containing(`axe.png has ${has}`) },
    ]);
  });

  test('is fine with bleed, or with a white border', async () => {
    expect(await finished('axe.png', await picture(825, 1125))).toEqual([]);
    expect(await finished('axe.png', await picture(750, 1050, 30))).toEqual([]);
  });

  test('in SVG has no edges to draw out', async () => {
    expect(await finished('axe.svg', `<svg viewBox="0 0 63.5 88.9"><rect ${past(0)}/></svg>`)).toMatchObject([
      { code: 'short-bleed', file: 'cards.yaml', at: [3, 11] },
    ]);
  });
});
