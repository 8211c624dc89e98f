import { groupBy, sum } from '../../base/collections.ts';
import { rgb } from '../../base/colour.ts';
import { fromPoints, type Mm, polyline, portrait, type Size } from '../../base/geometry.ts';
import { placeOf } from '../../base/values.ts';
import type { BookName, Card } from '../../model/game.ts';
import type { PrintSettings } from '../../model/print-settings.ts';
import { WORDS } from '../../model/translation/words.ts';
import { cardPicture, withoutText } from '../../scene/card-picture.ts';
import { inLowInk } from '../../scene/low-ink/low-ink.ts';
import { moved, type Page, type SceneNode, solidStroke, stroked } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { type PlainSpan, printedName, setPlain } from '../plain-text.ts';
import type { Selection } from '../selection.ts';

/** What an owner of the old version does about one card. */
interface Swap {
  readonly old?: Card;
  readonly card?: Card;
  /** The copies that stay. Numbered ones are the first. */
  readonly kept: number;
  readonly takeOut: number;
  readonly putIn: number;
}

/** A card that looks as it did needs only the difference in its copies. */
export function swapsFor(redrawn: ReadonlySet<string>, owned: Selection['cards'], wanted: Selection['cards']): Swap[] {
  const left = new Map(owned.map((each) => [each.card.id, each]));
  const swaps: Swap[] = wanted.map(({ card, copies }) => {
    const { card: old, copies: had = 0 } = left.get(card.id) ?? {};
    left.delete(card.id);
    const kept = redrawn.has(card.id) ? 0 : Math.min(had, copies);
    return { old, card, kept, takeOut: had - kept, putIn: copies - kept };
  });
  for (const { card, copies } of left.values()) swaps.push({ old: card, kept: 0, takeOut: copies, putIn: 0 });
  return swaps.filter(({ takeOut, putIn }) => takeOut + putIn > 0);
}

interface Errata {
  readonly old?: Edition;
  readonly edition: Edition;
  readonly swaps: readonly Swap[];
  readonly books: readonly BookName[];
}

const SIZE = fromPoints(11);
const GAP: Mm = 2;
/** The heights to try for the pictures of cards. The pictures are left out if the table would then need a second page. */
const PICTURE_HEIGHTS: readonly Mm[] = [45, 32, 22];
const NUMBER_WIDTH: Mm = 12;
const GREY = rgb(90, 90, 90);
const RULE = solidStroke(0.15, rgb(160, 160, 160));
const BOOK_WORDS = { charts: WORDS.newCharts, rulebook: WORDS.newRulebook };

