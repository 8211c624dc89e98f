// Where the rows and columns are, in pixels from the corner of the whole sheet.

import { computed, signal } from '@preact/signals';
import { remember } from '../../../../engine/base/collections.ts';
import { clamp } from '../../../../engine/base/geometry.ts';
import type { CellKind } from '../../../../engine/edit/data/model.ts';
import { studio } from '../connection.ts';
import { headingOf, type Spot, table, textAt, through } from './sheet.ts';

export const HEAD = 34;
export const GUTTER = 52;
const LEAST_WIDTH = 48;
const MEASURED_ROWS = 300;
/** A heading has a button after it, and an icon before it unless its column is narrow. */
const BESIDE_HEADING = { narrow: 41, wide: 60 };
const PADDING = 22;
const EXTRA: Partial<Record<CellKind, number>> = { choice: 18, icon: 28, picture: 28, colour: 24 };
const USUAL: Partial<Record<CellKind, readonly [least: number, most: number]>> = {
  'long-text': [240, 340],
  number: [60, 160],
  'yes-no': [64, 160],
  picture: [130, 190],
};

/** Whether a row has room for three lines. */
export const isWrapped = signal(false);
export const rowHeight = computed(() => (isWrapped.value ? 64 : 32));

const isNarrow = (kind: CellKind): boolean => kind === 'number' || kind === 'yes-no';

let ruler: OffscreenCanvasRenderingContext2D | null | undefined;

/** The width at which a share of a column's texts can be read whole. */
function widthFor(column: number, share: number): number {
  ruler ??= new OffscreenCanvas(1, 1).getContext('2d');
  const measure = (text: string, weight = 500) => {
    if (ruler) ruler.font = `${weight} 13px system-ui`;
    return Math.ceil(ruler?.measureText(text.slice(0, 200)).width ?? 0);
  };
  const own = table.value.columns[column];
  const [heading, kind] = [headingOf(own), own?.kind ?? 'text'];
  const widths = through(0, MEASURED_ROWS)
    .map((index) => measure(textAt(index, column)))
    .filter(Boolean)
    .sort((one, other) => one - other);
  const text = widths[Math.ceil(widths.length * share) - 1] ?? (kind === 'text' ? 130 : 0);
  return Math.max(
    measure(heading, 600) + BESIDE_HEADING[isNarrow(kind) ? 'narrow' : 'wide'],
    text + PADDING + (EXTRA[kind] ?? 0),
  );
}

const nameOf = (column: number) => `width ${studio.peek()?.id} ${table.value.id} ${table.value.columns[column]?.key}`;

/** A column keeps its first width, so that nothing shifts under the typing. */
const firstWidths = new Map<string, number>();
const resized = signal<Readonly<Record<string, number>>>({});

// A browser may refuse to store anything.
function stored(use: (storage: Storage) => unknown): unknown {
  try {
    return use(localStorage);
  } catch {}
}

export function resize(column: number, width = Math.min(widthFor(column, 1), 640)): void {
  const [name, kept] = [nameOf(column), Math.round(Math.max(width, LEAST_WIDTH))];
  resized.value = { ...resized.value, [name]: kept };
  stored((storage) => storage.setItem(name, String(kept)));
}

export const widths = computed(() =>
  table.value.columns.map(({ kind }, column) => {
    const [name, [least, most]] = [nameOf(column), USUAL[kind] ?? [96, 220]];
    const first = () =>
      Number(stored((storage) => storage.getItem(name))) || clamp(widthFor(column, 0.97), least, most);
    return resized.value[name] ?? remember(firstWidths, `${name} ${kind === 'long-text'} ${isNarrow(kind)}`, first);
  }),
);

/** Each column's left edge, and then the right edge of the last. */
export const edges = computed(() => {
  let edge = GUTTER;
  return [0, ...widths.value].map((width) => (edge += width));
});

export const topOf = (position: number): number => HEAD + position * rowHeight.value;

/** How much of the left of the window the row numbers and the label column cover, for a column to the right of them. */
export const coveredFor = (column: number): number =>
  GUTTER + (column > table.value.labelColumn ? (widths.value[table.value.labelColumn] ?? 0) : 0);

/** The cell under a point of the window. It may be beyond the table. */
export function spotAt(scroller: HTMLElement, { clientX, clientY }: MouseEvent): Spot {
  const { left, top } = scroller.getBoundingClientRect();
  const [x, { labelColumn }] = [clientX - left, table.value];
  const column = edges.value.findLastIndex((edge) => edge <= x + scroller.scrollLeft);
  return {
    position: Math.floor((clientY - top + scroller.scrollTop - HEAD) / rowHeight.value),
    column: column > labelColumn && x < coveredFor(column) ? labelColumn : column,
  };
}

export function scrollTo(scroller: HTMLElement, { position, column }: Spot): void {
  const [left = 0, right = 0] = edges.value.slice(column);
  const { scrollTop, scrollLeft, clientHeight, clientWidth } = scroller;
  scroller.scrollTop = Math.min(Math.max(scrollTop, topOf(position + 1) - clientHeight), topOf(position) - HEAD);
  if (column !== table.value.labelColumn || column === 0 || right > scrollLeft + clientWidth)
    scroller.scrollLeft = Math.min(Math.max(scrollLeft, right - clientWidth), left - coveredFor(column));
}
