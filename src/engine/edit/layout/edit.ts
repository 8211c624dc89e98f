// Makes an edit of a layout in the text of its templates.
import { groupBy, unique } from '../../base/collections.ts';
import { counted } from '../../base/messages.ts';
import { ignoreProblems, SourceText, UsageError } from '../../base/problems.ts';
import { spliced } from '../../base/splice.ts';
import type { Card, Side } from '../../model/game.ts';
import { AS_BUILT_IN, isAsBuiltIn } from '../../model/read/deck-facts.ts';
import { plainLabel } from '../../template/built-in/face-values.ts';
import type { Edition } from '../../template/edition.ts';
import { parseTemplate } from '../../template/handlebars/syntax.ts';
import { Clash, type Draft } from '../draft.ts';
import { add, BLANK_TEMPLATE } from './additions.ts';
import { duplicate, group, joined, remove, reorder } from './arrange.ts';
import { hide, setValues } from './attributes.ts';
import { setCondition } from './conditions.ts';
import { setContent } from './content.ts';
import { destinationAt } from './destination.ts';
import { release, ungroup } from './dissolve.ts';
import { frameOf } from './frames.ts';
import { labelOf, rename } from './layer-names.ts';
import { holds, Markup } from './markup.ts';
import type { EditResult, Frame, LayoutChange, LayoutEdit, Position } from './model.ts';
import { move, place } from './placing.ts';
import { type Elsewhere, isLaidOut } from './rehome.ts';
import { type Change, type Plan, type Selected, stillThere } from './rewrite.ts';
import { audiencesOf, cardsSharing, isOfBase, type OpenSide, openSide, pathOf, sharingOf } from './source.ts';
import { ancestorsOf, descendantsOf, type Item, isDrawn, isLayer, keyOf, type Trace } from './trace.ts';

/** How many cards are drawn in search of one that shows a layer. */
const MOST_SEARCHED = 40;

const outOfDate = () => new Clash('this layout has changed meanwhile');

export function editLayout(draft: Draft, edition: Edition, card: Card, side: Side, edit: LayoutEdit): EditResult {
  const open = openSide(edition, card, side);
  if (edit.version !== open.version) throw outOfDate();
  if (edit.type === 'start') return start(draft, open, edit);
  const { trace } = open;
  if (!trace) throw new UsageError(`this ${side} has no layers`, 'start a layout for it');
  const keys =
    'keys' in edit ? edit.keys : 'key' in edit ? [edit.key] : 'frames' in edit ? edit.frames.map(({ key }) => key) : [];
  const named = keys.map((key) => itemAt(trace, key));
  const items = outermost(trace, named, edit.type === 'set');
  const plan = planFor(edit, items, open, trace);
  const changes = [...new Map(plan.changes.map((each, index) => [identityOf(each, index), each])).values()];
  const files = groupBy(changes, ({ markup }) => markup);
  const rewritten = new Map([...files].map(([markup, own]) => [markup, write(draft, open, markup, own)]));
  const selected = (plan.selected ?? named.map(stillThere)).flatMap((each) => keysAfter(each, files, rewritten));
  const notes = [
    plan.note,
    noteOnTwins(trace, items, changes),
    ...[...files.keys()].map((markup) => noteOn(open, markup)),
  ].filter(Boolean);
  return { keys: unique(selected), label: stepName(edit, items), note: notes.join(' ') || undefined };
}

/** A layer in a loop may be asked twice for the same change. Two groups may well end at one place. */
const identityOf = ({ markup, start, end, text }: Change, index: number) =>
  /^<\/?g\b/.test(text) && start === end ? index : `${markup.file} ${start} ${end} ${text}`;

function itemAt({ byKey }: Trace, key: string): Item {
  const [item] = byKey.get(key) ?? [];
  if (!item) throw outOfDate();
  return item;
}

/** In the order of painting, each written layer once, and none that goes along with another. */
function outermost({ root }: Trace, items: readonly Item[], keepsInner: boolean): Item[] {
  const nodes = new Set(items.map(({ node }) => node));
  const inOrder = descendantsOf(root).filter((item) => items.includes(item));
  return inOrder.filter(
    (item) =>
      inOrder.find(({ node }) => node === item.node) === item &&
      (keepsInner || !ancestorsOf(item).some(({ node }) => node !== item.node && nodes.has(node))),
  );
}

