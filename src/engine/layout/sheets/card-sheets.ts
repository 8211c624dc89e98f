import { RecentMap, remember } from '../../base/collections.ts';
import { rgb, WHITE } from '../../base/colour.ts';
import { boxOf, type Mm, type Size } from '../../base/geometry.ts';
import { rectangle } from '../../base/path.ts';
import type { Component } from '../../model/component.ts';
import { wholeCard } from '../../model/game.ts';
import type { PrintSettings } from '../../model/print-settings.ts';
import { WORDS } from '../../model/translation/words.ts';
import { needsCredit } from '../../scene/game-icons.ts';
import { inLowInk } from '../../scene/low-ink/low-ink.ts';
import { type Group, group, moved } from '../../scene/nodes.ts';
import type { PagedDocument } from '../../scene/page.ts';
import type { Edition } from '../../template/edition.ts';
import { type PlainBlock, plainTitle, setCaption, setPlain } from '../plain-text.ts';
import type { Selection } from '../selection.ts';
import { impose } from './impose.ts';
import { printablePlan } from './plan.ts';
import type { SheetPlan } from './slots.ts';
import { RULER_LENGTH, type SheetWords } from './small-print.ts';

const MAGENTA = rgb(200, 0, 160);
const BAND_HEIGHT: Mm = 3;

/** One component's sheets to print and cut. `side` chooses the file when backs are `separate`. */
export function cardSheets(
  edition: Edition,
  component: Component,
  { cards, players, errors }: Selection,
  print: PrintSettings,
  side?: 'fronts' | 'backs',
): PagedDocument & { readonly sheets: number; readonly plan: SheetPlan } {
  const { game, resources } = edition;
  const plan = printablePlan(game, component, print);
  const title = [plainTitle(edition), ...(players ? [edition.say(WORDS.players, { players })] : [])].join(' · ');
  let isCredited = false;
  const forPrint = (side: Group) => {
    isCredited ||= needsCredit(side);
    return print.lowInk ? inLowInk(side) : side;
  };
  const captions = new RecentMap<string, PlainBlock | undefined>(20);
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
  const band = { kind: 'shape', path: rectangle(boxOf({ width, height: BAND_HEIGHT })), fill: MAGENTA } as const;
  return group([face, band, moved(node, 1, (BAND_HEIGHT - height) / 2)]);
}
