import type { YAMLError } from 'yaml';
import type { SourceText } from '../core/place.ts';
import type { Report } from '../core/problems.ts';

export const QUOTE_IT = 'put the whole text in quotes';

const MOST_REPORTED = 10;

/** Reports the parser's errors in words for someone who does not know YAML, one a line. */
export function reportYamlErrors(errors: readonly YAMLError[], source: SourceText, report: Report): void {
  const lines = new Set<number | undefined>();
  for (const error of errors) {
    const place = source.placeAt(error.pos[0], error.pos[1] - error.pos[0]);
    if (lines.has(place.line) || lines.has((place.line ?? 0) - 1)) {
      // An error on the next line is nearly always the same slip.
      lines.add(place.line);
      continue;
    }
    if (lines.add(place.line).size > MOST_REPORTED) return;
    report('syntax', place, ...explain(error, place.excerpt ?? ''));
  }
}

function explain(error: YAMLError, line: string): [message: string, hint: string] {
  const [, name, text = ''] = /^[\s-]*([\w-]+): +(\S.*)$/.exec(line) ?? [];
  const example = text.length <= 60 ? `, as in ${name}: ${JSON.stringify(text)}` : '';
  if (error.code === 'TAB_AS_INDENT') return ['this line is indented with a tab', 'indent with spaces'];
  if (error.code === 'MULTIPLE_DOCS') return ['a second document starts here', 'take out the "---" line'];
  if (error.code === 'BAD_DQ_ESCAPE') {
    return ['a backslash has a meaning inside double quotes', "use single quotes ('…'), or type the backslash twice"];
  }
  if (error.code === 'RESOURCE_EXHAUSTION') return ['the values are nested too deeply', 'flatten them'];
  if (error.code === 'BLOCK_AS_IMPLICIT_KEY' && /^[^"'[{].*:(\s|$)/.test(text)) {
    return ['a colon inside text is read as the start of another field', `quote the text${example}`];
  }
  if (/^(\{[^:]*\}\s*\S|\[.*\]\s*[^\s#]|[*&!%@`]|[|>]\s*\w|".*"\s*[^\s#,]|'.*'\s*[^\s#,])/.test(text)) {
    return [`text cannot start with ${text[0]} unless all of it is in quotes`, `quote the text${example}`];
  }
  if (/^Missing closing .*quote/.test(error.message))
    return ['a quote is never closed', 'close it where the text ends'];
  if (/^Flow (map|sequence)/.test(error.message)) {
    return ['a bracket above or on this line is never closed', 'close each [ with ] and each { with }'];
  }
  const message = error.message.replace(/^\w/, (letter) => letter.toLowerCase());
  if (/indent|column|implicit|single line|compact mappings/.test(message)) {
    return [
      'this line and the ones around it do not line up',
      'start all the fields of a card in the same column, each as "name: value"',
    ];
  }
  return [message, 'check the commas, brackets, quotes and indentation here'];
}
