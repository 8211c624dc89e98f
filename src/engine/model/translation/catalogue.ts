import { distance } from 'fastest-levenshtein';
import { withoutControls } from '../../base/bytes.ts';
import { groupBy, unique } from '../../base/collections.ts';
import { listed } from '../../base/messages.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import { type Catalogue, CONTENT_TYPE, type PoEntry } from '../../formats/po.ts';
import type { Token } from '../card-text/markup.ts';
import { parseCardText } from '../card-text/parse.ts';
import { describeCut } from '../cut.ts';
import { type DeckNotation, keyFamily, pluralFormsOf, type SourceString } from './strings.ts';

interface CatalogueInfo {
  readonly title: string;
  readonly language: string;
  readonly sourceLanguage: string;
}

/** The header that lists the fields which a catalogue translates although the deck does not ask for it. */
export const FIELDS_HEADER = 'X-Card-Fields';

export const fieldsOfCatalogue = (catalogue: Catalogue | undefined) =>
  catalogue?.headers[FIELDS_HEADER]?.match(/[^,\s][^,]*/g) ?? [];

export const liveEntries = (catalogue: Pick<Catalogue, 'entries'> | undefined): PoEntry[] =>
  catalogue?.entries.filter(({ isObsolete }) => !isObsolete) ?? [];

export const entriesByKey = (catalogue: Pick<Catalogue, 'entries'> | undefined): Map<string, PoEntry> =>
  new Map(liveEntries(catalogue).map((entry) => [entry.key, entry]));

/** The catalogue for the deck as it now is, keeping all the translator's work in the old one. */
export function updateCatalogue(
  old: Catalogue | undefined,
  strings: readonly SourceString[],
  noteOf: (string: SourceString) => string,
  info: CatalogueInfo,
): Catalogue {
  const { matches, unmatched } = matchEntries(strings, old?.entries ?? []);
  const entries = strings.map((string) => updatedEntry(matches.get(string), string, noteOf(string)));
  const obsolete = unmatched
    .map((entry) => ({
      ...updatedEntry(entry, { key: entry.key, text: entry.source }),
      isObsolete: true,
      // gettext's tools drop the note of an obsolete entry.
      note: undefined,
      comment: joinLines(
        entry.comment,
        addedNoteLines(entry.note).map((line) => line.trim()),
      ),
    }))
    .filter(({ translation, comment }) => translation !== '' || comment);
  const { comment, remarks } = old ?? {};
  return { headers: headersFor(info, old?.headers), comment, remarks, entries: [...entries, ...obsolete] };
}

const joinLines = (first: string | undefined, more: string[]) =>
  (first === undefined ? more : [first, ...more]).join('\n') || undefined;

function updatedEntry(old: PoEntry | undefined, { key, text }: KeyedText, note?: string): PoEntry {
  const { translation = '', comment, references, flags = [] } = old ?? {};
  const madeFor = old?.isFuzzy ? (old.previousSource ?? old.source) : old?.source;
  // A source that is changed back needs no second look, but a mark that the translator set stays.
  const needsWork = old?.isFuzzy === true && madeFor === old.source;
  const hasChanged = translation !== '' && madeFor !== text;
  return {
    key,
    source: text,
    translation,
    isFuzzy: hasChanged || needsWork,
    previousSource: hasChanged ? madeFor : undefined,
    isObsolete: false,
    comment,
    note: joinLines(note, addedNoteLines(old?.note, note)),
    references,
    flags,
  };
}

/** The headers that `msgfmt -c` asks for. The date is fixed, so that an update with no change changes nothing. */
function headersFor(
  { title, language, sourceLanguage }: CatalogueInfo,
  old: Catalogue['headers'] = {},
): Catalogue['headers'] {
  const defaults = {
    'Project-Id-Version': title.replace(/\s+/g, ' ').trim(),
    'PO-Revision-Date': '2000-01-01 00:00+0000',
    'Last-Translator': '',
    'Language-Team': '',
    Language: '',
    'MIME-Version': '1.0',
  };
  // An editor may add a region. A different language means that the file was copied from another.
  const isOwnLanguage = old.Language?.split(/[-_@]/)[0] === language.split('-')[0];
  return {
    // The first spread keeps the order that an editor has given them.
    ...old,
    ...defaults,
    ...old,
    ...(!isOwnLanguage && { Language: language.replaceAll('-', '_') }),
    'Content-Type': CONTENT_TYPE,
    'Content-Transfer-Encoding': '8bit',
    'X-Source-Language': sourceLanguage.replaceAll('-', '_'),
  };
}

