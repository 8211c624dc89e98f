import { remember } from '../../../base/collections.ts';
import { boxOf, type Size } from '../../../base/geometry.ts';
import { MM_PER_INCH } from '../../../base/length.ts';
import { UsageError } from '../../../base/problems.ts';
import type { Pile, Selection } from '../../../layout/selection.ts';
import type { Side } from '../../../model/game.ts';
import type { Group } from '../../../scene/nodes.ts';
import { PRINT_DPI } from '../../../scene/pictures/placed.ts';
import { rasteriseGrid, type TileGrid } from '../../rasterise.ts';
import type { ExportChoices, ExportJob } from './target.ts';

// For virtual tabletops, which load cards as sheets of pictures from an address.

/** The sheets that a tabletop takes. */
export interface SheetLimits {
  /** The fewest columns, and the fewest rows. */
  readonly fewestEachWay: number;
  readonly columns: number;
  readonly rows: number;
  /** The longest side. */
  readonly pixels: number;
}

/** One slot for each card, however many copies it has. */
interface SheetPlan extends TileGrid {
  readonly pile: Pile;
  readonly cards: Selection['cards'];
}

export interface TabletopSheet extends SheetPlan {
  readonly faceUrl: string;
  readonly backUrl: string;
  /** Whether the back is a sheet with the same grid, and not one picture. */
  readonly hasOwnBacks: boolean;
}

/** Writes the pictures of the piles, one sheet at a time. */
export async function writeSheets(
  job: ExportJob,
  piles: readonly Pile[],
  limits: SheetLimits,
): Promise<TabletopSheet[]> {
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
  const plans = piles.flatMap((pile) => planSheets(pile, component.size, limits));
  const sheets: TabletopSheet[] = [];
  for (const plan of job.tracked(plans, 'Painting sheet')) {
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
export function planSheets(pile: Pile, size: Size, limits: SheetLimits): SheetPlan[] {
  const count = Math.ceil(pile.cards.length / (limits.columns * limits.rows));
  const start = (sheet: number) => Math.ceil((sheet * pile.cards.length) / count);
  return Array.from({ length: count }, (_, sheet) => {
    const cards = pile.cards.slice(start(sheet), start(sheet + 1));
    return { pile, cards, ...bestGrid(cards.length, size, limits) };
  });
}

/** The grid with the sharpest cards, and then with the fewest empty slots. */
function bestGrid(count: number, { width, height }: Size, limits: SheetLimits): TileGrid {
  const grids: TileGrid[] = [];
  for (let columns = limits.fewestEachWay; columns <= limits.columns; columns++) {
    const rows = Math.max(limits.fewestEachWay, Math.ceil(count / columns));
    const scale = Math.min(PRINT_DPI / MM_PER_INCH, limits.pixels / columns / width, limits.pixels / rows / height);
    const pixels = (length: number) => Math.max(1, Math.floor(length * scale + 1e-6));
    if (rows <= limits.rows) grids.push({ columns, rows, cell: { width: pixels(width), height: pixels(height) } });
  }
  const slots = ({ columns, rows }: TileGrid) => columns * rows;
  return grids.reduce((best, grid) =>
    (grid.cell.width - best.cell.width || slots(best) - slots(grid)) > 0 ? grid : best,
  );
}

const EXAMPLE = 'give the folder that will hold the pictures, as in --base-url https://example.com/my-game/';
const LONGEST_SLUG = 40;

export function validateBaseUrl({ baseUrl }: ExportChoices): void {
  if (baseUrl !== undefined) hostedAddress(baseUrl);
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
