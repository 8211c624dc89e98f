import { eachAtOnce } from '../../base/collections.ts';
import type { Size } from '../../base/geometry.ts';
import { type Load, whenLoaded } from '../../base/loader.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import { Problems } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import { drawBooks, rulebookOf } from '../../layout/books.ts';
import { chartPages } from '../../layout/charts.ts';
import type { Selection } from '../../layout/selection.ts';
import { checkSheetsFit } from '../../layout/sheets/runs.ts';
import { type BookName, type Card, type Component, printedCards, SIDES, type Side } from '../../model/game.ts';
import { type PrintSettings, sheetSettings } from '../../model/print-settings.ts';
import { hasStyle } from '../../model/style.ts';
import { pagesInLowInk } from '../../scene/low-ink/low-ink.ts';
import type { PagedDocument } from '../../scene/nodes.ts';
import { Edition } from '../../template/edition.ts';
import { sidesOf } from '../../template/project.ts';
import { ownPaper, type Progress, withProgressOf } from './options.ts';

/** Runs work that draws some editions, and loads whatever pictures they turn out to need. */
export const withPictures = <Result>(
  editions: readonly (Edition | undefined)[],
  work: () => Promise<Result>,
): Promise<Result> =>
  whenLoaded(work, async () => {
    for (const edition of editions) if (edition) await loadPictures(edition);
  });

/** Finds all the pictures at once, by laying out a copy of the edition that is then thrown away. */
async function loadPictures({ project, settings: { locale, lowInk }, host }: Edition): Promise<void> {
  const wanted: Load[] = [];
  const copy = new Edition({ ...project, icons: project.icons.lookingAhead(wanted) }, new Problems(), {
    locale,
    lowInk,
  });
  await drawEverything(copy, ownPaper(project));
  await eachAtOnce(wanted, host.pictures.atOnce, (load) => load());
}

/** Draws cards only to find their problems. */
export function checkDrawings(edition: Edition, cards: readonly Card[], progress?: Progress): void {
  for (const card of withProgressOf(printedCards(cards), 'Checking card', progress)) {
    for (const side of sidesOf(edition.project, card.component)) {
      edition[side](card);
      if (edition.differsByCopy(card, side)) for (let copy = 2; copy <= card.count; copy++) edition[side](card, copy);
    }
  }
}

/** The whole deck is checked, even when only a part of it is printed. */
export function checkUnchosen(edition: Edition, chosen: Selection['cards'], progress?: Progress): void {
  const isWhole = ({ card, copies }: Selection['cards'][number]) =>
    copies >= card.count || !SIDES.some((side) => edition.differsByCopy(card, side));
  const drawn = new Set(chosen.filter(isWhole).map(({ card }) => card));
  const others = edition.game.cards.filter((card) => !drawn.has(card));
  checkDrawings(edition, others, progress);
}

export async function drawEverything(edition: Edition, paper: Size, progress?: Progress): Promise<void> {
  checkDrawings(edition, edition.game.cards, progress);
  await drawBooks(edition, paper);
}

/** Bleed that is printed at home is made from a finished card's edge, as a printer's is. */
export async function checkCardEdges(edition: Edition, print: PrintSettings): Promise<void> {
  if (edition.game.components.every((each) => sheetSettings(each, print).bleed === 0)) return;
  const { whiteEdgesIn } = await import('../../checks/preflight/card-edge.ts');
  for (const card of printedCards(edition.game.cards)) {
    if (sheetSettings(card.component, print).bleed === 0) continue;
    const mayBePicture = (side: Side) =>
      isPicturePath(card.fields[side]) || (side === 'back' && card.reverse !== undefined);
    for (const side of sidesOf(edition.project, card.component).filter(mayBePicture)) {
      for await (const { code, message, hint } of whiteEdgesIn(edition[side](card)))
        edition.problems.about(card)(code, placeOf(card.fields, side), message, hint);
    }
  }
}

export async function checkEdition(edition: Edition, print: PrintSettings, progress?: Progress): Promise<void> {
  checkSheetsFit(edition.game, print, edition.problems.report);
  await drawEverything(edition, print.paper, progress);
  await checkCardEdges(edition, print);
  await edition.project.icons.pictures.verify();
}

/** Runs the editorial checks, if the run or the deck's `style:` asks for them. */
export async function checkStyle(
  edition: Edition,
  { editorial }: { readonly editorial?: boolean },
  pause = edition.host.pause,
): Promise<void> {
  if (!editorial && !hasStyle(edition.game.settings)) return;
  const { checkEditorial } = await import('../../checks/editorial/index.ts');
  await checkEditorial(edition, {
    paper: ownPaper(edition.project),
    rasterise: async (...scene) => (await import('../../output/rasterise.ts')).rasterise(edition.host, ...scene),
    pause,
  });
}

/** A file's name without its ending. `part` is the suffix for a part of the deck, or for another form of a book. */
export const documentName = (stem: string, { paper, lowInk }: PrintSettings, part = ''): string =>
  `${stem}-${paper.name}${part}${lowInk ? '-low-ink' : ''}`;

export const sheetsName = (component: Component, print: PrintSettings, part: string, isBacks: boolean): string =>
  documentName(component.name, print, part) + (isBacks ? '-backs' : '');

export const inChosenInk = <Document extends PagedDocument>(document: Document, { lowInk }: PrintSettings) =>
  lowInk ? pagesInLowInk(document) : document;

/** Returns undefined if the deck has no such book. */
export async function bookOf(edition: Edition, name: BookName, print: PrintSettings) {
  const book = name === 'charts' ? chartPages(edition, print.paper) : await rulebookOf(edition, print.paper);
  return book && inChosenInk(book, print);
}
