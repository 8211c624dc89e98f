import { groupBy, sum } from '../../../engine/base/collections.ts';
import { counted, listedInQuotes } from '../../../engine/base/messages.ts';
import { Problems, reportFault } from '../../../engine/base/problems.ts';
import { type Fields, isScalar, numberFrom } from '../../../engine/base/values.ts';
import type { DeckLocation } from '../../../engine/commands/open/source.ts';
import type { SelectionOptions } from '../../../engine/commands/shared/options.ts';
import { type Card, copiesOf, type DeckFile } from '../../../engine/model/game.ts';
import type { CommandSpec } from '../command.ts';
import { printable, tabulate } from '../terminal.ts';

type ListedCard = Pick<Card, 'id' | 'count' | 'fields'> & Partial<Card>;

const LONGEST_BAR = 30;
const MOST_COSTS = 24;

const COLUMNS = ['id', 'name', 'count', 'type', 'category', 'cost'];

interface ListOptions extends DeckLocation, SelectionOptions {
  readonly strict?: boolean;
  readonly export?: string;
  readonly explain?: boolean;
}

export const listCommand: CommandSpec<ListOptions> = {
  usage: 'list [deck]',
  summary: 'show the cards as they were read, or write them to a spreadsheet',
  options: ['explain', 'players', 'only', 'exportCards', 'strict', 'json'],
  examples: ['list', 'list my-cards.csv --explain', 'list --export cards.xlsx', 'list my-cards.csv --json'],
  async run(options, terminal, host) {
    const { readSource } = await import('../../../engine/commands/open/source.ts');
    const { selectCards } = await import('../../../engine/commands/shared/options.ts');
    const problems = new Problems();
    const source = await readSource(host, options, problems);
    terminal.problems({ diagnostics: problems.list(), notes: problems.notes() });
    if (!source) return false;
    const explainer = options.explain ? await import('./list-explain.ts') : undefined;
    const columns = explainer?.explanationOf(source);
    // A misread column is often what the errors come from.
    if (columns && !options.json) terminal.out(explainer?.explanationText(columns, source.game) ?? '');
    if (problems.fails()) return false;
    const isPart = options.players !== undefined || options.only !== undefined;
    const cards: readonly ListedCard[] = isPart
      ? selectCards(source, options).cards.map(({ card, copies }) => ({
          id: card.id,
          count: copies,
          fields: { ...card.fields, count: copies },
        }))
      : source.game.cards;
    if (options.export !== undefined) {
      if (problems.fails(options.strict)) return false;
      const { exportCards } = await import('../../../engine/commands/list.ts');
      // An id that comes from the name must go on following it.
      const records = cards.map(({ fields, hasDerivedId }) => (hasDerivedId ? { ...fields, id: undefined } : fields));
      const faults = new Problems();
      await exportCards(source, records, options.export).catch((error) => reportFault(error, faults.report));
      terminal.problems({ diagnostics: faults.list() });
      if (faults.fails()) return false;
    }
    if (options.json) terminal.json({ cards: cards.map(withOwnId), columns });
    else if (options.export !== undefined)
      terminal.out(`${printable(options.export)}: ${counted(cards.length, 'card')}\n`);
    else terminal.out(`${tableOf(cards.map(withOwnId))}\n${summaryOf(cards)}${unreadSheets(source.game.files ?? [])}`);
    return !problems.fails(options.strict);
  },
};

/** A card that repeats another's id is listed under the one that commands know it by. */
const withOwnId = ({ id, fields }: ListedCard): Fields => (fields.id === id ? fields : { ...fields, id });

function tableOf(cards: readonly Fields[]): string {
  const columns = COLUMNS.filter((name) => cards.some((fields) => isScalar(fields[name])));
  const cell = (value: unknown) => (typeof value === 'number' ? value : shortened(value, ''));
  return tabulate([columns, ...cards.map((fields) => columns.map((name) => cell(fields[name])))]);
}

/** The counts by type, the spread of costs, and the totals. */
function summaryOf(cards: readonly ListedCard[]): string {
  const totals = `${counted(cards.length, 'card')}, ${counted(copiesOf(cards), 'copy', 'copies')}\n`;
  return [byType(cards), byCost(cards), totals].filter(Boolean).join('\n');
}

/** Names the sheets that were not read, since nothing else would show that cards are missing. */
function unreadSheets(files: readonly DeckFile[]): string {
  const notes = files.flatMap(({ path, sheet, sheets = [] }) => {
    const others = sheets.filter((name) => !files.some((file) => file.path === path && file.sheet === name));
    if (others.length === 0 || files.find((file) => file.path === path)?.sheet !== sheet) return [];

    return `${printable(`${path} also has ${listedInQuotes(others, 'and')}: choose a sheet with --sheet`)}\n`;
  });
  return notes.join('');
}

const shortened = (value: unknown, otherwise = '(none)') => (isScalar(value) ? String(value).slice(0, 40) : otherwise);

function byType(cards: readonly ListedCard[]): string {
  if (!cards.some(({ fields }) => isScalar(fields.type))) return '';
  const groups = [...groupBy(cards, ({ fields }) => shortened(fields.type))];
  return tabulate([['type', 'cards', 'copies'], ...groups.map(([type, of]) => [type, of.length, copiesOf(of)])]);
}

function byCost(cards: readonly ListedCard[]): string {
  const priced = cards.filter(({ fields }) => isScalar(fields.cost));
  if (priced.length === 0) return '';
  const costOf = ({ fields }: ListedCard) => numberFrom(fields.cost);
  const rank = (card: ListedCard) => costOf(card) ?? Number.MAX_VALUE;
  const sorted = priced.toSorted((a, b) => rank(a) - rank(b));
  const groups = [...groupBy(sorted, (card) => String(costOf(card) ?? shortened(card.fields.cost)))];
  // Many different costs share their lines.
  const perLine = Math.ceil(groups.length / MOST_COSTS);
  const lines = Array.from({ length: Math.ceil(groups.length / perLine) }, (_, line) => {
    const part = groups.slice(line * perLine, (line + 1) * perLine);
    const members = part.flatMap(([, of]) => of);
    const label = [...new Set([part[0]?.[0], part.at(-1)?.[0]])].join(' to ');
    return [label, members.length, copiesOf(members)] as const;
  });
  const scale = Math.min(1, LONGEST_BAR / Math.max(1, ...lines.map(([, , copies]) => copies)));
  const rows = lines.map(([label, cards, copies]) => [label, cards, copies, '#'.repeat(Math.ceil(copies * scale))]);
  const numeric = priced.filter((card) => costOf(card) !== undefined);
  const mean = sum(numeric.map((card) => rank(card) * card.count)) / copiesOf(numeric);
  const average = Number.isFinite(mean) ? `average cost of a copy: ${Number(mean.toFixed(2))}\n` : '';
  return tabulate([['cost', 'cards', 'copies', ''], ...rows]) + average;
}
