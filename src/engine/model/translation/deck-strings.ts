import { remember } from '../../base/collections.ts';
import { isFields, isObject, type Key, newFields, placeOf, spansOf, valueAt, withSpans } from '../../base/values.ts';
import { printAs } from '../card-text/printed-values.ts';
import type { Card, Game } from '../game.ts';
import { nounFor } from '../piece-kind.ts';
import { cardRules, type Field, type FieldSet, fieldsFor, type Rules, singular } from '../rules/rules.ts';
import { hasWords, type SourceString, type Translated } from './strings.ts';

/** A string that is a value of a card, of the rules model or of the deck's settings. */
export interface DataString extends SourceString {
  readonly owner: object;
  readonly field: Key;
  /** Whether the value stays as it is for templates to work with, and is translated only where it prints. */
  readonly isOnlyPrinted?: boolean;
}

export const CARD_TEXTS = ['name', 'text', 'flavor'];
const TERM_TEXTS: Readonly<Record<string, string>> = { name: 'name', short: 'short name', text: 'description' };
const KEYWORD_TEXTS = { name: 'name', reminder: 'reminder text', text: 'definition' };

type Context = Pick<SourceString, 'key' | 'where' | 'card' | 'components' | 'isName'>;

/** The strings in a deck's data. `fields` are card fields to translate besides the usual ones. */
export function deckStrings(game: Game, rules: Rules | undefined, fields: readonly string[] = []): DataString[] {
  const listed = [...(game.settings.translate ?? []), ...fields];
  const columns = new Set(game.languageFields?.map(({ field }) => field));
  const { title, settings } = game;
  const titles = hasWords(title)
    ? [stringOf(title, settings, 'title', { key: 'deck.title', where: "The game's title" })]
    : [];
  const values = listed.flatMap((path) => {
    const [root, ...keys] = path.split('.');
    const owner = root === 'rules' ? keys.slice(0, -1).reduce<unknown>(valueAt, rules?.data) : undefined;
    return isFields(owner) ? stringsAt(owner, keys.at(-1) ?? '', { key: path, where: 'A word of the rules' }) : [];
  });
  const binding = cardRules(rules);
  const all = [
    ...titles,
    ...(rules ? termStrings(rules) : []),
    ...values,
    ...game.cards.flatMap((card) => cardStrings(card, binding && fieldsFor(card, binding), listed, columns)),
  ];
  return [...new Map(all.map((string) => [string.key, string])).values()];
}

function stringsAt(owner: object, field: Key, context: Context): DataString[] {
  const text = valueAt(owner, field);
  if (isObject(text)) {
    return Object.keys(text).flatMap((inner) =>
      stringsAt(text, Array.isArray(text) ? Number(inner) : inner, { ...context, key: `${context.key}.${inner}` }),
    );
  }
  return hasWords(text) ? [stringOf(text.trim(), owner, field, context)] : [];
}

function stringOf(text: string, owner: object, field: Key, context: Context): DataString {
  const { key, where, card, components, isName } = context;
  return {
    key,
    where,
    card,
    components,
    isName,
    text,
    syntax: 'card-text',
    owner,
    field,
    place: () => placeOf(owner, field),
  };
}

function termStrings({ data, file, vocabulary }: Rules): DataString[] {
  return [...vocabulary.keys(), 'types'].flatMap((name) =>
    Object.values(data[name] ?? {})
      .filter(isFields)
      .flatMap((term) => {
        // A term with values but no name of its own, such as a palette, is not there to be printed.
        const isKeyword = name === 'keywords' && file.keywords !== undefined;
        const isNamed = term.name !== term.id || name === 'types' || isKeyword || Object.keys(term).length === 2;
        return Object.entries(isKeyword ? KEYWORD_TEXTS : TERM_TEXTS)
          .filter(([field]) => isNamed || field !== 'name')
          .flatMap(([field, what]) => {
            const where = `The ${what} of the ${name === 'types' ? 'card type' : singular(name)} ${term.name}`;
            const key = `rules.${name}.${term.id}.${field}`;
            return stringsAt(term, field, { key, where, isName: field === 'name' });
          });
      }),
  );
}

function cardStrings(
  card: Card,
  declared: FieldSet | undefined,
  listed: readonly string[],
  columns: ReadonlySet<string>,
): DataString[] {
  const walk = (owner: object, key: Key, field: Field | undefined, path: string): DataString[] => {
    const value = valueAt(owner, key);
    const plain = path.replace(/\.\d+/g, '');
    if (listed.includes(plain) || (field ? field.kind === 'text' : CARD_TEXTS.includes(path))) {
      const where = `The ${plain.replaceAll('.', ' ')} of the ${nounFor([card])} ${(card.name || card.id).replace(/\s*\n\s*/g, ' ')}`;
      return stringsAt(owner, key, {
        key: `card.${card.id}.${path}`,
        where,
        card,
        components: [card.component],
        isName: path === 'name',
      });
    }
    if (Array.isArray(value)) return value.flatMap((_, index) => walk(value, index, field?.of, `${path}.${index}`));
    return isFields(value)
      ? Object.keys(value).flatMap((name) => walk(value, name, field?.fields?.get(name), `${path}.${name}`))
      : [];
  };
  return Object.keys(card.fields)
    .filter((name) => !columns.has(name))
    .flatMap((name) => walk(card.fields, name, declared?.get(name), name));
}

/** A copy of a deck and its rules model in another language. A translated value's place is in the catalogue. */
export function translateData(
  { game, rules }: { readonly game: Game; readonly rules?: Rules },
  language: string,
  translations: ReadonlyMap<DataString, Translated>,
): { game: Game; rules?: Rules } {
  const changes = new Map<object, Map<string, Translated>>();
  for (const [{ owner, field, isOnlyPrinted }, translated] of translations)
    if (!isOnlyPrinted) remember(changes, owner, () => new Map()).set(String(field), translated);
  const copies = new Map<object, object>();
  const copy = <Value>(value: Value): Value => {
    if (!isObject(value)) return value;
    return remember(copies, value, () => {
      const own = changes.get(value);
      const result = Array.isArray(value) ? [] : newFields();
      for (const [key, inner] of Object.entries(value)) Reflect.set(result, key, own?.get(key)?.text ?? copy(inner));
      const spans = spansOf(value);
      if (!own || !spans) return withSpans(result, spans);
      const place = (key?: Key, snippet?: string) => own.get(String(key))?.place(snippet) ?? spans.value(key, snippet);
      return withSpans(result, { value: place, key: spans.key });
    }) as Value;
  };
  const cards = game.cards.map((card) => ({
    ...card,
    name: changes.get(card.fields)?.get('name')?.text ?? card.name,
    fields: copy(card.fields),
  }));
  for (const [{ owner, field, isOnlyPrinted }, translated] of translations)
    if (isOnlyPrinted) printAs(copy(owner), field, translated);
  return {
    game: { ...game, language, cards, title: changes.get(game.settings)?.get('title')?.text ?? game.title },
    rules: rules && {
      ...rules,
      data: copy(rules.data),
      file: copy(rules.file),
      vocabulary: new Map(Array.from(rules.vocabulary, ([name, terms]) => [name, copy(terms)])),
    },
  };
}
