import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CARDS, choice, smallDeck, textOf } from '../preview/support.ts';
import { git, swatch } from '../proofing/versions.ts';
import { diagnosticsOf, edit, makeDeck, scrollwork } from '../support/deck.ts';
import { axeFaults, describeStudio, fileIn, openBackend, soon } from './support.ts';

const TEMPLATE = 'templates/cards/default.svg.hbs';
const GERMAN = 'msgid ""\nmsgstr ""\n\nmsgctxt "card.axe.name"\nmsgid "Axe"\nmsgstr "Beil"\n';
const LONG = 'Warm and long. '.repeat(20);
const game = (files = {}) => smallDeck({ 'rulebook.md': '# Rules\n\nPlay.\n', 'locales/de.po': GERMAN, ...files });

const statesIn = async (call, lang = 'en') =>
  (await call('review.signOffs', { lang })).items.map(({ id, state, by }) => [id, state, by].join(' ').trim());

const wordsIn = ({ fields }) =>
  fields.map(({ field, words }) => [field, ...words.map(({ kind, text }) => `${kind} ${text}`)]);

test('a sign-off writes the file that approve writes, keeps each name, and is undone', async () => {
  const [folder, other] = [game(), game()];
  const { call } = await openBackend(folder);
  for (const [args, flags] of [
    [{ lang: 'en', only: ['axe'], by: ' Ann:\n#1 ' }, ['--only', 'axe', '--by', 'Ann: #1']],
    [{ lang: 'en', only: ['axe', 'bow', 'cape', 'rulebook'], by: '007' }, ['--by', '007']],
    [{ lang: 'de', only: ['bow', 'rulebook'], by: '' }, ['--lang', 'de', '--only', 'bow,rulebook']],
  ]) {
    await call('review.approve', args);
    await scrollwork('approve', other, ...flags);
    expect(fileIn(folder, 'approvals.yaml')).toBe(readFileSync(join(other, 'approvals.yaml'), 'utf8'));
  }
  expect(await statesIn(call)).toEqual([
    'axe approved Ann: #1',
    'bow approved 007',
    'cape approved 007',
    'rulebook approved 007',
  ]);
  expect(await statesIn(call, 'de')).toEqual(['axe open', 'bow approved', 'cape open', 'rulebook approved']);
  expect((await scrollwork('check', folder, '--approved')).status).toBe(0);
  for (const _ of [1, 2, 3]) await call('undo');
  expect(fileIn(folder, 'approvals.yaml')).toBeUndefined();
});

test('the notes are those of check', async () => {
  const folder = makeDeck({ 'cards.yaml': 'cards: cards.csv\n', 'cards.csv': 'Title,Artist,Rules\nAxe,Ann,Chop.\n' });
  const { notes } = JSON.parse((await scrollwork('check', folder, '--json')).stdout);
  expect(notes.length).toBeGreaterThan(0);
  expect(await (await openBackend(folder)).call('review.notes', {})).toEqual(notes);
});

test('a change reopens just what it touches, and a new sign-off takes the new name', async () => {
  const folder = game();
  await scrollwork('approve', folder, '--by', 'Ann');
  const { call } = await openBackend(folder);
  writeFileSync(join(folder, 'cards.yaml'), CARDS.replace('cost: 2', 'cost: 7').replace('id: cape', 'id: coat'));
  edit(folder, 'rulebook.md', 'Play.', 'Win.');
  const reopened = ['axe approved Ann', 'bow reopened Ann', 'coat open', 'cape reopened', 'rulebook reopened Ann'];
  expect(await statesIn(call)).toEqual(reopened);
  await call('review.approve', { lang: 'en', only: ['axe', 'bow', 'cape', 'rulebook'] });
  expect(await statesIn(call)).toEqual(['axe approved Ann', 'bow approved', 'coat open', 'rulebook approved']);
});

test('what is not signed off is counted only in the languages in which sign-off has begun', async () => {
  const folder = game();
  const { call } = await openBackend(folder);
  expect(await call('review.unsigned', { lang: 'all' })).toEqual([]);
  await call('review.approve', { lang: 'de', only: ['axe', 'bow', 'cape', 'rulebook'] });
  expect(await call('review.unsigned', { lang: 'all' })).toEqual([]);
  // The rulebook lists the card too.
  writeFileSync(join(folder, 'cards.yaml'), CARDS.replace('cost: 2', 'cost: 7'));
  expect(await call('review.unsigned', { lang: 'all' })).toEqual([{ lang: 'de', count: 2 }]);
  expect(await call('review.unsigned', { lang: 'en' })).toEqual([]);
});

