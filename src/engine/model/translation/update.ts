import { CONTENT_TYPE } from '../../formats/po/po.ts';
import { match } from './match.ts';
import type { Catalogue, Entry, SourceString } from './model.ts';
import { foreignLines } from './notes.ts';

export interface CatalogueFacts {
  readonly title: string;
  readonly language: string;
  readonly sourceLanguage: string;
}

/** What `msgfmt -c` asks for. The date is fixed, so that an update with no change changes nothing. */
export function headersFor(
  { title, language, sourceLanguage }: CatalogueFacts,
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
  // An editor may add a region. Another language altogether is left from a file that was copied.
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
    .map((entry) => ({
      ...carried(entry, { key: entry.key, text: entry.source }),
      isObsolete: true,
      // gettext's tools drop the note of an obsolete entry.
      note: undefined,
      comment:
        [entry.comment ?? [], foreignLines(entry.note).map((line) => line.trim())].flat().join('\n') || undefined,
    }))
    .filter(({ translation, comment }) => translation !== '' || comment);
  const { comment, remarks } = old ?? {};
  return { headers: headersFor(facts, old?.headers), comment, remarks, entries: [...entries, ...obsolete] };
}

function carried(old: Entry | undefined, { key, text }: Pick<SourceString, 'key' | 'text'>, note?: string): Entry {
  const { translation = '', comment, references, flags = [] } = old ?? {};
  const madeFor = old?.isFuzzy ? (old.previousSource ?? old.source) : old?.source;
  // A source that is changed back needs no second look, but a translator's own doubt stays.
  const isDoubted = old?.isFuzzy === true && madeFor === old.source;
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
    note: [note ?? [], foreignLines(old?.note, note)].flat().join('\n') || undefined,
    references,
    flags,
  };
}
