import { counted, listed } from '../../../engine/base/messages.ts';
import { isScalar, numberFrom } from '../../../engine/base/values.ts';
import { type Card, copiesOf, type DeckFile } from '../../../engine/model/game.ts';
import { printable, tabulate } from '../terminal.ts';

export type ListedCard = Pick<Card, 'count' | 'fields'>;

const LONGEST_BAR = 30;
const MOST_COSTS = 24;
const NONE = '(none)';

/** The counts by type, the spread of costs, and the totals. */
export function summaryOf(cards: readonly ListedCard[]): string {
  const totals = `${counted(cards.length, 'card')}, ${counted(copiesOf(cards), 'copy', 'copies')}\n`;
  return [byType(cards), byCost(cards), totals].filter(Boolean).join('\n');
}

/** Names the sheets that were not read, since nothing else would show that cards are missing. */
export function unreadSheets(files: readonly DeckFile[]): string {
  const notes = files.flatMap(({ path, sheet, sheets = [] }) => {
    const others = sheets.filter((name) => !files.some((file) => file.path === path && file.sheet === name));
    if (others.length === 0 || files.find((file) => file.path === path)?.sheet !== sheet) return [];
    const names = others.map((name) => `"${name}"`);
    return `${printable(`${path} also has ${listed(names, 'and')}: choose a sheet with --sheet`)}\n`;
  });
  return notes.join('');
}

function grouped<Label>(cards: readonly ListedCard[], labelOf: (card: ListedCard) => Label): [Label, ListedCard[]][] {
  const groups = new Map<Label, ListedCard[]>();
  for (const card of cards) {
    const group = groups.get(labelOf(card)) ?? [];
    group.push(card);
    groups.set(labelOf(card), group);
  }
  return [...groups];
}

const shortened = (value: unknown) => (isScalar(value) ? String(value).slice(0, 40) : NONE);

function byType(cards: readonly ListedCard[]): string {
  if (!cards.some(({ fields }) => isScalar(fields.type))) return '';
  const groups = grouped(cards, ({ fields }) => shortened(fields.type));
  return tabulate([['type', 'cards', 'copies'], ...groups.map(([type, of]) => [type, of.length, copiesOf(of)])]);
}

function byCost(cards: readonly ListedCard[]): string {
  const priced = cards.filter(({ fields }) => isScalar(fields.cost));
  if (priced.length === 0) return '';
  const costOf = ({ fields }: ListedCard) => numberFrom(fields.cost);
  const rank = (card: ListedCard) => costOf(card) ?? Number.MAX_VALUE;
  const sorted = priced.toSorted((a, b) => rank(a) - rank(b));
  const groups = grouped(sorted, (card) => String(costOf(card) ?? shortened(card.fields.cost)));
  // Many different costs share their lines.
  const perLine = Math.ceil(groups.length / MOST_COSTS);
  const lines = Array.from({ length: Math.ceil(groups.length / perLine) }, (_, line) => {
    const part = groups.slice(line * perLine, (line + 1) * perLine);
    const members = part.flatMap(([, of]) => of);
    const label = [...new Set([part[0]?.[0], part.at(-1)?.[0]])].join(' to ');
    return { label, cards: members.length, copies: copiesOf(members) };
  });
  const scale = Math.min(1, LONGEST_BAR / Math.max(1, ...lines.map(({ copies }) => copies)));
  const rows = lines.map(({ label, cards, copies }) => [label, cards, copies, '#'.repeat(Math.ceil(copies * scale))]);
  const numeric = priced.filter((card) => costOf(card) !== undefined);
  const mean = numeric.reduce((sum, card) => sum + rank(card) * card.count, 0) / copiesOf(numeric);
  const average = Number.isFinite(mean) ? `average cost of a copy: ${Number(mean.toFixed(2))}\n` : '';
  return tabulate([['cost', 'cards', 'copies', ''], ...rows]) + average;
}
