import { type Place, SourceText } from '../core/place.ts';
import type { Translated } from './model.ts';
import type { Passage } from './rulebook-strings.ts';

interface Splice {
  readonly passage: Passage;
  readonly translated: Translated;
  /** In the translated text. */
  readonly start: number;
  readonly end: number;
}

/** A translation as it must be written to stay one passage of its kind. */
function fitted(text: string, { kind, anchor }: Passage): string {
  if (kind === 'caption') return text.replaceAll('\n', ' ').replaceAll('"', '\\"');
  const line = text.replace(/\s*\n\s*/g, ' ');
  if (kind === 'heading') return anchor ? `${line} {#${anchor}}` : line;
  if (kind === 'cell') return line.replace(/\{\{.*?\}\}|\\.|\|/g, (part) => (part === '|' ? '\\|' : part));
  // As in German, where a sentence may start with "1." for "first".
  return line.replace(/^(\d+)([.)] )/, '$1\\$2').replace(/^([-+*] |#+ |>)/, '\\$1');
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
      text += fitted(translated.text, passage);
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
