import type { Token } from 'markdown-it';
import type { Place } from '../../base/place.ts';
import { attempt, type Report } from '../../base/problems.ts';
import { parseCardText } from '../../model/card-text/parse.ts';
import type { TextContext } from '../../model/card-text/resolve.ts';
import type { Used } from '../../template/handlebars/helper-call.ts';
import { SLOT } from '../../template/handlebars/joined.ts';
import { Figure, type Inline } from './blocks.ts';
import { wordsOf } from './card-words.ts';

export interface InlineContext {
  readonly values: readonly Used[];
  readonly text: TextContext;
  readonly report: Report;
}

const SPECIAL =
  /(\ufdd0\d+\ufdd1|:(?:\p{L}|\ufdd0)[\p{L}\p{M}\p{N}_\ufdd0\ufdd1-]*:|:[\p{L}\p{N}_][^\s:\ufdd0]{0,200}\.[a-z]{3,4}:|<br ?\/?>)/iu;

/** Whether what stands between colons is an icon, as it would be in card text. `Wood:Cloth:String` has none. */
function namesIcon(before: string, part: string, after: string, text: TextContext): boolean {
  if (part.includes('\ufdd0') || text.hasIcon?.(part.slice(1, -1))) return true;
  const around = `${/[\p{L}\p{N}]$/u.exec(before) ?? ''}${part}${/^[\p{L}\p{N}]/u.exec(after) ?? ''}`;
  return parseCardText(around).some((token) => token.kind === 'icon' && !token.mayBeText);
}

/** The words of one paragraph, heading or cell. */
export function readInlines(tokens: readonly Token[], place: Inline['place'], context: InlineContext): Inline[] {
  const { values, text, report } = context;
  const words: Inline[] = [];
  const open = { strong: 0, em: 0 };
  let link: string | undefined;
  const add = (inline: Omit<Inline, 'place'> & Partial<Inline>) =>
    words.push({ place, ...inline, link, bold: inline.bold || open.strong > 0, italic: inline.italic || open.em > 0 });
  const filled = (written: string) => withValues(written, context);
  const addValue = (used: Used | undefined) => {
    if (used?.found.value instanceof Figure) refuseFigure(used.templatePlace(), report);
    else if (used) for (const inline of wordsOf(() => used.phrase(), text, report)) add(inline);
  };

  for (const token of tokens) {
    const { type, content, tag, nesting } = token;
    if (tag === 'strong' || tag === 'em') open[tag] += nesting;
    else if (tag === 'a') link = nesting > 0 ? filled(String(token.attrGet('href'))) : undefined;
    else if (type === 'softbreak' || type === 'hardbreak') add({ text: type === 'softbreak' ? ' ' : '\u2028' });
    else if (type === 'image')
      report(
        'unsupported-markdown',
        place('!['),
        'a picture cannot stand inside a paragraph',
        'put an empty line before it and after it, or use :name: for an icon',
      );
    else if (type !== 'text') add({ text: filled(content) });
    else {
      const parts = content.split(SPECIAL);
      for (const [index, part] of parts.entries()) {
        if (index % 2 === 0) add({ text: part });
        else if (part.startsWith('<')) add({ text: '\u2028' });
        else if (!part.startsWith(':')) addValue(values[Number(part.slice(1, -1))]);
        else if (!namesIcon(parts[index - 1] ?? '', part, parts[index + 1] ?? '', text)) add({ text: part });
        else add({ text: filled(part.slice(1, -1)), isIcon: true });
      }
    }
  }
  return singleSpaced(words);
}

/** Puts the values' plain text in their slots. */
export const withValues = (written: string, { values, report }: InlineContext): string =>
  written.replace(new RegExp(SLOT, 'g'), (_, slot) => textAt(values[Number(slot)], report));

/** An empty value between two spaces leaves only one. */
function singleSpaced(words: readonly Inline[]): Inline[] {
  let isSpaced = true;
  return words.flatMap((inline) => {
    const text = (isSpaced ? inline.text.replace(/^ +/, '') : inline.text).replace(/ {2,}/g, ' ');
    if (text === '') return [];
    isSpaced = /[ \n\u2028]$/.test(text);
    return text === inline.text ? inline : { ...inline, text };
  });
}

const textAt = (used: Used | undefined, report: Report) => attempt(report, () => used?.text()) ?? '';

function refuseFigure(place: Place, report: Report): void {
  report(
    'unsupported-markdown',
    place,
    'a figure cannot stand inside a sentence or a table',
    'put an empty line before it and after it',
  );
}
