import { rounded } from '../../base/length.ts';
import { sum } from '../../base/sum.ts';
import { moved, type SceneNode } from '../../scene/nodes.ts';
import type { Block, ElementKind, Room } from '../svg/element-kind.ts';
import type { Styled } from '../svg/styled.ts';
import { faultMark } from './fault-mark.ts';
import { flowChildren } from './flow-child.ts';
import { COLUMN, fitLine, ROW, TOLERANCE, wrap } from './flow-line.ts';
import { PANEL_ATTRIBUTES, Panel } from './panel.ts';

const SHARES = { start: 0, center: 0.5, end: 1, stretch: 0, 'space-between': 0 };

function measure(styled: Styled, room: Room): Block {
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

  return panel.around(size, (outerSpare) => {
    const broadest = Math.max(
      needed.across,
      ...lines.flatMap(({ cells }) => cells.map(({ block }) => block[axis.across])),
    );
    const excess = Math.max(needed.along - length, broadest - breadth) / styled.canvas.unitsPerMm;
    if (excess > TOLERANCE) {
      const message = `what is in this ${styled.element.name} needs ${rounded(excess, 1) || 0.1} mm more than it has`;
      styled.refuse('layout-overflow', undefined, message, 'give it more room, or the card fewer or smaller items');
    }
    const mirrored = styled.isRightToLeft();
    const nodes: SceneNode[] = [];
    let lineStart = 0;
    for (const line of lines) {
      const spare = length - line.length;
      const spread =
        justify === 'space-between' && line.cells.length > 1 ? Math.max(0, spare) / (line.cells.length - 1) : 0;
      const spareHeight = inner.height === undefined ? outerSpare : axis === COLUMN ? Math.max(0, spare) : undefined;
      let along = spare * SHARES[justify];
      for (const { block, length: taken } of line.cells) {
        const across = lineStart + (line.breadth - block[axis.across]) * SHARES[align];
        const [x, y] = axis === ROW ? [along, across] : [across, along];
        const node = block.draw(spareHeight);
        if (node) nodes.push(moved(node, mirrored ? size.width - x - block.width : x, y));
        along += taken + layout.gap + spread;
      }
      lineStart += line.breadth + layout.gap;
    }
    return excess > TOLERANCE ? [...nodes, ...faultMark(styled, size)] : nodes;
  });
}

export const flow: ElementKind = {
  attributes: [...PANEL_ATTRIBUTES, 'gap', 'justify', 'wrap'],
  measure,
  draw: (styled) => measure(styled, {}).draw(),
};
