// Shows every card. A tile lasts as long as its card does, so a save moves neither the scroll position nor the focus.

import { remember, sum } from '../../../engine/base/collections.ts';
import type { CardEntry, CardSide } from '../protocol.ts';
import { choices, choose, NO_FILTERS } from './choices.ts';
import { button, byId, fill, make, pluralised, refill, setText, words } from './dom.ts';
import { LivePicture } from './picture.ts';
import { problemCounts } from './problems.ts';
import { type ShownDeck, type ShownProblem, store } from './store.ts';

const grid = byId('gallery');
const tiles = new Map<string, Tile>();
let chosenTiles: HTMLElement[] = [];
/** The one tile that Tab stops at. */
let current: HTMLElement | undefined;

grid.addEventListener('keydown', (event) => move(event));
grid.addEventListener('focusin', ({ target }) => target instanceof HTMLElement && makeCurrent(target));
byId('clear-filters').onclick = () => {
  choose(NO_FILTERS);
  focusGallery();
};

export function renderGallery(cards: readonly CardEntry[]): void {
  const { shown } = store;
  const [deck] = shown;
  for (const [id, tile] of tiles) {
    if (deck?.cards.has(id)) continue;
    tile.discard();
    tile.element.remove();
    tiles.delete(id);
  }
  const chosen = new Set(cards);
  const side = choices.side === 'back' && deck?.facts.hasBacks ? 'back' : 'face';
  let next = grid.firstElementChild;
  for (const card of deck?.cards.values() ?? []) {
    const tile = remember(tiles, card.id, () => new Tile(card.id));
    const { element } = tile;
    tile.update(card, shown, side, store.problemsOn(card.id));
    if (element.hidden === chosen.has(card)) element.hidden = !chosen.has(card);
    if (element === next) next = next.nextElementSibling;
    else grid.insertBefore(element, next);
  }
  chosenTiles = cards.flatMap(({ id }) => tiles.get(id)?.element ?? []);
  if (!current?.isConnected || current.hidden) makeCurrent(chosenTiles[0]);
  grid.classList.toggle('in-pairs', shown.length > 1);
  sumUp(cards, deck?.cards.size ?? 0);
}

export function focusGallery(id = ''): void {
  const tile = tiles.get(id)?.element;
  (tile && !tile.hidden ? tile : current)?.focus();
}

function sumUp(cards: readonly CardEntry[], total: number): void {
  const copies = pluralised(sum(cards.map(({ count }) => count)), 'copy', 'copies');
  const some = cards.length === total ? '' : `${cards.length.toLocaleString('en')} of `;
  setText(byId('summary'), total === 0 ? '' : `${some}${pluralised(total, 'card')} · ${copies} to print`);
  byId('no-match').hidden = cards.length > 0 || total === 0;
}

function makeCurrent(tile: HTMLElement | undefined): void {
  if (current) current.tabIndex = -1;
  if (tile) tile.tabIndex = 0;
  current = tile;
}

function move(event: KeyboardEvent): void {
  if (event.altKey || event.metaKey || !current) return;
  const at = chosenTiles.indexOf(current);
  const columns = getComputedStyle(grid).gridTemplateColumns.split(' ').length;
  const last = chosenTiles.length - 1;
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
  chosenTiles[target]?.focus();
}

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

const wordsOf = (card?: CardEntry) => (card ? remember(foldedWords, card, () => folded(card.words)) : '');

/** The cards that pass the search and the filters, in the deck's order. */
export function chosenCards(): CardEntry[] {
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
