// Splits a page of a co-edition into art, which every language shares, and a plate of black ink for each language.

import { countsOf, remember } from '../../base/collections.ts';
import { inkColour } from '../../base/colour.ts';
import { type Box, boxOf, grow, intersection, rectangle } from '../../base/geometry.ts';
import type { Host } from '../../base/host.ts';
import { describePlace, type Place } from '../../base/problems.ts';
import { quotedStart } from '../../checks/preflight/check.ts';
import { keyedMarksIn } from '../../checks/sign-off/fingerprint.ts';
import { averageOf, coloursOf, filled, group, type Page, type SceneNode, stroked } from '../../scene/nodes.ts';
import {
  alone,
  boxOfMark,
  isBlended,
  type Mark,
  marksIn,
  placeOfMark,
  regrouped,
  wholeSide,
} from '../../scene/walk.ts';
import { rasterise } from '../rasterise.ts';
import { type Blackened, blackened, isHidden, type Layer, type Obstacle, repainted } from './blacken.ts';
import { holdsTransparency } from './leaves.ts';
import type { PressProfile } from './profile.ts';
import { separator, shadowsIn } from './separate.ts';

const PAPER = inkColour([0, 0, 0, 0]);
const SOLID = inkColour([0, 0, 0, 1]);

export interface Refusal {
  readonly place: (() => Place) | undefined;
  readonly message: string;
  readonly hint: string;
}

export interface SplitPage {
  readonly art: SceneNode;
  /** One for each language. White in it is a hole in its black. */
  readonly plates: readonly SceneNode[];
  readonly refusals: readonly Refusal[];
}

/** A plate or an effect cannot be taken apart. */
const isWhole = ({ node }: Mark) =>
  node.kind === 'group' && Boolean(node.plate || node.mask || (isBlended(node) && !node.overprint));

/** Lists what one page prints in each language, with its inks, and says which of it differs between them. */
export async function layersOf(profile: PressProfile, pages: readonly Page[]): Promise<Layer[][]> {
  const languages: Omit<Layer, 'differs'>[][] = [];
  for (const { nodes, bleed = 0, ...size } of pages) {
    const inked = group(separator(profile, shadowsIn(nodes, grow(boxOf(size), bleed)))(nodes));
    const layers: Omit<Layer, 'differs'>[] = [];
    for (const mark of marksIn(wholeSide(inked), () => true, isWhole)) {
      const box = boxOfMark(mark);
      const keys = box && (await keyedMarksIn(profile.host, mark)).map(({ key }) => key());
      if (keys) layers.push({ mark, box, key: profile.host.hash([`${mark.opacity} ${keys}`]) });
    }
    languages.push(layers);
  }
  const counts = languages.map((layers) => countsOf(layers.map(({ key }) => key)));
  const differs = (key: string) => counts.some((each) => each.get(key) !== counts[0]?.get(key));
  return languages.map((layers) => layers.map((layer) => ({ ...layer, differs: differs(layer.key) })));
}

const elements = new WeakMap<object, string>();

/** Tells the text boxes of the templates apart. */
export function elementOf({ mark: { node } }: Layer): string | undefined {
  const origin = node.kind === 'text' ? node.origin : undefined;
  return origin && remember(elements, origin, () => describePlace(origin.place()));
}

/** With `mayRecolour`, what is not black is made so, and so is the box behind light text. */
export async function splitPage(
  host: Host,
  languages: readonly (readonly Layer[])[],
  mayRecolour: boolean,
): Promise<SplitPage> {
  const refusals: Refusal[] = [];
  const blacken = (boxes?: ReadonlySet<string>) =>
    languages.map(
      (layers) =>
        new Map(
          layers.flatMap((layer, at) =>
            layer.differs ? [[layer, blackened(layer, layers.slice(0, at), mayRecolour, boxes)]] : [],
          ),
        ),
    );
  // A box that one language needs in black is black in all.
  const boxes = new Set(blacken().flatMap((each) => [...each.values()].flatMap(({ box }) => box?.key ?? [])));
  const plates: SceneNode[] = [];
  for (const [at, made] of blacken(boxes).entries()) {
    const refuse = (layer: Layer, obstacle: Obstacle) => refusals.push(refusalOf(layer, obstacle, mayRecolour));
    plates.push(await plateOf(host, languages[at] ?? [], { made, boxes, mayRecolour, refuse }));
  }
  const [shared = [], ...others] = languages.map((layers) => layers.filter(({ differs }) => !differs));
  // Each has the same layers by now, and only their order can differ.
  const moved = shared.find(({ key }, at) => others.some((layers) => layers[at]?.key !== key));
  if (moved) refusals.push(refusalOf(moved, 'order', mayRecolour));
  const art = shared.map(({ mark, key }) =>
    boxes.has(key) && mark.node.kind === 'shape' ? { ...mark, node: { ...mark.node, fill: PAPER } } : mark,
  );
  return { art: group(regrouped(art), { repeated: true }), plates, refusals };
}

