// Joins a side as it is drawn for one card to its template as it is written.
import { remember } from '../../base/collections.ts';
import { IDENTITY, type Matrix, multiply } from '../../base/geometry.ts';
import { attempt, ignoreProblems } from '../../base/problems.ts';
import type { Card, Side } from '../../model/game.ts';
import { type Group, group, type SceneNode } from '../../scene/nodes.ts';
import type { Edition } from '../../template/edition.ts';
import type { ProgramRun } from '../../template/handlebars/interpreter.ts';
import {
  type BlockStatement,
  nameOfExpression,
  type Program,
  type Template,
} from '../../template/handlebars/syntax.ts';
import { StyledElement } from '../../template/svg/document.ts';
import { blockName, isPartialBlock, type Markup, type MarkupNode, markupOf, type Stretch } from './markup.ts';
import type { LayerKind } from './model.ts';
import { type Body, insideBlock, insideCall, type Names, withInlines } from './names.ts';

/** A call that leads to a layer. With the layer's own id, these make its key. */
export interface Step {
  readonly node: MarkupNode;
  readonly name: string;
}

/** A condition, as it came out on this card. */
export interface Test {
  readonly block: BlockStatement;
  readonly names: Names;
  readonly isElse: boolean;
  readonly holds: boolean;
}

/** What an element drew. `marker` stands for it in the scene, even if that is nothing. */
interface Drawing {
  readonly marker: Group;
  readonly drawn?: SceneNode;
}

/** A layer in one turn of its loops. */
export interface Item {
  readonly key: string;
  readonly kind: LayerKind;
  readonly node: MarkupNode;
  readonly steps: readonly Step[];
  readonly parent?: Item;
  /** The names outside its guards, and inside them. */
  readonly outerNames: Names;
  readonly names: Names;
  readonly guards: readonly Test[];
  /** Its branch of the choice that it is in. */
  readonly branch?: Test;
  /** Whether this card gets to it. */
  readonly isReached: boolean;
  /** Gives values to its expressions, if the names in them mean something on this card. */
  readonly run?: ProgramRun;
  /** The element that it is in. */
  readonly around: StyledElement;
  /** An element that this card does not get to is made up from what is written. */
  readonly styled?: StyledElement;
  readonly drawing?: Drawing;
  /** To the card, from the coordinates of its `transform`, and from those of its other attributes. */
  readonly outer: Matrix;
  readonly inner: Matrix;
  /** For a call: the name of its partial. */
  called?: string;
  readonly children: Item[];
}

export interface Trace {
  readonly scene: Group;
  /** The outermost `<svg>`. */
  readonly root: Item;
  /** Each key's turns. One that is drawn comes first. */
  readonly byKey: ReadonlyMap<string, readonly Item[]>;
  /** Every file that the side is made of, its own first. */
  readonly markups: readonly Markup[];
}

const KINDS: Readonly<Record<string, LayerKind>> = {
  textbox: 'text',
  text: 'text',
  icon: 'icon',
  image: 'picture',
  rect: 'rectangle',
  circle: 'circle',
  ellipse: 'circle',
  line: 'line',
  path: 'shape',
  polygon: 'shape',
  polyline: 'shape',
  use: 'shape',
  g: 'group',
  a: 'group',
  svg: 'group',
  row: 'row',
  column: 'column',
};

export const isLayer = ({ tag }: MarkupNode) => !tag || Object.hasOwn(KINDS, tag.name);

const isContainer = (name: string) => /^(g|a|svg|row|column)$/.test(name);

export const keyOf = (steps: readonly Step[], node: MarkupNode): string =>
  [...steps.map((step) => `${step.node.id}:${step.name}`), node.id].join('>');

/** Where a walk has got to. */
type Place = Pick<Item, 'steps' | 'parent' | 'names' | 'isReached' | 'run' | 'branch' | 'inner'> & {
  readonly around?: StyledElement;
};

