// The words of a text, as parts that a user can edit.
import { decodeXML } from 'entities/decode';
import { UsageError } from '../../base/problems.ts';
import { nameOfExpression, type Statement } from '../../template/handlebars/syntax.ts';
import type { MarkupNode, Stretch } from './markup.ts';
import type { ContentPart } from './model.ts';
import { columnOf, expressionOf, mustache, type Names, referenceTo } from './names.ts';
import { type Change, change, escaped } from './rewrite.ts';
import type { Item } from './trace.ts';

/** A drawing program puts a line in a `<tspan>`, which has its place and its style, or in a `<textPath>`. */
function holderOf(node: MarkupNode): MarkupNode {
  const [only, another] = node.children;
  const isAll =
    only?.tag?.inside && /^(tspan|textPath)$/.test(only.tag.name) && !only.guards[0] && !another && node.tag?.inside;
  return isAll && node.markup.slice(isAll).trim() === node.markup.slice(only) ? holderOf(only) : node;
}

/** Without the white space that only lays the template out. */
function stretchOf({ markup, tag }: MarkupNode): Stretch | undefined {
  if (!tag?.inside) return undefined;
  const text = markup.slice(tag.inside);
  const end = tag.inside.start + text.replace(/[ \t]*\n[ \t\n]*$/, '').length;
  return { start: Math.min(end, tag.inside.start + (/^[ \t]*\n[ \t\n]*/.exec(text)?.[0].length ?? 0)), end };
}

const BY_NUMBER = /[\\"]/g;

/** As card text that prints as it is typed, and that a string of Handlebars can hold. */
const asLabel = (words: string) =>
  words
    .replace(/[\\"*{<\n]|%(?=n)|:(?=\p{L}[^\s:]*:)|&(?=#?\w+;)/gu, (sign) =>
      sign === '\n' ? '\\n' : sign.match(BY_NUMBER) ? `&#${sign.charCodeAt(0)};` : `\\${sign}`,
    )
    .replace(/[\p{Cc}\p{Cs}\p{NChar}]/gu, ' ');

const fromLabel = (label: string) =>
  label.replace(/\\(.)|&#(34|92);/g, (_, sign, code) => (sign === 'n' ? '\n' : (sign ?? String.fromCharCode(code))));

/** What stands between a text's tags is card text too. */
const hasMarkup = (words: string) => /[\\*{<]|%n|:\p{L}[^\s:]*:/u.test(words);

function partOf(node: Statement, code: string, names: Names): ContentPart {
  if (node.type !== 'MustacheStatement') return { code };
  const column = columnOf(expressionOf(node), names);
  if (column !== undefined) return { column };
  const [first, more] = node.params;
  const isLabel = nameOfExpression(node.path) === 't' && first?.type === 'StringLiteral' && !more && !node.hash;
  const words = isLabel ? fromLabel(String(first.value)) : '';
  return isLabel && asLabel(words) === first.value ? { words } : { code };
}

/** Each part with the text that it is written as. */
function writtenParts({ node: outer, names }: Item): [ContentPart, string][] {
  const node = holderOf(outer);
  const [{ markup }, stretch] = [node, stretchOf(node)];
  if (!stretch) return [];
  const statements = new Map(markup.statementsIn(stretch).map((each) => [each.start, each]));
  const parts: [ContentPart, string][] = [];
  const token = /<!--.*?-->|<!\[CDATA\[.*?\]\]>|<[^>]*>|[^<\ufdd1]+/sy;
  for (let at = stretch.start; at < stretch.end; ) {
    const statement = statements.get(at);
    token.lastIndex = at;
    const end = Math.min(stretch.end, statement?.end ?? at + (token.exec(markup.flat)?.[0].length ?? 1));
    const code = markup.slice({ start: at, end });
    const words = decodeXML(code.replace(/[ \t]*\n[ \t\n]*/g, ' '));
    const plain = code.startsWith('<') || hasMarkup(words) ? { code } : { words };
    const part = statement ? partOf(statement.node, code, names) : /^<br\s*\/>$/.test(code) ? { words: '\n' } : plain;
    const [last, before] = parts.at(-1) ?? [];
    if (last && 'words' in last && 'words' in part)
      parts[parts.length - 1] = [{ words: last.words + part.words }, before + code];
    else parts.push([part, code]);
    at = end;
  }
  return parts;
}

export const contentOf = (item: Item): ContentPart[] => writtenParts(item).map(([part]) => part);

/** Words go through `t`, so that they can be translated. The signs and spaces between two values do not. */
function wordsText(typed: string, hasLines: boolean): string {
  const words = typed.replace(/\r\n?|\n/g, hasLines ? '\n' : ' ');
  const plain = (text: string) => text.split('\n').map(escaped).join('<br/>');
  if (!/\p{L}/u.test(words) && !hasMarkup(words)) return plain(words);
  const [start, end] = [words.length - words.trimStart().length, words.trimEnd().length];
  return `${plain(words.slice(0, start))}{{t "${asLabel(words.slice(start, end))}"}}${plain(words.slice(end))}`;
}

/** A part that the text has already stays as it is written. */
export function contentText(parts: readonly ContentPart[], names: Names, item?: Item): string {
  const known = new Map(item && writtenParts(item).map(([part, text]) => [JSON.stringify(part), text]));
  const texts = parts.map((part) => {
    const written = known.get(JSON.stringify(part));
    if (written !== undefined) return written;
    if ('words' in part) return wordsText(part.words, item?.node.tag?.name !== 'text');
    if ('column' in part) return mustache(referenceTo(part.column, names));
    throw new UsageError(`this text no longer has ${part.code}`, 'select it again');
  });
  const open: string[] = [];
  const isPaired = texts.every((text) => {
    const [, slash, name = ''] = /^<(\/?)([\w:]+)[^>]*(?<!\/)>$/.exec(text) ?? [];
    return !name || (slash ? open.pop() === name : open.push(name));
  });
  if (!isPaired || open.length > 0)
    throw new UsageError('a style in this text has lost its start or its end', 'keep both of them, or take both out');
  return texts.join('');
}

export function setContent(item: Item, parts: readonly ContentPart[]): Change[] {
  const node = holderOf(item.node);
  const { tag, markup } = node;
  if (item.kind !== 'text' || !tag?.isWhole) throw new UsageError('this layer has no words', 'select a text');
  const [stretch, text] = [stretchOf(node), contentText(parts, item.names, item)];
  if (stretch) return [change(markup, stretch, text)];
  if (text === '') return [];
  const name = markup.slice({ start: tag.start + 1, end: tag.nameEnd });
  return [change(markup, { start: tag.attributesEnd, end: tag.end }, `>${text}</${name}>`)];
}
