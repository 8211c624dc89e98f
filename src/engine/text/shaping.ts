import * as hb from 'harfbuzzjs';
import { RecentMap, remember } from '../base/collections.ts';
import { clamp } from '../base/geometry.ts';
import type { FontLibrary } from './fonts/library.ts';
import type { Font, Glyph } from './fonts/open-type.ts';
import { drawnAs, type FontRun, FontStack } from './fonts/stack.ts';
import type { TextStyle } from './model.ts';
import { type LanguageSettings, OTHER_SCRIPT, type Script, splitByScript } from './scripts.ts';

const CACHED_WORDS = 10_000;
const CACHED_STYLES = 200;

/** Glyphs of one font. Its lengths are in ems of the text, and its glyphs' lengths in ems of the run. */
export interface ShapedRun {
  readonly font: Font;
  /** From left to right. */
  readonly glyphs: readonly Glyph[];
  readonly width: number;
  /** The letter-spacing after each cluster, the last included. */
  readonly spacing: number;
  /** Its size, as a multiple of the text's. */
  readonly scale: number;
  readonly isSign: boolean;
  readonly displaced: string | undefined;
}

/** Nearly every word is one run, so a word doubles as its first run. An invisible word has no glyphs. */
interface ShapedWord extends ShapedRun {
  /** Whether it is one run, and lacks no character. */
  readonly isSimple: boolean;
  /** In reading order. */
  readonly laterRuns: readonly ShapedRun[];
  readonly missing: readonly string[];
}

const NONE: readonly never[] = [];

/** Hands out one shaper for all styles that shape alike. */
export class Shapers {
  private readonly byStyle = new WeakMap<TextStyle, Map<Script, WordShaper>>();
  private readonly byKey = new RecentMap<string, Map<Script, WordShaper>>(CACHED_STYLES);

  constructor(
    private readonly library: FontLibrary,
    private readonly settings: LanguageSettings,
  ) {}

  for(style: TextStyle, script: Script): WordShaper {
    return this.byStyle.get(style)?.get(script) ?? this.find(style, script);
  }

  private find(style: TextStyle, script: Script): WordShaper {
    const { families, weight, italic, letterSpacing, smallCaps, features } = style;
    const key = JSON.stringify([families, weight, italic, letterSpacing, smallCaps, features]);
    const byScript = remember(this.byKey, key, () => new Map());
    this.byStyle.set(style, byScript);
    return remember(byScript, script, () => {
      const fonts = new FontStack(this.library, style, this.settings.fonts);
      const { language } = this.settings;
      const shaping = shapingStyle(style, language);
      const smallCapitals =
        style.smallCaps && style.features.smcp !== 0
          ? new SmallCapitals(shaping, shapingStyle({ ...style, features: { ...style.features, smcp: 0 } }, language))
          : undefined;
      return new WordShaper(fonts, shaping, script, smallCapitals);
    });
  }
}

/** Shapes words of one style in paragraphs of one script, each word once. */
export class WordShaper {
  readonly mainFont: Font;
  private readonly companion: Font;
  private readonly cache = new RecentMap<string, ShapedWord>(CACHED_WORDS);

  constructor(
    private readonly fonts: FontStack,
    private readonly style: ShapingStyle,
    private readonly script: Script,
    private readonly smallCapitals?: SmallCapitals,
  ) {
    this.mainFont = fonts.main;
    this.companion = fonts.companionOf(script);
  }

  /** `before` and `after` are the letters that the text joins on to, where a word changes style midway. */
  shape(text: string, rightToLeft: boolean, before = '', after = ''): ShapedWord {
    const key = rightToLeft || before || after ? `${rightToLeft}\n${before}\n${after}\n${text}` : text;
    let word = this.cache.get(key);
    if (!word) {
      word = this.shapeUncached(text, rightToLeft, before, after);
      this.cache.set(key, word);
    }
    return word;
  }

