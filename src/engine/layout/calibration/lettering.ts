import type { Mm } from '../../base/geometry.ts';
import { moved, type SceneNode } from '../../scene/nodes.ts';
import type { TextFrame } from '../../text/model.ts';
import type { Typesetter } from '../../text/typesetter.ts';
import { setPlain } from '../plain-type.ts';

interface LabelStyle {
  readonly size: Mm;
  readonly bold?: boolean;
  /** The share of its width that lies left of its place. */
  readonly align?: number;
}

/** Spaced, so that the two hyphens of a flag do not run into one. */
const STYLE = { letterSpacing: 0.015, features: { kern: 0, liga: 0 } };

/** Sets the calibration sheet's own words, in which `**` starts and ends bold type. */
export class Lettering {
  constructor(private readonly typesetter: Typesetter) {}

  /** One line, with its middle at `y`. */
  label(text: string, x: Mm, y: Mm, { size, bold, align = 0 }: LabelStyle): SceneNode {
    const { node, width, height } = this.set(bold ? `**${text}**` : text, { size });
    return moved(node, x - align * width, y - height / 2);
  }

  set(text: string, frame: Pick<TextFrame, 'size' | 'minSize' | 'width' | 'height'>) {
    const words = text.split('**').map((part, index) => ({ ...STYLE, text: part, weight: index % 2 ? 700 : 400 }));
    return setPlain(this.typesetter, words, { ...frame, align: 'left', lineHeight: 1.25, paragraphGap: 0.6 });
  }
}
