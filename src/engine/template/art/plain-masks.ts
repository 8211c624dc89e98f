import { lightness } from '../../base/colour.ts';
import { contains } from '../../base/geometry.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { boundsOfAll } from '../../scene/walk.ts';
import { ELEMENTS } from '../elements/index.ts';
import type { Resources } from '../resources.ts';
import { type StyledElement, SvgDocument } from '../svg/document.ts';
import { drawChildren } from '../svg/draw.ts';
import { parseReference } from '../svg/parse-values.ts';
import { boxOfShapes, SHAPES } from '../svg/shapes.ts';
import { isElement, type XmlElement } from '../svg/xml.ts';

/** Figma rounds a mask's region to whole units. */
const REGION_TOLERANCE = 0.01;

const clipId = (maskId: string) => `${maskId}--as-clip`;

const withStyle = (element: XmlElement, style: string): XmlElement => ({
  ...element,
  attributes: { ...element.attributes, style: `${element.attributes.style ?? ''};${style}` },
});

function isSolid(node: SceneNode, byAlpha: boolean): boolean {
  if (node.kind === 'group')
    return !node.clip && node.opacity === undefined && node.children.every((child) => isSolid(child, byAlpha));
  if (node.kind !== 'shape' || node.stroke || node.fill?.kind !== 'colour') return false;
  return node.fill.alpha === 1 && (byAlpha || lightness(node.fill) > 0.999);
}

function isPlain(mask: StyledElement): boolean {
  const { own, children } = mask;
  if (own.maskContentUnits === 'objectBoundingBox' || own.mask !== undefined) return false;
  if (!children.every(({ element }) => SHAPES.has(element.name))) return false;
  const nodes = drawChildren(mask);
  const bounds = boundsOfAll(nodes);
  if (!bounds || nodes.length < children.length) return false;
  const hasRegion = ['x', 'y', 'width', 'height'].some((name) => name in own);
  const isWhole =
    !hasRegion || (own.maskUnits === 'userSpaceOnUse' && contains(mask.box(mask.viewport), bounds, REGION_TOLERANCE));
  return isWhole && nodes.every((node) => isSolid(node, own['mask-type'] === 'alpha'));
}

function* descendants(styled: StyledElement): Generator<StyledElement> {
  yield styled;
  for (const child of styled.children) yield* descendants(child);
}

/** A mask of solid shapes only cuts, so a clip does the same and stays vector. */
export function withMasksAsClips(root: XmlElement, resources: Resources): XmlElement {
  let faults = 0;
  const document = new SvgDocument(root, { elements: ELEMENTS, resources, report: () => faults++, isTemplate: false });
  const plain = new Map<string | undefined, StyledElement>();
  for (const styled of descendants(document.root)) {
    const before = faults;
    if (styled.element.name === 'mask' && isPlain(styled) && faults === before) plain.set(styled.own.id, styled);
  }
  const rewrite = (styled: StyledElement): XmlElement[] => {
    const { element, own } = styled;
    if (element.name === 'mask' && own.id && plain.has(own.id)) {
      const children = styled.children.map((child) =>
        withStyle(child.element, `clip-rule:${child.text('fill-rule') ?? 'nonzero'}`),
      );
      return [element, { ...element, name: 'clipPath', attributes: { id: clipId(own.id) }, children }];
    }
    const inner = styled.children.values();
    const children = element.children.flatMap((child): XmlElement['children'] => {
      const next = isElement(child) && inner.next().value;
      return next ? rewrite(next) : [child];
    });
    const id = parseReference(own.mask ?? '');
    // A mask's region is a share of its user's box, and a level or upright line has none.
    const box = id ? boxOfShapes(styled) : undefined;
    const isFlat = box && box.width * box.height === 0 && plain.get(id)?.own.maskUnits !== 'userSpaceOnUse';
    const isCut = id && plain.has(id) && !isFlat && (own['clip-path'] ?? 'none') === 'none';
    const rewritten = { ...element, children };
    return [isCut ? withStyle(rewritten, `mask:none;clip-path:url(#${clipId(id)})`) : rewritten];
  };
  return rewrite(document.root)[0] ?? root;
}
