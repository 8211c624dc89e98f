import { remember } from '../../base/cache.ts';
import { type Box, IDENTITY } from '../../base/geometry.ts';
import { Content } from './content.ts';
import type { Dictionary } from './pdf-file.ts';
import type { Resource, Resources } from './resources.ts';

interface FormPlan {
  /** Around all that is drawn. */
  readonly bounds: Box;
  /** How many millimetres of paper one unit covers where the form is to be used. */
  readonly scale: number;
  /** Makes it a transparency group. */
  readonly group?: Dictionary;
  draw(content: Content): void;
}

/** A form is precise enough to be drawn this large, so that an icon's one form serves it at every usual size. */
const USUAL_SIZE_MM = 30;

/** Scales go up in powers of ten, as decimals do. */
function scaleOfForm({ bounds, scale }: FormPlan): number {
  const usual = USUAL_SIZE_MM / Math.max(bounds.width, bounds.height, 1e-6);
  return 10 ** Math.ceil(Math.log10(Math.max(scale, usual)) - 0.01);
}

/** Art that is stored once and drawn by name. */
export class Forms {
  private readonly drawn = new WeakMap<object, Map<string, Resource>>();

  constructor(private readonly resources: Resources) {}

  /** Draws the form only if `source` has not been drawn in this `variant` before. */
  of(source: object, variant: string, plan: FormPlan): Resource {
    const variants = remember(this.drawn, source, () => new Map<string, Resource>());
    return remember(variants, `${scaleOfForm(plan)} ${variant}`, () => this.make(plan));
  }

  /** Forms that come out the same are one object. */
  make(plan: FormPlan): Resource {
    const { bounds, group } = plan;
    const scale = scaleOfForm(plan);
    const content = new Content(IDENTITY, scale);
    plan.draw(content);
    // A box that hugs the art would cut off its smoothed edge on a screen.
    const slack = Math.max(1 / scale, 0.02 * Math.max(bounds.width, bounds.height));
    const box = [
      ...[bounds.x, bounds.y].map((start) => Math.floor(start - slack)),
      ...[bounds.x + bounds.width, bounds.y + bounds.height].map((end) => Math.ceil(end + slack)),
    ];
    return this.resources.shared('XObject', JSON.stringify([box, group]) + content.bytes().toString('latin1'), () => ({
      dictionary: { Subtype: 'Form', BBox: box, Group: group, Resources: content.resources() },
      stream: content.bytes(),
      transparent: content.transparent,
    }));
  }
}
