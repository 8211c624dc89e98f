// Shows every card. A tile outlasts a save, which so moves neither the scroll position nor the focus.

import { type Signal, useSignal } from '@preact/signals';
import { CircleCheck, CircleDashed, SearchX } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { groupBy, sum } from '../../../engine/base/collections.ts';
import { counted, grouped } from '../../../engine/base/messages.ts';
import type { CardEntry, CardSide, ComponentSummary } from '../../live/protocol.ts';
import { choose, chosen } from '../choices.ts';
import { Button, Empty } from '../controls.tsx';
import { deck, isChecked, problemsOn, type ShownProblem, shown } from '../deck.ts';
import { CardPicture } from '../picture.tsx';
import { problemCounts } from '../problems.tsx';
import { languageName, sentence } from '../words.ts';
import { allCards, chosenCards, NO_FILTERS } from './filters.tsx';

/** The shorter side of a poker card, which has the usual tile. */
const USUAL_SIDE = 63.5;
const MOST_ACROSS = 4;
/** About how many tiles exist on each side of the window. */
const SPARE_TILES = 64;

const copiesIn = (cards: readonly CardEntry[]) => counted(sum(cards.map(({ count }) => count)), 'copy', 'copies');

const tiles = () => [...document.querySelectorAll<HTMLElement>('.viewer .tile')];

/** If that card is not shown, the focus goes to the tile that Tab stops at, or to the way out of an empty gallery. */
export function focusGallery(id?: string): void {
  const tile = tiles().find(({ dataset }) => dataset.id === id);
  (tile ?? document.querySelector<HTMLElement>('.viewer :is(.tile[tabindex="0"], .empty button)'))?.focus();
}

type OnOpen = (id: string) => void;

export function Gallery({ onOpen }: { onOpen: OnOpen }) {
  const [all, cards] = [allCards.value, chosenCards.value];
  const { noun = 'card', components = [] } = deck.value?.facts ?? {};
  const focused = useSignal(chosen('card'));
  useLayoutEffect(() => {
    if (chosen('card')) focused.value = chosen('card');
  }, [chosen('card')]);
  const current = (cards.find(({ id }) => id === focused.value) ?? cards[0])?.id;
  const byComponent = groupBy(cards, ({ component }) => component);
  const shelf = { current, focused, onOpen };
  const some = cards.length === all.length ? '' : `${grouped(cards.length)} of `;
  return (
    <>
      <div class="summary">
        <p role="status">{all.length > 0 && `${some}${counted(all.length, noun)} · ${copiesIn(cards)} to print`}</p>
        {shown.value.length > 1 && <p>{shown.value.map(({ language }) => languageName(language)).join(' | ')}</p>}
        <p class="keys">
          <kbd>/</kbd> search <kbd>←</kbd>
          <kbd>→</kbd> move <kbd>Enter</kbd> open <kbd>Esc</kbd> close
        </p>
      </div>
      {components.map((each) => (
        <Shelf key={each.name} component={each} cards={byComponent.get(each.name) ?? []} {...shelf} />
      ))}
      {cards.length === 0 && all.length > 0 && <NoMatch noun={noun} />}
    </>
  );
}

function NoMatch({ noun }: { noun: string }) {
  const isOnlyProblems = Object.keys(NO_FILTERS).filter(chosen).join() === 'problems';
  const [icon, title] =
    chosen('problems') && !isChecked.value
      ? [CircleDashed, 'None so far. Still checking…']
      : isOnlyProblems
        ? [CircleCheck, `No ${noun} has a problem`]
        : [SearchX, `No ${noun} matches`];
  const showAll = () => {
    choose(NO_FILTERS);
    requestAnimationFrame(() => focusGallery());
  };
  return (
    <Empty icon={icon} title={title}>
      <Button onClick={showAll}>Show all {noun}s</Button>
    </Empty>
  );
}

interface ShelfProps extends Pick<TileProps, 'focused' | 'onOpen'> {
  readonly component: ComponentSummary;
  readonly cards: readonly CardEntry[];
  /** The one tile that Tab stops at. */
  readonly current?: string;
}

