import { sum } from '../../base/collections.ts';
import { type Colour, rgb } from '../../base/colour.ts';
import type { Mm } from '../../base/geometry.ts';
import { fromPoints } from '../../base/length.ts';
import { polyline, rectangle } from '../../base/path.ts';
import { group, moved, type SceneNode, solidStroke } from '../../scene/nodes.ts';
import type { FontLibrary } from '../../text/fonts/library.ts';
import { type Align, PLAIN_STYLE, type TextLayout, type TextLine, type TextStyle } from '../../text/model.ts';
import { Typesetter } from '../../text/typesetter.ts';

export const COLOURS = {
  ink: rgb(25, 25, 25),
  grey: rgb(100, 100, 100),
  rule: rgb(200, 200, 200),
  blue: rgb(31, 82, 135),
  red: rgb(176, 32, 32),
  amber: rgb(150, 92, 0),
  green: rgb(22, 110, 58),
};

/** How a stretch of words looks. */
export interface WordStyle {
  readonly style: TextStyle;
  readonly colour: Colour;
  /** Tells a change without colour. */
  readonly line?: 'through' | 'under';
}

const wordStyle = (colour: Colour, style?: Partial<TextStyle>, line?: WordStyle['line']): WordStyle => ({
  colour,
  style: { ...PLAIN_STYLE, ...style },
  line,
});

const BOLD = { weight: 700 };

export const STYLES = {
  plain: wordStyle(COLOURS.ink),
  strong: wordStyle(COLOURS.ink, BOLD),
  quiet: wordStyle(COLOURS.grey),
  aside: wordStyle(COLOURS.grey, { italic: true }),
  heading: wordStyle(COLOURS.blue, { ...BOLD, transform: 'uppercase', letterSpacing: 0.06 }),
  error: wordStyle(COLOURS.red, BOLD),
  warning: wordStyle(COLOURS.amber, BOLD),
  good: wordStyle(COLOURS.green, BOLD),
  removed: wordStyle(COLOURS.red, {}, 'through'),
  added: wordStyle(COLOURS.green, {}, 'under'),
};

export const SIZES = {
  small: fromPoints(7.5),
  text: fromPoints(9),
  heading: fromPoints(14),
  figure: fromPoints(20),
  title: fromPoints(26),
};

/** Between columns. */
export const COLUMN_GAP: Mm = 6;
const HAIRLINE: Mm = 0.15;

const LABEL_GAP: Mm = 2;
const WIDEST_LABEL: Mm = 24;
const CHOICE_WIDTH: Mm = 18.5;

/** A column of text that is being written, before it is cut into pages. */
export class ProofGalley {
  readonly blocks: Block[] = [];

  constructor(
    readonly typesetter: ProofTypesetter,
    readonly width: Mm,
    private readonly labelWidth = Math.min(WIDEST_LABEL, width * 0.28),
  ) {}

  add(blocks: readonly Block[]): void {
    for (const block of blocks) this.blocks.push(block);
  }

  space(height: Mm): void {
    if (this.blocks.length > 0) this.add([gap(height)]);
  }

  heading(text: string): void {
    this.space(3);
    const lines = this.typesetter.lines([[text, STYLES.heading]], this.width, { size: SIZES.small });
    this.add(kept([...lines, gap(0.3), rule(this.width), gap(0.9)]));
  }

  text(words: StyledText, setting?: LineOptions): void {
    this.add(this.typesetter.lines(words, this.width, setting));
  }

  row(label: string, words: StyledText, setting?: LineOptions): void {
    const { typesetter, labelWidth, width } = this;
    const labels = typesetter.lines([[label, STYLES.quiet]], labelWidth - LABEL_GAP);
    const values = typesetter.lines(words, width - labelWidth, setting);
    this.add([...abreast({ x: 0, blocks: labels }, { x: labelWidth, blocks: values }), gap(0.4)]);
  }

