// The Cards screen: a table of the game's cards, beside the card of the selected row.

import {
  CircleAlert,
  ClipboardPaste,
  Columns3,
  Info,
  Lock,
  Plus,
  Rows3,
  SearchX,
  Table2,
  TextWrap,
  X,
} from 'lucide-preact';
import { extname } from 'pathe';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { counted, grouped } from '../../../../engine/base/messages.ts';
import { choose } from '../../../ui/choices.ts';
import { Button, dialogs, Empty } from '../../../ui/controls.tsx';
import { deck } from '../../../ui/deck.ts';
import { MenuButton, type MenuItem } from '../../../ui/menu.tsx';
import { keysOf, sentence } from '../../../ui/words.ts';
import { studio } from '../connection.ts';
import { chooseFiles } from '../editor/choose-files.ts';
import { goToProblem, keepOrder } from './commands.ts';
import { Dialogs } from './dialogs.tsx';
import { isWrapped } from './geometry.ts';
import { Grid } from './grid.tsx';
import { LiveCard } from './live-card.tsx';
import { columnItems, rowItems } from './menus.ts';
import { loadWorkbook } from './pictures.ts';
import { change, failure, followTables, tabs, wanted } from './saving.ts';
import {
  active,
  allMarks,
  arrange,
  arrangement,
  nameColumn,
  order,
  select,
  table,
  tableId,
  UNFILTERED,
  whyRowsAreFixed,
} from './sheet.ts';
import { asking, field } from './typing.ts';
import './data.css';

const toGrid = () => field.current?.focus({ preventScroll: true });

/** After a button has done its work, the keys are the table's again. */
const thenType = (work: () => void) => () => {
  toGrid();
  work();
};

const backToGrid = (items: readonly MenuItem[]) =>
  items.map((item) => (typeof item === 'object' ? { ...item, run: thenType(item.run) } : item));

export function DataScreen() {
  useEffect(followTables, []);
  return (
    <div class="cards-screen">
      {tableId.value ? (
        <section aria-label="The table">
          <Toolbar />
          <Offers />
          <Arranged />
          <Grid>
            <Hint />
          </Grid>
          <Tabs />
        </section>
      ) : (
        <NoTable />
      )}
      <LiveCard />
      <Dialogs />
    </div>
  );
}

function NoTable() {
  if (!tabs.value && !failure.value) return <section aria-busy="true" />;
  const why = failure.value && `${sentence(failure.value.message)}. ${sentence(failure.value.hint)}.`;
  return (
    <Empty icon={Table2} title={why ? 'The cards cannot be shown' : 'This game has no table of cards'}>
      <p>{why ?? 'Add a kind of card or another piece, and its table appears here.'}</p>
      <Button class="primary" onClick={() => choose({ screen: why ? 'files' : 'components' }, true)}>
        {why ? 'Open the files' : 'Add pieces'}
      </Button>
    </Empty>
  );
}

function Toolbar() {
  const search = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== 'f' || !(event.ctrlKey || event.metaKey) || dialogs.value[0]) return;
      event.preventDefault();
      search.current?.select();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  const { length } = allMarks.value;
  const { hasProblems = false } = arrangement.value;
  return (
    <div class="toolbar">
      <Button
        icon={Plus}
        disabled={whyRowsAreFixed.value !== undefined}
        onClick={thenType(() => select({ position: Infinity, column: nameColumn.value }))}
      >
        New {deck.value?.facts.components.find(({ name }) => name === table.value.components[0])?.noun ?? 'card'}
      </Button>
      <MenuButton icon={Rows3} items={backToGrid(rowItems())}>
        Row
      </MenuButton>
      <MenuButton icon={Columns3} items={backToGrid(columnItems(active.value.column))}>
        Column
      </MenuButton>
      <Button
        icon={TextWrap}
        label="Show more of long texts"
        aria-pressed={isWrapped.value}
        onClick={() => {
          isWrapped.value = !isWrapped.value;
          select(active.value);
        }}
      />
      <span class="spacer" />
      {(length > 0 || hasProblems) && (
        <span class={`marked ${allMarks.value[0]?.problem.severity}`}>
          <Button icon={CircleAlert} keys="F8" disabled={length === 0} onClick={thenType(goToProblem)}>
            Next problem
          </Button>
          <Button aria-pressed={hasProblems} onClick={() => arrange({ hasProblems: !hasProblems })}>
            Only problems
          </Button>
        </span>
      )}
      <input
        ref={search}
        type="search"
        aria-label="Search the cards"
        placeholder={`Search (${keysOf('Ctrl+F')})`}
        value={arrangement.value.search ?? ''}
        onInput={({ currentTarget }) => arrange({ search: currentTarget.value })}
        onKeyDown={(event) => {
          if (!['Enter', 'ArrowDown', 'Escape'].includes(event.key) || event.isComposing) return;
          event.preventDefault();
          if (event.key === 'Escape') arrange({ search: '' });
          toGrid();
        }}
      />
    </div>
  );
}

