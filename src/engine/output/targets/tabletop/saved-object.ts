import type { Size } from '../../../base/geometry.ts';
import { piecesAt, plainTitle } from '../../../layout/deck-words.ts';
import type { Pile } from '../../../layout/piles.ts';
import type { Card } from '../../../model/game.ts';
import type { Edition } from '../../../template/edition.ts';
import type { Sheet } from './sheets.ts';

const PILES_IN_A_ROW = 8;
/** In the table's units. */
const TABLE = { cardHeight: 3.1, gap: 0.5 };

const USUAL = {
  ColorDiffuse: { r: 0.713, g: 0.713, b: 0.713 },
  Locked: false,
  Grid: true,
  Snap: true,
  Autoraise: true,
  Sticky: true,
  Tooltip: true,
  HideWhenFaceDown: true,
  SidewaysCard: false,
};

/** The bracket of what would be read as BBCode: [b], [/i], [-], [sub], [url=…], a colour, or an opacity such as [10]. */
const TAG_START = /\[(?=\/|[a-z-][\]=]|su[bp][\]=]|url=|(?:[\da-f]{2}){1,4}\])/gi;

/** BBCode has no escape, so a space of no width breaks the tag. */
const literal = (text: string) => text.replace(TAG_START, '[\u200b');

/** An icon cannot be shown, and the sentence needs it, so its name stands in. */
function wordsAt(edition: Edition, { fields }: Card, key: string): string {
  const words = piecesAt(edition, fields, key).map(({ text, isIcon }) => (isIcon ? `(${text})` : text));
  return literal(words.join('').trim());
}

/** Face down, in rows about the middle. */
function placeOfPile(index: number, count: number, { width, height }: Size) {
  const [columns, rows] = [Math.min(count, PILES_IN_A_ROW), Math.ceil(count / PILES_IN_A_ROW)];
  const across = ((index % columns) - (columns - 1) / 2) * ((TABLE.cardHeight * width) / height + TABLE.gap);
  const away = ((rows - 1) / 2 - Math.floor(index / columns)) * (TABLE.cardHeight + TABLE.gap);
  return { posX: across, posY: 1, posZ: away, rotX: 0, rotY: 180, rotZ: 180, scaleX: 1, scaleY: 1, scaleZ: 1 };
}

const customDeck = (sheet: Sheet) => ({
  FaceURL: sheet.faceUrl,
  BackURL: sheet.backUrl,
  NumWidth: sheet.columns,
  NumHeight: sheet.rows,
  // Otherwise the last slot would be what others see of a card in the hand.
  BackIsHidden: true,
  UniqueBack: sheet.hasOwnBacks,
  Type: 0,
});

export function savedObject(
  edition: Edition,
  piles: readonly Pile[],
  sheets: readonly Sheet[],
  credit: string,
): object {
  let objects = 0;
  const guid = () => (++objects).toString(16).padStart(6, '0');
  const keyed = sheets.map((sheet, index) => ({ sheet, key: index + 1 }));
  const states = piles.map((pile, index) => {
    const common = { Transform: placeOfPile(index, piles.length, edition.game.size), ...USUAL };
    const own = keyed.filter(({ sheet }) => sheet.pile === pile);
    const cards = own.flatMap(({ sheet, key }) =>
      sheet.cards.flatMap(({ card, copies }, slot) => {
        const words = { Nickname: wordsAt(edition, card, 'name'), Description: wordsAt(edition, card, 'text') };
        const picture = { CardID: 100 * key + slot, CustomDeck: { [key]: customDeck(sheet) } };
        return Array.from({ length: copies }, () => ({
          GUID: guid(),
          Name: 'Card',
          ...words,
          ...common,
          Hands: true,
          ...picture,
        }));
      }),
    );
    if (cards.length === 1) return cards[0];
    return {
      GUID: guid(),
      Name: 'DeckCustom',
      Nickname: literal(pile.name),
      Description: literal(credit),
      ...common,
      Hands: false,
      DeckIDs: cards.map(({ CardID }) => CardID),
      CustomDeck: Object.fromEntries(own.map(({ sheet, key }) => [key, customDeck(sheet)])),
      ContainedObjects: cards,
    };
  });
  return { SaveName: literal(plainTitle(edition)), Note: literal(credit), ObjectStates: states };
}
