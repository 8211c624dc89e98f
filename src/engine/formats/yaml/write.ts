// Spells values in YAML and JSON, so that they read back as they are, in Scrollwork and in other programs.

import type { Scalar } from 'yaml';
import { plainNumber } from '../../base/language.ts';
import { isFields, isScalar, type Value } from '../../base/values.ts';

/** Where a value is to stand. */
export interface Setting {
  readonly syntax: 'block' | 'flow' | 'json';
  /** The indentation of its further lines. Without it, the value stays on one line. */
  readonly indent?: string;
}

/** What YAML 1.1 or 1.2 takes for nothing, a truth, a number or a date. */
const NOT_TEXT =
  /^(~|null|true|false|yes|no|on|off|<<|=|[-+]?(\.inf|\.nan|0[xob][\da-f_]+|(\d[\d_:]*\.?|\.\d)[\d_]*(e[-+]?\d+)?)|\d{4}-\d\d?-\d\d?)$/i;
const NOT_PLAIN = /^([\s?:,[\]{}#&*!|>'"%@`]|-(\s|--|$)|\.\.\.|\/[/*]|$)|:(\s|$)|\s(#|$)|[\t\n]/;
const INVISIBLE = /[^\P{Cc}\n\t]|[\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/gu;
const WIDTH = 100;

const escaped = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
const doubleQuoted = (text: string) => JSON.stringify(text).replace(INVISIBLE, escaped);

/** `style` is kept if it can hold the text. */
export function scalarText(value: Value | undefined, { syntax, indent }: Setting, style?: Scalar.Type): string {
  if (value === undefined) return syntax === 'block' ? '' : 'null';
  if (typeof value !== 'string') return typeof value === 'number' ? plainNumber(value) : String(value);
  if (syntax === 'json' || style === 'QUOTE_DOUBLE' || value.search(INVISIBLE) >= 0) return doubleQuoted(value);
  const hasLines = value.includes('\n');
  const mayBeBlock = syntax === 'block' && indent !== undefined && value !== '' && value === value.trim();
  if (mayBeBlock && (hasLines || style?.startsWith('BLOCK'))) {
    const isFolded = style === 'BLOCK_FOLDED' && !/^[ \t]/m.test(value);
    const lines = isFolded ? folded(value, WIDTH - indent.length) : value;
    return `${isFolded ? '>' : '|'}-\n${lines.replace(/^(?=.)/gm, indent)}`;
  }
  const isPlain = !NOT_PLAIN.test(value) && !NOT_TEXT.test(value) && (syntax === 'block' || !/[,[\]{}]/.test(value));
  if (isPlain && style !== 'QUOTE_SINGLE') return value;
  const isSingle = !hasLines && (style === 'QUOTE_SINGLE' || /["\\]/.test(value));
  return isSingle ? `'${value.replaceAll("'", "''")}'` : doubleQuoted(value);
}

/** In a folded block a line's end is a space, and an empty line is a line's end. */
const folded = (text: string, width: number) =>
  text
    .replace(/\n+/g, '$&\n')
    .replace(
      new RegExp(String.raw`(?=.{${Math.max(40, width)}})(.{0,${Math.max(40, width) - 2}}\S) (?=\S)`, 'g'),
      '$1\n',
    );

export const keyText = (key: string, { syntax }: Setting) =>
  scalarText(key, { syntax: syntax === 'json' ? syntax : 'flow' });

/** A value in brackets and braces. Only JSON is spread over lines, each `step` further in. */
export function flowText(value: Value | undefined, { syntax, indent }: Setting, step = '  '): string {
  const setting = { syntax: syntax === 'json' ? syntax : 'flow' } as const;
  if (typeof value !== 'object') return scalarText(value, setting);
  const isSpread = syntax === 'json' && indent !== undefined && !isWords(value) && Object.keys(value).length > 0;
  const inner = (each: Value | undefined) =>
    flowText(each, { syntax, ...(isSpread && { indent: indent + step }) }, step);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const parts = Array.isArray(value)
    ? value.map(inner)
    : Object.entries(value).map(([key, each]) => `${keyText(key, setting)}: ${inner(each)}`);
  return isSpread
    ? `${open}\n${indent}${parts.join(`,\n${indent}`)}\n${indent.slice(step.length)}${close}`
    : `${open}${parts.join(', ')}${close}`;
}

const isWords = (value: Value) => Array.isArray(value) && value.every(isScalar);

/** What follows a key's colon or an item's dash, in block style. `indent` is that of the key or the dash. */
export function blockText(value: Value | undefined, indent: string, after: ':' | '-'): string {
  const setting = { syntax: 'block', indent: `${indent}  ` } as const;
  if (typeof value !== 'object') return value === undefined ? '' : ` ${scalarText(value, setting)}`;
  const line = flowText(value, setting);
  if (Object.keys(value).length === 0 || (isWords(value) && line.length < 60)) return ` ${line}`;
  const lines = isFields(value)
    ? Object.entries(value).map(([key, each]) => `${keyText(key, setting)}:${blockText(each, setting.indent, ':')}`)
    : value.map((each) => `-${blockText(each, setting.indent, '-')}`);
  return (after === '-' ? ' ' : `\n${setting.indent}`) + lines.join(`\n${setting.indent}`);
}
