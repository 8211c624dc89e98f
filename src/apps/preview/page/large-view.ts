// One card, with its guides, its problems and its data.

import type { CardDetails, CardEntry, CardSide, TypeSize } from '../../live/protocol.ts';
import { choices, choose } from './choices.ts';
import { byId, fill, find, languageName, make, refill, setText, words } from './dom.ts';
import { focusGallery } from './gallery.ts';
import { LivePicture } from './picture.ts';
import { problemItem } from './problems.ts';
import { componentOf, GUIDES, guidesOf, setShape } from './shape.ts';
import { ask, type ShownDeck, store } from './store.ts';

const SIDE_NAMES = { face: 'Front', back: 'Back' };

const guideBox = (name: string) => find(`guide-${name}`, HTMLInputElement);

export const dialog = find('large', HTMLDialogElement);
const stage = byId('sides');
const pictures: { language: string; picture: LivePicture }[] = [];
let neighbours: readonly CardEntry[] = [];
let shownId = '';
let shownLayout = '';
let lastAsked = '';

const close = () => choose({ card: '' });
dialog.onclose = () => !dialog.open && shownId !== '' && close();
dialog.onclick = ({ target }) => void (target === dialog && close());
dialog.onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.altKey && !event.metaKey && !(event.target instanceof HTMLSelectElement)) stepBy(step);
};
byId('close-large').onclick = close;
byId('previous').onclick = () => stepBy(-1);
byId('next').onclick = () => stepBy(1);
for (const name of GUIDES)
  guideBox(name).onchange = () => choose({ guides: GUIDES.filter((each) => guideBox(each).checked).join() });

export function renderLargeView(chosen: readonly CardEntry[]): void {
  const { shown } = store;
  const cards = [...(shown[0]?.cards.values() ?? [])];
  // An id that is made from the name changes with it, but the card keeps its place.
  const isRenamed = shownId !== '' && shownId === choices.card && neighbours.length === chosen.length;
  const card = shown[0]?.cards.get(choices.card) ?? (isRenamed ? chosen[position()] : undefined);
  if (!card) hide();
  else if (card.id !== choices.card) choose({ card: card.id });
  else {
    neighbours = chosen.includes(card) ? chosen : cards;
    show(card);
  }
}

function show(card: CardEntry): void {
  const { shown, blockers } = store;
  shownId = card.id;
  setText(byId('large-name'), card.name || card.id);
  setText(byId('position'), `${position() + 1} of ${neighbours.length}`);
  const guides = choices.guides.split(',');
  for (const name of GUIDES) {
    guideBox(name).checked = guides.includes(name);
    stage.classList.toggle(`shows-${name}`, guides.includes(name));
  }
  const problems = [...new Set([...blockers, ...store.problemsOn(card.id)])];
  refill(byId('card-problems'), problems, () => problems.map((problem) => problemItem(problem)));
  byId('large-stale').hidden = blockers.length === 0;
  showSides(card, shown);
  showFacts(card, shown);
  if (!dialog.open) dialog.showModal();
}

const position = () => neighbours.findIndex(({ id }) => id === shownId);

function stepBy(by: number): void {
  const card = neighbours.at((position() + by) % neighbours.length);
  if (card) choose({ card: card.id });
}

function hide(): void {
  const id = shownId;
  if (id === '') return;
  [shownId, shownLayout, lastAsked] = ['', '', ''];
  for (const { picture } of pictures) picture.discard();
  fill(byId('card-facts'));
  dialog.close();
  // A card that was opened from the list of problems gives the focus back to that.
  if (!byId('problems').contains(document.activeElement)) focusGallery(id);
}

function showSides(card: CardEntry, decks: readonly ShownDeck[]): void {
  const { id, name } = card;
  const component = componentOf(card);
  const { bleed = 0, hasComponents = false } = decks[0]?.facts ?? {};
  if (!component) return;
  setText(byId('large-component'), hasComponents ? `${component.title} · ${component.cut}` : '');
  const sides: CardSide[] = component.hasBacks ? ['face', 'back'] : ['face'];
  const layout = JSON.stringify([id, component, decks.map(({ language }) => language)]);
  if (layout !== shownLayout) {
    shownLayout = layout;
    for (const { picture } of pictures.splice(0)) picture.discard();
    const figures = sides.flatMap((side) =>
      decks.map(({ language }) => {
        const caption = decks.length > 1 ? `${SIDE_NAMES[side]} · ${languageName(language)}` : SIDE_NAMES[side];
        const picture = new LivePicture({ lang: language, of: side, id }, 'large', `${name}: ${caption}`);
        pictures.push({ language, picture });
        const proof = make('div', 'proof', picture.element, ...guidesOf(component, side, bleed));
        const figure = make('figure', '', proof, make('figcaption', '', caption));
        setShape(figure, component, side, bleed);
        return figure;
      }),
    );
    fill(stage, ...figures);
    stage.classList.toggle('in-pairs', decks.length > 1);
  }
  for (const { language, picture } of pictures)
    picture.want(decks.find((deck) => deck.language === language)?.revision ?? '', true);
}

async function showFacts({ id }: CardEntry, decks: readonly ShownDeck[]): Promise<void> {
  const asked = JSON.stringify([id, decks.map(({ revision }) => revision)]);
  if (asked === lastAsked) return;
  lastAsked = asked;
  const all = await Promise.all(decks.map(({ language }) => ask<CardDetails>('/card', { lang: language, id })));
  if (asked !== lastAsked) return;
  setText(byId('large-place'), all[0]?.place ?? '');
  const known = decks.flatMap(({ language }, index) => (all[index] ? { language, details: all[index] } : []));
  fill(byId('card-facts'), ...cardFacts(known));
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
