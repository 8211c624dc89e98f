import { join, sep } from 'node:path';
import { shippedPath } from '../../core/installation.ts';
import type { Place } from '../../core/place.ts';
import type { Diagnostic } from '../../core/problems.ts';
import { counted, listed } from '../../core/suggest.ts';
import { plainText } from '../../deck/card-text/resolve.ts';
import type { Card } from '../../deck/deck.ts';
import { isScalar, type Value } from '../../deck/values.ts';
import { piecesAt } from '../../documents/piles.ts';
import type { Edition } from '../../project/edition.ts';
import { valueText } from '../field-changes.ts';
import type { SignOff } from '../sign-off.ts';
import type { Assumption } from './assumed.ts';
import type { Galley } from './galley.ts';
import { isolated, type Words } from './lettering.ts';
import { VOICES, type Voice } from './style.ts';

export const nameOf = (edition: Edition, card: Card): string =>
  plainText(piecesAt(edition, card.fields, 'name')).trim() || card.id;

/** A proof is handed on, so it names files from the deck's folder and not from the disk of whoever made it. */
function inDeck({ project }: Edition, text: string): string {
  return ` ${text}`
    .replaceAll(` ${shippedPath('assets')}`, ` ${join('scrollwork', 'assets')}`)
    .replaceAll(` ${join(project.files.folder, sep)}`, ' ')
    .slice(1);
}

export const placeText = (edition: Edition, { file, line, cell }: Place): string =>
  [isolated(inDeck(edition, file)), cell ?? (line && `line ${line}`)].filter(Boolean).join(', ');

/** A value as it was typed, without the brackets around the whole. */
export const typed = (value: Value): string => (isScalar(value) ? String(value) : valueText(value).slice(1, -1).trim());

export const STATES: Readonly<Record<SignOff['state'], readonly [string, Voice]>> = {
  approved: ['Signed off', VOICES.good],
  reopened: ['Changed since sign-off', VOICES.warning],
  open: ['Not signed off', VOICES.quiet],
};

/** `2 errors and 1 warning`, or nothing. */
export const tallyOf = (diagnostics: readonly Diagnostic[]): string =>
  listed(
    ['error', 'warning'].flatMap((kind) => {
      const { length } = diagnostics.filter(({ severity }) => severity === kind);
      return length > 0 ? counted(length, kind) : [];
    }),
    'and',
  );

export function writeFinding(galley: Galley, edition: Edition, diagnostic: Diagnostic, about = ''): void {
  const { severity, code, place, message, hint } = diagnostic;
  const where = [placeText(edition, place), about].filter(Boolean).join(' · ');
  galley.task(
    [
      [`${severity} ${code}`, VOICES[severity]],
      [where && ` · ${where}`, VOICES.quiet],
    ],
    message,
    [[`Hint: ${inDeck(edition, hint)}`, VOICES.aside]],
  );
}

/** The first words of a text that is told in full elsewhere. */
export function startOf(text: string, most: number): string {
  const letters = [...text.replace(/\s+/g, ' ').trim()];
  const start = letters.slice(0, most).join('');
  return letters.length > most ? `${start.replace(/ \S*$/, '')}…` : start;
}

export const assumptionWords = ({ name, value }: Assumption, most = Infinity): Words => [
  [`${name}: `, VOICES.quiet],
  value === undefined ? ['not given', VOICES.aside] : [isolated(startOf(typed(value), most))],
];
