import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../src/engine/commands/check.ts';
import { init } from '../../src/engine/commands/init.ts';
import { Draft } from '../../src/engine/edit/draft.ts';
import { memoryDeck } from '../support/deck.ts';
import { namesIn, readBytes, testHost } from '../support/host.ts';
import { editDeck } from './support.ts';

const ENCODERS = {
  'utf-8': (text) => Buffer.from(text),
  'utf-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'utf-16le': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'utf-16be': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'windows-1252': (text) => Buffer.from(text, 'latin1'),
};

test('a splice changes only its own bytes, whatever the encoding and the line ends', () => {
  const word = fc.stringMatching(/^[a-zéü]{1,6}$/);
  const lines = fc.array(fc.tuple(word, fc.constantFrom('\n', '\r\n', '\r')), { minLength: 1 });
  fc.assert(
    fc.property(lines, fc.nat(), word, fc.constantFrom(...Object.values(ENCODERS)), (lines, pick, text, encode) => {
      const at = pick % lines.length;
      const draft = new Draft(testHost, memoryDeck({ 'a.txt': encode(`é ${lines.flat().join('')}`) }));
      const read = draft.text('a.txt', { encoding: 'windows-1252' }).split('\n');
      const start = at === 0 ? 2 : read.slice(0, at).join('\n').length + 1;
      draft.splice('a.txt', [{ start, end: start + lines[at][0].length, text }]);
      const expected = lines.with(at, [text, lines[at][1]]);
      expect(Buffer.from(draft.bytes('a.txt'))).toEqual(encode(`é ${expected.flat().join('')}`));
    }),
  );
});

test('a new line ends as most of the others do', async () => {
  const folder = memoryDeck({ 'a.txt': 'a\r\nb\nc\r\n' });
  await editDeck(folder, (draft) => draft.setText('a.txt', 'a\nb\nc\nd\n'));
  expect(readBytes(`${folder}/a.txt`).toString()).toBe('a\r\nb\nc\r\nd\r\n');
});

test('a code page gets the letters that it has, and refuses others by name', () => {
  const draft = new Draft(testHost, memoryDeck({ 'a.csv': Buffer.from([0x8c, 0x95, 0x0a]) }));
  expect(draft.text('a.csv', { encoding: 'shift_jis' })).toBe('剣\n');
  draft.setText('a.csv', '剣の\n');
  expect([...draft.bytes('a.csv')]).toEqual([0x8c, 0x95, 0x82, 0xcc, 0x0a]);
  expect(() => draft.setText('a.csv', 'ß')).toThrow('a.csv is in shift_jis, which has no "ß"');
});

test('a command writes into a draft and reads from it, and the folder stays as it was', async () => {
  const folder = memoryDeck();
  const draft = new Draft(testHost, folder);
  init(draft.host, { folder });
  expect((await check(draft.host, { deck: folder })).ok).toBe(true);
  draft.remove('rules.yaml');
  expect((await check(draft.host, { deck: folder })).diagnostics[0].code).toBe('missing-file');
  expect(draft.changes().map(({ path }) => path)).toContain('templates/cards/default.svg.hbs');
  expect(namesIn(folder)).toEqual([]);
});

test('nothing outside the folder can be changed', () => {
  const draft = new Draft(testHost, memoryDeck());
  for (const path of ['../x', '/etc/x', 'a/../../x', '.'])
    expect(() => draft.write(path, 'x')).toThrow("outside the game's folder");
});
