// The tables that `list` prints.

import { groupBy, sum } from '../../../engine/base/collections.ts';
import { rounded } from '../../../engine/base/geometry.ts';
import { counted, listedInQuotes } from '../../../engine/base/messages.ts';
import { type Fields, isScalar, numberFrom } from '../../../engine/base/values.ts';
import { type Card, copiesOf, type DeckFile } from '../../../engine/model/game.ts';
import { nounFor } from '../../../engine/model/piece-kind.ts';
import { unreadSheets } from '../../../engine/model/read/read-file.ts';
import { printable, tabulate } from '../terminal.ts';

const LONGEST_BAR = 30;
const MOST_COSTS = 24;

const COLUMNS = ['id', 'name', 'count', 'component', 'type', 'category', 'cost'];

export function tableOf(cards: readonly Fields[], hasComponents: boolean): string {
  const shown = COLUMNS.filter((name) => hasComponents || name !== 'component');
  const columns = shown.filter((name) => cards.some((fields) => isScalar(fields[name])));
  const cell = (value: unknown) => (typeof value === 'number' ? value : shortened(value, ''));
  return tabulate([columns, ...cards.map((fields) => columns.map((name) => cell(fields[name])))]);
}

/** The counts by type, the spread of costs, and the totals. */
export function summaryOf(cards: readonly Card[], hasComponents: boolean): string {
  const totals = `${counted(cards.length, nounFor(cards))}, ${counted(copiesOf(cards), 'copy', 'copies')}\n`;
  return [hasComponents && byComponent(cards), byType(cards), byCost(cards), totals].filter(Boolean).join('\n');
}

/** Each component that has some of these cards, as `--json` gives it. Lengths are in millimetres. */
export const componentsOf = (cards: readonly Card[]) =>
  Array.from(
    groupBy(cards, ({ component }) => component),
    ([{ name, shape, size }, own]) => {
      const [width, height] = [rounded(size.width), rounded(size.height)];
      return { name, shape: shape.kind, width, height, cards: own.length, copies: copiesOf(own) };
    },
  );

function byComponent(cards: readonly Card[]): string {
  const rows = componentsOf(cards).map(({ name, shape, width, height, ...counts }) => {
    const size = shape === 'circle' ? `${width} mm` : `${width} × ${height} mm`;
    return [name, shape, size, counts.cards, counts.copies];
  });
  return tabulate([['component', 'shape', 'size', 'kinds', 'copies'], ...rows]);
}

/** Names the sheets that were not read, since nothing else would show that cards are missing. */
export function otherSheets(files: readonly DeckFile[], hasComponents: boolean): string {
  const how = hasComponents ? 'name a sheet after the file, with a # between' : 'choose a sheet with --sheet';
  const lineOf = ([path, names]: [string, string[]]) =>
    `${printable(`${path} also has ${listedInQuotes(names, 'and')}: ${how}`)}\n`;
  return Array.from(unreadSheets(files), lineOf).join('');
}

const shortened = (value: unknown, otherwise = '(none)') => (isScalar(value) ? String(value).slice(0, 40) : otherwise);

function byType(cards: readonly Card[]): string {
  if (!cards.some(({ fields }) => isScalar(fields.type))) return '';
  const groups = [...groupBy(cards, ({ fields }) => shortened(fields.type))];
  return tabulate([['type', 'cards', 'copies'], ...groups.map(([type, of]) => [type, of.length, copiesOf(of)])]);
}

function byCost(cards: readonly Card[]): string {
  const priced = cards.filter(({ fields }) => isScalar(fields.cost));
  if (priced.length === 0) return '';
  const costOf = ({ fields }: Card) => numberFrom(fields.cost);
  const rank = (card: Card) => costOf(card) ?? Number.MAX_VALUE;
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
