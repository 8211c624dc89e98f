import type { CardDetails, CardEntry, CardSide, TypeSize } from '../protocol.ts';
import { choices, choose } from './choices.ts';
import { byId, fill, find, languageName, make, refill, setText, words } from './dom.ts';
import { LivePicture } from './picture.ts';
import { problemItem } from './problems.ts';
import { ask, type ShownDeck, type Store } from './store.ts';

const GUIDES = ['trim', 'bleed', 'safe'];
const SIDE_NAMES = { face: 'Front', back: 'Back' };

const guideBox = (name: string) => find(`guide-${name}`, HTMLInputElement);

/** One card, with its guides, its problems and its data. */
export class LargeView {
  private readonly dialog = find('large', HTMLDialogElement);
  private readonly stage = byId('sides');
  private pictures: { language: string; picture: LivePicture }[] = [];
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
    byId('close-large').onclick = close;
    byId('previous').onclick = () => this.step(-1);
    byId('next').onclick = () => this.step(1);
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
    setText(byId('large-name'), card.name || card.id);
    setText(byId('position'), `${this.position() + 1} of ${this.neighbours.length}`);
    const guides = choices.guides.split(',');
    for (const name of GUIDES) {
      guideBox(name).checked = guides.includes(name);
      this.stage.classList.toggle(`shows-${name}`, guides.includes(name));
    }
    const problems = [...new Set([...blockers, ...this.store.problemsOn(card.id)])];
    refill(byId('card-problems'), problems, () => problems.map((problem) => problemItem(problem)));
    byId('large-stale').hidden = blockers.length === 0;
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
    fill(byId('card-facts'));
    this.dialog.close();
    // A card that was opened from the list of problems gives the focus back to that.
    if (!byId('problems').contains(document.activeElement)) this.onClose(id);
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
          const picture = new LivePicture({ lang: language, of: side, id }, 'large', `${name}: ${caption}`);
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
    setText(byId('large-place'), all[0]?.place ?? '');
    const known = decks.flatMap(({ language }, index) => (all[index] ? { language, details: all[index] } : []));
    fill(byId('card-facts'), ...cardFacts(known));
  }
}

function fitOf({ size, full, least, fits }: TypeSize): HTMLElement | undefined {
  if (!fits) return make('span', 'fit error', 'does not fit');
  if (size < full) return make('span', 'fit is-shrunk', `shrunk from ${full}${least ? `, may go to ${least}` : ''}`);
  return undefined;
}

/** Lists the boxes that hold a sentence or may shrink. Labels and numbers count only towards the smallest size. */
function typeSizes(sizes: readonly TypeSize[]): HTMLElement {
  const notable = sizes.filter(
    ({ text, size, full, least, fits }) => !fits || size < full || text.length > (least ? 3 : 20),
  );
  const rows = (notable.length > 0 ? notable : sizes).map((each) =>
    make('li', '', words(each.text, 'sample'), make('strong', '', `${each.size} pt`), fitOf(each)),
  );
  const smallest = Math.min(...sizes.map(({ size }) => size));
  return make('ul', 'type-sizes', ...rows, make('li', 'quiet', `The smallest type on the front is ${smallest} pt.`));
}

/** Leaves out the values that `known` has too. */
function fieldList({ fields }: CardDetails, known?: CardDetails): HTMLElement | undefined {
  const rows = fields
    .filter(({ name, value }) => !known?.fields.some((other) => other.name === name && other.value === value))
    .flatMap(({ name, value, isAssumed }) => [
      make('dt', '', words(name)),
      make('dd', '', words(value, 'value'), isAssumed && make('span', 'tag', 'assumed')),
    ]);
  return rows.length > 0 ? make('dl', 'fields', ...rows) : undefined;
}

/** A card's fitted type and its data, in one language or two. */
function cardFacts(all: readonly { language: string; details: CardDetails }[]): HTMLElement[] {
  const sections = (title: string, contentOf: (details: CardDetails, index: number) => HTMLElement | undefined) =>
    all.flatMap(({ language, details }, index) => {
      const content = contentOf(details, index);
      return content ? [make('h3', '', all.length > 1 ? `${title} · ${languageName(language)}` : title), content] : [];
    });
  return [
    ...sections('Type size', (details) => (details.typeSizes.length > 0 ? typeSizes(details.typeSizes) : undefined)),
    ...sections('Data', (details, index) => fieldList(details, index > 0 ? all[0]?.details : undefined)),
  ];
}
