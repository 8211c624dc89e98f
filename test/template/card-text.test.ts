import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Edition } from '../../src/engine/template/edition.ts';
import { attemptToDraw, draw } from './support.ts';

const LONG = 'Pay two coins and then draw as many cards as you like';
const box = (text, attributes = '', options = {}) =>
  draw(`<textbox x="5" y="5" width="40" font-size="3" ${attributes}>{{text}}</textbox>`, {
    card: { text },
    ...options,
  });
const runOf = ({ runs }, start) => runs.find(({ text }) => text.startsWith(start));

describe('a list', () => {
  test('hangs its items from their markers', async () => {
    const drawn = await box(`Pick:<ul><li>${LONG}</li><li>Rest<br>again</li></ul>End`, 'hyphenate="false"');
    expect(drawn.lines).toEqual([
      'Pick:',
      '•Pay two coins and then draw',
      'as many cards as you like',
      '•Rest',
      'again',
      'End',
    ]);
    const lefts = ['Pick', 'Pay', 'as many', 'Rest', 'again', 'End'].map((start) => +runOf(drawn, start).x.toFixed(2));
    expect(lefts).toEqual([5, 8, 8, 8, 8, 5]);
    expect(runOf(drawn, '•').x).toBeGreaterThan(5);
    expect(Math.max(...drawn.runs.map(({ right }) => right))).toBeLessThan(45);
  });

  test('lines its numbers up at their stops, and makes room for a long one', async () => {
    const drawn = await box('<ol start="9"><li>a</li><li>b</li></ol><ol start="1000"><li>c</li></ol>');
    expect(runOf(drawn, '9.').right).toBeCloseTo(runOf(drawn, '10.').right);
    expect(runOf(drawn, '1000.').x).toBeCloseTo(5);
  });

  test('is centred as a whole in a centred box', async () => {
    const drawn = await box('<ul><li>Short</li><li>A longer item</li></ul>', 'align="center"');
    const [short, longer] = [runOf(drawn, 'Short'), runOf(drawn, 'A longer')];
    expect(short.x).toBeCloseTo(longer.x);
    expect(longer.x - 3 - 5).toBeCloseTo(45 - longer.right);
  });

  test('has its markers on the right in Arabic, even beside an item in Latin letters', async () => {
    const drawn = await box('<ol><li>ادفع قطعتين</li><li>HP</li></ol>', '', { deck: { language: 'ar' } });
    const stops = drawn.runs.filter(({ text }) => text === '.');
    expect(runOf(drawn, 'HP').right).toBeCloseTo(45 - 4.8);
    expect(stops.map(({ x }) => x > 45 - 4.8 && x < runOf(drawn, '2').x)).toEqual([true, true]);
  });
});

test('paragraphs stand apart even in a box with no gap, and take its gap if it has one', async () => {
  const step = async (text, attributes) => {
    const { runs } = await box(text, attributes);
    return runs[1].y - runs[0].y;
  };
  expect(await step('a<br>b')).toBeCloseTo(3.6);
  expect(await step('<p>a</p><p>b</p>')).toBeCloseTo(3.6 + 1.2);
  expect(await step('<p>a</p><p>b</p>', 'paragraph-gap="1"')).toBeCloseTo(3.6 + 3);
});

test("a block makes no empty line beside a template's own break", async () => {
  const { runs } = await draw('<textbox font-size="3">a<br/>{{text}} <br/> c</textbox>', {
    card: { text: '<div>b</div>' },
  });
  expect(runs.map(({ y }) => +(y - runs[0].y).toFixed(2))).toEqual([0, 3.6, 7.2]);
});

test('a rule crosses the box between its lines, in the colour of the text', async () => {
  const { runs, shapes } = await box('a<hr>b', 'fill="red"');
  expect(shapes).toMatchObject([{ fill: { rgb: [255, 0, 0] }, box: { x: 5, width: expect.closeTo(40) } }]);
  expect(shapes[0].box.y).toBeGreaterThan(runs[0].y);
  expect(shapes[0].box.y).toBeLessThan(runs[1].y - 2);
});

