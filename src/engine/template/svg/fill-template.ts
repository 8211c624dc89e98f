import { RecentMap, remember } from '../../base/collections.ts';
import type { Place } from '../../base/place.ts';
import { attempt, Fault, type Report } from '../../base/problems.ts';
import { Interpolation } from '../handlebars/helper-call.ts';
import { hasGap, joinOutput, SLOT, type TemplateOutput } from '../handlebars/output.ts';
import type { ContentStatement } from '../handlebars/syntax.ts';
import { asDeclarationValue } from './css.ts';
import { isElement, parseXml, type XmlChild, type XmlElement } from './xml.ts';

const SLOT_START = '\ufdd0';

type Fill<Result> = (values: readonly Interpolation[], report: Report) => Result;

const contentNames = new WeakMap<ContentStatement, string>();
let contentCount = 0;
const nextName = () => `${contentCount++} `;
const parsed = new RecentMap<string, Fill<XmlElement>>(100);

/** The same for two runs of a template that took the same turns, whatever their values. */
export function markupKeyOf(output: TemplateOutput): string {
  let shape = '';
  for (const part of output)
    shape += part instanceof Interpolation ? ',' : remember(contentNames, part.content, nextName);
  return shape;
}

/** The elements that a run of a template wrote. Cards that take the same turns share one parse. */
export function elementsOf(output: TemplateOutput, whole: Place, report: Report): XmlElement {
  const fill = remember(parsed, markupKeyOf(output), () => {
    try {
      const root = parseOutput(output, whole);
      return fillerOf(root) ?? (() => root);
    } catch (error) {
      // The tags that are missing may be in the part that was left out.
      if (error instanceof Fault && hasGap(output)) return () => parseXml('<svg/>', () => whole);
      throw error;
    }
  });
  return fill(
    output.filter((part) => part instanceof Interpolation),
    report,
  );
}

function parseOutput(output: TemplateOutput, whole: Place): XmlElement {
  const { text, placeAt } = joinOutput(output, whole);
  // XML allows these only at the very start, but a partial that a drawing program saved brings its own.
  return parseXml(
    text.replace(/<\?xml\s.*?\?>|<!DOCTYPE[^>[]*>/g, (declaration) => ' '.repeat(declaration.length)),
    placeAt,
  );
}

/** Undefined for an element with no value in it, which every card can share. */
function fillerOf(element: XmlElement): Fill<XmlElement> | undefined {
  const slotted: { name: string; parts: (string | number)[] }[] = [];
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
    const placeInData = (attribute?: string) => {
      const holder = attribute === undefined || attribute in attributes ? attribute : 'style';
      const parts = slotted.find(({ name }) => name === holder)?.parts ?? [];
      const isItsValue = (index: number) =>
        holder === attribute || /([\w-]+)\s*:\s*$/.exec(String(parts[index - 1]))?.[1] === attribute;
      const [slot, another] = parts.filter((part, index) => typeof part === 'number' && isItsValue(index));
      return typeof slot === 'number' && another === undefined ? values[slot]?.located.place() : undefined;
    };
    return {
      name: element.name,
      order: element.order,
      attributes,
      filled,
      children: children.map((child) =>
        typeof child === 'number' ? (values[child] ?? '') : typeof child === 'function' ? child(values, report) : child,
      ),
      placeOfText: element.placeOfText,
      place: (attribute) => placeInData(attribute) ?? element.place(attribute),
    };
  };
}

const partsOf = (text: string): (string | number)[] =>
  text
    .split(SLOT)
    .map((part, index) => (index % 2 === 1 ? Number(part) : part))
    .filter((part) => part !== '');
