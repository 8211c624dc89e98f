import { listed } from '../../base/messages.ts';
import { isPicturePath } from '../../base/picture-paths.ts';
import type { Token } from '../card-text/markup.ts';
import { parseCardText } from '../card-text/parse.ts';
import { pluralFormsOf } from './plural-rules.ts';
import type { DeckNotation, SourceString } from './strings.ts';

/** The guidance that a translator sees beside a string. `limit` is how many characters fit. */
export function noteFor(string: SourceString, language: string, notation: DeckNotation, limit?: number): string {
  const { where, syntax } = string;
  const own = notation
    .for(string)
    .usedIn(string.text)
    .filter((literal) => /^\S(.*\S)?$/.test(literal));
  const text = own.reduce((rest, literal) => rest.replaceAll(literal, ' '), string.text);
  const lines = [`${where}.`];
  if (limit !== undefined) lines.push(`Room for about ${limit} characters.`);
  if (/, plural,|\{\{\s*plural /.test(text)) {
    lines.push(`Give the plural the forms ${listed(pluralFormsOf(language), 'and')}. # is the number.`);
  }
  if (syntax === 'markdown' ? text.includes('{{') : /\{[\w.-]+[,}]/.test(text))
    lines.push('Keep the names in braces: they are filled in.');
  if (/\{\{\s*card /.test(text)) lines.push("{{card …}} prints that card's name, without quotation marks.");
  if (own.length > 0)
    lines.push(`Keep ${listed(own, 'and')} untranslated: the game prints its own sign or style there.`);
  const tokens = syntax === 'card-text' && /[<:]/.test(text) ? parseCardText(text) : [];
  const pictures = tokens.flatMap((token) => (token.kind === 'icon' && isPicturePath(token.name) ? token.name : []));
  if (pictures.length > 0)
    lines.push(`Keep ${listed([...new Set(pictures)], 'and')} untranslated: that names a picture.`);
  const isLaidOut = (token: Token) =>
    token.kind === 'block' || (token.kind === 'emphasis' && token.style !== 'bold' && token.style !== 'italic');
  if (tokens.some(isLaidOut)) lines.push('Keep the tags in angle brackets: translate only the words between them.');
  return lines.join('\n');
}

/** Matches any line that `noteFor` could have written, whatever the deck was like then. */
const OWN_LINE = new RegExp(
  `^(${[
    "The game's title",
    'The .+ of the .+',
    'A word of the rules',
    'A label in .+',
    'A .+ in the rulebook.*',
    'Room for about .+',
    'Give the plural the forms .+',
    'Keep .+: .+',
    ".+ prints that card's name.+",
  ].join('|')})\\.$`,
);

/** The lines that a person or another tool has added to a note. `own` is the note as Scrollwork now writes it. */
export function addedNoteLines(note = '', own = ''): string[] {
  const bare = (text: string) => text.replace(/\s/g, '').normalize('NFC');
  return note.split('\n').filter((line) => !OWN_LINE.test(line.trim()) && !bare(own).includes(bare(line)));
}
