import type { Complaint } from '../../base/problems.ts';
import type { Mistake, ParseError } from './slip.ts';

export const QUOTE_IT = 'put the whole text in quotes';

const BY_CODE: Readonly<Record<string, Complaint>> = {
  MULTIPLE_DOCS: ['a second document starts here', 'take out the "---" line'],
  BAD_DQ_ESCAPE: ['a backslash has a meaning inside double quotes', 'type the backslash twice'],
  RESOURCE_EXHAUSTION: ['the values are nested too deeply', 'flatten them'],
  BLOCK_IN_FLOW: ['a colon inside text is read as the start of another field', 'quote the text, or add a comma'],
  NO_NAME: ['this is read as a field without a name', `write it as "name: value", or ${QUOTE_IT}`],
};

/** Any trouble, in plain words where there are some. */
export function otherMistake(source: string, trouble: ParseError): Mistake {
  const [message, hint] = BY_CODE[trouble.code] ?? wordsFor(trouble, source.slice(trouble.at, trouble.at + 200));
  return { at: trouble.at, length: 1, message, hint };
}

function wordsFor({ code, message }: ParseError, ahead: string): Complaint {
  const [first = ''] = ahead;
  if (code === 'NEVER_CLOSED') {
    return '[{'.includes(first)
      ? [`this ${first} is never closed`, `add ${first === '[' ? ']' : '}'} after its last item`]
      : ['this quote is never closed', 'close it where the text ends'];
  }
  if (code === 'MEANT_AS_TEXT') return ['text cannot start with * or ! unless it is in quotes', QUOTE_IT];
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
