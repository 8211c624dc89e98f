// Changes to the text of templates: attributes, and whole layers with their lines and indentation.
import { remember } from '../../base/collections.ts';
import { UsageError } from '../../base/problems.ts';
import { type Splice, spliced } from '../../base/splice.ts';
import {
  attributeOf,
  holds,
  type Markup,
  type MarkupNode,
  type Stretch,
  type Tag,
  type WrittenAttribute,
} from './markup.ts';
import type { Item, Step } from './trace.ts';

export interface Change extends Splice {
  readonly markup: Markup;
}

export const change = (markup: Markup, { start, end }: Stretch, text: string): Change => ({ markup, start, end, text });

export const insertion = (markup: Markup, at: number, text: string): Change => ({ markup, start: at, end: at, text });

/** A layer to select afterwards: the one at an offset of the old text, or of the text that a change puts in. */
export interface Selected {
  readonly steps: readonly Step[];
  readonly markup: Markup;
  readonly offset: number;
  readonly within?: Change;
  /** Every layer in the text of that change is selected. */
  readonly isAll?: boolean;
}

export const stillThere = ({ steps, node }: Item): Selected => ({
  steps,
  markup: node.markup,
  offset: node.core.start,
});

/** What an edit comes to. */
export interface Plan {
  readonly changes: readonly Change[];
  /** Without this, the selection stays. */
  readonly selected?: readonly Selected[];
  readonly note?: string;
}

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Text that neither XML nor Handlebars reads as markup. */
export const escaped = (text: string): string =>
  text
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}\p{NChar}]/gu, '')
    .replace(/[&<>"{}\\\n]/g, (sign) => ENTITIES[sign] ?? `&#${sign.charCodeAt(0)};`);

export const attributesText = (values: Readonly<Record<string, string | null | undefined>>): string =>
  Object.entries(values)
    .map(([name, value]) => (value === undefined || value === null ? '' : ` ${name}="${value}"`))
    .join('');

/** Turns the quotes that would end the value into entities, but not those inside `{{…}}`. */
const insideQuotes = (text: string, quote: string) =>
  text.replace(/\{\{.*?\}\}|["']/gs, (found) => (found === quote ? (ENTITIES[found] ?? '&apos;') : found));

function withoutAttribute({ markup }: MarkupNode, { start, end, isStyle }: WrittenAttribute): Change {
  const { flat } = markup;
  if (isStyle) end += /^(!\s*important)?\s*;? */.exec(flat.slice(end, end + 40))?.[0].length ?? 0;
  else while (/\s/.test(flat.charAt(start - 1))) start--;
  return change(markup, { start, end }, '');
}

const LEADING = ['data-name', 'name', 'href', 'x', 'y', 'cx', 'cy', 'width', 'height'];

/** A name, a place and a size come first and in that order, and anything else last. */
function placeFor(tag: Tag, name: string): number {
  if (!LEADING.includes(name)) return tag.attributesEnd;
  const earlier = LEADING.slice(0, LEADING.indexOf(name));
  const plain = tag.attributes.filter(({ isStyle, isConditional }) => !isStyle && !isConditional);
  return plain.findLast((each) => earlier.includes(each.name))?.end ?? tag.nameEnd;
}

/**
 * Writes attributes where they stand, or takes out those that are null. The values are markup. One that a style sheet
 * would override goes in `style`.
 */
export function setAttributes(
  { node, styled }: Pick<Item, 'node' | 'styled'>,
  values: Readonly<Record<string, string | null>>,
): Change[] {
  const { tag, markup } = node;
  if (!tag) return [];
  const changes: Change[] = [];
  const style = attributeOf(node, 'style');
  let declarations = '';
  for (const [name, value] of Object.entries(values)) {
    const written = tag.attributes.filter((each) => each.name === name);
    const last = written.at(-1);
    const isInSheet = !last?.isStyle && !last?.isConditional && styled?.own[name] !== styled?.element.attributes[name];
    if (value !== null && last && !last.isConditional && !isInSheet) {
      const quote = markup.text.charAt((last.isStyle && style ? style : last).value.end);
      changes.push(change(markup, last.value, insideQuotes(last.isStyle ? declared(value) : value, quote)));
      continue;
    }
    changes.push(...written.map((each) => withoutAttribute(node, each)));
    if (value === null) continue;
    if (isInSheet) declarations += `${name}:${declared(value)};`;
    else changes.push(insertion(markup, placeFor(tag, name), ` ${name}="${insideQuotes(value, '"')}"`));
  }
  const inStyle = tag.attributes.filter(({ isStyle }) => isStyle);
  const isEmptied = style && !declarations && inStyle[0] && inStyle.every(({ name }) => values[name] === null);
  if (isEmptied && !markup.slice(style).includes('{{'))
    return [...changes.filter((each) => !holds(style.value, each)), withoutAttribute(node, style)];
  if (declarations && style)
    changes.push(insertion(markup, style.value.start, insideQuotes(declarations, markup.text.charAt(style.value.end))));
  else if (declarations)
    changes.push(insertion(markup, tag.attributesEnd, ` style="${insideQuotes(declarations, '"')}"`));
  return changes;
}

/** A value in `style` cannot start another declaration. */
const declared = (value: string) =>
  value.replace(/\{\{.*?\}\}|&#?\w+;|;|\/\*/gs, (found) => (/^[{&]/.test(found) ? found : ' '));

/** A call or a block has no attributes, so it gets a `<g>` for them. */
export function setOrWrap(item: Item, values: Readonly<Record<string, string | null>>): Change[] {
  const { tag, markup, core, call, branches } = item.node;
  const isLeftBare = tag?.attributes.every(({ name }) => values[name] === null) && !Object.values(values).some(Boolean);
  // Without an attribute, a `<g>` around a call only stands in the way of a row's layout.
  if (tag?.inside && (call || branches) && isLeftBare && tag.attributes[0])
    return [change(markup, core, markup.slice(tag.inside).trim())];
  if (tag) return setAttributes(item, values);
  const given = Object.entries(values).flatMap(([name, value]) => (value === null ? [] : [[name, value]]));
  if (given.length === 0) return [];
  return wrapped(markup, core, `<g${attributesText(Object.fromEntries(given))}>`, '</g>');
}

export const wrapped = (markup: Markup, { start, end }: Stretch, open: string, close: string): Change[] => [
  insertion(markup, start, open),
  insertion(markup, end, close),
];

/** What stands before an offset on its line, if that is only white space. */
export function indentAt({ text }: Markup, offset: number): string | undefined {
  const before = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
  return /^[ \t]*$/.test(before) ? before : undefined;
}

export const indentOfLine = ({ text }: Markup, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset))?.[0] ?? '';

const indents = new WeakMap<Markup, string>();

/** One level of a file's own indentation. */
export const indentOf = (markup: Markup): string =>
  remember(indents, markup, () => /^([ \t]+)(?:<|\{\{)/m.exec(markup.text)?.[1] ?? '  ');

/** Lines inside a `<text>` stay as they are, since its white space may print. */
export const reindented = (text: string, from: string, to: string): string =>
  text.replace(new RegExp(`<((?:svg:)?text)\\s[^>]*[^/]>.*?</\\1\\s*>|\\n${from}(?=[ \\t]*\\S)`, 'gs'), (found) =>
    found.startsWith('<') ? found : `\n${to}`,
  );

/** Takes a stretch out, with its line if nothing else is on that. */
export function removal(markup: Markup, { start, end }: Stretch): Change {
  const [indent, rest] = [indentAt(markup, start), /^[ \t]*\n/.exec(markup.text.slice(end, end + 200))];
  const line =
    indent !== undefined && rest ? { start: start - indent.length, end: end + rest[0].length } : { start, end };
  return change(markup, line, '');
}

/** The text of a stretch once the changes that lie in it are made. */
function textAfter(markup: Markup, stretch: Stretch, changes: readonly Change[]): string {
  const inside = changes.filter((each) => each.markup === markup && holds(stretch, each));
  const shifted = inside.map(({ start, end, text }) => ({
    start: start - stretch.start,
    end: end - stretch.start,
    text,
  }));
  return spliced(markup.slice(stretch), shifted);
}

export function needWhole(node: MarkupNode): void {
  if (node.tag?.isWhole === false)
    throw new UsageError('this layer begins and ends in different places of the template', 'change it in the text');
}

/** Text that is to go elsewhere in a template. Its later lines are indented from the margin. */
export const lifted = (markup: Markup, stretch: Stretch, changes: readonly Change[] = []): string =>
  reindented(textAfter(markup, stretch, changes), indentOfLine(markup, stretch.start), '');

/** Lifted texts, one to a line, between an opening and a closing tag. */
export const enclosed = (markup: Markup, open: string, texts: readonly string[], close: string): string =>
  [open, ...texts.map((text) => indentOf(markup) + reindented(text, '', indentOf(markup))), close].join('\n');

/** Puts a lifted text in the place of a stretch. */
export const replacement = (markup: Markup, stretch: Stretch, text: string): Change =>
  change(markup, stretch, reindented(text, '', indentOfLine(markup, stretch.start)));
