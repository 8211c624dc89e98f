// What an expansion's translation takes from its base game's, and what it must supply in its place.

import type { PoEntry } from '../../formats/po.ts';
import { baseCardsOf, type Game } from '../game.ts';
import { keyFamily, type SourceString, type Translated } from './strings.ts';

export interface Known extends Translated {
  readonly source: SourceString;
}

/** A label or a passage is known by its words alone, since its key depends on its neighbours. */
const identityOf = (key: string, text: string) => `${keyFamily(key) ?? key}\n${text}`;

/** Translations that hold for the same string in a base game and in its expansions. */
export class KnownTranslations {
  private readonly known = new Map<string, Known>();

  /** Of two translations of one string, the later wins. */
  constructor(...sets: Iterable<readonly [SourceString, Translated]>[]) {
    for (const set of sets)
      for (const [source, { text, place }] of set)
        this.known.set(identityOf(source.key, source.text), { source, text, place });
  }

  *[Symbol.iterator](): Generator<[SourceString, Translated]> {
    for (const each of this.known.values()) yield [each.source, each];
  }

  get({ key, text }: SourceString): Translated | undefined {
    return this.known.size === 0 ? undefined : this.known.get(identityOf(key, text));
  }

  /** The strings that are left to a catalogue: the unknown ones, and those that it has translated all the same. */
  leftTo(entries: readonly PoEntry[], strings: readonly SourceString[]): readonly SourceString[] {
    if (this.known.size === 0) return strings;
    const done = entries.filter(({ translation, isFuzzy }) => translation.trim() !== '' && !isFuzzy);
    const own = new Set(done.map(({ key, source }) => identityOf(key, source)));
    return strings.filter((string) => !this.get(string) || own.has(identityOf(string.key, string.text)));
  }

  /** The names of cards and terms. */
  names(): Known[] {
    return [...this.known.values()].filter(({ source }) => source.isName);
  }
}

const MOST_NAMES = 8;

/** A line of guidance with the base game's names that a string has, since they are not in the translator's file. */
export function namesNote({ text }: SourceString, names: readonly Known[]): string[] {
  const used = names.filter(({ source }) => text.includes(source.text)).slice(0, MOST_NAMES);
  const pairs = new Set(used.map((each) => `${each.source.text} = ${each.text}`.replace(/\s+/g, ' ')));
  return pairs.size > 0 ? [`Keep the base game's names: ${[...pairs].join('; ')}.`] : [];
}

/** A picture of a card whose id is not written out, as in `{{picture id}}`. */
const BY_VALUE = /(?:picture|labelled)\s+[^\s"']|\bname=["']\{\{/;

/**
 * The strings of the base's cards that an expansion prints: the name of each card that it mentions, and the rest of
 * those that it shows or quotes. A loop over the base's cards mentions them all.
 * `texts` are its templates and its rulebook, and `ofBase` the strings of its bases.
 */
export function stringsOfMentionedCards(game: Game, texts: readonly string[], ofBase: readonly SourceString[]) {
  const values = game.cards.flatMap(({ fields: { id, name, art, type, category, ...others } }) => valuesIn(others));
  const all = [...values, ...texts].join('\n');
  const quoted = (text: string) =>
    Array.from(text.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g), ([, one, other]) => one ?? other);
  const paths = Array.from(all.matchAll(/\bcards\.\[?([\p{L}\p{N}_-]+)\]?(\.name\b)?/gu));
  const pictures = all.match(/\{\{~?\s*(?:picture|labelled)\s[^}]*|<card\s[^>]*/g) ?? [];
  const expressions = all.match(/\{\{[^}]*/g) ?? [];
  const shown = new Set([...pictures.flatMap(quoted), ...paths.flatMap(([, id, name]) => (name ? [] : id))]);
  const named = new Set([...expressions.flatMap(quoted), ...paths.map(([, id]) => id), ...values]);
  const isLooped = expressions.some((each) => /\bdeck\.base\b(?!\.title)/.test(each));
  const showsAny = pictures.some((each) => BY_VALUE.test(each));
  const isPrinted = ({ isName }: SourceString, id: string) =>
    isLooped || shown.has(id) || (named.has(id) && (isName || showsAny));
  const visible = new Set(baseCardsOf(game).map(({ id }) => id));
  return ofBase.filter((string) => string.card && visible.has(string.card.id) && isPrinted(string, string.card.id));
}

const valuesIn = (value: unknown): string[] =>
  typeof value === 'object' && value !== null ? Object.values(value).flatMap(valuesIn) : [String(value)];
