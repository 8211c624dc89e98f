import { RecentMap, remember } from '../../base/collections.ts';
import { rgb, WHITE } from '../../base/colour.ts';
import { type Box, boxOf, grow, type Mm, rectangle, rounded } from '../../base/geometry.ts';
import { type Component, SIDES, type Side, wholeCard } from '../../model/game.ts';
import { grownOutlineOf } from '../../model/outline.ts';
import { type BackMode, duplexOf, isFoldOver, isTwoSided } from '../../model/print-settings.ts';
import { WORDS } from '../../model/translation/words.ts';
import { needsCredit } from '../../scene/game-icons.ts';
import { inLowInk } from '../../scene/low-ink/low-ink.ts';
import { filled, type Group, group, moved, type Page } from '../../scene/nodes.ts';
import { flattened, spansAt } from '../../scene/polygon.ts';
import type { Edition } from '../../template/edition.ts';
import { plainTitle, printedName, type SizedNode, setCaption, setPlain } from '../plain-text.ts';
import { boxAround, linesOf } from './cut-lines.ts';
import { cutGuides, foldMarks } from './marks.ts';
import { keepOuts, type Registration, registrationMarks, registrationOf } from './registration.ts';
import type { Run } from './runs.ts';
import { type PlacedSide, placedSide, type Sheet, toPage } from './slots.ts';
import { RULER_LENGTH, type SheetSide, type SheetWords, smallPrint } from './small-print.ts';
import { tilePage } from './tile-pages.ts';

const MAGENTA = rgb(200, 0, 160);
const BAND_HEIGHT: Mm = 3;

/** The pages of a run, to print and cut. `side` chooses the file when backs are `separate`. */
export function cardSheets(edition: Edition, run: Run, side?: 'fronts' | 'backs') {
  const { game, resources } = edition;
  const { cards, players, errors, print } = run;
  const title = [
    plainTitle(edition),
    ...(run.component.isNamed ? [edition.titleOf(run.component)] : []),
    ...(players ? [edition.say(WORDS.players, { players })] : []),
  ].join(' · ');
  let isCredited = false;
  const leftOut = new Set<string>();
  const forPrint = (side: Group) => {
    isCredited ||= needsCredit(side);
    return print.lowInk ? inLowInk(side) : side;
  };
  const captions = new RecentMap<string, SizedNode | undefined>(20);
  const words: SheetWords = {
    label: (sheet, sheets, shown) => edition.say(WORDS[shown], { title, sheet, sheets }),
    ruler: edition.say(WORDS.ruler, { length: RULER_LENGTH }),
    fold: edition.say(WORDS.fold),
    cutter: (marks, lines) => [
      edition.say(WORDS.marks, inFigures(marks)),
      edition.say(WORDS.cutLines, inFigures(lines)),
    ],
    // Whether the icons need a credit is known only once the sheet's cards are drawn.
    get credit() {
      return isCredited ? edition.say(WORDS.credit) : '';
    },
    leftOut,
    say: (text, values) => edition.say(text, values),
    typesetter: resources.typesetter,
    set: (text, size, maxWidth) =>
      remember(captions, `${size} ${maxWidth} ${text}`, () => setCaption(resources.typesetter, text, size, maxWidth)),
  };
  const sheetCards = edition.copiesApart(cards).map(({ card, copies }) => ({
    copies,
    name: () => [printedName(edition, card), ...(errors?.has(wholeCard(card).id) ? ['DRAFT'] : [])].join(' · '),
    face() {
      const [face, codes] = [forPrint(edition.face(card)), errors?.get(wholeCard(card).id)];
      return codes ? withDraftMark(face, card.component, codes, edition) : face;
    },
    back: () => forPrint(edition.back(card)),
  }));
  const pages = impose(sheetCards, run.sheets, words, side);
  return {
    title,
    language: game.language,
    duplex: duplexOf(print.backs),
    pages,
    isCredited: () => isCredited,
    leftOut,
  };
}

/** Figures to type are given as text, so that no language changes their digits. */
const inFigures = (lengths: Registration | Box) =>
  Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, String(rounded(length))]));

/** A face with a band that names its errors, so that nobody takes it for finished. Only a rectangle is wide at its top. */
function withDraftMark(face: Group, component: Component, codes: readonly string[], { resources }: Edition): Group {
  const { size, shape } = component;
  const top = shape.kind === 'rectangle' ? 0 : size.height / 5;
  const spans = spansAt(
    flattened(grownOutlineOf(component, 0), () => 8),
    top + BAND_HEIGHT / 2,
  );
  const [[left, right] = [0, size.width]] = spans.sort(([a, b], [c, d]) => d - c - (b - a));
  const frame = { size: 2.2, minSize: 1, width: right - left - 2, align: 'center', maxLines: 1 } as const;
  const words = { text: `DRAFT: ${codes.join(', ')}`, colour: WHITE };
  const { node, height } = setPlain(resources.typesetter, [words], frame);
  const band = filled(rectangle({ x: 0, y: top, width: size.width, height: BAND_HEIGHT }), MAGENTA);
  return group([face, band, moved(node, left + 1, top + (BAND_HEIGHT - height) / 2)]);
}

