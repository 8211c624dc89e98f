// The list of cards and books that sign-off and changes both have, and the chosen one beside it.

import {
  BookOpen,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CirclePlus,
  type LucideIcon,
  PencilLine,
} from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Empty } from '../../../ui/controls.tsx';
import { CardPicture } from '../../../ui/picture.tsx';
import { sentence } from '../../../ui/words.ts';
import type { ReviewItem } from '../../backend/review.ts';
import type { Failure } from '../../protocol.ts';

/** It is `signing` from the click until the backend has said so. */
export type Listed = Omit<ReviewItem, 'state'> & { readonly state: ReviewItem['state'] | 'signing' };

const ROW = 52;
const SPARE_ROWS = 6;

const STATES: Readonly<Record<Listed['state'], readonly [label: string, tone: string, icon: LucideIcon]>> = {
  approved: ['Signed off', 'sound', CircleCheck],
  reopened: ['Changed since sign-off', 'warning', PencilLine],
  open: ['Not signed off', '', CircleDashed],
  signing: ['Signing off…', '', CircleDashed],
  added: ['Added', 'sound', CirclePlus],
  changed: ['Changed', 'warning', PencilLine],
  removed: ['Removed', 'error', CircleMinus],
};

export function State({ item: { state, kind, by } }: { item: Listed }) {
  const [label, tone, Icon] = STATES[state];
  const name = <bdi>{by}</bdi>;
  const signed = state === 'approved' ? <>Signed off by {name}</> : <>Changed since {name} signed it off</>;
  return (
    <span class={`review-state ${tone}`}>
      <Icon aria-hidden="true" />
      <span>{kind === 'gone' && state === 'reopened' ? 'Removed since sign-off' : by ? signed : label}</span>
    </span>
  );
}

export const Refused = ({ failure: { message, hint } }: { failure: Failure }) => (
  <Empty icon={CircleAlert} title={sentence(message)}>
    <p>{sentence(hint)}</p>
  </Empty>
);

interface ListProps {
  readonly items: readonly Listed[];
  readonly current: Listed | undefined;
  readonly lang: string;
  readonly onChoose: (item: Listed) => void;
  /** What stands at the start of a row. */
  readonly lead?: (item: Listed) => ComponentChildren;
}

/** Only the rows near the window exist, so thousands scroll as quickly as ten. */
export function ItemList({ items, current, lang, onChoose, lead }: ListProps) {
  const list = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const at = current ? items.indexOf(current) : 0;
  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>('[aria-current=true]');
    row?.scrollIntoView({ block: 'nearest' });
    if (list.current?.contains(document.activeElement) && !row?.parentElement?.contains(document.activeElement))
      row?.focus();
  }, [current?.id]);
  const onKeyDown = (event: KeyboardEvent) => {
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, PageUp: at - 10, PageDown: at + 10, Home: 0, End: Infinity }[
      event.key
    ];
    const next = to === undefined ? undefined : items[Math.max(0, Math.min(to, items.length - 1))];
    if (!next) return;
    event.preventDefault();
    // The row that has the focus may be about to go.
    list.current?.focus({ preventScroll: true });
    if (next === current) list.current?.querySelector<HTMLElement>('[aria-current=true]')?.focus();
    else onChoose(next);
  };
  const isNear = (index: number) =>
    index === at || (index >= top - SPARE_ROWS && index < top + innerHeight / ROW + SPARE_ROWS);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the buttons in it.
    <div
      class="review-list"
      ref={list}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => setTop(Math.floor(currentTarget.scrollTop / ROW))}
    >
      <ul style={{ height: `${items.length * ROW}px` }}>
        {items.flatMap((item, index) =>
          isNear(index) ? (
            <li key={`${item.kind} ${item.id}`} style={{ top: `${index * ROW}px`, height: `${ROW}px` }}>
              {lead?.(item)}
              <button
                type="button"
                aria-current={item === current}
                tabIndex={item === current ? 0 : -1}
                onClick={() => onChoose(item)}
              >
                <span class="review-thumbnail">
                  {item.kind === 'card' && <CardPicture id={item.id} lang={lang} form="thumbnail" />}
                  {item.kind === 'book' && <BookOpen aria-hidden="true" />}
                </span>
                <bdi>{item.name}</bdi>
                <State item={item} />
              </button>
            </li>
          ) : (
            []
          ),
        )}
      </ul>
    </div>
  );
}

/** The item that was chosen. Once that has left the list, it is the one that took its place. */
export function useCurrent(items: readonly Listed[], id: string): Listed | undefined {
  const last = useRef(0);
  const at = items.findIndex((item) => item.id === id);
  if (at >= 0) last.current = at;
  return items[Math.min(last.current, items.length - 1)];
}
