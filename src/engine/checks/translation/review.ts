import { CODES, type Code } from '../../base/codes.ts';
import { counted, listed, suggestion } from '../../base/messages.ts';
import { ignoreProblems, type Place, type Problems, type Report } from '../../base/problems.ts';
import { valueAt } from '../../base/values.ts';
import type { PoFile } from '../../formats/po.ts';
import { columnOverrides, twoTranslations } from '../../model/translation/card-translations.ts';
import { entriesByKey, liveEntries } from '../../model/translation/catalogue.ts';
import { keyFamily, type SourceString, type StringStates, type Translated } from '../../model/translation/strings.ts';
import { checkPairs, type MarkupOptions } from './index.ts';
import type { LanguagePair, TranslationPair } from './markup.ts';

/** What a language's catalogue and columns give for the deck as it now is. */
export interface TranslationReview {
  /** Only the translations that are up to date and have no error. For any other string, its source prints. */
  readonly translations: ReadonlyMap<SourceString, Translated>;
  readonly states: StringStates;
}

interface ReviewInput extends MarkupOptions {
  readonly catalogue?: PoFile;
  readonly columns: ReadonlyMap<SourceString, Translated>;
  /** Whether a string may lack its translation without a warning. */
  isOptional(string: SourceString): boolean;
}

export function reviewTranslations(
  strings: readonly SourceString[],
  { catalogue: file, columns, isOptional, ...options }: ReviewInput,
  languages: LanguagePair,
  problems: Problems,
): TranslationReview {
  const byKey = entriesByKey(file);
  const byWords = new Map(
    liveEntries(file)
      .filter(({ key, translation }) => keyFamily(key) && translation)
      .map((entry) => [`${keyFamily(entry.key)}\n${entry.source}`, entry]),
  );
  const pairs: TranslationPair[] = [];
  const unwaived: SourceString[] = [];
  const [stale, missing]: [SourceString[], SourceString[]] = [[], []];

  for (const string of strings) {
    const own = byKey.get(string.key);
    const entry = own?.source === string.text ? own : (byWords.get(`${keyFamily(string.key)}\n${string.text}`) ?? own);
    const place = (snippet?: string) => file?.placeOf(entry?.key, snippet) ?? string.place();
    const about = string.card ? problems.about(string.card) : problems.report;
    const waived = waivedBy(entry?.comment, place, about);
    const report: Report = (code, ...rest) => {
      if (!waived.has(String(code))) about(code, ...rest);
    };
    const text = entry?.translation.trim().normalize('NFC');
    const column = columns.get(string);
    if (column && columnOverrides(entry, column)) {
      const atCell: Report = (code, place, message, hint) =>
        report(code, place, message, hint.replace('add the comment', 'give the card'));
      pairs.push({ source: string, text: column.text, place: column.place, report: atCell });
      continue;
    }
    if (column && column.text !== text)
      report('two-translations', column.place(), ...twoTranslations(string.key, languages.target));
    if (!entry || !text) {
      missing.push(string);
      if (!waived.has('missing-translation') && !isOptional(string)) unwaived.push(string);
    } else if (entry.isFuzzy || entry.source !== string.text) {
      stale.push(string);
      const [why, hint] =
        entry.source === string.text
          ? ['is marked fuzzy', 'check it against the source text, then clear its "needs work" mark']
          : ['was made for an earlier text', `run "scrollwork translate ${languages.target}" to see what changed`];
      report('stale-translation', place(), `the translation of ${string.key} ${why}, so the source text prints`, hint);
    } else {
      // What may stay untranslated may also be copied from its source.
      const isCopy = isOptional(string) && text === string.text;
      pairs.push({ source: string, text, place, report: isCopy ? ignoreProblems : report });
    }
  }

  const [first] = unwaived;
  if (first) {
    const message = `${counted(unwaived.length, 'string has', 'strings have')} no translation, so the source text prints`;
    const keys = unwaived.map(({ key }) => key);
    const update = keys.every((key) => byKey.has(key)) ? '' : `run "scrollwork translate ${languages.target}", then `;
    const hint = `${update}translate ${listed(keys.slice(0, 3), 'and')}${keys.length > 3 ? ', among others' : ''}`;
    problems.report('missing-translation', file?.placeOf(first.key) ?? first.place(), message, hint);
  }
  const translations = new Map(checkPairs(pairs, languages, options).map((pair) => [pair.source, pair]));
  return { translations, states: { translated: pairs.map(({ source }) => source), stale, missing } };
}

const WAIVER = /^[ \t]*allow[: \t][ \t{]*([\w-]*)(.*)$/gim;

/** The warnings that arise from an entry itself. */
const WAIVABLE: readonly Code[] = [
  'missing-translation',
  'stale-translation',
  'two-translations',
  'changed-icons',
  'changed-list',
  'changed-number',
  'plural-forms',
  'inconsistent-term',
  'lost-bold',
];

/** The codes that a translator's comment waives, as in `allow: changed-number the rule is put another way`. */
function waivedBy(comment: string | undefined, place: () => Place, report: Report): Set<string> {
  const codes = new Set<string>();
  for (const [line, code = '', reason = ''] of comment?.matchAll(WAIVER) ?? []) {
    const refuse = (message: string, hint: string) => report('bad-waiver', place(), message, hint);
    const isWaivable = WAIVABLE.some((each) => each === code);
    // Without the colon, it may be an ordinary remark.
    if (!isWaivable && !/^\s*allow:/i.test(line)) continue;
    if (valueAt(CODES, code) === 'error')
      refuse(`${code} is an error, and only a warning can be waived`, 'mend the error');
    else if (!isWaivable) refuse(`a comment cannot waive "${code}"`, suggestion(code, WAIVABLE));
    else if (!/[\p{L}\p{N}]/u.test(reason))
      refuse('a waiver needs a reason', `write why it is fine after "allow: ${code}"`);
    else codes.add(code);
  }
  return codes;
}