  private shapeUncached(word: string, rightToLeft: boolean, before: string, after: string): ShapedWord {
    const parts: { script: Script; run: FontRun }[] = [];
    const missing: string[] = [];
    for (const { text, script = this.script } of splitByScript(word)) {
      const split = this.fonts.split(text, script, this.companion);
      for (const whole of split.runs)
        for (const run of this.smallCapitals?.split(whole, script) ?? [whole]) parts.push({ script, run });
      for (const character of split.missing) missing.push(character);
    }
    const runs = parts.map(({ script, run }, index) => {
      const left = index > 0 ? (parts[index - 1]?.run.text ?? '') : before;
      const right = parts[index + 1]?.run.text ?? after;
      return shapeRun(run, { script, rightToLeft, before: left, after: right }, this.style);
    });
    const [first, ...later] = runs.filter(({ glyphs }) => glyphs.length > 0);
    return {
      isSimple: first !== undefined && later.length + missing.length === 0,
      font: first?.font ?? this.mainFont,
      glyphs: first?.glyphs ?? NONE,
      width: first?.width ?? 0,
      spacing: first?.spacing ?? 0,
      scale: first?.scale ?? 1,
      isSign: first?.isSign ?? false,
      displaced: first?.displaced,
      laterRuns: later.length > 0 ? later : NONE,
      missing: missing.length > 0 ? missing : NONE,
    };
  }
}

/** These characters only steer the layout, and would get in the way of searching the PDF. */
const LAYOUT_CONTROLS = /[\u00ad\u200b\u2060\ufeff\p{Bidi_Control}]/gu;

const SHARED_SCRIPT = 'Zyyy';
const LONE_ENCLOSURE = /^\s*\p{Me}/u;
const SIDE_BEARING = 0.05;

interface RunContext {
  /** The neighbours that decide how its first and last letters join. */
  readonly before: string;
  readonly after: string;
  readonly script: Script;
  readonly rightToLeft: boolean;
}

// All shaping shares one buffer, because a buffer's memory is freed only when the garbage collector gets to it.
const buffer = new hb.Buffer();

/** The part of a style that HarfBuzz needs, worked out once for all of its words. */
interface ShapingStyle {
  readonly language: string;
  readonly letterSpacing: number;
  readonly features: hb.Feature[];
  readonly featuresWhenSpaced: hb.Feature[];
}

function shapingStyle(style: TextStyle, language: string): ShapingStyle {
  const { letterSpacing } = style;
  return { language, letterSpacing, features: featuresOf(style, false), featuresWhenSpaced: featuresOf(style, true) };
}

function shapeRun(run: FontRun, context: RunContext, style: ShapingStyle): ShapedRun {
  const { text, font, scale, isSign = false } = run;
  const { before, after, script, rightToLeft } = context;
  const spacing = script.joined ? 0 : style.letterSpacing;
  buffer.clearContents();
  buffer.setFlags(hb.BufferFlag.REMOVE_DEFAULT_IGNORABLES);
  buffer.addText(before + drawnAs(font, run.drawn ?? text) + after, before.length, text.length);
  buffer.setDirection(rightToLeft ? hb.Direction.RTL : hb.Direction.LTR);
  buffer.setLanguage(style.language);
  if (script === OTHER_SCRIPT) buffer.guessSegmentProperties();
  // The rules of a script such as Devanagari would take an emoji's joiners for their own.
  else buffer.setScript(isSign ? SHARED_SCRIPT : script.code);
  const features = spacing === 0 ? style.features : style.featuresWhenSpaced;
  hb.shape(
    font.handle,
    buffer,
    text.includes('~') ? [...features, ...noTildeLigatures(text, before.length)] : features,
  );

  const hasControls = text.search(LAYOUT_CONTROLS) >= 0;
  const infos = buffer.getGlyphInfos();
  const positions = buffer.getGlyphPositions();
  const startAt = (index: number) => (index < 0 ? -1 : (infos[index]?.cluster ?? -1)) - before.length;
  const shaped = positions.map(({ xAdvance, xOffset, yOffset }, index) => {
    const start = startAt(index);
    let next = index;
    // The cluster that follows in the text lies to the left in a right-to-left run.
    while (startAt(next) === start) next += rightToLeft ? -1 : 1;
    const characters = start === startAt(index - 1) ? '' : text.slice(start, infos[next] ? startAt(next) : undefined);
    return font.intern({
      id: infos[index]?.codepoint ?? 0,
      text: hasControls ? characters.replace(LAYOUT_CONTROLS, '') : characters,
      advance: xAdvance / font.unitsPerEm + (start === startAt(index + 1) ? 0 : spacing / scale),
      dx: xOffset / font.unitsPerEm,
      dy: (0 - yOffset) / font.unitsPerEm,
    });
  });
  const glyphs = isSign && LONE_ENCLOSURE.test(text) ? shaped.map((glyph) => withOwnAdvance(glyph, font)) : shaped;
  let width = 0;
  for (const { advance } of glyphs) width += advance;
  return { font, glyphs, spacing, width: width * scale, scale, isSign, displaced: run.displaced };
}

