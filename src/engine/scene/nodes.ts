import { BLACK, type Colour, mix, rgb, WHITE } from '../base/colour.ts';
import { type Box, type Matrix, type Mm, type Path, rectangle, type Size, translation } from '../base/geometry.ts';
import type { Place, SourceSpan } from '../base/problems.ts';
import type { GlyphRun } from '../text/model.ts';
import type { PictureSource } from './pictures/source.ts';

// The display list that every output draws. Nodes never change, and one node may stand in many places.
/** Something that preflight reports at a place of its own, and not at the element that drew it. */
interface Written {
  readonly place?: () => Place;
}

/** The SVG element that drew a node. Cards whose templates wrote the same markup share these records. */
export interface ElementOrigin {
  readonly name: string;
  /** Where its tag, or one of its attributes, is written. */
  place(attribute?: string): Place;
  /** Its span in its file and, in a template, which part of the template's output holds its tag. */
  locate(): { readonly span: SourceSpan; readonly outputIndex?: number };
  /** The `<use>` that shows it, if that has no node of its own. */
  readonly usedBy?: ElementOrigin;
}

/** A call of a partial, or one turn of a loop. */
export interface TemplateCall {
  readonly caller: TemplateCall | undefined;
  readonly partial: string | undefined;
  /** The index of the loop's turn, from 0. */
  readonly turn: number | undefined;
  /** The span of the partial's tag, or of the whole loop. */
  span(): SourceSpan;
}

interface Drawn {
  /** Undefined for a node that no SVG element drew, such as a rulebook's text. `drawnElements` reads these. */
  readonly origin?: ElementOrigin;
}

/** Only a colour that is given as CMYK keeps its place. */
export type WrittenColour = Colour & Written;

export interface GradientStop {
  readonly offset: number;
  readonly colour: WrittenColour;
}

interface GradientBase {
  /** Two or more, with offsets that never fall, from 0 to 1. The end colours go on for ever. */
  readonly stops: readonly GradientStop[];
  /** From the gradient's coordinates to those of what it paints. */
  readonly transform: Matrix;
}

export interface LinearGradient extends GradientBase {
  readonly kind: 'linear';
  readonly from: readonly [number, number];
  readonly to: readonly [number, number];
}

export interface RadialGradient extends GradientBase {
  readonly kind: 'radial';
  readonly centre: readonly [number, number];
  readonly radius: number;
  readonly focus: readonly [number, number];
}

let tileCount = 0;

/** What a pattern repeats. It starts at the origin, and is cut off at its size. */
export class Tile implements Size {
  private readonly serial = tileCount++;

  constructor(
    readonly nodes: readonly SceneNode[],
    readonly width: number,
    readonly height: number,
  ) {}

  /** Caches know a paint by its JSON, which cannot hold a scene. */
  toJSON(): number {
    return this.serial;
  }
}

export interface Pattern {
  readonly kind: 'pattern';
  readonly tile: Tile;
  /** From the tile's coordinates to those of what it paints. */
  readonly transform: Matrix;
}

/** Opacity is in the colours' alpha. */
export type Paint = WrittenColour | LinearGradient | RadialGradient | Pattern;

/** A stroke's `place` is where its width is written. */
export interface Stroke extends Written {
  readonly paint: Paint;
  readonly width: number;
  readonly cap: 'butt' | 'round' | 'square';
  readonly join: 'miter' | 'round' | 'bevel';
  readonly miterLimit: number;
  readonly dash: readonly number[];
  readonly dashOffset: number;
}

/** The stroke is drawn over the fill. */
export interface Shape extends Drawn {
  readonly kind: 'shape';
  readonly path: Path;
  readonly evenOdd?: boolean;
  readonly fill?: Paint;
  readonly stroke?: Stroke;
}

export interface Text extends Drawn {
  readonly kind: 'text';
  readonly runs: readonly GlyphRun[];
  readonly fill: Paint;
  /** Drawn behind the letters. */
  readonly outline?: Stroke;
  readonly isShrunk?: boolean;
  /** Where its `font-size` is written, or the `min-size` that let it shrink. */
  readonly sizePlace?: () => Place;
}

export interface Picture extends Drawn {
  readonly kind: 'picture';
  readonly source: PictureSource;
  /** Where the whole picture lies. */
  readonly box: Box;
  /** What is drawn. Where this reaches past the box, the picture's edges are drawn out to fill it. */
  readonly shown: Box;
  /** Where the deck names it. */
  place(): Place;
}

export interface Clip {
  readonly path: Path;
  readonly evenOdd?: boolean;
  /** The path is that of words, which must stay readable. */
  readonly isLettering?: boolean;
}

export const BLEND_MODES = [
  ...(['normal', 'multiply', 'screen', 'overlay', 'darken', 'lighten', 'color-dodge', 'color-burn'] as const),
  ...(['hard-light', 'soft-light', 'difference', 'exclusion', 'hue', 'saturation', 'color', 'luminosity'] as const),
];

