// Draws SVG art: as vectors if it can, and through another renderer if it has effects.

import { RecentMap, remember, sum, unique } from '../../base/collections.ts';
import { lightness, TRANSPARENT, toHex } from '../../base/colour.ts';
import { type Box, contains } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { attempt, Fault, ignoreProblems, type Report, type SourceText } from '../../base/problems.ts';
import { clippedTo, firstColourOf, type Group, group, type SceneNode } from '../../scene/nodes.ts';
import { boundsOfAll } from '../../scene/walk.ts';
import { ELEMENTS } from '../elements/index.ts';
import type { Icon, Resources } from '../resources.ts';
import {
  type DocumentSettings,
  type StyledElement,
  SvgDocument,
  type SvgReport,
  tooManyElements,
  type UnsupportedFeature,
} from '../svg/document.ts';
import { drawChildren, finishElement, openDocument } from '../svg/draw.ts';
import { parseReference } from '../svg/properties.ts';
import { boxOfShapes, SHAPES } from '../svg/shapes.ts';
import { isElement, parseXml, type XmlElement } from '../svg/xml.ts';
import { containsElement, readArt } from './read-art.ts';
import { opening, PaintedSvg, type Standalone, standalone } from './standalone.ts';

/** resvg can turn these effects into plain paths. */
const BECOME_PATHS: readonly (UnsupportedFeature | undefined)[] = ['markers', 'nested selectors'];

/** resvg 2.6 ignores these. */
const BEYOND_RESVG = /context-(fill|stroke)|auto-start-reverse|!important/;

/** An SVG file from a drawing program. Throws a Fault if it cannot be read. */
export function svgArt(source: SourceText, name: string, report: Report): Icon {
  const { root, viewBox } = readArt(source);
  const usesCurrentColour = /currentcolor/i.test(source.text);
  const drawings = new RecentMap<string, readonly SceneNode[]>(50);
  let isDrawing = false;
  return {
    viewBox,
    draw(fill, _outline, resources) {
      if (isDrawing) throw new Fault('over-limit', root.place(), 'this drawing links to itself', 'take the link out');
      return remember(drawings, usesCurrentColour ? JSON.stringify(fill) : '', () => {
        isDrawing = true;
        const currentPaint = fill ?? TRANSPARENT;
        const settings = { elements: ELEMENTS, resources, report, isTemplate: false, currentPaint };
        try {
          return attempt(report, () => drawArtwork(name, root, viewBox, settings)) ?? [];
        } finally {
          isDrawing = false;
        }
      });
    },
  };
}

function drawArtwork(name: string, root: XmlElement, viewBox: Box, settings: DocumentSettings): readonly SceneNode[] {
  const { resources, report } = settings;
  const clipped = containsElement(root, 'mask') ? withMasksAsClips(root, resources) : root;
  const { nodes, problems } = tryDrawing(clipped, viewBox, settings);
  // Drawings that link to one another multiply just as `<use>` does.
  if (sizeOf(nodes) > LIMITS.elements) throw tooManyElements(root);
  // Text is always set here, so another renderer could not apply nested selectors to it.
  const hasText = containsElement(root, 'text');
  const effects = problems.filter(
    ({ feature }) => feature && feature !== 'text style' && !(hasText && feature === 'nested selectors'),
  );
  const handedOver = new Set(effects);
  for (const problem of problems) if (!handedOver.has(problem)) report(...problem.diagnostic);
  const [first] = effects;
  if (!first) return nodes;

  const markup = markupOf(root, viewBox, settings);
  const onlyNeedsPaths = effects.every(({ feature }) => BECOME_PATHS.includes(feature));
  const paths = onlyNeedsPaths ? asPaths(markup, root, viewBox, settings) : undefined;
  if (paths) return paths;
  report(
    'rasterised-svg',
    first.diagnostic[1],
    `${name} has ${unique(effects.map(({ feature }) => feature)).join(' and ')}, so it prints as pixels at print resolution`,
    'to keep it vector, take the effect out; to accept it, write allow: { rasterised-svg: why } in cards.yaml',
  );
  const source = new PaintedSvg(name, markup, viewBox, root.place(), resources.icons.pictures);
  resources.icons.pictures.adopt(source);
  return [{ kind: 'picture', source, box: viewBox, shown: viewBox, place: () => root.place() }];
}

