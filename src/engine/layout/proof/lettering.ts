import type { Mm } from '../../base/geometry.ts';
import { group, moved, type SceneNode } from '../../scene/nodes.ts';
import type { FontLibrary } from '../../text/fonts/library.ts';
import type { Align, TextLayout, TextLine } from '../../text/model.ts';
import { Typesetter } from '../../text/typesetter.ts';
import { type Block, stroked } from './blocks.ts';
import { SIZES, VOICES, type Voice } from './style.ts';

/** Words in which nothing is markup. */
export type Words = string | readonly (readonly [text: string, voice?: Voice])[];

export interface Setting {
  readonly size?: Mm;
  readonly align?: Align;
  /** The words are the deck's, and run in their own direction. The proof's own run left to right. */
  readonly isData?: boolean;
}

interface SetLine extends Block {
  readonly width: Mm;
}

type Stretch = { readonly text: string; readonly voice: Voice };

const RIGHT_TO_LEFT = '[\\p{sc=Arab}\\p{sc=Hebr}\\p{sc=Syrc}\\p{sc=Thaa}\\p{sc=Nkoo}\\p{sc=Adlm}]';
const HAS_RIGHT_TO_LEFT = new RegExp(RIGHT_TO_LEFT, 'u');
const STARTS_RIGHT_TO_LEFT = new RegExp(`^\\P{L}*${RIGHT_TO_LEFT}`, 'u');
const TALL_SCRIPT = /[\p{sc=Arab}\p{sc=Deva}\p{sc=Thai}]/u;
/** Its letters look smaller than Latin ones of the same size. */
const SMALL_SCRIPT = /\p{sc=Arab}/u;
const LETTER = /\P{M}\p{M}*/gu;
const LONGEST_LINE = 200;

/** Keeps a name in another direction from reordering the English around it. */
export const isolated = (text: string): string => (HAS_RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

const stretchesOf = (words: Words): Stretch[] =>
  typeof words === 'string'
    ? [{ text: words, voice: VOICES.plain }]
    : words.map(([text, voice = VOICES.plain]) => ({ text, voice }));

const rewritten = (stretches: readonly Stretch[], change: (text: string, voice: Voice) => string): Stretch[] =>
  stretches.map(({ text, voice }) => ({ text: change(text, voice), voice }));

const breakable = (word: string) => word.replace(LETTER, '$&\u200b');

const codeOf = (character: string) => `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]`;

/** Sets any text in any width, and loses none of it. */
export class Lettering {
  private readonly english: Typesetter;
  private readonly own: Typesetter;
  private readonly rightToLeft: Typesetter;

  constructor(fonts: FontLibrary, language: string) {
    this.english = new Typesetter(fonts, { language: 'en' });
    this.own = new Typesetter(fonts, { language });
    this.rightToLeft = this.own.rightToLeft ? this.own : new Typesetter(fonts, { language: 'ar' });
  }

  lines(words: Words, width: Mm, setting: Setting = {}): SetLine[] {
    let stretches = stretchesOf(words);
    const typesetter = this.typesetterFor(stretches, setting);
    const set = (some: readonly Stretch[], room?: Mm) => layOut(typesetter, some, room, setting);
    let layout = set(stretches, width);
    const again = (change: (text: string, voice: Voice) => string) => {
      stretches = rewritten(stretches, change);
      layout = set(stretches, width);
    };
    const missing = new Set(layout.missing.map(({ character }) => character));
    if (missing.size > 0)
      again((text) => Array.from(text, (each) => (missing.has(each) ? codeOf(each) : each)).join(''));
    const sticksOut = () => layout.width > width + 0.01;
    if (sticksOut())
      again((text, voice) =>
        text.replace(/[^ \n]+/g, (word) => (set([{ text: word, voice }]).width > width ? breakable(word) : word)),
      );
    // A word can be made of several stretches, each of which would fit.
    if (sticksOut()) again(breakable);
    return layout.lines.map(blockOf);
  }

  /** One line, which ends in an ellipsis if the words are too many. For what is told in full elsewhere. */
  line(text: string, voice: Voice, width: Mm, setting?: Setting): SetLine {
    const letters = text.replace(/\s+/g, ' ').match(LETTER) ?? [];
    for (let length = Math.min(letters.length, LONGEST_LINE); ; length = Math.floor(length * 0.9)) {
      const shown = letters.slice(0, length).join('') + (length < letters.length ? '…' : '');
      const [first = { height: 0, width: 0 }, second] = this.lines([[shown, voice]], width, setting);
      if (!second || length === 0) return first;
    }
  }

  private typesetterFor(stretches: readonly Stretch[], { isData }: Setting): Typesetter {
    if (!isData) return this.english;
    const text = stretches.map((each) => each.text).join('');
    if (this.own.rightToLeft) return HAS_RIGHT_TO_LEFT.test(text) ? this.own : this.english;
    return STARTS_RIGHT_TO_LEFT.test(text) ? this.rightToLeft : this.own;
  }
}

function layOut(
  typesetter: Typesetter,
  stretches: readonly Stretch[],
  width: Mm | undefined,
  { size: usual = SIZES.text, align = 'start', isData }: Setting,
): TextLayout<Voice> {
  const spans = stretches.flatMap(({ text, voice }) => (text ? { text, style: voice.style, tag: voice } : []));
  const size = isData && spans.some(({ text }) => SMALL_SCRIPT.test(text)) ? usual * 1.15 : usual;
  const lineHeight = spans.some(({ text }) => TALL_SCRIPT.test(text)) ? 1.65 : 1.3;
  return typesetter.layout(spans, { size, width, align, lineHeight, paragraphGap: 0, hyphenate: false });
}

function blockOf({ items, top, height, width }: TextLine<Voice>): SetLine {
  const nodes = items.flatMap((item): SceneNode[] => {
    if (item.kind !== 'run') return [];
    const { run, tag } = item;
    const text: SceneNode = { kind: 'text', runs: [run], fill: tag.colour };
    const y = run.y + run.size * (tag.line === 'under' ? 0.2 : -0.29);
    return tag.line ? [text, stroked([run.x, y, run.x + run.width, y], tag.colour, 0.2)] : [text];
  });
  return { height, width, node: moved(group(nodes), 0, -top) };
}
