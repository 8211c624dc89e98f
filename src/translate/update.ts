import { distance } from 'fastest-levenshtein';
import { remember } from '../core/cache.ts';
import { type Catalogue, type Entry, familyOf, type SourceString } from './model.ts';

export interface CatalogueFacts {
  readonly title: string;
  readonly language: string;
  readonly sourceLanguage: string;
}

/** A string whose key went with its words is taken for an edit of an old one that is at least this alike. */
const LEAST_LIKENESS = 0.6;
const MOST_COMPARISONS = 200_000;

/** What `msgfmt -c` asks for. The date is fixed, so that an update with no change changes nothing. */
function headersFor(
  { title, language, sourceLanguage }: CatalogueFacts,
  old: Catalogue['headers'] = {},
): Catalogue['headers'] {
  return {
    'Project-Id-Version': title.replace(/\s+/g, ' '),
    'PO-Revision-Date': '2000-01-01 00:00+0000',
    'Last-Translator': '',
    'Language-Team': '',
    Language: language.replaceAll('-', '_'),
    'MIME-Version': '1.0',
    ...old,
    'Content-Type': 'text/plain; charset=utf-8',
    'Content-Transfer-Encoding': '8bit',
    'X-Source-Language': sourceLanguage.replaceAll('-', '_'),
  };
}

/** The catalogue for the deck as it now is, with all the work of the old one. */
export function updateCatalogue(
  old: Catalogue | undefined,
  strings: readonly SourceString[],
  noteOf: (string: SourceString) => string,
  facts: CatalogueFacts,
): Catalogue {
  const { matches, left } = match(strings, old?.entries ?? []);
  const entries = strings.map((string) => carried(matches.get(string), string, noteOf(string)));
  const obsolete = left
    .filter(({ translation, comment }) => translation !== '' || comment)
    .map((entry) => ({ ...entry, isObsolete: true, note: undefined }));
  return { headers: headersFor(facts, old?.headers), comment: old?.comment, entries: [...entries, ...obsolete] };
}

function carried(old: Entry | undefined, { key, text }: SourceString, note: string): Entry {
  const { translation = '', comment, flags = [] } = old ?? {};
  const madeFor = old?.isFuzzy ? (old.previousSource ?? old.source) : old?.source;
  // A source that is changed back needs no second look, but a translator's own doubt stays.
  const isDoubted = old?.isFuzzy === true && old.previousSource === undefined;
  const hasChanged = translation !== '' && madeFor !== text;
  const isFuzzy = hasChanged || isDoubted;
  return {
    key,
    source: text,
    translation,
    isFuzzy,
    previousSource: hasChanged ? madeFor : undefined,
    isObsolete: false,
    comment,
    note,
    flags,
  };
}

/** Pairs each string with the entry that was made for it, surest first. */
function match(
  strings: readonly SourceString[],
  entries: readonly Entry[],
): { matches: Map<SourceString, Entry>; left: Entry[] } {
  const left = new Set(entries);
  const matches = new Map<SourceString, Entry>();
  const pair = (string: SourceString, entry: Entry | undefined) =>
    entry && left.delete(entry) && matches.set(string, entry);
  const open = () => strings.filter((string) => !matches.has(string));
  const pairBy = (
    identity: (key: string, text: string) => string,
    isUsable: (entry: Entry) => boolean = () => true,
  ) => {
    const groups = new Map<string, Entry[]>();
    for (const entry of [...left].filter(isUsable))
      remember(groups, identity(entry.key, entry.source), () => []).push(entry);
    for (const string of open()) pair(string, groups.get(identity(string.key, string.text))?.shift());
  };
  const isTranslated = ({ translation }: Entry) => translation !== '';
  pairBy((key, text) => `${key}\n${text}`);
  pairBy((key, text) => `${familyOf(key) ?? key}\n${text}`);
  pairBy((key) => key);
  // A card whose id has changed.
  pairBy((key, text) => `${key.replace(/^card\.[^.]+/, 'card')}\n${text}`, isTranslated);

  let comparisons = 0;
  for (const string of open().filter(({ key }) => familyOf(key))) {
    let best: Entry | undefined;
    let highest = LEAST_LIKENESS;
    for (const entry of left) {
      if (++comparisons > MOST_COMPARISONS) break;
      if (familyOf(entry.key) !== familyOf(string.key) || !isTranslated(entry) || entry.isObsolete) continue;
      const likeness = 1 - distance(entry.source, string.text) / Math.max(entry.source.length, string.text.length);
      if (likeness > highest) [best, highest] = [entry, likeness];
    }
    pair(string, best);
  }
  return { matches, left: [...left] };
}
