import { plainText } from '../deck/card-text/resolve.ts';
import type { Card } from '../deck/deck.ts';
import { piecesAt } from '../documents/deck-words.ts';
import type { Edition } from '../project/edition.ts';

/** As it prints, in plain text. */
export const nameOf = (edition: Edition, card: Card): string =>
  (plainText(piecesAt(edition, card.fields, 'name')).trim() || card.id) +
  (card.continues ? ` (${card.continues.part})` : '');
