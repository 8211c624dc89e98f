import { severityOf } from '../../base/codes.ts';
import { counted, listed } from '../../base/english.ts';
import type { Problems, Report } from '../../base/problems.ts';
import type { PoFile } from '../../formats/po/po.ts';
import { twoTranslations, yieldsTo } from '../../model/translation/given.ts';
import { familyOf, type SourceString, type Translated } from '../../model/translation/model.ts';
import { checkPairs } from './index.ts';
import type { Pair, Reading } from './pair.ts';
import { waivedBy } from './waivers.ts';

/** What a language's catalogue and columns give for the deck as it now is. */
export interface Review {
  /** Only those that are up to date and sound. For any other string, its source prints. */
  readonly translations: ReadonlyMap<SourceString, Translated>;
  readonly translated: number;
  readonly stale: number;
  readonly missing: number;
}

interface Offered {
  readonly catalogue?: PoFile;
  readonly columns: ReadonlyMap<SourceString, Translated>;
  /** Whether a string may lack its translation without a warning. */
  isOptional(string: SourceString): boolean;
}

export function reviewTranslations(
  strings: readonly SourceString[],
  { catalogue: file, columns, isOptional }: Offered,
  languages: { source: string; target: string },
  reading: Reading,
  problems: Problems,
): Review {
  const live = file?.entries.filter(({ isObsolete }) => !isObsolete) ?? [];
  const byKey = new Map(live.map((entry) => [entry.key, entry]));
  const byWords = new Map(
    live
      .filter(({ key, translation }) => familyOf(key) && translation)
      .map((entry) => [`${familyOf(entry.key)}\n${entry.source}`, entry]),
  );
  const pairs: Pair[] = [];
  const faulty = new Set<SourceString>();
  const missing: SourceString[] = [];
  const unwaived: SourceString[] = [];
  let stale = 0;

  for (const string of strings) {
    const own = byKey.get(string.key);
    const entry = own?.source === string.text ? own : (byWords.get(`${familyOf(string.key)}\n${string.text}`) ?? own);
    const place = (snippet?: string) => file?.placeOf(entry?.key, snippet) ?? string.place();
    const about = string.card ? problems.about(string.card) : problems.report;
    const waived = waivedBy(entry?.comment, place, about);
    const report: Report = (code, ...rest) => {
      if (severityOf(code) === 'error') faulty.add(string);
      else if (waived.has(String(code))) return;
      about(code, ...rest);
    };
    const text = entry?.translation.trim().normalize('NFC');
    const column = columns.get(string);
    if (column && yieldsTo(entry, column)) {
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
      stale++;
      const [why, hint] =
        entry.source === string.text
          ? ['is marked fuzzy', 'check it against the source text, then clear its "needs work" mark']
          : ['was made for an earlier text', `run "scrollwork translate ${languages.target}" to see what changed`];
      report('stale-translation', place(), `the translation of ${string.key} ${why}, so the source text prints`, hint);
    } else pairs.push({ source: string, text, place, report });
  }

  const [first] = unwaived;
  if (first) {
    const isListed = unwaived.every(({ key }) => byKey.has(key));
    const hint = `${isListed ? '' : `run "scrollwork translate ${languages.target}", then `}translate ${listed(
      unwaived.slice(0, 3).map(({ key }) => key),
      'and',
    )}`;
    const message = `${counted(unwaived.length, 'string has', 'strings have')} no translation, so the source text prints`;
    problems.report(
      'missing-translation',
      file?.placeOf(first.key) ?? first.place(),
      message,
      unwaived.length > 3 ? `${hint}, among others` : hint,
    );
  }
  checkPairs(pairs, languages, reading);
  const translations = new Map(pairs.filter(({ source }) => !faulty.has(source)).map((pair) => [pair.source, pair]));
  return { translations, translated: pairs.length, stale, missing: missing.length };
}
