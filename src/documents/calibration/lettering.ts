import { BLACK } from '../../core/colour.ts';
import type { Mm } from '../../core/geometry.ts';
import { moved, type SceneNode } from '../../scene/nodes.ts';
import { PLAIN_STYLE, type TextFrame } from '../../text/model.ts';
import type { Typesetter } from '../../text/typesetter.ts';

interface LabelStyle {
  readonly size: Mm;
  readonly bold?: boolean;
  /** The share of its width that lies left of its place. */
  readonly align?: number;
}

/** Spaced, so that the two hyphens of a flag do not run into one. */
const STYLE = { ...PLAIN_STYLE, letterSpacing: 0.015, features: { kern: 0, liga: 0 } };

/** Sets the calibration sheet's own words, in which `**` starts and ends bold type. */
export class Lettering {
  constructor(private readonly typesetter: Typesetter) {}

  /** One line, with its middle at `y`. */
  label(text: string, x: Mm, y: Mm, { size, bold, align = 0 }: LabelStyle): SceneNode {
    const { node, width, height } = this.set(bold ? `**${text}**` : text, { size });
    return moved(node, x - align * width, y - height / 2);
  }

  set(text: string, frame: Pick<TextFrame, 'size' | 'minSize' | 'width' | 'height'>) {
    const spans = text
      .split('**')
      .map((part, index) => ({ text: part, style: { ...STYLE, weight: index % 2 ? 700 : 400 }, tag: undefined }))
      .filter((span) => span.text !== '');
    const style = { align: 'left', lineHeight: 1.25, paragraphGap: 0.6, hyphenate: false } as const;
    const { lines, width, height } = this.typesetter.layout(spans, { ...frame, ...style });
    const runs = lines.flatMap(({ items }) => items.flatMap((item) => (item.kind === 'run' ? item.run : [])));
    const node: SceneNode = { kind: 'text', runs, fill: BLACK };
    return { node, width, height };
  }
}
