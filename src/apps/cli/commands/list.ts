import { counted } from '../../../engine/base/messages.ts';
import { Problems, reportFault } from '../../../engine/base/problems.ts';
import type { DeckLocation } from '../../../engine/commands/open/source.ts';
import type { SelectionOptions } from '../../../engine/commands/shared/options.ts';
import { nounFor } from '../../../engine/model/piece-kind.ts';
import type { CommandSpec } from '../command.ts';
import { printable } from '../terminal.ts';

interface ListOptions extends DeckLocation, SelectionOptions {
  readonly strict?: boolean;
  readonly export?: string;
  readonly explain?: boolean;
}

export const listCommand: CommandSpec<ListOptions> = {
  usage: 'list [deck]',
  summary: 'show the cards as they were read, or write them to a spreadsheet',
  options: ['explain', 'players', 'only', 'component', 'where', 'sort', 'exportCards', 'strict', 'json'],
  examples: [
    'list',
    'list my-cards.csv --explain',
    'list --where "cost > 3" --sort -cost,name',
    'list --export cards.xlsx',
    'list my-cards.csv --json',
  ],
  async run(options, terminal, host) {
    const { readSource } = await import('../../../engine/commands/open/source.ts');
    const { listCards } = await import('../../../engine/commands/listing.ts');
    const problems = new Problems();
    const source = await readSource(host, options, problems);
    terminal.problems({ diagnostics: problems.list(), notes: problems.notes() });
    if (!source) return false;
    const explainer = options.explain ? await import('./list-explain.ts') : undefined;
    const columns = explainer && (await import('../../../engine/commands/explain.ts')).explanationOf(source);
    // A misread column is often what the errors come from.
    if (columns && !options.json) terminal.out(explainer?.explanationText(columns, source.game) ?? '');
    if (problems.fails()) return false;
    const { cards, records, exported, hasComponents } = listCards(source, options);
    if (options.export !== undefined) {
      if (problems.fails(options.strict)) return false;
      const { exportCards } = await import('../../../engine/commands/list.ts');
      const faults = new Problems();
      await exportCards(source, exported(faults.note), options.export).catch((error) =>
        reportFault(error, faults.report),
      );
      terminal.problems({ diagnostics: faults.list(), notes: faults.notes() });
      if (faults.fails()) return false;
    }
    const { componentsOf, summaryOf, tableOf, otherSheets } = await import('./list-summary.ts');
    const { files = [] } = source.game;
    if (options.json)
      terminal.json({ cards: records, components: hasComponents ? componentsOf(cards) : undefined, columns });
    else if (options.export !== undefined)
      terminal.out(`${printable(options.export)}: ${counted(cards.length, nounFor(cards))}\n`);
    else
      terminal.out(
        `${tableOf(records, hasComponents)}\n${summaryOf(cards, hasComponents)}${otherSheets(files, hasComponents)}`,
      );
    return !problems.fails(options.strict);
  },
};