function markupOf(root: XmlElement, viewBox: Box, settings: DocumentSettings): Standalone {
  const colour = settings.currentPaint && firstColourOf(settings.currentPaint);
  const alpha = Math.round(255 * (colour?.alpha ?? 1)).toString(16);
  const color = colour ? toHex(colour) + alpha.padStart(2, '0') : 'black';
  let isOpen = false;
  // The problems of the style sheet have been reported already.
  const report: Report = (...problem) => isOpen && settings.report(...problem);
  const document = new SvgDocument({ ...root, attributes: { color, ...root.attributes } }, { ...settings, report });
  document.root.viewport = viewBox;
  isOpen = true;
  return standalone(document.root);
}

function asPaths(
  markup: Standalone,
  root: XmlElement,
  viewBox: Box,
  settings: DocumentSettings,
): SceneNode[] | undefined {
  if (!markup.every((part) => typeof part === 'string')) return undefined;
  if (hasMarkersBeyondResvg(new SvgDocument(root, { ...settings, report: ignoreProblems }).root)) return undefined;
  // resvg knows the short form only in a style sheet.
  const svg = (opening(viewBox, viewBox) + markup.join('')).replaceAll(
    ';marker:none;',
    ';marker-start:none;marker-mid:none;marker-end:none;',
  );
  const plain = BEYOND_RESVG.test(svg) ? undefined : settings.resources.icons.pictures.assets.simplifiedArt.get(svg);
  const plainRoot =
    plain &&
    attempt(ignoreProblems, () => parseXml({ text: plain, placeAt: () => root.place(), locate: root.origin.locate }));
  const drawn = plainRoot ? tryDrawing(plainRoot, viewBox, settings) : undefined;
  return drawn?.problems.length === 0 ? drawn.nodes : undefined;
}

const sizes = new WeakMap<Group, number>();

const sizeOf = (nodes: readonly SceneNode[]): number =>
  sum(nodes.map((node) => (node.kind === 'group' ? remember(sizes, node, () => sizeOf(node.children)) : 1)));

/** Draws a file in the coordinates of its viewBox, and keeps its problems for the caller to judge. */
function tryDrawing(root: XmlElement, viewBox: Box, settings: DocumentSettings) {
  const problems: { diagnostic: Parameters<Report>; feature: UnsupportedFeature | undefined }[] = [];
  const hasText = containsElement(root, 'text');
  const report: SvgReport = (code, place, message, hint, feature) => {
    // Inkscape leaves text styles on text that it has turned into paths.
    if (hasText || feature !== 'text style') problems.push({ diagnostic: [code, place, message, hint], feature });
  };
  const svg = openDocument(root, { ...settings, report }).root;
  svg.viewport = viewBox;
  const nodes = drawChildren(svg);
  const bounds = boundsOfAll(nodes);
  const spills = bounds && !contains(viewBox, bounds) && root.attributes.overflow !== 'visible';
  const whole = finishElement(svg, spills ? clippedTo(viewBox, nodes) : group(nodes));
  return { nodes: whole ? [whole] : [], problems };
}

/** resvg 2.6 also puts markers in the middle of an arc, and never between a fill and a stroke. */
function hasMarkersBeyondResvg(styled: StyledElement, isMarked = false, isMarkedInside = false): boolean {
  const marks = (name: string) => styled.own[name]?.includes('url(') === true;
  const inside = isMarkedInside || marks('marker') || marks('marker-mid');
  const marked = isMarked || inside || marks('marker-start') || marks('marker-end');
  if (inside && /a/i.test(styled.own.d ?? '')) return true;
  const first = /^(fill|stroke)\s+markers/.exec(styled.text('paint-order') ?? '')?.[1];
  if (marked && (first === 'fill' || (first && styled.text('fill') !== 'none'))) return true;
  return styled.children.some((child) => hasMarkersBeyondResvg(child, marked, inside));
}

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
function withMasksAsClips(root: XmlElement, resources: Resources): XmlElement {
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
