import type { ComponentChildren } from 'preact';
import { counted } from '../../engine/base/messages.ts';
import type { ShownProblem } from './deck.ts';
import { languageName, sentence } from './words.ts';
import './problems.css';

/** The studio's review also lists notes. */
type Listed = Omit<ShownProblem, 'severity'> & { readonly severity: string };

/** `2 errors, 1 warning` */
export const problemCounts = (problems: readonly Pick<Listed, 'severity'>[]): string =>
  ['error', 'warning', 'note']
    .flatMap((kind) => {
      const { length } = problems.filter(({ severity }) => severity === kind);
      return length > 0 ? counted(length, kind) : [];
    })
    .join(', ');

/** For a list of the class `problem-list`. Its children are what can be done about it. */
export function ProblemItem({ problem, children }: { problem: Listed; children?: ComponentChildren }) {
  const { severity, place, message, hint, excerpt, code, language } = problem;
  return (
    <li class={`problem ${severity}`}>
      <p class="problem-head">
        <strong>{sentence(`${severity} `)}</strong>
        <bdi class="place">{place}</bdi>
        {language && <span>{languageName(language)}</span>}
        <span class="problem-code">{code}</span>
      </p>
      <p class="problem-message">{sentence(message)}</p>
      {excerpt && (
        <pre>
          {excerpt[0]}
          <mark>{excerpt[1] || ' '}</mark>
          {excerpt[2]}
        </pre>
      )}
      <p class="problem-hint">{sentence(hint)}</p>
      {children && <div class="problem-actions">{children}</div>}
    </li>
  );
}

interface ListProps {
  readonly problems: readonly ShownProblem[];
  /** The rest are only counted. */
  readonly most?: number;
  readonly actions?: (problem: ShownProblem) => ComponentChildren;
}

export const ProblemList = ({ problems, most = 200, actions }: ListProps) => (
  <ul class="problem-list">
    {problems.slice(0, most).map((problem, index) => (
      <ProblemItem key={index} problem={problem}>
        {actions?.(problem)}
      </ProblemItem>
    ))}
    {problems.length > most && <li class="quiet">and {problems.length - most} more</li>}
  </ul>
);
