import { remember } from '../../base/collections.ts';
import { boxOf, grow } from '../../base/geometry.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import type { Page } from '../../scene/page.ts';
import { flatten, platePainter } from './flatten.ts';
import type { PressSettings } from './profile.ts';
import { separator, shadowsIn } from './separate.ts';

/** Gives a function that makes a page ready for a press: in inks, without links, and flat if the standard asks. */
export function prepress({ standard, profile, inkLimit }: PressSettings): (page: Page) => Promise<Page> {
  const separate = separator(profile);
  const paint = platePainter(profile, inkLimit);
  // Every copy of a card, and every card with one back, is the same node.
  const known = new WeakMap<object, Promise<readonly SceneNode[]>>();
  return async ({ width, height, bleed = 0, nodes }) => {
    const prepare = async () => {
      const page = grow(boxOf({ width, height }), bleed);
      const shadows = shadowsIn(nodes, page);
      const inked = (shadows.size > 0 ? separator(profile, shadows) : separate)(nodes);
      return standard === 'PDF/X-4' ? inked : flatten(profile.host, inked, page, paint);
    };
    return { width, height, bleed, nodes: await remember(known, (nodes.length === 1 && nodes[0]) || nodes, prepare) };
  };
}