/** Undefined if the template draws nothing at all. */
export function traceSide(edition: Edition, card: Card, side: Side, template: Template): Trace | undefined {
  const drawings = new Map<StyledElement, Drawing>();
  const runs: ProgramRun[] = [];
  const scene = edition.watch(card, side, {
    runs,
    report: ignoreProblems,
    onElement(styled, drawn, finished) {
      const marker = group(finished ? [finished] : []);
      drawings.set(styled, { marker, drawn });
      return marker;
    },
  });
  const svg = [...drawings.keys()].at(-1)?.document.root;
  if (!scene || !svg) return undefined;
  const matrices = new Map<SceneNode, Matrix>();
  const measure = (node: SceneNode, matrix: Matrix) => {
    if (node.kind !== 'group' || node.place) return;
    matrices.set(node, matrix);
    for (const child of node.children) measure(child, node.transform ? multiply(matrix, node.transform) : matrix);
  };
  measure(scene, IDENTITY);
  // The walk below meets the elements in this same order.
  const waiting = new Map<string, StyledElement[]>();
  const queue = (styled: StyledElement) => {
    const { file, start } = styled.element.origin.locate().span;
    remember(waiting, `${start} ${file}`, () => []).push(styled);
    if (isContainer(styled.element.name)) styled.children.forEach(queue);
  };
  queue(svg);

  const markups = new Set([markupOf(template)]);
  let root: Item | undefined;

  function itemsOf(node: MarkupNode, outside: Place): Item[] {
    const { tag, call, branches } = node;
    const kind = call ? 'partial' : branches ? (isLoop(node) ? 'loop' : 'choice') : KINDS[tag?.name ?? ''];
    if (!kind) return [];
    let at = outside;
    const guards = node.guards.map((block) => {
      const { names, isReached } = at;
      [at = at] = placesIn(at, block, block.program ? [block.program] : [], false);
      return { block, names, isElse: false, holds: at.isReached || !isReached };
    });
    const found = tag && at.isReached ? waiting.get(`${tag.start} ${node.markup.file}`)?.shift() : undefined;
    // Nothing outside the outermost element is a layer, but it may lead to that element.
    if (!at.around && tag && found !== svg) return [];
    const styled = found ?? (tag && at.around && madeUp(node, at.run, at.around));
    const drawing = styled && drawings.get(styled);
    const outer = (drawing && matrices.get(drawing.marker)) ?? at.inner;
    const item: Item = {
      ...at,
      key: keyOf(at.steps, node),
      kind,
      node,
      outerNames: outside.names,
      guards,
      around: at.around ?? (svg as StyledElement),
      styled,
      drawing,
      outer,
      inner: multiply(outer, styled?.matrix() ?? IDENTITY),
      children: [],
    };
    if (found === svg) root = item;
    const isPassedOn = isPartialBlock(call);
    const within = isPassedOn
      ? at
      : { ...at, parent: item, branch: undefined, around: styled ?? at.around, inner: item.inner };
    if (call) item.children.push(...called(item, within));
    else if (branches)
      for (const { block, programs, isElse, nodes } of branches)
        for (const turn of placesIn(within, block, programs, isElse)) {
          const branch =
            kind === 'loop' && !isElse ? undefined : { block, names: at.names, isElse, holds: turn.isReached };
          item.children.push(...nodes.flatMap((child) => itemsOf(child, { ...turn, branch })));
        }
    else if (isContainer(tag?.name ?? ''))
      item.children.push(...node.children.flatMap((child) => itemsOf(child, within)));
    if (isPassedOn) return item.children;
    return (call || branches) && item.children.length === 0 ? [] : [item];
  }

  function called(item: Item, at: Place): Item[] {
    const { node } = item;
    const { call } = node;
    if (!call) return [];
    const { name: given } = call;
    const name =
      given.type === 'SubExpression' ? printed(() => at.run?.interpolate(given).text()) : nameOfExpression(given);
    // A partial that calls itself is followed only as far as this card goes.
    if (!at.isReached && !isPartialBlock(call) && at.steps.some((step) => step.name === name)) return [];
    const { body: here, inline } = at.names;
    const block = call.program ? { ...here, program: call.program, nodes: node.children } : here.block;
    const file = edition.project.templates.partials.get(name);
    const partial = inline.get(name) ?? (file && { ...bodyOf(file), partial: name });
    const body = isPartialBlock(call) ? here.block : partial ? { ...partial, block } : call.program && block;
    if (!body) return [];
    item.called = name;
    markups.add(body.markup);
    const run = at.isReached ? at.run?.runs.find(({ by }) => by === call) : undefined;
    const names = insideCall(at.names, call, body);
    const inside = { ...at, steps: [...at.steps, { node, name }], names, run, isReached: run !== undefined };
    return body.nodes.flatMap((child) => itemsOf(child, inside));
  }

  const body = bodyOf(template);
  const names = withInlines({ body, isCard: true, given: new Map(), inline: new Map() }, body.program);
  for (const node of body.nodes) itemsOf(node, { steps: [], names, isReached: true, run: runs[0], inner: IDENTITY });
  if (!root) return undefined;
  const byKey = new Map<string, Item[]>();
  for (const item of descendantsOf(root)) remember(byKey, item.key, () => []).push(item);
  for (const turns of byKey.values()) turns.sort((one, other) => Number(isDrawn(other)) - Number(isDrawn(one)));
  return { scene, root, byKey, markups: [...markups] };
}

