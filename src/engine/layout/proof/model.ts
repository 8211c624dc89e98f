import type { Box, Mm, Size } from '../../base/geometry.ts';
import type { Diagnostic } from '../../base/problems.ts';
import type { SignOff } from '../../model/approvals.ts';
import { plainText } from '../../model/card-text/resolve.ts';
import type { ChangedCard } from '../../model/changes.ts';
import type { BookName, Card, Side } from '../../model/game.ts';
import type { Group } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import type { Project } from '../../template/project.ts';
import type { TextBoxLayout } from '../../template/resources.ts';
import type { Section } from '../paginate.ts';
import { piecesAt } from '../plain-text.ts';
import type { Selection } from '../selection.ts';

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
  readonly bleed: Mm;
  /** The cards that the summary counts. */
  readonly selection: Selection;
  readonly entries: readonly ProofEntry[];
  readonly diagnostics: readonly Diagnostic[];
  /** This is undefined if the file of approvals cannot be read. */
  readonly signOffs?: SignOffs;
  readonly since?: Since;
  draw(card: Card): MarkedCard;
}

/** A part of the summary, or a card. */
export interface ProofSection extends Section {
  readonly anchor: string;
  readonly cardNumber?: number;
}

/** A card's name as it prints, in plain text. */
export const printedName = (edition: Edition, card: Card): string =>
  (plainText(piecesAt(edition, card.fields, 'name')).trim() || card.id) +
  (card.continues ? ` (${card.continues.part})` : '');

/** A removed card belongs to the earlier edition. */
export const editionOf = ({ edition, since }: Proof, { kind }: ProofEntry): Edition =>
  (kind === 'removed' && since?.old) || edition;
