import { RecentMap, remember } from '../../base/collections.ts';
import { TRANSPARENT, toHex } from '../../base/colour.ts';
import { XML_DECLARATION } from '../../base/decode.ts';
import type { DeckFiles } from '../../base/files.ts';
import type { Box } from '../../base/geometry.ts';
import { attempt, Fault, ignoreProblems, type Report } from '../../base/problems.ts';
import type { SceneNode } from '../../scene/nodes.ts';
import { DEFAULT_FAMILY } from '../../text/fonts/bundled.ts';
import { ELEMENTS } from '../elements/index.ts';
import type { Icon } from '../icons.ts';
import { type DocumentSettings, type StyledElement, SvgDocument } from '../svg/document.ts';
import { parseXml, type XmlElement } from '../svg/xml.ts';
import { withMasksAsClips } from './plain-masks.ts';
import {
  containsElement,
  drawSvgFile,
  entitiesOf,
  limitLinks,
  limitUses,
  onItsGround,
  onItsPage,
  tidy,
  viewBoxOfFile,
} from './read-art.ts';
import { opening, PaintedSvg, type Standalone, standalone } from './standalone.ts';

/** An SVG file from a drawing program. Throws a Fault if it cannot be read. */
export function svgArt(files: DeckFiles, path: string, report: Report): Icon {
  const source = files.declaredText(path, XML_DECLARATION);
  const saved = parseXml(source.text, (offset, length) => source.placeAt(offset, length), entitiesOf(source));
  const page = onItsPage(tidy(saved));
  const viewBox = viewBoxOfFile(page);
  const root = onItsGround(page, viewBox);
  limitUses(root);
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
        const settings = {
          elements: ELEMENTS,
          resources,
          report,
          isTemplate: false,
          currentPaint: fill ?? TRANSPARENT,
        };
        try {
          return attempt(report, () => drawArtwork({ name: path, root, viewBox }, settings)) ?? [];
        } finally {
          isDrawing = false;
        }
      });
    },
  };
}

interface Artwork {
  readonly name: string;
  readonly root: XmlElement;
  readonly viewBox: Box;
}

type Problem = Parameters<Report>;

/** What another renderer can draw, by the start of the message with which our own refuses it. */
const EFFECTS: readonly (readonly [RegExp, string])[] = [
  [/^filter /, 'a filter'],
  [/^mask /, 'a mask'],
  [/^mix-blend-mode /, 'a blend mode'],
  [/^marker/, 'markers'],
  [/^painting with a <pattern>/, 'a pattern'],
  [/^(spreadMethod|fr) /, 'a special gradient'],
  [/^a clip cannot|in a clip/, 'a complex clip'],
  [/^the selector "[\w\s.#>*-]+"/, 'nested selectors'],
];
const BECOME_PATHS = ['markers', 'nested selectors'];
/** resvg 2.6 would pass over these. */
const BEYOND_RESVG = /context-(fill|stroke)|auto-start-reverse|!important/;
/** Inkscape leaves these on text that it has turned into paths. */
const OF_TEXT = /^(font|text-|word-spacing|writing-mode|baseline-shift|alignment-baseline)/;

const effectOf = ([code, , message]: Problem) =>
  code === 'unsupported-svg' ? EFFECTS.find(([pattern]) => pattern.test(message))?.[1] : undefined;

function tryDrawing(root: XmlElement, viewBox: Box, settings: DocumentSettings) {
  const problems: Problem[] = [];
  const report: Report = (...problem) => problems.push(problem);
  const nodes = drawSvgFile(root, viewBox, { ...settings, report });
  const hasText = containsElement(root, 'text');
  const matters = ([code, , message]: Problem) => hasText || code !== 'unsupported-svg' || !OF_TEXT.test(message);
  return { nodes, problems: problems.filter(matters) };
}

/** Nobody can edit all the art that they are given, so its text is set in the nearest font that there is. */
const lenient =
  (report: Report): Report =>
  (code, place, message, hint) => {
    if (code === 'unknown-font')
      report('replaced-font', place, `${message}, so this text is set in ${DEFAULT_FAMILY}`, hint);
    else if (code === 'unsupported-svg' && message.startsWith('font-stretch '))
      report(
        'replaced-font',
        place,
        'this text is set at its usual width',
        'name the narrow or wide font as its family',
      );
    else report(code, place, message, hint);
  };