test('a card with an error is not signed off, and broken approvals are not written over', async () => {
  const folder = game({ 'cards.yaml': CARDS.replace('Warm.', LONG) });
  const { call } = await openBackend(folder);
  await expect(call('review.approve', { lang: 'en', only: ['axe', 'cape'] })).rejects.toMatchObject({
    message: 'nothing was signed off, because of 1 error',
    hint: expect.stringMatching(/^cards.yaml:23: .*does not fit/),
  });
  expect(fileIn(folder, 'approvals.yaml')).toBeUndefined();
  writeFileSync(join(folder, 'approvals.yaml'), '<<<<<<< ours\n');
  for (const name of ['review.signOffs', 'review.approve'])
    await expect(call(name, { lang: 'en', only: ['axe'] })).rejects.toMatchObject({
      hint: 'approvals.yaml:1: a merge left a conflict here',
    });
});

test('the version that was signed off is found in git, behind later commits and sign-offs', async () => {
  const folder = join(makeDeck(), 'game');
  cpSync(game(), folder, { recursive: true });
  git(join(folder, '..'), 'init', '-q');
  const commit = () => git(folder, 'add', '.') + git(folder, 'commit', '-qm', 'Save');
  await scrollwork('approve', folder);
  commit();
  edit(folder, 'cards.yaml', 'Chop.', 'Chop wood.');
  for (const cost of [1, 2, 3]) {
    edit(folder, 'cards.yaml', `cost: ${cost}\n    colour: blue`, `cost: ${cost + 1}\n    colour: blue`);
    await scrollwork('approve', folder, '--only', 'cape');
    commit();
  }
  const { call } = await openBackend(folder);
  const { change } = await call('review.card', { lang: 'en', id: 'axe' });
  expect(wordsIn(change)).toEqual([['text', 'same Chop', 'added  wood', 'same .']]);
  const [{ before, after, areas }] = change.sides;
  expect(before.bytes).not.toEqual(after.bytes);
  expect(areas.map(({ y }) => y > 18 && y < 25)).toEqual([true]);
});

test('with no git, it is known if the studio saw it, but not a picture that was saved over', async () => {
  const face =
    '<svg viewBox="0 0 63.5 88.9"><image href="{{id}}.png" width="9" height="9"/><text y="20">{{cost}}</text></svg>';
  const pictures = Object.fromEntries(
    await Promise.all(['axe', 'bow', 'cape'].map(async (id) => [`${id}.png`, await swatch('red')])),
  );
  const folder = smallDeck({ [TEMPLATE]: face, ...pictures });
  await scrollwork('approve', folder);
  const { call } = await openBackend(folder);
  await statesIn(call);
  edit(folder, 'cards.yaml', 'cost: 3', 'cost: 4');
  writeFileSync(join(folder, 'bow.png'), await swatch('blue'));
  const changeOf = async (id, from = call) => (await from('review.card', { lang: 'en', id })).change;
  expect(wordsIn(await changeOf('axe'))).toEqual([['cost', 'removed 3', 'added 4']]);
  expect((await changeOf('axe')).sides[0].before).toBeDefined();
  expect((await changeOf('bow'))?.sides[0].before).toBeUndefined();
  expect(await changeOf('axe', (await openBackend(folder)).call)).toBeUndefined();
});

