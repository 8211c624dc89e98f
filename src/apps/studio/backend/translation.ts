// One language's strings as a translator sees them: each with the entry that was made for it.

import { remember } from '../../../engine/base/collections.ts';
import { ignoreProblems, Problems, type SourceText } from '../../../engine/base/problems.ts';
import { LOCALES, localeFiles } from '../../../engine/commands/open/languages.ts';
import { stringsOf } from '../../../engine/commands/open/project-strings.ts';
import { translationsOfBase } from '../../../engine/commands/open/translate-project.ts';
import { changeEntries, type EntryChange } from '../../../engine/edit/catalogue.ts';
import type { Draft } from '../../../engine/edit/draft.ts';
import { type PoEntry, type PoFile, poSource, readPo, writePo } from '../../../engine/formats/po.ts';
import { KnownTranslations } from '../../../engine/model/translation/base-strings.ts';
import {
  assignTranslations,
  columnOverrides,
  translationsInColumns,
} from '../../../engine/model/translation/card-translations.ts';
import {
  entriesByKey,
  FIELDS_HEADER,
  fieldsOfCatalogue,
  liveEntries,
  matchEntries,
  newCatalogue,
  noteFor,
} from '../../../engine/model/translation/catalogue.ts';
import { DeckNotation, isSameText, keyFamily, type SourceString } from '../../../engine/model/translation/strings.ts';
import type { Project } from '../../../engine/template/project.ts';

type Part = 'cards' | 'terms' | 'labels' | 'charts' | 'rulebook';

export interface StringRow {
  readonly key: string;
  readonly source: string;
  readonly translation: string;
  readonly where: string;
  readonly part: Part;
  readonly card?: string;
  readonly comment: string;
  /** The translation does not print until someone has looked at it. */
  readonly needsReview: boolean;
  /** The source that it was made for, if that is another. */
  readonly previous?: string;
  readonly isOptional?: boolean;
  /** The translation is that of a column of the cards. */
  readonly isFromColumn?: boolean;
}

function partOf({ key, where }: SourceString, { rulebook }: Project): Part {
  if (rulebook && where === 'A label in the list of what is in the box') return 'rulebook';
  if (key.startsWith('rulebook.') || /^A label in the rulebook/.test(where)) return 'rulebook';
  if (key.startsWith('label.')) return /^A label in the chart/.test(where) ? 'charts' : 'labels';
  return /^(card|each)\./.test(key) ? 'cards' : 'terms';
}

/** A cell, and a comment's lines, lose their outer spaces in the file. */
export const isSameWords = (one: string, other: string) =>
  isSameText(one.replace(/\s+/g, ' '), other.replace(/\s+/g, ' '));

const opened = new WeakMap<Project, Map<string, Translation>>();

export class Translation {
  readonly path: string;
  readonly source?: SourceText;
  readonly file?: PoFile;
  readonly inherited: KnownTranslations;
  readonly notation: DeckNotation;
  readonly strings: ReadonlyMap<string, SourceString>;
  /** By the key of the string, which may be another than the entry's own. */
  readonly entries: ReadonlyMap<string, PoEntry>;
  readonly rows: ReadonlyMap<string, StringRow>;
  private readonly fields: readonly string[];

  /** The catalogue is read afresh, since `project` is an earlier one while another file is broken. */
  static of(project: Project, language: string): Translation {
    const path = localeFiles(project, '.po').get(language);
    const source = path === undefined ? undefined : poSource(project.files, path);
    const known = remember(opened, project, () => new Map<string, Translation>());
    if (known.get(language)?.source?.text !== source?.text) known.delete(language);
    return remember(known, language, () => new Translation(project, language, path, source));
  }

  private constructor(
    readonly project: Project,
    readonly language: string,
    path: string | undefined,
    source: SourceText | undefined,
  ) {
    const { game, cache } = project;
    const file = source && cache.parsed(source, readPo, ignoreProblems);
    const { all, fields } = stringsOf(project, file && fieldsOfCatalogue(file));
    this.inherited = translationsOfBase(project, language, new Problems()) ?? new KnownTranslations();
    const strings = this.inherited.leftTo(liveEntries(file), all);
    const { matches } = matchEntries(strings, file?.entries ?? []);
    const columns = assignTranslations(translationsInColumns(game, language), strings, ignoreProblems);
    const rowFor = (string: SourceString): StringRow => {
      const { key, text, where, card, isOptional } = string;
      const [entry, column] = [matches.get(string), columns.get(string)];
      const row = {
        key,
        source: text,
        where,
        part: partOf(string, project),
        card: card?.id,
        comment: entry?.comment ?? '',
      };
      if (column && columnOverrides(entry, column))
        return { ...row, translation: column.text, needsReview: false, isFromColumn: true };
      if (!entry) return { ...row, isOptional, translation: '', needsReview: false };
      const madeFor = (entry.isFuzzy && entry.previousSource) || entry.source;
      const isInUse = !entry.isObsolete && entry.source === text && (entry.key === key || keyFamily(key));
      const [translation, previous] = [entry.translation, madeFor === text ? undefined : madeFor];
      return { ...row, isOptional, translation, needsReview: entry.isFuzzy || !isInUse, previous };
    };
    [this.path, this.source, this.file, this.fields] = [path ?? `${LOCALES}/${language}.po`, source, file, fields];
    this.notation = new DeckNotation(game.settings.replace);
    this.strings = new Map(strings.map((string) => [string.key, string]));
    this.entries = new Map(Array.from(matches, ([{ key }, entry]) => [key, entry]));
    this.rows = new Map(strings.map((string) => [string.key, rowFor(string)]));
  }

  /** Writes a string's entry, with some of its parts changed. It gives a note for the user, if there is one. */
  change(draft: Draft, string: SourceString, parts: Partial<PoEntry>): string | undefined {
    const { path, file, language, project, fields } = this;
    const { key, text } = string;
    const before = this.entries.get(key);
    const { needsReview = false, previous } = this.rows.get(key) ?? {};
    const after: PoEntry = {
      translation: '',
      flags: [],
      ...(before ?? { note: noteFor(string, language, this.notation) }),
      ...{ key, source: text, isObsolete: false, isFuzzy: needsReview, previousSource: previous },
      ...parts,
    };
    if (file && this.source?.text.trim())
      return changeEntries(draft, path, file, [...this.makingWay(key, before), { before, after }]);
    const fresh = newCatalogue({ title: project.game.title, language, sourceLanguage: project.game.language });
    const headers = fields.length > 0 ? { ...fresh.headers, [FIELDS_HEADER]: fields.join(', ') } : fresh.headers;
    return void draft.write(path, writePo({ headers, entries: [after] }));
  }

  /** Keys that are made of words pass to other strings as the game changes, and no two entries may have one. */
  private makingWay(key: string, own: PoEntry | undefined): EntryChange[] {
    if (own?.key === key && !own.isObsolete) return [];
    const before = entriesByKey(this.file).get(key);
    if (!before) return [];
    if (![...this.entries.values()].includes(before)) return [{ before, after: { ...before, isObsolete: true } }];
    const taken = new Set([...this.strings.keys(), ...(this.file?.entries ?? []).map((entry) => entry.key)]);
    let number = 2;
    while (taken.has(`${key}.${number}`)) number++;
    return [{ before, after: { ...before, key: `${key}.${number}` } }];
  }
}
