import type { Size } from '../../base/geometry.ts';
import { asTyped, listed } from '../../base/messages.ts';
import { placeOf, placeOfKey, valueAt } from '../../base/values.ts';
import { readApprovals, type Signed, type SignedCard, type SignOff } from '../../model/approvals.ts';
import { BOOKS, type BookName, type Card, printedCards, SIDES } from '../../model/game.ts';
import type { Edition } from '../../template/edition.ts';
import { bookFingerprints, cardFingerprints } from './fingerprint.ts';

// Holds an edition, as it now looks, to what was signed off.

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
