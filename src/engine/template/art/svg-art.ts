// Draws SVG art: as vectors if it can, and through another renderer if it has effects.
import { RecentMap, remember } from '../../base/collections.ts';
import { TRANSPARENT, toHex } from '../../base/colour.ts';
import { XML_DECLARATION } from '../../base/decode.ts';
import type { DeckFiles } from '../../base/files.ts';
import { type Box, contains } from '../../base/geometry.ts';
import { LIMITS } from '../../base/limits.ts';
import { rectangle } from '../../base/path.ts';
import { attempt, Fault, ignoreProblems, type Report } from '../../base/problems.ts';
import { type Group, group, type SceneNode } from '../../scene/nodes.ts';
import { boundsOfAll } from '../../scene/walk.ts';
import { ELEMENTS } from '../elements/index.ts';
import type { Icon } from '../resources.ts';
import {
  type DocumentSettings,
  type StyledElement,
  SvgDocument,
  type SvgReport,
  tooManyElements,
  type UnsupportedFeature,
} from '../svg/document.ts';
import { drawChildren, finishElement, openDocument } from '../svg/draw.ts';
import { parseXml, type XmlElement } from '../svg/xml.ts';
import { withMasksAsClips } from './plain-masks.ts';
import { containsElement, readArt } from './read-art.ts';
import { opening, PaintedSvg, type Standalone, standalone } from './standalone.ts';

interface Artwork {
  readonly name: string;
  readonly root: XmlElement;
  readonly viewBox: Box;
}

/** resvg can turn these effects into plain paths. */
const BECOME_PATHS: readonly (UnsupportedFeature | undefined)[] = ['markers', 'nested selectors'];

/** resvg 2.6 ignores these. */
const BEYOND_RESVG = /context-(fill|stroke)|auto-start-reverse|!important/;

/** An SVG file from a drawing program. Throws a Fault if it cannot be read. */
export function svgArt(files: DeckFiles, path: string, report: Report): Icon {
  const source = files.declaredText(path, XML_DECLARATION);
  const { root, viewBox } = readArt(source);
  const usesCurrentColour = /currentcolor/i.test(source.text);
  const drawings = new RecentMap<string, readonly SceneNode[]>(50);
  let isDrawing = false;
  return {
    viewBox,
    inkBox: () => viewBox,
    draw(fill, _outline, resources) {
      if (isDrawing) throw new Fault('over-limit', root.place(), 'this drawing links to itself', 'take the link out');
      return remember(drawings, usesCurrentColour ? JSON.stringify(fill) : '', () => {
        isDrawing = true;
        const currentPaint = fill ?? TRANSPARENT;
        const settings = { elements: ELEMENTS, resources, report, isTemplate: false, currentPaint };
        try {
          return attempt(report, () => drawArtwork({ name: path, root, viewBox }, settings)) ?? [];
        } finally {
          isDrawing = false;
        }
      });
    },
  };
}

function drawArtwork(artwork: Artwork, settings: DocumentSettings): readonly SceneNode[] {
  const { name, root, viewBox } = artwork;
  const { resources, report } = settings;
  const clipped = containsElement(root, 'mask') ? withMasksAsClips(root, resources) : root;
  const { nodes, problems } = tryDrawing(clipped, viewBox, settings);
  limitLinks(nodes, root);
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
  const paths = onlyNeedsPaths ? asPaths(markup, artwork, settings) : undefined;
  if (paths) return paths;
  report(
    'rasterised-svg',
    first.diagnostic[1],
    `${name} has ${[...new Set(effects.map(({ feature }) => feature))].join(' and ')}, so it prints as pixels at print resolution`,
    'to keep it vector, take the effect out; to accept it, write allow: { rasterised-svg: why } in cards.yaml',
  );
  const source = new PaintedSvg(name, markup, viewBox, root.place(), resources.icons.pictures);
  resources.icons.pictures.adopt(source);
  return [{ kind: 'picture', source, box: viewBox, shown: viewBox, place: () => root.place() }];
}

function markupOf(root: XmlElement, viewBox: Box, settings: DocumentSettings): Standalone {
  const { currentPaint } = settings;
  const colour = currentPaint?.kind === 'colour' ? currentPaint : currentPaint?.stops[0]?.colour;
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

function asPaths(markup: Standalone, { root, viewBox }: Artwork, settings: DocumentSettings): SceneNode[] | undefined {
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

/** Draws a file in the coordinates of its viewBox. */
function drawSvgFile(root: XmlElement, viewBox: Box, settings: DocumentSettings): SceneNode[] {
  const document = openDocument(root, settings);
  document.root.viewport = viewBox;
  const nodes = drawChildren(document.root);
  const bounds = boundsOfAll(nodes);
  const spills = bounds && !contains(viewBox, bounds) && root.attributes.overflow !== 'visible';
  const whole = finishElement(
    document.root,
    spills ? group(nodes, { clip: { path: rectangle(viewBox) } }) : group(nodes),
  );
  return whole ? [whole] : [];
}

const sizes = new WeakMap<Group, number>();

const sizeOf = (nodes: readonly SceneNode[]): number =>
  nodes.reduce(
    (sum, node) => sum + (node.kind === 'group' ? remember(sizes, node, () => sizeOf(node.children)) : 1),
    0,
  );

/** Drawings that link to one another multiply just as `<use>` does. */
function limitLinks(nodes: readonly SceneNode[], root: XmlElement): void {
  if (sizeOf(nodes) > LIMITS.elements) throw tooManyElements(root);
}

/** Draws a file, and keeps its problems for the caller to judge. */
function tryDrawing(root: XmlElement, viewBox: Box, settings: DocumentSettings) {
  const problems: { diagnostic: Parameters<Report>; feature: UnsupportedFeature | undefined }[] = [];
  const hasText = containsElement(root, 'text');
  const report: SvgReport = (code, place, message, hint, feature) => {
    // Inkscape leaves text styles on text that it has turned into paths.
    if (hasText || feature !== 'text style') problems.push({ diagnostic: [code, place, message, hint], feature });
  };
  return { nodes: drawSvgFile(root, viewBox, { ...settings, report }), problems };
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