/** Each side is drawn from the trim's top left corner, unclipped. It is asked for once, when a page first needs it. */
export interface SheetCard {
  readonly copies: number;
  name(): string;
  face(): Group;
  back(): Group;
}

/** `pieces` are those of its nodes that are neither marks nor small print. */
export type SheetPage = Page & { readonly pieces?: readonly Group[] };

/** Fills the slots of the sheets, page after page, and adds the marks and the small print. */
export function* impose(
  cards: readonly SheetCard[],
  sheets: readonly Sheet[],
  words: SheetWords,
  side: SheetSide = 'fronts',
): Generator<SheetPage> {
  const copies = copiesOf(cards);
  const registration = registrationOf(sheets);
  // Full sheets are one object, so they are laid out once.
  const layouts = new RecentMap<Sheet, ReturnType<typeof layoutOf>[]>(1);
  let large: SheetCard | undefined;
  for (const [index, sheet] of sheets.entries()) {
    const { tiled } = sheet;
    if (tiled?.isFirst) large = copies.next().value.card;
    if (tiled && large) {
      for (const shown of pagesOfSheet(sheet.print.backs, side))
        yield tilePage({ ...sheet, tiled }, shown, large, words, (named) =>
          words.label(index + 1, sheets.length, named),
        );
      continue;
    }
    const filling = sheet.slots.map(() => copies.next().value);
    const pages = remember(layouts, sheet, () =>
      pagesOfSheet(sheet.print.backs, side).map((shown) => layoutOf(sheet, shown, registration)),
    );
    for (const layout of pages) {
      const pieces = layout.sides.map(({ at, side, place }) => place(filling[at]?.[side]() ?? group([])));
      const small = smallPrint(layout, words.label(index + 1, sheets.length, layout.shown), words);
      yield { ...sheet.page, nodes: [...pieces, ...layout.marks, ...small], pieces };
    }
  }
}

/** What one side of a sheet has, whichever pieces fill it. */
function layoutOf(sheet: Sheet, shown: SheetSide, registration?: Registration) {
  const { print, page, slots } = sheet;
  const printable = grow(boxOf(page), -print.margin);
  const fold = sheet.fold && foldMarks(sheet.fold, printable);
  const sides = SIDES.flatMap((side) =>
    slots.flatMap((slot, at) => {
      const isBehind = side === 'back' && isTwoSided(slot.print.backs);
      const isShown = isBehind === (shown === 'backs') && (side === 'face' || slot.print.backs !== 'none');
      return isShown ? [{ ...placedSide(slot, side, sheet), at }] : [];
    }),
  );
  const cutFrom = sides.filter(({ side, slot }) => side === 'face' || slot.print.backs === 'separate');
  const marks = cutGuides(print.marks, sides, cutFrom, printable);
  const covered = sides.map(({ slot, painted }) =>
    isFoldOver(slot.print.backs) ? grow(slot.cut, slot.print.bleed) : painted,
  );
  // The sheet is cut face up. Its back only keeps clear of the marks, since print there could show through.
  const cutter =
    registration && shown !== 'backs' ? { marks: registration, lines: boxAround(linesOf(sheet)) } : undefined;
  const corners = registration ? keepOuts(page, { ...registration, marks: 4 }) : [];
  return {
    shown,
    cutter,
    sides: sides.map((each) => ({ at: each.at, side: each.side, place: placer(each) })),
    marks: [...marks.nodes, ...(cutter ? registrationMarks(page, cutter.marks) : []), ...(fold?.nodes ?? [])],
    taken: [...covered, ...corners, ...marks.taken, ...(fold?.taken ?? [])],
    labelOnly: cutFrom.length === 0,
    printable,
    foldLane: fold?.lane,
  };
}

/** Puts a side in its position, clipped to its bleed so that it cannot paint over a neighbour. */
export function placer(placed: PlacedSide): (drawing: Group) => Group {
  const {
    slot: { component },
    cell,
  } = placed;
  const transform = toPage(component.size, placed);
  const box = { path: rectangle(placed.painted) };
  if (component.shape.kind === 'rectangle') return (drawing) => group([group([drawing], { transform })], { clip: box });
  const clip = { path: grownOutlineOf(component, placed.reach, placed.side) };
  const shaped = (drawing: Group) => group([drawing], { transform, clip });
  return cell ? (drawing) => group([shaped(drawing)], { clip: { path: cell } }) : shaped;
}

function pagesOfSheet(mode: BackMode, separate: SheetSide): SheetSide[] {
  if (mode === 'separate') return [separate];
  if (isTwoSided(mode)) return ['fronts', 'backs'];
  return mode === 'none' ? ['fronts'] : ['both'];
}

/** Yields each copy in turn. A side is drawn when its first copy is asked for. */
export function* copiesOf<Piece extends Omit<SheetCard, 'name'>>(
  cards: readonly Piece[],
): Generator<Record<Side, () => Group> & { card: Piece }, never> {
  for (const card of cards) {
    let [face, back]: (Group | undefined)[] = [];
    const sides = { card, face: () => (face ??= card.face()), back: () => (back ??= card.back()) };
    for (let copy = 0; copy < card.copies; copy++) yield sides;
  }
  throw new RangeError('There are more slots than cards');
}
