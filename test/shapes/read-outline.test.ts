import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { pathBounds } from '../../src/engine/base/geometry.ts';
import { grownOutlineOf } from '../../src/engine/model/outline.ts';
import { diagnosticsOf, memoryDeck, openEdition } from '../support/deck.ts';
import { areaOf, edgesOf, onPage, rowOf, TAB } from './support.ts';

const deckOf = (svg, ...settings) =>
  memoryDeck({
    'cards.yaml': ['components:', '  tabs:', '    cards: [{ name: A }]', '    shape: tab.svg']
      .concat(settings.map((line) => `    ${line}`))
      .join('\n'),
    ...(svg !== undefined && { 'tab.svg': svg }),
  });

async function read(svg, ...settings) {
  const { game, problems } = await openEdition(deckOf(svg, ...settings));
  expect(problems.list()).toEqual([]);
  const [component] = game.components;
  const size = [component.size.width, component.size.height].map((side) => Number(side.toFixed(1)));
  return { ...component.shape, component, size, notes: problems.result({}).notes?.join(' ') ?? '' };
}

const LINE = 'fill="none" stroke="red" stroke-width="0.2"';
const segments = (...corners) =>
  corners.map(([x1, y1, x2, y2]) => `<line x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}" ${LINE}/>`).join('\n');
// biome-ignore format: out of order, and some backwards
const SIDES = [[0, 0, 20, 0], [60, 50, 60, 10], [20, 10, 20, 0], [0, 50, 0, 0.02], [60, 50, 0, 50], [20, 10, 60, 10]];

describe('one divider, however it is saved', () => {
  it.each([
    ['filled', onPage(`<path d="${TAB}"/>`)],
    ['as a line, in the middle of its page', onPage(`<g transform="translate(17 23)"><path d="${TAB}" ${LINE}/></g>`)],
    ['in inches', onPage(`<path d="${TAB}"/>`, 'width="10in" height="10in" viewBox="-9 -9 254 254"')],
    [
      'in points',
      onPage(`<path d="${TAB}" transform="scale(2.8346)"/>`, 'width="200pt" height="200pt" viewBox="0 0 200 200"'),
    ],
    [
      'in pixels on a page in centimetres',
      onPage(`<path d="${TAB}" transform="scale(3.7795)"/>`, 'width="9cm" height="9cm"'),
    ],
    ['mirrored', onPage('<path d="M60 0H40V10H0V50H60Z" transform="matrix(-1 0 0 1 80 0)"/>')],
    ['past the edge of its page', onPage(`<path d="${TAB}" transform="translate(70 -30)"/>`)],
    ['as a copy', onPage(`<defs><path id="a" d="${TAB}"/></defs><use xlink:href="#a" x="5"/>`)],
    [
      'with hidden layers',
      onPage(`<g style="display:none"><circle r="90"/></g><circle r="80" visibility="hidden"/><path d="${TAB}"/>`),
    ],
    [
      'with a style sheet',
      onPage(
        `<style>.st0{fill:none;stroke:#000}.st1{display:none}</style><path class="st0" d="${TAB}"/><circle class="st1" r="80"/>`,
      ),
    ],
    [
      'with a label',
      onPage(`<path d="${TAB}" ${LINE} vector-effect="non-scaling-stroke"/><text y="90">Cut here</text>`),
    ],
    ['on an unpainted artboard', onPage(`<rect width="100" height="100" style="fill:none"/><path d="${TAB}"/>`)],
    ['on a white page', onPage(`<rect width="100%" height="100%" fill="white"/><path d="${TAB}" ${LINE}/>`)],
    ['white on a dark page', onPage(`<rect width="100" height="100" fill="#1e1e1e"/><path d="${TAB}" fill="#fff"/>`)],
    [
      'in a frame that clips',
      onPage(
        `<clipPath id="c"><rect width="100" height="100"/></clipPath><g clip-path="url(#c)"><path d="${TAB}"/></g>`,
      ),
    ],
    ['as a clip', onPage(`<clipPath id="c"><path d="${TAB}"/></clipPath><circle r="90" clip-path="url(#c)"/>`)],
    [
      'with a line on its inside',
      onPage(
        `<mask id="path-1-inside-1_2" fill="white"><path d="${TAB}"/></mask><path d="M-2 -2L62 52V-2L-2 52Z" mask="url(#path-1-inside-1_2)"/>`,
      ),
    ],
    ['closed by its last point', onPage(`<polyline points="0,0 20,0 20,10 60,10 60,50 0,50 0,0" ${LINE}/>`)],
    ['closed by its fill', onPage('<path d="M0 0H20V10H60V50H0"/>')],
    ['with a hairline gap', onPage(`<path d="M0 0H20V10H60V50H0V0.2" ${LINE}/>`)],
    ['with a line that doubles back', onPage(`<path d="M0 0H20V10H60V50H-0.002H0Z" ${LINE}/>`)],
    ['as separate segments', onPage(segments(...SIDES))],
    ['with each segment twice', onPage(segments(...SIDES, ...SIDES))],
    ['twice over', onPage(`<path d="${TAB}" fill="red"/><path d="${TAB}" ${LINE}/>`)],
    ['dashed', onPage(`<path d="${TAB}" ${LINE} stroke-dasharray="2"/>`)],
    [
      'as a rectangle under a tab',
      onPage(`<g ${LINE}><rect y="10" width="60" height="40"/><rect width="20" height="15"/></g>`),
    ],
    [
      'as a rectangle that a tab nearly touches',
      onPage('<rect y="10" width="60" height="40"/><rect width="20" height="9.99"/>'),
    ],
    [
      'as a rectangle and three sides of a tab',
      onPage(`<g ${LINE}><rect y="10" width="60" height="40"/><path d="M0 10V0H20V10"/></g>`),
    ],
    [
      'as a rectangle with a corner painted white',
      onPage('<rect width="60" height="50"/><rect x="20" y="-5" width="50" height="15" fill="#fff"/>'),
    ],
    [
      'with a picture painted on it',
      onPage(`<path d="${TAB}" fill="navy"/><circle cx="30" cy="30" r="5" fill="gold"/>`),
    ],
  ])('%s', async (_, svg) => {
    const { size, path, scores } = await read(svg);
    expect([size, rowOf(path, 5), rowOf(path, 30), scores]).toEqual([[60, 50], [[0, 20]], [[0, 60]], undefined]);
    expect(Math.abs(areaOf(path) - 2600)).toBeLessThan(2);
  });
});

