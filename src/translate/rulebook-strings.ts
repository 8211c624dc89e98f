import type { SourceText } from '../core/place.ts';
import { slug } from '../deck/cards.ts';
import { hasWords, WordKeys } from './keys.ts';
import type { SourceString } from './model.ts';

/** A paragraph, heading, cell or caption of the rulebook, without the Markdown that makes it one. */
export interface Passage extends SourceString {
  readonly start: number;
  readonly end: number;
  readonly kind: 'paragraph' | 'heading' | 'cell' | 'caption';
  /** For a heading that links name by its words: that name. */
  readonly anchor?: string;
}

const TAG = /\{\{.*?\}\}/gs;
const COMMENT = /\{\{~?!--.*?--~?\}\}|\{\{~?!.*?\}\}|<!--.*?-->/gs;
/** Quote marks, indentation and a list's marker. */
const PREFIX = /^(?:[ \t]*>)*[ \t]*(?:\[!\w+\][ \t]*)?((?:(?:[-+*]|\d{1,9}[.)])[ \t]+)*)/;
const ONLY_BLOCK_TAGS = /^(\{\{~?\s*(?:[#/^]|else\b)[^{}]*\}\}\s*)*$/;
const TABLE_RULE = /^\|?[\s:]*-[-\s:]*(\|[-\s:]*)+$/;
const FIGURE = /^\{\{\s*(picture|labelled)\b.*\}\}$/s;

/** Whether there is anything to translate outside the tags, icons and addresses. */
const isProse = (text: string) =>
  hasWords(
    text
      .replace(TAG, (tag) => (/^\{\{\s*plural\b/.test(tag) ? 'x' : ''))
      .replace(/:[\p{L}\d_-]*:|<br ?\/?>|\]\(.*?\)|&\w+;/gu, ''),
  );

export function rulebookPassages(source: SourceText): Passage[] {
  const text = source.text.replace(COMMENT, (comment) => comment.replace(/./g, ' '));
  const keys = new WordKeys();
  const passages: Passage[] = [];
  let section = { name: 'start', where: '' };
  const add = (kind: Passage['kind'], start: number, end: number, words: string, anchor?: string) => {
    if (!isProse(words)) return;
    const key =
      kind === 'heading'
        ? keys.next(`rulebook.${section.name}`, 'heading')
        : keys.next(`rulebook.${section.name}`, words);
    const where = `${{ paragraph: 'A paragraph', heading: 'A heading', cell: 'A table cell', caption: 'A caption' }[kind]} in the rulebook`;
    const place = () => source.placeAt(start, end - start);
    passages.push({
      key,
      text: words,
      syntax: 'markdown',
      where: kind === 'heading' ? where : where + section.where,
      place,
      start,
      end,
      kind,
      anchor,
    });
  };

  let open: { start: number; end: number; words: string } | undefined;
  const close = () => {
    if (open && FIGURE.test(open.words)) {
      for (const { index, 0: whole, 1: name, 2: words = '' } of text
        .slice(open.start, open.end)
        .matchAll(/([\w-]+)="((?:[^"\\]|\\.)*)"/g)) {
        const end = open.start + index + whole.length - 1;
        if (name !== 'side' && name !== 'width') add('caption', end - words.length, end, words.replaceAll('\\"', '"'));
      }
    } else if (open) add('paragraph', open.start, open.end, open.words);
    open = undefined;
  };

  const lines = text.split('\n');
  let [offset, isInTable] = [0, false];
  for (const [number, line] of lines.entries()) {
    const [prefix = '', marker] = PREFIX.exec(line) ?? [];
    const words = line.slice(prefix.length).trimEnd();
    const start = offset + prefix.length;
    const [, hashes, title = '', named] = /^(#{1,6}[ \t]+)(.*?)(?:\s*\{#([\p{L}\p{N}_-]+)\})?$/u.exec(words) ?? [];
    offset += line.length + 1;
    isInTable = words !== '' && (isInTable || TABLE_RULE.test(lines[number + 1]?.replace(PREFIX, '') ?? ''));
    if (marker || hashes || isInTable) close();
    if (ONLY_BLOCK_TAGS.test(words) || /^([-*_=] ?){3,}$|^```/.test(words)) close();
    else if (hashes) {
      const name = named ?? slug(title.replace(TAG, ''), 'title');
      section = { name, where: `, under "${title}"` };
      add(
        'heading',
        start + hashes.length,
        start + hashes.length + title.length,
        title,
        !named && text.includes(`(#${name})`) ? name : undefined,
      );
    } else if (isInTable) {
      for (const { index, 0: cell } of words.matchAll(/(?:\{\{.*?\}\}|\\.|[^|])+/g)) {
        const from = start + index + cell.length - cell.trimStart().length;
        add('cell', from, from + cell.trim().length, cell.trim());
      }
    } else {
      const before = open ? open.words.replace(/\\$/, '<br>') : '';
      open = {
        start: open?.start ?? start,
        end: start + words.length,
        words: (before && !before.endsWith('<br>') ? `${before} ` : before) + words,
      };
      if (/ {2}$/.test(source.text.slice(start, offset - 1)) && lines[number + 1]?.replace(PREFIX, '').trim())
        open.words += '<br>';
    }
  }
  close();
  return passages;
}
