import { basename, join } from 'pathe';
import { randomId, withoutControls } from '../../../engine/base/bytes.ts';
import { RecentMap } from '../../../engine/base/collections.ts';
import { counted } from '../../../engine/base/messages.ts';
import { plainDiagnostic, SourceText, UsageError } from '../../../engine/base/problems.ts';
import { canonicalLanguage } from '../../../engine/commands/open/languages.ts';
import { type TranslateOptions, translate as updateLanguage } from '../../../engine/commands/translate.ts';
import { Clash, type Draft } from '../../../engine/edit/draft.ts';
import { entryParts, type PoEntry, readPo, writePo } from '../../../engine/formats/po.ts';
import { withColumn } from '../../../engine/model/translation/card-translations.ts';
import type { Problem } from '../../live/protocol.ts';
import type { Area } from './area.ts';
import { guidanceFor } from './guidance.ts';
import { cellsOf, typeInCells } from './language-cells.ts';
import { type CardPlace, cardWith, type PagePlace, pageWith, sampleOf } from './shown-on.ts';
import type { Studio } from './studio.ts';
import { isSameWords, type StringRow, Translation } from './translation.ts';

interface OneString {
  readonly lang: string;
  readonly key: string;
}

interface Typing extends OneString {
  readonly field: 'translation' | 'comment';
  /** The source text that the user had before them. */
  readonly source: string;
  /** What stood in the field before. */
  readonly base: string;
  readonly text: string;
  readonly force?: boolean;
}

interface Importing {
  readonly lang: string;
  readonly name: string;
  readonly bytes: Uint8Array;
  /** An earlier state of the same catalogue. What is still as it was there is left out, and so undoes no correction. */
  readonly since?: Uint8Array;
}

/** The lists that pages have, so that a keystroke sends one row and not all. */
const sent = new RecentMap<string, readonly StringRow[]>(6);

/** The list shows these as a string's state. */
const STATE_CODES = ['missing-translation', 'stale-translation'];

