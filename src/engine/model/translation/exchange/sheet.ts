import type { Place } from '../../../base/place.ts';
import { Fault, type Report } from '../../../base/problems.ts';
import { brokenFormula, type CellTable, cellKey, isFormulaError, placeOfCell } from '../../../formats/table.ts';
import { loosely } from '../../read/columns.ts';
import { type Entry, flagsIn } from '../model.ts';
import type { Handout, ReturnedString, State } from './model.ts';

/** The columns in their order, each with the other headings that it is known by. */
const COLUMNS = {
  key: ['keys', 'id', 'msgctxt', 'context'],
  source: ['sourcetext', 'original', 'msgid'],
  translation: ['translations', 'target', 'msgstr'],
  status: ['state'],
  'previous source': ['previous', 'oldsource'],
  comment: ['comments'],
  notes: ['note'],
  language: [],
  flags: [],
  'about this file': [],
} as const satisfies Record<string, readonly string[]>;
type Column = keyof typeof COLUMNS;
const NAMES = Object.keys(COLUMNS) as Column[];

const STATES: readonly [RegExp, State | undefined][] = [
  [/^(|translated|done|ok|final|approved|reviewed)$/, 'done'],
  [/^(stale|fuzzy|needsl10n)$/, 'stale'],
  [/^needs(work|review)$/, 'doubted'],
  [/^(missing|new|untranslated)$/, undefined],
];
function statusOf({ translation, isFuzzy, isObsolete }: Entry): string {
  if (isObsolete) return isFuzzy ? 'obsolete, stale' : 'obsolete';
  return isFuzzy ? 'stale' : translation.trim() === '' ? 'missing' : 'translated';
}

/** Every row names the language, so that it is still known after the sheet is sorted or saved as CSV. */
export function sheetRows({ entries, language, about = '' }: Handout): string[][] {
  const unused = [about === '' && 'about this file', entries.every(({ flags }) => flags.length === 0) && 'flags'];
  const names = NAMES.filter((name) => !unused.includes(name));
  const rows = entries.map((entry, row) => {
    const { previousSource = '', comment = '', note = '', flags } = entry;
    const made = { status: statusOf(entry), 'previous source': previousSource, notes: note, flags: flags.join(', ') };
    const cells = { ...entry, ...made, comment, language, 'about this file': row === entries.length - 1 ? about : '' };
    return names.map((name) => cells[name]);
  });
  return [names, ...rows];
}

function columnOf(heading: string): Column | undefined {
  const word = loosely(heading).replace(/\([^()]*\)$|:$/, '');
  return NAMES.find((name) => [loosely(name), ...COLUMNS[name]].includes(word));
}

export const isHeading = (cell: string): boolean => columnOf(cell) !== undefined;

export const isHeadingRow = (row: readonly string[]): boolean =>
  ['key', 'translation'].every((name) => row.some((cell) => columnOf(cell) === name));

export function readSheetRows(table: CellTable, report: Report): ReturnedString[] {
  const top = table.rows.findIndex(isHeadingRow);
  const headings = table.rows[top];
  if (!headings) {
    const hint = 'put back the row of headings that the exported file has';
    throw new Fault('unreadable-file', placeOfCell(table, 0, 0), 'no row has the headings key and translation', hint);
  }
  const columns = headings.map(columnOf);
  const repeat = columns.findIndex((name, index) => name && name !== 'notes' && columns.indexOf(name) < index);
  if (repeat >= 0) {
    const message = `two columns hold the ${columns[repeat]}`;
    throw new Fault('duplicate-column', placeOfCell(table, top, repeat), message, 'rename the one that is not meant');
  }
  const isWorkedIn = (column: number) => table.rows.some((cells, row) => row > top && cells[column]?.trim());
  const own = headings.findIndex((_, column) => !columns[column] && isWorkedIn(column));
  if (own >= 0 && !isWorkedIn(columns.indexOf('translation'))) {
    const hint = 'if it holds the translations, move them to the column "translation"';
    report(
      'stray-cell',
      placeOfCell(table, top, own),
      'this column is not read, and the column "translation" is empty',
      hint,
    );
  }
  const headingLanguage = /\(([a-z]{2,3}(?:[-_]\w+)*)\)/.exec(headings[columns.indexOf('translation')] ?? '')?.[1];

  return table.rows.flatMap((cells, row): ReturnedString[] => {
    const cell = (name: Column) => cells[columns.indexOf(name)] ?? '';
    const place = (name: Column) =>
      placeOfCell(table, row, columns.indexOf(columns.includes(name) ? name : 'translation'));
    const [key, translation] = [cell('key').trim(), cell('translation')];
    const isObsolete = /^\s*obsolete/i.test(cell('status'));
    if (row <= top || isHeadingRow(cells) || (key === '' && translation.trim() === '' && !isObsolete)) return [];

    const trouble = table.details?.get(cellKey(row, columns.indexOf('translation')))?.problem;
    if (trouble) report(trouble[0], place('translation'), trouble[1], trouble[2]);
    else if (isFormulaError(translation)) {
      const hint = 'type the translation again, with an apostrophe before it';
      report('formula-error', place('translation'), ...brokenFormula(translation, hint));
    }
    const status = loosely(cell('status')).replace(/^obsolete,?/, '');
    const known = STATES.find(([words]) => words.test(status));
    if (!known) {
      const message = `"${cell('status')}" is not a status, so the translation is taken to need work`;
      report('unknown-status', place('status'), message, 'write "translated" or "needs work"');
    }
    return [
      {
        key,
        source: cell('source') || undefined,
        translation,
        state: !columns.includes('status') ? undefined : known ? known[1] : 'doubted',
        isObsolete,
        previousSource: cell('previous source') || undefined,
        comment: cell('comment') || undefined,
        note: cells.filter((_, column) => columns[column] === 'notes').join('\n'),
        flags: flagsIn(cell('flags')),
        language: cell('language').trim() || headingLanguage,
        about: cell('about this file') || undefined,
        place,
      },
    ];
  });
}

/** The first filled cell that an import passes over: above the headings, in a column of its own, or beside no key. */
export function strayCellOf(table: CellTable): Place | undefined {
  const top = table.rows.findIndex(isHeadingRow);
  const columns = table.rows[top]?.map(columnOf) ?? [];
  for (const [row, cells] of table.rows.entries()) {
    const isRead = row > top && cells[columns.indexOf('key')]?.trim();
    const column = cells.findIndex((cell, at) => cell.trim() !== '' && !(isRead && columns[at]));
    if (column >= 0 && !isHeadingRow(cells)) return placeOfCell(table, row, column);
  }
  return undefined;
}
