import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rgb, WHITE } from '../../src/engine/base/colour.ts';
import { rotation } from '../../src/engine/base/geometry.ts';
import type { Pixels } from '../../src/engine/base/host.ts';
import { FlatFills } from '../../src/engine/output/flat-fills.ts';
import { rasterise, seriesPainter } from '../../src/engine/output/rasterise.ts';
import { SharedStarts } from '../../src/engine/output/shared-starts.ts';
import { group, type SceneNode } from '../../src/engine/scene/nodes.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { readPng } from './inspect.ts';
import { BLUE, FEATURES, filled, line, RED, square, VIEW } from './scenes.ts';

const SIZE = { width: 61, height: 61 };

const furthest = (colours: Pixels, withAlpha: Pixels) =>
  colours.data.reduce(
    (most, level, at) => Math.max(most, Math.abs(level - withAlpha.data[at + Math.floor(at / 3)])),
    0,
  );

const card = (colour: typeof RED, words: string, turn = 3): SceneNode[] => [
  group([filled(square(2, 2, 45), colour), line('Title', 4, 10, 8), line(words, 4, 30, 8)], {
    transform: rotation(turn),
  }),
];

describe('a series of scenes', () => {
  it.each([
    [false, [undefined, undefined, 1, 2, 1, 2, undefined]],
    // The guess stops short of the title, which turns out to be shared too.
    [true, [1, 2, 3, 4, 3, 4, 5]],
  ])('has each start painted once, wherever its cards stand (words are quick to paint: %s)', (isQuick, expected) => {
    let count = 0;
    const starts = new SharedStarts(
      () => ++count,
      4,
      () => isQuick,
    );
    const cards = [RED, BLUE, RED, BLUE, RED, BLUE].map((colour, index) => card(colour, `no. ${index}`));
    expect([...cards, card(RED, 'turned', 4)].map((nodes) => starts.divide(nodes)?.start)).toEqual(expected);
  });

  it('has a ground that hides every pixel of the card before it, at any size', async () => {
    for (const size of [SIZE, { width: 203, height: 97 }, { width: 825, height: 1125 }]) {
      const view = { x: -3.17501, y: -3.17501, width: 69.85003, height: 95.25007 };
      const { data } = await rasterise(nodeHost, [], view, size, WHITE);
      expect(data.every((level) => level === 255)).toBe(true);
    }
  });

  it('looks the same as each scene painted alone', async () => {
    const tint = filled(square(5, 5, 30), rgb(0, 200, 90, 0.4));
    const endings = [...Object.values(FEATURES), [group([tint], { blend: 'multiply' })], [tint], [tint], []];
    const paint = seriesPainter(nodeHost, VIEW, SIZE);
    for (const ending of endings) {
      const nodes = [...card(RED, 'same'), ...ending];
      const alone = await rasterise(nodeHost, nodes, VIEW, SIZE, WHITE);
      expect(await paint(nodes, (shared) => furthest(shared, alone))).toBeLessThanOrEqual(2);
    }
  });
});

describe('flat fills', () => {
  const size = { width: 203, height: 197 };
  const fills = new FlatFills(VIEW, size);

  it('have the edges that resvg gives them', async () => {
    const points = fc.array(fc.integer({ min: 1200, max: 3800 }), { minLength: 30, maxLength: 30 });
    const steps = fc.constantFrom('MCCLZMCLL', 'MCCCCLL', 'MLLCZCCL');
    const same = fc.asyncProperty(points, steps, fc.boolean(), fc.nat(8), async (numbers, steps, evenOdd, turn) => {
      const path = { steps, points: numbers.map((number) => number / 100) };
      const shape = { ...filled(path, rgb(20, 90, 200, evenOdd ? 1 : 0.6)), evenOdd };
      const nodes = [group([shape, line('Sage', 12, 10, 6 + turn / 3)], { transform: rotation(turn) })];
      expect(fills.canPaint(nodes)).toBe(true);
      const byResvg = await rasterise(nodeHost, nodes, VIEW, size, WHITE);
      const pixels = { ...size, channels: 3, data: new Uint8Array(3 * size.width * size.height).fill(255) };
      fills.paintOn(pixels, nodes);
      expect(furthest(pixels, byResvg)).toBeLessThanOrEqual(2);
    });
    await fc.assert(same, { seed: 1, numRuns: 60 });
  });

  it('keep every edge of a path that crosses a row many times', async () => {
    const teeth = Array.from({ length: 40 }, (_, at) => [5 + at, at % 2 ? 10 : 40]).flat();
    const nodes = [filled({ steps: `M${'L'.repeat(39)}Z`, points: teeth }, BLUE)];
    const pixels = { ...size, channels: 3, data: new Uint8Array(3 * size.width * size.height).fill(255) };
    new FlatFills(VIEW, size).paintOn(pixels, nodes);
    expect(furthest(pixels, await rasterise(nodeHost, nodes, VIEW, size, WHITE))).toBeLessThanOrEqual(2);
  });

  it('leave to resvg what crosses the edge, and what is painted as a layer', () => {
    expect(fills.canPaint([filled(square(-1, 5, 10), RED)])).toBe(false);
    expect(fills.canPaint([group([filled(square(5, 5, 10), RED)], { opacity: 0.5 })])).toBe(false);
  });
});

it.each([3, 4] as const)('an opaque PNG holds the very pixels of %i channels that it was given', async (channels) => {
  for (const seed of [7, 11]) {
    const data = Uint8Array.from({ length: channels * 6 }, (_, at) => at * seed);
    const png = await nodeHost.pictures.toPng({ width: 3, height: 2, channels, data }, { dropsAlpha: true });
    const { at } = await readPng(png);
    for (let pixel = 0; pixel < 6; pixel++)
      expect(at(pixel % 3, Math.floor(pixel / 3))).toEqual([...data.slice(channels * pixel).slice(0, 3), 255]);
  }
});