  /** Paragraphs beside one box to tick. */
  task(...paragraphs: readonly StyledText[]): void {
    const x = TICK_BOX + LABEL_GAP;
    const blocks = paragraphs.flatMap((words) => this.typesetter.lines(words, this.width - x));
    const lines = abreast({ x: 0, blocks: [tickBox] }, { x, blocks });
    this.add([...kept(lines.slice(0, paragraphs.length - 1)), ...lines.slice(paragraphs.length - 1), gap(0.8)]);
  }

  /** A label, and boxes to tick, as many to a line as fit. */
  choices(label: string, choices: readonly string[]): void {
    const { typesetter, labelWidth, width } = this;
    let columns: Column[] = [{ x: 0, blocks: typesetter.lines([[label, STYLES.quiet]], labelWidth) }];
    let x = labelWidth;
    const endLine = () => {
      this.add(kept([gap(0.6), ...abreast(...columns)]));
      [columns, x] = [[], labelWidth];
    };
    for (const choice of choices) {
      const words = typesetter.line(choice, STYLES.plain, CHOICE_WIDTH);
      const indent = TICK_BOX + 1.2;
      if (x + indent + words.width > width) endLine();
      columns.push({ x, blocks: [tickBox] }, { x: x + indent, blocks: [words] });
      x += CHOICE_WIDTH;
    }
    endLine();
  }
}

/** What a page break never cuts, such as a line of text or a picture. */
export interface Block {
  readonly height: Mm;
  /** From 0, 0. Without one, it is a gap. */
  readonly node?: SceneNode;
  readonly keepsWithNext?: boolean;
}

export interface Column {
  readonly x: Mm;
  readonly blocks: readonly Block[];
}

export const gap = (height: Mm): Block => ({ height });

export const heightOf = (blocks: readonly Block[]): Mm => sum(blocks.map(({ height }) => height));

export const kept = (blocks: readonly Block[]): Block[] => blocks.map((block) => ({ ...block, keepsWithNext: true }));

export const stroked = (points: readonly number[], colour: Colour, width = HAIRLINE): SceneNode => ({
  kind: 'shape',
  path: polyline(points),
  stroke: solidStroke(width, colour),
});

export const rule = (width: Mm, colour = COLOURS.rule, weight = HAIRLINE): Block => ({
  height: weight,
  node: stroked([0, 0, width, 0], colour, weight),
});

const TICK_BOX: Mm = 3;

const tickBox: Block = {
  height: TICK_BOX,
  node: {
    kind: 'shape',
    path: rectangle({ x: 0, y: 0, width: TICK_BOX, height: TICK_BOX }, 0.3),
    stroke: solidStroke(0.2, COLOURS.grey),
  },
};

/** One under another, as one block. */
export function stacked(blocks: readonly Block[]): Block & { readonly node: SceneNode } {
  let y = 0;
  const nodes = blocks.flatMap(({ node, height }) => {
    y += height;
    return node ? moved(node, 0, y - height) : [];
  });
  return { height: y, node: group(nodes) };
}

/** Columns side by side, line for line, so that a page can end between any two lines. */
export function abreast(...columns: readonly Column[]): Block[] {
  const length = Math.max(0, ...columns.map(({ blocks }) => blocks.length));
  return Array.from({ length }, (_, index) => {
    const height = Math.max(...columns.map(({ blocks }) => blocks[index]?.height ?? 0));
    const nodes = columns.flatMap(({ x, blocks }) => {
      const block = blocks[index];
      return block?.node ? moved(block.node, x, (height - block.height) / 2) : [];
    });
    return { height, node: group(nodes) };
  });
}

/** Words in which nothing is markup. */
export type StyledText = string | readonly (readonly [text: string, voice?: WordStyle])[];

interface LineOptions {
  readonly size?: Mm;
  readonly align?: Align;
  /** The words are the deck's, and run in their own direction. The proof's own run left to right. */
  readonly isData?: boolean;
}

