import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { UsageError } from '../../src/engine/base/problems.ts';
import { spliceBetween } from '../../src/engine/base/splice.ts';
import { copyExpansion, memoryDeck, openEdition, scrollwork } from '../support/deck.ts';
import { flat, inkOf, isNear, sideOf } from './layout-support.ts';

const sides = [];

beforeAll(async () => {
  const expansion = await openEdition(copyExpansion(memoryDeck()));
  sides.push(await sideOf(expansion, 'plague'), await sideOf(expansion, 'plague', 'back'));
  for (const flags of [[], ['--example', 'board-game'], ['--example', 'playing-cards']]) {
    const folder = `${memoryDeck()}/game`;
    await scrollwork('init', folder, ...flags);
    sides.push(await sideOf(await openEdition(folder)));
  }
  const plain = memoryDeck({
    'cards.yaml': 'cards: [{ name: Knight, cost: 3, art: broadsword, text: Charge., life: 4 }]',
  });
  sides.push(await sideOf(await openEdition(plain)));
}, 60_000);

const pick = (list, at) => list[at % list.length];
const index = fc.noBias(fc.nat(9999));
const step = fc.noBias(fc.integer({ min: -300, max: 300 })).map((hundredths) => hundredths / 100 || 1);
const refusal = (error) => {
  if (!(error instanceof UsageError)) throw error;
  expect(error.hint).not.toBe('');
};
const isOverflow = (code) => /overflow/.test(code);
const linesOf = (text) => text.split('\n');

it('moves a layer by what was asked, and changes no other layer and no other line', async () => {
  let moves = 0;
  await fc.assert(
    fc.asyncProperty(index, index, step, step, async (which, at, dx, dy) => {
      const side = pick(sides, which);
      const layer = pick(
        side.all.filter(({ absent }) => !absent),
        at,
      );
      const after = await side.after({ type: 'move', keys: [layer.key], dx, dy }).catch(refusal);
      expect(after === undefined).toBe('x' in layer.locked || 'y' in layer.locked);
      if (!after) return;
      moves++;
      expect(isNear(layer.frame, after.layer(layer.key).frame, dx, dy)).toBe(true);
      const isTwin = ({ file, line }) => file === layer.file && line === layer.line;
      const along = new Set(flat(side.all.filter(isTwin)));
      for (const other of side.all.filter((each) => each.children.length === 0 && !each.absent && !along.has(each)))
        expect(after.layer(other.key).box, other.label).toEqual(other.box);
      expect([after.version, after.faults()]).toEqual([side.version, side.faults()]);
      for (const { before, after: bytes } of after.changes.filter(({ before }) => before)) {
        const [old, now] = [before, bytes].map((each) => Buffer.from(each).toString());
        // A block that is moved gets a tag at each end.
        expect(linesOf(now).filter((line, number) => line !== linesOf(old)[number]).length).toBeLessThanOrEqual(2);
        if (layer.tag) expect(spliceBetween(old, now).text).not.toContain('\n');
      }
    }),
    { numRuns: 40 },
  );
  expect(moves).toBeGreaterThan(20);
}, 120_000);

const CHANGES = [
  ({ key, frame }) => ({ type: 'place', frames: [{ key, width: (frame?.width ?? 0) * 1.1, angle: 20 }] }),
  () => ({ type: 'set', attributes: { fill: 'teal', opacity: 0.5 } }),
  () => ({ type: 'hide', hidden: true }),
  (_, { key }) => ({ type: 'reorder', to: { before: key } }),
  (_, { key }) => ({ type: 'add', layer: { kind: 'text' }, to: { after: key } }),
  ({ key }, other) => ({ type: 'group', keys: [key, other.key] }),
  ...['ungroup', 'duplicate', 'delete', 'free'].map((type) => () => ({ type })),
];

it('leaves a template that compiles, and a selection that is in it, after any edits', async () => {
  let edits = 0;
  await fc.assert(
    fc.asyncProperty(
      index,
      fc.array(fc.tuple(index, index, index), { minLength: 3, maxLength: 3 }),
      async (which, steps) => {
        let side = pick(sides, which);
        for (const [kind, one, other] of steps) {
          const layer = pick(side.all, one);
          if (!layer) return;
          const change = pick(CHANGES, kind)(
            layer,
            pick(
              side.all.filter(({ absent }) => !absent),
              other,
            ) ?? layer,
          );
          const after = await side
            .after({ ...(change.type !== 'place' && { keys: [layer.key] }), ...change })
            .catch(refusal);
          if (!after) continue;
          edits++;
          expect(after.faults().filter((code) => !isOverflow(code))).toEqual([]);
          expect(after.result.keys.filter((key) => !after.layer(key))).toEqual([]);
          side = after;
        }
      },
    ),
    { numRuns: 20 },
  );
  expect(edits).toBeGreaterThan(25);
}, 120_000);

it("prints a user's words as they were typed, and reads them back", async () => {
  const template = (inside) => `<svg xmlns="http://www.w3.org/2000/svg"><textbox>${inside}</textbox></svg>`;
  const open = async (inside) =>
    sideOf(
      await openEdition(
        memoryDeck({ 'cards.yaml': 'cards: [{ name: A }]', 'templates/cards/default.svg.hbs': template(inside) }),
      ),
    );
  const side = await open('');
  const bits = [
    '{{',
    '}}',
    '{name}',
    '<b>',
    '&',
    '&amp;',
    '"',
    "'",
    '\\',
    '\\n',
    '%n',
    '*',
    '**',
    ':sun:',
    ' a',
    'b',
    '#',
    '--',
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...bits), { minLength: 1, maxLength: 5 }), async (parts) => {
      const words = parts.join('');
      const after = await side.after({ type: 'content', key: side.layers[0].key, content: [{ words }] });
      expect([after.layers[0].content, after.faults()]).toEqual([[{ words }], []]);
      const literal = await open(
        [...words.replace(/[\\*:{<%]/g, '\\$&')].map((letter) => `&#${letter.codePointAt(0)};`).join(''),
      );
      expect(inkOf(after.scene)).toEqual(inkOf(literal.scene));
    }),
    { numRuns: 60 },
  );
}, 60_000);
