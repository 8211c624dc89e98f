// `<row>` and `<column>`, which measure their children and share out their room.
import { sum } from '../../base/collections.ts';
import { rounded } from '../../base/geometry.ts';
import { moved, type SceneNode } from '../../scene/nodes.ts';
import { withoutEffects } from '../../scene/pictures/placed.ts';
import { boundsOf } from '../../scene/walk.ts';
import type { ElementKind, FlowChild, MeasuredBlock, SizeConstraints, StyledElement } from '../svg/document.ts';
import { finishElement, kindOf, reportLooseText } from '../svg/draw.ts';
import { faultMark, PANEL_ATTRIBUTES, Panel } from './shared/panel.ts';

const ROW = { along: 'width', across: 'height', maxAlong: 'maxWidth', maxAcross: 'maxHeight' } as const;
const COLUMN = { along: 'height', across: 'width', maxAlong: 'maxHeight', maxAcross: 'maxWidth' } as const;
const TOLERANCE = 0.01;

interface Layout {
  readonly axis: typeof ROW | typeof COLUMN;
  readonly gap: number;
  readonly stretches: boolean;
}

interface FlowLine {
  readonly cells: readonly { readonly block: MeasuredBlock; readonly length: number }[];
  readonly length: number;
  readonly breadth: number;
}

export const flow: ElementKind = {
  attributes: [...PANEL_ATTRIBUTES, 'gap', 'justify', 'wrap'],
  checksStyle: true,
  measure,
  draw: (styled) => measure(styled, {}).draw(),
};

const ALIGNMENTS = { start: 0, center: 0.5, end: 1, stretch: 0, 'space-between': 0 };

function measure(styled: StyledElement, room: SizeConstraints): MeasuredBlock {
  const panel = new Panel(styled, room);
  const { inner } = panel;
  const axis = styled.element.name === 'row' ? ROW : COLUMN;
  const align = styled.choice('align', ['start', 'center', 'end', 'stretch']) ?? 'stretch';
  const justify = styled.choice('justify', ['start', 'center', 'end', 'space-between']) ?? 'start';
  const layout = { axis, gap: styled.length('gap') ?? 0, stretches: align === 'stretch' };
  const children = flowChildren(styled);
  const wraps = axis === ROW && styled.choice('wrap', ['true', 'false']) === 'true';
  const lines = wraps
    ? wrap(children, inner, layout).map((line) =>
        fitLine(line, { width: inner.width, maxWidth: inner.maxWidth }, layout),
      )
    : [fitLine(children, inner, layout)];
  const needed = {
    along: Math.max(0, ...lines.map(({ length }) => length)),
    across: sum(lines.map(({ breadth }) => breadth + layout.gap)) - (lines.length > 0 ? layout.gap : 0),
  };
  const length = inner[axis.along] ?? needed.along;
  const breadth = inner[axis.across] ?? needed.across;
  const size = axis === ROW ? { width: length, height: breadth } : { width: breadth, height: length };

  return panel.around(size, (outerSpare, [left, top]) => {
    const broadest = Math.max(
      needed.across,
      ...lines.flatMap(({ cells }) => cells.map(({ block }) => block[axis.across])),
    );
    const excess = Math.max(needed.along - length, broadest - breadth) / styled.document.unitsPerMm;
    if (excess > TOLERANCE) {
      const message = `what is in this ${styled.element.name} needs ${rounded(excess, 1) || 0.1} mm more than it has`;
      styled.report('layout-overflow', undefined, message, 'give it more room, or the card fewer or smaller items');
    }
    const mirrored = styled.isRightToLeft();
    const nodes: SceneNode[] = [];
    let lineStart = 0;
    for (const line of lines) {
      const spare = length - line.length;
      const spread =
        justify === 'space-between' && line.cells.length > 1 ? Math.max(0, spare) / (line.cells.length - 1) : 0;
      const spareHeight = inner.height === undefined ? outerSpare : axis === COLUMN ? Math.max(0, spare) : undefined;
      let along = spare * ALIGNMENTS[justify];
      for (const { block, length: taken } of line.cells) {
        const across = lineStart + (line.breadth - block[axis.across]) * ALIGNMENTS[align];
        const [x, y] = axis === ROW ? [along, across] : [across, along];
        const fromLeft = mirrored ? size.width - x - block.width : x;
        const node = block.draw(spareHeight, [left + fromLeft, top + y]);
        if (node) nodes.push(moved(node, fromLeft, y));
        along += taken + layout.gap + spread;
      }
      lineStart += line.breadth + layout.gap;
    }
    return excess > TOLERANCE ? [...nodes, ...faultMark(styled, size)] : nodes;
  });
}

function flowChildren(parent: StyledElement): FlowChild[] {
  if (!parent.flowChildren) {
    reportLooseText(parent);
    parent.flowChildren = parent.children.map(flowChild).filter((child) => child !== undefined);
  }
  return parent.flowChildren;
}

