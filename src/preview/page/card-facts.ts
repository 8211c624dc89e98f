import type { CardDetails, TypeSize } from '../protocol.ts';
import { make, words } from './dom.ts';

function fitOf({ size, full, least, fits }: TypeSize): HTMLElement | undefined {
  if (!fits) return make('span', 'fit error', 'does not fit');
  if (size < full) return make('span', 'fit is-shrunk', `shrunk from ${full}${least ? `, may go to ${least}` : ''}`);
  return undefined;
}

/** The boxes that hold a sentence or may shrink. The rest are labels and numbers, which are told of only by their least. */
function typeSizes(sizes: readonly TypeSize[]): HTMLElement {
  const telling = sizes.filter(
    ({ text, size, full, least, fits }) => !fits || size < full || text.length > (least ? 3 : 20),
  );
  const rows = (telling.length > 0 ? telling : sizes).map((each) =>
    make('li', '', words(each.text, 'sample'), make('strong', '', `${each.size} pt`), fitOf(each)),
  );
  const smallest = Math.min(...sizes.map(({ size }) => size));
  return make('ul', 'type-sizes', ...rows, make('li', 'quiet', `The smallest type on the front is ${smallest} pt.`));
}

/** A card's fitted type and its data. `suffix` names the language, where there are two. */
export function cardFacts(
  { fields, typeSizes: sizes }: CardDetails,
  suffix: string,
  besides?: CardDetails,
): HTMLElement[] {
  const own = fields.filter(
    ({ name, value }) => !besides?.fields.some((other) => other.name === name && other.value === value),
  );
  const rows = own.flatMap(({ name, value, isAssumed }) => [
    make('dt', '', words(name)),
    make('dd', '', words(value, 'value'), isAssumed && make('span', 'tag', 'assumed')),
  ]);
  return [
    ...(sizes.length > 0 ? [make('h3', '', `Type size${suffix}`), typeSizes(sizes)] : []),
    ...(rows.length > 0 ? [make('h3', '', `Data${suffix}`), make('dl', 'fields', ...rows)] : []),
  ];
}
