import { remember } from '../../base/cache.ts';
import { faceReader } from './face.ts';
import { OpenTypeFont } from './open-type-font.ts';
import { readShipped } from './shipped.ts';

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

const SEMIBOLD = 600;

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
