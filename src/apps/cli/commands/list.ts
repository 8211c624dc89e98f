import { counted } from '../../../engine/base/messages.ts';
import { Problems, reportFault } from '../../../engine/base/problems.ts';
import { type Fields, isScalar } from '../../../engine/base/values.ts';
import type { DeckLocation } from '../../../engine/commands/open/source.ts';
import type { SelectionOptions } from '../../../engine/commands/shared/options.ts';
import type { Card } from '../../../engine/model/game.ts';
import type { CommandSpec } from '../command.ts';
import { printDiagnostics, printNotes } from '../diagnostics.ts';
import { printable, printJson, tabulate } from '../terminal.ts';
import { type ListedCard, summaryOf, unreadSheets } from './list-summary.ts';

const COLUMNS = ['id', 'name', 'count', 'type', 'category', 'cost'];

interface ListOptions extends DeckLocation, SelectionOptions {
  readonly strict?: boolean;
  readonly export?: string;
  readonly explain?: boolean;
}

export const listCommand: CommandSpec<ListOptions> = {
  usage: 'list [deck]',
  summary: 'show the cards as they were read, or write them to a spreadsheet',
  options: ['explain', 'players', 'only', 'exportCards', 'strict', 'json', 'root'],
  examples: ['list', 'list my-cards.csv --explain', 'list --export cards.xlsx', 'list my-cards.csv --json'],
  async run(options, terminal, host) {
    const { readSource } = await import('../../../engine/commands/open/source.ts');
    const { selectCards } = await import('../../../engine/commands/shared/options.ts');
    const problems = new Problems();
    const source = await readSource(host, options, problems);
    printDiagnostics(terminal, problems.list());
    printNotes(terminal, problems.notes());
    if (!source) return false;
    const explainer = options.explain ? await import('./list-explain.ts') : undefined;
    const columns = explainer?.explanationOf(source);
    // A misread column is often what the errors come from.
    if (columns && !options.json) terminal.stdout.write(explainer?.explanationText(columns, source.game) ?? '');
    if (problems.fails()) return false;
    const isPart = options.players !== undefined || options.only !== undefined;
    const cards: readonly (ListedCard & Partial<Card>)[] = isPart
      ? selectCards(source, options).cards.map(({ card, copies }) => ({
          id: card.id,
          count: copies,
          fields: { ...card.fields, count: copies },
        }))
      : source.game.cards;
    if (problems.fails(options.strict) && options.export !== undefined) return false;
    if (options.export !== undefined) {
      const { exportCards } = await import('../../../engine/commands/list.ts');
      // An id that comes from the name must go on following it.
      const records = cards.map(({ fields, hasDerivedId }) => (hasDerivedId ? { ...fields, id: undefined } : fields));
      const faults = new Problems();
      await exportCards(source, records, options.export).catch((error) => reportFault(error, faults.report));
      printDiagnostics(terminal, faults.list());
      if (faults.fails()) return false;
    }
    if (options.json) printJson(terminal, { cards: cards.map(withOwnId), columns });
    else if (options.export !== undefined)
      terminal.stdout.write(`${printable(options.export)}: ${counted(cards.length, 'card')}\n`);
    else
      terminal.stdout.write(
        `${tableOf(cards.map(withOwnId))}\n${summaryOf(cards)}${unreadSheets(source.game.files ?? [])}`,
      );
    return !problems.fails(options.strict);
  },
};

/** A card that repeats another's id is known by one of its own. */
const withOwnId = ({ id, fields }: ListedCard & Partial<Card>): Fields =>
  fields.id === id ? fields : { ...fields, id };

function tableOf(cards: readonly Fields[]): string {
  const columns = COLUMNS.filter((name) => cards.some((fields) => isScalar(fields[name])));
  const cell = (value: unknown) =>
    typeof value === 'number' ? value : isScalar(value) ? String(value).slice(0, 40) : '';
  return tabulate([columns, ...cards.map((fields) => columns.map((name) => cell(fields[name])))]);
}
