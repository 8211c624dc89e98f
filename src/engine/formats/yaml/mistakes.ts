import type { Complaint } from '../../base/problems.ts';

// Explains the YAML parser's errors to someone who does not know YAML.

export interface Mistake {
  readonly at: number;
  readonly length: number;
  readonly message: string;
  readonly hint: string;
}

/** Something that the parser refused, or would read differently from how it was meant. */
export interface ParseError {
  readonly at: number;
  readonly code: string;
  readonly message: string;
}

interface SourceLine {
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
export const quoted = (text: string) => (/["\\]/.test(text) ? `'${text.replaceAll("'", "''")}'` : `"${text}"`);

export interface QuotingMistake extends Mistake {
  readonly meant: string;
}

const OPEN_QUOTE: Complaint = ['this quote is never closed', 'close it where the text ends'];
const LONGEST_LINE = 5000;
const FIELD = /^( *(?:- +)*)(?:([\p{L}\p{N}_][\p{L}\p{M}\p{N}_ -]*): +)?(\S.*)$/u;
const WELL_QUOTED = /^("([^"\\]|\\.)*"|'([^']|'')*'(?!'))/;
/** Text that starts like YAML syntax, and goes on in a way which that syntax does not allow. */
const SPECIAL_START =
  /^(\{[^:]*\}|\{[^:]*,\s*plural\b|\[[^\]]*\]\s*[^\s#,\]]|[!%@`,\]}]|&(\s|$)|[-?](\s|$)|[|>][-+\d]?\s*[^\s#+\d-]|[|>] +\d)/;

/** Explains an error that comes from text which YAML does not read as text. */
export function quotingMistake(source: string, error: ParseError): QuotingMistake | undefined {
  const line = lineAt(source, error.at);
  if (line.text.length > LONGEST_LINE) return undefined;
  const typed = line.text.trimEnd();
  const [, lead = '', name, text = ''] = FIELD.exec(typed) ?? [];
  if (name === undefined && !lead.includes('-')) return undefined;
  const mistake = (message: string, advice: string, meant = text): QuotingMistake => {
    const example = meant.length <= 60 ? `, as in ${name === undefined ? '-' : `${name}:`} ${quoted(meant)}` : '';
    return { at: line.start + typed.length - text.length, length: text.length, meant, message, hint: advice + example };
  };

  if (/^["']/.test(text)) {
    const closed = WELL_QUOTED.exec(text)?.[0];
    if (closed === undefined) {
      return error.code === 'NEVER_CLOSED' ? mistake(...OPEN_QUOTE, text.slice(1)) : undefined;
    }
    const rest = text.slice(closed.length);
    if (/^(\s+#.*|,)?$/.test(rest) || (name === undefined && rest.startsWith(':'))) {
      return error.code === 'BAD_DQ_ESCAPE'
        ? mistake('a backslash has a meaning inside double quotes', 'use single quotes', closed.slice(1, -1))
        : undefined;
    }
    if (/^\p{L}/u.test(rest) && text.endsWith(closed.charAt(0)))
      return mistake('a quote inside this text ends it early', 'use the other kind of quotes', text.slice(1, -1));
  } else if (!SPECIAL_START.test(text) && !isFalseAlias(text, source)) {
    if (name === undefined || /^[[{#]/.test(text) || !/:(\s|$)/.test(text.replace(/\s#.*/, ''))) return undefined;
    const message = 'a colon inside text is read as the start of another field';
    return /^[“„‘].*[”“’]$/.test(text)
      ? mistake(message, 'quote the text with straight quotes', text.slice(1, -1))
      : mistake(message, 'quote the text');
  }
  return mistake(`text cannot start with ${text[0]} unless all of it is in quotes`, 'quote the text');
}

const isFalseAlias = (text: string, source: string) =>
  text.startsWith('*') && !(/^\*[\w-]+(\s+#.*)?$/.test(text) && source.includes(`&${/[\w-]+/.exec(text)?.[0]}`));

const LINE_UP = 'start all the fields of a card in the same column, and all the dashes in the same column';
const OF_LAYOUT = /indent|column|implicit|single line|compact mappings|without - indicator|unexpected (scalar|seq)/i;

/** Explains an error that comes from a line's indentation, or from how its name and value are joined. */
export function layoutMistake(source: string, error: ParseError): Mistake | undefined {
  const first = lineAt(source, error.at);
  const isOfLayout = error.code === 'HARD_SPACE' || OF_LAYOUT.test(error.message);
  if (!isOfLayout || /flow/i.test(error.message)) return undefined;
  // The parser may point at the end of what came before.
  const isPast = error.at >= first.end || /^\s*(#|$)/.test(first.text);
  const line = isPast ? (linesAfter(source, first).next().value ?? first) : first;
  return spacingMistake(line) ?? overIndented(source, line, error) ?? misaligned(line);
}

function spacingMistake({ start, text, indent }: SourceLine): Mistake | undefined {
  const mistake = (column: number, length: number, message: string, hint: string) => ({
    at: start + column,
    length,
    message,
    hint,
  });
  const lead = text.slice(0, indent);
  if (lead.includes('\t')) return mistake(0, indent, 'this line is indented with a tab', 'indent with spaces');
  const hardSpace = /^[ -]*(?:[\p{L}\p{N}_-]+:)?\u00a0/u.exec(text.slice(0, 200))?.[0];
  if (hardSpace) {
    const message = 'this is a no-break space, as in text copied from a web page';
    return mistake(hardSpace.length - 1, 1, message, 'type ordinary spaces in its place');
  }
  const words = text.slice(indent, indent + 200);
  if (/^[–—•]/.test(words)) return mistake(indent, 1, `a list item cannot start with ${words[0]}`, 'type a plain "- "');
  if (/^-\p{L}/u.test(words)) return mistake(indent, 1, 'a dash needs a space after it', 'write "- " before the item');
  if (/:(\s|$)/.test(words.replace(/^(- +)?[\p{L}\p{N}_-]+:\S.*/u, ''))) return undefined;
  const [, dash = '', name, sign = '', value] = /^(- +)?([\p{L}\p{N}_-]+)( *[:：=;] *)(.*)/u.exec(words) ?? [];
  if (name === undefined) return undefined;
  const message = sign.includes(':') ? 'a colon needs a space after it' : 'a name and its value are joined by a colon';
  const hint = `write ${name}: ${value && value.length <= 40 ? value : '…'}`;
  return mistake(indent + dash.length + name.length, sign.length, message, hint);
}

/** The parser blames a value for the field that is indented under it. */
function overIndented(source: string, line: SourceLine, error: ParseError): Mistake | undefined {
  const [field, lead = ''] = /^( *(?:- +)?)[^:]+: +(?=\S)/.exec(line.text.slice(0, 200)) ?? [];
  if (!field || error.at < line.start + field.length) return undefined;
  for (const below of linesAfter(source, line)) {
    if (below.indent <= lead.length) break;
    if (!/:(\s|$)/.test(below.text)) continue;
    if (/^ *cards: +$/.test(field) && /^ *- /.test(below.text))
      return {
        ...wholeOf(below),
        message: 'this card is not in a list of cards',
        hint: `to have both, leave "cards:" alone on its line, and list the file under it as "- ${line.text.slice(field.length).trim()}"`,
      };
    return {
      ...wholeOf(below),
      message: 'this line is indented further than the field above it',
      hint: `start it in column ${lead.length + 1}; if it goes on with the text above, put all that text in quotes`,
    };
  }
  return undefined;
}

function misaligned(line: SourceLine): Mistake {
  if (/:(\s|$)|^\s*- /.test(line.text))
    return { ...wholeOf(line), message: 'this line does not line up with the ones above it', hint: LINE_UP };
  return {
    ...wholeOf(line),
    message: 'this line has no "name:" before its value',
    hint: 'write it as "name: value"; if it goes on with the text above, indent it further than that field',
  };
}

const wholeOf = ({ start, indent, text }: SourceLine) => ({ at: start + indent, length: text.length - indent });

export const QUOTE_IT = 'put the whole text in quotes';

const BY_CODE: Readonly<Record<string, Complaint>> = {
  MULTIPLE_DOCS: ['a second document starts here', 'take out the "---" line'],
  BAD_DQ_ESCAPE: ['a backslash has a meaning inside double quotes', 'type the backslash twice'],
  RESOURCE_EXHAUSTION: ['the values are nested too deeply', 'flatten them'],
  BLOCK_IN_FLOW: ['a colon inside text is read as the start of another field', 'quote the text, or add a comma'],
  MEANT_AS_TEXT: ['text cannot start with * or ! unless it is in quotes', QUOTE_IT],
  NO_NAME: ['this is read as a field without a name', `write it as "name: value", or ${QUOTE_IT}`],
};

/** Explains any other error, in the parser's own words if there are no plainer ones. */
export function otherMistake(source: string, error: ParseError): Mistake {
  const hidden = hiddenBracket(source, error);
  if (hidden) return hidden;
  const [message, hint] = BY_CODE[error.code] ?? wordsFor(error, source.slice(error.at, error.at + 200));
  return { at: error.at, length: 1, message, hint };
}

/** In `{ colour: #f00 }` the comment takes the closing bracket with it. The parser may notice that a line later. */
function hiddenBracket(source: string, { at, code }: ParseError): Mistake | undefined {
  const line = lineAt(source, at);
  const below = code === 'NEVER_CLOSED' ? linesAfter(source, line) : [];
  for (const { start, text } of [line, lineAt(source, Math.max(0, line.start - 1)), ...below]) {
    const bare = text.slice(0, LONGEST_LINE).replace(/"[^"]*"|'[^']*'/g, (inner) => '_'.repeat(inner.length));
    const hash = bare.indexOf(' #') + 1;
    const [word] = /^#[^\s,\]}]+/.exec(bare.slice(hash)) ?? [];
    const isOpen = bare.slice(0, hash).split(/[[{]/).length > bare.slice(0, hash).split(/[\]}]/).length;
    if (!word || !isOpen || !/[\]}]/.test(bare.slice(hash))) continue;
    const hint = /[:,[] +$/.test(bare.slice(Math.max(0, hash - 9), hash)) ? `write ${quoted(word)}` : QUOTE_IT;
    return { at: start + hash, length: word.length, message: 'a # starts a comment unless it is in quotes', hint };
  }
  return undefined;
}

function wordsFor({ code, message }: ParseError, ahead: string): Complaint {
  const [first = ''] = ahead;
  if (code === 'NEVER_CLOSED') {
    return '[{'.includes(first)
      ? [`this ${first} is never closed`, `add ${first === '[' ? ']' : '}'} after its last item`]
      : OPEN_QUOTE;
  }
  if (code === 'NO_VALUE') {
    return /^[\w-]+:\S/.test(ahead)
      ? ['a colon needs a space after it', 'write each as "name: value"']
      : ['this is read as a name without a value', 'inside { }, put quotes around text that holds a comma'];
  }
  if (/^Missing , /.test(message)) return ['a comma is missing before this', 'put a comma between the items'];
  if (/^Unexpected , /.test(message)) return ['there is a comma too many', 'take it out'];
  return [
    message.replace(/^\w/, (letter) => letter.toLowerCase()),
    'check the commas, brackets, quotes and indentation here',
  ];
}
