import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { copyExpansion, diagnosticsOf, edit, memoryDeck, scrollwork } from '../support/deck.ts';
import { copy, readBytes, readText, rename, writeFile } from '../support/host.ts';
import { readPdf } from '../support/pdf.ts';
import { diffOf, git, skirmishDeck, swatch } from './versions.ts';

const BOOKS = {
  'rulebook.md': '# Rules\n\nA wall costs {{cards.wall.cost}}.\n',
  'templates/charts/odds.svg.hbs':
    '<svg xmlns="http://www.w3.org/2000/svg"><textbox width="90">Even odds</textbox></svg>',
};

const approvalsOf = (deck) => readText(join(deck, 'approvals.yaml'));

async function openIn(deck, ...flags) {
  const open = (await diagnosticsOf(deck, '--approved', ...flags)).filter(({ severity }) => severity === 'error');
  return open.map(({ card, message }) => card ?? message);
}

async function approved(more) {
  const deck = await skirmishDeck(more);
  expect(await scrollwork('approve', deck)).toMatchObject({ status: 0, stderr: '' });
  return deck;
}

describe('check --approved', () => {
  it('fails until everything is signed off', async () => {
    const deck = await skirmishDeck(BOOKS);
    expect(await openIn(deck)).toEqual([
      'the charts are not signed off in en',
      'the rulebook is not signed off in en',
      'archer',
      'knight',
      'wall',
    ]);
    expect((await scrollwork('approve', deck, '--only', 'knight,charts')).stdout).toBe(
      'en: signed off 1 card and the charts\n',
    );
    expect((await openIn(deck)).sort()).toEqual(['archer', 'the rulebook is not signed off in en', 'wall']);
    expect((await scrollwork('check', deck, '--approved')).status).toBe(1);
    await scrollwork('approve', deck);
    expect((await scrollwork('check', deck, '--approved', '--strict', '--paper', 'letter')).status).toBe(0);
  });

  it.each([
    ['its text', (deck) => edit(deck, 'cards.yaml', 'afar', 'far'), ['archer']],
    ['its count', (deck) => edit(deck, 'cards.yaml', 'count: 2', 'count: 1'), ['archer']],
    ['its picture', async (deck) => writeFile(join(deck, 'wall.png'), await swatch('red')), ['wall']],
    [
      'its back',
      (deck) => edit(deck, 'templates/backs/stone.svg.hbs', '<textbox', '<textbox fill="#000001"'),
      ['wall'],
    ],
    ['its removal', (deck) => edit(deck, 'cards.yaml', '- { id: knight', '# { id: knight'), ['knight']],
    [
      'a value in the rulebook',
      (deck) => edit(deck, 'cards.yaml', 'cost: 1', 'cost: 4'),
      ['wall', 'the rulebook changed after sign-off in en'],
    ],
    [
      'a chart',
      (deck) => edit(deck, 'templates/charts/odds.svg.hbs', 'Even', 'Long'),
      ['the charts changed after sign-off in en'],
    ],
    [
      'what does not print',
      (deck) => {
        edit(deck, 'cards.yaml', 'first draft', 'final');
        edit(deck, 'cards.yaml', 'wall.png', 'stones.png');
        rename(join(deck, 'wall.png'), join(deck, 'stones.png'));
      },
      [],
    ],
  ])('after a change to %s, reopens that alone', async (_, change, open) => {
    // The built-in cover would show the cards.
    const deck = await approved({
      ...BOOKS,
      'templates/rulebook/cover.svg.hbs': '<svg xmlns="http://www.w3.org/2000/svg"/>',
    });
    await change(deck);
    expect((await openIn(deck)).sort()).toEqual(open.sort());
    await scrollwork('approve', deck);
    expect(await openIn(deck)).toEqual([]);
  });

  it('keeps each language apart', async () => {
    const deck = await approved();
    await scrollwork('translate', 'de', deck);
    expect(await openIn(deck, '--lang', 'all')).toEqual(['archer', 'knight', 'wall']);
    expect((await scrollwork('check', deck, '--approved')).stderr).toContain('This leaves out de');
    await scrollwork('approve', deck, '--lang', 'de');
    edit(deck, 'locales/de.po', 'msgstr ""', 'msgstr "Ritter"', 'msgid "Knight"');
    expect([await openIn(deck), await openIn(deck, '--lang', 'de')]).toEqual([[], ['knight']]);
  });

  it('reopens no card of the built-in face when cards are moved or added', async () => {
    const rows = ['a,A,spell', 'b,B,unit', 'c,C,land'];
    const deck = memoryDeck({ 'cards.yaml': 'cards: cards.csv\n', 'cards.csv': ['id,name,type', ...rows].join('\n') });
    await scrollwork('approve', deck);
    writeFile(join(deck, 'cards.csv'), ['id,name,type', ...rows.toReversed(), 'd,D,relic'].join('\n'));
    expect(await openIn(deck)).toEqual(['d']);
  });
});

