import type { Report } from '../../base/problems.ts';
import { DeckNotation } from '../../model/translation/strings.ts';
import { checkBlockOrder } from './block-order.ts';
import { checkBrokenMarkup } from './broken-markup.ts';
import { checkIcons } from './changed-icons.ts';
import { checkLists } from './changed-list.ts';
import { checkChangedMarkup } from './changed-markup.ts';
import { checkNotation, inNotation } from './changed-notation.ts';
import { checkNumbers } from './changed-number.ts';
import type { LanguagePair, ParsedPair, TranslationCheck, TranslationPair } from './check.ts';
import { checkTerms } from './inconsistent-term.ts';
import { checkBold } from './lost-bold.ts';
import { PARSE_MARKUP } from './markup.ts';
import { checkPluralForms } from './plural-forms.ts';
import { checkUntranslated } from './untranslated.ts';

/** To add a check, write its file and list it here. */
const CHECKS: { errors: TranslationCheck[]; warnings: TranslationCheck[]; acrossPairs: (typeof checkTerms)[] } = {
  // These stop at the first that reports an error, so that one mistake is reported once.
  errors: [checkBrokenMarkup, checkNotation, checkChangedMarkup, checkBlockOrder],
  warnings: [checkIcons, checkLists, checkNumbers, checkPluralForms, checkBold, checkUntranslated],
  acrossPairs: [checkTerms],
};

/** What the deck makes of card text. */
export interface MarkupOptions {
  readonly notation?: DeckNotation;
  hasIcon?(name: string): boolean;
}

/** Compares each translation with its source, and the translations with one another. */
export function checkPairs(
  pairs: readonly TranslationPair[],
  languages: LanguagePair,
  options: MarkupOptions = {},
): void {
  const { hasIcon = () => true } = options;
  const sound = pairs.flatMap((pair) => {
    const notation = options.notation?.for(pair.source) ?? DeckNotation.NONE;
    const parse = (text: string) => {
      const markup = PARSE_MARKUP[pair.source.syntax](notation.replace(text));
      return { ...markup, fixedParts: markup.fixedParts.filter(({ id, mayBeText }) => !mayBeText || hasIcon(id)) };
    };
    const [original, translation] = [parse(pair.source.text.normalize('NFC')), parse(pair.text)];
    const parsed = { ...inNotation(pair, notation), notation, original, translation };
    return hasError(parsed, languages) ? [] : [parsed];
  });
  for (const pair of sound) for (const check of CHECKS.warnings) check(pair, languages);
  for (const check of CHECKS.acrossPairs) check(sound);
}

function hasError(pair: ParsedPair, languages: LanguagePair): boolean {
  let hasReported = false;
  const report: Report = (...problem) => {
    hasReported = true;
    pair.report(...problem);
  };
  const watched = { ...pair, report };
  for (const check of CHECKS.errors) if (!hasReported) check(watched, languages);
  return hasReported;
}
