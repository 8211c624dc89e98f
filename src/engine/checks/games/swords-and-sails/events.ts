import { describePlace, type Problems } from '../../../base/problems.ts';
import { placeOf } from '../../../base/values.ts';
import type { Card } from '../../../model/game.ts';
import { EVENT_TYPES } from '../../../model/games/swords-and-sails/formulas.ts';
import {
  type EventCard,
  type EventPair,
  eventsAmong,
  oppositeOf,
  pairEvents,
  sizeOf,
} from '../../../model/games/swords-and-sails/mechanics.ts';
import { type GameCheck, gameCode } from './check.ts';
import { changedBy } from './rules-file.ts';

const cardOf = ({ fields }: EventCard) => ({ id: String(fields.id), name: String(fields.name) });

const eventsOf = (cards: readonly Card[]) => eventsAmong(cards.map(({ fields }) => fields));

/** A calamity must harm the players, and a prosperity must help them. */
export const checkEffects: GameCheck = ({ cards, rules }, problems) => {
  for (const event of eventsOf(cards.filter((card) => !problems.hasErrorOn(card)))) {
    const { type, on, percent, effect } = event;
    const changes = changedBy(rules, on);
    const helps = changes === 'income' ? percent > 0 : percent < 0;
    const report = problems.about(cardOf(event));
    const place = placeOf(effect, 'percent');
    if (percent === 0) {
      report(gameCode('idle-event'), place, `this ${type} changes nothing`, 'give it a percentage other than 0');
    } else if (changes && helps === (type === 'calamity')) {
      const does = `${percent > 0 ? 'raises' : 'lowers'} ${changes === 'income' ? 'an income' : 'a cost'}`;
      const message = `this ${type} ${does}, which ${helps ? 'helps' : 'harms'} the players`;
      report(gameCode(helps ? 'helpful-calamity' : 'harmful-prosperity'), place, message, `write ${-percent}`);
    }
  }
};

const looksLikeEvent = ({ fields }: Card) =>
  fields.effect !== undefined || EVENT_TYPES.some((type) => type === fields.type || type === fields.category);

/** Each calamity needs a prosperity that changes the same thing by as much, and the other way round. */
export const checkOpposites: GameCheck = ({ cards }, problems) => {
  const events = eventsOf(cards);
  const { pairs, unpaired } = pairEvents(events);
  const paired = new Set(pairs.flatMap(({ calamity, prosperity }) => [calamity.fields, prosperity.fields]));
  // A card with an error may be the opposite that seems to be missing.
  if (!cards.some((card) => problems.hasErrorOn(card) && looksLikeEvent(card) && !paired.has(card.fields)))
    checkUnpaired(unpaired, events, problems);
  checkSizes(pairs, problems);
};

function checkUnpaired(unpaired: readonly EventCard[], events: readonly EventCard[], problems: Problems): void {
  const opposites = (event: EventCard) => events.filter(({ type, on }) => on === event.on && type !== event.type);
  const report = (event: EventCard, message: string, hint: string) =>
    problems.about(cardOf(event))(gameCode('no-opposite'), placeOf(event.effect, 'on'), message, hint);
  const spare = new Set(unpaired.filter((event) => opposites(event).length > 0));
  for (const event of unpaired.filter((each) => opposites(each).length === 0)) {
    const wanted = oppositeOf(event.type);
    const lack = `no ${wanted} changes ${event.on}`;
    // A spare event on another target is likely the missing one, with its target mistyped.
    const stray = [...spare].find(({ type }) => type === wanted);
    if (stray) {
      spare.delete(stray);
      const message = `${event.fields.name} has no opposite: ${lack}, and this is one more on ${stray.on}`;
      report(stray, message, `write ${event.on} here, or add a ${wanted} for it`);
    } else report(event, `this ${event.type} has no opposite: ${lack}`, `add one with a percent of ${-event.percent}`);
  }
  for (const event of spare) {
    const others = opposites(event);
    const [first] = others;
    if (first && !others.some((other) => sizeOf(other) === sizeOf(event))) warnUneven(event, first, problems);
  }
}

function checkSizes(pairs: readonly EventPair[], problems: Problems): void {
  const isEven = ({ calamity, prosperity }: EventPair) => sizeOf(calamity) === sizeOf(prosperity);
  const usual = new Set(pairs.filter(isEven).map(({ calamity }) => sizeOf(calamity)));
  for (const { calamity, prosperity } of pairs.filter((pair) => !isEven(pair))) {
    // Of the two, a size that no other pair has is the likelier mistake.
    if (usual.has(sizeOf(calamity)) && !usual.has(sizeOf(prosperity))) warnUneven(prosperity, calamity, problems);
    else warnUneven(calamity, prosperity, problems);
  }
}

function warnUneven(event: EventCard, other: EventCard, problems: Problems): void {
  if ([event, other].some((each) => problems.hasErrorOn(cardOf(each)))) return;
  problems.about(cardOf(event))(
    gameCode('uneven-events'),
    placeOf(event.effect, 'percent'),
    `this changes ${event.on} by ${sizeOf(event)}%, but its opposite, ${other.fields.name}, by ${sizeOf(other)}%`,
    `write ${-other.percent}, or change the other at ${describePlace(placeOf(other.effect, 'percent'))}`,
  );
}
