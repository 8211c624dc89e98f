import type { Place } from '../../base/place.ts';
import type { CardLabel } from '../../base/problems.ts';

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
  /** It names a card or a term of the game, which other strings may mention. */
  readonly isName?: boolean;
  place(): Place;
}

/** One entry of a PO file. */
export interface Entry {
  readonly key: string;
  /** The source text as it was when the file was last updated. */
  readonly source: string;
  readonly translation: string;
  readonly isFuzzy: boolean;
  /** The source text that a fuzzy translation was made for. */
  readonly previousSource?: string;
  readonly isObsolete: boolean;
  /** The translator's own. */
  readonly comment?: string;
  /** The `#.` lines. Every update writes Scrollwork's afresh, and keeps any others. */
  readonly note?: string;
  /** The `#:` lines that another tool has added. */
  readonly references?: string;
  /** Other than `fuzzy`. */
  readonly flags: readonly string[];
}

export interface Catalogue {
  readonly headers: Readonly<Record<string, string>>;
  readonly comment?: string;
  /** The header's other comments: its `#.`, `#:` and `#,` lines. */
  readonly remarks?: Pick<Entry, 'note' | 'references'> & { readonly flag?: string };
  readonly entries: readonly Entry[];
}

/** A string as it prints in another language. */
export interface Translated {
  readonly text: string;
  place(snippet?: string): Place;
}

/** The header that lists the fields which a catalogue translates although the deck does not ask for it. */
export const FIELDS_HEADER = 'X-Card-Fields';

export const fieldsOfCatalogue = (catalogue: Catalogue | undefined): string[] =>
  catalogue?.headers[FIELDS_HEADER]?.match(/[^,\s][^,]*/g) ?? [];

export const flagsIn = (list = ''): string[] =>
  list
    .split(/[,\n]/)
    .map((flag) => flag.trim())
    .filter((flag) => flag !== '' && flag !== 'fuzzy');

/** A label's or a paragraph's key is made from its words, so it is also known by them. Any other key is for good. */
export const familyOf = (key: string): string | undefined => /^(label|rulebook)\./.exec(key)?.[1];
