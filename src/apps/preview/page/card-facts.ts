import type { CardDetails, TypeSize } from '../protocol.ts';
import { languageName, make, words } from './dom.ts';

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

/** Without the values that `known` has too. */
function data({ fields }: CardDetails, known?: CardDetails): HTMLElement | undefined {
  const rows = fields
    .filter(({ name, value }) => !known?.fields.some((other) => other.name === name && other.value === value))
    .flatMap(({ name, value, isAssumed }) => [
      make('dt', '', words(name)),
      make('dd', '', words(value, 'value'), isAssumed && make('span', 'tag', 'assumed')),
    ]);
  return rows.length > 0 ? make('dl', 'fields', ...rows) : undefined;
}

/** A card's fitted type and its data, in one language or two. */
export function cardFacts(all: readonly { language: string; details: CardDetails }[]): HTMLElement[] {
  const sections = (title: string, contentOf: (details: CardDetails, index: number) => HTMLElement | undefined) =>
    all.flatMap(({ language, details }, index) => {
      const content = contentOf(details, index);
      return content ? [make('h3', '', all.length > 1 ? `${title} · ${languageName(language)}` : title), content] : [];
    });
  return [
    ...sections('Type size', (details) => (details.typeSizes.length > 0 ? typeSizes(details.typeSizes) : undefined)),
    ...sections('Data', (details, index) => data(details, index > 0 ? all[0]?.details : undefined)),
  ];
}