function planFor(edit: Exclude<LayoutChange, { type: 'start' }>, items: Item[], open: OpenSide, trace: Trace): Plan {
  const each = (changesOf: (item: Item) => Change[]) => ({ changes: items.flatMap(changesOf) });
  const destination = (to?: Position) => {
    if (!to) return destinationAt(trace.root, 'inside');
    if ('inside' in to) return destinationAt(itemAt(trace, to.inside), 'inside');
    return 'before' in to
      ? destinationAt(itemAt(trace, to.before), 'before')
      : destinationAt(itemAt(trace, to.after), 'after');
  };
  const elsewhere = searchFrom(open);
  switch (edit.type) {
    case 'move':
      needNumbers(edit.dx, edit.dy);
      return each((item) => move(item, edit.dx, edit.dy));
    case 'place':
      needNumbers(...edit.frames.flatMap(({ key, ...frame }) => Object.values(frame)));
      return each((item) => place(item, edit.frames.find(({ key }) => key === item.key) ?? {}));
    case 'set':
      return each((item) => setValues(item, edit.attributes));
    case 'content':
      return each((item) => setContent(item, edit.content));
    case 'condition':
      return each((item) => setCondition(item, edit.condition));
    case 'hide':
      return each((item) => hide(item, edit.hidden));
    case 'rename':
      return each((item) => rename(item, edit.name));
    case 'reorder':
      return reorder(items, destination(edit.to), elsewhere);
    case 'group':
      return group(items, edit.as ?? 'group', elsewhere);
    case 'ungroup':
      return joined(items.map((item) => ungroup(item, elsewhere)));
    case 'free':
      return release(items, elsewhere);
    case 'duplicate':
      return joined(items.map(duplicate));
    case 'delete':
      return remove(items);
    case 'add':
      needNumbers(...Object.values(edit.box ?? {}));
      return add(edit, destination(edit.to), open.card, cardsSharing(open));
  }
}

function needNumbers(...values: unknown[]): void {
  if (!values.every((value) => value === undefined || (typeof value === 'number' && Math.abs(value) < 1e5)))
    throw new UsageError('a place or a size must be a number of millimetres', 'type one that fits the card');
}

function searchFrom(open: OpenSide): Elsewhere {
  const traces = new Map<Card, Trace | undefined>();
  return ({ key }) => {
    const cards = cardsSharing(open);
    for (const card of cards.filter((_, index) => index % Math.ceil(cards.length / MOST_SEARCHED) === 0)) {
      if (!traces.has(card)) traces.set(card, openSide(open.edition, card, open.side).trace);
      const found = traces.get(card)?.byKey.get(key)?.find(isLaidOut);
      if (found) return found;
    }
    return undefined;
  };
}

