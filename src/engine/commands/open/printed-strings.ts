// Finds the words in cards' fields that print although they are no card text, such as a suit or a faction.

import { remember } from '../../base/collections.ts';
import { isObject, type Key, placeOf, valueAt } from '../../base/values.ts';
import { colourIn, type FaceSlot, facePlanOf } from '../../model/face-plan.ts';
import { type Card, repeatsFace } from '../../model/game.ts';
import { nounFor } from '../../model/piece-kind.ts';
import { type Field, fieldsFor } from '../../model/rules/rules.ts';
import type { DataString } from '../../model/translation/deck-strings.ts';
import { isLeftToName } from '../../template/built-in/face-values.ts';
import { callsIn } from '../../template/handlebars/syntax.ts';
import type { Project } from '../../template/project.ts';

/** A kind prints too, but is a label. */
const UNPRINTED: readonly FaceSlot[] = ['kind', 'art', 'setting', 'translation', 'bookkeeping'];

/** Neither an icon, a placeholder nor a sign such as "2d6" has anything to translate. */
const isWords = (text: string) => /\p{L}{2}|[^\P{L}\p{sc=Latin}]/u.test(text.replace(/:[\w./-]+:|\{[^{}]*\}/g, ''));

/** `texts` are the strings that are translated already. */
export function printedValueStrings(project: Project, texts: readonly DataString[]): DataString[] {
  const { game, rules } = project;
  const taken = new Map<object, Set<string>>();
  for (const { owner, field } of texts) remember(taken, owner, () => new Set()).add(String(field));
  const inTemplates = game.cards.some(({ combination }) => combination) ? namesPrinted(project) : new Set<string>();
  return game.cards.flatMap((card) => {
    const { id, fields, component, combination } = card;
    const walk = (owner: object, field: Key, declared: Field | undefined, path: string): DataString[] => {
      const text = valueAt(owner, field);
      if (isObject(text))
        return Object.keys(text).flatMap((key) =>
          walk(text, key, declared?.of ?? declared?.fields?.get(key), `${path}.${key}`),
        );
      // The id of a term or a card prints as its name.
      if (typeof text !== 'string' || declared?.refers || taken.get(owner)?.has(String(field)) || !isWords(text))
        return [];
      const where = `The ${path.split('.')[0]} of ${nounFor([card])}s such as ${card.name || id}`;
      const about = { key: `card.${id}.${path}`, where, card, components: [component], syntax: 'card-text' } as const;
      // Catalogues of plain decks were whole before they listed these.
      const isOptional = !component.isNamed && !combination;
      const place = () => placeOf(owner, field);
      return [{ ...about, text: text.trim(), owner, field, place, isOptional, isOnlyPrinted: true }];
    };
    const given = Object.keys(combination?.values ?? {}).filter((name) => inTemplates.has(name));
    const declared = rules && fieldsFor(card, rules);
    return [...new Set([...fieldsOnBuiltIn(card, project), ...given])].flatMap((name) =>
      walk(fields, name, declared?.get(name), name),
    );
  });
}

function fieldsOnBuiltIn(card: Card, { game, templates, backed }: Project): string[] {
  const hasFace = templates.isLikeBuiltIn(card, 'face');
  const hasBack = backed.has(card.component.name) && templates.isLikeBuiltIn(card, 'back') && !repeatsFace(card);
  if (!hasFace && !hasBack) return [];
  return [...facePlanOf(game, card.component)].flatMap(([field, { slot }]) => {
    const isTint = slot === 'colour' && colourIn(card.fields[field]);
    const isShown = slot === 'back' ? hasBack : hasFace && !UNPRINTED.includes(slot) && !isTint;
    return isShown && !isLeftToName(card, field, game) ? field : [];
  });
}

/** The names that templates print between their tags, themselves or through the parameter of a partial. */
function namesPrinted({ templates, rulebook }: Project): Set<string> {
  const all = [...templates.all(), ...(rulebook ? [rulebook] : [])];
  const names = new Set<string>();
  for (const { source } of all) {
    let isInTag = false;
    for (const [token] of source.text.matchAll(/\{\{!--.*?--\}\}|\{\{.*?\}\}|<[a-z/]|>/gs)) {
      if (!token.startsWith('{')) isInTag = token !== '>';
      else if (!isInTag && !/^\{\{~?\s*([#/>!^]|(else|lookup)\b|t\s+[^"'\s])/.test(token))
        for (const [name] of token.replace(/"[^"]*"|'[^']*'/g, '').matchAll(/[\p{L}\p{N}_-]+/gu)) names.add(name);
    }
  }
  const pairs = all.flatMap(({ program }) =>
    [...callsIn(program)].flatMap((call) => ('name' in call ? (call.hash?.pairs ?? []) : [])),
  );
  for (const name of names)
    for (const { key, value } of pairs)
      if (key === name && value.type === 'PathExpression') names.add(value.parts.at(-1) ?? '');
  return names;
}
