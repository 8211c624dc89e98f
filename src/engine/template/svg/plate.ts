// Reads `plate` and `overprint`, which any element may have.
import { remembering } from '../../base/collections.ts';
import { isInkName } from '../../base/colour.ts';
import type { Game } from '../../model/game.ts';
import { PLATE_NAME_HINT } from '../../model/settings.ts';
import { group, type Plate, type SceneNode } from '../../scene/nodes.ts';
import { isShown, onPlate, partsOf } from '../../scene/plates.ts';
import type { StyledElement } from './document.ts';

/** The first that fits a name decides, so that "Matt white foil" is a foil. */
const KINDS: readonly (readonly [RegExp, Plate['kind']])[] = [
  [/foil|folie|gold|silver|dorure/i, 'foil'],
  [/varnish|uv|gloss|matt|(?<!b)lack|lacquer|vernis|barniz|[ed][me]boss/i, 'varnish'],
  [/white|wei(ss|ß)|blanc/i, 'white'],
  [/\bdie|cut|crease|score|perf|stanz/i, 'die'],
];

/** An expansion has its base game's too. */
export const statedPlates = ({ settings, base }: Game): [name: string, kind: Plate['kind']][] => [
  ...Object.entries(settings.plates ?? {}),
  ...(base ? statedPlates(base) : []),
];

/** Gives a function that says what a name stands for, and tells the user what other prints make of that. */
export const platesOf = (game: Game, note: (sentence: string) => void) =>
  remembering((name): Plate => {
    const stated = statedPlates(game).find(([each]) => each.toLowerCase() === name.toLowerCase())?.[1];
    const plate = { name, kind: stated ?? KINDS.find(([words]) => words.test(name))?.[1] ?? 'foil' };
    const elsewhere = isShown(plate) ? 'show it in the colours that it is drawn in' : 'leave it out';
    const otherwise = stated ? '' : ' If it is something else, say so under "plates:" in cards.yaml.';
    note(
      `The plate "${name}" is for ${plate.kind === 'die' ? 'a die' : plate.kind}. Only "export press" has plates, and other prints ${elsewhere}.${otherwise}`,
    );
    return plate;
  });

const parseName = (text: string) => (isInkName(text) ? text.replace(/\s+/g, ' ') : undefined);

const isShadow = (node: SceneNode) => node.kind === 'picture' && node.source.effect?.isShadow === true;

const unshadowed = (node: SceneNode): SceneNode =>
  node.kind === 'group' ? { ...node, children: node.children.filter((each) => !isShadow(each)).map(unshadowed) } : node;

/** On a plate a shadow would be solid, and thicken what casts it. That of a foil is printed under it. */
function plated(plate: Plate, node: SceneNode): SceneNode {
  const shadows = partsOf(node, isShadow);
  const own = onPlate(plate, [shadows.length > 0 ? unshadowed(node) : node]);
  return shadows.length > 0 && isShown(plate) ? group([...shadows, own]) : own;
}

export function withPlate(styled: StyledElement, node: SceneNode): SceneNode {
  const { own, document } = styled;
  if (own.plate === undefined && own.overprint === undefined) return node;
  const name = styled.text('plate') === 'none' ? undefined : styled.read('plate', parseName, PLATE_NAME_HINT);
  // The element's own opacity is a tint of the plate, so it goes inside.
  if (name) return plated(document.resources.plateNamed(name), node);
  // Without a press, multiplying is the nearest thing to it.
  return styled.choice('overprint', ['true', 'false']) === 'true'
    ? group([node], { overprint: true, blend: 'multiply' })
    : node;
}
