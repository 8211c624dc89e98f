import { describe, expect, it } from 'vitest';
import { rgb, WHITE } from '../../src/engine/base/colour.ts';
import { rotation } from '../../src/engine/base/geometry.ts';
import { rasterise, seriesPainter } from '../../src/engine/output/rasterise.ts';
import { SharedStarts } from '../../src/engine/output/shared-starts.ts';
import { group, type SceneNode } from '../../src/engine/scene/nodes.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { readPng } from './inspect.ts';
import { BLUE, FEATURES, filled, line, RED, square, VIEW } from './scenes.ts';

const SIZE = { width: 61, height: 61 };

const card = (colour: typeof RED, words: string, turn = 3): SceneNode[] => [
  group([filled(square(2, 2, 45), colour), line('Title', 4, 10, 8), line(words, 4, 30, 8)], {
    transform: rotation(turn),
  }),
];

describe('a series of scenes', () => {
  it('has each start painted once, wherever its cards stand', () => {
    let count = 0;
    const starts = new SharedStarts(() => ++count, 4);
    const cards = [RED, BLUE, RED, BLUE, RED, BLUE].map((colour, index) => card(colour, `no. ${index}`));
    const used = [...cards, card(RED, 'turned', 4)].map((nodes) => starts.divide(nodes)?.start);
    expect(used).toEqual([undefined, undefined, 1, 2, 1, 2, undefined]);
  });

  it('looks the same as each scene painted alone', async () => {
    const tint = filled(square(5, 5, 30), rgb(0, 200, 90, 0.4));
    const endings = [...Object.values(FEATURES), [group([tint], { blend: 'multiply' })], [tint], [tint], []];
    const paint = seriesPainter(nodeHost, VIEW, SIZE);
    for (const ending of endings) {
      const nodes = [...card(RED, 'same'), ...ending];
      const [shared, alone] = await Promise.all([paint(nodes), rasterise(nodeHost, nodes, VIEW, SIZE, WHITE)]);
      const furthest = Math.max(...Array.from(shared.data, (level, at) => Math.abs(level - (alone.data[at] ?? 0))));
      expect(furthest).toBeLessThanOrEqual(2);
    }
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
