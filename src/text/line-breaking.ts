import type { Hyphenator } from './hyphenator.ts';
import { SOFT_HYPHEN } from './paragraphs.ts';
import type { MeasuredParagraph, Word } from './words.ts';

/** Rounding must not push out text that was measured to fit exactly. */
export const TOLERANCE = 1e-6;

/** Each division measures the rest anew, so a longer word, which no language has, would take quadratic time. */
const LONGEST_DIVIDED_WORD = 200;
const LETTERS_BESIDE_HYPHEN = { usual: 3, fewest: 2 };

/** Lengths are multiples of the type size. */
interface BreakRules {
  readonly width: number;
  /** Without one, only soft hyphens divide words. */
  readonly hyphenator: Hyphenator | undefined;
  /** A line with more room than this left over takes part of the next word. */
  readonly looseness: number;
}

export interface BrokenLine<Tag> {
  readonly paragraph: MeasuredParagraph<Tag>;
  readonly words: readonly Word<Tag>[];
  readonly width: number;
  readonly scale: number;
  readonly ending: 'wrap' | 'line' | 'paragraph';
}

/** Fills each line in turn, so that a caller who has seen enough can stop. */
export function* breakLines<Tag>(paragraph: MeasuredParagraph<Tag>, rules: BreakRules): Generator<BrokenLine<Tag>> {
  let words: Word<Tag>[] = [];
  let used = 0;
  let scale = 0;
  const finish = (ending: BrokenLine<Tag>['ending']): BrokenLine<Tag> => {
    const last = words.at(-1);
    const width = last ? used - last.spaceWidth - last.overhang : 0;
    const line = { paragraph, words, width, ending, scale };
    words = [];
    used = 0;
    scale = 0;
    return line;
  };
  const add = (word: Word<Tag>) => {
    words.push(word);
    used += word.width + word.spaceWidth;
    if (word.scale > scale) scale = word.scale;
  };

  const final = paragraph.words.at(-1);
  for (const whole of paragraph.words) {
    let word = whole;
    while (!fits(word, rules.width - used)) {
      const head = longestHead(paragraph, word, rules, used, whole === final || whole.endsLine);
      if (head) {
        add(head);
        word = paragraph.tail(word, head.end);
      } else if (words.length === 0) break;
      yield finish('wrap');
    }
    add(word);
    if (whole === final) yield finish('paragraph');
    else if (word.endsLine) yield finish('line');
  }
}

const fits = (word: Word<unknown>, room: number) => word.width - word.overhang <= room + TOLERANCE;

/** As much of a word as fits on the line, if it should be divided at all. */
function longestHead<Tag>(
  paragraph: MeasuredParagraph<Tag>,
  word: Word<Tag>,
  rules: BreakRules,
  used: number,
  isLast: boolean,
): Word<Tag> | undefined {
  if (word.end - word.start > LONGEST_DIVIDED_WORD) return undefined;
  const room = rules.width - used;
  const longestAt = (offsets: readonly number[]) => {
    let longest: Word<Tag> | undefined;
    for (const offset of offsets) {
      const head = paragraph.head(word, word.start + offset);
      if (!fits(head, room)) break;
      longest = head;
    }
    return longest;
  };

  const text = paragraph.text.slice(word.start, word.end);
  if (text.includes(SOFT_HYPHEN)) return longestAt(Array.from(text.matchAll(/\u00ad(?=.)/g), ({ index }) => index + 1));

  // Dividing a paragraph's last word saves no line, and leaves a scrap alone on one.
  const needed = used === 0 || (room > rules.looseness && !(isLast && fits(word, rules.width)));
  if (!rules.hyphenator || !needed) return undefined;
  const points = rules.hyphenator.points(text);
  const keeping = (letters: number) =>
    longestAt(points.filter(({ margin }) => margin >= letters).map(({ offset }) => offset));
  const head = keeping(LETTERS_BESIDE_HYPHEN.usual);
  return head ?? (used === 0 ? keeping(LETTERS_BESIDE_HYPHEN.fewest) : undefined);
}
