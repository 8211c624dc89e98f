// Shares out a face's room once for a whole component, so that its fullest card fits and all its cards look alike.
import { sum } from '../../base/collections.ts';
import { type Box, clamp, fromPoints, rounded } from '../../base/geometry.ts';
import type { FaceSlot } from '../../model/face-plan.ts';
import { type Column, usual } from './content.ts';
import { inset, type Pen } from './pen.ts';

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

/** Cells of one size, in rows. A card shows those that it has a value for. */
export interface Cells extends Box {
  readonly columns: readonly Column[];
  readonly cell: { readonly width: number; readonly height: number };
}

export interface Room {
  /** Around the title, the subtitle and the cost. */
  readonly head?: Box;
  readonly title?: Box & { readonly columns: readonly Column[] };
  readonly subtitle?: Box & { readonly column: Column };
  readonly cost?: Box & { readonly column: Column };
  readonly kind?: Box & { readonly columns: readonly Column[] };
  readonly art?: Box;
  /** Whether the art stands beside all the rest, as on a card that lies down. */
  readonly isBeside: boolean;
  /** The art's place in the head, if the text needs its window. */
  readonly emblem?: Box;
  /** Around the words and the table. */
  readonly body: Box;
  /** The body, and the upper half of the last row of badges, which stand on its edge. */
  readonly panel: Box;
  readonly words: Box & {
    /** A name that is too long for the head, or is all that the card says. */
    readonly lead: readonly Column[];
    /** Short values that found no other place. */
    readonly runIn: readonly Column[];
    readonly columns: readonly Column[];
    readonly size: number;
    /** Below this, in points, the text goes on to a further card. */
    readonly least: number;
    readonly isLong: boolean;
    readonly isStatement: boolean;
  };
  readonly table?: Cells;
  readonly badges?: Cells;
}

export const CELL_GAP = { badge: 1, table: 3 };
export const LINE_HEIGHT = 1.16;
/** The width of a letter, as a share of the type size, with some to spare. */
const LETTER = 0.44;
const [SUBTITLE, TABLE_ROW, LEAST_ART, EASY_TYPE] = [3.2, 3.8, 14, 2.9];