/** resvg 2.6 also puts markers in the middle of an arc, and never between a fill and a stroke. */
function hasHardMarkers(styled: StyledElement, isMarked = false, isMarkedInside = false): boolean {
  const marks = (name: string) => styled.own[name]?.includes('url(') === true;
  const inside = isMarkedInside || marks('marker') || marks('marker-mid');
  const marked = isMarked || inside || marks('marker-start') || marks('marker-end');
  if (inside && /a/i.test(styled.own.d ?? '')) return true;
  const first = /^(fill|stroke)\s+markers/.exec(styled.text('paint-order') ?? '')?.[1];
  if (marked && (first === 'fill' || (first && styled.text('fill') !== 'none'))) return true;
  return styled.children.some((child) => hasHardMarkers(child, marked, inside));
}

/** As vectors if they can show it, and otherwise as pixels. */
function drawArtwork(artwork: Artwork, given: DocumentSettings): readonly SceneNode[] {
  const settings = { ...given, report: lenient(given.report) };
  const { name, root, viewBox } = artwork;
  const { resources, report } = settings;
  const clipped = containsElement(root, 'mask') ? withMasksAsClips(root, resources) : root;
  const { nodes, problems } = tryDrawing(clipped, viewBox, settings);
  limitLinks(nodes, root);
  // Text is set here whoever draws the rest, so it would miss what such a selector says of it.
  const hasText = containsElement(root, 'text');
  const isEffect = (problem: Problem) => effectOf(problem) && !(hasText && effectOf(problem) === 'nested selectors');
  for (const problem of problems) if (!isEffect(problem)) report(...problem);
  const effects = problems.filter(isEffect);
  const [first] = effects;
  if (!first) return nodes;

  const markup = markupOf(root, viewBox, settings);
  const onlyNeedsPaths = effects.every((problem) => BECOME_PATHS.includes(effectOf(problem) ?? ''));
  const paths = onlyNeedsPaths ? asPaths(markup, artwork, settings) : undefined;
  if (paths) return paths;
  report(
    'rasterised-svg',
    first[1],
    `${name} has ${[...new Set(effects.map(effectOf))].join(' and ')}, so it prints as pixels at print resolution`,
    'to keep it vector, take the effect out; to accept it, write allow: { rasterised-svg: why } in cards.yaml',
  );
  const source = new PaintedSvg(name, markup, viewBox, root.place(), resources.icons.pictures);
  resources.icons.pictures.adopt(source);
  return [{ kind: 'picture', source, box: viewBox, shown: viewBox, place: () => root.place() }];
}

function markupOf(root: XmlElement, viewBox: Box, settings: DocumentSettings): Standalone {
  const { currentPaint } = settings;
  const colour = currentPaint?.kind === 'colour' ? currentPaint : currentPaint?.stops[0]?.colour;
  const color = colour
    ? toHex(colour) +
      Math.round(255 * colour.alpha + 256)
        .toString(16)
        .slice(1)
    : 'black';
  let isOpen = false;
  // What the root and its style sheet lack has been reported already.
  const report: Report = (...problem) => isOpen && settings.report(...problem);
  const canvas = new SvgDocument({ ...root, attributes: { color, ...root.attributes } }, { ...settings, report });
  canvas.root.viewport = viewBox;
  isOpen = true;
  return standalone(canvas.root);
}

function asPaths(markup: Standalone, { root, viewBox }: Artwork, settings: DocumentSettings): SceneNode[] | undefined {
  if (!markup.every((part) => typeof part === 'string')) return undefined;
  if (hasHardMarkers(new SvgDocument(root, { ...settings, report: ignoreProblems }).root)) return undefined;
  // resvg knows the short form only in a style sheet.
  const svg = (opening(viewBox, viewBox) + markup.join('')).replaceAll(
    ';marker:none;',
    ';marker-start:none;marker-mid:none;marker-end:none;',
  );
  const plain = BEYOND_RESVG.test(svg) ? undefined : settings.resources.icons.pictures.assets.simplifiedArt.get(svg);
  const plainRoot = plain && attempt(ignoreProblems, () => parseXml(plain, () => root.place()));
  const drawn = plainRoot ? tryDrawing(plainRoot, viewBox, settings) : undefined;
  return drawn?.problems.length === 0 ? drawn.nodes : undefined;
}
