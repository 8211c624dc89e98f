import { remember } from '../../base/collections.ts';
import type { Host } from '../../base/host.ts';
import { SEMIBOLD } from '../model.ts';
import { faceReader, OpenTypeFont } from './open-type.ts';

export const DEFAULT_FAMILY = 'Alegreya';

export interface BundledFace {
  readonly file: string;
  readonly byteLength: number;
  readonly family: string;
  readonly weight: number;
  readonly italic: boolean;
  /** The script that it is bundled for. */
  readonly script: string;
}

function facesOf(name: string, script: string, styles: Record<string, [weight: number, byteLength: number]>) {
  return Object.entries(styles).map(
    ([style, [weight, byteLength]]): BundledFace => ({
      file: `${name.replaceAll(' ', '')}-${style}.ttf`,
      byteLength,
      family: name,
      weight,
      italic: style.endsWith('Italic'),
      script,
    }),
  );
}

/** The text faces, in order of choice. They are listed so that only those in use are opened. A test checks the list. */
export const BUNDLED_FACES: readonly BundledFace[] = [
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

const readBundled = (host: Host, file: string) => host.files.read(host.bundled(`fonts/${file}`));

// Every host has the same files, so each is parsed once a process.
const opened = new Map<string, OpenTypeFont>();

export const bundledFont = (host: Host, file: string): OpenTypeFont =>
  remember(opened, file, () => new OpenTypeFont(faceReader(host, readBundled(host, file))(0)));

/** Whether a deck's font file is only a copy of a bundled one. */
export const isBundled = (host: Host, bytes: Uint8Array): boolean =>
  BUNDLED_FACES.some(
    ({ file, byteLength }) =>
      byteLength === bytes.length && host.hash([readBundled(host, file)]) === host.hash([bytes]),
  );

// Signs are suits, arrows, emoji and rare letters. A deck cannot name these fonts: they are the last fallback.
const EMOJI = 'NotoEmoji';
const SYMBOLS = ['NotoSansSymbols2', 'NotoSansSymbols', 'NotoSansMath', 'NotoSerif'];
const WITHOUT_BOLD = ['NotoSansSymbols2', 'NotoSansMath'];

/** The cap height, in ems, of the Noto letters that the signs were drawn to match. */
export const SIGN_CAP_HEIGHT = 0.714;

/** Phones add U+FE0F to a suit, an arrow or a tick, which should still match those that are typed without it. */
const LOOKS_LIKE_EMOJI = /\p{Emoji_Presentation}|[\u200d\u20e3]|❤\ufe0f|(?![♠♣♥♦❤♟♀♂➡⬅⬆⬇✔✖☑])\p{Emoji}(?!\ufe0e)/u;

/** The fonts to try for a sign, each opened when it is reached. */
export function* signFonts(host: Host, sign: string, weight: number): Generator<OpenTypeFont> {
  for (const family of LOOKS_LIKE_EMOJI.test(sign) ? [EMOJI, ...SYMBOLS] : [...SYMBOLS, EMOJI]) {
    const isBold = weight >= SEMIBOLD && !WITHOUT_BOLD.includes(family);
    yield bundledFont(host, `${family}-${isBold ? 'Bold' : 'Regular'}.ttf`);
  }
}
