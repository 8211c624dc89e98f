import { eachAtOnce, remember, unique } from '../../base/collections.ts';
import { WHITE } from '../../base/colour.ts';
import {
  type Box,
  describeSize,
  joinPaths,
  MM_PER_INCH,
  parseLength,
  rectangle,
  rounded,
} from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { listed } from '../../base/messages.ts';
import { UsageError } from '../../base/problems.ts';
import { cardSheets, type SheetPage } from '../../layout/sheets/card-sheets.ts';
import { cricutAreas, cricutRuns, LEAST_GAP } from '../../layout/sheets/cricut.ts';
import { boxAround, linesOf, linesOfSide } from '../../layout/sheets/cut-lines.ts';
import type { Run } from '../../layout/sheets/runs.ts';
import type { Sheet } from '../../layout/sheets/slots.ts';
import { sheetSettings } from '../../model/print-settings.ts';
import { filled, group } from '../../scene/nodes.ts';
import { PRINT_DPI } from '../../scene/pictures/placed.ts';
import { toPng } from '../rasterise.ts';
import { toSvg } from '../svg.ts';
import { describeSheets, reportLeftOut, stemOf } from './shared/cut-sheets.ts';
import type { GameJob, Target } from './shared/target.ts';

/** A sheet has as many pixels as a dozen cards. */
const SHEETS_AT_ONCE = 2;

/** Pictures for Print Then Cut. Design Space adds its own marks, and cuts around whatever is not transparent. */
export const cricut: Target = {
  takes: ['paper', 'margin', 'gap', 'backs', 'dpi', 'lowInk'],
  needsBacks: false,
  printsAtHome: true,
  validate({ gap }) {
    if (gap !== undefined && (parseLength(String(gap)) ?? LEAST_GAP) < LEAST_GAP)
      throw new UsageError('a Cricut would cut pieces that are so near as one', `use --gap ${LEAST_GAP}mm or more`);
  },
  needs: () => ({ who: 'a Cricut' }),
  async writeGame(job) {
    const runs = cricutRuns(job.edition.game, job.selection, job.print);
    reportLeftOut(job, runs, (component) => {
      const own = sheetSettings(component, job.print);
      const areas = cricutAreas(own).filter(({ width, height }) => width * height > 0);
      const room = listed(unique(areas.map(describeSize))) || 'nothing';
      return `what a Cricut can cut of ${own.paper.name} paper, which is ${room}`;
    });
    const pictures: Picture[] = [];
    for (const run of runs) {
      pictures.push(...(await writePictures(job, run, 'fronts')));
      if (run.print.backs === 'separate') pictures.push(...(await writePictures(job, run, 'backs')));
    }
    const heading =
      'Design Space may open a picture at another size. Give each this width, with its proportions locked.';
    const rows = pictures.map(({ name, note }) => `${name}: ${note}\n`);
    const widths = listed(unique(pictures.map(({ box }) => rounded(box.width / MM_PER_INCH, 3))));
    job.file(
      'sizes.txt',
      `${heading}\n\n${rows.join('')}`,
      `the width to type into Design Space for each: ${widths} in`,
    );
  },
};

interface Picture {
  readonly name: string;
  readonly box: Box;
  readonly note: string;
}

/** Sheets that look alike, as backs mostly do, share a picture. It is named after the first of them. */
async function writePictures(job: GameJob, run: Run, side: 'fronts' | 'backs'): Promise<Picture[]> {
  const { host, edition } = job;
  const stem = stemOf(run) + (side === 'backs' ? '-backs' : '');
  const pages = cardSheets(edition, run, side).pages;
  const alike = new Map<string, { numbers: number[]; box: Box; png: Promise<Uint8Array> }>();
  await eachAtOnce(
    job.withProgress([...run.sheets.entries()], 'Painting sheet'),
    SHEETS_AT_ONCE,
    async ([at, sheet]) => {
      const { box, nodes } = cutOut(sheet, pages.next().value, side) ?? {};
      if (!box || !nodes) return;
      // Comparing the drawings costs far less than painting them.
      const drawing = host.hash([await toSvg(host, nodes, box)]);
      const picture = remember(alike, drawing, () => ({
        numbers: [],
        box,
        png: toPng(host, nodes, box, { dpi: dpiFor(job, sheet) }),
      }));
      picture.numbers.push(at + 1);
      await picture.png;
    },
  );
  const sorted = [...alike.values()].map((each) => ({
    ...each,
    first: each.numbers.sort((one, other) => one - other)[0] ?? 0,
  }));
  const pictures: Picture[] = [];
  for (const { first, numbers, box, png } of sorted.sort((one, other) => one.first - other.first)) {
    const name = `${stem}-${String(first).padStart(String(run.sheets.length).length, '0')}.png`;
    const times = numbers.length > 1 ? `; make it ${numbers.length} times` : '';
    const note = `${describeInUnits(box)}, for ${describeSheets(numbers)}${times}`;
    job.file(name, await png, note);
    pictures.push({ name, box, note });
  }
  return pictures;
}

function dpiFor({ choices: { dpi = PRINT_DPI } }: GameJob, { page }: Sheet): number {
  const most = Math.floor(MM_PER_INCH * Math.sqrt(LIMITS.picturePixels / (page.width * page.height)));
  if (dpi > most) throw new UsageError(`at ${dpi} dpi, a sheet would have too many pixels`, `use ${most} at most`);
  return dpi;
}

/** In the two units that Design Space offers. */
function describeInUnits({ width, height }: Box): string {
  const inUnit = (size: number, decimals: number) =>
    `${rounded(width / size, decimals)} × ${rounded(height / size, decimals)}`;
  return `${inUnit(MM_PER_INCH, 3)} in (${inUnit(10, 2)} cm)`;
}

/**
 * The pieces alone, on white, with no blank border: Design Space crops that off, and the size would then mean something
 * else. Returns undefined for the back of a sheet on which no piece has one.
 */
function cutOut(sheet: Sheet, { pieces = [] }: SheetPage, side: 'fronts' | 'backs') {
  const backed = sheet.slots.filter(({ print }) => print.backs === 'separate');
  const cuts = side === 'fronts' ? linesOf(sheet).cuts : backed.flatMap((slot) => linesOfSide(slot, 'back').cuts);
  if (cuts.length === 0) return undefined;
  const box = boxAround({ cuts });
  const clip = { path: joinPaths(cuts), evenOdd: true };
  return { box, nodes: [group([filled(rectangle(box), WHITE), ...pieces], { clip })] };
}