describe('what an outline holds', () => {
  it.each([
    ['one path', '<path d="M0 0H40V40H0Z M15 20a5 5 0 1 1 10 0a5 5 0 1 1 -10 0" fill-rule="evenodd"/>'],
    ['two lines', `<g ${LINE}><circle cx="20" cy="20" r="5"/><rect width="40" height="40"/></g>`],
    ['white on black', '<rect width="40" height="40"/><circle cx="20" cy="20" r="5" fill="white"/>'],
    [
      'two arcs in a dashed line',
      `<g ${LINE}><rect width="40" height="40" stroke-dasharray="1"/><path d="M15 20a5 5 0 0 1 10 0M15 20a5 5 0 0 0 10 0"/></g>`,
    ],
  ])('a hole, with its curves, as %s', async (_, inside) => {
    const { path, grown, scores, notes } = await read(onPage(inside));
    expect([path.steps.split('C').length - 1, scores]).toEqual([4, undefined]);
    expect(areaOf(path)).toBeCloseTo(1600 - 25 * Math.PI, 0);
    expect(rowOf(grown(2), 20).flat()).toEqual([-2, 17, 23, 42]);
    expect(notes).toContain('1 hole');
  });

  it.each([
    ['an open line', `<path d="${TAB}" ${LINE}/><path d="M0 30H60" stroke="blue"/>`, [0, 30, 60, 0]],
    [
      'a dashed line that runs past it',
      `<path d="${TAB}"/><path d="M-5 30H65" stroke="blue" stroke-dasharray="2 1"/>`,
      [0, 30, 60, 0],
    ],
    ['a line between two corners of its segments', segments(...SIDES, [20, 10, 0, 50]), [0, 10, 20, 40]],
  ])('a score, as %s', async (_, inside, box) => {
    const { path, scores } = await read(onPage(inside));
    expect(areaOf(path)).toBeCloseTo(2600, -1);
    expect(Object.values(pathBounds(scores)).map((length) => Number(length.toFixed(1)) + 0)).toEqual(box);
  });

  it('says what it leaves out', async () => {
    const svg = onPage(`<rect width="100" height="100" fill="#fff"/><path d="${TAB}"/>\n<path d="M70 0h5" ${LINE}/>`);
    expect((await read(svg)).notes).toMatch(/taken for a background.*what line 3 draws is outside/);
  });

  it('has a bleed and a safe zone that keep their distance from any edge', async () => {
    const radii = fc.array(fc.integer({ min: 20, max: 45 }), { minLength: 5, maxLength: 16 });
    const property = fc.asyncProperty(radii, fc.constantFrom(-2, 3), async (lengths, by) => {
      const turn = (2 * Math.PI) / lengths.length;
      const corners = lengths.map((radius, at) => [radius * Math.cos(at * turn), radius * Math.sin(at * turn)]);
      const { path, grown } = await read(
        onPage(`<polygon points="${corners.flat().map((each) => each.toFixed(3))}"/>`),
      );
      const away = (x, y, [x1, y1, x2, y2]) => {
        const [dx, dy] = [x2 - x1, y2 - y1];
        const share = Math.max(0, Math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)));
        return Math.hypot(x1 + share * dx - x, y1 + share * dy - y);
      };
      const errors = edgesOf(grown(by)).map(([x, y]) =>
        Math.abs(Math.min(...edgesOf(path).map((edge) => away(x, y, edge))) - Math.abs(by)),
      );
      expect(Math.max(...errors)).toBeLessThan(0.02);
      expect(Math.sign(areaOf(grown(by)) - areaOf(path))).toBe(Math.sign(by));
    });
    await fc.assert(property, { numRuns: 20 });
  });
});

