// The cards of an `each:` share their texts, so that "{rank} of {suit}" and each suit are translated once.
// Any cards share the values that are only printed.

import { remember, unique } from '../../base/collections.ts';
import { isScalar, placeOf } from '../../base/values.ts';
import { BLANK, blanksIn, type Combination, fillBlanks } from '../combination.ts';
import type { Game } from '../game.ts';
import { CARD_TEXTS, type DataString } from './deck-strings.ts';
import { hasWords, type Translated, WordKeys } from './strings.ts';

interface SharedStrings {
  /** What the catalogue holds. */
  readonly strings: DataString[];
  /** Adds the translation of each card's own text, put together from those of its parts. */
  spread(translations: Map<DataString, Translated>): Map<DataString, Translated>;
}

/** One text of one card, and the strings that it is made of. */
interface Recipe {
  readonly string: DataString;
  readonly pattern: string;
  readonly whole?: DataString;
  readonly parts: ReadonlyMap<string, DataString>;
  readonly values: Combination['values'];
}

export function shareGeneratedStrings(game: Game, all: readonly DataString[]): SharedStrings {
  const made = new Map(game.cards.flatMap(({ id, combination }) => (combination ? [[id, combination]] : [])));
  // Words that must agree with one another cannot be put together, so a deck may ask for them card by card.
  const oneByOne = [
    ...CARD_TEXTS.filter((field) => game.settings.translate?.includes(field)),
    ...(game.languageFields ?? []).map(({ of }) => of),
  ];
  const keys = new WordKeys();
  const known = new Map<string, DataString>();
  const strings: DataString[] = [];
  const recipes: Recipe[] = [];
  const shared = (field: string, text: string, like: Omit<DataString, 'key' | 'text'>, family = 'each') => {
    const one = remember(known, `${field}\n${text}`, () => {
      const string = { ...like, key: keys.next(`${family}.${field}`, text), text, card: undefined, components: [] };
      strings.push(string);
      return string;
    });
    const components = unique([...(one.components ?? []), ...(like.components ?? [])]);
    return Object.assign(one, { components, isOptional: one.isOptional && like.isOptional });
  };

  for (const string of all) {
    const { id = '' } = string.card ?? {};
    const combination = made.get(id);
    const [field = ''] = string.key.slice(`card.${id}.`.length).split('.');
    if (!combination && string.isOnlyPrinted) {
      const whole = shared(field, string.text, string, 'value');
      recipes.push({ string, pattern: string.text, whole, parts: new Map(), values: {} });
      continue;
    }
    if (!combination || oneByOne.includes(field)) {
      strings.push(string);
      continue;
    }
    const { values, patterns } = combination;
    const pattern = patterns.get(string.text) ?? string.text;
    const where = `The ${field} of cards such as ${string.card?.name || id}`;
    const isBare = pattern.replace(BLANK, '') === '' && blanksIn(pattern).length === 1;
    const isName = string.isName && pattern === string.text;
    const whole = isBare ? undefined : shared(field, pattern, { ...string, where, isName });
    const parts = new Map<string, DataString>();
    for (const name of blanksIn(pattern).flatMap((each) => [each, ...blanksIn(String(values[each]))])) {
      const text = values[name];
      if (!hasWords(text)) continue;
      const about = { where: `A value of {${name}} in "${pattern}"`, place: () => placeOf(values, name) };
      parts.set(
        name,
        shared(name, text.trim(), {
          ...about,
          components: string.components,
          syntax: 'card-text',
          owner: values,
          field: name,
        }),
      );
    }
    recipes.push({ string, pattern, whole, parts, values });
  }
  return { strings, spread: (translations) => spread(recipes, translations) };
}

function spread(recipes: readonly Recipe[], translations: Map<DataString, Translated>) {
  const translated = (string?: DataString) => string && translations.get(string);
  for (const { string, pattern, whole, parts, values } of recipes) {
    const first = [whole, ...parts.values()].map(translated).find(Boolean);
    const textOf = (name: string) =>
      translated(parts.get(name))?.text ?? (isScalar(values[name]) ? String(values[name]) : undefined);
    if (first) translations.set(string, { ...first, text: fillBlanks(translated(whole)?.text ?? pattern, textOf) });
  }
  return translations;
}
