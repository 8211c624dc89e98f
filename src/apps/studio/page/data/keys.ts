// The keys of a spreadsheet.

import { valueIn } from './arrange.ts';
import { clear, duplicateRows, fillDown, goToProblem, insertRows, moveRows, removeRows, toggle } from './commands.ts';
import {
  active,
  box,
  editorAt,
  indexAt,
  order,
  rowAt,
  type Spot,
  select,
  selectColumns,
  selection,
  selectRows,
  shownRowCount,
  table,
  textAt,
  within,
} from './sheet.ts';
import {
  accept,
  cancel,
  commit,
  insertText,
  light,
  openCell,
  rest,
  startTyping,
  suggestions,
  typing,
} from './typing.ts';

type Way = readonly [down: number, across: number];

const ARROWS: Partial<Record<string, Way>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const stepped = ({ position, column }: Spot, [down, across]: Way): Spot =>
  within({ position: position + down, column: column + across });

/** The end of a run of filled cells, or the start of the next. */
function edgeFrom(start: Spot, way: Way): Spot {
  const isFilled = ({ position, column }: Spot) => valueIn(table.value, rowAt(indexAt(position)), column) !== '';
  const isInRun = isFilled(start) && isFilled(stepped(start, way));
  for (let spot = start; ; ) {
    const next = stepped(spot, way);
    const isAtEnd = next.position === spot.position && next.column === spot.column;
    if (isAtEnd || (way[0] > 0 && next.position >= order.value.length) || (isInRun && !isFilled(next))) return spot;
    if (!isInRun && isFilled(next)) return next;
    spot = next;
  }
}

/** Where a run of Tabs began, to which Enter returns, where it has got to, and whether it typed. */
let tabbed: { readonly from: number; readonly to: Spot; readonly hasTyped: boolean } | undefined;
/** After Escape, Tab leaves the table. */
let isLeaving = false;

const runTo = ({ position, column }: Spot) =>
  tabbed?.to.position === position && tabbed.to.column === column ? tabbed : undefined;

const tabbedFrom = (spot: Spot) => runTo(spot)?.from ?? spot.column;

/** A row that is being typed in may end with an empty cell. */
function enter(): void {
  const [{ at }, { index, column }] = [selection.value, active.value];
  if (runTo(at)?.hasTyped && textAt(index, column) === '')
    select({ position: at.position + 1, column: tabbedFrom(at) });
  else openCell();
}

/** It tells whether there was a cell to go to. */
function tab(way: number, hasTyped = runTo(selection.value.at)?.hasTyped ?? false): boolean {
  const [{ at }, { length }] = [selection.value, table.value.columns];
  const next = at.position * length + at.column + way;
  if (next < 0 || next >= shownRowCount.value * length) return false;
  const to = { position: Math.floor(next / length), column: next % length };
  tabbed = to.position === at.position ? { from: tabbedFrom(at), to, hasTyped } : undefined;
  select(to);
  return true;
}

const nameOf = ({ ctrlKey, metaKey, altKey, shiftKey, key }: KeyboardEvent) =>
  `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}${shiftKey ? 'Shift+' : ''}${key.length === 1 ? key.toUpperCase() : key}`;

/** It tells whether it used the key. */
function whileTyping(event: KeyboardEvent): boolean {
  if (!typing.value) return false;
  const [{ editor, isQuick, lit }, { length }] = [typing.value, suggestions.value.options];
  const [name, way, { at }] = [nameOf(event), ARROWS[nameOf(event)], selection.value];
  if (way?.[0] && length > 0) light((Math.max(lit, way[0] > 0 ? -1 : 0) + way[0] + length) % length);
  else if (name === 'Escape') cancel();
  else if (name === 'F2') typing.value = { ...typing.value, isQuick: !isQuick };
  else if (event.key === 'Enter' && name !== 'Enter' && (editor.kind === 'long-text' || name !== 'Shift+Enter'))
    insertText('\n');
  else if (event.key === 'Enter' || event.key === 'Tab' || (way && isQuick)) {
    if (lit >= 0 && !way && !accept(lit)) return true;
    commit();
    if (way) select(stepped(at, way));
    else if (event.key === 'Tab') tab(event.shiftKey ? -1 : 1, true);
    else select({ position: at.position + (event.shiftKey ? -1 : 1), column: tabbedFrom(at) });
  } else return false;
  return true;
}

function atRest(event: KeyboardEvent, pageRows: number): boolean {
  const { key, shiftKey, altKey } = event;
  const [{ at, to }, { top, bottom, left, right }, { index, column }] = [selection.value, box.value, active.value];
  const [from, isFar, way] = [shiftKey ? to : at, event.ctrlKey || event.metaKey, ARROWS[key]];
  const commands: Partial<Record<string, () => void>> = {
    Enter: enter,
    F2: () => startTyping(),
    Escape: () => select(at),
    Delete: clear,
    Backspace: clear,
    ' ': editorAt(index, column)?.kind === 'yes-no' ? () => toggle(index, column) : openCell,
    'Shift+Enter': () => select(stepped(at, [-1, 0])),
    'Shift+ ': () => selectRows(top, bottom),
    'Ctrl+ ': () => selectColumns(left, right),
    'Ctrl+A': () => selectColumns(0, Infinity),
    'Ctrl+D': fillDown,
    'Ctrl+Enter': () => insertRows('below'),
    'Ctrl+Shift+Enter': () => insertRows('above'),
    'Ctrl+Shift+D': duplicateRows,
    'Ctrl+Delete': removeRows,
    'Ctrl+Backspace': removeRows,
    'Alt+ArrowUp': () => moveRows(top - 1),
    'Alt+ArrowDown': () => moveRows(bottom + 2),
    F8: () => goToProblem(1),
    'Shift+F8': () => goToProblem(-1),
  };
  const jumps: Partial<Record<string, Spot>> = {
    Home: { position: isFar ? 0 : from.position, column: 0 },
    End: { position: isFar ? order.value.length - 1 : from.position, column: Infinity },
    PageUp: stepped(from, [-pageRows, 0]),
    PageDown: stepped(from, [pageRows, 0]),
  };
  const [command, spot] = [commands[nameOf(event)], way ? (isFar ? edgeFrom : stepped)(from, way) : jumps[key]];
  if (command) command();
  else if (spot && !altKey) select(shiftKey ? at : spot, spot);
  else return key === 'Tab' && !isFar && !isLeaving && tab(shiftKey ? -1 : 1);
  return true;
}

/** `pageRows` is how many rows are in view. */
export function onKey(event: KeyboardEvent, pageRows: number): void {
  // Safari ends a composition before it sends the Enter that ended it.
  if (event.isComposing || event.keyCode === 229 || event.key === 'Shift') return;
  const wasTyping = typing.value !== undefined;
  rest();
  if (wasTyping ? whileTyping(event) : atRest(event, pageRows)) event.preventDefault();
  isLeaving = event.key === 'Escape' && !wasTyping;
}
