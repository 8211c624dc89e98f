import { Problems } from '../core/problems.ts';
import { PAPER_SIZES } from '../core/sizes.ts';
import { sum } from '../core/sum.ts';
import { Edition } from '../project/edition.ts';
import type { Project } from '../project/project.ts';
import type { SetBox } from '../scene/svg/set-box.ts';
import { drawEverything } from './check-drawings.ts';

/** Lines are never filled to their ends. */
const FILL = 0.9;

/** About how many characters a box holds at its smallest type; undefined if it grows with its text. */
function capacityOf({ layout, spans, frame }: SetBox): number | undefined {
  const { width, height = Infinity, maxLines = Infinity, minSize = frame.size, lineHeight } = frame;
  const lines = Math.min(maxLines, Math.max(1, Math.floor(height / (lineHeight * minSize))));
  const characters = spans.reduce((sum, { text }) => sum + text.length, 0);
  const length = (layout.lines.reduce((sum, line) => sum + line.width, 0) * minSize) / layout.size;
  if (width === undefined || lines === Infinity || length === 0) return undefined;
  return (characters * width * lines * (lines > 1 ? FILL : 1)) / length;
}

/** For each text, about how many characters the tightest box that it stands in leaves for it. */
export async function roomsOf(project: Project): Promise<Map<string, number>> {
  const rooms = new Map<string, number>();
  const onTextBox = (box: SetBox) => {
    const capacity = capacityOf(box);
    if (capacity === undefined) return;
    const lengths = new Map<string | undefined, number>();
    for (const { text, tag } of box.spans)
      lengths.set(tag.phrase?.text.trim(), (lengths.get(tag.phrase?.text.trim()) ?? 0) + text.length);
    const spare = capacity - sum([...lengths.values()]);
    for (const [text, length] of lengths) {
      const exact = Math.max(1, length + spare);
      const room = exact < 20 ? Math.floor(exact) : 5 * Math.floor(exact / 5);
      if (text) rooms.set(text, Math.min(room, rooms.get(text) ?? room));
    }
  };
  await drawEverything(new Edition(project, new Problems(), { onTextBox }), PAPER_SIZES.a4 ?? project.deck.size);
  return rooms;
}