export function roomOf({ content, scale, card }: Pen, measures: Measures): Room {
  const { gap, padding, inner } = measures;
  const among = (...slots: FaceSlot[]) => content.columns.filter(({ slot }) => slots.includes(slot));
  const each = (measure: (card: number) => number) => content.cards.map((_, index) => measure(index));
  const widthsOf = (columns: readonly Column[], between = 1) =>
    each((at) => sum(columns.flatMap(({ lines }) => lines[at] ?? []).map((width) => width + between)));
  const mostFilled = (columns: readonly Column[]) =>
    usual(
      each((at) => columns.filter(({ lines }) => lines[at]?.length).length),
      1,
    );
  const letter = (fromPoints(5) / scale) * 0.56;
  const least = Math.max(5, rounded(6 * Math.min(1, scale), 1));
  const prose = [...among('text', 'paragraph'), ...among('flavor')];
  const names = among('title', 'index');
  const [[subtitle], [cost]] = [among('subtitle'), among('cost')];
  const isAlone = prose.length === 0 && !content.art && among('badge', 'detail').length <= 3;
  const hasTitle =
    !isAlone && usual(widthsOf(names), 0.9) <= 40 && usual(widthsOf(names), 1) <= (inner.width * 1.3) / letter;
  const [titles, lead] = hasTitle ? [names, []] : [[], names];

  /** `side` is the width that the art takes beside the rest. */
  const share = (side: number, hasEmblem: boolean) => {
    const free = { ...inner, x: inner.x + side, width: inner.width - side };
    const width = free.width - 2 * padding[0];
    const kinds = among('kind').filter(
      (_, at, all) => usual(widthsOf(all.slice(0, at + 1), 3), 1) * letter * 1.25 < 2 * (width - 6),
    );
    const hasHead = titles.length > 0 || cost !== undefined || hasEmblem;
    const head = (hasHead ? measures.head : 0) + (subtitle ? SUBTITLE + (hasHead ? 0 : 1) : 0);
    const kind =
      kinds.length === 0
        ? 0
        : measures.kind + (usual(widthsOf(kinds, 3), 1) * letter * 1.25 > width - 6 ? 2 / scale : 0);
    const left = free.height - sum([head, kind].filter(Boolean).map((height) => height + gap)) - 2 * padding[1];
    const heightsAt = (size: number, runIn: readonly Column[]) => {
      const labelled = (column: Column, at: number) =>
        (column.lines[at] ?? []).map(
          (own, line) => own + (line === 0 && !/text|flavor|title|index/.test(column.slot) ? column.labelWidth + 3 : 0),
        );
      return each((at) => {
        const paragraphs = [
          sum(runIn.flatMap((column) => labelled(column, at))),
          ...[...lead, ...prose].flatMap((column) => labelled(column, at)),
        ];
        return (
          size *
          sum(paragraphs.filter(Boolean).map((own) => Math.ceil((own * LETTER * size) / width) * LINE_HEIGHT + 0.4))
        );
      });
    };
    // A text that is too long for any layout goes on to a further card, and takes no room from the others.
    const neededWith = (runIn: readonly Column[]) =>
      Math.max(
        usual(
          heightsAt(fromPoints(least + 0.25) / scale, runIn).filter((height) => height < left),
          1,
        ),
        Math.min(left * (content.art ? 0.36 : 0.55), usual(heightsAt(EASY_TYPE, runIn), 0.8)),
      );
    const kept = Math.min(left * 0.75, neededWith([])) + (content.art && !side && !hasEmblem ? LEAST_ART : 0);
    const badgeWidth = ({ labelWidth, widest }: Column) =>
      Math.max(9, Math.max(labelWidth * 1.15, widest * 1.3) * letter + 2);
    const across = (columns: readonly Column[]) =>
      Math.floor((free.width + 1) / (Math.max(...columns.map(badgeWidth)) + 1));
    const rowsOf = (columns: readonly Column[], abreast: number) => Math.ceil(mostFilled(columns) / abreast);
    const badgeRows = Math.min(2, Math.floor((left - kept) / (measures.badge + gap)));
    const badges = fitting(
      among('badge').filter((column) => badgeWidth(column) <= free.width / 3),
      (some) => rowsOf(some, across(some)) <= badgeRows,
    );
    const rows = badges.length > 0 ? rowsOf(badges, across(badges)) : 0;
    const badgesHeight = rows * (measures.badge + CELL_GAP.badge) - CELL_GAP.badge;
    const rest = left - (rows > 0 ? badgesHeight + gap - padding[1] : 0);
    const others = among('kind', 'badge', 'detail').filter(
      (column) => !kinds.includes(column) && !badges.includes(column),
    );
    const cellWidth = ({ labelWidth, widest }: Column) => (labelWidth * 1.15 + widest) * letter + 2;
    const abreast = (some: readonly Column[]) =>
      clamp(
        Math.floor((width + CELL_GAP.table) / (Math.max(20, ...some.map(cellWidth)) + CELL_GAP.table)),
        1,
        prose.length === 0 && mostFilled(some) * 5 < rest - kept ? 1 : mostFilled(some),
      );
    const table = fitting(
      others.filter((column) => cellWidth(column) <= width),
      (some) => rowsOf(some, abreast(some)) * TABLE_ROW + 1 <= rest - kept,
    );
    const tableRows = table.length > 0 ? rowsOf(table, abreast(table)) : 0;
    const runIn = others.filter((column) => !table.includes(column));
    const needed = neededWith(runIn);
    const spare = rest - needed - (tableRows && tableRows * TABLE_ROW + 1) - gap;
    const cell = {
      width: Math.min(
        rows > 1 ? Infinity : Math.max(13, ...badges.map(badgeWidth)),
        (free.width + 1) / Math.ceil(mostFilled(badges) / rows) - 1.02,
      ),
      height: measures.badge,
    };
    const tableCell = (width + CELL_GAP.table) / abreast(table) - CELL_GAP.table - 0.02;
    return {
      free,
      head,
      kind,
      kinds,
      badges,
      badgesHeight,
      cell,
      table,
      tableRows,
      tableCell,
      runIn,
      needed,
      spare,
      heightsAt,
    };
  };

  const liesDown = card.width > card.height * 1.15;
  const mayHaveArt = content.art !== undefined || (measures.hasInitials === true && titles.length > 0);
  const side = liesDown && mayHaveArt ? inner.width * 0.36 : 0;
  const wanted = share(side && side + gap, false);
  const isEager = content.art === 'icons' || content.art === 'pictures';
  const hasArt =
    mayHaveArt &&
    wanted.spare >= (side ? -gap : isEager ? LEAST_ART - 2 : LEAST_ART + 8) &&
    (isEager || wanted.runIn.length === 0);
  const hasEmblem = !hasArt && content.art !== undefined;
  const shared = hasArt ? wanted : share(0, hasEmblem);
  const { free, runIn, needed, spare, table, tableRows, badges } = shared;
  const isMute = needed === 0;
  const most =
    inner.height * (isMute ? (tableRows > 3 ? 0.35 : 1) : isEager ? measures.art : Math.min(measures.art, 0.36));
  const heights = { ...shared, art: hasArt && !side ? Math.min(isMute ? spare : spare - 0.5, most) : 0 };
  const boxes: Partial<Record<'head' | 'art' | 'kind', Box>> = hasArt && side ? { art: { ...inner, width: side } } : {};
  let top = free.y;
  for (const part of measures.order.filter((name) => heights[name] > 0)) {
    boxes[part] = { ...free, y: top, height: heights[part] };
    top += heights[part] + gap;
  }
  const bottom = free.y + free.height;
  const body = {
    ...free,
    y: top,
    height: bottom - top - (badges.length > 0 ? shared.badgesHeight + gap - padding[1] : 0),
  };
  const inside = inset(body, ...padding);
  // The table grows into room that no text wants.
  const row = clamp((inside.height - 1 - needed * 2.5) / tableRows, TABLE_ROW, isMute ? 8 : 4.8);
  const words = { ...inside, height: Math.max(0, inside.height - (tableRows && tableRows * row + 1)) };
  const isStatement =
    !hasArt && titles.length === 0 && runIn.length === 0 && usual(widthsOf([...lead, ...prose]), 0.8) < 240;
  let size = isStatement
    ? prose.length === 0
      ? 10
      : (measures.largest ?? 6)
    : hasArt
      ? 3.6
      : Math.min(4.4, measures.largest ?? 4.4);
  while (size > EASY_TYPE && usual(shared.heightsAt(size, runIn), 0.75) > words.height * (isStatement ? 0.7 : 0.95))
    size -= 0.2;
  const tableTop = isMute
    ? inside.y + (inside.height - tableRows * row) / 2
    : inside.y + inside.height - tableRows * row;
  return {
    ...(boxes.head && headOf(boxes.head, { titles, subtitle, cost, hasEmblem })),
    kind: boxes.kind && { ...boxes.kind, columns: shared.kinds },
    art: boxes.art,
    isBeside: hasArt && side > 0,
    body,
    panel: { ...body, height: bottom - top - (badges.length > 0 ? measures.badge * 0.35 : 0) },
    words: {
      ...words,
      lead,
      runIn,
      columns: prose,
      size,
      least,
      isStatement,
      isLong: usual(widthsOf([...prose, ...runIn]), 0.6) > 170,
    },
    table:
      tableRows > 0
        ? {
            ...inside,
            y: tableTop,
            height: tableRows * row + 0.05,
            columns: table,
            cell: { width: shared.tableCell, height: row },
          }
        : undefined,
    badges:
      badges.length > 0
        ? {
            ...free,
            y: bottom - shared.badgesHeight,
            height: shared.badgesHeight + 0.05,
            columns: badges,
            cell: shared.cell,
          }
        : undefined,
  };
}

