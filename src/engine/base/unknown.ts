import type { Complaint } from './problems.ts';
import { suggestion } from './suggest.ts';

export const unknownCard = (id: string, ids: Iterable<string>): Complaint => [
  `there is no card "${id}"`,
  suggestion(id, ids, "use a card's id"),
];

export const unknownFont = (family: string, families: Iterable<string>): Complaint => [
  `there is no font family "${family}"`,
  suggestion(family, families, "put its files in the deck's fonts folder"),
];

export const unknownChart = (name: string, names: Iterable<string>): Complaint => [
  `there is no chart "${name}"`,
  suggestion(name, names, `add templates/charts/${name}.svg.hbs`),
];
