import { type Code, ownError } from '../../base/codes.ts';
import { remember } from '../../base/collections.ts';
import { COLOUR_HINT, parseColour } from '../../base/colour.ts';
import { whenLoaded } from '../../base/loader.ts';
import { closest, counted, listed, suggestion, unknownCard } from '../../base/messages.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import type { Place, Problems, Report } from '../../base/problems.ts';
import {
  asList,
  describeValue,
  type Fields,
  isFields,
  type Key,
  placeOf,
  placeOfKey,
  type Value,
  valueAt,
} from '../../base/values.ts';
import { BUILT_IN_FIELDS, type Card, type Component, cardsInPlay, isInDeck } from '../../model/game.ts';
import {
  cardRules,
  checkTerm,
  checkUnique,
  type Field,
  type FieldSet,
  fieldsFor,
  type Rules,
} from '../../model/rules/rules.ts';
import type { Kind } from '../../model/rules/schema.ts';
import type { Project } from '../../template/project.ts';

/** Checks each card's type, category and fields against the rules model. */
export async function checkCards({ game, rules, icons }: Project, problems: Problems): Promise<void> {
  if (!rules || !cardRules(rules)) return;
  const { cards, languageFields = [] } = game;
  const cardIds = new Set(cardsInPlay(game).map(({ id }) => id));
  const anyTypeFields = [...rules.types.values()].flatMap(({ fields }) => [...fields.keys()]);
  const typed = new Set(cards.filter(({ fields }) => fields.type !== undefined).map(({ component }) => component));
  const untyped = new Map<Component, FieldSet>();
  for (const card of cards) {
    const report = problems.about(card);
    const { component } = card;
    const isBound = isInDeck(card) || typed.has(component);
    const type = isBound ? checkType(card, rules, report) : undefined;
    const own = isBound ? fieldsFor(card, rules) : remember(untyped, component, () => askedOf(component, cards, rules));
    const declared = new Map<string, Field>([['name', { kind: 'text', required: true }], ...own]);
    // A card whose type is wrong may have the fields of any type, so that only the type is reported.
    const allowed = [...BUILT_IN_FIELDS, ...languageFields.map(({ field }) => field), ...(type ? [] : anyTypeFields)];
    if (isPicturePath(card.fields.face)) allowed.push('face');
    const subject = type ? `a card of the type ${type}` : isBound ? 'a card' : 'a piece with no type';
    // A field that names an icon may turn out to name a picture.
    await whenLoaded(() =>
      new FieldChecker(rules, cardIds, icons, report).fields(card.fields, declared, subject, allowed),
    );
    checkCategory(card, rules, report);
    checkAssumed(card, [...declared.keys(), ...allowed], report);
  }
}

/** What every card must have is asked of tokens or a board only once one of them has it. */
function askedOf(component: Component, cards: readonly Card[], { commonFields }: Rules): FieldSet {
  const own = cards.filter((card) => card.component === component);
  const isUsed = (name: string) => own.some(({ fields }) => fields[name] !== undefined);
  return new Map(
    [...commonFields].map(([name, field]) => [name, isUsed(name) ? field : { ...field, required: false }]),
  );
}

/** Returns the card's type, if the rules model has it. */
function checkType({ fields }: Card, { types, fileName }: Rules, report: Report): string | undefined {
  const type = String(fields.type);
  if (types.has(type)) return type;
  if (types.size === 0) return undefined;
  const place = placeOf(fields, 'type');
  if (fields.type === undefined)
    report('missing-field', place, 'this card has no type', `add "type:" with ${listed([...types.keys()])}`);
  else {
    const message = `${fileName} has no type ${describeValue(fields.type)}`;
    report('unknown-type', place, message, suggestion(type, types.keys()));
  }
  return undefined;
}

function checkCategory({ fields }: Card, rules: Rules, report: Report): void {
  const allowed = rules.types.get(String(fields.type))?.categories ?? [];
  const place = () => placeOf(fields, 'category');
  if (fields.category === undefined) {
    if (allowed.length > 0)
      report('missing-field', place(), 'this card has no category', `add "category:" with ${listed(allowed)}`);
  } else if (checkTerm(rules, 'categories', fields, 'category', report)) {
    if (allowed.length === 0 || allowed.includes(String(fields.category))) return;
    const message = `a card of the type ${fields.type} cannot be in the category ${fields.category}`;
    report('wrong-category', place(), message, `use ${listed(allowed)}, or change the type`);
  }
}

function checkAssumed({ fields }: Card, known: readonly string[], report: Report): void {
  const { assumed } = fields;
  for (const [index, name] of asList(assumed).entries()) {
    if (name === 'all' || (typeof name === 'string' && known.includes(name))) continue;
    const place = Array.isArray(assumed) ? placeOf(assumed, index) : placeOf(fields, 'assumed');
    const message = `${describeValue(name)} is listed as assumed, but is not a field of this card`;
    report('unknown-field', place, message, suggestion(String(name), known));
  }
}

const isText = (value: unknown) => typeof value === 'string';
const TEXT = { fits: isText, what: 'text', hint: 'put it in quotes' };

