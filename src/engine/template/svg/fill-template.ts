// Turns a template's output into elements. Cards that wrote the same markup share one parse, and each fills in its values.

import { RecentMap, remember } from '../../base/collections.ts';
import { attempt, Fault, type Place, type Report } from '../../base/problems.ts';
import { blankOut } from '../../base/strings.ts';
import { hasGap, Interpolation, joinOutput, SLOT, type TemplateOutput } from '../handlebars/output.ts';
import type { ContentStatement } from '../handlebars/syntax.ts';
import { entitiesOf } from './entities.ts';
import { asDeclarationValue } from './properties.ts';
import { isElement, parseXml, type XmlChild, type XmlElement } from './xml.ts';

const SLOT_START = '\ufdd0';

type Fill<Result> = (values: readonly Interpolation[], report: Report) => Result;

type Attributes = XmlElement['attributes'];

/** An attribute with values in it. A number among its parts is the index of a value. */
interface SlottedAttribute {
  readonly name: string;
  readonly parts: readonly (string | number)[];
}

const contentNames = new WeakMap<ContentStatement, string>();
let contentCount = 0;
const nextName = () => `${contentCount++} `;
const parsed = new RecentMap<string, Fill<XmlElement>>(100);

/** A key that is the same for two runs that wrote the same markup, whatever their values. */
export function markupKeyOf(output: TemplateOutput): string {
  let key = '';
  for (const part of output)
    key += part instanceof Interpolation ? ',' : remember(contentNames, part.content, nextName);
  return key;
}

export function elementsOf(output: TemplateOutput, whole: Place, report: Report): XmlElement {
  const fill = remember(parsed, markupKeyOf(output), () => {
    try {
      const root = parseOutput(output, whole);
      return fillerOf(root) ?? (() => root);
    } catch (error) {
      // The tags that are missing may be in the part that was left out.
      if (error instanceof Fault && hasGap(output)) return () => parseXml({ ...joinOutput([], whole), text: '<svg/>' });
      throw error;
    }
  });
  const values = output.filter((part) => part instanceof Interpolation);
  return fill(values, report);
}

/** Two runs can write the same markup through different calls, so the calls are no part of the shared parse. */
export const callsOf = (output: TemplateOutput) => (index: number) => {
  const part = output[index];
  return part instanceof Interpolation ? undefined : part?.call;
};

function parseOutput(output: TemplateOutput, whole: Place): XmlElement {
  const joined = joinOutput(output, whole);
  // XML allows these only at the very start, but a partial that a drawing program saved brings its own.
  const text = blankOut(joined.text, /<\?xml\s.*?\?>|<!DOCTYPE[^>[]*(\[[^\]]*\]\s*)?>/g);
  return parseXml({ ...joined, text }, entitiesOf({ ...joined, text: blankOut(joined.text, /<!--.*?-->/gs) }));
}

/** An element with no value in it needs no filler, and every card shares it. */
function fillerOf(element: XmlElement): Fill<XmlElement> | undefined {
  const slotted: SlottedAttribute[] = [];
  for (const name in element.attributes) {
    const text = element.attributes[name] ?? '';
    if (text.includes(SLOT_START)) slotted.push({ name, parts: partsOf(text) });
  }
  const children: (XmlChild | number | Fill<XmlElement>)[] = [];
  for (const child of element.children) {
    if (isElement(child)) children.push(fillerOf(child) ?? child);
    else if (typeof child === 'string' && child.includes(SLOT_START)) children.push(...partsOf(child));
    else children.push(child);
  }
  if (slotted.length === 0 && !children.some((child) => typeof child === 'number' || typeof child === 'function'))
    return undefined;

  const written = { ...element.attributes };
  const filled = slotted.length > 0 ? { names: slotted.map(({ name }) => name), written } : undefined;
  return (values, report) => {
    const attributes = filled ? { ...written } : written;
    for (const { name, parts } of slotted) {
      let text = '';
      for (const part of parts) {
        if (typeof part === 'string') text += part;
        else {
          const value = attempt(report, () => values[part]?.text()) ?? '';
          text += name === 'style' && parts.length > 1 ? asDeclarationValue(value) : value;
        }
      }
      attributes[name] = text;
    }

    return {
      name: element.name,
      order: element.order,
      attributes,
      filled,
      origin: element.origin,
      children: children.map((child) =>
        typeof child === 'number' ? (values[child] ?? '') : typeof child === 'function' ? child(values, report) : child,
      ),
      placeOfText: element.placeOfText,
      place: filled
        ? (attribute) => placeInData(slotted, values, written, attribute) ?? element.place(attribute)
        : element.place,
    };
  };
}

/** The place in the data of the value that filled an attribute or a property in `style`, if just one did. */
function placeInData(
  slotted: readonly SlottedAttribute[],
  values: readonly Interpolation[],
  written: Attributes,
  attribute?: string,
): Place | undefined {
  const holder = attribute === undefined || attribute in written ? attribute : 'style';
  const parts = slotted.find(({ name }) => name === holder)?.parts ?? [];
  const isItsValue = (index: number) =>
    holder === attribute || /([\w-]+)\s*:\s*$/.exec(String(parts[index - 1]))?.[1] === attribute;
  const [slot, another] = parts.filter((part, index) => typeof part === 'number' && isItsValue(index));
  return typeof slot === 'number' && another === undefined ? values[slot]?.located.place() : undefined;
}

const partsOf = (text: string): (string | number)[] =>
  text
    .split(SLOT)
    .map((part, index) => (index % 2 === 1 ? Number(part) : part))
    .filter((part) => part !== '');

/**
 * Remembers what follows from an element's attributes. An element has one if it and all its ancestors have the same
 * attributes on every card, apart from paints.
 */
export class ElementCache {
  readonly values: ReadonlyMap<string, string>;
  readonly known = new Map<string, { readonly value: unknown }>();
  private readonly children = new WeakMap<Attributes, ElementCache>();

  constructor(attributes: Attributes) {
    this.values = valuesOf(attributes);
  }

  child(attributes: Attributes): ElementCache {
    return this.children.get(attributes) ?? remember(this.children, attributes, () => new ElementCache(attributes));
  }
}

const PAINTS = ['fill', 'stroke', 'color', 'background', 'border'];

const isPaint = (name: string) => PAINTS.includes(name);

/** The object by which an element is recognised from card to card. It has none if more than its paints may differ. */
export function cacheKeyOf({ attributes, filled }: XmlElement): Attributes | undefined {
  if (!filled) return attributes;
  return filled.names.every(isPaint) ? filled.written : undefined;
}

export function valuesOf(attributes: Attributes): ReadonlyMap<string, string> {
  const values = new Map<string, string>();
  for (const name in attributes) {
    const value = attributes[name]?.trim();
    if (value) values.set(name, value);
  }
  return values;
}
