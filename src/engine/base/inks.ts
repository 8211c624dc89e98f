/** Cyan, magenta, yellow and black, each from 0 to 1. */
export type Inks = readonly [number, number, number, number];

/** In sRGB, every overprint of solid inks under TR 003. The bits of the index are the inks, from cyan up. */
const OVERPRINTS = [
  0xffffff, 0x00abeb, 0xe91a86, 0x3c3e91, 0xfff200, 0x00a356, 0xe7272d, 0x414142, 0x313131, 0x092832, 0x311620,
  0x1d1524, 0x2e2e1a, 0x0b291e, 0x301a18, 0x1a1b1a,
];

/** About how inks look on paper, in sRGB: each overprint by the share of the paper that its dots cover. */
export function lookOf(inks: Inks): [number, number, number] {
  const channel = (shift: number) =>
    OVERPRINTS.reduce((total, overprint, index) => {
      const share = inks.reduce((part, ink, bit) => part * ((index >> bit) & 1 ? ink : 1 - ink), 1);
      return total + share * ((overprint >> shift) & 0xff);
    }, 0);
  return [channel(16), channel(8), channel(0)];
}

/** Reads `cmyk(60 40 40 100)` in percent, or CSS's `device-cmyk(0.6 40% 0.4 1)`. Either may end in `/ alpha`. */
export function parseInks(text: string): { inks: Inks; alpha: number } | undefined {
  const [, isCss, inside = ''] = /^(device-)?cmyk\(([^)]*)\)$/.exec(text) ?? [];
  const parts = inside.trim().split(/[\s,/]+/);
  if (parts.length > 5 || !parts.every((part) => /^\d*\.?\d+%?$/.test(part))) return undefined;
  const shares = parts.map(
    (part, index) => Number.parseFloat(part) / (part.endsWith('%') || (!isCss && index < 4) ? 100 : 1),
  );
  const [cyan = 0, magenta = 0, yellow = 0, black, alpha = 1] = shares;
  return black === undefined || shares.some((share) => share > 1)
    ? undefined
    : { inks: [cyan, magenta, yellow, black], alpha };
}
