import { isCapitalised } from '../../../base/strings.ts';
import type { WordCheck } from '../check.ts';
import { cardNames, isName, keyOf, languageOf, styleAt, wordsOf } from './words.ts';

/** What grammar doubles, as in "the card that that player drew" or "vous vous déplacez". */
const GRAMMAR: Readonly<Record<string, RegExp>> = {
  en: /(?:^| )(?:had had|that that|her her|ha ha|no no|bye bye)$/,
  de: /, (?:\S+ )?(die|der|das|den|dem) \1$|(?:^| )sie sie$/,
  fr: /(?:^| )(nous|vous|faire) \1$/,
  nl: /(?:^| )(dat|die|je|ze|zijn|het) \1$/,
  it: /(?:^| )(via|piano|pian|man|passo) \1$/,
  pt: /(?:^| )se se$/,
};

/** These languages double words to make plurals, adverbs and emphasis. */
const REDUPLICATING = ['bn', 'fa', 'hi', 'id', 'ms', 'mr', 'ta', 'th', 'tl', 'tr', 'ur', 'vi'];

/** Particles that are never doubled, in scripts that have no spaces to tell words by. */
const PARTICLES = /(を|(?<!目)的)\1(?!确|確)/g;

export const doubledWord: WordCheck = (wording) => {
  const language = languageOf(wording);
  if (REDUPLICATING.includes(language)) return;
  const names = [...cardNames(wording).keys()].filter((name) => /(?:^| )(\S+) \1(?: |$)/.test(name));
  for (const passage of wording.passages.filter((each) => !isName(each))) {
    const { text } = passage;
    const report = (word: string, start: number, end: number) =>
      passage.report('doubled-word', passage.place(start, end - start), `"${word}" is doubled`, `type "${word}" once`);
    for (const { 1: particle = '', index } of text.matchAll(PARTICLES)) report(particle, index, index + 2);
    const words = wordsOf(passage);
    for (const [index, second] of words.entries()) {
      const first = words[index - 1];
      if (first?.key !== second.key || !/^[^\S\n\u2003]+$/.test(text.slice(first.end, second.start))) continue;
      const [before, after] = [
        text.slice(Math.max(0, first.start - 20), first.start),
        text.slice(second.end, second.end + 2),
      ];
      const isMeant =
        /\d|^x$/.test(first.key) ||
        words.length === 2 ||
        /^\p{Lu} \p{Lu}$/u.test(`${first.text} ${second.text}`) ||
        // Three in a row are a sound, and "re-roll roll" or "a A-frame" are two different words.
        [words[index - 2], words[index + 1]].some((word) => word?.key === first.key) ||
        /\p{L}[-'’]$/u.test(before) ||
        /^[-'’]\p{L}/u.test(after) ||
        // A heading may begin with the same word as the sentence after it.
        (isCapitalised(second.text) && styleAt(passage, first.start) !== styleAt(passage, second.start)) ||
        // In German, one of the two is a noun: "die Wachen wachen".
        (language === 'de' &&
          /\p{Ll} $/u.test(before) &&
          /^\p{Lu}\p{Ll}+en \p{Ll}/u.test(`${first.text} ${second.text}`)) ||
        GRAMMAR[language]?.test(`${before.toLowerCase()}${first.key} ${second.key}`) ||
        names.some((name) => name.includes(`${first.key} ${first.key}`) && keyOf(text).includes(name));
      if (!isMeant) report(first.text, first.start, second.end);
    }
  }
};
