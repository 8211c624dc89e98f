// Gives glyphs their codes in a PDF, and embeds the subsets of the fonts that were used.

import { viewOf } from '../../base/bytes.ts';
import { unique } from '../../base/collections.ts';
import { type Box, union } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import type { Font } from '../../text/fonts/open-type.ts';
import type { Resource } from './content.ts';
import { type Dictionary, type PdfFile, pdfText, type ReservedObject } from './pdf-file.ts';
import type { PdfResources } from './resources.ts';

/** How to show one glyph with one meaning. */
interface Code {
  readonly text: string;
  readonly font: Resource;
  /** Its two bytes, escaped for a PDF string. */
  readonly literal: string;
  /** In glyph units. */
  readonly width: number;
  /** The code that the same glyph has for another text, if any. */
  readonly earlier: Code | undefined;
}

/** One font object of the PDF. A character's code is its place in the list, from 1. */
interface FontObject {
  readonly object: ReservedObject;
  readonly resource: Resource;
  readonly characters: Character[];
}

const MOST_CODES = 0xffff;

/** The fonts of one file. They are embedded at its end, when it is known which glyphs were used. */
export class PdfFonts {
  private readonly byId = new Map<string, FontCodes>();

  constructor(private readonly resources: PdfResources) {}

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
  private readonly objects: FontObject[] = [];

  constructor(
    private readonly font: Font,
    private readonly resources: PdfResources,
  ) {}

  of(glyph: number, text: string): Code {
    for (let code = this.byGlyph[glyph]; code; code = code.earlier) if (code.text === text) return code;
    return this.add(glyph, text);
  }

  embed(): void {
    for (const { object, characters } of this.objects)
      object.fill(embedFont(this.resources.file, this.font, characters));
  }