const KINDS: Readonly<Record<Kind, { fits(value: unknown): boolean; what: string; hint: string }>> = {
  text: TEXT,
  string: { ...TEXT, what: 'a single word or id', hint: 'give one value' },
  art: { ...TEXT, what: "an icon's name or a picture's path", hint: 'give one value' },
  icon: { ...TEXT, what: "an icon's name", hint: 'give one value' },
  choice: { ...TEXT, what: 'one of its options', hint: 'give one value' },
  integer: { fits: Number.isInteger, what: 'a whole number', hint: 'write it in digits, such as 3' },
  number: { fits: Number.isFinite, what: 'a number', hint: 'write it in digits, such as 2.5' },
  boolean: { fits: (value) => typeof value === 'boolean', what: 'true or false', hint: 'write true or false' },
  colour: { fits: (value) => isText(value) && !!parseColour(value), what: 'a colour', hint: COLOUR_HINT },
  list: { fits: Array.isArray, what: 'a list', hint: 'write it as [a, b]' },
  group: { fits: isFields, what: 'a set of fields', hint: 'write it as { name: value, … }' },
};

export function checkCardId(cardIds: ReadonlySet<string>, owner: object, key: Key, report: Report): void {
  const id = String(valueAt(owner, key));
  if (!cardIds.has(id)) report('unknown-card', placeOf(owner, key), ...unknownCard(id, cardIds));
}

/** Checks the values of one card against their declarations. */
class FieldChecker {
  constructor(
    private readonly rules: Rules,
    private readonly cardIds: ReadonlySet<string>,
    private readonly icons: Project['icons'],
    private readonly report: Report,
  ) {}

  /** `subject` names the owner in messages; `alsoAllowed` are fields that need no declaration. */
  fields(owner: Fields, declared: FieldSet, subject: string, alsoAllowed: readonly string[] = [], code?: string): void {
    const known = [...declared.keys(), ...alsoAllowed];
    // A required field that is only misspelt is not reported as missing too.
    const meant = new Set<string | undefined>();
    for (const name of Object.keys(owner)) {
      if (owner[name] === undefined || known.includes(name)) continue;
      meant.add(closest(name, known));
      const hint = suggestion(name, known, `take it out, or declare it in ${this.rules.fileName}`);
      this.report('unknown-field', placeOfKey(owner, name), `${subject} has no field "${name}"`, hint);
    }
    for (const [name, field] of declared) {
      if (owner[name] !== undefined) this.value(owner, name, field, name, field.code ?? code);
      else if (field.required && !meant.has(name)) {
        const hint = `add "${name}:" with ${KINDS[field.kind].what}`;
        this.report('missing-field', placeOf(owner, name), `${subject} needs a value for ${name}`, hint);
      }
    }
  }

  private value(owner: object, key: Key, field: Field, name: string, code: string | undefined): void {
    const value = valueAt(owner, key) as Value;
    const refuse = (usual: Code, message: string, hint: string, place = placeOf(owner, key)) =>
      this.report(code ? ownError(code) : usual, place, message, hint);
    const { fits, what, hint } = KINDS[field.kind];
    if (!fits(value)) refuse('wrong-kind', `${name} must be ${what}, not ${describeValue(value)}`, hint);
    else if (typeof value === 'number') checkNumber(value, field, name, refuse);
    else if (typeof value === 'string') this.word(owner, key, field, name, refuse);
    else if (isFields(value) && field.fields) this.fields(value, field.fields, name, [], code);
    else if (Array.isArray(value)) {
      checkList(value, field, name, refuse);
      const { of } = field;
      if (of) for (const index of value.keys()) this.value(value, index, of, `an item of ${name}`, of.code ?? code);
    }
  }

  private word(owner: object, key: Key, { kind, refers, options }: Field, name: string, refuse: Refuse): void {
    const word = String(valueAt(owner, key));
    if (refers === 'cards') checkCardId(this.cardIds, owner, key, this.report);
    else if (refers) checkTerm(this.rules, refers, owner, key, this.report);
    else if (kind === 'icon' || kind === 'art') this.icons.need(word, () => placeOf(owner, key), this.report);
    else if (options?.length && !options.includes(word)) {
      refuse('unknown-choice', `${name} must be ${listed(options)}, not "${word}"`, suggestion(word, options));
    }
  }
}

/** Reports a bad value, under the field's own code if it declares one. */
type Refuse = (code: Code, message: string, hint: string, place?: Place) => void;

function describeRange({ min, max }: Field): string {
  if (min === undefined || max === undefined) return min === undefined ? `at most ${max}` : `at least ${min}`;
  return min === max ? `exactly ${min}` : `from ${min} to ${max}`;
}

function checkNumber(value: number, field: Field, name: string, refuse: Refuse): void {
  const { min = -Infinity, max = Infinity, step } = field;
  if (value < min || value > max) {
    const hint = `the nearest allowed is ${value < min ? min : max}`;
    refuse('out-of-range', `${name} must be ${describeRange(field)}, not ${value}`, hint);
  } else if (step && Math.abs(value / step - Math.round(value / step)) > 1e-9) {
    const near = [Math.floor, Math.ceil].map((round) => Number((round(value / step) * step).toPrecision(12)));
    const hint = `use ${listed(near.filter((each) => each >= min && each <= max))}`;
    refuse('off-step', `${name} must be a multiple of ${step}, not ${value}`, hint);
  }
}

function checkList(items: readonly Value[], field: Field, name: string, refuse: Refuse): void {
  const { min = 0, max = Infinity } = field;
  const message = `${name} has ${counted(items.length, 'item')}, and must have ${describeRange(field)}`;
  if (items.length < min) refuse('too-few', message, `add ${min - items.length}`);
  if (items.length > max) refuse('too-many', message, `take out ${items.length - max}`, placeOf(items, max));
  if (field.unique) checkUnique(items, name, (_code, place, ...words) => refuse('duplicate-value', ...words, place));
}
