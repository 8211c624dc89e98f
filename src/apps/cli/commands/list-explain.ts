import { groupBy } from '../../../engine/base/collections.ts';
import { type explanationOf, PLACES } from '../../../engine/commands/explain.ts';
import type { Game } from '../../../engine/model/game.ts';
import { isMainFile } from '../../../engine/model/read/read-deck.ts';
import { printable, tabulate } from '../terminal.ts';

const HOW_TO_CHANGE =
  'To have a column read another way, or to print one that is left off, name it in a cards.yaml and build the folder:';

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
