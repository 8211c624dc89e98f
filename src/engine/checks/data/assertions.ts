import { CODES, type OwnCode } from '../../base/codes.ts';
import type { Host } from '../../base/host.ts';
import { numbersAsTyped } from '../../base/language.ts';
import { suggestion } from '../../base/messages.ts';
import { attempt, describePlace, Fault, ignoreProblems, type Problems, type Report } from '../../base/problems.ts';
import { placeOf, valueAt } from '../../base/values.ts';
import { parseCardText } from '../../model/card-text/parse.ts';
import { plainText, resolvePhrase } from '../../model/card-text/resolve.ts';
import { Phrase } from '../../model/card-text/runs.ts';
import { celFields } from '../../model/expressions/cel.ts';
import { Evaluator } from '../../model/expressions/evaluator.ts';
import { type Condition, compileCondition } from '../../model/expressions/expression.ts';
import { memberName, type NameScope, shapeOfCard, type ValueShape } from '../../model/expressions/names.ts';
import { basesOf, type Card, cardsInPlay, type Game, hasComponentField, isInDeck } from '../../model/game.ts';
import { codeOf, type Rules } from '../../model/rules/rules.ts';
import type { Assertion } from '../../model/rules/schema.ts';

/** Runs the `checks:` that the designer wrote in the rules model. */
export function runAssertions(host: Host, game: Game, rules: Rules, problems: Problems): void {
  const cards = cardsInPlay(game);
  const hasOwn = hasComponentField(cards);
  const values = new Map(
    cards.map(({ id, fields, component }) => [id, celFields(fields, hasOwn ? {} : { component: component.name })]),
  );
  const evaluator = new Evaluator(host, values, rules.data, new Set(game.cards.map(({ id }) => id)));
  const runner = new AssertionRunner(evaluator, game, rules, problems);
  const components = [game, ...basesOf(game)].flatMap((each) => each.components.map(({ name }) => name));
  for (const check of rules.file.checks ?? []) {
    const compiled = compileAssertion(check, rules, evaluator, components, problems.report);
    if (compiled) runner.run(check, compiled);
  }
}

const EVERY_CARD = 'card';

interface CompiledAssertion {
  readonly code: OwnCode;
  /** Absent if cards of any type are checked. */
  readonly types?: readonly string[];
  readonly when?: Condition;
  readonly assert: Condition;
  readonly at?: string;
}

/** Reports why if the check cannot be run. */
function compileAssertion(
  check: Assertion,
  rules: Rules,
  { cel, scope: deck }: Evaluator,
  components: readonly string[],
  report: Report,
): CompiledAssertion | undefined {
  const { each = [] } = check;
  const known = [...rules.types.keys(), EVERY_CARD];
  const unknown = [...each.entries()].filter(([, type]) => !known.includes(type));
  for (const [index, type] of unknown)
    report('unknown-type', placeOf(each, index), `there is no type "${type}"`, suggestion(type, known));
  if (unknown.length > 0) return undefined;
  const types = each.includes(EVERY_CARD) ? undefined : check.each;
  const anyCard = shapeOfCard(rules, components);
  const scope = { ...deck, anyCard, card: check.each && shapeOfCard(rules, components, types) };
  const source = rules.sources.find(({ file }) => file === placeOf(check).file) ?? rules.sources[0];
  const compile = (key: 'when' | 'assert', text: string) =>
    attempt(report, () => compileCondition({ text, place: placeOf(check, key), source }, cel, scope, report));
  const when = check.when === undefined ? undefined : compile('when', check.when);
  const assert = compile('assert', check.assert);
  // Without `each`, a faulty expression has already reported that there is no card.
  if (scope.card || assert)
    for (const key of ['message', 'hint'] as const) checkPlaceholders(check, key, scope, report);
  const at = fieldAt(check, scope, report) ?? assert?.firstField;
  const code = codeOf(check);
  if ((valueAt(CODES, code.code) ?? code.severity) !== code.severity)
    report('bad-rule', placeOf(check, 'code'), `Scrollwork already uses the code ${code.code}`, 'choose another');
  return assert && (when || check.when === undefined) ? { code, types, when, assert, at } : undefined;
}

function fieldAt(check: Assertion, { card }: NameScope, report: Report): string | undefined {
  const { at } = check;
  if (at === undefined) return undefined;
  const name = card && memberName(card, at);
  const place = placeOf(check, 'at');
  if (!card)
    report('bad-rule', place, 'a check of the whole deck has no field to point at', 'add "each:", or take this out');
  else if (name === undefined)
    report('unknown-field', place, `these cards have no field "${at}"`, suggestion(at, card.members.keys()));
  return name;
}