/** A catalogue's opening comment, and the headers that a fresh one would not have, such as the translator's name. */
export function metadataOf({ comment, headers }: Catalogue, info: CatalogueInfo): string {
  const usual = headersFor(info);
  const own = Object.entries(headers).filter(([name, value]) => usual[name] !== value);
  const comments = comment?.split('\n').map((line) => `# ${line}`) ?? [];
  return [...comments, ...own.map(([name, value]) => `${name}: ${value}`)].join('\n');
}

/** A catalogue without entries. `metadata` is what `metadataOf` wrote into an export that is now being imported. */
export function newCatalogue(info: CatalogueInfo, metadata = ''): Catalogue {
  const lines = withoutControls(metadata).split('\n');
  const comments = lines.filter((line) => line.startsWith('#')).map((line) => line.slice(1).trimStart());
  const own = lines.map((line) => /^([\w-]+):\s*(.*)$/.exec(line)).flatMap((parts) => (parts ? [parts.slice(1)] : []));
  const headers = headersFor(info, { ...headersFor(info), ...Object.fromEntries(own) });
  return { headers, comment: comments.join('\n') || undefined, entries: [] };
}

/** A label or paragraph counts as an edit of an old one that is at least this similar. */
const MIN_SIMILARITY = 0.6;
const MAX_COMPARISONS = 200_000;

/** The part of a key that holds the id of a card or of a term. */
const OWNER = /^(card|rules\.[^.]+)\.[^.]+(?=\.)/;
const ownerOf = (key: string) => OWNER.exec(key)?.[0];

type KeyedText = Pick<SourceString, 'key' | 'text'>;
type OldEntry = Pick<PoEntry, 'key' | 'source' | 'translation' | 'isObsolete'>;

/** From 0, for texts with nothing in common, to 1. */
export const similarity = (one: string, other: string) => 1 - distance(one, other) / Math.max(one.length, other.length);

const isTranslated = ({ translation }: OldEntry) => translation !== '';

/** Pairs each string with the entry that was made for it, trying the surest evidence first. */
export function matchEntries<Text extends KeyedText, Old extends OldEntry>(
  strings: readonly Text[],
  entries: readonly Old[],
): { matches: Map<Text, Old>; unmatched: Old[] } {
  const unmatched = new Set(entries);
  const matches = new Map<Text, Old>();
  const pair = (string: Text, entry: Old | undefined) => entry && unmatched.delete(entry) && matches.set(string, entry);
  const remaining = () => strings.filter((string) => !matches.has(string));
  const pairBy = (identity: (key: string, text: string) => string, isUsable: (entry: Old) => boolean = () => true) => {
    const groups = groupBy([...unmatched].filter(isUsable), ({ key, source }) => identity(key, source));
    for (const string of remaining()) pair(string, groups.get(identity(string.key, string.text))?.shift());
  };
  const byKey = groupBy(entries, ({ key }) => key);
  for (const string of strings) {
    const isSame = (entry: Old) => entry.source === string.text && unmatched.has(entry);
    pair(string, byKey.get(string.key)?.find(isSame));
  }
  if (matches.size === strings.length) return { matches, unmatched: [...unmatched] };
  pairBy((key, text) => `${keyFamily(key) ?? key}\n${text}`);
  pairBy((key) => key, isTranslated);

  // If a card's id has changed, its unchanged texts reveal the new id, which then matches its edited texts too.
  const owners = new Set(strings.map(({ key }) => ownerOf(key)));
  const isOrphan = (entry: Old) => isTranslated(entry) && !owners.has(ownerOf(entry.key));
  pairBy((key, text) => `${key.replace(OWNER, '$1')}\n${text}`, isOrphan);
  const renames = new Map<string | undefined, string | undefined>();
  for (const [string, entry] of matches) if (isOrphan(entry)) renames.set(ownerOf(entry.key), ownerOf(string.key));
  pairBy((key) => key.replace(OWNER, (owner) => renames.get(owner) ?? owner), isOrphan);

  for (const { string, entry } of likelyEdits(remaining(), [...unmatched]))
    if (!matches.has(string)) pair(string, entry);
  pairBy((key) => key);
  return { matches, unmatched: [...unmatched] };
}