/** A template that is not the deck's own, as it must be written to draw the same from the deck's folder. */
function asOwn({ edition: { project }, source, side, template }: OpenSide, file: string, text: string): string {
  if (file !== template?.source.file) return text;
  if (source === 'built-in') return `${AS_BUILT_IN}\n${text}`;
  const depth = side === 'back' ? project.files.withBases().indexOf(project.files.ownerOf(file)) : 0;
  return text.replace(/(?<=\{\{[^{}]*)\bdeck\.title\b/g, `deck.${'base.'.repeat(depth)}title`);
}

const isCopied = (open: OpenSide, { template, file }: Markup) =>
  template === open.template ? open.source !== 'own' : isOfBase(open.edition.project, file);

/** Gives the template as it is afterwards. */
function write(draft: Draft, open: OpenSide, markup: Markup, changes: readonly Change[]): Markup {
  const text = spliced(markup.text, changes);
  const after = new Markup(parseTemplate(new SourceText(markup.file, text)));
  const path = (markup.template === open.template && open.file) || pathOf(open.edition.project, markup.file);
  if (isCopied(open, markup) ? draft.has(path) : !draft.has(path) || draft.text(path) !== markup.text)
    throw outOfDate();
  if (isCopied(open, markup)) draft.write(path, asOwn(open, markup.file, text));
  else draft.splice(path, changes);
  return after;
}

function keysAfter(selected: Selected, files: ReadonlyMap<Markup, Change[]>, rewritten: ReadonlyMap<Markup, Markup>) {
  const shifted = (markup: Markup, offset: number, own?: Change) => {
    const sorted = files.get(markup)?.toSorted((one, other) => one.start - other.start || one.end - other.end) ?? [];
    const earlier = own ? sorted.slice(0, sorted.indexOf(own)) : sorted.filter(({ end }) => end <= offset);
    const around = own ?? sorted.find(({ start, end }) => start <= offset && offset < end);
    return earlier.reduce((at, { start, end, text }) => at + text.length - (end - start), around?.start ?? offset);
  };
  const nodesIn = (markup: Markup) => (rewritten.get(markup) ?? markup).all;
  const nodeAt = (markup: Markup, start: number) =>
    nodesIn(markup).findLast((node) => holds(node, { start, end: start + 1 }));
  const { markup, offset, within, isAll } = selected;
  const steps = selected.steps.map(({ node, name }) => ({
    name,
    node: nodeAt(node.markup, shifted(node.markup, node.core.start)) ?? node,
  }));
  const start = within ? shifted(markup, 0, within) + offset : shifted(markup, offset);
  const inside =
    isAll && within ? nodesIn(markup).filter((node) => holds({ start, end: start + within.text.length }, node)) : [];
  const tops = inside.filter((node) => !inside.some(({ children }) => children.includes(node)) && isLayer(node));
  const nodes = tops.length > 0 ? tops : [nodeAt(markup, start)];
  return nodes.flatMap((node) => (node ? keyOf(steps, node) : []));
}

/** A partial may be drawn several times on one card. */
function noteOnTwins({ byKey }: Trace, items: readonly Item[], changes: readonly Change[]): string | undefined {
  const isChanged = ({ node }: Item) => changes.some((each) => each.markup === node.markup && holds(node, each));
  const [item] = items.filter(isChanged);
  const twins = [...byKey.values()].filter(([first]) => first && first.node === item?.node && isDrawn(first)).length;
  return item && twins > 1 ? `This card draws ${labelOf(item)} ${twins} times, and all of them change.` : undefined;
}

function noteOn(open: OpenSide, markup: Markup): string | undefined {
  const { project } = open.edition;
  const { cards = 0, templates = 0 } = sharingOf(project, markup.template) ?? {};
  const name = [...project.templates.partials].find(([, each]) => each === markup.template)?.[0];
  const copied = isCopied(open, markup) && `Your game now has its own copy of this ${name ? 'part' : open.side}.`;
  const shared =
    templates > 1 && `This changes the part “${name}”, which ${counted(cards, 'card')} in ${templates} layouts share.`;
  return [copied, shared].filter(Boolean).join(' ');
}

function stepName(edit: Exclude<LayoutChange, { type: 'start' }>, items: readonly Item[]): string {
  if (edit.type === 'add')
    return `Add ${{ icon: 'an icon', icons: 'a row of icons' }[edit.layer.kind as string] ?? `a ${edit.layer.kind}`}`;
  const [only, another] = items;
  const what = only && !another ? labelOf(only) : counted(items.length, 'layer');
  const verbs = { set: 'Change', content: 'Change the words of', condition: 'Change the condition of' };
  if (edit.type === 'hide' && !edit.hidden) return `Show ${what}`;
  if (edit.type === 'place') {
    const [now, to] = [only && frameOf(only), edit.frames.find(({ key }) => key === only?.key)];
    const differs = (name: keyof Frame) => now && Math.abs((to?.[name] ?? now[name]) - now[name]) > 0.002;
    return `${differs('angle') ? 'Turn' : differs('width') || differs('height') ? 'Resize' : 'Move'} ${what}`;
  }
  return `${verbs[edit.type as keyof typeof verbs] ?? plainLabel(edit.type)} ${what}`;
}

function start(draft: Draft, open: OpenSide, { from, audience }: Extract<LayoutChange, { type: 'start' }>): EditResult {
  const { edition, card, side } = open;
  const { templates } = edition.project;
  const { file } = audiencesOf(open).find(({ id }) => id === audience) ?? {};
  if (file === undefined) throw new UsageError(`these cards cannot have a ${side} of their own`, 'choose other cards');
  if (open.source === 'none' && card.component.isNamed && card.component.settings.print?.backs === 'none')
    throw new UsageError('these pieces are set to print without backs', 'turn their backs on first');
  const template = from === 'copy' ? templates.for(card, side, ignoreProblems) : undefined;
  if (from === 'copy' && !template) throw new UsageError(`this ${side} cannot be read`, 'start from a blank one');
  const text = template ? asOwn({ ...open, template }, template.source.file, template.source.text) : BLANK_TEMPLATE;
  // The deck's columns are read as before, and its other cards keep the built-in side.
  const isMarked = templates.isLikeBuiltIn(card, side) && !isAsBuiltIn(text);
  draft.setText(file, isMarked ? `${AS_BUILT_IN}\n${text}` : text);
  return {
    keys: [],
    label: open.source === 'none' ? 'Add a back' : from === 'copy' ? `Copy the ${side}` : `Start a blank ${side}`,
  };
}