export const translate = {
  questions: {
    /** With `changed`, the list is the `known` one but for those rows. */
    strings(studio: Studio, { lang, known }: { lang: string; known?: string }) {
      const [rows, before, stamp] = [[...translationOf(studio, lang).rows.values()], sent.get(known ?? ''), randomId()];
      sent.set(stamp, rows);
      if (before?.length !== rows.length) return { stamp, rows };
      return { stamp, changed: rows.flatMap((row, at) => (isSameRow(row, before[at]) ? [] : { at, row })) };
    },
    async guidance(studio: Studio, { lang, key }: OneString) {
      const translation = translationOf(studio, lang);
      const string = stringIn(translation, key);
      const cells = await cellsOf(studio, translation, string);
      const own = cells.find(({ isLocked }) => isLocked) ?? cells[0];
      const cell = own && { file: own.table.file, column: own.column, isLocked: own.isLocked };
      return { ...guidanceFor(string, translation), cell };
    },
    /** Where a string can be seen, in the source and in the translation. */
    async place(studio: Studio, { lang, key }: OneString): Promise<(CardPlace | PagePlace)[]> {
      const translation = translationOf(studio, lang);
      const { text, card, where } = stringIn(translation, key);
      const row = translation.rows.get(key);
      const { view } = await studio.deck.stateOf(translation.project.game.language);
      if (!view || !row || /^A label in the (bundle|errata|margins|box)[^,]*$/.test(where)) return [];
      const { part } = row;
      const owner = view.drawer.edition.game.cards.filter(({ id }) => id === card?.id);
      if (owner[0]) return [cardWith(view, text, owner) ?? { of: 'face', ids: [owner[0].id] }];
      const sample = part === 'rulebook' || part === 'charts' ? [] : sampleOf(view, key.split('.')[2] ?? text);
      const onCard = cardWith(view, text, sample);
      if (onCard) return [onCard];
      if (part === 'cards' && sample[0]) return [{ of: 'face', ids: [sample[0].id] }];
      const { view: other } = await studio.deck.stateOf(lang);
      const printed = (!row.needsReview && row.translation) || text;
      for (const of of part === 'rulebook' || part === 'charts' ? [part] : (['charts', 'rulebook'] as const)) {
        const own = (await pageWith(view, of, text)) ?? (part === of ? { of, page: 1, share: 0 } : undefined);
        if (own) return [own, (other && (await pageWith(other, of, printed))) ?? own];
      }
      return [];
    },
    /** What the checks have found so far, by string. `side` is drawn first, and its `sizes` are those of its texts. */
    async findings(studio: Studio, { lang, side }: { lang: string; side?: CardPlace }) {
      const translation = translationOf(studio, lang);
      const { view } = await studio.deck.stateOf(lang);
      const card = view?.drawer.edition.game.cards.find(({ id }) => id === side?.ids[0]);
      const sizes = side && card && view?.drawer.draw(card, side.of).facts.typeSizes;
      const own =
        view?.problemList().filter((each) => each.file === translation.path && !STATE_CODES.includes(each.code)) ?? [];
      const keys = own.length > 0 ? keysByLine(translation) : new Map<number | undefined, string>();
      const problems = own.flatMap((problem): [string, Problem][] => {
        const key = keys.get(problem.line);
        return key ? [[key, problem]] : [];
      });
      return { side, sizes, problems };
    },
    keyAt: (studio: Studio, { lang, line }: { lang: string; line?: number }) =>
      keysByLine(translationOf(studio, lang)).get(line),
    /** A file to send to a translator. Making it changes nothing in the game. */
    async file(studio: Studio, { lang, ending }: { lang: string; ending: 'html' | 'xlsx' | 'xlf' | 'po' }) {
      const [draft, name] = [studio.draft(), `${lang}.${ending}`];
      const path = ending === 'po' ? undefined : inPassing(studio, name);
      const { catalogue } = await run(studio, draft, { language: lang, export: path });
      return { name, bytes: draft.bytes(path ?? catalogue.path) };
    },
  },
  edits: {
    /** A translation that is typed in no longer needs review. */
    async type(studio: Studio, { lang, key, field, source, base, text: typed, force }: Typing, draft: Draft) {
      const translation = translationOf(studio, lang);
      const [string, text] = [stringIn(translation, key), withoutControls(typed)];
      const now = translation.rows.get(key)?.[field] ?? '';
      const isAsSeen = [now, translation.entries.get(key)?.[field] ?? ''].some((each) => isSameWords(each, base));
      if (!isAsSeen && now !== text && !force) throw new Clash(`this ${field} was changed meanwhile`, now);
      const isOutdated = source !== string.text && text !== '';
      const parts: Partial<PoEntry> =
        field === 'comment'
          ? { comment: text.trim() || undefined }
          : { translation: text, isFuzzy: isOutdated, previousSource: isOutdated ? source : undefined };
      const label = `${field === 'comment' ? 'Comment on' : 'Translate'} ${quoted(string.text)}`;
      const step = { label, run: `${field} ${lang} ${key}` };
      const entry = translation.entries.get(key);
      const cells = field === 'translation' && !isOutdated ? await cellsOf(studio, translation, string) : [];
      // A file in an old encoding cannot hold every letter. A translator sends back only the catalogue, which can.
      const isInCells = await typeInCells(studio, draft, cells, text).catch((error) =>
        entry && error instanceof UsageError ? false : Promise.reject(error),
      );
      if (isInCells && !entry) return step;
      const { references } = (isInCells && entry && withColumn({ ...entry, ...parts }, { text })) || { ...entry };
      return { ...step, note: translation.change(draft, string, { ...parts, references }) };
    },
    mark(studio: Studio, { lang, key, needsReview }: OneString & { needsReview: boolean }, draft: Draft) {
      const translation = translationOf(studio, lang);
      const string = stringIn(translation, key);
      const text = translation.rows.get(key)?.translation ?? '';
      const note = translation.change(draft, string, {
        translation: text,
        isFuzzy: needsReview,
        previousSource: undefined,
      });
      return { label: `${needsReview ? 'Mark' : 'Confirm'} ${quoted(string.text)}`, note };
    },
    async addLanguage(studio: Studio, { language }: { language: string }, draft: Draft) {
      await run(studio, draft, { language });
      return { label: 'Add a language', language: canonicalLanguage(language) };
    },
    async import(studio: Studio, { lang, name, bytes, since }: Importing, draft: Draft) {
      const path = inPassing(studio, basename(name));
      draft.write(path, since ? changedSince(since, bytes) : bytes);
      const { imported, diagnostics } = await run(studio, draft, { language: lang, import: path });
      draft.remove(path);
      const { changed = 0, replaced = [] } = imported ?? {};
      const warnings = diagnostics.filter(({ place }) => place.file.includes(basename(name))).map(described);
      return {
        label: `Import ${name}`,
        summary:
          changed > 0
            ? `${name} changed ${counted(changed, 'text')}. Undo takes that back.`
            : `${name} has nothing new.`,
        replaced,
        warnings,
      };
    },
  },
} satisfies Area;

