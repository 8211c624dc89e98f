import * as hb from 'harfbuzzjs';
import { drawnAs, type FontRun } from './font-stack.ts';
import type { OpenTypeFont } from './fonts/open-type-font.ts';
import type { Glyph, TextStyle } from './model.ts';
import { OTHER_SCRIPT, type Script } from './scripts.ts';

/** These steer the layout, and would only get in the way of searching the PDF. */
const LAYOUT_CONTROLS = /[\u00ad\u200b\u2060\ufeff\p{Bidi_Control}]/gu;

const SHARED_SCRIPT = 'Zyyy';
const LONE_ENCLOSURE = /^\s*\p{Me}/u;
const SIDE_BEARING = 0.05;

/** Where a run of one font, script and direction stands. */
interface RunContext {
  /** The neighbours that decide how its first and last letters join. */
  readonly before: string;
  readonly after: string;
  readonly script: Script;
  readonly rightToLeft: boolean;
}

/** Lengths are in ems of the text, but for those of the glyphs, which are in ems of the run. */
export interface ShapedRun {
  readonly font: OpenTypeFont;
  /** From left to right. */
  readonly glyphs: readonly Glyph[];
  readonly width: number;
  /** The letter-spacing after each cluster, the last included. */
  readonly spacing: number;
  /** Its size, as a multiple of the text's. */
  readonly scale: number;
  /** Whether it is from a font of signs. */
  readonly isSign: boolean;
  readonly displaced: string | undefined;
}

// One for all, because a buffer's memory comes back only when the collector gets to it.
const buffer = new hb.Buffer();

/** The part of a style that HarfBuzz needs, worked out once for all of its words. */
export interface ShapingStyle {
  readonly language: string;
  readonly letterSpacing: number;
  readonly features: hb.Feature[];
  readonly featuresWhenSpaced: hb.Feature[];
}

export function shapingStyle(style: TextStyle, language: string): ShapingStyle {
  const { letterSpacing } = style;
  return { language, letterSpacing, features: featuresOf(style, false), featuresWhenSpaced: featuresOf(style, true) };
}

export function shape(run: FontRun, context: RunContext, style: ShapingStyle): ShapedRun {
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
  hb.shape(font.handle, buffer, text.includes('~') ? [...features, ...looseTildes(text, before.length)] : features);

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
    return font.shared({
      id: infos[index]?.codepoint ?? 0,
      text: hasControls ? characters.replace(LAYOUT_CONTROLS, '') : characters,
      advance: xAdvance / font.unitsPerEm + (start === startAt(index + 1) ? 0 : spacing / scale),
      dx: xOffset / font.unitsPerEm,
      dy: (0 - yOffset) / font.unitsPerEm,
    });
  });
  const glyphs = isSign && LONE_ENCLOSURE.test(text) ? shaped.map((glyph) => standingAlone(glyph, font)) : shaped;
  let width = 0;
  for (const { advance } of glyphs) width += advance;
  return { font, glyphs, spacing, width: width * scale, scale, isSign, displaced: run.displaced };
}

/** Alegreya puts a tilde on top of the letter after it, as Guarani is typed, which would spoil `~gold`. */
const looseTildes = (text: string, offset: number) =>
  Array.from(
    text.matchAll(/~(?=\p{L})/gu),
    ({ index }) => new hb.Feature('liga', 0, offset + index, offset + index + 1),
  );

/** A circle or a slash cannot be fitted around a letter of another font, and must not print over its neighbours. */
function standingAlone(glyph: Glyph, font: OpenTypeFont): Glyph {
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
