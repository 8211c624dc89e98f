// A picture whose path a template puts together is found only by layout, which then has to be run again.
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { build } from '../../src/engine/commands/build.ts';
import { check } from '../../src/engine/commands/check.ts';
import { diagnosticsOf, memoryDeck, scrollwork } from '../support/deck.ts';
import { namesIn, readBytes, remove, testHost, writeFile } from '../support/host.ts';
import { BLUE, built, expectColours, firstCard, GREEN, imagesIn, plain, RED } from './support.ts';

const [red, green, blue] = await Promise.all(
  [RED, GREEN, BLUE].map((colour) => plain(400, 400, colour).png().toBuffer()),
);
const svg = (content) => `<svg xmlns="http://www.w3.org/2000/svg">${content}</svg>`;
const image = (href) => svg(`<image href="${href}" x="10" y="10" width="30" height="30"/>`);

const FILES = {
  'cards.yaml': 'title: Mills\ncards: [{ id: a, name: A }, { id: b, name: B }]\n',
  'templates/cards/default.svg.hbs': image('faces/{{id}}.png'),
  'templates/backs/default.svg.hbs': image('backs/{{id}}.png'),
  'templates/charts/map.svg.hbs': image('{{deck.title}}/chart.png'),
  'templates/box/front.svg.hbs': image('{{deck.title}}/box.png'),
  'rulebook.md': '# Rules\n\n![A map](<Mills/the rules.png>)\n',
  'locales/de.po': 'msgid ""\nmsgstr "Language: de\\n"\n',
  'faces/a.png': red,
  'faces/b.png': blue,
  'backs/a.png': green,
  'backs/b.png': green,
  'Mills/chart.png': red,
  'Mills/box.png': blue,
  'Mills/the rules.png': green,
};

describe('a picture that no card names', () => {
  it('prints on faces, backs, charts and in the rulebook', async () => {
    const deck = memoryDeck(FILES);
    const pdf = await built(deck, '--contact-sheet');
    const [face, back] = [await firstCard(pdf), await firstCard(pdf, 2)];
    expectColours([face(25, 25), face(88, 25), back(152, 25)], [RED, BLUE, GREEN]);
    const picturesIn = (book) => imagesIn(readBytes(join(deck, `output/en/${book}-a4.pdf`))).length;
    // The rulebook's cover shows the two cards.
    expect(['charts', 'rulebook'].map(picturesIn)).toEqual([1, 3]);
  });

  it.each([
    'check',
    'check --target mpc',
    'build --draft --lang all',
    'export png',
    'export tts',
    'export box',
    'proof --lang all',
    'approve',
    'status',
    'translate fr',
  ])('serves %s', async (command) => {
    const { status, stderr } = await scrollwork(...command.split(' '), memoryDeck(FILES));
    expect(status, stderr).toBe(0);
    expect(stderr).not.toMatch(/picture/);
  });

  it('is compared with that of an earlier version', async () => {
    const [old, deck] = [memoryDeck(FILES), memoryDeck({ ...FILES, 'faces/b.png': green })];
    const { stdout } = await scrollwork('diff', old, deck, '--json');
    expect(JSON.parse(stdout).changed.map(({ id }) => id)).toEqual(['b']);
  });

  it('is reported once if it is damaged, and then nothing is written', async () => {
    const deck = memoryDeck({ ...FILES, 'faces/b.png': blue.subarray(0, 20) });
    expect(await diagnosticsOf(deck)).toMatchObject([{ code: 'broken-picture', file: 'faces/b.png' }]);
    expect((await scrollwork('build', deck)).status).toBe(1);
    expect(namesIn(deck)).not.toContain('output');
  });

  it('does not stop the sign-off of another card if it is damaged', async () => {
    const deck = memoryDeck({ ...FILES, 'faces/b.png': blue.subarray(0, 20) });
    remove(join(deck, 'rulebook.md'));
    expect((await scrollwork('approve', deck, '--only', 'a')).status).toBe(0);
  });
});

it.each([
  ['the cards name', '{{art}}', 1],
  ['a template finds', 'faces/{{id}}.png', 2],
])('the pictures that %s are each read once, and the sheets begun no more than needed', async (_, href, times) => {
  const ids = Array.from({ length: 20 }, (_, index) => `c${index}`);
  const cards = ids.map((id) => (times === 1 ? { id, art: `faces/${id}.png` } : { id }));
  const deck = memoryDeck({ 'cards.yaml': JSON.stringify({ cards }), 'templates/cards/default.svg.hbs': image(href) });
  for (const id of ids) writeFile(join(deck, `faces/${id}.png`), red);
  const header = vi.fn(testHost.pictures.header);
  let begun = 0;
  const output = (folder) => {
    const inner = testHost.output(folder);
    return { ...inner, stream: (...given) => ++begun && inner.stream(...given) };
  };
  const { ok } = await build({ ...testHost, output, pictures: { ...testHost.pictures, header } }, { deck });
  expect([ok, header.mock.calls.length, begun]).toEqual([true, ids.length, times]);
});

it('a picture in a column that nothing prints is not reported', async () => {
  const files = {
    ...FILES,
    'cards.yaml': 'title: Mills\ncards: [{ id: a, name: A, sketch: old.png }]\n',
    'old.png': '',
  };
  expect(await diagnosticsOf(memoryDeck(files))).toEqual([]);
});

it("a rules model's icon field and a translation may name a picture without its ending", async () => {
  const deck = memoryDeck({
    'cards.yaml': 'rules: rules.yaml\ncards: [{ id: a, name: A, badge: zzseal, text: Pay. }]\n',
    'rules.yaml': 'fields:\n  badge: icon\n',
    'locales/de.po':
      'msgid ""\nmsgstr "Language: de\\n"\n\nmsgctxt "card.a.text"\nmsgid "Pay."\nmsgstr "Zahle :zzcoin:."\n',
    'icons/zzseal.png': red,
    'icons/zzcoin.png': green,
  });
  const codes = (await diagnosticsOf(deck, '--lang', 'de')).map(({ code }) => code);
  expect(codes).toContain('changed-markup');
  expect(codes).not.toContain('unknown-icon');
});

it('a chart of many pictures that its template finds is laid out three times, and not once for each', async () => {
  const ids = Array.from({ length: 20 }, (_, index) => `c${index}`);
  const row = '<image href="art/{{id}}.png" width="4" height="4"/>';
  const deck = memoryDeck({
    'cards.yaml': JSON.stringify({ cards: ids.map((id) => ({ id })) }),
    'templates/charts/all.svg.hbs': svg(
      `<image href="absent.png" width="4" height="4"/><column y="9" width="99">{{#each cards}}${row}{{/each}}</column>`,
    ),
  });
  for (const id of ids) writeFile(join(deck, `art/${id}.png`), red);
  // Each pass looks for the missing picture as often as any other.
  const looks = async () => {
    const realPath = vi.fn(testHost.files.realPath);
    await check({ ...testHost, files: { ...testHost.files, realPath } }, { deck });
    return realPath.mock.calls.filter(([path]) => path.endsWith('absent.png')).length;
  };
  const withPictures = await looks();
  remove(join(deck, 'art'));
  expect(withPictures).toBe(3 * (await looks()));
});
