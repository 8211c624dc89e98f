import { suggestion } from './suggest.ts';

type Wording = [message: string, hint: string];

export const unknownCard = (id: string, ids: Iterable<string>): Wording => [
  `there is no card "${id}"`,
  suggestion(id, ids, "use a card's id"),
];

export const unknownFont = (family: string, families: Iterable<string>): Wording => [
  `there is no font family "${family}"`,
  suggestion(family, families, "put its files in the deck's fonts folder"),
];

export const unknownChart = (name: string, names: Iterable<string>): Wording => [
  `there is no chart "${name}"`,
  suggestion(name, names, `add templates/charts/${name}.svg.hbs`),
];
