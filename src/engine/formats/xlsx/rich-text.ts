import type { Shown } from './shown-number.ts';
import type { Attributes, Visitor } from './walk.ts';

export interface Font {
  b?: boolean;
  i?: boolean;
}

/** Without a font, a run has its cell's. */
export interface Run {
  readonly text: string;
  readonly font?: Font;
}

export function noteEmphasis(font: Font | undefined, name: string, { val }: Attributes): void {
  if (font && (name === 'b' || name === 'i')) font[name] = val !== '0' && val !== 'false';
}

/** A workbook writes a character that XML cannot hold as `_x000D_`. */
export const unescaped = (text: string): string =>
  text
    .replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, '\n');

/** Gathers the runs of one text after another. */
export class RunCollector implements Visitor {
  private runs: Run[] = [];
  private font: Font | undefined;

  open(name: string, attributes: Attributes, parent: string | undefined): void {
    if (name === 'rPr') this.font = {};
    else if (parent === 'rPr') noteEmphasis(this.font, name, attributes);
  }

  close(name: string, text: string, parent: string | undefined): void {
    // rPh holds the reading of a Japanese word, which the cell does not show.
    if (name === 't' && parent !== 'rPh') this.runs.push({ text: unescaped(text), font: this.font });
    else if (name === 'r') this.font = undefined;
  }

  take(): Run[] {
    const { runs } = this;
    this.runs = [];
    return runs;
  }
}

export function shownRuns(runs: readonly Run[], cellFont: Font): Shown {
  const text = runs.map((run) => run.text).join('');
  const marked = markupOf(runs, cellFont);
  return marked === undefined ? { text } : { text, marked };
}

/** The text as card markup. Undefined if it is all in one style, which is only how the sheet looks. */
function markupOf(runs: readonly Run[], cellFont: Font): string | undefined {
  if (runs.length < 2) return undefined;
  const stretches: { text: string; tags: string }[] = [];
  for (const { text, font = cellFont } of runs) {
    const tags = (font.b ? 'b' : '') + (font.i ? 'i' : '');
    const last = stretches.at(-1);
    if (last && (last.tags === tags || text.trim() === '')) last.text += text;
    else stretches.push({ text, tags });
  }
  if (stretches.filter(({ text }) => text.trim() !== '').length < 2) return undefined;
  const marked = stretches.map(({ text, tags }) => {
    const words = text.trim();
    // A backslash would make the tag after it plain.
    const safe = /(?<!\\)(\\\\)*\\$/.test(words) && text.endsWith('\\') ? `${words}\\` : words;
    return words && text.replace(words, () => [...tags].reduceRight((inner, tag) => `<${tag}>${inner}</${tag}>`, safe));
  });
  return marked.join('').trim();
}
