// Says which element of a template drew what, and where on the card.
import { type Box, IDENTITY, type Matrix, multiply, transformBox } from '../base/geometry.ts';
import type { SourceSpan } from '../base/problems.ts';
import type { ElementOrigin, Group, SceneNode, TemplateCall } from './nodes.ts';
import { withoutEffects } from './pictures/placed.ts';
import { boundsOf } from './walk.ts';

/** One element as it was drawn. An element in a loop, a partial or a `<use>` is drawn once for each time. */
export interface DrawnElement {
  readonly origin: ElementOrigin;
  /** From the `<` of its tag to the `>` that ends it. */
  readonly span: SourceSpan;
  /** The partials and the turns of loops that led to it, outermost first. */
  readonly calls: readonly TemplateCall[];
  readonly parent: DrawnElement | undefined;
  /** The upright box around all that it draws. Clips on the elements around it are not applied. */
  readonly box: Box | undefined;
  /** The box that layout gave a text box, row, column, icon or image, which its ink need not fill. */
  frame?: Box;
  /** The name that its `part` attribute gives it. */
  part?: string;
}

interface Options {
  /** Applied to the boxes, which are otherwise in the scene's millimetres. */
  readonly transform?: Matrix;
  /** Whether to list the elements inside the SVG files that icons and images show. */
  readonly opensArt?: boolean;
}

/** Every element that drew something in a scene, in the order of painting, each before those inside it. */
export function drawnElements(scene: SceneNode, { transform = IDENTITY, opensArt }: Options = {}): DrawnElement[] {
  const elements: DrawnElement[] = [];
  const visit = (node: SceneNode, toScene: Matrix, outer: DrawnElement | undefined, callAt: Group['callAt']) => {
    if (node.kind === 'group') callAt = node.callAt ?? callAt;
    const enter = (origin: ElementOrigin): DrawnElement => {
      // An element may draw several nodes inside one group. A `<use>` copies its origin, but not this function.
      if (origin.locate === outer?.origin.locate) return outer;
      const parent = origin.usedBy ? enter(origin.usedBy) : outer;
      const { span, outputIndex } = origin.locate();
      const calls = stackOf(outputIndex === undefined ? undefined : callAt?.(outputIndex));
      const bounds = boundsOf(withoutEffects(node));
      const element = { origin, span, calls, parent, box: bounds && transformBox(toScene, bounds) };
      elements.push(element);
      return element;
    };
    const element = node.origin ? enter(node.origin) : outer;
    if (node.kind !== 'group') return;
    if (element && node.frame) element.frame = transformBox(toScene, node.frame);
    if (element && node.part) element.part = node.part;
    if (node.place && !opensArt) return;
    const inside = node.transform ? multiply(toScene, node.transform) : toScene;
    for (const child of node.children) visit(child, inside, element, callAt);
  };
  visit(scene, transform, undefined, undefined);
  return elements;
}

const stackOf = (call: TemplateCall | undefined): TemplateCall[] => (call ? [...stackOf(call.caller), call] : []);