/** Reports a mistake in a message at once, rather than when the check first fails. */
function checkPlaceholders(check: Assertion, key: 'message' | 'hint', scope: NameScope, report: Report): void {
  const cards: ValueShape = { members: new Map([...scope.cardIds].map((id) => [id, scope.anyCard])) };
  const members = new Map([...(scope.card?.members ?? []), ['rules', scope.rules], ['cards', cards]]);
  for (const token of parseCardText(check[key] ?? '')) {
    if (token.kind !== 'value') continue;
    let shape: ValueShape | undefined = { members };
    for (const name of token.path) {
      const isItem: boolean = shape?.item !== undefined && /^\d+$/.test(name);
      if (shape && !isItem && !shape.members.has(name)) {
        const hint = suggestion(name, shape.members.keys());
        report('unknown-value', placeOf(check, key, token.source), `${token.path.join('.')} has no value`, hint);
      }
      shape = isItem ? shape?.item : shape?.members.get(name);
    }
  }
}

class AssertionRunner {
  /** What the placeholders of a message can name. */
  private readonly globals: object;
  /** The cards that had no error before these checks began. */
  private readonly validCards: readonly Card[];

  constructor(
    private readonly evaluator: Evaluator,
    private readonly game: Game,
    rules: Rules,
    private readonly problems: Problems,
  ) {
    this.globals = {
      rules: rules.data,
      cards: Object.fromEntries(cardsInPlay(game).map(({ id, fields }) => [id, fields])),
    };
    this.validCards = game.cards.filter((card) => !problems.hasErrorOn(card));
  }

  run(check: Assertion, compiled: CompiledAssertion): void {
    const { when, assert, types } = compiled;
    const { evaluator } = this;
    const readsFaultyCards = (assert.readsDeck || when?.readsDeck) && this.validCards.length < this.game.cards.length;
    if (evaluator.hasGivenUp || readsFaultyCards) return;
    const subjects = check.each
      ? this.validCards.filter(({ fields }) => !types || types.includes(String(fields.type)))
      : [undefined];
    let current: Card | undefined;
    const fails = (subject: Card | undefined) => {
      current = subject;
      const variables = evaluator.variablesFor(subject && evaluator.card(subject.id));
      return (!when || when.holds(variables) === true) && assert.holds(variables) === false;
    };
    try {
      for (const card of evaluator.withinLimits('check', placeOf(check, 'assert'), () => subjects.filter(fails)))
        this.reportFailure(check, compiled, card);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const on = current && !evaluator.hasGivenUp ? `, for the card ${current.id}` : '';
      this.problems.report(
        error.code,
        error.place,
        error.message + on,
        error.hint + this.asideOn(check, compiled, current),
      );
    }
  }

  private reportFailure(check: Assertion, compiled: CompiledAssertion, card: Card | undefined): void {
    const { code, assert, at } = compiled;
    const assertPlace = placeOf(check, 'assert');
    const fields = card ? { component: card.component.name, ...card.fields } : {};
    const filled = (text?: string) => text && fillMessage(text, fields, this.globals, this.game.language);
    (card ? this.problems.about(card) : this.problems.report)(
      code,
      card ? placeOf(card.fields, at ?? 'name') : assertPlace,
      filled(check.message) || `${card ? 'this card' : 'the deck'} fails the check ${assert.text}`,
      (filled(check.hint) ||
        (card ? `change the card, or the check at ${describePlace(assertPlace)}` : 'change the cards, or this check')) +
        this.asideOn(check, compiled, card),
    );
  }

  /** A check that was written for a deck of cards may not be meant for the tokens that came later. */
  private asideOn(check: Assertion, { types, assert }: CompiledAssertion, card: Card | undefined): string {
    const other = (card ? [card] : assert.readsDeck ? this.game.cards : []).find((each) => !isInDeck(each));
    if (!other || types || /\bcomponent\b/.test(`${check.when} ${check.assert}`) || !this.game.cards.some(isInDeck))
      return '';
    const { name } = other.component;
    return card
      ? `. To leave these pieces out, give the check: when: component != "${name}"`
      : `. "cards" has the pieces of every component; to leave some out, write cards.filter(c, c.component != "${name}")`;
  }
}

/** A placeholder for which this card has no value stays as it was typed. */
function fillMessage(text: string, fields: object, globals: object, language: string): string {
  const numbers = numbersAsTyped(language);
  const context = { globals, language, numbers, cardOf: () => undefined, follow: valueAt, namesOf: Object.keys };
  const phrase = new Phrase(text, fields, () => placeOf(fields));
  return attempt(ignoreProblems, () => plainText(resolvePhrase(phrase, context, ignoreProblems))) ?? text;
}
