import fc from 'fast-check';
import { expect, it } from 'vitest';
import { paginate } from '../../src/engine/layout/paginate.ts';

const draw = () => ({ nodes: [] });
const lines = (count) => Array.from({ length: count }, () => ({ height: 10, draw }));
const flow = (slices) => ({ x: 0, slices });
const itemsOf = ({ stacks }) =>
  stacks.flatMap(({ x, items }) => items.map((item) => ({ height: item.slice.height, ...item, x })));

/** For each page, how many slices each flow of each section has on it. */
const countsOf = (sections) =>
  Array.from(paginate(sections, 100, 5), (page) =>
    page.sections.map(({ flows }) => flows.map((each) => itemsOf(each).length).join('|')),
  );

it('puts every slice on a page once, in order, and over no other', () => {
  const slice = fc.record({
    height: fc.oneof({ arbitrary: fc.integer({ min: 1, max: 9 }), weight: 8 }, fc.integer({ min: 1, max: 100 })),
    spaceBefore: fc.nat(5),
    keepWithNext: fc.boolean(),
    span: fc.oneof({ arbitrary: fc.constant(undefined), weight: 10 }, fc.constantFrom('wide', 'float', 'page-break')),
    draw: fc.constant(draw),
  });
  fc.assert(
    fc.property(fc.array(slice, { maxLength: 120, size: 'max' }), (slices) => {
      const book = [{ flows: [{ x: 0, slices, columns: [0, 60] }] }];
      const pages = Array.from(paginate(book, 100), ({ sections }) => itemsOf(sections[0].flows[0]));
      for (const isKind of [({ span }) => span === 'float', ({ span }) => !span || span === 'wide']) {
        const placed = pages
          .flat()
          .map((item) => item.slice)
          .filter(isKind);
        expect(placed.map((each) => slices.indexOf(each))).toEqual(
          slices.filter(isKind).map((each) => slices.indexOf(each)),
        );
      }
      const clash = (a, b) => a !== b && (a.slice.span || a.x === b.x) && a.y < b.y + b.height && b.y < a.y + a.height;
      expect(pages.some((page) => page.some((a) => a.y + a.height > 100.001 || page.some((b) => clash(a, b))))).toBe(
        false,
      );
    }),
    { numRuns: 300 },
  );
});

it('breaks each flow of a section at its own place, under a repeated head', () => {
  const section = { flows: [flow(lines(9)), flow(lines(20))], head: (again) => ({ height: again ? 10 : 20 }) };
  expect(countsOf([section, { flows: [flow(lines(1))] }])).toEqual([['8|8'], ['1|9'], ['0|3', '1']]);
});

it.each([
  [{ minRoom: 30 }, [['6', '3'], ['2']]],
  [{ minRoom: 40 }, [['6'], ['5']]],
  [{ startsPage: true }, [['6'], ['5']]],
])('starts a section with %j where it has the room', (settings, counts) => {
  expect(countsOf([{ flows: [flow(lines(6))] }, { flows: [flow(lines(5))], ...settings }])).toEqual(counts);
});

it('drops a gap after a page break', () => {
  expect(countsOf([{ flows: [flow([...lines(10), { height: 3 }, ...lines(10), { height: 3 }])] }])).toEqual([
    ['10'],
    ['10'],
  ]);
});