/** Alegreya puts a tilde on top of the letter after it, as Guarani is typed, which would spoil `~gold`. */
const noTildeLigatures = (text: string, offset: number) =>
  Array.from(
    text.matchAll(/~(?=\p{L})/gu),
    ({ index }) => new hb.Feature('liga', 0, offset + index, offset + index + 1),
  );

/** An enclosing circle or slash cannot fit around a letter of another font, so it is set beside the letter. */
function withOwnAdvance(glyph: Glyph, font: Font): Glyph {
  const ink = font.bounds(glyph.id);
  return ink ? { ...glyph, dx: SIDE_BEARING - ink.x, advance: ink.width + 2 * SIDE_BEARING } : glyph;
}

function featuresOf(style: TextStyle, spaced: boolean): hb.Feature[] {
  const features = {
    lnum: style.features.onum ? 0 : 1,
    ...(spaced && { liga: 0, clig: 0 }),
    ...(style.smallCaps && { smcp: 1 }),
    ...style.features,
  };
  return Object.entries(features).map(([tag, value]) => new hb.Feature(tag, value));
}

/** A short letter and a tall one of each script that has capitals. Georgian's are not used in this way. */
const SHORT_AND_TALL_LETTERS = new Map(Object.entries({ Latn: 'xh', Cyrl: 'хб', Grek: 'αδ', Armn: 'ահ' }));
const LOWER_CASE = /(?:\p{Changes_When_Uppercased}\p{M}*)+/gu;
/** Real small capitals are a little taller than the x-height. */
const ABOVE_SHORT_LETTERS = 1.1;
const SCALES = { min: 0.72, max: 0.85 };

/** Makes small capitals out of the capitals of a font that has none. */
class SmallCapitals {
  private readonly scales = new Map<string, number | undefined>();

  constructor(
    private readonly style: ShapingStyle,
    private readonly plain: ShapingStyle,
  ) {}

  split(run: FontRun, script: Script): FontRun[] {
    const { font, text } = run;
    const scale = remember(this.scales, `${font.id} ${script.code}`, () => this.scaleFor(font, script));
    if (scale === undefined) return [run];
    const parts: FontRun[] = [];
    let end = 0;
    for (const { 0: lower, index } of text.matchAll(LOWER_CASE)) {
      const upper = lower.toLocaleUpperCase(this.style.language);
      if (![...upper].every((letter) => font.has(letter))) continue;
      if (index > end) parts.push({ ...run, text: text.slice(end, index) });
      // The PDF gives the words back as they were typed, unless a letter such as ß has become two.
      parts.push({
        ...run,
        scale: scale * run.scale,
        text: upper.length === lower.length ? lower : upper,
        drawn: upper,
      });
      end = index + lower.length;
    }
    return end < text.length ? [...parts, { ...run, text: text.slice(end) }] : parts;
  }

  /** Returns undefined if the font has real small capitals, or draws nothing but capitals anyway. */
  private scaleFor(font: Font, script: Script): number | undefined {
    const text = SHORT_AND_TALL_LETTERS.get(script.code);
    if (!text) return undefined;
    const glyphsIn = (style: ShapingStyle) =>
      shapeRun({ font, text, scale: 1 }, { script, rightToLeft: false, before: '', after: '' }, style).glyphs;
    const [asked, plain] = [glyphsIn(this.style), glyphsIn(this.plain)];
    if (asked.some(({ id }, index) => id !== plain[index]?.id)) return undefined;
    const [short = 0, tall = 0] = plain.map(({ id }) => (id === 0 ? 0 : -(font.bounds(id)?.y ?? 0)));
    if (short > 0 && tall > 0 && tall < short * ABOVE_SHORT_LETTERS) return undefined;
    return clamp((short * ABOVE_SHORT_LETTERS) / font.capHeight, SCALES.min, SCALES.max);
  }
}
