// Judges words by the dictionaries and by the game's own words, and says what a wrong one may have meant.
import { distance } from 'fastest-levenshtein';
import { countsOf, remember, remembering, sum } from '../../../base/collections.ts';
import type { Wording } from '../check.ts';
import type { Dictionary } from './dictionaries.ts';
import { keyOf, otherFormsOf, wordsOfGame } from './known-words.ts';
import { oneSlipFrom, type Word } from './words.ts';

/** Nearly every shorter name is one letter from some word. */
const SHORTEST_SUSPECT_NAME = 4;
/** Hunspell takes up to a second to guess at a word that is more than one slip away. */
const MOST_GUESSES = 10;
const MOST_LETTERS = 36;
/** These languages join nouns at will, so no dictionary has all that a game makes up. */
const JOINING = /^(de|nl|sv|da|no|nb|nn|fi)\b/;
const SHORTEST_PART = 4;
/** French and Italian join a short word to the next, as in "d'Arc". */
const ELISION = /^(?:\p{L}{1,2}|\p{L}{0,5}qu|\p{L}{1,3}ll)'(?=\p{L}{3})/iu;

/** Trying every slip is the slow part, and the studio checks again after every save. */
const slips = new WeakMap<Dictionary, Map<string, string[]>>();

export class Speller {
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
    return this.formsOf(text).some((key) => this.own.certain.has(key)) || this.isCompound(text);
  }

  /** Two known words, perhaps with an s between them, unless a word that the game uses is one slip away. */
  private readonly isCompound = remembering((text) => {
    if (!JOINING.test(this.language)) return false;
    const key = keyOf(text);
    const isPart = (part: string) => this.own.certain.has(part) || this.inDictionary(capitalised(part));
    for (let cut = SHORTEST_PART; cut <= key.length - SHORTEST_PART; cut++) {
      const head = key.slice(0, cut);
      if (isPart(key.slice(cut)) && [head, head.replace(/(?<=.{3}[^s])s$/, '')].some(isPart))
        return !this.slipsFrom(key).some(
          (word) => this.own.usesOf(word) > 0 && word.slice(0, -2) !== key.slice(0, word.length - 2),
        );
    }
    return false;
  });

  private slipsFrom(key: string): string[] {
    return [...new Set(oneSlipFrom(key, this.alphabet))].filter((word) => word !== key);
  }

  isName({ text }: Word): boolean {
    return this.formsOf(text).some((key) => this.own.names.has(key) && !this.isSlipInName(key));
  }

  /** Puts the word in the case of the one that was typed. */
  meant(typed: string): string | undefined {
    const key = keyOf(typed);
    const isCapital = /^\p{Lu}/u.test(typed);
    if (this.inDictionary(capitalised(key))) return capitalised(key);
    const near = this.nearWords(key, isCapital).find((word) => this.dictionaries.every((each) => each.mayOffer(word)));
    if (near === undefined) {
      const guess = isCapital || this.guesses++ >= MOST_GUESSES ? undefined : this.dictionaries[0]?.guess(typed);
      return guess && distance(guess, typed) <= 2 ? guess : undefined;
    }
    return typed === typed.toUpperCase() ? near.toUpperCase() : isCapital ? capitalised(near) : near;
  }

  private formsOf(text: string): string[] {
    const keys = new Set([text, text.replace(ELISION, '')].map(keyOf));
    return [...keys].flatMap((key) => [key, ...otherFormsOf(key, this.language)]);
  }

  /** Standing in a name does not make a word right if nothing else uses it, and it is one slip from a real word. */
  private readonly isSlipInName = remembering((key) => {
    const forms = [...new Set(this.formsOf(key))];
    if (key.length < SHORTEST_SUSPECT_NAME || sum(forms.map(this.own.usesOf)) > 1) return false;
    return this.nearWords(key, true).length > 0;
  });

  /** The words that are one slip away, with those that the game uses most first. */
  private nearWords(key: string, isCapital: boolean): string[] {
    const { usesOf, certain, names } = this.own;
    const candidates = this.slipsFrom(key);
    const isRight = (word: string) =>
      certain.has(word) ||
      (names.has(word) && (usesOf(word) > 1 || !names.has(key))) ||
      this.inDictionary(capitalised(word));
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
