import { splitIntoRuns, sum } from '../../base/collections.ts';
import { joinPaths, type Path, pathBounds, polyline, subpathsOf } from '../../base/geometry.ts';
import { holdsBlend, isLayer, patternsOn } from '../../scene/effects.ts';
import { placedGlyphs, textPath } from '../../scene/glyphs.ts';
import {
  type Group,
  group,
  type Paint,
  type SceneNode,
  type Shape,
  type Stroke,
  stroked,
  type Text,
} from '../../scene/nodes.ts';
import { factOfGroups, isBlended } from '../../scene/walk.ts';
import type { GlyphRun } from '../../text/model.ts';
import {
  extentOf,
  hasTranslucentStop,
  isDashed,
  isFlat,
  isLargePath,
  precise,
  visiblePaint,
  visibleStroke,
} from '../vector.ts';
import type { ContentStream } from './content.ts';
import { groundOf, setBlend, setMask, tilingOf } from './effects.ts';
import { PdfFonts } from './fonts.ts';
import { PdfImages } from './images.ts';
import { holdsStructure, type StructureTree } from './navigation.ts';
import { fade, flood, type PdfResources, setPattern, usePattern, withoutHiddenEnds } from './resources.ts';
import { setColour, setOverprint } from './spots.ts';
import { showText } from './text.ts';

type Draw = (content: ContentStream) => void;

const TRANSPARENCY_GROUP = { S: 'Transparency', I: true };

export class PdfPainter {
  readonly fonts: PdfFonts;
  readonly images: PdfImages;

  constructor(readonly resources: PdfResources) {
    this.fonts = new PdfFonts(resources);
    this.images = new PdfImages(resources);
  }

  /** `alpha` applies to each paint separately, and not to the nodes as a whole. */
  draw(content: ContentStream, nodes: readonly SceneNode[], alpha = 1): void {
    for (const node of nodes) {
      if (node.kind === 'group') this.within(content, node, alpha, (inner) => this.children(content, node, inner));
      else if (node.kind === 'shape') this.shape(content, node, alpha);
      else if (node.kind === 'picture') this.withAlpha(content, alpha, () => this.images.draw(content, node));
      else this.text(content, node, alpha);
    }
  }

  /** Marks everything as part of a structure element or as decoration. Marks belong on the page, never in a form. */
  drawTagged(content: ContentStream, nodes: readonly SceneNode[], tags: StructureTree, alpha = 1): void {
    const marked = (begin: string, inside: readonly SceneNode[]) => {
      content.add(begin);
      this.draw(content, inside, alpha);
      content.add('EMC');
    };
    for (const run of splitIntoRuns(nodes, (node, first) => !holdsStructure(node) && !holdsStructure(first))) {
      const [node] = run;
      if (node.kind !== 'group' || !holdsStructure(node)) marked('/Artifact BMC', run);
      else if (!node.structure)
        this.within(content, node, alpha, (inner) => this.drawTagged(content, node.children, tags, inner));
      else if (node.children.length > 0) marked(tags.mark(node.structure), run);
      else tags.elementOf(node.structure);
    }
  }

  /** Calls `draw` in a group's coordinates and clip, unless nothing would show. */
  private within(content: ContentStream, node: Group, outerAlpha: number, draw: (alpha: number) => void): void {
    const { transform, clip } = node;
    const alpha = outerAlpha * Math.min(1, node.opacity ?? 1);
    if (alpha <= 0 || node.children.length === 0 || (transform && isFlat(transform)) || clip?.path.steps === '') return;
    const overprints = node.overprint && this.resources.colours.hasSpots;
    if (!transform && !clip && !overprints && !node.mask && !isBlended(node)) {
      draw(alpha);
      return;
    }
    content.isolated(() => {
      if (overprints) setOverprint(content, this.resources);
      if (transform) content.transform(transform);
      if (clip) content.clip(clip.path, clip.evenOdd);
      if (node.mask) setMask(content, this.resources, node.mask, (inside, nodes) => this.draw(inside, nodes));
      if (node.blend && isBlended(node)) setBlend(content, this.resources, node.blend);
      draw(alpha);
    });
  }

  /** A group's transform, clip and opacity stay outside its form, so that the form serves in other places too. */
  private children(content: ContentStream, node: Group, alpha: number): void {
    const { children } = node;
    const isWhole = node.mask !== undefined || isBlended(node) || (isLayer(node) && holdsBlend(node));
    const blended = isWhole || alpha < 1;
    if (!isWhole && (blended ? !node.repeated && isOnePaint(children) : !deservesForm(node))) {
      this.draw(content, children, alpha);
      return;
    }
    const bounds = extentOf(children);
    if (!bounds) return;
    const form = this.resources.formOf(children, blended ? 'blended' : '', {
      bounds,
      scale: content.scale,
      group: blended ? TRANSPARENCY_GROUP : undefined,
      draw: (inside) => this.draw(inside, children),
    });
    this.withAlpha(content, alpha, () => content.place(form));
  }

