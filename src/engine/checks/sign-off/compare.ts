import { type Box, boxOf, grow, intersection, joinOverlapping, type Size } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import {
  type ChangedCard,
  type Changes,
  type ComponentChange,
  fieldChanges,
  wordChanges,
} from '../../model/changes.ts';
import { cutChanges } from '../../model/cut.ts';
import { BOOKS, type Card, type Game, SIDES, type Side } from '../../model/game.ts';
import { wordsIn } from '../../scene/glyphs.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { wholeSide } from '../../scene/walk.ts';
import type { Edition } from '../../template/edition.ts';
import { bookFingerprints, cutOf, type KeyedMark, keyedMarksIn } from './fingerprint.ts';
import { isSameSide } from './same-side.ts';

// Compares an edition, as it now looks, with an earlier one.

/** Finds what changed between two editions. Without an old one, every card is new. `track` can show progress. */
export async function compare(
  old: Edition | undefined,
  edition: Edition,
  paper: Size,
  track: (cards: readonly Card[]) => Iterable<Card>,
): Promise<Changes> {
  const earlier = new Map(old?.game.cards.map((card) => [card.id, card]));
  const components = old ? componentChanges(old.game, edition.game) : [];
  const [added, changed]: [Card[], ChangedCard[]] = [[], []];
  for (const card of track(edition.game.cards)) {
    const before = earlier.get(card.id);
    earlier.delete(card.id);
    const change = old && before && (await changeOf(old, before, edition, card, components));
    if (!change) added.push(card);
    else if (change.fields.length + change.sides.length + change.piece.length > 0) changed.push(change);
  }
  const [then, now] = [old && (await bookFingerprints(old, paper)), await bookFingerprints(edition, paper)];
  const books = BOOKS.filter((name) => then?.[name] !== now[name]);
  return { added, removed: [...earlier.values()], changed, books, components };
}

/** A component was renamed if it is gone, and what is left of it makes up one that is new. */
function componentChanges(old: Game, game: Game): ComponentChange[] {
  const lacking = (one: Game, other: Game) =>
    one.components.map(({ name }) => name).filter((name) => other.components.every((each) => each.name !== name));
  const was = new Map(old.cards.map(({ id, component }) => [id, component.name]));
  const kept = game.cards.flatMap(({ id, component }) =>
    was.has(id) ? { from: was.get(id), to: component.name } : [],
  );
  const gone = lacking(old, game);
  const fresh = lacking(game, old).map((name): ComponentChange => {
    const { from = '' } = kept.find(({ to }) => to === name) ?? {};
    const isRenamed = gone.includes(from) && kept.every((each) => (each.from === from) === (each.to === name));
    return isRenamed ? { name, change: 'renamed', old: from } : { name, change: 'added' };
  });
  const removed = gone.filter((name) => fresh.every((each) => each.old !== name));
  return [...fresh, ...removed.map((name) => ({ name, change: 'removed' }) as const)];
}

export async function changeOf(
  old: Edition,
  before: Card,
  edition: Edition,
  card: Card,
  components = componentChanges(old.game, edition.game),
): Promise<ChangedCard> {
  const fields = fieldChanges(before.fields, card.fields);
  const [from, to] = [before.component, card.component];
  const hasMoved = from.name !== to.name && components.every((each) => each.old !== from.name);
  const recut = cutChanges(cutOf(old.host, from), cutOf(edition.host, to));
  const move = hasMoved ? [{ setting: 'component', old: from.name, new: to.name } as const] : [];
  // A card with no copies is never drawn.
  if (before.count === 0 || card.count === 0) return { card, old: before, fields, sides: [], piece: move };
  const copies = new Map<Side, number>();
  for (const side of SIDES) {
    const isNumbered = old.differsByCopy(before, side) || edition.differsByCopy(card, side);
    // The copies that only one version has are told by the count.
    for (let copy = 1; copy <= (isNumbered ? Math.min(before.count, card.count) : 1) && !copies.has(side); copy++)
      if (!(await isSameSide([old, before], [edition, card], side, copy))) copies.set(side, copy);
  }
  const sides = [...copies.keys()];
  const [copy] = copies.values();
  const isUnexplained = sides.includes('face') && recut.length === 0 && fields.every(({ field }) => field === 'count');
  const [oldWords, newWords] = isUnexplained
    ? [wordsIn(old.face(before, copy)), wordsIn(edition.face(card, copy))]
    : [];
  // A face with no words at all failed to draw, and that is already reported.
  const words = oldWords && newWords && oldWords !== newWords ? wordChanges(oldWords, newWords) : [];
  const printed = words.some(({ kind }) => kind !== 'same') ? words : undefined;
  return { card, old: before, fields, sides, copy, piece: [...move, ...recut], printed };
}

/** Each change is outlined at this distance, and outlines that overlap are joined. */
const MARGIN_MM = 0.8;

const without = (marks: readonly KeyedMark[], others: readonly KeyedMark[]) => {
  const keys = new Set(others.map(({ key }) => key()));
  return marks.filter(({ key }) => !keys.has(key()));
};

/** Boxes around whatever differs between two drawings of a side, or the whole side if only the order differs. */
export async function changedAreas(host: Host, before: SceneNode, after: SceneNode, size: Size): Promise<Box[]> {
  const [old, fresh] = [await keyedMarksIn(host, wholeSide(before)), await keyedMarksIn(host, wholeSide(after))];
  const boxes = [...without(old, fresh), ...without(fresh, old)].flatMap(({ box }) => box() ?? []);
  const areas = joinOverlapping(boxes.flatMap((box) => intersection(grow(box, MARGIN_MM), boxOf(size)) ?? []));
  return areas.length > 0 ? areas : [boxOf(size)];
}