/** While another file is broken, a translator goes on with the game as it last was. */
function translationOf(studio: Studio, lang: string): Translation {
  const project = studio.deck.snapshot?.project ?? studio.project();
  if (canonicalLanguage(lang) !== lang || lang === project.game.language)
    throw new UsageError(`the game cannot be translated into "${lang}"`, 'choose another language');
  return Translation.of(project, lang);
}

function stringIn({ strings }: Translation, key: string) {
  const string = strings.get(key);
  if (!string) throw new UsageError('this text is no longer in the game', 'look for its new form in the list');
  return string;
}

const isSameRow = (one: StringRow, other: StringRow | undefined) =>
  other !== undefined &&
  Object.keys({ ...one, ...other }).every((name) => Reflect.get(one, name) === Reflect.get(other, name));

const quoted = (text: string) => `“${text.replace(/\s+/g, ' ').replace(/^(.{30}).{2,}/u, '$1…')}”`;

/** A place for a file that is only ever in a draft. */
const inPassing = ({ folder }: Studio, name: string) => join(folder, `.${randomId()}`, name);

function changedSince(earlier: Uint8Array, later: Uint8Array): string {
  const read = (bytes: Uint8Array) => readPo(new SourceText('', new TextDecoder().decode(bytes)));
  const written = (entry: PoEntry) => [...entryParts(entry).values()].join('');
  const [known, file] = [new Set(read(earlier).entries.map(written)), read(later)];
  return writePo({ ...file, entries: file.entries.filter((entry) => !known.has(written(entry))) });
}

function described(diagnostic: Parameters<typeof plainDiagnostic>[0]): string {
  const { file, line } = diagnostic.place;
  return `${basename(file)}${line ? `, line ${line}` : ''}: ${plainDiagnostic(diagnostic).message}`;
}

/** Does what the command `translate` does, in a draft. */
async function run(studio: Studio, draft: Draft, options: Pick<TranslateOptions, 'language' | 'import' | 'export'>) {
  const { deck, root, sheet, encoding } = studio.location();
  const { catalogue, ...result } = await updateLanguage(draft.host, { deck, root, sheet, encoding, ...options });
  if (catalogue) return { ...result, catalogue };
  const error = result.diagnostics.find(({ severity }) => severity === 'error');
  const hint = error?.code === 'wrong-language' ? 'choose that language first, or add it' : error?.hint;
  throw new UsageError(error ? described(error) : 'the game has errors', hint ?? 'mend them first');
}

function keysByLine({ file, source, entries }: ReturnType<typeof translationOf>) {
  const keys = new Map<number | undefined, string>();
  for (const [key, entry] of entries) {
    const { start = 0, end = 0 } = file?.extentOf(entry) ?? {};
    const [first = 0, last = 0] = [start, end].map((offset) => source?.placeAt(offset).line);
    for (let line = first; line <= last; line++) keys.set(line, key);
  }
  return keys;
}
