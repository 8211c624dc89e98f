import type { Fixture, Markup } from './markup.ts';
import type { ReadPair } from './pair.ts';

/** Each block tag with the blocks that it is in. Whole blocks can then change places, and nothing else can. */
function nesting({ fixtures }: Markup): Map<Fixture, string> {
  const open: string[] = [];
  const paths = new Map<Fixture, string>();
  // A passage may close a block that an earlier one opened.
  let closed = '';
  for (const tag of fixtures.filter(({ kind }) => kind === 'block tag')) {
    paths.set(tag, [closed, ...open, tag.id].join('\n'));
    if (/^[#^]./.test(tag.id)) open.push(tag.id);
    else if (open.length === 0) closed += tag.id;
    else if (tag.id.startsWith('/')) open.pop();
    else open.push(`${open.pop()} ${tag.id}`);
  }
  return paths;
}

export function hasBlocksOutOfOrder({ original, translation, place, report }: ReadPair): boolean {
  const wanted = nesting(original);
  const paths = new Set(wanted.values());
  const [stray] = [...nesting(translation)].find(([, path]) => !paths.has(path)) ?? [];
  if (!stray) return false;
  const order = Array.from(wanted.keys(), ({ typed }) => typed).join(' … ');
  report('broken-markup', place(stray.typed), `${stray.typed} is out of order`, `keep the order ${order}`);
  return true;
}
