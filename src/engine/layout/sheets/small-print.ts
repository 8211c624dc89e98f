import type { Box, Mm } from '../../base/geometry.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { BlankSpace, edgeLanes, type Lane, type PieceMaker } from './lanes.ts';
import { RULER } from './ruler.ts';
import type { SheetWords } from './words.ts';

const TYPE_SIZE: Mm = 2.4;
const CREDIT_SIZE: Mm = 2.1;

interface SmallPrint {
  readonly label: string;
  /** The other side of the same sheet has the ruler and the credit already. */
  readonly labelOnly: boolean;
  readonly printable: Box;
  /** Cards and marks. */
  readonly taken: readonly Box[];
  readonly foldLane?: Lane;
}

/** The sheet's label, ruler and credit, each on blank paper or else left out. */
export function smallPrint(page: SmallPrint, words: SheetWords): SceneNode[] {
  const { top, bottom, left, right } = edgeLanes(page.printable);
  const space = new BlankSpace(page.taken);
  const line = (text: string, size = TYPE_SIZE): PieceMaker => {
    return (width, height) => {
      const piece = words.set(text, size, width);
      // Some scripts need a taller line than the lane has.
      return piece && piece.height > height ? words.set(text, (0.99 * size * height) / piece.height, width) : piece;
    };
  };
  if (page.foldLane) space.put([page.foldLane], line(words.fold));
  space.put([top, left, bottom, right], line(page.label));
  if (page.labelOnly) return space.nodes;
  space.put([bottom, right, top, left], () => RULER, line(words.ruler));
  if (words.credit) space.put([top, bottom, left, right], line(words.credit, CREDIT_SIZE));
  return space.nodes;
}
