import { lineAt, type Mistake, type ParseError, quoted } from './slip.ts';

/** Text that needed quotes, or other quotes. */
export interface QuotingMistake extends Mistake {
  readonly meant: string;
}

const LONGEST_LINE = 5000;
const FIELD = /^( *(?:- +)*)(?:([\p{L}\p{N}_][\p{L}\p{M}\p{N}_ -]*): +)?(\S.*)$/u;
const WELL_QUOTED = /^("([^"\\]|\\.)*"|'([^']|'')*'(?!'))/;
/** Starts that mean something to YAML, followed by what that meaning does not allow. */
const SPECIAL_START =
  /^(\{[^:]*\}|\{[^:]*,\s*plural\b|\[[^\]]*\]\s*[^\s#,\]]|[!%@`,\]}]|&(\s|$)|[-?](\s|$)|[|>][-+\d]?\s*[^\s#+\d-]|[|>] +\d)/;

/** The slip, if the trouble comes of text on its line that YAML does not take as text. */
export function quotingMistake(source: string, trouble: ParseError): QuotingMistake | undefined {
  const line = lineAt(source, trouble.at);
  if (line.text.length > LONGEST_LINE) return undefined;
  const typed = line.text.trimEnd();
  const [, lead = '', name, text = ''] = FIELD.exec(typed) ?? [];
  if (name === undefined && !lead.includes('-')) return undefined;
  const slip = (message: string, advice: string, meant = text): QuotingMistake => {
    const example = meant.length <= 60 ? `, as in ${name === undefined ? '-' : `${name}:`} ${quoted(meant)}` : '';
    return { at: line.start + typed.length - text.length, length: text.length, meant, message, hint: advice + example };
  };

  if (/^["']/.test(text)) {
    const closed = WELL_QUOTED.exec(text)?.[0];
    if (closed === undefined) {
      return trouble.code === 'NEVER_CLOSED'
        ? slip('this quote is never closed', 'close it where the text ends', text.slice(1))
        : undefined;
    }
    const rest = text.slice(closed.length);
    if (/^(\s+#.*|,)?$/.test(rest) || (name === undefined && rest.startsWith(':'))) {
      return trouble.code === 'BAD_DQ_ESCAPE'
        ? slip('a backslash has a meaning inside double quotes', 'use single quotes', closed.slice(1, -1))
        : undefined;
    }
    if (/^\p{L}/u.test(rest) && text.endsWith(closed.charAt(0)))
      return slip('a quote inside this text ends it early', 'use the other kind of quotes', text.slice(1, -1));
  } else if (!SPECIAL_START.test(text) && !isFalseAlias(text, source)) {
    if (name === undefined || /^[[{#]/.test(text) || !/:(\s|$)/.test(text.replace(/\s#.*/, ''))) return undefined;
    const message = 'a colon inside text is read as the start of another field';
    return /^[“„‘].*[”“’]$/.test(text)
      ? slip(message, 'quote the text with straight quotes', text.slice(1, -1))
      : slip(message, 'quote the text');
  }
  return slip(`text cannot start with ${text[0]} unless all of it is in quotes`, 'quote the text');
}

const isFalseAlias = (text: string, source: string) =>
  text.startsWith('*') && !(/^\*[\w-]+(\s+#.*)?$/.test(text) && source.includes(`&${/[\w-]+/.exec(text)?.[0]}`));
