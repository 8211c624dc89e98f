// The cell that is being typed in. Each key is an edit, so that the card follows it.

import { computed, signal } from '@preact/signals';
import { randomId } from '../../../../engine/base/bytes.ts';
import { parseColour } from '../../../../engine/base/colour.ts';
import type { CellChange, CellEditor, Option } from '../../../../engine/edit/data/model.ts';
import { ask } from '../connection.ts';
import { matching, plain } from '../pickers/search.ts';
import { isNumber } from './arrange.ts';
import { cellChange, isRefused, toggle } from './commands.ts';
import { change, endPause } from './saving.ts';
import { active, editorAt, isTyping, rowAt, select, selection, table, textAt, whyLocked } from './sheet.ts';

const MOST_ICONS = 30;

interface Typing {
  /** It stays as it was at the start, although the column's kind may change with what is typed. */
  readonly editor: CellEditor;
  readonly step: string;
  readonly original: string;
  readonly isNewRow: boolean;
  /** It began by typing over the cell, so the arrows leave it. */
  readonly isQuick: boolean;
  readonly text: string;
  readonly caret: number;
  /** What the file has, from which typing goes on if a key is refused. */
  readonly saved: string;
  /** The last change that was sent, whose `text` the cell now has. */
  readonly sent: CellChange;
  /** The index of the suggestion that Enter takes, or -1. */
  readonly lit: number;
}

export const typing = signal<Typing>();

/** The dialog that is open. */
export const asking = signal<
  | { readonly kind: 'icon' | 'picture' | 'icon-in-text' }
  | { readonly kind: 'filter' | 'rename-column' | 'add-column'; readonly column: number }
>();

/** The one text box. It has the focus even between edits, or an accent or an input method would lose its first key. */
export const field: { current: HTMLTextAreaElement | null } = { current: null };

const icons = signal<readonly string[]>([]);

/** What could take the place of the text from `from` to the caret, or of all of it. */
export const suggestions = computed((): { from?: number; isIcon?: boolean; options: readonly Option[] } => {
  if (!typing.value) return { options: [] };
  const { editor, text, caret, original, isQuick } = typing.value;
  const iconsLike = (typed: string, around = '') =>
    matching(icons.value, typed)
      .slice(0, MOST_ICONS)
      .map((name) => ({ value: around + name + around, label: name }));
  const isTouched = isQuick || text !== original;
  if (editor.kind === 'long-text') {
    const name = isTouched && /(?<![\p{L}\p{N}:\\]):([a-z][a-z\d-]+)$/u.exec(text.slice(0, caret))?.[1];
    return name ? { from: caret - name.length - 1, isIcon: true, options: iconsLike(name, ':') } : { options: [] };
  }
  if (editor.kind === 'icon' || editor.kind === 'picture')
    return { isIcon: true, options: isTouched && /^[\w -]{2,}$/.test(text) ? iconsLike(text) : [] };
  const from = editor.kind === 'list' ? (/^.*,\s*/s.exec(text.slice(0, caret))?.[0].length ?? 0) : undefined;
  const typed = isTouched ? plain(from === undefined ? text : text.slice(from, caret)).trim() : '';
  const rankOf = ({ value, label = '' }: Option) => {
    const names = [value, label].map(plain);
    const tests = [names.includes(typed), names.some((name) => name.startsWith(typed)), names.join().includes(typed)];
    return tests.indexOf(true);
  };
  const all = isTouched || editor.kind === 'choice' || text === '' ? (editor.options ?? []) : [];
  const options = all.filter((option) => rankOf(option) >= 0).sort((one, other) => rankOf(one) - rankOf(other));
  return { from, options };
});

function update(changes: Partial<Typing>): void {
  if (typing.value) typing.value = { ...typing.value, ...changes };
}

/** Gives the box the cell's text, all selected, for a key to replace and a screen reader to read. */
export function rest(): void {
  const text = textAt(active.value.index, active.value.column);
  if (!field.current || typing.peek()) return;
  field.current.value = text;
  field.current.setSelectionRange(0, field.current.value.length);
}

/** `isQuick`: the box has the first key already. */
export function startTyping(isQuick = false) {
  const { index, column } = active.value;
  if (typing.value || !field.current || !table.value.columns[column]) return;
  if (isRefused(whyLocked(index, column))) return rest();
  const editor: CellEditor = editorAt(index, column) ?? { kind: 'text' };
  const original = textAt(index, column);
  const [sent, isNewRow] = [cellChange(index, column, original), index >= table.value.rows.length];
  const lit = editor.kind === 'choice' ? (editor.options?.findIndex(({ value }) => value === original) ?? -1) : -1;
  const caret = original.length;
  typing.value = {
    editor,
    step: randomId(),
    original,
    isNewRow,
    isQuick,
    text: original,
    caret,
    saved: original,
    sent,
    lit,
  };
  isTyping.value = true;
  select(selection.value.at);
  if (!isQuick) field.current.setSelectionRange(editor.kind === 'choice' ? 0 : caret, caret);
  if (icons.value.length === 0 && ['long-text', 'icon', 'picture'].includes(editor.kind))
    ask('art.icons', {}).then(
      ({ own, others }) => {
        icons.value = [...new Set([...own, ...others])];
      },
      () => {},
    );
}

