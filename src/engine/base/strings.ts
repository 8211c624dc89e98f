/** For an element's text, or an attribute in double quotes. */
export const escapeXml = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Turns what a pattern matches into spaces, so that the rest keeps its offsets. */
export const blankOut = (text: string, pattern: RegExp) => text.replace(pattern, (found) => ' '.repeat(found.length));

const LONGEST = 80;

/** Lower-cased and hyphenated, in any script. */
export function slug(name: string, otherwise = 'card'): string {
  const words = name
    .normalize('NFC')
    .toLowerCase()
    .replace(/['’]|<\/?\w+>/g, '')
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  const whole = words?.join('-') ?? otherwise;
  return whole.length > LONGEST ? [...whole].slice(0, LONGEST).join('') : whole;
}
