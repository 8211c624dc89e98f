import { rgb } from '../core/colour.ts';
import type { Mm } from '../core/geometry.ts';
import type { SceneNode } from '../scene/nodes.ts';
import { PLAIN_STYLE } from '../text/model.ts';
import type { Typesetter } from '../text/typesetter.ts';

export interface Caption {
  readonly node: SceneNode;
  readonly width: Mm;
  readonly height: Mm;
}

const INK = rgb(60, 60, 60);
const LEAST_SHARE = 0.8;

/** One line of small print from 0, 0, shrunk a little if it must be. Undefined if it cannot be set in that width. */
export function setCaption(typesetter: Typesetter, text: string, size: Mm, maxWidth: Mm): Caption | undefined {
  const spans = [{ text: text.replaceAll('\n', ' '), style: PLAIN_STYLE, tag: undefined }];
  const frame = { size, align: 'left', lineHeight: 1.2, paragraphGap: 0, hyphenate: false, maxLines: 1 } as const;
  const layout = typesetter.layout(spans, { ...frame, width: maxWidth, minSize: size * LEAST_SHARE });
  if (layout.excess > 0 || layout.missing.length > 0) return undefined;
  const runs = layout.lines.flatMap(({ items }) => items.flatMap((item) => (item.kind === 'run' ? item.run : [])));
  return { node: { kind: 'text', runs, fill: INK }, width: layout.width, height: layout.height };
}
