import { numbersAsTyped } from '../../../base/language.ts';
import { attempt, ignoreProblems, type Report } from '../../../base/problems.ts';
import { suggestion } from '../../../base/suggest.ts';
import { placeOf, valueAt } from '../../../base/values.ts';
import { parseCardText } from '../../../model/card-text/parse.ts';
import { Phrase, plainText, resolvePhrase } from '../../../model/card-text/resolve.ts';
import type { Check } from '../../../model/rules/schema.ts';
import type { Scope } from './names.ts';
import type { Shape } from './shapes.ts';

/** A slip in a message is reported now, and not on the day that the check first fails. */
export function checkPlaceholders(check: Check, key: 'message' | 'hint', scope: Scope, report: Report): void {
  const cards: Shape = { members: new Map([...scope.cardIds].map((id) => [id, scope.anyCard])) };
  const root: Shape = { members: new Map([...(scope.card?.members ?? []), ['rules', scope.rules], ['cards', cards]]) };
  for (const token of parseCardText(check[key] ?? '')) {
    if (token.kind !== 'value') continue;
    let shape: Shape | undefined = root;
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

/** A placeholder for which this card has no value stays as it was typed. */
export function fillMessage(text: string, fields: object, globals: object, language: string): string {
  const numbers = numbersAsTyped(language);
  const context = { globals, language, numbers, cardOf: () => undefined, follow: valueAt, namesOf: Object.keys };
  const phrase = new Phrase(text, fields, () => placeOf(fields));
  return attempt(ignoreProblems, () => plainText(resolvePhrase(phrase, context, ignoreProblems))) ?? text;
}
