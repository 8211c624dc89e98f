import { type Matrix, type Mm, multiply, rotation, type Size, translation } from '../../base/geometry.ts';
import type { PrintSettings } from '../../model/print-settings.ts';
import { LEGEND } from './legend.ts';
import type { Net } from './net.ts';

/** Where a net and its legend go on a page. */
export interface Layout {
  readonly page: Size;
  readonly net: Net;
  readonly netPlace: Matrix;
  readonly legendPlace: Matrix;
  readonly legendLength: Mm;
}

/** Tries the paper both ways up, with the legend below the net and beside it. */
export function layOut(net: Net, { paper, margin }: PrintSettings): Layout | undefined {
  const { bounds } = net;
  for (const isBeside of [false, true]) {
    for (const page of [
      { width: paper.width, height: paper.height },
      { width: paper.height, height: paper.width },
    ]) {
      const [width, height] = [page.width - 2 * margin, page.height - 2 * margin];
      const spareX = width - bounds.width - (isBeside ? LEGEND.height : 0);
      const spareY = height - bounds.height - (isBeside ? 0 : LEGEND.height);
      const legendLength = isBeside ? height : width;
      if (spareX < 0 || spareY < 0 || legendLength < LEGEND.leastLength) continue;
      const legendPlace = isBeside
        ? multiply(translation(margin + width - LEGEND.height, margin + height), rotation(-90))
        : translation(margin, margin + height - LEGEND.height);
      const netPlace = translation(margin + spareX / 2 - bounds.x, margin + spareY / 2 - bounds.y);
      return { page, net, netPlace, legendPlace, legendLength };
    }
  }
  return undefined;
}
