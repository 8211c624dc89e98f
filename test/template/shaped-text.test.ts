import { describe, expect, test } from 'vitest';
import { transformPoint } from '../../src/engine/base/geometry.ts';
import { placedGlyphs } from '../../src/engine/scene/glyphs.ts';
import { memoryDeck, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { draw, FACE, fault, faultOf, leavesOf, PT, svg } from './support.ts';

const WORDS = 'When this unit enters play, draw two cards and discard one. Then gain a coin for each other knight.';
const ARABIC = 'عندما تدخل هذه الوحدة اللعب، اسحب بطاقتين وتخلص من واحدة. في نهاية دورك، اكسب نقطة عن كل فارس.';

/** The start of each letter's baseline, and the top of an em above it. */
const lettersOf = ({ face }) =>
  leavesOf(face).flatMap(({ runs = [], matrix }) =>
    runs.flatMap(placedGlyphs).map(({ transform }) => {
      const [foot, head] = [0, -1].map((y) => transformPoint(matrix, ...transformPoint(transform, 0, y)));
      return { foot, head };
    }),
  );
const distance = ([x, y], cx, cy) => Math.hypot(x - cx, y - cy);
const cornersOf = ({ runs }) =>
  runs.flatMap(({ x, right, y, size }) => [x, right].flatMap((at) => [y, y - 0.7 * size].map((level) => [at, level])));

describe('a text box round a shape', () => {
  const BOX = 'x="5" y="10" width="50" height="30" shape-subtract="url(#b)" shape-margin="2"';

  test.each([
    ['a circle', `<circle id="b" cx="50" cy="14" r="6"/><textbox ${BOX}>{{text}}</textbox>`],
    [
      'a moved group that is drawn later',
      `<textbox ${BOX} align="justify">{{text}}</textbox><g transform="translate(40 0)"><g id="b" transform="scale(2)"><circle cx="5" cy="7" r="3"/></g></g>`,
    ],
    [
      'a circle outside its column',
      '<circle id="b" cx="50" cy="14" r="6"/><column x="4" y="4" width="52" height="40" padding="1"><g height="5"/><textbox grow="1" shape-subtract="url(#b)" shape-margin="2">{{text}}</textbox></column>',
    ],
  ])('keeps just clear of %s, in both directions', async (_, body) => {
    for (const [text, language] of [
      [WORDS, 'en'],
      [ARABIC, 'ar'],
    ]) {
      const drawn = await draw(body, { card: { text }, deck: { language } });
      const nearest = Math.min(...cornersOf(drawn).map((corner) => distance(corner, 50, 14)));
      expect(nearest).toBeGreaterThan(7.99);
      expect(nearest).toBeLessThan(language === 'ar' ? 8.6 : 13);
      expect(drawn.lines.join('').replaceAll(' ', '')).toHaveLength(text.replaceAll(' ', '').length);
    }
  });

  test('goes on below a shape that leaves no room beside it', async () => {
    const { runs } = await draw(`<rect id="b" x="9" y="0" width="44" height="20"/><textbox ${BOX}>Knights</textbox>`);
    expect(runs[0].x).toBeCloseTo(5);
    expect(runs[0].y).toBeGreaterThan(24);
    expect(runs[0].y).toBeLessThan(26);
  });

  test.each([1, 96 / 25.4])('shrinks into the middle of a round token, at %d units to the millimetre', async (unit) => {
    const body = `<circle id="t" cx="30mm" cy="40mm" r="13mm" fill="none"/>
      <textbox shape-inside="url(#t)" shape-padding="1mm" align="center" valign="middle" min-size="4pt">{{text}}</textbox>`;
    const root = `viewBox="0 0 ${63.5 * unit} ${88.9 * unit}"`;
    const drawn = await draw(body, { card: { text: WORDS }, root });
    const corners = cornersOf(drawn);
    expect(Math.max(...corners.map((corner) => distance(corner, 30, 40)))).toBeLessThan(12);
    const levels = corners.map(([, y]) => y);
    expect(Math.abs((Math.min(...levels) + Math.max(...levels)) / 2 - 40)).toBeLessThan(1);
    expect(drawn.runs[0].size / PT).toBeGreaterThan(6);
    expect(drawn.runs[0].size / PT).toBeLessThan(9);
  });

  test.each([
    [`<circle id="b" cx="30" cy="25" r="22"/><textbox ${BOX}>${WORDS}</textbox>`, 'text-overflow', 'min-size'],
    ['<circle id="t" r="3"/><textbox shape-inside="url(#t)">Knighthood</textbox>', 'text-overflow', 'min-size'],
    [`<circle id="bb" r="3"/><textbox ${BOX}>a</textbox>`, 'bad-attribute', 'b'],
    ['<circle id="b" r="3"/><textbox shape-subtract="url(#b)">a</textbox>', 'bad-attribute', 'width'],
    [`<row><circle id="b" r="3"/></row><textbox ${BOX}>a</textbox>`, 'bad-attribute', 'out of its row'],
  ])('%s is an error', async (body, code, hint) => {
    expect(await faultOf(body)).toMatchObject(fault(code, 2, hint));
  });
});

describe('text on a path', () => {
  const RING = '<circle id="r" cx="30" cy="40" r="20" fill="none"/>';
  const onRing = (attributes, words = 'Knights of old') =>
    `${RING}<text text-anchor="middle"><textPath href="#r" ${attributes}>${words}</textPath></text>`;

  test.each([
    ['startOffset="75%"', 1, [30, 20]],
    ['startOffset="75%" side="right"', -1, [30, 60]],
    ['', 1, [50, 40]],
  ])('stands on a circle with %s', async (attributes, outwards, middle) => {
    const letters = lettersOf(await draw(onRing(attributes)));
    expect(letters).toHaveLength(12);
    for (const { foot, head } of letters) {
      expect(distance(foot, 30, 40)).toBeCloseTo(20, 1);
      expect(distance(head, 30, 40)).toBeCloseTo(20 + outwards * 9 * PT, 1);
    }
    expect(distance(letters[6].foot, ...middle)).toBeLessThan(2);
  });

  test('bends its icons, and keeps marks on their Arabic letters', async () => {
    const { shapes } = await draw(onRing('startOffset="25%"', ':sun:'));
    const { x, y, width, height } = shapes[0].box;
    expect(distance([x + width / 2, y + height / 2], 30, 61)).toBeLessThan(0.3);
    const [{ bends, glyphs }] = (await draw(onRing('', 'بَيت'))).runs;
    expect([glyphs.length, new Set(bends).size]).toEqual([4, 3]);
  });

  test('has its filter where it is drawn', async () => {
    const filter = '<filter id="f"><feDropShadow dx="0.2" dy="0.2" stdDeviation="0.2"/></filter>';
    const { face } = await draw(
      `${filter}<g filter="url(#f)">${onRing('startOffset="25%"')}</g>`.replace(RING, '') + RING,
    );
    const { box } = leavesOf(face).find(({ kind }) => kind === 'picture');
    expect(distance([box.x + box.width / 2, box.y + box.height / 2], 30, 60)).toBeLessThan(1.5);
  });

  test('shrinks to its path, and is an error below its min-size', async () => {
    const body = (least) =>
      `<text min-size="${least}pt"><textPath path="M5 9H25">Knights of the table</textPath></text>`;
    const [run] = (await draw(body(4))).runs;
    expect(run.width).toBeGreaterThan(19);
    expect(run.width).toBeLessThan(20.02);
    expect(await faultOf(body(8))).toMatchObject(fault('text-overflow', 2, 'lower its min-size'));
  });

  test.each([
    ['<text><textPath>a</textPath></text>', 'bad-attribute', 'href'],
    ['<g id="g"/><text><textPath href="#g">a</textPath></text>', 'bad-attribute', 'circle'],
    ['<text><textPath path="M1 1">a</textPath></text>', 'bad-attribute', 'two points'],
    ['<text text-anchor="end"><textPath path="M0 9H50">ab</textPath></text>', 'text-overflow', 'startOffset'],
  ])('%s is an error', async (body, code, hint) => {
    expect(await faultOf(body)).toMatchObject(fault(code, 2, hint));
  });

  test('is text in the PDF, from a template and from art', async () => {
    const deck = memoryDeck({
      'cards.yaml': 'title: T\ncards: [{ name: Paladin }]',
      [FACE]: svg(`${onRing('startOffset="75%"', '{{name}}')}<image href="art/a.svg" width="60" height="80"/>`),
      'art/a.svg': svg(onRing('startOffset="25%"', 'Seal')),
    });
    expect((await scrollwork('build', deck)).stderr).toBe('');
    const { pages } = await readPdf(readBytes(`${deck}/output/en/cards-a4.pdf`));
    expect(pages[0].text).toMatch(/Paladin.*Seal/s);
  });
});
