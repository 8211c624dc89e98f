import { eachAtOnce, remember } from '../../../base/collections.ts';
import { WHITE } from '../../../base/colour.ts';
import { type Box, MM_PER_INCH } from '../../../base/geometry.ts';
import { slug } from '../../../base/strings.ts';
import { PRINT_LIMITS } from '../../../checks/preflight/check.ts';
import { csvOf } from '../../../formats/write-table.ts';
import type { Card } from '../../../model/game.ts';
import { CARD_SIZES, isSameSize } from '../../../model/sizes.ts';
import type { Group } from '../../../scene/nodes.ts';
import { PRINT_DPI } from '../../../scene/pictures/placed.ts';
import { PAINTED_AT_ONCE, toPng } from '../../rasterise.ts';
import { type ExportJob, type ExportSides, type Target, uprightSides } from './target.ts';

/** A printer that takes one RGB image for each side, at 300 dpi. */
interface ImagePrinter {
  readonly who: string;
  /** The width and height of the whole file, for each card size that it makes. */
  readonly pixels: Readonly<Record<string, readonly [number, number]>>;
  /** How far past the trim art must reach. The card is always in the middle of the file. */
  readonly bleedPixels: number;
  /** From the edge of the file to the safe line. */
  readonly safePixels: number;
}

const inMm = (pixels: number) => (pixels * MM_PER_INCH) / PRINT_DPI;

export const imagePrinter = ({ who, pixels, bleedPixels, safePixels }: ImagePrinter): Target => ({
  takes: [],
  needsBacks: true,
  needs: () => ({
    ...PRINT_LIMITS,
    who,
    sizes: Object.keys(pixels),
    bleed: inMm(bleedPixels),
    safe: inMm(safePixels - bleedPixels),
  }),
  async write(job) {
    const sides = uprightSides(job);
    const [, file = []] = Object.entries(pixels).find(([name]) => isSameSize(CARD_SIZES[name], sides.size)) ?? [];
    const [width, height] = file.map(inMm);
    if (!width || !height) throw new RangeError('Preflight let through a size that is not made');
    const view = { x: (sides.size.width - width) / 2, y: (sides.size.height - height) / 2, width, height };
    await writeImages(job, { sides, view, dpi: PRINT_DPI, backs: 'paired' });
  },
});

interface ImagePlan {
  readonly sides: ExportSides;
  /** What an image shows, from the trim's top left corner. */
  readonly view: Box;
  readonly dpi: number;
  /**
   * `paired` gives each front a back of the same name, and `unpaired` has the same folder of fronts alone. `shared`
   * writes backs that are alike once.
   */
  readonly backs: 'paired' | 'unpaired' | 'shared' | 'none';
  /** Makes the file of a side. The default paints the view on white. */
  readonly paint?: (side: Group) => Promise<Uint8Array>;
  /** What to tell the user beside the list. */
  readonly note?: string;
}

/** Leaves room in the 255 bytes of a file's name, whatever the script. */
const LONGEST_NAME = 50;

/** An id may hold characters that a file name cannot, such as the slash in `a/b`. */
const fileNameOf = (id: string) => (/^[\p{L}\p{M}\p{N}_-]+$/u.test(id) ? id : slug(id));

/** The number keeps the deck's order in an upload, tells `Ace` from `ace`, and avoids names that Windows reserves. */
const numbered = (number: number, of: number, { id }: Card) =>
  `${String(number).padStart(Math.max(3, String(of).length), '0')}-${[...fileNameOf(id)].slice(0, LONGEST_NAME).join('')}.png`;

/** Writes one PNG for each side, and the list that says how many of each to make. */
export async function writeImages(job: ExportJob, plan: ImagePlan): Promise<void> {
  const { sides, view, dpi, backs, paint = (side) => toPng(job.host, [side], view, { dpi, background: WHITE }) } = plan;
  const painted = new WeakMap<Group, Promise<Uint8Array>>();
  const paintOnce = (side: Group) => remember(painted, side, () => paint(side));
  const sharedNames = new WeakMap<Group, string>();
  let sharedCount = 0;
  const rows: (string | number)[][] = [];
  await eachAtOnce(job.withProgress(job.cards, 'Painting card'), PAINTED_AT_ONCE, async ({ card, copies }) => {
    const name = numbered(rows.length + 1, job.cards.length, card);
    const front = backs.endsWith('paired') ? `fronts/${name}` : name;
    const files = new Map([[front, paint(sides.face(card))]]);
    let behind = '';
    if (backs === 'paired' || backs === 'shared') {
      const back = sides.back(card);
      const isNeeded = backs === 'paired' || !sharedNames.has(back);
      behind = backs === 'paired' ? `backs/${name}` : remember(sharedNames, back, () => `back-${++sharedCount}.png`);
      if (isNeeded) files.set(behind, paintOnce(back));
    }
    rows.push([card.id, card.name, copies, front, behind]);
    await Promise.all(Array.from(files, async ([path, image]) => job.file(path, await image)));
  });
  job.file('quantities.csv', await csvOf([['id', 'name', 'quantity', 'front', 'back'], ...rows], ','), plan.note);
}
