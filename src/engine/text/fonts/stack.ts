import { remember, unique } from '../../base/collections.ts';
import { clamp } from '../../base/geometry.ts';
import type { TextStyle } from '../model.ts';
import { LATIN, type LanguageSettings, type Script } from '../scripts.ts';
import { DEFAULT_FAMILY, type FontLibrary, familyKey, SIGN_CAP_HEIGHT, signFonts } from './library.ts';
import type { Font } from './open-type.ts';

const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;
const SPACE = /\p{Zs}/u;
const RARELY_DRAWN = /[\u2010\u2011\u115f\u1160\u3164\uffa0]/g;
/** A flag, or a character with its marks, its skin tone and the emoji that are joined to it. */
const CLUSTER =
  /\p{RI}{2}|.(?:\u200d\p{Extended_Pictographic}|[\p{M}\p{Emoji_Modifier}\p{Default_Ignorable_Code_Point}])*/gsu;
/** Signs are scaled to the text's cap height within these limits, since an ornamental font's may be anything. */
const CAP_HEIGHTS = { min: 0.6, max: 0.75 };
const NOT_LETTERS = /[^\p{L}\p{M}]/gu;

export interface FontRun {
  readonly font: Font;
  text: string;
  /** Its size, as a multiple of the text's. */
  readonly scale: number;
  readonly isSign?: boolean;
  /** The deck's own family, if it has only some of the word's letters and so gave way to a font that nobody named. */
  readonly displaced?: string;
  /** Letters to draw in place of `text`, of the same length. */
  readonly drawn?: string;
}

/** The fonts of one style in order of choice, each opened only when those before it lack something. */
export class FontStack {
  readonly main: Font;
  private readonly chosen: readonly string[];
  private readonly searchOrders = new Map<Script, readonly string[]>();

  constructor(
    private readonly library: FontLibrary,
    private readonly style: TextStyle,
    substitutes: LanguageSettings['fonts'] = {},
  ) {
    const substitutesFor = (family: string) =>
      Object.entries(substitutes)
        .find(([name]) => familyKey(name) === familyKey(family))?.[1]
        .filter((name) => library.has(name)) ?? [];
    const resolve = (family: string) => {
      const others = substitutesFor(family);
      return others.length > 0 ? others : [family].filter((name) => library.has(name));
    };
    const named = style.families.flatMap(resolve);
    this.chosen = [...(named.length > 0 ? named : resolve(DEFAULT_FAMILY)), ...substitutesFor('*')];
    this.main = this.pick(this.chosen[0] ?? DEFAULT_FAMILY);
  }

  /** The font for spaces, digits and punctuation among words of a script, which is that of the words. */
  companionOf(script: Script): Font {
    return script === LATIN ? this.main : (this.firstWith(script.sample, script) ?? this.main);
  }

  /**
   * Keeps a word's letters in one font if any has them all, and finds other fonts for what that one lacks.
   * Text without letters prefers `companion`.
   */
  split(text: string, script: Script, companion: Font): { runs: FontRun[]; missing: string[] } {
    if (companion === this.main && hasAll(this.main, text))
      return { runs: [{ font: this.main, text, scale: 1 }], missing: [] };
    const letters = text.replace(NOT_LETTERS, '');
    const preferred = letters ? (this.firstWith(letters, script) ?? this.main) : companion;
    const displaced = this.isDisplaced(letters, preferred) ? this.main.family : undefined;
    if (covers(preferred, text)) return { runs: [{ font: preferred, text, scale: 1, displaced }], missing: [] };

    const fontFor = (part: string) => (covers(preferred, part) ? preferred : this.firstWith(part, script));
    const runs: FontRun[] = [];
    const missing: string[] = [];
    for (const [cluster] of text.matchAll(CLUSTER)) {
      const isWhole = fontFor(cluster) ?? (![...cluster].every(fontFor) && this.signFont(cluster));
      for (const part of isWhole ? [cluster] : cluster) {
        const letterFont = fontFor(part);
        const sign = letterFont ? undefined : this.signFont(part);
        if (!letterFont && !sign) missing.push(part);
        const font = letterFont ?? sign ?? preferred;
        const last = runs.at(-1);
        if (last?.font === font) last.text += part;
        else if (sign) runs.push({ font, text: part, scale: this.signScale(), isSign: true });
        else runs.push({ font, text: part, scale: 1, displaced: font === preferred ? displaced : undefined });
      }
    }
    return { runs, missing };
  }

  private isDisplaced(letters: string, font: Font): boolean {
    const { main, library, chosen } = this;
    if (font === main || !library.hasOwn(main.family) || chosen.some((family) => this.pick(family) === font))
      return false;
    return [...letters].some((letter) => main.has(letter));
  }

  private signFont(sign: string): Font | undefined {
    for (const font of signFonts(this.library.host, sign, this.style.weight)) if (covers(font, sign)) return font;
    return undefined;
  }

  /** Makes a sign as tall as the capitals beside it. */
  private signScale(): number {
    return clamp(this.main.capHeight, CAP_HEIGHTS.min, CAP_HEIGHTS.max) / SIGN_CAP_HEIGHT;
  }

  private firstWith(text: string, script: Script): Font | undefined {
    const families = remember(this.searchOrders, script, () =>
      unique([...this.chosen, ...this.library.fallbacks(script.code)]),
    );
    const family = families.find((name) => covers(this.pick(name), text));
    return family === undefined ? undefined : this.pick(family);
  }

  private pick(family: string): Font {
    return this.library.pick(family, this.style.weight, this.style.italic);
  }
}

/** Text of the same length, with stand-ins for hyphens and invisible letters that few fonts have a glyph for. */
export const drawnAs = (font: Font, text: string): string =>
  text.search(RARELY_DRAWN) < 0
    ? text
    : text.replace(RARELY_DRAWN, (rare) => (font.has(rare) ? rare : '\u2010\u2011'.includes(rare) ? '-' : '\u200b'));

function hasAll(font: Font, text: string): boolean {
  for (const character of text) if (!font.has(character)) return false;
  return true;
}

// HarfBuzz hides what is invisible, makes any space from the ordinary one, and composes accents to suit the font.
function covers(font: Font, text: string): boolean {
  const draws = (character: string) =>
    font.has(character) || INVISIBLE.test(character) || (SPACE.test(character) && font.has(' '));
  const drawsAll = (form: string) => [...form].every(draws);
  return drawsAll(drawnAs(font, text)) || drawsAll(text.normalize('NFC')) || drawsAll(text.normalize('NFD'));
}
