import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Problems } from '../../src/engine/base/problems.ts';
import { readSource } from '../../src/engine/commands/open/source.ts';
import { editTable } from '../../src/engine/edit/data/edit-table.ts';
import { rowRef } from '../../src/engine/edit/data/model.ts';
import { tablesOf } from '../../src/engine/edit/data/tables.ts';
import { Draft } from '../../src/engine/edit/draft.ts';
import { NO_CACHE } from '../../src/engine/model/read/project-cache.ts';
import { memoryDeck } from '../support/deck.ts';
import { readText, testHost, writeFile } from '../support/host.ts';
import { typedText } from './typed-text.ts';

async function open(path) {
  const source = await readSource(testHost, { deck: path }, new Problems());
  const project = { ...source, cache: NO_CACHE, icons: new Set() };
  const tables = tablesOf(project);
  const [{ table }] = tables;
  const edit = async (change) => {
    const draft = new Draft(testHost, source.files.folder);
    await editTable(draft, project, tables, { table: table.id, rowCount: table.rows.length, ...change });
    for (const { after } of draft.changes()) writeFile(path, after);
    return open(path);
  };
  return { table, edit, cards: source.game.cards, cells: table.rows.map(({ cells }) => cells), text: readText(path) };
}

/** Each value that may be changed stands between ‹ and ›, in the order of the cells. */
const FILES = {
  'cards.yaml': `# Arms
cards:
  - name: ‹Axe›   # first
    text: ‹>-
      Chop
      wood›
    note: ‹'it''s'›

  # Far
  - { name: ‹"Bow"›, text: ‹Shoot›, note: ‹3› }
  - name: ‹Club›
    text: ‹|
      Hit›
    note: ‹x›
title: Arms
`.replaceAll('\n', '\r\n'),
  'set.json':
    '[\n\t{"name": ‹"Axe"›, "text": ‹"Ch\\u00f6p"›, "note": ‹1›},\n\t{"name":‹"Bow"›,"text":‹"Shoot"›,"note":‹true›},\n\t{\n\t\t"name": ‹"Club"›,\n\t\t"text": ‹"Hit"›,\n\t\t"note": ‹"x"›\n\t}\n]',
  'tidy.csv': '\ufeffname,text,note\r\n‹Axe›,‹"Chop,\r\nhard"›,‹1›\r\n‹"Bow"›,‹"""Shoot"""›,‹›\r\n‹Club›,‹\'+1›,‹x›',
  'loose.csv':
    'Arms\n\nname; text; note\n‹Axe›; ‹"Chop; hard"›; ‹1›\n‹Bow›;‹a 5" bow›;‹x ›\n‹"Club" ›;‹"Hit" twice›;‹y›\n',
  'tabs.tsv': 'name\ttext\tnote\n‹Axe›\t‹›\t‹1›\n‹Bow›\t‹Shoot, far›\t‹›\n‹Club›\t‹Hit›\t‹x›\n',
};

const index = fc.nat(2);

describe.each(Object.entries(FILES))('%s', (name, marked) => {
  const plain = (text) => text.replace(/[‹›]/g, '');
  const fresh = () => open(join(memoryDeck({ [name]: plain(marked) }), name));
  const check = (...all) => fc.assert(fc.asyncProperty(...all), { numRuns: 15 });

  test('a cell reads back as it was typed, and no other byte changes', () =>
    check(
      index,
      index,
      typedText.filter((text) => text.trim() !== ''),
      async (row, column, text) => {
        const before = await fresh();
        const cell = { row: rowRef(before.table, row), column: before.table.columns[column].key, text };
        const after = await before.edit({ kind: 'set-cells', cells: [{ ...cell, before: before.cells[row][column] }] });
        const isBlock = name === 'cards.yaml' && column === 1 && row !== 1;
        expect(after.cells).toEqual(
          before.cells.with(row, before.cells[row].with(column, isBlock ? text.trimEnd() : text)),
        );
        const { index: start, 0: old } = [...marked.matchAll(/‹[^›]*›/g)][3 * row + column];
        const [head, tail] = [plain(marked.slice(0, start)), plain(marked.slice(start + old.length))];
        expect([after.text.slice(0, head.length), after.text.slice(after.text.length - tail.length)]).toEqual([
          head,
          tail,
        ]);
      },
    ));

  test.each(['no', '1e3', '007', 'a: b', '#x', '1.10', 'null', '=1+1'])(
    '%s stays that text on the card',
    async (text) => {
      const before = await fresh();
      const cell = { row: rowRef(before.table, 0), column: 'note', before: before.cells[0][2], text };
      expect((await before.edit({ kind: 'set-cells', cells: [cell] })).cards[0].fields.note).toBe(text);
    },
  );

  test('a row that is added and removed leaves the file as it was', () =>
    check(fc.nat(3), typedText, async (at, text) => {
      const before = await fresh();
      const added = await before.edit({ kind: 'insert-rows', at, rows: [{ name: 'New', text }] });
      expect(added.cells).toEqual(before.cells.toSpliced(at, 0, ['New', text, '']));
      const { text: left } = await added.edit({ kind: 'remove-rows', rows: [rowRef(added.table, at)] });
      // An empty line between cards may go with the one beside it.
      const lines = (all) => (name === 'cards.yaml' ? all.split('\r\n').filter(Boolean) : all);
      expect(lines(left)).toEqual(lines(before.text));
    }));

  test('rows are moved and copied whole', () =>
    check(fc.shuffledSubarray([0, 1, 2], { minLength: 1 }), fc.nat(3), async (rows, to) => {
      const before = await fresh();
      const refs = rows.map((row) => rowRef(before.table, row));
      const [taken, others] = [
        rows.map((row) => before.cells[row]),
        before.cells.filter((_, row) => !rows.includes(row)),
      ];
      const moved = await before.edit({ kind: 'move-rows', rows: refs, to });
      expect(moved.cells).toEqual(others.toSpliced(to - rows.filter((row) => row < to).length, 0, ...taken));
      const copied = await (await fresh()).edit({ kind: 'duplicate-rows', rows: refs });
      expect(copied.cells).toEqual(before.cells.toSpliced(Math.max(...rows) + 1, 0, ...taken));
    }));

  test.each(['name', 'text', 'note'])(
    'a column after %s is added, renamed and removed with no trace',
    async (after) => {
      const before = await fresh();
      const added = await before.edit({ kind: 'add-column', heading: 'a, b; c', after });
      const renamed = await added.edit({ kind: 'rename-column', column: 'a, b; c', heading: 'range' });
      const keys = renamed.table.columns.map(({ key }) => key);
      expect(keys[keys.indexOf(after) + 1]).toBe('range');
      expect((await renamed.edit({ kind: 'remove-column', column: 'range' })).text).toBe(before.text);
    },
  );
});
