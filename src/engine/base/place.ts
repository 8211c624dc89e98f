/** Where something was written. Lines and columns count from 1; in a spreadsheet they are the row and the column. */
export interface Place {
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
  /** The line, or the spreadsheet's cell, as it was written. */
  readonly excerpt?: string;
  /** How many characters of the excerpt are at fault. */
  readonly length?: number;
  /** Names a spreadsheet's cell, as in `sheet "Deck", cell C4`. */
  readonly cell?: string;
}

/** A stretch of a file, by offsets into its decoded text, where every line ends in `\n`. `end` is exclusive. */
export interface SourceSpan {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

export class SourceText {
  private lineStarts: number[] | undefined;

  constructor(
    readonly file: string,
    readonly text: string,
  ) {}

  placeAt(offset: number, length = 1): Place {
    const starts = this.starts();
    let low = 0;
    for (let high = starts.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    const start = starts[low] ?? 0;
    let end = starts[low + 1] ?? this.text.length;
    while (end > start && '\r\n'.includes(this.text.charAt(end - 1))) end--;
    const excerpt = this.text.slice(start, end);
    const column = offset - start + 1;
    return { file: this.file, line: low + 1, column, excerpt, length: Math.min(length, excerpt.length - column + 1) };
  }

  offsetOf(line: number, column = 1): number {
    return (this.starts()[line - 1] ?? this.text.length) + column - 1;
  }

  private starts(): number[] {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    return this.lineStarts;
  }
}

/** For a problem with a file as a whole. */
export const startOfFile = (file: string): Place => ({ file, line: 1, column: 1 });

/** `cards.yaml:41:26` */
export const describePlace = ({ file, line, column }: Place): string =>
  [file, line, column].filter((part) => part !== undefined).join(':');
