import { remember } from '../../base/collections.ts';
import { type Place, SourceText } from '../../base/problems.ts';
import { slug } from '../../base/strings.ts';
import { hasWords, type SourceString, type Translated, WordKeys } from './strings.ts';

const KINDS = {
  paragraph: 'A paragraph',
  heading: 'A heading',
  cell: 'A table cell',
  /** A setting of `picture` or `labelled`, which is card text. */
  caption: 'A caption',
  illustration: "A picture's caption",
  verbatim: 'A line that prints as it is typed',
};

/** A paragraph, heading, cell or caption of the rulebook, without the Markdown that makes it one. */
export interface Passage extends SourceString {
  readonly start: number;
  readonly end: number;
  readonly kind: keyof typeof KINDS;
  /** The name that links use for a heading, if it is made from the heading's words. */
  readonly anchor?: string;
}

export const FOOTNOTE_MARK = String.raw`\[\^[^\s\]]+\]`;
/** A footnote's passage starts with its label, so that a translator sees which one it is. */
export const FOOTNOTE_LABEL = new RegExp(String.raw`^${FOOTNOTE_MARK}:\s*`);
/** What may follow a picture, as in `{#map left width=30mm}`. */
export const PICTURE_SETTINGS = String.raw`\{\s*(?:[#.]|left|right|[\w-]+=)[^{}]*\}`;
/** The field of a card that `{{faq}}` prints, unless it names another. */
export const RULINGS_FIELD = 'rulings';

