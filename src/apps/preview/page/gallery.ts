import type { CardEntry, CardSide } from '../protocol.ts';
import { choices, choose, NO_FILTERS } from './choices.ts';
import { button, byId, fill, make, pluralised, refill, setText, words } from './dom.ts';
import { LivePicture } from './picture.ts';
import { problemCounts } from './problems.ts';
import type { ShownDeck, ShownProblem, Store } from './store.ts';

/** Shows every card. A tile lasts as long as its card does, so a save moves neither the scroll position nor the focus. */
export class Gallery {
  private readonly grid = byId('gallery');
  private readonly tiles = new Map<string, Tile>();
  private chosen: HTMLElement[] = [];
  /** The one tile that Tab stops at. */
  private current: HTMLElement | undefined;

  constructor(private readonly store: Store) {
    this.grid.addEventListener('keydown', (event) => this.move(event));
    this.grid.addEventListener('focusin', ({ target }) => target instanceof HTMLElement && this.makeCurrent(target));
    byId('clear-filters').onclick = () => {
      choose(NO_FILTERS);
      this.focus();
    };
  }

  render(cards: readonly CardEntry[]): void {
    const { shown } = this.store;
    const [deck] = shown;
    for (const [id, tile] of this.tiles) {
      if (deck?.cards.has(id)) continue;
      tile.discard();
      tile.element.remove();
      this.tiles.delete(id);
    }
    const chosen = new Set(cards);
    const side = choices.side === 'back' && deck?.facts.hasBacks ? 'back' : 'face';
    let next = this.grid.firstElementChild;
    for (const card of deck?.cards.values() ?? []) {
      const tile = this.tiles.get(card.id) ?? new Tile(card.id);
      const { element } = tile;
      this.tiles.set(card.id, tile);
      tile.update(card, shown, side, this.store.problemsOn(card.id));
      if (element.hidden === chosen.has(card)) element.hidden = !chosen.has(card);
      if (element === next) next = next.nextElementSibling;
      else this.grid.insertBefore(element, next);
    }
    this.chosen = cards.flatMap(({ id }) => this.tiles.get(id)?.element ?? []);
    if (!this.current?.isConnected || this.current.hidden) this.makeCurrent(this.chosen[0]);
    this.grid.classList.toggle('in-pairs', shown.length > 1);
    this.sumUp(cards, deck?.cards.size ?? 0);
  }

  focus(id = ''): void {
    const tile = this.tiles.get(id)?.element;
    (tile && !tile.hidden ? tile : this.current)?.focus();
  }

  private sumUp(cards: readonly CardEntry[], total: number): void {
    const printed = cards.reduce((sum, { count }) => sum + count, 0);
    const copies = pluralised(printed, 'copy', 'copies');
    const some = cards.length === total ? '' : `${cards.length.toLocaleString('en')} of `;
    setText(byId('summary'), total === 0 ? '' : `${some}${pluralised(total, 'card')} · ${copies} to print`);
    byId('no-match').hidden = cards.length > 0 || total === 0;
  }

  private makeCurrent(tile: HTMLElement | undefined): void {
    if (this.current) this.current.tabIndex = -1;
    if (tile) tile.tabIndex = 0;
    this.current = tile;
  }

  private move(event: KeyboardEvent): void {
    if (event.altKey || event.metaKey || !this.current) return;
    const at = this.chosen.indexOf(this.current);
    const columns = getComputedStyle(this.grid).gridTemplateColumns.split(' ').length;
    const last = this.chosen.length - 1;
    const isInLastRow = Math.floor(at / columns) === Math.floor(last / columns);
    const targets: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - columns,
      ArrowDown: isInLastRow ? at : Math.min(last, at + columns),
      Home: 0,
      End: last,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    this.chosen[target]?.focus();
  }
}

/** One card of the gallery. */
class Tile {
  readonly element: HTMLButtonElement;
  private readonly frame = make('span', 'tile-pictures');
  private readonly caption = make('span', 'tile-caption');
  private readonly note = make('span', 'tile-note');
  private readonly pictures = new Map<string, { picture: LivePicture; stamp?: string }>();
  private layout = '';
  private card: CardEntry | undefined;
  private hadProblems = false;

  constructor(readonly id: string) {
    this.element = button(this.frame, 'tile', () => choose({ card: id }, true));
    this.frame.after(this.caption);
    this.element.dataset.id = id;
    this.element.tabIndex = -1;
  }

  update(card: CardEntry, decks: readonly ShownDeck[], side: CardSide, problems: readonly ShownProblem[]): void {
    const layout = `${side} ${decks.map(({ language }) => language)}`;
    if (layout !== this.layout) {
      this.layout = layout;
      this.discard();
      for (const { language: lang } of decks)
        this.pictures.set(lang, { picture: new LivePicture({ lang, of: side, id: this.id }, 'thumbnail') });
      fill(this.frame, ...Array.from(this.pictures.values(), ({ picture }) => picture.element), this.note);
    }
    for (const { language, revision, cards } of decks) {
      const shown = this.pictures.get(language);
      const stamp = cards.get(this.id)?.stamp;
      if (!shown || !stamp) continue;
      shown.picture.want(revision, stamp !== shown.stamp);
      shown.stamp = stamp;
    }
    if (card !== this.card)
      fill(
        this.caption,
        words(card.name, 'tile-name'),
        card.count !== 1 && make('span', 'tile-count', `×${card.count}`),
      );
    this.card = card;
    if (problems.length > 0 || this.hadProblems) this.showProblems(problems);
  }

  discard(): void {
    for (const { picture } of this.pictures.values()) picture.discard();
    this.pictures.clear();
  }

  private showProblems(problems: readonly ShownProblem[]): void {
    const [first] = problems;
    this.hadProblems = first !== undefined;
    this.element.className = `tile ${first?.severity ?? ''}`;
    refill(this.note, first && [first.place, first.message, problemCounts(problems)], () =>
      first
        ? [
            make('strong', '', problemCounts(problems)),
            words(first.message, 'tile-message'),
            words(first.place, 'place'),
          ]
        : [],
    );
  }
}

/** Drops capitals and accents, so that `cafe` finds `Café`. */
const folded = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

const foldedWords = new WeakMap<CardEntry, string>();

function wordsOf(card: CardEntry | undefined): string {
  if (!card) return '';
  if (!foldedWords.has(card)) foldedWords.set(card, folded(card.words));
  return foldedWords.get(card) ?? '';
}

/** The cards that pass the search and the filters, in the deck's order. */
export function chosenCards(store: Store): CardEntry[] {
  const { shown } = store;
  const { q, category, type, problems } = choices;
  const sought = folded(q).split(/\s+/).filter(Boolean);
  return [...(shown[0]?.cards.values() ?? [])].filter(
    (card) =>
      (!category || card.category === category) &&
      (!type || card.type === type) &&
      (!problems || store.problemsOn(card.id).length > 0) &&
      sought.every((word) => shown.some(({ cards }) => wordsOf(cards.get(card.id)).includes(word))),
  );
}
