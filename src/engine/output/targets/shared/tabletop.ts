import { createHash } from 'node:crypto';
import type { OverlayOptions } from 'sharp';
import sharp from 'sharp';
import { eachAtOnce } from '../../../base/at-once.ts';
import { WHITE } from '../../../base/colour.ts';
import { boxOf, type Size } from '../../../base/geometry.ts';
import { MM_PER_INCH } from '../../../base/length.ts';
import type { Pile, Selection } from '../../../layout/selection.ts';
import type { Card } from '../../../model/game.ts';
import { cardPicture } from '../../../scene/card-picture.ts';
import type { Group } from '../../../scene/nodes.ts';
import { PAINTED_AT_ONCE, type PixelSize, rasterise, toPng } from '../../rasterise.ts';
import { asciiSlug } from '../tts.ts';
import type { ExportJob } from './target.ts';

interface SheetGrid {
  readonly columns: number;
  readonly rows: number;
  readonly cell: PixelSize;
}

/** One slot for each card, however many copies it has. */
interface SheetPlan extends SheetGrid {
  readonly pile: Pile;
  readonly cards: Selection['cards'];
}

export interface TabletopSheet extends SheetPlan {
  readonly faceUrl: string;
  readonly backUrl: string;
  /** Whether the back is a sheet with the same grid, and not one picture. */
  readonly hasOwnBacks: boolean;
}

/** Tabletop Simulator takes no other grid. */
const GRID = { least: 2, columns: 10, rows: 7 };
const MOST_PIXELS = 4096;
const MOST_DPI = 300;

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
function bestGrid(count: number, { width, height }: Size): SheetGrid {
  const grids: SheetGrid[] = [];
  for (let columns = GRID.least; columns <= GRID.columns; columns++) {
    const rows = Math.max(GRID.least, Math.ceil(count / columns));
    const scale = Math.min(MOST_DPI / MM_PER_INCH, MOST_PIXELS / columns / width, MOST_PIXELS / rows / height);
    const pixels = (length: number) => Math.max(1, Math.floor(length * scale + 1e-6));
    if (rows <= GRID.rows) grids.push({ columns, rows, cell: { width: pixels(width), height: pixels(height) } });
  }
  const slots = ({ columns, rows }: SheetGrid) => columns * rows;
  return grids.reduce((best, grid) =>
    (grid.cell.width - best.cell.width || slots(best) - slots(grid)) > 0 ? grid : best,
  );
}

const THUMBNAIL_PIXELS = 256;

/** Writes the pictures, one sheet at a time. */
export class SheetPainter {
  private readonly sharedBacks = new WeakMap<Group, string>();
  private readonly written = new Set<string>();

  constructor(
    private readonly job: ExportJob,
    private readonly base: string,
  ) {}

  async paint(plan: SheetPlan): Promise<TabletopSheet> {
    const { edition } = this.job;
    const sheetOf = async (side: 'face' | 'back') => {
      const sides = plan.cards.map(
        ({ card }) =>
          () =>
            edition[side](card),
      );
      return this.save(`${asciiSlug(plan.pile.category, 'cards')}-${side}s`, await this.picture(sides, plan));
    };
    const faceUrl = await sheetOf('face');
    const [back, another] = new Set(plan.cards.map(({ card }) => edition.back(card)));
    if (!back || another) return { ...plan, faceUrl, backUrl: await sheetOf('back'), hasOwnBacks: true };
    const backUrl =
      this.sharedBacks.get(back) ??
      this.save('back', await this.picture([() => back], { columns: 1, rows: 1, cell: plan.cell }));
    this.sharedBacks.set(back, backUrl);
    return { ...plan, faceUrl, backUrl, hasOwnBacks: false };
  }

  /** A face in the middle of a clear square. */
  thumbnail(card: Card): Promise<Uint8Array> {
    const { edition } = this.job;
    const { size } = card.component;
    const side = Math.max(size.width, size.height) * 1.04;
    const view = { x: (size.width - side) / 2, y: (size.height - side) / 2, width: side, height: side };
    const dpi = (THUMBNAIL_PIXELS / side) * MM_PER_INCH;
    return toPng([cardPicture(edition.face(card), card.component, size.width)], view, { dpi });
  }

  private async picture(sides: readonly (() => Group)[], { columns, rows, cell }: SheetGrid): Promise<Uint8Array> {
    const trim = boxOf(this.job.component.size);
    const slots: OverlayOptions[] = [];
    await eachAtOnce(sides.entries(), PAINTED_AT_ONCE, async ([slot, draw]) => {
      const { pixels } = await rasterise([draw()], trim, cell, WHITE);
      slots.push({
        input: Buffer.from(pixels.buffer, pixels.byteOffset, pixels.length),
        raw: { ...cell, channels: 4 },
        left: (slot % columns) * cell.width,
        top: Math.floor(slot / columns) * cell.height,
      });
    });
    const size = { width: columns * cell.width, height: rows * cell.height };
    const blank = sharp({ create: { ...size, channels: 3, background: 'white' } });
    return blank.composite(slots).removeAlpha().png().toBuffer();
  }

  /** Tabletop Simulator keeps what it once loaded from an address, so a picture that changes gets a new name. */
  private save(stem: string, picture: Uint8Array): string {
    const name = `${stem}-${createHash('sha256').update(picture).digest('hex').slice(0, 10)}.png`;
    if (!this.written.has(name)) this.job.file(name, picture);
    this.written.add(name);
    return this.base + name;
  }
}
