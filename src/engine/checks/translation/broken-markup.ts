import type { FixedPart, Markup, ParsedPair } from './markup.ts';

/** Reports only the first error, since the others mostly follow from it. One that the source has too is excused. */
export function checkBrokenMarkup({ original, translation, place, report }: ParsedPair): void {
  const excused = original.errors.map(({ message }) => message);
  const error = translation.errors.find(({ message }) => {
    const at = excused.indexOf(message);
    return at < 0 || !excused.splice(at, 1);
  });
  if (error) report('broken-markup', place(error.snippet), error.message, error.hint);
}

/** Gives each block tag the path of the blocks around it, so that only whole blocks may change places. */
function nesting({ fixedParts }: Markup): Map<FixedPart, string> {
  const open: string[] = [];
  const paths = new Map<FixedPart, string>();
  // A passage may close a block that an earlier one opened.
  let closed = '';
  for (const tag of fixedParts.filter(({ kind }) => kind === 'block tag')) {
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
