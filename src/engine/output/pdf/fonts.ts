import type { Font } from '../../text/model.ts';
import { type Character, embedFont, glyphWidth } from './embed-font.ts';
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
  /** Of the same glyph, with another meaning. */
  readonly earlier: Code | undefined;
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
    return this.byId.get(font.id) ?? this.add(font);
  }

  private add(font: Font): FontCodes {
    const codes = new FontCodes(font, this.resources);
    this.byId.set(font.id, codes);
    return codes;
  }

  embed(): void {
    for (const codes of this.byId.values()) codes.embed();
  }
}

/** Gives each pair of glyph and text a code of its own, so that a glyph with two meanings is found under both. */
class FontCodes {
  private readonly byGlyph: (Code | undefined)[] = [];
  private readonly volumes: Volume[] = [];
  private isCff: boolean | undefined;

  constructor(
    private readonly font: Font,
    private readonly resources: Resources,
  ) {}

  of(glyph: number, text: string): Code {
    for (let code = this.byGlyph[glyph]; code; code = code.earlier) if (code.text === text) return code;
    return this.add(glyph, text);
  }

  embed(): void {
    for (const { object, characters } of this.volumes)
      object.fill(embedFont(this.resources.file, this.font, characters));
  }

  private add(glyph: number, text: string): Code {
    // A list with gaps would become a slow dictionary.
    while (this.byGlyph.length <= glyph) this.byGlyph.push(undefined);
    const earlier = this.byGlyph[glyph];
    const { characters, resource } = this.volumeFor(glyph, earlier);
    const code = {
      text,
      font: resource,
      literal: literal(characters.push({ glyph, text })),
      width: glyphWidth(this.font, glyph),
      earlier,
    };
    this.byGlyph[glyph] = code;
    return code;
  }

  /** pdf.js draws a CFF glyph under only one code of a font, so a second meaning goes into a second font. */
  private volumeFor(glyph: number, earlier: Code | undefined): Volume {
    if (earlier) this.isCff ??= this.font.subset([glyph]).outlines === 'cff';
    const taken: Resource[] = [];
    for (let code = earlier; code && this.isCff; code = code.earlier) taken.push(code.font);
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