  private add(glyph: number, text: string): Code {
    // A list with gaps would become a slow dictionary.
    while (this.byGlyph.length <= glyph) this.byGlyph.push(undefined);
    const earlier = this.byGlyph[glyph];
    const { characters, resource } = this.objectFor(earlier);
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
  private objectFor(earlier: Code | undefined): FontObject {
    const taken: Resource[] = [];
    for (let code = earlier; code && this.font.outlines === 'cff'; code = code.earlier) taken.push(code.font);
    const open = this.objects.find(
      ({ characters, resource }) => characters.length < MOST_CODES && !taken.includes(resource),
    );
    if (open) return open;
    const object = this.resources.file.reserve();
    const added = { object, resource: this.resources.name('Font', object.ref), characters: [] };
    this.objects.push(added);
    return added;
  }
}

const literal = (code: number): string =>
  String.fromCharCode(code >> 8, code & 0xff)
    .replace(/[()\\]/g, '\\$&')
    .replaceAll('\r', '\\r');

interface Character {
  readonly glyph: number;
  readonly text: string;
}

/** PDF measures glyphs in thousandths of an em. */
export const GLYPH_UNITS = 1000;

const SYMBOLIC = 4;
const ITALIC = 64;
const SYSTEM = { Registry: pdfText('Adobe'), Ordering: pdfText('Identity'), Supplement: 0 };

const inUnits = (ems: number) => Math.round(ems * GLYPH_UNITS);

/** Rounded, since some readers drop a fraction. */
const glyphWidth = (font: Font, glyph: number): number => inUnits(font.advance(glyph));

/** Writes a subset in which `characters` have the codes from 1 up, and gives its Type 0 font dictionary. */
function embedFont(file: PdfFile, font: Font, characters: readonly Character[]): Dictionary {
  const glyphsByCode = characters.map(({ glyph }) => glyph);
  const glyphs = unique(glyphsByCode).sort((one, other) => one - other);
  const subset = font.subset(glyphs);
  const name = subsetName(file.host, font, characters);
  const widths = glyphsByCode.map((glyph) => glyphWidth(font, glyph));
  const { encoding, descendant, descriptor } =
    font.outlines === 'cff'
      ? cffProgram(file, subset, glyphsByCode, widths, name)
      : trueTypeProgram(file, subset, glyphsByCode, widths);
  const cidFont = file.add({
    Type: 'Font',
    BaseFont: name,
    CIDSystemInfo: SYSTEM,
    FontDescriptor: file.add({ Type: 'FontDescriptor', FontName: name, ...metrics(font, glyphs), ...descriptor }),
    ...descendant,
  });
  const texts = characters.map(({ text }) => `<${utf16Hex(text)}>`);
  return {
    Type: 'Font',
    Subtype: 'Type0',
    BaseFont: name,
    Encoding: encoding,
    DescendantFonts: [cidFont],
    ToUnicode: file.add({}, cmap('Adobe-Identity-UCS', TO_UNICODE, texts)),
  };
}

/** In a TrueType font a code is its own CID, and a table maps that to the glyph. */
function trueTypeProgram(file: PdfFile, bytes: Uint8Array, glyphs: number[], widths: number[]) {
  const table = Uint8Array.from([0, ...glyphs].flatMap((glyph) => [glyph >> 8, glyph & 0xff]));
  return {
    encoding: 'Identity-H',
    descendant: { Subtype: 'CIDFontType2', CIDToGIDMap: file.add({}, table), W: [1, widths] },
    descriptor: { FontFile2: file.add({ Length1: bytes.length }, bytes) },
  };
}

/** A CFF subset's CIDs are its glyph numbers, so the encoding has to map codes to those. */
function cffProgram(file: PdfFile, bytes: Uint8Array, glyphs: number[], widths: number[], name: string) {
  const mapName = `${name.slice(0, 6)}-H`;
  return {
    encoding: file.add({ Type: 'CMap', CMapName: mapName, CIDSystemInfo: SYSTEM }, cmap(mapName, TO_CID, glyphs)),
    descendant: { Subtype: 'CIDFontType0', W: glyphs.flatMap((glyph, index) => [glyph, [widths[index] ?? 0]]) },
    descriptor: { FontFile3: file.add({ Subtype: 'CIDFontType0C' }, cffTable(bytes)) },
  };
}

function metrics(font: Font, glyphs: readonly number[]): Dictionary {
  const nothing: Box = { x: 0, y: 0, width: 0, height: 0 };
  const ink = glyphs.map((glyph) => font.bounds(glyph)).reduce(union, undefined) ?? nothing;
  return {
    Flags: SYMBOLIC | (font.italic ? ITALIC : 0),
    FontBBox: [ink.x, -ink.y - ink.height, ink.x + ink.width, -ink.y].map(inUnits),
    ItalicAngle: font.italic ? -12 : 0,
    Ascent: inUnits(font.ascent),
    Descent: inUnits(font.descent),
    CapHeight: inUnits(font.capHeight),
    // Required, but read only by a viewer that has to stand in another font.
    StemV: Math.round(font.weight / 5),
  };
}

/** Six capitals that differ between subsets, so that tools which merge PDFs do not take one for another. */
function subsetName(host: Host, font: Font, characters: readonly Character[]): string {
  const digest = host.hash([JSON.stringify([font.id, characters])]);
  const tag = digest.slice(0, 12).replace(/../g, (byte) => String.fromCharCode(65 + (Number.parseInt(byte, 16) % 26)));
  return `${tag}+${font.postscriptName.replace(/[^\w.-]/g, '') || 'Font'}`;
}

/** Extracts the CFF table, which more readers accept than a whole OpenType file. */
function cffTable(file: Uint8Array): Uint8Array {
  const view = viewOf(file);
  for (let table = 0; table < view.getUint16(4); table++) {
    const record = 12 + 16 * table;
    if (String.fromCharCode(...file.subarray(record, record + 4)) !== 'CFF ') continue;
    const start = view.getUint32(record + 8);
    return file.subarray(start, start + view.getUint32(record + 12));
  }
  throw new Error('The font subset has no CFF table');
}

/** A CMap may list this many codes in one section. */
const SECTION_LENGTH = 100;

const hex = (value: number) => value.toString(16).padStart(4, '0');

export const utf16Hex = (text: string): string => text.replace(/./gs, (unit) => hex(unit.charCodeAt(0)));

/** A CMap maps codes to the characters that they stand for, or to the numbers by which a font knows its glyphs. */
const TO_UNICODE = { ordering: 'UCS', type: 2, section: 'bfchar' };
const TO_CID = { ordering: 'Identity', type: 1, section: 'cidchar' };

/** The first target is for code 1. */
function cmap(name: string, { ordering, type, section }: typeof TO_CID, targets: readonly (string | number)[]) {
  const lines = [
    '/CIDInit /ProcSet findresource begin 12 dict begin begincmap',
    `/CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) /Supplement 0 >> def`,
    `/CMapName /${name} def /CMapType ${type} def`,
    '1 begincodespacerange <0000> <ffff> endcodespacerange',
  ];
  for (let start = 0; start < targets.length; start += SECTION_LENGTH) {
    const entries = targets
      .slice(start, start + SECTION_LENGTH)
      .map((to, index) => `<${hex(start + index + 1)}> ${to}`);
    lines.push(`${entries.length} begin${section}`, ...entries, `end${section}`);
  }
  lines.push('endcmap CMapName currentdict /CMap defineresource pop end end');
  return new TextEncoder().encode(lines.join('\n'));
}
