import { join, relative } from 'pathe';
import type { Box, Mm, Size } from '../../base/geometry.ts';
import type { Diagnostic, Place } from '../../base/problems.ts';
import type { SignOff } from '../../model/approvals.ts';
import type { ChangedCard, ComponentChange } from '../../model/changes.ts';
import { describeCut } from '../../model/cut.ts';
import type { BookName, Card, Component, Side } from '../../model/game.ts';
import type { Group } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import type { Project } from '../../template/project.ts';
import type { TextBoxLayout } from '../../template/resources.ts';
import type { Section } from '../paginate.ts';
import type { Selection } from '../selection.ts';
import { isolated, type ProofGalley, STYLES, type StyledText, type WordStyle } from './typesetting.ts';
import { type Assumption, bareValueText } from './values.ts';

interface ShownChange extends ChangedCard {
  /** The changed areas of each side that prints differently. */
  readonly areas: ReadonlyMap<Side, readonly Box[]>;
}

/** A card that has a section in the proof. */
export type ProofEntry =
  | { readonly kind: 'card' | 'added' | 'removed'; readonly card: Card }
  | { readonly kind: 'changed'; readonly card: Card; readonly change: ShownChange };

interface Since {
  /** The earlier version, as the user named it. */
  readonly name: string;
  readonly old?: Edition;
  readonly books: readonly BookName[];
  readonly components: readonly ComponentChange[];
}

export interface SignOffs {
  /** Only the selected cards are here. */
  readonly cards: ReadonlyMap<Card, SignOff>;
  readonly books: ReadonlyMap<BookName, SignOff>;
  /** The ids of cards that were signed off, and no longer print. */
  readonly dropped: readonly string[];
}

/** A card with its faults marked. */
export interface MarkedCard {
  readonly face: Group;
  readonly back?: Group;
  /** The text boxes of the face. */
  readonly boxes: readonly TextBoxLayout[];
}

/** Everything that goes into a proof. It holds no drawing, so it is small however large the deck is. */
export interface Proof {
  readonly edition: Edition;
  /** The deck in its own language, if the edition is a translation. */
  readonly source?: Project;
  readonly paper: Size;
  /** Whether the cards stand in a grid, without their data. */
  readonly isCompact?: boolean;
  bleedOf(component: Component): Mm;
  /** The cards that the summary counts. */
  readonly selection: Selection;
  /** Those of a component stand together. */
  readonly entries: readonly ProofEntry[];
  readonly diagnostics: readonly Diagnostic[];
  /** The problems of the components that were left out. */
  readonly elsewhere: readonly Diagnostic[];
  /** This is undefined if the file of approvals cannot be read. */
  readonly signOffs?: SignOffs;
  readonly since?: Since;
  draw(card: Card, copy?: number): MarkedCard;
}

/** A part of the summary, or a card. */
export interface ProofSection extends Section {
  readonly anchor: string;
  /** Its title among the bookmarks, if that is not its anchor. */
  readonly title?: string;
  readonly cardNumber?: number;
  /** How many cards stand side by side in it, from that number on. The default is 1. */
  readonly cards?: number;
}

/** Of copies that differ, the proof shows the first, or the first that has changed. */
export const copyShown = (entry: ProofEntry): number => (entry.kind === 'changed' && entry.change.copy) || 1;

/** A removed card belongs to the earlier edition. */
export const editionOf = ({ edition, since }: Proof, { kind }: ProofEntry): Edition =>
  (kind === 'removed' && since?.old) || edition;

export const componentTitle = (proof: Proof, entry: ProofEntry): string =>
  editionOf(proof, entry).titleOf(entry.card.component);

export const describeComponent = ({ project }: Edition, component: Component): string =>
  `${describeCut(component)}, ${project.backed.has(component.name) ? 'two-sided' : 'one-sided'}`;

/** A proof is handed on, so it names files from the deck's folder and not from the disk of whoever made it. */
function withShortPaths({ project }: Edition, text: string): string {
  const { files } = project;
  // One game's folder may hold another's, so the longest goes first.
  const folders = files.withBases().map(({ folder }) => folder);
  return folders
    .sort((one, other) => other.length - one.length)
    .reduce(
      (short, folder) =>
        short.replaceAll(` ${join(folder, '/')}`, ` ${relative(files.folder, folder)}/`.replace(/^ \/$/, ' ')),
      ` ${text}`.replaceAll(` ${files.host.bundled('assets')}`, ' scrollwork/assets'),
    )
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
