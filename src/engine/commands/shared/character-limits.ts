// Works out how much room each string has, for the notes in a catalogue.
import { sum } from '../../base/collections.ts';
import { Problems } from '../../base/problems.ts';
import { A4 } from '../../model/sizes.ts';
import { Edition } from '../../template/edition.ts';
import type { Project } from '../../template/project.ts';
import type { TextBoxLayout } from '../../template/resources.ts';
import { drawEverything, withPictures } from './draw.ts';
import type { Progress } from './options.ts';

/** Lines are never filled to their ends. */
const FILL = 0.9;

/** The letters of these scripts are each as wide as the type is high. */
const SQUARE_SCRIPTS = ['Jpan', 'Hans', 'Hant', 'Kore'];
const SQUARE_LETTER = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\uff01-\uff60]/u;
/** The average width of an alphabet's letters in running text, as a share of the type size. */
const ALPHABETIC_WIDTH = 0.5;

/** For each text, about how many characters of a language the tightest box that it stands in leaves for it. */
export async function characterLimits(
  project: Project,
  language: string,
  progress?: Progress,
): Promise<Map<string, number>> {
  const isSquare = SQUARE_SCRIPTS.includes(new Intl.Locale(language).maximize().script ?? '');
  const limits = new Map<string, number>();
  const onTextBox = (box: TextBoxLayout) => {
    for (const [text, exact] of limitsInBox(box, isSquare)) {
      // The small addition keeps a rounding error from turning 12 letters into 11.
      const whole = Math.max(1, Math.floor(exact + 1e-6));
      const limit = whole < 20 ? whole : whole - (whole % 5);
      if (text) limits.set(text, Math.min(limit, limits.get(text) ?? limit));
    }
  };
  const edition = new Edition(project, new Problems(), { onTextBox });
  await withPictures([edition], () => drawEverything(edition, A4, progress));
  return limits;
}

/**
 * For each phrase in a box, about how many characters would fit in its place at the smallest type. A box that
 * grows with its text sets no limit.
 */
function limitsInBox({ layout, spans, frame }: TextBoxLayout, isSquare: boolean): Map<string | undefined, number> {
  const { width, height = Infinity, maxLines = Infinity, minSize = frame.size, lineHeight } = frame;
  const lines = Math.min(maxLines, Math.max(1, Math.floor(height / (lineHeight * minSize))));
  const length = (sum(layout.lines.map((line) => line.width)) * minSize) / layout.size;
  if (width === undefined || lines === Infinity || length === 0) return new Map();
  const counts = new Map<string | undefined, number>();
  for (const { text, tag } of spans) {
    const phrase = tag.phrase?.text.trim();
    counts.set(phrase, (counts.get(phrase) ?? 0) + [...text].length);
  }
  const measured = length / sum([...counts.values()]);
  // The source's letters are a guide only to letters of their own kind.
  const wasSquare = spans.some(({ text }) => SQUARE_LETTER.test(text));
  const letter = isSquare ? minSize : wasSquare ? ALPHABETIC_WIDTH * minSize : measured;
  const line = isSquare ? letter * Math.floor(width / letter) : width;
  const spare = line * lines * (lines > 1 ? FILL : 1) - length;
  return new Map(Array.from(counts, ([text, count]) => [text, (count * measured + spare) / letter]));
}
