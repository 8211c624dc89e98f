import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { remember, sum } from '../../src/engine/base/collections.ts';
import { BLACK } from '../../src/engine/base/colour.ts';
import {
  type Box,
  boxOf,
  grow,
  IDENTITY,
  intersection,
  type Matrix,
  multiply,
  pathBounds,
  polyline,
  rectangle,
  type Size,
  transformBox,
  transformPoint,
} from '../../src/engine/base/geometry.ts';
import { impose, type SheetCard } from '../../src/engine/layout/sheets/card-sheets.ts';
import { planSheet, repeated } from '../../src/engine/layout/sheets/plan.ts';
import { type Sheet, slotAt } from '../../src/engine/layout/sheets/slots.ts';
import { RULER, RULER_LENGTH, type SheetWords } from '../../src/engine/layout/sheets/small-print.ts';
import { cardsComponent } from '../../src/engine/model/game.ts';
import {
  BACK_MODES,
  duplexOf,
  isFoldOver,
  MARK_STYLES,
  PRINT_DEFAULTS,
  type PrintSettings,
} from '../../src/engine/model/print-settings.ts';
import { CARD_SIZES, PAPER_SIZES } from '../../src/engine/model/sizes.ts';
import { type Group, group, type Page, type SceneNode } from '../../src/engine/scene/nodes.ts';
import { line, pdfOf } from '../output/scenes.ts';
import { readPdf } from '../support/pdf.ts';

const POKER = CARD_SIZES.poker;
const NEAR = 1e-4;

/** Stand-ins for cards and words, known by these names wherever they turn up on a page. */
const names = new WeakMap<SceneNode, { name: string; box: Box; isCard: boolean }>();

function named(name: string, size: Size, isCard: boolean): Group {
  const node = group([{ kind: 'shape', path: rectangle(grow(boxOf(size), isCard ? 20 : 0)), fill: BLACK }]);
  names.set(node, { name, box: boxOf(size), isCard });
  return node;
}
names.set(RULER.node, { name: 'ruler', box: boxOf(RULER), isCard: false });

const WORDS: SheetWords = {
  label: (sheet, sheets, side) => `Sheet ${sheet} of ${sheets}, ${side}`,
  ruler: '50 mm. Print at actual size.',
  credit: 'Icons from game-icons.net',
  fold: 'Fold',
  set(text, size, maxWidth) {
    const box = { width: 0.45 * size * text.length, height: 1.4 * size };
    return box.width <= maxWidth ? { node: named(text, box, false), ...box } : undefined;
  },
};

const settings = (paper: string, changes: Partial<PrintSettings> = {}): PrintSettings => ({
  ...PRINT_DEFAULTS,
  paper: { name: paper, ...PAPER_SIZES[paper] },
  backs: 'duplex-long',
  ...changes,
});

const plans = new Map();
const tryPlan = (size: Size, print: PrintSettings): Sheet | undefined =>
  remember(plans, JSON.stringify([size, print]), () => planSheet(cardsComponent({ name: 'any', ...size }), print));

function planFor(size: Size, print: PrintSettings) {
  const plan = tryPlan(size, print);
  if (!plan) throw new Error('The card does not fit');
  return plan;
}

const imposed = (copies: number[], size: Size, print: PrintSettings, side?: 'fronts' | 'backs') =>
  filled(copies, planFor(size, print), side);

function filled(copies: number[], plan: Sheet, side?: 'fronts' | 'backs') {
  const { size } = plan.slots[0].component;
  const cards = copies.map((count, index) => ({
    copies: count,
    face: () => named(`face ${index}`, size, true),
    back: () => named(`back ${index}`, size, true),
  }));
  const sheets = repeated(plan, sum(copies));
  return { sheets: sheets.length, pages: Array.from(impose(cards, sheets, WORDS, side), survey) };
}

interface Placed {
  name: string;
  toPage: Matrix;
  box: Box;
  painted: Box;
}

