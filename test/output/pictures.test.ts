import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { rgb, WHITE } from '../../src/engine/base/colour.ts';
import { boxOf, grow, multiply, rectangle, rotation, translation } from '../../src/engine/base/geometry.ts';
import { cardsComponent } from '../../src/engine/model/game.ts';
import { contactSheet } from '../../src/engine/output/contact-sheet.ts';
import { toPng } from '../../src/engine/output/rasterise.ts';
import { toSvg } from '../../src/engine/output/svg.ts';
import { group, type SceneNode } from '../../src/engine/scene/nodes.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { readPng } from './inspect.ts';
import { BLUE, FEATURES, filled, line, RED, square, VIEW } from './scenes.ts';

const POKER = { width: 63.5, height: 88.9 };
const CARDS = cardsComponent({ name: 'poker', ...POKER });

describe('an SVG', () => {
  it('defines each glyph once and needs no font', async () => {
    const svg = await toSvg(nodeHost, [line('banana', 2, 2, 8)], VIEW);
    expect([svg.match(/<path /g)?.length, svg.match(/<use /g)?.length]).toEqual([3, 6]);
    expect(svg).not.toMatch(/<text|font/);
  });

  it('refers only to what it defines', async () => {
    const svg = await toSvg(nodeHost, Object.values(FEATURES).flat(), VIEW);
    const used = Array.from(svg.matchAll(/(?:href="|url\()([^")]+)/g), ([, target]) => target);
    expect(new Set(used)).toEqual(new Set(Array.from(svg.matchAll(/ id="(\w+)"/g), ([, id]) => `#${id}`)));
  });

  it('is sized in millimetres unless it is given pixels', async () => {
    const view = grow(boxOf(POKER), 3);
    expect(await toSvg(nodeHost, [], view)).toContain('width="69.5mm" height="94.9mm" viewBox="-3 -3 69.5 94.9"');
    expect(await toSvg(nodeHost, [], view, { pixels: { width: 100, height: 137 } })).toContain(
      'width="100" height="137"',
    );
  });
});

describe('a PNG', () => {
  it.each([
    [0, 300, 750, 1050],
    [3.048, 300, 822, 1122],
    [3, 96, 263, 359],
  ])('with %f mm of bleed at %i dpi is %i by %i, filled to its corners', async (bleed, dpi, width, height) => {
    const png = await toPng(nodeHost, [], grow(boxOf(POKER), bleed), { dpi, background: RED });
    expect(await sharp(png).metadata()).toMatchObject({ width, height, density: dpi, hasAlpha: false });
    const { at } = await readPng(png);
    expect([at(0, 0), at(width - 1, height - 1)]).toEqual(Array(2).fill([...RED.rgb, 255]));
  });

  it('is clear without a background, and keeps translucent colours true', async () => {
    const { at } = await readPng(
      await toPng(nodeHost, [filled(square(0, 0, 25), rgb(200, 100, 0, 0.5))], VIEW, { dpi: 25.4 }),
    );
    expect(at(40, 40)[3]).toBe(0);
    expect(at(10, 10)).toEqual([200, 100, 0, 128].map((value) => expect.closeTo(value, -0.7)));
  });

  it('is made wherever clipped and translucent groups lie, in the picture or far from it', async () => {
    const far = fc.oneof(fc.integer({ min: -60, max: 60 }), fc.integer({ min: -900, max: 900 }));
    const side = fc.oneof(fc.nat(60), fc.nat(900));
    const box = fc.record({ x: far, y: far, width: side, height: side });
    const { node } = fc.letrec<{ node: SceneNode }>((tie) => ({
      node: fc.oneof(
        { maxDepth: 4 },
        box.map((each) => filled(rectangle(each), BLUE)),
        fc
          .tuple(
            fc.array(tie('node'), { maxLength: 3 }),
            far,
            far,
            fc.nat(359),
            fc.option(box),
            fc.constantFrom(1, 0.5),
          )
          .map(([children, x, y, degrees, clip, opacity]) => {
            const transform = multiply(translation(x, y), rotation(degrees));
            return group(children, { transform, opacity, clip: clip ? { path: rectangle(clip) } : undefined });
          }),
      ),
    }));
    await fc.assert(
      fc.asyncProperty(fc.array(node, { maxLength: 3 }), async (nodes) => {
        expect((await readPng(await toPng(nodeHost, nodes, VIEW, { dpi: 20, background: WHITE }))).width).toBe(40);
      }),
      { numRuns: 200 },
    );
  });
});

describe('a contact sheet', () => {
  const face = (index: number) => filled(rectangle(grow(boxOf(POKER), 5)), rgb(index % 256, index >> 8, 255));
  const faces = (count: number) => Array.from({ length: count }, (_, index) => face(index));

  /** How many pixels each face has, in the order in which they first appear. */
  async function areas(png: Uint8Array): Promise<Map<number, number>> {
    const pixels = await sharp(png).raw().toBuffer();
    const found = new Map<number, number>();
    for (let at = 0; at < pixels.length; at += 3) {
      const index = pixels[at] + 256 * pixels[at + 1];
      if (pixels[at + 2] === 255) found.set(index, (found.get(index) ?? 0) + 1);
    }
    return found;
  }

  it('shows every face in order, trimmed, about 200 pixels wide', async () => {
    const found = await areas(
      await contactSheet(nodeHost, { face: Array.from(faces(7), (face) => () => face), back: [] }, CARDS),
    );
    expect([...found.keys()]).toEqual([0, 1, 2, 3, 4, 5, 6]);
    for (const area of found.values()) expect(area / (200 * 280)).toBeCloseTo(0.98, 1);
  });

  it('makes the faces smaller for a large deck, and loses none', async () => {
    const png = await contactSheet(nodeHost, { face: Array.from(faces(300), (face) => () => face), back: [] }, CARDS);
    const { width, height } = await sharp(png).metadata();
    expect(width * height).toBeLessThan(20e6);
    expect(width / height).toBeCloseTo(1.5, 0);
    expect([...(await areas(png))].filter(([, area]) => area > 25_000).length).toBe(300);
  });

  it('is a plain picture for no faces', async () => {
    expect((await areas(await contactSheet(nodeHost, { face: [], back: [] }, CARDS))).size).toBe(0);
  });
});