/** The most similar come first, so that a new paragraph does not take the translation of an edited one after it. */
function likelyEdits<Text extends KeyedText, Old extends OldEntry>(strings: readonly Text[], entries: readonly Old[]) {
  const usable = entries.filter((entry) => keyFamily(entry.key) && isTranslated(entry) && !entry.isObsolete);
  const edits: { string: Text; entry: Old; score: number }[] = [];
  for (const string of strings.filter(({ key }) => keyFamily(key)).slice(0, MAX_COMPARISONS / (usable.length || 1))) {
    for (const entry of usable.filter(({ key }) => keyFamily(key) === keyFamily(string.key))) {
      const edit = { string, entry, score: similarity(entry.source, string.text) };
      if (edit.score > MIN_SIMILARITY) edits.push(edit);
    }
  }
  return edits.sort((a, b) => b.score - a.score);
}

/** The guidance that a translator sees beside a string. `limit` is how many characters fit. */
export function noteFor(string: SourceString, language: string, notation: DeckNotation, limit?: number): string {
  const { where, syntax } = string;
  const own = notation
    .for(string)
    .usedIn(string.text)
    .filter((literal) => /^\S(.*\S)?$/.test(literal));
  const text = own.reduce((rest, literal) => rest.replaceAll(literal, ' '), string.text);
  const lines = [`${where}.`];
  const named = string.components?.filter(({ isNamed }) => isNamed) ?? [];
  const pieces = named.map((each) => `${each.name} (${describeCut(each)})`);
  if (pieces.length > 0)
    lines.push(`It prints on the component${pieces.length > 1 ? 's' : ''} ${listed(pieces, 'and')}.`);
  if (limit !== undefined) lines.push(`Room for about ${limit} characters.`);
  if (/, plural,|\{\{\s*plural /.test(text)) {
    lines.push(`Give the plural the forms ${listed(pluralFormsOf(language), 'and')}. # is the number.`);
  }
  if (syntax === 'markdown' ? text.includes('{{') : /\{[\w.-]+[,}]/.test(text))
    lines.push('Keep the names in braces: they are filled in.');
  if (/\{\{\s*card /.test(text)) lines.push("{{card …}} prints that card's name, without quotation marks.");
  if (own.length > 0)
    lines.push(`Keep ${listed(own, 'and')} untranslated: the game prints its own sign or style there.`);
  const tokens = syntax === 'card-text' && /[<:]/.test(text) ? parseCardText(text) : [];
  const pictures = tokens.flatMap((token) => (token.kind === 'icon' && isPicturePath(token.name) ? token.name : []));
  if (pictures.length > 0) lines.push(`Keep ${listed(unique(pictures), 'and')} untranslated: that names a picture.`);
  const isLaidOut = (token: Token) =>
    token.kind === 'block' || (token.kind === 'emphasis' && token.style !== 'bold' && token.style !== 'italic');
  if (tokens.some(isLaidOut)) lines.push('Keep the tags in angle brackets: translate only the words between them.');
  return lines.join('\n');
}

/** Matches any line that `noteFor` could have written, whatever the deck was like then. */
const OWN_LINE = new RegExp(
  `^(${[
    "The game's title",
    'The .+ of the .+',
    'A word of the rules',
    'A label in .+',
    'A .+ in the rulebook.*',
    'The .+ of cards such as .+',
    'A value of .+',
    'It prints on the component.+',
    'Room for about .+',
    'Give the plural the forms .+',
    'Keep .+: .+',
    ".+ prints that card's name.+",
  ].join('|')})\\.$`,
);

/** The room that a catalogue's notes give each text, if it has every string as it now is. */
export function limitsNoted(catalogue: Catalogue, strings: readonly SourceString[]): Map<string, number> | undefined {
  const entries = entriesByKey(catalogue);
  const limits = new Map<string, number>();
  for (const { key, text } of strings) {
    const entry = entries.get(key);
    if (entry?.source !== text || !entry.note) return undefined;
    const [, limit] = /^Room for about (\d+) /m.exec(entry.note) ?? [];
    if (limit) limits.set(text, Number(limit));
  }
  return limits;
}

/** The lines that a person or another tool has added to a note. `own` is the note as Scrollwork now writes it. */
export function addedNoteLines(note = '', own = ''): string[] {
  if (note === own) return [];
  const bare = (text: string) => text.replace(/\s/g, '').normalize('NFC');
  return note.split('\n').filter((line) => !OWN_LINE.test(line.trim()) && !bare(own).includes(bare(line)));
}
