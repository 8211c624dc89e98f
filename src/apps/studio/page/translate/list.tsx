import { Circle, CircleAlert, CircleCheck, CircleDashed, CircleHelp } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../../live/protocol.ts';
import type { StringRow } from '../../backend/translation.ts';
import { stateOf } from './strings.ts';

const ROW_PIXELS = 50;
/** Enough for a tall screen. */
const ROWS_DRAWN = 44;
const ROWS_ABOVE = 6;

const STATES = {
  missing: [Circle, 'To do', ''],
  optional: [CircleDashed, 'Optional', ''],
  review: [CircleHelp, 'Needs review', 'warning'],
  done: [CircleCheck, 'Translated', 'sound'],
} as const;

export function StateMark({
  row,
  problems,
  hasWords,
}: {
  row: StringRow;
  problems?: readonly Problem[];
  hasWords?: boolean;
}) {
  const worst = problems?.find(({ severity }) => severity === 'error') ?? problems?.[0];
  const [Icon, name, tone] = worst ? [CircleAlert, 'Has a problem', worst.severity] : STATES[stateOf(row)];
  return (
    <span class={`state ${tone}`} title={name}>
      <Icon role="img" aria-label={name} aria-hidden={hasWords} />
      {hasWords && name}
    </span>
  );
}

interface ListProps {
  readonly rows: readonly StringRow[];
  readonly current: string | undefined;
  readonly lang: string;
  readonly problems: ReadonlyMap<string, Problem[]>;
  /** With `toType`, the user is done with the list. */
  readonly onChoose: (row: StringRow, toType: boolean) => void;
}

/** Only the rows that are in view are drawn. */
export function StringList({ rows, current, lang, problems, onChoose }: ListProps) {
  const element = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const at = rows.findIndex(({ key }) => key === current);
  useLayoutEffect(() => {
    const list = element.current;
    if (!list) return;
    const y = Math.max(0, at) * ROW_PIXELS;
    list.scrollTop = Math.min(y, Math.max(list.scrollTop, y + 2 * ROW_PIXELS - list.clientHeight));
    setTop(Math.floor(list.scrollTop / ROW_PIXELS));
  }, [current, at]);
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity, Enter: 0 };
    const by = step[event.key as keyof typeof step];
    const row = rows[Math.max(0, Math.min(at + by, rows.length - 1))];
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onChoose(row, by === 0);
  };
  const first = Math.max(0, Math.min(top - ROWS_ABOVE, rows.length - ROWS_DRAWN));
  return (
    <div
      ref={element}
      class="strings"
      role="listbox"
      aria-label="Texts"
      aria-activedescendant={at >= first && at < first + ROWS_DRAWN ? `string-${at}` : undefined}
      tabIndex={0}
      style={{ '--row': `${ROW_PIXELS}px`, '--rows': `${rows.length}` }}
      onScroll={({ currentTarget }) => setTop(Math.floor(currentTarget.scrollTop / ROW_PIXELS))}
      onKeyDown={onKeyDown}
    >
      {rows.slice(first, first + ROWS_DRAWN).map((row, offset) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus.
        <div
          key={row.key}
          id={`string-${first + offset}`}
          role="option"
          aria-selected={row.key === current}
          aria-posinset={first + offset + 1}
          aria-setsize={rows.length}
          style={{ '--at': `${first + offset}` }}
          onClick={() => onChoose(row, true)}
        >
          <StateMark row={row} problems={problems.get(row.key)} />
          <bdi>{row.source}</bdi>
          {row.translation.trim() ? (
            <bdi class="quiet" lang={lang}>
              {row.translation}
            </bdi>
          ) : (
            <i class="quiet">{row.where}</i>
          )}
        </div>
      ))}
    </div>
  );
}