/** What is on a page: cards, small print, and each line of the marks. */
function survey(page: Page) {
  const found = { size: boxOf(page), cards: [] as Placed[], print: [] as Placed[], marks: [] as Box[] };
  const visit = (node: SceneNode, toPage: Matrix, painted: Box) => {
    const known = names.get(node);
    if (known) {
      const item = { name: known.name, toPage, box: transformBox(toPage, known.box), painted };
      (known.isCard ? found.cards : found.print).push(item);
    } else if (node.kind === 'group') {
      const inner = multiply(toPage, node.transform ?? IDENTITY);
      const clip = node.clip && pathBounds(node.clip.path);
      for (const child of node.children) visit(child, inner, clip ? transformBox(inner, clip) : painted);
    } else if (node.kind === 'shape') {
      for (let at = 0; at < node.path.points.length; at += 4) {
        found.marks.push(transformBox(toPage, pathBounds(polyline(node.path.points.slice(at, at + 4))) as Box));
      }
    }
  };
  for (const node of page.nodes) visit(node, IDENTITY, boxOf(page));
  // A cross is drawn twice, dark on light.
  return { ...found, marks: [...new Map(found.marks.map((mark) => [JSON.stringify(mark), mark])).values()] };
}

const overlap = (one: Box, other: Box) => intersection(grow(one, -NEAR), other) !== undefined;
const within = (inner: Box, outer: Box) =>
  inner.x >= outer.x - NEAR &&
  inner.y >= outer.y - NEAR &&
  inner.x + inner.width <= outer.x + outer.width + NEAR &&
  inner.y + inner.height <= outer.y + outer.height + NEAR;
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));

const mm = (min: number, max: number) => fc.integer({ min: 10 * min, max: 10 * max }).map((tenths) => tenths / 10);
const sizes = (known: Record<string, Size>, min: number, max: number) =>
  fc.oneof(fc.constantFrom(...Object.values(known)), fc.record({ width: mm(min, max), height: mm(min, max) }));
const oftenZero = (max: number) => fc.oneof(fc.constant(0), mm(0, max));

const jobs = fc
  .record({
    copies: fc.array(fc.nat(4), { minLength: 1, maxLength: 14 }),
    size: sizes(CARD_SIZES, 25, 150),
    print: fc.record({
      paper: sizes(PAPER_SIZES, 100, 400).map((paper) => ({ name: 'any', ...paper })),
      backs: fc.constantFrom(...BACK_MODES.filter((backs) => !isFoldOver(backs))),
      bleed: oftenZero(4),
      gap: oftenZero(6),
      margin: fc.oneof(fc.constant(6.35), mm(0, 15)),
      marks: fc.constantFrom(...MARK_STYLES),
      backOffset: fc.tuple(mm(-3, 3), mm(-3, 3)),
    }),
  })
  .filter(({ size, print }) => tryPlan(size, print) !== undefined);

const everyJob = (check: (job: typeof jobs extends fc.Arbitrary<infer Job> ? Job : never) => void) =>
  fc.assert(fc.property(jobs, check), { numRuns: 200 });

/** The properties have one seed, so they look at the same jobs. */
const surveyed = new Map();
const allPages = (copies: number[], size: Size, print: PrintSettings) =>
  remember(surveyed, JSON.stringify([copies, size, print]), () => [
    ...imposed(copies, size, print).pages,
    ...(print.backs === 'separate' ? imposed(copies, size, print, 'backs').pages : []),
  ]);
afterAll(() => {
  surveyed.clear();
  plans.clear();
});

