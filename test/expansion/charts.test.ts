import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { chartPages } from '../../src/engine/layout/charts.ts';
import { writePdf } from '../../src/engine/output/pdf/write-pdf.ts';
import { copyExpansion, edit, memoryDeck, openEdition, ROOT } from '../support/deck.ts';
import { namesIn, readText, testHost, writeFile } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';

const A4 = { width: 210, height: 297 };

const isSeeThrough = ({ opacity, fill, stroke, children = [] }) =>
  [opacity, fill?.alpha, stroke?.paint?.alpha].some((share) => share < 1) || children.some(isSeeThrough);

async function chartsOf(deck) {
  const edition = await openEdition(deck);
  const chunks = [];
  await writePdf(testHost, chartPages(edition, A4), (chunk) => chunks.push(chunk));
  const { pages } = await readPdf(Buffer.concat(chunks));
  const texts = pages.map(({ text }) => text.replace(/\s+/g, ' '));
  return { edition, pages, texts, text: texts.join(' '), codes: edition.problems.list().map(({ code }) => code) };
}

describe("the expansion's charts", () => {
  let charts;
  beforeAll(async () => {
    charts = await chartsOf(ROOT);
  });

  it('follow the setup chart, two to a page', () => {
    const titles = charts.pages.map(({ items }) => items.filter(({ size }) => size > 20).map(({ text }) => text));
    expect(titles).toEqual([
      ['Setting Up'],
      ['Revolts', 'Loot Odds'],
      ['Who Gets Paid', 'Calamity & Prosperity'],
      ['Incomes & Prices', 'Events by Season'],
      ['Symbols', 'Hired Companies'],
    ]);
    expect(charts.codes).toEqual([]);
  });

  it('are all in the manual, and use no transparency', () => {
    const { edition } = charts;
    const templates = edition.project.templates.charts;
    const manual = readText(join(ROOT, 'docs/swords-and-sails.md'));
    const section = manual.split(/^## /m).find((part) => part.startsWith('Charts'));
    expect(Array.from(section.matchAll(/^\| `(\w+)`/gm), ([, name]) => name)).toEqual(edition.game.settings.charts);
    expect(
      edition.game.settings.charts.filter((name) => isSeeThrough(edition.chart(templates.get(name)).root)),
    ).toEqual([]);
  });

  it.each([
    ['revolt prices with one major city', '1 4 5 6 7 8 9 10 11 12 2 7 8 9 10 11'],
    ['unrest prices with two', '2 3 4 4 4 5 5 5 6 6'],
    ['the chance of each sum', '100% >99% 98% 95% 91% 84% 74% 63% 50% 38% 26% 16% 9% 5% 2% <1% 3 4 5 6 7 8 9 10 11'],
    ['loot 3/7 at morale 6', 'make the sums 9 and 13. The chance of looting is 74%, and that of two turns is 26%.'],
    ['your own faction', 'Your own faction Nobody: it is free The bank'],
    ['a third faction', 'nobody plays Byzantium 30 – 30 60'],
    ['a first activation', 'North Sea hires it; nobody plays Byzantium – – 30 30'],
    ['upkeep', 'North Sea keeps it; nobody plays Byzantium – – 60 60'],
    ['the usual roll', 'Calamity on 13 21 in 216, or 9.7% Prosperity on 7 15 in 216, or 6.9%'],
    ['a pair', 'City income −33% Plague +33% Increased Production'],
    ['a group of units', 'Knight, Heavy Cavalry, Heavy Infantry +25% Iron Shortage −25% Iron Ore Surplus'],
    ['incomes to 100', 'Plague −33% 5 10 15 15 20 25 25 30 35 35 40 45 45 50 55 55 60 65 65 70'],
    ['incomes to 150', 'Plague −33% 75 75 80 85 85 90 95 95 100 105'],
    ['prices', '−25% 5 10 15 15 20 25 30 30'],
    ['calamities by season', 'Calamity 21/216 1/36 2/36 3/36 4/36 5/36 6/36 5/36 4/36 3/36 2/36'],
    ['prosperity by season', 'Prosperity 15/216 5/36 4/36 3/36 2/36 1/36 never never never never never'],
    ['the verdict', 'It never makes an event more likely than the usual roll. It makes one less likely in 4 seasons.'],
  ])('give %s', (_name, words) => {
    expect(charts.text).toContain(words);
  });

  it('give the loot odds in type that can be read across a table', () => {
    const odds = charts.pages[1].items.filter(({ text }) => /^[<>]?\d+%$/.test(text));
    expect(odds).toHaveLength(16);
    expect(Math.min(...odds.map(({ size }) => size))).toBeGreaterThan(10.5);
  });
});

it('the charts follow the cards and the rules', async () => {
  const deck = copyExpansion(memoryDeck());
  edit(deck, 'cards.yaml', 'percent: -33', 'percent: -40', 'id: plague');
  edit(deck, 'cards.yaml', 'cost: 60', 'cost: 70', 'id: varangian-guard');
  edit(deck, 'cards.yaml', 'loot: [3, 7]', 'loot: [2, 7]', 'id: magyar-outriders');
  edit(deck, 'rules.yaml', 'minor: 1, major: 3', 'minor: 2, major: 3');
  edit(deck, 'rules.yaml', 'calamity: 13', 'calamity: 9');
  edit(deck, 'rules.yaml', 'prosperity: 7', 'prosperity: 8');
  const { text, codes } = await chartsOf(deck);
  expect(codes).toEqual(['uneven-events']);
  for (const words of [
    'City income −40% Plague +33% Increased Production',
    'Plague −40% 5 10 10 15 15 20',
    'nobody plays Byzantium 35 – 35 70',
    'make the sums 8 and 13. The chance of looting is 84%',
    '1 4 6 8 10 12',
    'Calamity on 9 25 in 216',
    'It makes an event more likely in 3 seasons.',
  ])
    expect(text).toContain(words);
});

it('the charts have room for words a third longer, and mirror in Arabic', async () => {
  const deck = copyExpansion(memoryDeck());
  const lengthen = (_match, words) => `(concat (t "${words}") "${' no'.repeat(Math.ceil(words.length / 9))}")`;
  for (const folder of ['templates/charts', 'templates/partials']) {
    for (const name of namesIn(join(deck, folder))) {
      const path = join(deck, folder, name);
      const text = readText(path).replace(/\{\{t ("[^"]*")\}\}/g, '{{concat (t $1)}}');
      writeFile(path, text.replace(/\(t "([^"]*)"\)/g, lengthen));
    }
  }
  edit(deck, 'cards.yaml', 'language: en', 'language: ar');
  const { pages, codes } = await chartsOf(deck);
  expect(codes).toEqual([]);
  const xOf = (wanted) => pages.flatMap(({ items }) => items).find(({ text }) => text === wanted).x;
  expect(xOf('100%')).toBeGreaterThan(180);
  expect(xOf('140')).toBeGreaterThan(xOf('300'));
  expect(xOf('21/216')).toBeGreaterThan(xOf('6/36'));
});