interface PlatePlan {
  readonly made: ReadonlyMap<Layer, Blackened>;
  /** The keys of the boxes that move from the art to the plates. */
  readonly boxes: ReadonlySet<string>;
  readonly mayRecolour: boolean;
  refuse(layer: Layer, obstacle: Obstacle): void;
}

/** A plate prints over all the art, so art that lies on top of its black is cut out of it. */
async function plateOf(host: Host, layers: readonly Layer[], { made, boxes, mayRecolour, refuse }: PlatePlan) {
  const [nodes, inked]: [SceneNode[], Layer[]] = [[], []];
  for (const layer of layers) {
    const { mark, key, box } = layer;
    const { node } = mark;
    const add = (drawn: SceneNode, opacity = 1) => nodes.push(alone({ ...mark, node: drawn, opacity }));
    const own = made.get(layer);
    if (own?.obstacle) refuse(layer, own.obstacle);
    else if (own?.node) {
      for (const each of own.between ?? [])
        if (await touches(host, layer, each)) refuse(layer, node.kind === 'text' ? 'light' : 'panel');
      add(own.node, mark.opacity);
      inked.push(layer);
    } else if (boxes.has(key) && node.kind === 'shape') {
      add({ ...node, fill: SOLID, stroke: undefined });
      if (node.stroke) add(stroked(node.path, { ...node.stroke, paint: PAPER }));
      inked.push(layer);
    } else if (!isHidden(mark)) {
      const below = inked.filter((each) => intersection(each.box, box));
      if (below.length === 0) continue;
      const isVector = node.kind === 'shape' || node.kind === 'text';
      const cover = mark.opacity * Math.max(...coloursOf(node).map((colour) => averageOf(colour).alpha));
      if (node.kind !== 'group' && mark.opacity === 1 && !holdsTransparency(node))
        add(node.kind === 'picture' ? filled(rectangle(node.shown), PAPER) : repainted(node, () => PAPER));
      else if (mayRecolour && isVector) {
        if (cover > 0.5)
          add(
            repainted(node, ({ alpha }) => ({ ...PAPER, alpha })),
            mark.opacity,
          );
      } else for (const each of below) if (await touches(host, each, layer)) refuse(each, 'covered');
    }
  }
  return group(nodes, { repeated: true });
}

const PIXELS_PER_MM = 5;
/** Of 255. A fainter veil changes nothing that can be seen. */
const LEAST_VEIL = 8;

async function touches(host: Host, under: Layer, over: Layer): Promise<boolean> {
  const view: Box | undefined = intersection(under.box, over.box);
  if (!view || view.width * view.height === 0) return false;
  const size = { width: Math.ceil(view.width * PIXELS_PER_MM), height: Math.ceil(view.height * PIXELS_PER_MM) };
  const [ink, veil] = await Promise.all([under, over].map(({ mark }) => rasterise(host, [alone(mark)], view, size)));
  return ink?.data.some((alpha, at) => at % 4 === 3 && alpha > 127 && (veil?.data[at] ?? 0) > LEAST_VEIL) ?? false;
}

const WAY_OUT = '; or add --black-text, which does so for you';

const OBSTACLES: Readonly<Record<Obstacle, readonly [why: string, what: string, canRecolour?: boolean]>> = {
  coloured: ['is coloured', 'make it black', true],
  light: [
    'is knocked out of colour',
    'make it black, or put it on a box of cmyk(0 0 0 100) that is the same in every language',
    true,
  ],
  halo: [
    'has a light outline, which would cut into the art',
    'take the outline off, and put a pale panel of fixed size behind it',
  ],
  panel: [
    'is lighter than the art behind it',
    'give it a fixed place and size, so that it does not move with the words',
  ],
  picture: ['is a picture', 'give it a fixed place, or use a black icon'],
  shadow: ['has a shadow or another filter', 'take the filter off, or put it on a panel of fixed size'],
  whole: ['has a plate or an effect', 'make it plain black, or leave it untranslated'],
  covered: ['lies under something translucent', 'move it after that in the template'],
  order: ['is drawn in another order', 'draw it alike in every language'],
};

function refusalOf({ mark, differs }: Layer, obstacle: Obstacle, mayRecolour: boolean): Refusal {
  const { node, role } = mark;
  const [why, what, canRecolour] = OBSTACLES[obstacle];
  const isText = node.kind === 'text';
  const subject = isText ? 'text' : role === 'symbol' ? 'icon' : node.kind === 'shape' ? 'shape' : 'element';
  const fixed = !isText && canRecolour ? 'keep it in one place in every language, or ' : '';
  return {
    place: placeOfMark(mark) ?? (node.kind === 'group' ? node.children[0]?.origin?.place : undefined),
    message: `this ${subject} ${differs || obstacle === 'order' ? 'differs between languages' : 'goes on the text plate'}, and ${why}`,
    hint: (isText ? `for ${quotedStart(node)}: ` : '') + fixed + what + (canRecolour && !mayRecolour ? WAY_OUT : ''),
  };
}