describe('the grid', () => {
  it.each([
    ['a4', {}, 3, 3, 210],
    ['letter', {}, 3, 3, 215.9],
    ['a4', { bleed: 3.175 }, 4, 2, 297],
    ['letter', { bleed: 3.175 }, 3, 2, 279.4],
    ['a3', {}, 6, 3, 420],
    ['a5', {}, 2, 2, 148],
    ['a4', { gap: 5 }, 4, 2, 297],
    ['a4', { backs: 'gutterfold' }, 4, 1, 297],
    ['letter', { backs: 'gutterfold' }, 4, 1, 279.4],
  ] as const)('of poker cards on %s with %j is %i by %i on a page %f wide', (paper, changes, columns, rows, width) => {
    const { page, slots } = planFor(POKER, settings(paper, { ...changes, turn: false }));
    const along = (axis: 'x' | 'y') => new Set(slots.map(({ front }) => front.trim[axis])).size;
    expect([along('x'), along('y'), slots.length, page.width]).toEqual([columns, rows, columns * rows, width]);
  });

  it('is upright on a tie, however the paper was typed', () => {
    const print = settings('a4', { paper: { name: 'wide', width: 297, height: 210 } });
    expect(tryPlan(CARD_SIZES.square, print)?.page).toEqual({ width: 210, height: 297 });
  });

  it('folds sideways for a card too tall to stand foot to foot with its back', () => {
    expect(tryPlan(CARD_SIZES.tarot, settings('a5', { backs: 'gutterfold' }))).toMatchObject({ fold: 'vertical' });
  });

  it('is undefined for a card that cannot fit', () => {
    expect(tryPlan({ width: 200, height: 290 }, settings('a4'))).toBeUndefined();
    expect(tryPlan(POKER, settings('a4', { margin: 200 }))).toBeUndefined();
  });
});

describe('any deck on any paper', () => {
  it('prints every copy in order, on as few sheets as hold them, within the margin', () => {
    everyJob(({ copies, size, print }) => {
      const { pages, sheets } = imposed(copies, size, print);
      const { slots } = planFor(size, print);
      const faces = pages.flatMap(({ cards }) => cards).filter(({ name }) => name.startsWith('face'));
      expect(faces.map(({ name }) => name)).toEqual(copies.flatMap((count, at) => Array(count).fill(`face ${at}`)));
      expect(sheets).toBe(Math.ceil(faces.length / slots.length));
      expect(pages.length).toBe(print.backs.startsWith('duplex') ? 2 * sheets : sheets);
      expect(faces.filter(({ painted }) => !within(painted, grow(pages[0].size, -print.margin)))).toEqual([]);
    });
  });

  it('has every back behind its own front, the right way up', () => {
    everyJob(({ copies, size, print }) => {
      fc.pre(print.backs !== 'none');
      const cards = allPages(copies, size, print).flatMap((page, number) =>
        page.cards.map((card) => ({ ...card, number })),
      );
      const faces = cards.filter(({ name }) => name.startsWith('face'));
      const backs = cards.filter(({ name }) => name.startsWith('back'));
      expect(backs.map(({ name }) => name)).toEqual(faces.map(({ name }) => name.replace('face', 'back')));

      const { page, fold } = planFor(size, print);
      const longEdge = page.height >= page.width ? 'vertical' : 'horizontal';
      const shortEdge = longEdge === 'vertical' ? 'horizontal' : 'vertical';
      const hinge = { 'duplex-long': longEdge, 'duplex-short': shortEdge, separate: 'vertical', gutterfold: fold };
      const pagesOn = { gutterfold: 0, separate: imposed(copies, size, print).sheets }[print.backs] ?? 1;
      // The printer drifts by as much as the offset makes up for; then the paper is turned over about its hinge.
      const [right, down] = fold ? [0, 0] : print.backOffset;
      const throughPaper = ([x, y]: number[]) =>
        hinge[print.backs] === 'vertical'
          ? [page.width - (x - right), y - down]
          : [x - right, page.height - (y - down)];

      for (const [index, face] of faces.entries()) {
        expect(backs[index].number).toBe(face.number + pagesOn);
        // A card is turned over sideways, so the back's top left corner is behind the face's top right.
        for (const [x, y] of [
          [0, 0],
          [size.width, 0],
          [0, size.height],
        ]) {
          const behind = throughPaper(transformPoint(backs[index].toPage, x, y));
          const [frontX, frontY] = transformPoint(face.toPage, size.width - x, y);
          expect(Math.max(Math.abs(behind[0] - frontX), Math.abs(behind[1] - frontY))).toBeLessThan(NEAR / 2);
        }
      }
    });
  });

  it('gives each card its bleed, and lets none paint over another', () => {
    everyJob(({ copies, size, print }) => {
      for (const { cards } of allPages(copies, size, print)) {
        for (const card of cards) {
          const most = print.bleed || (card.name.startsWith('back') ? 2 : 0);
          expect(within(grow(card.box, print.bleed), card.painted)).toBe(true);
          expect(within(card.painted, grow(card.box, most))).toBe(true);
          expect(cards.filter(({ box }) => overlap(grow(box, print.bleed), card.painted))).toEqual([card]);
        }
      }
    });
  });

  it('keeps the label, ruler and credit in the printable area, off the cards, the marks and each other', () => {
    everyJob(({ copies, size, print }) => {
      for (const page of allPages(copies, size, print)) {
        const others = [...page.cards.map(({ painted }) => painted), ...page.marks];
        for (const item of page.print) {
          expect(within(item.box, grow(page.size, -print.margin))).toBe(true);
          expect(others.filter((other) => overlap(item.box, other))).toEqual([]);
          expect(page.print.filter(({ box }) => overlap(item.box, box))).toEqual([item]);
        }
      }
    });
  });

  it('keeps marks in the printable area, and off the cards except along their cuts', () => {
    everyJob(({ copies, size, print }) => {
      for (const { cards, marks, size: paper } of allPages(copies, size, print)) {
        expect(marks.filter((mark) => !within(mark, grow(paper, -print.margin)))).toEqual([]);
        for (const { name, box, painted } of cards) {
          const touching = marks.filter((mark) => overlap(painted, mark));
          expect(touching.filter((mark) => overlap(box, mark))).toEqual([]);
          if (print.marks !== 'lines')
            expect(touching.filter(({ width, height }) => width + height > 2.01)).toEqual([]);
          if (name.startsWith('back') && print.backs !== 'separate') expect(touching).toEqual([]);
        }
      }
    });
  });
});

