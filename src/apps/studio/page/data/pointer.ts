// What the mouse does in the table.

import { signal } from '@preact/signals';
import { clamp } from '../../../../engine/base/geometry.ts';
import { fillTo, moveRows, toggle } from './commands.ts';
import { coveredFor, HEAD, resize, spotAt, widths } from './geometry.ts';
import {
  box,
  indexAt,
  order,
  type Spot,
  select,
  selectColumns,
  selection,
  selectRows,
  table,
  within,
} from './sheet.ts';
import { commit, field, openCell } from './typing.ts';

/** How far the fill handle has been pulled, or before which row the selected ones would land. */
export const dragged = signal<{ readonly fill?: number; readonly move?: number }>({});

/** The cell that an event is in. A heading has no position, and a row's number has no column. */
export function placeOf(target: EventTarget | null): Partial<Spot> | undefined {
  const cell = (target as Element | null)?.closest('[aria-colindex]');
  if (!cell) return undefined;
  const [position, column] = [cell.parentElement?.ariaRowIndex, cell.ariaColIndex].map((each) => Number(each) - 2);
  return { position: position === -1 ? undefined : position, column: column === -1 ? undefined : column };
}

/** Follows the mouse until it is let go, and scrolls while it is beyond an edge. Escape gives up. */
function drag(scroller: HTMLElement, onMove: (spot: Spot, event: MouseEvent) => void, onEnd?: () => void): void {
  const listening = new AbortController();
  let last: MouseEvent | undefined;
  const follow = (event: MouseEvent) => {
    last = event;
    onMove(spotAt(scroller, event), event);
  };
  const scroll = () => {
    if (listening.signal.aborted) return;
    const { left, top } = scroller.getBoundingClientRect();
    const beyond = (at: number, least: number, most: number) => (at - clamp(at, least, most)) / 2;
    if (last) {
      const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
      const [x, y] = [last.clientX - left, last.clientY - top];
      scroller.scrollBy(beyond(x, coveredFor(selection.value.at.column), clientWidth), beyond(y, HEAD, clientHeight));
      if (scroller.scrollLeft !== scrollLeft || scroller.scrollTop !== scrollTop) follow(last);
    }
    requestAnimationFrame(scroll);
  };
  const end = (isDone: boolean) => {
    listening.abort();
    if (isDone) onEnd?.();
    dragged.value = {};
  };
  addEventListener('mousemove', follow, listening);
  addEventListener('mouseup', () => end(true), listening);
  addEventListener('keydown', ({ key }) => key === 'Escape' && end(false), listening);
  scroll();
}

const isSelected = ({ position, column }: Partial<Spot>) => {
  const { top, bottom, left, right } = box.value;
  const hasRow =
    position === undefined ? top === 0 && bottom >= order.value.length - 1 : position >= top && position <= bottom;
  const hasColumn =
    column === undefined ? left === 0 && right >= table.value.columns.length - 1 : column >= left && column <= right;
  return hasRow && hasColumn;
};

export function onMouseDown(event: MouseEvent & { currentTarget: HTMLElement }): void {
  const { currentTarget: scroller, shiftKey, button, detail } = event;
  const [target, place] = [event.target as HTMLElement, placeOf(event.target)];
  if (target === scroller || target.closest('.cell-editor, .sheet-hint button')) return;
  // The focus stays in the text box.
  event.preventDefault();
  commit();
  field.current?.focus({ preventScroll: true });
  if (!place || (button !== 0 && isSelected(place))) return;
  const [{ position, column }, { at }, { part }] = [place, selection.value, target.dataset];
  const follow: typeof drag = (...all) => button === 0 && drag(...all);
  if (part === 'resize' && column !== undefined) {
    const [width = 0, { scrollLeft }] = [widths.value[column], scroller];
    if (detail === 2) resize(column);
    else
      follow(scroller, (_, { clientX }) =>
        resize(column, width + clientX - event.clientX + scroller.scrollLeft - scrollLeft),
      );
  } else if (part === 'fill') {
    const pull = (spot: Spot) => {
      dragged.value = { fill: within(spot).position };
    };
    if (detail === 2) fillTo(order.value.length - 1);
    else follow(scroller, pull, () => dragged.value.fill !== undefined && fillTo(dragged.value.fill));
  } else if (position === undefined) {
    const from = shiftKey ? at.column : (column ?? 0);
    selectColumns(from, column ?? Infinity);
    if (column !== undefined && part !== 'menu') follow(scroller, (spot) => selectColumns(from, spot.column));
  } else if (column === undefined && isSelected(place) && !shiftKey) {
    const carry = (spot: Spot) => {
      dragged.value = { move: clamp(spot.position + Number(spot.position > box.value.top), 0, order.value.length) };
    };
    follow(scroller, carry, () =>
      dragged.value.move === undefined ? selectRows(position) : moveRows(dragged.value.move),
    );
  } else if (column === undefined) {
    const from = shiftKey ? at.position : position;
    selectRows(from, position);
    follow(scroller, (spot) => selectRows(from, spot.position));
  } else {
    const from = shiftKey ? at : { position, column };
    select(from, { position, column });
    if (button !== 0) return;
    if (part === 'tick') toggle(indexAt(position), column);
    else if (part === 'open' || detail === 2) addEventListener('mouseup', openCell, { once: true });
    else follow(scroller, (spot) => select(from, spot, false));
  }
}