const IN_PIXELS = onPage(`<path d="${TAB}"/>`, 'width="100px" height="100px" viewBox="0 0 100 100"');

describe('its size', () => {
  it.each([
    [['size: 120mm'], [120, 100]],
    [['size: 90x75mm'], [90, 75]],
    [['size: 90x75.4mm'], [90, 75.4]],
    [
      ['size: 60mm', 'orientation: landscape'],
      [60, 50],
    ],
    [
      ['size: 90x75mm', 'orientation: portrait'],
      [75, 90],
    ],
  ])('with %j is %j', async (settings, wanted) => {
    const { size, path } = await read(IN_PIXELS, ...settings);
    expect(size).toEqual(wanted);
    expect(Object.values(pathBounds(path)).map((length) => Number(length.toFixed(3)) + 0)).toEqual([0, 0, ...wanted]);
  });

  it('needs no page', async () => {
    expect((await read(onPage(`<path d="${TAB}"/>`, ''), 'size: 30')).size).toEqual([30, 25]);
  });

  it('turns clockwise to stand up, and is mirrored on its back', async () => {
    const { component, path } = await read(onPage(`<path d="${TAB}"/>`), 'orientation: portrait');
    expect([rowOf(path, 5), rowOf(path, 40)]).toEqual([[[0, 50]], [[0, 40]]]);
    expect(rowOf(grownOutlineOf(component, 1, 'back'), 40)).toEqual([[9, 51]]);
  });
});

describe('what is refused, at its line', () => {
  const CLOSED = onPage(`<path d="${TAB}"/>`);
  it.each([
    ['no file', undefined, [], 4, /there is no file tab.svg/],
    ['an empty file', '', [], 4, /it is empty/],
    ['another kind of file', '%PDF-1.4', [], 4, /tab.svg cannot be an outline/],
    ['an empty page', onPage('<g display="none"><circle r="9"/></g>'), [], 4, /shows no shape/],
    ['text', onPage('<text y="9">Tab</text>'), [], 4, /only text/],
    ['a picture', onPage('<image href="tab.png" width="9" height="9"/>'), [], 4, /only a picture/],
    ['broken path data', onPage('<path d="M0 0 banana"/>'), [], 4, /d cannot be.*line 2 of that file/],
    ['a straight line', onPage(`<path d="M0 0H50" ${LINE}/>`), [], 4, /not closed/],
    ['an open line', onPage(`\n<path d="M0 0H60V50H0V5" ${LINE}/>`), [], 4, /not closed \(line 3 of that file/],
    [
      'an open line round a hole',
      onPage(`<g ${LINE}><circle cx="9" cy="9" r="3"/><path d="M0 0H60V50H0"/></g>`),
      [],
      4,
      /not closed/,
    ],
    [
      'an open line across a fold',
      onPage(`<g ${LINE}><path d="M0 0H60V50H0"/><path d="M30 0V50"/></g>`),
      [],
      4,
      /not closed/,
    ],
    ['a bow tie', onPage('<path d="M0 0L40 40V0L0 40Z"/>'), [], 4, /crosses itself/],
    ['a star of five lines', onPage(`<path d="M50 0L79 90L2 35H98L21 90Z" ${LINE}/>`), [], 4, /crosses itself/],
    ['two pieces', onPage('<circle r="9"/><circle cx="40" r="9"/>'), [], 4, /2 separate shapes/],
    [
      'a guide',
      onPage(`<circle r="20" ${LINE}/><circle r="17" fill="none" stroke="blue"/>`),
      [],
      4,
      /one line inside another/,
    ],
    ['a stroke made a shape', onPage('<path d="M0 0H50V50H0ZM.3 .3V49.7H49.7V.3Z"/>'), [], 4, /thin strip/],
    ['a mask', onPage('<mask id="m"><circle r="5"/></mask><circle r="9" mask="url(#m)"/>'), [], 4, /a mask/],
    ['too much detail', onPage(`<path d="${'M0 0h1'.repeat(3001)}" ${LINE}/>`), [], 4, /too much detail/],
    ['a speck', onPage('<circle r="1"/>'), [], 4, /is 2 × 2 mm/],
    ['pixels and no size', IN_PIXELS, [], 4, /does not say how large.*size: 15.9mm.*21.2mm/],
    ['other proportions', CLOSED, ['size: 60x60mm'], 5, /would be stretched.*size: 60x50mm/],
    ['a size the other way up', CLOSED, ['size: 50x60mm'], 5, /orientation: portrait/],
    ['a corner', CLOSED, ['corner: 2mm'], 5, /round the corners in tab.svg/],
  ])('%s', async (_, svg, settings, line, words) => {
    const found = await diagnosticsOf(deckOf(svg, ...settings));
    expect(found).toMatchObject([{ severity: 'error', file: 'cards.yaml', line }]);
    expect(`${found[0].message} ${found[0].hint}`).toMatch(words);
  });
});
