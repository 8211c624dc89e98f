import { join } from 'pathe';
import type { Box } from '../base/geometry.ts';
import type { Host, Output } from '../base/host.ts';
import { Problems, UsageError } from '../base/problems.ts';
import { changedAreas } from '../checks/sign-off/compare.ts';
import { bookSignOffs, droppedIds, signOffOf } from '../checks/sign-off/sign-off.ts';
import type { Proof, ProofEntry, SignOffs } from '../layout/proof/model.ts';
import { proofBook, refuseSmallPaper } from '../layout/proof/proof-book.ts';
import type { Selection } from '../layout/selection.ts';
import { checkSheetsFit } from '../layout/sheets/runs.ts';
import { readApprovals, type SignOff } from '../model/approvals.ts';
import type { Card, Side } from '../model/game.ts';
import { sheetSettings } from '../model/print-settings.ts';
import { Edition } from '../template/edition.ts';
import type { Project } from '../template/project.ts';
import type { TextBoxLayout } from '../template/resources.ts';
import { editionIn, languagesFor } from './open/edition.ts';
import { localeOf } from './open/languages.ts';
import { openProject } from './open/project.ts';
import { checkDrawings, withPictures } from './shared/draw.ts';
import type { Comparison, EarlierVersion } from './shared/earlier-version.ts';
import { ownPaper, type Progress, printSettings, selectCards, suffixOf, withProgressOf } from './shared/options.ts';
import { type BuiltFile, type Produced, type ProduceOptions, produce, streamPdf } from './shared/produce.ts';

const USUAL_BLEED_MM = 3;

/** Writes a PDF for reading with a pen, in spite of any errors. */
export const proof = (host: Host, options: ProduceOptions): Promise<Produced> =>
  produce(host, options, (project, earlier) => {
    refuseSmallPaper(printSettings(project, options).paper);
    return {
      showsFaults: true,
      make(edition, output) {
        const write = (source: Project, own: Edition) => writeProof(source, own, earlier, options, output);
        return options.lang === 'all' ? withOwnProblems(edition, options, output, write) : write(project, edition);
      },
    };
  });

/** The languages of one run share a list of problems, and a proof must list only those of its own language. */
async function withOwnProblems(
  shared: Edition,
  options: ProduceOptions,
  output: Output,
  write: (source: Project, edition: Edition) => Promise<BuiltFile[]>,
): Promise<BuiltFile[]> {
  const problems = new Problems();
  const project = await openProject(shared.host, options, problems);
  if (!project) return [];
  project.icons.pictures.cacheIn(output.folder);
  languagesFor(project, options, problems);
  const edition = await editionIn(project, shared.name, problems);
  const files = edition ? await withPictures([edition], () => write(project, edition)) : [];
  for (const found of problems.list()) shared.problems.merge(found);
  return files;
}

async function writeProof(
  source: Project,
  edition: Edition,
  earlier: EarlierVersion | undefined,
  options: ProduceOptions,
  output: Output,
): Promise<BuiltFile[]> {
  const { project, problems } = edition;
  const { players, only, progress } = options;
  const print = printSettings(project, options);
  const { paper } = print;
  const bleed = Math.max(...edition.game.components.map((each) => sheetSettings(each, print).bleed));
  const comparison = await earlier?.compareWith(edition, ownPaper(project), {}, progress);
  if (earlier && !comparison) return [];
  const gone = new Set(comparison?.removed.map(({ id }) => id));
  const selection = selectCards(edition, { players, only: only?.filter((id) => !gone.has(id)) });
  if (selection.cards.length === 0 && !earlier && !problems.fails())
    throw new UsageError('there is no card to proof', 'choose cards whose count is 1 or more');
  const entries = comparison
    ? await changedEntries(comparison, edition, selection, options)
    : selection.cards.map(({ card }): ProofEntry => ({ kind: 'card', card }));
  const signOffs = await checkForProof(edition, selection, progress);
  const book = proofBook({
    edition,
    source: project.translation && source,
    paper,
    bleed: bleed || USUAL_BLEED_MM,
    selection,
    entries,
    signOffs,
    diagnostics: problems.list(),
    since: earlier && comparison && { name: earlier.name, old: comparison.old, books: comparison.books },
    draw: await markingFaults(edition),
  });
  const name = `proof-${paper.name}${suffixOf({ players, only })}${earlier ? '-changes' : ''}.pdf`;
  return [await streamPdf(edition.host, output, join(edition.name, name), book, progress)];
}

/** Finds every problem that `check` would, since the summary comes first, and reads the sign-off while each card is drawn. */
async function checkForProof(
  edition: Edition,
  selection: Selection,
  progress?: Progress,
): Promise<SignOffs | undefined> {
  const { project, problems, game } = edition;
  const print = printSettings(project, {});
  const approvals = readApprovals(project, problems.report);
  const signed = approvals?.[edition.name];
  checkSheetsFit(game, print, problems.report);
  const chosen = new Set(selection.cards.map(({ card }) => card));
  const cards = new Map<Card, SignOff>();
  for (const card of withProgressOf(game.cards, 'Checking card', progress)) {
    checkDrawings(edition, [card]);
    if (chosen.has(card)) cards.set(card, await signOffOf(edition, card, signed));
  }
  const books = await bookSignOffs(edition, print.paper, signed);
  await project.icons.pictures.verify();
  return approvals && { cards, books, dropped: droppedIds(edition, signed) };
}

/** The pages are drawn from a separate edition, so that the marks on faults get into no fingerprint or comparison. */
async function markingFaults({ project }: Edition): Promise<Proof['draw']> {
  const known = new Problems();
  let boxes: TextBoxLayout[] = [];
  const marked = new Edition(project, known, {
    locale: await localeOf(project, project.game.language, known),
    marksFaults: true,
    onTextBox: (box) => boxes.push(box),
  });
  return (card) => {
    const back = project.hasBacks ? marked.back(card) : undefined;
    boxes = [];
    return { back, face: marked.face(card), boxes: boxes.splice(0) };
  };
}

async function changedEntries(
  { old, added, removed, changed }: Comparison,
  edition: Edition,
  { cards }: Selection,
  { only, progress }: ProduceOptions,
): Promise<ProofEntry[]> {
  const chosen = new Set(cards.map(({ card }) => card));
  const isNamed = ({ id }: Card) => only?.includes(id) ?? true;
  const isShown = (card: Card) => chosen.has(card) || (card.count === 0 && isNamed(card));
  const entries: ProofEntry[] = [
    ...added.filter(isShown).map((card) => ({ kind: 'added', card }) as const),
    ...removed.filter(isNamed).map((card) => ({ kind: 'removed', card }) as const),
  ];
  const shown = changed.filter(({ card }) => isShown(card));
  for (const change of withProgressOf(shown, 'Finding the changes of card', progress)) {
    const { card } = change;
    const areas = new Map<Side, Box[]>();
    if (old)
      for (const side of change.sides)
        areas.set(side, await changedAreas(old.host, old[side](change.old), edition[side](card), card.component.size));
    entries.push({ kind: 'changed', card, change: { ...change, areas } });
  }
  return entries;
}
