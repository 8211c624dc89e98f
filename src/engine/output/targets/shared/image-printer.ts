import { eachAtOnce, remember } from '../../../base/collections.ts';
import { type Box, MM_PER_INCH } from '../../../base/geometry.ts';
import { slug } from '../../../base/strings.ts';
import { csvOf } from '../../../formats/write-table.ts';
import type { Card } from '../../../model/game.ts';
import type { Group } from '../../../scene/nodes.ts';
import { PAINTED_AT_ONCE, pixelsAt, seriesPainter } from '../../rasterise.ts';
import type { ExportJob, ExportSides } from './target.ts';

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

/** Boards are painted fewer at a time than cards, as one can take hundreds of megabytes. */
const PIXELS_AT_ONCE = 20_000_000;

/** Leaves room in the 255 bytes of a file's name, whatever the script. */
const LONGEST_NAME = 50;

/** An id may hold characters that a file name cannot, such as the slash in `a/b`. */
const fileNameOf = (id: string) => (/^[\p{L}\p{M}\p{N}_-]+$/u.test(id) ? id : slug(id));

/** The number keeps the deck's order in an upload, tells `Ace` from `ace`, and avoids names that Windows reserves. */
const numbered = (number: number, of: number, { id }: Card) =>
  `${String(number).padStart(Math.max(3, String(of).length), '0')}-${[...fileNameOf(id)].slice(0, LONGEST_NAME).join('')}.png`;

function onWhite({ host }: ExportJob, { view, dpi }: ImagePlan) {
  const paint = seriesPainter(host, view, pixelsAt(view, dpi));
  return (side: Group) => paint([side], (pixels) => host.pictures.toPng(pixels, { dpi, dropsAlpha: true }));
}

/** Writes one PNG for each side, and the list that says how many of each to make. */
export async function writeImages(job: ExportJob, plan: ImagePlan): Promise<void> {
  const { sides, view, dpi, backs, paint = onWhite(job, plan) } = plan;
  const painted = new WeakMap<Group, Promise<Uint8Array>>();
  const paintOnce = (side: Group) => remember(painted, side, () => paint(side));
  const sharedNames = new WeakMap<Group, string>();
  let sharedCount = 0;
  const rows: (string | number)[][] = [];
  const pixels = view.width * view.height * (dpi / MM_PER_INCH) ** 2;
  const atOnce = Math.min(PAINTED_AT_ONCE, Math.ceil(PIXELS_AT_ONCE / pixels));
  await eachAtOnce(job.withProgress(job.cards, 'Painting card'), atOnce, async ({ card, copies }) => {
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