function bodyOf(template: Template): Body {
  const markup = markupOf(template);
  return { markup, program: template.program, nodes: markup.nodes };
}

const isLoop = ({ branches }: MarkupNode) => branches?.[0] && blockName(branches[0].block) === 'each';

export function descendantsOf(item: Item, found: Item[] = []): Item[] {
  for (const child of item.children) {
    found.push(child);
    descendantsOf(child, found);
  }
  return found;
}

/** Whether it puts any ink on the card. */
export const isDrawn = (item: Item): boolean =>
  item.children.some(isDrawn) || (item.drawing?.marker.children.length === 1 && hasInk(item.drawing.marker));

const hasInk = (node: SceneNode): boolean => node.kind !== 'group' || node.children.some(hasInk);

/** Each turn of a branch. One that this card does not take is gone through once. */
function placesIn(at: Place, block: BlockStatement, programs: readonly Program[], isElse: boolean): Place[] {
  const names = isElse ? withInlines(at.names, block.inverse) : insideBlock(at.names, block);
  const turns = programs.reduce(
    (runs, wanted) => runs.flatMap((run) => run.runs.filter(({ program }) => program === wanted)),
    at.isReached && at.run ? [at.run] : [],
  );
  if (turns.length > 0) return turns.map((run) => ({ ...at, names, run }));
  return [{ ...at, names, isReached: false, run: names.outer === at.names.outer ? at.run : undefined }];
}

const printed = (work: () => string | undefined) => attempt(ignoreProblems, work) ?? '';

/** What a stretch of a template comes to, as far as its `{{…}}` can be worked out. Undefined if they cannot. */
export function filledIn(markup: Markup, { start, end }: Stretch, run: ProgramRun | undefined): string | undefined {
  let [text, at] = ['', start];
  for (const statement of markup.statementsIn({ start, end })) {
    const { node } = statement;
    const value =
      node.type === 'MustacheStatement' ? attempt(ignoreProblems, () => run?.interpolate(node).text()) : undefined;
    if (value === undefined) return undefined;
    text += markup.text.slice(at, statement.start) + value;
    at = statement.end;
  }
  return text + markup.text.slice(at, end);
}

function madeUp({ tag, markup }: MarkupNode, run: ProgramRun | undefined, around: StyledElement): StyledElement {
  const attributes: Record<string, string> = {};
  for (const { name, value, isStyle } of tag?.attributes ?? [])
    if (!isStyle) attributes[name] = filledIn(markup, value, run) ?? '';
  const element = { ...around.element, name: tag?.name ?? 'g', attributes, children: [], filled: undefined };
  return new StyledElement(element, around.document, around);
}

/** From its parent outwards. */
export const ancestorsOf = ({ parent }: Item): Item[] => (parent ? [parent, ...ancestorsOf(parent)] : []);

export const holdsLayers = ({ node: { tag, call, branches } }: Item): boolean =>
  Boolean(tag?.isWhole && isContainer(tag.name) && !call && !branches);
