import { remember } from '../../core/cache.ts';
import type { Font, Glyph } from '../../text/model.ts';
import { type Character, embedFont, GLYPH_UNITS, glyphWidth } from './embed-font.ts';
import type { Reserved } from './pdf-file.ts';
import type { Resource, Resources } from './resources.ts';

/** How to show one glyph with one meaning. */
interface Code {
  readonly text: string;
  readonly font: Resource;
  /** Its two bytes, escaped for a PDF string. */
  readonly literal: string;
  /** In glyph units. */
  readonly width: number;
}

/** A word whose glyphs all stand on the baseline, in one font, and each for some text. */
export interface CodedWord {
  readonly font: Resource;
  /** What goes between the outer brackets of a TJ operator: strings, and the kerning between them. */
  readonly literal: string;
  /** How far that moves the reader's pen, in glyph units. */
  readonly width: number;
  /** In ems. */
  readonly advance: number;
}

/** One font object of the PDF. A character's code is its place in the list, from 1. */
interface Volume {
  readonly object: Reserved;
  readonly resource: Resource;
  readonly characters: Character[];
}

const MOST_CODES = 0xffff;

/** The fonts of one file. They are embedded at its end, when it is known which glyphs were used. */
export class Fonts {
  private readonly byId = new Map<string, FontCodes>();

  constructor(private readonly resources: Resources) {}

  codesOf(font: Font): FontCodes {
    return remember(this.byId, font.id, () => new FontCodes(font, this.resources));
  }

  embed(): void {
    for (const codes of this.byId.values()) codes.embed();
  }
}

/** Gives each pair of glyph and text a code of its own, so that a glyph with two meanings is found under both. */
class FontCodes {
  private readonly byGlyph: (Code[] | undefined)[] = [];
  private readonly words = new WeakMap<readonly Glyph[], CodedWord | undefined>();
  private readonly volumes: Volume[] = [];
  private isCff: boolean | undefined;

  constructor(
    private readonly font: Font,
    private readonly resources: Resources,
  ) {}

  of(glyph: number, text: string): Code {
    for (const code of this.byGlyph[glyph] ?? []) if (code.text === text) return code;
    return this.add(glyph, text);
  }

  /** Undefined for a word that has to be shown glyph by glyph. */
  ofWord(glyphs: readonly Glyph[]): CodedWord | undefined {
    return this.words.get(glyphs) ?? remember(this.words, glyphs, () => this.coded(glyphs));
  }

  private coded(glyphs: readonly Glyph[]): CodedWord | undefined {
    if (glyphs.some(({ text, dx, dy }) => text === '' || dx !== 0 || dy !== 0)) return undefined;
    const parts: string[] = [];
    let [advance, width] = [0, 0];
    let font: Resource | undefined;
    for (const glyph of glyphs) {
      const code = this.of(glyph.id, glyph.text);
      if (font && code.font !== font) return undefined;
      font = code.font;
      const move = Math.round(advance * GLYPH_UNITS - width);
      parts.push(move === 0 ? code.literal : `)${-move}(${code.literal}`);
      width += move + code.width;
      advance += glyph.advance;
    }
    return font && { font, literal: parts.join(''), width, advance };
  }

  embed(): void {
    for (const { object, characters } of this.volumes)
      object.fill(embedFont(this.resources.file, this.font, characters));
  }

  private add(glyph: number, text: string): Code {
    const meanings = this.byGlyph[glyph] ?? [];
    const { characters, resource } = this.volumeFor(glyph, meanings);
    const code = {
      text,
      font: resource,
      literal: literal(characters.push({ glyph, text })),
      width: glyphWidth(this.font, glyph),
    };
    this.byGlyph[glyph] = [...meanings, code];
    return code;
  }

  /** pdf.js draws a CFF glyph under only one code of a font, so a second meaning goes into a second font. */
  private volumeFor(glyph: number, meanings: readonly Code[]): Volume {
    if (meanings.length > 0) this.isCff ??= this.font.subset([glyph]).outlines === 'cff';
    const taken = this.isCff ? meanings.map(({ font }) => font) : [];
    const open = this.volumes.find(
      ({ characters, resource }) => characters.length < MOST_CODES && !taken.includes(resource),
    );
    if (open) return open;
    const object = this.resources.file.reserve();
    const volume = { object, resource: this.resources.name('Font', object.ref), characters: [] };
    this.volumes.push(volume);
    return volume;
  }
}

const literal = (code: number): string =>
  String.fromCharCode(code >> 8, code & 0xff)
    .replace(/[()\\]/g, '\\$&')
    .replaceAll('\r', '\\r');
