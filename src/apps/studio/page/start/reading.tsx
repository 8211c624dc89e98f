// How the columns of a table were read, beside the cards that come of that.

import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../../../engine/base/messages.ts';
import type { ColumnUse } from '../../../../engine/edit/game/columns.ts';
import { type Options, Select } from '../../../ui/controls.tsx';
import { ProblemList, problemCounts } from '../../../ui/problems.tsx';
import { sentence } from '../../../ui/words.ts';
import type { Trial } from '../../backend/trial.ts';
import type { Failure } from '../../protocol.ts';
import { Face } from './face.tsx';
import './reading.css';

const ROLES: Options = [
  ['name', 'Name'],
  ['count', 'Number of copies'],
  ['text', 'Rules text'],
  ['flavor', 'Flavour text'],
  ['art', 'Picture or icon'],
  ['type', 'Type'],
  ['category', 'Category'],
  ['cost', 'Cost'],
  ['back', 'On the back'],
  ['id', 'Id'],
];

function optionsFor({ field, own, isCorrected }: ColumnUse, declared: readonly string[]): Options {
  const all = new Map([
    ...ROLES,
    ...declared.filter((each) => !ROLES.some(([role]) => role === each)).map((each) => [each, each] as const),
  ]);
  const isOwn = !all.has(field) && field !== 'ignore';
  if (isOwn || !all.has(own)) all.set(isOwn ? field : own, 'A value of its own');
  all.set('ignore', 'Leave it out');
  if (isCorrected) all.set('', 'Let Scrollwork decide');
  return [...all];
}

/** What to correct so that a column has a field. The column that had that field gets one of its own. */
export function correctionsFor({ columns }: Trial, column: ColumnUse, field: string): Record<string, string> {
  const rivals = columns.filter(
    (each) => each !== column && each.file === column.file && each.field === field && field !== 'ignore',
  );
  const freed = rivals.map(({ key, own, isCorrected }) => [key, isCorrected ? '' : own]);
  return { ...Object.fromEntries(freed), [column.key]: field };
}

/** A sentence that says which flag or setting to type is of no use here, where there are controls for that. */
export const withoutCommands = (notes: readonly string[]): string[] =>
  notes.map((note) =>
    note
      .replace(/add (the line )?"pair-backs: .*/, 'change "Pair cards back to back" under Pieces.')
      .replace(/name it as in ".*/, 'choose Add pieces, under Pieces.')
      .split(/(?<=\.) (?=[A-Z])/)
      .filter((part, at) => at === 0 || !/ --\w|columns:|cards\.yaml|scrollwork /.test(part))
      .join(' '),
  );

const IN_THE_TABLE = / is read as |^Left off /;

export const Refusal = ({ failure }: { failure: Pick<Failure, 'message' | 'hint'> }) => (
  <p class="callout error" role="alert">
    <span>
      <strong>{sentence(failure.message)}.</strong> {sentence(failure.hint)}.
    </span>
  </p>
);

interface ReadingProps {
  readonly trial: Trial;
  readonly isFresh: boolean;
  readonly onCorrect: (column: ColumnUse, field: string) => void;
}

export function Reading({ trial, isFresh, onCorrect }: ReadingProps) {
  const { columns, faces, problems, cards, copies } = trial;
  // A choice stays in view until the cards have been read with it.
  const [asked, setAsked] = useState<Readonly<Record<string, string>>>({});
  useEffect(() => void (isFresh && setAsked({})), [isFresh, trial]);
  const keyOf = ({ file, key }: ColumnUse) => `${file} ${key}`;
  const hasFiles = columns.some(({ file }) => file !== columns[0]?.file);
  return (
    <div class="reading" aria-busy={!isFresh}>
      <section aria-label="Columns">
        {withoutCommands(trial.notes.filter((note) => !IN_THE_TABLE.test(note))).map((note) => (
          <p key={note} class="callout">
            {note.replace('give it the heading "count"', 'choose that for it below')}
          </p>
        ))}
        {columns.length > 0 && (
          <table>
            <thead>
              <tr>
                <th>Your column</th>
                <th>Is read as</th>
                <th>Why, and where it prints</th>
              </tr>
            </thead>
            <tbody>
              {columns.map((column) => (
                <tr key={keyOf(column)} class={column.field === 'ignore' ? 'quiet' : ''}>
                  <th scope="row">
                    <bdi>{column.label}</bdi> {hasFiles && <span class="quiet">in {column.file}</span>}
                    <small dir="auto">{column.samples.join(' · ')}</small>
                  </th>
                  <td>
                    <Select
                      label={`${column.label} is read as`}
                      value={(!isFresh && asked[keyOf(column)]) || column.field}
                      options={optionsFor(column, trial.fields)}
                      onChange={(field) => {
                        setAsked({ ...asked, [keyOf(column)]: field });
                        onCorrect(column, field);
                      }}
                    />
                  </td>
                  <td>
                    {sentence(column.why)}
                    {column.prints && (
                      <small>
                        {column.prints.startsWith('not') ? sentence(column.prints) : `On the card: ${column.prints}`}
                      </small>
                    )}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {problems.length > 0 && <ProblemList problems={problems} most={8} />}
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus. */}
      <section class="tried" aria-label="Cards" tabIndex={0}>
        <p role="status">
          <strong>{counted(cards, 'card')}</strong>
          {copies !== cards && `, ${copies} with their copies`}
          {problems.length > 0 && (
            <span class={problems.some(({ severity }) => severity === 'error') ? 'error' : 'warning'}>
              {cards > faces.length && 'At least '}
              {problemCounts(problems)} to mend later
            </span>
          )}
        </p>
        <div>
          {faces.map((face, at) => (
            <Face key={at} face={face} />
          ))}
        </div>
        {cards > faces.length && <p class="quiet">and {cards - faces.length} more</p>}
      </section>
    </div>
  );
}
