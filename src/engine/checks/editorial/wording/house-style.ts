import { asPattern } from '../../../model/card-text/parse.ts';
import type { WordCheck } from '../check.ts';
import { stylesOf } from '../styles.ts';
import { UNSPACED } from './words.ts';

/** Finds whole words, whatever their spaces and apostrophes. A `*` stands for any ending. */
function patternOf(wording: string, flags: string): RegExp {
  const body = asPattern(wording.trim())
    .replace(/\s+/g, String.raw`\s+`)
    .replace(/['’]/g, "['’]")
    .replace(/(?<=\p{L})\\\*/gu, String.raw`\p{L}*`);
  const letter = String.raw`[[\p{L}\p{M}\p{N}]--${UNSPACED.source}]`;
  const edge = (character: string, look: string) =>
    /[\p{L}\p{N}]/u.test(character) && !UNSPACED.test(character) ? `(?${look}${letter})` : '';
  return new RegExp(edge(wording.trim().charAt(0), '<!') + body + edge(wording.trim().slice(-1), '!'), `gv${flags}`);
}

export const houseStyle: WordCheck = (wording) => {
  const rules = new Map<string, string | undefined>(
    stylesOf(wording).flatMap((section) => [
      ...(section.avoid ?? []).map((banned) => [banned, undefined] as const),
      ...Object.entries(section.prefer ?? {}),
    ]),
  );
  for (const [banned, preferred] of rules) {
    if (banned.trim() === '') continue;
    const pattern = patternOf(banned, 'i');
    // A rule may be about capitals alone, and then the preferred words may still begin a sentence.
    const allowed = preferred?.trim()
      ? [preferred, preferred.replace(/^./, (first) => first.toUpperCase())].map((each) => patternOf(each, ''))
      : [];
    for (const { text, place, report } of wording.passages)
      for (const { 0: found, index } of text.matchAll(pattern)) {
        const covers = (match: RegExpExecArray) =>
          match.index <= index && match.index + match[0].length >= index + found.length;
        if (allowed.some((each) => [...text.matchAll(each)].some(covers))) continue;
        const hint = preferred ? `type "${preferred}"` : 'reword it, or take it out';
        report(
          'house-style',
          place(index, found.length),
          `the house style avoids "${found.replace(/\s+/g, ' ')}"`,
          hint,
        );
      }
  }
};
