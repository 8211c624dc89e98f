import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes, writeFile } from '../support/host.ts';
import { renderPdfPage } from '../support/pdf.ts';
import { BLUE, built, expectColours, RED, sampler, WHITE } from './support.ts';

const [IN_BLUE, IN_RED] = [`fill="rgb(${BLUE})"`, `fill="rgb(${RED})"`];
const inset = (by, attributes) =>
  `<rect x="${by}" y="${by}" width="${63.5 - 2 * by}" height="${88.9 - 2 * by}" ${attributes}/>`;
const blueCard = (by, radius) => inset(by, `rx="${radius}" ${IN_BLUE}`) + inset(4, IN_RED);

/** A poker card that is drawn in millimetres. */
function picture(body, { ground, format = 'png', width = 500, height = 700 } = {}) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 63.5 88.9" preserveAspectRatio="none">${body}</svg>`;
  const image = sharp(Buffer.from(svg));
  return (ground ? image.flatten({ background: ground }) : image).toFormat(format).toBuffer();
}

/** One card by itself on the paper, with 3 mm of bleed. */
async function withBleed(file, ...flags) {
  const folder = memoryDeck({ 'a.png': file });
  const settings = ['--paper', '100x130mm', '--bleed', '3', '--json', '--strict', ...flags];
  const { status, stdout } = await scrollwork('build', folder, ...settings);
  expect(status, stdout).toBe(0);
  const page = await renderPdfPage(readBytes(JSON.parse(stdout).files[0].path), 1, 150);
  return sampler(page, 150, [(100 - 63.5) / 2, (130 - 88.9) / 2]);
}

const AROUND = [-2.5, -0.3, 0.5].flatMap((at) => [
  [at, at],
  [63.5 - at, 88.9 - at],
  [63.5 - at, 1.5],
  [1.5, 88.9 - at],
  [at, 40],
  [30, at],
]);
const around = (at) => AROUND.map(([x, y]) => at(x, y));

describe('the bleed of a finished card', () => {
  it.each([
    ['transparent round corners', blueCard(0, 3), {}],
    ['white round corners, in a JPEG', blueCard(0, 3), { ground: 'white', format: 'jpeg' }],
    ['black round corners', blueCard(0, 4), { ground: 'black' }],
    ['a white edge of one pixel', blueCard(0.127, 0), { ground: 'white' }],
    ['a white edge and round corners', blueCard(0.7, 3), { ground: '#f4f2ee' }],
    ['a white edge on two sides', `<g transform="translate(0.5 0.3)">${blueCard(0, 0)}</g>`, { ground: 'white' }],
  ])("has the card's colour in spite of %s", async (_, body, options) => {
    const at = await withBleed(await picture(body, options));
    expectColours([...around(at), at(4.9, 4.9), at(3.6, 40)], [...AROUND.map(() => BLUE), RED, BLUE], 20);
  });

  it('is white around a white card with an outline, which stays', async () => {
    const at = await withBleed(
      await picture(inset(0.4, `rx="3" fill="white" stroke="rgb(${BLUE})" stroke-width="0.8"`)),
    );
    expectColours([at(-2, 40), at(30, 91), at(0.5, 40), at(30, 88.4), at(1.5, 40)], [WHITE, WHITE, BLUE, BLUE, WHITE]);
  });

  it.each([
    ['a white border', inset(3, `rx="3" ${IN_BLUE}`), [WHITE, WHITE]],
    [
      'a black frame with a round window',
      inset(0, '') + inset(2, `rx="3" ${IN_BLUE}`),
      [
        [0, 0, 0],
        [0, 0, 0],
      ],
    ],
    ['one white corner', `${blueCard(0, 0)}<path d="M0 0H3A3 3 0 0 0 0 3Z" fill="white"/>`, [WHITE, BLUE]],
    ['red corners', inset(0, IN_RED) + blueCard(0, 3), [RED, BLUE]],
  ])('keeps %s, which is meant', async (_, body, colours) => {
    const at = await withBleed(await picture(body, { ground: 'white' }));
    expectColours([at(-1, -1), at(-1, 40)], colours);
  });
});

describe('card-edge', () => {
  it('warns of a white edge that is too wide to mend, where bleed is needed', async () => {
    const folder = memoryDeck({ 'a.png': await picture(blueCard(1.5, 3), { ground: 'white' }) });
    expect(await diagnosticsOf(folder, '--target', 'press')).toContainEqual(
      expect.objectContaining({ code: 'card-edge', file: 'a.png' }),
    );
    expect(await diagnosticsOf(folder)).toEqual([]);
    expect((await scrollwork('build', folder, '--bleed', '3')).stderr).toContain('warning[card-edge]');
  });

  it('warns of round corners on what is taken for bleed, and its hint prints the card whole', async () => {
    const folder = memoryDeck({ 'a.png': await picture(blueCard(0, 3), { width: 586, height: 800 }) });
    const [warning, ...others] = await diagnosticsOf(folder);
    expect([warning.code, warning.card, others]).toEqual(['card-edge', 'a', []]);
    writeFile(join(folder, 'cards.yaml'), `size: ${/\S+mm$/.exec(warning.hint)}`);
    await built(folder, '--strict');
  });
});
