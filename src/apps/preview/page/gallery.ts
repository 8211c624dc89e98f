// Shows every card. A tile lasts as long as its card does, so a save moves neither the scroll position nor the focus.

import { groupBy, remember, sum } from '../../../engine/base/collections.ts';
import type { CardEntry, CardSide, ComponentSummary } from '../../live/protocol.ts';
import { choices, choose, NO_FILTERS } from './choices.ts';
import { button, byId, fill, make, pluralised, refill, setText, words } from './dom.ts';
import { LivePicture } from './picture.ts';
import { problemCounts } from './problems.ts';
import { setShape } from './shape.ts';
import { type ShownDeck, type ShownProblem, store } from './store.ts';

const gallery = byId('gallery');
const shelves = new Map<string, Shelf>();
const tiles = new Map<string, Tile>();
let chosenTiles: HTMLElement[] = [];
/** The one tile that Tab stops at. */
let current: HTMLElement | undefined;

gallery.addEventListener('keydown', (event) => move(event));
gallery.addEventListener('focusin', ({ target }) => target instanceof HTMLElement && makeCurrent(target));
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
  const byComponent = groupBy(deck?.cards.values() ?? [], ({ component }) => component);
  const components = deck?.facts.components ?? [];
  for (const [name, { element }] of shelves) {
    if (components.some((each) => each.name === name)) continue;
    element.remove();
    shelves.delete(name);
  }
  const elements = components.map((component) => {
    const shelf = remember(shelves, component.name, () => new Shelf());
    const own = byComponent.get(component.name) ?? [];
    const side = choices.side === 'back' && component.hasBacks ? 'back' : 'face';
    shelf.update(
      component,
      side,
      own.filter((card) => chosen.has(card)),
    );
    arrange(
      shelf.grid,
      own.map((card) => {
        const tile = remember(tiles, card.id, () => new Tile(card.id));
        const { element } = tile;
        tile.update(card, shown, side, store.problemsOn(card.id));
        if (element.hidden === chosen.has(card)) element.hidden = !chosen.has(card);
        return element;
      }),
    );
    return shelf.element;
  });
  arrange(gallery, elements);
  chosenTiles = cards.flatMap(({ id }) => tiles.get(id)?.element ?? []);
  if (!current?.isConnected || current.hidden) makeCurrent(chosenTiles[0]);
  gallery.classList.toggle('in-pairs', shown.length > 1);
  sumUp(cards, deck?.cards.size ?? 0);
}

/** Moves only the children that are out of place. */
function arrange(parent: Element, children: readonly Element[]): void {
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

const noun = () => store.shown[0]?.facts.noun ?? 'card';

const copiesIn = (cards: readonly CardEntry[]) => pluralised(sum(cards.map(({ count }) => count)), 'copy', 'copies');

/** The shorter side of a poker card, which has the usual tile. */
const USUAL_SIDE = 63.5;

/** The tiles of one component, under its title. */
class Shelf {
  readonly grid = make('div', 'tiles');
  private readonly head = make('div', 'shelf-head');
  readonly element = make('section', 'shelf', this.head, this.grid);

  update(component: ComponentSummary, side: CardSide, cards: readonly CardEntry[]): void {
    const { name, title, cut, size, hasBacks } = component;
    const hasComponents = store.shown[0]?.facts.hasComponents;
    const facts = [cut, pluralised(cards.length, noun()), copiesIn(cards)];
    if (choices.side === 'back' && !hasBacks) facts.push('no backs, so these are the fronts');
    refill(this.head, [hasComponents, title, facts], () =>
      hasComponents ? [make('h2', '', words(title)), make('p', 'quiet', facts.join(' · '))] : [],
    );
    this.element.hidden = cards.length === 0;
    this.element.dataset.component = name;
    setShape(this.grid, component, side);
    // Sizes are evened out, so that a token can be read and a board still looks large.
    const scale = hasComponents ? Math.sqrt(Math.min(size.width, size.height) / USUAL_SIDE) : 1;
    this.grid.style.setProperty('--scale', String(scale));
  }
}

export function focusGallery(id = ''): void {
  const tile = tiles.get(id)?.element;
  (tile && !tile.hidden ? tile : current)?.focus();
}

function sumUp(cards: readonly CardEntry[], total: number): void {
  const some = cards.length === total ? '' : `${cards.length.toLocaleString('en')} of `;
  setText(byId('summary'), total === 0 ? '' : `${some}${pluralised(total, noun())} · ${copiesIn(cards)} to print`);
  byId('no-match').hidden = cards.length > 0 || total === 0;
}

function makeCurrent(tile: HTMLElement | undefined): void {
  if (current) current.tabIndex = -1;
  if (tile) tile.tabIndex = 0;
  current = tile;
}

/** The tile that is nearest above or below another. Components have rows of different lengths. */
function inNextRow(at: number, step: 1 | -1): number {
  const boxOf = (index: number) => chosenTiles[index]?.getBoundingClientRect();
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
  if (event.altKey || event.metaKey || !current) return;
  const at = chosenTiles.indexOf(current);
  const last = chosenTiles.length - 1;
  const targets: Record<string, number> = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: inNextRow(at, -1),
    ArrowDown: inNextRow(at, 1),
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
  // A component that has been renamed or removed filters nothing.
  const component = shown[0]?.facts.components.find(({ name }) => name === choices.component)?.name;
  const sought = folded(q).split(/\s+/).filter(Boolean);
  return [...(shown[0]?.cards.values() ?? [])].filter(
    (card) =>
      (!component || card.component === component) &&
      (!category || card.category === category) &&
      (!type || card.type === type) &&
      (!problems || store.problemsOn(card.id).length > 0) &&
      sought.every((word) => shown.some(({ cards }) => wordsOf(cards.get(card.id)).includes(word))),
  );
}
