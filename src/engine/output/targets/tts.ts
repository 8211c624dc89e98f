import { pathToFileURL } from 'node:url';
import type { Size } from '../../base/geometry.ts';
import { UsageError } from '../../base/problems.ts';
import { piecesAt, plainTitle } from '../../layout/plain-text.ts';
import { type Pile, pilesOf } from '../../layout/selection.ts';
import type { Card } from '../../model/game.ts';
import type { Edition } from '../../template/edition.ts';
import { planSheets, SheetPainter, type TabletopSheet } from './shared/tabletop.ts';
import type { Target } from './shared/target.ts';

export const tts: Target = {
  takes: ['baseUrl'],
  needsBacks: true,
  validate(_host, { baseUrl }) {
    if (baseUrl !== undefined) hostedAddress(baseUrl);
  },
  needs: () => ({ who: 'Tabletop Simulator' }),
  async write(job) {
    const { edition, credit } = job;
    const painter = new SheetPainter(job, baseAddress(job.choices.baseUrl, job.folder));
    const piles = pilesOf(edition, job.cards);
    const planned = piles.flatMap((pile) => planSheets(pile, job.component.size));
    const sheets: TabletopSheet[] = [];
    for (const plan of job.tracked(planned, 'Painting sheet')) sheets.push(await painter.paint(plan));

    const name = `${asciiSlug(plainTitle(edition), 'deck')}-${edition.name}`;
    job.file(
      `${name}.json`,
      `${JSON.stringify(savedObject(edition, job.component.size, piles, sheets, credit), null, 2)}\n`,
    );
    const first = piles[0]?.cards[0]?.card;
    if (first) job.file(`${name}.png`, await painter.thumbnail(first));
  },
};

const EXAMPLE = 'give the folder that will hold the pictures, as in --base-url https://example.com/my-game/';
const LONGEST_SLUG = 40;

/** What a picture's name is added to. */
function baseAddress(typed: string | undefined, folder: string): string {
  const href = typed === undefined ? pathToFileURL(folder).href : hostedAddress(typed);
  return href.endsWith('/') ? href : `${href}/`;
}

/** Refuses an address from which the players could not safely load pictures. */
function hostedAddress(typed: string): string {
  if (!(/^(https?|file):\/\//i.test(typed.trim()) && URL.canParse(typed)))
    throw new UsageError(`"${typed}" is not a web address`, EXAMPLE);
  const { href, username, password } = new URL(typed);
  if (username || password)
    throw new UsageError('every player could read the name and password in --base-url', 'use a public address');
  if (/[?#]/.test(href))
    throw new UsageError(`a file's name cannot be added to "${typed}", which has a ? or a #`, EXAMPLE);
  return href;
}

/** Safe in any address and on any file system. */
export function asciiSlug(text: string, fallback: string): string {
  const unaccented = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (
    unaccented
      .slice(0, LONGEST_SLUG)
      .match(/[a-z\d]+/g)
      ?.join('-') ?? fallback
  );
}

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
  edition: Edition,
  size: Size,
  piles: readonly Pile[],
  sheets: readonly TabletopSheet[],
  credit: string,
): object {
  let objects = 0;
  const guid = () => (++objects).toString(16).padStart(6, '0');
  const keyed = sheets.map((sheet, index) => ({ sheet, key: index + 1 }));
  const states = piles.map((pile, index) => {
    const common = { Transform: placeOfPile(index, piles.length, size), ...USUAL };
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