describe('a sheet', () => {
  const touching = ({ cards, marks }: ReturnType<typeof survey>) =>
    marks.filter((mark) => cards.some(({ painted }) => intersection(grow(painted, NEAR), mark)));

  it('of A4 has ticks in its margins only, and level small print', () => {
    const [front, back] = imposed([9], POKER, settings('a4')).pages;
    expect([front.marks.length, touching(front).length, touching(back).length]).toEqual([16, 0, 0]);
    expect(front.print.map(({ name }) => name)).toEqual(['Sheet 1 of 1, fronts', 'ruler', WORDS.ruler, WORDS.credit]);
    expect(back.print.map(({ name }) => name)).toEqual(['Sheet 1 of 1, backs']);
    expect(front.print.filter(({ box }) => box.height > box.width)).toEqual([]);
  });

  it('of Letter has a cross at each corner, and its small print turned at the sides', () => {
    const [front, back] = imposed([9], POKER, settings('letter')).pages;
    expect(touching(front).length).toBe(2 * 16);
    expect([...front.print, ...back.print].map(({ box }) => box.height > box.width)).toEqual(Array(5).fill(true));
  });

  it.each([
    ['none', 0, 0],
    ['margin', 10, 0],
    ['crosses', 10, 12],
    ['lines', 10, 5],
  ] as const)('with two cards and marks %s has %i ticks and %i lines on the cuts', (marks, ticks, onCuts) => {
    const [front] = imposed([2], POKER, settings('a4', { marks })).pages;
    expect([front.marks.length - touching(front).length, touching(front).length]).toEqual([ticks, onCuts]);
  });

  it('lets backs with no bleed run 2 mm past the edges that have no neighbour', () => {
    const { cards } = imposed([4], POKER, settings('a4')).pages[1];
    const overrun = ({ box, painted }: Placed) => {
      const [left, top] = [box.x - painted.x, box.y - painted.y];
      return [left, top, painted.width - box.width - left, painted.height - box.height - top];
    };
    expect(cards.map(overrun)).toEqual(
      [
        [0, 2, 2, 0],
        [0, 2, 0, 2],
        [2, 2, 0, 2],
        [2, 0, 2, 2],
      ].map(near),
    );
  });

  it('leaves out the small print where cards fill the paper', () => {
    const print = settings('a4', { paper: { name: 'exact', width: 127, height: 177.8 }, margin: 0 });
    expect(imposed([4], POKER, print).pages[0]).toMatchObject({ cards: { length: 4 }, print: [] });
  });

  it('that is folded says where', () => {
    const [page] = imposed([4], POKER, settings('a4', { backs: 'gutterfold', marks: 'none' })).pages;
    expect(page.marks).toMatchObject([{ y: expect.closeTo(105), height: 0 }]);
    expect(page.print.map(({ name }) => name).slice(0, 2)).toEqual(['Fold', 'Sheet 1 of 1, both']);
  });

  it('has a ruler of the length that it claims', () => {
    expect(RULER.node.kind === 'shape' && pathBounds(RULER.node.path)?.width).toBeCloseTo(RULER_LENGTH);
  });
});

