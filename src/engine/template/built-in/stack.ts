// Stacks a piece's art and words inside its outline, as large as they fit.
import { RecentMap, remember, sum } from '../../base/collections.ts';
import type { Box, Mm } from '../../base/geometry.ts';
import { attempt, ignoreProblems } from '../../base/problems.ts';
import { resolvePhrase } from '../../model/card-text/resolve.ts';
import type { Phrase } from '../../model/card-text/runs.ts';
import { PLAIN_STYLE } from '../../text/model.ts';
import type { Typesetter } from '../../text/typesetter.ts';
import type { Resources } from '../resources.ts';
import type { Room } from './room.ts';

export interface Words {
  readonly role: 'figure' | 'name' | 'kind' | 'text' | 'values';
  readonly words: Phrase;
  /** The type size where there is room to spare. */
  readonly size: Mm;
}

/** A row of the stack has art, words, or the two side by side. */
export interface Row {
  readonly art?: Mm;
  readonly text?: Words;
}

export interface Space {
  readonly words: Room;
  /** Art may go nearer to the cut than words. */
  readonly art: Room;
  readonly anchor: 'top' | 'middle' | 'bottom';
  readonly leastSize: Mm;
}

interface SetWords extends Words, Box {
  readonly leading: number;
  readonly lines: number;
}

export interface Stack {
  readonly art?: Box;
  readonly texts: readonly SetWords[];
}

const BOLD = { ...PLAIN_STYLE, weight: 700 };
const ONE_LINE = { size: 10, align: 'start', lineHeight: 1, paragraphGap: 0, hyphenate: false } as const;
/** In ems. Widths are added up word by word, so they get a little to spare. */
const [SPACE, SPARE, LONGEST_LINE] = [0.24, 1.03, 36];
const WORD = /[\p{sc=Han}\u3000-\u30ff]|[^ \p{sc=Han}\u3000-\u30ff]+/gu;

const widths = new WeakMap<Typesetter, RecentMap<string, number>>();

/** The widths of the words of each paragraph, in ems. */
function measure({ role, words }: Words, { text, typesetter }: Resources) {
  const runs = attempt(ignoreProblems, () => resolvePhrase(words, text, ignoreProblems)) ?? [];
  const plain = runs.map((run) => (run.isIcon ? '\ufffc' : run.text)).join('');
  const style = role === 'text' ? PLAIN_STYLE : BOLD;
  const known = remember(widths, typesetter, () => new RecentMap<string, number>(2000));
  const widthOf = (word: string) =>
    remember(known, `${style.weight} ${word}`, () => {
      const [letters, icons] = [word.replaceAll('\ufffc', ''), word.split('\ufffc').length - 1];
      return SPARE * (icons + typesetter.layout([{ text: letters, style, tag: 0 }], ONE_LINE).width / ONE_LINE.size);
    });
  const paragraphs = plain.trim().split('\n');
  // Digits have no tails, so they can fill more of their line.
  const leading = role === 'figure' && /^[-+−×\dA-IK-PR-Z]+$/.test(plain) ? 0.8 : role === 'text' ? 1.2 : 1.15;
  return { leading, paragraphs: paragraphs.map((each) => (each.match(WORD) ?? []).map(widthOf)) };
}

function linesIn(paragraphs: readonly (readonly number[])[], width: number): number {
  let lines = 0;
  for (const words of paragraphs) {
    let used = Infinity;
    for (const word of words) {
      if (word > width) return Infinity;
      used += SPACE + word;
      if (used > width) [lines, used] = [lines + 1, word];
    }
    if (words.length === 0) lines++;
  }
  return lines;
}

/** In ems. Full lines of running text would crowd the border. */
const TEXT_MARGIN = 0.8;
const STEPS = 24;
const SMALLEST_SCALE = 0.12;
/** Art keeps this share of its size, however small the words become. */
const LEAST_ART = 0.5;
/** An icon seldom reaches the corners of its square. */
const ART_CORNER = 0.15;

