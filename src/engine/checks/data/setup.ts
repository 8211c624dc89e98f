import { counted, suggestion } from '../../base/messages.ts';
import { describePlace, type Problems, type Report } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import { type Card, printedCards } from '../../model/game.ts';
import { checkUnique } from '../../model/rules/rules.ts';
import type { Bracket, Setup } from '../../model/rules/schema.ts';
import { baseLeft, describeBracket } from '../../model/rules/setup.ts';
import type { Project } from '../../template/project.ts';
import { checkCardId } from './cards.ts';
import { idsWithBadCount } from './totals.ts';

/** Checks the `setup:` of the rules model, which says how the deck changes with the number of players. */
export function checkSetup({ game: { cards }, rules }: Project, problems: Problems): void {
  const setup = rules?.file.setup;
  if (!setup) return;
  checkBrackets(setup.brackets ?? [], problems.report);
  checkRemovals(cards, setup, problems);
  checkReprints(cards, setup, problems.report);
}

function checkBrackets(brackets: readonly Bracket[], report: Report): void {
  const backwards = brackets.filter(({ from, to = Infinity }) => to < from);
  for (const bracket of backwards) {
    const message = `this bracket ends at ${bracket.to}, before it starts`;
    report('bad-rule', placeOf(bracket, 'to'), message, `end it at ${bracket.from} or more`);
  }
  // Gaps and overlaps cannot be judged until every bracket has a proper end.
  if (backwards.length > 0) return;
  let before: Bracket | undefined;
  for (const bracket of brackets.toSorted((a, b) => a.from - b.from)) {
    const { from, to = Infinity } = bracket;
    const reached = before ? (before.to ?? Infinity) : from - 1;
    if (before && from <= reached) {
      const message = `${describeBracket(before)} and ${describeBracket(bracket)} both cover ${counted(from, 'player')}`;
      const hint = `end the earlier bracket at ${from - 1}${before.to === undefined ? '' : `, or start this one at ${reached + 1}`}`;
      report('bracket-overlap', placeOf(bracket, 'from'), message, hint);
    } else if (from > reached + 1) {
      const message = `no bracket covers ${describeBracket({ from: reached + 1, to: from - 1 })} players`;
      const hint = `start this one at ${reached + 1}, or end the earlier one at ${from - 1}`;
      report('bracket-gap', placeOf(bracket, 'from'), message, hint);
    }
    if (to > reached) before = bracket;
  }
}

function checkRemovals(cards: readonly Card[], { cards: ids = [], brackets = [] }: Setup, problems: Problems): void {
  const known = new Set(cards.map(({ id }) => id));
  for (const index of ids.keys()) checkCardId(known, ids, index, problems.report);
  checkUnique(ids, 'setup', problems.report);
  const uncounted = idsWithBadCount(problems);
  const thinned = cards.filter(({ id }) => ids.includes(id) && !uncounted.has(id));
  const reported = new Set<Card>();
  for (const bracket of brackets.toSorted((a, b) => b.remove - a.remove)) {
    const short = thinned.filter(({ count }) => count < bracket.remove);
    const removal = `setup removes ${counted(bracket.remove, 'copy', 'copies')} for ${describeBracket(bracket)} players`;
    // When most cards fall short, the bracket is the likelier mistake.
    if (short.length > 1 && short.length > thinned.length / 2) {
      const fewest = Math.min(...short.map(({ count }) => count));
      const message = `${removal}, but ${counted(short.length, 'card')} have fewer`;
      const hint = `remove at most ${fewest}, or raise their counts`;
      problems.report('setup-removes-too-many', placeOf(bracket, 'remove'), message, hint);
      continue;
    }
    for (const card of short.filter((each) => !reported.has(each))) {
      reported.add(card);
      const hint = `raise the count to ${bracket.remove}, or remove fewer at ${describePlace(placeOf(bracket, 'remove'))}`;
      const message = `${removal}, but the card has ${card.count}`;
      problems.about(card)('setup-removes-too-many', placeOf(card.fields, 'count'), message, hint);
    }
  }
}

function checkReprints(cards: readonly Card[], setup: Setup, report: Report): void {
  const printed = printedCards(cards).map(({ id }) => id);
  const seen = new Set<string>();
  for (const replaced of setup.base?.replaced ?? []) {
    if (seen.has(replaced.card))
      report('duplicate-value', placeOf(replaced, 'card'), `"${replaced.card}" is replaced twice`, 'take one out');
    seen.add(replaced.card);
    if (printed.includes(replaced.card)) continue;
    const hint = suggestion(replaced.card, printed, 'add the card with a count of 1 or more, or take this line out');
    const message = `the base game's "${replaced.card}" is replaced, but this deck does not print it`;
    report('missing-reprint', placeOf(replaced, 'card'), message, hint);
  }
  if (setup.base && baseLeft(setup) < 0) {
    const message = 'more cards are replaced than the base deck has';
    report('bad-rule', placeOf(setup.base, 'cards'), message, 'raise this number');
  }
}
