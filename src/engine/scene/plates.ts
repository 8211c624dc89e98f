// Spot inks and the plates of finishes, as a scene holds them.
import { isPaper, type Spot } from '../base/colour.ts';
import { patternsOn } from './effects.ts';
import { coloursOf, type Group, group, type Plate, recoloured, type SceneNode } from './nodes.ts';
import { factOfGroups } from './walk.ts';

/** Only foil can be seen as it is drawn. A varnish or a white ground would hide the art, and a die prints nothing. */
export const isShown = ({ kind }: Plate): boolean => kind === 'foil';

export const onPlate = (plate: Plate, nodes: readonly SceneNode[]): Group =>
  group(nodes, { plate, opacity: isShown(plate) ? undefined : 0 });

/** Only the chosen parts of a node, each in its place. */
export function partsOf(node: SceneNode, isChosen: (node: SceneNode) => boolean): SceneNode[] {
  if (isChosen(node)) return [node];
  if (node.kind !== 'group') return [];
  const { transform, clip, opacity, mask, blend } = node;
  const children = node.children.flatMap((child) => partsOf(child, isChosen));
  return children.length > 0 ? [group(children, { transform, clip, opacity, mask, blend })] : [];
}

/** Whether a node has anything that only a press can print: a spot ink, a plate or overprint. */
export const holdsPlates = (node: SceneNode): boolean =>
  node.kind === 'group'
    ? node.plate !== undefined || node.overprint === true || childrenHoldPlates(node)
    : coloursOf(node).some(({ spot }) => spot) || patternsOn(node).some(({ tile }) => tile.nodes.some(holdsPlates));

const childrenHoldPlates = factOfGroups((children) => children.some(holdsPlates));

/** A node as other prints show it, for a picture of a card on a page that has none of the card's plates. */
export function withoutPlates(node: SceneNode): SceneNode {
  if (!holdsPlates(node)) return node;
  if (node.kind !== 'group') return group(recoloured([node], (colour) => ({ ...colour, spot: undefined })));
  if (node.plate && !isShown(node.plate)) return group([]);
  return { ...node, plate: undefined, overprint: undefined, children: node.children.map(withoutPlates) };
}

export interface SceneInks {
  /** The process inks: none, black alone, or all four. A colour counts as black alone only once it has its `cmyk`. */
  readonly process: number;
  /** One for each name. */
  readonly spots: readonly Spot[];
  readonly plates: readonly Plate[];
}

/** The inks and the plates that a press needs for some scenes. */
export const inksIn = (nodes: readonly SceneNode[]): SceneInks => joinInks(nodes.map(inksOfNode));

export function joinInks(all: readonly SceneInks[]): SceneInks {
  return {
    process: all.reduce((most, { process }) => Math.max(most, process), 0),
    spots: byName(all.flatMap(({ spots }) => spots)),
    plates: byName(all.flatMap(({ plates }) => plates)),
  };
}

const byName = <Ink extends Spot | Plate>(inks: readonly Ink[]) => [
  ...new Map(inks.map((ink) => [ink.name, ink])).values(),
];

/** A press gets any other blend as a picture. */
const addsInks = ({ blend = 'normal' }: Group): boolean => ['normal', 'multiply', 'darken'].includes(blend);

const inksOfChildren = factOfGroups(inksIn);

function inksOfNode(node: SceneNode): SceneInks {
  if (node.kind === 'group') {
    const inner = inksOfChildren(node);
    if (node.plate) return { process: 0, spots: [], plates: [node.plate, ...inner.plates] };
    return addsInks(node) ? inner : { ...inner, process: 4 };
  }
  const colours = coloursOf(node).filter((colour) => colour.alpha > 0 && !isPaper(colour));
  const process = Math.max(
    node.kind === 'picture' ? 4 : 0,
    ...colours.map(({ spot, cmyk }) => (spot ? 0 : cmyk?.slice(0, 3).every((ink) => ink === 0) ? 1 : 4)),
    ...patternsOn(node).map(({ tile }) => inksIn(tile.nodes).process),
  );
  return { process, spots: colours.flatMap(({ spot }) => spot ?? []), plates: [] };
}
