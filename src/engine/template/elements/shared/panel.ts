import { rgb } from '../../../base/colour.ts';
import { type Box, boxOf, type Path, rectangle, type Size, translation } from '../../../base/geometry.ts';
import { group, type SceneNode, solidStroke, stroked } from '../../../scene/nodes.ts';
import type { Corner, MeasuredBlock, SizeConstraints, StyledElement } from '../../svg/document.ts';
import { paintOf } from '../../svg/paint.ts';
import { BOX_ATTRIBUTES } from '../../svg/properties.ts';

export const PANEL_ATTRIBUTES = [...BOX_ATTRIBUTES, 'padding', 'background', 'border', 'border-width', 'rx'];

const USUAL_BORDER_MM = 0.2;

function parsePadding(text: string, where: StyledElement): number[] | undefined {
  const lengths = where.extentsOf(text);
  return lengths && lengths.length <= 4 ? lengths : undefined;
}

function paddingOf(styled: StyledElement): Box {
  const [top = 0, end = top, bottom = top, start = end] =
    styled.read('padding', parsePadding, 'give one, two or four lengths') ?? [];
  return { x: start !== end && styled.isRightToLeft() ? end : start, y: top, width: start + end, height: top + bottom };
}

const less = (outer: number | undefined, padding: number) =>
  outer === undefined ? outer : Math.max(0, outer - padding);

/** What text boxes, rows and columns share: a size, padding, a background and a border. */
export class Panel {
  /** The room for its content. */
  readonly inner: SizeConstraints;
  private readonly padding: Box;

  constructor(
    private readonly styled: StyledElement,
    room: SizeConstraints,
    /** Where it stands if it has no `x` or `y`. */
    private readonly home?: Box,
  ) {
    this.padding = styled.cached('padding box', paddingOf);
    const width = less(styled.extent('width') ?? room.width, this.padding.width);
    const height = less(styled.extent('height') ?? room.height, this.padding.height);
    this.inner = {
      width,
      height,
      maxWidth: width ?? less(room.maxWidth, this.padding.width),
      maxHeight: height ?? less(room.maxHeight, this.padding.height),
    };
  }

  private corner(): Corner {
    const { styled, home } = this;
    return [styled.length('x') ?? home?.x ?? 0, styled.length('y') ?? home?.y ?? 0];
  }

  /** Where content of a size lies. */
  contentBox({ width, height }: Size): Box {
    const [x, y] = this.corner();
    return { x: x + this.padding.x, y: y + this.padding.y, width, height };
  }

  /** The panel around content of a size, which is drawn from the corner inside the padding. */
  around(
    content: Size,
    drawContent: (spare: number | undefined, corner: Corner) => SceneNode[],
    leastHeight?: () => number,
  ): MeasuredBlock {
    const { styled, padding } = this;
    const width = content.width + padding.width;
    const height = content.height + padding.height;
    return {
      width,
      height,
      leastHeight: leastHeight && (() => leastHeight() + padding.height),
      draw: (spare) => {
        const [x, y] = this.corner();
        const frame = { x, y, width, height };
        styled.frame = frame;
        const { origin } = styled.element;
        const { background, border } = this.backgroundAndBorder(frame);
        const left = x + padding.x;
        const top = y + padding.y;
        const nodes = drawContent(spare, [left, top]);
        const transform = left === 0 && top === 0 ? undefined : translation(left, top);
        const placed =
          nodes.length > 0 ? group(transform ? [group(nodes)] : nodes, { transform, origin, frame }) : undefined;
        if (!background && !border) return placed;
        const layers = [background, placed, border].filter((layer) => layer !== undefined);
        return layers.length > 1 ? group(layers, { origin, frame }) : layers[0];
      },
    };
  }

  /** The border goes over the content, where a child's background cannot hide it. */
  private backgroundAndBorder(box: Box): { background?: SceneNode; border?: SceneNode } {
    const { styled } = this;
    const fill = paintOf(styled, 'background', () => box);
    const border = paintOf(styled, 'border', () => box);
    if ((!fill && !border) || box.width * box.height === 0) return {};
    const width = styled.extent('border-width') ?? USUAL_BORDER_MM * styled.document.unitsPerMm;
    const path = rectangle(box, styled.extent('rx'));
    const { origin } = styled.element;
    const stroke =
      border && width > 0 ? { ...solidStroke(width, border), place: styled.placeOf('border-width') } : undefined;
    return {
      background: fill && { kind: 'shape', path, fill, origin },
      border: stroke && { kind: 'shape', path, stroke, origin },
    };
  }
}

const MAGENTA = rgb(255, 0, 200);
const WIDTH_MM = 0.4;

/** A magenta outline around a box whose content does not fit, if the drawing is to show its faults. */
export const faultMark = (styled: StyledElement, size: Size): SceneNode[] =>
  faultOutline(styled, rectangle(boxOf(size)));

export function faultOutline({ document }: StyledElement, path: Path): SceneNode[] {
  if (!document.resources.marksFaults) return [];
  return [stroked(path, solidStroke(WIDTH_MM * document.unitsPerMm, MAGENTA))];
}