/** The pages that tell the owner of the old version which cards to take out and which to put in. */
export function errataPages({ old, edition, swaps, books }: Errata, { paper, lowInk }: PrintSettings): Page[] {
  const size = portrait(paper);
  const { typesetter, text } = edition.resources;
  const margin = size.width / 12;
  const width = size.width - 2 * margin;
  const pages: SceneNode[][] = [[]];
  let y = margin;
  /** `x` is from the side on which lines start. */
  const put = (node: SceneNode, x: Mm, wide: Mm) =>
    pages.at(-1)?.push(moved(node, margin + (typesetter.rightToLeft ? width - x - wide : x), y));
  const set = (words: readonly PlainSpan[], wide: Mm, scale = 1) =>
    setPlain(typesetter, words, { size: SIZE * scale, width: wide });
  const paragraph = (words: PlainSpan, scale = 1) => {
    const { node, height } = set([words], width, scale);
    put(node, 0, width);
    y += height + GAP;
  };
  const rule = () => {
    put(stroked(polyline([0, 0, width, 0]), RULE), 0, width);
    y += GAP;
  };

  paragraph({ text: edition.say(WORDS.errata, { title: edition.game.title }), weight: 700 }, 1.8);
  paragraph({ text: edition.say(swaps.length > 0 ? WORDS.swap : WORDS.noSwap) });
  for (const book of books) paragraph({ text: edition.say(BOOK_WORDS[book]) });
  y += 2 * GAP;

  const pieceOf = ({ card, old: was }: Swap) => (card ?? was)?.component;
  const groups = [...groupBy(swaps, (swap) => pieceOf(swap)?.name).values()];
  const sizesOf = ({ card, old: was }: Swap) => [card, was].flatMap((each) => each?.component.size ?? []);
  /** The two pictures of a swap have one scale, so that a new size shows. A token is not enlarged. */
  const scaleOf = (swap: Swap, most: Mm) => Math.min(1, ...sizesOf(swap).map((own) => most / own.height));
  const extentOf = (swap: Swap, side: keyof Size, most: Mm) =>
    scaleOf(swap, most) * Math.max(...sizesOf(swap).map((own) => own[side]));
  const widestAt = (most: Mm) => swaps.reduce((wide, swap) => Math.max(wide, extentOf(swap, 'width', most)), 0);
  const room = size.height - margin - y - 3 * SIZE * Math.max(1, groups.length);
  const pictureHeight =
    PICTURE_HEIGHTS.find(
      (height) =>
        sum(swaps.map((swap) => extentOf(swap, 'height', height) + 2 * GAP)) <= room &&
        NUMBER_WIDTH + widestAt(height) < width / 3,
    ) ?? 0;
  const column = Math.max(width / 5, NUMBER_WIDTH + widestAt(pictureHeight) + 2 * GAP);
  const nameWidth = width - 2 * column - GAP;
  const [outAt, inAt] = [width - 2 * column, width - column];

  const header = (swap: Swap) => {
    const component = pieceOf(swap);
    const title = component ? ((!swap.card && old) || edition).titleOf(component) : edition.say(WORDS.cards);
    const cells = [
      [title, 0, nameWidth],
      [edition.say(WORDS.takeOut), outAt, column],
      [edition.say(WORDS.putIn), inAt, column],
    ] as const;
    const heights = cells.map(([words, x, wide]) => {
      const { node, height } = set([{ text: words, weight: 700 }], wide);
      put(node, x, wide);
      return height;
    });
    y += GAP + Math.max(...heights);
    rule();
  };
  const copies = (count: number, x: Mm, from: Edition | undefined, card: Card | undefined, swap: Swap) => {
    put(set([{ text: count > 0 ? text.numbers.format(count) : '–', weight: 700 }], NUMBER_WIDTH).node, x, NUMBER_WIDTH);
    if (count === 0 || pictureHeight === 0 || !from || !card) return;
    const wide = scaleOf(swap, pictureHeight) * card.component.size.width;
    const drawn = from.face(card, swap.kept + 1);
    const face = lowInk ? inLowInk(drawn) : drawn;
    put(cardPicture(withoutText(face), card.component, wide), x + NUMBER_WIDTH - GAP, wide);
  };

  for (const swap of groups.flat()) {
    const [was, is] = [old && swap.old && printedName(old, swap.old), swap.card && printedName(edition, swap.card)];
    const renamed = was && is && was !== is ? `\n${edition.say(WORDS.wasNamed, { name: was })}` : '';
    const name = set([{ text: is ?? was ?? '' }, { text: renamed, colour: GREY }], nameWidth);
    const { fields = {} } = swap.card ?? swap.old ?? {};
    for (const { character } of name.layout.missing) {
      const hint = 'add a font that has it to fonts/';
      edition.report('missing-glyph', placeOf(fields, 'name'), `no font has "${character}"`, hint);
    }
    const height = Math.max(name.height, extentOf(swap, 'height', pictureHeight));
    const isFirst = groups.some(([first]) => first === swap);
    if (y + height + (isFirst ? 3 * SIZE : 0) > size.height - margin) {
      pages.push([]);
      y = margin;
      header(swap);
    } else if (isFirst) header(swap);
    put(name.node, 0, nameWidth);
    copies(swap.takeOut, outAt, old, swap.old, swap);
    copies(swap.putIn, inAt, edition, swap.card, swap);
    y += height + GAP;
    rule();
  }
  return pages.map((nodes) => ({ ...size, nodes }));
}
