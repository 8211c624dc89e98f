import type { CardEntry } from '../protocol.ts';
import { choices, choose, NO_FILTERS } from './choices.ts';
import { counted, part, setText } from './dom.ts';
import type { Store } from './store.ts';
import { Tile } from './tile.ts';

/** Every card. A tile lasts as long as its card does, so a save moves neither the scroll position nor the focus. */
export class Gallery {
  private readonly grid = part('gallery');
  private readonly tiles = new Map<string, Tile>();
  private chosen: HTMLElement[] = [];
  /** The one tile that Tab stops at. */
  private current: HTMLElement | undefined;

  constructor(private readonly store: Store) {
    this.grid.addEventListener('keydown', (event) => this.move(event));
    this.grid.addEventListener('focusin', ({ target }) => target instanceof HTMLElement && this.makeCurrent(target));
    part('clear-filters').onclick = () => {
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
    const copies = counted(
      cards.reduce((sum, { count }) => sum + count, 0),
      'copy',
      'copies',
    );
    const some = cards.length === total ? '' : `${cards.length.toLocaleString('en')} of `;
    setText(part('summary'), total === 0 ? '' : `${some}${counted(total, 'card')} · ${copies} to print`);
    part('no-match').hidden = cards.length > 0 || total === 0;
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
