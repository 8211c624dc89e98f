import { computed } from '@preact/signals';
import { ImagePlus, PenTool, RectangleVertical } from 'lucide-preact';
import { useEffect, useRef } from 'preact/hooks';
import { grouped, listed } from '../../../../engine/base/messages.ts';
import type { CardEntry, CardSide } from '../../../live/protocol.ts';
import { choose, chosen } from '../../../ui/choices.ts';
import { Button, Empty, Select } from '../../../ui/controls.tsx';
import { componentOf, deck } from '../../../ui/deck.ts';
import { Picture, Piece } from '../../../ui/picture.tsx';
import { ProblemList } from '../../../ui/problems.tsx';
import { useAnswer } from '../connection.ts';
import { useDrop } from '../pickers/dropping.ts';
import { AcceptWord } from '../review/style.tsx';
import { hasAddedColumn } from './commands.ts';
import { dropPictures } from './pictures.ts';
import { ahead, wanted } from './saving.ts';
import { active, headingOf, isTyping, marks, rowAt, selectRow, table } from './sheet.ts';
import { field } from './typing.ts';

/** A browser allows only so many changes of the address in a second. */
const ADDRESS_MS = 300;

const activeRow = computed(() => active.value.index);

/**
 * The card of the selected row. The deck hears of a key before the table does, so a card whose id has just changed, or
 * that is new, is found by its place among its neighbours. While half a value makes no card at all, the last one stays.
 */
function useCard(): CardEntry | undefined {
  const last = useRef<{ row: string; card?: CardEntry; ids: ReadonlyMap<string, unknown> }>(undefined);
  const [cards = new Map<string, CardEntry>(), { cards: own, cells }] = [deck.value?.cards, rowAt(activeRow.value)];
  const row = `${table.value.id} ${activeRow.value}`;
  const before = last.current?.row === row ? last.current : undefined;
  const named = cards.get(own.find((id) => id === chosen('card')) ?? own[0] ?? '');
  const isChanging = isTyping.value || own.length > 0 || cells.some(Boolean);
  const isNew = ({ id }: CardEntry) => before?.ids.has(id) === false;
  const kept = () =>
    before?.card && (cards.get(before.card.id) ?? (isTyping.value || own[0] ? before.card : undefined));
  const card = named ?? (isChanging ? ([...cards.values()].find(isNew) ?? kept()) : undefined);
  last.current = { row, card, ids: cards };
  return card;
}

/** Keeps `card` in the address and the selected row the same. */
function useAddress(id: string | undefined): void {
  const [card, written] = [chosen('card'), useRef({ id: '', at: -Infinity })];
  useEffect(() => {
    if (card && card !== written.current.id) wanted.value = { card };
  }, [card]);
  const isSeeking = wanted.value.card !== undefined;
  useEffect(() => {
    const write = () => {
      if (!id || wanted.value.card !== undefined) return;
      written.current = { id, at: performance.now() };
      choose({ card: id });
    };
    const timer = setTimeout(write, written.current.at + ADDRESS_MS - performance.now());
    // A click may lead to another screen, which must find this card.
    addEventListener('pointerdown', write, { capture: true, once: true });
    return () => {
      clearTimeout(timer);
      removeEventListener('pointerdown', write, true);
    };
  }, [id, isSeeking]);
}

/** A theme does not follow new columns. To find them takes a look at every card, so it waits until typing is over. */
function NotShown({ component }: { component: string }) {
  const missing = useAnswer('look.inUse', isTyping.value ? undefined : { component }).value?.missing ?? [];
  if (missing.length === 0) return null;
  return (
    <p>
      Your cards do not show{' '}
      {listed(
        missing.map((name) => `“${name}”`),
        'and',
      )}{' '}
      yet.{' '}
      <Button class="link" onClick={() => choose({ screen: 'look' }, true)}>
        Put that right under Look
      </Button>
    </p>
  );
}

export function LiveCard() {
  const [card, index] = [useCard(), activeRow.value];
  const [component, { cards }] = [componentOf(card), rowAt(index)];
  useAddress(card?.id);
  const drop = useDrop((pictures) => dropPictures(pictures, index));
  const found = marks.value.get(index) ?? [];
  const side = (of: CardSide) =>
    deck.value &&
    card &&
    component && (
      <Piece component={component} side={of} bleed={deck.value.facts.bleed}>
        <Picture
          lang={deck.value.language}
          of={of}
          id={card.id}
          form="large"
          typed={of === 'face' && ahead.value?.row === index ? ahead.value : undefined}
          description={of === 'face' ? 'The front' : 'The back'}
        />
      </Piece>
    );
  const show = (column: number) => {
    selectRow(index, column);
    field.current?.focus({ preventScroll: true });
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to take the focus.
    <aside class="live-card" aria-label="The card" tabIndex={0} {...drop}>
      {card ? (
        <>
          <header>
            <h2 dir="auto">{card.name || card.id}</h2>
            <span class="quiet">{card.count === 1 ? '1 copy' : `${grouped(card.count)} copies`}</span>
          </header>
          {cards.length > 1 && (
            <Select
              label="The cards of this row"
              value={card.id}
              options={cards.map((id) => [id, deck.value?.cards.get(id)?.name || id])}
              onChange={(id) => choose({ card: id })}
            />
          )}
          <div class="front">{side('face')}</div>
          {component && hasAddedColumn.value && <NotShown key={component.name} component={component.name} />}
        </>
      ) : (
        <Empty icon={RectangleVertical} title={found[0] ? 'This row makes no card' : 'No card here yet'}>
          {!found[0] && <p>Type in this row, and its card appears here.</p>}
        </Empty>
      )}
      <ProblemList
        problems={[...new Set(found.map(({ problem }) => problem))]}
        most={8}
        actions={(problem) => {
          const column = found.find((mark) => mark.problem === problem)?.column;
          const heading = headingOf(table.value.columns[column ?? -1]);
          return (
            column !== undefined && (
              <>
                <Button class="link" onClick={() => show(column)}>
                  Go to “{heading}”
                </Button>
                <AcceptWord problem={problem} />
              </>
            )
          );
        }}
      />
      {card && (
        <footer>
          {component?.hasBacks && <div class="back">{side('back')}</div>}
          <div>
            <p class="quiet">{component?.cut}</p>
            {!table.value.readOnly && (
              <p class="quiet">
                <ImagePlus aria-hidden="true" /> Drop a picture on the card to put it there.
              </p>
            )}
            <Button icon={PenTool} onClick={() => choose({ screen: 'layout', card: card.id }, true)}>
              Change the layout
            </Button>
          </div>
        </footer>
      )}
    </aside>
  );
}
