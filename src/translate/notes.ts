import { listed } from '../core/english.ts';
import type { SourceString } from './model.ts';
import { pluralFormsOf } from './plural-rules.ts';

/** What a translator is told beside a string. `room` is in characters. */
export function noteFor({ text, where, syntax }: SourceString, room: number | undefined, language: string): string {
  const lines = [`${where}.`];
  if (room !== undefined) lines.push(`Room for about ${room} characters.`);
  if (/, plural,|\{\{\s*plural /.test(text)) {
    lines.push(`Give the plural the forms ${listed(pluralFormsOf(language), 'and')}. # is the number.`);
  }
  if (syntax === 'markdown' ? text.includes('{{') : /\{[\w.-]+[,}]/.test(text))
    lines.push('Keep the names in braces: they are filled in.');
  if (/\{\{\s*card /.test(text)) lines.push("{{card …}} prints that card's name, without quotation marks.");
  return lines.join('\n');
}
