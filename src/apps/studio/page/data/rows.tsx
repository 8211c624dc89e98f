// The headings and the rows. Events are handled by the grid, which knows a cell by its ARIA indexes and a `data-part`.
// biome-ignore-all lint/a11y/useSemanticElements: only the rows in view exist, and a <table> cannot place them.
// biome-ignore-all lint/a11y/useFocusableInteractive: the focus is in the text box, which names the active cell.

import {
  ArrowDown,
  ArrowUp,
  Braces,
  Check,
  ChevronDown,
  CircleChevronDown,
  Funnel,
  Image,
  List,
  Lock,
  type LucideIcon,
  Palette,
  Plus,
  Shapes,
  TextAlignStart,
  Type,
} from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { parseColour, toHex } from '../../../../engine/base/colour.ts';
import { type CellEditor, type CellKind, type Column, editorOf, type Row } from '../../../../engine/edit/data/model.ts';
import { plain } from '../pickers/search.ts';
import { Thumbnail } from '../pickers/thumbnail.tsx';
import { isYes } from './commands.ts';
import { arrangement, box, headingOf, type Mark, marks, nameColumn, table } from './sheet.ts';

/** More than fits in any cell. */
const MOST_LETTERS = 400;

const KINDS: Readonly<Partial<Record<CellKind, LucideIcon>>> = {
  text: Type,
  'long-text': TextAlignStart,
  choice: CircleChevronDown,
  icon: Shapes,
  picture: Image,
  colour: Palette,
  list: List,
  nested: Braces,
};

export const cellId = (position: number, column: number): string => `cell-${position}-${column}`;

const classes = (...names: unknown[]) => names.filter(Boolean).join(' ');

export function Headings() {
  const [{ columns, labelColumn }, { sort, hidden }, { left, right }] = [table.value, arrangement.value, box.value];
  return (
    <div role="row" class="headings" aria-rowindex={1}>
      <div role="columnheader" class="number" aria-colindex={1}>
        <span class="unseen">Row</span>
      </div>
      {columns.map((own, column) => {
        const { key, kind, field, readOnly } = own;
        const [Icon, way] = [readOnly ? Lock : KINDS[kind], sort?.key === key ? sort.way : 0];
        const tone = marks.value.get(undefined)?.find((mark) => mark.column === column)?.problem.severity;
        const isFiltered = Array.isArray(hidden?.[key]);
        const State = way ? (way > 0 ? ArrowDown : ArrowUp) : isFiltered ? Funnel : ChevronDown;
        return (
          <div
            key={key}
            role="columnheader"
            class={classes(
              column === labelColumn && 'is-label',
              column >= left && column <= right && 'is-lit',
              !field && 'is-unread',
              tone,
            )}
            aria-colindex={column + 2}
            aria-sort={way ? (way > 0 ? 'ascending' : 'descending') : undefined}
          >
            {Icon && <Icon aria-hidden="true" />}
            <span class="text" dir="auto">
              {headingOf(own)}
            </span>
            <span data-part="menu" class={classes((way || isFiltered) && 'is-on')}>
              <State aria-hidden="true" />
            </span>
            <span data-part="resize" />
          </div>
        );
      })}
    </div>
  );
}

export function Swatch({ text }: { text: string }) {
  const colour = parseColour(text);
  return colour ? <span class="swatch" style={{ background: toHex(colour) }} /> : null;
}

function Content({ editor, text }: { editor: CellEditor | null; text: string }) {
  const kind = editor?.kind;
  if (kind === 'yes-no' && /^(true|false|yes|no|)$/i.test(text.trim()))
    return (
      <span data-part="tick" role="img" aria-label={isYes(text) ? 'Yes' : 'No'} class={classes(isYes(text) && 'is-on')}>
        {isYes(text) && <Check aria-hidden="true" />}
      </span>
    );
  const hasArt = kind === 'icon' || kind === 'picture';
  return (
    <>
      {hasArt && text && <Thumbnail name={text} />}
      {kind === 'colour' && <Swatch text={text} />}
      <span class="text" dir="auto">
        {text.slice(0, MOST_LETTERS).replace(/\n+/g, ' ↵ ')}
      </span>
      {(kind === 'choice' || hasArt) && <span data-part="open" />}
    </>
  );
}

interface RowProps {
  readonly position: number;
  readonly index: number;
  /** The blank row has none. */
  readonly row?: Row;
  readonly columns: readonly Column[];
  readonly labelColumn: number;
  readonly marked?: readonly Mark[];
  /** The words that were searched for. */
  readonly words: readonly string[];
  /** The selected columns of this row, the one that takes typing, and the one with the fill handle. -1 is none. */
  readonly left: number;
  readonly right: number;
  readonly at: number;
  readonly handle: number;
}

/** It is drawn again only when something of its own changes, which keeps scrolling and typing quick. */
export const GridRow = (props: RowProps) =>
  useMemo(() => drawRow(props), Object.values({ ...props, row: props.row?.version }));

function drawRow({ position, index, row, columns, labelColumn, marked, words, left, right, at, handle }: RowProps) {
  return (
    <div
      role="row"
      class={classes(at >= 0 && 'is-current')}
      aria-rowindex={position + 2}
      style={{ '--at': `${position}` }}
    >
      <div
        role="rowheader"
        class={classes('number', left >= 0 && 'is-lit', marked?.[0]?.problem.severity)}
        aria-colindex={1}
      >
        {row ? index + 1 : <Plus aria-label="New row" />}
      </div>
      {columns.map((own, column) => {
        const [text, editor] = [row?.cells[column] ?? '', row ? editorOf(own, row) : null];
        const madeId = own.field === 'id' && row?.cards.length === 1 ? row.cards[0] : undefined;
        const implied = row
          ? (row.inherited?.[column] ?? own.default ?? madeId)
          : column === nameColumn.peek() && 'Add one…';
        const tone = marked?.find((mark) => mark.column === column)?.problem.severity;
        const isLocked = (row?.readOnly ?? row?.locked?.[column] ?? own.readOnly) !== undefined;
        return (
          <div
            key={own.key}
            id={cellId(position, column)}
            role="gridcell"
            class={classes(
              `of-${own.kind}`,
              column === labelColumn && 'is-label',
              column === at && 'is-active',
              !text && 'is-implied',
              row && !editor && !text && 'is-unused',
              words.some((word) => plain(text).includes(word)) && 'is-found',
              tone,
            )}
            aria-colindex={column + 2}
            aria-selected={column >= left && column <= right}
            aria-readonly={isLocked || undefined}
            aria-invalid={tone === 'error' || undefined}
          >
            <Content editor={editor} text={text || implied || ''} />
            {column === handle && <span data-part="fill" />}
          </div>
        );
      })}
    </div>
  );
}
