import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { WHITE as PAPER } from '../../src/engine/base/colour.ts';
import { toPng } from '../../src/engine/output/rasterise.ts';
import { toSvg } from '../../src/engine/output/svg.ts';
import { diagnosticsOf, memoryDeck, openEdition } from '../support/deck.ts';
import { readBytes, testHost } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import {
  BLUE,
  built,
  expectColours,
  firstCard,
  GREEN,
  grainy,
  imagesIn,
  painted,
  plain,
  quarters,
  RED,
  sampler,
  WHITE,
  withFace,
  YELLOW,
} from './support.ts';

const CARD = { x: 0, y: 0, width: 63.5, height: 88.9 };
const BOX = 'x="10" y="10" width="40" height="20"';
const corners = (at) => [at(14, 13), at(46, 13), at(14, 27), at(46, 27)];

/** The first card as the PDF, the PNG and the SVG show it. */
async function outputsOf(files) {
  const folder = memoryDeck(files);
  const edition = await openEdition(folder);
  const face = edition.face(edition.game.cards[0]);
  const svg = await toSvg(testHost, [face], CARD, { background: PAPER });
  const read = async (bytes) => {
    const { data, info } = await sharp(bytes)
      .resize(127, 178, { fit: 'fill' })
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    return sampler({ width: info.width, pixels: data }, 50.8);
  };
  return [
    await firstCard(await built(folder)),
    await read(await toPng(testHost, [face], CARD, { dpi: 50.8, background: PAPER })),
    await read(Buffer.from(svg)),
  ];
}

const upright = () => quarters(80, 40);
/** Stored on its side, with a tag that says so. */
const onItsSide = () => upright().rotate(270).withMetadata({ orientation: 6 });
const FINE = { quality: 95, chromaSubsampling: '4:4:4' };

describe('a source', () => {
  it.each([
    ['a PNG', () => upright().png()],
    ['a PNG with a palette', () => upright().png({ palette: true })],
    ['a JPEG', () => upright().jpeg(FINE)],
    ['a WebP', () => upright().webp({ lossless: true })],
    ['an AVIF', () => upright().avif({ ...FINE, effort: 0 })],
    ['a TIFF', () => upright().tiff({ compression: 'lzw' })],
    ['a rotated JPEG', () => onItsSide().jpeg(FINE)],
    ['a rotated PNG', () => onItsSide().png()],
    ['a rotated WebP', () => onItsSide().webp({ lossless: true })],
    ['a rotated AVIF', () => onItsSide().avif({ ...FINE, effort: 0 })],
    ['a rotated TIFF', () => onItsSide().tiff({ compression: 'lzw' })],
    ['16 bits', () => upright().toColourspace('rgb16').png()],
    ['Display P3', () => upright().withIccProfile('p3').png()],
    ['16 bits of Display P3', () => upright().withIccProfile('p3').toColourspace('rgb16').png()],
    ['a CMYK JPEG', () => upright().withIccProfile('cmyk').jpeg(FINE), 30],
    ['a CMYK JPEG with no profile', () => upright().toColourspace('cmyk').jpeg(FINE), 30],
    ['a CMYK TIFF', () => upright().withIccProfile('cmyk').tiff({ compression: 'lzw' }), 30],
  ])('prints upright and in its colours from %s', async (_, make, tolerance) => {
    const folder = memoryDeck(withFace(`<image href="a.png" ${BOX}/>`, { 'a.png': await make().toBuffer() }));
    expectColours(corners(await firstCard(await built(folder))), [RED, GREEN, BLUE, YELLOW], tolerance);
  });

  it.each(['b-w', 'grey16'])('keeps the grey and the transparency of %s', async (space) => {
    const grey = painted(80, 40, (x) => [100, 100, 100, x < 40 ? 255 : 0]).toColourspace(space);
    const face = `<rect ${BOX} fill="rgb(${BLUE})"/><image href="a.png" ${BOX}/>`;
    const at = await firstCard(await built(memoryDeck(withFace(face, { 'a.png': await grey.png().toBuffer() }))));
    expectColours([at(20, 20), at(40, 20)], [[100, 100, 100], BLUE]);
  });
});

