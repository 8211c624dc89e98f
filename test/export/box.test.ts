import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sum } from '../../src/engine/base/collections.ts';
import { packPiles } from '../../src/engine/layout/box/plan.ts';
import { CARD_SIZES, PAPER_SIZES } from '../../src/engine/model/sizes.ts';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { exists, readBytes } from '../support/host.ts';
import { readPdf, renderPdfPage } from '../support/pdf.ts';
import { getDocument, OPS, Util } from '../support/pdfjs.ts';

import '../support/seed.ts';

const flat = (colour, more = '') =>
  `<svg xmlns="http://www.w3.org/2000/svg"><rect x="-3" y="-3" width="300" height="300" fill="${colour}"/>${more}</svg>`;
const SIDES = { 'templates/cards/default.svg.hbs': flat('white'), 'templates/backs/default.svg.hbs': flat('#800000') };

const deckOf = (cards, settings = {}, files = {}) =>
  memoryDeck({ 'cards.yaml': JSON.stringify({ title: 'Mills', cards, ...settings }), ...SIDES, ...files });

async function boxOf(folder, paper = 'a4', ...flags) {
  const { status, stderr } = await scrollwork('export', 'box', folder, '--paper', paper, '--strict', ...flags);
  expect(status, stderr).toBe(0);
  return readBytes(join(folder, `output/en/box/box-${paper}.pdf`));
}

/** The points of every stroked path on each page, in millimetres from the top left. */
async function strokesOf(bytes) {
  const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise;
  const pages = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { fnArray, argsArray } = await page.getOperatorList();
    const states = [{ matrix: page.getViewport({ scale: 25.4 / 72 }).transform, isDashed: false }];
    const strokes = [];
    for (const [index, operator] of fnArray.entries()) {
      const [state, args] = [states.at(-1), argsArray[index]];
      if (operator === OPS.save) states.push({ ...state });
      else if (operator === OPS.restore) states.pop();
      else if (operator === OPS.transform) state.matrix = Util.transform(state.matrix, args);
      else if (operator === OPS.setDash) state.isDashed = args[0].length > 0;
      else if (operator === OPS.constructPath && fnArray[index + 1] === OPS.stroke) {
        const [steps, numbers] = args;
        let at = 0;
        const points = steps
          .filter((step) => step !== OPS.closePath)
          .map((step) => {
            at += step === OPS.curveTo ? 6 : 2;
            return Util.applyTransform(numbers.slice(at - 2, at), state.matrix);
          });
        strokes.push({ points, isDashed: state.isDashed });
      }
    }
    pages.push(strokes);
  }
  await pdf.destroy();
  return pages;
}

const near = (one, other) => Math.abs(one - other) < 0.02;

/** Measures a piece from its lines: the last dashed path of several folds, and the cut that follows it. */
function measure(strokes) {
  const at = strokes.findLastIndex(({ isDashed, points }) => isDashed && points.length > 2);
  const [folds, cut] = [strokes[at].points, strokes[at + 1].points];
  const lines = folds.flatMap((from, index) => (index % 2 === 0 ? [[from, folds[index + 1]]] : []));
  const uprights = lines.filter(([from, to]) => near(from[0], to[0]));
  const [[, top], [, foot]] = uprights[0];
  const edges = [Math.min(...cut.map(([x]) => x)), ...uprights.map(([[x]]) => x)];
  const walls = edges.slice(1).map((right, index) => {
    const left = edges[index];
    const ys = cut.filter(([x]) => x > left + 0.1 && x < right - 0.1).map(([, y]) => y);
    const foldsAcross = lines.filter(([from, to]) => near(from[0], left) && near(to[0], right)).map(([[, y]]) => y);
    const lowest = Math.max(...cut.filter(([x]) => x > left - 0.02 && x < right + 0.02).map(([, y]) => y));
    return { left, width: right - left, above: top - Math.min(...ys), below: lowest - foot, ys, foldsAcross };
  });
  return { cut, top, height: foot - top, walls, glue: Math.max(...cut.map(([x]) => x)) - edges.at(-1) };
}

const pixelAt = ({ pixels, width }, dpi, x, y) => {
  const at = 4 * (Math.floor((y * dpi) / 25.4) * width + Math.floor((x * dpi) / 25.4));
  return [...pixels.slice(at, at + 3)];
};

