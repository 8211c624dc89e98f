// Counts the cards for the summary's plots.
import { remember, sum, unique } from '../../base/collections.ts';
import { type Colour, parseColour } from '../../base/colour.ts';
import { rounded } from '../../base/geometry.ts';
import { asList, isFields, isScalar, numberFrom, type Value, valueAt } from '../../base/values.ts';
import type { Card } from '../../model/game.ts';
import { type Field, fieldsFor } from '../../model/rules/rules.ts';
import type { Edition } from '../../template/edition.ts';
import { plainField } from '../plain-text.ts';
import { copiesIn, type Selection } from '../selection.ts';

type Cards = Selection['cards'];

export interface Bar {
  readonly label: string;
  readonly cards: number;
  readonly copies: number;
  readonly colour?: Colour;
}

export interface Distribution {
  readonly bars: readonly Bar[];
  /** How many cards are in no bar. */
  readonly without: number;
  /** How many cards are in more than one bar. */
  readonly shared: number;
}

function barOf(label: string, cards: Cards, colour?: Colour): Bar {
  return { label, cards: cards.length, copies: copiesIn(cards), colour };
}

const idsIn = (value: Value | undefined) =>
  asList(value).flatMap((each) => (isScalar(each) && String(each).trim() ? String(each).trim() : []));

/** `terms` gives the names, the colours and the order. A term that no card has keeps its bar if `showsAll`. */
function distributionOf(
  edition: Edition,
  cards: Cards,
  idsOf: (card: Card) => string[],
  terms: Value | undefined,
  showsAll = false,
): Distribution | undefined {
  const groups = new Map<string, Cards[number][]>(Object.keys(terms ?? {}).map((id) => [id, []]));
  let [without, shared] = [0, 0];
  for (const each of cards) {
    const ids = new Set(idsOf(each.card));
    if (ids.size === 0) without++;
    if (ids.size > 1) shared++;
    for (const id of ids) remember(groups, id, () => []).push(each);
  }
  if (without === cards.length) return undefined;
  const bars = [...groups].flatMap(([id, members]) => {
    if (members.length === 0 && !showsAll) return [];
    const term = valueAt(terms, id);
    if (!isFields(term)) return barOf(edition.label(id)?.text ?? id, members);
    const name = plainField(edition, term, 'name').trim() || id;
    return barOf(name, members, parseColour(String(term.colour ?? term.color)));
  });
  return { bars, without, shared };
}

export function distributionBy(edition: Edition, cards: Cards, field: 'category' | 'type'): Distribution | undefined {
  const { rules } = edition.project;
  const terms = field === 'type' ? rules?.data.types : rules?.vocabulary.get('categories');
  return distributionOf(edition, cards, ({ fields }) => idsIn(fields[field]), terms);
}

const FACTION = /^factions?$/i;

function factionsIn(name: string, value: Value | undefined, field: Field | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => factionsIn(name, item, field?.of));
  if (isFields(value))
    return Object.entries(value).flatMap(([key, inner]) => factionsIn(key, inner, field?.fields?.get(key)));
  return FACTION.test(field?.refers ?? name) ? idsIn(value) : [];
}

export function factionDistribution(edition: Edition, cards: Cards): Distribution | undefined {
  const { rules } = edition.project;
  const idsOf = (card: Card) => factionsIn('', card.fields, { kind: 'group', fields: rules && fieldsFor(card, rules) });
  const terms = rules?.vocabulary.get('factions') ?? rules?.vocabulary.get('faction');
  return distributionOf(edition, cards, idsOf, terms, true);
}

const COST = /(^|[^a-z])(cost|price)s?($|[^a-z])/i;

/** `cost`, or else the field of numbers with such a name that most cards have, as `mana-cost` or `price`. */
function costField(cards: Cards): string | undefined {
  const uses = new Map<string, number>();
  for (const { card } of cards)
    for (const [name, value] of Object.entries(card.fields))
      if (COST.test(name) && numberFrom(value) !== undefined) uses.set(name, (uses.get(name) ?? 0) + 1);
  return uses.has('cost') ? 'cost' : [...uses].sort(([, one], [, other]) => other - one)[0]?.[0];
}

const commonDivisor = (one: number, other: number): number => (other === 0 ? one : commonDivisor(other, one % other));

/** The least of 1, 2, 5, 10, 20 and so on that is not below a number. */
function roundUp(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
}

/** The bars are evenly spaced, so a cost that no card has shows as a gap. If there are too many costs, they share bars. */
export function costCurve(cards: Cards, mostBars: number) {
  const field = costField(cards);
  if (field === undefined) return undefined;
  // Costs are counted in thousandths, to keep the arithmetic in whole numbers.
  const priced = cards.flatMap((each) => {
    const cost = numberFrom(each.card.fields[field]);
    return cost !== undefined && Math.abs(cost) < 1e12 ? { ...each, cost: Math.round(cost * 1000) } : [];
  });
  if (priced.length === 0) return undefined;
  const costs = unique(priced.map(({ cost }) => cost)).sort((one, other) => one - other);
  const [low = 0, high = low] = [costs[0], costs.at(-1)];
  const unit = costs.reduce((step, cost) => commonDivisor(step, Math.abs(cost)), 0) || 1000;
  const step = (high - low) / unit < mostBars ? unit : roundUp((high - low) / (mostBars - 1));
  const first = Math.floor(low / step);
  const bars = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => {
    const from = (first + index) * step;
    const members = priced.filter(({ cost }) => cost >= from && cost < from + step);
    return barOf(`${from / 1000}${step === unit ? '' : '+'}`, members);
  });
  const isPriced = new Set(priced.map(({ card }) => card));
  const others = cards.filter(({ card }) => !isPriced.has(card) && (card.fields[field] ?? '') !== '');
  return {
    field,
    bars: others.length > 0 ? [...bars, barOf('other', others)] : bars,
    without: cards.length - priced.length - others.length,
    /** The mean cost of a copy. */
    mean: rounded(sum(priced.map(({ cost, copies }) => cost * copies)) / copiesIn(priced) / 1000),
  };
}
