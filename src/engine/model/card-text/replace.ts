/** The `replace:` setting: a game's own notation, each with the card text that it stands for. */
type Replacements = Readonly<Record<string, string | undefined>>;

/** A pattern that matches these very characters. */
export const asPattern = (literal: string): string => literal.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Gives a function that turns a field's text into card text: the longest match first, in one pass. */
export function replacer(replacements: Replacements = {}): (text: string) => string {
  const literals = Object.keys(replacements)
    .filter((literal) => literal !== '')
    .sort((one, other) => other.length - one.length);
  if (literals.length === 0) return (text) => text;
  const any = new RegExp(literals.map(asPattern).join('|'), 'g');
  return (text) => text.replace(any, (literal) => replacements[literal] ?? '');
}
