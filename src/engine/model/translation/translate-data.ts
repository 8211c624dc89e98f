import { remember } from '../../base/cache.ts';
import { type Key, newFields, spansOf, withSpans } from '../../base/values.ts';
import type { Game } from '../game.ts';
import type { Rules } from '../rules/rules.ts';
import type { DataString } from './deck-strings.ts';
import type { Translated } from './model.ts';

/** A copy of a deck and its rules model in another language. A translated value has its place in the catalogue. */
export function translateData(
  { game, rules }: { readonly game: Game; readonly rules?: Rules },
  language: string,
  translations: ReadonlyMap<DataString, Translated>,
): { game: Game; rules?: Rules } {
  const changes = new Map<object, Map<string, Translated>>();
  for (const [{ owner, field }, translated] of translations)
    remember(changes, owner, () => new Map()).set(String(field), translated);
  const copies = new Map<object, object>();
  const copy = <Value>(value: Value): Value => {
    if (typeof value !== 'object' || value === null) return value;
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
