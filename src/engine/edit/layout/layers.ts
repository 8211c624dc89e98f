// The layers of a side, and its drawing parted around some of them.
import { groupBy, remember } from '../../base/collections.ts';
import type { Card, Side } from '../../model/game.ts';
import { type Group, group, type SceneNode } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import { attributesOf } from './attributes.ts';
import { shownWhen } from './conditions.ts';
import { contentOf } from './content.ts';
import { flowOf, frameOf, uprightBox } from './frames.ts';
import { columnShownBy, labelOf } from './layer-names.ts';
import type { Layer, SideLayers } from './model.ts';
import { keepsShape, locksOf } from './placing.ts';
import { audiencesOf, cardsSharing, type OpenSide, openSide, pathOf, sharingOf } from './source.ts';
import { ancestorsOf, descendantsOf, holdsLayers, type Item, isDrawn, type Trace } from './trace.ts';

const listed = new WeakMap<Trace, Layer[]>();

export function layersOf(edition: Edition, card: Card, side: Side): SideLayers {
  const open = openSide(edition, card, side);
  const { version, source, notice, file, trace } = open;
  const { width, height } = card.component.size;
  const audiences = audiencesOf(open).map(({ id, label, cards }) => ({ id, label, cards }));
  const layers = trace ? remember(listed, trace, () => layersIn(open, trace.root.children, new Map())) : [];
  return { version, source, notice, file, cards: cardsSharing(open).length, audiences, width, height, layers };
}

const isHidden = ({ styled }: Item) => styled?.isShown() === false;

function layersIn(open: OpenSide, items: readonly Item[], paths: Map<string, string>): Layer[] {
  const { project } = open.edition;
  return [...groupBy(items, ({ key }) => key)].flatMap(([key, turns]): Layer[] => {
    const [item, ...others] = open.trace?.byKey.get(key) ?? [];
    if (!item) return [];
    const { kind, node } = item;
    const { template, file } = node.markup;
    const [line, sharing] = [[item, ...ancestorsOf(item)], sharingOf(project, template)];
    const repeats = others.filter(isDrawn).flatMap((turn) => uprightBox(turn) ?? []);
    const layer: Layer = {
      key,
      kind,
      tag: node.tag?.name,
      label: labelOf(item),
      file: template === open.template && open.file ? open.file : remember(paths, file, () => pathOf(project, file)),
      line: template.source.placeAt(node.core.start).line ?? 1,
      box: uprightBox(item),
      frame: frameOf(item),
      repeats: repeats.length > 0 ? repeats : undefined,
      absent: isDrawn(item) ? undefined : line.some(isHidden) ? 'hidden' : item.isReached ? 'empty' : 'condition',
      isHidden: isHidden(item),
      isDecoration: line.some(({ styled }) => styled?.own.role === 'art'),
      locked: locksOf(item),
      keepsShape: keepsShape(item),
      placedBy: flowOf(item.around),
      holdsLayers: holdsLayers(item),
      attributes: attributesOf(item),
      content: kind === 'text' ? contentOf(item) : undefined,
      column: columnShownBy(item),
      condition: shownWhen(item),
      partial: sharing && { name: item.names.body.partial ?? '', ...sharing },
      children: layersIn(
        open,
        turns.flatMap(({ children }) => children),
        paths,
      ),
    };
    return [layer];
  });
}

/** What lies between two selected layers counts as above them. */
export function splitSide(edition: Edition, card: Card, side: Side, keys: readonly string[]) {
  const { trace } = openSide(edition, card, side);
  const items = keys.flatMap((key) => trace?.byKey.get(key) ?? []).flatMap((item) => [item, ...descendantsOf(item)]);
  const markers = new Set<SceneNode | undefined>(items.map(({ drawing }) => drawing?.marker));
  let rest: 'below' | 'above' = 'below';
  const split = (node: SceneNode): Partial<Record<typeof rest | 'selected', SceneNode>> => {
    if (markers.has(node)) {
      rest = 'above';
      return { selected: node };
    }
    if (node.kind !== 'group' || node.place) return { [rest]: node };
    const parts = node.children.map(split);
    const of = (name: keyof (typeof parts)[number]) => {
      const children = parts.flatMap((part) => part[name] ?? []);
      return children.length > 0 ? { ...node, children, repeated: undefined } : undefined;
    };
    return { below: of('below'), selected: of('selected'), above: of('above') };
  };
  const { below, selected, above } = split(trace?.scene ?? edition[side](card));
  const whole = (node?: SceneNode): Group => group(node ? [node] : []);
  return { below: whole(below), selected: whole(selected), above: whole(above) };
}
