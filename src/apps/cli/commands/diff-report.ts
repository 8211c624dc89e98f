import { counted, listed } from '../../../engine/base/messages.ts';
import type { DiffResult } from '../../../engine/commands/diff.ts';
import { valueText } from '../../../engine/layout/proof/values.ts';
import type { ChangedCard, Changes, ComponentChange, FieldChange, WordChange } from '../../../engine/model/changes.ts';
import { describePieceChange, isCutAnew } from '../../../engine/model/cut.ts';
import type { Card } from '../../../engine/model/game.ts';
import { printable } from '../terminal.ts';

export function diffJson({ languages, differingFiles, hasComponents }: DiffResult): object {
  const entry = ({ id, name, count, component }: Card, language: string) => ({
    id,
    name,
    count,
    language,
    component: hasComponents ? component.name : undefined,
  });
  const among = (kind: 'added' | 'removed') =>
    languages.flatMap((each) => each[kind].map((card) => entry(card, each.language)));
  return {
    added: among('added'),
    removed: among('removed'),
    changed: languages.flatMap(({ changed, language }) =>
      changed.map(({ card, fields, sides, piece, printed }) => ({
        ...entry(card, language),
        fields,
        sides,
        piece: piece.length > 0 ? piece : undefined,
        printed,
      })),
    ),
    books: languages.flatMap(({ books, language }) => books.map((name) => ({ name, language }))),
    components: hasComponents ? languages[0]?.components : undefined,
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

function detailsOf({ card, old, fields, sides, piece, printed }: ChangedCard): string[] {
  const isDataSame = fields.every(({ field }) => field === 'count');
  const lines = [...piece.map((change) => `its ${describePieceChange(change)}`), ...fields.map(fieldLine)];
  if (sides.length > 0 && !isCutAnew(piece) && (isDataSame || sides.includes('back')))
    lines.push(
      `the look of its ${listed(sides, 'and')} changed${isDataSame ? ', through something other than its data' : ''}`,
    );
  if (sides.length === 0 && (!isDataSame || piece.length > 0) && card.count > 0 && old.count > 0)
    lines.push('it prints as it did');
  return printed ? [...lines, `it reads: ${marked(printed)}`] : lines;
}

const componentLine = ({ name, change, old }: ComponentChange) =>
  `${change.padEnd(8)}the component ${old === undefined ? name : `${old} to ${name}`}`;

function linesOf(
  { added, removed, changed, books, components }: Changes,
  { hasComponents, noun }: DiffResult,
): string[] {
  const head = (verb: string, { id, name, component }: Card) =>
    `${verb.padEnd(8)}${name && name !== id ? `${name} (${id})` : id}${hasComponents ? ` in ${component.name}` : ''}`;
  const whole = (verb: string) => (card: Card) => `${head(verb, card)}, ${counted(card.count, 'copy', 'copies')}`;
  const tally = Object.entries({ added, removed, changed }).flatMap(([verb, { length }]) =>
    length > 0 ? `${counted(length, noun)} ${verb}` : [],
  );
  return [
    ...components.map(componentLine),
    ...added.map(whole('added')),
    ...removed.map(whole('removed')),
    ...changed.flatMap((change) => [
      head('changed', change.card),
      ...detailsOf(change).map((line) => `          ${line}`),
    ]),
    ...books.map((name) => `changed the ${name}`),
    tally.length > 0 ? `${listed(tally, 'and')}.` : `No ${noun} has changed.`,
  ];
}

export function diffText(result: DiffResult): string {
  const { languages, differingFiles } = result;
  const lines = languages.flatMap((each) =>
    languages.length > 1 ? [`In ${each.language}:`, ...linesOf(each, result), ''] : linesOf(each, result),
  );
  if (differingFiles.length > 0) lines.push(`Files that differ: ${listed(differingFiles, 'and')}`);
  return lines.map((line) => `${printable(line)}\n`).join('');
}
