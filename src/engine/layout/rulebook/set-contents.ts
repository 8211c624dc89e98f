import { mix, WHITE } from '../../base/colour.ts';
import { type Mm, polyline } from '../../base/geometry.ts';
import type { Place } from '../../base/problems.ts';
import { WORDS } from '../../model/translation/words.ts';
import { type Structure, solidStroke, stroked } from '../../scene/nodes.ts';
import { joinGraphics, movedGraphics } from '../paginate.ts';
import type { BlockOf } from './blocks.ts';
import { setHeading, setRule } from './set-blocks.ts';
import { SetText, setLabel } from './set-text.ts';
import type { RulebookGalley } from './typesetting.ts';

/** The brackets keep this apart from any anchor that an author can write. */
export const CONTENTS_ANCHOR = '(contents)';

const CONTENTS_INDENT = 3.5;
/** This is wide enough for any page number, so filling in the numbers cannot change the pagination. */
const NUMBER_EMS = 2;

/** Sets the list of contents. `pageNumbers` is read when the slices are drawn, so it can be filled after pagination. */
export function setContents(
  galley: RulebookGalley,
  headings: readonly BlockOf<'heading'>[],
  pageNumbers: ReadonlyMap<string, number>,
  place: () => Place,
): void {
  const { theme, edition, column, wide } = galley;
  const list: Structure = { type: 'TOC' };
  const contents = [{ text: edition.say(WORDS.contents), place }];
  setHeading(galley, { kind: 'heading', level: 1, anchor: CONTENTS_ANCHOR, words: contents }, wide, 'listing');
  for (const [index, { level, anchor, words }] of headings.entries()) {
    const style = { scale: level === 1 ? 1 : 0.92, bold: level === 1, lineHeight: 1.2 };
    const indent = (level - 1) * CONTENTS_INDENT;
    const width = column.width - indent - NUMBER_EMS * theme.size;
    const unlinked = words.flatMap((inline) => (inline.note ? [] : { ...inline, link: undefined }));
    const title = new SetText(galley, unlinked, { ...style, role: 'listing' }, width);
    const last = title.lines.at(-1);
    if (!last) continue;
    const draw = () => {
      const structure: Structure = { type: 'Link', parent: { type: 'TOCI', parent: list } };
      const number = setLabel(galley, pageNumbers.get(anchor) ?? 0, style);
      const xAt = (offset: Mm) => galley.left(column, offset, 0);
      const numberAt = column.width - number.width;
      const leader = stroked(
        polyline([xAt(numberAt - 1.5), last.baseline, xAt(indent + last.width + 1.5), last.baseline]),
        { ...solidStroke(0.3, mix(theme.colour, WHITE, 0.4)), cap: 'round', dash: [0.01, 1.2] },
      );
      const box = { x: 0, y: 0, width: column.width, height: title.height };
      return joinGraphics([
        movedGraphics(title.draw(structure), galley.left(column, indent, width), 0),
        movedGraphics(number.draw(structure), galley.left(column, numberAt, number.width), last.top),
        { nodes: [leader], links: [{ to: `#${anchor}`, box, structure }] },
      ]);
    };
    galley.skip(level === 1 ? 0.3 : 0);
    galley.addIn(column, { height: title.height, keepWithNext: (headings[index + 1]?.level ?? 0) > level, draw });
  }
  galley.skip(0.9);
  setRule(galley, wide);
}
