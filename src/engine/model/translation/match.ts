import { distance } from 'fastest-levenshtein';
import { remember } from '../../base/cache.ts';
import { type Entry, familyOf, type SourceString } from './model.ts';

/** A string whose key went with its words is taken for an edit of an old one that is at least this alike. */
const LEAST_LIKENESS = 0.6;
const MOST_COMPARISONS = 200_000;

/** The part of a key that holds the id of a card or of a term. */
const OWNER = /^(card|rules\.[^.]+)\.[^.]+(?=\.)/;
const ownerOf = (key: string) => OWNER.exec(key)?.[0];

type Wanted = Pick<SourceString, 'key' | 'text'>;
type Work = Pick<Entry, 'key' | 'source' | 'translation' | 'isObsolete'>;

/** From 0, for texts with nothing in common, to 1. */
export const likeness = (one: string, other: string): number =>
  1 - distance(one, other) / Math.max(one.length, other.length);

const isTranslated = ({ translation }: Work) => translation !== '';

/** Pairs each string with the entry that was made for it, surest first. */
export function match<Text extends Wanted, Old extends Work>(
  strings: readonly Text[],
  entries: readonly Old[],
): { matches: Map<Text, Old>; left: Old[] } {
  const left = new Set(entries);
  const matches = new Map<Text, Old>();
  const pair = (string: Text, entry: Old | undefined) => entry && left.delete(entry) && matches.set(string, entry);
  const open = () => strings.filter((string) => !matches.has(string));
  const pairBy = (identity: (key: string, text: string) => string, isUsable: (entry: Old) => boolean = () => true) => {
    const groups = new Map<string, Old[]>();
    for (const entry of [...left].filter(isUsable))
      remember(groups, identity(entry.key, entry.source), () => []).push(entry);
    for (const string of open()) pair(string, groups.get(identity(string.key, string.text))?.shift());
  };
  pairBy((key, text) => `${key}\n${text}`);
  pairBy((key, text) => `${familyOf(key) ?? key}\n${text}`);
  pairBy((key) => key, isTranslated);

  // An id has changed. The strings that are as they were show which, and bring along those that changed with it.
  const owners = new Set(strings.map(({ key }) => ownerOf(key)));
  const isOrphan = (entry: Old) => isTranslated(entry) && !owners.has(ownerOf(entry.key));
  pairBy((key, text) => `${key.replace(OWNER, '$1')}\n${text}`, isOrphan);
  const renames = new Map<string | undefined, string | undefined>();
  for (const [string, entry] of matches) if (isOrphan(entry)) renames.set(ownerOf(entry.key), ownerOf(string.key));
  pairBy((key) => key.replace(OWNER, (owner) => renames.get(owner) ?? owner), isOrphan);

  const edits = likelyEdits(open(), [...left]);
  for (const { string, entry } of edits) if (!matches.has(string)) pair(string, entry);
  pairBy((key) => key);
  return { matches, left: [...left] };
}

/** The most alike first, so that a new paragraph does not take the translation of an edited one after it. */
function likelyEdits<Text extends Wanted, Old extends Work>(strings: readonly Text[], entries: readonly Old[]) {
  const usable = entries.filter((entry) => familyOf(entry.key) && isTranslated(entry) && !entry.isObsolete);
  const edits: { string: Text; entry: Old; likeness: number }[] = [];
  for (const string of strings.filter(({ key }) => familyOf(key)).slice(0, MOST_COMPARISONS / (usable.length || 1))) {
    for (const entry of usable.filter(({ key }) => familyOf(key) === familyOf(string.key))) {
      const edit = { string, entry, likeness: likeness(entry.source, string.text) };
      if (edit.likeness > LEAST_LIKENESS) edits.push(edit);
    }
  }
  return edits.sort((a, b) => b.likeness - a.likeness);
}
