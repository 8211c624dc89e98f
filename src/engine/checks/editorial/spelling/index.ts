import { countsOf, groupBy, remember, remembering } from '../../../base/collections.ts';
import { counted } from '../../../base/messages.ts';
import type { WordCheck, Wording } from '../check.ts';
import { type Dictionary, dictionariesFor, FOLDER } from './dictionaries.ts';
import { isCredit, keyOf, otherFormsOf, wordsOfGame } from './known-words.ts';
import { oneSlipFrom, type Word, wordsOf } from './words.ts';

/** Nearly every shorter name is one letter from some word. */
const SHORTEST_SUSPECT_NAME = 4;
/** Hunspell takes up to a second to guess at a word that is more than one slip away. */
const MOST_GUESSES = 10;
const MOST_LETTERS = 36;
/** With so many words unknown, the text is in another language than the deck says. */
const FOREIGN = { share: 0.4, leastWords: 40 };
/** What Hunspell cannot split into words. */
const UNSPACED = /^(zh|ja|th|lo|km|my|bo)\b/;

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
    const written = unknown.filter(isWrittenHere).length;
    const accept = 'it is right, add it to "words:" under "style:", or accept them all with: scrollwork accept-words';
    const hint = `${meant ? `did you mean "${meant}"? If` : 'if'} ${accept}`;
    const again = written > 1 ? ` (used ${counted(written, 'time')})` : '';
    const message = `"${first.text.replace(/'s$/i, '')}" is not a known word${again}`;
    const place = placeOfWord([first]);
    for (const { passage } of unknown) passage.report('spelling', place, message, hint);
  }
};

const placeOfWord = ([word]: readonly Word[]) => word?.passage.place(word.start, word.length) ?? { file: '' };

const isWrittenHere = ({ passage, start }: Word) => !passage.runs.findLast((run) => run.start <= start)?.isQuoted;

const noDictionary = (language: string) =>
  `Spelling is not checked in ${language}, which has no dictionary. Get its Hunspell files from github.com/LibreOffice/dictionaries, and put them in the deck's folder as ${FOLDER}/${language}.aff and ${FOLDER}/${language}.dic.`;

/** French and Italian join a short word to the next, as in "d'Arc". */
const ELISION = /^(?:\p{L}{1,2}|\p{L}{0,5}qu|\p{L}{1,3}ll)'(?=\p{L}{3})/iu;

/** Trying every slip is the slow part, and the studio checks again after every save. */
const slips = new WeakMap<Dictionary, Map<string, string[]>>();

class Speller {
  private readonly own: ReturnType<typeof wordsOfGame>;
  private readonly alphabet: readonly string[];
  private readonly language: string;
  private guesses = 0;

  constructor(
    private readonly dictionaries: readonly Dictionary[],
    wording: Wording,
    script: RegExp,
  ) {
    this.own = wordsOfGame(wording);
    this.language = wording.edition.game.language;
    const letters = [...countsOf(this.own.used.join(''))].sort(([, one], [, other]) => other - one);
    const all = new Set([...letters.map(([letter]) => letter), ..."etaoinshrdlcumwfgypbvkjxqz'"]);
    this.alphabet = [...all].filter((letter) => script.test(letter) || letter === "'").slice(0, MOST_LETTERS);
  }

  private readonly inDictionary = remembering((text) => this.dictionaries.some((each) => each.has(text)));

  /** Whether the dictionary or the word list has it. */
  isListed({ text, wholes }: Word): boolean {
    if (this.inDictionary(text) || wholes.some(this.inDictionary)) return true;
    if (/'s$/i.test(text) && this.inDictionary(text.slice(0, -2))) return true;
    return this.formsOf(text).some((key) => this.own.certain.has(key));
  }

  isName({ text }: Word): boolean {
    return this.formsOf(text).some((key) => this.own.names.has(key) && !this.isSlipInName(key));
  }

  /** Puts the word in the case of the one that was typed. */
  meant(typed: string): string | undefined {
    const key = keyOf(typed);
    const isCapital = /^\p{Lu}/u.test(typed);
    if (!isCapital && this.inDictionary(capitalised(key))) return capitalised(key);
    const near = this.nearWords(key, isCapital)[0];
    if (near === undefined)
      return isCapital || this.guesses++ >= MOST_GUESSES ? undefined : this.dictionaries[0]?.guess(typed);
    return typed === typed.toUpperCase() ? near.toUpperCase() : isCapital ? capitalised(near) : near;
  }

  private formsOf(text: string): string[] {
    const keys = new Set([text, text.replace(ELISION, '')].map(keyOf));
    return [...keys].flatMap((key) => [key, ...otherFormsOf(key, this.language)]);
  }

  /** Standing in a name does not make a word right if nothing else uses it, and it is one slip from a real word. */
  private readonly isSlipInName = remembering((key) => {
    const forms = [...new Set(this.formsOf(key))];
    if (key.length < SHORTEST_SUSPECT_NAME || forms.reduce((uses, form) => uses + this.own.usesOf(form), 0) > 1)
      return false;
    return this.nearWords(key, true).length > 0;
  });

  /** The words that are one slip away, with those that the game uses most first. */
  private nearWords(key: string, isCapital: boolean): string[] {
    const { usesOf, certain, names } = this.own;
    const candidates = [...new Set(oneSlipFrom(key, this.alphabet))].filter((word) => word !== key);
    const isRight = (word: string) =>
      certain.has(word) || (names.has(word) && usesOf(word) > 1) || this.inDictionary(capitalised(word));
    const used = candidates.filter((word) => (usesOf(word) > 0 || certain.has(word)) && isRight(word));
    if (used.length > 0) return used.sort((one, other) => usesOf(other) - usesOf(one));
    // German nouns have a capital. In other languages that would let in every town and surname.
    const cased = isCapital && /^de\b/.test(this.language) ? capitalised : (word: string) => word;
    return this.dictionaries.flatMap((dictionary) =>
      remember(
        remember(slips, dictionary, () => new Map<string, string[]>()),
        cased(key),
        () => [candidates.find((word) => dictionary.has(cased(word))) ?? []].flat(),
      ),
    );
  }
}

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
