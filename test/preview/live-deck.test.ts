import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import sharp from 'sharp';
import { afterEach, expect, test } from 'vitest';
import { LiveDeck } from '../../src/apps/preview/live-deck.ts';
import { lookDigest } from '../../src/apps/preview/pictures.ts';
import { answer } from '../../src/apps/preview/server.ts';
import { diagnosticsOf, edit, makeDeck, scrollwork } from '../support/deck.ts';
import { CARDS, FACE, smallDeck } from './support.ts';

const TEMPLATE = 'templates/cards/default.svg.hbs';
const ICON = '<svg viewBox="0 0 9 9"><rect width="5" height="5"/></svg>';
const GERMAN = 'msgid ""\nmsgstr ""\n\nmsgctxt "card.axe.name"\nmsgid "Axe"\nmsgstr "Beil"\n';
const png = (background) =>
  sharp({ create: { width: 300, height: 300, channels: 3, background } })
    .png()
    .toBuffer();

const opened = [];
afterEach(() => {
  for (const deck of opened.splice(0)) deck.close();
});

async function live(folder, options = {}) {
  const deck = await LiveDeck.open({ deck: folder, ...options });

  opened.push(deck);
  const view = async (language = 'en') => (await deck.stateOf(language)).view;
  const ask = (address) => answer(deck, new URL(address, 'http://localhost'));
  return {
    deck,
    view,
    ask,
    look: async (id, lang = 'en', of = 'face') =>
      JSON.parse((await ask(`/look?lang=${lang}&of=${of}&id=${id}`)).body).look,
    problems: async (language = 'en') => deck.problemsOf(await deck.stateOf(language)),
    /** Without content, the file is deleted. */
    async save(path, content) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      if (content === undefined) rmSync(join(folder, path), { recursive: true });
      else writeFileSync(join(folder, path), content);
      await deck.refresh();
    },
  };
}

test('an edit changes the look of that card and of those that quote it, and marks just those to go first', async () => {
  const { view, look, save } = await live(smallDeck());
  const state = async () => Promise.all((await view()).entries.map(async ({ id, stamp }) => [stamp, await look(id)]));
  const before = await state();
  await save('cards.yaml', CARDS.replace('name: Axe', 'name: Adze'));
  const changed = (await state()).map((now, card) => now.map((each, part) => each !== before[card][part]));
  expect(changed).toEqual([
    [true, true],
    [true, true],
    [false, false],
  ]);
});

test('icons, pictures, fonts, partials, spreadsheets and catalogues are followed as they come, change and go', async () => {
  const extras = '<icon name="mark" size="9"/><image href="art/a.png" width="9" height="9"/>{{> more}}</svg>';
  const folder = smallDeck({
    'cards.yaml': 'cards: data/cards.csv',
    'data/cards.csv': 'id,name,cost,colour,text\naxe,Axe,1,red,Chop',
    [TEMPLATE]: FACE.replace('</svg>', extras),
  });
  const { look, save, problems } = await live(folder);
  const looks = [await look('axe')];
  for (const [path, content] of [
    ['templates/partials/more.svg.hbs', '<circle r="3"/>'],
    ['templates/icons/mark.svg', ICON],
    ['templates/icons/mark.svg', ICON.replace('5', '6')],
    ['art/a.png', await png('red')],
    ['art/a.png', await png('blue')],
    ['data/cards.csv', 'id,name,cost,colour,text\naxe,Axe,2,red,Chop'],
    ['art', undefined],
  ]) {
    await save(path, content);
    const now = await look('axe');
    expect(looks, path).not.toContain(now);
    looks.push(now);
  }
  await save('fonts/own.ttf', 'not a font');
  expect(await problems()).toContainEqual(expect.objectContaining({ code: 'broken-font', place: 'fonts/own.ttf' }));
  await save('fonts', undefined);
  expect((await problems()).map(({ code }) => code)).not.toContain('broken-font');
  await save('locales/de.po', GERMAN);
  const german = await look('axe', 'de');
  await save('locales/de.po', GERMAN.replace('Beil', 'Axt'));
  expect(await look('axe', 'de')).not.toBe(german);
});

test('the watcher tells of a folder that is replaced, and not of output, .git, node_modules or dist', async () => {
  const folder = makeDeck({ 'axe.png': await png('red'), 'output/old.txt': '' });
  const { deck, view, save } = await live(folder);
  const before = await view();
  for (const name of ['output', '.git', 'node_modules', 'dist']) await save(`${name}/a.png`, 'x');
  expect(await view()).toBe(before);
  rmSync(folder, { recursive: true });
  await once(deck, 'read');
  mkdirSync(folder);
  writeFileSync(join(folder, 'cards.yaml'), CARDS);
  await expect.poll(async () => (await view()).entries.length, { timeout: 9000, interval: 20 }).toBe(3);
});

