// What the targets for cutting machines share.

import { splitIntoRuns, unique } from '../../../base/collections.ts';
import { Fault } from '../../../base/problems.ts';
import { placeOf } from '../../../base/values.ts';
import type { Run } from '../../../layout/sheets/runs.ts';
import type { Component } from '../../../model/game.ts';
import type { GameJob } from './target.ts';

/** A board that is too large is no reason to hold back the rest. It is an error only if there is nothing else. */
export function reportLeftOut(
  { edition, selection }: GameJob,
  runs: readonly Run[],
  room: (component: Component) => string,
) {
  const placed = new Set(runs.flatMap(({ cards }) => cards.map(({ card }) => card.component)));
  for (const component of unique(selection.cards.map(({ card }) => card.component))) {
    if (placed.has(component)) continue;
    const message = `"${component.name}" does not fit ${room(component)}`;
    const hint = 'use larger paper with --paper, or print it with "scrollwork build" and cut it by hand';
    if (placed.size === 0) throw new Fault('card-too-large', placeOf(component.settings, 'size'), message, hint);
    edition.problems.note(`${message}, so it is left out: ${hint}.`);
  }
}

/** The start of the names of a run's files. */
export const stemOf = ({ component, print }: Run): string => `${component.name}-${print.paper.name}`;

/** As in `sheet 3`, or `sheets 1 to 4, 7`. The numbers are in rising order. */
export function describeSheets(numbers: readonly number[]): string {
  const stretches = splitIntoRuns(numbers.entries(), ([at, number], [start, first]) => number - first === at - start);
  const ranges = stretches.map(({ 0: [, first], length }) =>
    length > 1 ? `${first} to ${first + length - 1}` : first,
  );
  return `${numbers.length > 1 ? 'sheets' : 'sheet'} ${ranges.join(', ')}`;
}
