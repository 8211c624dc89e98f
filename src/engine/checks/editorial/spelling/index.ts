import { groupBy } from '../../../base/collections.ts';
import { counted } from '../../../base/messages.ts';
import { describePlace } from '../../../base/problems.ts';
import { describeUnknown } from '../../../model/unknown-word.ts';
import type { WordCheck } from '../check.ts';
import { dictionariesFor, FOLDER } from './dictionaries.ts';
import { isCredit, keyOf } from './known-words.ts';
import { Speller } from './speller.ts';
import { type Word, wordsOf } from './words.ts';

/** With so many words unknown, the text is in another language than the deck says. */
const FOREIGN = { share: 0.4, leastWords: 40 };
/** What Hunspell cannot split into words. */
const UNSPACED = /^(zh|ja|th|lo|km|my|bo)\b/;

const KEEP = 'keep it as it is, add it to "words:" under "style:", or accept them all with: scrollwork accept-words';

/** Reports each unknown word once, at its first use and with all of its cards. */
export const spelling: WordCheck = async (wording) => {
  const { edition, passages } = wording;
  const { problems, project, game, host } = edition;
  const { language } = game;
  if (passages.length === 0) return;
  if (UNSPACED.test(language)) return problems.note(`Spelling cannot be checked in ${language}.`);
  const dictionaries = await dictionariesFor(language, project.files, problems.report);
  if (dictionaries.length === 0) return problems.note(noDictionary(language));

  const isLatin = new Intl.Locale(language).maximize().script === 'Latn';
  // A word in another script is a quotation, but one that mixes two is a slip.
  const script = isLatin ? /\p{sc=Latin}/u : /[^\P{L}\p{sc=Latin}]/u;
  const words = passages
    .flatMap((each) => (isCredit(each) ? [] : [...wordsOf(each)]))
    .filter(({ text }) => script.test(text));
  const speller = new Speller(dictionaries, wording, script);
  const unlisted = words.filter((word) => !speller.isListed(word));
  const prose = words.filter(({ text }) => /^\p{Ll}/u.test(text));
  const strange = unlisted.filter(({ text }) => /^\p{Ll}/u.test(text));
  if (prose.length >= FOREIGN.leastWords && strange.length > FOREIGN.share * prose.length) {
    const hint = project.translation
      ? `check that the dictionary in ${FOLDER}/ is for this language`
      : 'name their language in cards.yaml, as in "language: fr"';
    const message = `most of these words are not in the dictionary for ${language}, so their spelling is not checked`;
    return problems.report('bad-dictionary', placeOfWord(strange), message, hint);
  }

  for (const uses of groupBy(unlisted, ({ text }) => keyOf(text)).values()) {
    await host.pause();
    const unknown = uses.filter((word) => !speller.isName(word));
    const first = unknown.find(isWrittenHere) ?? unknown[0];
    if (!first) continue;
    const meant = speller.meant(first.text);
    const places = new Set(unknown.filter(isWrittenHere).map((word) => describePlace(placeOfWord([word]))));
    const hint = `${meant ? `did you mean "${meant}"? To` : 'to'} ${KEEP}`;
    const again = places.size > 1 ? ` (in ${counted(places.size, 'place')})` : '';
    const message = describeUnknown(first.text.replace(/'s$/i, '')) + again;
    const place = placeOfWord([first]);
    for (const { passage } of unknown) passage.report('spelling', place, message, hint);
  }
};

const placeOfWord = ([word]: readonly Word[]) => word?.passage.place(word.start, word.length) ?? { file: '' };

const isWrittenHere = ({ passage, start }: Word) => !passage.runs.findLast((run) => run.start <= start)?.isQuoted;

const noDictionary = (language: string) =>
  `Spelling is not checked in ${language}, which has no dictionary. Get its Hunspell files from github.com/LibreOffice/dictionaries, and put them in the deck's folder as ${FOLDER}/${language}.aff and ${FOLDER}/${language}.dic.`;
