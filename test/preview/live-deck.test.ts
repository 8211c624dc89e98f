import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import sharp from 'sharp';
import { afterEach, expect, test } from 'vitest';
import { feedPage } from '../../src/apps/live/feed.ts';
import { LiveDeck } from '../../src/apps/live/live-deck.ts';
import { answer } from '../../src/apps/preview/server.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { watchDisk } from '../../src/hosts/node/watcher.ts';
import { GAME, gameFiles, side } from '../proofing/game.ts';
import { soon } from '../studio/support.ts';
import { diagnosticsOf, makeDeck, scrollwork } from '../support/deck.ts';
import { renderPdfPage } from '../support/pdf.ts';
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

/** A preview without its socket and its wait for the watcher. Tests see only what its page would be sent. */
async function live(folder, options = {}) {
  const deck = await LiveDeck.open(nodeHost, watchDisk, { deck: folder, ...options });
  opened.push(deck);
  const ask = (address) => answer(deck, new URL(address, 'http://localhost'));

  /** The latest message of each kind, once a page that has just been opened has one that `isLast`. */
  async function sent(language = 'en', isLast = ({ kind }) => kind === 'problems') {
    const events = new PassThrough();
    const latest = {};
    const stop = feedPage(deck, [language], '', { send: (text) => events.write(`${text}\n`), fail: expect.fail });
    for await (const line of createInterface(events)) {
      const message = JSON.parse(line);
      latest[message.kind] = message;
      if (isLast(message)) break;
    }
    stop();
    return latest;
  }

  return {
    ask,
    sent,
    look: async (id, lang = 'en', of = 'face') =>
      JSON.parse((await ask(`/look?lang=${lang}&of=${of}&id=${id}`)).body).look,
    problems: async (language) => (await sent(language)).problems.problems,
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
  const { sent, look, save } = await live(smallDeck());
  const state = async () =>
    Promise.all((await sent()).deck.cards.map(async ({ id, stamp }) => [stamp, await look(id)]));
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

test('an outline is followed as it comes, changes and breaks', async () => {
  const folder = makeDeck({
    'cards.yaml': 'components: { tabs: { cards: [{ id: a }], shape: shapes/tab.svg, size: 40mm } }',
    'templates/cards/tabs.svg.hbs': '<svg/>',
  });
  const { sent, save, problems } = await live(folder);
  const shown = async () => JSON.stringify({ ...(await sent()).deck, revision: 0, cards: [] });
  expect(await problems()).toMatchObject([{ code: 'missing-file' }]);
  await save('shapes/tab.svg', '<svg><path d="M0 0H5V2H9V9H0Z"/></svg>');
  const before = await shown();
  await save('shapes/tab.svg', '<svg><path d="M0 0H3V2H9V9H0Z"/></svg>');
  expect([await problems(), (await shown()) === before]).toEqual([[], false]);
  await save('shapes/tab.svg', '<svg/>');
  expect(await problems()).toMatchObject([{ code: 'bad-outline' }]);
});

test('the watcher tells of a folder that is replaced, and not of output, .git, node_modules or dist', async () => {
  const folder = makeDeck({ 'axe.png': await png('red'), 'output/old.txt': '' });
  const { sent, save, problems } = await live(folder);
  const before = (await sent()).deck.revision;
  for (const name of ['output', '.git', 'node_modules', 'dist']) await save(`${name}/a.png`, 'x');
  expect((await sent()).deck.revision).toBe(before);
  rmSync(folder, { recursive: true });
  const patiently = { timeout: 9000, interval: 20 };
  await expect.poll(problems, patiently).toContainEqual(expect.objectContaining({ isBlocking: true }));
  mkdirSync(folder);
  writeFileSync(join(folder, 'cards.yaml'), CARDS);
  await expect.poll(async () => (await sent()).deck.cards.length, patiently).toBe(3);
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

const BOOKS = {
  'cards.yaml': CARDS,
  [TEMPLATE]: FACE.replace('</svg>', '<icon name="mark" size="9"/><circle r="21"/></svg>'),
  'templates/icons/mark.svg': ICON,
  'templates/charts/odds.svg.hbs': '<svg viewBox="0 0 100 100"><circle r="21"/></svg>',
  'rulebook.md': '# Rules\n\n{{card "axe"}}\n\n{{chart "odds"}}\n',
};

test.each([
  [TEMPLATE, 'r="21"', 'r="21', ['sheets', 'rulebook'], ['charts']],
  [TEMPLATE, '{{cost}}', '{{#if cost}}', ['sheets', 'rulebook'], []],
  ['templates/icons/mark.svg', '/></svg>', '', ['sheets', 'rulebook'], ['charts']],
  ['templates/charts/odds.svg.hbs', 'r="21"', 'r="21', ['charts', 'rulebook'], ['sheets']],
  ['rulebook.md', '"odds"}}', '"odds"', ['rulebook'], ['sheets', 'charts']],
])('while %s has %j as %j, the last good pages stay and are not downloaded', async (path, good, bad, broken, sound) => {
  const { ask, look, save, sent } = await live(makeDeck(BOOKS));
  const pagesOf = async (of) => [await look('1', 'en', of), (await ask(`/document?lang=en&of=${of}`)).body];
  const before = await Promise.all(broken.map(pagesOf));
  await sent('en', ({ isChecked }) => isChecked);
  // Nothing is drawn of the first, so it is not known to be broken when the second comes.
  for (const end of ['', ' ']) {
    await save(path, BOOKS[path].replace(good, bad) + end);
    await sent();
  }
  expect(await Promise.all(broken.map(pagesOf))).toEqual(before);
  expect((await sent()).problems.problems).toContainEqual(expect.objectContaining({ file: path, isBlocking: true }));
  for (const of of broken) await expect(ask(`/download.pdf?lang=en&of=${of}`)).rejects.toMatchObject({ status: 409 });
  for (const of of sound) expect((await ask(`/download.pdf?lang=en&of=${of}`)).type).toBe('application/pdf');
  await save(path, BOOKS[path]);
  for (const of of broken) expect((await ask(`/download.pdf?lang=en&of=${of}`)).type).toBe('application/pdf');
});

test('a folder that is renamed is told of in plain words, and followed again when it is back', async () => {
  const folder = join(makeDeck({ 'game/cards.yaml': CARDS }), 'game');
  const { problems } = await live(folder);
  renameSync(folder, `${folder}-2`);
  const message = `the folder ${folder} has been renamed, moved or deleted`;
  await soon(problems).toMatchObject([{ code: 'unreadable-file', message }]);
  renameSync(`${folder}-2`, folder);
  await soon(problems).toEqual([]);
});

test('the background finds what check finds, and a badge lasts until its card is drawn again', async () => {
  const long = CARDS.replace('Warm.', 'Warm and long. '.repeat(20));
  const folder = smallDeck({ 'cards.yaml': long, 'templates/charts/odds.svg.hbs': '<svg><blob/></svg>' });
  const { sent, look, save, problems, ask } = await live(folder);
  await sent('en', ({ isChecked }) => isChecked);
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
  const { ask, look, save } = await live(folder, { paper: 'letter' });
  await look('1', 'en', 'rulebook');
  await save('cards.yaml', readFileSync(join(folder, 'cards.yaml'), 'utf8').replace('title: ', 'title: New '));
  await scrollwork('build', folder, '--paper', 'letter');
  for (const [of, name] of Object.entries({ sheets: 'cards', charts: 'charts', rulebook: 'rulebook' })) {
    const { body } = await ask(`/download.pdf?lang=en&of=${of}`);
    expect(body.equals(readFileSync(join(folder, `output/en/${name}-letter.pdf`))), of).toBe(true);
  }
});

test("each component's sheets are the bytes that build writes, on its own paper and with those that share them", async () => {
  const game = GAME.replace('20mm', '20mm\n    print: { paper: letter }').replace(
    '40mm',
    '40mm\n    print: { with: coins }',
  );
  const folder = makeDeck(
    gameFiles({ 'cards.yaml': game, 'templates/cards/coins.svg.hbs': side('red', '{{@serial}}') }),
  );
  const { ask } = await live(folder);
  await scrollwork('build', folder);
  for (const [component, name] of Object.entries({ '': 'cards-a4', tiles: 'coins-letter', dividers: 'dividers-a4' })) {
    const { body, headers } = await ask(`/download.pdf?lang=en&of=sheets&component=${component}`);
    expect(headers['Content-Disposition']).toContain(`en-${name}.pdf`);
    expect(body.equals(readFileSync(join(folder, `output/en/${name}.pdf`))), name).toBe(true);
  }
  await expect(ask('/document?lang=en&of=sheets&component=dice')).rejects.toMatchObject({ status: 404 });
});

test('a late tile of a board that is leafed to has its part of the board', async () => {
  const cards = 'components:\n  board: { cards: [{ name: Bay }], size: 400mm }\n';
  const { ask } = await live(makeDeck({ 'cards.yaml': cards, 'templates/cards/board.svg.hbs': side('#00ff00') }));
  const page = 'lang=en&of=sheets&component=board&id=4';
  const { look } = JSON.parse((await ask(`/look?${page}`)).body);
  const { channels } = await sharp((await ask(`/thumbnail.jpg?${page}&size=100&look=${look}`)).body).stats();
  expect(channels[1].mean - channels[0].mean).toBeGreaterThan(80);
});

test('--component shows only those pieces, and all of them once it is gone', async () => {
  const folder = makeDeck(gameFiles());
  await expect(live(folder, { component: ['event'] })).rejects.toThrow('there is no component "event"');
  const { sent, save } = await live(folder, { component: ['events'] });
  expect((await sent()).deck.order).toEqual(['storm', 'calm']);
  await save('cards.yaml', GAME.replace('events:', 'omens:'));
  expect((await sent()).deck.order).toHaveLength(8);
});

test('a sheet that is leafed to is the sheet that is printed, with the copies that run on to it', async () => {
  const cards = `print: { backs: separate, low-ink: true }\n${CARDS.replace('cost: 2', 'cost: 2\n    count: 12')}`;
  const { sent, look, ask } = await live(smallDeck({ 'cards.yaml': cards }));
  expect((await sent()).deck.facts.documents).toEqual(['sheets', 'backs']);
  expect(JSON.parse((await ask('/document?lang=en&of=sheets')).body).pages).toHaveLength(2);
  const { pixels, width, height } = await renderPdfPage((await ask('/download.pdf?lang=en&of=sheets')).body, 2, 150);
  const { body } = await ask(
    `/thumbnail.jpg?lang=en&of=sheets&id=2&size=${height}&look=${await look('2', 'en', 'sheets')}`,
  );
  // Two renderers smooth edges differently, so they are compared in squares of 2 mm.
  const coarse = (picture) => picture.removeAlpha().resize(105, 148, { fit: 'fill' }).raw().toBuffer();
  const [shown, printed] = await Promise.all(
    [sharp(body), sharp(pixels, { raw: { width, height, channels: 4 } })].map(coarse),
  );
  expect(shown.reduce((most, level, at) => Math.max(most, Math.abs(level - printed[at])), 0)).toBeLessThan(40);
});

test('memory does not grow with each save', async () => {
  setFlagsFromString('--expose-gc');
  const BULK = 2_000_000;
  const { look, save } = await live(smallDeck());
  async function memoryAfter(costs) {
    for (const cost of costs) {
      await save('cards.yaml', `${CARDS.replace('cost: 3', `cost: ${cost}`)}# ${'x'.repeat(BULK)}\n`);
      await look('axe');
    }
    await new Promise(setImmediate);
    runInNewContext('gc')();
    // Buffers are freed some time after a collection, so they are left out.
    const { heapUsed, external, arrayBuffers } = process.memoryUsage();
    return heapUsed + external - arrayBuffers;
  }
  const before = await memoryAfter([10, 11]);
  const growth = (await memoryAfter(Array.from({ length: 12 }, (_, n) => 12 + n))) - before;
  expect(growth).toBeLessThan(5 * BULK);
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
