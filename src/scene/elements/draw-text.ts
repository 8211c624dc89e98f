import { remember } from '../../core/cache.ts';
import { TRANSPARENT } from '../../core/colour.ts';
import { IDENTITY, transformBox } from '../../core/geometry.ts';
import { describeLack } from '../../text/lacking-styles.ts';
import { describeMissing, missingBySource } from '../../text/missing-glyphs.ts';
import type { GlyphRun, TextLayout } from '../../text/model.ts';
import { group, type SceneNode, type Text } from '../nodes.ts';
import { paintInside } from '../svg/colour.ts';
import { fillOf, strokeInside, strokeOf } from '../svg/paint.ts';
import type { Styled } from '../svg/styled.ts';
import { drawIcon } from './icon.ts';
import type { Ink } from './text-content.ts';

/** Draws set text with its top left corner at `x`, `y`. Text is set in millimetres, whatever the drawing's units. */
export function drawText(layout: TextLayout<Ink>, styled: Styled, x: number, y: number, isShrunk = false): SceneNode[] {
  if (layout.missing.length > 0) reportMissing(layout, styled);
  for (const lack of layout.lackingStyles)
    styled.canvas.report('missing-style', styled.element.place(), ...describeLack(lack));
  const scale = styled.canvas.unitsPerMm;
  const transform = [scale, 0, 0, scale, x, y] as const;
  const left = layout.lines.reduce((least, line) => Math.min(least, line.x), Infinity);
  const bounds = () => transformBox(transform, { x: left, y: 0, width: layout.width, height: layout.height });
  const paintsOf = new Map<Styled, Pick<Text, 'fill' | 'outline'> | undefined>();
  const texts: { styled: Styled; runs: GlyphRun[] }[] = [];
  const icons: SceneNode[] = [];
  for (const { items } of layout.lines) {
    for (const item of items) {
      const { styled: own, icon } = item.tag;
      if (item.kind === 'run') {
        if (texts.at(-1)?.styled !== own) texts.push({ styled: own, runs: [] });
        texts.at(-1)?.runs.push(item.run);
      } else if (icon) icons.push(...withOpacity(drawIcon(icon, transformBox(transform, item.box), own), own, styled));
    }
  }
  const letters: SceneNode[] = [];
  for (const { styled: own, runs } of texts) {
    const paints = remember(paintsOf, own, () => {
      const outline = strokeOf(own, bounds, 'round');
      const fill = fillOf(own, bounds) ?? (outline && TRANSPARENT);
      return fill && { fill: paintInside(fill, transform), outline: outline && strokeInside(outline, transform) };
    });
    if (!paints) continue;
    const { fill, outline } = paints;
    const sizePlace = isShrunk ? styled.placeOf('min-size') : own.placeOf('font-size');
    const text: Text = { kind: 'text', runs, fill, outline, isShrunk, place: styled.element.place, sizePlace };
    letters.push(...withOpacity(text, own, styled));
  }
  const isInPlace = transform.every((value, index) => value === IDENTITY[index]);
  return [...(isInPlace ? letters : [group(letters, { transform })]), ...icons];
}

/** With the opacity of the elements that stand between a piece of text and its box. */
function withOpacity(node: SceneNode | undefined, own: Styled, box: Styled): SceneNode[] {
  let opacity = 1;
  for (let each: Styled | undefined = own; each && each !== box; each = each.parent) opacity *= each.opacity('opacity');
  return node ? [opacity < 1 ? group([node], { opacity }) : node] : [];
}

function reportMissing(layout: TextLayout<Ink>, styled: Styled): void {
  for (const [phrase, characters] of missingBySource(layout, (tag) => tag.phrase)) {
    styled.canvas.report(
      'missing-glyph',
      phrase?.place(characters[0]) ?? styled.element.place(),
      ...describeMissing(characters),
    );
  }
}
