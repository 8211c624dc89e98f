import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { remember } from '../../src/engine/base/collections.ts';
import { drawnElements } from '../../src/engine/scene/provenance.ts';
import { marksIn, wholeSide } from '../../src/engine/scene/walk.ts';
import { openEdition, ROOT } from '../support/deck.ts';
import { readText } from '../support/host.ts';
import { draw, partial, svg } from './support.ts';

const texts = new Map();
const textOf = ({ file, start, end }) =>
  remember(texts, file, () => readText(file).replaceAll('\r\n', '\n')).slice(start, end);
const numbers = ({ x, y, width, height }) => [x, y, width, height].map((each) => +each.toFixed(2) + 0);
const callsOf = ({ calls }) => calls.map(({ partial, turn }) => partial ?? turn);
const named = (scene, name) => drawnElements(scene).filter(({ origin }) => origin.name === name);
const pathOf = ({ origin, parent }) => (parent ? `${pathOf(parent)}>${origin.name}` : origin.name);

test("every mark on the expansion's cards has the span of the element that drew it", async () => {
  const edition = await openEdition(ROOT);
  const sides = new Set(edition.game.cards.flatMap((card) => [edition.face(card), edition.back(card)]));
  // Most elements are drawn on many cards, so each text is looked at once.
  const [tags, blocks] = [new Map(), new Map()];
  for (const side of sides) {
    const isIcon = ({ node }) => node.place !== undefined;
    const elements = drawnElements(side);
    const origins = new Set(elements.map(({ origin }) => origin.locate));
    for (const { node } of marksIn(wholeSide(side), () => true, isIcon)) {
      expect(origins).toContain(node.origin.locate);
      if (node.kind === 'text') expect(node.origin.name).toMatch(/^text(box)?$/);
    }
    for (const { origin, span, calls } of elements) {
      remember(tags, origin.name, () => new Set()).add(textOf(span));
      for (const call of calls) remember(blocks, Boolean(call.partial), () => new Set()).add(textOf(call.span()));
    }
  }
  for (const [name, all] of tags)
    for (const text of all) expect(text).toMatch(new RegExp(`^<${name}\\b([^<]*/>|.*</${name}>)$`, 's'));
  for (const [isPartial, all] of blocks)
    for (const text of all) expect(text).toMatch(isPartial ? /^\{\{~?#?>.*\}\}$/s : /^\{\{~?#each.*\/each~?\}\}$/s);
  expect([...tags.keys()]).toEqual(expect.arrayContaining(['g', 'rect', 'path', 'textbox', 'icon', 'row', 'column']));
});

const PIP = '<rect x="{{x}}" width="2" height="3"/>';
const LOOP = '{{#each this}}\n  {{> pip x=this}}\n{{/each}}';

test.each(['\n', '\r\n'])('nested partials and loops give a call stack, with lines that end in %j', async (end) => {
  const ended = (text) => text.replaceAll('\n', end);
  const { face } = await draw(ended('{{!-- 𝔞 --}}\n{{#each lines}}\n{{> pips this y=(mul @index 10)}}\n{{/each}}'), {
    card: { lines: [[1, 5], [9]] },
    files: {
      ...partial('pips', ended(`<!-- 𝔞 -->\n<g transform="translate(0 {{y}})">\n${LOOP}\n</g>`)),
      ...partial('pip', ended(`{{! A pip }}\n${PIP}\n`)),
    },
  });
  const rects = named(face, 'rect');
  expect(rects.map((rect) => [textOf(rect.span), callsOf(rect), numbers(rect.box)])).toEqual([
    [PIP, [0, 'pips', 0, 'pip'], [1, 0, 2, 3]],
    [PIP, [0, 'pips', 1, 'pip'], [5, 0, 2, 3]],
    [PIP, [1, 'pips', 0, 'pip'], [9, 10, 2, 3]],
  ]);
  expect(rects[2].calls.map((call) => [basename(call.span().file), textOf(call.span())])).toEqual([
    ['default.svg.hbs', '{{#each lines}}\n{{> pips this y=(mul @index 10)}}\n{{/each}}'],
    ['default.svg.hbs', '{{> pips this y=(mul @index 10)}}'],
    ['pips.svg.hbs', LOOP],
    ['pips.svg.hbs', '{{> pip x=this}}'],
  ]);
  expect(named(face, 'g').map((each) => [callsOf(each), numbers(each.box)])).toEqual([
    [
      [0, 'pips'],
      [1, 0, 6, 3],
    ],
    [
      [1, 'pips'],
      [9, 10, 2, 3],
    ],
  ]);
});

test('cards that write the same markup share its records, and each has its own calls', async () => {
  const { faces } = await draw('{{#each slots}}{{#if this}}<rect width="1" height="1"/>{{/if}}{{/each}}', {
    card: { slots: [true, false] },
    others: [{ name: 'Page', slots: [false, true] }],
  });
  const [[first], [second]] = faces.map((face) => named(face, 'rect'));
  expect([callsOf(first), callsOf(second)]).toEqual([[0], [1]]);
  expect(first.origin).toBe(second.origin);
});

test("a flow's children have the boxes that it gave them, in millimetres whatever the template's units", async () => {
  const body = `<row x="20" y="40" padding="2" gap="4" background="red" part="cost">
    <icon name="crown" size="10"/><textbox width="30" height="20">a :crown: <u>b</u></textbox><circle r="3"/>
  </row>`;
  const { face } = await draw(body, { root: 'viewBox="0 0 127 177.8"' });
  const [, ...elements] = drawnElements(face);
  expect(elements.map((each) => [pathOf(each), each.part, numbers(each.frame ?? each.box)])).toEqual([
    ['svg>row', 'cost', [10, 20, 29, 12]],
    ['svg>row>icon', undefined, [11, 21, 5, 5]],
    ['svg>row>textbox', undefined, [18, 21, 15, 10]],
    ['svg>row>circle', undefined, [35, 21, 3, 3]],
  ]);
  expect(elements[2].box.width).toBeLessThan(15);
});

test('a text, an image and a moved text box have their boxes, and a drawing is not opened unless asked', async () => {
  const body = `<text x="5" y="10">a<tspan fill="red">b</tspan></text>
    <image href="art.svg" x="1" y="2" width="20" height="10"/>
    <textbox transform="translate(3 4)" width="10" height="6">a</textbox>`;
  const art = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0H1V1Z"/></svg>';
  const { face } = await draw(body, { files: { 'art.svg': art } });
  const [, text, image, textbox, extra] = drawnElements(face);
  expect(textOf(text.span)).toBe('<text x="5" y="10">a<tspan fill="red">b</tspan></text>');
  expect(text.box.y + text.box.height).toBeCloseTo(10, 0);
  expect([image.frame, image.box, textbox.frame].map(numbers)).toEqual([
    [1, 2, 20, 10],
    [6, 2, 10, 10],
    [3, 4, 10, 6],
  ]);
  expect(extra).toBeUndefined();
  const path = drawnElements(face, { opensArt: true }).find(({ origin }) => origin.name === 'path');
  expect([pathOf(path), textOf(path.span), path.calls]).toEqual(['svg>image>svg>path', '<path d="M0 0H1V1Z"/>', []]);
});

test('a <use> and what it shows are both listed, each time', async () => {
  const { face } = await draw(`<defs><g id="a"><rect id="b" width="1" height="2"/></g><use id="c" href="#b"/></defs>
    <use href="#a"/><use href="#a" x="5"/><use href="#b" y="7"/><use href="#c"/>`);
  expect(named(face, 'rect').map((rect) => [pathOf(rect), numbers(rect.box)])).toEqual([
    ['svg>use>g>rect', [0, 0, 1, 2]],
    ['svg>use>g>rect', [5, 0, 1, 2]],
    ['svg>use>rect', [0, 7, 1, 2]],
    ['svg>use>use>rect', [0, 0, 1, 2]],
  ]);
  expect(textOf(named(face, 'use')[1].span)).toBe('<use href="#a" x="5"/>');
});

test('a card in a chart keeps its own calls', async () => {
  const chart = svg('{{#each (list 0 70)}}<card name="knight" x="{{this}}"/>{{/each}}', 'width="150"');
  const { edition } = await draw('{{> pip x=4}}', {
    files: { ...partial('pip', PIP), 'templates/charts/pair.svg.hbs': chart },
  });
  const { root } = edition.chart(edition.project.templates.charts.get('pair'));
  expect(named(root, 'card').map(callsOf)).toEqual([[0], [1]]);
  expect(named(root, 'rect').map((rect) => [pathOf(rect), callsOf(rect), numbers(rect.box)])).toEqual([
    ['svg>card>svg>rect', ['pip'], [4, 0, 2, 3]],
    ['svg>card>svg>rect', ['pip'], [74, 0, 2, 3]],
  ]);
});

test('an element that one partial opens and another closes has the span of its opening', async () => {
  const files = { ...partial('open', '<g opacity="0.5">'), ...partial('close', '</g>') };
  const { face } = await draw('{{> open}}<rect width="1" height="1"/>{{> close}}', { files });
  expect(textOf(named(face, 'g')[0].span)).toBe('<g opacity="0.5">');
});