/** How far a stack may move from its anchor to find more width, from the best place to the worst. In shares of the room. */
const SHIFTS = {
  top: [0.03, 0, 0.1, 0.2],
  middle: [0, -0.03, 0.03, -0.06, 0.06, -0.1],
  bottom: Array.from({ length: 16 }, (_, step) => -0.03 * step),
};

function topOf({ art, words, anchor }: Space, height: Mm, shift: number): Mm {
  const { y, height: room } = (anchor === 'middle' ? art : words).bounds;
  return y + shift * room + (room - height) * (anchor === 'top' ? 0 : anchor === 'middle' ? 0.5 : 1);
}

/** Undefined if the rows do not fit even at their smallest. */
export function stackIn(space: Space, rows: readonly Row[], resources: Resources): Stack | undefined {
  const measured = rows.map((row) => ({ art: row.art, text: row.text, set: row.text && measure(row.text, resources) }));
  const middle = space.words.bounds.x + space.words.bounds.width / 2;

  const atScale = (scale: number): Stack | undefined => {
    const cells = measured.map(({ art = 0, text, set }) => {
      // Small type gives way more slowly than large.
      const size = text ? Math.max(space.leastSize, text.size * scale ** (text.role === 'text' ? 0.8 : 1)) : 0;
      const side = art * (LEAST_ART + (1 - LEAST_ART) * scale);
      return { text, set, size, side, lines: 1 };
    });
    const heightOf = ({ set, size, side, lines }: (typeof cells)[number]) =>
      Math.max(side, lines * size * (set?.leading ?? 0));
    const gap = 0.22 * Math.min(...cells.map(({ size, side }) => size || side));
    const total = () => sum(cells.map(heightOf)) + gap * (cells.length - 1);

    /** A text that turns out to need more lines makes the stack taller, so it is then placed again. */
    const place = (shift: number): Stack | undefined => {
      let y = topOf(space, total(), shift);
      const { bounds } = space.words;
      // Words shrink rather than cover more of a picture.
      if (space.anchor === 'bottom' && y < bounds.y + 0.75 * (scale - SMALLEST_SCALE) * bounds.height) return undefined;
      let art: Box | undefined;
      const texts: SetWords[] = [];
      for (const cell of cells) {
        const { text, set, size, side } = cell;
        const height = heightOf(cell);
        if (!text || !set) {
          const corner = ART_CORNER * side;
          const isInside = space.art.widthBetween(y, y + side) > 0;
          if (!isInside || space.art.widthBetween(y + corner, y + side - corner) < side - 2 * corner) return undefined;
          art = { x: middle - side / 2, y, width: side, height: side };
        } else {
          const before = side && side + gap;
          const own = cell.lines * size * set.leading;
          const top = y + (height - own) / 2;
          const margin = text.role === 'text' && size > space.leastSize ? TEXT_MARGIN * size : 0;
          const free = Math.min(LONGEST_LINE * size, space.words.widthBetween(top, top + own) - before - margin);
          const lines = linesIn(set.paragraphs, free / size);
          if (lines > cell.lines) return cell.lines++ < 60 && lines < Infinity ? place(shift) : undefined;
          const longest = Math.max(...set.paragraphs.map((words) => sum(words) + SPACE * (words.length - 1)));
          const width = Math.min(free, size * (longest + SPACE));
          const left = middle - (before + width) / 2;
          if (side) art = { x: left, y: y + (height - side) / 2, width: side, height: side };
          texts.push({
            role: text.role,
            words: text.words,
            size,
            lines,
            leading: set.leading,
            x: left + before,
            y: top,
            width,
            height: own,
          });
        }
        y += height + gap;
      }
      return { art, texts };
    };
    for (const shift of SHIFTS[space.anchor]) {
      for (const cell of cells) cell.lines = 1;
      const stack = place(shift);
      if (stack) return stack;
    }
    return undefined;
  };

  // In a round or pointed outline a size may fit although a smaller one, with other line breaks, does not.
  for (let step = 0; step <= STEPS; step++) {
    const stack = atScale(SMALLEST_SCALE ** (step / STEPS));
    if (stack) return stack;
  }
  return undefined;
}
