// The pages of a piece that is tiled.

import { boxOf, grow, type Matrix, multiply, rectangle, transformBox, translation } from '../../base/geometry.ts';
import { grownOutlineOf } from '../../model/outline.ts';
import { isTwoSided } from '../../model/print-settings.ts';
import { type Group, group, type Page, quarterTurned } from '../../scene/nodes.ts';
import { joinMarks } from './joins.ts';
import { edgeGuides } from './marks.ts';
import { type Axis, OVERRUN, type Sheet, type Tile, type TiledSheet, turningAxis } from './slots.ts';
import { type SheetSide, type SheetWords, smallPrint } from './small-print.ts';
import { keyIn } from './tile-key.ts';

/** One copy of a piece. */
export interface TiledPiece {
  name(): string;
  face(): Group;
  back(): Group;
}

/** Gives the label of the page, for the side that it shows. */
type Label = (side: SheetSide) => string;

const KEY_SHEET_BORDER = 12;

/** The page is laid out with the piece upright, and turned at the end if the paper must lie the other way. */
export function tilePage(
  sheet: Sheet & { readonly tiled: TiledSheet },
  shown: SheetSide,
  piece: TiledPiece,
  words: SheetWords,
  labelOf: Label,
): Page {
  const { tiling, tile } = sheet.tiled;
  const { page, print } = tiling;
  const printable = grow(boxOf(page), -print.margin);
  const isTurned = sheet.page.width !== page.width;
  const isBehind = shown === 'backs';
  const room = tiling.key === 'sheet' && !tile ? grow(printable, -KEY_SHEET_BORDER) : tiling.key;
  const key = typeof room === 'object' && !isBehind ? [keyIn(words, tiling, tile, piece.name(), room)] : [];
  const isBlank = !tile || (isBehind && !isTwoSided(print.backs));
  const drawn = isBlank
    ? undefined
    : isBehind
      ? behind(sheet, tile, piece, isTurned)
      : inFront(words, sheet.tiled, tile, piece);
  const side = isBehind || tiling.side === 'back' ? 'backs' : 'fronts';
  const label = [tile?.name, piece.name(), labelOf(side)].filter(Boolean).join(' · ');
  const small = smallPrint({ labelOnly: isBehind, printable, taken: drawn?.taken ?? [] }, label, words);
  const upright = { ...page, nodes: [...(drawn?.nodes ?? []), ...key, ...small] };
  return isTurned ? quarterTurned(upright) : upright;
}

/** Every tile draws the whole side, which a PDF then stores once. */
const whole = (side: Group): Group => ({ ...side, repeated: true });

const toPageOf = ({ tiling: { window } }: TiledSheet, tile: Tile): Matrix =>
  translation(window.x - tile.window.x, window.y - tile.window.y);

function inFront(words: SheetWords, tiled: TiledSheet, tile: Tile, piece: TiledPiece) {
  const { tiling } = tiled;
  const { component, print, side, page } = tiling;
  const transform = toPageOf(tiled, tile);
  const printable = transformBox(translation(-transform[4], -transform[5]), grow(boxOf(page), -print.margin));
  const art = group([whole(piece[side]())], { clip: { path: grownOutlineOf(component, print.bleed, side) } });
  // Crop marks would be cut off with the joins, so the edge is drawn. Half of its line lies past the window.
  const edge = group(print.marks === 'none' ? [] : edgeGuides(component, side, print.bleed), {
    clip: { path: rectangle(grow(tile.window, 0.1)) },
  });
  const marks = joinMarks(words, tiling, tile, printable);
  const nodes = [group([art], { clip: { path: rectangle(tile.window) } }), edge, ...marks.nodes];
  return {
    nodes: [group(nodes, { transform, clip: { path: rectangle(printable) } })],
    taken: [tile.window, ...marks.taken].map((box) => transformBox(transform, box)),
  };
}

/** The part of the back that lies behind a tile. It has no marks, since the flaps stay in sight on this side. */
function behind(sheet: Sheet & { readonly tiled: TiledSheet }, tile: Tile, piece: TiledPiece, isTurned: boolean) {
  const { component, print, page } = sheet.tiled.tiling;
  const axis: Axis = (turningAxis(sheet, print.backs) === 'vertical') !== isTurned ? 'vertical' : 'horizontal';
  const [x, y] = print.backOffset;
  const [right, down] = isTurned ? [y, -x] : [x, y];
  const flip: Matrix =
    axis === 'vertical' ? [-1, 0, 0, 1, page.width + right, down] : [1, 0, 0, -1, right, page.height + down];
  const fromFront = multiply(flip, toPageOf(sheet.tiled, tile));
  const transform = multiply(fromFront, [-1, 0, 0, 1, component.size.width, 0]);
  const window = transformBox(fromFront, print.bleed > 0 ? tile.window : grow(tile.window, OVERRUN));
  const clip = { path: grownOutlineOf(component, print.bleed || OVERRUN, 'back') };
  const art = group([whole(piece.back())], { transform, clip });
  return { nodes: [group([art], { clip: { path: rectangle(window) } })], taken: [window] };
}