function flowChild(styled: StyledElement): FlowChild | undefined {
  const kind = kindOf(styled);
  if (!kind) return undefined;
  const grow = Math.max(0, styled.number('grow') ?? 0);
  const side = styled.element.name === 'icon' ? styled.extent('size') : undefined;
  const [width = side, height = side] = [styled.extent('width'), styled.extent('height')];
  const { measure } = kind;
  if (measure) {
    // Nested rows measure their children again at every level, which would otherwise double the work each time.
    const measured: { readonly room: SizeConstraints; readonly block: MeasuredBlock }[] = [];
    return {
      grow,
      isFlexible: { width: width === undefined, height: height === undefined },
      measure: (room) => {
        for (const each of measured) if (isSameRoom(each.room, room)) return each.block;
        const block = measure(styled, room);
        const { width, height, leastHeight } = block;
        const draw: MeasuredBlock['draw'] = (spare, corner) => {
          styled.corner = corner;
          return finishElement(styled, block.draw(spare));
        };
        const finished = { width, height, leastHeight, draw };
        measured.push({ room, block: finished });
        return finished;
      },
    };
  }
  const node = finishElement(styled, kind.draw?.(styled));
  const ink = width === undefined || height === undefined ? node && boundsOf(withoutEffects(node)) : undefined;
  const block = {
    width: width ?? ink?.width ?? 0,
    height: height ?? ink?.height ?? 0,
    draw: () =>
      node && moved(node, width === undefined ? -(ink?.x ?? 0) : 0, height === undefined ? -(ink?.y ?? 0) : 0),
  };
  return { grow, isFlexible: { width: false, height: false }, measure: () => block };
}

const isSameRoom = (one: SizeConstraints, other: SizeConstraints) =>
  one.width === other.width &&
  one.height === other.height &&
  one.maxWidth === other.maxWidth &&
  one.maxHeight === other.maxHeight;

function wrap(children: readonly FlowChild[], { maxWidth }: SizeConstraints, { gap }: Layout): FlowChild[][] {
  const lines: FlowChild[][] = [];
  let used = 0;
  for (const child of children) {
    const { width } = child.measure({ maxWidth });
    used += gap + width;
    if (lines.length === 0 || used > (maxWidth ?? Infinity) + TOLERANCE) {
      lines.push([]);
      used = width;
    }
    lines.at(-1)?.push(child);
  }
  return lines;
}

function fitLine(children: readonly FlowChild[], room: SizeConstraints, { axis, gap, stretches }: Layout): FlowLine {
  const gaps = gap * Math.max(0, children.length - 1);
  const { maxWidth, maxHeight } = room;
  const offerOf = (along: number | undefined, across = stretches ? room[axis.across] : undefined): SizeConstraints =>
    axis === ROW
      ? { width: along, height: across, maxWidth, maxHeight }
      : { width: across, height: along, maxWidth, maxHeight: undefined };
  const offer = offerOf(undefined);
  const isFixed = room[axis.along] !== undefined;
  const fills = (child: FlowChild) => isFixed && child.grow > 0 && child.isFlexible[axis.along];
  const wanted = children.map((child) => (fills(child) ? 0 : child.measure(offer)[axis.along]));
  const spare = (room[axis.maxAlong] ?? Infinity) - gaps - sum(wanted);
  const shares = sum(children.map(({ grow }) => grow));
  let lengths = wanted;
  if (spare < -TOLERANCE) {
    const slack = children.map((child, index) => {
      const own = wanted[index] ?? 0;
      if (!child.isFlexible[axis.along] || fills(child)) return 0;
      // Long texts give way first, so that a short label beside one stays whole.
      return axis === ROW
        ? Math.max(0, own - (sum(wanted) + spare) / children.length / 2)
        : own - (child.measure(offer).leastHeight?.() ?? own);
    });
    const squeeze = Math.min(1, -spare / sum(slack));
    lengths = wanted.map((own, index) => own - (slack[index] ?? 0) * squeeze);
    // Any shortfall is taken from the longest text, whose error can then say how much of it to cut.
    const shortfall = -spare - sum(slack);
    const texts = children.map((child, index) =>
      axis === COLUMN && child.isFlexible.height && child.measure(offer).leastHeight ? (lengths[index] ?? 0) : 0,
    );
    const longest = Math.max(...texts);
    if (shortfall > TOLERANCE && longest > shortfall) lengths[texts.indexOf(longest)] = longest - shortfall;
  } else if (isFixed && shares > 0)
    lengths = children.map(({ grow }, index) => (wanted[index] ?? 0) + (Math.max(0, spare) * grow) / shares);

  const offers = children.map((child, index) =>
    lengths[index] === wanted[index] && !fills(child) ? offer : offerOf(lengths[index]),
  );
  const blocks = children.map((child, index) => child.measure(offers[index] ?? offer));
  const breadth = room[axis.across] ?? Math.max(0, ...blocks.map((block) => block[axis.across]));
  const cells = children.map((child, index) => {
    const block = blocks[index] ?? child.measure(offer);
    const isShort = stretches && child.isFlexible[axis.across] && block[axis.across] < breadth;
    return {
      block: isShort ? child.measure(offerOf(offers[index]?.[axis.along], breadth)) : block,
      length: lengths[index] ?? 0,
    };
  });
  return { cells, length: sum(lengths) + gaps, breadth };
}
