import { ignoreProblems, type Report } from '../../base/problems.ts';
import { DeckNotation } from '../../model/translation/strings.ts';
import { checkBlockOrder, checkBrokenMarkup } from './broken-markup.ts';
import { checkIcons } from './changed-icons.ts';
import { checkLists } from './changed-list.ts';
import { checkChangedMarkup } from './changed-markup.ts';
import { checkNotation, inNotation } from './changed-notation.ts';
import { checkNumbers } from './changed-number.ts';
import { checkTerms } from './inconsistent-term.ts';
import { checkBold } from './lost-bold.ts';
import { type LanguagePair, PARSE_MARKUP, type ParsedPair, type TranslationPair } from './markup.ts';
import { checkPluralForms } from './plural-forms.ts';
import { checkUntranslated } from './untranslated.ts';

/** To add a check, write its file and list it here. */
const CHECKS = {
  // An error keeps a translation from printing. Only the first check to find one reports, as the rest would repeat it.
  errors: [checkBrokenMarkup, checkNotation, checkChangedMarkup, checkBlockOrder],
  warnings: [checkIcons, checkLists, checkNumbers, checkPluralForms, checkBold, checkUntranslated],
  acrossPairs: [checkTerms],
};

/** What the deck makes of card text. */
export interface MarkupOptions {
  readonly notation?: DeckNotation;
  hasIcon?(name: string): boolean;
  /** The names that a base game has translated, which an expansion must keep to. */
  readonly names?: readonly Omit<TranslationPair, 'report'>[];
}

/** Compares each translation with its source, and the translations with one another. Returns those without errors. */
export function checkPairs(
  pairs: readonly TranslationPair[],
  languages: LanguagePair,
  { notation: deckNotation = DeckNotation.NONE, hasIcon = () => true, names = [] }: MarkupOptions = {},
): TranslationPair[] {
  const parsePair = (pair: TranslationPair): ParsedPair => {
    const notation = deckNotation.for(pair.source);
    const parse = (text: string) => {
      const markup = PARSE_MARKUP[pair.source.syntax](notation.replace(text));
      return { ...markup, fixedParts: markup.fixedParts.filter(({ id, mayBeText }) => !mayBeText || hasIcon(id)) };
    };
    const [original, translation] = [parse(pair.source.text.normalize('NFC')), parse(pair.text)];
    return { ...inNotation(pair, notation), notation, original, translation };
  };
  const checked: ParsedPair[] = [];
  const sound = pairs.filter((pair) => {
    const parsed = parsePair(pair);
    if (hasError(parsed)) return false;
    checked.push(parsed);
    return true;
  });
  for (const pair of checked) for (const check of CHECKS.warnings) check(pair, languages);
  const ofBase = names.map((name) => parsePair({ ...name, report: ignoreProblems }));
  for (const check of CHECKS.acrossPairs) check([...checked, ...ofBase]);
  return sound;
}

function hasError(pair: ParsedPair): boolean {
  let hasReported = false;
  const report: Report = (...problem) => {
    hasReported = true;
    pair.report(...problem);
  };
  const watched = { ...pair, report };
  for (const check of CHECKS.errors) if (!hasReported) check(watched);
  return hasReported;
}
