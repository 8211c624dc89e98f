import { RecentMap, remember } from '../../base/cache.ts';
import { rgb, WHITE } from '../../base/colour.ts';
import type { Size } from '../../base/geometry.ts';
import { rectangle } from '../../base/path.ts';
import { attempt, type Report } from '../../base/problems.ts';
import type { Component } from '../../model/component.ts';
import { type Game, wholeCard } from '../../model/game.ts';
import { type PrintSettings, type SheetSettings, sheetSettings } from '../../model/print-settings.ts';
import { WORDS } from '../../model/translation/words.ts';
import { needsCredit } from '../../scene/game-icons.ts';
import { inLowInk } from '../../scene/low-ink/low-ink.ts';
import { type Group, group, moved } from '../../scene/nodes.ts';
import type { PagedDocument } from '../../scene/page.ts';
import type { Edition } from '../../template/edition.ts';
import { type PlainBlock, plainTitle, setCaption, setPlain } from '../plain-text.ts';
import type { Selection } from '../selection.ts';
import { type Grid, planGrid } from './grid.ts';
import { impose } from './impose.ts';
import { refuseBacksOffPaper, tooLarge } from './plan.ts';
import { RULER_LENGTH, type SheetWords } from './small-print.ts';

export function gridFor(game: Game, { size }: Component, print: SheetSettings): Grid {
  const grid = planGrid(size, print);
  if (!grid) throw tooLarge(game, size, print);
  refuseBacksOffPaper(game, size, grid, print);
  return grid;
}

/** Reports each component that does not fit on the paper. */
export function checkSheetsFit(game: Game, print: PrintSettings, report: Report): void {
  for (const each of game.components) attempt(report, () => gridFor(game, each, sheetSettings(each, print)));
}

/** The sheets to print and cut. `side` chooses the file when backs are `separate`. */
export function cardSheets(
  edition: Edition,
  component: Component,
  { cards, players, errors }: Selection,
  settings: PrintSettings,
  side?: 'fronts' | 'backs',
): PagedDocument & { readonly sheets: number } {
  const { game, resources } = edition;
  const print = sheetSettings(component, settings);
  const title = [plainTitle(edition), ...(players ? [edition.say(WORDS.players, { players })] : [])].join(' · ');
  let isCredited = false;
  const noted = (side: Group) => {
    isCredited ||= needsCredit(side);
    return print.lowInk ? inLowInk(side) : side;
  };
  const captions = new RecentMap<string, PlainBlock | undefined>(20);
  const words: SheetWords = {
    label: (sheet, sheets, shown) => edition.say(WORDS[shown], { title, sheet, sheets }),
    ruler: edition.say(WORDS.ruler, { length: RULER_LENGTH }),
    fold: edition.say(WORDS.fold),
    // Known only once the sheet's cards are drawn.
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
        const [face, codes] = [noted(edition.face(card)), errors?.get(wholeCard(card).id)];
        return codes ? withDraftMark(face, component.size, codes, edition) : face;
      },
      back: () => noted(edition.back(card)),
    }));
  return {
    title,
    language: game.language,
    ...impose(sheetCards, component.size, gridFor(game, component, print), print, words, side),
  };
}

const MAGENTA = rgb(200, 0, 160);
const HEIGHT_MM = 3;

/** A face with a band along its top that names its errors, so that nobody takes it for finished. */
function withDraftMark(face: Group, { width }: Size, codes: readonly string[], { resources }: Edition): Group {
  const frame = { size: 2.2, minSize: 1, width: width - 2, align: 'center', maxLines: 1 } as const;
  const { node, layout } = setPlain(
    resources.typesetter,
    [{ text: `DRAFT: ${codes.join(', ')}`, colour: WHITE }],
    frame,
  );
  const band = { kind: 'shape', path: rectangle({ x: 0, y: 0, width, height: HEIGHT_MM }), fill: MAGENTA } as const;
  return group([face, band, moved(node, 1, (HEIGHT_MM - layout.height) / 2)]);
}
