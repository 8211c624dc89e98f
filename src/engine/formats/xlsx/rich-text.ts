import type { ShownCell } from './shown-number.ts';
import type { PartAttributes, PartVisitor } from './walk.ts';

export interface CellFont {
  b?: boolean;
  i?: boolean;
}

/** Without a font, a run has its cell's. */
export interface CellRun {
  readonly text: string;
  readonly font?: CellFont;
}

export function noteEmphasis(font: CellFont | undefined, name: string, { val }: PartAttributes): void {
  if (font && (name === 'b' || name === 'i')) font[name] = val !== '0' && val !== 'false';
}

/** A workbook writes a character that XML cannot hold as `_x000D_`. */
export const unescapeCell = (text: string): string =>
  text
    .replace(/_x([\da-fA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, '\n');

/** Gathers the runs of one text after another. */
export class RunCollector implements PartVisitor {
  private runs: CellRun[] = [];
  private font: CellFont | undefined;

  open(name: string, attributes: PartAttributes, parent: string | undefined): void {
    if (name === 'rPr') this.font = {};
    else if (parent === 'rPr') noteEmphasis(this.font, name, attributes);
  }

  close(name: string, text: string, parent: string | undefined): void {
    // rPh holds the reading of a Japanese word, which the cell does not show.
    if (name === 't' && parent !== 'rPh') this.runs.push({ text: unescapeCell(text), font: this.font });
    else if (name === 'r') this.font = undefined;
  }

  take(): CellRun[] {
    const { runs } = this;
    this.runs = [];
    return runs;
  }
}

export function shownRuns(runs: readonly CellRun[], cellFont: CellFont): ShownCell {
  const text = runs.map((run) => run.text).join('');
  const marked = markupOf(runs, cellFont);
  return marked === undefined ? { text } : { text, marked };
}

/** The text as card markup. Undefined if it is all in one style, which is only how the sheet looks. */
function markupOf(runs: readonly CellRun[], cellFont: CellFont): string | undefined {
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