/** The tiles of one component, under its title. */
function Shelf({ component, cards, current, ...rest }: ShelfProps) {
  const { title, cut, size, hasBacks } = component;
  const { hasComponents, noun = 'card' } = deck.value?.facts ?? {};
  const { ruler, columns, from, to } = useWindow(cards.length);
  const wantsBacks = chosen('side') === 'back';
  const languages = shown.value.map(({ language }) => language).join();
  const facts = [cut, counted(cards.length, noun), copiesIn(cards)];
  if (wantsBacks && !hasBacks) facts.push('no backs, so these are the fronts');
  const style = {
    '--width': `${size.width}`,
    '--height': `${size.height}`,
    '--across': `${Math.min(shown.value.length, MOST_ACROSS)}`,
    // Sizes are evened out, so that a token can be read and a board still looks large.
    '--scale': `${hasComponents ? Math.sqrt(Math.min(size.width, size.height) / USUAL_SIDE) : 1}`,
  };
  return (
    <section class="shelf" hidden={cards.length === 0} style={style}>
      {hasComponents && (
        <div class="shelf-head">
          <h2 dir="auto">{title}</h2>
          <p class="quiet">{facts.join(' · ')}</p>
        </div>
      )}
      <div class="tiles" ref={ruler} />
      <div class="tiles">
        {cards.flatMap((card, at) => {
          // The last gives the shelf its height, and the keyboard can reach either end at any time.
          if ((at < from || at >= to) && at > 0 && at < cards.length - 1 && card.id !== current) return [];
          const problems = problemsOn(card.id);
          return (
            <Tile
              key={card.id}
              card={card}
              side={wantsBacks && hasBacks ? 'back' : 'face'}
              languages={languages}
              problems={problems.length > 0 ? problems : undefined}
              place={`${Math.floor(at / columns) + 1} / ${(at % columns) + 1}`}
              isCurrent={card.id === current}
              {...rest}
            />
          );
        })}
      </div>
    </section>
  );
}

/** Which of a shelf's tiles are near the window. The ruler is an empty grid, which tells how many fit in a row. */
function useWindow(count: number) {
  const ruler = useRef<HTMLDivElement>(null);
  const [known, setKnown] = useState({ columns: 1, from: 0, to: SPARE_TILES });
  useLayoutEffect(() => {
    const measure = () => {
      const { top = 0, height } = ruler.current?.nextElementSibling?.getBoundingClientRect() ?? {};
      if (!ruler.current || !height) return;
      const columns = getComputedStyle(ruler.current).gridTemplateColumns.split(' ').length;
      // In steps, so that most frames of a scroll change nothing.
      const tileAt = (y: number) => 16 * Math.round((count * Math.min(Math.max((y - top) / height, -1), 2)) / 16);
      const [from, to] = [tileAt(0) - SPARE_TILES, tileAt(innerHeight) + SPARE_TILES];
      if (columns !== known.columns || from !== known.from || to !== known.to) setKnown({ columns, from, to });
    };
    measure();
    const resizing = new ResizeObserver(measure);
    if (ruler.current) resizing.observe(ruler.current);
    addEventListener('scroll', measure, true);
    return () => {
      resizing.disconnect();
      removeEventListener('scroll', measure, true);
    };
  });
  return { ruler, ...known };
}

/** A tile is drawn again only when one of these is another, which keeps a save quick among thousands. */
interface TileProps {
  readonly card: CardEntry;
  readonly side: CardSide;
  readonly languages: string;
  readonly problems?: readonly ShownProblem[];
  /** Its row and its column. */
  readonly place: string;
  readonly isCurrent: boolean;
  readonly focused: Signal<string>;
  readonly onOpen: OnOpen;
}

function Tile({ card, side, languages, problems = [], place, isCurrent, focused, onOpen }: TileProps) {
  const { id, name, count } = card;
  return (
    <button
      type="button"
      class="tile"
      data-id={id}
      style={{ gridArea: place }}
      tabIndex={isCurrent ? 0 : -1}
      onClick={() => onOpen(id)}
      onKeyDown={move}
      onFocus={() => {
        focused.value = id;
      }}
    >
      {languages.split(',').map((lang, at) => {
        // What is wrong in every language is told on the first.
        const own = problems.filter(({ language }) => (language ? language === lang : at === 0));
        const [first] = own;
        return (
          <span key={`${lang} ${side}`} class={`tile-slot ${first?.severity ?? ''}`}>
            <CardPicture id={id} lang={lang} side={side} form="thumbnail" />
            {first && (
              <span class="tile-note">
                <strong>{problemCounts(own)}</strong>
                <bdi class="tile-message">{sentence(first.message)}</bdi>
                <bdi class="place">{first.place}</bdi>
              </span>
            )}
          </span>
        );
      })}
      <span class="tile-caption">
        <bdi class="tile-name">{name || id}</bdi>
        {count !== 1 && <span class="quiet">×{count}</span>}
      </span>
    </button>
  );
}

/** The tile that is nearest above or below another. Components have rows of different lengths. */
function inNextRow(all: readonly HTMLElement[], at: number, step: 1 | -1): number {
  const boxOf = (index: number) => all[index]?.getBoundingClientRect();
  const from = boxOf(at);
  let [nearest, least, row] = [at, Infinity, from?.top];
  for (let index = at + step, box = boxOf(index); from && box; index += step, box = boxOf(index)) {
    if (box.top === from.top) continue;
    if (least < Infinity && box.top !== row) break;
    row = box.top;
    const distance = Math.abs(box.left + box.right - from.left - from.right);
    if (distance < least) [nearest, least] = [index, distance];
  }
  return nearest;
}

function move(event: KeyboardEvent): void {
  const all = tiles();
  const at = all.indexOf(event.target as HTMLElement);
  const [ArrowUp, ArrowDown] = [inNextRow(all, at, -1), inNextRow(all, at, 1)];
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp, ArrowDown, Home: 0, End: all.length - 1 }[event.key];
  if (to === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  all[to]?.focus();
}