describe('approvals.yaml', () => {
  it('changes by one line for one card, and holds in another folder', async () => {
    const deck = await approved();
    const before = approvalsOf(deck).split('\n');
    edit(deck, 'cards.yaml', 'afar', 'far');
    await scrollwork('approve', deck);
    expect(
      approvalsOf(deck)
        .split('\n')
        .filter((line) => !before.includes(line)),
    ).toEqual([expect.stringMatching(/^ {6}archer: { face: \S+, back: \S+, count: 2 }$/)]);
    const elsewhere = memoryDeck();
    copy(deck, elsewhere);
    expect(await openIn(elsewhere)).toEqual([]);
  });

  it('still holds as it was written in format 1', async () => {
    const deck = memoryDeck({
      'cards.yaml': 'cards: [{ id: "007", name: Ace }]\n',
      'templates/cards/default.svg.hbs':
        '<svg xmlns="http://www.w3.org/2000/svg"><circle r="9" opacity="0.5" stroke="red"/><textbox width="50">{{name}}</textbox></svg>',
      'approvals.yaml': 'format: 1\nlanguages:\n  en:\n    cards:\n      "007": { face: 90e470a576637d43, count: 1 }\n',
    });
    expect(await openIn(deck)).toEqual([]);
  });

  it.each([
    ['newer-format', 'format: 2\n'],
    ['syntax', '<<<<<<< HEAD\nformat: 1\n=======\nformat: 1\n>>>>>>> other\n'],
    ['unknown-setting', 'langauges: {}\n'],
  ])('is not overwritten when it has the error %s', async (code, text) => {
    const deck = await skirmishDeck({ 'approvals.yaml': text });
    const { status, stderr } = await scrollwork('approve', deck);
    expect([status, approvalsOf(deck)]).toEqual([1, text]);
    expect(stderr).toContain(`error[${code}]`);
  });

  it('is never shared by two decks of one folder, and its hints name the deck', async () => {
    const folder = memoryDeck({ 'a.csv': 'id,name\nace,Ace\n', 'b.csv': 'id,name\ntwo,Two\n' });
    const [a, b] = ['a.csv', 'b.csv'].map((name) => join(folder, name));
    expect((await scrollwork('check', a, '--approved')).stderr).toContain(`run: scrollwork approve ${a}\n`);
    await scrollwork('approve', a);
    expect((await scrollwork('approve', b)).stderr).toContain('error[other-deck]');
    rename(a, b);
    expect((await scrollwork('check', b, '--approved')).status).toBe(0);
  });

  it('takes no deck with errors and no unknown card, and says when ids are only derived', async () => {
    const deck = await approved();
    const before = approvalsOf(deck);
    expect((await scrollwork('approve', deck, '--only', 'knigt')).stderr).toContain('did you mean "knight"?');
    edit(deck, 'cards.yaml', 'afar', 'afar '.repeat(200));
    expect([(await scrollwork('approve', deck)).status, approvalsOf(deck)]).toEqual([1, before]);
    expect((await scrollwork('approve', memoryDeck({ 'cards.yaml': 'cards: [{ name: Ace }]\n' }))).stderr).toContain(
      'warning[derived-id]',
    );
  });
});

it('in the expansion, a new cost is the change of one card to diff, errata and sign-off alike', {
  tags: 'long',
}, async () => {
  const deck = copyExpansion();
  // Diff, errata and sign-off each set the books twice, so these are short ones that quote the cost.
  writeFile(join(deck, 'rulebook.md'), 'The guard costs {{cards.varangian-guard.cost}}.');
  edit(deck, 'cards.yaml', /^charts: .*/m.exec(readText(join(deck, 'cards.yaml')))[0], 'charts: [payment]');
  await scrollwork('approve', deck);
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'First'],
  ])
    git(deck, ...args);
  edit(deck, 'cards.yaml', 'cost: 60', 'cost: 70', 'id: varangian-guard');
  expect(await diffOf('HEAD', deck)).toMatchObject({ added: [], removed: [], changed: [{ id: 'varangian-guard' }] });
  const { files } = JSON.parse((await scrollwork('build', deck, '--since', 'HEAD', '--json')).stdout);
  expect(files).toMatchObject([{ cards: 1, pages: 3 }]);
  expect((await readPdf(readBytes(files[0].path))).pages[0].text).toContain('Varangian Guard');
  expect((await diagnosticsOf(deck, '--approved')).flatMap(({ card }) => card ?? [])).toEqual(['varangian-guard']);
});
