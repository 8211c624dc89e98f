// A layer's attributes as a panel shows and sets them.
import { parseLength, rounded, scaleOf, toPoints } from '../../base/geometry.ts';
import { UsageError } from '../../base/problems.ts';
import { INHERITED } from '../../template/svg/properties.ts';
import { flowOf } from './frames.ts';
import { attributeOf, type MarkupNode, writtenOn } from './markup.ts';
import type { Attribute, AttributeValue } from './model.ts';
import { columnOf, expressionOf, mustache, referenceTo } from './names.ts';
import { numeral, tidy } from './numbers.ts';
import { type Change, escaped, setAttributes, setOrWrap } from './rewrite.ts';
import type { Item } from './trace.ts';

const LENGTHS =
  /^(c?[xy][12]?|r[xy]?|width|height|size|gap|padding|font-size|min-size|stroke-width|border-width|letter-spacing|stroke-dasharray)$/;

/** The column that is the whole of an attribute's value. */
export function columnIn({ node, names }: Item, name: string): string | undefined {
  const value = attributeOf(node, name)?.value;
  const [only] = value ? node.markup.statementsIn(value) : [];
  const isWhole = value && only && node.markup.slice(only) === node.markup.slice(value).trim();
  return isWhole && only.node.type === 'MustacheStatement' ? columnOf(expressionOf(only.node), names) : undefined;
}

export function attributesOf(item: Item): Record<string, Attribute> {
  const { node } = item;
  const styled = item.styled ?? item.around;
  const attributes: Record<string, Attribute> = {};
  const written = node.tag?.attributes.map(({ name }) => name) ?? [];
  for (const name of new Set([...written, ...Object.keys(item.styled?.own ?? {}), ...INHERITED])) {
    const isTypeSize = name === 'font-size' && item.kind === 'text';
    if (name === 'style' || !(isTypeSize || written.includes(name) || styled.declaring(name))) continue;
    const value = styled.text(name) ?? (isTypeSize ? '9pt' : '');
    const first = LENGTHS.test(name) && value.trim().split(/[\s,]+/)[0];
    const length = name === 'font-size' ? styled.fontSize() : first && styled.lengthOf(first, styled.wholeOf(name));
    const mm = typeof length === 'number' ? rounded(length * scaleOf(item.inner), 4) : undefined;
    const attribute = { written: writtenOn(node, name), value, mm, column: columnIn(item, name) };
    attributes[name === 'xlink:href' ? 'href' : name] = attribute;
  }
  return attributes;
}

type Context = Pick<Item, 'inner' | 'names' | 'around'>;

/** A length that prints at the size that was asked for, however the layer is scaled. */
function lengthText(text: string, { inner, around }: Context): string {
  const scale = scaleOf(inner) || 1;
  return text.replace(/-?[\d.]+(mm|pt|cm|in)\b/g, (length, unit) => {
    const mm = parseLength(length) ?? 0;
    if (unit !== 'pt') return numeral(tidy(mm / scale, 10 * scale));
    return `${numeral(rounded(toPoints(mm) / scale / around.document.unitsPerMm, 3))}pt`;
  });
}

/** The values as markup. */
export function attributeTexts(values: Readonly<Record<string, AttributeValue>>, at: Context) {
  const textOf = (name: string, value: AttributeValue) => {
    if (!/^[a-z][\w-]*$/i.test(name) || name === 'style')
      throw new UsageError(`a layer has no setting “${name}”`, 'choose another');
    if (typeof value === 'number' && !Number.isFinite(value))
      throw new UsageError(`the ${name} must be a number`, 'type one');
    if (value === null) return null;
    if (typeof value === 'object') return mustache(referenceTo(value.column, at.names));
    return typeof value === 'number' ? numeral(value) : escaped(LENGTHS.test(name) ? lengthText(value, at) : value);
  };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, textOf(name, value)]));
}

const spansIn = (node: MarkupNode): MarkupNode[] => node.children.flatMap((child) => [child, ...spansIn(child)]);

/** A `<g>` around a call or a block would be one child of a row, in place of what that draws. */
export const isLooseInFlow = ({ node, around }: Item) => !node.tag && flowOf(around) !== undefined;

export function setValues(item: Item, values: Readonly<Record<string, AttributeValue>>): Change[] {
  const { node } = item;
  if (isLooseInFlow(item)) return item.children.flatMap((child) => setValues(child, values));
  const { href, ...others } = attributeTexts(values, item);
  const texts =
    href === undefined ? others : { [attributeOf(node, 'xlink:href') ? 'xlink:href' : 'href']: href, ...others };
  // A drawing program repeats a text's style on each of its lines.
  const inSpans = (node.tag?.name === 'text' ? spansIn(node) : []).flatMap((span) => {
    const repeated = Object.keys(texts).filter((name) => INHERITED.has(name) && attributeOf(span, name));
    return setAttributes({ node: span }, Object.fromEntries(repeated.map((name) => [name, null])));
  });
  return [...setOrWrap(item, texts), ...inSpans];
}

export function hide(item: Item, isHidden: boolean): Change[] {
  const isHiddenBySheet = item.styled?.isShown() === false && !attributeOf(item.node, 'display');
  return setOrWrap(item, { display: isHidden ? 'none' : isHiddenBySheet ? 'inline' : null });
}
