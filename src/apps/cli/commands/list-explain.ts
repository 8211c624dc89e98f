import { groupBy } from '../../../engine/base/collections.ts';
import { ignoreProblems } from '../../../engine/base/problems.ts';
import { type FaceSlot, facePlanOf } from '../../../engine/model/face-plan.ts';
import { BUILT_IN_FIELDS, filesOf, type Game } from '../../../engine/model/game.ts';
import { isMainFile } from '../../../engine/model/read/read-deck.ts';
import { builtInComponents, type Source } from '../../../engine/template/project.ts';
import { Templates } from '../../../engine/template/templates.ts';
import { printable, tabulate } from '../terminal.ts';

const PLACES: Readonly<Record<FaceSlot, string>> = {
  title: 'the title',
  subtitle: 'below the title',
  cost: 'beside the title',
  colour: 'the colour of the card',
  kind: 'the line of its kind',
  art: 'the art',
  text: 'the text',
  paragraph: 'a paragraph',
  flavor: 'in italics',
  index: 'large, in the middle',
  badge: 'a badge',
  detail: 'a line of the table',
  back: 'on the back',
  setting: 'not printed',
  translation: 'not printed',
  bookkeeping: 'not printed: bookkeeping',
};

const HOW_TO_CHANGE =
  'To have a column read another way, or to print one that is left off, name it in a cards.yaml and build the folder:';

/** How each column of each file was read. `prints` is null where the deck's own templates decide that. */
export function explanationOf({ game, files }: Source) {
  const builtIn = builtInComponents({ game, templates: new Templates(files, game.settings, ignoreProblems) }, 'face');
  return (game.files ?? []).flatMap((file) => {
    const { path, sheet, columns = [] } = file;
    const plans = builtIn.filter((each) => filesOf(game, each).includes(file)).map((each) => facePlanOf(game, each));
    return columns.map(({ heading, label, field, why }) => {
      const slot = plans.find((plan) => plan.has(field))?.get(field)?.slot;
      return {
        file: path,
        sheet: sheet ?? null,
        column: heading || label,
        field,
        why: why || (BUILT_IN_FIELDS.includes(field) ? 'that is its heading' : "it is a field of the game's own"),
        prints: plans.length > 0 ? (slot ? PLACES[slot] : 'not printed: empty') : null,
      };
    });
  });
}

export function explanationText(columns: ReturnType<typeof explanationOf>, { files = [] }: Game): string {
  const titleOf = ({ file, sheet }: (typeof columns)[number]) => (sheet === null ? file : `${file}, sheet "${sheet}"`);
  const isPlaced = columns.some(({ prints }) => prints !== null);
  const tables = Array.from(groupBy(columns, titleOf), ([title, ofFile]) => {
    const rows = ofFile.map(({ column, field, prints, why }) => [
      column.slice(0, 40),
      field.slice(0, 40),
      ...(isPlaced ? [prints ?? ''] : []),
      why,
    ]);
    return `${printable(title)}\n${tabulate([['column', 'read as', ...(isPlaced ? ['prints as'] : []), 'because'], ...rows])}\n`;
  });
  const [main] = files;
  const cards = main && !isMainFile(main.path) ? `  cards: ${printable(main.path)}\n` : '';
  const chosen = columns.find(({ prints }) => prints === PLACES.bookkeeping) ?? columns.at(-1);
  if (!chosen) return '';
  const [heading, field] = [chosen.column.replace(/^column /, ''), chosen.field === 'id' ? 'number' : chosen.field];
  const example = `${JSON.stringify(heading)}: ${JSON.stringify(field)}    # or name, count, text, type, art, back or ignore`;
  return `${tables.join('')}${HOW_TO_CHANGE}\n\n${cards}  columns:\n    ${printable(example)}\n\n`;
}
