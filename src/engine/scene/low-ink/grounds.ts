import { type Colour, mix, WHITE } from '../../base/colour.ts';
import { type Box, invert, type Matrix, transformPoint } from '../../base/geometry.ts';
import type { Point } from '../polygon.ts';
import type { Region } from './region.ts';
import { opaque } from './tones.ts';

/** What lies behind something, in the design and in its low-ink form. */
export interface Ground {
  readonly was: Colour;
  readonly now: Colour;
}

interface Patch extends Ground {
  /** In the scene's coordinates, and within any clip. */
  readonly box: Box;
  /** Without one, it fills its box. */
  readonly region?: Region;
  readonly toScene: Matrix;
}

const PAPER: Ground = { was: WHITE, now: WHITE };

/** How many patches are looked through, so that a drawing of countless shapes does not take for ever. */
const DEPTH = 2000;

/** The areas that have been painted so far. */
export class Grounds {
  private readonly patches: Patch[] = [];

  add(patch: Patch): void {
    this.patches.push(patch);
  }

  at([x, y]: Point): Ground {
    const veils: Ground[] = [];
    const last = this.patches.length - 1;
    for (let index = last; index >= Math.max(0, last - DEPTH); index--) {
      const patch = this.patches[index] as Patch;
      const { box, region } = patch;
      if (x < box.x || y < box.y || x > box.x + box.width || y > box.y + box.height) continue;
      if (region && !region.holds(transformPoint(invert(patch.toScene), x, y))) continue;
      veils.push(patch);
      if (patch.was.alpha === 1) break;
    }
    const over = (below: Colour, above: Colour) => mix(below, opaque(above), above.alpha);
    return veils.reduceRight(
      (below, { was, now }) => ({ was: over(below.was, was), now: over(below.now, now) }),
      PAPER,
    );
  }
}
