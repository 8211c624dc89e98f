import { unique } from '../base/collections.ts';
import { suggestion } from '../base/messages.ts';
import { UsageError } from '../base/problems.ts';
import { numberFrom, type Value, valueAt } from '../base/values.ts';
import { flatText } from './face-plan.ts';
import { BUILT_IN_FIELDS, type Card, columnsRead, type Game, wholeCard } from './game.ts';
import { loosely } from './read/vocabulary.ts';

type SortValue = number | string | undefined;

/**
 * Orders cards by fields such as `cost` or `effect.on`, with `-` before one that descends. Numbers come before words
 * and blanks last either way, and cards that tie stay in their order.
 */
export function sortCards(cards: readonly Card[], fields: readonly string[], game: Game): Card[] {
  const { compare } = new Intl.Collator(game.language, { numeric: true });
  const keys = fields.map((typed) => ({
    sign: typed[0] === '-' ? -1 : 1,
    of: readerOf(typed.replace(/^-/, ''), game),
  }));
  const order = (one: SortValue, other: SortValue, sign: number) => {
    if (typeof one === 'number' && typeof other === 'number') return sign * (one - other);
    return typeof one === 'string' && typeof other === 'string'
      ? sign * compare(one, other)
      : rankOf(one) - rankOf(other);
  };
  return cards
    .map((card) => ({ card, values: keys.map(({ of }) => sortValueOf(of(wholeCard(card)))) }))
    .sort((one, other) =>
      keys.reduce((found, { sign }, at) => found || order(one.values[at], other.values[at], sign), 0),
    )
    .map(({ card }) => card);
}

const rankOf = (value: SortValue) => ['number', 'string', 'undefined'].indexOf(typeof value);

/** Markup is not read, so a name in bold stays among the others. */
const sortValueOf = (value: Value | undefined): SortValue =>
  numberFrom(value) ?? (flatText(value).replace(/\*|<[^<>]*>/g, '') || undefined);

/** A column goes by its heading too, whatever field it was read as. */
function readerOf(typed: string, game: Game): (card: Card) => Value | undefined {
  const columns = columnsRead(game);
  const names = unique([
    ...game.cards.flatMap(({ fields }) => Object.keys(fields)),
    ...columns.map(({ field }) => field),
  ]);
  const [first = '', ...rest] = names.includes(typed) ? [typed] : typed.split('.');
  const isTyped = (name: string) => name !== '' && loosely(name) === loosely(first);
  const field = [...names, ...BUILT_IN_FIELDS].includes(first)
    ? first
    : (names.find(isTyped) ?? columns.find(({ heading }) => isTyped(heading))?.field);
  if (field === undefined && typed === 'component') return ({ component }) => component.name;
  const read = ({ fields }: Card) => [field ?? '', ...rest].reduce<unknown>(valueAt, fields) as Value | undefined;
  if (field !== undefined && (rest.length === 0 || game.cards.some((card) => read(card) !== undefined))) return read;
  const hint = /\W(asc|desc)/i.test(typed) ? 'put - before a field to descend, as in -cost' : suggestion(typed, names);
  throw new UsageError(`the cards have no field "${typed}" to sort by`, hint);
}
