import { computed, signal } from '@preact/signals';
import { Plus } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Button } from '../../../ui/controls.tsx';
import { Menu, type MenuItem } from '../../../ui/menu.tsx';
import { sentence } from '../../../ui/words.ts';
import { useDrop } from '../pickers/dropping.ts';
import { searchedWords } from './arrange.ts';
import { CellEditor, keepInView, OnCell } from './editor.tsx';
import { edges, GUTTER, HEAD, isWrapped, rowHeight, scrollTo, topOf, widths } from './geometry.ts';
import { onKey } from './keys.ts';
import { cellItems, columnItems, rowItems } from './menus.ts';
import { dropPictures } from './pictures.ts';
import { dragged, onMouseDown, placeOf } from './pointer.ts';
import { GridRow, Headings } from './rows.tsx';
import {
  active,
  arrangement,
  box,
  indexAt,
  marks,
  order,
  type Spot,
  select,
  selection,
  shownRowCount,
  table,
  through,
  whyLocked,
} from './sheet.ts';
import { asking, commit, typing } from './typing.ts';
import './grid.css';

/** Beyond each end of the window, so that a quick scroll shows no gap. */
const SPARE_ROWS = 10;
const STEP_ROWS = 6;
const ADD_COLUMN_WIDTH = 44;

const scrolled = signal({ top: 0, height: 0 });
/** It goes in steps, so that most frames of a scroll have nothing to draw. */
const firstRow = computed(() => Math.round(scrolled.value.top / rowHeight.value / STEP_ROWS) * STEP_ROWS);
const pageRows = computed(() => Math.floor((scrolled.value.height - HEAD) / rowHeight.value));
const hovered = signal<Partial<Spot>>();

/** `children` lie under the last row. */
export function Grid({ children }: { children: ComponentChildren }) {
  const scroller = useRef<HTMLDivElement>(null);
  const [menu, setMenu] = useState<{ at: { x: number; y: number }; items: MenuItem[] }>();
  const measure = () => {
    scrolled.value = { top: scroller.current?.scrollTop ?? 0, height: scroller.current?.clientHeight ?? 0 };
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (scroller.current) observer.observe(scroller.current);
    select(selection.value.at);
    return () => observer.disconnect();
  }, []);
  const drop = useDrop((pictures, target) => {
    const { position, column } = placeOf(target) ?? {};
    dropPictures(pictures, position === undefined ? undefined : indexAt(position), column);
  });
  /** Shows the card that a picture would land on. */
  const aim = ({ target, dataTransfer }: DragEvent) => {
    const { position, column = 0 } = placeOf(target) ?? {};
    if (position === undefined || dataTransfer?.items.length !== 1) return;
    commit();
    select({ position, column }, undefined, false);
  };
  const openMenu = (event: MouseEvent) => {
    const target = event.target as HTMLElement;
    if (typing.value) return;
    event.preventDefault();
    // The menu key sends its event to the text box, which lies on the active cell.
    const [place, { left, bottom }] = [placeOf(target), target.getBoundingClientRect()];
    const { position, column } = place ?? active.value;
    const isPointed = event.type === 'contextmenu' && !target.matches('textarea');
    const ofRow: MenuItem[] = [...cellItems(), '-', ...rowItems()];
    setMenu({
      at: isPointed ? { x: event.clientX, y: event.clientY } : { x: left, y: bottom + 4 },
      items: position === undefined ? columnItems(column ?? 0) : ofRow,
    });
  };
  const hover = ({ target, buttons }: MouseEvent) => {
    hovered.value = buttons ? undefined : placeOf(target);
  };
  const addColumn = () => {
    asking.value = { kind: 'add-column', column: -1 };
  };
  return (
    <>
      {/* biome-ignore lint/a11y: the text box in it takes the keys for all that the mouse does. */}
      <div
        ref={scroller}
        class="sheet"
        {...drop}
        onDragEnter={aim}
        onScroll={measure}
        onMouseDown={onMouseDown}
        onMouseOver={hover}
        onMouseLeave={hover}
        onContextMenu={openMenu}
        onClick={(event) => (event.target as HTMLElement).dataset.part === 'menu' && openMenu(event)}
      >
        <Body scroller={scroller} onAddColumn={addColumn}>
          <CellEditor
            onKeyDown={(event) => {
              hovered.value = undefined;
              onKey(event, pageRows.value);
            }}
          />
          <Note />
          <Dragging />
        </Body>
        {children}
      </div>
      {menu && <Menu {...menu} onClose={() => setMenu(undefined)} />}
    </>
  );
}

interface BodyProps {
  readonly scroller: { readonly current: HTMLElement | null };
  readonly onAddColumn: () => void;
  readonly children: ComponentChildren;
}