/** What Enter and a double click do. */
export function openCell(): void {
  const { index, column } = active.value;
  const kind = editorAt(index, column)?.kind;
  if (kind === 'yes-no') toggle(index, column);
  else if (kind !== 'icon' && kind !== 'picture') startTyping();
  else if (!isRefused(whyLocked(index, column)))
    asking.value = { kind: /^[\w-]+$/.test(textAt(index, column)) ? 'icon' : kind };
}

/** Whether a text is worth showing on the card. One that is not is saved only when the cell is left. */
function isWhole({ kind, isRequired, options = [], min, step }: CellEditor, text: string): boolean {
  const isOption = (item: string) => options.some(({ value }) => value === item.trim());
  // Half an id shows nowhere, and would break whatever refers to the card.
  if (table.value.columns[active.value.column]?.field === 'id') return false;
  const count = (signs: RegExp) => text.match(signs)?.length ?? 0;
  if (text.trim() === '')
    return (kind === 'text' || kind === 'long-text') && !isRequired && active.value.column !== table.value.labelColumn;
  if (kind === 'number') return isNumber(text) || (!isRequired && (min ?? step) === undefined);
  if (kind === 'list') return text.split(',').every(isOption);
  if (kind === 'colour') return parseColour(text) !== undefined;
  if (kind === 'icon' || kind === 'picture') return icons.value.includes(text);
  if (kind === 'nested')
    return count(/[[{]/g) === count(/[\]}]/g) && count(/"/g) % 2 === 0 && !/[:,]\s*[\]}]/.test(text);
  if (kind === 'long-text') return count(/\{/g) <= count(/\}/g) || /\{\s|\\\{/.test(text);
  return kind === 'text' || (kind === 'choice' && isOption(text));
}

function send(text: string, takesBack = false): void {
  if (!typing.value) return;
  const { sent, step } = typing.value;
  if (text === sent.text && !(takesBack && sent.before !== text)) return;
  const { columns, labelColumn, rows } = table.value;
  const { index } = active.value;
  // The row may have moved in the file. If it has gone, the edit names it all the same, and so becomes a clash.
  const label = columns[labelColumn]?.key === sent.column ? sent.text : sent.row.label;
  const isSameRow = label === '' || rows[index]?.cells[labelColumn] === label;
  const row = isSameRow ? cellChange(index, 0, '').row : { ...sent.row, label };
  const cell = { row, column: sent.column, before: sent.text, text };
  update({ sent: cell });
  change({ kind: 'set-cells', cells: [cell], step, takesBack }, !takesBack).then((isSaved) => {
    if (typing.value?.step !== step) return;
    update(isSaved ? { saved: text } : { sent: { ...typing.value.sent, text: typing.value.saved } });
  });
}

/** The text with a suggestion in it, and where that ends. */
function completed(lit: number): [text: string, caret: number] {
  const [{ text = '', caret = 0 } = {}, { from, options }] = [typing.value, suggestions.value];
  const value = options[lit]?.value;
  if (value === undefined) return [text, caret];
  return from === undefined
    ? [value, value.length]
    : [text.slice(0, from) + value + text.slice(caret), from + value.length];
}

/** Shows a suggestion on the card. */
export function light(lit: number): void {
  update({ lit });
  const [text] = completed(lit);
  if (typing.value && (suggestions.value.options[lit] || isWhole(typing.value.editor, text))) send(text);
}

export function onInput(): void {
  startTyping(true);
  if (!field.current || !typing.value) return;
  const { value: text, selectionStart: caret } = field.current;
  update({ text, caret });
  light(typing.value.editor.kind === 'choice' && text.trim() && suggestions.value.options[0] ? 0 : -1);
  // Enter takes the first icon, but the card shows what is typed.
  if (typing.value.editor.kind === 'long-text' && suggestions.value.options[0]) update({ lit: 0 });
}

export function replaceText(text: string, caret = text.length): void {
  if (!field.current) return;
  field.current.value = text;
  field.current.setSelectionRange(caret, caret);
  onInput();
}

/** Puts text in at the caret, as if it were typed. */
export function insertText(text: string): void {
  field.current?.setRangeText(text, field.current.selectionStart, field.current.selectionEnd, 'end');
  onInput();
}

/** Takes a suggestion, and tells whether it was the whole of the cell. */
export function accept(lit: number): boolean {
  const isAll = suggestions.value.from === undefined;
  replaceText(...completed(lit));
  return isAll;
}

function stop(): void {
  typing.value = undefined;
  isTyping.value = false;
  endPause();
  rest();
}

export function commit(): void {
  if (!typing.value) return;
  send(completed(suggestions.value.from === undefined ? typing.value.lit : -1)[0]);
  stop();
}

export function cancel(): void {
  if (!typing.value) return;
  const { original, isNewRow, step } = typing.value;
  const [{ index }, rowCount] = [active.value, table.value.rows.length];
  if (!isNewRow) send(original, true);
  else if (rowAt(index).version)
    change({ kind: 'remove-rows', rows: [cellChange(index, 0, '').row], rowCount, step, takesBack: true });
  stop();
}
