// Shares out a face's room once for a whole component, so that its fullest card fits and all its cards look alike.
import { type Box, clamp } from '../../base/geometry.ts';
import { Claims, EASY_TYPE, LEAST_ART, type Measures, SUBTITLE, TABLE_ROW } from './claims.ts';
import { type Column, usual } from './content.ts';
import { inset, type Pen } from './pen.ts';

/** Cells of one size, in rows. A card shows those that it has a value for. */
interface Cells extends Box {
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
    readonly lead: readonly Column[];
    readonly runIn: readonly Column[];
    readonly columns: readonly Column[];
    readonly size: number;
    /** In points: the size below which a text goes on to a further card. Undefined if none needs to. */
    readonly least?: number;
    readonly isLong: boolean;
    readonly isStatement: boolean;
  };
  readonly table?: Cells;
  readonly badges?: Cells;
}

/** What rounding each of its cells may add to a row. */
const ROUNDING = 0.1;

/** Art stands in a window if the words leave room for one, and else in the head. */
function claimsOf(pen: Pen, measures: Measures) {
  const { content, card } = pen;
  const side = card.width > card.height * 1.15 ? measures.inner.width * 0.36 : 0;
  const wanted = new Claims(pen, measures, side && side + measures.gap, false);
  const isEager = content.art === 'icons' || content.art === 'pictures';
  const mayHaveArt = content.art !== undefined || (measures.hasInitials && wanted.titles.length > 0);
  const least = side ? -measures.gap : LEAST_ART + (isEager ? -2 : 8);
  if (mayHaveArt && wanted.spare >= least && (isEager || wanted.runIn.length === 0)) {
    const share = wanted.needed > 0 ? Math.min(measures.art, isEager ? 1 : 0.36) : wanted.table.rows > 3 ? 0.35 : 1;
    return { claims: wanted, side, window: side ? 0 : Math.min(wanted.spare, measures.inner.height * share) };
  }
  const hasEmblem = content.art !== undefined;
  return { claims: new Claims(pen, measures, 0, hasEmblem), side: 0, window: 0, hasEmblem };
}

export function roomOf(pen: Pen, measures: Measures): Room {
  const { claims, side, window, hasEmblem = false } = claimsOf(pen, measures);
  const { free, needed, table, badges } = claims;
  const heights = { head: claims.head, kind: claims.kinds.height, art: window };
  const boxes: Partial<Record<keyof typeof heights, Box>> = side ? { art: { ...measures.inner, width: side } } : {};
  let top = free.y;
  for (const part of measures.order.filter((name) => heights[name] > 0)) {
    boxes[part] = { ...free, y: top, height: heights[part] };
    top += heights[part] + measures.gap;
  }
  const bottom = free.y + free.height;
  const body = { ...free, y: top, height: bottom - top - badges.taken };
  const inside = inset(body, ...measures.padding);
  // The table grows into room that no text wants.
  const row = clamp((inside.height - 1 - needed * 2.5) / table.rows, TABLE_ROW, needed === 0 ? 8 : 4.8);
  const tableHeight = table.rows && table.rows * row;
  const words = { ...inside, height: Math.max(0, inside.height - (tableHeight && tableHeight + 1)) };
  const cells = (box: Box, { columns, width }: { columns: readonly Column[]; width: number }, height: number) =>
    columns.length > 0 ? { ...box, height: box.height + ROUNDING, columns, cell: { width, height } } : undefined;
  const tableTop = inside.y + (inside.height - tableHeight) * (needed === 0 ? 0.5 : 1);
  return {
    ...(boxes.head && headOf(boxes.head, claims, hasEmblem)),
    kind: boxes.kind && { ...boxes.kind, columns: claims.kinds.columns },
    art: boxes.art,
    isBeside: side > 0,
    body,
    panel: { ...body, height: bottom - top - (badges.taken && measures.badge * 0.35) },
    words: wordsOf(words, claims, boxes.art !== undefined, measures.largest),
    table: cells({ ...inside, y: tableTop, height: tableHeight }, table, row),
    badges: cells({ ...free, y: bottom - badges.height, height: badges.height }, badges, measures.badge),
  };
}

/** The type is as large as most of the cards allow. It shrinks on the others. */
function wordsOf(box: Box, claims: Claims, hasArt: boolean, largest?: number): Room['words'] {
  const { titles, lead, runIn, prose } = claims;
  const isStatement = !hasArt && titles.length + runIn.length === 0 && claims.lettersIn([...lead, ...prose], 0.8) < 240;
  let size = isStatement ? (prose.length === 0 ? 10 : (largest ?? 6)) : hasArt ? 3.6 : 4.4;
  while (size > EASY_TYPE && usual(claims.heightsAt(size), 0.75) > box.height * (isStatement ? 0.7 : 1)) size -= 0.2;
  // A deck whose texts may continue has to be laid out whole after every edit, just to count its cards.
  const least = claims.mayOverflow(box.height) ? claims.least : undefined;
  const isLong = claims.lettersIn([...prose, ...runIn], 0.6) > 170;
  return { ...box, lead, runIn, columns: prose, size, least, isStatement, isLong };
}

function headOf(head: Box, claims: Claims, hasEmblem: boolean) {
  const [titles, [subtitle], [cost]] = [claims.titles, claims.among('subtitle'), claims.among('cost')];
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
