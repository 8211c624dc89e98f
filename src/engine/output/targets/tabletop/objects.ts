// What all the objects of a saved game have in common.

import type { Mm } from '../../../base/geometry.ts';
import { piecesAt } from '../../../layout/plain-text.ts';
import type { Pile } from '../../../layout/selection.ts';
import type { Card } from '../../../model/game.ts';
import { POKER } from '../../../model/sizes.ts';
import type { Edition } from '../../../template/edition.ts';
import type { ExportJob, GameJob } from '../shared/target.ts';
import { type Publish, publisher } from './files.ts';
import type { Spot } from './layout.ts';

/**
 * How large each kind of object is at scale 1, in the table's units: a token's side if its picture were a square of the
 * same area, and the height of any other's picture. docs/measurements.md says how far each can be trusted.
 */
export const AT_SCALE_1 = { card: 3.1, tile: 2, token: 3.7, standee: 2, book: 4, bag: 3 };

/** What the objects of one export share. */
export interface Table {
  /** The height of a card at scale 1. */
  readonly cardHeight: Mm;
  readonly publish: Publish;
  /** Gives the same object the same GUID in every export, and no two the same. */
  guid(...names: string[]): string;
  /** Sheets are numbered through the whole game, since cards of two sheets with one number would be mixed up. */
  nextSheet(): number;
}

const GUIDS = 16 ** 6;

export function tableFor(job: GameJob): Table {
  const [first, second] = job.edition.game.components;
  const isOneDeck = !first.isNamed && !second;
  const [taken, seen] = [new Set<number>(), new Map<string, number>()];
  let sheets = 0;
  const numberOf = (name: string) => {
    const copy = (seen.get(name) ?? 0) + 1;
    seen.set(name, copy);
    let number = Number.parseInt(job.host.hash([`${name} ${copy}`]).slice(0, 6), 16);
    while (taken.has(number)) number = (number + 1) % GUIDS;
    return number;
  };
  return {
    cardHeight: isOneDeck ? first.size.height : POKER.height,
    publish: publisher(job),
    guid(...names) {
      // A script may know the cards of a single deck by their numbers.
      const number = isOneDeck ? taken.size + 1 : numberOf(JSON.stringify(names));
      taken.add(number);
      return number.toString(16).padStart(6, '0');
    },
    nextSheet: () => ++sheets,
  };
}

/** A length in the table's units. */
export const onTable = ({ cardHeight }: Pick<Table, 'cardHeight'>, length: Mm) =>
  (AT_SCALE_1.card * length) / cardHeight;

interface Pose {
  readonly scale: number;
  /** How far its picture is turned, which the object turns back. */
  readonly turn?: number;
  readonly isFaceDown?: boolean;
  /** A flat object keeps its thickness at any scale. */
  readonly isStanding?: boolean;
}

export const commonState = ({ x, z }: Spot, { scale, turn = 0, isFaceDown = false, isStanding }: Pose) => ({
  Transform: {
    ...{ posX: x, posY: 1, posZ: z },
    ...{ rotX: 0, rotY: 180 - turn, rotZ: isFaceDown ? 180 : 0 },
    ...{ scaleX: scale, scaleY: isStanding ? scale : 1, scaleZ: scale },
  },
  // This would tint the picture of a token or a standee.
  ColorDiffuse: { r: 1, g: 1, b: 1 },
  Locked: false,
  Grid: true,
  Snap: true,
  Autoraise: true,
  Sticky: true,
  Tooltip: true,
  HideWhenFaceDown: isFaceDown,
});

/** The bracket of what would be read as BBCode: [b], [/i], [-], [sub], [url=…], a colour, or an opacity such as [10]. */
const TAG_START = /\[(?=\/|[a-z-][\]=]|su[bp][\]=]|url=|(?:[\da-f]{2}){1,4}\])/gi;

/** BBCode has no escape, so a space of no width breaks the tag. */
export const escapeBbCode = (text: string) => text.replace(TAG_START, '[\u200b');

/** An icon cannot be shown in a tooltip, so its name stands in. */
function wordsAt(edition: Edition, { fields }: Card, key: string): string {
  const words = piecesAt(edition, fields, key).map(({ text, isIcon }) => (isIcon ? `(${text})` : text));
  return escapeBbCode(words.join('').trim());
}

export const wordsOf = (edition: Edition, card: Card) => ({
  Nickname: wordsAt(edition, card, 'name'),
  Description: wordsAt(edition, card, 'text'),
});

/** The words of a deck or a bag. */
export function wordsOfPile({ edition, component, credit }: ExportJob, { category, name }: Pile) {
  const names = component.isNamed ? [edition.titleOf(component), category && name] : [name];
  return { Nickname: escapeBbCode(names.filter(Boolean).join(' · ')), Description: escapeBbCode(credit) };
}
