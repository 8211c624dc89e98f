import type { CardEntry, CardSide } from '../protocol.ts';
import { choose } from './choices.ts';
import { button, fill, make, refill, words } from './dom.ts';
import { Picture } from './picture.ts';
import { tally } from './problems.ts';
import type { ShownDeck, ShownProblem } from './store.ts';

/** One card of the gallery. */
export class Tile {
  readonly element: HTMLButtonElement;
  private readonly frame = make('span', 'tile-pictures');
  private readonly caption = make('span', 'tile-caption');
  private readonly note = make('span', 'tile-note');
  private readonly pictures = new Map<string, { picture: Picture; stamp?: string }>();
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
        this.pictures.set(lang, { picture: new Picture({ lang, of: side, id: this.id }, 'thumbnail') });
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
    refill(this.note, first && [first.place, first.message, tally(problems)], () =>
      first
        ? [make('strong', '', tally(problems)), words(first.message, 'tile-message'), words(first.place, 'place')]
        : [],
    );
  }
}