function Body({ scroller, onAddColumn, children }: BodyProps) {
  const [{ rows, labelColumn, title, readOnly }, { reveal }] = [table.value, selection.value];
  const [{ top, bottom, left, right }, at, count] = [box.value, active.value, shownRowCount.value];
  useLayoutEffect(() => {
    if (reveal && scroller.current) scrollTo(scroller.current, reveal);
  }, [reveal]);
  // Each answer brings new columns, which are mostly as they were.
  const columns = useMemo(
    () => table.value.columns,
    [useMemo(() => JSON.stringify(table.value.columns), [table.value.columns])],
  );
  const words = useMemo(() => searchedWords(arrangement.value.search), [arrangement.value.search]);
  const [first, last] = [firstRow.value - SPARE_ROWS, firstRow.value + pageRows.value + SPARE_ROWS];
  const inView = through(Math.max(first, 0), Math.min(last, count - 1));
  // The text box names the active cell, so that must exist wherever it is.
  if (at.position < count && !inView.includes(at.position))
    inView[at.position < first ? 'unshift' : 'push'](at.position);
  const width = edges.value.at(-1) ?? 0;
  const style = {
    '--columns': [GUTTER, ...widths.value].map((each) => `${each}px`).join(' '),
    '--row': `${rowHeight.value}px`,
    '--head': `${HEAD}px`,
    '--gutter': `${GUTTER}px`,
    width: `${width + ADD_COLUMN_WIDTH}px`,
    height: `${topOf(count)}px`,
  };
  return (
    <div class={`sheet-body ${isWrapped.value ? 'is-wrapped' : ''}`} style={style}>
      {/* biome-ignore lint/a11y/useSemanticElements: only the rows in view exist, and a <table> cannot place them. */}
      <div
        id="cells"
        role="grid"
        class={top === bottom && left === right ? '' : 'has-range'}
        aria-label={title}
        aria-rowcount={count + 1}
        aria-colcount={columns.length + 1}
        aria-multiselectable
        aria-readonly={readOnly !== undefined}
      >
        <Headings />
        {inView.map((position) => {
          const [index, isIn] = [indexAt(position), position >= top && position <= bottom];
          return (
            <GridRow
              key={position}
              position={position}
              index={index}
              row={rows[index]}
              columns={columns}
              labelColumn={labelColumn}
              marked={marks.value.get(index)}
              words={words}
              left={isIn ? left : -1}
              right={isIn ? right : -1}
              at={position === at.position ? at.column : -1}
              handle={position === bottom && !readOnly && position < order.value.length ? right : -1}
            />
          );
        })}
      </div>
      {!readOnly && (
        <div class="add-column">
          <Button icon={Plus} label="Add a column" tabIndex={-1} onClick={onAddColumn} />
        </div>
      )}
      {children}
    </div>
  );
}

/** Says what is wrong with the cell under the mouse or else the active one, or why it cannot be changed. */
function Note() {
  const element = useRef<HTMLDivElement>(null);
  const { columns, labelColumn, readOnly } = table.value;
  const notesOn = ({ position, column }: Partial<Spot>) => {
    const [index, own] = [position === undefined ? undefined : indexAt(position), columns[column ?? -1]];
    const isHere = (at?: number) => column === undefined || (at ?? labelColumn) === column;
    const found = (marks.value.get(index) ?? []).filter((mark) => isHere(mark.column)).map(({ problem }) => problem);
    const ofHeading = own && (own.readOnly ?? own.why ?? (own.field ? undefined : 'No card uses this column.'));
    const remark = index === undefined ? ofHeading : column !== undefined && !readOnly && whyLocked(index, column);
    return found[0] || remark ? { position, column, found: found.slice(0, 3), remark } : undefined;
  };
  const note = typing.value ? undefined : ((hovered.value && notesOn(hovered.value)) ?? notesOn(active.value));
  useLayoutEffect(() => {
    element.current?.classList.remove('is-above');
    keepInView(element.current, () => element.current?.classList.add('is-above'));
  });
  if (!note) return <div id="cell-note" hidden />;
  const { position = scrolled.peek().top / rowHeight.value - 1, column = labelColumn, found, remark } = note;
  return (
    <OnCell position={position} column={column}>
      <div ref={element} id="cell-note" role="tooltip" class={found[0]?.severity}>
        {found.map(({ message, hint }) => (
          <p key={message}>
            <strong>{sentence(message)}</strong>
            {sentence(hint)}
          </p>
        ))}
        {remark && <p>{sentence(remark)}</p>}
      </div>
    </OnCell>
  );
}

function Dragging() {
  const [{ fill, move }, { top, bottom, left, right }] = [dragged.value, box.value];
  if (move !== undefined) return <div class="landing" style={{ top: `${topOf(move)}px` }} />;
  if (fill === undefined) return null;
  const [from, to] = [topOf(Math.min(top, fill)), topOf(Math.max(bottom, fill) + 1)];
  const [start = 0, end = 0] = [edges.value[left], edges.value[right + 1]];
  const place = { top: `${from}px`, height: `${to - from}px`, left: `${start}px`, width: `${end - start}px` };
  return <div class="filling" style={place} />;
}
