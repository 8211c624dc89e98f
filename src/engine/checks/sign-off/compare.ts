import { type Box, boxOf, grow, intersection, joinOverlapping, type Size } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import { asTyped, listed } from '../../base/messages.ts';
import { placeOf, placeOfKey, valueAt } from '../../base/values.ts';
import { readApprovals, type Signed, type SignedCard, type SignOff } from '../../model/approvals.ts';
import { type ChangedCard, type Changes, fieldChanges, wordChanges } from '../../model/changes.ts';
import { BOOKS, type BookName, type Card, printedCards, SIDES } from '../../model/game.ts';
import { wordsIn } from '../../scene/glyphs.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { wholeSide } from '../../scene/walk.ts';
import type { Edition } from '../../template/edition.ts';
import { bookFingerprints, cardFingerprints, type KeyedMark, keyedMarksIn } from './fingerprint.ts';

// Compares an edition, as it now looks, with an earlier one or with what was signed off.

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
  const [was, is] = isUnexplained ? [wordsIn(old.face(before)), wordsIn(edition.face(card))] : [];
  // A face with no words at all failed to draw, and that is already reported.
  const words = was && is ? wordChanges(was, is) : [];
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

export const signedCardOf = async (edition: Edition, card: Card): Promise<SignedCard> => ({
  ...(await cardFingerprints(edition, card)),
  count: card.count,
});

export const changedParts = (then: SignedCard | undefined, now: SignedCard): string[] =>
  ([...SIDES, 'count'] as const).filter((part) => then?.[part] !== now[part]);

export async function signOffOf(edition: Edition, card: Card, signed?: Signed): Promise<SignOff> {
  const then = valueAt(signed?.cards, card.id) as SignedCard | undefined;
  if (!then) return { state: 'open' };
  const changed = changedParts(then, await signedCardOf(edition, card)).map((part) => `its ${part}`);
  return changed.length > 0 ? { state: 'reopened', changes: listed(changed, 'and') } : { state: 'approved' };
}

/** The cards that were signed off and no longer print. */
export function droppedIds({ game }: Edition, signed?: Signed): string[] {
  const printed = new Set(printedCards(game.cards).map(({ id }) => id));
  return Object.keys(signed?.cards ?? {}).filter((id) => !printed.has(id));
}

/** The state of each book that the deck has, or had when it was signed off. */
export async function bookSignOffs(edition: Edition, paper: Size, signed?: Signed): Promise<Map<BookName, SignOff>> {
  const fingerprints = await bookFingerprints(edition, paper);
  const stateOf = (name: BookName): SignOff['state'] =>
    !signed?.[name] ? 'open' : signed[name] === fingerprints[name] ? 'approved' : 'reopened';
  return new Map(
    BOOKS.filter((name) => fingerprints[name] ?? signed?.[name]).map((name) => [name, { state: stateOf(name) }]),
  );
}

/** Reports each card and book that is not signed off as it now looks. */
export async function checkApproved(edition: Edition, paper: Size, typedDeck?: string): Promise<void> {
  const { game, problems, project, name: language } = edition;
  const approvals = readApprovals(project, problems.report);
  if (!approvals) return;
  const signed = approvals[language] ?? {};
  const command = ['scrollwork approve', typedDeck && asTyped(typedDeck), project.translation && `--lang ${language}`]
    .filter(Boolean)
    .join(' ');
  const approve = (what: string) => `if that is right, run: ${command}${signed.cards ? ` --only ${what}` : ''}`;

  // Each message names the language, because equal messages from two languages would be merged into one.
  for (const card of printedCards(game.cards)) {
    const { state, changes } = await signOffOf(edition, card, signed);
    const message = changes
      ? `${changes} changed after it was signed off in ${language}`
      : `this card is not signed off in ${language}`;
    if (state !== 'approved')
      problems.about(card)('not-approved', placeOf(card.fields, 'name'), message, approve(card.id));
  }
  for (const id of droppedIds(edition, signed)) {
    const message = `this card was signed off in ${language}, and no longer prints`;
    problems.about({ id, name: id })('not-approved', placeOfKey(signed.cards ?? {}, id), message, approve(id));
  }
  for (const [name, { state }] of await bookSignOffs(edition, paper, signed)) {
    const message =
      state === 'open'
        ? `the ${name} ${name === 'charts' ? 'are' : 'is'} not signed off in ${language}`
        : `the ${name} changed after sign-off in ${language}`;
    const place = signed[name] ? placeOfKey(signed, name) : placeOf(game.settings);
    if (state !== 'approved') problems.report('not-approved', place, message, approve(name));
  }
}