test.each([
  ['cards.yaml', 'cards: [', 'en'],
  ['cards.yaml', '', 'en'],
  ['cards.yaml', undefined, 'en'],
  [TEMPLATE, '<svg>{{#if', 'en'],
  [TEMPLATE, '<svg><rect', 'en'],
  ['templates/partials/more.svg.hbs', '{{#if', 'en'],
  ['templates/icons/mark.svg', '<svg><rect', 'en'],
  ['locales/de.po', 'msgid "Axe\nmsgstr', 'de'],
])('while %s is broken as %j, the last good picture stays', async (path, broken, language) => {
  const files = {
    'cards.yaml': CARDS,
    [TEMPLATE]: FACE.replace('</svg>', '<icon name="mark" size="9"/>{{> more}}</svg>'),
    'templates/partials/more.svg.hbs': '<circle r="3"/>',
    'templates/icons/mark.svg': ICON,
    'locales/de.po': GERMAN,
  };
  const { look, save, problems } = await live(makeDeck(files));
  const good = await look('axe', language);
  const blockers = async () => (await problems(language)).filter(({ isBlocking }) => isBlocking);
  for (const content of [broken, broken && `${broken} `].slice(0, broken ? 2 : 1)) {
    await save(path, content);
    expect(await look('axe', language)).toBe(good);
    expect(await blockers()).not.toEqual([]);
  }
  await save(path, files[path]);
  expect(await look('axe', language)).toBe(good);
  expect(await blockers()).toEqual([]);
});

test('the background finds what check finds, and a badge lasts until its card is drawn again', async () => {
  const long = CARDS.replace('Warm.', 'Warm and long. '.repeat(20));
  const folder = smallDeck({ 'cards.yaml': long, 'templates/charts/odds.svg.hbs': '<svg><blob/></svg>' });
  const { deck, view, look, save, problems, ask } = await live(folder);
  await deck.verify(await view());
  const expected = (await diagnosticsOf(folder)).map(({ code, file, line, card }) => [code, `${file}:${line}`, card]);
  const found = async () => (await problems()).map(({ code, place, cards }) => [code, place, cards[0] ?? null]);
  expect(expected).toHaveLength(2);
  expect(await found()).toEqual(expected);
  expect((await ask('/download.pdf?lang=en&of=sheets')).headers['Content-Disposition']).toContain('-with-errors.pdf');
  const { body } = await ask(`/picture.svg?lang=en&of=face&id=cape&look=${await look('cape')}`);
  expect(new TextDecoder().decode(body)).toContain('stroke="#ff00c8"');
  await save('cards.yaml', CARDS);
  expect(await found()).toEqual(expected);
  await look('cape');
  expect(await found()).toEqual(expected.slice(1));
});

test('after saves, the downloads are the bytes that build writes', async () => {
  const folder = join(makeDeck(), 'game');
  await scrollwork('init', folder);
  const { deck, ask, look } = await live(folder, { paper: 'letter' });
  await look('1', 'en', 'rulebook');
  edit(folder, 'cards.yaml', 'title: ', 'title: New ');
  await deck.refresh();
  await scrollwork('build', folder, '--paper', 'letter');
  for (const [of, name] of Object.entries({ sheets: 'cards', charts: 'charts', rulebook: 'rulebook' })) {
    const { body } = await ask(`/download.pdf?lang=en&of=${of}`);
    expect(body.equals(readFileSync(join(folder, `output/en/${name}-letter.pdf`))), of).toBe(true);
  }
});

test('a sheet that is leafed to is the sheet that is printed, with the copies that run on to it', async () => {
  const cards = `print: { backs: separate, low-ink: true }\n${CARDS.replace('cost: 2', 'cost: 2\n    count: 12')}`;
  const { view, look } = await live(smallDeck({ 'cards.yaml': cards }));
  const { documents } = await (await view()).documentsFor('sheets');
  const [, second] = (await documents.whole('sheets')).pages;
  expect((await view()).facts.documents).toEqual(['sheets', 'backs']);
  expect(await documents.extents('sheets')).toHaveLength(2);
  expect(await look('2', 'en', 'sheets')).toBe(await lookDigest({ nodes: second.nodes, box: second }));
});

test('earlier readings are let go', async () => {
  setFlagsFromString('--expose-gc');
  const { view, look, save } = await live(smallDeck());
  const decks = [];
  for (let cost = 10; cost < 20; cost++) {
    await save('cards.yaml', CARDS.replace('cost: 3', `cost: ${cost}`));
    await look('axe');
    decks.push(new WeakRef((await view()).snapshot.project.game.cards[0].fields));
  }
  await new Promise(setImmediate);
  runInNewContext('gc')();
  expect(decks.slice(0, -2).filter((deck) => deck.deref())).toEqual([]);
});

test.each([{ paper: 'a44' }, { lang: 'fr' }, { deck: 'no-such-deck' }])('%j is wrong usage', async (options) => {
  await expect(live(smallDeck(), options)).rejects.toMatchObject({ name: 'UsageError' });
});

test('shows and downloads pictures whose paths a template puts together', async () => {
  const face = '<svg xmlns="http://www.w3.org/2000/svg"><image href="art/{{id}}.png" width="20" height="20"/></svg>';
  const files = { 'art/a.png': await png('red'), 'art/b.png': await png('blue') };
  const folder = makeDeck({ 'cards.yaml': 'cards: [{ id: a }, { id: b }]', [TEMPLATE]: face, ...files });
  const { look, ask, save, problems } = await live(folder);
  const before = await look('a');
  const { body } = await ask('/download.pdf?lang=en&of=sheets');
  expect(
    Buffer.from(body)
      .toString('latin1')
      .match(/\/Subtype \/Image/g),
  ).toHaveLength(2);
  await save('art/a.png', await png('green'));
  expect(await look('a')).not.toBe(before);
  expect(await problems()).toEqual([]);
});
