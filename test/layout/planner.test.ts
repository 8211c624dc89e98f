import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sum } from '../../src/engine/base/collections.ts';
import {
  type Box,
  boxOf,
  contains,
  grow,
  intersection,
  pathBounds,
  transformPath,
  union,
} from '../../src/engine/base/geometry.ts';
import { printSettings, selectCards } from '../../src/engine/commands/shared/options.ts';
import { cardSheets } from '../../src/engine/layout/sheets/card-sheets.ts';
import { keepOuts, registrationOf } from '../../src/engine/layout/sheets/registration.ts';
import { runsOf } from '../../src/engine/layout/sheets/runs.ts';
import { placedSide, type Sheet, toPage } from '../../src/engine/layout/sheets/slots.ts';
import { RULER } from '../../src/engine/layout/sheets/small-print.ts';
import { grownOutlineOf } from '../../src/engine/model/outline.ts';
import { BACK_MODES, isFoldOver, isTwoSided, MARK_STYLES } from '../../src/engine/model/print-settings.ts';
import { encloses, flattened } from '../../src/engine/scene/polygon.ts';
import { diagnosticsOf, memoryDeck, openEdition, scrollwork } from '../support/deck.ts';

import '../support/seed.ts';

const TAB =
  '<svg xmlns="http://www.w3.org/2000/svg" width="40mm" height="30mm" viewBox="0 0 40 30"><path d="M0 0H15V10H40V22L32 30H0Z"/></svg>';
const NEAR = 0.02;

const deckOf = (components: object) => memoryDeck({ 'tab.svg': TAB, 'cards.yaml': JSON.stringify({ components }) });

async function planned(components: object) {
  const edition = await openEdition(deckOf(components));
  const [run] = runsOf(edition.game, selectCards(edition, {}), printSettings(edition.project, {}));
  return { edition, run };
}

const pieces = (count: number, name = 'Bit') => [{ name, count }];

const length = fc.integer({ min: 12, max: 34 });
const shapes = fc.oneof(
  fc.tuple(length, length).map(([width, height]) => ({ size: `${width}x${height}mm` })),
  fc.record({ shape: fc.constant('circle'), size: length }),
  fc.record({ shape: fc.constant('hexagon'), size: length, orientation: fc.constantFrom('portrait', 'landscape') }),
  fc.constant({ shape: 'tab.svg' }),
);
const own = { bleed: fc.constantFrom(0, 1, 3), gap: fc.constantFrom(0, 1, 6), turn: fc.boolean() };
const counts = fc.integer({ min: 1, max: 90 });
const games = fc.record({
  shape: shapes,
  count: counts,
  print: fc.record({
    ...own,
    paper: fc.constantFrom('a4', 'letter'),
    margin: fc.constantFrom(3, 6.35, 12),
    backs: fc.constantFrom(...BACK_MODES),
    marks: fc.constantFrom(...MARK_STYLES),
  }),
  guests: fc.array(
    fc.record({
      shape: shapes,
      count: counts,
      own: fc.record(own),
      backs: fc.constantFrom('', 'none', 'fold-over', 'standee'),
    }),
    { maxLength: 2 },
  ),
});

/** What the sides on the front of a sheet may paint, a hair within. */
function paintedOn(sheet: Sheet) {
  return sheet.slots.flatMap((slot) => {
    const { component, print } = slot;
    const hasBack = print.backs !== 'none' && !isTwoSided(print.backs);
    return (hasBack ? (['face', 'back'] as const) : (['face'] as const)).map((side) => {
      const placed = placedSide(slot, side, sheet);
      const box = grow(placed.painted, -NEAR);
      const outline = grownOutlineOf(component, print.bleed - NEAR, side);
      const edges = flattened(transformPath(toPage(component.size, placed), outline), (isCurve) => (isCurve ? 8 : 1));
      const isStraight = component.shape.kind === 'rectangle';
      const corners = [box.x, box.x + box.width].flatMap((x) => [box.y, box.y + box.height].map((y) => [x, y]));
      const has = ([x, y]) => contains(box, { x, y, width: 0, height: 0 }) && (isStraight || encloses(edges, [x, y]));
      // With no bleed, a back runs over on purpose.
      const runsOver = side === 'back' && print.bleed === 0 && !isFoldOver(print.backs);
      return { box, trim: placed.trim, isStraight, runsOver, has, points: isStraight ? corners : edges.filter(has) };
    });
  });
}

