// Spot inks and the plates of finishes, as a scene holds them.
import { isPaper, type Spot } from '../base/colour.ts';
import { coloursOf, type Group, group, type Plate, recoloured, type SceneNode } from './nodes.ts';
import { factOfGroups } from './walk.ts';

/** Only foil can be seen as it is drawn. A varnish or a white ground would hide the art, and a die prints nothing. */
export const isShown = ({ kind }: Plate): boolean => kind === 'foil';

export const onPlate = (plate: Plate, nodes: readonly SceneNode[]): Group =>
  group(nodes, { plate, opacity: isShown(plate) ? undefined : 0 });

/** Whether a node has anything that only a press can print: a spot ink, a plate or overprint. */
export const holdsPlates = (node: SceneNode): boolean =>
  node.kind === 'group'
    ? node.plate !== undefined || node.overprint === true || childrenHoldPlates(node)
    : coloursOf(node).some(({ spot }) => spot);

const childrenHoldPlates = factOfGroups((children) => children.some(holdsPlates));

/** A node as other prints show it, for a picture of a card on a page that has none of the card's plates. */
export function withoutPlates(node: SceneNode): SceneNode {
  if (!holdsPlates(node)) return node;
  if (node.kind !== 'group') return group(recoloured([node], (colour) => ({ ...colour, spot: undefined })));
  if (node.plate && !isShown(node.plate)) return group([]);
  return { ...node, plate: undefined, overprint: undefined, children: node.children.map(withoutPlates) };
}

export interface SceneInks {
  /** Whether anything prints in cyan, magenta, yellow or black. */
  readonly hasProcess: boolean;
  /** One for each name. */
  readonly spots: readonly Spot[];
  readonly plates: readonly Plate[];
}

/** The inks and the plates that a press needs for some scenes. */
export const inksIn = (nodes: readonly SceneNode[]): SceneInks => joinInks(nodes.map(inksOfNode));

export function joinInks(all: readonly SceneInks[]): SceneInks {
  return {
    hasProcess: all.some(({ hasProcess }) => hasProcess),
    spots: byName(all.flatMap(({ spots }) => spots)),
    plates: byName(all.flatMap(({ plates }) => plates)),
  };
}

const byName = <Ink extends Spot | Plate>(inks: readonly Ink[]) => [
  ...new Map(inks.map((ink) => [ink.name, ink])).values(),
];

const inksOfChildren = factOfGroups(inksIn);

function inksOfNode(node: SceneNode): SceneInks {
  if (node.kind === 'group') {
    const inner = inksOfChildren(node);
    return node.plate ? { hasProcess: false, spots: [], plates: [node.plate, ...inner.plates] } : inner;
  }
  const colours = coloursOf(node).filter((colour) => colour.alpha > 0 && !isPaper(colour));
  const hasProcess = node.kind === 'picture' || colours.some(({ spot }) => !spot);
  return { hasProcess, spots: colours.flatMap(({ spot }) => spot ?? []), plates: [] };
}

/** The names of the spot inks, and then those of the plates. */
export const namesOfInks = ({ spots, plates }: SceneInks): string[] => [...spots, ...plates].map(({ name }) => name);
