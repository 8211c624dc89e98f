// Draws elements through the registry, and applies what every element may have.

import { IDENTITY, scaleOf, transformBox } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { suggestion } from '../../base/messages.ts';
import { type ElementOrigin, group, isBareGroup, type SceneNode } from '../../scene/nodes.ts';
import { isEmpty } from '../handlebars/scope.ts';
import { checkAttributes } from './check-attributes.ts';
import { cutsOf } from './clip.ts';
import {
  type DocumentSettings,
  type ElementKind,
  type StyledElement,
  SvgDocument,
  tooManyElements,
} from './document.ts';
import { withEffects } from './filters/apply.ts';
import { blendOf, maskOf } from './mask.ts';
import { withPlate } from './plate.ts';
import { SHAPES } from './shapes.ts';
import { isElement, type XmlElement } from './xml.ts';

export function openDocument(root: XmlElement, settings: DocumentSettings): SvgDocument {
  const document = new SvgDocument(root, settings);
  document.root.cached('checked', (styled) => checkAttributes(styled, document.elements.get('svg')?.attributes));
  return document;
}

export const drawElement = (styled: StyledElement): SceneNode | undefined =>
  finishElement(styled, kindOf(styled)?.draw?.(styled));

export function drawChildren(parent: StyledElement): SceneNode[] {
  reportLooseText(parent);
  return parent.children.map(drawElement).filter((node) => node !== undefined);
}

/** Checks an element, and gives its kind if it is to be drawn. */
export function kindOf(styled: StyledElement): ElementKind | undefined {
  const { element, document } = styled;
  if (++document.elementCount > LIMITS.elements) throw tooManyElements(element);
  if (!styled.isShown()) return undefined;
  const kind = document.elements.get(element.name);
  if (!kind) return reportUnknown(styled);
  styled.cached('checked', () => checkAttributes(styled, kind.attributes));
  if (kind.isEmpty && element.children.length > 0) reportContent(styled);
  return kind.draw && kind;
}

/** Gives what an element drew its transform, clip, opacity, role, part, plate and origin. */
export function finishElement(styled: StyledElement, node: SceneNode | undefined): SceneNode | undefined {
  const placed = withCommonAttributes(styled, hasEffects(styled) ? withEffects(styled, node, drawElement) : node);
  const finished = placed && withPlate(styled, placed);
  return styled.document.onElement?.(styled, node, finished) ?? finished;
}

/** A filter can draw where its element does not. Art with one goes whole to another renderer. */
const hasEffects = (styled: StyledElement) =>
  (styled.own.filter !== undefined || styled.own.tint !== undefined) &&
  styled.document.isTemplate &&
  styled.isShown() &&
  styled.document.elements.get(styled.element.name)?.draw !== undefined;

function withCommonAttributes(styled: StyledElement, drawn: SceneNode | undefined): SceneNode | undefined {
  if (!drawn || !styled.isShown()) return undefined;
  const transform = styled.transform();
  const { isTemplate } = styled.document;
  const cuts = styled.declaring('clip-path') ? cutsOf(styled, drawn) : [];
  const ownMask = isTemplate && styled.declaring('mask') && maskOf(styled, drawn);
  if (ownMask) cuts.push({ mask: ownMask });
  const { clip, mask } = cuts.pop() ?? {};
  const node = cuts.reduce((inner: SceneNode, cut) => group([inner], cut), drawn);
  const blend = isTemplate ? blendOf(styled, node) : undefined;
  const opacity = styled.opacity('opacity');
  const role = styled.own.role === 'art' ? 'art' : undefined;
  const { part } = styled.own;
  const { origin } = styled.element;
  if (opacity === 0 || (transform && scaleOf(transform) === 0)) return undefined;
  // No group is added just to hold an origin, because the number of groups decides what a PDF stores once.
  if (!transform && !clip && !mask && !blend && opacity === 1 && !role && !part)
    return node.origin === origin ? node : { ...node, origin: within(node.origin, origin) };
  const isBare = isBareGroup(node);
  return group(isBare ? node.children : [node], {
    transform,
    clip,
    mask,
    blend,
    opacity: opacity < 1 ? opacity : undefined,
    role,
    part,
    origin: isBare ? within(node.origin, origin) : origin,
    frame: isBare ? node.frame && transformBox(transform ?? IDENTITY, node.frame) : undefined,
  });
}

/** The origin of a node that is the whole drawing of two elements: a `<use>` and the element that it shows. */
const within = (inner: ElementOrigin | undefined, outer: ElementOrigin): ElementOrigin =>
  inner && inner !== outer ? { ...inner, usedBy: within(inner.usedBy, outer) } : outer;

function reportUnknown(styled: StyledElement): undefined {
  const { name } = styled.element;
  const otherwise = name === 'flowRoot' ? 'use a <textbox>' : 'draw it with shapes, gradients and clips';
  const hint = /^(b|strong|i|em|br|tspan|textPath)$/.test(name)
    ? `put it in a <${name === 'textPath' ? 'text' : 'textbox'}>`
    : suggestion(name, styled.document.elements.keys(), otherwise);
  return styled.report('unsupported-svg', undefined, `<${name}> is not supported here`, hint);
}

function reportContent(parent: StyledElement): void {
  reportLooseText(parent);
  for (const child of parent.children.filter((each) => each.isShown())) {
    const message = `<${child.element.name}> is not supported inside <${parent.element.name}>`;
    // Text or a picture that is lost here stays an error.
    const says = SHAPES.has(child.element.name) || child.element.name === 'use' ? 'passOver' : 'report';
    child[says]('unsupported-svg', undefined, message, `put it after the <${parent.element.name}>`);
  }
}

export function reportLooseText({ element, document }: StyledElement): void {
  for (const child of element.children) {
    if (isElement(child)) continue;
    if (typeof child === 'string' ? !document.isTemplate || !child.trim() : isEmpty(child.located.value)) continue;
    const [place, what] =
      typeof child === 'string'
        ? [element.placeOfText(firstWords(child)), `"${firstWords(child)}"`]
        : [child.templatePlace(), 'this value'];
    const message = `${what} is in no text box, and would not print`;
    document.report('template-syntax', place, message, 'put it in a <textbox>');
  }
}

const firstWords = (text: string) =>
  text
    .trim()
    .replace(/\s*\n.*/s, '')
    .slice(0, 30);
