import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { grow } from '../../src/engine/base/geometry.ts';
import { leadersOf } from '../../src/engine/layout/rulebook/leaders.ts';
import { readPdf } from '../support/pdf.ts';
import { MIDDLE, problemsIn, prose, typeset } from './rulebook-support.ts';

const ART = {
  'art/map.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><rect width="10" height="10"/></svg>',
};

it('lets a chart leave out its title in the rulebook, and trims the room that it had', async () => {
  const chart = `<svg width="170" height="150">{{#unless @embedded}}<textbox>Own title</textbox>{{/unless}}
    <textbox y="60">Rows</textbox></svg>`;
  const book = await typeset('Above\n\n{{chart "tides"}}\n\nBelow', { 'templates/charts/tides.svg.hbs': chart });
  expect(book.text.trim()).toBe('Above Rows Below');
  expect(book.at('Below').y - book.at('Above').y).toBeLessThan(25);
  expect((await readPdf(book.bytes('charts-a4.pdf'))).pages[0].text).toContain('Own title');
});

describe('leader lines', () => {
  const card = { x: 10, y: 0, width: 63, height: 88 };
  const inside = (box, { x, y }) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
  const trace = (leader) =>
    leader.slice(1).flatMap((to, at) => {
      const from = leader[at];
      const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * 4);
      return Array.from({ length: steps + 1 }, (_, step) => ({
        x: from.x + ((to.x - from.x) * step) / steps,
        y: from.y + ((to.y - from.y) * step) / steps,
      }));
    });
  // Values in the cells of a table, as a stat block has them; some are the parts.
  const cell = fc.record({
    width: fc.integer({ min: 3, max: 12 }),
    height: fc.integer({ min: 2, max: 6 }),
    drop: fc.nat(2),
  });
  const layouts = fc.record({
    cells: fc.array(cell, { minLength: 20, maxLength: 20 }),
    chosen: fc.uniqueArray(fc.nat(19), { minLength: 1, maxLength: 7 }),
    isMirrored: fc.boolean(),
  });

  it('reach their parts without crossing a value or one another, from either side', () => {
    const holds = ({ cells, chosen, isMirrored }) => {
      const values = cells.map(({ width, height, drop }, at) => {
        const x = 2 + (at % 4) * 15;
        return {
          x: card.x + (isMirrored ? card.width - x - width : x),
          y: 20 + Math.floor(at / 4) * 10 + drop,
          width,
          height,
        };
      });
      const parts = chosen.map((at) => values[at]);
      const { leaders, isClear } = leadersOf({ card, parts, values });
      expect(isClear).toBe(true);
      const traces = leaders.map(trace);
      for (const [at, points] of traces.entries()) {
        expect(inside(grow(parts[at], 1), points.at(-1)) && !inside(grow(card, 2), points[0])).toBe(true);
        expect(points.filter((point) => values.some((box) => inside(grow(box, 0.15), point)))).toEqual([]);
        const near = (point) =>
          traces
            .slice(0, at)
            .some((other) =>
              other.some((each, step) => Math.hypot(each.x - point.x, each.y - point.y) < (step ? 0.4 : 2.3)),
            );
        expect(points.filter(near)).toEqual([]);
      }
    };
    fc.assert(fc.property(layouts, holds), { seed: 17, numRuns: 15 });
  });

  it.each(['en', 'ar'])('go round the numbers beside their own on a card in %s', async (language) => {
    const stats = ['a', 'b', 'c'].map(
      (part, at) => `<textbox part="${part}" x="${15 + 14 * at}" y="40" width="6">${at + 7}</textbox>`,
    );
    const files = {
      'cards.yaml': `language: ${language}\ncards: [{ name: Boat }]`,
      'templates/cards/default.svg.hbs': `<svg>${stats.join('')}</svg>`,
    };
    const book = await typeset('{{labelled "boat" b="Middle"}}', files, language);
    // A straight line would put the disc level with all three.
    expect(Math.abs(book.all('1')[0].y - book.at('8').y)).toBeGreaterThan(1.2);
  });
});

describe('pictures and text', () => {
  const round = (items, pick) => items.map((item) => Math.round(pick(item)));

  it('runs lines beside a picture, and at full width below it', async () => {
    const book = await typeset(`![](art/map.svg){left width=30mm}\n\n${prose(14)}\n\n{{column-break}}\n\nNext`, ART);
    const lines = book.pages[1].items.filter(({ x }) => x < MIDDLE);
    expect(round(lines, ({ x }) => x)).toEqual(lines.map(({ y }) => (y < 24 + 31 + 4 ? 49 : 16)));
    expect(new Set(round(lines, ({ x }) => x)).size).toBe(2);
    expect([book.at('Next').x > MIDDLE, book.at('Next').y]).toEqual([true, lines[0].y]);
  });

  it('starts a heading below a picture that its text does not reach past', async () => {
    const book = await typeset(
      '{{picture "market" align="right" width=30}}\n\n- Short\n\n## After\n\n{{column-break}}\n\nx',
    );
    expect(book.at('After').y - book.at('Short').y).toBeGreaterThan((30 * 88) / 63);
  });

  it('leaves room in a line for a picture or a piece', async () => {
    const book = await typeset('One ![map](art/map.svg){width=20mm} two {{picture "market" width=10}} three', ART);
    const gap = (before, after) => book.at(after).x - book.at(before).x - book.at(before).width;
    expect(gap('One', 'two')).toBeCloseTo(21.5, -0.5);
    expect(gap('two', 'three')).toBeCloseTo(11.5, -0.5);
  });
});

describe('lists from the data', () => {
  const boats = Array.from({ length: 40 }, (_, at) => `  - { name: Boat ${at}, cost: ${at} }`).join('\n');

  it('runs a gallery of the chosen cards over pages', async () => {
    const markdown = 'On {{page "boat-39"}}\n\n{{gallery where="cost >= 20"}}';
    const book = await typeset(markdown, { 'cards.yaml': `cards:\n${boats}` });
    expect(book.text.match(/(?<=Boat )\d+/g).map(Number)).toEqual(Array.from({ length: 20 }, (_, at) => at + 20));
    expect([book.at('Boat 39').page, book.text.includes('On 3')]).toEqual([3, true]);
  });

  it('prints rulings of each form under the names of their cards', async () => {
    const cards = `cards:
  - { name: Quay, rulings: [One., { q: Why?, a: "It costs {cost}." }], cost: 2 }
  - { name: Boat, rulings: "**Sinks**." }
  - { name: Market }`;
    expect((await typeset('{{faq}}', { 'cards.yaml': cards })).text.trim()).toBe(
      'Boat Sinks. Quay One. Why? It costs 2.',
    );
  });

  it.each([
    ['{{faq}}', 'no card has a field "rulings"'],
    ['{{picture "market" id="boats"}}\n\n## Boats', 'also named "boats"'],
    ['{{glossary}}', 'no keywords'],
    ['{{gallery where="cots > 1"}}', 'cots'],
    ['{{gallery where="cost > 9"}}', 'no card is in this gallery'],
    ['![](art/map.svg){middle=1}', 'cannot have middle=1'],
  ])('refuses %s', async (markdown, message) => {
    expect((await problemsIn(`Text\n\n${markdown}`, ART))[0]).toMatchObject({
      line: 3,
      message: expect.stringContaining(message),
    });
  });
});
