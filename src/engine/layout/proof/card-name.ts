import { plainText } from '../../model/card-text/resolve.ts';
import type { Card } from '../../model/game.ts';
import type { Edition } from '../../template/edition.ts';
import { piecesAt } from '../deck-words.ts';

/** As it prints, in plain text. */
export const nameOf = (edition: Edition, card: Card): string =>
  (plainText(piecesAt(edition, card.fields, 'name')).trim() || card.id) +
  (card.continues ? ` (${card.continues.part})` : '');
