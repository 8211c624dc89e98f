import { type Place, SourceText } from '../../base/place.ts';
import { Fault } from '../../base/problems.ts';
import {
  isFields,
  type Key,
  numberFrom,
  placeOf,
  typedValue,
  type Value,
  valueAt,
  withSpans,
} from '../../base/values.ts';
import { readYaml } from '../../formats/yaml/read-yaml.ts';
import { type FieldShape, type FieldShapes, isNumeric } from './model.ts';

/** Gives a value, and all that is inside it, one place. */
export function placedAt<Placed extends Value | undefined>(value: Placed, place: () => Place): Placed {
  if (typeof value !== 'object') return value;
  for (const inner of Object.values(value)) placedAt(inner, place);
  return withSpans(value, { value: place, key: place });
}

/** YAML that was typed into a cell. Undefined if it is not sound. */
export function inlineYaml(text: string): Value | undefined {
  let isSound = true;
  const value = readYaml(new SourceText('', text), () => {
    isSound = false;
  });
  return isSound ? value : undefined;
}

export function needYaml(text: string, place: () => Place): Value {
  const value = inlineYaml(text);
  if (value !== undefined) return value;
  const hint =
    'write a list as [a, b] and fields as {name: value, name: value}, with quotes around text that has a comma';
  throw new Fault('syntax', place(), 'this is no list or set of fields that can be read', hint);
}

/** `{attack: 2, defence: 1}`, with or without its braces, or with a field on each line. */
export function groupFrom(text: string, place: () => Place): Value {
  if (text.startsWith('{')) return needYaml(text, place);
  if (!/^[^\s:]+: /.test(text)) return text;
  return needYaml(text.includes('\n') ? text : `{${text}}`, place);
}

/** The items of a text that is known to be a list. */
export function listFrom(text: string, item: FieldShape | undefined, place: () => Place): Value {
  const parts = (separator: RegExp) => text.split(separator).flatMap((part) => part.trim() || []);
  if (item?.kind === 'text') {
    const list = text.startsWith('[') ? inlineYaml(text) : undefined;
    return Array.isArray(list) ? list : parts(/\n/);
  }
  if (text.startsWith('[')) return needYaml(text, place);
  if (item?.kind === 'group') {
    if (text.startsWith('{')) return needYaml(`[${text.replace(/\}[\s;]*\{/g, '}, {')}]`, place);
    return parts(/[\n;]/).map((part) => groupFrom(part, place));
  }
  if (isNumeric(item)) return numbersFrom(text, item?.kind === 'number', place);
  const items = parts(text.includes('\n') ? /[,;]?\n/ : text.includes(';') ? /;/ : /,/);
  return items.map((part) => (item?.kind === 'list' ? listFrom(part, item.of, place) : typedValue(part)));
}

function numbersFrom(text: string, mayHaveDecimals: boolean, place: () => Place): Value[] {
  if (mayHaveDecimals && /^[-+]?\d+,\d+$/.test(text)) {
    const hint = `write ${text.replace(',', '.')} for one, or ${text.replace(',', '/')} for two`;
    throw new Fault('wrong-kind', place(), `${text} could be one number or two`, hint);
  }
  const hasDecimalCommas = mayHaveDecimals && /[\s/;|]/.test(text);
  const items = text.replace(/\s+/g, ' ').split(hasDecimalCommas ? / ?(?:[/;|]|, ) ?| / : / ?[/;|,] ?| /);
  return items.map(typedValue);
}

/** In YAML and JSON, splits a text where a list of numbers or ids is declared: such items hold no separator. */
export function splitLists(owner: object, shapes: FieldShapes): void {
  for (const [name, shape] of shapes) splitList(owner, name, shape);
}

function splitList(owner: object, key: Key, { kind, of, fields }: FieldShape): void {
  const value = valueAt(owner, key);
  if (isFields(value) && fields) splitLists(value, fields);
  if (kind !== 'list' || !of) return;
  if (Array.isArray(value)) for (const index of value.keys()) splitList(value, index, of);
  if (typeof value !== 'string' || !(isNumeric(of) || of.refers !== undefined || of.kind === 'icon')) return;
  const place = () => placeOf(owner, key);
  const items = listFrom(value.trim(), of, place);
  if (isNumeric(of) && ![items].flat().every((item) => numberFrom(item) !== undefined)) return;
  Reflect.set(owner, key, placedAt(items, place));
}
