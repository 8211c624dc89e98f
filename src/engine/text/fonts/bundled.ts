import { readFileSync } from 'node:fs';
import { remember } from '../../base/collections.ts';
import { shippedPath } from '../../base/installation.ts';
import { faceReader, OpenTypeFont } from './open-type.ts';
import { SEMIBOLD } from '../model.ts';

export const DEFAULT_FAMILY = 'Alegreya';

export interface ShippedFace {
  readonly file: string;
  readonly byteLength: number;
  readonly family: string;
  readonly weight: number;
  readonly italic: boolean;
  /** The script that it is shipped for. */
  readonly script: string;
}

function facesOf(name: string, script: string, styles: Record<string, [weight: number, byteLength: number]>) {
  return Object.entries(styles).map(
    ([style, [weight, byteLength]]): ShippedFace => ({
      file: `${name.replaceAll(' ', '')}-${style}.ttf`,
      byteLength,
      family: name,
      weight,
      italic: style.endsWith('Italic'),
      script,
    }),
  );
}

/** The families in fonts/, in order of choice, so that a file is opened only when it is used. A test keeps this true. */
export const SHIPPED_FACES: readonly ShippedFace[] = [
  ...facesOf(DEFAULT_FAMILY, 'Latn', {
    Regular: [400, 255968],
    Italic: [400, 254692],
    Bold: [700, 258648],
    BoldItalic: [700, 257176],
  }),
  ...facesOf('Amiri', 'Arab', { Regular: [400, 421196], Bold: [700, 403996] }),
  ...facesOf('Frank Ruhl Libre', 'Hebr', { Regular: [400, 70828], Bold: [700, 70904] }),
  ...facesOf('Noto Sans Devanagari', 'Deva', { Regular: [400, 217048], Bold: [700, 217620] }),
  ...facesOf('Noto Sans Thai', 'Thai', { Regular: [400, 47484], Bold: [700, 47480] }),
  ...facesOf('Grenze Gotisch', 'Latn', { Regular: [400, 95192], SemiBold: [600, 95496] }),
];

export const readShipped = ({ file }: Pick<ShippedFace, 'file'>): Uint8Array =>
  readFileSync(shippedPath('fonts', file));

export const isShipped = (bytes: Uint8Array): boolean =>
  SHIPPED_FACES.some((face) => face.byteLength === bytes.length && Buffer.compare(readShipped(face), bytes) === 0);

// Suits, arrows, emoji and rare letters. These fonts are no family of a deck, so they supply only what no other has.

interface SignFamily {
  readonly regular: string;
  readonly bold?: string;
}

const EMOJI: SignFamily = { regular: 'NotoEmoji-Regular.ttf', bold: 'NotoEmoji-Bold.ttf' };

const SYMBOLS: readonly SignFamily[] = [
  { regular: 'NotoSansSymbols2-Regular.ttf' },
  { regular: 'NotoSansSymbols-Regular.ttf', bold: 'NotoSansSymbols-Bold.ttf' },
  { regular: 'NotoSansMath-Regular.ttf' },
  { regular: 'NotoSerif-Regular.ttf', bold: 'NotoSerif-Bold.ttf' },
];

export const SIGN_FILES = [...SYMBOLS, EMOJI].flatMap((family): string[] => Object.values(family));

/** Of the Noto letters beside which the signs were drawn, in ems. */
export const SIGN_CAP_HEIGHT = 0.714;

/** Phones add U+FE0F to a suit, an arrow or a tick, which should still match those that are typed without it. */
const LOOKS_LIKE_EMOJI = /\p{Emoji_Presentation}|[\u200d\u20e3]|❤\ufe0f|(?![♠♣♥♦❤♟♀♂➡⬅⬆⬇✔✖☑])\p{Emoji}(?!\ufe0e)/u;

const opened = new Map<string, OpenTypeFont>();

/** The fonts to try for a sign, each opened when it is reached. */
export function* signFonts(sign: string, weight: number): Generator<OpenTypeFont> {
  for (const { regular, bold = regular } of LOOKS_LIKE_EMOJI.test(sign) ? [EMOJI, ...SYMBOLS] : [...SYMBOLS, EMOJI]) {
    const file = weight >= SEMIBOLD ? bold : regular;
    yield remember(opened, file, () => new OpenTypeFont(faceReader(readShipped({ file }))(0)));
  }
}