function Offers() {
  const { readOnly, offers, file, format } = table.value;
  if (!readOnly && offers.length === 0) return null;
  return (
    <div class="strip">
      {readOnly ? <Lock aria-hidden="true" /> : <Info aria-hidden="true" />}
      <p>{readOnly ?? `${file} is saved in an old way, which cannot hold every letter.`}</p>
      {format === 'workbook' && !studio.value?.isInstalled && (
        <Button onClick={async () => loadWorkbook(await chooseFiles({ accept: extname(file) }))}>Load it again…</Button>
      )}
      {offers.map((kind) => (
        <Button key={kind} class="primary" onClick={thenType(() => change({ kind }))}>
          {kind === 'copy-as-csv' ? 'Copy as CSV' : 'Save as UTF-8'}
        </Button>
      ))}
    </div>
  );
}

const Chip = (props: { undo: string; onUndo: () => void; children: ComponentChildren }) => (
  <span class="chip">
    <bdi>{props.children}</bdi>
    <Button icon={X} label={props.undo} onClick={thenType(props.onUndo)} />
  </span>
);

/** Says how the view differs from the file. */
function Arranged() {
  const [{ sort, hidden = {} }, { columns }] = [arrangement.value, table.value];
  const sorted = columns.find(({ key }) => key === sort?.key);
  const filtered = columns.filter(({ key }) => Object.hasOwn(hidden, key));
  if (!sorted && filtered.length === 0) return null;
  const without = (key: string) => Object.fromEntries(Object.entries(hidden).filter(([each]) => each !== key));
  return (
    <div class="strip">
      {filtered.map(({ key, heading }) => (
        <Chip key={key} undo={`Stop filtering by ${heading}`} onUndo={() => arrange({ hidden: without(key) })}>
          Filtered by {heading}
        </Chip>
      ))}
      {sorted && (
        <Chip undo="Stop sorting" onUndo={() => arrange({ sort: undefined })}>
          Sorted by {sorted.heading}
        </Chip>
      )}
      <p class="quiet">This changes only what you see here.</p>
      {sorted && !whyRowsAreFixed.value && <Button onClick={thenType(keepOrder)}>Keep this order</Button>}
    </div>
  );
}

function Hint() {
  const { rows, readOnly } = table.value;
  if (order.value.length > 0) return null;
  const addColumn = () => {
    asking.value = { kind: 'add-column', column: -1 };
  };
  return (
    <div class="sheet-hint">
      {rows.length > 0 ? (
        <Empty icon={SearchX} title="No card matches">
          <Button onClick={thenType(() => arrange(UNFILTERED))}>Show all {grouped(rows.length)}</Button>
        </Empty>
      ) : (
        <Empty icon={ClipboardPaste} title="No cards yet">
          {!readOnly && (
            <p>
              Each row is a card. Type in the row above, or copy cells with their headings from a spreadsheet and paste
              them here with {keysOf('Ctrl+V')}.
            </p>
          )}
          {!readOnly && <Button onClick={thenType(addColumn)}>Add a column</Button>}
        </Empty>
      )}
    </div>
  );
}

function Tabs() {
  const { id, rows, file } = table.value;
  const shown = order.value.length < rows.length ? `${grouped(order.value.length)} of ` : '';
  return (
    <div class="table-tabs">
      <nav aria-label="Tables">
        {tabs.value?.map((tab) => (
          <Button
            key={tab.id}
            class={`plain ${allMarks.value.find((mark) => mark.table === tab.id)?.problem.severity ?? ''}`}
            aria-current={tab.id === id}
            onClick={() => {
              wanted.value = { table: tab.id };
              toGrid();
            }}
          >
            <bdi>{tab.title}</bdi> <span class="quiet">{grouped(tab.id === id ? rows.length : tab.rowCount)}</span>
          </Button>
        ))}
      </nav>
      <p class="quiet">
        {shown}
        {counted(rows.length, 'row')} in <bdi>{file}</bdi>
      </p>
    </div>
  );
}
