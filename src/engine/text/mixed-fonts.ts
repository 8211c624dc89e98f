import { remembering } from '../base/cache.ts';
import type { FontLibrary } from './font-library.ts';
import type { MixedWord } from './model.ts';
import { scriptOf } from './scripts.ts';
import type { MeasuredParagraph, Piece } from './words.ts';

const FIRST_LETTER = /^[\p{L}\p{M}]/u;
const LAST_LETTER = /\p{L}(?=\p{M}*$)/u;
const JAPANESE = /^(Hira|Kana)$/;

function textOf({ run, level }: Piece<unknown>): string {
  const texts = run?.glyphs.map(({ text }) => text) ?? [];
  return (level % 2 === 1 ? texts.reverse() : texts).join('');
}

const writingOf = (letter: string) => scriptOf(letter)?.code.replace(JAPANESE, 'Hani');

/** Whether the letters on both sides of a change of font are of one script, and so should have looked alike. */
function isInWord(before: string, after: string): boolean {
  const [last, first] = [LAST_LETTER.exec(before)?.[0], FIRST_LETTER.exec(after)?.[0]];
  return last !== undefined && first !== undefined && writingOf(last) === (writingOf(first) ?? writingOf(last));
}

/** The words that leave one of the deck's own fonts, wholly or in part, because it lacks some of their letters. */
export function mixedWords<Tag>(paragraphs: readonly MeasuredParagraph<Tag>[], fonts: FontLibrary): MixedWord<Tag>[] {
  const found: MixedWord<Tag>[] = [];
  if (!fonts.hasOwn()) return found;
  // A text that is wholly in another font is at least of one piece.
  const hasLettersIn = remembering((family) =>
    paragraphs.some(({ words }) =>
      words.some(({ pieces }) =>
        pieces.some((piece) => piece.run?.font.family === family && /\p{L}/u.test(textOf(piece))),
      ),
    ),
  );
  for (const { words } of paragraphs) {
    let last: Piece<Tag> | undefined;
    for (const { pieces, spaces } of words) {
      for (const piece of pieces) {
        const [before, one, other] = [last, last?.run?.font.family, piece.run?.font.family];
        last = piece;
        const displaced = piece.run?.displaced;
        if (displaced && other && hasLettersIn(displaced))
          found.push({ word: textOf(piece), families: [displaced, other].sort(), tag: piece.span.tag });
        if (!before || !one || !other || one === other || !(fonts.hasOwn(one) || fonts.hasOwn(other))) continue;
        // A template may ask for two fonts, as for an initial.
        if (String(before.span.style.families) !== String(piece.span.style.families)) continue;
        if (!isInWord(textOf(before), textOf(piece))) continue;
        const word = pieces.includes(before) ? pieces : [before, piece];
        found.push({ word: word.map(textOf).join(''), families: [one, other].sort(), tag: piece.span.tag });
      }
      if (spaces.length > 0) last = undefined;
    }
  }
  return found;
}