/** As many as fit, in their order. */
function fitting(columns: readonly Column[], fit: (some: readonly Column[]) => boolean): Column[] {
  const taken: Column[] = [];
  for (const column of columns) if (fit([...taken, column])) taken.push(column);
  return taken;
}

function headOf(head: Box, parts: { titles: readonly Column[]; subtitle?: Column; cost?: Column; hasEmblem: boolean }) {
  const { titles, subtitle, cost, hasEmblem } = parts;
  const height = head.height - (subtitle ? SUBTITLE : 0);
  const side = Math.min(9, height);
  const y = head.y + (head.height - side) / 2;
  const costWidth = cost ? clamp(2.5 + 2 * cost.widest, side, head.width * 0.36) : 0;
  const [start, end] = [hasEmblem ? side + 1.5 : 0, cost ? costWidth + 1 : 0];
  const line = { x: head.x + start, width: head.width - start - end };
  return {
    head,
    title: titles.length > 0 ? { ...line, y: head.y, height, columns: titles } : undefined,
    subtitle: subtitle && { ...line, y: head.y + height - 0.9, height: SUBTITLE, column: subtitle },
    cost: cost && { x: head.x + head.width - costWidth, y, width: costWidth, height: side, column: cost },
    emblem: hasEmblem ? { x: head.x, y, width: side, height: side } : undefined,
  };
}
