import type { Size } from '../../base/geometry.ts';
import { MM_PER_INCH } from '../../base/length.ts';
import { piecesAt, plainTitle } from '../../layout/plain-text.ts';
import { type Pile, pilesOf } from '../../layout/selection.ts';
import type { Card } from '../../model/game.ts';
import { cardPicture } from '../../scene/card-picture.ts';
import type { Edition } from '../../template/edition.ts';
import { toPng } from '../rasterise.ts';
import { asciiSlug, type SheetLimits, type TabletopSheet, validateBaseUrl, writeSheets } from './shared/tabletop.ts';
import type { ExportJob, Target } from './shared/target.ts';

// Tabletop Simulator: sheets of cards, and a saved object that lays them out in piles.
/** Tabletop Simulator takes no other grid. */
export const TTS_SHEETS: SheetLimits = { fewestEachWay: 2, columns: 10, rows: 7, pixels: 4096 };

export const tts: Target = {
  takes: ['baseUrl'],
  needsBacks: true,
  validate: validateBaseUrl,
  needs: () => ({ who: 'Tabletop Simulator' }),
  async write(job) {
    const { edition } = job;
    const piles = pilesOf(edition, job.cards);
    const sheets = await writeSheets(job, piles, TTS_SHEETS);
    const name = `${asciiSlug(plainTitle(edition), 'deck')}-${edition.name}`;
    job.file(`${name}.json`, `${JSON.stringify(savedObject(job, piles, sheets), null, 2)}\n`);
    const first = piles[0]?.cards[0]?.card;
    if (first) job.file(`${name}.png`, await thumbnail(job, first));
  },
};

const THUMBNAIL_PIXELS = 256;

/** A face in the middle of a clear square. */
function thumbnail({ host, edition }: ExportJob, card: Card): Promise<Uint8Array> {
  const { size } = card.component;
  const side = Math.max(size.width, size.height) * 1.04;
  const view = { x: (size.width - side) / 2, y: (size.height - side) / 2, width: side, height: side };
  const dpi = (THUMBNAIL_PIXELS / side) * MM_PER_INCH;
  return toPng(host, [cardPicture(edition.face(card), card.component, size.width)], view, { dpi });
}

const PILES_IN_A_ROW = 8;
/** In the table's units. */
const TABLE = { cardHeight: 3.1, gap: 0.5 };

const OBJECT_DEFAULTS = {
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
const escapeBbCode = (text: string) => text.replace(TAG_START, '[\u200b');

/** An icon cannot be shown in a tooltip, so its name stands in. */
function wordsAt(edition: Edition, { fields }: Card, key: string): string {
  const words = piecesAt(edition, fields, key).map(({ text, isIcon }) => (isIcon ? `(${text})` : text));
  return escapeBbCode(words.join('').trim());
}

/** Piles lie face down, in rows around the middle of the table. */
function placeOfPile(index: number, count: number, { width, height }: Size) {
  const [columns, rows] = [Math.min(count, PILES_IN_A_ROW), Math.ceil(count / PILES_IN_A_ROW)];
  const across = ((index % columns) - (columns - 1) / 2) * ((TABLE.cardHeight * width) / height + TABLE.gap);
  const away = ((rows - 1) / 2 - Math.floor(index / columns)) * (TABLE.cardHeight + TABLE.gap);
  return { posX: across, posY: 1, posZ: away, rotX: 0, rotY: 180, rotZ: 180, scaleX: 1, scaleY: 1, scaleZ: 1 };
}

const customDeck = (sheet: TabletopSheet) => ({
  FaceURL: sheet.faceUrl,
  BackURL: sheet.backUrl,
  NumWidth: sheet.columns,
  NumHeight: sheet.rows,
  // Otherwise the last slot would be what others see of a card in the hand.
  BackIsHidden: true,
  UniqueBack: sheet.hasOwnBacks,
  Type: 0,
});

function savedObject(
  { edition, component, credit }: ExportJob,
  piles: readonly Pile[],
  sheets: readonly TabletopSheet[],
): object {
  let objects = 0;
  const guid = () => (++objects).toString(16).padStart(6, '0');
  const keyed = sheets.map((sheet, index) => ({ sheet, key: index + 1 }));
  const states = piles.map((pile, index) => {
    const common = { Transform: placeOfPile(index, piles.length, component.size), ...OBJECT_DEFAULTS };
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
      Nickname: escapeBbCode(pile.name),
      Description: escapeBbCode(credit),
      ...common,
      Hands: false,
      DeckIDs: cards.map(({ CardID }) => CardID),
      CustomDeck: Object.fromEntries(own.map(({ sheet, key }) => [key, customDeck(sheet)])),
      ContainedObjects: cards,
    };
  });
  return { SaveName: escapeBbCode(plainTitle(edition)), Note: escapeBbCode(credit), ObjectStates: states };
}
