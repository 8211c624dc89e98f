// The specification as a table on paper, with a picture of each thing.

import { describeSize, type Mm, type Size } from '../../base/geometry.ts';
import { counted, grouped } from '../../base/messages.ts';
import type { NamedSize } from '../../model/sizes.ts';
import { group, moved, type PagedDocument, type SceneNode } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { gap, paginate, type Slice, sliceOf } from '../paginate.ts';
import {
  COLOURS,
  drawAt,
  drawColumn,
  isolated,
  ProofTypesetter,
  rule,
  SIZES,
  SMALL,
  STYLES,
  type StyledText,
  sideBySide,
  unbroken,
} from './typesetting.ts';

export interface SpecifiedItem {
  readonly name: string;
  readonly quantity: number;
  readonly unit: string;
  readonly size: Size;
  readonly shape: string;
  /** How many differ. */
  readonly faces?: number;
  readonly backs?: number;
  /** As in `4/0`. */
  readonly inks: string;
  readonly spots: string;
  readonly finishes: string;
  readonly notes: string;
  picture(width: Mm): SceneNode;
}

interface Specification {
  readonly title: string;
  readonly about: string;
  readonly items: readonly SpecifiedItem[];
  readonly credit: string;
}

const A4: Size = { width: 210, height: 297 };
const MARGIN: Mm = 16;
const PICTURE: Mm = 16;
/** The left edge of each column, and the right edge of the last, on A4. */
const EDGES = [0, 21, 80, 103, 127, 178];
const HEADINGS = ['', 'Item', 'Quantity', 'Designs', 'Inks, front/back'];
const KEY =
  '4 stands for cyan, magenta, yellow and black, a number after + for spot inks, and 0 for a side that is not printed. Sizes are width × height after cutting.';

export function specificationSheet(
  edition: Edition,
  { title, about, items, credit }: Specification,
  paper: NamedSize,
): PagedDocument {
  // It is read in an office, whatever the size of the game's own pages.
  const page = paper.name === 'letter' ? { width: paper.width, height: paper.height } : A4;
  const typesetter = new ProofTypesetter(edition.project.fonts, edition.game.language);
  const width = page.width - 2 * MARGIN;
  const edge = (column: number) => ((EDGES[column] ?? 0) * width) / (EDGES.at(-1) ?? 1);
  const lines = (column: number, words: StyledText, size?: Mm) =>
    typesetter.lines(words, edge(column + 1) - edge(column) - 3, { size });
  const quiet = (column: number, ...texts: string[]) =>
    texts.filter(Boolean).flatMap((text) => lines(column, [[text, STYLES.quiet]]));
  const large = SIZES.text * 1.25;
  const row = (cells: readonly (readonly Slice[])[]): Slice => {
    const columns = cells.map(unbroken);
    const nodes = columns.flatMap((cell, column) => drawAt(cell, edge(column), 0));
    return sliceOf(group(nodes), Math.max(...columns.map(({ height }) => height)));
  };
  const header = unbroken([
    row(HEADINGS.map((text, column) => lines(column, [[text, STYLES.heading]], SIZES.small))),
    gap(1),
    rule(width, COLOURS.blue, 0.4),
  ]);
  const rows = items.map(
    ({ name, quantity, unit, size, shape, faces, backs, inks, spots, finishes, notes, picture }) => {
      const scale = Math.min(PICTURE / size.width, PICTURE / size.height, 0.7);
      const cells = [
        [sliceOf(moved(picture(size.width * scale), (PICTURE - size.width * scale) / 2, 0), size.height * scale)],
        [
          ...lines(1, [[isolated(name), STYLES.strong]], large),
          ...lines(1, [describeSize(size), shape].filter(Boolean).join(', ')),
          ...quiet(1, notes),
        ],
        [...lines(2, [[grouped(quantity), STYLES.strong]], large), ...quiet(2, quantity === 1 ? unit : `${unit}s`)],
        faces
          ? [gap(0.7), ...lines(3, `${counted(faces, 'face')}\n${backs ? counted(backs, 'back') : 'no back'}`)]
          : [],
        [
          ...lines(4, [[inks, STYLES.strong]], large),
          ...quiet(4, spots && `Spot: ${spots}`, finishes && `Finish: ${finishes}`),
        ],
      ];
      return { ...unbroken([gap(2), row(cells), gap(2), rule(width)]), header };
    },
  );
  const slices = [
    ...typesetter.lines([[title, STYLES.strong]], width, { size: SIZES.title, isData: true, align: 'left' }),
    ...typesetter.lines([['Specification for a quote', STYLES.aside]], width, { size: SIZES.heading }),
    gap(1.5),
    ...typesetter.lines(about, width),
    gap(6),
    header,
    ...rows,
    gap(3),
    unbroken(typesetter.lines([[KEY, STYLES.quiet]], width, SMALL)),
  ];
  const filled = [...paginate([{ flows: [{ x: 0, slices }] }], page.height - 2 * MARGIN - 2)];
  const pages = filled.map(({ sections }, at) => {
    const shown = sections.flatMap(({ flows }) =>
      flows.flatMap(({ stacks }) => stacks.flatMap(({ items }) => items.map(({ slice }) => slice))),
    );
    const folio = typesetter.line(`Page ${at + 1} of ${filled.length}`, STYLES.quiet, width, {
      ...SMALL,
      align: 'right',
    });
    const foot = sideBySide(
      { x: 0, slices: [typesetter.line(credit, STYLES.quiet, width - 25, SMALL)] },
      { x: 0, slices: [folio] },
    );
    return {
      ...page,
      nodes: [moved(drawColumn(shown), MARGIN, MARGIN), moved(drawColumn(foot), MARGIN, page.height - MARGIN)],
    };
  });
  return { title: `${title}: specification`, language: 'en', pages };
}
