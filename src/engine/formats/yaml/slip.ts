/** A mistake in typing YAML, in words for someone who does not know YAML. */
export interface Mistake {
  readonly at: number;
  readonly length: number;
  readonly message: string;
  readonly hint: string;
}

/** Something that the parser refused, or that it would read otherwise than it was meant. */
export interface ParseError {
  readonly at: number;
  readonly code: string;
  readonly message: string;
}

export interface SourceLine {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly indent: number;
}

export function lineAt(text: string, offset: number): SourceLine {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
  const next = text.indexOf('\n', offset);
  const end = next < 0 ? text.length : next;
  const line = text.slice(start, end);
  return { start, end, text: line, indent: line.length - line.trimStart().length };
}

/** The lines below one, without those that are empty or only a comment. */
export function* linesAfter(text: string, first: SourceLine): Generator<SourceLine> {
  for (let line = first; line.end < text.length; ) {
    line = lineAt(text, line.end + 1);
    if (line.indent < line.text.length && line.text[line.indent] !== '#') yield line;
  }
}

/** Text as it must be typed for YAML to leave it alone. */
export const quoted = (text: string): string => (/["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`);
