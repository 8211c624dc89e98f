import { groupBy, remember, unique } from '../../base/collections.ts';
import { describeSize, rounded } from '../../base/geometry.ts';
import { describeShift } from '../../layout/sheets/back-offset.ts';
import { cardSheets } from '../../layout/sheets/card-sheets.ts';
import { boxAround, linesOf } from '../../layout/sheets/cut-lines.ts';
import { describeRegistration } from '../../layout/sheets/registration.ts';
import { type Run, wholeRuns } from '../../layout/sheets/runs.ts';
import { orientationOf, type Sheet } from '../../layout/sheets/slots.ts';
import { describeUntranslated } from '../../layout/untranslated.ts';
import { isSilhouette, sheetSettings } from '../../model/print-settings.ts';
import { CUTTER_WORDS } from '../../model/translation/words.ts';
import { toDxf } from '../cut-files/dxf.ts';
import { layersOf } from '../cut-files/layers.ts';
import { toCutSvg } from '../cut-files/svg.ts';
import { describeSheets, reportLeftOut, stemOf } from './shared/cut-sheets.ts';
import type { GameJob, Target } from './shared/target.ts';

/** The lines for a cutting machine, and beside them the sheets that they fit, which are those that `build` makes. */
export const cutter: Target = {
  takes: ['paper', 'orientation', 'margin', 'bleed', 'gap', 'marks', 'markInset', 'backs', 'backOffset', 'lowInk'],
  needsBacks: false,
  printsAtHome: true,
  needs: () => ({ who: 'a cutter' }),
  async writeGame(job) {
    const runs = wholeRuns(job.edition.game, job.selection, job.print);
    reportLeftOut(job, runs, (component) => {
      const { paper, marks } = sheetSettings(component, job.print);
      return `${isSilhouette(marks) ? 'between the marks ' : ''}on one sheet of ${paper.name} paper`;
    });
    for (const component of unique(job.selection.cards.map(({ card }) => card.component))) {
      if (component.shape.kind === 'rectangle' || sheetSettings(component, job.print).backs !== 'standee') continue;
      job.edition.problems.note(
        `"${component.name}" is cut as straight strips, since a machine cannot cut through a fold. To have both sides cut to shape, for a plastic stand, give it "backs: fold-over".`,
      );
    }
    for (const run of runs) {
      await writeSheets(job, run, stemOf(run));
      writeCutFiles(job, run, stemOf(run));
    }
  },
};

async function writeSheets(job: GameJob, run: Run, stem: string): Promise<void> {
  const { print, sheets } = run;
  const shift = sheets[0] && describeShift(sheets[0]);
  const marks = describeRegistration(sheets);
  const isSeparate = print.backs === 'separate';
  const notes = [
    marks ?? 'no registration marks; for a Silhouette, add --marks silhouette',
    marks && describeUntranslated(job.edition, CUTTER_WORDS),
    !isSeparate && shift,
  ];
  const note = notes.filter(Boolean).join('; ');
  await job.pdf(`${stem}.pdf`, cardSheets(job.edition, run, 'fronts'), note);
  if (isSeparate) await job.pdf(`${stem}-backs.pdf`, cardSheets(job.edition, run, 'backs'), shift);
}

/** Sheets that are cut alike share their files. Those of the first sheet have the plain name. */
function writeCutFiles({ file }: GameJob, { sheets }: Run, stem: string): void {
  const drawings = new Map<Sheet, string>();
  const numbered = sheets.map((sheet, index) => ({ sheet, number: index + 1 }));
  const drawingOf = (sheet: Sheet) => remember(drawings, sheet, () => toCutSvg(sheet.page, layersOf(linesOf(sheet))));
  for (const [svg, alike] of groupBy(numbered, ({ sheet }) => drawingOf(sheet))) {
    const [first] = alike;
    if (!first) continue;
    const { sheet, number } = first;
    const name = number === 1 ? stem : `${stem}-sheet-${number}`;
    const served = `for ${describeSheets(alike.map((each) => each.number))}`;
    const lines = linesOf(sheet);
    const box = boxAround(lines);
    const place = `${describeSize(box)} at X ${rounded(box.x)}, Y ${rounded(box.y)} on a ${orientationOf(sheet.page)} page`;
    file(`${name}.dxf`, toDxf(sheet.page, layersOf(lines)), `${served}; ${place}`);
    file(`${name}.svg`, svg, served);
  }
}
