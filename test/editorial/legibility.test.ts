import sharp from 'sharp';
import { expect, test } from 'vitest';
import { diagnosticsOf, memoryDeck } from '../support/deck.ts';
import { FACE, svg } from '../template/support.ts';

/** Black on the left and white on the right. */
const HALVES = await sharp(Buffer.from([0, 0, 0, 0, 255, 255, 255, 255]), { raw: { width: 8, height: 1, channels: 1 } })
  .resize(800, 400, { kernel: 'nearest', fit: 'fill' })
  .png()
  .toBuffer();
const PICTURE = '<image href="art/halves.png" width="60" height="30"/>';
const FADE =
  '<linearGradient id="g"><stop stop-color="white"/><stop offset="0.6"/></linearGradient><rect width="60" height="30" fill="url(#g)"/>';

const words = (attributes = '', x = 5, y = 15) => `<text x="${x}" y="${y}" ${attributes}>{{name}}</text>`;
const panel = (attributes) => `<rect width="60" height="30" ${attributes}/>`;

async function findingsOf(body, deck = '', files = {}) {
  const folder = memoryDeck({
    'cards.yaml': `title: T\n${deck}\ncards: [{ name: Knight errant }, { name: Silent bishop }]`,
    [FACE]: svg(body),
    'art/halves.png': HALVES,
    ...files,
  });
  return diagnosticsOf(folder, '--editorial');
}

test.each([
  ['on a panel of its own tone', panel('fill="navy"') + words(), 'low-contrast', 'behind'],
  ['on the dark part of a picture', PICTURE + words(), 'low-contrast', 'behind'],
  ['on the dark end of a gradient', FADE + words('', 35), 'low-contrast', 'behind'],
  ['on too thin a wash', PICTURE + panel('fill="white" opacity="0.15"') + words(), 'low-contrast', 'behind'],
  ['that is faded', words('opacity="0.2"'), 'low-contrast', 'behind'],
  ['that is small and pale', words('fill="#aaa"'), 'low-contrast', 'behind'],
  ['under a badge', `${words()}<circle cx="7" cy="14" r="2" fill="red"/>`, 'hidden-text', 'covered'],
  ['under a picture', words('', 35) + PICTURE, 'hidden-text', 'covered'],
  [
    'past its clip',
    `<clipPath id="c"><rect width="60" height="14"/></clipPath>${words('clip-path="url(#c)"')}`,
    'hidden-text',
    'clipped',
  ],
  [
    'past its mask',
    `<mask id="m"><rect width="12" height="30" fill="white"/></mask>${words('mask="url(#m)"')}`,
    'hidden-text',
    'masked',
  ],
  ['past the cut', words('', 55), 'hidden-text', 'off the card'],
  ['across another', `<text x="9" y="16">Cost 12</text>${words()}`, 'overlapping-text', 'over the text at'],
  [
    'turned across another',
    `<text x="9" y="15">Cost 12</text>${words('transform="rotate(90 12 14)"')}`,
    'overlapping-text',
    'over',
  ],
])('text %s is reported once for all cards', async (_, body, code, said) => {
  expect(await findingsOf(body)).toMatchObject([
    {
      code,
      file: FACE,
      line: 2,
      message: expect.stringContaining(said),
      hint: expect.stringContaining('"Knight errant"'),
    },
  ]);
});

test.each([
  ['on the light part of a picture', PICTURE + words('', 35)],
  ['on a thick wash', PICTURE + panel('fill="white" opacity="0.8"') + words()],
  ['with an outline', PICTURE + words('stroke="white" stroke-width="0.4"')],
  ['with a shadow copy', words('', 5.2, 15.2) + words('fill="white"')],
  ['with a glow', PICTURE + words('filter="drop-shadow(0 0 0.3 white) drop-shadow(0 0 0.3 white)"')],
  ['that is large and pale', words('fill="#aaa" font-size="16pt"')],
  ['that is decoration', words('fill="#eee" role="art"', 55)],
  ['inside a frame that is drawn later', words() + panel('fill="none" stroke="black"')],
  ['under a texture that multiplies', words() + panel('fill="wheat" style="mix-blend-mode:multiply"')],
  ['whose box alone meets another', `${words()}<text x="13" y="17.4">no more</text>`],
])('text %s passes', async (_, body) => {
  expect(await findingsOf(body)).toEqual([]);
});

test('a round piece cuts off its corners, and a chart is checked too', async () => {
  const chart = svg('<textbox fill="yellow">Costs</textbox>', 'width="100"');
  const found = await findingsOf(words('', 2, 6), 'size: 50x50mm\nshape: circle', {
    [FACE]: svg(words('', 2, 6), ''),
    'templates/charts/costs.svg.hbs': chart,
  });
  expect(found.map(({ code, file }) => `${code} ${file}`).sort()).toEqual([
    `hidden-text ${FACE}`,
    'low-contrast templates/charts/costs.svg.hbs',
  ]);
});
