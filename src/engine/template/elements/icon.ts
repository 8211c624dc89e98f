import { type Box, fitInto, transformBox } from '../../base/geometry.ts';
import { group, type SceneNode } from '../../scene/nodes.ts';
import { artNamed, isArt } from '../pictures/art.ts';
import type { Icon } from '../resources.ts';
import type { ElementKind, StyledElement } from '../svg/document.ts';
import { fillOf, isHidden, paintInside, strokeInside, strokeOf } from '../svg/paint.ts';
import { BOX_ATTRIBUTES } from '../svg/properties.ts';

const isNamedByValue = ({ element }: StyledElement) => element.filled?.names.includes('name');

/** The icon that an `<icon>` names. An empty name, as from an empty cell, is none. */
export function namedIcon(styled: StyledElement): Icon | undefined {
  const name = styled.text('name');
  if (styled.own.name === undefined) return styled.reportMissing('an <icon> needs a name', 'add name="…"');
  const { resources, report, isTemplate } = styled.document;
  if (!isTemplate) {
    const hint = 'copy its shapes in, or use a partial';
    return styled.report('unsupported-svg', undefined, 'only a template can hold an <icon>', hint);
  }
  if (!name) return undefined;
  const place = () => styled.element.place('name');
  return isNamedByValue(styled) && isArt(name, resources)
    ? artNamed(name, place, report, resources)
    : resources.icons.need(name, place, report);
}

export function drawIcon(icon: Icon, box: Box, styled: StyledElement): SceneNode | undefined {
  if (box.width <= 0 || box.height <= 0 || isHidden(styled)) return undefined;
  const { resources, unitsPerMm } = styled.document;
  const { origin } = styled.element;
  // An icon that is named in card text has the origin of its text box, whose frame is another.
  const frame = origin.name === 'icon' ? box : undefined;
  if (icon.fillBox) return { ...icon.fillBox(box, unitsPerMm, resources), place: origin.place, origin, frame };
  const transform = fitInto(icon.viewBox, box);
  const bounds = () => transformBox(transform, icon.inkBox?.() ?? icon.viewBox);
  const fill = fillOf(styled, bounds);
  const stroke = strokeOf(styled, bounds, 'round');
  const hasOwnFill = styled.element.name === 'icon' && styled.declaring('fill') === styled;
  const shown = (hasOwnFill && icon.inFill?.[isNamedByValue(styled) ? 'shared' : 'alone']) || icon;
  const nodes = shown.draw(fill && paintInside(fill, transform), stroke && strokeInside(stroke, transform), resources);
  const role = icon.isArt ? 'art' : 'symbol';
  return group(nodes, { transform, role, name: icon.name, place: origin.place, origin, frame });
}

export const icon: ElementKind = {
  attributes: [...BOX_ATTRIBUTES, 'name', 'size'],
  isEmpty: true,
  checksStyle: true,
  draw(styled) {
    const named = namedIcon(styled);
    const side = styled.extent('size');
    const [width = side, height = side] = [styled.extent('width'), styled.extent('height')];
    if (!named) return undefined;
    const aspect = named.viewBox.width / named.viewBox.height;
    const across = width ?? (height === undefined ? undefined : height * aspect);
    if (across === undefined) return styled.reportMissing('an <icon> needs a size', 'add size="10"');
    return drawIcon(named, styled.box({ width: across, height: height ?? across / aspect }), styled);
  },
};
