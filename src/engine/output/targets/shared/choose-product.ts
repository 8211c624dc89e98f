// Finds the product that a vendor makes of a component, or says what it makes instead.

import { unique } from '../../../base/collections.ts';
import { describeSize, type Mm, portrait, rounded } from '../../../base/geometry.ts';
import { listed, suggestion } from '../../../base/messages.ts';
import { Fault } from '../../../base/problems.ts';
import { placeOf, placeOfKey } from '../../../base/values.ts';
import type { Component, Game } from '../../../model/game.ts';
import { HEXAGON_RATIO } from '../../../model/outline.ts';
import { kindOf, type PieceKind } from '../../../model/piece-kind.ts';
import { CARD_SIZES, isSameSize } from '../../../model/sizes.ts';
import type { Product, Vendor } from './products.ts';

/** Lets a size in inches be rounded to millimetres, and still tells poker from euro-poker. */
const NEAR_MM = 0.6;

/** What stands in for each kind, the most alike first. */
const ALIKE: Readonly<Record<PieceKind, readonly PieceKind[]>> = {
  card: ['card', 'mat', 'tile', 'board'],
  tile: ['tile', 'board', 'card', 'mat'],
  mat: ['mat', 'board', 'card', 'tile'],
  board: ['board', 'mat', 'tile', 'card'],
};

/** How far a product's size is from a component's, either way up. */
function distance({ size, shape }: Product, component: Component): Mm {
  const [made, wanted] = [portrait(size), portrait(component.size)];
  const [across, along] = [Math.abs(made.width - wanted.width), Math.abs(made.height - wanted.height)];
  // A vendor's hexagon is not quite regular, so it may be measured across its flats or across its points.
  return shape === 'hexagon' ? Math.min(across, along / HEXAGON_RATIO) : Math.max(across, along);
}

/** What to write after `size:` to get a product. */
export function sizeToType({ cut, size, shape }: Product): string {
  if (shape !== 'rectangle') return cut.replace(/^.*x/, '');
  return Object.keys(CARD_SIZES).find((name) => isSameSize(CARD_SIZES[name], size)) ?? cut;
}

/** Those of the products that have a component's shape and are nearest to its size, the best first. */
function suiting(products: readonly Product[], component: Component): Product[] {
  const kinds = ALIKE[kindOf(component)];
  const nearest = products
    .filter(({ shape }) => shape === component.shape.kind)
    .map((product) => ({ product, off: rounded(distance(product, component)), rank: kinds.indexOf(product.kind) }))
    .sort((one, other) => one.off - other.off || one.rank - other.rank);
  const least = Math.min(nearest[0]?.off ?? 0, NEAR_MM);
  return nearest.filter(({ off }) => off <= least).map(({ product }) => product);
}

/** The product to order, and then any others of its size. Throws a `Fault` if there is none. */
export function productsFor(vendor: Vendor, component: Component, game: Game): [Product, ...Product[]] {
  const named = namedProduct(vendor, component);
  const [best, ...others] = suiting(named ? [named] : vendor.products, component);
  if (best) return [best, ...others];
  throw named ? wrongProduct(vendor, component, named) : notMade(vendor, component, game);
}

const simplified = (name: string) => name.toLowerCase().replace(/[\s_-]+/g, '');

function namedProduct({ key, who, products }: Vendor, { settings }: Component): Product | undefined {
  const typed = settings.product?.[key];
  if (typed === undefined) return undefined;
  const product = products.find(({ name }) => simplified(name) === simplified(typed));
  if (product) return product;
  const names = products.map(({ name }) => name);
  const hint = suggestion(typed, names, 'take this out to have one chosen by size, or see the list in docs/vendors.md');
  throw new Fault('bad-component', placeOf(settings.product ?? {}, key), `${who} has no product "${typed}"`, hint);
}

const settingsFor = (product: Product, { shape }: Component) =>
  `${product.shape === shape.kind ? '' : `"shape: ${product.shape}" and `}"size: ${sizeToType(product)}"`;

function describe({ size, shape, isNamed }: Component): string {
  const width = rounded(portrait(size).width);
  if (shape.kind === 'circle') return `circles of ${width} mm`;
  if (shape.kind === 'hexagon') return `hexagons of ${width} mm across the flats`;
  if (shape.kind === 'outline') return 'pieces with an outline of their own';
  return `${isNamed ? 'pieces' : 'cards'} of ${describeSize(size)}`;
}

const wrongProduct = ({ key }: Vendor, component: Component, product: Product) =>
  new Fault(
    'unsupported-size',
    placeOf(component.settings.product ?? {}, key),
    `"${product.name}" is not for ${describe(component)}`,
    `write ${settingsFor(product, component)}, or take this out to have a product chosen by size`,
  );

const MOST_OFFERED = 3;

function notMade({ who, products }: Vendor, component: Component, game: Game): Fault {
  const isDrawn = component.shape.kind === 'outline';
  const kinds = ALIKE[kindOf(component)];
  const wanted = portrait(component.size);
  const away = ({ size }: Product) =>
    Math.hypot(portrait(size).width - wanted.width, portrait(size).height - wanted.height);
  const nearest = products
    .filter(({ shape }) => shape === (isDrawn ? 'rectangle' : component.shape.kind))
    .sort((one, other) => away(one) - away(other) || kinds.indexOf(one.kind) - kinds.indexOf(other.kind));
  const [first, ...rest] = unique(nearest.map(sizeToType))
    .slice(0, MOST_OFFERED)
    .flatMap((typed) => nearest.find((product) => sizeToType(product) === typed) ?? []);
  const offer = (product: Product) =>
    `${settingsFor(product, component)} (${product.name}, ${describeSize(product.size)})`;
  const made = game.components.filter((each) => suiting(products, each).length > 0).map(({ name }) => name);
  const flag = made.some((name) => name.includes(' ')) ? `"${made}"` : made.join(',');
  const hint = [
    first && `the nearest is ${offer(first)}`,
    rest.length > 0 &&
      `then come ${listed(
        rest.map((product) => `${sizeToType(product)} (${product.name})`),
        'and',
      )}`,
    made.length > 0 && `to leave "${component.name}" out, add --component ${flag}`,
  ];
  const key = isDrawn ? 'shape' : 'size';
  const place = key in component.settings ? placeOf(component.settings, key) : placeOfComponent(component, game);
  return new Fault(
    'unsupported-size',
    place,
    `${who} does not make ${describe(component)}`,
    hint.filter(Boolean).join('; '),
  );
}

/** The top-level cards have no line of their own but that of their size. */
export const placeOfComponent = ({ name, isNamed }: Component, { settings }: Game) =>
  isNamed ? placeOfKey(settings.components ?? {}, name) : placeOf(settings, 'size');
