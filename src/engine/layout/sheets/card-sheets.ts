import { RecentMap, remember } from '../../base/collections.ts';
import { rgb, WHITE } from '../../base/colour.ts';
import { boxOf, grow, type Mm, multiply, rectangle, rotation, type Size, translation } from '../../base/geometry.ts';
import { type Component, wholeCard } from '../../model/game.ts';
import { type BackMode, duplexOf, type PrintSettings } from '../../model/print-settings.ts';
import { WORDS } from '../../model/translation/words.ts';
import { needsCredit } from '../../scene/game-icons.ts';
import { inLowInk } from '../../scene/low-ink/low-ink.ts';
import { filled, type Group, group, moved, type Page } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { plainTitle, type SizedNode, setCaption, setPlain } from '../plain-text.ts';
import { copiesIn, type Selection } from '../selection.ts';
import { cropMarks, foldMarks, RULER_LENGTH, type SheetSide, type SheetWords, smallPrint } from './marks.ts';
import { printablePlan } from './plan.ts';
import { type FilledPosition, filledBacks, filledFronts, type SheetPlan } from './slots.ts';

const MAGENTA = rgb(200, 0, 160);
const BAND_HEIGHT: Mm = 3;

/** One component's sheets to print and cut. `side` chooses the file when backs are `separate`. */
export function cardSheets(
  edition: Edition,
  component: Component,
  { cards, players, errors }: Selection,
  print: PrintSettings,
  side?: 'fronts' | 'backs',
) {
  const { game, resources } = edition;
  const plan = printablePlan(game, component, print);
  const { lowInk } = print;
  const title = [plainTitle(edition), ...(players ? [edition.say(WORDS.players, { players })] : [])].join(' · ');
  let isCredited = false;
  const forPrint = (side: Group) => {
    isCredited ||= needsCredit(side);
    return lowInk ? inLowInk(side) : side;
  };
  const captions = new RecentMap<string, SizedNode | undefined>(20);
  const words: SheetWords = {
    label: (sheet, sheets, shown) => edition.say(WORDS[shown], { title, sheet, sheets }),
    ruler: edition.say(WORDS.ruler, { length: RULER_LENGTH }),
    fold: edition.say(WORDS.fold),
    // Whether the icons need a credit is known only once the sheet's cards are drawn.
    get credit() {
      return isCredited ? edition.say(WORDS.credit) : '';
    },
    set: (text, size, maxWidth) =>
      remember(captions, `${size} ${maxWidth} ${text}`, () => setCaption(resources.typesetter, text, size, maxWidth)),
  };
  const sheetCards = cards
    .filter(({ card }) => card.component === component)
    .map(({ card, copies }) => ({
      copies,
      face() {
        const [face, codes] = [forPrint(edition.face(card)), errors?.get(wholeCard(card).id)];
        return codes ? withDraftMark(face, component.size, codes, edition) : face;
      },
      back: () => forPrint(edition.back(card)),
    }));
  return { title, language: game.language, plan, ...impose(sheetCards, plan, words, side) };
}

/** A face with a band along its top that names its errors, so that nobody takes it for finished. */
function withDraftMark(face: Group, { width }: Size, codes: readonly string[], { resources }: Edition): Group {
  const frame = { size: 2.2, minSize: 1, width: width - 2, align: 'center', maxLines: 1 } as const;
  const words = { text: `DRAFT: ${codes.join(', ')}`, colour: WHITE };
  const { node, height } = setPlain(resources.typesetter, [words], frame);
  const band = filled(rectangle(boxOf({ width, height: BAND_HEIGHT })), MAGENTA);
  return group([face, band, moved(node, 1, (BAND_HEIGHT - height) / 2)]);
}

/** Each side is drawn from the trim's top left corner, unclipped. It is asked for once, when a page first needs it. */
export interface SheetCard {
  readonly copies: number;
  face(): Group;
  back(): Group;
}

/** Fills the slots of a planned sheet, page after page, and adds the marks and the small print. */
export function impose(cards: readonly SheetCard[], plan: SheetPlan, words: SheetWords, side: SheetSide = 'fronts') {
  const { component, print, page } = plan;
  const [total, perSheet] = [copiesIn(cards), plan.slots.length];
  const sheets = Math.ceil(total / perSheet);
  const printable = grow(boxOf(page), -print.margin);
  const fold = plan.fold && foldMarks(plan.fold, printable);
  const layouts = new Map<string, ReturnType<typeof layoutOf>>();

  function* pages(): Generator<Page> {
    const [faces, backs] = [sidesOfCopies(cards, 'face'), sidesOfCopies(cards, 'back')];
    for (let sheet = 1; sheet <= sheets; sheet++) {
      const count = Math.min(perSheet, total - (sheet - 1) * perSheet);
      for (const shown of pagesOfSheet(print.backs, side)) {
        const layout = remember(layouts, `${shown} ${count}`, () => layoutOf(shown, count));
        const nodes = [
          ...layout.fronts.map((place) => place(faces.next().value)),
          ...layout.backs.map((place) => place(backs.next().value)),
          ...layout.marks,
          ...smallPrint(layout, words.label(sheet, sheets, shown), words),
        ];
        yield { ...page, nodes };
      }
    }
  }

  /** What pages with the same number of cards have in common. */
  function layoutOf(shown: SheetSide, count: number) {
    const fronts = shown === 'backs' ? [] : filledFronts(plan, count);
    const backs = shown === 'fronts' ? [] : filledBacks(plan, count);
    const all = [...fronts, ...backs];
    const cutFrom = print.backs === 'separate' ? all : fronts;
    const marks = cropMarks(print.marks, all, cutFrom, printable);
    return {
      fronts: fronts.map((position) => placer(component, position)),
      backs: backs.map((position) => placer(component, position)),
      marks: [...marks.nodes, ...(fold?.nodes ?? [])],
      taken: [...all.map(({ painted }) => painted), ...marks.taken, ...(fold?.taken ?? [])],
      labelOnly: cutFrom.length === 0,
      printable,
      foldLane: fold?.lane,
    };
  }

  return { sheets, duplex: duplexOf(print.backs), pages: pages() };
}

/** Puts a side in its position, clipped to its bleed so that it cannot paint over a neighbour. */
function placer(component: Component, { trim, turn, painted }: FilledPosition): (side: Group) => Group {
  const { width, height } = component.size;
  const shift = translation(trim.x + (trim.width - width) / 2, trim.y + (trim.height - height) / 2);
  const transform = turn ? multiply(shift, rotation(turn, width / 2, height / 2)) : shift;
  const clip = { path: rectangle(painted) };
  return (side) => group([group([side], { transform })], { clip });
}

function pagesOfSheet(mode: BackMode, separate: SheetSide): SheetSide[] {
  if (mode === 'none') return ['fronts'];
  if (mode === 'gutterfold') return ['both'];
  return mode === 'separate' ? [separate] : ['fronts', 'backs'];
}

/** Yields one side of each copy in turn. A card is drawn when its first copy is asked for. */
function* sidesOfCopies(cards: readonly SheetCard[], side: 'face' | 'back'): Generator<Group, never> {
  for (const card of cards.filter(({ copies }) => copies > 0)) {
    const drawing = card[side]();
    for (let copy = 0; copy < card.copies; copy++) yield drawing;
  }
  throw new RangeError('There are more slots than cards');
}
