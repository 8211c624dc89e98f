// The helpers that list what is in the deck's data: the glossary, the index, a gallery of cards and their rulings.
import { suggestion } from '../../base/messages.ts';
import { Fault, SourceText } from '../../base/problems.ts';
import { isFields, isObject, type Key, valueAt } from '../../base/values.ts';
import { cardsWhere } from '../../model/expressions/where.ts';
import { type Card, columnsRead, printedCards } from '../../model/game.ts';
import { cardsAmong } from '../../model/piece-kind.ts';
import { deckFactsOf } from '../../model/read/deck-facts.ts';
import { keywordsOf } from '../../model/rules/keywords.ts';
import { RULINGS_FIELD } from '../../model/translation/rulebook-strings.ts';
import type { Edition } from '../../template/edition.ts';
import type { Helper, HelperCall } from '../../template/handlebars/helpers.ts';
import { isEmpty, isTruthy, LocatedValue } from '../../template/handlebars/scope.ts';
import { printedName } from '../plain-text.ts';
import { alphabetOf } from './alphabet.ts';
import { allowOnly, cardFor, sideAndWidth, standingAlone } from './arguments.ts';
import { anchorOf, BlockValue, type Inline, InlineValue, phraseInlines, type RulebookBlock, textOf } from './blocks.ts';
import type { IndexRequest } from './index-entries.ts';

const FAQ_PICTURE_WIDTH = 22;
const QUESTIONS = ['q', 'question'];

const wordsOf = (call: HelperCall, owner: object, key: Key): Inline[] =>
  phraseInlines(
    () => call.interpolate(new LocatedValue(valueAt(owner, key), owner, key)).phrase(),
    call.context.text,
    call.context.report,
  );

const inBold = (words: readonly Inline[]) => words.map((inline) => ({ ...inline, bold: true }));

const isOn = (call: HelperCall, name: string, otherwise: boolean) =>
  call.hash[name] ? isTruthy(call.named[name]) : otherwise;

/** One thing with an id, a list of them, or a set such as `cards` or `rules.factions`. */
const itemsIn = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : isFields(value) && typeof value.id !== 'string' ? Object.values(value) : [value];

/** Reading a value that is missing must fail, and not list nothing. */
function itemsGiven(call: HelperCall): unknown[] {
  return call.given.flatMap(({ value, whyMissing }) => {
    if (whyMissing) throw whyMissing;
    return itemsIn(value);
  });
}

/** The cards that a helper is given, or else `otherwise`, narrowed by its `where`. */
function chosenCards(edition: Edition, call: HelperCall, otherwise: readonly Card[]): readonly Card[] {
  const { files, rules, game } = edition.project;
  const cards = call.count > 0 ? itemsGiven(call).map((given) => cardFor(edition, given, call)) : otherwise;
  if (!call.hash.where) return cards;
  const text = call.interpolate(call.hash.where).text();
  const candidates = game.cards.map(({ id, fields, component }) => ({ id, fields, component: component.name }));
  const { declared } = deckFactsOf(files, rules);
  const around = { host: files.host, rules: rules?.data, declared, columns: columnsRead(game) };
  try {
    const source = new SourceText('', text);
    const ids = new Set(cardsWhere({ text, source, place: source.placeAt(0) }, candidates, around).map(({ id }) => id));
    return cards.filter(({ id, continues }) => ids.has(continues?.card.id ?? id));
  } catch (error) {
    throw error instanceof Fault ? new Fault(error.code, call.place(), error.message, error.hint) : error;
  }
}

function glossary(edition: Edition, call: HelperCall): BlockValue {
  allowOnly(call, []);
  const keywords = keywordsOf(edition.rules).map(({ term }) => term);
  const given = call.count > 0 ? itemsGiven(call) : keywords;
  const hint = `add "keywords:" to ${edition.rules?.fileName ?? 'rules.yaml, and "rules: rules.yaml" to cards.yaml'}`;
  if (given.length === 0) call.refuse('there are no keywords for a glossary', hint);
  const entries = given.map((term) => {
    if (!isFields(term))
      return call.refuse('a glossary lists terms of the rules model', 'write {{glossary rules.keywords}}');
    const key = ['text', 'reminder'].find((each) => !isEmpty(term[each]));
    return { term, name: wordsOf(call, term, 'name'), meaning: key ? wordsOf(call, term, key) : [] };
  });
  // A term that has no definition would stand there with nothing after it.
  const defined = entries.filter(({ meaning }) => meaning.length > 0);
  if (defined.length === 0) call.refuse('none of these terms is defined', 'give each its "text:" in the rules model');
  const { compare } = alphabetOf(edition.game.language);
  defined.sort((one, other) => compare(textOf(one.name), textOf(other.name)));
  return new BlockValue(
    defined.map(({ term, name, meaning }) => ({
      kind: 'paragraph',
      words: [...inBold(name), { text: '\u2002', place: call.place }, ...meaning],
      anchors: [anchorOf('keyword', String(term.id))],
    })),
  );
}

