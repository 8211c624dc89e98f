import { remember } from '../../base/collections.ts';
import {
  type Box,
  describeSize,
  joinPaths,
  type Matrix,
  multiply,
  type Path,
  pathBounds,
  type Size,
  scaling,
  transformBox,
  transformPath,
} from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import { drawBooks } from '../../layout/books.ts';
import { type Cut, cutInWords } from '../../model/cut.ts';
import { BOOKS, type BookName, type Card, type Component, type Side } from '../../model/game.ts';
import { innerScenesOf } from '../../scene/effects.ts';
import { placedGlyphs } from '../../scene/glyphs.ts';
import {
  type Clip,
  type GradientStop,
  type Group,
  group,
  type LinearGradient,
  type Paint,
  type Pattern,
  type Picture,
  type RadialGradient,
  type SceneNode,
  type Shape,
  type Stroke,
  type Text,
} from '../../scene/nodes.ts';
import { boxOfMark, type Mark, marksIn, wholeSide } from '../../scene/walk.ts';
import type { Edition } from '../../template/edition.ts';
import { sidesOf } from '../../template/project.ts';
import type { Glyph } from '../../text/fonts/open-type.ts';
import type { GlyphRun } from '../../text/model.ts';

// Fingerprints say how a card or a book prints. Users' approvals store them, so a change to how they are made reopens
// every card of every deck.

/** One letter, shape or picture where it stands on a side. */
export interface KeyedMark {
  /** The same for marks that print alike, whatever template, font file or grouping they came from. */
  key(): string;
  box(): Box | undefined;
}

/** The properties of a type that are in neither list. */
type Unlisted<Type, InKey extends keyof Type, NotPrinted extends keyof Type = never> = Exclude<
  keyof Type,
  InKey | NotPrinted
>;

// This fails to compile when the scene gains a property. If the property changes the look, add it to the first list,
// and to a key below only where it is set, so that other cards keep their fingerprints. Otherwise add it to the second.
({}) satisfies Record<
  | Exclude<SceneNode['kind'], 'shape' | 'text' | 'picture' | 'group'>
  | Exclude<Paint['kind'], 'colour' | 'linear' | 'radial' | 'pattern'>
  | Unlisted<Shape, 'kind' | 'path' | 'evenOdd' | 'fill' | 'stroke', 'origin'>
  | Unlisted<Text, 'kind' | 'runs' | 'fill' | 'outline', 'origin' | 'isShrunk' | 'sizePlace'>
  | Unlisted<Picture, 'kind' | 'source' | 'box' | 'shown', 'place' | 'origin'>
  | Unlisted<
      Group,
      'kind' | 'children' | 'transform' | 'clip' | 'opacity' | 'mask' | 'blend' | 'plate' | 'overprint',
      'place' | 'role' | 'name' | 'repeated' | 'part' | 'structure' | 'origin' | 'frame' | 'callAt'
    >
  | Unlisted<Pattern, 'kind' | 'tile' | 'transform'>
  | Unlisted<Clip, 'path' | 'evenOdd', 'isLettering'>
  | Unlisted<Path, 'steps' | 'points'>
  | Unlisted<Stroke, 'paint' | 'width' | 'cap' | 'join' | 'miterLimit' | 'dash' | 'dashOffset', 'place'>
  | Unlisted<Extract<Paint, { kind: 'colour' }>, 'kind' | 'rgb' | 'alpha' | 'cmyk' | 'spot', 'place'>
  | Unlisted<LinearGradient, 'kind' | 'from' | 'to' | 'stops' | 'transform'>
  | Unlisted<RadialGradient, 'kind' | 'centre' | 'radius' | 'focus' | 'stops' | 'transform'>
  | Unlisted<GradientStop, 'offset' | 'colour'>
  | Unlisted<GlyphRun, 'font' | 'size' | 'x' | 'y' | 'words' | 'bends', 'width' | 'rightToLeft'>
  | Unlisted<Glyph, 'id' | 'advance' | 'dx' | 'dy', 'text'>,
  'listed'
