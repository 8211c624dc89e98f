import type { Box, Mm, Size } from '../../base/geometry.ts';
import { moved, type SceneNode } from '../../scene/nodes.ts';
import { abreast, type Block, gap, heightOf, stacked } from './blocks.ts';
import { withGuides } from './guides.ts';
import type { Lettering } from './lettering.ts';
import { GUTTER, SIZES, VOICES } from './style.ts';

export interface Figure {
  readonly caption: string;
  readonly side: SceneNode;
  readonly size: Size;
  readonly changed?: readonly Box[];
}

interface Arrangement {
  readonly blocks: readonly Block[];
  /** Where the text starts beside them. Undefined if it goes below. */
  readonly textAt?: Mm;
}

const BETWEEN: Mm = 4;
const CAPTION: Mm = 4.5;
const TEXT_WIDTH = { easy: 72, least: 48 };

/**
 * Finds the best place for a card's pictures in a page's room. The figures of a set stay side by side.
 * They are made smaller, and say so, only if the paper cannot hold them.
 */
export function arrange(
  sets: readonly (readonly Figure[])[],
  room: Size,
  bleed: Mm,
  lettering: Lettering,
): Arrangement {
  const figures = sets.flat();
  const most = (side: keyof Size) => Math.max(...figures.map(({ size }) => size[side])) + 2 * bleed;
  const across = Math.max(...sets.map(({ length }) => length));
  const fit = Math.min(
    (room.width - (across - 1) * BETWEEN) / across / most('width'),
    (room.height - CAPTION) / most('height'),
  );
  const scale = fit >= 1 ? 1 : Math.floor(fit * 100) / 100;
  const [width, height] = [most('width') * scale, most('height') * scale];
  const widthOf = (count: number) => count * (width + BETWEEN) - BETWEEN;

  const row = (some: readonly Figure[]): Block[] =>
    abreast(
      ...some.map(({ caption, side, size, changed }, index) => {
        const words = scale < 1 ? `${caption}, at ${Math.round(scale * 100)}% of its size` : caption;
        const { node } = lettering.line(words, VOICES.aside, width, { size: SIZES.small });
        const picture = { height, node: withGuides(side, size, bleed, scale, changed) };
        const below = { height: CAPTION, node: node && moved(node, 0, 0.8) };
        return { x: index * (width + BETWEEN), blocks: [stacked([picture, below])] };
      }),
    );
  const beside = (count: number) => room.width - widthOf(count) - GUTTER;
  const inOneRow = () => row(figures);
  if (beside(figures.length) >= TEXT_WIDTH.easy)
    return { blocks: inOneRow(), textAt: widthOf(figures.length) + GUTTER };
  const rows = sets.flatMap((set, index) => (index > 0 ? [gap(2), ...row(set)] : row(set)));
  const rowFits = widthOf(figures.length) <= room.width + 1e-6;
  if (beside(across) >= TEXT_WIDTH.least && (heightOf(rows) <= room.height || !rowFits))
    return { blocks: rows, textAt: widthOf(across) + GUTTER };
  return { blocks: rowFits ? inOneRow() : rows };
}
