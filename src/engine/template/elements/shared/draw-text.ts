import { remember } from '../../../base/collections.ts';
import { TRANSPARENT } from '../../../base/colour.ts';
import { type Box, transformBox } from '../../../base/geometry.ts';
import { joinPaths, rectangle } from '../../../base/path.ts';
import { group, type SceneNode, type Text } from '../../../scene/nodes.ts';
import { describeLack } from '../../../text/font-problems.ts';
import type { GlyphRun, TextLayout } from '../../../text/model.ts';
import { reportFontProblems } from '../../font-problems.ts';
import type { SpanSource, StyledElement } from '../../svg/document.ts';
import { fillOf, paintInside, strokeInside, strokeOf, strokesFirst } from '../../svg/paint.ts';
import { drawIcon } from '../icon.ts';

/**
 * Draws set text with its top left corner at `x`, `y`. Text is set in millimetres, whatever the drawing's units. A
 * gradient spans the `whole` text that it is a part of.
 */
export function drawText(
  layout: TextLayout<SpanSource>,
  styled: StyledElement,
  x: number,
  y: number,
  isShrunk = false,
  whole?: () => Box | undefined,
): SceneNode[] {
  if (layout.missing.length + layout.mixedWords.length > 0) {
    const element = { place: () => styled.element.place() };
    reportFontProblems(layout, ({ phrase }) => phrase ?? element, styled.document.resources, styled.document.report);
  }
  for (const lack of layout.lackingStyles)
    styled.document.report('missing-style', styled.element.place(), ...describeLack(lack));
  const scale = styled.document.unitsPerMm;
  const transform = [scale, 0, 0, scale, x, y] as const;
  const bounds = () => {
    const given = whole?.();
    if (given) return given;
    const left = layout.lines.reduce((least, line) => Math.min(least, line.x), Infinity);
    return transformBox(transform, { x: left, y: 0, width: layout.width, height: layout.height });
  };
  const texts: { styled: StyledElement; runs: GlyphRun[]; rules: Box[] }[] = [];
  const icons: SceneNode[] = [];
  for (const { items } of layout.lines) {
    for (const item of items) {
      const { styled: own, icon } = item.tag;
      if (item.kind === 'icon') {
        const drawn = icon && drawIcon(icon, transformBox(transform, item.box), own);
        if (drawn) icons.push(withOpacity(drawn, own, styled));
        continue;
      }
      if (texts.at(-1)?.styled !== own) texts.push({ styled: own, runs: [], rules: [] });
      if (item.kind === 'run') texts.at(-1)?.runs.push(item.run);
      else texts.at(-1)?.rules.push(item.box);
    }
  }
  const paintsOf = new Map<StyledElement, Pick<Text, 'fill' | 'outline'> | undefined>();
  const letters: SceneNode[] = [];
  for (const { styled: own, runs, rules } of texts) {
    const paints = remember(paintsOf, own, () => {
      const outline = strokeOf(own, bounds, styled.document.isTemplate ? 'round' : 'miter');
      const fill = fillOf(own, bounds) ?? (outline && TRANSPARENT);
      return fill && { fill: paintInside(fill, transform), outline: outline && strokeInside(outline, transform) };
    });
    if (!paints) continue;
    const { fill, outline } = paints;
    const sizePlace = isShrunk ? styled.placeOf('min-size') : own.placeOf('font-size');
    const text: Text = { kind: 'text', runs, fill, outline, isShrunk, origin: styled.element.origin, sizePlace };
    const path = rules.length > 0 ? joinPaths(rules.map((box) => rectangle(box))) : undefined;
    const nodes: SceneNode[] = runs.length > 0 ? inPaintOrder(text, own) : [];
    if (path && outline) nodes.push({ kind: 'shape', path, stroke: outline });
    if (path) nodes.push({ kind: 'shape', path, fill });
    for (const node of nodes) letters.push(withOpacity(node, own, styled));
  }
  const isInPlace = scale === 1 && x === 0 && y === 0;
  return isInPlace ? letters.concat(icons) : [group(letters, { transform }), ...icons];
}

/** In a template an outline lies behind the letters, to set them off from the background. In art it lies where SVG puts it. */
function inPaintOrder(text: Text, styled: StyledElement): Text[] {
  if (!text.outline || styled.document.isTemplate || strokesFirst(styled)) return [text];
  return [
    { ...text, outline: undefined },
    { ...text, fill: TRANSPARENT },
  ];
}

/** Applies the opacity of the elements between a piece of text and its box. */
function withOpacity(node: SceneNode, own: StyledElement, box: StyledElement): SceneNode {
  let opacity = 1;
  for (let each: StyledElement | undefined = own; each && each !== box; each = each.parent)
    opacity *= each.opacity('opacity');
  return opacity < 1 ? group([node], { opacity }) : node;
}