>;

/** Says how one side of one copy prints, and how it is cut. A piece with no back of its own has none for the back. */
async function sideFingerprint(edition: Edition, card: Card, side: Side, copy?: number) {
  const { host, project } = edition;
  const { component } = card;
  if (!sidesOf(project, component).includes(side)) return undefined;
  const edge = edgeOf(host, component);
  const drawing = await fingerprintOf(host, edition[side](card, copy), component.size);
  return edge ? digestOf(host, `${drawing} ${edge}`) : drawing;
}

/** A side that shows the number of its copy has one fingerprint for all the copies. */
export async function cardFingerprints(edition: Edition, card: Card): Promise<Partial<Record<Side, string>>> {
  const fingerprints: Partial<Record<Side, string>> = {};
  for (const side of sidesOf(edition.project, card.component)) {
    const all = [await sideFingerprint(edition, card, side)];
    if (edition.differsByCopy(card, side))
      for (let copy = 2; copy <= card.count; copy++) all.push(await sideFingerprint(edition, card, side, copy));
    fingerprints[side] = new Set(all).size > 1 ? digestOf(edition.host, all.join()) : all[0];
  }
  return fingerprints;
}

const cuts = new WeakMap<Component, Cut>();

/** An outline is measured as a share of its box, so that one which is only scaled has changed in size alone. */
export const cutOf = (host: Host, component: Component): Cut =>
  remember(cuts, component, () => {
    const { shape, size } = component;
    if (shape.kind !== 'outline') return cutInWords(component);
    const lines = joinPaths([shape.path, ...(shape.scores ? [shape.scores] : [])]);
    const outline = pathKey(host, transformPath(scaling(1 / size.width, 1 / size.height), lines));
    return { ...cutInWords(component), outline };
  });

export function edgeOf(host: Host, component: Component): string {
  const { shape, corner, outline } = cutOf(host, component);
  return [shape, corner, outline].filter(Boolean).join();
}

export async function bookFingerprints(edition: Edition, paper: Size) {
  const { host } = edition;
  const documents = await drawBooks(edition, paper);
  const fingerprints: Partial<Record<BookName, string>> = {};
  for (const name of BOOKS) {
    const pages: string[] = [];
    for (const page of documents[name]?.pages ?? []) pages.push(await fingerprintOf(host, group(page.nodes), page));
    if (pages.length > 0) fingerprints[name] = digestOf(host, pages.join());
  }
  return fingerprints;
}

const sideFingerprints = new WeakMap<Group, Promise<string>>();

const fingerprintOf = (host: Host, side: Group, size: Size): Promise<string> =>
  remember(sideFingerprints, side, async () =>
    digestOf(
      host,
      [describeSize(size), ...(await keyedMarksIn(host, wholeSide(side))).map(({ key }) => key())].join('\n'),
    ),
  );