describe('imposing', () => {
  function drawnByPage(print: PrintSettings, copies: number[], side?: 'backs') {
    const drawn: string[] = [];
    const draw = (name: string) => () => {
      drawn.push(name);
      return group([]);
    };
    const cards = copies.map((count, at): SheetCard => ({ copies: count, face: draw(`f${at}`), back: draw(`b${at}`) }));
    const pages = impose(cards, repeated(planFor(POKER, print), sum(copies)), WORDS, side);
    return Array.from(pages, () => drawn.splice(0).join(' '));
  }

  it('draws each side of a card once, for the first page that shows it', () => {
    expect(drawnByPage(settings('a4'), [2, 0, 10, 1])).toEqual(['f0 f2', 'b0 b2', 'f3', 'b3']);
  });

  it('does not draw a side that is not printed', () => {
    expect(drawnByPage(settings('a4', { backs: 'none' }), [1, 1])).toEqual(['f0 f1']);
    expect(drawnByPage(settings('a4', { backs: 'separate' }), [1, 1], 'backs')).toEqual(['b0 b1']);
  });

  it.each(['duplex-long', 'duplex-short'] as const)('puts a back behind a slot that is turned, with %s', (backs) => {
    const full = planFor(POKER, settings('a4', { backs }));
    const { page } = full;
    const front = { trim: { x: 20, y: 30, width: POKER.height, height: POKER.width }, turn: 90 };
    const plan = { ...full, slots: [slotAt(front.trim, full.slots[0], full)] };
    const [face, back] = filled([1], plan).pages.map(({ cards }) => cards[0]);
    expect(Object.values(face.box)).toEqual(near(Object.values(front.trim)));
    for (const x of [0, POKER.width]) {
      const [backX, backY] = transformPoint(back.toPage, x, 0);
      const behind = backs === 'duplex-long' ? [page.width - backX, backY] : [backX, page.height - backY];
      expect(behind).toEqual(near(transformPoint(face.toPage, POKER.width - x, 0)));
    }
  });

  it('asks for duplex printing only in the duplex modes', () => {
    const asked = BACK_MODES.map(duplexOf);
    expect(asked).toEqual(['none', 'long', 'short', 'none', 'none', 'none', 'none']);
  });

  it('puts a back for the short edge upside down at the foot of the written page', async () => {
    const print = settings('a4', { backs: 'duplex-short' });
    const card = {
      copies: 1,
      face: () => group([line('Face', 10, 0, 4)]),
      back: () => group([line('Back', 10, 0, 4)]),
    };
    const { pages } = await readPdf(
      await pdfOf([], { pages: impose([card], repeated(planFor(POKER, print), 1), WORDS) }),
    );
    const baseline = 15.15 + line('Face', 10, 0, 4).runs[0].y;
    expect(pages.map(({ items }) => items)).toMatchObject([
      [{ text: 'Face', x: expect.closeTo(19.75, 1), y: expect.closeTo(baseline, 1), rotation: 0 }],
      [{ text: 'Back', x: expect.closeTo(63.25, 1), y: expect.closeTo(297 - baseline, 1), rotation: 180 }],
    ]);
  });
});