describe('every output', () => {
  const stripes = () =>
    painted(90, 30, (x) => [RED, GREEN, BLUE][Math.floor(x / 30)])
      .png()
      .toBuffer();

  it.each([
    ['', [WHITE, RED, BLUE]],
    ['fit="cover"', [GREEN, GREEN, GREEN]],
    ['preserveAspectRatio="xMaxYMid slice"', [BLUE, BLUE, BLUE]],
    ['fit="cover" preserveAspectRatio="xMinYMin"', [RED, RED, RED]],
    ['preserveAspectRatio="none"', [GREEN, RED, BLUE]],
  ])('places <image %s> alike', async (attributes, wanted) => {
    const face = `<image href="a.png" x="10" y="10" width="30" height="30" ${attributes}/>`;
    for (const at of await outputsOf(withFace(face, { 'a.png': await stripes() })))
      expectColours([at(25, 13), at(13, 25), at(37, 25), at(8, 25), at(42, 25)], [...wanted, WHITE, WHITE]);
  });

  it('shows what is behind a clear or faded picture', async () => {
    const glass = await painted(60, 30, (x) => [0, 0, 0, [255, 128, 0][Math.floor(x / 20)]])
      .png()
      .toBuffer();
    const face = `<rect width="60" height="80" fill="#c80"/><image href="a.png" ${BOX}/>
      <image href="a.png" x="10" y="40" width="40" opacity="0.5"/>`;
    for (const at of await outputsOf(withFace(face, { 'a.png': glass })))
      expectColours(
        [at(15, 20), at(30, 20), at(45, 20), at(15, 50)],
        [
          [0, 0, 0],
          [102, 68, 0],
          [204, 136, 0],
          [102, 68, 0],
        ],
      );
  });

  it('draws a sliver of a picture that is far larger than the card', async () => {
    const face = '<image href="a.png" x="5" y="5" width="1" height="80" fit="cover" transform="scale(4 1)"/>';
    for (const at of await outputsOf(withFace(face, { 'a.png': await stripes() })))
      expectColours([at(22, 40), at(30, 40)], [GREEN, WHITE]);
  });

  it('draws a crossed box for a missing picture', async () => {
    for (const at of await outputsOf(withFace(`<image href="gone.png" ${BOX}/>`)))
      expectColours([at(30, 13), at(30, 35)], [[232, 232, 232], WHITE]);
  });
});

describe('a picture is named', () => {
  it.each([
    ['as an icon, with backslashes', () => `<icon name="art\\a b.png" ${BOX}/>`],
    ['from the template, escaped', () => `<image xlink:href="../../art/a%20b.png" ${BOX}/>`],
    [
      'by a data URI',
      (png) => `<image href="data:image/png;base64,${png.toString('base64').replace(/.{76}/g, '$&&#10;')}" ${BOX}/>`,
    ],
  ])('%s', async (_, face) => {
    const png = await upright().png().toBuffer();
    const pdf = await built(memoryDeck(withFace(face(png), { 'art/a b.png': png })));
    expectColours(corners(await firstCard(pdf)), [RED, GREEN, BLUE, YELLOW]);
  });

  it('as the art of the built-in face', async () => {
    const files = {
      'cards.csv': 'name,art\nOne,a.png',
      'cards.yaml': 'cards: cards.csv',
      'a.png': await plain(40, 40).png().toBuffer(),
    };
    expectColours([(await firstCard(await built(memoryDeck(files))))(31, 30)], [RED]);
  });

  it('in a paragraph of its own in the rulebook', async () => {
    const rulebook = '# Setup\n\n![The *table*](art/table.png)\n\n![](gone.png)\n';
    const folder = memoryDeck(
      withFace('', { 'rulebook.md': rulebook, 'art/table.png': await quarters(300, 200).png().toBuffer() }),
    );
    await built(folder);
    const pdf = readBytes(join(folder, 'output/en/rulebook-a4.pdf'));
    expect(imagesIn(pdf)).toEqual(['300x200 DeviceRGB FlateDecode']);
    expect((await readPdf(pdf)).pages.map(({ text }) => text).join()).toContain('The table');
    expect(await diagnosticsOf(folder)).toMatchObject([{ code: 'missing-picture', file: 'rulebook.md', line: 5 }]);
  });
});

describe('the PDF holds a picture', () => {
  const imagesOf = async (face, files) => imagesIn(await built(memoryDeck(withFace(face, files))));
  const INCH = '<image href="a.png" width="1in" height="1in" fit="cover"/>';

  it('at 300 dpi and cut to what shows, a photograph as JPEG', async () => {
    expect(await imagesOf(INCH, { 'a.png': await grainy(800, 400).png().toBuffer() })).toEqual([
      '300x300 DeviceRGB DCTDecode',
    ]);
  });

  it('never scaled up, and flat art without loss', async () => {
    expect(await imagesOf(INCH, { 'a.png': await quarters(220, 220).png().toBuffer() })).toEqual([
      '220x220 DeviceRGB FlateDecode',
    ]);
  });

  it('once, for the largest of its uses, even under two names', async () => {
    const png = await quarters(600, 600).png().toBuffer();
    const face = `<icon name="a.png" size="5"/><g transform="scale(2)"><icon name="./a.png" size="0.5in"/></g><icon name="b.png" size="1in"/>`;
    const files = { 'a.png': png, 'b.png': png, 'cards.yaml': 'cards: [{name: A, count: 10}, {name: B}]' };
    expect(await imagesOf(face, files)).toEqual(['300x300 DeviceRGB FlateDecode']);
  });
});
