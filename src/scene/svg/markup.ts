import { RecentMap, remember } from '../../core/cache.ts';
import type { Place } from '../../core/place.ts';
import { attempt, type Report } from '../../core/problems.ts';
import { Used } from '../handlebars/helper-call.ts';
import type { Literal } from '../handlebars/interpreter.ts';
import type { Content } from '../handlebars/syntax.ts';
import { parseXml, type XmlChild, type XmlElement } from './xml.ts';

// A value stands in the markup as its number between two noncharacters, which XML allows in text but not in names.
const SLOT = /\ufdd0(\d+)\ufdd1/;

type Fill<Result> = (values: readonly Used[], report: Report) => Result;

const contentNumbers = new WeakMap<Content, number>();
let contentCount = 0;
const parsed = new RecentMap<string, Fill<XmlElement>>(100);

/** The same for two runs of a template that took the same turns, whatever their values. */
export function shapeOf(output: readonly (Literal | Used)[]): string {
  return output
    .map((part) => (part instanceof Used ? '' : remember(contentNumbers, part.content, () => contentCount++)))
    .join();
}

/** The elements that a run of a template wrote. Cards that take the same turns share one parse. */
export function elementsOf(output: readonly (Literal | Used)[], whole: Place, report: Report): XmlElement {
  const fill = remember(parsed, shapeOf(output), () => {
    const root = parseOutput(output, whole);
    return fillerOf(root) ?? (() => root);
  });
  return fill(
    output.filter((part) => part instanceof Used),
    report,
  );
}

function parseOutput(output: readonly (Literal | Used)[], whole: Place): XmlElement {
  let text = '';
  let slots = 0;
  const literals: (Literal & { start: number })[] = [];
  for (const part of output) {
    if (part instanceof Used) text += `\ufdd0${slots++}\ufdd1`;
    else {
      literals.push({ ...part, start: text.length });
      text += part.content.value;
    }
  }
  // An XML declaration must come first, and a Handlebars comment before it leaves a blank line.
  return parseXml(
    text.replace(/^\s*<\?xml.*?\?>/, (declaration) => ' '.repeat(declaration.length)),
    (offset, length) => {
      const literal = literals.findLast(({ start }) => start <= offset);
      if (!literal) return whole;
      const { content, template, start } = literal;
      const stripped = Math.max(0, content.original.indexOf(content.value));
      const { line, column } = content.loc.start;
      const within = Math.min(offset - start, content.value.length);
      return template.source.placeAt(template.source.offsetOf(line, column + 1) + stripped + within, length);
    },
  );
}

/** Undefined for an element with no value in it, which every card can share. */
function fillerOf(element: XmlElement): Fill<XmlElement> | undefined {
  const slotted = Object.entries(element.attributes)
    .filter(([, text]) => SLOT.test(text))
    .map(([name, text]) => ({ name, parts: partsOf(text) }));
  const children = element.children.flatMap((child): (XmlChild | number | Fill<XmlElement>)[] => {
    if (typeof child === 'string') return partsOf(child);
    return child instanceof Used ? [] : [fillerOf(child) ?? child];
  });
  if (slotted.length === 0 && !children.some((child) => typeof child === 'number' || typeof child === 'function'))
    return undefined;

  return (values, report) => {
    const attributes = { ...element.attributes };
    const textOf = (part: string | number) =>
      typeof part === 'string' ? part : (attempt(report, () => values[part]?.text()) ?? '');
    for (const { name, parts } of slotted) attributes[name] = parts.map(textOf).join('');
    const placeInData = (attribute?: string) => {
      const slots =
        slotted.find(({ name }) => name === attribute)?.parts.filter((part) => typeof part === 'number') ?? [];
      return slots.length === 1 ? values[slots[0] ?? 0]?.found.place() : undefined;
    };
    return {
      name: element.name,
      order: element.order,
      attributes,
      children: children.map((child) =>
        typeof child === 'number' ? (values[child] ?? '') : typeof child === 'function' ? child(values, report) : child,
      ),
      place: (attribute) => placeInData(attribute) ?? element.place(attribute),
    };
  };
}

const partsOf = (text: string): (string | number)[] =>
  text
    .split(SLOT)
    .flatMap((part, index): (string | number)[] => (index % 2 === 1 ? [Number(part)] : part === '' ? [] : [part]));
