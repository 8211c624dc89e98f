import { createHash } from 'node:crypto';
import * as hb from 'harfbuzzjs';

const NAME_IDS = { family: 1, postscript: 6, typographicFamily: 16 };
const NORMAL_WIDTH_CLASS = 5;
const ITALIC_OR_OBLIQUE = 0x201;

/** What a font file says about one of the faces in it. */
export interface Face {
  readonly bytes: Uint8Array;
  readonly index: number;
  readonly fingerprint: string;
  readonly handle: hb.Face;
  readonly family: string;
  /** As a word processor lists it, such as "Source Sans Light". */
  readonly menuFamily: string;
  readonly postscriptName: string;
  readonly weight: number;
  readonly italic: boolean;
  /** 0 unless the face is condensed or expanded. */
  readonly widthDeviation: number;
  readonly outlines: 'truetype' | 'cff';
  /** Whether it has glyphs in colour, whose plain outlines may be empty. */
  readonly hasColour: boolean;
  readonly axes: Readonly<Record<string, hb.AxisInfo>>;
}

export const fingerprintOf = (bytes: Uint8Array): string => createHash('sha1').update(bytes).digest('hex').slice(0, 12);

/** Gives a function that opens the faces of a plain OpenType file, and throws the reason if one cannot be printed. */
export function faceReader(bytes: Uint8Array): (index: number) => Face {
  const blob = new hb.Blob(bytes);
  const fingerprint = fingerprintOf(bytes);
  return (index) => {
    const handle = new hb.Face(blob, index);
    const has = (table: string) => handle.referenceTable(table) !== undefined;
    const lacking = ['cmap', 'head', 'hhea', 'hmtx', 'maxp'].find((table) => !has(table));
    if (lacking) throw new Error(`it has no ${lacking} table`);
    if (!['glyf', 'CFF ', 'CFF2'].some(has)) throw new Error('it has no outlines, only pictures');
    const family = nameOf(handle, NAME_IDS.typographicFamily) || nameOf(handle, NAME_IDS.family);
    if (!family) throw new Error('it has no family name');
    return {
      bytes,
      index,
      fingerprint,
      handle,
      family,
      menuFamily: nameOf(handle, NAME_IDS.family) || family,
      postscriptName: (nameOf(handle, NAME_IDS.postscript) || family).replace(/[^\w.+-]/g, '') || 'Font',
      outlines: has('glyf') ? 'truetype' : 'cff',
      hasColour: ['COLR', 'SVG ', 'CBDT', 'sbix'].some(has),
      axes: handle.getAxisInfos(),
      ...styleOf(handle),
    };
  };
}

function nameOf(face: hb.Face, id: number): string {
  const names = face.listNames().filter(({ nameId }) => nameId === id);
  const name = names.find(({ language }) => /^en\b/.test(language)) ?? names[0];
  return name ? face.getName(id, name.language).trim() : '';
}

function styleOf(face: hb.Face): Pick<Face, 'weight' | 'italic' | 'widthDeviation'> {
  const field = (tag: string, offset: number) => {
    const table = face.referenceTable(tag);
    return ((table?.[offset] ?? 0) << 8) | (table?.[offset + 1] ?? 0);
  };
  const macStyle = field('head', 44);
  const weightClass = field('OS/2', 4) || (macStyle & 1 ? 700 : 400);
  return {
    // Some old fonts count their weights from 1 to 9.
    weight: weightClass < 10 ? weightClass * 100 : weightClass,
    italic: (field('OS/2', 62) & ITALIC_OR_OBLIQUE) !== 0 || (macStyle & 2) !== 0,
    widthDeviation: Math.abs((field('OS/2', 6) || NORMAL_WIDTH_CLASS) - NORMAL_WIDTH_CLASS),
  };
}
