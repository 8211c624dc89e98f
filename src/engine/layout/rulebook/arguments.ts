// How the rulebook's helpers read what they are given.
import { remember } from '../../base/collections.ts';
import type { Mm } from '../../base/geometry.ts';
import { suggestion, unknownCard } from '../../base/messages.ts';
import { Fault } from '../../base/problems.ts';
import { isFields, numberFrom } from '../../base/values.ts';
import { baseCardsOf, type Card, type Side } from '../../model/game.ts';
import type { Edition } from '../../template/edition.ts';
import type { Helper, HelperCall } from '../../template/handlebars/helpers.ts';
import { phraseInlines } from './blocks.ts';

/** Lets a helper be called by its bare name, as in `{{index}}`, wherever no value has that name. */
export const standingAlone = (helper: Helper): Helper => Object.assign(helper, { standsAlone: true });

export function allowOnly(call: HelperCall, names: readonly string[]): void {
  const unknown = Object.keys(call.hash).find((name) => !names.includes(name));
  if (unknown) call.refuse(`${call.name} has no setting "${unknown}"`, suggestion(unknown, names));
}

export const wordsAt = (call: HelperCall, name: string) =>
  phraseInlines(() => call.interpolate(call.hash[name]).phrase(), call.context.text, call.context.report);

const cardsById = new WeakMap<Edition, ReadonlyMap<string, Card>>();

/** A card is named by its id, or given whole, as in a loop over `cards`. */
export function cardFor(edition: Edition, given: unknown, call: HelperCall): Card {
  const all = () => [...baseCardsOf(edition.project.game), ...edition.game.cards];
  const cards = remember(cardsById, edition, () => new Map(all().map((card) => [card.id, card])));
  const id = String(isFields(given) ? given.id : given);
  const card = cards.get(id);
  if (card) return card;
  throw new Fault('unknown-card', call.place(), ...unknownCard(id, cards.keys()));
}

export function sideAndWidth(call: HelperCall): { side: Side; width?: Mm } {
  const { side = 'face', width } = call.named;
  if (side !== 'face' && side !== 'back') return call.refuse(`a card has no side "${side}"`, 'use face or back');
  if (width !== undefined && !((numberFrom(width) ?? 0) >= 5))
    call.refuse(`width cannot be ${width}`, 'give millimetres, such as 40');
  return { side, width: numberFrom(width) };
}
