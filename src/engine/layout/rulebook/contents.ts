import { mix, WHITE } from '../../base/colour.ts';
import { polyline } from '../../base/path.ts';
import type { Place } from '../../base/place.ts';
import { WORDS } from '../../model/translation/words.ts';
import { type SceneNode, type Structure, solidStroke } from '../../scene/nodes.ts';
import type { Heading } from './blocks.ts';
import { type Galley, joinMarks, movedMarks } from './galley.ts';
import { setHeading, setRule } from './set-blocks.ts';
import { SetWords } from './set-words.ts';

/** No heading of an author's can have this name. */
export const CONTENTS_ANCHOR = '(contents)';

const INDENT = 3.5;
/** Wide enough for any page's number, so that the numbers cannot move the lines that they count. */
const NUMBER_EMS = 2;

/** Sets the list of contents. `pageOf` is asked only once all pages are known. */
export function setContents(
  galley: Galley,
  headings: readonly Heading[],
  pageOf: (anchor: string) => number,
  place: () => Place,
): void {
  const { theme, edition, column, wide } = galley;
  const list: Structure = { type: 'TOC' };
  setHeading(
    galley,
    { kind: 'heading', level: 1, anchor: CONTENTS_ANCHOR, words: [{ text: edition.say(WORDS.contents), place }] },
    wide,
  );
  for (const [index, { level, anchor, words }] of headings.entries()) {
    const look = { scale: level === 1 ? 1 : 0.92, bold: level === 1, lineHeight: 1.2 };
    const indent = (level - 1) * INDENT;
    const width = column.width - indent - NUMBER_EMS * theme.size;
    const title = new SetWords(
      galley,
      words.map((inline) => ({ ...inline, link: undefined })),
      look,
      width,
    );
    const last = title.lines.at(-1);
    if (!last) continue;
    const draw = () => {
      const structure: Structure = { type: 'Link', parent: { type: 'TOCI', parent: list } };
      const number = new SetWords(
        galley,
        [{ text: edition.resources.text.numbers.format(pageOf(anchor)), place }],
        look,
      );
      const dots = [indent + last.width + 1.5, column.width - number.width - 1.5].map((offset) =>
        galley.left(column, offset, 0),
      );
      const leader: SceneNode = {
        kind: 'shape',
        path: polyline([dots[1] ?? 0, last.baseline, dots[0] ?? 0, last.baseline]),
        stroke: { ...solidStroke(0.3, mix(theme.colour, WHITE, 0.4)), cap: 'round', dash: [0.01, 1.2] },
      };
      return joinMarks([
        movedMarks(title.draw(structure), galley.left(column, indent, width), 0),
        movedMarks(number.draw(structure), galley.left(column, column.width - number.width, number.width), last.top),
        {
          nodes: [leader],
          links: [{ to: `#${anchor}`, box: { x: 0, y: 0, width: column.width, height: title.height }, structure }],
        },
      ]);
    };
    galley.skip(level === 1 ? 0.3 : 0);
    galley.add(column, { height: title.height, keepWithNext: (headings[index + 1]?.level ?? 0) > level, draw });
  }
  galley.skip(0.9);
  setRule(galley, wide);
}
