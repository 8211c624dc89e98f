import { createHash } from 'node:crypto';
import { type Box, union } from '../../base/geometry.ts';
import type { Font } from '../../text/model.ts';
import { cffTable } from './cff.ts';
import { cidMap, unicodeMap } from './cmaps.ts';
import { type Dictionary, type PdfFile, type PdfValue, text } from './pdf-file.ts';

export interface Character {
  readonly glyph: number;
  readonly text: string;
}

/** To the em. */
export const GLYPH_UNITS = 1000;

const SYMBOLIC = 4;
const ITALIC = 64;
const SYSTEM = { Registry: text('Adobe'), Ordering: text('Identity'), Supplement: 0 };

const inUnits = (ems: number) => Math.round(ems * GLYPH_UNITS);

/** Whole, since some readers drop a fraction. */
export const glyphWidth = (font: Font, glyph: number): number => inUnits(font.advance(glyph));

/** What differs between the kinds of font file. */
interface Program {
  readonly encoding: PdfValue;
  readonly descendant: Dictionary;
  readonly descriptor: Dictionary;
}

/** Writes a subset in which `characters` have the codes from 1 up, and gives its Type 0 font dictionary. */
export function embedFont(file: PdfFile, font: Font, characters: readonly Character[]): Dictionary {
  const glyphs = [...new Set(characters.map(({ glyph }) => glyph))].sort((one, other) => one - other);
  const subset = font.subset(glyphs);
  const name = subsetName(font, characters);
  const inSubset = characters.map(({ glyph }) => subset.glyphs.get(glyph) ?? 0);
  const widths = characters.map(({ glyph }) => glyphWidth(font, glyph));
  const { encoding, descendant, descriptor } =
    subset.outlines === 'cff'
      ? cffProgram(file, subset.bytes, inSubset, widths, name)
      : trueTypeProgram(file, subset.bytes, inSubset, widths);
  const cidFont = file.add({
    Type: 'Font',
    BaseFont: name,
    CIDSystemInfo: SYSTEM,
    FontDescriptor: file.add({ Type: 'FontDescriptor', FontName: name, ...metrics(font, glyphs), ...descriptor }),
    ...descendant,
  });
  return {
    Type: 'Font',
    Subtype: 'Type0',
    BaseFont: name,
    Encoding: encoding,
    DescendantFonts: [cidFont],
    ToUnicode: file.add({}, unicodeMap(characters.map((character) => character.text))),
  };
}

/** A code is its own CID, and a table leads from there to the glyph. */
function trueTypeProgram(file: PdfFile, bytes: Uint8Array, glyphs: number[], widths: number[]): Program {
  const table = Buffer.alloc(2 * (glyphs.length + 1));
  for (const [index, glyph] of glyphs.entries()) table.writeUInt16BE(glyph, 2 * (index + 1));
  return {
    encoding: 'Identity-H',
    descendant: { Subtype: 'CIDFontType2', CIDToGIDMap: file.add({}, table), W: [1, widths] },
    descriptor: { FontFile2: file.add({ Length1: bytes.length }, bytes) },
  };
}

/** A CFF subset's CIDs are its glyph numbers, so the encoding has to lead from codes to those. */
function cffProgram(file: PdfFile, bytes: Uint8Array, glyphs: number[], widths: number[], name: string): Program {
  const mapName = `${name.slice(0, 6)}-H`;
  return {
    encoding: file.add({ Type: 'CMap', CMapName: mapName, CIDSystemInfo: SYSTEM }, cidMap(mapName, glyphs)),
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
function subsetName(font: Font, characters: readonly Character[]): string {
  const digest = createHash('sha256')
    .update(JSON.stringify([font.id, characters]))
    .digest();
  const tag = String.fromCharCode(...digest.subarray(0, 6).map((byte) => 65 + (byte % 26)));
  return `${tag}+${font.postscriptName.replace(/[^\w.-]/g, '') || 'Font'}`;
}