export type BlendMode = (typeof BLEND_MODES)[number];

/** An element of a document's logical structure. Several groups, even on different pages, can be parts of one. */
export interface Structure {
  /** A standard PDF structure type, such as `H1`, `P`, `L`, `LI`, `Table`, `TD`, `Figure` or `Link`. */
  readonly type: string;
  /** Without a parent, it stands directly in the document. */
  readonly parent?: Structure;
  /** What a figure shows. */
  readonly alt?: string;
}

/** A plate that is no colour of the art. Its `kind` says how a press makes it, and whether other prints show it. */
export interface Plate {
  readonly name: string;
  readonly kind: 'foil' | 'varnish' | 'white' | 'die';
}

/** Only an icon or a picture has a place, which then stands for all that is in it. */
export interface Group extends Drawn, Written {
  readonly kind: 'group';
  readonly children: readonly SceneNode[];
  readonly transform?: Matrix;
  /** In the children's coordinates. */
  readonly clip?: Clip;
  /** Applies to the children as one picture, as in SVG. */
  readonly opacity?: number;
  /** Nodes in greys, in the children's coordinates. The children show as far as these are light. */
  readonly mask?: readonly SceneNode[];
  /** How the children meet what is below. Any mode, like a clip, a mask or opacity, keeps their own blends among them. */
  readonly blend?: BlendMode;
  /** A press prints the children on this plate alone. The opacity of such a group only hides it from other prints. */
  readonly plate?: Plate;
  /** Whether a press leaves the inks under the children as they are. */
  readonly overprint?: boolean;
  /** A `symbol` must stay clear of the cut like text; `art` is decoration, whatever it holds. */
  readonly role?: 'art' | 'symbol';
  /** The icon's name, if the group is an icon. */
  readonly name?: string;
  /** Marks a group that is drawn several times, such as a card with copies. */
  readonly repeated?: boolean;
  /** Names a part of a card, for the rulebook to point at. */
  readonly part?: string;
  /** What the children are in a tagged document. Such groups are never inside one another. */
  readonly structure?: Structure;
  /** The box that layout gave a text box, row, column, icon or image, in the parent's coordinates. */
  readonly frame?: Box;
  /** On the root of a template's drawing: the innermost call that led to a part of the template's output. */
  readonly callAt?: (outputIndex: number) => TemplateCall | undefined;
}

export type SceneNode = Shape | Text | Picture | Group;

/** Every group has every key, in one order, which makes walking a scene several times faster. */
export function group(children: readonly SceneNode[], settings: Omit<Group, 'kind' | 'children'> = {}): Group {
  const { transform, clip, opacity, role, name, repeated, part, structure, place, origin, frame, callAt } = settings;
  return {
    kind: 'group',
    children,
    transform,
    clip,
    opacity,
    mask: settings.mask,
    blend: settings.blend,
    plate: settings.plate,
    overprint: settings.overprint,
    role,
    name,
    repeated,
    part,
    structure,
    place,
    origin,
    frame,
    callAt,
  };
}

/** Whether a node is a group that does nothing to its children. It may still say where they came from. */
export const isBareGroup = (node: SceneNode): node is Group =>
  node.kind === 'group' &&
  Object.values(node).filter((value) => value !== undefined && value !== node.origin && value !== node.frame).length ===
    2;

export function solidStroke(width: Mm, paint: Paint = BLACK): Stroke {
  return { paint, width, cap: 'butt', join: 'miter', miterLimit: 4, dash: [], dashOffset: 0 };
}

export const filled = (path: Path, fill: Paint): Shape => ({ kind: 'shape', path, fill });
export const stroked = (path: Path, stroke: Stroke): Shape => ({ kind: 'shape', path, stroke });

export const moved = (node: SceneNode, x: Mm, y: Mm): SceneNode =>
  x === 0 && y === 0 ? node : group([node], { transform: translation(x, y) });

export const clippedTo = (box: Box, nodes: readonly SceneNode[]): Group =>
  group(nodes, { clip: { path: rectangle(box) } });

export const strokeOn = (node: Shape | Text): Stroke | undefined =>
  node.kind === 'shape' ? node.stroke : node.outline;

/** The colours of a shape or a text, with every stop of a gradient and all that is in a pattern. */
export function coloursOf(node: SceneNode): WrittenColour[] {
  if (node.kind !== 'shape' && node.kind !== 'text') return [];
  const [fill, stroke] = [node.fill ? coloursOfPaint(node.fill) : [], strokeOn(node)];
  return stroke ? [...fill, ...coloursOfPaint(stroke.paint)] : fill;
}

