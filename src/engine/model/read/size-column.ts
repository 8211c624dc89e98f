import { listed } from '../../base/messages.ts';
import type { Problems } from '../../base/problems.ts';
import { placeOf } from '../../base/values.ts';
import type { LooseCard } from '../game.ts';
import { CARD_SIZES, isSameSize, type NamedSize, namedSize, POKER } from '../sizes.ts';
import type { DeckFacts } from './deck-facts.ts';

const HEADINGS = ['size', 'card-size', 'format'];

/** Without its unit, `10x10` is more likely a creature's size than a card's. */
function sizeIn(value: unknown): NamedSize | undefined {
  return typeof value === 'string' && /[a-z]{2}\s*$/i.test(value) ? namedSize(value, CARD_SIZES) : undefined;
}

/** Chooses the cards' size. A column of sizes decides it if they all agree, and gets a warning if they do not. */
export function sizeNamedBy(
  cards: readonly LooseCard[],
  stated: NamedSize | undefined,
  model: DeckFacts,
  problems: Problems,
) {
  const printed = cards.filter(({ count }) => count > 0);
  const field = HEADINGS.find((name) => {
    const given = printed.flatMap(({ fields }) => fields[name] ?? []);
    return given.length > 0 && given.every(sizeIn) && !model.declared.includes(name) && !model.isRead(name);
  });
  const usual = stated ?? POKER;
  if (field === undefined) return usual;
  const sizes = printed.map(({ fields }) => sizeIn(fields[field]) ?? usual);
  const [first = usual] = sizes;
  const isOne = sizes.every((size) => isSameSize(size, first));
  if (isOne && !stated && !model.isDesigned) {
    problems.note(`The cards are ${first.name} size, as their "${field}" says.`);
    return first;
  }
  const odd = printed.find((_, index) => !isSameSize(sizes[index], usual));
  if (odd) {
    const names = listed([...new Set(sizes.map(({ name }) => name))], 'and');
    const hint = isOne
      ? `write "size: ${first.name}" in cards.yaml`
      : 'a build has one size: move the cards of each size to a file or a sheet of their own, with this column, and build each with its own --out folder';
    problems.report(
      'mixed-sizes',
      placeOf(odd.fields, field),
      `the cards ask for ${names}, and all print at ${usual.name} size`,
      hint,
    );
  }
  return usual;
}
