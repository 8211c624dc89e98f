// Cards: sheets of their sides, and a deck for each category.

import { remember } from '../../../base/collections.ts';
import { MM_PER_INCH, type Size } from '../../../base/geometry.ts';
import { type Pile, pilesOf, type Selection } from '../../../layout/selection.ts';
import { fileTagOf, type PieceShape, type Side } from '../../../model/game.ts';
import type { Group } from '../../../scene/nodes.ts';
import { PRINT_DPI } from '../../../scene/pictures/placed.ts';
import { rasteriseGrid, type TileGrid } from '../../rasterise.ts';
import type { ExportJob } from '../shared/target.ts';
import { asciiSlug, MOST_PIXELS, type TableSides, tableSides } from './files.ts';
import type { Block, Spot } from './layout.ts';
import { AT_SCALE_1, commonState, onTable, type Table, wordsOf, wordsOfPile } from './objects.ts';

function cardType(shape: PieceShape): number {
  if (shape.kind === 'circle') return 4;
  const isSharp = 'corner' in shape && shape.corner === 0;
  return (shape.kind === 'hexagon' ? 2 : 0) + Number(isSharp);
}

/** The decks lie face down. */
export async function decksOf(job: ExportJob, table: Table): Promise<Block> {
  const { edition, component } = job;
  const sides = tableSides(job);
  const piles = pilesOf(edition, job.cards);
  const sheets = await writeSheets(job, table, sides, piles);
  const scale = sides.view.height / table.cardHeight;
  const customDeck = (sheet: TabletopSheet) => ({
    FaceURL: sheet.faceUrl,
    BackURL: sheet.backUrl,
    NumWidth: sheet.columns,
    NumHeight: sheet.rows,
    // Otherwise the last slot would be what others see of a card in the hand.
    BackIsHidden: true,
    UniqueBack: sheet.hasOwnBacks,
    Type: cardType(component.shape),
  });
  const deckAt = (pile: Pile) => (spot: Spot) => {
    const common = {
      ...commonState(spot, { scale, turn: sides.turn, isFaceDown: true }),
      ColorDiffuse: { r: 0.713, g: 0.713, b: 0.713 },
      SidewaysCard: false,
    };
    const own = sheets.filter((sheet) => sheet.pile === pile);
    const cards = own.flatMap((sheet) =>
      sheet.cards.flatMap(({ card, copies }, slot) => {
        const picture = { CardID: 100 * sheet.key + slot, CustomDeck: { [sheet.key]: customDeck(sheet) } };
        const state = { Name: 'Card', ...wordsOf(edition, card), ...common, Hands: true, ...picture };
        return Array.from({ length: copies }, () => ({ GUID: table.guid(card.id), ...state }));
      }),
    );
    if (cards[0] && cards.length === 1) return cards[0];
    return {
      GUID: table.guid(component.name, pile.category),
      Name: 'DeckCustom',
      ...wordsOfPile(job, pile),
      ...common,
      Hands: false,
      DeckIDs: cards.map(({ CardID }) => CardID),
      CustomDeck: Object.fromEntries(own.map((sheet) => [sheet.key, customDeck(sheet)])),
      ContainedObjects: cards,
    };
  };
  const place = { width: onTable(table, sides.view.width), height: AT_SCALE_1.card * scale };
  return { place, isUnbroken: !component.isNamed, objects: piles.map(deckAt) };
}

/** Tabletop Simulator takes no other grid. */
const GRID = { fewestEachWay: 2, columns: 10, rows: 7 };

/** One slot for each card, however many copies it has. */
interface SheetPlan extends TileGrid {
  readonly pile: Pile;
  readonly cards: Selection['cards'];
}

interface TabletopSheet extends SheetPlan {
  readonly key: number;
  readonly faceUrl: string;
  readonly backUrl: string;
  /** Whether the back is a sheet with the same grid, and not one picture. */
  readonly hasOwnBacks: boolean;
}

async function writeSheets(job: ExportJob, table: Table, sides: TableSides, piles: readonly Pile[]) {
  const { host, component } = job;
  const write = async (stem: string, tiles: readonly (() => Group[])[], grid: TileGrid) =>
    table.publish(stem, 'png', await host.pictures.toPng(await rasteriseGrid(host, tiles, sides.view, grid)));
  const writeSide = (plan: SheetPlan, side: Side) => {
    const tiles = plan.cards.map(({ card }) => () => [sides[side](card)]);
    const name = `${fileTagOf(component)} ${plan.pile.category}`.replace(/^ /, '');
    return write(`${asciiSlug(name, 'cards')}-${side}s`, tiles, plan);
  };
  const sharedBacks = new WeakMap<Group, Promise<string>>();
  const plans = piles.flatMap((pile) => planSheets(pile, sides.view));
  const sheets: TabletopSheet[] = [];
  for (const plan of job.withProgress(plans, 'Painting sheet')) {
    const faceUrl = await writeSide(plan, 'face');
    const [back, another] = new Set(plan.cards.map(({ card }) => sides.back(card)));
    const hasOwnBacks = !back || another !== undefined;
    const backUrl = await (hasOwnBacks
      ? writeSide(plan, 'back')
      : remember(sharedBacks, back, () => write('back', [() => [back]], { columns: 1, rows: 1, cell: plan.cell })));
    sheets.push({ ...plan, key: table.nextSheet(), faceUrl, backUrl, hasOwnBacks });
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
    const scale = Math.min(PRINT_DPI / MM_PER_INCH, MOST_PIXELS / columns / width, MOST_PIXELS / rows / height);
    const pixels = (length: number) => Math.max(1, Math.floor(length * scale + 1e-6));
    if (rows <= GRID.rows) grids.push({ columns, rows, cell: { width: pixels(width), height: pixels(height) } });
  }
  const slots = ({ columns, rows }: TileGrid) => columns * rows;
  return grids.reduce((best, grid) =>
    (grid.cell.width - best.cell.width || slots(best) - slots(grid)) > 0 ? grid : best,
  );
}