/** A ruling is a text, or a set of them such as a question and its answer. */
function rulingsAt(call: HelperCall, owner: object, key: Key): RulebookBlock[] {
  const value = valueAt(owner, key);
  if (isEmpty(value)) return [];
  if (Array.isArray(value)) return value.flatMap((_, at) => rulingsAt(call, value, at));
  if (!isObject(value)) return [{ kind: 'paragraph', words: wordsOf(call, owner, key) }];
  const parts = Object.keys(value).map((name) => {
    const isQuestion = QUESTIONS.includes(name);
    return wordsOf(call, value, name).map((inline) => ({ ...inline, italic: isQuestion !== Boolean(inline.italic) }));
  });
  const words = parts.flatMap((part, at) => (at > 0 ? [{ text: '\n', place: call.place }, ...part] : part));
  return [{ kind: 'paragraph', words }];
}

function faq(edition: Edition, call: HelperCall): BlockValue {
  allowOnly(call, ['field', 'where', 'pictures']);
  const { cards, language } = edition.project.game;
  const field = call.hash.field ? call.interpolate(call.hash.field).text() : RULINGS_FIELD;
  if (cards.every(({ fields }) => isEmpty(fields[field]))) {
    const names = new Set(cards.flatMap(({ fields }) => Object.keys(fields)));
    call.refuse(
      `no card has a field "${field}"`,
      suggestion(field, names, 'name the one with the rulings, as in field="notes"'),
    );
  }
  const { compare } = alphabetOf(language);
  const byName = cards.toSorted((one, other) => compare(printedName(edition, one), printedName(edition, other)));
  return new BlockValue(
    chosenCards(edition, call, byName).flatMap((card): RulebookBlock[] => {
      const rulings = rulingsAt(call, card.fields, field);
      if (rulings.length === 0) return [];
      const name = card.name ? wordsOf(call, card.fields, 'name') : [{ text: card.id, place: call.place }];
      const label: RulebookBlock = { kind: 'paragraph', words: inBold(name), isLabel: true };
      if (!isOn(call, 'pictures', false)) return [label, ...rulings];
      const width = Math.min(FAQ_PICTURE_WIDTH, card.component.size.width);
      return [
        { kind: 'pictures', cards: [card], side: 'face', width, caption: [], beside: 'left', place: call.place },
        label,
        ...rulings,
      ];
    }),
  );
}

export function listingHelpers(edition: Edition, index: IndexRequest): Record<string, Helper> {
  const translated = (words: string) => edition.label(words)?.text ?? words;
  return {
    glossary: standingAlone((call) => glossary(edition, call)),
    faq: standingAlone((call) => faq(edition, call)),
    gallery: standingAlone((call) => {
      allowOnly(call, ['where', 'width', 'side', 'names']);
      const printed = printedCards(edition.game.cards);
      const cards = chosenCards(edition, call, call.hash.where ? printed : cardsAmong(printed));
      if (cards.length === 0)
        call.refuse('no card is in this gallery', 'choose the cards less narrowly, or take it out');
      return new BlockValue([
        { kind: 'gallery', cards, ...sideAndWidth(call), hasNames: isOn(call, 'names', true), place: call.place },
      ]);
    }),
    index: standingAlone((call) => {
      allowOnly(call, ['cards', 'headings', 'bold']);
      index.hasCards = isOn(call, 'cards', true);
      index.hasBold = isOn(call, 'bold', false);
      index.hasHeadings = isOn(call, 'headings', true);
      for (const term of [...keywordsOf(edition.rules).map((keyword) => keyword.term), ...itemsGiven(call)]) {
        if (!isFields(term)) index.terms.push({ forms: translated(String(term)).split('|') });
        else
          index.terms.push({
            forms: [textOf(wordsOf(call, term, 'name'))],
            anchor: anchorOf('keyword', String(term.id)),
          });
      }
      return new BlockValue([{ kind: 'index', place: call.place }]);
    }),
    'index-entry'(call) {
      allowOnly(call, []);
      if (call.count > 2) call.refuse('index-entry takes an entry and one sub-entry', 'take the rest out');
      const [title = '', sub] = call.given.map((_, at) => translated(call.text(at)).replace(/\|.*/, ''));
      const entry = anchorOf('index', [title, sub ?? []].flat().join(', '));
      index.entries.push({ title, sub, anchor: entry });
      return new InlineValue({ text: '', entry, place: call.place });
    },
  };
}
