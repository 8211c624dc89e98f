import { RecentMap, remember } from '../base/collections.ts';
import { Hyphenator } from './break-points.ts';
import { fitText, overflowOf } from './fitting.ts';
import { lackingStyles, mixedWords } from './font-problems.ts';
import { DEFAULT_FAMILY, type FontLibrary, familyKey } from './fonts/library.ts';
import type { Span, TextFrame, TextLayout, TextStyle } from './model.ts';
import { MeasuredParagraph, splitParagraphs } from './paragraphs.ts';
import { indentedBlock, placeLine } from './placing.ts';
import { isRightToLeft, LATIN, type LanguageSettings, parseLocale } from './scripts.ts';
import { Shapers } from './shaping.ts';

const MAX_LABEL_LENGTH = 24;
const CACHED_LABELS = 200;
const MAX_FRAMES_PER_LABEL = 16;

/** A short text or a number, such as recurs on many cards and in many table cells. */
interface CachedLabel {
  readonly frame: TextFrame;
  /** Filled in only when the label is asked for a second time, since most names are on one card only. */
  layout: TextLayout<undefined> | undefined;
}

const EMPTY_LAYOUT = { lines: [], width: 0, height: 0, excess: 0, missing: [], lackingStyles: [], mixedWords: [] };

type ByFamily = (family: string) => number | undefined;

/** Sets rich text in one language. It caches the words that it has shaped, so keep one for a whole deck. */
export class Typesetter {
  readonly rightToLeft: boolean;
  readonly language: string;
  private readonly sizes: ByFamily;
  private readonly raises: ByFamily;
  private readonly spacing: number;
  private readonly labels = new WeakMap<TextStyle, RecentMap<string, readonly CachedLabel[]>>();
  private readonly shapers: Shapers;
  private readonly hyphenator: Hyphenator | undefined;

  constructor(
    private readonly fonts: FontLibrary,
    private readonly settings: LanguageSettings,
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
      hyphenation === false
        ? undefined
        : new Hyphenator(fonts.host.libraries, locale, hyphenation === true ? [] : hyphenation);
  }

  /** This typesetter if it would set text alike, so that no word is shaped twice. */
  orOneFor(fonts: FontLibrary, settings: LanguageSettings): Typesetter {
    const isAlike = fonts.id === this.fonts.id && JSON.stringify(settings) === JSON.stringify(this.settings);
    return isAlike ? this : new Typesetter(fonts, settings);
  }

  /** The size at which a text starts, before it shrinks. */
  sizeOf(spans: readonly Span<unknown>[], frame: TextFrame): number {
    return this.adjustForLanguage(frame, spans[0]?.style.families[0] ?? DEFAULT_FAMILY).size;
  }

  layout<Tag>(spans: readonly Span<Tag>[], frame: TextFrame): TextLayout<Tag> {
    const only = spans[0];
    if (!only || spans.length > 1 || only.icon || frame.shape || only.text.length > MAX_LABEL_LENGTH)
      return this.layOutUncached(spans, frame);
    const { text, style } = only;
    const byText = remember(this.labels, style, () => new RecentMap<string, readonly CachedLabel[]>(CACHED_LABELS));
    const uses = byText.get(text) ?? [];
    const known = uses.find((use) => isSameFrame(use.frame, frame));
    if (!known) {
      byText.set(text, uses.slice(1 - MAX_FRAMES_PER_LABEL).concat({ frame, layout: undefined }));
      return this.layOutUncached(spans, frame);
    }
    known.layout ??= this.layOutUncached([{ text, style, tag: undefined }], frame);
    return withTag(known.layout, only.tag);
  }

  private layOutUncached<Tag>(spans: readonly Span<Tag>[], asked: TextFrame): TextLayout<Tag> {
    const first = spans[0];
    const family = first?.style.families[0] ?? DEFAULT_FAMILY;
    const frame = this.adjustForLanguage(asked, family);
    const paragraphs = splitParagraphs(spans, this.language, frame.keepsSpaces).map(
      (paragraph) => new MeasuredParagraph(paragraph, this.shapers, this.rightToLeft, frame),
    );
    if (!first || paragraphs.length === 0) return { ...EMPTY_LAYOUT, size: frame.size };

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
      missing: missingCharacters(paragraphs),
      lackingStyles: lackingStyles(paragraphs),
      mixedWords: mixedWords(paragraphs, this.fonts),
      excess,
      tooWide,
    };
  }

  private adjustForLanguage(frame: TextFrame, family: string): TextFrame {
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

/** Looks up a language's setting for a family, with `*` as the default. */
export function byFamily(values?: Readonly<Record<string, number>>): ByFamily {
  const known = new Map(Object.entries(values ?? {}).map(([family, value]) => [familyKey(family), value]));
  return (family) => values && (known.get(familyKey(family)) ?? known.get('*'));
}

const widest = (lines: readonly { width: number }[]) => lines.reduce((most, { width }) => Math.max(most, width), 0);

function missingCharacters<Tag>(paragraphs: readonly MeasuredParagraph<Tag>[]): TextLayout<Tag>['missing'] {
  if (paragraphs.every(({ missing }) => missing.length === 0)) return [];
  const firstUses = new Map<string, Tag>();
  for (const { missing } of paragraphs) {
    for (const { character, tag } of missing) if (!firstUses.has(character)) firstUses.set(character, tag);
  }
  return Array.from(firstUses, ([character, tag]) => ({ character, tag }));
}

const isSameFrame = (one: TextFrame, other: TextFrame) =>
  one.width === other.width &&
  one.height === other.height &&
  one.maxLines === other.maxLines &&
  one.size === other.size &&
  one.minSize === other.minSize &&
  one.align === other.align &&
  one.lineHeight === other.lineHeight &&
  one.paragraphGap === other.paragraphGap &&
  one.hyphenate === other.hyphenate &&
  one.rightToLeft === other.rightToLeft &&
  one.keepsSpaces === other.keepsSpaces;

function withTag<Tag>(layout: TextLayout<undefined>, tag: Tag): TextLayout<Tag> {
  return {
    ...layout,
    lines: layout.lines.map((line) => ({ ...line, items: line.items.map((item) => ({ ...item, tag })) })),
    missing: layout.missing.map(({ character }) => ({ character, tag })),
    mixedWords: layout.mixedWords.map((word) => ({ ...word, tag })),
  };
}
