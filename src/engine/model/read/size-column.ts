// What a column of card sizes says about the size that the cards print at.

import { groupBy, unique } from '../../base/collections.ts';
import { portrait } from '../../base/geometry.ts';
import { listed } from '../../base/messages.ts';
import { placeOf } from '../../base/values.ts';
import type { LooseCard } from '../game.ts';
import { CARD_SIZES, isSameSize, type NamedSize, namedSize, POKER } from '../sizes.ts';
import { isSpreadsheet } from './read-file.ts';
import type { Reading } from './reading.ts';

const SIZE_HEADINGS = ['size', 'card-size', 'format'];

/** Without its unit, `10x10` is more likely a creature's size than a card's. */
const sizeIn = (value: unknown) =>
  typeof value === 'string' && /[a-z]{2}\s*$/i.test(value) ? namedSize(value, CARD_SIZES) : undefined;

/**
 * Chooses the cards' size. A column of sizes decides it if they all agree, and gets a warning if they do not.
 * `component` is the name of one under `components:`, which may lie either way up.
 */
export function sizeNamedBy(
  cards: readonly LooseCard[],
  stated: NamedSize | undefined,
  { deck, problems, path }: Reading,
  component?: string,
): NamedSize {
  const printed = cards.filter(({ count }) => count > 0);
  const field = SIZE_HEADINGS.find((name) => {
    const given = printed.flatMap(({ fields }) => fields[name] ?? []);
    return given.length > 0 && given.every(sizeIn) && !deck.declared.includes(name) && !deck.isRead(name);
  });
  const usual = stated ?? POKER;
  if (field === undefined) return usual;
  const sizeOf = ({ fields }: LooseCard) => sizeIn(fields[field]) ?? usual;
  const sizes = printed.map(sizeOf);
  const [first = usual] = sizes;
  const isOne = sizes.every((size) => isSameSize(size, first));
  if (isOne && !stated && !deck.isDesigned) {
    const subject = component === undefined ? 'The cards' : `The cards of "${component}"`;
    problems.note(`${subject} are ${first.name} size, as their "${field}" says.`);
    return first;
  }
  const isUsual = (size: NamedSize) =>
    component === undefined ? isSameSize(size, usual) : isSameSize(portrait(size), portrait(usual));
  const odd = printed.filter((card) => !isUsual(sizeOf(card)));
  if (!odd[0]) return usual;
  const message = `the cards ask for ${listed(unique(sizes.map(({ name }) => name)), 'and')}, and all print at ${usual.name} size`;
  let hint = `write "size: ${first.name}" ${component === undefined ? 'in cards.yaml' : `under "${component}:"`}`;
  if (!isOne) hint = component === undefined ? linesFor(odd, field, path) : 'give each size a component and a "where:"';
  problems.report('mixed-sizes', placeOf(odd[0].fields, field), message, hint);
  return usual;
}

/** The setting that gives each of these cards' sizes a component. In braces, it can be pasted however it is wrapped. */
function linesFor(odd: readonly LooseCard[], field: string, path: string): string {
  const typed = unique(odd.map(({ fields }) => String(fields[field])));
  const parts = Array.from(
    groupBy(typed, (text) => sizeIn(text)?.name ?? ''),
    ([name, texts]) => {
      const test = texts.map((text) => `${field.replace('-', '_')} == ${JSON.stringify(text)}`).join(' || ');
      return `${name.replaceAll('.', '-')}: { size: ${name}, where: '${test}' }`;
    },
  );
  const file = isSpreadsheet(path) ? `a cards.yaml with the line "cards: ${path}", and build the folder` : path;
  return `to print each size by itself, add this line to ${file}: components: { ${parts.join(', ')} }`;
}
