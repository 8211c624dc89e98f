// The proof's type styles, its typesetter and its galley.
import { RecentMap, remember } from '../../base/collections.ts';
import { type Colour, rgb } from '../../base/colour.ts';
import { fromPoints, type Mm, polyline, rectangle } from '../../base/geometry.ts';
import { group, moved, type SceneNode, solidStroke, stroked } from '../../scene/nodes.ts';
import { codePointOf } from '../../text/font-problems.ts';
import type { FontLibrary } from '../../text/fonts/library.ts';
import { type Align, PLAIN_STYLE, type TextLayout, type TextLine, type TextStyle } from '../../text/model.ts';
import { Typesetter } from '../../text/typesetter.ts';
import { type Flow, Galley, gap, heightOf, type Slice, sliceOf } from '../paginate.ts';

export const COLOURS = {
  ink: rgb(25, 25, 25),
  grey: rgb(100, 100, 100),
  rule: rgb(200, 200, 200),
  blue: rgb(31, 82, 135),
  red: rgb(176, 32, 32),
  amber: rgb(150, 92, 0),
  green: rgb(22, 110, 58),
};

export interface WordStyle {
  readonly font: TextStyle;
  readonly colour: Colour;
  /** A line shows a change even on a printer without colour. */
  readonly line?: 'through' | 'under';
}

function wordStyle(colour: Colour, font?: Partial<TextStyle>, line?: WordStyle['line']): WordStyle {
  return { colour, font: { ...PLAIN_STYLE, ...font }, line };
}

const BOLD = { weight: 700 };

