import { remember } from '../base/collections.ts';
import type { Numbers } from '../base/language.ts';
import { isFields, isScalar, newFields, valueAt } from '../base/values.ts';
import type { TextContext } from '../model/card-text/resolve.ts';
import { BUILT_IN_FIELDS, type Game } from '../model/game.ts';
import { type FieldSet, type Rules, termsOf } from '../model/rules/rules.ts';
import type { IconLibrary } from './icons.ts';
import { notationOf, textsIn } from './notation.ts';

/** The names that things of one kind have between them, such as all cards or all of their unit lines. */
type Kind = Map<string, Kind>;

const inner = (kind: Kind, name: string) => remember(kind, name, (): Kind => new Map());

export function textContextOf(game: Game, rules: Rules | undefined, numbers: Numbers, icons: IconLibrary): TextContext {
  const kinds = new WeakMap<object, Kind>();
  const references = new Map<Kind | undefined, string>();
  const owners = new WeakMap<object, object>();
  const learn = (value: unknown, kind: Kind, card?: object) => {
    if (typeof value !== 'object' || value === null) return;
    if (card) owners.set(value, card);
    kinds.set(value, kind);
    if (Array.isArray(value)) for (const item of value) learn(item, kind, card);
    else if (isFields(value)) {
      for (const name in value) learn(value[name], inner(kind, name), card);
    }
  };

  const cardKind: Kind = new Map(BUILT_IN_FIELDS.map((name) => [name, new Map()]));
  const cards = newFields();
  for (const { id, fields } of game.cards) {
    cards[id] = fields;
    learn(fields, cardKind, fields);
  }
  if (rules) {
    for (const { fields } of [{ fields: rules.commonFields }, ...rules.types.values()])
      declare(fields, cardKind, references);
    for (const name of rules.vocabulary.keys()) learn(termsOf(rules, name), new Map([['assumed', new Map()]]));
    learn(Object.values(rules.data.types ?? {}), new Map());
    learn(rules.file.setup?.brackets, new Map([['to', new Map()]]));
    for (const value of Object.values(rules.file.values ?? {})) learn(value, new Map());
  }
  const characters = new Map<RegExp, boolean>();
  return {
    globals: rules ? { cards, rules: rules.data } : { cards },
    language: game.language,
    numbers,
    cardOf: (owner) => owners.get(owner),
    follow(owner, key) {
      const value = valueAt(owner, key);
      const kind = kinds.get(owner);
      const refers = isScalar(value) && references.get(Array.isArray(owner) ? kind : kind?.get(String(key)));
      return (refers && valueAt(refers === 'cards' ? cards : rules?.vocabulary.get(refers), String(value))) || value;
    },
    namesOf: (owner) => kinds.get(owner)?.keys() ?? Object.keys(owner),
    hasIcon: (name) => icons.has(name),
    hasPicture: (name) => icons.pictures.mayFind(name),
    hasCharacter: (pattern) =>
      remember(characters, pattern, () => [...textsIn(cards)].some((text) => pattern.test(text))),
    notation: notationOf(icons.files.host, game),
  };
}

function declare(fields: FieldSet | undefined, kind: Kind, references: Map<Kind | undefined, string>): void {
  for (const [name, field] of fields ?? []) {
    const { refers, fields: parts } = field.of ?? field;
    if (refers) references.set(inner(kind, name), refers);
    declare(parts, inner(kind, name), references);
  }
}
