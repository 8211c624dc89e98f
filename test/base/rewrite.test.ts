import { execFile } from 'node:child_process';
import fs, {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, describe, expect, inject, test, vi } from 'vitest';
import { DeckFiles } from '../../src/engine/base/files.ts';
import { saveAll, sharedFileOf } from '../../src/engine/base/shared-file.ts';
import { nodeHost } from '../../src/hosts/node/index.ts';
import { CARDS, entryOf, GERMAN, poText, translatedDeck } from '../support/catalogue.ts';
import { diagnosticsOf, edit, makeDeck, scrollwork } from '../support/deck.ts';

const textOf = (...path) => readFileSync(join(...path), 'utf8');
const STORM = 'key,source,translation\ncard.storm.name,Storm,Sturm\n';
const importStorm = (deck, ...flags) => scrollwork('translate', 'de', deck, '--import', join(deck, 'a.csv'), ...flags);

describe('runs at the same time', () => {
  const IDS = ['a', 'b', 'c', 'd'];
  const cards = `id,name\n${IDS.map((id) => `${id},Card ${id}\n`).join('')}`;

  /** Each process stops before it first writes until all have come that far, so all of them have read the same file. */
  const GATE = `const fs = require('node:fs');
    const { mkdtempSync } = fs;
    fs.mkdtempSync = (...args) => {
      fs.writeFileSync('gate/' + process.pid, '');
      for (const end = Date.now() + 30000; fs.readdirSync('gate').length <= ${IDS.length} && Date.now() < end; )
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      return mkdtempSync(...args);
    };
    require('node:module').syncBuiltinESMExports();`;

  async function together(files, argsFor) {
    const cwd = makeDeck({ 'cards.csv': cards, 'gate/gate.cjs': GATE, ...files });
    const start = ['--require', './gate/gate.cjs', inject('cli')];
    await Promise.all(IDS.map((id) => promisify(execFile)(process.execPath, [...start, ...argsFor(id)], { cwd })));
    expect(readdirSync(join(cwd, 'gate'))).toHaveLength(IDS.length + 1);
    return cwd;
  }

  test('of translate --import are all kept', async () => {
    const files = IDS.map((id) => [`${id}.csv`, `key,source,translation\ncard.${id}.name,Card ${id},Karte ${id}`]);
    const deck = await together(Object.fromEntries(files), (id) => [
      'translate',
      'de',
      'cards.csv',
      '--import',
      `${id}.csv`,
    ]);
    expect(IDS.map((id) => entryOf(deck, `card.${id}.name`).translation)).toEqual(IDS.map((id) => `Karte ${id}`));
    expect(readdirSync(join(deck, 'locales'))).toEqual(['de.po']);
  });

  test('of approve are all kept', async () => {
    const deck = await together({}, (id) => ['approve', 'cards.csv', '--only', id]);
    expect(await diagnosticsOf(join(deck, 'cards.csv'), '--approved')).toEqual([]);
  });

  test('never save in the same instant', () => {
    const deck = makeDeck({ a: 'old' });
    const rival = nodeHost.output(deck);
    expect(rival.claim()).toBeUndefined();
    const save = () => saveAll([[sharedFileOf(new DeckFiles(nodeHost, deck), 'a'), 'new']]);
    expect(save).toThrow(expect.objectContaining({ code: 'changed-meanwhile' }));
    expect(textOf(deck, 'a')).toBe('old');
    rival.discard();
    save();
    expect(textOf(deck, 'a')).toBe('new');
  });
});

describe('an edit that is saved during an import', () => {
  function beforeEachWrite(work) {
    const { mkdtempSync } = fs;
    let count = 0;
    vi.spyOn(fs, 'mkdtempSync').mockImplementation((...args) => {
      work(count++);
      return mkdtempSync(...args);
    });
    syncBuiltinESMExports();
  }
  afterEach(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });

  test('is kept', async () => {
    const deck = await translatedDeck({ 'a.csv': STORM }, makeDeck);
    beforeEachWrite((count) => count === 0 && edit(deck, 'locales/de.po', '"Pest"', '"Seuche"'));
    expect((await importStorm(deck)).status).toBe(0);
    expect(poText(deck)).toMatch(/"Seuche".*"Sturm"/s);
  });

  test('stops an import that has other words for the same string', async () => {
    const deck = await translatedDeck({ 'a.csv': STORM }, makeDeck);
    beforeEachWrite((count) => count === 0 && edit(deck, 'locales/de.po', 'msgstr ""', 'msgstr "Orkan"', '"Storm"'));
    expect(await importStorm(deck)).toMatchObject({ status: 1, stderr: expect.stringContaining('changed-meanwhile') });
    expect(entryOf(deck, 'card.storm.name').translation).toBe('Orkan');
  });
});

