// How much of a face each kind of column claims. The words come first, then the badges and the table.
import { sum } from '../../base/collections.ts';
import { type Box, clamp, fromPoints, rounded } from '../../base/geometry.ts';
import type { FaceSlot } from '../../model/face-plan.ts';
import { type Column, usual } from './content.ts';
import type { Pen } from './pen.ts';

/** What a theme says of its layout. The text, the table and the badges follow the parts in `order`. */
export interface Measures {
  readonly inner: Box;
  readonly order: readonly ('head' | 'art' | 'kind')[];
  readonly head: number;
  readonly kind: number;
  readonly badge: number;
  readonly gap: number;
  /** Between the edge of the body and what is in it, across and down. */
  readonly padding: readonly [number, number];
  /** The most of the height that the art may take. */
  readonly art: number;
  /** Whether a deck without art gets a window for the initials of its names, where the text leaves room. */
  readonly hasInitials?: boolean;
  /** The largest type for a text that has the card to itself. */
  readonly largest?: number;
}

export const [BADGE_GAP, LINE_HEIGHT, EASY_TYPE] = [1, 1.16, 2.9];
export const [SUBTITLE, TABLE_ROW, LEAST_ART] = [3.2, 3.8, 14];
const TABLE_GAP = 3;
/** The width of a letter as a share of the type size: in running text, and with room to spare. */
const LETTER = { text: 0.44, label: 0.56 };
const UNLABELLED: readonly FaceSlot[] = ['text', 'flavor', 'title', 'index'];

/** As many as fit, in their order. */
function fitting(columns: readonly Column[], fit: (some: readonly Column[]) => boolean): Column[] {
  const taken: Column[] = [];
  for (const column of columns) if (fit([...taken, column])) taken.push(column);
  return taken;
}

export class Claims {
  /** What the art leaves, if it stands beside the rest. */
  readonly free: Box;
  readonly titles: readonly Column[];
  /** A name that is too long for the head, or is all that the card says. */
  readonly lead: readonly Column[];
  readonly prose: readonly Column[];
  readonly head: number;
  readonly kinds;
  readonly badges;
  readonly table;
  /** Short values that found no other place. */
  readonly runIn: readonly Column[];
  /** Below this, in points, a text goes on to a further card. */
  readonly least: number;
  /** The height that the words need, and what is left over. */
  readonly needed: number;
  readonly spare: number;
  /** The width of a line of text. */
  private readonly width: number;
  /** The width of a letter in the smallest type. */
  private readonly letter: number;
  /** The height that stays free for art. */
  private readonly window: number;

  /** `side` is the width that the art takes beside the rest, and an emblem is art in the head. */
  constructor(
    private readonly pen: Pen,
    private readonly measures: Measures,
    side: number,
    hasEmblem: boolean,
  ) {
    const { inner, padding, gap } = measures;
    const { art } = pen.content;
    this.free = { ...inner, x: inner.x + side, width: inner.width - side };
    this.width = this.free.width - 2 * padding[0];
    this.letter = (fromPoints(5) / pen.scale) * LETTER.label;
    this.least = Math.max(5, rounded(6 * Math.min(1, pen.scale), 1));
    this.window = (art === 'icons' || art === 'pictures') && side === 0 && !hasEmblem ? LEAST_ART : 0;
    this.prose = [...this.among('text', 'paragraph'), ...this.among('flavor')];
    const names = this.among('title', 'index');
    const isAlone = this.prose.length === 0 && !art && this.among('badge', 'detail').length <= 3;
    const isShort = this.lettersIn(names, 0.9) <= 40 && this.lettersIn(names, 1) * this.letter <= this.free.width * 1.3;
    [this.titles, this.lead] = isShort && !isAlone ? [names, []] : [[], names];
    const hasHead = this.titles.length > 0 || this.among('cost').length > 0 || hasEmblem;
    this.head = (hasHead ? measures.head : 0) + (this.among('subtitle').length > 0 ? SUBTITLE + (hasHead ? 0 : 1) : 0);
    this.kinds = this.kindsOf();
    const above = sum([this.head, this.kinds.height].filter(Boolean).map((height) => height + gap));
    const left = this.free.height - above - 2 * padding[1];
    const kept = Math.min(left * 0.75, this.neededIn(left, [])) + this.window;
    this.badges = this.badgesIn(left - kept);
    const rest = left - this.badges.taken;
    const placed = [...this.kinds.columns, ...this.badges.columns];
    const others = this.among('kind', 'badge', 'detail').filter((column) => !placed.includes(column));
    this.table = this.tableIn(others, rest - kept);
    this.runIn = others.filter((column) => !this.table.columns.includes(column));
    const open = rest - (this.table.rows && this.table.rows * TABLE_ROW + 1) - gap;
    this.needed = this.neededIn(open, this.runIn);
    this.spare = open - this.needed;
  }

  among(...slots: FaceSlot[]): Column[] {
    return this.pen.content.columns.filter(({ slot }) => slots.includes(slot));
  }