test('an underline follows its words from line to line, and a strike goes through them', async () => {
  const { runs, shapes } = await box(`<u>${LONG}</u>`);
  expect(shapes[0].path.steps.match(/M/g)).toHaveLength(runs.length);
  expect(shapes[0].box.y).toBeGreaterThan(runs[0].y);
  const struck = await box('a <s>word</s> b');
  const word = runOf(struck, 'word');
  expect(struck.shapes[0].box).toMatchObject({ x: expect.closeTo(word.x), width: expect.closeTo(word.width) });
  expect(word.y - struck.shapes[0].box.y).toBeCloseTo(0.85, 1);
});

test.each([
  ['{{text}}', '2<sup>nd</sup> H<sub>two</sub><br>next'],
  ['2<sup>nd</sup> H<sub>{{text}}</sub><br/>next', 'two'],
])('raised and lowered words in %s are smaller, and leave the line spacing alone', async (content, text) => {
  const drawn = await draw(`<textbox font-size="3">${content}</textbox>`, { card: { text } });
  const [base, high, low, next] = ['2', 'nd', 'two', 'next'].map((start) => runOf(drawn, start));
  expect([high.size, base.y - high.y, low.y - base.y, next.y - base.y]).toEqual(
    [2.1, 1.05, 0.42, 3.6].map((each) => expect.closeTo(each)),
  );
});

test('a run of icons or signs wraps, but a price that fits a line stays whole', async () => {
  const rows = ({ boxes }) => new Set(boxes.map(([, y]) => y)).size;
  expect(rows(await box(':coins:'.repeat(30)))).toBe(3);
  expect((await box('★'.repeat(30))).lines.map(({ length }) => length)).toEqual([15, 15]);
  expect(rows(await box(`Pay two coins and then draw ${':coins:'.repeat(4)}`))).toBe(1);
});

test("a template's entities are read once, and replace leaves its words alone", async () => {
  const options = { card: { text: 'x&amp;' }, deck: { replace: { x: 'y' } } };
  expect((await draw('<textbox>x: &amp;lt; {{text}}</textbox>', options)).lines).toEqual(['x: &lt; y&']);
});

test('a slip in a replacement is reported once, at its line', async () => {
  const text = '[coin]';
  const options = { card: { text }, others: [{ name: 'B', text }], deck: { replace: { '[coin]': ':coinz:' } } };
  const { problems } = await attemptToDraw('<textbox>{{text}}</textbox>', options);
  expect(problems()).toMatchObject([{ code: 'unknown-icon', line: 5 }]);
});

test('any slice of the spans lays out with its own words, indents and markers', async () => {
  const { edition } = await box(`<p>${LONG}</p><ol><li>${LONG}</li><li><u>b</u></li></ol><hr>c`);
  const boxes = [];
  new Edition(edition.project, edition.problems, { onTextBox: (each) => boxes.push(each) }).face(edition.game.cards[0]);
  const [{ spans, frame }] = boxes;
  const letters = spans.flatMap((span) =>
    span.style.role ? [span] : [...span.text].map((text) => ({ ...span, text })),
  );
  const place = fc.nat(letters.length);
  fc.assert(
    fc.property(place, place, (one, other) => {
      const slice = letters.slice(Math.min(one, other), Math.max(one, other));
      const { lines, excess } = edition.resources.typesetter.layout(slice, { ...frame, hyphenate: false });
      const words = (texts) => texts.join('').replace(/\s|\d\.|—/g, '');
      const runs = lines.flatMap(({ items }) => items.flatMap(({ run }) => run ?? []));
      expect(words(runs.flatMap(({ words }) => words.flat().map(({ text }) => text)))).toBe(
        words(slice.map(({ text }) => text)),
      );
      expect([excess, lines.filter(({ items }) => items.length === 0).length]).toEqual([0, 0]);
    }),
    { numRuns: 60 },
  );
});

describe('xml:space', () => {
  test('keeps every space of a <text>, and none of a text box', async () => {
    const { runs } = await draw('<g xml:space="preserve"><text y="9"> a  b</text><textbox y="20"> c  d</textbox></g>');
    expect(runs.map(({ text }) => text)).toEqual([' a  b', 'c d']);
  });
});
