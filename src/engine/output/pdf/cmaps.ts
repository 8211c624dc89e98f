// In both kinds of map, the entry at index 0 is for code 1.

/** A CMap may list this many codes in one section. */
const SECTION_LENGTH = 100;

const hex = (value: number) => value.toString(16).padStart(4, '0');

export const utf16Hex = (text: string): string => Buffer.from(text, 'utf16le').swap16().toString('hex');

/** From codes to the characters that they stand for. */
export function unicodeMap(texts: readonly string[]): Uint8Array {
  const targets = texts.map((text) => `<${utf16Hex(text)}>`);
  return cmap({ name: 'Adobe-Identity-UCS', ordering: 'UCS', type: 2, section: 'bfchar' }, targets);
}

/** From codes to the numbers by which a font knows its glyphs. */
export function cidMap(name: string, cids: readonly number[]): Uint8Array {
  return cmap({ name, ordering: 'Identity', type: 1, section: 'cidchar' }, cids.map(String));
}

interface Heading {
  readonly name: string;
  readonly ordering: string;
  readonly type: number;
  readonly section: string;
}

function cmap({ name, ordering, type, section }: Heading, targets: readonly string[]): Uint8Array {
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
  return Buffer.from(lines.join('\n'), 'latin1');
}
