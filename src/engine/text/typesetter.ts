import { fitText } from './fitting.ts';
import { type FontLibrary, familyKey } from './font-library.ts';
import { DEFAULT_FAMILY } from './fonts/shipped.ts';
import { Hyphenator } from './hyphenator.ts';
import { Labels } from './labels.ts';
import { lackingStyles } from './lacking-styles.ts';
import { isRightToLeft, type LanguageSettings, parseLocale } from './language.ts';
import { mixedWords } from './mixed-fonts.ts';
import type { Span, TextFrame, TextLayout } from './model.ts';
import { overflowOf } from './overflow.ts';
import { splitParagraphs } from './paragraphs.ts';
import { indentedBlock, placeLine } from './placing.ts';
import { LATIN } from './scripts.ts';
import { Shapers } from './word-shaper.ts';
import { MeasuredParagraph } from './words.ts';

type ByFamily = (family: string) => number | undefined;

/** Sets rich text in one language. It remembers the words that it has shaped, so keep one for a whole deck. */
export class Typesetter {
  readonly rightToLeft: boolean;
  private readonly language: string;
  private readonly sizes: ByFamily;
  private readonly raises: ByFamily;
  private readonly spacing: number;
  private readonly labels = new Labels((spans, frame) => this.layOutAnew(spans, frame));
  private readonly shapers: Shapers;
  private readonly hyphenator: Hyphenator | undefined;

  constructor(
    private readonly fonts: FontLibrary,
    settings: LanguageSettings,
  ) {
    const { hyphenation = true } = settings;
    const locale = parseLocale(settings.language);
    this.language = locale.baseName;
    this.rightToLeft = isRightToLeft(locale);
    this.sizes = byFamily(settings.sizes);
    this.raises = byFamily(settings.raise);
    this.spacing = settings['line-height'] ?? 1;
    this.shapers = new Shapers(fonts, { ...settings, language: this.language });
    this.hyphenator =
      hyphenation === false ? undefined : new Hyphenator(locale, hyphenation === true ? [] : hyphenation);
  }

  layout<Tag>(spans: readonly Span<Tag>[], frame: TextFrame): TextLayout<Tag> {
    return this.labels.layoutOf(spans, frame) ?? this.layOutAnew(spans, frame);
  }

  private layOutAnew<Tag>(spans: readonly Span<Tag>[], asked: TextFrame): TextLayout<Tag> {
    const family = spans[0]?.style.families[0] ?? DEFAULT_FAMILY;
    const frame = this.resized(asked, family);
    const paragraphs = splitParagraphs(spans, this.language, frame.keepsSpaces).map(
      (paragraph) => new MeasuredParagraph(paragraph, this.shapers, this.rightToLeft, frame),
    );
    const first = spans[0];
    if (!first || paragraphs.length === 0) {
      return {
        lines: [],
        size: frame.size,
        width: 0,
        height: 0,
        excess: 0,
        missing: [],
        lackingStyles: [],
        mixedWords: [],
      };
    }

    const fit = fitText(paragraphs, frame, frame.hyphenate ? this.hyphenator : undefined);
    const rightToLeft = frame.rightToLeft ?? this.rightToLeft;
    const placement = {
      size: fit.size,
      width: frame.width ?? widest(fit.lines.map(({ line }) => line)) * fit.size,
      align: frame.align,
      rightToLeft,
      indented: indentedBlock(fit, rightToLeft),
      capHeight: this.shapers.for(first.style, LATIN).mainFont.capHeight,
      raise: this.raises(family) ?? 0,
    };
    const lines = fit.lines.map((line) => placeLine(line, placement));
    const last = lines.at(-1);
    const { excess, tooWide } = overflowOf(fit, frame);
    return {
      lines,
      size: fit.size,
      width: widest(lines),
      height: last ? last.top + last.height : 0,
      missing: missingFrom(paragraphs),
      lackingStyles: lackingStyles(paragraphs),
      mixedWords: mixedWords(paragraphs, this.fonts),
      excess,
      tooWide,
    };
  }

  private resized(frame: TextFrame, family: string): TextFrame {
    const factor = this.sizes(family) ?? 1;
    if (factor === 1 && this.spacing === 1) return frame;
    const { size, minSize, lineHeight } = frame;
    return {
      ...frame,
      size: size * factor,
      minSize: minSize && minSize * factor,
      lineHeight: lineHeight * this.spacing,
    };
  }
}

export function byFamily(values?: Readonly<Record<string, number>>): ByFamily {
  const known = new Map(Object.entries(values ?? {}).map(([family, value]) => [familyKey(family), value]));
  return (family) => values && (known.get(familyKey(family)) ?? known.get('*'));
}

const widest = (lines: readonly { width: number }[]) => lines.reduce((most, { width }) => Math.max(most, width), 0);

function missingFrom<Tag>(paragraphs: readonly MeasuredParagraph<Tag>[]): TextLayout<Tag>['missing'] {
  if (paragraphs.every(({ missing }) => missing.length === 0)) return [];
  const firstUses = new Map<string, Tag>();
  for (const { missing } of paragraphs) {
    for (const { character, tag } of missing) if (!firstUses.has(character)) firstUses.set(character, tag);
  }
  return Array.from(firstUses, ([character, tag]) => ({ character, tag }));
}
