import { join } from 'node:path';
import { expect, test } from 'vitest';
import { memoryDeck, openEdition, scrollwork } from '../support/deck.ts';
import { readText } from '../support/host.ts';
import { contentOf, draw, FACE, fault, faultOf, svg } from './support.ts';

const saying = (folder, ...names) =>
  Object.fromEntries(names.map((name) => [`templates/${folder}/${name}.svg.hbs`, svg(`<textbox>${name}</textbox>`)]));
const said = (node) => contentOf(node).lines.join();

test('a card chooses its face by template or type, and its back by back or category', async () => {
  const { faces, edition } = await draw('', {
    card: { template: 'a', type: 'b', back: 'a', category: 'b' },
    others: [{ name: 'B', type: 'b', category: 'b' }, { name: 'C', type: 'c', category: 'c' }, { name: 'D' }],
    files: { ...saying('cards', 'a', 'b', 'default'), ...saying('backs', 'a', 'b', 'default') },
  });
  const backs = edition.game.cards.map((card) => edition.back(card));
  expect(faces.map(said)).toEqual(['a', 'b', 'default', 'default']);
  expect(backs.map(said)).toEqual(['a', 'b', 'default', 'default']);
  expect(backs[2]).toBe(backs[3]);
});

test('a template that a card names must be there', async () => {
  expect(await faultOf('', { card: { template: 'defualt' } })).toMatchObject(
    fault('missing-template', 7, '"default"', 'cards.yaml'),
  );
});

test('the built-in face shows whatever fields a card has', async () => {
  const edition = await openEdition(memoryDeck({ 'cards.yaml': 'cards:\n  - { name: Knight, speed: 17 }' }));
  expect(said(edition.face(edition.game.cards[0]))).toMatch(/Knight.*Speed.*17/i);
});

test.each([
  ['width="100"', [100, 15]],
  ['width="100" transform="translate(0 5)"', [100, 20]],
  ['width="100%" viewBox="0 0 150 40"', [150, 40]],
])('the chart <svg %s> measures %j', async (root, size) => {
  const { edition } = await draw('', {
    files: { 'templates/charts/a.svg.hbs': svg('<rect y="5" width="9" height="10"/>', root) },
  });
  const { width, height } = edition.chart(edition.project.templates.charts.get('a'));
  expect([width, height]).toEqual(size);
});

test('a spreadsheet with one template builds, and each card has its own values', async () => {
  const text = `Deal **two** damage :heart:, ${'then draw a card and discard it, '.repeat(14)}or not.`;
  const folder = memoryDeck({
    'cards.yaml': 'format: 1\ntitle: Spells\ncards: cards.csv\n',
    'cards.csv': `name,cost,colour,text\nSpark,0,#800000,"${text}"\nRain,,#000080,Wet.\n`,
    'templates/icons/heart.svg': svg('<circle cx="5" cy="5" r="5"/>', 'viewBox="0 0 10 10"'),
    [FACE]:
      svg(`<rect x="2" y="2" width="59" height="84" rx="3" fill="{{colour}}"/><icon name="shield" x="49" y="4" size="10"/>
      <textbox x="5" y="5" width="43" height="7" font-weight="bold">{{name}}{{#if cost}} ({{cost}}){{/if}}</textbox>
      <textbox x="5" y="47" width="53" height="36" font-size="10pt" min-size="6pt">{{text}}</textbox>`),
  });
  expect(await scrollwork('build', folder, '--strict')).toMatchObject({ status: 0 });
  expect(readText(join(folder, 'output/en/cards-a4.pdf'), 'latin1')).toMatch(/^%PDF/);
  const edition = await openEdition(folder);
  const [spark, rain] = edition.game.cards.map((card) => contentOf(edition.face(card)));
  expect([spark.lines[0], spark.shapes[0].fill.rgb, spark.shapes.length]).toEqual(['Spark (0)', [128, 0, 0], 3]);
  expect(spark.runs.at(-1).size).toBeLessThan(rain.runs.at(-1).size);
  expect([rain.lines, rain.shapes[0].fill.rgb]).toEqual([
    ['Rain', 'Wet.'],
    [0, 0, 128],
  ]);
});