const TAG = /\{\{.*?\}\}/gs;
const ICON = /:[\p{L}\d_-]*:/gu;
const COMMENT = /\{\{~?!--.*?--~?\}\}|\{\{~?!.*?\}\}|<!--.*?-->/gs;
const BLOCK_TAG = String.raw`\{\{~?\s*(?:[#/^]|else\b)[^{}]*\}\}`;
const LIST_MARKER = String.raw`(?:[-+*]|\d{1,9}[.)])[ \t]+`;
/** The tags that open a block around the line, quote marks, indentation and a list's marker. */
const PREFIX = new RegExp(
  String.raw`^(?:(?:${BLOCK_TAG})+(?=[ \t]*(?:${LIST_MARKER}|#+ |[>|])))?((?:[ \t]*>)*)[ \t]*(?:\[!\w+\][ \t]*)?((?:${LIST_MARKER})*)`,
);
const ONLY_BLOCK_TAGS = new RegExp(String.raw`^(${BLOCK_TAG}\s*)*$`);
const HEADING = /^(#{1,6}[ \t]+)(.*?)(?:[ \t]+#+)?$/;
const HEADING_NAME = /^(.*?)(?:\s*\{#([\p{L}\p{M}\p{N}_-]+)\})?$/su;
const UNDERLINE = /^(=+|-+)$/;
const RULE_OR_ADDRESS = /^([-*_] ?){3,}$|^\[[^^\]][^\]]*\]:\s*\S+(\s+["'(].*)?$/;
const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})/;
const TABLE_RULE = /^\|?[\s:]*-[-\s:]*(\|[-\s:]*)+$/;
const FIGURE = /\{\{~?\s*(picture|labelled)\b.*?\}\}/gs;
const SETTING = /([\p{L}\p{N}_-]+)\s*=\s*(["'])((?:\\\2|(?!\2).)*)\2/gsu;
const ILLUSTRATION = new RegExp(String.raw`!\[((?:\\.|[^\]\\])*)\]\([^)]*\)(?:${PICTURE_SETTINGS})?`, 'g');
export const ONLY_IMAGES = new RegExp(String.raw`^\s*(?:${ILLUSTRATION.source}\s*)+$`);
const ONLY_PICTURES = /^(?:\{\{~?\s*picture\s[^{}]*\}\}\s*)+$/;

/** Whether there is anything to translate outside the tags, icons and addresses. */
const isProse = (text: string) =>
  hasWords(
    text
      .replace(TAG, (tag) => (/^\{\{~?\s*plural\b/.test(tag) ? 'x' : ''))
      .replace(ICON, '')
      .replace(new RegExp(FOOTNOTE_MARK, 'g'), '')
      .replace(/<br ?\/?>|\]\(.*?\)|&\w+;|<\w+:\S*>/g, ''),
  );

/** The name that links use for a heading. It cannot be known yet if the heading has a Handlebars tag. */
const anchorOf = (title: string) =>
  title.includes('{{')
    ? undefined
    : slug(
        title
          .replace(/:\p{L}[\p{L}\d_-]*:|(?<=\])\(.*?\)|\[\^[^\s\]]+\]|\^\[.*?\]|\*/gu, '')
          .replace(/&\w+;|<br ?\/?>/g, ' '),
        'section',
      );

/** The preview keeps a rulebook that has not changed, and translates it after every save. */
const passageCache = new WeakMap<SourceText, readonly Passage[]>();

export const rulebookPassages = (source: SourceText): readonly Passage[] =>
  remember(passageCache, source, () => new PassageFinder(source).find());

/** Reads line by line, since Markdown's own parser can read the text only once its Handlebars has been run. */
class PassageFinder {
  private readonly text: string;
  private readonly keys = new WordKeys();
  private readonly passages: Passage[] = [];
  private section = { name: 'start', where: '' };
  private open?: { start: number; end: number; words: string; depth: number };

  constructor(private readonly source: SourceText) {
    this.text = source.text.replace(COMMENT, (comment) => comment.replace(/./g, ' '));
  }

  find(): Passage[] {
    const lines = this.text.split('\n');
    let [offset, isInTable, fence] = [0, false, ''];
    for (const [number, line] of lines.entries()) {
      const [prefix = '', quotes = '', marker] = PREFIX.exec(line) ?? [];
      const words = line.slice(prefix.length).trimEnd();
      const start = offset + prefix.length;
      const written = this.source.text.slice(start, offset + line.length);
      const depth = quotes.split('>').length;
      const next = lines[number + 1]?.replace(PREFIX, '').trim() ?? '';
      const [, hashes, title = ''] = HEADING.exec(words) ?? [];
      const [opening = ''] = FENCE.exec(words) ?? [];
      const isComment = words === '' && /^\s*\{\{~?!/.test(this.source.text.slice(offset, start));
      offset += line.length + 1;
      if (fence) {
        if (opening.startsWith(fence)) fence = '';
        else this.add('verbatim', start, words);
        continue;
      }
      isInTable = isComment ? isInTable : words !== '' && !hashes && !marker && (isInTable || TABLE_RULE.test(next));
      const isFigure = ONLY_IMAGES.test(words) || ONLY_PICTURES.test(words);
      if (
        marker ||
        hashes ||
        isInTable ||
        isFigure ||
        FOOTNOTE_LABEL.test(words) ||
        depth > (this.open?.depth ?? depth)
      )
        this.close();
      if (this.open && UNDERLINE.test(words)) {
        this.heading(this.open.start, this.open.words, this.open.end);
        this.open = undefined;
      } else if (opening || ONLY_BLOCK_TAGS.test(words) || RULE_OR_ADDRESS.test(words)) this.close();
      else if (hashes) this.heading(start + hashes.length, title);
      else if (isInTable) this.row(start, words);
      else this.extend(start, words, depth, / {2}\r?$/.test(written) && next !== '');
      if (isFigure) this.close();
      fence = opening;
    }
    this.close();
    return this.passages;
  }

  private add(kind: Passage['kind'], start: number, text: string, end = start + text.length, anchor?: string): void {
    if (!isProse(text)) return;
    const isHeading = kind === 'heading';
    this.passages.push({
      key: this.keys.next(`rulebook.${this.section.name}`, isHeading ? 'heading' : text),
      text,
      syntax: kind === 'caption' ? 'card-text' : 'markdown',
      where: `${KINDS[kind]} in the rulebook${isHeading ? '' : this.section.where}`,
      place: () => this.source.placeAt(start, end - start),
      start,
      end,
      kind,
      anchor,
    });
  }

  private heading(start: number, written: string, end = start + written.length): void {
    const [, title = '', named] = HEADING_NAME.exec(written) ?? [];
    this.section = { name: named ?? slug(title.replace(TAG, ''), 'title'), where: `, under "${title}"` };
    this.add('heading', start, title, end - written.length + title.length, named ? undefined : anchorOf(title));
  }

  private row(start: number, words: string): void {
    for (const { index, 0: cell } of words.matchAll(/(?:\{\{.*?\}\}|\\.|[^|])+/g))
      this.add('cell', start + index + cell.length - cell.trimStart().length, cell.trim());
  }

  private extend(start: number, words: string, depth: number, endsInBreak: boolean): void {
    const before = this.open?.words.replace(/\\$/, '<br>') ?? '';
    this.open = {
      start: this.open?.start ?? start,
      depth: this.open?.depth ?? depth,
      end: start + words.length,
      words: (before && !before.endsWith('<br>') ? `${before} ` : before) + words + (endsInBreak ? '<br>' : ''),
    };
  }

  private close(): void {
    if (!this.open) return;
    const { start, end, words } = this.open;
    const written = this.text.slice(start, end);
    this.open = undefined;
    if (words.replace(ILLUSTRATION, '').trim() === '') {
      for (const { index, 1: caption = '' } of written.matchAll(ILLUSTRATION))
        this.add('illustration', start + index + 2, caption);
    } else if (isProse(words)) this.add('paragraph', start, words.replace(/<br>$/, ''), end);
    else for (const { index, 0: tag, 1: helper } of written.matchAll(FIGURE)) this.captions(start + index, tag, helper);
  }

  private captions(start: number, tag: string, helper?: string): void {
    for (const { index, 0: whole, 1: name, 2: quote = '', 3: words = '' } of tag.matchAll(SETTING)) {
      const end = start + index + whole.length - 1;
      if (helper === 'labelled' || name === 'caption')
        this.add('caption', end - words.length, words.replaceAll(`\\${quote}`, quote), end);
    }
  }
}

interface Splice {
  readonly passage: Passage;
  readonly translated: Translated;
  /** In the translated text. */
  readonly start: number;
  readonly end: number;
}

/** Marks the name that a heading had before translation. Unlike a name that an author gives, it may be repeated. */
export const FORMER_NAME = '\ufdd2';

const PARTS = /(\{\{.*?\}\})/s;
/** What would turn a line into a list, a heading, a quote, a fence, a rule, a call-out, an address or a picture. */
const BLOCK_START = /^(?:[-+*](?= |$)|#+(?= |$)|>|```|~~~|[-*_=][-*_= ]*$|\[!|\[[^\]]*\]:|!\[)/;

/** Keeps comments and open tags from swallowing what follows, and `~` from joining the passage to its neighbours. */
function sanitised(text: string, source: string, protect: (words: string) => string): string {
  const inWords = (words: string) => protect(words).replaceAll('<!--', '&lt;!--').replaceAll('{{', '{&#123;');
  const inTag = (tag: string) =>
    /^\{\{~?!/.test(tag) ? '' : source.includes(tag) ? tag : tag.replace(/^\{\{~/, '{{').replace(/~\}\}$/, '}}');
  return text
    .split(PARTS)
    .map((part, index) => (index % 2 === 0 ? inWords(part) : inTag(part)))
    .join('')
    .trim();
}

const escaping = (characters: string) => (words: string) =>
  words.replace(/\\?./gs, (part) => (part === '\\' || characters.includes(part) ? `\\${part}` : part));

/** Escapes a translation so that it stays one passage of its kind. `after` is the character that follows it. */
function escapedPassage(translation: string, { kind, anchor, text }: Passage, after: string): string {
  const line = translation.replace(/\s*[\n\r]\s*/g, ' ');
  if (kind === 'caption') return line.replaceAll(after, `\\${after}`).replace(/\\$/, '\\ ');
  if (kind === 'verbatim') return sanitised(line, text, (words) => words).replace(/^(?=```|~~~)/, '\u200b');
  const special = { paragraph: '', heading: '#', cell: '|', illustration: '[]' }[kind];
  const [label = ''] = (kind === 'paragraph' && FOOTNOTE_LABEL.exec(text)) || [];
  const words = sanitised(label ? line.trim().replace(FOOTNOTE_LABEL, '') : line, text, escaping(special))
    .replace(BLOCK_START, (start) => (start === '![' && text.includes(start) ? start : `\\${start}`))
    // A German sentence may start with "1." for "first", which is no list.
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
  return anchor ? `${words} {#${FORMER_NAME}${anchor}}` : label + words;
}

/** The rulebook with its passages translated. Its places lead to the catalogue, or else to the original. */
export class TranslatedRulebook extends SourceText {
  private readonly splices: readonly Splice[];

  constructor(
    private readonly original: SourceText,
    translations: ReadonlyMap<Passage, Translated>,
  ) {
    const splices: Splice[] = [];
    let text = '';
    for (const [passage, translated] of translations) {
      text += original.text.slice(splices.at(-1)?.passage.end ?? 0, passage.start);
      const start = text.length;
      text += escapedPassage(translated.text, passage, original.text.charAt(passage.end));
      splices.push({ passage, translated, start, end: text.length });
    }
    super(original.file, text + original.text.slice(splices.at(-1)?.passage.end ?? 0));
    this.splices = splices;
  }

  override placeAt(offset: number, length = 1): Place {
    const splice = this.splices.findLast(({ start }) => start <= offset);
    if (splice && offset < splice.end) return splice.translated.place(this.text.slice(offset, offset + length));
    return this.original.placeAt(splice ? offset - splice.end + splice.passage.end : offset, length);
  }
}
