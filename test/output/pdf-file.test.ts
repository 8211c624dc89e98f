import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ellipse, IDENTITY, translation } from '../../src/engine/base/geometry.ts';
import { writePdf } from '../../src/engine/output/pdf/write-pdf.ts';
import { decimal } from '../../src/engine/output/vector.ts';
import { group, type Paint, type SceneNode } from '../../src/engine/scene/nodes.ts';
import { testHost } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { countIn } from './inspect.ts';
import { BLUE, FEATURES, filled, line, pdfOf, RED, square, star } from './scenes.ts';

afterEach(() => vi.unstubAllEnvs());

describe('a PDF file', () => {
  it('has its title, language and page sizes, and asks to be printed at actual size', async () => {
    const sizes = [
      { width: 210, height: 297 },
      { width: 279.4, height: 215.9 },
    ];
    const title = 'Söldner (& <Kaperer>) \\ 海';
    const pages = sizes.map((size) => ({ ...size, nodes: [] }));
    const pdf = await readPdf(await pdfOf([], { title, language: 'de-AT', pages }));
    expect(pdf.metadata).toMatchObject({ title, language: 'de-AT', printScaling: 'None', duplex: undefined });
    expect(pdf.pages).toMatchObject(
      sizes.map(({ width, height }) => ({ width: expect.closeTo(width, 4), height: expect.closeTo(height, 4) })),
    );
  });

  it.each([
    ['none', 'Simplex'],
    ['long', 'DuplexFlipLongEdge'],
    ['short', 'DuplexFlipShortEdge'],
  ] as const)('asks for duplex %s as %s', async (duplex, name) => {
    expect((await readPdf(await pdfOf([[]], { duplex }))).metadata.duplex).toBe(name);
  });

  it('is the same, byte for byte, on another day', async () => {
    const first = await pdfOf(Object.values(FEATURES));
    vi.setSystemTime('2040-05-06');
    const second = await pdfOf(Object.values(FEATURES)).finally(() => vi.useRealTimers());
    expect(second.equals(first)).toBe(true);
  });

  it('has each page in its place, and is the same bytes each time, even if other threads compress it', async () => {
    const numbers = Array.from({ length: 245 }, (_, index) => `${index + 1}`);
    const pages = numbers.map((number) => [line(number, 5, 20, 8)]);
    const pdf = await pdfOf(pages);
    expect((await pdfOf(pages)).equals(pdf)).toBe(true);
    expect((await readPdf(pdf)).pages.map(({ text }) => text)).toEqual(numbers);
  });

  it.each([
    ['1700000000', 'D:20231114221320Z'],
    ['yesterday', 'D:20000101000000Z'],
    ['9'.repeat(20), 'D:20000101000000Z'],
  ])('is dated from SOURCE_DATE_EPOCH=%s as %s', async (epoch, date) => {
    vi.stubEnv('SOURCE_DATE_EPOCH', epoch);
    expect((await readPdf(await pdfOf([[]]))).metadata.created).toBe(date);
  });

  it('writes each page, and lets other work run, before it asks for the next', async () => {
    const events: string[] = [];
    function* pages() {
      for (let page = 0; page < 2; page++) {
        events.push('page');
        setImmediate(() => events.push('other work'));
        yield { width: 50, height: 50, nodes: [line('Page', 2, 2, 4)] };
      }
    }
    const write = () => events.at(-1) === 'write' || events.push('write');
    expect(await writePdf(testHost, { title: 'Test', language: 'en', pages: pages() }, write)).toEqual({ pages: 2 });
    expect(events).toEqual(['page', 'write', 'other work', 'page', 'write', 'other work', 'write']);
  });

  it('passes on a failure to write, and draws no more', async () => {
    const draw = vi.fn(() => ({ width: 50, height: 50, nodes: [] }));
    function* pages() {
      for (let page = 0; page < 5; page++) yield draw();
    }
    const full = new Error('no space left');
    const write = () => {
      throw full;
    };
    await expect(writePdf(testHost, { title: 'Test', language: 'en', pages: pages() }, write)).rejects.toBe(full);
    expect(draw).toHaveBeenCalledOnce();
  });

  it('writes numbers without exponents, to the decimals asked for', () => {
    fc.assert(
      fc.property(fc.double({ min: -1e5, max: 1e5, noNaN: true }), fc.nat(9), (value, decimals) => {
        const written = decimal(value, decimals);
        expect(written).toMatch(/^(0|-?[1-9]\d*|-?([1-9]\d*)?\.\d*[1-9])$/);
        expect(Math.abs(Number(written) - value)).toBeLessThanOrEqual(0.55 * 10 ** -decimals);
      }),
    );
  });
});

describe('what cards share', () => {
  const FORM = '/Subtype /Form';
  /** Five pages, each with a card made afresh and put in another place. */
  const deck = (card: (index: number) => SceneNode[]) =>
    pdfOf([0, 1, 2, 3, 4].map((index) => [group(card(index), { transform: translation(index, index) })]));

  it('stores a repeated card once, and shows it on every page', async () => {
    const card = group([filled(square(0, 0, 30), RED), line('Copy', 2, 2, 4)], { repeated: true });
    const pdf = await deck(() => [card]);
    expect([countIn(pdf, FORM), countIn(pdf, ']TJ')]).toEqual([1, 1]);
    expect((await readPdf(pdf)).pages.map(({ text }) => text)).toEqual(Array(5).fill('Copy'));
  });

  it('leaves a card that appears once in its page', async () => {
    const pdf = await deck((index) => [filled(square(0, 0, 30), RED), line(`Card ${index}`, 2, 2, 4)]);
    expect(countIn(pdf, FORM)).toBe(0);
  });

  it('stores an icon once for all colours and sizes', async () => {
    const pdf = await deck((index) => {
      const scale = 0.005 * (1 + 3 * index);
      return [group([filled(star(256, 256, 250), index % 2 ? RED : BLUE)], { transform: [scale, 0, 0, scale, 0, 0] })];
    });
    expect(countIn(pdf, FORM)).toBe(1);
  });

  it('stores equal frames once, though each was made on its own', async () => {
    const frame = () => group(Array.from({ length: 12 }, (_, dot) => filled(ellipse(3 * dot, 3, 1), RED)));
    expect(countIn(await deck((index) => [frame(), line(`Card ${index}`, 2, 9, 4)]), FORM)).toBe(1);
  });

  it('stores equal gradients, masks and opacities once', async () => {
    const stops = [RED, { ...BLUE, alpha: 0.2 }].map((colour, offset) => ({ offset, colour }));
    const sky = (): Paint => ({ kind: 'linear', stops, transform: IDENTITY, from: [0, 0], to: [0, 30] });
    const pdf = await deck(() => [filled(square(0, 0, 30), sky()), filled(square(5, 5, 5), { ...RED, alpha: 0.5 })]);
    expect(['/DeviceRGB\n/Coords', '/SMask', '/ca 0.5'].map((part) => countIn(pdf, part))).toEqual([1, 1, 1]);
  });

  it('uses a transparency group only where faded things could overlap', async () => {
    const [one, other] = [filled(square(0, 0, 9), RED), filled(square(5, 5, 9), BLUE)];
    expect(countIn(await pdfOf([[group([one], { opacity: 0.5 })]]), FORM)).toBe(0);
    expect(countIn(await pdfOf([[group([one, other], { opacity: 0.5 })]]), FORM)).toBe(1);
  });
});
