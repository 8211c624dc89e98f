import { remembering } from '../../base/cache.ts';
import { Notation } from '../../model/translation/notation.ts';
import { hasBlocksOutOfOrder } from './block-order.ts';
import { hasBrokenMarkup } from './broken-markup.ts';
import { checkIcons } from './changed-icons.ts';
import { checkLists } from './changed-list.ts';
import { hasChangedMarkup } from './changed-markup.ts';
import { hasChangedNotation, inNotation } from './changed-notation.ts';
import { checkNumbers } from './changed-number.ts';
import { checkTerms } from './inconsistent-term.ts';
import { checkBold } from './lost-bold.ts';
import type { Languages, Pair, Reading, ReadPair } from './pair.ts';
import { checkPluralForms } from './plural-forms.ts';
import { readCardText } from './read-card-text.ts';
import { readMarkdown } from './read-markdown.ts';
import { checkUntranslated } from './untranslated.ts';

/** The preview checks a catalogue after every save, when nearly all its texts are as they were. */
const READERS = { 'card-text': remembering(readCardText), markdown: remembering(readMarkdown) };

/** The first of these to find something is the last to look, so that one slip is reported once. */
const ERRORS = [hasBrokenMarkup, hasChangedNotation, hasChangedMarkup, hasBlocksOutOfOrder];
const WARNINGS: readonly ((pair: ReadPair, languages: Languages) => void)[] = [
  checkIcons,
  checkLists,
  checkNumbers,
  checkPluralForms,
  checkBold,
  checkUntranslated,
];

/** Compares each translation with its source, and the translations with one another. */
export function checkPairs(pairs: readonly Pair[], languages: Languages, reading: Reading = {}): void {
  const { hasIcon = () => true } = reading;
  const sound = pairs
    .map((pair) => {
      const notation = reading.notation?.for(pair.source) ?? Notation.NONE;
      const read = (text: string) => {
        const markup = READERS[pair.source.syntax](notation.replace(text));
        return { ...markup, fixtures: markup.fixtures.filter(({ id, mayBeText }) => !mayBeText || hasIcon(id)) };
      };
      return {
        ...inNotation(pair, notation),
        notation,
        original: read(pair.source.text.normalize('NFC')),
        translation: read(pair.text),
      };
    })
    .filter((pair) => !ERRORS.some((finds) => finds(pair)));
  for (const pair of sound) for (const check of WARNINGS) check(pair, languages);
  checkTerms(sound);
}
