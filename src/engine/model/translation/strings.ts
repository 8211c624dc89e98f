import { withoutControls } from '../../base/bytes.ts';
import { remember, unique } from '../../base/collections.ts';
import { PLURAL_FORMS } from '../../base/language.ts';
import type { CardLabel, Place } from '../../base/problems.ts';
import { slug } from '../../base/strings.ts';
import { replacer } from '../card-text/parse.ts';
import type { Component } from '../game.ts';
import type { Settings } from '../settings.ts';

/** Something that gets printed, in the deck's own language. */
export interface SourceString {
  /** Such as `card.knight.name`. It is the entry's `msgctxt`. */
  readonly key: string;
  readonly text: string;
  /** A piece of the rulebook is `markdown`, with Handlebars in it. */
  readonly syntax: 'card-text' | 'markdown';
  /** Where it appears, in words for the translator. */
  readonly where: string;
  readonly card?: CardLabel;
  /** For a text of one card or of several: the components that it prints on. */
  readonly components?: readonly Component[];
  /** Whether it names a card or a term of the game, which other strings may mention. */
  readonly isName?: boolean;
  /** Whether a catalogue is whole without it. */
  readonly isOptional?: boolean;
  place(): Place;
}

/** A string as it prints in another language. */
export interface Translated {
  readonly text: string;
  place(snippet?: string): Place;
}

/** The strings of one language, by how far each has come. */
export type StringStates = Readonly<Record<'translated' | 'stale' | 'missing', readonly SourceString[]>>;

/** Says whether a key is a label's, the rulebook's, an `each:`'s or a value's. Those change with the words; others are permanent. */
export const keyFamily = (key: string): string | undefined => /^(label|rulebook|each|value)\./.exec(key)?.[1];

const KEY_WORDS = 5;

/** Makes keys from words, for strings that have no id. Adding or moving one string changes no other key. */
export class WordKeys {
  private readonly uses = new Map<string, number>();

  next(prefix: string, text: string): string {
    const words = slug(
      text.replace(/\{\{.*?\}\}|\]\(.*?\)|, plural,|(?<=[,}] ?)(zero|one|two|few|many|other) ?(?=\{)/g, ' '),
      'text',
    );
    const base = `${prefix}.${words.split('-').slice(0, KEY_WORDS).join('-')}`;
    const uses = (this.uses.get(base) ?? 0) + 1;
    this.uses.set(base, uses);
    return uses === 1 ? base : `${base}.${uses}`;
  }
}

export const hasWords = (text: unknown): text is string => typeof text === 'string' && /\p{L}/u.test(text);

/** Evens out the differences that a program may bring about by saving a file. */
export const comparable = (text: string) => withoutControls(text).trim().normalize('NFC');

export const isSameText = (first: string, second: string) =>
  first === second || comparable(first) === comparable(second);

/** Unicode reserves these two characters, so they can safely mark where a piece of notation was. */
const SLOT = /\ufdd0(\d+)\ufdd1/g;

/** The literals of a deck's `replace:`, such as `[coin]`, which a translation must keep as they are. */
export class DeckNotation {
  static readonly NONE = new DeckNotation();

  readonly replace: (text: string) => string;
  private readonly literals: readonly string[];
  private readonly slotted: (text: string) => string;

  constructor(replacements: Settings['replace'] = {}) {
    this.literals = Object.keys(replacements);
    this.replace = replacer(replacements);
    this.slotted = replacer(
      Object.fromEntries(this.literals.map((literal, index) => [literal, `\ufdd0${index}\ufdd1`])),
    );
  }

  /** Notation applies to the deck's data, but not to labels or the rulebook. */
  for({ key }: Pick<SourceString, 'key'>): DeckNotation {
    return keyFamily(key) && keyFamily(key) !== 'each' ? DeckNotation.NONE : this;
  }

  usedIn(text: string): string[] {
    const slots = this.slotted(text).matchAll(SLOT);
    return unique(Array.from(slots, ([, index]) => this.literals[Number(index)] ?? ''));
  }

  /** Changes the letters of a text, but not those of its notation. */
  changeAround(text: string, change: (text: string) => string): string {
    return change(this.slotted(text)).replace(SLOT, (slot, index) => this.literals[Number(index)] ?? slot);
  }
}

const LARGEST_COUNT = 1000;

const cache = new Map<string, ReadonlyMap<string, readonly number[]>>();

/** For each plural form that a language has, the counts that take it. A form for fractions or millions has none. */
export function numbersByForm(language: string): ReadonlyMap<string, readonly number[]> {
  return remember(cache, language, () => {
    const rules = new Intl.PluralRules(language);
    const own: readonly string[] = rules.resolvedOptions().pluralCategories;
    const forms = new Map(PLURAL_FORMS.filter((form) => own.includes(form)).map((form) => [form, [] as number[]]));
    for (let number = 0; number <= LARGEST_COUNT; number++) forms.get(rules.select(number))?.push(number);
    return forms;
  });
}

/** The forms that a translator must give: those that a count can take, and `other`. */
export const pluralFormsOf = (language: string) =>
  [...numbersByForm(language)].flatMap(([form, numbers]) => (numbers.length > 0 || form === 'other' ? form : []));
