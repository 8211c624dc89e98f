// Finds a name in a text in spite of the endings and sound changes of many languages.

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const SEMITIC = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
const SOFTENED: Readonly<Record<string, string>> = { z: 'c', p: 'b', t: 'd', k: 'g', f: 'v' };
/** A last vowel that some forms drop, as in лев and льва. */
const FLEETING_VOWEL = /(?<=.)(?:ie|[eiouаеоя])([^aeiouаеиоуыэюя])ь?$/;
const SHORTEST_PART = 4;

/** An Arabic broken plural keeps the consonants of its singular. */
const consonants = (text: string) => text.replace(/[اويىةءוי]/g, '');

function hasSemiticWord(text: string, word: string): boolean {
  const bare = word.replace(/^(?:[وب]?ال|لل|ה)(?=...)/, '').replace(/(?<=...)(?:ات|ون|ين|ان|ימ|ות|ה|ת)$/, '');
  const root = consonants(bare);
  return root.length < 2 ? text.includes(bare.replace(/(?<=..)اء$/, '')) : consonants(text).includes(root);
}

/** Looks for the word without its ending, or as an ending changes it: огонь, огня; лев, льва; luz, luces. */
function hasStem(text: string, word: string): boolean {
  const least = /\p{sc=Cyrillic}/u.test(word) && word.length < 4 ? 2 : 3;
  const stem = word.slice(0, Math.max(least, word.length - (word.length > 6 ? 3 : 2)));
  const shortened = ['$1', 'ь$1', 'и$1'].map((rest) => word.replace(FLEETING_VOWEL, rest));
  const softened = word.replace(/.$/, (last) => SOFTENED[last] ?? last);
  return [stem, softened, ...shortened].some((form) => text.includes(form));
}

function hasWord(text: string, word: string): boolean {
  if (UNSPACED.test(word)) return text.replace(/[\s・]/g, '').includes(word);
  if (SEMITIC.test(word)) return hasSemiticWord(text, word);
  if (hasStem(text, word)) return true;
  // A compound may be taken apart: Stadteinkommen, Einkommen der Städte.
  for (let cut = SHORTEST_PART; cut <= word.length - SHORTEST_PART; cut++) {
    if (text.includes(word.slice(0, cut).replace(/(?<=.{4})(?:s|e?n)$/, '')) && hasStem(text, word.slice(cut)))
      return true;
  }
  return false;
}

/** Whether a text has each word of a name, in some form. Both are `folded`. Articles and the like are left aside. */
export function hasName(text: string, name: string): boolean {
  const words = name.match(/[\p{L}\p{M}]+/gu) ?? [];
  const significant = words.filter((word) => UNSPACED.test(word) || word.length > (SEMITIC.test(word) ? 2 : 3));
  return (significant.length > 0 ? significant : words).every((word) => hasWord(text, word));
}
