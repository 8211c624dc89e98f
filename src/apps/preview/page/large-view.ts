import type { CardDetails, CardEntry, CardSide } from '../protocol.ts';
import { cardFacts } from './card-facts.ts';
import { choices, choose } from './choices.ts';
import { ask } from './connection.ts';
import { fill, find, languageName, make, part, refill, setText } from './dom.ts';
import { Picture } from './picture.ts';
import { problemItem } from './problems.ts';
import type { ShownDeck, Store } from './store.ts';

const GUIDES = ['trim', 'bleed', 'safe'];
const SIDE_NAMES = { face: 'Front', back: 'Back' };

const guideBox = (name: string) => find(`guide-${name}`, HTMLInputElement);

/** One card, with its guides, its problems and its data. */
export class LargeView {
  private readonly dialog = find('large', HTMLDialogElement);
  private readonly stage = part('sides');
  private pictures: { language: string; picture: Picture }[] = [];
  private neighbours: readonly CardEntry[] = [];
  private id = '';
  private layout = '';
  private asked = '';

  constructor(
    private readonly store: Store,
    private readonly onClose: (id: string) => void,
  ) {
    const close = () => choose({ card: '' });
    this.dialog.onclose = () => !this.dialog.open && this.id !== '' && close();
    this.dialog.onclick = ({ target }) => void (target === this.dialog && close());
    this.dialog.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step && !event.altKey && !event.metaKey && !(event.target instanceof HTMLSelectElement)) this.step(step);
    };
    part('close-large').onclick = close;
    part('previous').onclick = () => this.step(-1);
    part('next').onclick = () => this.step(1);
    for (const name of GUIDES)
      guideBox(name).onchange = () => choose({ guides: GUIDES.filter((each) => guideBox(each).checked).join() });
  }

  render(chosen: readonly CardEntry[]): void {
    const { shown } = this.store;
    const cards = [...(shown[0]?.cards.values() ?? [])];
    // An id that is made from the name changes with it, but the card keeps its place.
    const isRenamed = this.id !== '' && this.id === choices.card && this.neighbours.length === chosen.length;
    const card = shown[0]?.cards.get(choices.card) ?? (isRenamed ? chosen[this.position()] : undefined);
    if (!card) this.close();
    else if (card.id !== choices.card) choose({ card: card.id });
    else this.show(card, chosen.includes(card) ? chosen : cards);
  }

  private show(card: CardEntry, neighbours: readonly CardEntry[]): void {
    const { shown, blockers } = this.store;
    this.id = card.id;
    this.neighbours = neighbours;
    setText(part('large-name'), card.name || card.id);
    setText(part('position'), `${this.position() + 1} of ${this.neighbours.length}`);
    const guides = choices.guides.split(',');
    for (const name of GUIDES) {
      guideBox(name).checked = guides.includes(name);
      this.stage.classList.toggle(`shows-${name}`, guides.includes(name));
    }
    const problems = [...new Set([...blockers, ...this.store.problemsOn(card.id)])];
    refill(part('card-problems'), problems, () => problems.map((problem) => problemItem(problem)));
    part('large-stale').hidden = blockers.length === 0;
    this.showSides(card, shown);
    this.showFacts(card, shown);
    if (!this.dialog.open) this.dialog.showModal();
  }

  private position(): number {
    return this.neighbours.findIndex(({ id }) => id === this.id);
  }

  private step(by: number): void {
    const card = this.neighbours.at((this.position() + by) % this.neighbours.length);
    if (card) choose({ card: card.id });
  }

  private close(): void {
    const { id } = this;
    if (id === '') return;
    [this.id, this.layout, this.asked] = ['', '', ''];
    for (const { picture } of this.pictures) picture.discard();
    fill(part('card-facts'));
    this.dialog.close();
    // A card that was opened from the list of problems gives the focus back to that.
    if (!part('problems').contains(document.activeElement)) this.onClose(id);
  }

  private showSides({ id, name }: CardEntry, decks: readonly ShownDeck[]): void {
    const sides: CardSide[] = decks[0]?.facts.hasBacks ? ['face', 'back'] : ['face'];
    const layout = JSON.stringify([id, sides, decks.map(({ language }) => language)]);
    if (layout !== this.layout) {
      this.layout = layout;
      for (const { picture } of this.pictures.splice(0)) picture.discard();
      const figures = sides.flatMap((side) =>
        decks.map(({ language }) => {
          const caption = decks.length > 1 ? `${SIDE_NAMES[side]} · ${languageName(language)}` : SIDE_NAMES[side];
          const picture = new Picture({ lang: language, of: side, id }, 'large', `${name}: ${caption}`);
          this.pictures.push({ language, picture });
          const guides = GUIDES.map((guide) => make('span', `guide guide-${guide}`));
          return make('figure', '', make('div', 'proof', picture.element, ...guides), make('figcaption', '', caption));
        }),
      );
      fill(this.stage, ...figures);
      this.stage.classList.toggle('in-pairs', decks.length > 1);
    }
    for (const { language, picture } of this.pictures)
      picture.want(decks.find((deck) => deck.language === language)?.revision ?? '', true);
  }

  private async showFacts({ id }: CardEntry, decks: readonly ShownDeck[]): Promise<void> {
    const asked = JSON.stringify([id, decks.map(({ revision }) => revision)]);
    if (asked === this.asked) return;
    this.asked = asked;
    const all = await Promise.all(decks.map(({ language }) => ask<CardDetails>('/card', { lang: language, id })));
    if (asked !== this.asked) return;
    setText(part('large-place'), all[0]?.place ?? '');
    const known = decks.flatMap(({ language }, index) => (all[index] ? { language, details: all[index] } : []));
    fill(part('card-facts'), ...cardFacts(known));
  }
}