  /** Fill and stroke are painted apart: PDF would knock the one out of the other, and SVG lays one over the other. */
  private shape(content: ContentStream, shape: Shape, alpha: number): void {
    const { path, evenOdd } = shape;
    if (!path.steps) return;
    const fill = visiblePaint(shape.fill);
    const stroke = visibleStroke(shape.stroke);
    if (fill) this.fillOrStroke(content, { kind: 'shape', path, evenOdd, fill }, fill, alpha);
    if (stroke) this.fillOrStroke(content, stroked(path, stroke), stroke.paint, alpha);
  }

  /** Draws a shape that has a fill or a stroke, but not both. */
  private fillOrStroke(content: ContentStream, shape: Shape, paint: Paint, alpha: number): void {
    const { path, stroke, evenOdd } = shape;
    const trace = (target: ContentStream) => {
      if (stroke) setPen(target, stroke);
      const traced = stroke?.cap === 'square' ? withSquareDots(path, target.decimals) : path;
      target.path(traced, stroke ? 'S' : evenOdd ? 'f*' : 'f');
    };
    const direct = (target: ContentStream) => this.withPaint(target, shape, paint, alpha, trace);
    const bounds = isLargePath(path) && extentOf([shape]);
    if (!bounds) {
      direct(content);
      return;
    }
    // A flat colour stays outside the form, so one icon serves every colour. Not all readers let a form inherit more.
    const flat = paint.kind === 'colour';
    const variant = `${stroke ? penKey(stroke) : evenOdd === true} ${flat ? '' : JSON.stringify([paint, alpha])}`;
    const form = this.resources.formOf(path, variant, { bounds, scale: content.scale, draw: flat ? trace : direct });
    const place: Draw = (target) => target.place(form);
    if (flat) this.withPaint(content, shape, paint, alpha, place);
    else place(content);
  }

  private text(content: ContentStream, text: Text, alpha: number): void {
    const outline = visibleStroke(text.outline);
    if (outline) this.draw(content, outlineOf(text.runs, outline), alpha);
    // Clear letters are still written, so that text with only an outline can be found.
    const fill = visiblePaint(text.fill);
    if (fill) this.withPaint(content, text, fill, alpha, (target) => showText(target, this.fonts, text.runs));
    else if (text.outline) {
      content.isolated(() => {
        content.add('3 Tr');
        showText(content, this.fonts, text.runs);
      });
    }
  }

  /** Sets up `paint` for `draw`, which draws the node in whatever paint is current. */
  private withPaint(content: ContentStream, node: Shape | Text, paint: Paint, alpha: number, draw: Draw): void {
    const target = node.kind === 'shape' && node.stroke ? 'stroke' : 'fill';
    if (paint.kind === 'colour') {
      setColour(content, this.resources, paint, target);
      this.withAlpha(content, alpha * paint.alpha, () => draw(content));
      return;
    }
    if (paint.kind === 'pattern') {
      // Poppler leaves hairlines between tiles, through which only their own ground should show.
      const ground = node.kind === 'shape' && groundOf(paint);
      if (ground) this.withPaint(content, node, ground, alpha, draw);
      usePattern(
        content,
        tilingOf(content, this.resources, paint, (inside, nodes) => this.draw(inside, nodes)),
        target,
      );
      draw(content);
      return;
    }
    content.isolated(() => {
      const bounds = hasTranslucentStop(paint) && extentOf([node]);
      if (bounds) fade(content, this.resources, paint, bounds);
      if (alpha < 1) this.setOpacity(content, alpha);
      if (node.kind === 'shape' && target === 'fill') {
        // A pattern is tied to one place on the page, but a shading within a clip serves every card.
        content.clip(node.path, node.evenOdd);
        flood(content, this.resources, withoutHiddenEnds(paint, pathBounds(node.path)));
        return;
      }
      const withPattern: Draw = (inside) => {
        setPattern(inside, this.resources, paint, target);
        draw(inside);
      };
      if (bounds && target === 'stroke') {
        // Unless a stroke is in a group, pdf.js masks it only as far as its centre line.
        const form = this.resources.form({
          bounds,
          scale: content.scale,
          group: TRANSPARENCY_GROUP,
          draw: withPattern,
        });
        content.place(form);
      } else withPattern(content);
    });
  }

