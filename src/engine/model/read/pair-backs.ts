// Finds the cards whose `back` names another card, which then lends them its face.

import { groupBy, unique } from '../../base/collections.ts';
import { counted, suggestion } from '../../base/messages.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import type { Problems } from '../../base/problems.ts';
import { slug } from '../../base/strings.ts';
import { isScalar, placeOf } from '../../base/values.ts';
import { type Card, type Component, type Game, repeatsFace } from '../game.ts';

/** What a deck has in templates/backs. */
export interface BackTemplates {
  has(name: string): boolean;
  /** Whether some template is for any card, so that a `back` cannot be words. */
  readonly isShared: boolean;
}

const SETTING = 'pair-backs';

const keyOf = (name: string) => name.trim().toLowerCase().replace(/\s+/g, ' ');
const backOf = ({ fields }: Card) => String(fields.back).trim();
const called = ({ name, id }: Card) => `"${name || id}"`;
const among = ({ name, isNamed }: Component) => (isNamed ? `"${name}"` : 'the cards');

/** Finds the cards that a word names: by its id, or else by its name. */
function finderIn(cards: readonly Card[]): (word: string) => readonly Card[] {
  const [ids, names] = [groupBy(cards, ({ id }) => id), groupBy(cards, ({ name }) => keyOf(name))];
  return (word) => ids.get(word) ?? names.get(keyOf(word)) ?? [];
}

/** Gives each such card its `reverse`. Of two that name each other, only one keeps its copies. */
export function pairBacks(game: Game, templates: BackTemplates, problems: Problems): void {
  const isWord = (card: Card) =>
    isScalar(card.fields.back) &&
    backOf(card) !== '' &&
    !isPicturePath(card.fields.back) &&
    !repeatsFace(card) &&
    !templates.has(backOf(card));
  for (const [component, cards] of groupBy(game.cards, (card) => card.component)) {
    const asked = component.settings[SETTING] ?? game.settings[SETTING];
    // Where no backs print, a card that went onto one would be lost.
    const isOneSided = (component.settings.print?.backs ?? game.settings.print?.backs) === 'none';
    const asking = asked === false || (isOneSided && !asked) ? [] : cards.filter(isWord);
    if (asking.length === 0) continue;
    const find = finderIn(cards);
    const naming = asking.filter((card) => find(backOf(card)).some((other) => other !== card));
    // The answer on a flashcard may happen to be the question on another.
    const isMost = naming.length * 2 >= asking.length;
    if (asked ?? (templates.isShared || (component.isNamed && isMost))) {
      for (const card of asking) pair(card, find(backOf(card)), asked ? cards : undefined, problems);
      joinPairs(cards, component, problems);
      const left = asking.find(({ reverse }) => reverse === undefined);
      if (left && !asked && !templates.isShared)
        problems.note(`No piece of ${among(component)} is called "${backOf(left)}", so that back prints as words.`);
    } else if (naming[0] && (isMost || component.isNamed)) {
      const where = component.isNamed ? `the component ${among(component)}` : 'cards.yaml';
      problems.note(
        `The back of ${called(naming[0])} names another card. To print that card's face there, add the line "${SETTING}: true" to ${where}.`,
      );
    } else if (component.isNamed) noteOtherComponent(asking, game, problems);
  }
}

/** `expected` is given if the back must be one of these cards. */
function pair(card: Card, found: readonly Card[], expected: readonly Card[] | undefined, problems: Problems): void {
  const [word, [first, second]] = [backOf(card), found];
  const refuse = (message: string, hint: string) =>
    problems.about(card)('unknown-card', placeOf(card.fields, 'back'), message, hint);
  if (first && second)
    refuse(`${found.length} cards are called "${word}"`, `give the id of one, such as "${second.id}"`);
  if (first) Object.assign(card, { reverse: first.id });
  else if (expected) {
    const ids = expected.map(({ id }) => id);
    const hint = suggestion(slug(word), ids, 'give the id or the name of one');
    refuse(`this back names none of ${among(card.component)}: "${word}"`, hint);
  }
}

function joinPairs(cards: readonly Card[], component: Component, { note }: Problems): void {
  const byId = new Map(cards.map((card) => [card.id, card]));
  const pairs = cards.flatMap((front) => {
    const back = front.reverse === undefined ? undefined : byId.get(front.reverse);
    return back && back !== front ? [{ front, back }] : [];
  });
  let joined = 0;
  for (const { front, back } of pairs) {
    if (back.reverse !== front.id || back.count === 0 || front.count < back.count) continue;
    if (front.count > back.count)
      note(`${called(front)} and ${called(back)} are one piece with two counts, so it prints ${front.count} times.`);
    Object.assign(back, { count: 0 });
    back.fields.count = 0;
    joined++;
  }
  const printed = pairs.filter(({ front }) => front.count > 0);
  const [first] = printed;
  if (!first) return;
  const [again, ...more] = unique(printed.map(({ back }) => back)).filter(({ count }) => count > 0);
  const words = [
    `Among ${among(component)}, ${counted(printed.length, 'piece has', 'pieces have')} another's face as the back, as ${called(first.front)} has ${called(first.back)}.`,
    joined > 0 && 'Two that name each other print as one.',
    again &&
      `${called(again)}${more.length > 0 ? ` and ${more.length} more also print as fronts` : ' also prints as a front'}; a count of 0 stops that.`,
    joined > 0 && `To print the backs as words instead, add "${SETTING}: false".`,
  ];
  note(words.filter(Boolean).join(' '));
}

function noteOtherComponent(asking: readonly Card[], { cards }: Game, { note }: Problems): void {
  const find = finderIn(cards);
  for (const card of asking) {
    // A bare number is the value of a coin, whatever else has that name.
    const other = /\p{L}/u.test(backOf(card)) && find(backOf(card)).find((each) => each.component !== card.component);
    if (!other) continue;
    note(`The back of ${called(card)} cannot show ${called(other)}, since that is in another component.`);
    return;
  }
}
