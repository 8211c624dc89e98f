import { remember } from '../../base/cache.ts';
import { moved } from '../../scene/nodes.ts';
import { boundsOf } from '../../scene/walk.ts';
import type { Block, FlowChild } from '../svg/element-kind.ts';
import type { Styled } from '../svg/styled.ts';

export function flowChildren(parent: Styled): FlowChild[] {
  if (!parent.flowChildren) {
    parent.canvas.refuseLooseText(parent);
    parent.flowChildren = parent.children.map(flowChild).filter((child) => child !== undefined);
  }
  return parent.flowChildren;
}

function flowChild(styled: Styled): FlowChild | undefined {
  const { canvas } = styled;
  const kind = canvas.kindOf(styled);
  if (!kind) return undefined;
  const grow = Math.max(0, styled.number('grow') ?? 0);
  const side = styled.element.name === 'icon' ? styled.extent('size') : undefined;
  const [width = side, height = side] = [styled.extent('width'), styled.extent('height')];
  const { measure } = kind;
  if (measure) {
    // Nested rows measure their children again at every level, which would otherwise double the work each time.
    const measured = new Map<string, Block>();
    return {
      grow,
      yields: { width: width === undefined, height: height === undefined },
      measure: (room) =>
        remember(measured, [room.width, room.height, room.maxWidth, room.maxHeight].join(), () => {
          const block = measure(styled, room);
          return {
            width: block.width,
            height: block.height,
            leastHeight: block.leastHeight,
            draw: (spare) => canvas.finish(styled, block.draw(spare)),
          };
        }),
    };
  }
  const node = canvas.finish(styled, kind.draw?.(styled));
  const ink = width === undefined || height === undefined ? node && boundsOf(node) : undefined;
  const block = {
    width: width ?? ink?.width ?? 0,
    height: height ?? ink?.height ?? 0,
    draw: () =>
      node && moved(node, width === undefined ? -(ink?.x ?? 0) : 0, height === undefined ? -(ink?.y ?? 0) : 0),
  };
  return { grow, yields: { width: false, height: false }, measure: () => block };
}
