import { counted, listed } from '../../../engine/base/messages.ts';
import type { DiffResult } from '../../../engine/commands/diff.ts';
import { valueText } from '../../../engine/layout/proof/values.ts';
import type { ChangedCard, Changes, FieldChange, WordChange } from '../../../engine/model/changes.ts';
import type { Card } from '../../../engine/model/game.ts';
import { printable } from '../terminal.ts';

export function diffJson({ languages, differingFiles }: DiffResult): object {
  const entry = ({ id, name, count }: Card, language: string) => ({ id, name, count, language });
  const among = (kind: 'added' | 'removed') =>
    languages.flatMap((each) => each[kind].map((card) => entry(card, each.language)));
  return {
    added: among('added'),
    removed: among('removed'),
    changed: languages.flatMap(({ changed, language }) =>
      changed.map(({ card, fields, sides, printed }) => ({ ...entry(card, language), fields, sides, printed })),
    ),
    books: languages.flatMap(({ books, language }) => books.map((name) => ({ name, language }))),
    files: differingFiles,
  };
}

/** How many characters are shown on either side of a change. */
const CONTEXT = 30;

/** Marks the changed words as `git diff --word-diff` does. */
function marked(words: readonly WordChange[]): string {
  const shown = words.map(({ kind, text }, index) => {
    if (kind !== 'same') return kind === 'added' ? `{+${text}+}` : `[-${text}-]`;
    if (text.length <= 2 * CONTEXT) return text;
    const start = index > 0 ? `${text.slice(0, CONTEXT).replace(/\s\S*$/, '')} ` : '';
    return `${start}…${index < words.length - 1 ? ` ${text.slice(-CONTEXT).replace(/^\S*\s/, '')}` : ''}`;
  });
  return shown.join('').replaceAll('\n', '\\n');
}

const fieldLine = ({ field, old, new: fresh, words }: FieldChange) =>
  `${field}: ${words?.some(({ kind }) => kind === 'same') ? marked(words) : `${valueText(old)} → ${valueText(fresh)}`}`;

function detailsOf({ card, old, fields, sides, printed }: ChangedCard): string[] {
  const isDataSame = fields.every(({ field }) => field === 'count');
  const lines = fields.map(fieldLine);
  if (sides.length > 0 && (isDataSame || sides.includes('back')))
    lines.push(
      `the look of its ${listed(sides, 'and')} changed${isDataSame ? ', through something other than its data' : ''}`,
    );
  if (sides.length === 0 && !isDataSame && card.count > 0 && old.count > 0) lines.push('it prints as it did');
  return printed ? [...lines, `it reads: ${marked(printed)}`] : lines;
}

function linesOf({ added, removed, changed, books }: Changes): string[] {
  const head = (verb: string, { id, name }: Card) => `${verb.padEnd(8)}${name && name !== id ? `${name} (${id})` : id}`;
  const whole = (verb: string) => (card: Card) => `${head(verb, card)}, ${counted(card.count, 'copy', 'copies')}`;
  const tally = Object.entries({ added, removed, changed }).flatMap(([verb, { length }]) =>
    length > 0 ? `${counted(length, 'card')} ${verb}` : [],
  );
  return [
    ...added.map(whole('added')),
    ...removed.map(whole('removed')),
    ...changed.flatMap((change) => [
      head('changed', change.card),
      ...detailsOf(change).map((line) => `          ${line}`),
    ]),
    ...books.map((name) => `changed the ${name}`),
    tally.length > 0 ? `${listed(tally, 'and')}.` : 'No card has changed.',
  ];
}

export function diffText({ languages, differingFiles }: DiffResult): string {
  const lines = languages.flatMap((each) =>
    languages.length > 1 ? [`In ${each.language}:`, ...linesOf(each), ''] : linesOf(each),
  );
  if (differingFiles.length > 0) lines.push(`Files that differ: ${listed(differingFiles, 'and')}`);
  return lines.map((line) => `${printable(line)}\n`).join('');
}
