import { join, sep } from 'node:path';
import type { Place } from '../../base/place.ts';
import type { Diagnostic } from '../../base/problems.ts';
import type { SignOff } from '../../model/approvals.ts';
import type { Edition } from '../../template/edition.ts';
import type { Assumption } from './assumed.ts';
import type { Galley } from './galley.ts';
import { isolated, type Words } from './lettering.ts';
import { VOICES, type Voice } from './style.ts';
import { typed } from './value-text.ts';

/** A proof is handed on, so it names files from the deck's folder and not from the disk of whoever made it. */
function inDeck({ project }: Edition, text: string): string {
  return ` ${text}`
    .replaceAll(` ${project.files.host.bundled('assets')}`, ` ${join('scrollwork', 'assets')}`)
    .replaceAll(` ${join(project.files.folder, sep)}`, ' ')
    .slice(1);
}

export const placeText = (edition: Edition, { file, line, cell }: Place): string =>
  [isolated(inDeck(edition, file)), cell ?? (line && `line ${line}`)].filter(Boolean).join(', ');

export const STATES: Readonly<Record<SignOff['state'], readonly [string, Voice]>> = {
  approved: ['Signed off', VOICES.good],
  reopened: ['Changed since sign-off', VOICES.warning],
  open: ['Not signed off', VOICES.quiet],
};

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
