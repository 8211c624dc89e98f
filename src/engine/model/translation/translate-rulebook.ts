import { type Place, SourceText } from '../../base/place.ts';
import type { Translated } from './model.ts';
import type { Passage } from './rulebook-strings.ts';

interface Splice {
  readonly passage: Passage;
  readonly translated: Translated;
  /** In the translated text. */
  readonly start: number;
  readonly end: number;
}

/** Comes before the name that a heading had in the source. Unlike a name that an author gives, it may be repeated. */
export const FORMER_NAME = '\ufdd2';

const PARTS = /(\{\{.*?\}\})/s;
/** What would make a line a list, a heading, a quote, a fence, a rule, a call-out's look, an address or a picture. */
const BLOCK_START = /^(?:[-+*](?= |$)|#+(?= |$)|>|```|~~~|[-*_=][-*_= ]*$|\[!|\[[^\]]*\]:|!\[)/;

/** Keeps comments and open tags from swallowing what follows, and `~` from joining the passage to its neighbours. */
function contained(text: string, source: string, protect: (words: string) => string): string {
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

/** A translation as it must be written to stay one passage of its kind. `after` is the character that follows it. */
function fitted(translation: string, { kind, anchor, text }: Passage, after: string): string {
  const line = translation.replace(/\s*[\n\r]\s*/g, ' ');
  if (kind === 'caption') return line.replaceAll(after, `\\${after}`).replace(/\\$/, '\\ ');
  if (kind === 'verbatim') return contained(line, text, (words) => words).replace(/^(?=```|~~~)/, '\u200b');
  const special = { paragraph: '', heading: '#', cell: '|', illustration: '[]' }[kind];
  const words = contained(line, text, escaping(special))
    .replace(BLOCK_START, '\\$&')
    // As in German, where a sentence may start with "1." for "first".
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
  return anchor ? `${words} {#${FORMER_NAME}${anchor}}` : words;
}

/** The rulebook with its passages translated. A place in it is in the catalogue, or else in the original. */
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
      text += fitted(translated.text, passage, original.text.charAt(passage.end));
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
