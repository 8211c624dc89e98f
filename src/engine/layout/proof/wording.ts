// Wording that the summary and the cards' sections share.
import { join } from 'pathe';
import type { Place } from '../../base/place.ts';
import type { Diagnostic } from '../../base/problems.ts';
import type { SignOff } from '../../model/approvals.ts';
import type { Edition } from '../../template/edition.ts';
import { isolated, type ProofGalley, STYLES, type StyledText, type WordStyle } from './typesetting.ts';
import { type Assumption, bareValueText } from './values.ts';

/** A proof is handed on, so it names files from the deck's folder and not from the disk of whoever made it. */
function withShortPaths({ project }: Edition, text: string): string {
  return ` ${text}`
    .replaceAll(` ${project.files.host.bundled('assets')}`, ' scrollwork/assets')
    .replaceAll(` ${join(project.files.folder, '/')}`, ' ')
    .slice(1);
}

export const placeInDeck = (edition: Edition, { file, line, cell }: Place): string =>
  [isolated(withShortPaths(edition, file)), cell ?? (line && `line ${line}`)].filter(Boolean).join(', ');

export const VERBS = { added: 'Added', removed: 'Removed', changed: 'Changed' };

export const SIGN_OFF_LABELS: Readonly<Record<SignOff['state'], readonly [string, WordStyle]>> = {
  approved: ['Signed off', STYLES.good],
  reopened: ['Changed since sign-off', STYLES.warning],
  open: ['Not signed off', STYLES.quiet],
};

export function writeFinding(galley: ProofGalley, edition: Edition, diagnostic: Diagnostic, about = ''): void {
  const { severity, code, place, message, hint } = diagnostic;
  const where = [placeInDeck(edition, place), about].filter(Boolean).join(' · ');
  galley.task(
    [
      [`${severity} ${code}`, STYLES[severity]],
      [where && ` · ${where}`, STYLES.quiet],
    ],
    message,
    [[`Hint: ${withShortPaths(edition, hint)}`, STYLES.aside]],
  );
}

/** The first words of a text that is printed in full elsewhere. */
export function abridged(text: string, most: number): string {
  const letters = [...text.replace(/\s+/g, ' ').trim()];
  const start = letters.slice(0, most).join('');
  return letters.length > most ? `${start.replace(/ \S*$/, '')}…` : start;
}

export const assumptionWords = ({ name, value }: Assumption, most = Infinity): StyledText => [
  [`${name}: `, STYLES.quiet],
  value === undefined ? ['not given', STYLES.aside] : [isolated(abridged(bareValueText(value), most))],
];