describe('export box', () => {
  it('draws boxes that hold every card, close, and lie inside the margins', async () => {
    const cases = fc.record({
      size: fc.constantFrom(...Object.values(CARD_SIZES), { width: 88, height: 63 }),
      paper: fc.constantFrom(...Object.keys(PAPER_SIZES).filter((name) => name !== 'a5')),
      counts: fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1, maxLength: 3 }),
      thickness: fc.constantFrom(0.2, 0.32, 0.6),
      margin: fc.constantFrom(0, 6.35, 12),
    });
    const examples = [
      [{ size: CARD_SIZES.poker, paper: 'a5', counts: [54], thickness: 0.32, margin: 6.35 }],
      [{ size: { width: 100, height: 150 }, paper: 'a4', counts: [30], thickness: 0.32, margin: 12 }],
      [{ size: CARD_SIZES['mini-us'], paper: 'a5', counts: [1], thickness: 0.2, margin: 6.35 }],
    ];
    const holds = async ({ size, paper, counts, thickness, margin }) => {
      const cards = counts.map((count, index) => ({ name: `Card ${index}`, category: `Kind ${index}`, count }));
      const folder = deckOf(cards, { size: `${size.width}x${size.height}mm` });
      const bytes = await boxOf(folder, paper, '--thickness', `${thickness}mm`, '--margin', String(margin));
      const [{ pages }, pieces] = [await readPdf(bytes), (await strokesOf(bytes)).map(measure)];
      const boxes = new Map();
      for (const [index, piece] of pieces.entries()) {
        const { width, height, items, text } = pages[index];
        const { width: short, height: long } = PAPER_SIZES[paper];
        expect([near(Math.min(width, height), short), near(Math.max(width, height), long)]).toEqual([true, true]);
        const fromEdge = ([x, y]) => Math.min(x, y, width - x, height - y);
        expect(Math.min(...piece.cut.map(fromEdge))).toBeGreaterThan(margin + 2 - 0.02);
        expect(Math.min(...items.map(({ x, y }) => fromEdge([x, y])))).toBeGreaterThan(margin - 0.02);
        const [label, copies] = /Mills · (?:Box \d+ of \d+ · )?(\d+) cards?/.exec(text);
        boxes.set(label, {
          ...piece,
          copies: Number(copies),
          walls: [...(boxes.get(label)?.walls ?? []), ...piece.walls],
        });
      }
      expect(sum([...boxes.values()].map(({ copies }) => copies))).toBe(sum(counts));
      for (const { walls, height, top, glue, copies } of boxes.values()) {
        const [left, front, right, back] = walls;
        const depth = left.width;
        expect(walls).toHaveLength(4);
        for (const spare of [front.width - size.width, height - size.height]) expect(spare).toBeCloseTo(2, 1);
        expect(depth).toBeCloseTo(Math.max(8, copies * thickness + 2), 1);
        expect(depth).toBeLessThan(Math.min(size.width, size.height));
        // Opposite walls match, and the lid and the bottom span the opening.
        expect(back.width).toBeCloseTo(front.width, 1);
        for (const span of [right.width, front.below, top - Math.min(...back.foldsAcross)])
          expect(span).toBeCloseTo(depth, 1);
        // The tuck reaches past the notch, and the flaps go inside without crossing.
        const notch = Math.max(...front.ys) - Math.max(...front.foldsAcross) + height;
        expect(notch).toBeGreaterThan(3);
        expect(back.above - depth).toBeGreaterThan(notch + 3);
        expect(left.above + right.above).toBeLessThan(front.width);
        expect([glue > 5, glue < depth, left.above > 5]).toEqual([true, true, true]);
      }
    };
    await fc.assert(fc.asyncProperty(cases, holds), { numRuns: 8, examples, endOnFailure: true });
  });

  it('parts a category only if no box holds it', () => {
    const counts = fc.array(fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 4 }), {
      minLength: 1,
    });
    const copiesOf = (piles) =>
      piles.flatMap(({ cards }) => cards.flatMap(({ card, copies }) => Array(copies).fill(card)));
    fc.assert(
      fc.property(counts, fc.integer({ min: 1, max: 150 }), (all, capacity) => {
        const piles = all.map((own, name) => ({
          name,
          cards: own.map((copies, at) => ({ card: `${name}.${at}`, copies })),
        }));
        const boxes = packPiles(piles, capacity);
        expect(copiesOf(boxes.flat()).sort()).toEqual(copiesOf(piles).sort());
        expect(Math.max(...boxes.map((box) => copiesOf(box).length))).toBeLessThanOrEqual(capacity);
        for (const pile of piles) {
          const homes = boxes.filter((box) => box.some(({ name }) => name === pile.name));
          expect(homes).toHaveLength(Math.ceil(copiesOf([pile]).length / capacity));
        }
      }),
      { numRuns: 40 },
    );
  });

  it("says on each box what it holds, in the deck's own words", async () => {
    const cards = [
      { name: 'A', category: 'Hills \\*high\\*', count: 100 },
      { name: 'B', category: 'Dales', count: 60 },
      { name: 'C', category: 'Fens', count: 30 },
    ];
    const [first, second] = (await readPdf(await boxOf(deckOf(cards)))).pages.map(({ text }) => text);
    expect(first).toMatch(/Hills \*high\*\s+100/);
    expect(first).toContain('Box 1 of 2 · 100 cards');
    expect(second).toMatch(/Dales\s+60\s+Fens\s+30/);
    expect(first + second).not.toContain('game-icons.net');
  });

  it('calls no tiles cards', async () => {
    const components = { tiles: { title: 'Sea tiles', cards: [{ name: 'Reef', count: 9 }], size: 50 } };
    const deck = deckOf(undefined, { components });
    await scrollwork('export', 'box', deck);
    const { pages } = await readPdf(readBytes(join(deck, 'output/en/box/tiles-box-a4.pdf')));
    expect(pages[0].text).toContain('Sea tiles · × 9');
  });

  it("takes its colour from the cards' backs, and prints it past the cut", async () => {
    const bytes = await boxOf(deckOf([{ name: 'A', count: 54 }]));
    const { walls, top } = measure((await strokesOf(bytes))[0]);
    const picture = await renderPdfPage(bytes, 1, 50);
    expect(pixelAt(picture, 50, walls[0].left - 1.1, top + 30)).toEqual([128, 0, 0]);
    expect(pixelAt(picture, 50, walls[0].left - 3, top + 30)).toEqual([255, 255, 255]);
  });

  it("turns a deck's own panels to be upright on the closed box, and credits their icons", async () => {
    const panel = (name) => [
      `templates/box/${name}.svg.hbs`,
      flat('white', `<text x="5" y="8">${name}</text><icon name="anvil" size="3"/>`),
    ];
    const files = Object.fromEntries(['front', 'back', 'side', 'end'].map(panel));
    const [{ items, text }] = (await readPdf(await boxOf(deckOf([{ name: 'A', count: 54 }], {}, files)))).pages;
    const turns = (name) =>
      items
        .filter((item) => item.text === name)
        .sort((a, b) => a.y - b.y)
        .map(({ rotation }) => rotation);
    // The lid hangs on the back, so it is printed on its head.
    expect(['front', 'back', 'side', 'end'].map(turns)).toEqual([[0], [0], [90, 90], [180, 0]]);
    expect(text).toContain('game-icons.net');
  });

  it('has room for long names and many categories, on small cards too', async () => {
    const title = 'The Extraordinarily Long Chronicle of the Seven Kingdoms: Second Edition';
    for (const [size, length] of [
      ['mini-us', 10],
      ['63x41mm', 10],
      ['square', 30],
    ]) {
      const cards = Array.from({ length }, (_, at) => ({
        name: `Card ${at}`,
        category: `Wandering monsters ${at}`,
        count: 12,
      }));
      expect((await readPdf(await boxOf(deckOf(cards, { title, size })))).pages[0].text).toContain('Chronicle');
    }
  });

  it("reads a category's entities once", async () => {
    const cards = [
      { name: 'A', category: 'R \\&amp; D', count: 30 },
      { name: 'B', category: 'Q&A', count: 30 },
    ];
    const { text } = (await readPdf(await boxOf(deckOf(cards)))).pages[0];
    expect([text.includes('R &amp; D'), text.includes('Q&A')]).toEqual([true, true]);
  });

  it('says so when no box fits the paper', async () => {
    const folder = deckOf([{ name: 'A' }], { size: '130x180mm' });
    const { status, stderr } = await scrollwork('export', 'box', folder, '--paper', 'a5');
    expect([status, stderr]).toEqual([1, expect.stringMatching(/card-too-large.*130 × 180 mm.*--paper/s)]);
    expect(exists(join(folder, 'output/en/box'))).toBe(false);
  });

  it('warns of a template that is no panel', async () => {
    const folder = deckOf([{ name: 'A' }], {}, { 'templates/box/frnt.svg.hbs': flat('red') });
    expect(await diagnosticsOf(folder)).toMatchObject([
      { code: 'misnamed-template', hint: expect.stringContaining('"front"') },
    ]);
  });
});
