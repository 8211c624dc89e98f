import { isFields, type Key, placeOf, valueAt } from '../../base/values.ts';
import type { Card, Game } from '../game.ts';
import { type Field, type FieldSet, fieldsFor, type Rules } from '../rules/rules.ts';
import { singular } from '../rules/vocabulary.ts';
import { hasWords } from './keys.ts';
import type { SourceString } from './model.ts';

/** A string that is a value of a card, of the rules model or of the deck's settings. */
export interface DataString extends SourceString {
  readonly owner: object;
  readonly field: Key;
}

export const CARD_TEXTS = ['name', 'text', 'flavor'];
const TERM_TEXTS: Readonly<Record<string, string>> = { name: 'name', short: 'short name', text: 'description' };

type Facts = Pick<SourceString, 'key' | 'where' | 'card' | 'isName'>;

/** The string under a key, or all the strings inside what is there. */
function stringsAt(owner: object, field: Key, facts: Facts): DataString[] {
  const text = valueAt(owner, field);
  if (typeof text === 'object' && text !== null) {
    return Object.keys(text).flatMap((inner) =>
      stringsAt(text, Array.isArray(text) ? Number(inner) : inner, { ...facts, key: `${facts.key}.${inner}` }),
    );
  }
  return hasWords(text)
    ? [{ ...facts, text: text.trim(), syntax: 'card-text', owner, field, place: () => placeOf(owner, field) }]
    : [];
}

/** `fields` are more of the cards' to translate. */
export function deckStrings(game: Game, rules: Rules | undefined, fields: readonly string[] = []): DataString[] {
  const listed = [...(game.settings.translate ?? []), ...fields];
  const columns = new Set(game.languageFields?.map(({ field }) => field));
  const title = { key: 'deck.title', where: "The game's title", text: game.title, syntax: 'card-text' } as const;
  const values = listed.flatMap((path) => {
    const [root, ...keys] = path.split('.');
    const owner = root === 'rules' ? keys.slice(0, -1).reduce<unknown>(valueAt, rules?.data) : undefined;
    return isFields(owner) ? stringsAt(owner, keys.at(-1) ?? '', { key: path, where: 'A word of the rules' }) : [];
  });
  const all = [
    ...(hasWords(game.title)
      ? [{ ...title, owner: game.settings, field: 'title', place: () => placeOf(game.settings, 'title') }]
      : []),
    ...(rules ? termStrings(rules) : []),
    ...values,
    ...game.cards.flatMap((card) => cardStrings(card, rules && fieldsFor(card, rules), listed, columns)),
  ];
  return [...new Map(all.map((string) => [string.key, string])).values()];
}

function termStrings({ data, vocabulary }: Rules): DataString[] {
  return [...vocabulary.keys(), 'types'].flatMap((name) =>
    Object.values(data[name] ?? {})
      .filter(isFields)
      .flatMap((term) => {
        // A term with values but no name of its own, such as a palette, is not there to be printed.
        const isNamed = term.name !== term.id || name === 'types' || Object.keys(term).length === 2;
        return Object.entries(TERM_TEXTS)
          .filter(([field]) => isNamed || field !== 'name')
          .flatMap(([field, what]) => {
            const where = `The ${what} of the ${name === 'types' ? 'card type' : singular(name)} ${term.name}`;
            return stringsAt(term, field, {
              key: `rules.${name}.${term.id}.${field}`,
              where,
              isName: field === 'name',
            });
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
      const where = `The ${plain.replaceAll('.', ' ')} of the card ${(card.name || card.id).replace(/\s*\n\s*/g, ' ')}`;
      return stringsAt(owner, key, { key: `card.${card.id}.${path}`, where, card, isName: path === 'name' });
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