function coloursOfPaint(paint: Paint): WrittenColour[] {
  if (paint.kind === 'colour') return [paint];
  return paint.kind === 'pattern' ? paint.tile.nodes.flatMap(coloursIn) : paint.stops.map(({ colour }) => colour);
}

export const coloursIn = (node: SceneNode): WrittenColour[] =>
  node.kind === 'group' ? node.children.flatMap(coloursIn) : coloursOf(node);

export const withTileNodes = (pattern: Pattern, nodes: readonly SceneNode[]): Pattern => ({
  ...pattern,
  tile: new Tile(nodes, pattern.tile.width, pattern.tile.height),
});

type ColourChange = (colour: WrittenColour) => WrittenColour;
type PictureChange = (source: PictureSource) => PictureSource;

/** A scene with other colours and pictures. Its masks stay as they are. */
export function recoloured(nodes: readonly SceneNode[], change: ColourChange, picture?: PictureChange): SceneNode[] {
  return nodes.map((node) => {
    if (node.kind === 'group') return { ...node, children: recoloured(node.children, change, picture) };
    if (node.kind === 'picture') return picture ? { ...node, source: picture(node.source) } : node;
    return mapPaints(node, (paint) => mapColours(paint, change, picture));
  });
}

export function mapPaints(node: Shape | Text, change: (paint: Paint, isStroke: boolean) => Paint): Shape | Text {
  const line = (stroke?: Stroke) => stroke && { ...stroke, paint: change(stroke.paint, true) };
  return node.kind === 'text'
    ? { ...node, fill: change(node.fill, false), outline: line(node.outline) }
    : { ...node, fill: node.fill && change(node.fill, false), stroke: line(node.stroke) };
}

export function mapColours(paint: Paint, change: ColourChange, picture?: PictureChange): Paint {
  if (paint.kind === 'colour') return change(paint);
  if (paint.kind === 'pattern') return withTileNodes(paint, recoloured(paint.tile.nodes, change, picture));
  return { ...paint, stops: paint.stops.map((stop) => ({ ...stop, colour: change(stop.colour) })) };
}

/** A pattern may have gaps and pictures, so it counts as covering half, and as this grey if it has no colour. */
const PATTERNED = rgb(128, 128, 128, 0.5);

/** A gradient's average colour, with its stops weighted by their alpha. */
export function averageOf(paint: Paint): Colour {
  if (paint.kind === 'colour') return paint;
  let [average, weight] = [WHITE, 0];
  const colours = coloursOfPaint(paint);
  if (colours.length === 0) return PATTERNED;
  for (const colour of colours) {
    weight += colour.alpha;
    if (weight > 0) average = mix(average, colour, colour.alpha / weight);
  }
  return rgb(...average.rgb, (weight / colours.length) * (paint.kind === 'pattern' ? PATTERNED.alpha : 1));
}

export const firstColourOf = (paint: Paint) => coloursOfPaint(paint)[0];

export function faded(paint: Paint, opacity: number): Paint {
  if (opacity === 1) return paint;
  if (paint.kind === 'pattern') return withTileNodes(paint, [group(paint.tile.nodes, { opacity })]);
  return mapColours(paint, (colour) => ({ ...colour, alpha: colour.alpha * opacity }));
}

export const opaque = (colour: Colour): Colour => rgb(...colour.rgb, 1);

export interface Link {
  readonly box: Box;
  /** `#` and an anchor's name, or a web address. */
  readonly to: string;
  /** The `Link` element whose words are clicked. */
  readonly structure?: Structure;
}

export interface Bookmark {
  readonly title: string;
  readonly anchor: string;
  /** The top level is 1. */
  readonly level: number;
}

export interface Page extends Size {
  readonly nodes: readonly SceneNode[];
  /** How far past its own size the page is printed, to be trimmed. */
  readonly bleed?: Mm;
  /** The paper outside the bleed, for words to the printer. */
  readonly slug?: Mm;
  readonly links?: readonly Link[];
  readonly anchors?: readonly { readonly name: string; readonly x: Mm; readonly y: Mm }[];
}

/** The page with all that it draws, turned clockwise. */
export const quarterTurned = ({ width, height, nodes }: Page): Page => ({
  width: height,
  height: width,
  nodes: [group(nodes, { transform: [0, 1, -1, 0, height, 0] })],
});

export interface PagedDocument {
  readonly title: string;
  /** A BCP 47 tag. */
  readonly language: string;
  /** Which edge a duplex printer should flip on; `none` asks for one side. */
  readonly duplex?: 'none' | 'long' | 'short';
  readonly bookmarks?: readonly Bookmark[];
  /** Whether groups carry their `structure`. Anything outside such a group then counts as decoration. */
  readonly isTagged?: boolean;
  /** Pages can be read only once, and are made one at a time, so that a large deck is never in memory whole. */
  readonly pages: Iterable<Page>;
}
