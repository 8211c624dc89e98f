// The words of a paragraph, a heading or a cell: Markdown's inline tokens, with the values that Handlebars left slots for.

import type { Token } from 'markdown-it';
import { type Mm, parseLength } from '../../base/geometry.ts';
import { pictureName } from '../../base/picture-paths.ts';
import { attempt, type Complaint, type Place, type Report } from '../../base/problems.ts';
import { parseCardText } from '../../model/card-text/parse.ts';
import type { TextContext } from '../../model/card-text/resolve.ts';
import { FOOTNOTE_MARK, PICTURE_SETTINGS } from '../../model/translation/rulebook-strings.ts';
import { type Interpolation, SLOT } from '../../template/handlebars/output.ts';
import {
  type Footnote,
  figureOf,
  type Inline,
  InlineValue,
  type Placing,
  phraseInlines,
  SIDES_OF_COLUMN,
} from './blocks.ts';

export interface InlineContext {
  readonly values: readonly Interpolation[];
  readonly text: TextContext;
  readonly report: Report;
  /** The footnote of a label, or the one that is written out in a token. */
  cite(note: string | Token, place: () => Place): Footnote | undefined;
}

const OWN_PARAGRAPH = 'put an empty line before it and after it';

/** Matches a value's slot, an `:icon:`, a `:picture.png:`, a `<br>` or a footnote's mark. */
const SPECIAL = new RegExp(
  String.raw`(\ufdd0\d+\ufdd1|:(?:\p{L}|\ufdd0)[\p{L}\p{M}\p{N}_\ufdd0\ufdd1-]*:|:[\p{L}\p{N}_][^\s:\ufdd0]{0,200}\.[a-z]{3,4}:|<br ?\/?>|${FOOTNOTE_MARK})`,
  'iu',
);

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
  const unsupported = (at: Place, ...complaint: Complaint) => report('unsupported-markdown', at, ...complaint);
  const addValue = (slot: Interpolation | undefined) => {
    if (!slot) return;
    const { value } = slot.located;
    const figure = figureOf(value);
    if (value instanceof InlineValue) add(value.inline);
    else if (!figure) for (const inline of phraseInlines(() => slot.phrase(), text, report)) add(inline);
    for (const block of figure?.blocks ?? []) {
      if (block.kind !== 'pictures' || block.caption.length > 0 || block.beside) {
        const what = block.kind === 'pictures' ? 'a picture with a caption or a side' : 'a figure';
        return unsupported(slot.templatePlace(), `${what} cannot stand inside a sentence or a table`, OWN_PARAGRAPH);
      }
      for (const card of block.cards)
        add({ text: '', picture: { card, side: block.side, width: block.width, alt: card.name } });
    }
  };
  const addNote = (cited: string | Token, typed: string) => {
    const note = context.cite(cited, () => place(typed));
    add(note ? { text: '', note } : { text: filled(typed) });
  };
  const addImage = (image: Token, after: Token | undefined) => {
    const path = filled(String(image.attrGet('src')));
    const { width, beside, anchors } = takeSettings(after, place, report);
    if (beside || anchors)
      unsupported(
        place('!['),
        'a picture with a name or a side cannot stand inside a sentence or a table',
        OWN_PARAGRAPH,
      );
    add({ text: '', picture: { path, width, alt: filled(image.content) || pictureName(path) } });
  };

  for (const [at, token] of tokens.entries()) {
    const { type, content, tag, nesting } = token;
    if (tag === 'strong' || tag === 'em') open[tag] += nesting;
    else if (tag === 'a') link = nesting > 0 ? filled(String(token.attrGet('href'))) : undefined;
    else if (type === 'softbreak' || type === 'hardbreak') add({ text: type === 'softbreak' ? ' ' : '\u2028' });
    else if (type === 'image') addImage(token, tokens[at + 1]);
    else if (type === 'footnote_ref') addNote(token, '^[');
    else if (type !== 'text') add({ text: filled(content) });
    else {
      const parts = content.split(SPECIAL);
      for (const [index, part] of parts.entries()) {
        if (index % 2 === 0) add({ text: part });
        else if (part.startsWith('<')) add({ text: '\u2028' });
        else if (part.startsWith('[')) addNote(filled(part.slice(2, -1)), part);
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
  written.replace(new RegExp(SLOT, 'g'), (_, slot) => attempt(report, () => values[Number(slot)]?.text()) ?? '');

/** An empty value between two spaces leaves only one. */
function singleSpaced(words: readonly Inline[]): Inline[] {
  let isSpaced = true;
  return words.flatMap((inline) => {
    if (inline.entry) return inline;
    if (inline.pageOf !== undefined || inline.note || inline.picture) {
      isSpaced = false;
      return inline;
    }
    const text = (isSpaced ? inline.text.replace(/^ +/, '') : inline.text).replace(/ {2,}/g, ' ');
    if (text === '') return [];
    isSpaced = /[ \n\u2028]$/.test(text);
    return text === inline.text ? inline : { ...inline, text };
  });
}

const SETTINGS = new RegExp(`^${PICTURE_SETTINGS}`, 'u');

/** Takes the settings that follow a picture, as in `![](map.png){#map .left width=30mm}`, out of the text after it. */
export function takeSettings(
  after: Token | undefined,
  place: Inline['place'],
  report: Report,
): Placing & { width?: Mm } {
  const [written = ''] = (after?.type === 'text' && SETTINGS.exec(after.content)) || [];
  if (after) after.content = after.content.slice(written.length);
  let settings: ReturnType<typeof takeSettings> = {};
  for (const setting of written.slice(1, -1).match(/\S+/g) ?? []) {
    const plain = setting.replace(/["']/g, '');
    const beside = SIDES_OF_COLUMN.find((side) => side === plain.replace(/^(\.|align=)/, ''));
    const width = plain.startsWith('width=') && parseLength(plain.slice('width='.length));
    if (plain.startsWith('#')) settings = { ...settings, anchors: [plain.slice(1)] };
    else if (beside) settings = { ...settings, beside };
    else if (width && width > 0) settings = { ...settings, width };
    else
      report(
        'unsupported-markdown',
        place(setting),
        `a picture cannot have ${setting}`,
        'use #name, left, right or width=30mm',
      );
  }
  return settings;
}
