import { type Fit, isTooLow, isTooWide } from './fitting.ts';
import type { BrokenLine } from './line-breaking.ts';
import type { TextFrame, TextLayout } from './model.ts';
import { SOFT_HYPHEN } from './paragraphs.ts';

/** How far the text is from fitting, in terms that its writer can act on. */
export function overflowOf(
  { size, lines }: Fit<unknown>,
  frame: TextFrame,
): Pick<TextLayout<never>, 'excess' | 'tooWide'> {
  const width = (frame.width ?? Infinity) / size;
  let excess = 0;
  let tooWide: string | undefined;
  let roomLeft = 0;
  let index = 0;
  for (const stacked of lines) {
    const { line } = stacked;
    const wide = isTooWide(stacked, frame, size);
    if (wide) tooWide ??= wordAround(line);
    if (isTooLow(stacked, index++, frame)) {
      excess += charactersBeyond(line, roomLeft);
      roomLeft = 0;
    } else {
      if (wide) excess += charactersBeyond(line, width);
      roomLeft = line.ending === 'wrap' ? Math.max(0, width - line.width) : 0;
    }
  }
  return tooWide === undefined ? { excess } : { excess, tooWide };
}

function charactersBeyond({ words, width }: BrokenLine<unknown>, room: number): number {
  const count = (words.at(-1)?.end ?? 0) - (words[0]?.start ?? 0);
  return Math.max(1, width > room ? Math.ceil(count * (1 - room / width)) : 0);
}

/** The whole word, of which the line may hold only the end. */
function wordAround({ paragraph, words }: BrokenLine<unknown>): string {
  const end = words.at(-1)?.end ?? 0;
  const whole = paragraph.words.find((word) => word.end >= end);
  return paragraph.text.slice(whole?.start, whole?.end).replaceAll(SOFT_HYPHEN, '');
}
