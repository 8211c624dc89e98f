// Reads an element's mask and its blend mode.
import { contains } from '../../base/geometry.ts';
import { AS_MASK, holdsBlend } from '../../scene/effects.ts';
import { BLEND_MODES, type BlendMode, clippedTo, type Group, group, type SceneNode } from '../../scene/nodes.ts';
import { boundsOfAll } from '../../scene/walk.ts';
import { checkAttributes, checkIsInStyle } from './check-attributes.ts';
import { contentOf, definitionOf, drawOnce, isOfBox, objectBoxOf, regionOf, spaceOf } from './definitions.ts';
import type { StyledElement } from './document.ts';
import { BOX_ATTRIBUTES } from './properties.ts';

const USUAL_REGION = { x: -0.1, y: -0.1, width: 1.2, height: 1.2 };

/** The mask of an element that drew `node`. A mask may have a mask of its own, which is that of the same element. */
export function maskOf(user: StyledElement, node: SceneNode, holder = user): Group['mask'] {
  const mask = definitionOf(holder, 'mask', 'mask');
  if (!mask) return undefined;
  checkAttributes(mask, [...BOX_ATTRIBUTES, 'maskUnits', 'maskContentUnits', 'mask-type']);
  if (mask.text('color-interpolation') === 'linearRGB')
    mask.report('unsupported-svg', 'color-interpolation', 'a mask in linearRGB is not supported', 'take it out');
  const by = mask.choice('mask-type', ['luminance', 'alpha']) ?? 'luminance';
  const bounds = objectBoxOf(user, node) ?? { x: 0, y: 0, width: 0, height: 0 };
  const region = regionOf(() => mask, USUAL_REGION, isOfBox(mask, 'maskUnits', true) ? bounds : undefined);
  const drawn = AS_MASK[by](contentOf(mask));
  const content = isOfBox(mask, 'maskContentUnits', false) ? [group(drawn, { transform: spaceOf(bounds) })] : drawn;
  const reach = boundsOfAll(content);
  const nodes = reach && !contains(region, reach) ? [clippedTo(region, content)] : content;
  const outer = drawOnce(mask, () => maskOf(user, node, mask));
  return outer ? [group(nodes, { mask: outer })] : nodes;
}

/** `normal` stands for isolation, and is given only where that changes anything. */
export function blendOf(styled: StyledElement, node: SceneNode): BlendMode | undefined {
  const mode = styled.choice('mix-blend-mode', BLEND_MODES) ?? 'normal';
  if (mode === 'normal' && !(styled.text('isolation') === 'isolate' && holdsBlend(group([node])))) return undefined;
  checkIsInStyle(styled, mode === 'normal' ? 'isolation' : 'mix-blend-mode');
  return mode;
}