test("changes, a printer's checks and the proof are those of the commands", async () => {
  const [old, folder] = [
    game(),
    game({ 'cards.yaml': CARDS.replace('Chop.', 'Hew.').replace('id: cape', 'id: coat') }),
  ];
  const { call } = await openBackend(folder);
  const { items, files } = await call('review.changes', { lang: 'en', old });
  expect(items.map(({ id, state }) => `${state} ${id}`)).toEqual([
    'added coat',
    'changed axe',
    'removed cape',
    'changed rulebook',
  ]);
  expect(files).toEqual(['cards.yaml']);
  const [gone] = (await call('review.card', { lang: 'de', id: 'cape', old })).change.sides;
  expect([gone.before.component.name, gone.after]).toEqual(['cards', undefined]);
  await expect(call('review.changes', { lang: 'en', old: 'v9' })).rejects.toThrow('neither a deck nor a git revision');

  edit(folder, TEMPLATE, 'x="5" y="5"', 'x="1" y="1"');
  const codes = (all) => all.map(({ code, file, line }) => `${code} ${file}:${line}`);
  const found = codes((await call('review.printer', { lang: 'all', target: 'mpc' })).problems);
  expect(found).toEqual(codes(await diagnosticsOf(folder, '--lang', 'all', '--target', 'mpc')));
  expect(found.length).toBeGreaterThan((await diagnosticsOf(folder, '--lang', 'all')).length);

  const { name, bytes } = await call('review.proof', { lang: 'de' });
  expect([name, existsSync(join(folder, 'output'))]).toEqual(['de-proof-a4.pdf', false]);
  await scrollwork('proof', folder, '--lang', 'de');
  expect(readFileSync(join(folder, 'output/de/proof-a4.pdf')).equals(bytes)).toBe(true);
});

describeStudio('the review', ({ open }) => {
  test('lists what check finds in every language, and signs off by keyboard', async () => {
    const folder = game({ 'cards.yaml': CARDS.replace('Warm.', LONG) });
    const { page } = await open(folder, 'screen=review');
    const expected = (await diagnosticsOf(folder, '--lang', 'all')).map(({ file, line }) => `${file}:${line}`);
    const places = () => page.locator('.finding .place').allInnerTexts();
    expect(expected).toHaveLength(2);
    await soon(places).toEqual(expected);
    expect(await axeFaults(page)).toEqual([]);
    await page.click('text=Go to the translation');
    await soon(() => page.url()).toMatch(/screen=translate.*string=/);
    await page.goBack();
    await page.selectOption(choice('Language'), 'en');
    await soon(places).toEqual(['cards.yaml:23']);
    await page.click('text=Go to the cell');
    await soon(() => textOf(page, '[role=gridcell][aria-selected=true]')).toContain('Warm and long.');
    await page.goBack();
    await page.click('text=Go to the layer');
    await soon(() => textOf(page, '[role=treeitem][aria-selected=true]')).toMatch(/text/i);
    await page.goBack();

    writeFileSync(join(folder, 'cards.yaml'), CARDS);
    await soon(() => textOf(page, 'main')).toContain('No finding matches');
    await page.selectOption(choice('Language'), '');
    await page.getByRole('button', { name: 'Sign-off' }).click();
    await page.getByLabel('Your name').fill('Ann');
    await page.locator('.review-list [aria-current=true]').press('Home');
    for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await soon(() => textOf(page, '.review-head h2')).toBe('Bow');
    await soon(() => fileIn(folder, 'approvals.yaml') ?? '').toMatch(/cards:\n +axe: .* by: Ann }\n$/);
    await page.getByLabel('Select all').check();
    await page.click('text=Sign off the 3 selected');
    await page.getByText('4 of 4 signed off').waitFor();
    expect((await scrollwork('check', folder, '--approved')).status).toBe(0);

    edit(folder, 'cards.yaml', 'cost: 2', 'cost: 9');
    await soon(() => page.locator('.review-fields :is(dt, del, ins)').allInnerTexts()).toEqual(['cost', '2', '9']);
    expect(await page.locator('.review-sides img').count()).toBe(2);
    expect(await axeFaults(page)).toEqual([]);
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('text=Download the proof')]);
    expect(download.suggestedFilename()).toBe('en-proof-a4.pdf');
  });

  test('keeps the printer, proofs the language that is listed, and is led to from Print by a changed card', async () => {
    const folder = game();
    await scrollwork('approve', folder);
    edit(folder, 'cards.yaml', 'cost: 2', 'cost: 9');
    const { page } = await open(folder, 'screen=review');
    await page.selectOption(choice('Printer to check for'), 'press');
    await page.selectOption(choice('Language'), 'de');
    await page.getByRole('button', { name: 'Download the proof in German' }).waitFor();
    await page.getByRole('button', { name: 'Print', exact: true }).click();
    await page.getByRole('button', { name: 'A print shop' }).click();
    await page.getByText('2 items are not signed off in English.').waitFor();
    await page.getByRole('button', { name: 'Go to sign-off' }).click();
    await soon(() => textOf(page, '.review-head h2')).toBe('Bow');
    await page.getByRole('button', { name: /^Findings/ }).click();
    expect(await page.inputValue(choice('Printer to check for'))).toBe('press');
  });
});
