import { remember } from '../../core/cache.ts';
import { TRANSPARENT } from '../../core/colour.ts';
import { transformBox } from '../../core/geometry.ts';
import { describeLack } from '../../text/lacking-styles.ts';
import { describeMissing, missingBySource } from '../../text/missing-glyphs.ts';
import type { GlyphRun, TextLayout } from '../../text/model.ts';
import { group, type SceneNode, type Text } from '../nodes.ts';
import { paintInside } from '../svg/colour.ts';
import { fillOf, strokeInside, strokeOf } from '../svg/paint.ts';
import type { Ink } from '../svg/set-box.ts';
import type { Styled } from '../svg/styled.ts';
import { drawIcon } from './icon.ts';

/** Draws set text with its top left corner at `x`, `y`. Text is set in millimetres, whatever the drawing's units. */
export function drawText(layout: TextLayout<Ink>, styled: Styled, x: number, y: number, isShrunk = false): SceneNode[] {
  if (layout.missing.length > 0) reportMissing(layout, styled);
  for (const lack of layout.lackingStyles)
    styled.canvas.report('missing-style', styled.element.place(), ...describeLack(lack));
  const scale = styled.canvas.unitsPerMm;
  const transform = [scale, 0, 0, scale, x, y] as const;
  const bounds = () => {
    const left = layout.lines.reduce((least, line) => Math.min(least, line.x), Infinity);
    return transformBox(transform, { x: left, y: 0, width: layout.width, height: layout.height });
  };
  const texts: { styled: Styled; runs: GlyphRun[] }[] = [];
  const icons: SceneNode[] = [];
  for (const { items } of layout.lines) {
    for (const item of items) {
      const { styled: own, icon } = item.tag;
      const last = texts.at(-1);
      if (item.kind !== 'run') {
        const drawn = icon && drawIcon(icon, transformBox(transform, item.box), own);
        if (drawn) icons.push(withOpacity(drawn, own, styled));
      } else if (last?.styled === own) last.runs.push(item.run);
      else texts.push({ styled: own, runs: [item.run] });
    }
  }
  const paintsOf = new Map<Styled, Pick<Text, 'fill' | 'outline'> | undefined>();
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
    letters.push(withOpacity(text, own, styled));
  }
  const isInPlace = scale === 1 && x === 0 && y === 0;
  return isInPlace ? letters.concat(icons) : [group(letters, { transform }), ...icons];
}

/** With the opacity of the elements that stand between a piece of text and its box. */
function withOpacity(node: SceneNode, own: Styled, box: Styled): SceneNode {
  let opacity = 1;
  for (let each: Styled | undefined = own; each && each !== box; each = each.parent) opacity *= each.opacity('opacity');
  return opacity < 1 ? group([node], { opacity }) : node;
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
