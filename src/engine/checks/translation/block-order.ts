import type { FixedPart, Markup, ParsedPair } from './markup.ts';

/** Gives each block tag the path of the blocks around it, so that only whole blocks may change places. */
function nesting({ fixedParts: fixtures }: Markup): Map<FixedPart, string> {
  const open: string[] = [];
  const paths = new Map<FixedPart, string>();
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

export function checkBlockOrder({ original, translation, place, report }: ParsedPair): void {
  const wanted = nesting(original);
  const paths = new Set(wanted.values());
  const [misplaced] = [...nesting(translation)].find(([, path]) => !paths.has(path)) ?? [];
  if (!misplaced) return;
  const order = Array.from(wanted.keys(), ({ typed }) => typed).join(' … ');
  report('broken-markup', place(misplaced.typed), `${misplaced.typed} is out of order`, `keep the order ${order}`);
}
