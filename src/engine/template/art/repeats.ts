import { remember } from '../../base/cache.ts';
import { LIMITS } from '../../base/limits.ts';
import { Fault } from '../../base/problems.ts';
import type { Group, SceneNode } from '../../scene/nodes.ts';
import { tooManyElements } from '../svg/document.ts';
import { isElement, type XmlElement } from '../svg/xml.ts';

/** Counts what each `<use>` repeats without repeating it, even inside what only another renderer would draw. */
export function limitUses(root: XmlElement): void {
  const byId = new Map<string, XmlElement>();
  const index = (element: XmlElement) => {
    if (element.attributes.id) remember(byId, `#${element.attributes.id}`, () => element);
    for (const child of element.children) if (isElement(child)) index(child);
  };
  index(root);
  const counts = new Map<XmlElement, number>();
  const count = (element: XmlElement, depth: number): number =>
    remember(counts, element, () => {
      if (depth > 4 * LIMITS.depth)
        throw new Fault(
          'over-limit',
          element.place(),
          'a <use> includes itself here',
          'refer to an element outside it',
        );
      const { href = element.attributes['xlink:href'] ?? '' } = element.attributes;
      const used = element.name === 'use' ? byId.get(href.trim()) : undefined;
      const parts = used ? [used] : element.children.filter(isElement);
      const total = parts.reduce((sum, part) => sum + count(part, depth + 1), 1);
      if (total > LIMITS.elements) throw tooManyElements(element);
      return total;
    });
  count(root, 0);
}

const sizes = new WeakMap<Group, number>();

const sizeOf = (nodes: readonly SceneNode[]): number =>
  nodes.reduce(
    (sum, node) => sum + (node.kind === 'group' ? remember(sizes, node, () => sizeOf(node.children)) : 1),
    0,
  );

/** Drawings that link to one another multiply just as `<use>` does. */
export function limitLinks(nodes: readonly SceneNode[], root: XmlElement): void {
  if (sizeOf(nodes) > LIMITS.elements) throw tooManyElements(root);
}
