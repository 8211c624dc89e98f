import { join } from 'pathe';
import { unique } from '../base/collections.ts';
import type { Box } from '../base/geometry.ts';
import type { Host, Output } from '../base/host.ts';
import { type Diagnostic, Problems, UsageError } from '../base/problems.ts';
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
import { checkDrawings, checkStyle, withPictures } from './shared/draw.ts';
import type { Comparison, EarlierVersion } from './shared/earlier-version.ts';
import { ownPaper, type Progress, printSettings, selectCards, suffixOf, withProgressOf } from './shared/options.ts';
import { type BuiltFile, type Produced, type ProduceOptions, produce, streamPdf } from './shared/produce.ts';

const USUAL_BLEED_MM = 3;

export interface ProofOptions extends ProduceOptions {
  /** Several cards to a page, without their data. */
  readonly compact?: boolean;
}

/** Writes a PDF for reading with a pen, in spite of any errors. */
export const proof = (host: Host, options: ProofOptions): Promise<Produced> =>
  produce(host, options, (project, earlier) => {
    refuseSmallPaper(printSettings(project, options).paper);
    return {
      showsFaults: true,
      make(edition, output) {
        const write = (source: Project, own: Edition) => writeProof(source, own, earlier, options, output);
        return options.lang === 'all' || options.lang?.includes(',')
          ? withOwnProblems(edition, options, output, write)
          : write(project, edition);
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
  options: ProofOptions,
  output: Output,
): Promise<BuiltFile[]> {
  const { project, problems } = edition;
  const { players, component, progress } = options;
  const print = printSettings(project, options);
  const { paper } = print;
  const whole = await earlier?.compareWith(edition, ownPaper(project), {}, progress);
  if (earlier && !whole) return [];
  const comparison = whole && (await import('./shared/earlier-version.ts')).narrowed(whole, edition, options);
  const selection = comparison ? { players, cards: comparison.wanted } : selectCards(edition, options);
  if (selection.cards.length === 0 && !earlier && !problems.fails())
    throw new UsageError('there is no card to proof', 'choose cards whose count is 1 or more');
  const entries = comparison
    ? await changedEntries(comparison, edition, selection, progress)
    : selection.cards.map(({ card }): ProofEntry => ({ kind: 'card', card }));
  const names = [edition, comparison?.old].flatMap((each) => each?.game.components.map(({ name }) => name) ?? []);
  const rank = ({ card }: ProofEntry) => names.indexOf(card.component.name);
  const sorted = new Map(options.sort && selection.cards.map(({ card }, index) => [card, index]));
  const turn = ({ card }: ProofEntry) => sorted.get(card) ?? sorted.size;
  const signOffs = await checkForProof(edition, selection, options);
  const others = new Set(
    edition.game.cards.flatMap((card) => (component?.includes(card.component.name) === false ? card.id : [])),
  );
  const found = problems.list();
  const isElsewhere = ({ cards }: Diagnostic) => cards.length > 0 && cards.every(({ id }) => others.has(id));
  const book = proofBook({
    edition,
    source: project.translation && source,
    paper,
    isCompact: options.compact,
    bleedOf: (each) => sheetSettings(each, print).bleed || USUAL_BLEED_MM,
    selection,
    entries: entries.sort((one, other) => rank(one) - rank(other) || turn(one) - turn(other)),
    signOffs,
    diagnostics: found.filter((each) => !isElsewhere(each)),
    elsewhere: found.filter(isElsewhere),
    since: earlier && comparison && { ...comparison, name: earlier.name },
    draw: await markingFaults(edition),
  });
  const part = unique(component ?? [])
    .map((name) => `-${name}`)
    .join('');
  const name = `proof-${paper.name}${part}${suffixOf({ ...options, since: undefined })}${earlier ? '-changes' : ''}${options.compact ? '-compact' : ''}.pdf`;
  return [await streamPdf(edition.host, output, join(edition.name, name), book, progress)];
}

/** Finds every problem that `check` would, since the summary comes first, and reads the sign-off while each card is drawn. */
async function checkForProof(
  edition: Edition,
  selection: Selection,
  { component, editorial, progress }: ProduceOptions,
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
  await checkStyle(edition, { editorial });
  await project.icons.pictures.verify();
  return approvals && { cards, books, dropped: droppedIds(edition, signed, component) };
}

/** The pages are drawn from a separate edition, so that the marks on faults get into no fingerprint or comparison. */
async function markingFaults({ project, resources }: Edition): Promise<Proof['draw']> {
  const known = new Problems();
  let boxes: TextBoxLayout[] = [];
  const marked = new Edition(project, known, {
    locale: await localeOf(project, project.game.language, known),
    typesetterFor: (fonts, settings) => resources.typesetter.orOneFor(fonts, settings),
    marksFaults: true,
    onTextBox: (box) => boxes.push(box),
  });
  return (card, copy) => {
    const back = project.backed.has(card.component.name) ? marked.back(card, copy) : undefined;
    boxes = [];
    return { back, face: marked.face(card, copy), boxes: boxes.splice(0) };
  };
}

async function changedEntries(
  { old, added, removed, changed }: Comparison,
  edition: Edition,
  { cards }: Selection,
  progress?: Progress,
): Promise<ProofEntry[]> {
  const chosen = new Set(cards.map(({ card }) => card));
  const isShown = (card: Card) => chosen.has(card) || card.count === 0;
  const entries: ProofEntry[] = [
    ...added.filter(isShown).map((card) => ({ kind: 'added', card }) as const),
    ...removed.map((card) => ({ kind: 'removed', card }) as const),
  ];
  const shown = changed.filter(({ card }) => isShown(card));
  for (const change of withProgressOf(shown, 'Finding the changes of card', progress)) {
    const { card, copy } = change;
    const areas = new Map<Side, Box[]>();
    if (old)
      for (const side of change.sides)
        areas.set(
          side,
          await changedAreas(old.host, old[side](change.old, copy), edition[side](card, copy), card.component.size),
        );
    entries.push({ kind: 'changed', card, change: { ...change, areas } });
  }
  return entries;
}
