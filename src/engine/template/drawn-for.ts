// Tells from a template's text which shape it is drawn for, without running it.
import { remember } from '../base/collections.ts';
import type { Size } from '../base/geometry.ts';
import { callsIn, nameOfExpression, type Template } from './handlebars/syntax.ts';
import { parseViewBox } from './svg/properties.ts';

/** How far a viewBox may be from the card's shape and still be meant for it, as 63 × 88 is for 63.5 × 88.9. */
const SHAPE_TOLERANCE = 0.01;

export const isSameShape = (one: Size, other: Size): boolean =>
  Math.abs(one.width / one.height / (other.width / other.height) - 1) < SHAPE_TOLERANCE;

type Partials = ReadonlyMap<string, Template | undefined>;

/** The opening tags that may be a template's root, which is in a partial if it has none itself. */
export function rootsOf(
  template: Template | undefined,
  partials: Partials,
  seen = new Set<Template>(),
): { file: string; tag: string }[] {
  if (!template || seen.has(template)) return [];
  seen.add(template);
  const own = template.source.text.match(/<svg\b[^<>]*>/g);
  if (own) return own.map((tag) => ({ file: template.source.file, tag }));
  const calls = [...callsIn(template.program)];
  return calls.flatMap((call) =>
    'name' in call ? rootsOf(partials.get(nameOfExpression(call.name)), partials, seen) : [],
  );
}

/** Undefined for a tag that takes the size of whatever it draws. */
function trimOf(tag: string): Size | undefined {
  const attribute = (name: string) => new RegExp(`\\s${name}\\s*=\\s*["']([^"']*)`).exec(tag)?.[1];
  const box = parseViewBox(
    attribute('viewBox') ?? `0 0 ${attribute('width')} ${attribute('height')}`.replaceAll('px', ''),
  );
  return box && { width: box.width + 2 * Math.min(0, box.x), height: box.height + 2 * Math.min(0, box.y) };
}

// A template outlives an edit to its partials, so what is known is kept with those.
const roots = new WeakMap<Partials, Map<Template, readonly (Size | undefined)[]>>();

export function isForAnotherShape(template: Template, size: Size, partials: Partials): boolean {
  const known = remember(roots, partials, () => new Map<Template, readonly (Size | undefined)[]>());
  const trims = remember(known, template, () => rootsOf(template, partials).map(({ tag }) => trimOf(tag)));
  return trims.length > 0 && trims.every((trim) => trim && !isSameShape(trim, size));
}
