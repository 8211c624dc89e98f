import { lineAt, linesAfter, type Mistake, type ParseError, type SourceLine } from './slip.ts';

const LINE_UP = 'start all the fields of a card in the same column, and all the dashes in the same column';
const OF_LAYOUT = /indent|column|implicit|single line|compact mappings|without - indicator|unexpected (scalar|seq)/i;

/** The slip, if the trouble comes of how a line is indented or how its name and value are joined. */
export function layoutMistake(source: string, trouble: ParseError): Mistake | undefined {
  const first = lineAt(source, trouble.at);
  const isOfLayout = trouble.code === 'HARD_SPACE' || OF_LAYOUT.test(trouble.message);
  if (!isOfLayout || /flow/i.test(trouble.message)) return undefined;
  // The parser may point at the end of what came before.
  const isPast = trouble.at >= first.end || /^\s*(#|$)/.test(first.text);
  const line = isPast ? (linesAfter(source, first).next().value ?? first) : first;
  return spacingMistake(line) ?? overIndented(source, line, trouble) ?? misaligned(line);
}

function spacingMistake(line: SourceLine): Mistake | undefined {
  const { start, text, indent } = line;
  const slip = (column: number, length: number, message: string, hint: string) => ({
    at: start + column,
    length,
    message,
    hint,
  });
  const lead = text.slice(0, indent);
  if (lead.includes('\t')) return slip(0, indent, 'this line is indented with a tab', 'indent with spaces');
  const hardSpace = /^[ -]*(?:[\p{L}\p{N}_-]+:)?\u00a0/u.exec(text.slice(0, 200))?.[0];
  if (hardSpace) {
    const message = 'this is a no-break space, as in text copied from a web page';
    return slip(hardSpace.length - 1, 1, message, 'type ordinary spaces in its place');
  }
  const words = text.slice(indent, indent + 200);
  if (/^[–—•]/.test(words)) return slip(indent, 1, `a list item cannot start with ${words[0]}`, 'type a plain "- "');
  if (/^-\p{L}/u.test(words)) return slip(indent, 1, 'a dash needs a space after it', 'write "- " before the item');
  if (/:(\s|$)/.test(words.replace(/^(- +)?[\p{L}\p{N}_-]+:\S.*/u, ''))) return undefined;
  const [, dash = '', name, sign = '', value] = /^(- +)?([\p{L}\p{N}_-]+)( *[:：=;] *)(.*)/u.exec(words) ?? [];
  if (name === undefined) return undefined;
  const message = sign.includes(':') ? 'a colon needs a space after it' : 'a name and its value are joined by a colon';
  const hint = `write ${name}: ${value && value.length <= 40 ? value : '…'}`;
  return slip(indent + dash.length + name.length, sign.length, message, hint);
}

/** The parser blames a value for the field that is indented under it. */
function overIndented(source: string, line: SourceLine, trouble: ParseError): Mistake | undefined {
  const [field, lead = ''] = /^( *(?:- +)?)[^:]+: +(?=\S)/.exec(line.text.slice(0, 200)) ?? [];
  if (!field || trouble.at < line.start + field.length) return undefined;
  for (const below of linesAfter(source, line)) {
    if (below.indent <= lead.length) break;
    if (!/:(\s|$)/.test(below.text)) continue;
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