export const STYLES = {
  plain: wordStyle(COLOURS.ink),
  strong: wordStyle(COLOURS.ink, BOLD),
  quiet: wordStyle(COLOURS.grey),
  aside: wordStyle(COLOURS.grey, { italic: true }),
  heading: wordStyle(COLOURS.blue, { ...BOLD, transform: 'uppercase', letterSpacing: 0.06 }),
  title: wordStyle(COLOURS.blue, BOLD),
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

export const SMALL = { size: SIZES.small };
export const COLUMN_GAP: Mm = 6;
const HAIRLINE: Mm = 0.15;

/** Plain text, or pieces of it with their styles. Nothing in it is markup. */
export type StyledText = string | readonly (readonly [text: string, style?: WordStyle])[];

interface LineOptions {
  readonly size?: Mm;
  readonly align?: Align;
  /** The deck's own text runs in its own direction. The proof's English always runs left to right. */
  readonly isData?: boolean;
}

interface SetLine extends Slice {
  readonly width: Mm;
}

type Segment = { readonly text: string; readonly style: WordStyle };

const RIGHT_TO_LEFT = '[\\p{sc=Arab}\\p{sc=Hebr}\\p{sc=Syrc}\\p{sc=Thaa}\\p{sc=Nkoo}\\p{sc=Adlm}]';
const HAS_RIGHT_TO_LEFT = new RegExp(RIGHT_TO_LEFT, 'u');
const STARTS_RIGHT_TO_LEFT = new RegExp(`^\\P{L}*${RIGHT_TO_LEFT}`, 'u');
const TALL_SCRIPT = /[\p{sc=Arab}\p{sc=Deva}\p{sc=Thai}]/u;
/** Arabic letters look smaller than Latin ones of the same size. */
const SMALL_SCRIPT = /\p{sc=Arab}/u;
const LETTER = /\P{M}\p{M}*/gu;
const LONGEST_LINE = 200;
const LONGEST_LABEL = 24;
const KEPT_LABELS = 200;

/** Keeps a name in another direction from reordering the English around it. */
export const isolated = (text: string): string => (HAS_RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

const segmentsOf = (words: StyledText): Segment[] =>
  typeof words === 'string'
    ? [{ text: words, style: STYLES.plain }]
    : words.map(([text, style = STYLES.plain]) => ({ text, style }));

const breakable = (word: string) => word.replace(LETTER, '$&\u200b');

/** Sets any text in any width and loses none of it: long words are broken, and missing glyphs show as codes. */
export class ProofTypesetter {
  private readonly english: Typesetter;
  private readonly own: Typesetter;
  private readonly rightToLeft: Typesetter;
  private readonly labels = new Map<WordStyle, RecentMap<string, readonly SetLine[]>>();

  /** `size` is that of text which asks for none. */
  constructor(
    fonts: FontLibrary,
    language: string,
    private readonly size = SIZES.text,
  ) {
    this.english = new Typesetter(fonts, { language: 'en' });
    this.own = this.english.orOneFor(fonts, { language });
    this.rightToLeft = this.own.rightToLeft ? this.own : new Typesetter(fonts, { language: 'ar' });
  }

  lines(words: StyledText, width: Mm, options: LineOptions = {}): readonly SetLine[] {
    const segments = segmentsOf(words);
    const [only] = segments;
    if (!only || segments.length > 1 || only.text.length > LONGEST_LABEL) return this.setAnew(segments, width, options);
    // Every card has the same headings and labels, which are two in three of its lines.
    const known = remember(this.labels, only.style, () => new RecentMap<string, readonly SetLine[]>(KEPT_LABELS));
    const key = `${only.text}\n${width} ${options.size} ${options.align} ${options.isData}`;
    return remember(known, key, () => this.setAnew(segments, width, options));
  }

  private setAnew(given: readonly Segment[], width: Mm, options: LineOptions): SetLine[] {
    let segments = given;
    const typesetter = this.typesetterFor(segments, options);
    const set = (some: readonly Segment[], room?: Mm) =>
      layOut(typesetter, some, room, options.size ?? this.size, options);
    let layout = set(segments, width);
    const rewrite = (change: (text: string, style: WordStyle) => string) => {
      segments = segments.map(({ text, style }) => ({ text: change(text, style), style }));
      layout = set(segments, width);
    };
    if (layout.missing.length > 0) {
      const missing = new Set(layout.missing.map(({ character }) => character));
      rewrite((text) => Array.from(text, (each) => (missing.has(each) ? `[${codePointOf(each)}]` : each)).join(''));
    }
    const sticksOut = () => layout.width > width + 0.01;
    if (sticksOut())
      rewrite((text, style) =>
        text.replace(/[^ \n]+/g, (word) => (set([{ text: word, style }]).width > width ? breakable(word) : word)),
      );
    // A word can be made of several segments, each of which would fit.
    if (sticksOut()) rewrite(breakable);
    return layout.lines.map(lineSlice);
  }

  /** Sets one line, cut short with an ellipsis if it must be. Use it only for text that is printed in full elsewhere. */
  line(text: string, style: WordStyle, width: Mm, options?: LineOptions): SetLine {
    const letters = text.replace(/\s+/g, ' ').match(LETTER) ?? [];
    for (let length = Math.min(letters.length, LONGEST_LINE); ; length = Math.floor(length * 0.9)) {
      const shown = letters.slice(0, length).join('') + (length < letters.length ? '…' : '');
      const [first = { height: 0, width: 0 }, second] = this.lines([[shown, style]], width, options);
      if (!second || length === 0) return first;
    }
  }

  private typesetterFor(segments: readonly Segment[], { isData }: LineOptions): Typesetter {
    if (!isData) return this.english;
    const text = segments.map((each) => each.text).join('');
    if (this.own.rightToLeft) return HAS_RIGHT_TO_LEFT.test(text) ? this.own : this.english;
    return STARTS_RIGHT_TO_LEFT.test(text) ? this.rightToLeft : this.own;
  }
}

function layOut(
  typesetter: Typesetter,
  segments: readonly Segment[],
  width: Mm | undefined,
  usual: Mm,
  { align = 'start', isData }: LineOptions,
): TextLayout<WordStyle> {
  const spans = segments.filter(({ text }) => text).map(({ text, style }) => ({ text, style: style.font, tag: style }));
  const size = isData && spans.some(({ text }) => SMALL_SCRIPT.test(text)) ? usual * 1.15 : usual;
  const lineHeight = spans.some(({ text }) => TALL_SCRIPT.test(text)) ? 1.65 : 1.3;
  return typesetter.layout(spans, { size, width, align, lineHeight, paragraphGap: 0, hyphenate: false });
}

function lineSlice({ items, top, height, width }: TextLine<WordStyle>): SetLine {
  const nodes: SceneNode[] = [];
  for (const item of items) {
    if (item.kind !== 'run') continue;
    const { run, tag } = item;
    nodes.push({ kind: 'text', runs: [run], fill: tag.colour });
    const y = run.y + run.size * (tag.line === 'under' ? 0.2 : -0.29);
    if (tag.line) nodes.push(lineThrough([run.x, y, run.x + run.width, y], tag.colour, 0.2));
  }
  const drawn = { nodes: [moved(group(nodes), 0, -top)] };
  return { height, width, draw: () => drawn };
}

export const lineThrough = (points: readonly number[], colour: Colour, width = HAIRLINE) =>
  stroked(polyline(points), solidStroke(width, colour));

export const rule = (width: Mm, colour = COLOURS.rule, weight = HAIRLINE): Slice =>
  sliceOf(lineThrough([0, 0, width, 0], colour, weight), weight);

export const drawAt = (slice: Slice | undefined, x: Mm, y: Mm): SceneNode[] =>
  slice?.draw?.().nodes.map((node) => moved(node, x, y)) ?? [];

export function drawColumn(slices: readonly Slice[]): SceneNode {
  const nodes: SceneNode[] = [];
  let bottom = 0;
  for (const slice of slices) {
    bottom += slice.height;
    nodes.push(...drawAt(slice, 0, bottom - slice.height));
  }
  return group(nodes);
}

/** Joins slices into one, which no page break cuts. */
export const unbroken = (slices: readonly Slice[]): Slice => sliceOf(drawColumn(slices), heightOf(slices));

/** Puts columns side by side, line for line, so that a page can end between any two lines. */
export function sideBySide(...columns: readonly Flow[]): Slice[] {
  const length = Math.max(0, ...columns.map(({ slices }) => slices.length));
  const rows: Slice[] = [];
  for (let index = 0; index < length; index++) {
    const height = columns.reduce((most, { slices }) => Math.max(most, slices[index]?.height ?? 0), 0);
    const nodes: SceneNode[] = [];
    for (const { x, slices } of columns)
      nodes.push(...drawAt(slices[index], x, (height - (slices[index]?.height ?? 0)) / 2));
    rows.push(sliceOf(group(nodes), height));
  }
  return rows;
}

const TICK_BOX: Mm = 3;
const tickOutline = rectangle({ x: 0, y: 0, width: TICK_BOX, height: TICK_BOX }, 0.3);
export const tickBox = sliceOf(stroked(tickOutline, solidStroke(0.2, COLOURS.grey)), TICK_BOX);
const LABEL_GAP: Mm = 2;
const WIDEST_LABEL: Mm = 24;
const CHOICE_WIDTH: Mm = 18.5;

export class ProofGalley extends Galley {
  private readonly labelWidth: Mm;

  constructor(
    readonly typesetter: ProofTypesetter,
    readonly width: Mm,
  ) {
    super();
    this.labelWidth = Math.min(WIDEST_LABEL, width * 0.28);
  }

  /** Adds slices, and keeps the first `count` of them on one page with what follows. */
  addKept(slices: readonly Slice[], count = slices.length): void {
    const start = this.slices.length;
    this.add(slices);
    this.keep(start, start + count);
  }

  space(height: Mm): void {
    if (this.slices.length > 0) this.add([gap(height)]);
  }

  heading(text: string): void {
    this.space(3);
    const lines = this.typesetter.lines([[text, STYLES.heading]], this.width, SMALL);
    this.addKept([...lines, gap(0.3), rule(this.width), gap(0.9)]);
  }

  text(words: StyledText, options?: LineOptions): void {
    this.add(this.typesetter.lines(words, this.width, options));
  }

  note(text: string): void {
    this.text([[text, STYLES.aside]]);
  }

  row(label: string, words: StyledText, options?: LineOptions): void {
    const { typesetter, labelWidth, width } = this;
    const labels = typesetter.lines([[label, STYLES.quiet]], labelWidth - LABEL_GAP);
    const values = typesetter.lines(words, width - labelWidth, options);
    this.add([...sideBySide({ x: 0, slices: labels }, { x: labelWidth, slices: values }), gap(0.4)]);
  }

  /** Paragraphs beside one box to tick. */
  task(...paragraphs: readonly StyledText[]): void {
    const x = TICK_BOX + LABEL_GAP;
    const slices = paragraphs.flatMap((words) => this.typesetter.lines(words, this.width - x));
    this.addKept(sideBySide({ x: 0, slices: [tickBox] }, { x, slices }), paragraphs.length - 1);
    this.add([gap(0.8)]);
  }

  /** A label, and boxes to tick, as many to a line as fit. */
  choices(label: string, choices: readonly string[]): void {
    const { typesetter, labelWidth, width } = this;
    let columns: Flow[] = [{ x: 0, slices: typesetter.lines([[label, STYLES.quiet]], labelWidth) }];
    let x = labelWidth;
    const endLine = () => {
      this.addKept([gap(0.6), ...sideBySide(...columns)]);
      [columns, x] = [[], labelWidth];
    };
    for (const choice of choices) {
      const words = typesetter.line(choice, STYLES.plain, CHOICE_WIDTH);
      const indent = TICK_BOX + 1.2;
      if (x + indent + words.width > width) endLine();
      columns.push({ x, slices: [tickBox] }, { x: x + indent, slices: [words] });
      x += CHOICE_WIDTH;
    }
    endLine();
  }
}
