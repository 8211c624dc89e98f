import { type Box, boxOf, grow, intersection, joinOverlapping, type Size } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import { type ChangedCard, type Changes, fieldChanges, wordChanges } from '../../model/changes.ts';
import { BOOKS, type Card, SIDES } from '../../model/game.ts';
import { wordsIn } from '../../scene/glyphs.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { wholeSide } from '../../scene/walk.ts';
import type { Edition } from '../../template/edition.ts';
import { bookFingerprints, cardFingerprints, type KeyedMark, keyedMarksIn } from './fingerprint.ts';

// Compares an edition, as it now looks, with an earlier one.

/** Finds what changed between two editions. Without an old one, every card is new. `track` can show progress. */
export async function compare(
  old: Edition | undefined,
  edition: Edition,
  paper: Size,
  track: (cards: readonly Card[]) => Iterable<Card>,
): Promise<Changes> {
  const earlier = new Map(old?.game.cards.map((card) => [card.id, card]));
  const [added, changed]: [Card[], ChangedCard[]] = [[], []];
  for (const card of track(edition.game.cards)) {
    const before = earlier.get(card.id);
    earlier.delete(card.id);
    const change = old && before && (await changeOf(old, before, edition, card));
    if (!change) added.push(card);
    else if (change.fields.length + change.sides.length > 0) changed.push(change);
  }
  const [then, now] = [old && (await bookFingerprints(old, paper)), await bookFingerprints(edition, paper)];
  return { added, removed: [...earlier.values()], changed, books: BOOKS.filter((name) => then?.[name] !== now[name]) };
}

async function changeOf(old: Edition, before: Card, edition: Edition, card: Card): Promise<ChangedCard> {
  const fields = fieldChanges(before.fields, card.fields);
  // A card with no copies is never drawn.
  if (before.count === 0 || card.count === 0) return { card, old: before, fields, sides: [] };
  const [then, now] = [await cardFingerprints(old, before), await cardFingerprints(edition, card)];
  const sides = SIDES.filter((side) => then[side] !== now[side]);
  const isUnexplained = sides.includes('face') && fields.every(({ field }) => field === 'count');
  const [oldWords, newWords] = isUnexplained ? [wordsIn(old.face(before)), wordsIn(edition.face(card))] : [];
  // A face with no words at all failed to draw, and that is already reported.
  const words = oldWords && newWords ? wordChanges(oldWords, newWords) : [];
  return { card, old: before, fields, sides, printed: words.some(({ kind }) => kind !== 'same') ? words : undefined };
}

/** Each change is outlined at this distance, and outlines that overlap are joined. */
const MARGIN_MM = 0.8;

const without = (marks: readonly KeyedMark[], others: readonly KeyedMark[]) => {
  const keys = new Set(others.map(({ key }) => key));
  return marks.filter(({ key }) => !keys.has(key));
};

/** Boxes around whatever differs between two drawings of a side, or the whole side if only the order differs. */
export async function changedAreas(host: Host, before: SceneNode, after: SceneNode, size: Size): Promise<Box[]> {
  const [old, fresh] = [await keyedMarksIn(host, wholeSide(before)), await keyedMarksIn(host, wholeSide(after))];
  const boxes = [...without(old, fresh), ...without(fresh, old)].flatMap(({ box }) => box() ?? []);
  const areas = joinOverlapping(boxes.flatMap((box) => intersection(grow(box, MARGIN_MM), boxOf(size)) ?? []));
  return areas.length > 0 ? areas : [boxOf(size)];
}