  private withAlpha(content: ContentStream, alpha: number, draw: () => void): void {
    if (alpha === 1) {
      draw();
      return;
    }
    content.isolated(() => {
      this.setOpacity(content, alpha);
      draw();
    });
  }

  private setOpacity(content: ContentStream, alpha: number): void {
    content.add(`${content.use(this.resources.opacity(alpha))} gs`);
  }
}

/** Whether nothing in these nodes is painted over anything else, so that fading them needs no transparency group. */
function isOnePaint(nodes: readonly SceneNode[]): boolean {
  const [only] = nodes;
  if (!only || nodes.length > 1) return false;
  if (only.kind === 'group') return isOnePaint(only.children);
  if (only.kind === 'picture') return true;
  // Readers would fade each part of a pattern by itself.
  if (patternsOn(only).length > 0) return false;
  return only.kind === 'shape' ? !(only.fill && only.stroke) : !only.outline;
}

/** An outline is drawn as paths, or a search would find the words twice. Separate letters can be stored once each. */
function outlineOf(runs: readonly GlyphRun[], outline: Stroke): SceneNode[] {
  const { paint, width, dash } = outline;
  if (paint.kind !== 'colour' || paint.alpha < 1 || dash.length > 0) return [stroked(textPath(runs), outline)];
  return runs.flatMap((run) => {
    const stroke = { ...outline, width: width / run.size };
    return placedGlyphs(run).map(({ path, transform }) => group([stroked(path, stroke)], { transform }));
  });
}

const CAPS = { butt: '0 J', round: '1 J', square: '2 J' };
const JOINS = { miter: '0 j', round: '1 j', bevel: '2 j' };

/** Sets all of a stroke but its paint. */
function setPen(content: ContentStream, stroke: Stroke): void {
  content.set('width', `${precise(stroke.width)} w`);
  content.set('cap', CAPS[stroke.cap]);
  content.set('join', JOINS[stroke.join]);
  if (stroke.join === 'miter') content.set('mitre', `${precise(Math.max(1, stroke.miterLimit))} M`);
  content.set('dash', isDashed(stroke) ? dashOperator(stroke) : '[]0 d');
}

const penKey = ({ width, cap, join, miterLimit, dash, dashOffset }: Stroke): string =>
  `${width} ${cap} ${join} ${miterLimit} ${dash} ${dashOffset}`;

function dashOperator({ dash, dashOffset }: Stroke): string {
  // Readers disagree about an odd list of lengths, and PDF has no negative offset.
  const lengths = dash.length % 2 ? [...dash, ...dash] : dash;
  const period = sum(lengths);
  return `[${lengths.map(precise).join(' ')}]${precise(((dashOffset % period) + period) % period)} d`;
}

/** SVG draws a line of no length with square caps as a square. PDF does not, so the line gets the least length. */
function withSquareDots(path: Path, decimals: number): Path {
  const step = 10 ** -decimals;
  const parts = subpathsOf(path).map((part) => {
    const box = pathBounds(part);
    const isDot = box && part.steps !== 'M' && Math.max(box.width, box.height) < step;
    return isDot ? polyline([box.x, box.y, box.x + step, box.y]) : part;
  });
  return joinPaths(parts);
}

// A heavy group is stored as a form, which other cards can share. Its weight counts the numbers that it would write.
const LARGE_GROUP = 160;
const NODE_WEIGHT = 8;

interface GroupWeight {
  readonly weight: number;
  readonly hasText: boolean;
}

/** Text differs from card to card, so a group with any is shared only if it is marked as repeated. */
const deservesForm = (group: Group): boolean => group.repeated || isWorthSharing(weigh(group));

const isWorthSharing = ({ weight, hasText }: GroupWeight) => !hasText && weight >= LARGE_GROUP;

const WITH_TEXT: GroupWeight = { weight: 0, hasText: true };

const weigh: (group: Group) => GroupWeight = factOfGroups((children) => {
  let weight = 0;
  for (const child of children) {
    const inner = child.kind === 'group' ? weigh(child) : undefined;
    if (child.kind === 'text' || inner?.hasText) return WITH_TEXT;
    weight += NODE_WEIGHT;
    if (child.kind === 'shape') weight += isLargePath(child.path) ? 0 : child.path.points.length;
    else if (child.kind === 'group' && inner)
      weight += (child.clip?.path.points.length ?? 0) + (child.repeated || isWorthSharing(inner) ? 0 : inner.weight);
  }
  return { weight, hasText: false };
});