describe('a rewritten file', () => {
  const FILES = [
    ['locales/de.po', 'shared/german.po', importStorm, 'Sturm'],
    ['approvals.yaml', 'shared/signed.yml', (deck, ...flags) => scrollwork('approve', deck, ...flags), 'storm:'],
  ];
  async function linked(path, target) {
    const top = makeDeck({ 'deck/cards.yaml': CARDS, 'deck/locales/de.po': GERMAN, 'deck/a.csv': STORM });
    const deck = join(top, 'deck');
    await scrollwork('approve', deck, '--only', 'plague');
    mkdirSync(join(deck, target, '..'), { recursive: true });
    renameSync(join(deck, path), join(deck, target));
    symlinkSync(join(deck, target), join(deck, path));
    return deck;
  }

  test.each(FILES)('%s keeps its link and its mode', async (path, target, run, news) => {
    const deck = await linked(path, target);
    chmodSync(join(deck, target), 0o660);
    expect((await run(deck)).status).toBe(0);
    expect(textOf(deck, target)).toContain(news);
    expect([lstatSync(join(deck, path)).isSymbolicLink(), statSync(join(deck, path)).mode & 0o777]).toEqual([
      true,
      0o660,
    ]);
  });

  test.each(FILES)('%s is written outside the deck only within --root', async (path, target, run, news) => {
    const deck = await linked(path, `../${target}`);
    const before = textOf(deck, path);
    expect([(await run(deck)).status, textOf(deck, path)]).toEqual([1, before]);
    expect((await run(deck, '--root', join(deck, '..'))).status).toBe(0);
    expect(textOf(deck, '..', target)).toContain(news);
  });

  test.each(FILES)('%s is not written through a link to another kind of file', async (path, _target, run) => {
    const deck = await linked(path, 'hooks/pre-commit');
    const before = textOf(deck, path);
    expect([(await run(deck)).status, textOf(deck, path)]).toEqual([1, before]);
  });

  test.each([
    ['approvals.yaml', 'new.yaml', ['approve']],
    ['locales', '.', ['translate', 'de']],
    ['locales', 'new', ['translate', 'de']],
    ['de.csv', 'empty.csv', ['translate', 'de', '--export']],
    ['de.csv', 'new.csv', ['list', '--export']],
  ])('a link from %s to %s elsewhere leads nothing out of the deck', async (path, target, args) => {
    const [deck, elsewhere] = [makeDeck({ 'cards.yaml': CARDS }), makeDeck({ 'empty.csv': '' })];
    symlinkSync(join(elsewhere, target), join(deck, path));
    const { status } = await scrollwork(...args, ...(args.includes('--export') ? [join(deck, path)] : []), deck);
    expect([status, readdirSync(elsewhere), textOf(elsewhere, 'empty.csv')]).toEqual([1, ['empty.csv'], '']);
  });

  test('of approvals keeps its comments', async () => {
    const deck = makeDeck({ 'cards.yaml': 'cards: [{ id: m, name: M }, { id: n, name: N }, { id: o, name: O }]' });
    await scrollwork('approve', deck);
    const notes = {
      'format:': '# Second run\n',
      '  en:': '  # By Anna\n',
      '      m:': '      # Check red\n',
      '      o:': '      # Weak\n',
    };
    for (const [line, note] of Object.entries(notes)) edit(deck, 'approvals.yaml', line, note + line);
    edit(deck, 'approvals.yaml', ' }\n', ' } # On Monday\n', ' n:');
    writeFileSync(join(deck, 'approvals.yaml'), `${textOf(deck, 'approvals.yaml')}\n# The end\n`);
    const before = textOf(deck, 'approvals.yaml');
    await scrollwork('approve', deck);
    expect(textOf(deck, 'approvals.yaml')).toBe(before);
    edit(deck, 'cards.yaml', 'id: o', 'id: a');
    await scrollwork('approve', deck);
    expect(textOf(deck, 'approvals.yaml')).toMatch(
      /^# Written.*# Second run\nformat.*# By Anna\n {2}en:.* a: .*# Check red\n +m: .* n: {.*} # On Monday\n\n# The end\n# Weak\n$/s,
    );
  });

  test('of translations keeps comments of every kind', async () => {
    const lines = ['# Anna', '#. From the printer', '#: mail:1', '#, fuzzy'];
    const german = GERMAN.replace('# Ask', '#. Rhymes with bold\n#: page 4\n# Ask');
    const deck = await translatedDeck(
      { 'a.csv': STORM, 'locales/de.po': `${lines.join('\n')}\n${german}\n#. Last` },
      makeDeck,
    );
    await importStorm(deck);
    for (const line of [...lines, '#. Rhymes with bold', '#: page 4', '# Ask about gold.', '# Last'])
      expect(
        poText(deck)
          .split('\n')
          .filter((each) => each === line),
      ).toEqual([line]);
  });
});
