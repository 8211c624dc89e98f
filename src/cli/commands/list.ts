import { Problems } from '../../core/problems.ts';
import { counted } from '../../core/suggest.ts';
import { copiesOf } from '../../deck/deck.ts';
import { isScalar } from '../../deck/values.ts';
import type { SelectionOptions } from '../../pipeline/selection.ts';
import type { DeckLocation } from '../../project/source.ts';
import type { CommandSpec } from '../command.ts';
import { printDiagnostics } from '../diagnostics.ts';
import { printJson, tabulate } from '../terminal.ts';

const COLUMNS = ['id', 'name', 'count', 'type', 'category', 'cost'];

export const listCommand: CommandSpec<DeckLocation & SelectionOptions & { readonly strict?: boolean }> = {
  usage: 'list [deck]',
  summary: 'show the cards as they were read',
  options: ['players', 'only', 'strict', 'json', 'root'],
  examples: ['list', 'list my-cards.csv --json'],
  async run(options, terminal) {
    const { readSource } = await import('../../project/source.ts');
    const { selectCards } = await import('../../pipeline/selection.ts');
    const problems = new Problems();
    const source = await readSource(options, problems);
    printDiagnostics(terminal, problems.list());
    if (!source || problems.fails()) return false;
    const isPart = options.players !== undefined || options.only !== undefined;
    const cards = isPart
      ? selectCards(source, options).cards.map(({ card, copies }) => ({
          count: copies,
          fields: { ...card.fields, count: copies },
        }))
      : source.deck.cards;
    const records: Readonly<Record<string, unknown>>[] = cards.map(({ fields }) => fields);
    if (options.json) printJson(terminal, { cards: records });
    else {
      const columns = COLUMNS.filter((name) => records.some((fields) => isScalar(fields[name])));
      const cell = (value: unknown) =>
        typeof value === 'number' ? value : isScalar(value) ? String(value).slice(0, 40) : '';
      terminal.stdout.write(tabulate([columns, ...records.map((fields) => columns.map((name) => cell(fields[name])))]));
      terminal.stdout.write(`\n${counted(cards.length, 'card')}, ${counted(copiesOf(cards), 'copy', 'copies')}\n`);
    }
    return !problems.fails(options.strict);
  },
};