it(
  'loses no piece, and keeps each with its bleed off the others, the margin and the marks',
  () =>
    fc.assert(
      fc.asyncProperty(games, async ({ shape, count, print, guests }) => {
        const others = guests.map((guest, at) => ({
          ...guest.shape,
          cards: pieces(guest.count, `Guest ${at}`),
          print: { ...guest.own, with: 'bits', backs: guest.backs || print.backs },
        }));
        const named = Object.fromEntries(others.map((other, at) => [`guests${at}`, other]));
        const { run } = await planned({ bits: { cards: pieces(count), ...shape, print }, ...named });
        const inOrder = run.cards.flatMap(({ card, copies }) => Array(copies).fill(card.component.name));
        expect(inOrder.length).toBe(count + sum(guests.map((guest) => guest.count)));
        expect(run.sheets.flatMap(({ slots }) => slots.map(({ component }) => component.name))).toEqual(inOrder);
        const marks = registrationOf(run.sheets);
        for (const sheet of new Set(run.sheets)) {
          const sides = paintedOn(sheet);
          const room = grow(boxOf(sheet.page), -print.margin);
          const corners: Box[] = marks ? keepOuts(sheet.page, marks) : [];
          const astray = sides.filter(
            ({ box, runsOver }) =>
              !(runsOver || contains(room, box)) || corners.some((corner) => intersection(corner, box)),
          );
          const overlapping = sides.filter((one) =>
            sides.some(
              (other) =>
                one !== other &&
                intersection(one.box, one.runsOver && other.runsOver ? other.trim : other.box) &&
                ((one.isStraight && other.isStraight) || one.points.some(other.has)),
            ),
          );
          expect([astray, overlapping].map((some) => some.map(({ box }) => box))).toEqual([[], []]);
        }
      }),
      { numRuns: 50 },
    ),
  200000,
);

it.each([10, 12, 19])('leaves room for the ruler on a full sheet of %i mm squares', async (size) => {
  const { edition, run } = await planned({ bits: { cards: pieces(600), size } });
  const [{ nodes }] = cardSheets(edition, run).pages;
  expect(nodes.some((node) => node.children?.[0] === RULER.node)).toBe(true);
});

it('says what a crowded sheet has no room for', async () => {
  const deck = deckOf({ mats: { cards: pieces(1), size: '196x283mm' } });
  expect((await scrollwork('build', deck)).stdout).toContain('a sheet has no room for the label or the ruler');
});

describe('a component that shares a sheet', () => {
  const sharing = (size: number | string, print = {}, count = 4) => ({
    coins: { cards: pieces(30, 'Coin'), shape: 'circle', size: 20 },
    bits: { cards: pieces(count), size, print: { with: 'coins', ...print } },
  });

  it('is tiled as its own settings say', async () => {
    const { run } = await planned(sharing(300, { overlap: 0 }));
    expect(run.sheets.at(-1).tiled.tiling.flap).toBe(0);
    expect(await diagnosticsOf(deckOf(sharing(300, { tile: false })))).toMatchObject([{ code: 'card-too-large' }]);
  });

  it.each([{ 'mark-inset': 20 }, { stock: 'Linen' }])('cannot have %j', async (print) => {
    expect(await diagnosticsOf(deckOf(sharing(15, print)))).toMatchObject([{ code: 'bad-component' }]);
  });

  it('keeps its gap from the pieces above it', async () => {
    const { slots } = (await planned(sharing(15, { gap: 12 }))).run.sheets[0];
    expect(slots[30].cut.y - slots[29].cut.y - 20).toBeCloseTo(12);
  });

  it('has its full sheets planned once', async () => {
    const { sheets } = (await planned(sharing('poker', {}, 900))).run;
    expect([sheets.length, new Set(sheets).size]).toEqual([101, 3]);
  });

  it('has its ticks beside its own pieces', async () => {
    const { edition, run } = await planned(sharing(15));
    const [{ nodes }] = cardSheets(edition, run).pages;
    const ticks = pathBounds(nodes.find((node) => node.kind === 'shape').path);
    const block = run.sheets[0].slots
      .slice(30)
      .map(({ cut }) => cut)
      .reduce(union);
    expect(contains(grow(block, 6), ticks)).toBe(true);
  });
});
