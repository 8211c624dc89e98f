import { join } from 'node:path';
import { expect, test } from 'vitest';
import { multiply, pathBounds, transformBox } from '../../src/engine/base/geometry.ts';
import { rulebookOf } from '../../src/engine/layout/books.ts';
import { A4 } from '../../src/engine/model/sizes.ts';
import { group } from '../../src/engine/scene/nodes.ts';
import { marksIn, wholeSide } from '../../src/engine/scene/walk.ts';
import { diagnosticsOf, edit, memoryDeck, openEdition, scrollwork } from '../support/deck.ts';
import { readBytes } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { contentOf, printed, svg } from '../template/support.ts';

const GAME = `cards: [{ name: Gull, count: 9, category: Bird }, { name: Cod, count: 3, category: Fish }]
components:
  coins: { shape: circle, size: 20mm, cards: [{ name: Penny, count: 22 }] }
  spare: { size: 20mm, cards: [{ name: Blank, count: 0 }] }
  map: { title: "{count, plural, one {Sea chart} other {Sea charts}}", size: 250x180mm, cards: [{ name: Bay }] }`;
const withRulebook = (text: string) => memoryDeck({ 'cards.yaml': GAME, 'rulebook.md': text });

async function textOf(deck: string, language = 'en') {
  expect(await scrollwork('build', deck, '--lang', language)).toMatchObject({ status: 0 });
  const { pages } = await readPdf(readBytes(join(deck, `output/${language}/rulebook-a4.pdf`)));
  return pages[1].items
    .map(({ text }) => text)
    .join(' ')
    .replace(/\s+/g, ' ');
}

/** The width of each piece that a drawing shows. */
const widthsIn = (scene) =>
  marksIn(
    wholeSide(scene),
    () => true,
    ({ role }) => role === 'art',
  ).flatMap(({ node, toSide }) =>
    node.kind === 'group'
      ? +transformBox(multiply(toSide, node.transform), pathBounds(node.children[0].path)).width.toFixed(1)
      : [],
  );

async function picturesIn(text: string) {
  const { pages } = await rulebookOf(await openEdition(withRulebook(text)), A4);
  return widthsIn(group(pages[1].nodes));
}

test.each(['{{components}}', '{{components pictures=true}}'])('%s lists what is in the box', async (figure) => {
  const text = await textOf(withRulebook(figure));
  expect(text).toMatch(/12 Cards \(Bird × 9, Fish × 3\).* 22 Coins.* 1 Sea chart\b/);
  expect(text).not.toContain('Spare');
});

test('a count of one does not make a singular of a plural', async () => {
  const deck = memoryDeck({ 'cards.yaml': GAME.replace('count: 22', 'count: 1'), 'rulebook.md': '{{components}}' });
  expect(await textOf(deck)).toMatch(/ 1 × Coins.* 1 Sea chart\b/);
});

test('the cover holds cards of several sizes upright and at one scale', async () => {
  const cards = `components:
  birds: { size: poker, cards: [{ name: Gull }] }
  minis: { size: 44x68mm, cards: [{ name: Fog }] }
  wide: { size: poker, orientation: landscape, cards: [{ name: Bay }] }`;
  const edition = await openEdition(memoryDeck({ 'cards.yaml': cards, 'rulebook.md': 'Play.' }));
  const { pages } = await rulebookOf(edition, A4);
  const [first, turned, mini] = widthsIn(group(pages[0].nodes));
  // The outer two lean by the same angle.
  const leaning = (width, height) => (52 / 63.5) * (width * Math.cos(Math.PI / 20) + height * Math.sin(Math.PI / 20));
  expect(first).toBeCloseTo(leaning(63.5, 88.9), 0);
  expect(turned).toBeCloseTo(52, 0);
  expect(mini).toBeCloseTo(leaning(44, 68), 0);
});

test('a translator gives each line its plural forms', async () => {
  const deck = withRulebook('{{components}}');
  await scrollwork('translate', 'ru', deck);
  const forms = '{count, plural, one {# монета} few {# монеты} many {# монет} other {# монеты}}';
  edit(deck, 'locales/ru.po', 'msgstr ""', `msgstr "${forms}"`, 'other {# Coins}}"');
  expect(await textOf(deck, 'ru')).toContain('22 монеты');
  const found = await diagnosticsOf(deck, '--lang', 'ru');
  expect(found.filter(({ code }) => code !== 'missing-translation')).toEqual([]);
});

test('the components are data too, and tokens are no cards', async () => {
  const loops = '{{#each components}}{{name}}={{count}}; {{/each}}{{#each cards}}{{name}}; {{/each}}';
  const text = await textOf(
    withRulebook(`${loops}{{components.coins.title}} {{cards.penny.count}}\n\n{{components "coins"}}`),
  );
  expect(text).toContain('cards=12; coins=22; map=1; Gull; Cod; Coins 22 Coins Copies Penny 22 Total 22');
});

test('a field named components keeps its meaning, even on a card that lacks it', async () => {
  const others = [{ name: 'Spell', components: 'V, S' }];
  const content = '{{#if components}}field{{else}}none{{/if}} {{#each @components}}{{line}}{{/each}}';
  expect(await printed(content, { others })).toBe('none 2 cards');
});

test('the pieces of a figure are in proportion, and never larger than life', async () => {
  expect(await picturesIn('{{picture "gull" "penny"}}')).toEqual([48, 15.1]);
  expect(await picturesIn('{{picture "penny"}}')).toEqual([20]);
  const [board, coin] = await picturesIn('{{picture "bay" "penny"}}');
  expect(board).toBeGreaterThan(80);
  expect(board).toBeLessThan(90);
  expect(board / coin).toBeCloseTo(12.5, 0);
});

test('a chart shows pieces at a scale, in a box, or within its width', async () => {
  const body = `<card name="gull" scale="0.5"/><card name="penny" scale="0.5"/><card name="gull" width="50" height="14"/>
<card name="penny"/><card name="bay"/><textbox y="150">{{#each components}}{{line}}. {{/each}}</textbox>`;
  const edition = await openEdition(
    memoryDeck({ 'cards.yaml': GAME, 'templates/charts/a.svg.hbs': svg(body, 'width="186"') }),
  );
  const { root } = edition.chart(edition.project.templates.charts.get('a'));
  expect(widthsIn(root)).toEqual([31.8, 10, 10, 20, 186]);
  expect(contentOf(root).lines.at(-1)).toBe('12 Cards. 22 Coins. 1 Sea chart.');
});

test.each([
  ['{{components "coin"}}', 'did you mean "coins"'],
  ['{{components picture=true}}', 'did you mean "pictures"'],
  ['See {{components}}.', 'empty line'],
])('%s is refused', async (text, hint) => {
  expect(await diagnosticsOf(withRulebook(text))).toMatchObject([{ line: 1, hint: expect.stringContaining(hint) }]);
});