  /** The letters in some columns together, which `share` of the cards do not exceed. */
  lettersIn(columns: readonly Column[], share: number, between = 1): number {
    return usual(
      this.each((at) => sum(columns.flatMap(({ lines }) => lines[at] ?? []).map((own) => own + between))),
      share,
    );
  }

  /** The height of each card's words in type of a size. */
  heightsAt(size: number, runIn = this.runIn): number[] {
    const labelled = ({ lines, slot, labelWidth }: Column, at: number) =>
      (lines[at] ?? []).map((own, line) => own + (line > 0 || UNLABELLED.includes(slot) ? 0 : labelWidth + 3));
    const heightOf = (letters: number) =>
      size * (Math.ceil((letters * LETTER.text * size) / this.width) * LINE_HEIGHT + 0.4);
    return this.each((at) => {
      const paragraphs = [...this.lead, ...this.prose].flatMap((column) => labelled(column, at));
      return sum([sum(runIn.flatMap((column) => labelled(column, at))), ...paragraphs].filter(Boolean).map(heightOf));
    });
  }

  mayOverflow(height: number): boolean {
    const tallest = usual(this.heightsAt(fromPoints(5) / this.pen.scale), 1);
    return tallest > height * 0.85 || [...this.lead, ...this.prose].some(({ hasLongWord }) => hasLongWord);
  }

  private each(measure: (card: number) => number): number[] {
    return this.pen.content.cards.map((_, at) => measure(at));
  }

  private mostFilled(columns: readonly Column[]): number {
    return usual(
      this.each((at) => columns.filter(({ lines }) => lines[at]?.length).length),
      1,
    );
  }

  /** Rather than take the pictures from all the cards, a rare long text goes on to a further card. */
  private neededIn(height: number, runIn: readonly Column[]): number {
    const smallest = this.heightsAt(fromPoints(this.least + 0.25) / this.pen.scale, runIn);
    const most = this.window > 0 ? Math.max(height - this.window, usual(smallest, 0.85)) : Infinity;
    const easy = Math.min(height * (this.pen.content.art ? 0.45 : 0.6), usual(this.heightsAt(EASY_TYPE, runIn), 0.8));
    return Math.max(Math.min(most, usual(smallest, 1)), easy);
  }

  private kindsOf() {
    const linesOf = (some: readonly Column[]) =>
      (this.lettersIn(some, 1, 3) * this.letter * 1.1) / (this.free.width - 6);
    const columns = fitting(this.among('kind'), (some) => linesOf(some) < 1.7);
    const height = columns.length === 0 ? 0 : this.measures.kind + (linesOf(columns) > 1 ? 2 / this.pen.scale : 0);
    return { columns, height };
  }

  private badgesIn(room: number) {
    const { badge, gap, padding } = this.measures;
    const line = this.free.width + BADGE_GAP;
    const widthOf = ({ labelWidth, widest }: Column) =>
      Math.max(9, Math.max(labelWidth * 1.15, widest * 1.3) * this.letter + 2);
    const rowsOf = (some: readonly Column[]) =>
      Math.ceil(this.mostFilled(some) / Math.floor(line / (Math.max(9, ...some.map(widthOf)) + BADGE_GAP)));
    const narrow = this.among('badge').filter((column) => widthOf(column) <= this.free.width / 3);
    const columns = fitting(narrow, (some) => rowsOf(some) <= Math.min(2, room / (badge + gap)));
    const rows = columns.length > 0 ? rowsOf(columns) : 0;
    const height = rows * (badge + BADGE_GAP) - BADGE_GAP;
    const widest = line / Math.ceil(this.mostFilled(columns) / rows) - BADGE_GAP - 0.02;
    const width = rows > 1 ? widest : Math.min(widest, Math.max(13, ...columns.map(widthOf)));
    return { columns, width, height, taken: rows > 0 ? height + gap - padding[1] : 0 };
  }

  private tableIn(others: readonly Column[], room: number) {
    const line = this.width + TABLE_GAP;
    const widthOf = ({ labelWidth, widest }: Column) => (labelWidth * 1.15 + widest) * this.letter + 2;
    const abreast = (some: readonly Column[]) => {
      const isRoomy = this.prose.length === 0 && this.mostFilled(some) * 5 < room;
      return isRoomy
        ? 1
        : clamp(Math.floor(line / (Math.max(20, ...some.map(widthOf)) + TABLE_GAP)), 1, this.mostFilled(some));
    };
    const rowsOf = (some: readonly Column[]) => Math.ceil(this.mostFilled(some) / abreast(some));
    const narrow = others.filter((column) => widthOf(column) <= this.width);
    const columns = fitting(narrow, (some) => rowsOf(some) * TABLE_ROW + 1 <= room);
    return {
      columns,
      rows: columns.length > 0 ? rowsOf(columns) : 0,
      width: line / abreast(columns) - TABLE_GAP - 0.02,
    };
  }
}
