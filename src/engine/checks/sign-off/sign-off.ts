import type { Size } from '../../base/geometry.ts';
import { asTyped, listed } from '../../base/messages.ts';
import { placeOf, placeOfKey, valueAt } from '../../base/values.ts';
import { readApprovals, type Signed, type SignedCard, type SignOff } from '../../model/approvals.ts';
import { cutChanges, describePieceChange, hasComponents } from '../../model/cut.ts';
import { BOOKS, type BookName, CARDS, type Card, type Game, printedCards, SIDES } from '../../model/game.ts';
import type { Edition } from '../../template/edition.ts';
import { bookFingerprints, cardFingerprints, cutOf } from './fingerprint.ts';

// Holds an edition, as it now looks, to what was signed off.

export async function signedCardOf(edition: Edition, card: Card): Promise<SignedCard> {
  const { component, count } = card;
  const piece = hasComponents(edition.game) && { component: component.name, ...cutOf(edition.host, component) };
  return { ...(await cardFingerprints(edition, card)), count, ...piece };
}

export const componentOfSigned = ({ component = CARDS }: SignedCard): string => component;

/** What differs from a card as it was signed off, in words. A component that is gone is taken to have been renamed. */
export function changesSince(then: SignedCard, now: SignedCard, { components }: Game): string[] {
  const [from, to] = [componentOfSigned(then), componentOfSigned(now)];
  const hasMoved = from !== to && components.some(({ name }) => name === from);
  const recut = then.size && now.size && then.face !== now.face ? cutChanges(then, now) : [];
  const parts = [...(recut.length > 0 ? [] : SIDES), 'count' as const].filter((part) => then[part] !== now[part]);
  const ofPiece = [...(hasMoved ? [{ setting: 'component', old: from, new: to } as const] : []), ...recut];
  const own = parts.map((part) => `its ${part}`);
  return [
    ...ofPiece.map((change) => `its ${describePieceChange(change)}`),
    ...(own.length > 0 ? [`${listed(own, 'and')} changed`] : []),
  ];
}

export async function signOffOf(edition: Edition, card: Card, signed?: Signed): Promise<SignOff> {
  const then = valueAt(signed?.cards, card.id) as SignedCard | undefined;
  if (!then) return { state: 'open' };
  const changes = changesSince(then, await signedCardOf(edition, card), edition.game);
  const { by } = then;
  return changes.length > 0 ? { state: 'reopened', changes: listed(changes, 'and'), by } : { state: 'approved', by };
}

/** The cards that were signed off, in these components or in any, and no longer print. */
export function droppedIds({ game }: Edition, signed?: Signed, components?: readonly string[]): string[] {
  const printed = new Set(printedCards(game.cards).map(({ id }) => id));
  return Object.entries(signed?.cards ?? {})
    .filter(([id, then]) => !printed.has(id) && (components?.includes(componentOfSigned(then)) ?? true))
    .map(([id]) => id);
}

/** The state of each book that the deck has, or had when it was signed off. */
export async function bookSignOffs(edition: Edition, paper: Size, signed?: Signed): Promise<Map<BookName, SignOff>> {
  const fingerprints = await bookFingerprints(edition, paper);
  const stateOf = (name: BookName): SignOff['state'] =>
    !signed?.[name] ? 'open' : signed[name] === fingerprints[name] ? 'approved' : 'reopened';
  return new Map(
    BOOKS.filter((name) => fingerprints[name] ?? signed?.[name]).map((name) => [
      name,
      { state: stateOf(name), by: signed?.[`${name}-by`] },
    ]),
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
      ? `${changes} after it was signed off in ${language}`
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