interface SetLine extends Block {
  readonly width: Mm;
}

type Segment = { readonly text: string; readonly voice: WordStyle };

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

const segmentsOf = (words: StyledText): Segment[] =>
  typeof words === 'string'
    ? [{ text: words, voice: STYLES.plain }]
    : words.map(([text, voice = STYLES.plain]) => ({ text, voice }));

const rewritten = (stretches: readonly Segment[], change: (text: string, voice: WordStyle) => string): Segment[] =>
  stretches.map(({ text, voice }) => ({ text: change(text, voice), voice }));

const breakable = (word: string) => word.replace(LETTER, '$&\u200b');

const codeOf = (character: string) => `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}]`;

/** Sets any text in any width, and loses none of it. */
export class ProofTypesetter {
  private readonly english: Typesetter;
  private readonly own: Typesetter;
  private readonly rightToLeft: Typesetter;

  constructor(fonts: FontLibrary, language: string) {
    this.english = new Typesetter(fonts, { language: 'en' });
    this.own = new Typesetter(fonts, { language });
    this.rightToLeft = this.own.rightToLeft ? this.own : new Typesetter(fonts, { language: 'ar' });
  }

  lines(words: StyledText, width: Mm, setting: LineOptions = {}): SetLine[] {
    let stretches = segmentsOf(words);
    const typesetter = this.typesetterFor(stretches, setting);
    const set = (some: readonly Segment[], room?: Mm) => layOut(typesetter, some, room, setting);
    let layout = set(stretches, width);
    const again = (change: (text: string, voice: WordStyle) => string) => {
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
  line(text: string, voice: WordStyle, width: Mm, setting?: LineOptions): SetLine {
    const letters = text.replace(/\s+/g, ' ').match(LETTER) ?? [];
    for (let length = Math.min(letters.length, LONGEST_LINE); ; length = Math.floor(length * 0.9)) {
      const shown = letters.slice(0, length).join('') + (length < letters.length ? '…' : '');
      const [first = { height: 0, width: 0 }, second] = this.lines([[shown, voice]], width, setting);
      if (!second || length === 0) return first;
    }
  }

  private typesetterFor(stretches: readonly Segment[], { isData }: LineOptions): Typesetter {
    if (!isData) return this.english;
    const text = stretches.map((each) => each.text).join('');
    if (this.own.rightToLeft) return HAS_RIGHT_TO_LEFT.test(text) ? this.own : this.english;
    return STARTS_RIGHT_TO_LEFT.test(text) ? this.rightToLeft : this.own;
  }
}

function layOut(
  typesetter: Typesetter,
  stretches: readonly Segment[],
  width: Mm | undefined,
  { size: usual = SIZES.text, align = 'start', isData }: LineOptions,
): TextLayout<WordStyle> {
  const spans = stretches.flatMap(({ text, voice }) => (text ? { text, style: voice.style, tag: voice } : []));
  const size = isData && spans.some(({ text }) => SMALL_SCRIPT.test(text)) ? usual * 1.15 : usual;
  const lineHeight = spans.some(({ text }) => TALL_SCRIPT.test(text)) ? 1.65 : 1.3;
  return typesetter.layout(spans, { size, width, align, lineHeight, paragraphGap: 0, hyphenate: false });
}

function blockOf({ items, top, height, width }: TextLine<WordStyle>): SetLine {
  const nodes = items.flatMap((item): SceneNode[] => {
    if (item.kind !== 'run') return [];
    const { run, tag } = item;
    const text: SceneNode = { kind: 'text', runs: [run], fill: tag.colour };
    const y = run.y + run.size * (tag.line === 'under' ? 0.2 : -0.29);
    return tag.line ? [text, stroked([run.x, y, run.x + run.width, y], tag.colour, 0.2)] : [text];
  });
  return { height, width, node: moved(group(nodes), 0, -top) };
}