/** Lists what a side or a part of one prints, in the order of painting. A mark that a clip hides wholly is left out. */
export async function keyedMarksIn(host: Host, start: Mark): Promise<KeyedMark[]> {
  const keyed: KeyedMark[] = [];
  for (const mark of marksIn(start, (each) => boxOfMark(each) !== undefined, isFaded)) {
    const { node, toSide } = mark;
    const clips = mark.clips.map(({ path, evenOdd = false }) => `${pathKey(host, path)}${evenOdd}`).join();
    const inner = innerScenesOf(node).length > 0 ? await innerKey(host, mark) : '';
    const context = `${clips}${platesKey(mark.parent)}`;
    const add = (what: string, matrix: Matrix, box = () => boxOfMark(mark)) =>
      keyed.push({ key: () => `${what}${inner} ${numbersKey(matrix)} ${context}`, box });
    if (node.kind === 'shape')
      add(
        `${pathKey(host, node.path)} ${node.evenOdd === true} ${paintKey(node.fill)}/${strokeKey(node.stroke)}`,
        toSide,
      );
    else if (node.kind === 'picture')
      add(`${await node.source.digest()} ${boxKey(node.box)} ${boxKey(node.shown)}`, toSide);
    else if (node.kind === 'text') {
      const paints = `${paintKey(node.fill)}/${strokeKey(node.outline)}`;
      for (const { path, transform } of node.runs.flatMap(placedGlyphs)) {
        const matrix = multiply(toSide, transform);
        add(`${pathKey(host, path)} ${paints}`, matrix, () => {
          const bounds = pathBounds(path);
          return bounds && transformBox(matrix, bounds);
        });
      }
    } else {
      // A group fades as one picture, which looks different from fading each mark in it.
      const inside = await keyedMarksIn(host, {
        ...mark,
        node: { ...node, opacity: undefined, mask: undefined, blend: undefined },
      });
      for (const [index, { key, box }] of inside.entries())
        keyed.push({
          key: () => `${key()} ${numbersKey([node.opacity ?? 1])} ${index === 0}${inner}${node.blend ?? ''}`,
          box,
        });
    }
  }
  return keyed;
}

export const isFaded = ({ node }: Mark) =>
  node.kind === 'group' && ((node.opacity ?? 1) < 1 || Boolean(node.mask ?? node.blend));

/** What is in a mark's mask or patterns, where it lies on the side. */
async function innerKey(host: Host, { node, toSide }: Mark): Promise<string> {
  const scenes = innerScenesOf(node).map(([nodes, transform]) =>
    group(nodes, { transform: multiply(toSide, transform) }),
  );
  return digestOf(host, (await keyedMarksIn(host, wholeSide(group(scenes)))).map(({ key }) => key()).join('\n'));
}

/** The plates and the overprint of a mark and the groups around it. */
export function platesKey(mark: Mark | undefined): string {
  if (mark?.node.kind !== 'group') return '';
  const { plate, overprint } = mark.node;
  return platesKey(mark.parent) + (plate ? ` ${plate.kind} ${plate.name}` : '') + (overprint ? ' overprint' : '');
}

const digestOf = (host: Host, text: string) => host.hash([text]).slice(0, 16);

/**
 * Rounds far more finely than any printer, and far more coarsely than the noise of floating point. The odd addition
 * keeps a round number away from the point at which that noise would decide the rounding.
 */
const numbersKey = (numbers: readonly number[]) => numbers.map((number) => Math.round(number * 1e5 + 0.0123)).join();

const pathKeys = new WeakMap<Path, string>();

const pathKey = (host: Host, path: Path) =>
  remember(pathKeys, path, () => digestOf(host, path.steps + numbersKey(path.points)));

const boxKey = ({ x, y, width, height }: Box) => numbersKey([x, y, width, height]);

function paintKey(paint: Paint | undefined): string {
  if (!paint) return '';
  if (paint.kind === 'colour')
    return numbersKey([...paint.rgb, paint.alpha, ...(paint.cmyk ?? [])]) + (paint.spot?.name ?? '');
  if (paint.kind === 'pattern') return numbersKey([paint.tile.width, paint.tile.height, ...paint.transform]);
  const geometry =
    paint.kind === 'linear' ? [...paint.from, ...paint.to] : [...paint.centre, ...paint.focus, paint.radius];
  const stops = paint.stops.map(({ offset, colour }) => `${numbersKey([offset])}:${paintKey(colour)}`);
  return `${numbersKey([...geometry, ...paint.transform])} ${stops}`;
}

function strokeKey(stroke: Stroke | undefined): string {
  if (!stroke) return '';
  const { paint, width, cap, join, miterLimit, dash, dashOffset } = stroke;
  return `${paintKey(paint)} ${cap} ${join} ${numbersKey([width, miterLimit, dashOffset, ...dash])}`;
}
