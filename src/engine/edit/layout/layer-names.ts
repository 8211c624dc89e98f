// What a layer is called.
import { decodeXML } from 'entities/decode';
import { UsageError } from '../../base/problems.ts';
import { plainLabel } from '../../template/built-in/face-values.ts';
import { columnIn, isLooseInFlow } from './attributes.ts';
import { inWords, shownWhen } from './conditions.ts';
import { contentOf } from './content.ts';
import { attributeOf, writtenOn } from './markup.ts';
import { columnOf } from './names.ts';
import { type Change, escaped, setOrWrap } from './rewrite.ts';
import type { Item } from './trace.ts';

/** Illustrator's and Inkscape's. */
const NAMING = ['data-name', 'inkscape:label'];
const MADE_UP_ID = /^[a-z]+[-_]?\d[\d_-]*$|^(Vector|Group|Rectangle|Ellipse|XMLID)([ _]\d+)*_?$|\{\{/;
const LONGEST = 28;

/** The column that gives a layer what it shows. */
export function columnShownBy(item: Item): string | undefined {
  if (item.kind === 'icon') return columnIn(item, 'name');
  if (item.kind === 'picture') return columnIn(item, 'href') ?? columnIn(item, 'xlink:href');
  if (item.kind === 'text') return contentOf(item).find((part) => 'column' in part)?.column;
  const within = (expression = item.node.branches?.[0]?.block.params[0]): string | undefined =>
    columnOf(expression, item.names) ??
    (expression?.type === 'SubExpression' ? expression.params.map(within).find(Boolean) : undefined);
  return item.kind === 'loop' ? within() : undefined;
}

function givenName(item: Item): string | undefined {
  const [only, another] = item.children;
  const name = NAMING.map((each) => writtenOn(item.node, each)).find(Boolean);
  if (name && !name.includes('{{')) return decodeXML(name);
  return isLooseInFlow(item) && item.node.call && only && !another ? givenName(only) : undefined;
}

/** The last name in a `{{…}}`, as `name` in `{{rules.units.ship.name}}`, or the first words that it translates. */
const gistOf = (code: string) =>
  /^\{\{t "([^"]*)"/.exec(code)?.[1] ??
  /^\{\{~?(?:lookup \S+ )?(?:[@\w./-]*[@./])?([\w-]+)(?: ["']\w+["'])?~?\}\}$/.exec(code)?.[1]?.replace(/^this$/, '');

function shownName(item: Item): string | undefined {
  const { node, kind, styled } = item;
  const column = columnShownBy(item);
  if (kind === 'loop')
    return `Each of ${column ?? inWords(node.branches?.[0]?.block.params[0], item.names).replace(/^(range|list) .*/, 'a series')}`;
  if (kind === 'choice') return `If ${shownWhen(item)?.words}`;
  if (kind === 'partial') return item.called;
  if (column !== undefined) return column;
  if (kind === 'icon') return gistOf(writtenOn(node, 'name') ?? '') || styled?.text('name');
  if (kind === 'picture')
    return /^(?!data:)(?:.*\/)?([^/]+?)(\.\w+)?$/.exec(styled?.text(styled.linkAttribute()) ?? '')?.[1];
  if (kind !== 'text') return undefined;
  return contentOf(item)
    .map((part) => ('words' in part ? part.words : 'code' in part ? gistOf(part.code) : undefined))
    .find((words) => words && /[\p{L}\p{N}]/u.test(words));
}

export function labelOf(item: Item): string {
  const given = givenName(item);
  if (given) return given;
  const id = writtenOn(item.node, 'id');
  const own = writtenOn(item.node, 'part') ?? (id && !MADE_UP_ID.test(id) ? decodeXML(id) : undefined);
  const letters = [...(own || shownName(item) || item.kind).trim().replace(/\s+/g, ' ')];
  return plainLabel(letters.length > LONGEST ? `${letters.slice(0, LONGEST - 1).join('')}…` : letters.join(''));
}

export function rename(item: Item, name: string): Change[] {
  const [only, another] = item.children;
  if (isLooseInFlow(item) && item.node.call && only && !another) return rename(only, name);
  if (isLooseInFlow(item))
    throw new UsageError('this part of a row or a column cannot have a name', 'name what is in it');
  const attribute = NAMING.find((each) => attributeOf(item.node, each)) ?? 'data-name';
  return setOrWrap(item, { [attribute]: escaped(name.trim().replace(/\s+/g, ' ')) || null });
}
