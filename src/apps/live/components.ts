// What the page needs to know of each component, to show its pieces in their shape.

import { type Mm, pathData } from '../../engine/base/geometry.ts';
import { describeCut } from '../../engine/model/cut.ts';
import type { Component, Side } from '../../engine/model/game.ts';
import { grownOutlineOf, seenFrom } from '../../engine/model/outline.ts';
import { nounFor } from '../../engine/model/piece-kind.ts';
import { isFoldOver, type PrintSettings, sheetSettings } from '../../engine/model/print-settings.ts';
import type { Edition } from '../../engine/template/edition.ts';
import { sharersOf } from './documents.ts';
import type { ComponentSummary, Lines } from './protocol.ts';

/** The guides show about what every printer asks for. */
export const BLEED_MM = 3;
export const SAFE_MM = 3;

export function summaryOf(edition: Edition, component: Component, print: PrintSettings): ComponentSummary {
  const { name, size, shape } = component;
  const { backs } = sheetSettings(component, print);
  const [host] = sharersOf(edition.game, component);
  return {
    name,
    title: edition.titleOf(component),
    noun: nounFor([{ component }]),
    cut: describeCut(component),
    size: { width: size.width, height: size.height },
    ...(shape.kind === 'rectangle'
      ? { corner: shape.corner }
      : { lines: { face: linesOf(component, 'face'), back: linesOf(component, 'back') } }),
    // A fold-over with no back of its own shows its face twice.
    hasBacks: edition.project.backed.has(name) || (backs !== 'none' && !isFoldOver(backs)),
    sheets: host.name,
    hasSeparateBacks: backs === 'separate',
    paper: sheetSettings(host, print).paper.name,
  };
}

function linesOf(component: Component, side: Side): Lines {
  const { shape, size } = component;
  const at = (by: Mm) => pathData(grownOutlineOf(component, by, side), 2);
  const fold = shape.kind === 'outline' && shape.scores ? pathData(seenFrom(side, size, shape.scores), 2) : '';
  return { trim: at(0), bleed: at(BLEED_MM), safe: at(-SAFE_MM), fold };
}
