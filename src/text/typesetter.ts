import { fitText } from './fitting.ts';
import type { FontLibrary } from './font-library.ts';
import { DEFAULT_FAMILY } from './fonts/shipped.ts';
import { Hyphenator } from './hyphenator.ts';
import { lackingStyles } from './lacking-styles.ts';
import { isRightToLeft, type LanguageSettings, localeOf } from './language.ts';
import type { Span, TextFrame, TextLayout } from './model.ts';
import { overflowOf } from './overflow.ts';
import { splitParagraphs } from './paragraphs.ts';
import { placeLine } from './placing.ts';
import { LATIN } from './scripts.ts';
import { Shapers } from './word-shaper.ts';
import { MeasuredParagraph } from './words.ts';

export type { LanguageSettings };

/** Sets rich text in one language. It remembers the words that it has shaped, so keep one for a whole deck. */
export class Typesetter {
  readonly rightToLeft: boolean;
  private readonly language: string;
  private readonly sizes: ReadonlyMap<string, number>;
  private readonly shapers: Shapers;
  private readonly hyphenator: Hyphenator | undefined;

  constructor(fonts: FontLibrary, settings: LanguageSettings) {
    const { hyphenation = true } = settings;
    const locale = localeOf(settings.language);
    this.language = locale.baseName;
    this.rightToLeft = isRightToLeft(locale);
    this.sizes = new Map(Object.entries(settings.sizes ?? {}).map(([family, size]) => [family.toLowerCase(), size]));
    this.shapers = new Shapers(fonts, { ...settings, language: this.language });
    this.hyphenator =
      hyphenation === false ? undefined : new Hyphenator(locale, hyphenation === true ? [] : hyphenation);
  }

  layout<Tag>(spans: readonly Span<Tag>[], asked: TextFrame): TextLayout<Tag> {
    const frame = this.resized(asked, spans[0]?.style.families[0] ?? DEFAULT_FAMILY);
    const paragraphs = splitParagraphs(spans, this.language).map(
      (paragraph) => new MeasuredParagraph(paragraph, this.shapers, this.rightToLeft),
    );
    const [first] = spans;
    if (!first || paragraphs.length === 0) {
      return { lines: [], size: frame.size, width: 0, height: 0, excess: 0, missing: [], lackingStyles: [] };
    }

    const fit = fitText(paragraphs, frame, frame.hyphenate ? this.hyphenator : undefined);
    const placement = {
      size: fit.size,
      width: frame.width ?? widest(fit.lines.map(({ line }) => line)) * fit.size,
      align: frame.align,
      rightToLeft: this.rightToLeft,
      capHeight: this.shapers.for(first.style, LATIN).mainFont.capHeight,
    };
    const lines = fit.lines.map((line) => placeLine(line, placement));
    const last = lines.at(-1);
    return {
      lines,
      size: fit.size,
      width: widest(lines),
      height: last ? last.top + last.height : 0,
      missing: missingFrom(paragraphs),
      lackingStyles: lackingStyles(paragraphs),
      ...overflowOf(fit, frame),
    };
  }

  private resized(frame: TextFrame, family: string): TextFrame {
    const factor = this.sizes.size > 0 && (this.sizes.get(family.toLowerCase()) ?? this.sizes.get('*'));
    return factor ? { ...frame, size: frame.size * factor, minSize: frame.minSize && frame.minSize * factor } : frame;
  }
}

const widest = (lines: readonly { width: number }[]) => lines.reduce((most, { width }) => Math.max(most, width), 0);

function missingFrom<Tag>(paragraphs: readonly MeasuredParagraph<Tag>[]): TextLayout<Tag>['missing'] {
  const firstUses = new Map<string, Tag>();
  for (const { missing } of paragraphs) {
    for (const [character, tag] of missing) if (!firstUses.has(character)) firstUses.set(character, tag);
  }
  return Array.from(firstUses, ([character, tag]) => ({ character, tag }));
}
