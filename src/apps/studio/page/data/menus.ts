import {
  ArrowDown,
  ArrowDownAZ,
  ArrowDownToLine,
  ArrowUp,
  ArrowUpZA,
  BetweenHorizontalEnd,
  BetweenHorizontalStart,
  BetweenVerticalStart,
  ClipboardPaste,
  Copy,
  CopyPlus,
  Eraser,
  Funnel,
  MoveHorizontal,
  Pencil,
  Scissors,
  Trash2,
} from 'lucide-preact';
import { counted } from '../../../../engine/base/messages.ts';
import type { MenuItem } from '../../../ui/menu.tsx';
import { keysOf } from '../../../ui/words.ts';
import { say } from '../toasts.ts';
import {
  clear,
  copied,
  duplicateRows,
  fillDown,
  insertRows,
  moveRows,
  paste,
  removeColumn,
  removeRows,
} from './commands.ts';
import { resize } from './geometry.ts';
import { arrange, box, order, selectedRows, table, whyRowsAreFixed } from './sheet.ts';
import { asking } from './typing.ts';

/** A browser may keep the clipboard from a menu, but never from its own keys. */
const orPress = (keys: string, work: () => Promise<void>) => ({
  keys,
  run: () => work().catch(() => say({ text: `This browser allows that only by ${keysOf(keys)}.` })),
});

export function cellItems(): MenuItem[] {
  const disabled = table.value.readOnly !== undefined;
  const copy = async () => navigator.clipboard.writeText(copied());
  return [
    { label: 'Cut', icon: Scissors, disabled, ...orPress('Ctrl+X', () => copy().then(clear)) },
    { label: 'Copy', icon: Copy, ...orPress('Ctrl+C', copy) },
    {
      label: 'Paste',
      icon: ClipboardPaste,
      disabled,
      ...orPress('Ctrl+V', async () => paste(await navigator.clipboard.readText())),
    },
    { label: 'Clear', icon: Eraser, keys: 'Delete', disabled, run: clear },
    { label: 'Fill down', icon: ArrowDownToLine, keys: 'Ctrl+D', disabled, run: fillDown },
  ];
}

export function rowItems(): MenuItem[] {
  const [{ length }, { top, bottom }] = [selectedRows(), box.value];
  const [rows, isFixed] = [length > 1 ? counted(length, 'row') : 'row', whyRowsAreFixed.value !== undefined];
  const disabled = isFixed || length === 0;
  return [
    {
      label: `Insert ${rows} above`,
      icon: BetweenHorizontalStart,
      keys: 'Ctrl+Shift+Enter',
      disabled: isFixed,
      run: () => insertRows('above'),
    },
    {
      label: `Insert ${rows} below`,
      icon: BetweenHorizontalEnd,
      keys: 'Ctrl+Enter',
      disabled,
      run: () => insertRows('below'),
    },
    { label: `Duplicate ${rows}`, icon: CopyPlus, keys: 'Ctrl+Shift+D', disabled, run: duplicateRows },
    { label: 'Move up', icon: ArrowUp, keys: 'Alt+↑', disabled: disabled || top === 0, run: () => moveRows(top - 1) },
    {
      label: 'Move down',
      icon: ArrowDown,
      keys: 'Alt+↓',
      disabled: disabled || bottom + 1 >= order.value.length,
      run: () => moveRows(bottom + 2),
    },
    { label: `Remove ${rows}`, icon: Trash2, keys: 'Ctrl+Delete', disabled, run: removeRows },
  ];
}

export function columnItems(column: number): MenuItem[] {
  const { readOnly, columns } = table.value;
  const own = columns[column];
  const [key, isFixed] = [own?.key ?? '', readOnly !== undefined];
  const disabled = isFixed || !own || own.readOnly !== undefined;
  const open = (kind: 'filter' | 'rename-column' | 'add-column') => () => {
    asking.value = { kind, column };
  };
  return [
    { label: 'Sort A to Z', icon: ArrowDownAZ, disabled: !own, run: () => arrange({ sort: { key, way: 1 } }) },
    { label: 'Sort Z to A', icon: ArrowUpZA, disabled: !own, run: () => arrange({ sort: { key, way: -1 } }) },
    { label: 'Filter…', icon: Funnel, disabled: !own, run: open('filter') },
    { label: 'Fit the width', icon: MoveHorizontal, disabled: !own, run: () => resize(column) },
    '-',
    { label: 'Add a column…', icon: BetweenVerticalStart, disabled: isFixed, run: open('add-column') },
    { label: 'Rename column…', icon: Pencil, disabled, run: open('rename-column') },
    { label: 'Remove column', icon: Trash2, disabled: disabled || columns.length < 2, run: () => removeColumn(column) },
  ];
}
