import { remember } from '../../base/collections.ts';
import { boxOf, MM_PER_INCH, type Size } from '../../base/geometry.ts';
import { UsageError } from '../../base/problems.ts';
import { piecesAt, plainTitle } from '../../layout/plain-text.ts';
import { type Pile, pilesOf, type Selection } from '../../layout/selection.ts';
import type { Card, Side } from '../../model/game.ts';
import { cardPicture } from '../../scene/card-picture.ts';
import type { Group } from '../../scene/nodes.ts';
import { PRINT_DPI } from '../../scene/pictures/placed.ts';
import type { Edition } from '../../template/edition.ts';
import { rasteriseGrid, type TileGrid, toPng } from '../rasterise.ts';
import type { ExportJob, Target } from './shared/target.ts';

// Tabletop Simulator: sheets of cards, and a saved object that lays them out in piles.

export const tts: Target = {
  takes: ['baseUrl'],
  needsBacks: true,
  validate({ baseUrl }) {
    if (baseUrl !== undefined) hostedAddress(baseUrl);
  },
  needs: () => ({ who: 'Tabletop Simulator' }),
  async write(job) {
    const { edition } = job;
    const piles = pilesOf(edition, job.cards);
    const sheets = await writeSheets(job, piles);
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

function savedObject(job: ExportJob, piles: readonly Pile[], sheets: readonly TabletopSheet[]): object {
  const { edition, component, credit } = job;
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
        const state = { Name: 'Card', ...words, ...common, Hands: true, ...picture };
        return Array.from({ length: copies }, () => ({ GUID: guid(), ...state }));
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

/** Tabletop Simulator takes no other grid. `pixels` limits the longest side. */
const GRID = { fewestEachWay: 2, columns: 10, rows: 7, pixels: 4096 };

/** One slot for each card, however many copies it has. */
interface SheetPlan extends TileGrid {
  readonly pile: Pile;
  readonly cards: Selection['cards'];
}

interface TabletopSheet extends SheetPlan {
  readonly faceUrl: string;
  readonly backUrl: string;
  /** Whether the back is a sheet with the same grid, and not one picture. */
  readonly hasOwnBacks: boolean;
}

async function writeSheets(job: ExportJob, piles: readonly Pile[]) {
  const { host, edition, component, choices } = job;
  const folder = choices.baseUrl === undefined ? host.fileUrl(job.folder) : hostedAddress(choices.baseUrl);
  const written = new Set<string>();
  const write = async (stem: string, tiles: readonly (() => Group[])[], grid: TileGrid) => {
    const png = await host.pictures.toPng(await rasteriseGrid(host, tiles, boxOf(component.size), grid));
    // Tabletop Simulator keeps what it once loaded from an address, so a picture that changes gets a new name.
    const name = `${stem}-${host.hash([png]).slice(0, 10)}.png`;
    if (!written.has(name)) job.file(name, png);
    written.add(name);
    return `${folder.replace(/\/$/, '')}/${name}`;
  };
  const writeSide = (plan: SheetPlan, side: Side) => {
    const tiles = plan.cards.map(({ card }) => () => [edition[side](card)]);
    return write(`${asciiSlug(plan.pile.category, 'cards')}-${side}s`, tiles, plan);
  };
  const sharedBacks = new WeakMap<Group, Promise<string>>();
  const plans = piles.flatMap((pile) => planSheets(pile, component.size));
  const sheets: TabletopSheet[] = [];
  for (const plan of job.withProgress(plans, 'Painting sheet')) {
    const faceUrl = await writeSide(plan, 'face');
    const [back, another] = new Set(plan.cards.map(({ card }) => edition.back(card)));
    const hasOwnBacks = !back || another !== undefined;
    const backUrl = await (hasOwnBacks
      ? writeSide(plan, 'back')
      : remember(sharedBacks, back, () => write('back', [() => [back]], { columns: 1, rows: 1, cell: plan.cell })));
    sheets.push({ ...plan, faceUrl, backUrl, hasOwnBacks });
  }
  return sheets;
}

/** As few sheets as hold the pile, filled evenly. */
export function planSheets(pile: Pile, size: Size): SheetPlan[] {
  const count = Math.ceil(pile.cards.length / (GRID.columns * GRID.rows));
  const start = (sheet: number) => Math.ceil((sheet * pile.cards.length) / count);
  return Array.from({ length: count }, (_, sheet) => {
    const cards = pile.cards.slice(start(sheet), start(sheet + 1));
    return { pile, cards, ...bestGrid(cards.length, size) };
  });
}

/** The grid with the sharpest cards, and then with the fewest empty slots. */
function bestGrid(count: number, { width, height }: Size): TileGrid {
  const grids: TileGrid[] = [];
  for (let columns = GRID.fewestEachWay; columns <= GRID.columns; columns++) {
    const rows = Math.max(GRID.fewestEachWay, Math.ceil(count / columns));
    const scale = Math.min(PRINT_DPI / MM_PER_INCH, GRID.pixels / columns / width, GRID.pixels / rows / height);
    const pixels = (length: number) => Math.max(1, Math.floor(length * scale + 1e-6));
    if (rows <= GRID.rows) grids.push({ columns, rows, cell: { width: pixels(width), height: pixels(height) } });
  }
  const slots = ({ columns, rows }: TileGrid) => columns * rows;
  return grids.reduce((best, grid) =>
    (grid.cell.width - best.cell.width || slots(best) - slots(grid)) > 0 ? grid : best,
  );
}

const EXAMPLE = 'give the folder that will hold the pictures, as in --base-url https://example.com/my-game/';
const LONGEST_SLUG = 40;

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
function asciiSlug(text: string, fallback: string): string {
  const unaccented = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = unaccented.slice(0, LONGEST_SLUG).match(/[a-z\d]+/g);
  return words?.join('-') ?? fallback;
}
